//! Monte Carlo tree search under dice and secrets, for any [`Game`].
//!
//! Every simulation starts from a fresh sample of the searcher's view, with fresh dice. At the
//! root, the likeliest actions race by sequential halving, and the same samples and dice are dealt
//! to each, so that luck cancels out of their comparison. Below the root is a tree of what each
//! side has witnessed. The tree learns between batches of simulations, so that threads can share
//! a batch and change nothing but the time.

mod budget;
mod crew;
mod race;
mod tree;
mod walker;

pub use budget::Budget;

use crate::agent::{best, gumbel};
use crew::{share_out, with_crew};
use race::{Race, Trial};
use sandtable_engine::{Action, Game, Rng, SeededDice, Side, View, derive_seed};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;
use tree::{Rule, Tree};
use walker::Walker;

/// The most memory that a search's tree takes, unless it is told otherwise.
pub const USUAL_MEGABYTES: usize = 256;

/// What search must be told about a game. Each thread has a clone.
pub trait Guide<G: Game>: Clone + Send {
    /// Whether it plays so well that the tree will hardly change what an action seems to be worth.
    /// Only then may search drop an action on its first results, and stop early.
    const SEASONED: bool = false;

    /// Is told of the position that is about to be searched.
    fn prepare(&mut self, _root: View<G>, _menu: &[Action<G::Order>]) {}

    /// Writes a log-probability, up to a constant, for each action.
    fn logits(&mut self, view: View<G>, menu: &[Action<G::Order>], logits: &mut [f32]);

    /// The worth of a leaf to `side`, from 0 to 1. It may play the game on to find out.
    fn evaluate(&mut self, leaf: &mut G, side: Side, dice: &mut SeededDice, rng: &mut Rng) -> f32;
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
    /// The worth of each action that was raced, judged against the best on the luck that they shared.
    pub values: Vec<Option<f32>>,
    /// The simulations that were run.
    pub simulations: u32,
}

impl Verdict {
    fn new(best: usize, value: f32, visits: &[u32]) -> Self {
        let simulations = visits.iter().sum();
        let share = |(action, &visits)| match simulations {
            0 => f32::from(action == best),
            _ => visits as f32 / simulations as f32,
        };
        let policy = visits.iter().enumerate().map(share).collect();
        Self { best, value, policy, values: vec![None; visits.len()], simulations }
    }
}

/// A searcher. It keeps its memory from one decision to the next, and nothing that it has learnt.
///
/// ```
/// use sandtable_agents::search::{Budget, Guide, Search};
/// use sandtable_engine::{Action, Game, Menu, Rng, Scenario, SeededDice, Side, View};
/// use sandtable_engine::calibration::Calibration;
///
/// /// Prefers no action, and plays each leaf out at random.
/// #[derive(Clone)]
/// struct Blind;
///
/// impl<G: Game> Guide<G> for Blind {
///     fn logits(&mut self, _: View<G>, _: &[Action<G::Order>], logits: &mut [f32]) {
///         logits.fill(0.0);
///     }
///
///     fn evaluate(&mut self, leaf: &mut G, side: Side, dice: &mut SeededDice, rng: &mut Rng) -> f32 {
///         let mut menu = Menu::new();
///         while leaf.to_act().is_some() {
///             leaf.menu(&mut menu);
///             leaf.step(&menu[rng.below(menu.len())].order, dice, &mut ()).unwrap();
///         }
///         leaf.outcome().unwrap().score(side) as f32
///     }
/// }
///
/// let (game, mut menu): (Calibration, _) = (Scenario::load("connect-four")?.game()?, Menu::new());
/// game.menu(&mut menu);
/// let mut search = Search::new(&game, Blind);
/// let verdict = search.run(game.view(Side::First), &menu, Budget::Simulations(5000), &mut Rng::new(1));
/// assert_eq!(verdict.best, 3, "the middle column");
/// # Ok::<(), sandtable_engine::Error>(())
/// ```
pub struct Search<G: Game, U> {
    tree: Tree,
    walkers: Vec<Walker<G, U>>,
    stop: Option<Arc<AtomicBool>>,
}

impl<G: Game, U: Guide<G>> Search<G, U> {
    /// A searcher of the game that begins at `start`, on one thread.
    pub fn new(start: &G, guide: U) -> Self {
        let walkers = vec![Walker::new(start.clone(), guide)];
        Self { tree: Tree::new(USUAL_MEGABYTES << 20), walkers, stop: None }
    }

    /// Shares [`run`](Self::run) among this many threads, if there are as many cores.
    pub fn threads(mut self, threads: usize) -> Self {
        let threads = if threads > 1 { threads.min(rayon::current_num_threads()) } else { 1 };
        let first = self.walkers.swap_remove(0);
        self.walkers = (0..threads).map(|_| first.colleague()).collect();
        self
    }

    /// Caps the memory of the tree. Once that is full, simulations go on without adding to it.
    pub fn megabytes(mut self, megabytes: usize) -> Self {
        self.tree.most_bytes = megabytes.saturating_mul(1 << 20);
        self
    }

    /// Has every search end early, with its best so far, once `stop` is set.
    pub fn heed(&mut self, stop: &Arc<AtomicBool>) {
        self.stop = Some(stop.clone());
    }

    fn begin(&mut self, view: View<G>, menu: &[Action<G::Order>], rule: Rule) {
        self.tree.clear();
        self.tree.rule = rule;
        self.walkers.iter_mut().for_each(|walker| walker.guide.prepare(view, menu));
    }

    /// Finds the best action on `menu`, which must be the view's own.
    pub fn run(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        budget: Budget,
        rng: &mut Rng,
    ) -> Verdict {
        let mut logits = vec![0.0; menu.len()];
        self.walkers[0].guide.prepare(view, menu);
        self.walkers[0].guide.logits(view, menu, &mut logits);
        self.run_from(view, menu, &logits, budget, rng)
    }

    /// As [`run`](Self::run), with the caller's own logits for the root.
    pub(crate) fn run_from(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        logits: &[f32],
        budget: Budget,
        rng: &mut Rng,
    ) -> Verdict {
        self.race(view, menu, Race::new(logits, budget, U::SEASONED), rng)
    }

    /// Search for learning from, as in Gumbel AlphaZero (Danihelka and others, 2022). It draws
    /// `entrants` actions from the softmax of `logits`, none twice, and races them to the end.
    pub fn gumbel(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        logits: &[f32],
        entrants: usize,
        budget: Budget,
        rng: &mut Rng,
    ) -> Verdict {
        let drawn: Vec<_> =
            logits.iter().take(menu.len()).map(|logit| logit + gumbel(rng)).collect();
        self.race(view, menu, Race::among(&drawn, entrants, budget, false), rng)
    }

    fn race(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        race: Race,
        rng: &mut Rng,
    ) -> Verdict {
        let seed = rng.bits();
        self.begin(view, menu, Rule::Puct);
        let Self { tree, walkers, stop } = self;
        with_crew(walkers.len(), || {
            race.run(stop.as_deref(), |trials, deadline| {
                let traces = share_out(walkers, trials, deadline, |walker, trial: &Trial| {
                    let mut rng = Rng::new(derive_seed(seed, trial.lap.into()));
                    walker.simulate(view, Some(&menu[trial.candidate]), tree, &mut rng)
                });
                traces.iter().for_each(|(walker, trace)| walkers[*walker].report(trace, tree));
                walkers.iter_mut().for_each(Walker::forget);
                traces.iter().map(|(_, trace)| trace.value).collect()
            })
        })
    }

    /// Plain UCT, for comparison with other programs: no priors, no race and one thread. It spends
    /// the whole budget, and takes the action that was tried most.
    pub fn uct(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        budget: Budget,
        rng: &mut Rng,
    ) -> Verdict {
        let ((simulations, time), started) = (budget.limits(), Instant::now());
        self.begin(view, menu, Rule::Uct);
        let (tree, walker) = (&mut self.tree, &mut self.walkers[0]);
        for _ in 0..if menu.len() > 1 { simulations.unwrap_or(u32::MAX) } else { 0 } {
            let is_stopped = self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed));
            if is_stopped || time.is_some_and(|time| started.elapsed() >= time) {
                break;
            }
            let trace = walker.simulate(view, None, tree, rng);
            walker.report(&trace, tree);
            walker.forget();
        }
        let Some(root) = tree.find(walker::root_name(view.side(), menu), None) else {
            return Verdict::new(0, 0.5, &vec![0; menu.len()]);
        };
        let edges = tree.edges(root, menu.len());
        let best = best(edges.iter().map(|edge| edge.visits as f32 + 0.5 * edge.mean));
        Verdict::new(best, edges[best].mean, &Vec::from_iter(edges.iter().map(|edge| edge.visits)))
    }
}

#[cfg(test)]
mod tests;
