//! Engineers destroy whatever enemy they touch, at the moment of contact (21).

use super::event::OwnEvent;
use super::parts::{Tafelblitz, Umpire};
use super::{engineers, losses, movement};
use crate::geometry::Point;
use crate::{Throw, UnitId};

impl Tafelblitz {
    /// The first enemy that engineers would destroy on coming to a point: the one worth most.
    #[inline]
    pub(super) fn victim(&self, unit: UnitId, at: Point) -> Option<UnitId> {
        let dearest = |&enemy: &UnitId| std::cmp::Reverse(self.profile(enemy).points);
        is_primed(self, unit).then(|| touched(self, unit, at).min_by_key(dearest))?
    }

    /// A unit has come to stand where it does. Its own charges go off before the enemy's.
    pub(super) fn make_contact(&mut self, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
        while self.state[unit].on_table() {
            let at = self.centre(unit);
            match (self.victim(unit, at), nemesis(self, unit, at)) {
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
        losses::destroy(self, target, umpire)
    }
}

/// Whether a unit is engineers with a charge left, and free to set it.
#[inline]
pub(super) fn is_primed(game: &Tafelblitz, unit: UnitId) -> bool {
    engineers::is_engineer(game, unit)
        && game.state[unit].rounds > 0
        && game.state[unit].pinned == 0
}

/// The enemies on the table that a unit would touch `at` this point.
#[inline]
pub(super) fn touched(game: &Tafelblitz, unit: UnitId, at: Point) -> impl Iterator<Item = UnitId> {
    let base = game.base(unit).at(at);
    game.standing_ids(!game.side(unit)).filter(move |&enemy| {
        base.within(game.base(enemy), game.fixed.chart.touch)
            && !movement::river_between(game, at, game.centre(enemy))
    })
}

/// The enemy engineers who would destroy a unit that came to a point.
#[inline]
pub(super) fn nemesis(game: &Tafelblitz, unit: UnitId, at: Point) -> Option<UnitId> {
    let (side, base) = (game.side(unit), game.base(unit).at(at));
    game.fixed.ranks[!side].engineers.iter().copied().find(|&enemy| {
        game.state[enemy].on_table()
            && is_primed(game, enemy)
            && base.within(game.base(enemy), game.fixed.chart.touch)
            && !movement::river_between(game, at, game.centre(enemy))
    })
}
