//! Monte Carlo tree search under dice and secrets, for any [`Game`].
//!
//! Every simulation starts from a fresh sample of the searcher's view, with fresh dice. At the
//! root, the likeliest actions race by sequential halving, and the same samples and dice are dealt
//! to each, so that luck cancels out of their comparison. Below the root is a tree of what each
//! side has witnessed.

mod tree;

use crate::agent::best;
use sandtable_engine::{Action, Game, MENU_CAP, Rng, SeededDice, Side, View, derive_seed};
use std::time::{Duration, Instant};
use tree::Tree;

/// How much a unit of the guide's logit counts against the results of one simulation.
const PRIOR_WEIGHT: f32 = 0.02;

/// What search must be told about a game.
pub trait Guide<G: Game> {
    /// Writes a log-probability, up to a constant, for each action.
    fn logits(&mut self, view: View<G>, menu: &[Action<G::Order>], logits: &mut [f32]);

    /// The worth of a leaf to `side`, from 0 to 1. It may play the game on to find out.
    fn evaluate(&mut self, leaf: &mut G, side: Side, dice: &mut SeededDice, rng: &mut Rng) -> f32;
}

/// How long to think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// At most this many simulations. The result is repeatable.
    Simulations(u32),
    /// About this long.
    Time(Duration),
}

/// What search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The place on the menu of the best action.
    pub best: usize,
    /// Its worth to the searcher, from 0 to 1.
    pub value: f32,
    /// The share of the simulations that each action on the menu had.
    pub policy: Vec<f32>,
    /// The simulations that were run.
    pub simulations: u32,
}

#[derive(Clone, Copy)]
struct Runner {
    action: usize,
    logit: f32,
    total: f32,
}

/// Finds the best action on `menu`, which must be the view's own.
pub fn search<G: Game>(
    view: View<G>,
    menu: &[Action<G::Order>],
    guide: &mut impl Guide<G>,
    budget: Budget,
    rng: &mut Rng,
) -> Verdict {
    let (started, seed) = (Instant::now(), rng.bits());
    let logits = &mut [0.0; MENU_CAP][..menu.len().min(MENU_CAP)];
    guide.logits(view, menu, logits);
    let mut field: Vec<_> = (0..logits.len())
        .map(|action| Runner { action, logit: logits[action], total: 0.0 })
        .collect();
    field.sort_by(|a, b| b.logit.total_cmp(&a.logit));
    field.truncate(width(budget));

    let (mut tree, mut game) = (Tree::new(view.side()), view.sample(rng));
    let (mut visits, mut laps, mut simulations) = (vec![0; menu.len()], 0_u32, 0);
    while field.len() > 1 {
        let rounds_left = field.len().next_power_of_two().ilog2();
        let (round_began, laps_before, run_before) = (started.elapsed(), laps, simulations);
        let another_lap = |laps, simulations| match budget {
            Budget::Simulations(most) => {
                let share = ((most - run_before) / rounds_left).max(field.len() as u32);
                simulations + field.len() as u32 <= most.min(run_before + share)
            }
            Budget::Time(most) => {
                let share = most.saturating_sub(round_began) / rounds_left;
                let lap = (started.elapsed() - round_began) / (laps - laps_before + 1);
                started.elapsed() + lap < round_began + share
            }
        };
        let mut totals = vec![0.0; field.len()];
        while another_lap(laps, simulations) {
            let luck = derive_seed(seed, laps.into());
            for (total, runner) in totals.iter_mut().zip(&field) {
                let mut rng = Rng::new(luck);
                let mut dice = SeededDice::new(rng.bits());
                view.sample_into(&mut game, &mut rng);
                tree.descend(&mut game, &menu[runner.action], guide, &mut dice);
                let value = guide.evaluate(&mut game, view.side(), &mut dice, &mut rng);
                tree.back_up(value);
                *total += value;
                visits[runner.action] += 1;
            }
            (laps, simulations) = (laps + 1, simulations + field.len() as u32);
        }
        field.iter_mut().zip(totals).for_each(|(runner, total)| runner.total += total);
        // The guide's opinion counts for less as the evidence grows.
        let trust = PRIOR_WEIGHT * (laps.max(1) as f32).sqrt();
        field.sort_by(|a, b| (b.total + trust * b.logit).total_cmp(&(a.total + trust * a.logit)));
        field.truncate(field.len().div_ceil(2));
    }
    let winner = field.first().map_or_else(|| best(logits.iter().copied()), |runner| runner.action);
    let share = |action, visits| match simulations {
        0 => f32::from(action == winner),
        _ => visits as f32 / simulations as f32,
    };
    Verdict {
        best: winner,
        value: field.first().filter(|_| laps > 0).map_or(0.5, |runner| runner.total / laps as f32),
        policy: visits.iter().enumerate().map(|(action, &visits)| share(action, visits)).collect(),
        simulations,
    }
}

/// How many actions enter the race: more, the more there is to spend.
fn width(budget: Budget) -> usize {
    let simulations = match budget {
        Budget::Simulations(simulations) => simulations,
        Budget::Time(time) => (time.as_millis() as u32).saturating_mul(4),
    };
    (simulations.isqrt() as usize / 2).max(2)
}

#[cfg(test)]
mod tests;
