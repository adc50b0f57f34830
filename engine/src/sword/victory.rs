//! Victory points for losses, objectives and exits, and the end of the game (54).

use super::figures::Figures;
use super::throws::Umpire;
use super::{Event, Sword};
use crate::scoring::Award;
use crate::{Side, UnitId};

impl Sword {
    #[inline]
    pub(super) fn award(&mut self, side: Side, points: i32) {
        self.state.play.points[side] += points;
    }

    /// Pays the enemy for figures put out of action or, `times` being −1, takes the points back.
    #[inline]
    pub(super) fn score_losses(&mut self, unit: UnitId, figures: Figures, times: i32) {
        let muster = self.muster(unit);
        let key = if muster.points > 0 { self.chart().points.key_figure } else { 0 };
        let points = i32::from(figures.total()) * i32::from(muster.points)
            + i32::from(figures.keys) * i32::from(key);
        self.award(!muster.side, times * points);
    }

    /// What a body earns by an exit that pays `each` for a figure.
    pub(super) fn exit_points(&self, unit: UnitId, each: i32) -> i32 {
        each * i32::from(self.state[unit].fit.total()) + i32::from(self.muster(unit).cargo)
    }

    /// A body that ends a move on its side's exit is brought off. The station's people go by boat.
    #[inline]
    pub(super) fn leave_by_exit(&mut self, unit: UnitId, umpire: &mut impl Umpire) {
        let body = &self.state[unit];
        let exit = self.fixed.board.exit_at(self.side(unit), body.footprint.centre);
        if let Some(exit) =
            exit.filter(|_| body.on_table() && body.loads == 0 && !self.is_ward(unit))
        {
            self.bring_off(unit, exit, umpire);
        }
    }

    fn bring_off(&mut self, unit: UnitId, (objective, each): (u8, i32), umpire: &mut impl Umpire) {
        let points = self.exit_points(unit, each);
        self.award(self.side(unit), points);
        self.send_away(unit);
        umpire.tell(Event::BroughtOff { unit, objective, points });
    }

    #[inline]
    pub(super) fn holds_ground(&self, unit: UnitId) -> bool {
        let muster = self.muster(unit);
        muster.troop.is_fighting_unit() && muster.part != Some(super::Part::Scouts)
    }

    /// Settles who holds what, and pays for it. Says whether the game goes on.
    pub(super) fn score_turn(&mut self, umpire: &mut impl Umpire) -> bool {
        let in_play = match self.fixed.rescuers {
            Some(side) => [self.rescue_goes_on(side); 2],
            None => {
                Side::BOTH.map(|side| self.bodies_of(side).any(|(_, body)| body.fit.total() > 0))
            }
        };
        let present = Side::BOTH.map(|side| {
            let steady = self
                .bodies_of(side)
                .filter(|&(unit, body)| body.on_table() && !body.shaken && self.holds_ground(unit));
            self.fixed.board.occupied(steady.map(|(_, body)| body.footprint.centre))
        });
        let (state, board) = (&mut self.state, &self.fixed.board);
        let reckoning = board.reckon(state.play.turn, in_play);
        board.settle(reckoning, present, &mut state.holders, &mut state.play.points, |award| {
            umpire.tell(match award {
                Award::Took { objective, side } => Event::Took { objective, side },
                Award::Scored { objective, side, points } => {
                    Event::Scored { objective, side, points }
                }
            })
        });
        if !reckoning.goes_on {
            reckoning.master.into_iter().for_each(|side| self.march_off(side, umpire));
            self.fixed.rescuers.into_iter().for_each(|side| self.settle_rescue(side, umpire));
            umpire.tell(Event::Ended { points: self.state.play.points });
        }
        reckoning.goes_on
    }

    /// With no enemy left, everyone reaches the best exit.
    fn march_off(&mut self, side: Side, umpire: &mut impl Umpire) {
        let Some(exit) = self.fixed.board.best_exit(side) else { return };
        for unit in self.ids_of(side) {
            if self.state[unit].fit.total() > 0 {
                self.bring_off(unit, exit, umpire);
            }
        }
    }
}
