//! Judging an order, and handing it to the rule that carries it out.

use super::charge::Charge;
use super::event::OwnEvent;
use super::fire::Aim;
use super::movement::March;
use super::order::OwnOrder;
use super::parts::{Order, Sword, SwordRules, Umpire};
use super::rescue::UNRELIEVED;
use super::state::{Deed, Phase, Question};
use crate::battlefield::Sequencing;
use crate::{Menu, Presence, Refusal, Throw, UnitId};

const NOT_NOW: Refusal = Refusal::untimely(2, "that order does not belong in this step");
const WRONG_PHASE: Refusal =
    Refusal::untimely(2, "all movement comes first in a turn, and all fire after it");
const ANOTHER_UNIT: Refusal = Refusal::untimely(2, "another unit has this card");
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
pub enum Plan {
    Plain,
    March(March),
    Charge(Charge),
    Fire(Aim),
}

impl Order {
    /// What giving it commits the unit's card to.
    fn deed(&self) -> Option<Deed> {
        match self {
            Self::Hold { .. } | Self::Own(OwnOrder::Activate { .. } | OwnOrder::Resolve { .. }) => {
                None
            }
            Self::Fire { .. } | Self::Own(OwnOrder::Unjam { .. }) => Some(Deed::Firing),
            _ => Some(Deed::Moving),
        }
    }
}

impl Sequencing for SwordRules {
    type Plan = Plan;

    #[inline]
    fn judge(game: &Sword, order: &Order) -> Result<Plan, Refusal> {
        game.judge_command(order.unit())?;
        let (play, plain) =
            (&game.state.play, |verdict: Result<(), Refusal>| verdict.map(|()| Plan::Plain));
        let Some(unit) = order.unit() else {
            return plain(NOT_NOW.when(match (order, play.question) {
                (Order::Pass, Question::Card) => play.phase != Phase::Turnless,
                (Order::Begin, Question::Begin)
                | (Order::Own(OwnOrder::Casualty { .. }), Question::Casualty(..)) => false,
                _ => true,
            }));
        };
        let its_command = || COMMAND_DONE.when(game.profile(unit).command & play.commands == 0);
        match (play.question, *order) {
            (Question::Orders(_), _) if play.phase == Phase::SetUp => {
                plain(game.judge_deploying(unit, order))
            }
            (
                Question::Palisade(asked),
                Order::Hold { .. } | Order::Own(OwnOrder::DropBack { .. }),
            ) if asked == unit => Ok(Plan::Plain),
            (Question::Card, Order::Own(OwnOrder::Resolve { .. }))
                if play.phase == Phase::Turnless =>
            {
                plain(its_command().and(NOT_LOCKED.when(!game.state[unit].engaged)))
            }
            (Question::Card, Order::Own(OwnOrder::Activate { .. })) => {
                plain(its_command().and(DONE.when(!game.is_ready(game.profile(unit).card_of))))
            }
            (Question::Card | Question::Orders(_), _) => {
                game.may_order(unit, order.deed())?;
                game.judge_deed(unit, order)
            }
            _ => Err(NOT_NOW),
        }
    }

    fn carry_out(
        game: &mut Sword,
        order: &Order,
        plan: Plan,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        game.obey(order, plan, umpire)?;
        game.play_on(umpire)
    }

    fn list(game: &Sword, menu: &mut Menu<Order>) {
        game.list(menu);
    }

    fn list_for(game: &Sword, unit: UnitId, menu: &mut Menu<Order>) {
        match game.state.play.question {
            _ if game.state[unit].presence == Presence::Waiting => game.list_deploying(unit, menu),
            _ if game.state.play.phase == Phase::SetUp => {}
            Question::Card | Question::Orders(_) if game.may_order(unit, None).is_ok() => {
                game.list_orders(unit, menu)
            }
            Question::Palisade(asked) if asked == unit => game.list(menu),
            _ => {}
        }
    }

    /// Giving a unit the card only leads up to the order that the leave is for.
    #[cold]
    fn spend_leave(game: &mut Sword, order: &Order) {
        if !matches!(order, Order::Own(OwnOrder::Activate { .. })) {
            game.state.play.aimed &= !game.ids().any(|unit| game.state.rulings.allows(unit));
            game.state.rulings.order_given();
        }
    }
}

impl Sword {
    /// Whether a body of the side to act may be given an order on this card.
    #[inline]
    pub(super) fn may_order(&self, unit: UnitId, deed: Option<Deed>) -> Result<(), Refusal> {
        let (play, profile) = (&self.state.play, self.profile(unit));
        match play.active {
            Some(active) => ANOTHER_UNIT.when(profile.card_of != active)?,
            None => COMMAND_DONE.when(profile.command & play.commands == 0)?,
        }
        let clashes = deed.zip(self.deed()).is_some_and(|(wanted, allowed)| wanted != allowed);
        if play.phase == Phase::Turnless { ONE_ACTION } else { WRONG_PHASE }.when(clashes)?;
        LOCKED.when(self.state[unit].engaged)?;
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
            Some(UNRELIEVED)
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
            Order::Move { path, facing, formation, manner, .. } => {
                let (facing, formation) = self.stance(unit, facing, formation);
                self.judge_move(unit, path, facing, formation, manner).map(Plan::March)
            }
            Order::Charge { target, formation, manner, .. } => {
                if manner.leave_wounded {
                    self.judge_guards(unit)?;
                }
                self.judge_charge(unit, target, self.stance(unit, None, formation).1)
                    .map(Plan::Charge)
            }
            Order::Fire { target, .. } => self.judge_fire(unit, target).map(Plan::Fire),
            Order::Board { boat, .. } => {
                Ok(self.judge_board(unit, boat)?.map_or(Plan::Plain, Plan::March))
            }
            Order::Own(OwnOrder::Unjam { .. }) => plain(self.judge_unjam(unit)),
            Order::Own(OwnOrder::Rally { .. }) => plain(self.judge_rally(unit)),
            Order::Own(OwnOrder::Detach { part, figures, .. }) => {
                plain(self.judge_detach(unit, part, figures))
            }
            Order::Rejoin { .. } => plain(self.judge_rejoin(unit)),
            Order::Own(OwnOrder::Abandon { .. }) => plain(self.judge_abandon(unit)),
            Order::Own(OwnOrder::Stow { wagon, .. }) => plain(self.judge_stow(unit, wagon)),
            Order::Own(OwnOrder::Unstow { .. }) => plain(self.judge_unstow(unit)),
            Order::Own(OwnOrder::Sabotage { .. }) => plain(self.judge_sabotage(unit)),
            Order::Own(OwnOrder::Repair { .. }) => plain(self.judge_repair(unit)),
            Order::Own(OwnOrder::TakeLogs { logs, .. }) => plain(self.judge_take_logs(unit, logs)),
            Order::Own(OwnOrder::Stoke { launch, logs, .. }) => {
                plain(self.judge_stoke(unit, launch, logs))
            }
            Order::Own(OwnOrder::PickUp { .. }) => plain(self.judge_pick_up(unit)),
            Order::Own(OwnOrder::Drop { .. }) => plain(self.judge_drop(unit)),
            Order::Own(OwnOrder::Bar { .. }) => plain(self.judge_bar(unit).map(drop)),
            _ => Err(NOT_NOW),
        }
    }

    /// Carries out an order that has been judged.
    #[inline]
    pub(super) fn obey(
        &mut self,
        order: &Order,
        plan: Plan,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let play = self.state.play;
        match (*order, play.question) {
            (Order::Pass, _) => {
                self.state.play.commands = 0;
                umpire.tell(OwnEvent::Passed { side: play.to_act });
            }
            (Order::Own(OwnOrder::Casualty { kill }), Question::Casualty(unit, card)) => {
                return self.apply_card(unit, card, kill, umpire);
            }
            (Order::Own(OwnOrder::DropBack { unit }), _) => self.drop_back(unit, umpire),
            (_, Question::Palisade(_)) => {}
            (Order::Own(OwnOrder::Resolve { unit }), _) => {
                self.state.play.commands &= !self.profile(unit).command;
                self.state.play.fight = Some(unit);
            }
            (Order::Own(OwnOrder::Detach { unit, part, figures }), _)
                if play.phase == Phase::SetUp =>
            {
                self.detach(unit, part, figures, umpire)
            }
            _ if play.phase == Phase::SetUp => self.set_up(order, umpire),
            _ => {
                let Some(unit) = order.unit() else { return Ok(()) };
                if let Order::Own(OwnOrder::Activate { .. }) = order {
                    umpire.tell(OwnEvent::Activated { unit });
                }
                let steady =
                    play.active.is_some() || self.activate(self.profile(unit).card_of, umpire)?;
                if steady && !matches!(order, Order::Own(OwnOrder::Activate { .. })) {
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
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        match (*order, plan) {
            (_, Plan::Fire(aim)) => return self.fire(aim, umpire),
            (Order::Own(OwnOrder::Unjam { .. }), _) => return self.unjam(unit, umpire),
            (Order::Hold { .. }, _) if self.deed() == Some(Deed::Firing) => {
                self.state[unit].done = true
            }
            (Order::Own(OwnOrder::Detach { part, figures, .. }), _) => {
                self.detach(unit, part, figures, umpire)
            }
            (Order::Rejoin { .. }, _) => self.rejoin(unit, umpire),
            (Order::Own(OwnOrder::Abandon { .. }), _) => self.abandon(unit, u8::MAX, umpire),
            (Order::Own(OwnOrder::Stow { wagon, .. }), _) => self.stow(unit, wagon, umpire),
            (Order::Own(OwnOrder::Unstow { .. }), _) => self.unstow(unit, umpire),
            (Order::Own(OwnOrder::TakeLogs { logs, .. }), _) => self.take_logs(unit, logs, umpire),
            (Order::Own(OwnOrder::Stoke { launch, logs, .. }), _) => {
                self.stoke(unit, launch, logs, umpire)
            }
            (Order::Own(OwnOrder::PickUp { .. }), _) => self.pick_up(unit, umpire),
            (Order::Own(OwnOrder::Drop { .. }), _) => self.put_down(unit, umpire),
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
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let body = &mut self.state[unit];
        (body.done, body.moving, body.hurried) = (true, false, false);
        match (*order, plan) {
            (Order::Board { boat, .. }, Plan::March(march)) => {
                self.board(unit, boat, Some(&march), umpire)
            }
            (Order::Board { boat, .. }, _) => self.board(unit, boat, None, umpire),
            (_, Plan::March(march)) => self.march(&march, umpire),
            (Order::Charge { manner, .. }, Plan::Charge(charge)) => {
                self.charge(&charge, manner.leave_wounded, umpire)
            }
            (Order::Own(OwnOrder::Rally { .. }), _) => self.rally(unit, umpire),
            (Order::Own(OwnOrder::Sabotage { .. }), _) => self.sabotage(unit, umpire),
            (Order::Own(OwnOrder::Repair { .. }), _) => self.repair(unit, umpire),
            (Order::Own(OwnOrder::Bar { .. }), _) => {
                self.bar(unit, umpire);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
