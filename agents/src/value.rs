//! How a game should end, and what search makes of that.

use sandtable_engine::Side;

/// The part of a value that comes from the margin rather than the result, so that an agent plays on
/// sensibly when far ahead or behind.
const MARGIN_SHARE: f32 = 0.5;

/// How a game should end, for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// Its final lead, in telling leads.
    pub lead: f32,
    /// Its expected score, from 0 to 1.
    pub score: f32,
}

impl Value {
    /// Both in one number from 0 to 1, for search.
    pub fn worth(self) -> f32 {
        MARGIN_SHARE * logistic(self.lead) + (1.0 - MARGIN_SHARE) * self.score
    }

    /// The first side's value as `side` would put it, or the other way round.
    pub(crate) fn seen_by(self, side: Side) -> Self {
        if side == Side::First { self } else { Self { lead: -self.lead, score: 1.0 - self.score } }
    }

    /// This part of the way to another.
    pub(crate) fn toward(self, other: Self, part: f32) -> Self {
        Self {
            lead: self.lead + part * (other.lead - self.lead),
            score: self.score + part * (other.score - self.score),
        }
    }
}

pub(crate) fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-x))
}

/// An S-curve from -1 to 1.
#[inline]
pub(crate) fn ogive(x: f32) -> f32 {
    x / (1.0 + x * x).sqrt()
}
