//! Who holds each objective, what exits pay, and when a game of turns is over.

use super::conditions::Moment;
use super::{Battle, Event, Placing, Rules, Umpire};
use crate::geometry::Point;
use crate::terrain::TerrainKind;
use crate::{Goal, Outcome, Side, Throw, UnitId};

/// A rule set's own say in victory.
pub trait Scoring: Placing {
    /// Whether [`outcome`](Self::outcome) always goes by the points.
    fn points_decide(_game: &Battle<Self>) -> bool {
        true
    }

    /// The kinds of terrain feature that its troops can destroy.
    const WRECKS: &'static [TerrainKind] = &[];

    /// Whether one of them has been, by its number among those of its kind.
    fn is_wrecked(_game: &Battle<Self>, _kind: TerrainKind, _number: usize) -> bool {
        false
    }

    /// Whether a body that is in play has a leader with it, or its unit never had one apart from the rest.
    fn is_led(_game: &Battle<Self>, _unit: UnitId) -> bool {
        true
    }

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

    /// Notes that a unit which is about to leave play has been brought off.
    pub fn spare(&mut self, unit: UnitId) {
        self.note_departure(unit, self.state[unit].size(), true);
    }

    /// Notes that so much of a unit is not lost: it has `exited`, or has been withdrawn.
    pub(super) fn note_departure(&mut self, unit: UnitId, size: u8, exited: bool) {
        let (side, worth, led) = (self.side(unit), self.worth(unit, size), R::is_led(self, unit));
        self.state.spared[side] = self.state.spared[side].saturating_add(worth);
        if let Some(tale) = self.state.tale.as_mut().filter(|_| size > 0) {
            let gone = tale.departure_mut(self.fixed.board.whole_of(unit));
            let tally = if exited { &mut gone.exited } else { &mut gone.withdrawn };
            (*tally, gone.led) = (tally.saturating_add(size), gone.led || led);
        }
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

    /// Gives an objective that can be held to the `master` of the field, or to a side that is alone on it.
    fn take_ground(
        &mut self,
        objective: u8,
        (master, present): (Option<Side>, [u16; 2]),
        umpire: &mut Umpire<R::Event>,
    ) {
        let number = usize::from(objective);
        let is_ground = matches!(self.fixed.board.objectives[number].goal, Goal::Hold { .. });
        let alone = |&side: &Side| (present[side] & !present[!side]) >> objective & 1 == 1;
        let taker = master.or(Side::BOTH.into_iter().find(alone)).filter(|_| is_ground);
        if let Some(side) = taker.filter(|_| taker != self.state.holders[number]) {
            self.state.holders[number] = taker;
            umpire.tell(Event::Took { objective, side });
        }
    }

    /// Pays for all of a side's troops as if they had reached its best exit. Says whether it has one.
    fn march_off(&mut self, side: Side, umpire: &mut Umpire<R::Event>) -> bool {
        let Some(exit) = self.exits(side).max_by_key(|&(_, each)| each) else { return false };
        for unit in self.ids_of(side) {
            if self.state[unit].in_play() && R::fights(self, unit) {
                self.pay_for_exit(unit, exit, umpire);
            }
        }
        true
    }
}

impl<R: Rules> Battle<R> {
    /// Counts and announces the next turn, and tries the scenario's events. Says whether the game goes on.
    pub fn open_turn(&mut self, umpire: &mut Umpire<R::Event>) -> Result<bool, Throw> {
        self.state.turn += 1;
        self.state.units.iter_mut().for_each(|unit| unit.throws = 0);
        if !self.fixed.board.turnless {
            umpire.tell(Event::TurnBegan { turn: self.state.turn });
        }
        if self.state.tale.is_none() {
            return Ok(true);
        }
        if !self.is_decided(umpire) {
            self.try_events(false, umpire)?;
        }
        Ok(!self.is_decided(umpire))
    }

    /// Gives each objective to a side that is alone on it, and pays its holder. Says whether the game
    /// goes on. A side left alone on the field takes all the ground for all the turns that remain, and all
    /// its troops reach its best exit.
    pub fn score_turn(&mut self, umpire: &mut Umpire<R::Event>) -> Result<bool, Throw> {
        let (in_play, present) =
            (self.still_in_play(umpire), Side::BOTH.map(|it| self.occupied(it)));
        let master = Side::BOTH.into_iter().find(|&side| in_play[side] && !in_play[!side]);
        let objectives = 0..self.fixed.board.objectives.len() as u8;
        let mut turns_left = i32::from(self.fixed.board.turns - self.state.turn);
        if self.state.tale.is_some() && turns_left > 0 && in_play == [true, true] {
            objectives.clone().for_each(|it| self.take_ground(it, (master, present), umpire));
            turns_left *= i32::from(!self.try_events(true, umpire)?);
        }
        let goes_on = turns_left > 0 && in_play == [true, true];
        for objective in objectives {
            self.take_ground(objective, (master, present), umpire);
            let number = usize::from(objective);
            let goal = self.fixed.board.objectives[number].goal;
            let Goal::Hold { at_end, each_turn, .. } = goal else { continue };
            let points = if goes_on { each_turn } else { each_turn * (1 + turns_left) + at_end };
            if let Some(side) = self.state.holders[number].filter(|_| points > 0) {
                self.state.points[side] += points;
                umpire.tell(Event::Scored { objective, side, points });
            }
        }
        if goes_on {
            return Ok(!self.is_decided(umpire));
        }
        let marched = master.filter(|&side| self.march_off(side, umpire));
        R::settle(self, umpire);
        self.decide(Moment { ending: true, marched, ..self.now(None) }, master, umpire);
        umpire.tell(Event::Ended { points: self.state.points });
        Ok(false)
    }

    /// A side with nobody in the field is still in the battle while an event may bring it troops.
    fn still_in_play(&self, umpire: &mut Umpire<R::Event>) -> [bool; 2] {
        let mut in_play = R::in_play(self);
        let has_time = self.state.tale.is_some() && self.state.turn < self.fixed.board.turns;
        for side in Side::BOTH {
            if has_time && !in_play[side] && R::mission(self).is_none() && self.expects_troops(side)
            {
                in_play[side] = true;
                umpire.tell(Event::Lull { side });
            }
        }
        in_play
    }
}
