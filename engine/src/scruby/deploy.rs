//! Setting up: each side places its units within its zone, the first side first.

use super::crowd::Crowd;
use super::movement::NO_SUCH_FORMATION;
use super::{Event, Formation, Order, Scruby};
use crate::geometry::{Area, Distance, Facing, Footprint, Obstacles, Point};
use crate::{Board, Intent, Key, Menu, Presence, Refusal, Sink, UnitId};

const OUTSIDE_ZONE: Refusal = Refusal::new(0, "the whole unit must be inside your set-up zone");
const NO_ROOM: Refusal = Refusal::new(0, "there is a river or another unit in the way");
const MUST_SET_UP: Refusal = Refusal::new(0, "a unit must set up while there is room for it");

/// The most hiding places that one menu offers.
const MOST_PLACES: usize = 24;

impl Scruby {
    fn zone(&self, unit: UnitId) -> Option<Area> {
        self.fixed.board.sides[self.side(unit)].zone
    }

    pub(super) fn judge_deploy(
        &self,
        unit: UnitId,
        at: Point,
        facing: Facing,
        formation: Formation,
    ) -> Result<Footprint, Refusal> {
        NO_SUCH_FORMATION.when(!self.troop(unit).formations().contains(&formation))?;
        let (footprint, zone) = (self.footprint(unit, at, facing, formation), self.zone(unit));
        let anywhere = self.state.rulings.allows(unit).then(|| self.fixed.board.terrain.table());
        let zone = anywhere.or(zone).filter(|zone| footprint.lies_in(*zone)).ok_or(OUTSIDE_ZONE)?;
        NO_ROOM.when(!Crowd::everyone(self, unit).has_room(&footprint, zone))?;
        Ok(footprint)
    }

    pub(super) fn judge_stay_away(&self, unit: UnitId) -> Result<(), Refusal> {
        let may_hide = self.free_places(unit).next().is_some();
        MUST_SET_UP.when(may_hide || self.any_room(unit).is_some())
    }

    /// Somewhere in the zone that the unit fits, as the scenario drew it up.
    fn any_room(&self, unit: UnitId) -> Option<Footprint> {
        let (zone, crowd) = (self.zone(unit)?, Crowd::everyone(self, unit));
        self.state[unit].footprint.places_in(zone).find(|place| crowd.has_room(place, zone))
    }

    pub(super) fn deploy(
        &mut self,
        unit: UnitId,
        footprint: Footprint,
        formation: Formation,
        events: &mut impl Sink<Event>,
    ) {
        self.place(unit, footprint, formation);
        events.emit(Event::Deployed {
            unit,
            at: footprint.centre,
            facing: footprint.facing,
            formation,
        });
    }

    pub(super) fn place(&mut self, unit: UnitId, footprint: Footprint, formation: Formation) {
        let body = &mut self.state[unit];
        (body.presence, body.place) = (Presence::OnTable, None);
        (body.footprint, body.formation) = (footprint, formation);
    }

    pub(super) fn list_set_up(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let body = &self.state[unit];
        let key = |intent, target| Key::new(Some(unit), intent, target, 0);
        let deploy = |place: Footprint| Order::Deploy {
            unit,
            at: place.centre,
            facing: place.facing,
            formation: body.formation,
        };
        if let Some(zone) = self.zone(unit) {
            let (wanted, mut near) = (body.footprint, Obstacles::default());
            let reach = zone.centre().distance(zone.max) + Distance::inches(1);
            let crowd = Crowd::within(self, unit, zone.centre(), reach, &mut near);
            for (number, &spot) in (0..).zip(&self.fixed.spots[self.side(unit)]) {
                let mut places = wanted.places_by(spot, zone).into_iter();
                if let Some(place) = places.find(|place| crowd.has_room(place, zone)) {
                    menu.offer(key(Intent::Deploy, number), deploy(place));
                }
            }
        }
        if menu.is_empty()
            && let Some(place) = self.any_room(unit)
        {
            menu.offer(key(Intent::Deploy, Board::MOST_SPOTS as u16), deploy(place));
        }
        for place in self.free_places(unit).take(MOST_PLACES) {
            menu.offer(key(Intent::Hide, place.into()), Order::Hide { unit, place });
        }
        if menu.is_empty() {
            menu.offer(key(Intent::Hold, 0), Order::Hold { unit });
        }
    }
}
