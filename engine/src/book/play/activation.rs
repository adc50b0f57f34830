//! What a unit needs before it can act: command points, a throw, or a token from the bag.

use super::event::OwnEvent;
use super::order::OwnOrder;
use super::parts::{BookGame, Order, Rule, Umpire};
use super::{blows, sequence};
use crate::book::format::{Needed, Topic};
use crate::mechanisms::hits::Faces;
use crate::{Deck, Purpose, Refusal, Side, Throw, UnitId};

const COMMAND: Purpose = Purpose::new(8, "command points").to_ten();
const ORDER: Purpose = Purpose::new(9, "its order").to_ten();
const BAG: Purpose = Purpose::new(10, "the side that acts next").to_ten().drawn();
const CARD: Purpose = Purpose::new(11, "the side that acts next");

const NO_POINTS: Rule = (Topic::Command, "there are not enough command points left for that unit");

/// A bag with more tokens than this is drawn from by percentile dice.
const MOST_TOKENS: usize = 100;

impl BookGame {
    /// Numbers the next throw that is for a whole side.
    fn sides_throw(&mut self, purpose: Purpose, side: Side, sides: u8) -> Throw {
        let count = self.state.draws;
        self.state.draws = count.wrapping_add(1);
        Throw { count, ..Throw::new(purpose, self.state.turn, side, sides) }
    }
}

/// As a step begins, each side that acts in it throws for its points.
pub(super) fn throw_for_command(game: &mut BookGame, umpire: &mut Umpire) -> Result<(), Throw> {
    let turn = &game.chart().turn;
    let Some(command) = turn.command.as_ref().filter(|_| game.step_now().is_commanded) else {
        return Ok(());
    };
    let (first, dice, sides, add) =
        (game.leading_side(), command.roll.dice, command.roll.sides, command.add);
    for side in [first, !first].into_iter().take(if turn.in_turn { 1 } else { 2 }) {
        let dice =
            Faces::throw(umpire.dice, Throw { dice, ..game.sides_throw(COMMAND, side, sides) })?;
        let points = dice.total() as u8 + add;
        game.state.command[side] = points;
        umpire.tell(OwnEvent::Command { side, dice, points });
    }
    Ok(())
}

/// The command points that an order to a unit costs now.
#[inline]
pub(super) fn cost(game: &BookGame, unit: UnitId) -> u8 {
    match &game.chart().turn.command {
        Some(command) if game.step_now().is_commanded && !game.state[unit].grouped => {
            // Where a hidden unit lies is a secret, so it pays as if it were led.
            let is_seen = game.state[unit].on_table();
            let more = if is_seen { command.costs.sum(&game.alone(unit)).add } else { 0.0 };
            (1.0 + more).round().max(0.0) as u8
        }
        _ => 0,
    }
}

#[inline]
pub(super) fn judge_cost(game: &BookGame, unit: UnitId) -> Result<(), Refusal> {
    let is_due = game.state[unit].is_placed() && !game.state[unit].done;
    game.refuse(NO_POINTS, is_due && cost(game, unit) > game.state.command[game.side(unit)])
}

/// What a unit must throw to carry out an order, if it must throw.
#[inline]
pub(super) fn needed(game: &BookGame, unit: UnitId, order: &Order) -> Option<Needed> {
    let activation = game.chart().turn.activation.as_ref().filter(|_| game.step_now().is_thrown)?;
    let needs = match order {
        // A rally is a throw of its own, and a hidden unit that failed would give itself away.
        Order::Hold { .. } | Order::Own(OwnOrder::Rally { .. } | OwnOrder::Activate { .. }) => {
            return None;
        }
        _ if game.state.acting.paid
            || game.state.acting.exposed
            || game.state[unit].is_hidden() =>
        {
            return None;
        }
        Order::Charge { .. } => &activation.needs[1],
        Order::Fire { .. } => &activation.needs[2],
        _ => &activation.needs[0],
    };
    let clash = game.alone(unit);
    activation.when.holds(&clash).then(|| activation.check.needed(needs.as_ref(), &clash))
}

/// The chance that it obeys.
#[inline]
pub(super) fn chance(game: &BookGame, unit: UnitId, order: &Order) -> f32 {
    let activation = game.chart().turn.activation.as_ref();
    activation.and_then(|it| Some(it.check.chance(needed(game, unit, order)?))).unwrap_or(1.0)
}

/// The chance that it would obey an order to move.
pub(super) fn chance_to_move(game: &BookGame, unit: UnitId) -> f32 {
    chance(game, unit, &Order::Rejoin { unit })
}

/// Pays for a unit's order, and throws for it. Says whether it is carried out.
#[inline]
pub(super) fn obeys(
    game: &mut BookGame,
    unit: UnitId,
    order: &Order,
    umpire: &mut Umpire,
) -> Result<bool, Throw> {
    let step = game.step_now();
    if game.state.acting.paid || !(step.is_commanded || step.is_thrown) {
        return Ok(true);
    }
    let (needed, side, cost) = (needed(game, unit, order), game.side(unit), cost(game, unit));
    game.state.command[side] = game.state.command[side].saturating_sub(cost);
    game.state.acting.paid = true;
    if let Some((needed, activation)) = needed.zip(game.chart().turn.activation.as_ref()) {
        let (roll, ends_turn) = (activation.check.roll.size(), activation.ends_turn);
        let dice = blows::throw(game, unit, ORDER, roll, umpire)?;
        let obeys = needed.failure(dice.total()) == 0;
        umpire.tell(OwnEvent::Ordered {
            unit,
            dice,
            needs: needed.total as i16,
            why: needed.applied,
            obeys,
        });
        game.state.acting.passed = obeys;
        if !obeys {
            for friend in game.ids_of(side).filter(|_| ends_turn) {
                game.state[friend].done |= game.state[friend].in_play();
            }
            return Ok(false);
        }
    }
    if matches!(order, Order::Move { .. } | Order::Charge { .. }) {
        gather_group(game, unit);
    }
    Ok(true)
}

/// Those that stand by a unit as it sets off may go with it.
fn gather_group(game: &mut BookGame, unit: UnitId) {
    let command = game.chart().turn.command.as_ref().filter(|_| game.step_now().is_commanded);
    let Some(reach) = command.and_then(|it| it.group).filter(|_| game.state[unit].on_table())
    else {
        return;
    };
    let (ours, arm) = (game.state[unit].footprint, game.row(unit).arm);
    for friend in game.ids_of(game.side(unit)).filter(|&friend| friend != unit) {
        let body = &game.state[friend];
        if body.on_table()
            && !body.done
            && game.row(friend).arm == arm
            && body.footprint.gap(&ours) <= reach
        {
            game.state[friend].grouped = true;
        }
    }
}

/// The bag has a token for each unit that is `ready`.
pub(super) fn draw_token(
    game: &mut BookGame,
    ready: [usize; 2],
    umpire: &mut Umpire,
) -> Result<Side, Throw> {
    let all = ready[0] + ready[1];
    let (tokens, firsts) = (all.min(MOST_TOKENS), (ready[0] * all.min(MOST_TOKENS) / all).max(1));
    let face = umpire.roll(game.sides_throw(BAG, Side::First, tokens as u8))?;
    let side = Side::BOTH[usize::from(usize::from(face) > firsts)];
    umpire.tell(OwnEvent::Drew { side, card: None });
    Ok(side)
}

/// Red is the first side's, and black the second's.
pub(super) fn turn_card(game: &mut BookGame, umpire: &mut Umpire) -> Result<Side, Throw> {
    let mut deck = game.state.deck.filter(|deck| deck.left() > 0).unwrap_or(Deck::ONE_PACK);
    let card =
        umpire.dice.draw(Throw { card: true, ..game.sides_throw(CARD, Side::First, 0) }, &deck)?;
    deck.take(card);
    game.state.deck = Some(deck);
    let side = Side::BOTH[usize::from(!card.is_red())];
    umpire.tell(OwnEvent::Drew { side, card: Some(card) });
    Ok(side)
}

/// Whether a side has any unit to pick.
pub(super) fn can_pick(game: &BookGame) -> bool {
    game.step_now().is_chosen
        && game.ids_of(game.state.to_act).any(|it| sequence::has_choice(game, it))
}
