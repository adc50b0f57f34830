//! The sequence of a turn (2, 12, 23): who decides next, which orders are in order, and what follows.

use super::crowd::Crowd;
use super::movement::Trip;
use super::state::{Attack, Errand, Phase};
use super::types::{Class, Shell};
use super::{Event, Order, Tafelblitz};
use crate::geometry::{Distance, Footprint, Point};
use crate::{Dice, Game, Presence, Purpose, Refusal, Sink, Throw, UnitId};

const TIME_LIMIT: Purpose = Purpose::new(0, "the minutes allowed for the move");

const GAME_OVER: Refusal = Refusal::new(0, "the game is over");
const NOT_YOURS: Refusal = Refusal::new(0, "that unit is not yours to command");
const NOT_NOW: Refusal = Refusal::new(2, "that order does not belong to this step of the turn");
const FIRE_IS_OVER: Refusal = Refusal::new(
    2,
    "fire is over for this turn; a unit with no target in range and sight is not asked",
);
const MOVES_COME_LATER: Refusal = Refusal::new(
    2,
    "that is done in movement, after all fire; a unit that holds its fire can move",
);
const NOT_BEGUN: Refusal = Refusal::new(2, "the battle has not begun");
const NOT_ARRIVED: Refusal = Refusal::new(32, "that unit is not due until a later turn");
const NOTHING_TO_DO: Refusal = Refusal::new(2, "that unit has nothing more to do in this step");
const HAS_FIRED: Refusal = Refusal::new(2, "that unit has fired this turn");
pub(super) const SPENT: Refusal =
    Refusal::new(3, "opportunity fire has cost that unit its next fire phase");
pub(super) const PINNED: Refusal = Refusal::new(23, "that unit is pinned");
pub(super) const ABOARD: Refusal =
    Refusal::new(10, "a passenger can do nothing until it is unloaded");

/// A legal order, with all that judging it worked out.
pub(super) enum Plan {
    Begin,
    Deploy(UnitId, Point),
    StayAway(UnitId),
    /// Who lays it, the field, its place and its type.
    Lay(UnitId, UnitId, Footprint, Shell),
    Hold(UnitId),
    Attack(Attack),
    Smoke(UnitId, [Point; 2]),
    Demolish(UnitId, UnitId),
    Blow(UnitId, u8),
    Strike(UnitId, UnitId, Shell),
    Trip(Trip),
    Dig(UnitId),
    Clear(UnitId, UnitId),
    /// The firer, and the posts that it shares with the others.
    Opportunity(UnitId, u64),
    Pass,
}

impl Plan {
    /// The unit, if it spends its turn without moving.
    fn stander(&self) -> Option<UnitId> {
        match *self {
            Self::Attack(Attack { by: unit, .. })
            | Self::Smoke(unit, _)
            | Self::Demolish(unit, _)
            | Self::Blow(unit, _)
            | Self::Dig(unit)
            | Self::Clear(unit, _) => Some(unit),
            Self::Lay(unit, field, ..) => (unit != field).then_some(unit),
            _ => None,
        }
    }
}

impl Tafelblitz {
    /// The one checker, for people and menus alike.
    #[inline]
    pub(super) fn judge(&self, order: &Order) -> Result<Plan, Refusal> {
        let side = self.to_act().ok_or(GAME_OVER)?;
        NOT_YOURS.when(order.unit().is_some_and(|unit| !self.fixed.sides[side].owns(unit)))?;
        let phase = self.state.phase;
        match (*order, &self.state.march) {
            (Order::Pass, Some(_)) => return Ok(Plan::Pass),
            (Order::Opportunity { unit }, Some(march)) => {
                return Ok(Plan::Opportunity(unit, self.judge_opportunity(unit, march)?));
            }
            (Order::Begin, None) if phase == Phase::SetUp && self.state.next.is_none() => {
                return Ok(Plan::Begin);
            }
            (_, Some(_)) => return Err(NOT_NOW),
            _ => {}
        }
        let unit = order.unit().ok_or(NOT_NOW)?;
        let body = &self.state[unit];
        match (body.presence, phase) {
            (Presence::Aboard, _) => return Err(ABOARD),
            _ if order.phase().is_some_and(|own| own != phase) && body.is_placed() => {
                return Err(Self::wrong_step(order, phase));
            }
            _ if !self.may_decide(unit) => return Err(self.excuse(unit)),
            (Presence::Waiting, Phase::SetUp | Phase::Movement) => {
                return self.judge_arrival(unit, order);
            }
            _ => {}
        }
        let trip = |path, errand| {
            self.judge_trip(&Crowd::everyone(self, unit), path, errand).map(Plan::Trip)
        };
        match (*order, phase) {
            (Order::Hold { .. }, _) => Ok(Plan::Hold(unit)),
            (Order::Fire { target, shell, .. }, Phase::Fire) => {
                self.judge_fire(unit, target, Some(shell)).map(Plan::Attack)
            }
            (Order::CloseAssault { target, .. }, Phase::Fire) => {
                self.judge_close_assault(unit, target).map(Plan::Attack)
            }
            (Order::Smoke { at, facing, .. }, Phase::Fire) => {
                Ok(Plan::Smoke(unit, self.judge_smoke(unit, at, facing)?))
            }
            (Order::Demolish { target, .. }, Phase::Fire) => {
                self.judge_demolish(unit, target).map(|()| Plan::Demolish(unit, target))
            }
            (Order::Blow { bridge, .. }, Phase::Fire) => {
                self.judge_blow(unit, bridge).map(|()| Plan::Blow(unit, bridge))
            }
            (Order::Strike { target, shell, .. }, Phase::Air) => {
                self.judge_strike(unit, target, shell).map(|()| Plan::Strike(unit, target, shell))
            }
            (Order::Move { path, .. }, Phase::Movement) => trip(path, Errand::Move),
            (Order::Load { path, passenger, .. }, Phase::Movement) => {
                trip(path, Errand::Load { passenger })
            }
            (Order::Unload { path, at, .. }, Phase::Movement) => trip(path, Errand::Unload { at }),
            (Order::Overrun { path, target, riders, .. }, Phase::Movement) => {
                trip(path, Errand::Overrun { target, riders })
            }
            (Order::Assault { path, target, .. }, Phase::Movement) => {
                trip(path, Errand::Assault { target })
            }
            (Order::Dig { .. }, Phase::Movement) => self.judge_dig(unit).map(|()| Plan::Dig(unit)),
            (Order::Clear { field, .. }, Phase::Movement) => {
                self.judge_clear(unit, field).map(|()| Plan::Clear(unit, field))
            }
            (Order::Lay { at, facing, shell, .. }, Phase::Movement) => {
                self.judge_lay_in_play(unit, at, facing, shell)
            }

            _ => Err(NOT_NOW),
        }
    }

    /// Whether a unit may be given an order in this step, even if it has nothing to fire at.
    #[inline]
    pub(super) fn may_decide(&self, unit: UnitId) -> bool {
        let (body, muster) = (&self.state[unit], self.muster(unit));
        let due = body.presence == Presence::Waiting && muster.arrives <= self.state.turn;
        !body.done
            && match self.state.phase {
                Phase::SetUp => due && muster.class != Class::Aircraft && !muster.laid_in_play,
                Phase::Fire => muster.class.is_troops() && body.is_ready(),
                Phase::Air => due && muster.class == Class::Aircraft && body.rounds > 0,
                Phase::Movement if body.is_placed() => {
                    let free = body.pinned == 0 || muster.class == Class::Infantry;
                    let unfinished = !body.acted || body.used > Distance::ZERO;
                    muster.class.is_troops() && free && unfinished
                }
                Phase::Movement => due && muster.class.is_troops(),
                Phase::Over => false,
            }
    }

    fn wrong_step(order: &Order, phase: Phase) -> Refusal {
        match (order.phase(), phase) {
            (_, Phase::SetUp) => NOT_BEGUN,
            (Some(Phase::Fire), _) => FIRE_IS_OVER,
            (Some(Phase::Movement), _) => MOVES_COME_LATER,
            _ => NOT_NOW,
        }
    }

    fn excuse(&self, unit: UnitId) -> Refusal {
        let body = &self.state[unit];
        match self.state.phase {
            _ if body.presence == Presence::Waiting
                && self.muster(unit).arrives > self.state.turn =>
            {
                NOT_ARRIVED
            }
            _ if !body.is_placed() || body.done => NOTHING_TO_DO,
            Phase::Fire | Phase::Movement if body.pinned > 0 => PINNED,
            Phase::Fire if body.spent => SPENT,
            Phase::Movement if body.acted && self.class(unit).is_troops() => HAS_FIRED,
            _ => NOTHING_TO_DO,
        }
    }

    /// Whether the rules leave a unit anything but to hold, in this step.
    ///
    /// A hidden unit always has a choice, so the number of decisions tells the enemy nothing.
    #[inline]
    pub(super) fn has_choice(&self, unit: UnitId) -> bool {
        self.may_decide(unit)
            && match self.state.phase {
                Phase::Fire if self.state[unit].is_hidden() => self.muster(unit).stats.is_armed(),
                Phase::Fire => self.has_shot(unit),
                Phase::Air => self.standing_of(!self.side(unit)).next().is_some(),
                _ => true,
            }
    }

    #[inline]
    pub(super) fn carry_out(
        &mut self,
        plan: Plan,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        if let Some(unit) = plan.stander() {
            self.state[unit].stood = true;
        }
        match plan {
            Plan::Begin => {}
            Plan::Deploy(unit, at) => self.deploy(unit, at, dice, events)?,
            Plan::StayAway(unit) => self.stay_away(unit, events),
            Plan::Lay(unit, field, ground, shell) => self.lay(unit, field, ground, shell, events),
            Plan::Hold(unit) => self.state[unit].done = true,
            Plan::Attack(attack) => self.declare(attack, events),
            Plan::Smoke(unit, ends) => self.fire_smoke(unit, ends, dice, events)?,
            Plan::Demolish(unit, target) => self.demolish(unit, target, dice, events)?,
            Plan::Blow(unit, bridge) => self.blow(unit, bridge, dice, events)?,
            Plan::Strike(unit, target, shell) => self.strike(unit, target, shell, dice, events)?,
            Plan::Trip(trip) => self.set_out(trip, dice, events)?,
            Plan::Dig(unit) => self.dig(unit, events),
            Plan::Clear(unit, field) => self.clear(unit, field, events),
            Plan::Opportunity(unit, posts) => {
                self.take_opportunity(unit, posts, events);
                self.go_on(false, dice, events)?;
            }
            Plan::Pass => self.go_on(true, dice, events)?,
        }
        if self.state.march.is_some() { Ok(()) } else { self.play_on(dice, events) }
    }

    /// Uses up a unit's turn on something that shows where it is.
    pub(super) fn act(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        self.reveal(unit, events);
        (self.state[unit].acted, self.state[unit].done) = (true, true);
    }

    fn enter(&mut self, phase: Phase) {
        (self.state.phase, self.state.next, self.state.minutes) = (phase, None, None);
        for unit in self.fixed.sides[self.state.side].all() {
            let body = &mut self.state[unit];
            (body.done, body.used, body.strayed) = (false, Distance::ZERO, false);
        }
    }

    /// Finds the side's next unit with a choice in this step. The search takes up where it left
    /// off, so a step costs no more in a large army than in a small one.
    pub(super) fn find_next(&mut self) -> bool {
        let sequence = &self.fixed.sides[self.state.side].sequence;
        let rank = self.state.next.map(|unit| self.muster(unit).rank);
        let chooses = |unit: &&UnitId| self.has_choice(**unit);
        // Mines and guns are sited first, and the tanks last.
        let next = match self.state.phase {
            Phase::SetUp => {
                sequence[..rank.map_or(sequence.len(), |rank| rank + 1)].iter().rfind(chooses)
            }
            _ => sequence[rank.unwrap_or(0)..].iter().find(chooses),
        };
        self.state.next = next.copied();
        next.is_some()
    }

    /// Runs the turn on until somebody has a decision to make.
    pub(super) fn play_on(
        &mut self,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        while !self.find_next() {
            let side = self.state.side;
            match self.state.phase {
                Phase::SetUp if side == crate::Side::First => self.state.side = !side,
                Phase::SetUp => {
                    self.ids().for_each(|unit| self.look_round(unit, events));
                    self.hide_those_placed(events);
                    self.begin_turn(events);
                }
                Phase::Fire => {
                    self.resolve_attacks(dice, events)?;
                    self.troops(side).for_each(|unit| self.state[unit].spent = false);
                    self.enter(Phase::Air);
                }
                Phase::Air => {
                    self.enter(Phase::Movement);
                    if self.fixed.time_limit {
                        let minutes =
                            dice.roll_one(Throw::new(TIME_LIMIT, self.state.turn, side, 6))?;
                        self.state.minutes = Some(minutes);
                        events.emit(Event::TimeLimit { side, minutes });
                    }
                }
                Phase::Movement | Phase::Over => {
                    self.resolve_attacks(dice, events)?;
                    self.end_half(events);
                    if side == self.fixed.first {
                        self.begin_half(!side, events);
                    } else if self.score_turn(events) {
                        self.begin_turn(events);
                    } else {
                        self.enter(Phase::Over);
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn begin_turn(&mut self, events: &mut impl Sink<Event>) {
        self.state.turn += 1;
        events.emit(Event::TurnBegan { turn: self.state.turn });
        self.state.bodies.iter_mut().for_each(|body| body.throws = 0);
        self.begin_half(self.fixed.first, events);
    }

    fn begin_half(&mut self, side: crate::Side, events: &mut impl Sink<Event>) {
        events.emit(Event::SideBegan { side });
        self.state.side = side;
        for unit in self.troops(side) {
            (self.state[unit].acted, self.state[unit].stood) = (false, false);
        }
        // A minefield's flag says that engineers have worked on it in this half.
        self.fields().for_each(|field| self.state[field].acted = false);
        self.enter(Phase::Fire);
    }

    fn end_half(&mut self, events: &mut impl Sink<Event>) {
        for unit in self.troops(self.state.side) {
            let body = &mut self.state[unit];
            if body.pinned == 1 && body.presence != Presence::Absent {
                events.emit(Event::Rallied { unit });
            }
            body.pinned = body.pinned.saturating_sub(1);
        }
        self.lift_smoke(events);
    }

    /// A D10 for a unit, read from 0 to 9: the die's tenth face is its 0.
    pub(super) fn roll(
        &mut self,
        purpose: Purpose,
        unit: UnitId,
        dice: &mut impl Dice,
    ) -> Result<u8, Throw> {
        let count = self.state[unit].throws;
        self.state[unit].throws = count.wrapping_add(1);
        let throw = Throw::new(purpose, self.state.turn, self.side(unit), 10);
        Ok(dice.roll_one(Throw { unit: Some(unit), count: count.into(), ..throw })? % 10)
    }
}
