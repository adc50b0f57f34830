//! Moves: how far each unit may go (4–6, 8, 13, 18, 20), and what it meets on the way.

use super::crowd::Crowd;
use super::state::Phase;
use super::troops::Troop;
use super::{Event, Formation, Scruby};
use crate::geometry::{Distance, Facing, Footprint, Path, Point};
use crate::{Dice, Presence, Refusal, Sink, Throw, UnitId};

pub(super) const NO_SUCH_FORMATION: Refusal =
    Refusal::new(4, "these troops have no such formation");
const OFF_TABLE: Refusal = Refusal::new(0, "the whole unit must stay on the table");
const RIVER: Refusal = Refusal::new(20, "rivers are crossed only at fords");
const TOO_FAR: Refusal = Refusal::new(4, "that is more than the unit's move");
const HARD_GOING: Refusal = Refusal::new(20, "woods and rough ground slow the unit too much");
const FIXED: Refusal = Refusal::new(18, "this gun is fixed, and can only turn");
const THROUGH_ENEMY: Refusal = Refusal::new(20, "a unit cannot pass through the enemy");
const OVERLAP: Refusal = Refusal::new(20, "a unit cannot end its move on top of another");
const COWED: Refusal = Refusal::new(11, "troops that ran from fire cannot advance this turn");

/// A legal move.
#[derive(Clone, Copy)]
pub(super) struct March {
    pub(super) unit: UnitId,
    pub(super) path: Path,
    pub(super) end: Footprint,
    pub(super) formation: Formation,
    pub(super) cost: Distance,
}

impl Scruby {
    /// How far a unit may go now, if it ends in `formation`.
    #[inline]
    pub(super) fn allowance(&self, unit: UnitId, formation: Formation) -> Distance {
        if self.state.phase == Phase::SplitMove {
            return self.state[unit].allowance;
        }
        // Opening or closing the ranks goes at the faster of the two rates (4).
        let after = self.row_in(unit, formation).pace;
        self.pace(unit, self.row(unit).pace.max(after))
    }

    /// A unit's move this turn, given what the chart says.
    #[inline]
    pub(super) fn pace(&self, unit: UnitId, charted: Distance) -> Distance {
        match self.muster(unit) {
            muster if muster.fixed => Distance::ZERO,
            muster if muster.troop == Troop::Gatling => self.state[unit].allowance,
            _ => charted,
        }
    }

    /// A Gatling moves as the fastest infantry beside it at the start of the turn (13).
    pub(super) fn escorts_pace(&self, gun: UnitId) -> Distance {
        let (footprint, reach) = (&self.state[gun].footprint, self.fixed.chart.escort_reach);
        let escorts = self.standing_of(self.side(gun)).filter(|&(unit, body)| {
            self.troop(unit).is_drilled_foot() && body.footprint.gap(footprint) <= reach
        });
        escorts.map(|(unit, _)| self.row(unit).pace).max().unwrap_or(self.row(gun).pace)
    }

    /// Mounted infantry that have fired may use what they kept of their move (8).
    #[inline]
    pub(super) fn has_second_move(&self, unit: UnitId) -> bool {
        let body = &self.state[unit];
        body.fired != 0
            && self.troop(unit) == Troop::MountedInfantry
            && body.on_table()
            && !body.engaged
            && body.shaken == 0
            && body.allowance > Distance::ZERO
    }

    /// What mounted infantry keep for after their fire, having spent `cost` before it (8).
    #[inline]
    pub(super) fn kept_after(&self, unit: UnitId, cost: Distance) -> Distance {
        match self.row(unit).pace {
            _ if self.troop(unit) != Troop::MountedInfantry => Distance::ZERO,
            pace if cost == Distance::ZERO => pace,
            pace if cost <= pace / 2 => pace / 2,
            _ => Distance::ZERO,
        }
    }

    /// The nearest enemy on the table, centre to centre.
    #[inline]
    pub(super) fn nearest_enemy(&self, unit: UnitId) -> Option<UnitId> {
        let from = self.centre(unit);
        let enemies = self.standing_of(!self.side(unit));
        enemies
            .min_by_key(|(_, body)| from.distance_squared(body.footprint.centre))
            .map(|(id, _)| id)
    }

    #[inline]
    pub(super) fn judge_move(
        &self,
        crowd: &Crowd,
        path: Path,
        facing: Facing,
        formation: Formation,
    ) -> Result<March, Refusal> {
        let (unit, table) = (crowd.mover, self.fixed.board.terrain.table());
        NO_SUCH_FORMATION.when(!self.troop(unit).formations().contains(&formation))?;
        OFF_TABLE.when(!path.points().iter().all(|&point| table.contains(point)))?;
        let (start, allowance) = (self.centre(unit), self.allowance(unit, formation));
        FIXED.when(self.muster(unit).fixed && path.points().iter().any(|&point| point != start))?;
        let allowed = || self.state.rulings.allows(unit);
        let forded = || (allowed() && self.going(unit).passable(path.end())).then_some(allowance);
        let cost = self.going(unit).cost(start, &path).or_else(forded).ok_or(RIVER)?;
        if cost > allowance && !allowed() {
            let length: i32 = path.legs(start).map(|(from, to)| from.distance(to).0).sum();
            let reason = if length > allowance.0 { TOO_FAR } else { HARD_GOING };
            reason.when_over(cost, allowance)?;
        }
        let end = self.footprint(unit, path.end(), facing, formation);
        self.judge_way(crowd, &path, &end)?;
        Ok(March { unit, path, end, formation, cost })
    }

    /// The part of judging a move that is left once its cost is known to be within the allowance.
    #[inline(always)]
    pub(super) fn judge_way(
        &self,
        crowd: &Crowd,
        path: &Path,
        end: &Footprint,
    ) -> Result<(), Refusal> {
        let (unit, table) = (crowd.mover, self.fixed.board.terrain.table());
        let start = self.centre(unit);
        OFF_TABLE.when(!end.lies_in(table))?;
        THROUGH_ENEMY
            .when(path.legs(start).any(|(from, to)| crowd.bars(from, to)))
            .or_else(self.state.rulings.waive(unit))?;
        OVERLAP.when(crowd.overlaps(end))?;
        COWED
            .when(self.state[unit].cowed && self.advances(unit, end.centre))
            .or_else(self.state.rulings.waive(unit))
    }

    /// Whether a unit would be nearer to the nearest enemy at `end` than it is now.
    fn advances(&self, unit: UnitId, end: Point) -> bool {
        let nearest = |from: Point| {
            let enemies = self.standing_of(!self.side(unit));
            enemies.map(|(_, body)| from.distance_squared(body.footprint.centre)).min()
        };
        nearest(end) < nearest(self.centre(unit))
    }

    pub(super) fn march(
        &mut self,
        march: March,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        let March { unit, path, end, formation, .. } = march;
        let from = self.centre(unit);
        if self.set_out(&march, dice, events)? {
            events.emit(Event::Moved { unit, from, path, facing: end.facing, formation });
            self.look_along(unit, from, &path, events);
            self.rejoin_if_touching(unit, events);
            self.leave_by_exit(unit, events);
        }
        Ok(())
    }

    /// Takes a unit to the end of its move, and says so; or into an ambush, and deals with that.
    pub(super) fn set_out(
        &mut self,
        march: &March,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<bool, Throw> {
        let unit = march.unit;
        if self.state[unit].presence == Presence::Hidden {
            self.emerge(unit, events);
        }
        self.state[unit].done = true;
        if self.troop(unit) == Troop::MountedInfantry {
            self.state[unit].allowance = self.kept_after(unit, march.cost);
        }
        if self.walks_into_ambush(march, dice, events)? {
            return Ok(false);
        }
        self.place(unit, march.end, march.formation);
        Ok(true)
    }
}
