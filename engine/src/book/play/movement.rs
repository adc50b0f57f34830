//! Moves: how far each unit may go, and what it meets on the way.

use super::parts::{BookGame, BookRules, Event, Order, Rule, Umpire};
use super::{ambush, limits, stride, transport};
use crate::battlefield::{Formation, March, Mover, Moving, Plain};
use crate::book::format::{Topic, Trait};
use crate::geometry::{Distance, Facing, Path, Point};
use crate::{Presence, Refusal, Throw, UnitId};

const FIXED: Rule = (Topic::Fixed, "this gun is fixed, and can only turn");
const COWED: Rule = (Topic::Flight, "troops that ran from fire cannot advance this turn");

/// No modifiers make a move longer than this.
pub(super) const LONGEST: Distance = Distance::inches(96);

/// How far a unit may go now, if it ends in `formation`.
#[inline]
fn allowance(game: &BookGame, unit: UnitId, formation: Formation) -> Distance {
    if game.step_now().second_moves {
        return game.state[unit].allowance;
    }
    // Opening or closing the ranks goes at the faster of the two rates.
    let after = game.row_in(unit, formation).pace;
    pace(game, unit, game.row(unit).pace.max(after))
}

/// A unit's move this turn, given what the chart says.
#[inline]
pub(super) fn pace(game: &BookGame, unit: UnitId, charted: Distance) -> Distance {
    let movement = &game.chart().movement;
    let pace = unhindered(game, unit, charted);
    if movement.modifiers.0.is_empty() && movement.bans.0.is_empty() {
        pace
    } else {
        modified(game, unit, pace)
    }
}

/// The same before the book's modifiers and bans, which do not hold back a unit that retires.
#[inline]
pub(super) fn unhindered(game: &BookGame, unit: UnitId, charted: Distance) -> Distance {
    game.state.sky.slowed(match game.profile(unit).fixed {
        true => Distance::ZERO,
        false if game.row(unit).is_escorted => game.state[unit].allowance,
        false => charted,
    })
}

/// A hidden unit goes by its type alone, so that its pace does not tell where it lies.
fn modified(game: &BookGame, unit: UnitId, pace: Distance) -> Distance {
    let (movement, body) = (&game.chart().movement, &game.state[unit]);
    let clash = match body.on_table() {
        true => game.alone(unit),
        false => {
            crate::book::format::Clash::alone(game.row(unit).party(body.strength), game.state.turn)
        }
    };
    if pace == Distance::ZERO || movement.bans.judge(0, || clash).is_err() {
        return Distance::ZERO;
    }
    let sum = movement.modifiers.sum(&clash);
    Distance(((f64::from(pace.0) + 100.0 * sum.add) * sum.times) as i32)
        .clamp(Distance::ZERO, LONGEST)
}

/// An escorted unit moves as the fastest escort beside it at the start of the turn.
pub(super) fn escorts_pace(game: &BookGame, gun: UnitId) -> Distance {
    let (footprint, movement) = (&game.state[gun].footprint, &game.chart().movement);
    let escorts = game.standing_of(game.side(gun)).filter(|&(unit, body)| {
        movement.escorts.has(game.row(unit).traits)
            && body.footprint.gap(footprint) <= movement.escort_reach
    });
    escorts.map(|(unit, _)| game.row(unit).stride).max().unwrap_or(game.row(gun).stride)
}

/// A unit that may split its move, and has fired, may use what it kept.
#[inline]
pub(super) fn has_second_move(game: &BookGame, unit: UnitId) -> bool {
    let body = &game.state[unit];
    body.fired != 0
        && game.row(unit).splits_move
        && body.on_table()
        && !body.engaged
        && body.shaken == 0
        && body.allowance > Distance::ZERO
}

/// What it keeps for after its fire, having spent `cost` before it.
#[inline]
pub(super) fn kept_after(game: &BookGame, unit: UnitId, cost: Distance) -> Distance {
    match game.state.sky.slowed(game.row(unit).stride) {
        _ if !game.row(unit).splits_move => Distance::ZERO,
        pace if cost == Distance::ZERO => pace,
        pace if cost <= pace / 2 => pace / 2,
        _ => Distance::ZERO,
    }
}

/// Whether a unit that has run would be nearer to the nearest enemy at `end` than it is now.
#[inline]
fn dares_not(game: &BookGame, unit: UnitId, end: Point) -> bool {
    let nearest = |from: Point| {
        game.standing_of(!game.side(unit)).map(|(_, body)| from.distance_squared(body.at())).min()
    };
    game.state[unit].cowed && nearest(end) < nearest(game.centre(unit))
}

pub(super) fn make_move(
    game: &mut BookGame,
    march: March,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let march = stride::throw_for(game, march, Distance::ZERO, umpire)?.unwrap_or(march);
    if go(game, &march, umpire)? {
        game.rejoin_if_touching(march.unit, umpire);
        game.leave_by_exit(march.unit, umpire);
    }
    Ok(())
}

/// Makes a move for which any dice have been thrown. Says whether it got to its end.
pub(super) fn go(game: &mut BookGame, march: &March, umpire: &mut Umpire) -> Result<bool, Throw> {
    let (&March { unit, path, end, formation, .. }, from) = (march, game.centre(march.unit));
    let arrives = set_out(game, march, umpire)?;
    if arrives {
        umpire.tell(Event::moved(unit, from, path, end.facing, formation, false));
        ambush::look_along(game, unit, from, &path, umpire);
    }
    Ok(arrives)
}

/// Takes a unit to the end of its move, and says so; or into an ambush, and deals with that.
pub(super) fn set_out(
    game: &mut BookGame,
    march: &March,
    umpire: &mut Umpire,
) -> Result<bool, Throw> {
    let unit = march.unit;
    if game.state[unit].presence == Presence::Hidden {
        ambush::emerge(game, unit, umpire);
    }
    game.state[unit].done = true;
    if game.chart().asks.traits & Trait::Moved.bit() != 0 && march.cost > Distance::ZERO {
        game.state[unit].moved = true;
    }
    if game.row(unit).splits_move {
        game.state[unit].allowance = kept_after(game, unit, march.cost);
    }
    if ambush::walks_into_ambush(game, march, umpire)? {
        return Ok(false);
    }
    game.place(unit, march.end, march.formation);
    Ok(true)
}

impl Moving for BookRules {
    #[inline]
    fn pace(game: &BookGame, unit: UnitId, formation: Formation) -> Distance {
        allowance(game, unit, formation)
    }

    #[inline]
    fn judge_path(game: &BookGame, unit: UnitId, path: &Path) -> Result<(), Refusal> {
        let (chart, waive) = (game.chart(), || game.state.rulings.waive(unit));
        let goes = || path.points().iter().any(|&point| point != game.centre(unit));
        game.refuse(FIXED, game.profile(unit).fixed && goes())?;
        if !chart.movement.bans.0.is_empty() && goes() {
            chart.movement.bans.judge(chart.clauses.of(Topic::Moves), || game.alone(unit))?;
        }
        game.refuse(COWED, dares_not(game, unit, path.end())).or_else(waive())
    }

    #[inline]
    fn turned(mover: &Mover<Self>, path: &Path, wanted: Facing) -> Facing {
        limits::turned(mover.game, mover.unit, path, wanted)
    }

    #[inline]
    fn steer(mover: &Mover<Self>, _: Point, path: Path, budget: Distance) -> Path {
        if limits::has_any(mover.game) { limits::shortened(mover, path, budget) } else { path }
    }

    fn set_down(mover: &Mover<Self>, stop: Point, goal: Point) -> Option<Order> {
        transport::set_down(mover, stop, goal)
    }

    #[inline]
    fn allows(
        mover: &Mover<Self>,
        path: &Path,
        facing: Facing,
        formation: Formation,
        _: Plain,
    ) -> bool {
        let (game, unit) = (mover.game, mover.unit);
        !dares_not(game, unit, path.end())
            && (!limits::has_any(game)
                || limits::judge(game, unit, path, (facing, formation)).is_ok())
    }
}
