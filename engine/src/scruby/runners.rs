//! The stands that run from a unit, and how they come back to it (11, 12).

use super::event::OwnEvent;
use super::parts::{Body, Crowd, Scruby, Umpire};
use super::retire::FallBack;
use super::state::{SHAKEN_TURNS, Status};
use super::troops::Troop;
use crate::battlefield::March;
use crate::geometry::{Distance, Footprint, Path, Point};
use crate::{Refusal, UnitId};

const NOBODY_TO_JOIN: Refusal = Refusal::new(12, "this unit has no other body on the table");
const JOINING_MELEE: Refusal = Refusal::new(12, "the rest of the unit is in a melee");

/// Bodies this near each other are touching.
const TOUCH: Distance = Distance(10);
/// The inches that a body may shift, to make room for stands that join it.
const SHIFT: i32 = 3;

impl Scruby {
    /// So many stands of a unit run from the fire of those at `threat`. If they have no way to leave
    /// the rest, the whole body goes.
    pub(super) fn run(&mut self, unit: UnitId, stands: u8, threat: Point, umpire: &mut Umpire) {
        let whole = self.state[unit];
        if let Some(twin) = self.profile(unit).twin.filter(|_| stands < whole.strength) {
            let other = self.state[twin];
            self.set_stands(unit, whole.strength - stands);
            let left = match other.on_table() {
                true => self.run_to(unit, twin, stands, threat, umpire),
                false => self.break_away(unit, twin, stands, threat, umpire),
            };
            if left {
                return;
            }
            (self.state[unit], self.state[twin]) = (whole, other);
        }
        self.retire(unit, threat, self.troop(unit) != Troop::Riflemen, umpire);
    }

    /// The runners form the body `twin`, and retire. Says whether they could get clear.
    fn break_away(
        &mut self,
        unit: UnitId,
        twin: UnitId,
        stands: u8,
        threat: Point,
        umpire: &mut Umpire,
    ) -> bool {
        self.state[twin] = Body {
            engaged: false,
            own: Status { locked: false, ..self.state[unit].own },
            ..self.state[unit]
        };
        self.set_stands(twin, stands);
        let FallBack { place, leaves_table } = self.retreat(twin, threat);
        let place = place.or_else(|| self.way_aside(twin, threat));
        let clear = place.is_some() || leaves_table;
        if clear {
            umpire.tell(OwnEvent::Split { unit, body: twin, stands });
            self.retire_by(twin, FallBack { place, leaves_table }, true, umpire);
        }
        clear
    }

    /// For runners whose way straight back is barred: the nearest room that they can reach, no
    /// nearer to the `threat`.
    fn way_aside(&self, runners: UnitId, threat: Point) -> Option<Footprint> {
        let (start, crowd) = (self.state[runners].footprint, Crowd::everyone(self, runners));
        let (table, flight) = (self.table(), self.flight(runners));
        start.places_around(table, flight.0 / 100).find(|place| {
            threat.distance_squared(place.centre) >= threat.distance_squared(start.centre)
                && crowd.has_room(place)
                && self.can_flee(&crowd, start.centre, place.centre)
        })
    }

    /// Whether a straight retreat would get from `from` to `to`.
    fn can_flee(&self, crowd: &Crowd, from: Point, to: Point) -> bool {
        let cost = self.fare(crowd.mover).cost(from, &Path::to(to));
        cost.is_some_and(|cost| cost <= self.flight(crowd.mover))
            && !crowd.bars(from, &Path::to(to))
    }

    /// The runners join the body `twin`, if it lies to the rear and their retreat would reach it.
    fn run_to(
        &mut self,
        unit: UnitId,
        twin: UnitId,
        stands: u8,
        threat: Point,
        umpire: &mut Umpire,
    ) -> bool {
        let (from, other) = (self.centre(unit), self.state[twin]);
        let (crowd, edge) = (Crowd::everyone(self, unit), other.footprint.nearest(from));
        let joins = !other.engaged
            && threat.distance_squared(other.footprint.centre) >= threat.distance_squared(from)
            && self.can_flee(&crowd, from, edge)
            && crowd.has_way(edge, other.footprint.centre)
            && self.grow(twin, stands);
        if joins {
            (self.state[twin].shaken, self.state[twin].cowed) = (SHAKEN_TURNS, true);
            let to = self.centre(twin);
            umpire.tell(OwnEvent::Split { unit, body: twin, stands });
            umpire.tell(OwnEvent::Retired { unit: twin, from, to });
            self.look_along(twin, from, &Path::to(to), umpire);
        }
        joins
    }

    /// Adds stands to a body, shifting it a little if it needs more room. Says whether it has any.
    fn grow(&mut self, unit: UnitId, stands: u8) -> bool {
        self.set_stands(unit, self.state[unit].strength + stands);
        let (wanted, crowd) = (self.state[unit].footprint, Crowd::everyone(self, unit));
        let table = self.table();
        let room = wanted
            .places_around(table, SHIFT)
            .find(|place| crowd.has_room(place) && crowd.has_way(wanted.centre, place.centre));
        self.state[unit].footprint = room.unwrap_or(wanted);
        room.is_some()
    }

    pub(super) fn twin_on_table(&self, unit: UnitId) -> Option<UnitId> {
        self.profile(unit).twin.filter(|&twin| self.state[twin].on_table())
    }

    pub(super) fn judge_rejoin(&self, crowd: &Crowd) -> Result<March, Refusal> {
        let twin = self.twin_on_table(crowd.mover).ok_or(NOBODY_TO_JOIN)?;
        JOINING_MELEE.when(self.state[twin].engaged)?;
        let approach = crowd.judge_approach(twin, self.state[crowd.mover].formation);
        approach.map(|(march, _)| march).map_err(|refusal| match refusal.measured {
            Some(_) => Refusal {
                clause: 12,
                reason: "the rest of the unit is more than one move away",
                ..refusal
            },
            None if refusal.clause == 14 => {
                Refusal::new(12, "there is no room beside the rest of the unit")
            }
            None => refusal,
        })
    }

    /// Two bodies of a unit that touch become one, where the one that stood still is (12).
    pub(super) fn rejoin_if_touching(&mut self, mover: UnitId, umpire: &mut Umpire) {
        let Some(twin) = self.twin_on_table(mover) else { return };
        let (came, stood) = (self.state[mover], self.state[twin]);
        if stood.engaged
            || came.footprint.gap(&stood.footprint) > TOUCH
            || !Crowd::everyone(self, mover).has_way(came.footprint.centre, stood.footprint.centre)
        {
            return;
        }
        let (unit, runners) = (mover.min(twin), mover.max(twin));
        let (shaken, cowed) = (came.shaken.max(stood.shaken), came.cowed || stood.cowed);
        self.state[runners] = Body::absent(came.formation);
        self.state[unit] = Body { done: true, own: Status { shaken, cowed, ..stood.own }, ..stood };
        if self.grow(unit, came.strength) {
            umpire.tell(OwnEvent::Rejoined {
                unit,
                stands: self.state[unit].strength,
                at: self.centre(unit),
            });
            self.look_round(unit, umpire);
        } else {
            (self.state[mover], self.state[twin]) = (came, stood);
        }
    }
}
