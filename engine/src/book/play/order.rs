//! The orders that are a book's own.

use crate::battlefield::OrderOutline;
use crate::{UnitId, battlefield};
use serde::{Deserialize, Serialize};

/// A decision that only books have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum OwnOrder {
    /// Having won the initiative, moves `first` or second.
    Initiative { first: bool },
    /// Picks the unit that acts next. An order given straight to a unit picks it too.
    Activate { unit: UnitId },
    /// Tries to rally.
    Rally { unit: UnitId },
}

impl battlefield::OwnOrder for OwnOrder {
    #[inline]
    fn outline(&self) -> OrderOutline {
        match *self {
            Self::Initiative { first } => OrderOutline::new("initiative", None, [first.into(), 0]),
            Self::Activate { unit } => OrderOutline::new("activate", unit, [0, 0]),
            Self::Rally { unit } => OrderOutline::new("rally", unit, [0, 0]),
        }
    }
}
