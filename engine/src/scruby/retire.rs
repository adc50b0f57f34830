//! Retiring, and the stands that run from a unit and come back to it (10–12).

use super::crowd::Crowd;
use super::movement::March;
use super::state::Body;
use super::troops::Troop;
use super::{Event, Scruby};
use crate::geometry::{Distance, Facing, Footprint, Point};
use crate::{Refusal, Sink, UnitId};

const NOBODY_TO_JOIN: Refusal = Refusal::new(12, "this unit has no other body on the table");
const JOINING_MELEE: Refusal = Refusal::new(12, "the rest of the unit is in a melee");

/// Bodies this near each other are touching.
const TOUCH: Distance = Distance(10);
/// A unit that retires is shaken for the rest of this turn, and the next.
const SHAKEN_TURNS: u8 = 2;

/// How a move straight to the rear ends.
pub(super) struct FallBack {
    /// The farthest place on the table that has room.
    pub(super) place: Option<Footprint>,
    /// Nothing stops it from carrying the unit's centre over the edge.
    pub(super) leaves_table: bool,
}

impl Scruby {
    /// Goes `budget` along the bearing `away`, until a river or an enemy is in the way.
    pub(super) fn fall_back(&self, unit: UnitId, away: Facing, budget: Distance) -> FallBack {
        let (footprint, table) = (self.state[unit].footprint, self.fixed.board.terrain.table());
        let (start, crowd) = (footprint.centre, Crowd::everyone(self, unit));
        let goal = start + away.offset(Distance::ZERO, budget);
        let (end, _) = self.going(unit).straight(start, goal, budget);
        let steps = (start.distance(end).0 / 50).max(1);
        let mut places =
            (0..=steps).rev().map(|step| start + (end - start).scaled(step as f32 / steps as f32));
        let place =
            places.find(|&at| crowd.has_room(&footprint.at(at), table) && !crowd.bars(start, at));
        let leaves_table = !table.contains(end) && !crowd.bars(start, end);
        FallBack { place: place.map(|at| footprint.at(at)), leaves_table }
    }

    /// The whole body goes two moves straight away from `threat`. Says whether it found room.
    pub(super) fn retire(
        &mut self,
        unit: UnitId,
        threat: Point,
        cowed: bool,
        events: &mut impl Sink<Event>,
    ) -> bool {
        self.disengage(unit);
        let (from, stands) = (self.centre(unit), self.state[unit].stands);
        let budget = self.pace(unit, self.row(unit).pace) * self.fixed.chart.moves_retired.into();
        let FallBack { place, leaves_table } =
            self.fall_back(unit, Facing::between(threat, from), budget);
        if leaves_table {
            events.emit(Event::Fled { unit, stands });
            self.lose(unit, stands);
            return true;
        }
        let body = &mut self.state[unit];
        (body.shaken, body.cowed) = (SHAKEN_TURNS, body.cowed || cowed);
        let Some(place) = place else { return false };
        body.footprint = place;
        events.emit(Event::Retired { unit, from, to: place.centre });
        self.look_round(unit, events);
        true
    }

    /// So many stands of a unit run from the fire of those at `threat` (11, 12, 15, 16).
    pub(super) fn run(
        &mut self,
        unit: UnitId,
        stands: u8,
        threat: Point,
        events: &mut impl Sink<Event>,
    ) {
        let whole = self.state[unit];
        let twin = self.muster(unit).twin.filter(|_| stands < whole.stands);
        if twin.is_some_and(|twin| self.split_off(unit, twin, stands, threat, events)) {
            return;
        }
        self.retire(unit, threat, self.troop(unit) != Troop::Riflemen, events);
    }

    /// Moves the runners to the unit's other body, if that can be done.
    fn split_off(
        &mut self,
        unit: UnitId,
        twin: UnitId,
        stands: u8,
        threat: Point,
        events: &mut impl Sink<Event>,
    ) -> bool {
        let (whole, other) = (self.state[unit], self.state[twin]);
        let split = Event::Split { unit, body: twin, stands };
        self.set_stands(unit, whole.stands - stands);
        if other.on_table() {
            let behind = threat.distance_squared(other.footprint.centre)
                >= threat.distance_squared(whole.footprint.centre);
            // A unit's runners go wherever the earlier ones are; runners go back only to the rear.
            if (behind || unit < twin) && !other.engaged && self.grow(twin, stands) {
                (self.state[twin].shaken, self.state[twin].cowed) = (SHAKEN_TURNS, true);
                events.emit(split);
                self.look_round(twin, events);
                return true;
            }
        } else {
            self.forget_fights_of(twin);
            self.state[twin] = Body { engaged: false, locked: false, ..whole };
            self.set_stands(twin, stands);
            let room = Crowd::everyone(self, twin).room_on_table(self.state[twin].footprint);
            if let Some(beside) = room {
                events.emit(split);
                if !self.retire(twin, threat, true, events) {
                    // Hemmed in, they stop as near as they can.
                    self.state[twin].footprint = beside;
                    events.emit(Event::Retired {
                        unit: twin,
                        from: whole.footprint.centre,
                        to: beside.centre,
                    });
                    self.look_round(twin, events);
                }
                return true;
            }
            self.state[twin] = other;
        }
        self.state[unit] = whole;
        false
    }

    /// Adds stands to a body, shifting it a little if it needs more room.
    fn grow(&mut self, unit: UnitId, stands: u8) -> bool {
        let before = self.state[unit];
        self.set_stands(unit, before.stands + stands);
        let table = self.fixed.board.terrain.table();
        let room = Crowd::everyone(self, unit).room_near(self.state[unit].footprint, table, 3);
        match room {
            Some(place) => self.state[unit].footprint = place,
            None => self.state[unit] = before,
        }
        room.is_some()
    }

    pub(super) fn twin_on_table(&self, unit: UnitId) -> Option<UnitId> {
        self.muster(unit).twin.filter(|&twin| self.state[twin].on_table())
    }

    pub(super) fn judge_rejoin(&self, crowd: &Crowd) -> Result<March, Refusal> {
        let twin = self.twin_on_table(crowd.mover).ok_or(NOBODY_TO_JOIN)?;
        JOINING_MELEE.when(self.state[twin].engaged)?;
        let approach = self.judge_approach(crowd, twin, self.state[crowd.mover].formation);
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
    pub(super) fn rejoin_if_touching(&mut self, mover: UnitId, events: &mut impl Sink<Event>) {
        let Some(twin) = self.twin_on_table(mover) else { return };
        let (came, stood) = (self.state[mover], self.state[twin]);
        if stood.engaged || came.footprint.gap(&stood.footprint) > TOUCH {
            return;
        }
        let (unit, runners) = (mover.min(twin), mover.max(twin));
        let (shaken, cowed) = (came.shaken.max(stood.shaken), came.cowed || stood.cowed);
        self.state[runners] = Body::absent(came.formation);
        self.state[unit] = Body { shaken, cowed, done: true, ..stood };
        if self.grow(unit, came.stands) {
            events.emit(Event::Rejoined {
                unit,
                stands: self.state[unit].stands,
                at: self.centre(unit),
            });
            self.look_round(unit, events);
        } else {
            (self.state[mover], self.state[twin]) = (came, stood);
        }
    }
}
