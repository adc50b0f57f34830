//! Retiring: two moves straight away from the enemy (10, 11).

use super::event::OwnEvent;
use super::parts::{Crowd, Scruby, Umpire};
use super::state::SHAKEN_TURNS;
use crate::UnitId;
use crate::geometry::{Distance, Facing, Footprint, Path, Point};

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
        let (footprint, table) = (self.state[unit].footprint, self.table());
        let (start, crowd) = (footprint.centre, Crowd::everyone(self, unit));
        let goal = start + away.offset(Distance::ZERO, budget);
        let (end, _) = self.fare(unit).straight(start, goal, budget);
        let steps = (start.distance(end).0 / 50).max(1);
        let mut places =
            (0..=steps).rev().map(|step| start + (end - start).scaled(step as f32 / steps as f32));
        let place = places
            .find(|&at| crowd.has_room(&footprint.at(at)) && !crowd.bars(start, &Path::to(at)));
        let leaves_table = !table.contains(end) && !crowd.bars(start, &Path::to(end));
        FallBack { place: place.map(|at| footprint.at(at)), leaves_table }
    }

    /// How far a unit goes when it retires.
    pub(super) fn flight(&self, unit: UnitId) -> Distance {
        self.pace(unit, self.row(unit).pace) * self.fixed.chart.moves_retired.into()
    }

    /// Where a unit would retire to from `threat`.
    pub(super) fn retreat(&self, unit: UnitId, threat: Point) -> FallBack {
        self.fall_back(unit, Facing::between(threat, self.centre(unit)), self.flight(unit))
    }

    /// The whole body retires from `threat`. If `cowed`, it may not advance next turn.
    pub(super) fn retire(&mut self, unit: UnitId, threat: Point, cowed: bool, umpire: &mut Umpire) {
        self.retire_by(unit, self.retreat(unit, threat), cowed, umpire);
    }

    pub(super) fn retire_by(
        &mut self,
        unit: UnitId,
        FallBack { place, leaves_table }: FallBack,
        cowed: bool,
        umpire: &mut Umpire,
    ) {
        self.disengage(unit);
        let (from, stands) = (self.centre(unit), self.state[unit].strength);
        if leaves_table {
            umpire.tell(OwnEvent::Fled { unit, stands });
            return self.lose(unit, stands);
        }
        let body = &mut self.state[unit];
        (body.shaken, body.cowed) = (SHAKEN_TURNS, body.cowed || cowed);
        body.footprint = place.unwrap_or(body.footprint);
        let to = body.footprint.centre;
        umpire.tell(OwnEvent::Retired { unit, from, to });
        self.look_along(unit, from, &Path::to(to), umpire);
    }
}
