//! What a tournament is to play, and how.

use crate::Entrant;
use crate::stats::Sprt;
use sandtable_engine::Scenario;
use std::path::PathBuf;

/// A round robin or a gauntlet, on every scenario.
///
/// A pair's luck follows from the seed and the pair's number alone. So all entrants meet the same
/// dice, and threads, shards and interruptions change nothing but the time.
#[derive(Clone)]
pub struct Tournament {
    pub(super) scenarios: Vec<Scenario>,
    pub(super) entrants: Vec<Entrant>,
    pub(super) pairs: u32,
    pub(super) seed: u64,
    pub(super) gauntlet: bool,
    pub(super) sprt: Option<Sprt>,
    pub(super) shard: [u32; 2],
    pub(super) threads: Option<usize>,
    pub(super) out: Option<PathBuf>,
    pub(super) allow_changed_players: bool,
}

impl Tournament {
    /// A round robin of 100 pairs for each pairing, from seed 1, on all cores.
    pub fn new(scenarios: Vec<Scenario>, entrants: Vec<Entrant>) -> Self {
        Self {
            scenarios,
            entrants: entrants.into_iter().map(Entrant::on_both_sides).collect(),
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

    /// What its reader should know: each side that an entrant will play without the plan that it was given.
    pub fn caveats(&self) -> Vec<String> {
        let of = |scenario| self.entrants.iter().filter_map(move |it| it.caveat(scenario));
        self.scenarios.iter().flat_map(of).collect()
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
}
