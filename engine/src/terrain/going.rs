//! What the ground costs one class of troops to cross, and how far a move takes them.

use super::atlas::{self, Survey};
use super::grid::{Grid, SQUARE, strides};
use super::routes::{Detail, Routes};
use super::{Terrain, TerrainKind};
use crate::geometry::{Area, Distance, Facing, Path, Point};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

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
        let (rate, reach) = self.0.probe_toward(from, to);
        if reach >= strides {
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

/// What a mover pays to follow a route, where that is finer than the rates that routes are made on.
pub(crate) trait Tariff {
    /// The cost of a straight leg, or `None` if it is barred.
    fn price(&self, from: Point, to: Point) -> Option<Distance>;

    /// How far `budget` goes straight toward `goal`, and at what cost.
    fn straight(&self, from: Point, goal: Point, budget: Distance) -> (Point, Distance);

    /// Whether no route could do better than to go straight there.
    fn goes_direct(&self, from: Point, goal: Point, budget: Distance) -> bool;

    /// Whether a leg cost so much that a way round is worth looking for.
    fn is_slow(&self, from: Point, to: Point, cost: Distance) -> bool;
}

impl Tariff for Costs {
    #[inline]
    fn price(&self, from: Point, to: Point) -> Option<Distance> {
        self.of_leg(from, to)
    }

    #[inline]
    fn straight(&self, from: Point, goal: Point, budget: Distance) -> (Point, Distance) {
        let mut to = if from.within(goal, budget) { goal } else { from.toward(goal, budget) };
        // A shorter leg is sampled at other places, so each guess is priced again.
        for caution in [0.99, 0.9, 0.75, 0.5] {
            match self.of_leg(from, to) {
                Some(cost) if cost <= budget => return (to, cost),
                _ => to = from + (to - from).scaled(self.affordable(from, to, budget) * caution),
            }
        }
        (from, Distance::ZERO)
    }

    #[inline]
    fn goes_direct(&self, from: Point, goal: Point, budget: Distance) -> bool {
        from.within(goal, budget) && self.of_leg(from, goal) == Some(from.distance(goal))
    }

    #[inline]
    fn is_slow(&self, from: Point, to: Point, cost: Distance) -> bool {
        from.within(to, cost - Distance(2))
    }
}

/// The table as one class of troops finds it.
#[derive(Debug)]
pub(crate) struct Going {
    table: Area,
    costs: Costs,
    /// Absent where the whole table is alike, and straight is always best.
    routes: Option<Arc<Routes>>,
}

impl Going {
    /// Routes to the `landmarks` are exact; others lead to within a few inches, then go straight.
    pub(crate) fn new(
        terrain: &Terrain,
        landmarks: &[Point],
        rate: impl Fn(TerrainKind) -> Rate,
    ) -> Self {
        let varied = terrain.features().iter().any(|feature| rate(feature.kind) != Rate::NORMAL);
        let landmarks = Some(landmarks).filter(|_| varied);
        Self::from_rates(terrain.table(), landmarks, Detail::FINE, |point| rate(terrain.at(point)))
    }

    /// As [`new`](Self::new), with a rate for each point. With no `landmarks` there are no routes.
    pub(crate) fn from_rates(
        table: Area,
        landmarks: Option<&[Point]>,
        detail: Detail,
        rate: impl Fn(Point) -> Rate,
    ) -> Self {
        let costs = Costs(Grid::new(table, rate));
        let routes = landmarks.map(|landmarks| {
            let rates = costs.0.values().collect();
            let survey = Survey { table, rates, landmarks: landmarks.into(), detail };
            atlas::routes(survey, || Routes::new(table, &costs, landmarks, detail))
        });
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
        self.costs.straight(from, goal, budget)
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
        self.advance_by(&self.costs, start, goal, budget)
    }

    /// As [`advance`](Self::advance), paying by `tariff`.
    #[inline]
    pub(crate) fn advance_by(
        &self,
        tariff: &impl Tariff,
        start: Point,
        goal: Point,
        budget: Distance,
    ) -> Path {
        let (mut at, mut spent, mut turns) = self.leg(tariff, start, goal, budget);
        let mut path = Path::to(at);
        while turns && path.points().len() < Path::MAX_LEGS {
            let (next, cost, turns_again) = self.leg(tariff, at, goal, budget - spent);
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
    fn leg(
        &self,
        tariff: &impl Tariff,
        from: Point,
        goal: Point,
        budget: Distance,
    ) -> (Point, Distance, bool) {
        let toward = |aim| {
            let (end, cost) = tariff.straight(from, aim, budget);
            (end, cost, end == aim && end != goal)
        };
        let Some(routes) = &self.routes else { return toward(goal) };
        let clear = || tariff.goes_direct(from, goal, budget);
        let bend = routes.bend(routes.locate(from), routes.locate(goal)).filter(|_| !clear());
        let aim = bend.unwrap_or(goal);
        let direct @ (end, cost, _) = toward(aim);
        let barred = end != aim && budget - cost > Distance::inches(1);
        let slowed = bend.is_none() && tariff.is_slow(from, end, cost);
        if !barred && !slowed {
            return direct;
        }
        let best = self.way_round(tariff, routes, from, aim).map_or(direct, toward);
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
    fn way_round(
        &self,
        tariff: &impl Tariff,
        routes: &Routes,
        from: Point,
        goal: Point,
    ) -> Option<Point> {
        let direct = tariff.price(from, goal).unwrap_or(Distance(i32::MAX));
        let via = |bend| Some((tariff.price(from, bend)? + tariff.price(bend, goal)?, bend));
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
        self.way(from, goal).unwrap_or_else(|| from.distance(goal))
    }

    /// As [`march`](Self::march), but `None` where no route leads there.
    #[inline]
    pub(crate) fn way(&self, from: Point, goal: Point) -> Option<Distance> {
        let detour = |routes: &Routes| routes.detour(from, goal);
        Some(from.distance(goal) + self.routes.as_deref().map_or(Some(Distance::ZERO), detour)?)
    }
}
