//! Judging an order, and handing it to the rule that carries it out.

use super::charge::Charge;
use super::fire::Aim;
use super::movement::March;
use super::state::{Deed, Phase, Question};
use super::throws::Umpire;
use super::{Event, Order, Sword};
use crate::geometry::Footprint;
use crate::{Refusal, Throw, UnitId};

const OVER: Refusal = Refusal::new(0, "the battle is over");
const NOT_NOW: Refusal = Refusal::new(2, "that order does not belong in this step");
const WRONG_PHASE: Refusal =
    Refusal::new(2, "all movement comes first in a turn, and all fire after it");
const NOT_YOURS: Refusal = Refusal::new(0, "that unit is not yours to command");
const ANOTHER_UNIT: Refusal = Refusal::new(2, "another unit has this card");
const COMMAND_DONE: Refusal = Refusal::new(15, "that command has had its use of this card");
const ONE_ACTION: Refusal = Refusal::new(34, "one card moves a unit or fires it, not both");
const LOCKED: Refusal =
    Refusal::new(35, "a unit that is locked in close combat neither moves nor fires");
const DONE: Refusal = Refusal::new(
    2,
    "it has had its order, or has nothing to do; the rest of its unit must have theirs before the next card",
);
const NOT_LOCKED: Refusal = Refusal::new(35, "that unit is not in a close combat");

/// What judging an order worked out, for carrying it out and for forecasting it.
#[derive(Clone, Copy)]
pub(super) enum Plan {
    Plain,
    Place(Footprint),
    March(March),
    Charge(Charge),
    Fire(Aim),
}

impl Order {
    /// What giving it commits the unit's card to.
    fn deed(&self) -> Option<Deed> {
        match self {
            Self::Hold { .. } | Self::Activate { .. } | Self::Resolve { .. } => None,
            Self::Fire { .. } | Self::Unjam { .. } => Some(Deed::Firing),
            _ => Some(Deed::Moving),
        }
    }
}

impl Sword {
    #[inline]
    pub(super) fn judge(&self, order: &Order) -> Result<Plan, Refusal> {
        let play = &self.state.play;
        OVER.when(play.phase == Phase::Over)?;
        let Some(unit) = order.unit() else {
            let asked = match (order, play.question) {
                (Order::Pass, Question::Card) => play.phase == Phase::Turnless,
                (Order::Begin, Question::Begin)
                | (Order::Casualty { .. }, Question::Casualty(..)) => true,
                _ => false,
            };
            return NOT_NOW.when(!asked).map(|()| Plan::Plain);
        };
        NOT_YOURS.when(!self.fixed.sides[play.to_act].contains(&unit.0))?;
        match (play.question, *order) {
            (Question::Orders(_), _) if play.phase == Phase::SetUp => {
                self.judge_set_up(unit, order)
            }
            (Question::Palisade(asked), Order::Hold { .. } | Order::DropBack { .. })
                if asked == unit =>
            {
                Ok(Plan::Plain)
            }
            (Question::Card, Order::Resolve { .. }) if play.phase == Phase::Turnless => {
                COMMAND_DONE.when(self.muster(unit).command & play.commands == 0)?;
                NOT_LOCKED.when(!self.state[unit].locked).map(|()| Plan::Plain)
            }
            (Question::Card, Order::Activate { .. }) => {
                COMMAND_DONE.when(self.muster(unit).command & play.commands == 0)?;
                DONE.when(!self.is_ready(self.muster(unit).card_of)).map(|()| Plan::Plain)
            }
            (Question::Card | Question::Orders(_), _) => {
                self.may_order(unit, order.deed())?;
                self.judge_deed(unit, order)
            }
            _ => Err(NOT_NOW),
        }
    }

    /// Whether a body of the side to act may be given an order on this card.
    #[inline]
    pub(super) fn may_order(&self, unit: UnitId, deed: Option<Deed>) -> Result<(), Refusal> {
        let (play, muster) = (&self.state.play, self.muster(unit));
        match play.active {
            Some(active) => ANOTHER_UNIT.when(muster.card_of != active)?,
            None => COMMAND_DONE.when(muster.command & play.commands == 0)?,
        }
        let clashes = deed.zip(self.deed()).is_some_and(|(wanted, allowed)| wanted != allowed);
        if play.phase == Phase::Turnless { ONE_ACTION } else { WRONG_PHASE }.when(clashes)?;
        LOCKED.when(self.state[unit].locked)?;
        if self.can_act(unit) { Ok(()) } else { Err(self.why_idle(unit, deed).unwrap_or(DONE)) }
    }

    /// The rule that keeps a body from acting, if it is more than having acted.
    #[cold]
    fn why_idle(&self, unit: UnitId, deed: Option<Deed>) -> Option<Refusal> {
        if self.state[unit].done || !self.state[unit].in_play() {
            None
        } else if self.troop(unit).is_boat() {
            self.may_sail(unit).err()
        } else if self.is_besieged(unit) {
            Some(super::rescue::UNRELIEVED)
        } else {
            let target = self
                .nearest_enemy(unit, self.centre(unit))
                .filter(|_| deed == Some(Deed::Firing))?;
            self.judge_fire(unit, target).err()
        }
    }

    /// Judges an order to a body that may have one.
    #[inline]
    pub(super) fn judge_deed(&self, unit: UnitId, order: &Order) -> Result<Plan, Refusal> {
        let plain = |verdict: Result<(), Refusal>| verdict.map(|()| Plan::Plain);
        match *order {
            Order::Hold { .. } => Ok(Plan::Plain),
            Order::Move { path, facing, formation, prone, ready, .. } => {
                self.judge_move(unit, path, facing, formation, prone, ready).map(Plan::March)
            }
            Order::Charge { target, formation, leave_wounded, .. } => {
                if leave_wounded {
                    self.judge_guards(unit)?;
                }
                self.judge_charge(unit, target, formation).map(Plan::Charge)
            }
            Order::Fire { target, .. } => self.judge_fire(unit, target).map(Plan::Fire),
            Order::Board { boat, .. } => {
                Ok(self.judge_board(unit, boat)?.map_or(Plan::Plain, Plan::March))
            }
            Order::Unjam { .. } => plain(self.judge_unjam(unit)),
            Order::Rally { .. } => plain(self.judge_rally(unit)),
            Order::Detach { part, figures, .. } => plain(self.judge_detach(unit, part, figures)),
            Order::Rejoin { .. } => plain(self.judge_rejoin(unit)),
            Order::Abandon { .. } => plain(self.judge_abandon(unit)),
            Order::Stow { wagon, .. } => plain(self.judge_stow(unit, wagon)),
            Order::Unstow { .. } => plain(self.judge_unstow(unit)),
            Order::Sabotage { .. } => plain(self.judge_sabotage(unit)),
            Order::Repair { .. } => plain(self.judge_repair(unit)),
            Order::TakeLogs { logs, .. } => plain(self.judge_take_logs(unit, logs)),
            Order::Stoke { launch, logs, .. } => plain(self.judge_stoke(unit, launch, logs)),
            Order::PickUp { .. } => plain(self.judge_pick_up(unit)),
            Order::Drop { .. } => plain(self.judge_drop(unit)),
            Order::Bar { .. } => plain(self.judge_bar(unit).map(drop)),
            _ => Err(NOT_NOW),
        }
    }

    /// Carries out an order that has been judged.
    #[inline]
    pub(super) fn obey(
        &mut self,
        order: &Order,
        plan: Plan,
        umpire: &mut impl Umpire,
    ) -> Result<(), Throw> {
        let play = self.state.play;
        match (*order, play.question) {
            (Order::Pass, _) => {
                self.state.play.commands = 0;
                umpire.tell(Event::Passed { side: play.to_act });
            }
            (Order::Casualty { kill }, Question::Casualty(unit, card)) => {
                return self.apply_card(unit, card, kill, umpire);
            }
            (Order::DropBack { unit }, _) => self.drop_back(unit, umpire),
            (_, Question::Palisade(_)) => {}
            (Order::Resolve { unit }, _) => {
                self.state.play.commands &= !self.muster(unit).command;
                self.state.play.fight = Some(unit);
            }
            _ if play.phase == Phase::SetUp => self.set_up(order, plan, umpire),
            _ => {
                let Some(unit) = order.unit() else { return Ok(()) };
                if let Order::Activate { .. } = order {
                    umpire.tell(Event::Activated { unit });
                }
                let steady =
                    play.active.is_some() || self.activate(self.muster(unit).card_of, umpire)?;
                if steady && !matches!(order, Order::Activate { .. }) {
                    self.commit(order.deed(), umpire);
                    return self.do_deed(unit, order, plan, umpire);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn do_deed(
        &mut self,
        unit: UnitId,
        order: &Order,
        plan: Plan,
        umpire: &mut impl Umpire,
    ) -> Result<(), Throw> {
        match (*order, plan) {
            (_, Plan::Fire(aim)) => return self.fire(aim, umpire),
            (Order::Unjam { .. }, _) => return self.unjam(unit, umpire),
            (Order::Hold { .. }, _) if self.deed() == Some(Deed::Firing) => {
                self.state[unit].done = true
            }
            (Order::Detach { part, figures, .. }, _) => self.detach(unit, part, figures, umpire),
            (Order::Rejoin { .. }, _) => self.rejoin(unit, umpire),
            (Order::Abandon { .. }, _) => self.abandon(unit, u8::MAX, umpire),
            (Order::Stow { wagon, .. }, _) => self.stow(unit, wagon, umpire),
            (Order::Unstow { .. }, _) => self.unstow(unit, umpire),
            (Order::TakeLogs { logs, .. }, _) => self.take_logs(unit, logs, umpire),
            (Order::Stoke { launch, logs, .. }, _) => self.stoke(unit, launch, logs, umpire),
            (Order::PickUp { .. }, _) => self.pick_up(unit, umpire),
            (Order::Drop { .. }, _) => self.put_down(unit, umpire),
            _ => return self.spend_move(unit, order, plan, umpire),
        }
        Ok(())
    }

    /// The orders that are a body's whole move.
    #[inline]
    fn spend_move(
        &mut self,
        unit: UnitId,
        order: &Order,
        plan: Plan,
        umpire: &mut impl Umpire,
    ) -> Result<(), Throw> {
        let body = &mut self.state[unit];
        (body.done, body.moving, body.hurried) = (true, false, false);
        match (*order, plan) {
            (Order::Board { boat, .. }, Plan::March(march)) => {
                self.board(unit, boat, Some(&march), umpire)
            }
            (Order::Board { boat, .. }, _) => self.board(unit, boat, None, umpire),
            (_, Plan::March(march)) => self.march(&march, umpire),
            (Order::Charge { leave_wounded, .. }, Plan::Charge(charge)) => {
                self.charge(&charge, leave_wounded, umpire)
            }
            (Order::Rally { .. }, _) => self.rally(unit, umpire),
            (Order::Sabotage { .. }, _) => self.sabotage(unit, umpire),
            (Order::Repair { .. }, _) => self.repair(unit, umpire),
            (Order::Bar { .. }, _) => {
                self.bar(unit, umpire);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
