//! The way a unit takes in one move.

use super::{Distance, Point};
use serde::{Deserialize, Serialize};

/// One to three straight legs, given by their ends. In JSON it is a list of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Point>", into = "Vec<Point>")]
pub struct Path {
    points: [Point; Self::MAX_LEGS],
    legs: u8,
}

impl Path {
    /// The most legs in one move.
    pub const MAX_LEGS: usize = 3;

    /// Straight to `end`.
    #[inline]
    pub fn to(end: Point) -> Self {
        Self { points: [end; Self::MAX_LEGS], legs: 1 }
    }

    /// The path with one more leg, if it has room.
    #[inline]
    pub fn then(mut self, end: Point) -> Option<Self> {
        let legs = usize::from(self.legs);
        if legs == Self::MAX_LEGS {
            return None;
        }
        self.points[legs..].fill(end);
        self.legs += 1;
        Some(self)
    }

    /// Where it ends.
    #[inline]
    pub fn end(&self) -> Point {
        self.points[Self::MAX_LEGS - 1]
    }

    /// The end of each leg.
    #[inline]
    pub fn points(&self) -> &[Point] {
        &self.points[..usize::from(self.legs)]
    }

    /// Both ends of each leg, for a unit that stands at `start`.
    #[inline]
    pub fn legs(&self, start: Point) -> impl Iterator<Item = (Point, Point)> {
        let mut from = start;
        self.points().iter().map(move |&to| (std::mem::replace(&mut from, to), to))
    }

    /// How far it is from `start` to its end.
    #[inline]
    pub fn length(&self, start: Point) -> Distance {
        Distance(self.legs(start).map(|(from, to)| from.distance(to).0).sum())
    }

    /// As much of it as `length` covers.
    #[inline]
    pub fn cut(mut self, start: Point, mut length: Distance) -> Self {
        let mut from = start;
        for leg in 0..self.legs {
            let to = self.points[usize::from(leg)];
            if !from.within(to, length) {
                self.points[usize::from(leg)..].fill(from.toward(to, length));
                self.legs = leg + 1;
                break;
            }
            (from, length) = (to, length - from.distance(to));
        }
        self
    }
}

impl TryFrom<Vec<Point>> for Path {
    type Error = &'static str;

    fn try_from(points: Vec<Point>) -> Result<Self, Self::Error> {
        let (&first, rest) = points.split_first().ok_or("a path needs an end")?;
        let path = rest.iter().try_fold(Self::to(first), |path, &end| path.then(end));
        path.ok_or("a move has at most three legs")
    }
}

impl From<Path> for Vec<Point> {
    fn from(path: Path) -> Self {
        path.points().to_vec()
    }
}
