//! Engineers destroy whatever enemy they touch, at the moment of contact (21).

use super::{Event, Tafelblitz};
use crate::geometry::Point;
use crate::{Dice, Sink, Throw, UnitId};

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
        self.standing_of(!self.side(unit)).filter(move |&enemy| {
            base.within(self.base(enemy), self.fixed.chart.touch)
                && !self.river_between(at, self.state[enemy].at)
        })
    }

    /// The first enemy that engineers would destroy on coming to a point: the one worth most.
    #[inline]
    pub(super) fn victim(&self, unit: UnitId, at: Point) -> Option<UnitId> {
        let dearest = |&enemy: &UnitId| std::cmp::Reverse(self.muster(enemy).stats.points);
        self.is_primed(unit).then(|| self.touched(unit, at).min_by_key(dearest))?
    }

    /// The enemy engineers who would destroy a unit that came to a point.
    #[inline]
    pub(super) fn nemesis(&self, unit: UnitId, at: Point) -> Option<UnitId> {
        let (side, base) = (self.side(unit), self.base(unit).at(at));
        self.fixed.sides[!side].engineers.iter().copied().find(|&enemy| {
            self.state[enemy].on_table()
                && self.is_primed(enemy)
                && base.within(self.base(enemy), self.fixed.chart.touch)
                && !self.river_between(at, self.state[enemy].at)
        })
    }

    /// A unit has come to stand where it does. Its own charges go off before the enemy's.
    pub(super) fn make_contact(
        &mut self,
        unit: UnitId,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        while self.state[unit].on_table() {
            let at = self.state[unit].at;
            match (self.victim(unit, at), self.nemesis(unit, at)) {
                (Some(victim), _) => self.set_charge(unit, victim, dice, events)?,
                (None, Some(enemy)) => self.set_charge(enemy, unit, dice, events)?,
                (None, None) => break,
            }
        }
        Ok(())
    }

    pub(super) fn set_charge(
        &mut self,
        unit: UnitId,
        target: UnitId,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        self.state[unit].rounds -= 1;
        events.emit(Event::Demolished { unit, target, left: self.state[unit].rounds });
        self.destroy(target, dice, events)
    }
}
