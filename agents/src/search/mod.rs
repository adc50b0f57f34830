//! Monte Carlo tree search under dice and secrets, for any [`Game`].
//!
//! Every simulation starts from a fresh sample of the searcher's view, with fresh dice. At the
//! root, the likeliest actions race by sequential halving, and the same samples and dice are dealt
//! to each, so that luck cancels out of their comparison. Below the root is a tree of what each
//! side has witnessed.

mod tree;

use sandtable_engine::{Action, Game, MENU_CAP, Rng, SeededDice, Side, View, derive_seed};
use std::time::{Duration, Instant};
use tree::Tree;

/// How much a unit of the guide's logit counts against the results of one simulation.
const PRIOR_WEIGHT: f64 = 0.02;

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
    /// At most this many simulations, and about this long at most.
    Both(u32, Duration),
}

impl Budget {
    fn limits(self) -> (Option<u32>, Option<Duration>) {
        match self {
            Self::Simulations(simulations) => (Some(simulations), None),
            Self::Time(time) => (None, Some(time)),
            Self::Both(simulations, time) => (Some(simulations), Some(time)),
        }
    }

    /// The same budget, cut off after `most`.
    pub(crate) fn within(self, most: Duration) -> Self {
        let (simulations, time) = self.limits();
        let time = time.map_or(most, |time| time.min(most));
        simulations.map_or(Self::Time(time), |simulations| Self::Both(simulations, time))
    }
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
    total: f64,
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

    let mut race = Race {
        view,
        menu,
        field,
        tree: Tree::new(view.side()),
        game: view.sample(rng),
        visits: vec![0; menu.len()],
        laps: 0,
    };
    let (simulations, time) = budget.limits();
    while race.field.len() > 1 {
        // Each round that is left gets an equal share of the budget that is left.
        let (rounds, runners) =
            (race.field.len().next_power_of_two().ilog2(), race.field.len() as u32);
        let laps = simulations.map_or(u32::MAX, |most| {
            let laps_left = (most - race.simulations()) / runners;
            (laps_left / rounds).max(1).min(laps_left)
        });
        let round_ends =
            time.map(|most| started.elapsed() + most.saturating_sub(started.elapsed()) / rounds);
        let is_past = |moment: Option<Duration>| moment.is_some_and(|at| started.elapsed() >= at);
        for _ in (0..laps).take_while(|_| !is_past(round_ends)) {
            race.lap(guide, seed, || is_past(time));
        }
        race.halve();
    }
    race.verdict()
}

/// Sequential halving at the root.
struct Race<'a, G: Game> {
    view: View<'a, G>,
    menu: &'a [Action<G::Order>],
    /// The actions still in the running, best first.
    field: Vec<Runner>,
    tree: Tree<G>,
    game: G,
    visits: Vec<u32>,
    laps: u32,
}

impl<G: Game> Race<'_, G> {
    fn simulations(&self) -> u32 {
        self.visits.iter().sum()
    }

    /// One simulation for each runner, all with the same luck. A lap cut short counts for nobody.
    fn lap(&mut self, guide: &mut impl Guide<G>, seed: u64, out_of_time: impl Fn() -> bool) {
        let mut values = [0.0; MENU_CAP];
        for (value, runner) in values.iter_mut().zip(&self.field) {
            if out_of_time() {
                return;
            }
            let mut rng = Rng::new(derive_seed(seed, self.laps.into()));
            let mut dice = SeededDice::new(rng.bits());
            self.view.sample_into(&mut self.game, &mut rng);
            self.tree.descend(&mut self.game, &self.menu[runner.action], guide, &mut dice);
            *value = guide.evaluate(&mut self.game, self.view.side(), &mut dice, &mut rng);
            self.tree.back_up(*value);
        }
        for (runner, value) in self.field.iter_mut().zip(values) {
            runner.total += f64::from(value);
            self.visits[runner.action] += 1;
        }
        self.laps += 1;
    }

    /// Drops the worse half. The guide's opinion counts for less as the evidence grows.
    fn halve(&mut self) {
        let trust = PRIOR_WEIGHT * f64::from(self.laps.max(1)).sqrt();
        let standing = |runner: &Runner| runner.total + trust * f64::from(runner.logit);
        self.field.sort_by(|a, b| standing(b).total_cmp(&standing(a)));
        self.field.truncate(self.field.len().div_ceil(2));
    }

    fn verdict(&self) -> Verdict {
        let (best, total) =
            self.field.first().map_or((0, 0.0), |winner| (winner.action, winner.total));
        let simulations = self.simulations();
        let share = |(action, &visits)| match simulations {
            0 => f32::from(action == best),
            _ => visits as f32 / simulations as f32,
        };
        Verdict {
            best,
            value: if self.laps == 0 { 0.5 } else { (total / f64::from(self.laps)) as f32 },
            policy: self.visits.iter().enumerate().map(share).collect(),
            simulations,
        }
    }
}

/// How many actions enter the race: more, the more there is to spend.
fn width(budget: Budget) -> usize {
    let (simulations, time) = budget.limits();
    let in_time = time.map(|time| (time.as_millis() as u32).saturating_mul(4));
    let simulations = simulations.into_iter().chain(in_time).min().unwrap_or(0);
    (simulations.isqrt() as usize / 2).max(2)
}

#[cfg(test)]
mod tests;
