//! Intervals, the sequential test, ratings and the equilibrium.

mod counts;
mod equilibrium;
mod rating;
mod results;
#[cfg(test)]
mod simulation;
mod sprt;

pub use counts::{Counts, Estimate};
pub use rating::{Advantage, Rating, Standings};
pub use results::rate_csv;
pub use sprt::{Model, Sprt, Verdict};

pub(crate) use rating::{Meeting, rate};

/// The normal quantile that leaves 2.5% on each side.
pub(crate) const Z: f64 = 1.959_963_984_540_054;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
