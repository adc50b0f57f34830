//! The ways that a unit can be drawn up. A rule set says which it has, and what ground each covers.

use crate::Posture;
use serde::{Deserialize, Serialize};

/// How a unit's stands or figures are arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Formation {
    /// Shoulder to shoulder.
    Close,
    /// Spread out.
    Open,
    /// Facing all ways.
    Square,
    /// Narrow, for the march.
    Column,
    /// A deep crowd, for the charge.
    Mass,
    /// The one formation of troops that have no drill for any other.
    Line,
    /// Shoulder to shoulder, under the name that Scruby gives it.
    Closed,
    /// None at all, where facing has no effect.
    #[default]
    Dispersed,
}

impl Formation {
    /// How many there are.
    pub const COUNT: usize = 8;
    /// Those that an order can name.
    pub const NAMED: [Self; 7] =
        [Self::Close, Self::Open, Self::Square, Self::Column, Self::Mass, Self::Line, Self::Closed];

    /// Its name in files and orders.
    pub fn name(self) -> &'static str {
        ["close", "open", "square", "column", "mass", "line", "closed", "dispersed"][self as usize]
    }

    /// Each of `formations` with its name.
    pub fn named(formations: &[Self]) -> impl Iterator<Item = (&'static str, Self)> + Clone {
        formations.iter().map(|&formation| (formation.name(), formation))
    }

    /// The name as it follows "in".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Close => "close order",
            Self::Closed => "closed order",
            Self::Open => "open order",
            Self::Mass => "a mass",
            _ => self.name(),
        }
    }

    /// Whether it is a line of battle, by any of its names.
    pub(super) fn is_line(self) -> bool {
        matches!(self, Self::Close | Self::Closed | Self::Line)
    }

    /// What it is good for.
    #[inline]
    pub fn posture(self) -> Posture {
        use Posture::*;
        [Close, Open, Square, Column, Close, Close, Close, Dispersed][self as usize]
    }
}
