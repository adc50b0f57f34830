//! Intervals, the sequential test, ratings and the equilibrium.

mod counts;
#[cfg(test)]
pub(crate) mod coverage;
mod equilibrium;
mod fit;
mod rating;
mod results;
#[cfg(test)]
mod simulation;
mod sprt;
mod tally;

pub use counts::{Counts, Estimate};
pub use rating::{Advantage, Rating, Standings};
pub use results::rate_csv;
#[doc(inline)]
pub use sandtable_engine::mean::Mean;
pub use sprt::{Model, Sprt, Verdict};

pub(crate) use equilibrium::solve;
pub(crate) use rating::rate;
#[cfg(test)]
pub(crate) use results::rate_text;
pub(crate) use sandtable_engine::mean::{Z, bisect};
pub(crate) use tally::{Matchup, Tally};

/// No difference of rating is taken to be larger than this. An interval that ends here has no end.
pub const FARTHEST_ELO: f64 = 4000.0;
pub(crate) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
