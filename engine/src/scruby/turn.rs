//! The sequence of a turn (2): who decides next, which orders are in order, and what follows.

use super::charge::Charge;
use super::crowd::Crowd;
use super::movement::March;
use super::state::Phase;
use super::troops::Troop;
use super::volley::Aim;
use super::{Cause, Event, Formation, Order, Scruby};
use crate::geometry::{Distance, Footprint};
use crate::{Dice, Presence, Purpose, Refusal, Side, Sink, Throw, UnitId};

const INITIATIVE: Purpose = Purpose::new(0, "the initiative");

const GAME_OVER: Refusal = Refusal::new(0, "the game is over");
const NOT_YOURS: Refusal = Refusal::new(0, "that unit is not yours to command");
const NOT_NOW: Refusal = Refusal::new(2, "that order does not belong to this step of the turn");
const NOTHING_TO_DO: Refusal = Refusal::new(2, "that unit has nothing more to do in this step");

/// A legal order, with all that judging it worked out.
pub(super) enum Plan {
    Begin,
    Deploy(UnitId, Footprint, Formation),
    Hide(UnitId, u8),
    Initiative(Side),
    Hold(UnitId),
    March(March),
    Charge(Charge),
    Fire(Aim),
}

impl Scruby {
    /// The one checker, for people and menus alike.
    #[inline]
    pub(super) fn judge(&self, order: &Order) -> Result<Plan, Refusal> {
        use Phase::*;
        let (phase, side) = (self.state.phase, self.state.to_act);
        GAME_OVER.when(phase == Over)?;
        if let Some(unit) = order.unit() {
            NOT_YOURS.when(!self.fixed.sides[side].contains(&unit.0))?;
            NOT_NOW.when(phase == Initiative)?;
            NOTHING_TO_DO.when(self.state.next != Some(unit) && !self.has_choice(unit))?;
        }
        match (*order, phase) {
            (Order::Begin, SetUp) if self.state.next.is_none() => Ok(Plan::Begin),
            (Order::Deploy { unit, at, facing, formation }, SetUp) => {
                Ok(Plan::Deploy(unit, self.judge_deploy(unit, at, facing, formation)?, formation))
            }
            (Order::Hide { unit, place }, SetUp) => {
                self.judge_hide(unit, place).map(|()| Plan::Hide(unit, place))
            }
            (Order::Hold { unit }, SetUp) => self.judge_stay_away(unit).map(|()| Plan::Hold(unit)),
            (Order::Hold { unit }, _) => Ok(Plan::Hold(unit)),
            (Order::Initiative { first }, Initiative) => {
                Ok(Plan::Initiative(if first { side } else { !side }))
            }
            (Order::Move { unit, path, facing, formation }, Movement | SplitMove) => self
                .judge_move(&Crowd::everyone(self, unit), path, facing, formation)
                .map(Plan::March),
            (Order::Rejoin { unit }, Movement) => {
                self.judge_rejoin(&Crowd::everyone(self, unit)).map(Plan::March)
            }
            (Order::Charge { unit, target, formation }, Movement) => {
                self.judge_charge(&Crowd::everyone(self, unit), target, formation).map(Plan::Charge)
            }
            (Order::Fire { unit, target }, Artillery | SmallArms) => {
                self.judge_fire(unit, target).map(Plan::Fire)
            }
            _ => Err(NOT_NOW),
        }
    }

    /// Whether the rules leave a unit anything but to hold, in this step.
    ///
    /// A hidden unit always has a choice in movement and never in fire, wherever it lies, so the
    /// number of decisions tells the enemy nothing.
    #[inline]
    pub(super) fn has_choice(&self, unit: UnitId) -> bool {
        let body = &self.state[unit];
        !body.done
            && match self.state.phase {
                Phase::SetUp => body.presence == Presence::Waiting,
                Phase::Movement => {
                    (body.on_table() && !body.engaged) || body.presence == Presence::Hidden
                }
                Phase::Artillery | Phase::SmallArms => self.has_target(unit),
                Phase::SplitMove => self.has_second_move(unit),
                Phase::Initiative | Phase::Over => false,
            }
    }

    #[inline]
    pub(super) fn carry_out(
        &mut self,
        plan: Plan,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        match plan {
            Plan::Begin => {}
            Plan::Deploy(unit, footprint, formation) => {
                self.deploy(unit, footprint, formation, events)
            }
            Plan::Hide(unit, place) => {
                self.hide(unit, place);
                events.emit(Event::Hid { unit, place: Some(place) });
            }
            Plan::Initiative(side) => {
                events.emit(Event::MovesFirst { side });
                self.state.first = side;
                self.enter(Phase::Movement);
            }
            Plan::Hold(unit) if self.state.phase == Phase::SetUp => {
                self.remove(unit);
                events.emit(Event::StayedAway { unit });
            }
            Plan::Hold(unit) => self.state[unit].done = true,
            Plan::March(march) => self.march(march, dice, events)?,
            Plan::Charge(charge) => self.charge(charge, dice, events)?,
            Plan::Fire(aim) => self.declare(aim, events),
        }
        self.play_on(dice, events)
    }

    fn enter(&mut self, phase: Phase) {
        (self.state.phase, self.state.to_act, self.state.next) = (phase, self.state.first, None);
        self.state.bodies.iter_mut().for_each(|body| body.done = false);
    }

    /// Finds the next unit with a choice in this step: the first mover's, then the other side's.
    ///
    /// No order gives a choice back to a unit that the search has passed, so it takes up where it
    /// left off, and a step costs no more in a large army than in a small one.
    pub(super) fn find_next(&mut self) -> bool {
        loop {
            let units = &self.fixed.sides[self.state.to_act];
            let rest = self.state.next.map_or(units.start, |unit| unit.0)..units.end;
            self.state.next = rest.map(UnitId).find(|&unit| self.has_choice(unit));
            if self.state.next.is_some() || self.state.to_act != self.state.first {
                return self.state.next.is_some();
            }
            self.state.to_act = !self.state.first;
        }
    }

    /// Runs the turn on until somebody has a decision to make.
    pub(super) fn play_on(
        &mut self,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        while !self.find_next() {
            match self.state.phase {
                Phase::SetUp => {
                    self.ids().for_each(|unit| self.look_round(unit, events));
                    return self.begin_turn(dice, events);
                }
                Phase::Movement => self.enter(Phase::Artillery),
                Phase::Artillery => {
                    self.inflict(Cause::Artillery, dice, events)?;
                    self.enter(Phase::SmallArms);
                }
                Phase::SmallArms => {
                    self.inflict(Cause::Fire, dice, events)?;
                    self.morale_after_fire(dice, events)?;
                    self.melee(dice, events)?;
                    self.enter(Phase::SplitMove);
                }
                Phase::SplitMove | Phase::Initiative | Phase::Over => {
                    if self.score_turn(events) {
                        return self.begin_turn(dice, events);
                    }
                    self.enter(Phase::Over);
                    break;
                }
            }
        }
        Ok(())
    }

    fn begin_turn(
        &mut self,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        self.enter(Phase::Initiative);
        self.state.turn += 1;
        events.emit(Event::TurnBegan { turn: self.state.turn });
        for unit in self.ids() {
            let allowance = match self.troop(unit) {
                Troop::Gatling => self.escorts_pace(unit),
                Troop::MountedInfantry => self.row(unit).pace,
                _ => Distance::ZERO,
            };
            let body = &mut self.state[unit];
            body.shaken = body.shaken.saturating_sub(1);
            body.cowed &= body.shaken > 0;
            (body.fired, body.charged) = (0, false);
            (body.locked, body.allowance) = (body.engaged, allowance);
        }
        let mut count = 0;
        loop {
            let mut throw = |side| {
                dice.roll_one(Throw { count, ..Throw::new(INITIATIVE, self.state.turn, side, 6) })
            };
            let faces = [throw(Side::First)?, throw(Side::Second)?];
            events.emit(Event::Initiative { dice: faces });
            if let Some(winner) = Side::BOTH.into_iter().find(|&side| faces[side] > faces[!side]) {
                self.state.to_act = winner;
                return Ok(());
            }
            count = count.wrapping_add(1);
        }
    }
}
