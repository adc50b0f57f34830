//! The commands of the harness: tournaments, their results, bots and studies.

pub(crate) mod balance;
pub(crate) mod check_bot;
pub(crate) mod export;
pub(crate) mod ladder;
pub(crate) mod merge;
pub(crate) mod plans;
pub(crate) mod rate;
pub(crate) mod stats;
pub(crate) mod study;
pub(crate) mod tournament;

mod settings;
mod spreadsheet;
mod text;

pub(crate) use settings::{BotLimits, seed};

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on standard error, if that is a terminal. Without a `total` it only counts.
pub(crate) fn progress(total: Option<u64>) -> ProgressBar {
    let template = if total.is_some() {
        "{wide_bar} {pos}/{len} games, {eta} left"
    } else {
        "{spinner} {pos} games"
    };
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    ProgressBar::new(total.unwrap_or(0))
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear)
}
