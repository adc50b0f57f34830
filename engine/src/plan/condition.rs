//! The small language in which a plan says when.

use super::Site;
use crate::{Presence, Side, View, Wargame};
use serde::{Deserialize, Serialize};

/// Something that is so, or is not, at any moment of a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Condition {
    /// From the start of this turn on.
    Turn(u16),
    /// While a side holds the objective of this number.
    Holds(Side, usize),
    /// While one of a side's units is there.
    Reaches(Side, Site),
    /// Once a side has lost this share of its worth.
    Lost(Side, f32),
    /// While all of these do.
    All(Vec<Condition>),
    /// While any of these does.
    Any(Vec<Condition>),
    /// While this does not.
    Not(Box<Condition>),
}

impl Condition {
    /// Whether it is so, for all that a side knows.
    pub fn holds<G: Wargame>(&self, view: View<G>) -> bool {
        match *self {
            Self::Turn(turn) => view.standing().turn >= turn,
            Self::Holds(side, objective) => view.holder(objective) == Some(side),
            Self::Reaches(side, site) => view.units().any(|unit| {
                let known = match unit.presence {
                    Presence::OnTable => true,
                    Presence::Hidden => side == view.side(),
                    _ => false,
                };
                known && unit.side == side && site.contains(view.board(), unit.footprint.centre)
            }),
            Self::Lost(side, share) => view.lost(side) >= share,
            Self::All(ref all) => all.iter().all(|each| each.holds(view)),
            Self::Any(ref any) => any.iter().any(|each| each.holds(view)),
            Self::Not(ref other) => !other.holds(view),
        }
    }
}
