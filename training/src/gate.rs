//! The matches that a new model must play.

use crate::battles::{Battles, cost};
use crate::{Match, TrainError};
use rayon::prelude::*;
use sandtable_agents::Spec;
use sandtable_engine::{Rng, RuleSet, Side, Visitor, derive_seed};
use sandtable_eval::battle;
use sandtable_eval::stats::Counts;

/// A match changes scenario after this many pairs, or fewer in a large one.
const PAIRS_EACH: u32 = 5;

struct Pairs<'a> {
    agents: [&'a Spec; 2],
    pairs: u32,
    rng: Rng,
}

impl Visitor for Pairs<'_> {
    type Output = [u64; 5];

    fn visit<G: RuleSet>(mut self, start: &G) -> [u64; 5] {
        let mut counts = [0; 5];
        for _ in 0..self.pairs {
            let seed = self.rng.bits();
            let score = |side: Side| {
                let seat =
                    |taken: Side| self.agents[usize::from(taken != side)].agent(start, taken);
                let [mut first, mut second] = Side::BOTH.map(seat);
                battle(start, [&mut *first, &mut *second], seed).outcome.score(side)
            };
            counts[(2.0 * (score(Side::First) + score(Side::Second))) as usize] += 1;
        }
        counts
    }
}

/// The first agent's result against the second, over at most `pairs`.
pub(crate) fn play(
    agents: [&Spec; 2],
    battles: &Battles,
    pairs: u32,
    seed: u64,
) -> Result<Match, TrainError> {
    let leg = |number: u32| {
        let mut rng = Rng::new(derive_seed(seed, number.into()));
        let scenario = battles.nth(number, &mut rng)?;
        let pairs = (pairs - number * PAIRS_EACH).min(PAIRS_EACH) as f32;
        let pairs = (pairs / cost(&scenario).powi(2)).ceil() as u32;
        Ok(scenario.visit(Pairs { agents, pairs, rng }))
    };
    let legs: Result<Vec<_>, TrainError> =
        (0..pairs.div_ceil(PAIRS_EACH)).into_par_iter().map(leg).collect();
    let legs = legs?;
    let counts = std::array::from_fn(|total| legs.iter().map(|leg| leg[total]).sum());
    let estimate = Counts::Pairs(counts).estimate();
    let (score, low, high) = (estimate.score, estimate.score_low, estimate.score_high);
    Ok(Match { pairs: counts.iter().sum(), score, low, high })
}
