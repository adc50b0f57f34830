//! Intervals, the sequential test, ratings and the equilibrium.

mod counts;
#[cfg(test)]
pub(crate) mod coverage;
mod equilibrium;
mod fit;
mod mean;
mod rating;
mod results;
#[cfg(test)]
mod simulation;
mod sprt;
mod tally;

pub use counts::{Counts, Estimate};
pub use mean::Mean;
pub use rating::{Advantage, Rating, Standings};
pub use results::rate_csv;
pub use sprt::{Model, Sprt, Verdict};

pub(crate) use equilibrium::solve;
pub(crate) use mean::bisect;
pub(crate) use rating::rate;
#[cfg(test)]
pub(crate) use results::rate_text;
pub(crate) use tally::{Matchup, Tally};

/// No difference of rating is taken to be larger than this. An interval that ends here has no end.
pub const FARTHEST_ELO: f64 = 4000.0;
/// The normal quantile that leaves 2.5% on each side.
pub(crate) const Z: f64 = 1.959_963_984_540_054;
pub(crate) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
