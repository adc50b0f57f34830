//! Judging an order, and handing it to the rule that carries it out.

use super::charge::Charge;
use super::event::OwnEvent;
use super::fire::Aim;
use super::movement::March;
use super::order::OwnOrder;
use super::parts::{Order, Sword, SwordRules, Umpire};
use super::rescue::UNRELIEVED;
use super::state::{Deed, Phase, Question};
use super::{
    boats, cards, casualties, charge, deploy, fire, fuel, gates, menu, morale, movement, palisade,
    parties, rescue, wounded,
};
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
                plain(deploy::judge_deploying(game, unit, order))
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
            (Question::Card, Order::Own(OwnOrder::Activate { .. })) => plain(
                its_command().and(DONE.when(!cards::is_ready(game, game.profile(unit).card_of))),
            ),
            (Question::Card | Question::Orders(_), _) => {
                may_order(game, unit, order.deed())?;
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
        obey(game, order, plan, umpire)?;
        cards::play_on(game, umpire)
    }

    fn list(game: &Sword, menu: &mut Menu<Order>) {
        menu::list(game, menu);
    }

    fn list_for(game: &Sword, unit: UnitId, menu: &mut Menu<Order>) {
        match game.state.play.question {
            _ if game.state[unit].presence == Presence::Waiting => {
                deploy::list_deploying(game, unit, menu)
            }
            _ if game.state.play.phase == Phase::SetUp => {}
            Question::Card | Question::Orders(_) if may_order(game, unit, None).is_ok() => {
                menu::list_orders(game, unit, menu)
            }
            Question::Palisade(asked) if asked == unit => menu::list(game, menu),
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
    /// Judges an order to a body that may have one.
    #[inline]
    pub(super) fn judge_deed(&self, unit: UnitId, order: &Order) -> Result<Plan, Refusal> {
        let plain = |verdict: Result<(), Refusal>| verdict.map(|()| Plan::Plain);
        match *order {
            Order::Hold { .. } => Ok(Plan::Plain),
            Order::Move { path, facing, formation, manner, .. } => {
                let (facing, formation) = self.stance(unit, facing, formation);
                movement::judge_move(self, unit, path, facing, formation, manner).map(Plan::March)
            }
            Order::Charge { target, formation, manner, .. } => {
                if manner.leave_wounded {
                    parties::judge_guards(self, unit)?;
                }
                charge::judge_charge(self, unit, target, self.stance(unit, None, formation).1)
                    .map(Plan::Charge)
            }
            Order::Fire { target, .. } => fire::judge_fire(self, unit, target).map(Plan::Fire),
            Order::Board { boat, .. } => {
                Ok(boats::judge_board(self, unit, boat)?.map_or(Plan::Plain, Plan::March))
            }
            Order::Own(OwnOrder::Unjam { .. }) => plain(fire::judge_unjam(self, unit)),
            Order::Own(OwnOrder::Rally { .. }) => plain(morale::judge_rally(self, unit)),
            Order::Own(OwnOrder::Detach { part, figures, .. }) => {
                plain(parties::judge_detach(self, unit, part, figures))
            }
            Order::Rejoin { .. } => plain(parties::judge_rejoin(self, unit)),
            Order::Own(OwnOrder::Abandon { .. }) => plain(wounded::judge_abandon(self, unit)),
            Order::Own(OwnOrder::Stow { wagon, .. }) => {
                plain(wounded::judge_stow(self, unit, wagon))
            }
            Order::Own(OwnOrder::Unstow { .. }) => plain(wounded::judge_unstow(self, unit)),
            Order::Own(OwnOrder::Sabotage { .. }) => plain(boats::judge_sabotage(self, unit)),
            Order::Own(OwnOrder::Repair { .. }) => plain(boats::judge_repair(self, unit)),
            Order::Own(OwnOrder::TakeLogs { logs, .. }) => {
                plain(fuel::judge_take_logs(self, unit, logs))
            }
            Order::Own(OwnOrder::Stoke { launch, logs, .. }) => {
                plain(fuel::judge_stoke(self, unit, launch, logs))
            }
            Order::Own(OwnOrder::PickUp { .. }) => plain(rescue::judge_pick_up(self, unit)),
            Order::Own(OwnOrder::Drop { .. }) => plain(rescue::judge_drop(self, unit)),
            Order::Own(OwnOrder::Bar { .. }) => plain(gates::judge_bar(self, unit).map(drop)),
            _ => Err(NOT_NOW),
        }
    }
}

/// Whether a body of the side to act may be given an order on this card.
#[inline]
fn may_order(game: &Sword, unit: UnitId, deed: Option<Deed>) -> Result<(), Refusal> {
    let (play, profile) = (&game.state.play, game.profile(unit));
    match play.active {
        Some(active) => ANOTHER_UNIT.when(profile.card_of != active)?,
        None => COMMAND_DONE.when(profile.command & play.commands == 0)?,
    }
    let clashes = deed.zip(cards::deed(game)).is_some_and(|(wanted, allowed)| wanted != allowed);
    if play.phase == Phase::Turnless { ONE_ACTION } else { WRONG_PHASE }.when(clashes)?;
    LOCKED.when(game.state[unit].engaged)?;
    if cards::can_act(game, unit) {
        Ok(())
    } else {
        Err(why_idle(game, unit, deed).unwrap_or(DONE))
    }
}

/// The rule that keeps a body from acting, if it is more than having acted.
#[cold]
fn why_idle(game: &Sword, unit: UnitId, deed: Option<Deed>) -> Option<Refusal> {
    if game.state[unit].done || !game.state[unit].in_play() {
        None
    } else if game.troop(unit).is_boat() {
        boats::may_sail(game, unit).err()
    } else if rescue::is_besieged(game, unit) {
        Some(UNRELIEVED)
    } else {
        let target =
            game.nearest_enemy(unit, game.centre(unit)).filter(|_| deed == Some(Deed::Firing))?;
        fire::judge_fire(game, unit, target).err()
    }
}

/// Carries out an order that has been judged.
#[inline]
fn obey(game: &mut Sword, order: &Order, plan: Plan, umpire: &mut Umpire) -> Result<(), Throw> {
    let play = game.state.play;
    match (*order, play.question) {
        (Order::Pass, _) => {
            game.state.play.commands = 0;
            umpire.tell(OwnEvent::Passed { side: play.to_act });
        }
        (Order::Own(OwnOrder::Casualty { kill }), Question::Casualty(unit, card)) => {
            return casualties::apply_card(game, unit, card, kill, umpire);
        }
        (Order::Own(OwnOrder::DropBack { unit }), _) => palisade::drop_back(game, unit, umpire),
        (_, Question::Palisade(_)) => {}
        (Order::Own(OwnOrder::Resolve { unit }), _) => {
            game.state.play.commands &= !game.profile(unit).command;
            game.state.play.fight = Some(unit);
        }
        (Order::Own(OwnOrder::Detach { unit, part, figures }), _) if play.phase == Phase::SetUp => {
            parties::detach(game, unit, part, figures, umpire)
        }
        _ if play.phase == Phase::SetUp => game.set_up(order, umpire),
        _ => {
            let Some(unit) = order.unit() else { return Ok(()) };
            if let Order::Own(OwnOrder::Activate { .. }) = order {
                umpire.tell(OwnEvent::Activated { unit });
            }
            let steady =
                play.active.is_some() || cards::activate(game, game.profile(unit).card_of, umpire)?;
            if steady && !matches!(order, Order::Own(OwnOrder::Activate { .. })) {
                cards::commit(game, order.deed(), umpire);
                return do_deed(game, unit, order, plan, umpire);
            }
        }
    }
    Ok(())
}

#[inline]
fn do_deed(
    game: &mut Sword,
    unit: UnitId,
    order: &Order,
    plan: Plan,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    match (*order, plan) {
        (_, Plan::Fire(aim)) => return fire::fire(game, aim, umpire),
        (Order::Own(OwnOrder::Unjam { .. }), _) => return fire::unjam(game, unit, umpire),
        (Order::Hold { .. }, _) if cards::deed(game) == Some(Deed::Firing) => {
            game.state[unit].done = true
        }
        (Order::Own(OwnOrder::Detach { part, figures, .. }), _) => {
            parties::detach(game, unit, part, figures, umpire)
        }
        (Order::Rejoin { .. }, _) => parties::rejoin(game, unit, umpire),
        (Order::Own(OwnOrder::Abandon { .. }), _) => wounded::abandon(game, unit, u8::MAX, umpire),
        (Order::Own(OwnOrder::Stow { wagon, .. }), _) => wounded::stow(game, unit, wagon, umpire),
        (Order::Own(OwnOrder::Unstow { .. }), _) => wounded::unstow(game, unit, umpire),
        (Order::Own(OwnOrder::TakeLogs { logs, .. }), _) => {
            fuel::take_logs(game, unit, logs, umpire)
        }
        (Order::Own(OwnOrder::Stoke { launch, logs, .. }), _) => {
            fuel::stoke(game, unit, launch, logs, umpire)
        }
        (Order::Own(OwnOrder::PickUp { .. }), _) => rescue::pick_up(game, unit, umpire),
        (Order::Own(OwnOrder::Drop { .. }), _) => rescue::put_down(game, unit, umpire),
        _ => return spend_move(game, unit, order, plan, umpire),
    }
    Ok(())
}

/// The orders that are a body's whole move.
#[inline]
fn spend_move(
    game: &mut Sword,
    unit: UnitId,
    order: &Order,
    plan: Plan,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let body = &mut game.state[unit];
    (body.done, body.moving, body.hurried) = (true, false, false);
    match (*order, plan) {
        (Order::Board { boat, .. }, Plan::March(march)) => {
            game.board(unit, boat, Some(&march), umpire)
        }
        (Order::Board { boat, .. }, _) => game.board(unit, boat, None, umpire),
        (_, Plan::March(march)) => game.march(&march, umpire),
        (Order::Charge { manner, .. }, Plan::Charge(charge)) => {
            charge::charge(game, &charge, manner.leave_wounded, umpire)
        }
        (Order::Own(OwnOrder::Rally { .. }), _) => morale::rally(game, unit, umpire),
        (Order::Own(OwnOrder::Sabotage { .. }), _) => boats::sabotage(game, unit, umpire),
        (Order::Own(OwnOrder::Repair { .. }), _) => boats::repair(game, unit, umpire),
        (Order::Own(OwnOrder::Bar { .. }), _) => {
            gates::bar(game, unit, umpire);
            Ok(())
        }
        _ => Ok(()),
    }
}
