//! Where a body stops. Since dice say how far it gets, an order is never refused for those who stand in
//! its way: the move stops short.

use super::parts::Sword;
use crate::UnitId;
use crate::battlefield::Crowd;
use crate::geometry::{Distance, Footprint, Path, Point};

/// A move that has no room is shortened by this much at a time.
const STEP: Distance = Distance(50);

/// The nearest place that has room, at most `inches` from `wanted`, and with an open way from there.
pub(super) fn room_near(
    game: &Sword,
    unit: UnitId,
    wanted: Footprint,
    inches: i32,
) -> Option<Footprint> {
    let mut places = places_near(game, unit, wanted, inches);
    places.find(|place| is_open(game, unit, wanted.centre, place.centre))
}

/// The places that have room, the nearest first, on the same side of any river or palisade.
fn places_near(
    game: &Sword,
    unit: UnitId,
    wanted: Footprint,
    inches: i32,
) -> impl Iterator<Item = Footprint> {
    let (crowd, fare) = (Crowd::everyone(game, unit), game.fare(unit));
    let places = wanted.places_around(game.table(), inches);
    places.filter(move |place| {
        crowd.has_room(place) && fare.price(wanted.centre, place.centre).is_some()
    })
}

/// The nearest place on the table that has room, however far, for a body that must be shown.
pub(super) fn room_on_table(game: &Sword, unit: UnitId, wanted: Footprint) -> Option<Footprint> {
    let near = room_near(game, unit, wanted, 12);
    near.or_else(|| places_near(game, unit, wanted, 12).next())
        .or_else(|| Crowd::everyone(game, unit).places_on_table(wanted).next())
}

/// Whether neither the enemy nor a gate that it has shut is across a straight line.
#[inline]
pub(super) fn is_open(game: &Sword, unit: UnitId, from: Point, to: Point) -> bool {
    !is_barred(game, unit, from, to) && game.shut_gate_on(unit, from, &Path::to(to)).is_none()
}

/// Whether enemies ashore, or a gate that they hold, stand across a straight line.
#[inline]
pub(super) fn is_barred(game: &Sword, unit: UnitId, from: Point, to: Point) -> bool {
    let gates = &game.fixed.ground.gates;
    let crosses = |gate: u8| {
        from.crossing(to, gates[usize::from(gate)].0, gates[usize::from(gate)].1).is_some()
    };
    let held = || game.units_of(!game.side(unit)).any(|(_, enemy)| enemy.gate.is_some_and(crosses));
    Crowd::everyone(game, unit).bars(from, &Path::to(to))
        || (!gates.is_empty() && from != to && held())
}

/// As much of `path` as the enemy leaves open, and ends with room for `shape`.
#[inline]
pub(super) fn clear_part(
    game: &Sword,
    unit: UnitId,
    start: Point,
    mut path: Path,
    shape: &Footprint,
) -> Option<Path> {
    let (mut length, mut barred) = (None, true);
    loop {
        barred = barred && path.legs(start).any(|(from, to)| is_barred(game, unit, from, to));
        let lack = if barred {
            Some(STEP)
        } else {
            Crowd::everyone(game, unit).lack_of_room(&shape.at(path.end()))
        };
        let Some(lack) = lack else { return Some(path) };
        let left = length.unwrap_or_else(|| path.length(start));
        if left == Distance::ZERO {
            return None;
        }
        let shorter = (left - STEP * (lack.0 / STEP.0).max(1)).max(Distance::ZERO);
        (path, length) = (path.cut(start, shorter), Some(shorter));
    }
}

/// Whether two bodies that the enemy can see are within `reach` of each other.
#[inline]
pub(super) fn are_within(game: &Sword, a: UnitId, b: UnitId, reach: Distance) -> bool {
    let (a, b) = (&game.state[a].footprint, &game.state[b].footprint);
    a.centre.within(b.centre, a.radius() + b.radius() + reach) && a.gap(b) <= reach
}

#[inline]
pub(super) fn is_alongside(game: &Sword, a: UnitId, b: UnitId) -> bool {
    are_within(game, a, b, game.chart().ground.alongside)
}
