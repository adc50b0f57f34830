//! Setting up: each side places or hides its units, the first side first.

use super::judge::Plan;
use super::movement::NO_SUCH_FORMATION;
use super::state::Question;
use super::throws::Umpire;
use super::{Event, Order, Part, Sword};
use crate::bits::set_bits;
use crate::geometry::{Footprint, Path};
use crate::{Board, Intent, Key, Menu, Presence, Refusal, Throw, UnitId};

const NOT_WAITING: Refusal = Refusal::new(0, "that unit is not waiting to be set up");
const SET_UP_FIRST: Refusal = Refusal::new(0, "the units must be set up first");
const OUTSIDE_ZONE: Refusal = Refusal::new(0, "the whole unit must be inside your set-up zone");
const NO_ROOM: Refusal = Refusal::new(0, "there is a river, a palisade or another unit in the way");
const MUST_SET_UP: Refusal = Refusal::new(0, "a unit must set up while there is room for it");
const CANNOT_HIDE: Refusal = Refusal::new(40, "this unit may not hide");
const NO_SUCH_PLACE: Refusal = Refusal::new(40, "your side has no such hiding place");
const PLACE_TAKEN: Refusal = Refusal::new(40, "a hiding place holds only one unit or half-unit");

/// The most hiding places that one menu offers.
const MOST_PLACES: usize = 40;

impl Sword {
    /// Asks about the next unit that is waiting. Says whether there is one.
    pub(super) fn ask_set_up(&mut self) -> bool {
        let waiting = self.ids().find(|&unit| self.state[unit].presence == Presence::Waiting);
        waiting.is_some_and(|unit| self.ask(self.side(unit), Question::Orders(unit)))
    }

    fn free_places(&self, unit: UnitId) -> impl Iterator<Item = u8> {
        let side = self.side(unit);
        let places = if self.muster(unit).may_hide { self.fixed.sites.places[side] } else { 0 };
        set_bits(places).filter(move |&place| {
            let at = self.fixed.board.hiding_places[usize::from(place)].at;
            !self.bodies_of(side).any(|(_, body)| body.is_hidden() && body.footprint.centre == at)
        })
    }

    /// Somewhere in the zone that the unit fits, as the scenario drew it up.
    fn any_room(&self, unit: UnitId) -> Option<Footprint> {
        let zone = self.fixed.board.sides[self.side(unit)].zone?;
        self.state[unit].footprint.places_in(zone).find(|place| self.suits(unit, place))
    }

    fn suits(&self, unit: UnitId, place: &Footprint) -> bool {
        self.has_room(unit, place)
            && self
                .may_form(unit, self.state[unit].formation, place.centre, &Path::to(place.centre))
                .is_ok()
    }

    pub(super) fn judge_set_up(&self, unit: UnitId, order: &Order) -> Result<Plan, Refusal> {
        NOT_WAITING.when(self.state[unit].presence != Presence::Waiting)?;
        match *order {
            Order::Deploy { at, facing, formation, .. } => {
                NO_SUCH_FORMATION.when(!self.formations(unit).contains(&formation))?;
                let (footprint, zone) = (
                    self.footprint(unit, at, facing, formation),
                    self.fixed.board.sides[self.side(unit)].zone,
                );
                let zone = self
                    .state
                    .rulings
                    .allows(unit)
                    .then(|| self.fixed.board.terrain.table())
                    .or(zone);
                OUTSIDE_ZONE
                    .when(!zone.is_some_and(|zone| zone.contains(at) && footprint.lies_in(zone)))?;
                self.may_form(unit, formation, at, &Path::to(at))?;
                NO_ROOM.when(!self.has_room(unit, &footprint))?;
                return Ok(Plan::Place(footprint));
            }
            Order::Hide { place, .. } => {
                CANNOT_HIDE.when(!self.muster(unit).may_hide)?;
                NO_SUCH_PLACE.when(
                    !set_bits(self.fixed.sites.places[self.side(unit)]).any(|own| own == place),
                )?;
                PLACE_TAKEN.when(!self.free_places(unit).any(|free| free == place))?;
            }
            Order::Detach { part: Part::Half, figures, .. } => {
                self.judge_detach(unit, Part::Half, figures)?
            }
            Order::Hold { .. } => MUST_SET_UP
                .when(self.free_places(unit).next().is_some() || self.any_room(unit).is_some())?,
            _ => return Err(SET_UP_FIRST),
        }
        Ok(Plan::Plain)
    }

    pub(super) fn set_up(&mut self, order: &Order, plan: Plan, umpire: &mut impl Umpire) {
        match (*order, plan) {
            (Order::Deploy { unit, at, facing, formation }, Plan::Place(footprint)) => {
                self.place(unit, footprint, formation);
                umpire.tell(Event::Deployed { unit, at, facing, formation });
            }
            (Order::Hide { unit, place }, _) => {
                let (at, sites) = (
                    self.fixed.board.hiding_places[usize::from(place)].at,
                    self.fixed.sites.places[self.side(unit)],
                );
                let body = &mut self.state[unit];
                (body.presence, body.footprint.centre, body.sites) = (Presence::Hidden, at, sites);
                umpire.tell(Event::Hid { unit, place: Some(place) });
            }
            (Order::Detach { unit, part, figures }, _) => self.detach(unit, part, figures, umpire),
            (Order::Hold { unit }, _) => self.stay_away(unit, umpire),
            _ => {}
        }
    }

    /// Takes a body out of the game, at no cost to its side.
    pub(super) fn stay_away(&mut self, unit: UnitId, umpire: &mut impl Umpire) {
        self.send_away(unit);
        umpire.tell(Event::StayedAway { unit });
    }

    /// What happens once everyone is in place.
    pub(super) fn open_battle(&mut self, umpire: &mut impl Umpire) -> Result<(), Throw> {
        self.shut_gates(umpire);
        for unit in self.ids() {
            if self.muster(unit).counts_spears && self.muster(unit).part.is_none() {
                self.count_spears(unit, umpire)?;
            }
            if self.state[unit].is_exposed() {
                self.look_round(unit, umpire);
                self.reach_station(unit, umpire);
            }
        }
        Ok(())
    }

    pub(super) fn list_set_up(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let (body, side) = (&self.state[unit], self.side(unit));
        let key = |intent, target| Key::new(Some(unit), intent, target, 0);
        let deploy = |place: Footprint| Order::Deploy {
            unit,
            at: place.centre,
            facing: place.facing,
            formation: body.formation,
        };
        if let Some(zone) = self.fixed.board.sides[side].zone {
            for (number, &spot) in (0..).zip(&self.fixed.spots[side]) {
                let fits = |place: &Footprint| place.lies_in(zone) && self.suits(unit, place);
                if let Some(order) =
                    body.footprint.places_by(spot, zone).into_iter().find(fits).map(deploy)
                {
                    menu.offer(key(Intent::Deploy, number), order);
                }
            }
        }
        if menu.is_empty()
            && let Some(order) = self.any_room(unit).map(deploy)
        {
            menu.offer(key(Intent::Deploy, Board::MOST_SPOTS as u16), order);
        }
        for place in self.free_places(unit).take(MOST_PLACES) {
            menu.offer(key(Intent::Hide, place.into()), Order::Hide { unit, place });
        }
        if menu.is_empty() {
            menu.offer(key(Intent::Hold, 0), Order::Hold { unit });
        } else if self.free_places(unit).nth(1).is_some() {
            self.offer_detach(unit, Part::Half, menu);
        }
    }
}
