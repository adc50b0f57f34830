//! Tournaments of pairs, on all cores, and the databases that keep them.

mod database;
mod edits;
mod ledger;
mod plan;
mod play;
mod resume;
mod store;

pub use database::{Database, StoredGame};
pub use ledger::{Pairing, Report, SprtReport};

use crate::stats::Sprt;
use crate::{Entrant, EntrantError};
use plan::Plan;
use sandtable_engine::Scenario;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

/// A round robin or a gauntlet, on every scenario.
///
/// A pair's luck follows from the seed and the pair's number alone. So all entrants meet the same
/// dice, and threads, shards and interruptions change nothing but the time.
#[derive(Clone)]
pub struct Tournament {
    scenarios: Vec<Scenario>,
    entrants: Vec<Entrant>,
    pairs: u32,
    seed: u64,
    gauntlet: bool,
    sprt: Option<Sprt>,
    shard: [u32; 2],
    threads: Option<usize>,
    out: Option<PathBuf>,
    allow_changed_players: bool,
}

/// Why a tournament cannot be played, or its database used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// There is nothing to play.
    #[error("a tournament needs at least one scenario, two agents and one pair")]
    TooSmall,
    /// An entrant has no agent for a scenario's rule set.
    #[error("`{0}` does not play the rule set `{1}`")]
    CannotPlay(String, &'static str),
    /// A bot cannot be started.
    #[error(transparent)]
    Entrant(#[from] EntrantError),
    /// Settings that do not go together, or a file that is not what it must be.
    #[error("{0}")]
    Invalid(String),
    /// A player is not the one that played the other games.
    #[error("{0}")]
    ChangedPlayer(String),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The database could not be written.
    #[error("{0}")]
    Storage(String),
    /// It was told to stop, after this many games.
    #[error("stopped after {0} games")]
    Stopped(u64),
}

impl Tournament {
    /// A round robin of 100 pairs for each pairing, from seed 1, on all cores.
    pub fn new(scenarios: Vec<Scenario>, entrants: Vec<Entrant>) -> Self {
        Self {
            scenarios,
            entrants,
            pairs: 100,
            seed: 1,
            gauntlet: false,
            sprt: None,
            shard: [1, 1],
            threads: None,
            out: None,
            allow_changed_players: false,
        }
    }

    /// Sets the pairs that each two entrants play on each scenario.
    pub fn pairs(self, pairs: u32) -> Self {
        Self { pairs, ..self }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Has the first entrant meet each of the others, who do not meet.
    pub fn gauntlet(self) -> Self {
        Self { gauntlet: true, ..self }
    }

    /// Stops as soon as this test of the first entrant against the second is decided.
    pub fn sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// Plays only one of `count` shares of the pairs. `number` counts from 1.
    pub fn shard(self, number: u32, count: u32) -> Self {
        Self { shard: [number, count], ..self }
    }

    /// Sets the number of threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Keeps each game in a database as it ends. The games that are there already are not played again.
    pub fn out(self, path: impl Into<PathBuf>) -> Self {
        Self { out: Some(path.into()), ..self }
    }

    /// Goes on although a player has changed, and counts its earlier games with its later ones.
    pub fn allow_changed_players(self) -> Self {
        Self { allow_changed_players: true, ..self }
    }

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
