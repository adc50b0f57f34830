//! Monte Carlo tree search under dice and secrets, for any [`Game`].
//!
//! Every simulation starts from a fresh sample of the searcher's view, with fresh dice. At the
//! root, the likeliest actions are compared by sequential halving, and the same samples and dice are dealt
//! to each, so that luck cancels out of their comparison. Below the root is a tree of what each
//! side has witnessed. The tree learns between batches of simulations, so that threads can share
//! a batch and change nothing but the time.

mod budget;
mod guide;
mod halving;
mod simulator;
mod tree;
mod verdict;
mod workers;

pub use budget::Budget;
pub use guide::Guide;
pub use verdict::Verdict;

pub(crate) use halving::{Halving, Trial};
pub(crate) use workers::{share_out, with_workers};

use crate::agent::best;
use sandtable_engine::{Action, Game, Rng, View, derive_seed};
use simulator::Simulator;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tree::{Rule, Tree};
use web_time::Instant;

/// The most memory that a search's tree takes, unless it is told otherwise.
pub const USUAL_MEGABYTES: usize = 256;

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
    simulators: Vec<Simulator<G, U>>,
    stop: Option<Arc<AtomicBool>>,
}

impl<G: Game, U: Guide<G>> Search<G, U> {
    /// A searcher of the game that begins at `start`, on one thread.
    pub fn new(start: &G, guide: U) -> Self {
        let simulators = vec![Simulator::new(start.clone(), guide)];
        Self { tree: Tree::new(USUAL_MEGABYTES << 20), simulators, stop: None }
    }

    /// Shares [`run`](Self::run) among this many threads, if there are as many cores.
    pub fn threads(mut self, threads: usize) -> Self {
        let threads = if threads > 1 { threads.min(rayon::current_num_threads()) } else { 1 };
        let first = self.simulators.swap_remove(0);
        self.simulators = (0..threads).map(|_| first.duplicate()).collect();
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
        self.simulators.iter_mut().for_each(|simulator| simulator.guide.prepare(view, menu));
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
        self.begin(view, menu, Rule::Puct);
        self.simulators[0].guide.logits(view, menu, &mut logits);
        self.halve(view, menu, Halving::new(&logits, budget, U::RELIABLE), rng)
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
        self.begin(view, menu, Rule::Puct);
        self.halve(view, menu, Halving::new(logits, budget, U::RELIABLE), rng)
    }

    fn halve(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        halving: Halving,
        rng: &mut Rng,
    ) -> Verdict {
        let seed = rng.bits();
        let Self { tree, simulators, stop } = self;
        with_workers(simulators.len(), || {
            halving.run(stop.as_deref(), |trials, deadline| {
                let traces = share_out(simulators, trials, deadline, |simulator, trial: &Trial| {
                    let mut rng = Rng::new(derive_seed(seed, trial.round.into()));
                    simulator.simulate(view, Some(&menu[trial.action]), tree, &mut rng)
                });
                traces
                    .iter()
                    .for_each(|(simulator, trace)| simulators[*simulator].report(trace, tree));
                simulators.iter_mut().for_each(Simulator::forget);
                traces.iter().map(|(_, trace)| trace.value).collect()
            })
        })
    }

    /// Plain UCT, for games without luck and for comparison with other programs: no priors, no halving and one thread. It spends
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
        let (tree, simulator) = (&mut self.tree, &mut self.simulators[0]);
        for _ in 0..if menu.len() > 1 { simulations.unwrap_or(u32::MAX) } else { 0 } {
            let is_stopped = self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed));
            if is_stopped || time.is_some_and(|time| started.elapsed() >= time) {
                break;
            }
            let trace = simulator.simulate(view, None, tree, rng);
            simulator.report(&trace, tree);
            simulator.forget();
        }
        let Some(root) = tree.find(simulator::root_name(view.side(), menu), None) else {
            return Verdict::new(0, 0.5, &vec![0; menu.len()]);
        };
        let edges = tree.edges(root, menu.len());
        let best = best(edges.iter().map(|edge| edge.visits as f32 + 0.5 * edge.mean));
        Verdict::new(best, edges[best].mean, &Vec::from_iter(edges.iter().map(|edge| edge.visits)))
    }
}

#[cfg(test)]
mod tests;
