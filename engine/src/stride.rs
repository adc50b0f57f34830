//! A move as a commander asks for it. The battlefield makes a legal order of it, with no menu.

use crate::Posture;
use crate::geometry::{Distance, Point};

/// Where a unit should go, and how it should stand when it stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stride {
    /// What it makes for, by the real route. If it is there, it only turns or forms.
    pub goal: Point,
    /// What it ends by facing, if not the way that it goes.
    pub face: Option<Point>,
    /// The formation that it ends in, if it has such a one. Otherwise it keeps its own.
    pub posture: Option<Posture>,
    /// The farthest that it goes, if that is less than its move.
    pub limit: Option<Distance>,
}

impl Stride {
    /// As far as it can get toward `goal`.
    #[inline]
    pub fn to(goal: Point) -> Self {
        Self { goal, face: None, posture: None, limit: None }
    }

    /// The same, ending so.
    #[inline]
    pub fn ending(self, face: Option<Point>, posture: Option<Posture>) -> Self {
        Self { face, posture, ..self }
    }

    /// The same, going no farther than this.
    #[inline]
    pub fn at_most(self, limit: Option<Distance>) -> Self {
        Self { limit, ..self }
    }
}
