//! The table as each class of movers finds it, and how far a move takes them along the best route.
//!
//! Routes only say where to turn; a move along one is paid for at the mover's exact rates. Classes that
//! find the ground much alike therefore share them.

use super::atlas::{self, Survey};
use super::costs::{Closed, Costs, Square};
use super::routes::{Detail, Routes};
use super::{Ground, Rates, Surface};
use crate::bits::set_bits;
use crate::geometry::{Area, Distance, Facing, Path, Point};
use crate::memo::{Memo, next_serial, word};
use std::sync::Arc;

thread_local! {
    static ADVANCES: Memo<Path, 4, 2048> = const { Memo::new() };
}

/// A class of movers, as a rule set describes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gait {
    /// What it pays.
    pub rates: Rates,
    /// Routes to these points are exact. Others lead to within a few inches, then go straight.
    pub landmarks: Vec<Point>,
    /// How fine its routes are.
    pub detail: Detail,
    /// Whether a bridge can be closed to it. There are then at most eight.
    pub minds_bridges: bool,
    /// A circle of ground that it cannot enter.
    pub keeps_out_of: Option<(Point, Distance)>,
}

impl Gait {
    /// A class with these rates, and fine routes to the `landmarks`.
    pub fn new(rates: Rates, landmarks: Vec<Point>) -> Self {
        Self { rates, landmarks, detail: Detail::FINE, minds_bridges: false, keeps_out_of: None }
    }

    fn square(&self, ground: &Ground, point: Point) -> Square {
        let (plot, rates) = (ground.at(point), &self.rates);
        let barred = self.keeps_out_of.is_some_and(|(at, radius)| point.within(at, radius))
            || (!rates.floats && ground.is_staked(point));
        let bridge = plot.bridge.filter(|_| self.minds_bridges).map_or(0, |number| 1 << number);
        let road = plot.surface == Surface::Road && rates.road_bonus > Distance::ZERO;
        Square {
            rate: if barred { Rates::BARRED } else { rates.of(&plot) },
            contours: if rates.climb > Distance::ZERO { plot.contours } else { 0 },
            closed_by: Closed(bridge | if road { 0 } else { Closed::OFF_ROAD }),
        }
    }

    /// The rough costs that routes are made on, with some bridges closed. The best ground is open.
    fn rounded(&self, ground: &Ground, exact: &Costs, bridges: u8) -> Costs {
        let best = exact.best;
        Costs::new(ground.table, Distance::ZERO, |point| {
            let rate = exact.rate(point, Closed(bridges.into()));
            let halves = (2 * rate + best / 2) / best;
            let halves = if halves > 4 { halves.next_multiple_of(2) } else { halves };
            // Routes know no direction, so a climb is shared between the way up and the way down.
            let climbs = rate != Rates::BARRED
                && self.rates.climb > Distance::ZERO
                && ground.at(point).slope;
            let slope = if climbs { 2 * (2 * Rates::OPEN / best) } else { 0 };
            Square { rate: (halves + slope).min(42) * Rates::OPEN / 2, ..Square::default() }
        })
    }
}

/// The table as one class of movers finds it.
#[derive(Debug)]
pub struct Going {
    /// What it pays.
    pub rates: Rates,
    table: Area,
    costs: Costs,
    /// The rate of the table's usual ground.
    usual: u32,
    /// With every bridge open; then with none; then, if there are several, with each alone. There are
    /// no routes where the whole table is alike, and straight is always best.
    routes: Vec<Option<Arc<Routes>>>,
    /// A bit for each bridge that can be closed.
    bridges: u8,
    /// There is nowhere that it cannot go.
    unbarred: bool,
    serial: u64,
}

impl Going {
    /// One for each of `gaits`. Distinct routes are worked out side by side.
    pub fn for_each(ground: &Ground, gaits: &[Gait]) -> Vec<Self> {
        let (table, mut surveys) = (ground.table, Vec::<(Survey, Costs)>::new());
        let mut survey = |gait: &Gait, costs: Costs| {
            let (rates, landmarks) = (costs.rates().collect(), gait.landmarks.clone());
            let survey = Survey { table, rates, landmarks, detail: gait.detail };
            (!costs.is_uniform()).then(|| {
                surveys.iter().position(|(known, _)| *known == survey).unwrap_or_else(|| {
                    surveys.push((survey, costs));
                    surveys.len() - 1
                })
            })
        };
        let surveyed = Vec::from_iter(gaits.iter().map(|gait| {
            let costs = Costs::new(table, gait.rates.climb, |point| gait.square(ground, point));
            let count = if gait.minds_bridges { ground.bridges.len() } else { 0 };
            let singly = (0..count).filter(|_| count > 1).map(|bridge| !(1 << bridge));
            let closed = [0].into_iter().chain((count > 0).then_some(u8::MAX)).chain(singly);
            let numbers = Vec::from_iter(
                closed.map(|closed| survey(gait, gait.rounded(ground, &costs, closed))),
            );
            (gait.rates, costs, numbers, ((1_u16 << count) - 1) as u8)
        }));
        let routes = atlas::routes_of(&surveys);
        let going =
            |(rates, costs, numbers, bridges): (Rates, Costs, Vec<Option<usize>>, u8)| Self {
                routes: numbers.into_iter().map(|number| Some(routes[number?].clone())).collect(),
                usual: rates.on(Surface::Open, ground.all_mud).max(1),
                unbarred: costs.is_unbarred(),
                serial: next_serial(),
                rates,
                table,
                costs,
                bridges,
            };
        surveyed.into_iter().map(going).collect()
    }

    /// The ground now, when the bits of `closed` are the bridges that cannot be crossed.
    #[inline]
    pub fn fare(&self, closed: u8) -> Fare<'_> {
        Fare { going: self, closed: Closed(closed.into()) }
    }
}

/// The ground as one mover finds it now.
#[derive(Clone, Copy)]
pub struct Fare<'a> {
    going: &'a Going,
    closed: Closed,
}

impl<'a> Fare<'a> {
    /// What it pays.
    #[inline]
    pub fn rates(&self) -> &'a Rates {
        &self.going.rates
    }

    /// The same with all but the road barred, for a mover that has a road bonus.
    pub fn on_the_road(self) -> Self {
        Self { closed: Closed(self.closed.0 | Closed::OFF_ROAD), ..self }
    }

    /// Whether there is nowhere that it cannot go.
    #[inline]
    pub(crate) fn is_unbarred(&self) -> bool {
        self.going.unbarred && self.closed.0 == 0
    }

    /// Whether it can stand at `point`.
    #[inline]
    pub fn admits(&self, point: Point) -> bool {
        self.going.costs.rate(point, self.closed) != Rates::BARRED
    }

    /// The cost of a straight leg, or `None` if it is barred.
    #[inline]
    pub fn price(&self, from: Point, to: Point) -> Option<Distance> {
        self.going.costs.leg(from, to, self.closed)
    }

    /// The movement that `path` takes from `start`, or `None` if it is barred.
    #[inline]
    pub fn cost(&self, start: Point, path: &Path) -> Option<Distance> {
        path.legs(start)
            .try_fold(Distance::ZERO, |sum, (from, to)| Some(sum + self.price(from, to)?))
    }

    /// How far `budget` goes straight toward `goal`, and at what cost. What is barred stops it.
    #[inline]
    pub fn straight(&self, from: Point, goal: Point, budget: Distance) -> (Point, Distance) {
        self.going.costs.straight(from, goal, budget, self.closed)
    }

    /// How far `budget` could go over the best ground on the table.
    #[inline]
    pub fn reach(&self, budget: Distance) -> Distance {
        self.going.costs.reach(budget)
    }

    /// How far the ground is surely open in every direction from `point`.
    #[inline]
    pub(crate) fn open_around(&self, point: Point) -> Distance {
        self.going.costs.open_around(point, self.closed)
    }

    /// The point nearest to `goal`, on the way from it to `from`, where it could stand.
    #[inline]
    pub fn reachable(&self, from: Point, goal: Point) -> Point {
        if self.admits(goal) {
            return goal;
        }
        let mut back =
            (1..goal.distance(from).0 / 75).map(|step| goal.toward(from, Distance(75 * step)));
        back.find(|&point| self.admits(point)).unwrap_or(from)
    }

    /// Routes that keep off the closed bridges. With some open and some not, it takes the one open
    /// bridge that serves best.
    #[inline]
    fn routes(&self, from: Point, goal: Point) -> Option<&'a Routes> {
        let (Going { routes, bridges, .. }, closed) = (self.going, self.closed.0 as u8);
        if closed & bridges == 0 {
            return routes[0].as_deref();
        }
        let open = set_bits((bridges & !closed).into());
        let each = open.filter_map(|bridge| routes.get(2 + usize::from(bridge))?.as_deref());
        let best =
            each.min_by_key(|routes| routes.detour(from, goal).unwrap_or(Distance(i32::MAX)));
        best.or(routes[1].as_deref())
    }

    /// Whether the best route to `goal` has no bend that is known beforehand.
    #[inline]
    pub(crate) fn runs_straight(&self, from: Point, goal: Point) -> bool {
        let straight =
            |routes: &Routes| routes.bend(routes.locate(from), routes.locate(goal)).is_none();
        self.routes(from, goal).is_none_or(straight)
    }

    /// About how long the best route to `goal` is, in inches of the table's usual ground; `None` if
    /// there is none.
    #[inline]
    pub fn way(&self, from: Point, goal: Point) -> Option<Distance> {
        let detour = self
            .routes(from, goal)
            .map_or(Some(Distance::ZERO), |routes| routes.detour(from, goal))?;
        let (length, best, usual) =
            (from.distance(goal) + detour, self.going.costs.best, self.going.usual);
        Some(if best == usual {
            length
        } else {
            Distance((length.0 as f32 * best as f32 / usual as f32) as i32)
        })
    }

    /// How far `budget` goes along the best route to `goal`.
    #[inline]
    pub fn advance(&self, start: Point, goal: Point, budget: Distance) -> Path {
        let Some(routes) = self.routes(start, goal) else {
            return Path::to(self.straight(start, goal, budget).0);
        };
        let closed = u64::from(self.closed.0);
        let key =
            [self.going.serial, word(start), word(goal), closed << 32 | u64::from(budget.0 as u32)];
        ADVANCES.with(|known| known.get_or(key, || self.follow(routes, start, goal, budget)))
    }

    /// The bends of the whole of that route, and then `goal`.
    pub(crate) fn route(&self, start: Point, goal: Point) -> Vec<Point> {
        let (mut points, mut at) = (Vec::new(), start);
        while at != goal && points.len() < 8 * Path::MAX_LEGS {
            let path = self.advance(at, goal, Distance::inches(500));
            points.extend(path.points());
            at = path.end();
        }
        points.push(goal);
        points.dedup();
        points
    }

    fn follow(&self, routes: &Routes, start: Point, goal: Point, budget: Distance) -> Path {
        let (mut at, mut spent, mut turns) = self.leg(routes, start, goal, budget);
        let mut path = Path::to(at);
        while turns && path.points().len() < Path::MAX_LEGS {
            let (next, cost, turns_again) = self.leg(routes, at, goal, budget - spent);
            match path.then(next) {
                Some(longer) if next != at => path = longer,
                _ => break,
            }
            (at, spent, turns) = (next, spent + cost, turns_again);
        }
        path
    }

    /// Whether a leg cost more than the table's usual ground would.
    #[inline]
    fn is_slow(&self, from: Point, to: Point, cost: Distance) -> bool {
        let as_usual = i64::from(from.distance(to).0 + 2) * i64::from(self.going.usual);
        i64::from(cost.0) * i64::from(Rates::OPEN) > as_usual
    }

    /// The next straight piece of a route: its end, its cost, and whether it ends at a bend.
    #[inline]
    fn leg(
        &self,
        routes: &Routes,
        from: Point,
        goal: Point,
        budget: Distance,
    ) -> (Point, Distance, bool) {
        let toward = |aim| {
            let (end, cost) = self.straight(from, aim, budget);
            (end, cost, end == aim && end != goal)
        };
        let clear = || {
            let easy = |cost| cost <= budget && !self.is_slow(from, goal, cost);
            from.within(goal, budget) && self.price(from, goal).is_some_and(easy)
        };
        let bend = routes.bend(routes.locate(from), routes.locate(goal)).filter(|_| !clear());
        let aim = bend.unwrap_or(goal);
        let direct @ (end, cost, _) = toward(aim);
        let barred = end != aim && budget - cost > Distance::inches(1);
        // A climb is dear, but there is seldom a way round the last of it.
        let slowed =
            bend.is_none() && self.rates().climb == Distance::ZERO && self.is_slow(from, end, cost);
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
        let direct = self.price(from, goal).unwrap_or(Distance(i32::MAX));
        let via = |bend| Some((self.price(from, bend)? + self.price(bend, goal)?, bend));
        // A unit on a river's bank may have to step away from it first.
        let aside = Facing::between(from, goal).offset(Distance::inches(2), Distance::ZERO);
        let steps = [from + aside, from - aside]
            .into_iter()
            .filter(|&step| direct.0 == i32::MAX && self.going.table.contains(step));
        let bends =
            routes.last_bends(from, goal).into_iter().filter(|&bend| bend != from).chain(steps);
        let best = bends.filter_map(via).min_by_key(|&(cost, _)| cost);
        best.filter(|&(cost, _)| cost + Distance(50) < direct).map(|(_, bend)| bend)
    }
}
