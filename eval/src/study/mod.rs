//! Studies: one battle fought in many variations.
//!
//! `docs/studies.md` gives the file's format.

mod balance;
mod bounds;
#[cfg(test)]
mod coverage;
mod design;
mod edit;
mod journal;
mod loader;
mod measure;
mod observe;
mod players;
mod resize;
mod sample;
mod search;
mod shard;

pub use crate::stats::Mean;
pub use balance::{Balance, Probe, balance};
pub use design::Factor;
pub use observe::{Heat, Loss};
pub use search::Crossing;
pub use shard::Shard;

use design::Design;
use observe::Seen;
use sandtable_engine::{Digest, Error, Scenario, Source};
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
    /// The names of what was measured, besides the score and the lead.
    pub measures: Vec<String>,
    /// The name of what was searched for in each cell, if anything was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<String>,
    /// Each combination of levels, with the last factor changing fastest; or each sample.
    pub cells: Vec<Cell>,
    /// In a grid with no search, each level against the first of its factor.
    pub effects: Vec<Effect>,
    /// Among samples, each factor's share of the variance of each figure.
    pub shares: Vec<Share>,
}

/// The part of the variance of a figure, from sample to sample, that is due to one factor alone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// `score`, `lead` or a measure.
    pub of: String,
    /// The factor's name. With none, it is the share of luck and of factors that act together.
    pub factor: Option<String>,
    /// The share.
    #[serde(flatten)]
    pub share: Mean,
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
    /// Each of the study's measures.
    pub measures: Vec<Mean>,
    /// What the search found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crossing: Option<Crossing>,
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
    /// The change in each of the study's measures.
    pub measures: Vec<Mean>,
}

/// The score of single games, with the interval that tournaments use.
fn mean_score(scores: impl Iterator<Item = f64>) -> Mean {
    Mean::of_games(scores)
}

/// The least and the most that a figure could be in a cell: the score, the lead or a measure.
fn limits(cell: &design::Cell, figure: usize) -> [f64; 2] {
    let usual = [[0.0, 1.0], cell.bounds.lead].get(figure).copied();
    usual.unwrap_or_else(|| cell.gauges[figure - 2].limits(&cell.scenario, &cell.bounds))
}

fn figure_of(cell: &design::Cell, seen: &Seen, figure: usize) -> Mean {
    let values = (0..seen.games.len()).map(|game| seen.figure(game, figure));
    if figure == 0 { mean_score(values) } else { Mean::of(values, limits(cell, figure)) }
}

impl Study {
    /// Reads a study's file. Scenario files that it names are found beside it.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::parse(Source::read(path, 1)?, path.parent().unwrap_or(Path::new("")))
    }

    /// Reads the text of one. Files that it names are found in `folder`.
    pub fn parse(source: Source, folder: &Path) -> Result<Self, Error> {
        Design::read(source, folder).map(Self)
    }

    /// Reads the same keys from JSON.
    pub fn from_json(text: &str, folder: &Path) -> Result<Self, Error> {
        let unfit = |why: serde_json::Error| Error::Invalid(format!("that is not a study: {why}"));
        let mut keys: toml::Table = serde_json::from_str(text).map_err(unfit)?;
        keys.entry("format").or_insert(1.into());
        Self::parse(Source::new("the study", &keys.to_string()), folder)
    }

    /// Whether it is a search, which cannot tell beforehand how many games it will play.
    pub fn is_a_search(&self) -> bool {
        self.0.search.is_some()
    }

    /// Sets the games in each cell, in place of the file's number.
    pub fn games_each(mut self, games: u32) -> Self {
        self.0.games = games.clamp(2, design::MOST_GAMES);
        self
    }

    /// How many games it will play, unless it is a search.
    pub fn games(&self) -> u64 {
        self.0.cells.len() as u64 * u64::from(self.0.games)
    }

    /// Plays every game on all cores, and calls `on_game` from the playing thread as each one ends.
    pub fn run(&self, on_game: impl Fn() + Sync) -> Result<Findings, Error> {
        self.merge_changed_players(vec![self.play([1, 1], &Arc::default(), on_game)?])
    }

    /// A search is followed again through the `probes` that were played for each cell.
    fn findings(&self, seen: Vec<Seen>, probes: &[Vec<[f64; 4]>]) -> Result<Findings, Error> {
        let Design { title, question, games, seed, factors, measures, search, .. } = &self.0;
        let is_grid = !self.0.is_sampled && search.is_none();
        let (mut cells, mut digest) = (Vec::new(), Digest::default());
        let effects = if is_grid { self.effects(&seen) } else { Vec::new() };
        for ((cell, seen), probes) in self.0.cells.iter().zip(seen).zip(probes) {
            seen.digests.iter().for_each(|&game| digest.merge(game));
            let recalled = |value: f64| {
                let probe = probes.iter().find(|probe| (probe[0] - value).abs() < 1e-9);
                let probe = probe.ok_or_else(|| Error::Invalid("a shard is damaged".into()))?;
                Ok(Mean::new(probe[1], probe[2], probe[3]))
            };
            let crossing = search.as_ref().map(|(search, _)| search.run(recalled)).transpose()?;
            let found = search.as_ref().zip(crossing.as_ref()).map(|((search, _), crossing)| {
                self.0.cell(
                    &mut self.0.loader(),
                    &cell.levels,
                    Some(search.between.value(crossing.value)),
                )
            });
            let found = found.transpose()?;
            let cell = found.as_ref().unwrap_or(cell);
            let levels = factors.iter().zip(&cell.levels);
            cells.push(Cell {
                levels: levels.map(|(factor, &level)| factor.levels[level].clone()).collect(),
                sides: cell.scenario.board().sides.each_ref().map(|side| side.name.clone()),
                score: figure_of(cell, &seen, 0),
                lead: figure_of(cell, &seen, 1),
                measures: (2..2 + measures.len()).map(|it| figure_of(cell, &seen, it)).collect(),
                crossing,
                forfeits: seen.forfeits,
                losses: seen.losses(cell.scenario.board(), cell.bounds.strength),
                scenario: cell.scenario.clone(),
                stood: seen.stood,
                fell: seen.fell,
            });
        }
        Ok(Findings {
            title: title.clone(),
            question: question.clone(),
            games: *games,
            seed: seed.to_string(),
            digest,
            factors: factors.clone(),
            measures: measures.clone(),
            search: search.as_ref().map(|(search, _)| search.name.clone()),
            shares: if self.0.is_sampled { self.shares(&cells) } else { Vec::new() },
            cells,
            effects,
        })
    }

    fn shares(&self, cells: &[Cell]) -> Vec<Share> {
        let Design { factors, measures, .. } = &self.0;
        let levels = Vec::from_iter(self.0.cells.iter().map(|cell| &cell.levels[..]));
        let of = |(figure, name): (usize, &str)| {
            let mean = |cell: &Cell| {
                [cell.score, cell.lead].iter().chain(&cell.measures).nth(figure).map(|it| it.mean)
            };
            let shares =
                sample::shares(factors, &levels, &Vec::from_iter(cells.iter().filter_map(mean)));
            let share = |(number, share): (usize, Mean)| Share {
                of: name.into(),
                factor: factors.get(number).map(|factor| factor.name.clone()),
                share,
            };
            Vec::from_iter(shares.into_iter().flatten().enumerate().map(share))
        };
        ["score", "lead"]
            .into_iter()
            .chain(measures.iter().map(String::as_str))
            .enumerate()
            .flat_map(of)
            .collect()
    }

    /// Differences are taken seed by seed, so the luck that the cells share cancels out.
    fn effects(&self, results: &[Seen]) -> Vec<Effect> {
        let Design { factors, cells, games, measures, .. } = &self.0;
        let widest = |figure| {
            cells
                .iter()
                .map(|cell| limits(cell, figure))
                .map(|[low, high]| high - low)
                .fold(0.0, f64::max)
        };
        let (most, mut effects) = (Vec::from_iter((0..2 + measures.len()).map(widest)), Vec::new());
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
                let effect = |figure: usize| {
                    let change = |game: usize| {
                        changed
                            .iter()
                            .zip(&base)
                            .map(|(a, b)| a.figure(game, figure) - b.figure(game, figure))
                            .sum::<f64>()
                    };
                    let changes = (0..*games as usize).map(|game| change(game) / base.len() as f64);
                    Mean::of(changes, [-most[figure], most[figure]])
                };
                effects.push(Effect {
                    factor: factor.name.clone(),
                    level: factor.levels[level].clone(),
                    against: factor.levels[0].clone(),
                    within: within.map(|first| factors[0].levels[first].clone()),
                    score: effect(0),
                    lead: effect(1),
                    measures: (2..most.len()).map(effect).collect(),
                });
            }
        }
        effects
    }
}
