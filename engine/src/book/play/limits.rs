//! Limits on a move besides its length: turning, and the enemy's zones of control.

use super::parts::{Body, BookGame, BookRules, Crowd, Rule};
use crate::battlefield::{Formation, March, Mover, Moving};
use crate::book::format::Topic;
use crate::geometry::{Distance, Facing, Path, Point};
use crate::{Refusal, UnitId};

const WHEEL: Rule = (Topic::Moves, "a unit cannot turn so far while it moves");
const ASIDE: Rule = (Topic::Moves, "a move to the side or the rear is at half speed");
const ENTERS: Rule = (Topic::Zones, "only a charge may enter an enemy's zone of control");
const HELD: Rule =
    (Topic::Zones, "a unit in an enemy's zone of control may only charge, turn or draw away");

/// A move that breaks a limit is tried again this much shorter.
const BACK_OFF: Distance = Distance::inches(1);

#[inline]
pub(super) fn has_any(game: &BookGame) -> bool {
    let movement = &game.chart().movement;
    movement.wheel.is_some() || movement.zone > Distance::ZERO
}

/// The degrees that a unit may turn while it moves, if they are limited. One in hiding faces no way.
#[inline]
pub(super) fn wheel(game: &BookGame, unit: UnitId) -> Option<u16> {
    let most = game.chart().movement.wheel.as_ref()?.of_row(game.row(unit).number) as u16;
    (most < 180 && game.state[unit].on_table()).then_some(most)
}

/// Whether a point lies within the turn that a unit can make.
#[inline]
pub(super) fn is_ahead(game: &BookGame, unit: UnitId, point: Point) -> bool {
    let here = &game.state[unit].footprint;
    wheel(game, unit)
        .is_none_or(|most| Facing::between(here.centre, point).angle_to(here.facing) <= most)
}

/// The nearest to a `wanted` facing that a unit can take at the end of a path.
#[inline]
pub(super) fn turned(game: &BookGame, unit: UnitId, path: &Path, wanted: Facing) -> Facing {
    let here = &game.state[unit].footprint;
    match wheel(game, unit).filter(|_| path.end() != here.centre) {
        Some(most) if wanted.angle_to(here.facing) > most => {
            let [left, right] = [-1, 1].map(|hand| here.facing.turned(hand * i32::from(most)));
            if left.angle_to(wanted) < right.angle_to(wanted) { left } else { right }
        }
        _ => wanted,
    }
}

fn judge_turning(
    game: &BookGame,
    unit: UnitId,
    path: &Path,
    (facing, formation): (Facing, Formation),
) -> Result<(), Refusal> {
    let Some(most) = wheel(game, unit) else { return Ok(()) };
    let here = &game.state[unit].footprint;
    game.refuse(WHEEL, facing.angle_to(here.facing) > most)?;
    if is_ahead(game, unit, path.end()) {
        return Ok(());
    }
    let cost = game.fare(unit).cost(here.centre, path).unwrap_or_default();
    game.refusal(ASIDE).when_over(cost, BookRules::pace(game, unit, formation) / 2)
}

/// The zone reaches from an enemy's edge to the mover's front.
fn judge_zones(game: &BookGame, unit: UnitId, path: &Path) -> Result<(), Refusal> {
    let (zone, here) = (game.chart().movement.zone, &game.state[unit].footprint);
    if zone == Distance::ZERO {
        return Ok(());
    }
    let (start, reach) = (here.centre, zone + here.half_depth);
    let far = path.length(start) + reach;
    let controls = |body: &Body| {
        body.shaken == 0 && !body.engaged && start.within(body.at(), far + body.footprint.radius())
    };
    for (_, Body { footprint: enemy, .. }) in
        game.standing_of(!game.side(unit)).filter(|(_, it)| controls(it))
    {
        let now = enemy.distance(start);
        let mut nearest = path.legs(start).map(|(from, to)| {
            enemy.distance(to).min(enemy.distance(enemy.centre.nearest_on(from, to)))
        });
        match now < reach {
            true => game.refuse(
                HELD,
                enemy.distance(path.end()) <= now || nearest.any(|gap| gap < now - Distance(25)),
            )?,
            false => game.refuse(ENTERS, nearest.any(|gap| gap < reach))?,
        }
    }
    Ok(())
}

/// Neither limit holds for a unit that stays where it is.
pub(super) fn judge(
    game: &BookGame,
    unit: UnitId,
    path: &Path,
    stance: (Facing, Formation),
) -> Result<(), Refusal> {
    if path.points().iter().all(|&point| point == game.centre(unit)) {
        return Ok(());
    }
    judge_turning(game, unit, path, stance).and_then(|()| judge_zones(game, unit, path))
}

/// Judges a whole move.
#[inline]
pub(super) fn judge_move(
    crowd: &Crowd,
    path: Path,
    stance: (Facing, Formation),
) -> Result<March, Refusal> {
    let (game, march) = (crowd.game, crowd.judge_march(path, stance)?);
    if has_any(game) {
        judge(game, crowd.mover, &path, stance).or_else(game.state.rulings.waive(crowd.mover))?;
    }
    Ok(march)
}

/// As much of a path as the limits allow, for a move that may spend `budget`.
pub(super) fn shortened(mover: &Mover<BookRules>, path: Path, budget: Distance) -> Path {
    let (game, unit, start) = (mover.game, mover.unit, mover.start);
    let stance = (mover.body.footprint.facing, mover.formation);
    let mut length = path.length(start);
    if !is_ahead(game, unit, path.end()) {
        length = length.min(budget / 2 - Distance(5));
    }
    let cuts = (0..length.0 / BACK_OFF.0 + 1).map(|back| length - BACK_OFF * back);
    let mut paths =
        cuts.map(|cut| if cut < path.length(start) { path.cut(start, cut) } else { path });
    let is_paid = |path: &Path| mover.fare.cost(start, path).is_some_and(|cost| cost <= budget);
    paths
        .find(|path| judge(game, unit, path, stance).is_ok() && is_paid(path))
        .unwrap_or(Path::to(start))
}
