//! Fire at an enemy that has just moved or charged, where it has stopped.

use super::parts::{BookGame, Order, Rule, Umpire};
use super::sequence;
use super::turn::Plan;
use super::volley::{self, Aim};
use crate::book::format::Topic;
use crate::{Intent, Key, Menu, Refusal, Throw, UnitId};

const ONLY_THE_MOVER: Rule = (Topic::Reaction, "reaction fire is at the unit that has just moved");
const SPENT: Rule = (Topic::Reaction, "a unit that has had its order cannot react");
const NOT_ALLOWED: Rule = (Topic::Reaction, "this unit cannot react to that move");

fn aim(game: &BookGame, unit: UnitId, mover: UnitId) -> Result<Aim, Refusal> {
    let reaction = game.chart().fire.reaction.as_ref().ok_or(game.refusal(NOT_ALLOWED))?;
    game.refuse(SPENT, reaction.takes_its_order && game.state[unit].done)?;
    let aim = Aim { is_reaction: true, ..volley::judge_fire(game, unit, mover)? };
    let is_barred =
        !reaction.when.is_always() && !reaction.when.holds(&volley::clash_of(game, aim));
    game.refuse(NOT_ALLOWED, is_barred).map(|()| aim)
}

/// Whether anybody can fire at a mover. No hidden unit can, so the answer tells no secret.
pub(super) fn is_open(game: &BookGame, mover: UnitId) -> bool {
    game.state[mover].on_table()
        && game
            .standing_of(!game.side(mover))
            .any(|(unit, body)| body.fired == 0 && aim(game, unit, mover).is_ok())
}

pub(super) fn judge(game: &BookGame, order: &Order) -> Result<Plan, Refusal> {
    match (*order, game.state.acting.unit) {
        (Order::Pass, _) => Ok(Plan::Plain),
        (Order::Fire { unit, target, .. }, Some(mover)) => {
            game.refuse(ONLY_THE_MOVER, target != mover)?;
            game.refuse(NOT_ALLOWED, game.state[unit].fired != 0)?;
            aim(game, unit, mover).map(Plan::Fire)
        }
        _ => Err(game.untimely("an enemy has just moved: fire at it, or pass")),
    }
}

pub(super) fn carry_out(game: &mut BookGame, plan: Plan, umpire: &mut Umpire) -> Result<(), Throw> {
    let Plan::Fire(aim) = plan else { return sequence::let_go(game, umpire) };
    volley::declare(game, aim, umpire)?;
    let takes_its_order = game.chart().fire.reaction.as_ref().is_some_and(|it| it.takes_its_order);
    game.state[aim.unit].done |= takes_its_order && game.state[aim.unit].in_play();
    sequence::play_on(game, false, umpire)
}

/// Passing, and the fire of `only` one unit or else of any.
pub(super) fn list(game: &BookGame, only: Option<UnitId>, menu: &mut Menu<Order>) {
    let Some(mover) = game.state.acting.unit else { return };
    let units = game.ids_of(game.state.to_act).filter(|&unit| only.is_none_or(|only| only == unit));
    for unit in units.filter(|&unit| judge(game, &Order::fire(unit, mover)).is_ok()) {
        if menu.is_empty() {
            menu.offer(Key::new(None, Intent::Hold, 0, 0), Order::Pass);
        }
        menu.offer_to(unit, Intent::Fire, mover.0, Order::fire(unit, mover));
    }
}
