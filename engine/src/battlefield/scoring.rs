//! Who holds each objective, what exits pay, and when a game of turns is over.

use super::{Battle, Event, Placing, Umpire};
use crate::geometry::Point;
use crate::{Goal, Outcome, Side, UnitId};

/// A rule set's own say in victory.
pub trait Scoring: Placing {
    /// Whether [`outcome`](Self::outcome) always goes by the points.
    const POINTS_DECIDE: bool = true;

    /// Whether a unit that is in play keeps its side in the battle.
    fn fights(game: &Battle<Self>, unit: UnitId) -> bool {
        game.state[unit].size() > 0
    }

    /// Whether a unit on the table takes the objective that it is on, as it is now.
    fn takes_ground(_game: &Battle<Self>, _unit: UnitId) -> bool {
        true
    }

    /// What a unit earns by an exit that pays `each` for a stand or figure.
    fn exit_points(game: &Battle<Self>, unit: UnitId, each: i32) -> i32 {
        each * i32::from(game.state[unit].size())
    }

    /// Which sides are still in the battle as a turn ends.
    fn in_play(game: &Battle<Self>) -> [bool; 2] {
        Side::BOTH.map(|side| game.fighters(side).next().is_some())
    }

    /// Settles any other accounts, just before the end.
    fn settle(_game: &mut Battle<Self>, _umpire: &mut Umpire<Self::Event>) {}

    /// The result of a game that is over.
    fn outcome(game: &Battle<Self>) -> Outcome {
        Outcome::on_points(game.state.points)
    }
}

impl<R: Scoring> Battle<R> {
    fn fighters(&self, side: Side) -> impl Iterator<Item = UnitId> {
        self.ids_of(side).filter(|&unit| self.state[unit].in_play() && R::fights(self, unit))
    }

    /// The number of each of a side's exits, and what it pays for each stand or figure.
    fn exits(&self, own: Side) -> impl Iterator<Item = (u8, i32)> {
        (0..).zip(&self.fixed.board.objectives).filter_map(move |(number, objective)| {
            match objective.goal {
                Goal::Exit { side, each } if side == own => Some((number, each)),
                _ => None,
            }
        })
    }

    /// The one that a point is on.
    #[inline]
    pub fn exit_at(&self, side: Side, point: Point) -> Option<(u8, i32)> {
        self.exits(side)
            .find(|&(number, _)| self.fixed.board.objectives[usize::from(number)].contains(point))
    }

    /// A unit that has ended a move on its side's exit is brought off, with its passenger.
    #[inline]
    pub fn leave_by_exit(&mut self, unit: UnitId, umpire: &mut Umpire<R::Event>) {
        let body = &self.state[unit];
        if let Some(exit) = self.exit_at(self.side(unit), body.at()).filter(|_| body.on_table()) {
            for unit in [Some(unit), body.lift].into_iter().flatten() {
                self.pay_for_exit(unit, exit, umpire);
                self.spare(unit);
                R::remove(self, unit);
            }
        }
    }

    fn pay_for_exit(
        &mut self,
        unit: UnitId,
        (objective, each): (u8, i32),
        umpire: &mut Umpire<R::Event>,
    ) {
        let (side, points) = (self.side(unit), R::exit_points(self, unit, each));
        self.state.points[side] += points;
        umpire.tell(Event::BroughtOff { unit, objective, points });
    }

    /// Pays the enemy for a unit's `lost` stands or figures or, if that is less than none, takes it back.
    #[inline]
    pub fn pay_for_losses(&mut self, unit: UnitId, lost: i32) {
        let (enemy, each) = (!self.side(unit), i32::from(self.profile(unit).points));
        self.state.points[enemy] = (self.state.points[enemy] + lost * each).max(0);
    }

    /// A bit for each objective that `side` has a unit on that could take it.
    pub fn occupied(&self, side: Side) -> u16 {
        let takers = self.standing_of(side).filter(|&(unit, _)| R::takes_ground(self, unit));
        takers.fold(0, |bits, (_, unit)| {
            let objectives = (0..).zip(&self.fixed.board.objectives);
            objectives.fold(bits, |bits, (number, objective)| {
                bits | u16::from(objective.contains(unit.at())) << number
            })
        })
    }

    /// Counts and announces the next turn.
    pub fn open_turn(&mut self, umpire: &mut Umpire<R::Event>) {
        self.state.turn += 1;
        self.state.units.iter_mut().for_each(|unit| unit.throws = 0);
        umpire.tell(Event::TurnBegan { turn: self.state.turn });
    }

    /// Gives each objective to a side that is alone on it, and pays its holder. Says whether the game
    /// goes on. A side left alone on the field takes all the ground for all the turns that remain, and all
    /// its troops reach its best exit.
    pub fn score_turn(&mut self, umpire: &mut Umpire<R::Event>) -> bool {
        let (in_play, present) = (R::in_play(self), Side::BOTH.map(|side| self.occupied(side)));
        let (state, board) = (&mut self.state, &self.fixed.board);
        let turns_left = i32::from(board.turns - state.turn);
        let goes_on = turns_left > 0 && in_play == [true, true];
        let master = Side::BOTH.into_iter().find(|&side| in_play[side] && !in_play[!side]);
        for ((objective, ground), holder) in
            (0..).zip(&board.objectives).zip(state.holders.iter_mut())
        {
            let Goal::Hold { at_end, each_turn, .. } = ground.goal else { continue };
            let alone = |&side: &Side| (present[side] & !present[!side]) >> objective & 1 == 1;
            let taker = master.or(Side::BOTH.into_iter().find(alone));
            if let Some(side) = taker.filter(|_| taker != *holder) {
                *holder = taker;
                umpire.tell(Event::Took { objective, side });
            }
            let points = if goes_on { each_turn } else { each_turn * (1 + turns_left) + at_end };
            if let Some(side) = holder.filter(|_| points > 0) {
                state.points[side] += points;
                umpire.tell(Event::Scored { objective, side, points });
            }
        }
        if !goes_on {
            master.into_iter().for_each(|side| self.march_off(side, umpire));
            R::settle(self, umpire);
            umpire.tell(Event::Ended { points: self.state.points });
        }
        goes_on
    }

    fn march_off(&mut self, side: Side, umpire: &mut Umpire<R::Event>) {
        let Some(exit) = self.exits(side).max_by_key(|&(_, each)| each) else { return };
        for unit in self.ids_of(side) {
            if self.state[unit].in_play() && R::fights(self, unit) {
                self.pay_for_exit(unit, exit, umpire);
            }
        }
    }
}
