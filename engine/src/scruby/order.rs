//! The one order that is these rules' own.

use crate::battlefield;
use crate::battlefield::OrderOutline;
use serde::{Deserialize, Serialize};

/// A decision that only this game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum OwnOrder {
    /// Having won the initiative, moves `first` or second.
    Initiative { first: bool },
}

impl battlefield::OwnOrder for OwnOrder {
    #[inline]
    fn outline(&self) -> OrderOutline {
        let Self::Initiative { first } = *self;
        OrderOutline::new("initiative", None, [first.into(), 0])
    }
}
