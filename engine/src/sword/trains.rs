//! Pack trains, which turn slowly (18).

use super::parts::Sword;
use super::troops::Class;
use crate::geometry::{Distance, Facing, Path, Point};
use crate::{Refusal, UnitId};

const TOO_SHARP: Refusal =
    Refusal::new(18, "a pack train cannot turn so sharply, unless it has stood for a move");
const TOO_OFTEN: Refusal = Refusal::new(18, "a pack train cannot turn so often in one move");

/// A bend of this many degrees is only rounding.
const STRAIGHT: u16 = 3;

/// Whether it has more than one animal for each driver.
#[inline]
pub(super) fn is_strung_out(game: &Sword, unit: UnitId) -> bool {
    let profile = game.profile(unit);
    profile.troop.class == Class::Pack
        && game.chart().house.pack_turns
        && profile.count > game.state[unit].strength.total()
}

fn bearings(game: &Sword, unit: UnitId, path: &Path) -> impl Iterator<Item = Facing> {
    path.legs(game.centre(unit))
        .filter(|(from, to)| from != to)
        .map(|(from, to)| Facing::between(from, to))
}

/// The turns that a path costs it. Other troops turn for nothing.
#[inline]
pub(super) fn turns_of_train(game: &Sword, unit: UnitId, path: &Path) -> Result<u8, Refusal> {
    if !is_strung_out(game, unit) {
        return Ok(0);
    }
    let (body, rules) = (&game.state[unit], &game.chart().movement);
    let (mut heading, mut turns) = (body.moving.then_some(body.footprint.facing), 0);
    for bearing in bearings(game, unit, path) {
        let angle = heading.replace(bearing).map_or(0, |heading| heading.angle_to(bearing));
        TOO_SHARP.when(angle > u16::from(rules.pack_angle) + 1)?;
        turns += u8::from(angle > STRAIGHT);
    }
    TOO_OFTEN.when(turns > rules.pack_turns).map(|()| turns)
}

/// A train ends a move looking the way that it was going.
#[inline]
pub(super) fn heading_of_train(game: &Sword, unit: UnitId, path: &Path) -> Option<Facing> {
    is_strung_out(game, unit)
        .then(|| bearings(game, unit, path).last().unwrap_or(game.state[unit].footprint.facing))
}

/// The way that a train would take instead of `path`, to spare it turns or to ease a sharp one.
pub(super) fn coax(game: &Sword, unit: UnitId, path: Path) -> Path {
    let (here, body) = (game.centre(unit), &game.state[unit]);
    let (first, heading) = (path.points()[0], body.footprint.facing);
    let (off, sharpest) =
        (heading.angle_to(Facing::between(here, first)), game.chart().movement.pack_angle);
    let along = |from: Point, way: Facing, far: Distance| from + way.offset(Distance::ZERO, far);
    if body.moving && off <= 10 {
        Path::to(along(here, heading, here.distance(first)))
    } else if body.moving && off > sharpest.into() {
        let right = heading.turned(90).angle_to(Facing::between(here, first)) <= 90;
        let bend = along(
            here,
            heading.turned((i32::from(sharpest) - 1) * if right { 1 } else { -1 }),
            Distance::inches(1),
        );
        Path::to(bend).then(first).unwrap_or(path)
    } else if turns_of_train(game, unit, &path).is_ok() {
        path
    } else {
        Path::to(first)
    }
}
