//! What the ground costs one class of troops to cross, and how far a move takes them.

use super::grid::{Grid, SQUARE, strides};
use super::routes::Routes;
use super::{Terrain, TerrainKind};
use crate::geometry::{Area, Distance, Facing, Path, Point};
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
    table: Area,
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
        let table = terrain.table();
        let costs = Costs(Grid::new(table, |point| rate(terrain.at(point))));
        let varied = terrain.features().iter().any(|feature| rate(feature.kind) != Rate::NORMAL);
        let routes = varied.then(|| Routes::new(table, &costs, landmarks));
        Self { table, costs, routes }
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

    /// How far the ground is surely open in every direction from `point`.
    #[inline]
    pub(crate) fn open_around(&self, point: Point) -> Distance {
        let (rate, rings) = self.costs.0.probe(point);
        Distance(if rate == Rate::NORMAL { rings * SQUARE } else { 0 })
    }

    /// Whether the best route to `goal` has no bend that is known beforehand.
    #[inline]
    pub(crate) fn runs_straight(&self, from: Point, goal: Point) -> bool {
        self.routes
            .as_ref()
            .is_none_or(|routes| routes.bend(routes.locate(from), routes.locate(goal)).is_none())
    }

    /// How far `budget` goes along the best route to `goal`.
    #[inline]
    pub(crate) fn advance(&self, start: Point, goal: Point, budget: Distance) -> Path {
        let (mut at, mut spent, mut turns) = self.leg(start, goal, budget);
        let mut path = Path::to(at);
        while turns && path.points().len() < Path::MAX_LEGS {
            let (next, cost, turns_again) = self.leg(at, goal, budget - spent);
            match path.then(next) {
                Some(longer) if next != at => path = longer,
                _ => break,
            }
            (at, spent, turns) = (next, spent + cost, turns_again);
        }
        path
    }

    /// The next straight piece of a route: its end, its cost, and whether it ends at a bend.
    #[inline]
    fn leg(&self, from: Point, goal: Point, budget: Distance) -> (Point, Distance, bool) {
        let toward = |aim| {
            let (end, cost) = self.straight(from, aim, budget);
            (end, cost, end == aim && end != goal)
        };
        let Some(routes) = &self.routes else { return toward(goal) };
        let clear = || {
            from.within(goal, budget) && self.costs.of_leg(from, goal) == Some(from.distance(goal))
        };
        let bend = routes.bend(routes.locate(from), routes.locate(goal)).filter(|_| !clear());
        let aim = bend.unwrap_or(goal);
        let direct @ (end, cost, _) = toward(aim);
        let barred = end != aim && budget - cost > Distance::inches(1);
        let slowed = bend.is_none() && from.within(end, cost - Distance(2));
        if !barred && !slowed {
            return direct;
        }
        let best = self.way_round(routes, from, aim).map_or(direct, toward);
        // Caught on a corner of the bank, it makes for the point whose signpost it is following.
        if barred && from.within(best.0, Distance(25)) {
            toward(routes.node_near(from))
        } else {
            best
        }
    }

    /// A hub's routes miss what lies between it and a goal near it. This looks for one bend that
    /// beats the straight line.
    #[cold]
    fn way_round(&self, routes: &Routes, from: Point, goal: Point) -> Option<Point> {
        let direct = self.costs.of_leg(from, goal).unwrap_or(Distance(i32::MAX));
        let via =
            |bend| Some((self.costs.of_leg(from, bend)? + self.costs.of_leg(bend, goal)?, bend));
        // A unit on a river's bank may have to step away from it first.
        let aside = Facing::between(from, goal).offset(Distance::inches(2), Distance::ZERO);
        let steps = [from + aside, from - aside]
            .into_iter()
            .filter(|&step| direct.0 == i32::MAX && self.table.contains(step));
        let bends =
            routes.last_bends(from, goal).into_iter().filter(|&bend| bend != from).chain(steps);
        let best = bends.filter_map(via).min_by_key(|&(cost, _)| cost);
        best.filter(|&(cost, _)| cost + Distance(50) < direct).map(|(_, bend)| bend)
    }

    /// About how much movement the best route from `from` to `goal` takes.
    #[inline]
    pub(crate) fn march(&self, from: Point, goal: Point) -> Distance {
        let detour = self.routes.as_ref().map(|routes| routes.detour(from, goal));
        from.distance(goal) + detour.unwrap_or_default()
    }
}
