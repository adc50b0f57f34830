//! What the ground costs one class of troops to cross, and how far a move takes them.

use super::grid::{Grid, strides};
use super::routes::Routes;
use super::{Terrain, TerrainKind};
use crate::geometry::{Area, Distance, Path, Point};
use std::ops::ControlFlow::{Break, Continue};

/// Movement spent for each inch covered, in twelfths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rate(pub(crate) u8);

impl Rate {
    pub(crate) const IMPASSABLE: Self = Self(0);
    pub(crate) const NORMAL: Self = Self(12);
}

/// The cost of each square.
#[derive(Debug)]
pub(super) struct Costs(Grid<Rate>);

impl Costs {
    #[inline]
    pub(super) fn passable(&self, point: Point) -> bool {
        self.0.at(point) != Rate::IMPASSABLE
    }

    #[inline]
    pub(super) fn of_leg(&self, from: Point, to: Point) -> Option<Distance> {
        let (length, strides) = (from.distance(to), strides(from, to));
        let normal = i32::from(Rate::NORMAL.0);
        let (rate, rings) = self.0.probe(from);
        if rings >= strides {
            return (rate != Rate::IMPASSABLE).then(|| length * i32::from(rate.0) / normal);
        }
        let mut total = 0;
        let walk = self.0.walk(from, to, strides, |rate, run| {
            total += i32::from(rate.0) * run;
            if rate == Rate::IMPASSABLE { Break(()) } else { Continue(()) }
        });
        (walk.is_continue() && self.passable(to)).then(|| {
            Distance((f64::from(length.0) * f64::from(total) / f64::from(strides * normal)) as i32)
        })
    }

    /// The part of the way from `from` to `to` that `budget` pays for, short of any river.
    fn affordable(&self, from: Point, to: Point, budget: Distance) -> f32 {
        let strides = strides(from, to);
        let per_stride = from.distance(to).0 as f32 / (strides * i32::from(Rate::NORMAL.0)) as f32;
        let (mut left, mut covered) = (budget.0 as f32, 0.0);
        let _ = self.0.walk(from, to, strides, |rate, run| {
            if rate == Rate::IMPASSABLE {
                return Break(());
            }
            let price = per_stride * f32::from(rate.0);
            covered += (left / price).min(run as f32);
            left -= price * run as f32;
            if left > 0.0 { Continue(()) } else { Break(()) }
        });
        covered / strides as f32
    }
}

/// The table as one class of troops finds it.
#[derive(Debug)]
pub(crate) struct Going {
    costs: Costs,
    /// Absent where the whole table is alike, and straight is always best.
    routes: Option<Routes>,
}

impl Going {
    /// Routes to the `landmarks` are exact; others lead to within a few inches, then go straight.
    pub(crate) fn new(
        terrain: &Terrain,
        landmarks: &[Point],
        rate: impl Fn(TerrainKind) -> Rate,
    ) -> Self {
        let table: Area = terrain.table();
        let costs = Costs(Grid::new(table, |point| rate(terrain.at(point))));
        let varied = terrain.features().iter().any(|feature| rate(feature.kind) != Rate::NORMAL);
        let routes = varied.then(|| Routes::new(table, &costs, landmarks));
        Self { costs, routes }
    }

    /// Whether these troops can stand at `point`.
    #[inline]
    pub(crate) fn passable(&self, point: Point) -> bool {
        self.costs.passable(point)
    }

    /// The movement that `path` takes from `start`, or `None` if it is barred.
    #[inline]
    pub(crate) fn cost(&self, start: Point, path: &Path) -> Option<Distance> {
        path.legs(start)
            .try_fold(Distance::ZERO, |sum, (from, to)| Some(sum + self.costs.of_leg(from, to)?))
    }

    /// How far `budget` goes straight toward `goal`, and at what cost. A river stops it.
    #[inline]
    pub(crate) fn straight(&self, from: Point, goal: Point, budget: Distance) -> (Point, Distance) {
        let mut to = if from.within(goal, budget) { goal } else { from.toward(goal, budget) };
        // A shorter leg is sampled at other places, so each guess is priced again.
        for caution in [0.99, 0.9, 0.75, 0.5] {
            match self.costs.of_leg(from, to) {
                Some(cost) if cost <= budget => return (to, cost),
                _ => {
                    let part = self.costs.affordable(from, to, budget) * caution;
                    to = from + (to - from).scaled(part);
                }
            }
        }
        (from, Distance::ZERO)
    }

    /// How far `budget` goes along the best route to `goal`.
    #[inline]
    pub(crate) fn advance(&self, start: Point, goal: Point, budget: Distance) -> Path {
        let bend = |from| self.routes.as_ref().and_then(|routes| routes.bend(from, goal));
        let mut aim = bend(start).unwrap_or(goal);
        let (mut at, mut spent) = self.straight(start, aim, budget);
        let mut path = Path::to(at);
        while at == aim && at != goal && path.points().len() < Path::MAX_LEGS {
            aim = bend(at).unwrap_or(goal);
            let (next, cost) = self.straight(at, aim, budget - spent);
            match path.then(next) {
                Some(longer) if next != at => (path, at, spent) = (longer, next, spent + cost),
                _ => break,
            }
        }
        path
    }

    /// About how much movement the best route from `from` to `goal` takes.
    #[inline]
    pub(crate) fn march(&self, from: Point, goal: Point) -> Distance {
        let detour = self.routes.as_ref().map(|routes| routes.detour(from, goal));
        from.distance(goal) + detour.unwrap_or_default()
    }
}
