//! The invariants of a state. A save that keeps them can be played on without fault.

use super::state::{Errand, March, Phase};
use super::types::{Class, Shell};
use super::{Manner, Tafelblitz};
use crate::error::ensure;
use crate::geometry::{Distance, Point};
use crate::scoring::MOST_POINTS;
use crate::{Presence, Side, UnitId};

const MOST_FACTOR: u32 = 200_000;

impl Tafelblitz {
    pub(super) fn invariants(&self) -> Result<(), String> {
        let (state, fixed) = (&self.state, &self.fixed);
        let lengths =
            [state.bodies.len(), state.holders.len(), state.bridges.len(), state.searches.len()];
        let wanted = [
            fixed.roster.len(),
            fixed.board.objectives.len(),
            fixed.ground.bridges.len(),
            fixed.sites.all.len(),
        ];
        ensure(
            lengths == wanted,
            "the units, objectives, bridges or sites are not the scenario's",
        )?;
        ensure(
            state.turn <= fixed.board.turns && (state.turn == 0) == (state.phase == Phase::SetUp),
            "the turn is impossible",
        )?;
        let timed = |minutes| (1..=6).contains(&minutes) && state.phase == Phase::Movement;
        ensure(state.minutes.is_none_or(timed), "the time limit is impossible")?;
        ensure(
            state.points.iter().all(|points| (0..=MOST_POINTS).contains(points)),
            "the score is impossible",
        )?;
        ensure(
            state
                .captured
                .checked_shr(fixed.ground.forts.len() as u32)
                .is_none_or(|rest| rest == 0),
            "there is no such fort",
        )?;
        for unit in self.ids() {
            self.check_body(unit)
                .map_err(|fault| format!("{}: {fault}", fixed.board.unit_name(unit)))?;
        }
        let standing = Side::BOTH.map(|side| self.standing_of(side)).into_iter().flatten();
        for (place, unit) in standing.clone().enumerate() {
            let overlap = standing
                .clone()
                .take(place)
                .any(|other| self.base(unit).overlaps(self.base(other)));
            ensure(!overlap, "two units overlap")?;
        }
        let near = |point: Point, margin: Distance| {
            self.table().shrunk(Point::new(-margin.0, -margin.0)).contains(point)
        };
        let smoke = |smoke: &super::state::Smoke| {
            smoke.turn <= state.turn
                && smoke.ends.iter().all(|&end| near(end, fixed.chart.smoke_length))
        };
        ensure(state.smoke.iter().all(smoke), "a smoke screen is impossible")?;
        let works = state.works.iter().all(|works| near(works.at, Distance::ZERO));
        ensure(works && state.works.len() <= fixed.most_works(), "some trenches are impossible")?;
        self.check_attacks()?;
        state.march.as_ref().map_or(Ok(()), |march| self.check_march(march))?;
        match state.next {
            Some(unit) => {
                // In a save from an earlier revision, the next to fire may have lost its target.
                let may_hold = || state.phase == Phase::Fire && self.may_decide(unit);
                let chooses = fixed.sides[state.side].owns(unit)
                    && (state.march.is_some() || self.has_choice(unit) || may_hold());
                ensure(chooses, "the unit that is next has nothing to decide")
            }
            None => {
                let begun =
                    state.phase == Phase::SetUp && !self.ids().any(|unit| self.has_choice(unit));
                ensure(begun || state.phase == Phase::Over, "nobody is next")
            }
        }
    }

    fn check_body(&self, unit: UnitId) -> Result<(), String> {
        let (body, muster, chart) = (&self.state[unit], self.muster(unit), &self.fixed.chart);
        ensure(self.table().contains(body.at), "it is off the table")?;
        ensure(
            body.pinned <= 2 && (body.pinned == 0 || !body.is_hidden()),
            "it cannot be so pinned",
        )?;
        ensure(
            (0..=Distance::inches(500).0).contains(&body.used.0),
            "it cannot have moved so far",
        )?;
        let most_work = match muster.class {
            Class::Minefield if body.presence == Presence::Absent => chart.clearing_turns,
            Class::Minefield => chart.clearing_turns - 1,
            class if class.is_foot() => chart.digging_turns,
            _ => 0,
        };
        ensure(body.work <= most_work, "it cannot have had so much work")?;
        if !muster.class.is_troops() {
            let possible = match muster.class {
                Class::Aircraft => matches!(body.presence, Presence::Waiting | Presence::Absent),
                _ => body.presence != Presence::Aboard && body.shell != Shell::I,
            };
            let alone = body.lift.is_none() && body.trail.is_none();
            return ensure(possible && alone, "it cannot be so");
        }
        if body.is_placed() {
            ensure(self.base(unit).lies_in(self.table()), "part of it is off the table")?;
            ensure(self.fare(unit).admits(body.at), "the ground does not admit it")?;
        }
        ensure(!body.is_hidden() || self.plot(body.at).conceals(), "it is hidden in the open")?;
        let hid_at = |at| {
            self.base(unit).at(at).lies_in(self.table())
                && self.plot(at).conceals()
                && self.fare(unit).admits(at)
        };
        ensure(
            body.trail.is_none_or(|trail| body.is_hidden() && hid_at(trail.at)),
            "it cannot have hidden there",
        )?;
        ensure(
            body.presence != Presence::Sheltered
                && (body.presence != Presence::Waiting || muster.zone.is_some()),
            "it has nowhere to set up",
        )?;
        let Some(other) = body.lift else {
            return ensure(body.presence != Presence::Aboard, "it has no carrier");
        };
        let paired = self.fixed.sides[muster.side].troops.contains(&other.0)
            && self.state[other].lift == Some(unit);
        let (carrier, passenger) =
            if body.presence == Presence::Aboard { (other, unit) } else { (unit, other) };
        ensure(
            paired
                && self.class(carrier).carries(self.class(passenger))
                && self.state[passenger].presence == Presence::Aboard
                && self.state[carrier].presence != Presence::Absent,
            "its carrier or passenger is impossible",
        )
    }

    fn check_attacks(&self) -> Result<(), String> {
        let (state, sides) = (&self.state, &self.fixed.sides);
        let possible = |attack: &super::state::Attack| {
            let reacts = attack.manner == Manner::Opportunity;
            let side = if reacts { !state.side } else { state.side };
            sides[side].troops.contains(&attack.by.0)
                && sides[!side].troops.contains(&attack.at.0)
                && attack.factor <= MOST_FACTOR
                && (!reacts || state.march.is_some_and(|march| march.unit == attack.at))
        };
        let fighting =
            matches!(state.phase, Phase::Fire | Phase::Movement) || state.attacks.is_empty();
        ensure(
            fighting
                && state.attacks.len() <= state.bodies.len()
                && state.attacks.iter().all(possible),
            "an attack is impossible",
        )
    }

    fn check_march(&self, march: &March) -> Result<(), String> {
        let (state, sides) = (&self.state, &self.fixed.sides);
        let moving = state.phase == Phase::Movement
            && sides[state.side].troops.contains(&march.unit.0)
            && state[march.unit].on_table()
            && march.path.points().iter().all(|&point| self.table().contains(point));
        let stops = || march.stops_at.is_none_or(|stage| stage <= self.course(march).stages);
        ensure(moving && stops(), "the move under way is impossible")?;
        let possible = match march.errand {
            Errand::Move => true,
            Errand::Load { passenger } => self.may_board(march.unit, passenger).is_ok(),
            Errand::Unload { at } => self.table().contains(at),
            Errand::Overrun { target, .. } | Errand::Assault { target } => {
                self.is_target(march.unit, target)
            }
        };
        ensure(possible, "the move under way has an impossible purpose")
    }
}
