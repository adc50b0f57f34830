//! Turns "make for that point" into a legal move: for menus, typed orders and commanders alike.

use super::{Battle, Crowd, Formation, Neighbours, Order, Placing, Unit};
use crate::geometry::{Distance, Facing, Footprint, Path, Point};
use crate::terrain::Fare;
use crate::{Refusal, UnitId};

/// A move that has no room is tried again this much shorter, and then more so.
const BACK_OFF: Distance = Distance(175);
/// The room that a unit leaves when it goes beside another.
const ELBOW_ROOM: Distance = Distance(50);
/// Farther than any march.
const FAR: Distance = Distance::inches(300);

/// How a rule set's units move.
pub trait Moving: Placing {
    /// What a unit may spend on a move now, if it ends in `formation`; or its mean throw.
    fn pace(game: &Battle<Self>, unit: UnitId, formation: Formation) -> Distance;

    /// What it may spend on one that keeps wholly to the road.
    #[inline]
    fn road_pace(_game: &Battle<Self>, _unit: UnitId) -> Distance {
        Distance::ZERO
    }

    /// Where its move is measured from, if it can go anywhere.
    #[inline]
    fn origin(game: &Battle<Self>, unit: UnitId) -> Option<Point> {
        Some(game.centre(unit))
    }

    /// Any reason of the rules' own against a measured move along a path that is on the table.
    #[inline]
    fn judge_path(_game: &Battle<Self>, _unit: UnitId, _path: &Path) -> Result<(), Refusal> {
        Ok(())
    }

    /// The nearest to a `wanted` facing that it can take at the end of a path.
    #[inline]
    fn turned(_mover: &Mover<Self>, _path: &Path, wanted: Facing) -> Facing {
        wanted
    }

    /// A point to make for first, if something of the rules' own closes the best route to `goal`.
    #[inline]
    fn detour(_mover: &Mover<Self>, _goal: Point) -> Option<Point> {
        None
    }

    /// The path that it would take in place of the best one toward `goal`, for reasons of the rules' own.
    #[inline]
    fn steer(_mover: &Mover<Self>, _goal: Point, path: Path, _budget: Distance) -> Path {
        path
    }

    /// An order to go toward `stop`, as far as leaves it time to set its passenger down on the side
    /// toward `goal`.
    fn set_down(_mover: &Mover<Self>, _stop: Point, _goal: Point) -> Option<Order<Self>> {
        None
    }

    /// Whether a move is legal and sensible, given that the ground and the other units allow it.
    #[inline]
    fn allows(
        _mover: &Mover<Self>,
        _path: &Path,
        _facing: Facing,
        _formation: Formation,
        _manner: Self::Manner,
    ) -> bool {
        true
    }
}

/// One unit's movement, worked out for many goals.
pub struct Mover<'a, R: Placing> {
    /// The game.
    pub game: &'a Battle<R>,
    /// Those in its way.
    pub crowd: Crowd<'a, R>,
    /// The ground as it finds it.
    pub fare: Fare<'a>,
    /// The unit.
    pub unit: UnitId,
    /// How it stands.
    pub body: &'a Unit<R>,
    /// Where its moves begin.
    pub start: Point,
    /// The formation that it moves in unless it has a reason to change.
    pub formation: Formation,
    /// Its move in that formation.
    pub pace: Distance,
    /// The farthest that it could get, on the best of ground.
    pub reach: Distance,
    /// The nearest enemy.
    pub enemy: Option<UnitId>,
    /// What every move ends by facing.
    pub threat: Option<Point>,
    /// It has been told to take no heed of dangers on the way.
    pub heedless: bool,
    /// The ground that it covers in its formation.
    shape: Footprint,
    /// How far the ground is open all round.
    open: Distance,
}

/// A goal, and how to make for it.
#[derive(Clone, Copy)]
pub(super) struct Errand<M> {
    pub(super) goal: Point,
    /// Only a goal that may lie several moves away is worth a route.
    pub(super) routed: bool,
    pub(super) formation: Formation,
    pub(super) manner: M,
    /// It spends only half of its move.
    pub(super) halved: bool,
}

impl<'a, R: Moving> Mover<'a, R> {
    /// A move shorter than this is not worth making.
    pub(super) const SHORTEST: Distance = Distance(if R::FACING { 75 } else { 20 });

    /// `near` is room for its neighbours.
    #[inline]
    pub fn new(game: &'a Battle<R>, unit: UnitId, near: &'a mut Neighbours) -> Self {
        let (body, fare, formations) =
            (&game.state[unit], game.fare(unit), game.profile(unit).formations);
        // Where dice are dropped for a change of formation, a unit keeps the one that it has.
        let keeps = R::THROWN_MOVES || body.formation == Formation::Square;
        let formation = if keeps { body.formation } else { formations[0] };
        let (start, pace) =
            (R::origin(game, unit).unwrap_or(body.at()), R::pace(game, unit, formation));
        let shape = game.footprint(unit, start, body.footprint.facing, formation);
        let (mut most, mut radius) = (pace.max(R::road_pace(game, unit)), shape.radius());
        for &other in formations.iter().filter(|&&other| other != formation && !R::THROWN_MOVES) {
            most = most.max(R::pace(game, unit, other));
            radius = radius.max(game.footprint(unit, start, shape.facing, other).radius());
        }
        let reach = fare.reach(most);
        // A small base may crawl where it cannot pay, and set a passenger down beside it.
        let margin = radius + Distance::inches(if R::FACING { 1 } else { 13 });
        let crowd = match R::THROWN_MOVES {
            true => Crowd::everyone(game, unit),
            false => Crowd::within(game, unit, start, reach + margin, near),
        };
        let enemy = game.nearest_enemy(unit, start);
        let (threat, open) = (enemy.map(|enemy| game.centre(enemy)), fare.open_around(start));
        Self {
            game,
            crowd,
            fare,
            unit,
            body,
            start,
            formation,
            pace,
            reach,
            enemy,
            threat,
            heedless: false,
            shape,
            open,
        }
    }

    /// Where a straight move toward `goal` ends, if the ground is open all the way.
    #[inline]
    fn over_open_ground(&self, goal: Point, budget: Distance) -> Option<Point> {
        let start = self.start;
        let end = if start.within(goal, budget) { goal } else { start.toward(goal, budget) };
        ((end.x - start.x).abs().max((end.y - start.y).abs()) <= self.open.0).then_some(end)
    }

    /// How far `budget` goes straight toward `goal`.
    #[inline]
    pub fn straight(&self, goal: Point, budget: Distance) -> Point {
        self.over_open_ground(goal, budget)
            .unwrap_or_else(|| self.fare.straight(self.start, goal, budget).0)
    }

    /// How far it goes along the best route to `goal`, or to the nearest ground that would bear it,
    /// heedless of units.
    #[inline]
    pub fn route(&self, goal: Point, budget: Distance) -> Path {
        match self.over_open_ground(goal, budget) {
            Some(end) if end == goal || self.fare.runs_straight(self.start, goal) => Path::to(end),
            _ => self.fare.advance(self.start, self.fare.reachable(self.start, goal), budget),
        }
    }

    /// Whether it could go that way and end so, given that it can pay.
    #[inline(always)]
    pub(super) fn fits(
        &self,
        path: &Path,
        shape: &Footprint,
        formation: Formation,
        manner: R::Manner,
    ) -> bool {
        let end = shape.at(path.end());
        let clear = || {
            end.lies_in(self.game.table())
                && !self.crowd.overlaps(&end)
                && !self.crowd.bars(self.start, path)
                && R::judge_place(&self.crowd, self.unit, end.centre).is_ok()
        };
        (R::THROWN_MOVES || clear()) && R::allows(self, path, shape.facing, formation, manner)
    }

    /// Its move and its shape in a formation.
    #[inline]
    pub(super) fn drawn_up(&self, formation: Formation) -> (Distance, Footprint) {
        if formation == self.formation || R::THROWN_MOVES {
            return (self.pace, self.shape);
        }
        let (game, unit) = (self.game, self.unit);
        (
            R::pace(game, unit, formation),
            game.footprint(unit, self.start, self.shape.facing, formation),
        )
    }

    /// The way that it would take on an errand, before the other units are reckoned with.
    #[inline(always)]
    pub(super) fn way(&self, errand: &Errand<R::Manner>) -> Option<(Path, Footprint, Distance)> {
        let (pace, shape) = self.drawn_up(errand.formation);
        let budget = if errand.halved {
            pace / 2
        } else if R::THROWN_MOVES {
            pace * 5 / 2
        } else {
            pace
        };
        let margin = match R::FACING {
            true if errand.routed || R::THROWN_MOVES => {
                Point::new(shape.half_depth.0, shape.half_depth.0)
            }
            true => Point::new(shape.half_width.0, shape.half_width.0),
            false => shape.extent(),
        };
        let goal = self.game.table().shrunk(margin).clamp(errand.goal);
        let path = if R::THROWN_MOVES
            && self.fare.is_unbarred()
            && (!errand.routed || self.fare.runs_straight(self.start, goal))
        {
            Path::to(goal)
        } else if errand.routed {
            self.route(goal, budget)
        } else {
            Path::to(self.straight(goal, budget))
        };
        // A throw that a river or a palisade stops at once is not what its name says.
        let stopped = R::THROWN_MOVES
            && !errand.routed
            && path.end() != goal
            && self.start.within(path.end(), pace / 2);
        if stopped || (R::THROWN_MOVES && self.start.within(path.end(), Self::SHORTEST)) {
            return None;
        }
        let path = R::steer(self, goal, path, budget);
        let facing = self.facing_after(&path);
        (!self.start.within(path.end(), Self::SHORTEST)).then_some((
            path,
            Footprint { facing, ..shape },
            budget,
        ))
    }

    /// The way to look at the likely end of a path: at the threat, or else onward.
    #[inline]
    pub(crate) fn facing_after(&self, path: &Path) -> Facing {
        if !R::FACING {
            return Facing::NORTH;
        }
        let likely =
            if R::THROWN_MOVES { path.cut(self.start, self.pace).end() } else { path.end() };
        let (from, to) = self.threat.map_or((self.start, likely), |threat| (likely, threat));
        R::turned(self, path, Facing::between(from, to))
    }

    /// For a path that does not fit: one a little short of it or to either side that does, and `suits`.
    pub(super) fn instead(
        &self,
        (path, shape, budget): (Path, Footprint, Distance),
        errand: &Errand<R::Manner>,
        suits: impl Fn(Point) -> bool,
    ) -> Option<Path> {
        let (start, end, length) = (self.start, path.end(), path.length(self.start));
        let short = |by: Distance| {
            let cut = (by < length).then(|| path.cut(start, length - by))?;
            self.fare.cost(start, &cut).is_some_and(|cost| cost <= budget).then_some(cut)
        };
        let aside = |hand: i32| {
            let across = if R::FACING { shape.facing } else { Facing::between(start, end) };
            let offset = across.offset((shape.half_width * 2 + ELBOW_ROOM) * hand, Distance::ZERO);
            let instead =
                self.straight(self.game.table().shrunk(shape.extent()).clamp(end + offset), budget);
            // It must still go most of the way that its name says.
            (instead.distance_squared(end) * 3 <= start.distance_squared(end) * 2)
                .then(|| Path::to(instead))
        };
        let step = BACK_OFF.min(length / 3);
        let tries = (0..6).filter_map(|attempt| match attempt {
            0 if R::FACING => None,
            0 => short(step),
            1 | 2 => aside(3 - 2 * attempt),
            3 if R::FACING => short(length / 2),
            _ if R::FACING => None,
            3 | 4 => short(step * (attempt - 1)),
            _ => short(step * 8),
        });
        let worthwhile =
            |path: &Path| !start.within(path.end(), Self::SHORTEST) && suits(path.end());
        tries
            .filter(worthwhile)
            .find(|path| self.fits(path, &shape, errand.formation, errand.manner))
    }

    /// A legal way toward `goal` that spends at most `budget`, if there is any.
    pub fn toward(&self, goal: Point, budget: Distance) -> Option<Path> {
        let mover = Mover { pace: budget, crowd: self.crowd.clone(), ..*self };
        mover.step(goal).map(|(path, _)| path)
    }

    fn step(&self, goal: Point) -> Option<(Path, Facing)> {
        let errand = Errand {
            goal,
            routed: true,
            formation: self.formation,
            manner: Default::default(),
            halved: false,
        };
        let way @ (path, shape, _) = self.way(&errand)?;
        let fits = self.fits(&path, &shape, errand.formation, errand.manner);
        if fits { Some(path) } else { self.instead(way, &errand, |_| true) }
            .map(|path| (path, shape.facing))
    }

    /// The best step toward `goal`, by the real route, if it can take any.
    pub fn step_toward(&self, goal: Point) -> Option<Order<R>> {
        let (path, facing) = self.step(R::detour(self, goal).unwrap_or(goal))?;
        Some(Order::manoeuvre(self.unit, path, facing, self.formation, Default::default()))
    }

    /// The ways to exactly `goal` that it might take in this formation: straight, by the best route, and by
    /// road. A thrown move need only lead toward it.
    pub fn ways_to(&self, goal: Point, formation: Formation) -> impl Iterator<Item = Path> {
        let budget = if R::THROWN_MOVES { FAR } else { R::pace(self.game, self.unit, formation) };
        let fares =
            [(self.fare, budget), (self.fare.on_the_road(), R::road_pace(self.game, self.unit))];
        let possible = move |&(fare, budget): &(Fare, Distance)| {
            self.game.table().contains(goal)
                && self.start.within(goal, fare.reach(budget))
                && fare.admits(goal)
                && fare.way(self.start, goal).is_some()
        };
        let routes = fares
            .into_iter()
            .filter(possible)
            .map(move |(fare, budget)| fare.advance(self.start, goal, budget));
        let arrives =
            move |path: &Path| path.end() == goal || (R::THROWN_MOVES && path.end() != self.start);
        std::iter::once(Path::to(goal)).chain(routes.filter(arrives))
    }
}
