//! Moves: how far each unit may go (4–6, 8, 13, 18, 20), and what it meets on the way.

use super::parts::{Event, Scruby, ScrubyRules, Umpire};
use super::state::Phase;
use super::troops::Troop;

use crate::battlefield::{Formation, March, Mover, Moving, Plain};
use crate::geometry::{Distance, Facing, Path, Point};
use crate::{Presence, Refusal, Throw, UnitId};

const FIXED: Refusal = Refusal::new(18, "this gun is fixed, and can only turn");
const COWED: Refusal = Refusal::new(11, "troops that ran from fire cannot advance this turn");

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
        match self.profile(unit) {
            profile if profile.fixed => Distance::ZERO,
            profile if profile.troop == Troop::Gatling => self.state[unit].allowance,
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

    /// Whether a unit that has run would be nearer to the nearest enemy at `end` than it is now.
    #[inline]
    pub(super) fn dares_not(&self, unit: UnitId, end: Point) -> bool {
        let nearest = |from: Point| {
            self.standing_of(!self.side(unit))
                .map(|(_, body)| from.distance_squared(body.at()))
                .min()
        };
        self.state[unit].cowed && nearest(end) < nearest(self.centre(unit))
    }

    pub(super) fn make_move(&mut self, march: March, umpire: &mut Umpire) -> Result<(), Throw> {
        let March { unit, path, end, formation, .. } = march;
        let from = self.centre(unit);
        if self.set_out(&march, umpire)? {
            umpire.tell(Event::moved(unit, from, path, end.facing, formation, false));
            self.look_along(unit, from, &path, umpire);
            self.rejoin_if_touching(unit, umpire);
            self.leave_by_exit(unit, umpire);
        }
        Ok(())
    }

    /// Takes a unit to the end of its move, and says so; or into an ambush, and deals with that.
    pub(super) fn set_out(&mut self, march: &March, umpire: &mut Umpire) -> Result<bool, Throw> {
        let unit = march.unit;
        if self.state[unit].presence == Presence::Hidden {
            self.emerge(unit, umpire);
        }
        self.state[unit].done = true;
        if self.troop(unit) == Troop::MountedInfantry {
            self.state[unit].allowance = self.kept_after(unit, march.cost);
        }
        if self.walks_into_ambush(march, umpire)? {
            return Ok(false);
        }
        self.place(unit, march.end, march.formation);
        Ok(true)
    }
}

impl Moving for ScrubyRules {
    #[inline]
    fn pace(game: &Scruby, unit: UnitId, formation: Formation) -> Distance {
        game.allowance(unit, formation)
    }

    #[inline]
    fn judge_path(game: &Scruby, unit: UnitId, path: &Path) -> Result<(), Refusal> {
        FIXED.when(
            game.profile(unit).fixed
                && path.points().iter().any(|&point| point != game.centre(unit)),
        )?;
        COWED.when(game.dares_not(unit, path.end())).or_else(game.state.rulings.waive(unit))
    }

    #[inline]
    fn allows(mover: &Mover<Self>, path: &Path, _: Facing, _: Formation, _: Plain) -> bool {
        !mover.game.dares_not(mover.unit, path.end())
    }
}
