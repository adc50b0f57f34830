//! The run of a turn: its steps, and who decides next.

use super::event::OwnEvent;
use super::parts::{BookGame, Umpire};
use super::state::{Acting, Phase, SHAKEN_TURNS};
use super::{
    activation, aftermath, ambush, charge, losses, melee, morale, movement, reaction, volley,
};
use crate::book::format::{By, First, Stage};
use crate::geometry::Distance;
use crate::{Presence, Purpose, Side, Throw, UnitId};

const INITIATIVE: Purpose = Purpose::new(0, "the initiative");

/// Whether the rules leave a unit anything but to hold, in this step.
///
/// A hidden unit always has a choice in movement and never in fire, wherever it lies, so the
/// number of decisions tells the enemy nothing.
#[inline]
pub(super) fn has_choice(game: &BookGame, unit: UnitId) -> bool {
    let (body, step) = (&game.state[unit], game.step_now());
    if body.done || !body.in_play() {
        return false;
    }
    if game.stage() == Stage::SET_UP {
        return body.presence == Presence::Waiting;
    }
    if step.who.as_ref().is_some_and(|who| !who.has(game.row(unit).traits)) {
        return false;
    }
    if game.state.acting.fires_only && game.state.acting.unit == Some(unit) {
        return volley::has_target(game, unit);
    }
    let is_free = body.on_table() && !body.engaged;
    let has_order = ((step.moves || step.charges) && body.is_hidden())
        || (step.moves && is_free)
        || (step.charges
            && is_free
            && charge::may_charge(game, unit).is_ok()
            && charge::has_enemy_in_reach(game, unit))
        || (step.fires && volley::has_target(game, unit))
        || (step.rallies && morale::judge_rally(game, unit).is_ok())
        || (step.second_moves && movement::has_second_move(game, unit));
    has_order && (!step.is_commanded || activation::judge_cost(game, unit).is_ok())
}

fn set_stage(game: &mut BookGame, stage: u8) {
    let phase = Phase { name: game.chart().turn.steps[usize::from(stage)].name, stage };
    (game.state.phase, game.state.to_act, game.state.next) = (phase, game.leading_side(), None);
    (game.state.acting, game.state.command) = Default::default();
    game.state.units.iter_mut().for_each(|body| (body.done, body.own.grouped) = (false, false));
}

/// Finds the next unit with a choice in this step: the first mover's, then the other side's.
///
/// It takes up where it left off, so a step costs no more in a large army than in a small one.
pub(super) fn find_in_order(game: &mut BookGame) -> bool {
    loop {
        let units = &game.fixed.sides[game.state.to_act];
        let rest = game.state.next.map_or(units.start, |unit| unit.0)..units.end;
        game.state.next = rest.map(UnitId).find(|&unit| has_choice(game, unit));
        if game.state.next.is_some() || is_last_side(game) {
            return game.state.next.is_some();
        }
        game.state.to_act = !game.state.first;
    }
}

/// Whether no side is to follow the one that is acting, in this step.
#[inline]
fn is_last_side(game: &BookGame) -> bool {
    game.state.to_act != game.state.first
        || (game.chart().turn.in_turn && game.stage() != Stage::SET_UP)
}

/// Finds the side that picks a unit next. If a unit has just `finished`, the turn may pass.
fn find_side(game: &mut BookGame, finished: bool, umpire: &mut Umpire) -> Result<bool, Throw> {
    let ready =
        Side::BOTH.map(|side| game.ids_of(side).filter(|&unit| has_choice(game, unit)).count());
    let (own, by) = (game.state.to_act, game.step_now().by);
    let side = match by {
        By::Sides if ready[own] == 0 && !is_last_side(game) => !own,
        By::Sides => own,
        _ if ready[own] == 0 => !own,
        _ if ready[!own] == 0 || !finished => own,
        By::Alternating => !own,
        By::Bag => activation::draw_token(game, ready, umpire)?,
        By::Cards => activation::turn_card(game, umpire)?,
    };
    let only = game.ids_of(side).find(|&unit| has_choice(game, unit)).filter(|_| ready[side] == 1);
    (game.state.to_act, game.state.next) = (side, only);
    Ok(ready[side] > 0)
}

/// A unit has had an order, and any enemy has reacted. If it `may_fire`, that is still to come.
pub(super) fn conclude(
    game: &mut BookGame,
    unit: UnitId,
    may_fire: bool,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let finished = finish(game, unit, may_fire, umpire)?;
    play_on(game, finished, umpire)
}

/// The same without playing on. Says whether the unit's activation is over.
fn finish(
    game: &mut BookGame,
    unit: UnitId,
    may_fire: bool,
    umpire: &mut Umpire,
) -> Result<bool, Throw> {
    let body = &game.state[unit];
    if game.chart().fights_at_once
        && body.engaged
        && game.quarry(unit).is_some()
        && !game.state.acting.fires_only
    {
        melee::melee(game, |_, contact| contact.attacker == unit, umpire)?;
    }
    let (acting, step) = (game.state.acting, game.step_now());
    if may_fire && step.only_fires() && !(step.is_chosen || step.is_thrown) {
        game.state[unit].done = false;
        return Ok(false);
    }
    // The search may have been led past units that have yet to act.
    if acting.unit.is_some() {
        (game.state.to_act, game.state.next) = (game.side(unit), None);
    }
    if may_fire && volley::has_target(game, unit) {
        game.state.acting = Acting { unit: Some(unit), fires_only: true, exposed: false, ..acting };
        game.state[unit].done = false;
        return Ok(false);
    }
    let again = acting.passed && game.chart().turn.activation.as_ref().is_some_and(|it| it.again);
    game.state.acting = Acting::default();
    if game.state[unit].in_play() {
        let body = &mut game.state[unit];
        (body.done, body.own.fired) = (!again, if again { 0 } else { body.fired });
        body.own.charged &= !again || body.engaged;
    }
    Ok(true)
}

/// Finds the next decision in this step, if there is one.
fn find_next(game: &mut BookGame, mut finished: bool, umpire: &mut Umpire) -> Result<bool, Throw> {
    while let Acting { unit: Some(unit), exposed, fires_only, .. } = game.state.acting {
        if exposed && reaction::is_open(game, unit) {
            (game.state.to_act, game.state.next) = (!game.side(unit), None);
            return Ok(true);
        }
        if !exposed && has_choice(game, unit) {
            (game.state.to_act, game.state.next) = (game.side(unit), Some(unit));
            return Ok(true);
        }
        game.state.acting.fires_only &= !exposed;
        finished = finish(game, unit, exposed && fires_only, umpire)?;
    }
    if game.step_now().is_chosen {
        find_side(game, finished, umpire)
    } else {
        Ok(find_in_order(game))
    }
}

/// Ends the chance to react to the unit that is acting.
pub(super) fn let_go(game: &mut BookGame, umpire: &mut Umpire) -> Result<(), Throw> {
    let Acting { unit: Some(unit), fires_only, .. } = game.state.acting else { return Ok(()) };
    game.state.acting.fires_only = false;
    conclude(game, unit, fires_only, umpire)
}

/// Runs the turn on until somebody has a decision to make.
pub(super) fn play_on(
    game: &mut BookGame,
    mut finished: bool,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    while !find_next(game, finished, umpire)? {
        let goes_on = match game.stage() {
            Stage::SET_UP => {
                game.ids().for_each(|unit| ambush::look_round(game, unit, umpire));
                begin_turn(game, umpire)?
            }
            stage => next_step(game, stage, umpire)?,
        };
        if !goes_on {
            break;
        }
        finished = matches!(game.step_now().by, By::Bag | By::Cards);
    }
    Ok(())
}

/// The first mover is known.
pub(super) fn begin_steps(game: &mut BookGame, umpire: &mut Umpire) -> Result<(), Throw> {
    begin_half(game, umpire)?;
    play_on(game, matches!(game.step_now().by, By::Bag | By::Cards), umpire)
}

fn enter(game: &mut BookGame, stage: u8, umpire: &mut Umpire) -> Result<(), Throw> {
    set_stage(game, stage);
    activation::throw_for_command(game, umpire)
}

/// Closes a step, and opens what follows. Says whether that is another step.
fn next_step(game: &mut BookGame, stage: u8, umpire: &mut Umpire) -> Result<bool, Throw> {
    let (chart, step) = (game.chart(), game.step_now());
    let following = chart.turn.steps.get(usize::from(stage) + 1);
    let (is_last, has_more_fire) =
        (following.is_none(), following.is_some_and(|next| next.together));
    let (together, fights) = (step.together, step.melee);
    let fights_on = is_last && chart.fights_at_once;
    if together {
        losses::inflict(game, volley::cause(game), umpire)?;
        if !has_more_fire {
            aftermath::of_fire(game, umpire)?;
        }
    }
    if fights || fights_on {
        melee::melee(
            game,
            |game, contact| fights || !game.state[contact.attacker].charged,
            umpire,
        )?;
    }
    if !is_last {
        enter(game, stage + 1, umpire)?;
    } else if game.chart().turn.in_turn && !game.state.second_half {
        game.state.second_half = true;
        begin_half(game, umpire)?;
    } else if game.score_turn(umpire)? {
        return begin_turn(game, umpire);
    } else {
        game.state.second_half = false;
        set_stage(game, Stage::OVER);
        return Ok(false);
    }
    Ok(true)
}

/// Says whether the steps have begun, as they do unless the game is over or a side must choose who is first.
fn begin_turn(game: &mut BookGame, umpire: &mut Umpire) -> Result<bool, Throw> {
    (game.state.second_half, game.state.draws, game.state.deck) = (false, 0, None);
    set_stage(game, Stage::INITIATIVE);
    if !game.open_turn(umpire)? {
        set_stage(game, Stage::OVER);
        return Ok(false);
    }
    if !game.chart().turn.in_turn {
        refresh(game, Side::BOTH.into(), umpire)?;
    }
    game.state.first = match game.chart().turn.first {
        First::Fixed => Side::First,
        First::Alternate => Side::BOTH[usize::from(game.state.turn + 1) % 2],
        First::Throw => throw_for_initiative(game, umpire)?,
        First::Choice => {
            game.state.to_act = throw_for_initiative(game, umpire)?;
            return Ok(false);
        }
    };
    begin_half(game, umpire).map(|()| true)
}

fn throw_for_initiative(game: &BookGame, umpire: &mut Umpire) -> Result<Side, Throw> {
    let mut count = 0;
    loop {
        let mut throw =
            |side| umpire.roll(Throw { count, ..Throw::new(INITIATIVE, game.state.turn, side, 6) });
        let faces = [throw(Side::First)?, throw(Side::Second)?];
        umpire.tell(OwnEvent::Initiative { dice: faces });
        if let Some(winner) = Side::BOTH.into_iter().find(|&side| faces[side] > faces[!side]) {
            return Ok(winner);
        }
        count = count.wrapping_add(1);
    }
}

/// Opens the first step of a turn or, where the sides go in turn, of one side's part of it.
fn begin_half(game: &mut BookGame, umpire: &mut Umpire) -> Result<(), Throw> {
    if game.chart().turn.in_turn {
        let side = game.leading_side();
        umpire.tell(OwnEvent::SidesTurn { side });
        refresh(game, (side, side), umpire)?;
    }
    enter(game, Stage::FIRST, umpire)
}

/// Readies the units from the first of these sides to the last for their turn.
fn refresh(
    game: &mut BookGame,
    (from, to): (Side, Side),
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let own = game.fixed.troops[from].start..game.fixed.troops[to].end;
    let must_rally = game.chart().morale.rally.is_some();
    for unit in game.ids() {
        let body = &mut game.state[unit];
        (body.own.charged, body.own.locked) = (false, body.engaged);
        if !own.contains(&unit.0) {
            continue;
        }
        let allowance = match game.row(unit) {
            row if row.is_escorted => movement::escorts_pace(game, unit),
            row if row.splits_move => game.state.sky.slowed(row.stride),
            _ => Distance::ZERO,
        };
        let body = &mut game.state[unit];
        body.shaken = if must_rally {
            body.shaken.min(SHAKEN_TURNS - 1)
        } else {
            body.shaken.saturating_sub(1)
        };
        body.cowed &= body.shaken > 0;
        (body.fired, body.moved, body.allowance) = (0, false, allowance);
    }
    morale::as_turn_begins(game, own, umpire)
}
