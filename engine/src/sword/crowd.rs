//! The other bodies that stand in one's way.
//!
//! A body may pass through friends, never through enemies, and ends its move overlapping nobody.
//! Since dice say how far it gets, an order is never refused for them: the move stops short.

use super::Sword;
use crate::UnitId;
use crate::geometry::{Distance, Footprint, Path, Point};

/// The line that a body's centre takes must pass this far from an enemy.
const BERTH: Distance = Distance(35);
/// A move that has no room is shortened by this much at a time.
const STEP: Distance = Distance(50);

impl Sword {
    /// Whether a body could stand so: on the table, on ground that bears it, and clear of everybody.
    #[inline]
    pub(super) fn has_room(&self, unit: UnitId, footprint: &Footprint) -> bool {
        self.lack_of_room(unit, footprint).is_none()
    }

    /// If it could not, how far it must move at the least.
    fn lack_of_room(&self, unit: UnitId, footprint: &Footprint) -> Option<Distance> {
        let (table, at) = (self.fixed.board.terrain.table(), footprint.centre);
        let within = footprint.lies_in(table) || (self.troop(unit).is_boat() && table.contains(at));
        if !within || !self.going(unit).passable(at) {
            return Some(Distance::ZERO);
        }
        let radius = footprint.radius();
        let mut near = self.state.bodies.iter().enumerate().filter(|&(index, other)| {
            other.on_table()
                && at.within(other.footprint.centre, radius + other.footprint.radius())
                && index != unit.index()
        });
        near.find_map(|(_, other)| footprint.depth_in(&other.footprint))
    }

    /// The nearest place that has room, at most `inches` from `wanted`, and with an open way from there.
    pub(super) fn room_near(
        &self,
        unit: UnitId,
        wanted: Footprint,
        inches: i32,
    ) -> Option<Footprint> {
        let mut places = self.places_near(unit, wanted, inches);
        places.find(|place| self.is_open(unit, wanted.centre, place.centre))
    }

    /// The places that have room, the nearest first, on the same side of any river or palisade.
    fn places_near(
        &self,
        unit: UnitId,
        wanted: Footprint,
        inches: i32,
    ) -> impl Iterator<Item = Footprint> {
        let places = wanted.places_around(self.fixed.board.terrain.table(), inches);
        places.filter(move |place| {
            self.has_room(unit, place)
                && self.going(unit).cost(wanted.centre, &Path::to(place.centre)).is_some()
        })
    }

    /// The nearest place on the table that has room, however far, for a body that must be shown.
    pub(super) fn room_on_table(&self, unit: UnitId, wanted: Footprint) -> Option<Footprint> {
        let table = self.fixed.board.terrain.table();
        let near = self.room_near(unit, wanted, 12);
        near.or_else(|| self.places_near(unit, wanted, 12).next()).or_else(|| {
            let mut places = wanted.places_around(table, (table.max.x + table.max.y) / 100);
            places.find(|place| self.has_room(unit, place))
        })
    }

    /// Whether neither the enemy nor a gate that it has shut is across a straight line.
    #[inline]
    pub(super) fn is_open(&self, unit: UnitId, from: Point, to: Point) -> bool {
        !self.is_barred(unit, from, to) && self.shut_gate_on(unit, from, &Path::to(to)).is_none()
    }

    /// Whether enemies ashore, or a gate that they hold, stand across a straight line.
    #[inline]
    pub(super) fn is_barred(&self, unit: UnitId, from: Point, to: Point) -> bool {
        let gates = &self.fixed.field.gates;
        from != to
            && self.bodies_of(!self.side(unit)).any(|(_, enemy)| {
                let shut = |gate: u8| {
                    let (a, b) = gates[usize::from(gate)];
                    from.crossing(to, a, b).is_some()
                };
                enemy.on_table()
                    && enemy.is_exposed()
                    && (enemy.footprint.crossed_by(from, to, BERTH) || enemy.gate.is_some_and(shut))
            })
    }

    /// As much of `path` as the enemy leaves open, and ends with room for `shape`.
    #[inline]
    pub(super) fn clear_part(
        &self,
        unit: UnitId,
        start: Point,
        mut path: Path,
        shape: &Footprint,
    ) -> Option<Path> {
        let (mut length, mut barred) = (None, true);
        loop {
            barred = barred && path.legs(start).any(|(from, to)| self.is_barred(unit, from, to));
            let lack =
                if barred { Some(STEP) } else { self.lack_of_room(unit, &shape.at(path.end())) };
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
    pub(super) fn are_within(&self, a: UnitId, b: UnitId, reach: Distance) -> bool {
        let (a, b) = (&self.state[a].footprint, &self.state[b].footprint);
        a.centre.within(b.centre, a.radius() + b.radius() + reach) && a.gap(b) <= reach
    }

    #[inline]
    pub(super) fn is_alongside(&self, a: UnitId, b: UnitId) -> bool {
        self.are_within(a, b, self.chart().ground.alongside)
    }

    /// The enemy's figures nearest to a point.
    #[inline]
    pub(super) fn nearest_enemy(&self, unit: UnitId, point: Point) -> Option<UnitId> {
        let enemies = self.exposed_of(!self.side(unit));
        enemies
            .min_by_key(|(_, enemy)| point.distance_squared(enemy.footprint.centre))
            .map(|(id, _)| id)
    }
}
