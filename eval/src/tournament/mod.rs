//! Tournaments of pairs, on all cores, and the databases that keep them.

mod bot_files;
mod database;
mod error;
mod ledger;
mod plan;
mod play;
mod resume;
mod settings;
mod store;

pub use database::{Database, Replayer, StoredGame};
pub use error::TournamentError;
pub use ledger::{Pairing, Report, SprtReport};
pub use settings::Tournament;

use plan::Plan;
use std::sync::atomic::AtomicBool;

impl Tournament {
    /// How many games it will play, at most.
    pub fn games(&self) -> u64 {
        Plan::of(self).map_or(0, |plan| plan.games_in(self.shard))
    }

    /// Plays every game.
    pub fn run(&self) -> Result<Report, TournamentError> {
        self.run_with(&AtomicBool::new(false), |_| ())
    }

    /// Plays every game, and tells `progress` how many are done from time to time.
    ///
    /// It returns promptly once `stop` is set. Games under way are then neither counted nor kept,
    /// and their threads end when those games do.
    pub fn run_with(
        &self,
        stop: &AtomicBool,
        progress: impl Fn(u64),
    ) -> Result<Report, TournamentError> {
        play::run(self, stop, &progress)
    }
}
