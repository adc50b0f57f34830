//! Near and far on the table, as the doctrines, the appraisal and the network all reckon them.

use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{Objective, Presence, UnitInfo};

#[inline]
pub(crate) fn is_placed(unit: &UnitInfo) -> bool {
    unit.presence != Presence::Waiting
}

/// From one point to another, in tens of inches.
#[inline]
pub(crate) fn apart(a: Point, b: Point) -> f32 {
    a.distance(b).tens()
}

/// The `N` of `things` that are least far `away`, in no order.
#[inline]
pub(crate) fn nearest<T, const N: usize>(
    things: impl Iterator<Item = T>,
    away: impl Fn(&T) -> Distance,
) -> ArrayVec<T, N> {
    let (mut kept, mut distances) = (ArrayVec::<T, N>::new(), [Distance::ZERO; N]);
    let mut farthest = 0;
    for thing in things {
        let distance = away(&thing);
        if !kept.is_full() {
            distances[kept.len()] = distance;
            kept.push(thing);
        } else if distance < distances[farthest] {
            (kept[farthest], distances[farthest]) = (thing, distance);
        } else {
            continue;
        }
        if kept.is_full() {
            farthest = (0..N).max_by_key(|&place| distances[place]).unwrap_or(0);
        }
    }
    kept
}

/// The mean of some points, each with a weight.
pub(crate) fn middle(points: impl Iterator<Item = (Point, f32)>) -> Option<Point> {
    let add = |(x, y, total), (at, weight): (Point, f32)| {
        (x + at.x as f32 * weight, y + at.y as f32 * weight, total + weight)
    };
    let (x, y, total) = points.fold((0.0, 0.0, 0.0), add);
    (total > 0.0).then(|| Point::new((x / total) as i32, (y / total) as i32))
}

/// The turns that a unit needs to get onto an objective, going straight.
#[inline]
pub(crate) fn turns_to(unit: &UnitInfo, from: Point, objective: &Objective) -> f32 {
    let to_go = (from.distance(objective.at) - objective.radius).max(Distance::ZERO);
    to_go.to_inches() / marching_pace(unit)
}

/// Inches a turn. Drilled foot can always open their ranks and step out.
#[inline]
pub(crate) fn marching_pace(unit: &UnitInfo) -> f32 {
    let least = if unit.disciplined && unit.charges { 5.5 } else { 0.5 };
    unit.pace.to_inches().max(least)
}
