//! A round robin of pairs, on all cores.

use crate::interval::Pentanomial;
use crate::rating::{Rating, rate};
use crate::{Entrant, Summary, battle};
use rayon::prelude::*;
use sandtable_engine::{Digest, RuleSet, Scenario, Side, Visitor, derive_seed};
use serde::Serialize;

/// Pairs are played in batches of this many and tallied in order, so memory stays bounded.
const BATCH: u64 = 4096;

/// Every entrant against every other, on every scenario.
///
/// A pair's luck follows from the seed and the pair's number alone. So all entrants meet the same
/// dice, and the number of threads changes nothing but the time.
#[derive(Clone)]
pub struct Tournament {
    scenarios: Vec<Scenario>,
    entrants: Vec<Entrant>,
    pairs: u32,
    seed: u64,
    threads: Option<usize>,
}

/// Why a tournament cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// There is nothing to play.
    #[error("a tournament needs at least one scenario, two agents and one pair")]
    TooSmall,
    /// An entrant has no agent for a scenario's rule set.
    #[error("`{0}` does not play the rule set `{1}`")]
    CannotPlay(String, &'static str),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
}

/// The results of a tournament.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The games played.
    pub games: u64,
    /// Those lost by an illegal order.
    pub forfeits: u64,
    /// The hash of every game, in order.
    pub digest: Digest,
    /// Each two entrants on each scenario.
    pub pairings: Vec<Pairing>,
    /// The entrants, strongest first.
    pub ratings: Vec<Rating>,
}

/// The results of two entrants on one scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The scenario's name.
    pub scenario: String,
    /// The entrant named earlier.
    pub a: String,
    /// The other one.
    pub b: String,
    /// The pairs played.
    pub pairs: u64,
    /// The mean score of `a`.
    pub score: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The mean score of the scenario's first side, whoever played it.
    pub first_side_score: f64,
    /// The mean score of `a` as the first side, and as the second.
    pub score_by_side: [f64; 2],
    /// The share of games won by the first side and by the second. The rest were drawn.
    pub side_wins: [f64; 2],
    /// How many pairs gave `a` each total score, from 0 up to 2.
    pub penta: [u64; 5],
    /// The first forfeit, if there was one: who, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_forfeit: Option<String>,
}

/// Two entrants on one scenario, all by number, and their results so far.
#[derive(Default)]
struct Tally {
    scenario: usize,
    entrants: [usize; 2],
    penta: Pentanomial,
    scores: [f64; 2],
    wins: [u64; 2],
    forfeits: u64,
    first_forfeit: Option<String>,
}

impl Tournament {
    /// 100 pairs for each pairing, from seed 1, on all cores.
    pub fn new(scenarios: Vec<Scenario>, entrants: Vec<Entrant>) -> Self {
        Self { scenarios, entrants, pairs: 100, seed: 1, threads: None }
    }

    /// Sets the pairs that each two entrants play on each scenario.
    pub fn pairs(self, pairs: u32) -> Self {
        Self { pairs, ..self }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// How many games it will play.
    pub fn games(&self) -> u64 {
        2 * self.tallies().len() as u64 * u64::from(self.pairs)
    }

    /// Plays every game.
    pub fn run(&self) -> Result<Report, TournamentError> {
        self.run_with(|| ())
    }

    /// Plays every game, and calls `on_game` from the playing thread as each one ends.
    pub fn run_with(&self, on_game: impl Fn() + Sync) -> Result<Report, TournamentError> {
        let (mut tallies, pairs, games) = (self.tallies(), u64::from(self.pairs), self.games());
        if games == 0 {
            return Err(TournamentError::TooSmall);
        }
        for scenario in &self.scenarios {
            self.entrants.iter().try_for_each(|entrant| scenario.visit(Audition(entrant)))?;
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build();
        let pool = pool.map_err(|error| TournamentError::Threads(error.to_string()))?;
        let (names, mut digest) = (self.names(), Digest::default());
        for first in (0..games).step_by(2 * BATCH as usize) {
            let play = |offset: u32| {
                let (pair, swapped) = ((first + u64::from(offset)) / 2, offset % 2 == 1);
                let Tally { scenario, entrants: [a, b], .. } = tallies[(pair / pairs) as usize];
                let entrants =
                    if swapped { [b, a] } else { [a, b] }.map(|entrant| &self.entrants[entrant]);
                let summary = self.scenarios[scenario]
                    .visit(Fixture(entrants, derive_seed(self.seed, pair % pairs)));
                on_game();
                summary
            };
            let batch = (0..(games - first).min(2 * BATCH) as u32).into_par_iter().with_max_len(1);
            let summaries = pool.install(|| batch.map(play).collect::<Result<Vec<_>, _>>())?;
            for (pair, games) in (first / 2..).zip(summaries.chunks(2)) {
                games.iter().for_each(|game| digest.merge(game.digest));
                tallies[(pair / pairs) as usize].add(games, &names);
            }
        }
        let meetings: Vec<_> = tallies
            .iter()
            .map(|tally| (tally.entrants[0], tally.entrants[1], tally.penta))
            .collect();
        let mut ratings = rate(&names, &meetings);
        ratings.sort_by(|a, b| b.elo.total_cmp(&a.elo));
        Ok(Report {
            games,
            forfeits: tallies.iter().map(|tally| tally.forfeits).sum(),
            digest,
            pairings: tallies
                .into_iter()
                .map(|tally| tally.pairing(&self.scenarios, &names))
                .collect(),
            ratings,
        })
    }

    fn tallies(&self) -> Vec<Tally> {
        let count = self.entrants.len();
        let meetings = || (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]));
        let on = |scenario| {
            meetings().map(move |entrants| Tally { scenario, entrants, ..Tally::default() })
        };
        (0..self.scenarios.len()).flat_map(on).collect()
    }

    /// The entrants' names. One that is entered again is told apart as `name#2`.
    fn names(&self) -> Vec<String> {
        let names = self.entrants.iter().map(Entrant::name);
        let label = |(index, name)| match names
            .clone()
            .take(index)
            .filter(|&earlier| earlier == name)
            .count()
        {
            0 => String::from(name),
            repeats => format!("{name}#{}", repeats + 1),
        };
        names.clone().enumerate().map(label).collect()
    }
}

impl Tally {
    /// Takes in a pair: first the game in which `a` had the first side.
    fn add(&mut self, games: &[Summary], names: &[String]) {
        let mut total = 0.0;
        for (side, game) in Side::BOTH.into_iter().zip(games) {
            total += game.outcome.score(side);
            self.scores[side] += game.outcome.score(side);
            if let Some(winner) = game.outcome.winner {
                self.wins[winner] += 1;
            }
            if let Some(forfeit) = &game.forfeit {
                let name = &names[self.entrants[usize::from(forfeit.side != side)]];
                self.forfeits += 1;
                self.first_forfeit.get_or_insert_with(|| format!("{name}: {}", forfeit.reason));
            }
        }
        self.penta.add(total);
    }

    fn pairing(self, scenarios: &[Scenario], names: &[String]) -> Pairing {
        let ((low, high), pairs) = (self.penta.interval(), self.penta.pairs() as f64);
        Pairing {
            scenario: scenarios[self.scenario].board().name.clone(),
            a: names[self.entrants[0]].clone(),
            b: names[self.entrants[1]].clone(),
            pairs: self.penta.pairs(),
            score: self.penta.mean(),
            low,
            high,
            first_side_score: (self.scores[0] + pairs - self.scores[1]) / (2.0 * pairs),
            score_by_side: self.scores.map(|score| score / pairs),
            side_wins: self.wins.map(|wins| wins as f64 / (2.0 * pairs)),
            penta: self.penta.0,
            first_forfeit: self.first_forfeit,
        }
    }
}

fn agent<G: RuleSet>(
    entrant: &Entrant,
    start: &G,
    side: Side,
) -> Result<Box<dyn sandtable_agents::Agent<G>>, TournamentError> {
    entrant
        .agent(start, side)
        .ok_or_else(|| TournamentError::CannotPlay(entrant.name().into(), G::NAME))
}

/// Finds out, before any game, whether an entrant can play a scenario.
struct Audition<'a>(&'a Entrant);

impl Visitor for Audition<'_> {
    type Output = Result<(), TournamentError>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        agent(self.0, start, Side::First).map(drop)
    }
}

/// One game: who plays each side, and its seed.
struct Fixture<'a>([&'a Entrant; 2], u64);

impl Visitor for Fixture<'_> {
    type Output = Result<Summary, TournamentError>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let Self([first, second], seed) = self;
        let (mut first, mut second) =
            (agent(first, start, Side::First)?, agent(second, start, Side::Second)?);
        Ok(battle(start, [&mut *first, &mut *second], seed))
    }
}
