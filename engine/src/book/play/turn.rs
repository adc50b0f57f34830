//! Which orders are in order, and what follows from each.

use super::charge::Charge;
use super::event::OwnEvent;
use super::order::OwnOrder;
use super::parts::{BookGame, BookRules, Crowd, Order, Umpire};
use super::sequence::{self, has_choice};
use super::transport::Lift;
use super::volley::Aim;
use super::{
    activation, charge, limits, menu, morale, movement, reaction, runners, transport, volley,
};
use crate::battlefield::{March, Sequencing};
use crate::book::format::{Stage, Topic};
use crate::{Intent, Key, Menu, Refusal, Throw, UnitId};

/// A legal order, with all that judging it worked out.
pub enum Plan {
    /// One that needs nothing worked out.
    Plain,
    March(March),
    Charge(Charge),
    Fire(Aim),
    Lift(March, Lift),
}

impl BookGame {
    #[inline]
    pub(super) fn untimely(&self, reason: &'static str) -> Refusal {
        Refusal::untimely(self.chart().clauses.of(Topic::Turn), reason)
    }
}

const NOT_NOW: &str = "that order does not belong to this step of the turn";
const NOTHING_TO_DO: &str = "that unit has nothing more to do in this step";
const ANOTHER: &str = "another unit is acting, and must finish first";

impl Sequencing for BookRules {
    type Plan = Plan;

    fn judge(game: &BookGame, order: &Order) -> Result<Plan, Refusal> {
        game.judge_command(order.unit())?;
        let (stage, step, acting) = (game.stage(), game.step_now(), game.state.acting);
        if acting.exposed {
            return reaction::judge(game, order);
        }
        if let Some(unit) = order.unit() {
            game.untimely(NOT_NOW).when(stage == Stage::INITIATIVE)?;
            game.untimely(ANOTHER).when(acting.unit.is_some_and(|other| other != unit))?;
            if game.state.next != Some(unit) && !has_choice(game, unit) {
                activation::judge_cost(game, unit)?;
                return Err(game.untimely(NOTHING_TO_DO));
            }
        }
        let crowd = |unit| Crowd::everyone(game, unit);
        let is_free = |unit: UnitId| !acting.fires_only && !game.state[unit].engaged;
        match *order {
            Order::Begin if stage == Stage::SET_UP && game.state.next.is_none() => Ok(Plan::Plain),
            Order::Deploy { unit, .. } | Order::Hide { unit, .. } | Order::Hold { unit }
                if stage == Stage::SET_UP =>
            {
                game.judge_set_up(unit, order).map(|()| Plan::Plain)
            }
            Order::Hold { .. } => Ok(Plan::Plain),
            Order::Own(OwnOrder::Initiative { .. }) if stage == Stage::INITIATIVE => {
                Ok(Plan::Plain)
            }
            Order::Own(OwnOrder::Activate { .. })
                if step.is_chosen && game.state.next.is_none() =>
            {
                Ok(Plan::Plain)
            }
            Order::Own(OwnOrder::Rally { unit }) if step.rallies && !acting.fires_only => {
                morale::judge_rally(game, unit).map(|()| Plan::Plain)
            }
            Order::Move { unit, path, facing, formation, .. }
                if (step.moves || step.second_moves) && is_free(unit) =>
            {
                limits::judge_move(&crowd(unit), path, game.stance(unit, facing, formation))
                    .map(Plan::March)
            }
            Order::Rejoin { unit } if step.moves && is_free(unit) => {
                runners::judge_rejoin(game, &crowd(unit)).map(Plan::March)
            }
            Order::Load { unit, path, passenger } if step.moves && is_free(unit) => {
                transport::judge_load(&crowd(unit), path, passenger)
            }
            Order::Unload { unit, path, at } if step.moves && is_free(unit) => {
                transport::judge_unload(&crowd(unit), path, at)
            }
            Order::Charge { unit, target, formation, .. } if step.charges && is_free(unit) => {
                charge::judge_charge(
                    game,
                    &crowd(unit),
                    target,
                    game.stance(unit, None, formation).1,
                )
                .map(Plan::Charge)
            }
            Order::Fire { unit, target, .. } if step.fires => {
                volley::judge_fire(game, unit, target).map(Plan::Fire)
            }
            _ => Err(game.untimely(NOT_NOW)),
        }
    }

    fn carry_out(
        game: &mut BookGame,
        order: &Order,
        plan: Plan,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        match (*order, order.unit()) {
            _ if game.stage() == Stage::SET_UP => game.set_up(order, umpire),
            _ if game.state.acting.exposed => return reaction::carry_out(game, plan, umpire),
            (Order::Own(OwnOrder::Initiative { first }), _) => {
                let side = if first { game.state.to_act } else { !game.state.to_act };
                umpire.tell(OwnEvent::MovesFirst { side });
                game.state.first = side;
                return sequence::begin_steps(game, umpire);
            }
            (Order::Own(OwnOrder::Activate { unit }), _) => game.state.acting.unit = Some(unit),
            (_, Some(unit)) => return act(game, unit, (order, plan), umpire),
            _ => {}
        }
        sequence::play_on(game, false, umpire)
    }

    fn list(game: &BookGame, menu: &mut Menu<Order>) {
        let key = |intent| Key::new(None, intent, 0, 0);
        match (game.state.next, game.stage()) {
            (Some(unit), _) => menu::list_orders(game, unit, menu),
            (None, Stage::SET_UP) => menu.offer(key(Intent::Hold), Order::Begin),
            (None, Stage::INITIATIVE) => {
                for (intent, first) in [(Intent::MoveFirst, true), (Intent::MoveSecond, false)] {
                    menu.offer(key(intent), Order::Own(OwnOrder::Initiative { first }));
                }
            }
            _ if game.state.acting.exposed => reaction::list(game, None, menu),
            _ => {
                for unit in game.ids_of(game.state.to_act).filter(|&unit| has_choice(game, unit)) {
                    menu.offer_to(
                        unit,
                        Intent::Activate,
                        0,
                        Order::Own(OwnOrder::Activate { unit }),
                    );
                }
            }
        }
    }

    fn list_for(game: &BookGame, unit: UnitId, menu: &mut Menu<Order>) {
        let acting = game.state.acting;
        if acting.exposed {
            reaction::list(game, Some(unit), menu);
        } else if acting.unit.is_none_or(|only| only == unit)
            && (game.state.next == Some(unit) || has_choice(game, unit))
        {
            menu::list_orders(game, unit, menu);
        }
    }
}

/// Carries out a unit's order, if it obeys.
fn act(
    game: &mut BookGame,
    unit: UnitId,
    (order, plan): (&Order, Plan),
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let (holds, from) = (matches!(order, Order::Hold { .. }), game.state[unit].footprint);
    if !holds && !activation::obeys(game, unit, order, umpire)? {
        game.state.acting.passed = false;
        return sequence::conclude(game, unit, false, umpire);
    }
    let may_fire = match plan {
        Plan::March(march) => movement::make_move(game, march, umpire).map(|()| true)?,
        Plan::Charge(charge) => charge::charge(game, charge, umpire).map(|()| true)?,
        Plan::Lift(march, lift) => {
            transport::carry_out(game, march, lift, umpire).map(|()| false)?
        }
        Plan::Fire(aim) => {
            volley::declare(game, aim, umpire)?;
            return sequence::conclude(game, unit, game.row(unit).fires_by_faces, umpire);
        }
        Plan::Plain if holds => true,
        Plan::Plain => morale::rally(game, unit, umpire).map(|()| false)?,
    };
    game.state.acting.passed &= !holds || game.state.acting.fires_only;
    let may_fire = may_fire && game.step_now().then_fire && !game.state.acting.fires_only;
    if game.chart().fire.reaction.is_some() && game.state[unit].at() != from.centre {
        game.state.acting.unit = Some(unit);
        (game.state.acting.exposed, game.state.acting.fires_only) = (true, may_fire);
        return sequence::play_on(game, false, umpire);
    }
    sequence::conclude(game, unit, may_fire, umpire)
}
