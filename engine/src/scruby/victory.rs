//! Objectives, victory points and the end of the game (21).

use super::{Event, Scruby};
use crate::{Goal, Presence, Side, Sink, UnitId};

impl Scruby {
    /// A unit that ends a move on its side's exit is brought off.
    pub(super) fn leave_by_exit(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        let (body, own) = (self.state[unit], self.side(unit));
        let exit = (0..).zip(&self.fixed.board.objectives).find_map(|(number, objective)| {
            let Goal::Exit { side, each } = objective.goal else { return None };
            (side == own && body.on_table() && objective.contains(body.footprint.centre))
                .then_some((number, each))
        });
        if let Some((objective, each)) = exit {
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
        let in_play = Side::BOTH.map(in_play);
        // A side left alone on the field takes all the ground, for all the turns that remain.
        let master = Side::BOTH.into_iter().find(|&side| in_play[side] && !in_play[!side]);
        let turns_left = i32::from(self.fixed.board.turns - self.state.turn);
        let goes_on = turns_left > 0 && in_play == [true, true];
        for index in 0..self.fixed.board.objectives.len() {
            let (ground, objective) = (&self.fixed.board.objectives[index], index as u8);
            let Goal::Hold { at_end, each_turn, .. } = ground.goal else { continue };
            let present = Side::BOTH.map(|side| {
                let mut steady = self.standing_of(side).filter(|(_, body)| body.shaken < 2);
                steady.any(|(_, body)| ground.contains(body.footprint.centre))
            });
            let taker =
                master.or(Side::BOTH.into_iter().find(|&side| present[side] && !present[!side]));
            if let Some(side) = taker.filter(|_| taker != self.state.holders[index]) {
                self.state.holders[index] = taker;
                events.emit(Event::Took { objective, side });
            }
            let points = if goes_on { each_turn } else { each_turn * (1 + turns_left) + at_end };
            if let Some(side) = self.state.holders[index].filter(|_| points > 0) {
                self.state.points[side] += points;
                events.emit(Event::Scored { objective, side, points });
            }
        }
        if !goes_on {
            master.into_iter().for_each(|side| self.march_off(side, events));
            events.emit(Event::Ended { points: self.state.points });
        }
        goes_on
    }

    /// With no enemy left, everyone reaches the best exit.
    fn march_off(&mut self, own: Side, events: &mut impl Sink<Event>) {
        let exits =
            (0..).zip(&self.fixed.board.objectives).filter_map(
                |(number, objective)| match objective.goal {
                    Goal::Exit { side, each } if side == own => Some((each, number)),
                    _ => None,
                },
            );
        let Some((each, objective)) = exits.max() else { return };
        for unit in self.ids_of(own) {
            let points = each * i32::from(self.state[unit].stands);
            if points > 0 {
                self.state.points[own] += points;
                events.emit(Event::BroughtOff { unit, objective, points });
            }
        }
    }
}
