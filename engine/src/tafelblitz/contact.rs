//! Engineers destroy whatever enemy they touch, at the moment of contact (21).

use super::event::OwnEvent;
use super::parts::{Tafelblitz, Umpire};
use crate::geometry::Point;
use crate::{Throw, UnitId};

impl Tafelblitz {
    /// Whether a unit is engineers with a charge left, and free to set it.
    #[inline]
    pub(super) fn is_primed(&self, unit: UnitId) -> bool {
        self.is_engineer(unit) && self.state[unit].rounds > 0 && self.state[unit].pinned == 0
    }

    /// The enemies on the table that a unit would touch `at` this point.
    #[inline]
    pub(super) fn touched(&self, unit: UnitId, at: Point) -> impl Iterator<Item = UnitId> {
        let base = self.base(unit).at(at);
        self.standing_ids(!self.side(unit)).filter(move |&enemy| {
            base.within(self.base(enemy), self.fixed.chart.touch)
                && !self.river_between(at, self.centre(enemy))
        })
    }

    /// The first enemy that engineers would destroy on coming to a point: the one worth most.
    #[inline]
    pub(super) fn victim(&self, unit: UnitId, at: Point) -> Option<UnitId> {
        let dearest = |&enemy: &UnitId| std::cmp::Reverse(self.profile(enemy).points);
        self.is_primed(unit).then(|| self.touched(unit, at).min_by_key(dearest))?
    }

    /// The enemy engineers who would destroy a unit that came to a point.
    #[inline]
    pub(super) fn nemesis(&self, unit: UnitId, at: Point) -> Option<UnitId> {
        let (side, base) = (self.side(unit), self.base(unit).at(at));
        self.fixed.ranks[!side].engineers.iter().copied().find(|&enemy| {
            self.state[enemy].on_table()
                && self.is_primed(enemy)
                && base.within(self.base(enemy), self.fixed.chart.touch)
                && !self.river_between(at, self.centre(enemy))
        })
    }

    /// A unit has come to stand where it does. Its own charges go off before the enemy's.
    pub(super) fn make_contact(&mut self, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
        while self.state[unit].on_table() {
            let at = self.centre(unit);
            match (self.victim(unit, at), self.nemesis(unit, at)) {
                (Some(victim), _) => self.set_charge(unit, victim, umpire)?,
                (None, Some(enemy)) => self.set_charge(enemy, unit, umpire)?,
                (None, None) => break,
            }
        }
        Ok(())
    }

    pub(super) fn set_charge(
        &mut self,
        unit: UnitId,
        target: UnitId,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        self.state[unit].rounds -= 1;
        umpire.tell(OwnEvent::Demolished { unit, target, left: self.state[unit].rounds });
        self.destroy(target, umpire)
    }
}
