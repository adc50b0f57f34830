//! Objectives, victory points and the end of the game (21).

use super::{Event, Scruby};
use crate::scoring::Award;
use crate::{Presence, Side, Sink, UnitId};

impl Scruby {
    /// A unit that ends a move on its side's exit is brought off.
    pub(super) fn leave_by_exit(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        let (body, own) = (self.state[unit], self.side(unit));
        let exit = self.fixed.board.exit_at(own, body.footprint.centre);
        if let Some((objective, each)) = exit.filter(|_| body.on_table()) {
            let points = each * i32::from(body.stands);
            self.state.points[own] += points;
            self.remove(unit);
            events.emit(Event::BroughtOff { unit, objective, points });
        }
    }

    /// Settles who holds what, and pays for it. Says whether the game goes on.
    pub(super) fn score_turn(&mut self, events: &mut impl Sink<Event>) -> bool {
        let in_play =
            |side| self.ids_of(side).any(|unit| self.state[unit].presence != Presence::Absent);
        let present = |side| {
            let steady = self.standing_of(side).filter(|(_, body)| body.holds_its_ground());
            self.fixed.board.occupied(steady.map(|(_, body)| body.footprint.centre))
        };
        let (in_play, present) = (Side::BOTH.map(in_play), Side::BOTH.map(present));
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
    fn march_off(&mut self, own: Side, events: &mut impl Sink<Event>) {
        let Some((objective, each)) = self.fixed.board.best_exit(own) else { return };
        for unit in self.ids_of(own) {
            let points = each * i32::from(self.state[unit].stands);
            if points > 0 {
                self.state.points[own] += points;
                events.emit(Event::BroughtOff { unit, objective, points });
            }
        }
    }
}
