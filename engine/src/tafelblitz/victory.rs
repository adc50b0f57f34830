//! Objectives, victory points and the end of the game (1, 32).

use super::{Event, Tafelblitz};
use crate::scoring::Award;
use crate::{Goal, Presence, Side, Sink, UnitId};

impl Tafelblitz {
    /// A unit that ends a move on its side's exit is brought off, with its passenger.
    #[inline]
    pub(super) fn leave_by_exit(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        let body = self.state[unit];
        if let Some(exit) =
            self.fixed.board.exit_at(self.side(unit), body.at).filter(|_| body.on_table())
        {
            for unit in [Some(unit), body.lift].into_iter().flatten() {
                self.pay_for_exit(unit, exit, events);
                self.remove(unit);
            }
        }
    }

    fn pay_for_exit(
        &mut self,
        unit: UnitId,
        (objective, each): (u8, i32),
        events: &mut impl Sink<Event>,
    ) {
        let (side, points) = (self.side(unit), if self.spots(unit) { each } else { 0 });
        self.state.points[side] += points;
        events.emit(Event::BroughtOff { unit, objective, points });
    }

    fn fighters(&self, side: Side) -> impl Iterator<Item = UnitId> {
        self.troops(side)
            .filter(|&unit| self.spots(unit) && self.state[unit].presence != Presence::Absent)
    }

    fn objectives_under(&self, side: Side) -> u16 {
        let holders = self.standing_of(side).filter(|&unit| self.spots(unit));
        self.fixed.board.occupied(holders.map(|unit| self.state[unit].at))
    }

    /// Settles who holds what, and pays for it. Says whether the game goes on.
    pub(super) fn score_turn(&mut self, events: &mut impl Sink<Event>) -> bool {
        // Hidden units take no ground, but show themselves rather than see it taken.
        for side in Side::BOTH {
            for objective in
                crate::bits::set_bits(self.objectives_under(side).into()).map(usize::from)
            {
                let ground =
                    matches!(self.fixed.board.objectives[objective].goal, Goal::Hold { .. });
                if ground && self.state.holders[objective] != Some(side) {
                    self.call_out(
                        !side,
                        |game, at| game.fixed.board.objectives[objective].contains(at),
                        events,
                    );
                }
            }
        }
        let in_play = Side::BOTH.map(|side| self.fighters(side).next().is_some());
        let present = Side::BOTH.map(|side| self.objectives_under(side));
        let (state, board) = (&mut self.state, &self.fixed.board);
        let reckoning = board.reckon(state.turn, in_play);
        board.settle(reckoning, present, &mut state.holders, &mut state.points, |award| {
            events.emit(match award {
                Award::Took { objective, side } => Event::Took { objective, side },
                Award::Scored { objective, side, points } => {
                    Event::Scored { objective, side, points }
                }
            })
        });
        if !reckoning.goes_on {
            reckoning.master.into_iter().for_each(|side| self.march_off(side, events));
            events.emit(Event::Ended { points: self.state.points });
        }
        reckoning.goes_on
    }

    /// With no enemy left, everyone reaches the best exit.
    fn march_off(&mut self, side: Side, events: &mut impl Sink<Event>) {
        let Some(exit) = self.fixed.board.best_exit(side) else { return };
        for unit in self.troops(side) {
            if self.spots(unit) && self.state[unit].presence != Presence::Absent {
                self.pay_for_exit(unit, exit, events);
            }
        }
    }
}
