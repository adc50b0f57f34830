//! Studies: one battle fought over a grid of variations, on shared seeds.
//!
//! `docs/studies.md` gives the file's format.

mod balance;
mod bounds;
#[cfg(test)]
mod coverage;
mod design;
mod edit;
mod observe;
mod players;
mod resize;
mod shard;

pub use crate::stats::Mean;
pub use balance::{Balance, Probe, balance, evenness};
pub use design::Factor;
pub use observe::{Heat, Loss};
pub use shard::Shard;

use crate::stats::Counts;
use design::Design;
use observe::Seen;
use sandtable_engine::{Digest, Error, Scenario};
use serde::Serialize;
use std::path::Path;
use std::sync::Arc;

/// A study that has been read and checked: every cell of its grid loads.
pub struct Study(Design);

/// What a study found.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// Its title.
    pub title: String,
    /// What it asks.
    pub question: String,
    /// The games in each cell.
    pub games: u32,
    /// Its seed, as text.
    pub seed: String,
    /// The hash of every game, in order.
    pub digest: Digest,
    /// What was varied.
    pub factors: Vec<Factor>,
    /// Each combination of levels. The last factor changes fastest.
    pub cells: Vec<Cell>,
    /// Each level against the first of its factor.
    pub effects: Vec<Effect>,
}

/// The games of one combination of levels. Figures are for the scenario's first side.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// The level of each factor.
    pub levels: Vec<String>,
    /// The names of the sides.
    pub sides: [String; 2],
    /// The score.
    pub score: Mean,
    /// The lead in victory points.
    pub lead: Mean,
    /// The games that ended in a forfeit.
    pub forfeits: u32,
    /// The mean losses of a game.
    pub losses: Vec<Loss>,
    /// The scenario as it was varied.
    #[serde(skip)]
    pub scenario: Scenario,
    /// Where each side's units stood at the ends of turns.
    #[serde(skip)]
    pub stood: [Heat; 2],
    /// Where they fell.
    #[serde(skip)]
    pub fell: [Heat; 2],
}

/// What one level changes for the first side, against the first level of its factor.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The factor's name.
    pub factor: String,
    /// The level's.
    pub level: String,
    /// That of the first level.
    pub against: String,
    /// The one level of the study's first factor for which it holds; otherwise it is the mean over
    /// all the other factors.
    pub within: Option<String>,
    /// The change in score.
    pub score: Mean,
    /// The change in the lead in victory points.
    pub lead: Mean,
}

/// The score of single games, with the interval that tournaments use.
fn mean_score(scores: impl Iterator<Item = f64>) -> Mean {
    let mut counts = [0; 3];
    scores.for_each(|score| counts[((2.0 * score) as usize).min(2)] += 1);
    Counts::Games(counts).score()
}

impl Study {
    /// Reads a study's file. Scenario files that it names are found beside it.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Design::read(path).map(Self)
    }

    /// Sets the games in each cell, in place of the file's number.
    pub fn games_each(mut self, games: u32) -> Self {
        self.0.games = games.clamp(2, design::MOST_GAMES);
        self
    }

    /// How many games it will play.
    pub fn games(&self) -> u64 {
        self.0.cells.len() as u64 * u64::from(self.0.games)
    }

    /// Plays every game on all cores, and calls `on_game` from the playing thread as each one ends.
    pub fn run(&self, on_game: impl Fn() + Sync) -> Result<Findings, Error> {
        self.merge_changed_players(vec![self.play([1, 1], &Arc::default(), on_game)?])
    }

    fn findings(&self, seen: Vec<Seen>) -> Findings {
        let Design { title, question, games, seed, factors, cells: grid } = &self.0;
        let (mut cells, mut results, mut digest) = (Vec::new(), Vec::new(), Digest::default());
        for (cell, seen) in grid.iter().zip(seen) {
            seen.digests.iter().for_each(|&game| digest.merge(game));
            cells.push(Cell {
                levels: factors
                    .iter()
                    .zip(&cell.levels)
                    .map(|(factor, &level)| factor.levels[level].clone())
                    .collect(),
                sides: cell.scenario.board().sides.each_ref().map(|side| side.name.clone()),
                score: mean_score(seen.games.iter().map(|game| game[0])),
                lead: Mean::of(seen.games.iter().map(|game| game[1]), cell.bounds.lead),
                forfeits: seen.forfeits,
                losses: seen.losses(cell.scenario.board(), cell.bounds.strength),
                scenario: cell.scenario.clone(),
                stood: seen.stood,
                fell: seen.fell,
            });
            results.push(seen.games);
        }
        let (title, question, effects) = (title.clone(), question.clone(), self.effects(&results));
        Findings {
            title,
            question,
            games: *games,
            seed: seed.to_string(),
            digest,
            factors: factors.clone(),
            cells,
            effects,
        }
    }

    /// Differences are taken seed by seed, so the luck that the cells share cancels out.
    fn effects(&self, results: &[Vec<[f64; 2]>]) -> Vec<Effect> {
        let Design { factors, cells, games, .. } = &self.0;
        let widest = cells.iter().map(|cell| cell.bounds.lead[1] - cell.bounds.lead[0]);
        let (most, mut effects) = ([1.0, widest.fold(0.0, f64::max)], Vec::new());
        for (number, factor) in factors.iter().enumerate() {
            let parts = (0..factors[0].levels.len())
                .map(Some)
                .filter(|_| number > 0 && factors[0].levels.len() > 1);
            for (within, level) in [None]
                .into_iter()
                .chain(parts)
                .flat_map(|within| (1..factor.levels.len()).map(move |level| (within, level)))
            {
                let at = |level: usize| {
                    let matches = |cell: &design::Cell| {
                        cell.levels[number] == level
                            && within.is_none_or(|first| cell.levels[0] == first)
                    };
                    Vec::from_iter(
                        cells
                            .iter()
                            .zip(results)
                            .filter(|(cell, _)| matches(cell))
                            .map(|(_, games)| games),
                    )
                };
                let (changed, base) = (at(level), at(0));
                let [score, lead] = [0, 1].map(|figure| {
                    let change = |game: usize| {
                        changed
                            .iter()
                            .zip(&base)
                            .map(|(a, b)| a[game][figure] - b[game][figure])
                            .sum::<f64>()
                    };
                    let changes = (0..*games as usize).map(|game| change(game) / base.len() as f64);
                    Mean::of(changes, [-most[figure], most[figure]])
                });
                effects.push(Effect {
                    factor: factor.name.clone(),
                    level: factor.levels[level].clone(),
                    against: factor.levels[0].clone(),
                    within: within.map(|first| factors[0].levels[first].clone()),
                    score,
                    lead,
                });
            }
        }
        effects
    }
}
