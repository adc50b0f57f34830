//! Games summed up seed by seed, which is all that ratings need of them.
//!
//! Games on one seed share their luck, whoever plays them and on whatever scenario. So the unit of
//! evidence is the seed. Seeds on which the same games were played are summed together, and a
//! tournament's tally does not grow with its length.

use std::collections::BTreeMap;

/// Who played a game, and where, all by number. If the scenario is known, the first agent had its first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Matchup {
    pub(crate) agents: [usize; 2],
    pub(crate) scenario: Option<usize>,
}

impl Matchup {
    /// What tells on the first agent's odds, and which way. The strengths come first, and then the
    /// scenarios' advantages.
    pub(super) fn terms(self, agents: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let side = self.scenario.map(|scenario| (agents + scenario, 1.0));
        [(self.agents[0], 1.0), (self.agents[1], -1.0)].into_iter().chain(side)
    }

    /// The sum of its terms, at these values.
    pub(super) fn lead(self, agents: usize, values: &[f64]) -> f64 {
        self.terms(agents).map(|(term, sign)| sign * values[term]).sum()
    }
}

/// Seeds that had the same matchups.
pub(super) struct Seeds {
    pub(super) count: f64,
    /// For each matchup, the first agent's total score.
    pub(super) scores: Vec<f64>,
}

pub(crate) struct Tally {
    pub(super) agents: usize,
    /// The agents and the scenarios.
    pub(super) terms: usize,
    pub(super) seeds: BTreeMap<Vec<Matchup>, Seeds>,
    /// For each two terms, the product of their [`totals`](Self::totals), summed over the seeds.
    pub(super) products: Vec<f64>,
}

impl Tally {
    pub(crate) fn new(agents: usize, scenarios: usize) -> Self {
        let terms = agents + scenarios;
        Self { agents, terms, seeds: BTreeMap::new(), products: vec![0.0; terms * terms] }
    }

    /// Takes in all the games of one seed, each with the first agent's score.
    pub(crate) fn add(&mut self, mut games: Vec<(Matchup, f64)>) {
        games.sort_by_key(|&(matchup, _)| matchup);
        let totals = self.totals(games.iter().copied());
        for (row, total) in &totals {
            for (column, other) in &totals {
                self.products[row * self.terms + column] += total * other;
            }
        }
        let (matchups, scores): (_, Vec<f64>) = games.into_iter().unzip();
        let new = || Seeds { count: 0.0, scores: vec![0.0; scores.len()] };
        let seeds = self.seeds.entry(matchups).or_insert_with(new);
        seeds.count += 1.0;
        seeds.scores.iter_mut().zip(&scores).for_each(|(sum, score)| *sum += score);
    }

    /// For each term that has a part in these games, the scores that count for it less those that count against it.
    pub(super) fn totals(&self, games: impl Iterator<Item = (Matchup, f64)>) -> Vec<(usize, f64)> {
        let mut totals = BTreeMap::new();
        for (matchup, score) in games {
            for (term, sign) in matchup.terms(self.agents) {
                *totals.entry(term).or_insert(0.0) += sign * score;
            }
        }
        Vec::from_iter(totals)
    }

    /// Each matchup's games, and the first agent's total score in them.
    pub(super) fn results(&self) -> BTreeMap<Matchup, (f64, f64)> {
        let mut results = BTreeMap::new();
        for (matchups, seeds) in &self.seeds {
            for (&matchup, score) in matchups.iter().zip(&seeds.scores) {
                let (games, total) = results.entry(matchup).or_insert((0.0, 0.0));
                (*games, *total) = (*games + seeds.count, *total + score);
            }
        }
        results
    }
}
