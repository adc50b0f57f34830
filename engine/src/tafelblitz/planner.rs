//! Turns "make for that point" into a legal path, for menus and typed orders.

use super::Tafelblitz;
use super::course::Course;
use super::crowd::{Crowd, Neighbours};
use super::going::{Fare, OPEN};
use super::movement::Trip;
use super::state::Errand;
use crate::geometry::{Distance, Path, Point};
use crate::memo::{Memo, word};
use crate::terrain::Tariff;
use crate::{Refusal, UnitId};

/// A move that ends on somebody is tried again this much shorter, up to this many times.
const BACK_OFF: (Distance, i32) = (Distance(175), 5);
/// The room that a way round a minefield leaves to spare.
const WIDE_OF_MINES: Distance = Distance(50);
/// The same for a way to an exact point, which may need every inch.
const CLEAR_OF_MINES: Distance = Distance(10);

thread_local! {
    static ROUTES: Memo<Path, 4, 2048> = const { Memo::new() };
}

/// One unit's movement, worked out for many goals.
pub(super) struct Planner<'a> {
    pub(super) game: &'a Tafelblitz,
    pub(super) crowd: Crowd<'a>,
    pub(super) unit: UnitId,
    pub(super) start: Point,
    pub(super) fare: Fare<'a>,
    /// What is left of its move off the road, and wholly on it.
    pub(super) allowance: [Distance; 2],
    /// The farthest that it could get, on the best of ground.
    pub(super) reach: Distance,
    /// It has been told to go through known mines.
    pub(super) heedless: bool,
}

impl<'a> Planner<'a> {
    #[inline]
    pub(super) fn new(game: &'a Tafelblitz, unit: UnitId, near: &'a mut Neighbours) -> Self {
        let (allowance, base, fare) = (game.allowance(unit), game.base(unit), game.fare(unit));
        let reach = Distance(
            (i64::from(allowance[1].0) * i64::from(OPEN) / i64::from(fare.rates.best())) as i32,
        );
        let reach = reach.max(game.fixed.chart.movement.least);
        // The margin has room for a passenger beside it.
        let margin = Distance(2 * (base.half.x + base.half.y)) + Distance::inches(12);
        // With an umpire's leave, a move may end anywhere.
        let crowd = if game.state.rulings.allows(unit) {
            Crowd::everyone(game, unit)
        } else {
            Crowd::within(game, unit, base.grown(reach + margin), near)
        };
        Self { game, crowd, unit, start: base.centre, fare, allowance, reach, heedless: false }
    }

    #[inline]
    pub(super) fn judge(&self, path: Path, errand: Errand) -> Result<Trip, Refusal> {
        self.game.judge_trip(&self.crowd, path, errand)
    }

    /// How far `budget` goes along the best route to `goal`, heedless of units and mines.
    #[inline]
    pub(super) fn route(&self, fare: &Fare, goal: Point, budget: Distance) -> Path {
        let (game, muster) = (self.game, self.game.muster(self.unit));
        let goal = Tafelblitz::reachable(
            &self.fare,
            self.start,
            game.table().shrunk(muster.half).clamp(goal),
        );
        let mover =
            u64::from(self.unit.0) << 16 | u64::from(fare.closed) << 8 | u64::from(fare.road_only);
        let terms = mover << 32 | u64::from(budget.0 as u32);
        let key = [game.fixed.board.terrain.serial, word(self.start), word(goal), terms];
        let plan = || {
            let going = game.fixed.routes.going(muster.network, fare.closed, self.start, goal);
            going.advance_by(fare, self.start, goal, budget)
        };
        ROUTES.with(|routes| routes.get_or(key, plan))
    }

    /// A legal move toward `goal` that spends at most `budget`, if there is any.
    #[inline]
    pub(super) fn toward(&self, goal: Point, budget: Distance) -> Option<Path> {
        let (path, least) =
            (self.route(&self.fare, goal, budget), self.game.fixed.chart.movement.least);
        if self.start.within(path.end(), least - Distance(5)) && !self.start.within(goal, least) {
            // The least move is open to it whatever the ground costs (9).
            let ahead = self.route(&self.fare, goal, Distance::inches(400)).points()[0];
            let crawl = Path::to(self.start.toward(ahead, least));
            if self.judge(crawl, Errand::Move).is_ok() {
                return Some(crawl);
            }
        }
        self.fit(self.round_mines(path, budget))
    }

    /// The path, cut short if need be so that it passes no enemy and ends where there is room.
    #[inline]
    pub(super) fn fit(&self, path: Path) -> Option<Path> {
        let clear =
            |path: &Path| self.crowd.has_room(path.end()) && !self.crowd.bars(self.start, path);
        if self.start.within(path.end(), Distance(20)) {
            return None;
        }
        if clear(&path) {
            return Some(path);
        }
        let course = Course::new(self.start, path);
        let step = BACK_OFF.0.min(Distance(i32::from(course.stages) * 9));
        let stages =
            (1..=BACK_OFF.1).map_while(|times| course.short_by(step * times * (1 + times / 4)));
        stages
            .map(|stage| course.cut(stage))
            .find(|path| clear(path) && self.judge(*path, Errand::Move).is_ok())
    }

    /// The first minefield on a path that the unit's side knows of, and the stage where it begins.
    #[inline]
    fn mined(&self, path: Path) -> Option<(u16, UnitId)> {
        let game = self.game;
        let mut known = game.fields_known_to(game.side(self.unit)).peekable();
        known.peek()?;
        let course = Course::new(self.start, path);
        known
            .filter_map(|field| {
                Some((course.enters(0, &game.field(field), game.tread(self.unit))?, field))
            })
            .min()
    }

    pub(super) fn is_unmined(&self, path: Path) -> bool {
        self.mined(path).is_none()
    }

    /// A way round the end of a known minefield or, failing that, a halt short of it.
    #[inline]
    fn round_mines(&self, path: Path, budget: Distance) -> Path {
        let Some((stage, field)) = self.mined(path) else { return path };
        let (ground, goal) = (self.game.field(field), path.end());
        let margin = self.game.tread(self.unit) + WIDE_OF_MINES;
        let front = if ground.local(self.start).y > 0 { 1 } else { -1 };
        let way = |hand: i32| {
            let corner = |side: i32| {
                ground.centre
                    + ground.facing.offset(
                        (ground.half_width + margin) * hand,
                        (ground.half_depth + margin) * side,
                    )
            };
            let (mut at, mut left, mut way) = (self.start, budget, None::<Path>);
            for aim in [corner(front), corner(-front), goal].map(|aim| self.game.table().clamp(aim))
            {
                let (end, cost) = self.fare.straight(at, aim, left);
                way = way.and_then(|way| way.then(end)).or(Some(Path::to(end)));
                (at, left) = (end, left - cost);
                if end != aim {
                    break;
                }
            }
            way.filter(|&way| self.is_unmined(way) && !self.start.within(way.end(), Distance(50)))
        };
        let best = [1, -1].into_iter().filter_map(way).min_by_key(|way| way.end().distance(goal));
        let halt = || Course::new(self.start, path).cut(stage.saturating_sub(2));
        best.or_else(|| Some(halt()).filter(|&path| self.judge(path, Errand::Move).is_ok()))
            .unwrap_or(Path::to(self.start))
    }

    /// A move that ends exactly at `goal` on an errand, round known mines if it can.
    #[inline]
    pub(super) fn exactly(&self, goal: Point, errand: Errand) -> Result<Trip, Refusal> {
        let trip = self.directly(goal, errand)?;
        let mined = !self.heedless && !self.is_unmined(trip.path);
        Ok(mined.then(|| self.by_a_detour(goal, errand)).flatten().unwrap_or(trip))
    }

    /// The cheapest legal move to `goal` by one or two corners of a known minefield, that enters none.
    #[cold]
    fn by_a_detour(&self, goal: Point, errand: Errand) -> Option<Trip> {
        let (game, margin) = (self.game, self.game.tread(self.unit) + CLEAR_OF_MINES);
        let fields = game.fields_known_to(game.side(self.unit)).map(|field| game.field(field));
        let ways = fields.filter(|field| field.within(self.start, self.reach)).flat_map(|field| {
            let corners = [(1, 1), (1, -1), (-1, -1), (-1, 1)].map(|(hand, side)| {
                let (across, deep) = (field.half_width + margin, field.half_depth + margin);
                field.centre + field.facing.offset(across * hand, deep * side)
            });
            (0..4).flat_map(move |corner| {
                let first = Path::to(corners[corner]);
                let on_to = |turn: usize| first.then(corners[(corner + turn) % 4]);
                [Some(first), on_to(1), on_to(3)].map(|way| way?.then(goal))
            })
        });
        let trips = ways.flatten().filter_map(|path| self.judge(path, errand).ok());
        trips.filter(|trip| self.is_unmined(trip.path)).min_by_key(|trip| trip.cost)
    }

    /// Straight to `goal` if that will do, or else by the best route, heedless of mines. The refusal
    /// is that of the straight line.
    #[inline]
    fn directly(&self, goal: Point, errand: Errand) -> Result<Trip, Refusal> {
        self.judge(Path::to(goal), errand).or_else(|refusal| {
            let possible = self.start.within(goal, self.reach) && self.crowd.has_room(goal);
            let fares = [self.fare, self.fare.on_the_road()].into_iter().zip(self.allowance);
            let routes = fares
                .filter(|(fare, _)| possible && fare.admits(goal))
                .map(|(fare, budget)| self.route(&fare, goal, budget));
            routes
                .filter(|path| path.end() == goal)
                .find_map(|path| self.judge(path, errand).ok())
                .ok_or(refusal)
        })
    }

    /// A move on an errand that ends touching `other`. A unit that touches it already stays.
    pub(super) fn up_to(&self, other: UnitId, errand: Errand) -> Result<Trip, Refusal> {
        let (base, theirs) = (self.game.base(self.unit), self.game.base(other));
        let berths = theirs.berths(base);
        let first =
            if base.within(theirs, self.game.fixed.chart.touch) { self.start } else { berths[0] };
        let safe = |trip: &Trip| self.heedless || self.is_unmined(trip.path);
        let nearest = self.exactly(first, errand);
        if nearest.as_ref().is_ok_and(safe) {
            return nearest;
        }
        let others = berths[1..]
            .iter()
            .filter(|&&berth| self.start.within(berth, self.reach) && self.crowd.has_room(berth));
        let mut others = others.take(2).filter_map(|&berth| self.exactly(berth, errand).ok());
        others
            .clone()
            .find(safe)
            .map_or_else(|| nearest.or_else(|why| others.next().ok_or(why)), Ok)
    }
}
