//! Setting up: a unit takes a place in its zone or a hiding place, or stays away for want of room.

use super::{Battle, Crowd, Event, Formation, Neighbours, Order, Placing, Umpire};
use crate::geometry::{Area, Distance, Facing, Footprint, Point};
use crate::{Board, Intent, Key, Menu, Refusal, UnitId};

/// For a place outside a unit's zone.
pub const OUTSIDE_ZONE: Refusal = Refusal::new(0, "the whole unit must be inside its set-up zone");
const MUST_SET_UP: Refusal = Refusal::new(0, "a unit must set up while there is room for it");
const SET_UP_FIRST: Refusal = Refusal::new(0, "the unit must be set up first");

/// The most hiding places or sites that one menu offers.
const MOST_LAIRS: usize = 28;
/// A small base whose spot is taken is offered a place this many inches from it.
const ELBOW_ROOM: i32 = 5;

/// A rule set's own say in setting up.
pub trait Deploying: Placing {
    /// Any reason that a unit cannot be drawn up so at a point.
    #[inline]
    fn judge_stance(
        _game: &Battle<Self>,
        _unit: UnitId,
        _at: Point,
        _formation: Formation,
    ) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether a unit that is set down at a point is hidden there.
    #[inline]
    fn hides_at(_game: &Battle<Self>, _unit: UnitId, _at: Point) -> bool {
        false
    }
}

impl<R: Deploying> Battle<R> {
    /// Judges an order to a unit that is waiting: to deploy, to hide, or to stay away.
    pub fn judge_set_up(&self, unit: UnitId, order: &Order<R>) -> Result<(), Refusal> {
        match *order {
            Order::Deploy { at, facing, formation, .. } => {
                let (facing, formation) = self.stance(unit, facing, formation);
                self.judge_formation(unit, formation)?;
                let zone = self
                    .state
                    .rulings
                    .allows(unit)
                    .then(|| self.table())
                    .or(self.profile(unit).zone);
                let footprint = self.footprint(unit, at, facing, formation);
                OUTSIDE_ZONE
                    .when(!zone.is_some_and(|zone| zone.contains(at) && footprint.lies_in(zone)))?;
                R::judge_stance(self, unit, at, formation)?;
                Crowd::everyone(self, unit).judge_room(unit, &footprint)
            }
            Order::Hide { place, .. } => self.judge_hide(unit, place),
            Order::Hold { .. } => MUST_SET_UP
                .when(self.free_places(unit).next().is_some() || self.any_room(unit).is_some()),
            _ => Err(SET_UP_FIRST),
        }
    }

    /// Carries out such an order.
    pub fn set_up(&mut self, order: &Order<R>, umpire: &mut Umpire<R::Event>) {
        match *order {
            Order::Deploy { unit, at, facing, formation } => {
                let (facing, formation) = self.stance(unit, facing, formation);
                let hides = R::hides_at(self, unit, at);
                self.place(unit, self.footprint(unit, at, facing, formation), formation);
                if hides {
                    self.hide_here(unit, false, umpire)
                } else {
                    self.tell_place(unit, umpire)
                }
            }
            Order::Hide { unit, place } => self.hide_in(unit, place, umpire),
            Order::Hold { unit } => self.stay_away(unit, umpire),
            _ => {}
        }
    }

    /// Announces where a unit has been set down.
    pub fn tell_place(&self, unit: UnitId, umpire: &mut Umpire<R::Event>) {
        let (Footprint { centre: at, facing, .. }, formation) =
            (self.state[unit].footprint, self.state[unit].formation);
        let (facing, formation): (Option<Facing>, _) =
            R::FACING.then_some((facing, formation)).unzip();
        umpire.tell(Event::Deployed { unit, at, facing, formation });
    }

    /// Leaves a unit out of the battle, with its passenger.
    pub fn stay_away(&mut self, unit: UnitId, umpire: &mut Umpire<R::Event>) {
        for unit in [Some(unit), self.state[unit].lift].into_iter().flatten() {
            R::remove(self, unit);
            umpire.tell(Event::StayedAway { unit });
        }
    }

    fn suits(&self, crowd: &Crowd<R>, zone: Area, place: &Footprint) -> bool {
        let formation = self.state[crowd.mover].formation;
        place.lies_in(zone)
            && crowd.has_room(place)
            && R::judge_stance(self, crowd.mover, place.centre, formation).is_ok()
    }

    /// Somewhere in its zone that a unit fits, as the scenario drew it up.
    pub fn any_room(&self, unit: UnitId) -> Option<Footprint> {
        let (zone, crowd) = (self.profile(unit).zone?, Crowd::everyone(self, unit));
        self.state[unit].footprint.places_in(zone).find(|place| self.suits(&crowd, zone, place))
    }

    /// Offers a waiting unit places in its zone: in cover, on objectives and spread evenly; then its hiding
    /// places. If it can go nowhere, and has been offered nothing else, it may stay away.
    pub fn list_set_up(&self, unit: UnitId, menu: &mut Menu<Order<R>>) {
        let (body, listed, sites) = (&self.state[unit], menu.len(), &self.fixed.sites);
        let key = |intent, target| Key::new(Some(unit), intent, target, 0);
        let deploy =
            |place: Footprint| Order::deploy(unit, place.centre, place.facing, body.formation);
        let own = |&&(side, zone, _): &&(_, Area, _)| {
            side == self.side(unit) && Some(zone) == self.profile(unit).zone
        };
        if let Some(&(_, zone, ref spots)) = self.fixed.spots.iter().find(own) {
            let (reach, mut near) =
                (zone.centre().distance(zone.max) + Distance::inches(1), Neighbours::default());
            let crowd = Crowd::within(self, unit, zone.centre(), reach, &mut near);
            let suits = |place: &Footprint| self.suits(&crowd, zone, place);
            let lairs = sites.of(unit, if R::HIDES_ANYWHERE { sites.every(unit) } else { 0 });
            let intent = if self.state.turn == 0 { Intent::Hide } else { Intent::Cover };
            for (number, site) in lairs.filter(|(_, site)| suits(&site.ground)).take(MOST_LAIRS) {
                menu.offer(key(intent, number), deploy(site.ground));
            }
            for (number, &spot) in (0..).zip(spots) {
                let places = body.footprint.places_by(spot, zone);
                let nearby = || {
                    crowd
                        .places_near(places[0], zone, if R::FACING { -1 } else { ELBOW_ROOM })
                        .next()
                };
                if let Some(place) = places.into_iter().find(suits).or_else(nearby) {
                    menu.offer(key(Intent::Deploy, number), deploy(place));
                }
            }
        }
        if menu.len() == listed
            && let Some(place) = self.any_room(unit)
        {
            menu.offer(key(Intent::Deploy, Board::MOST_SPOTS as u16), deploy(place));
        }
        for place in self.free_places(unit).take(MOST_LAIRS) {
            menu.offer(key(Intent::Hide, place.into()), Order::Hide { unit, place });
        }
        if menu.is_empty() {
            menu.offer(key(Intent::Hold, 0), Order::Hold { unit });
        }
    }
}
