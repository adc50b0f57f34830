//! The agents that search: `mcts`, which doctrines guide, and `zero`, which a network guides.

use crate::Agent;
use crate::adviser::Adviser;
use crate::agent::{best, gumbel};
use crate::playouts::Playouts;
use crate::rollouts::Rollouts;
use crate::search::{Budget, Guide, Search, USUAL_MEGABYTES, Verdict};
use sandtable_engine::{Action, IntentKind, Menu, Rng, Side, View, Wargame};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A hasty commander muddles this many of the best orders, with noise of this many logits.
const HASTE: (usize, f32) = (3, 2.0);

/// How a searching agent thinks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub(crate) budget: Budget,
    pub(crate) threads: usize,
    pub(crate) megabytes: usize,
    /// Plain UCT with random play to the end, which knows nothing of the game.
    pub(crate) uct: bool,
    /// It often takes the second or third best order for the best.
    pub(crate) hasty: bool,
}

impl Effort {
    pub(crate) const fn new(budget: Budget) -> Self {
        Self { budget, threads: 1, megabytes: USUAL_MEGABYTES, uct: false, hasty: false }
    }

    fn search<G: Wargame, U: Guide<G>>(&self, start: &G, guide: U) -> Search<G, U> {
        Search::new(start, guide).threads(self.threads).megabytes(self.megabytes)
    }

    pub(crate) fn agent<G: Wargame>(self, start: &G) -> Box<dyn Agent<G>> {
        if !G::TABLETOP || self.uct {
            let search = self.search(start, Playouts::new(self.uct));
            let is_certain = start.quick_result(Side::First, &mut Rng::new(0)).is_some();
            let effort = Self { uct: self.uct || is_certain, ..self };
            return Box::new(Untaught { effort, search, verdict: None });
        }
        self.advised(start, Rollouts::new(start))
    }

    pub(crate) fn advised<G: Wargame>(
        self,
        start: &G,
        adviser: impl Adviser<G>,
    ) -> Box<dyn Agent<G>> {
        let search = self.search(start, adviser.clone());
        Box::new(Advised { effort: self, search, adviser, simulations: 0, reason: String::new() })
    }
}

/// Search that starts from an adviser's opinion.
struct Advised<G: Wargame, U> {
    effort: Effort,
    search: Search<G, U>,
    adviser: U,
    simulations: u32,
    reason: String,
}

/// Haste never makes a unit idle, nor stir when it should keep still, so its slips look like orders.
fn muddle<O>(menu: &[Action<O>], logits: &mut [f32], rng: &mut Rng) {
    let acts = |&place: &usize| menu[place].key.intent.kind() != IntentKind::Hold;
    if acts(&best(logits.iter().copied())) {
        let mut places: Vec<_> = (0..menu.len()).filter(acts).collect();
        places.sort_by(|&a, &b| logits[b].total_cmp(&logits[a]));
        for &place in places.iter().take(HASTE.0) {
            logits[place] += HASTE.1 * (gumbel(rng) + 3.0);
        }
    }
}

impl<G: Wargame, U: Adviser<G>> Agent<G> for Advised<G, U> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        let mut priors = vec![0.0; menu.len()];
        self.adviser.logits(view, menu, &mut priors);
        let favourite = best(priors.iter().copied());
        if self.effort.hasty {
            muddle(menu, &mut priors, rng);
        } else if view.standing().turn == 0 {
            // Places that search can hardly tell apart are chosen by lot, so no two games begin alike.
            let noise = if self.effort.budget.scale() > 1 { 1.0 } else { U::SET_UP_NOISE };
            priors.iter_mut().for_each(|logit| *logit += noise * gumbel(rng));
        }
        let verdict = self.search.run_from(view, menu, &priors, self.effort.budget, rng);
        let aim = self.adviser.excuse_for(view.side(), verdict.best);
        self.simulations = verdict.simulations;
        self.reason = match verdict.simulations {
            0 if self.effort.hasty && verdict.best != favourite => format!("{aim} (in haste)"),
            0 => format!("{aim} (from {}, without search)", U::NAME),
            simulations => format!(
                "{aim} (best of {} orders over {simulations} simulations, {} {})",
                verdict.policy.iter().filter(|&&share| share > 0.0).count(),
                if verdict.best == favourite { "agreeing with" } else { "against" },
                U::NAME,
            ),
        };
        menu[verdict.best].order
    }

    fn reason(&self) -> String {
        self.reason.clone()
    }

    fn heed(&mut self, stop: &Arc<AtomicBool>) {
        self.search.heed(stop);
    }

    fn simulations(&self) -> u32 {
        self.simulations
    }
}

/// Search with no doctrine.
struct Untaught<G: Wargame> {
    effort: Effort,
    search: Search<G, Playouts<G>>,
    verdict: Option<Verdict>,
}

impl<G: Wargame> Agent<G> for Untaught<G> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        let method = if self.effort.uct { Search::uct } else { Search::run };
        let verdict = method(&mut self.search, view, menu, self.effort.budget, rng);
        menu[self.verdict.insert(verdict).best].order
    }

    fn reason(&self) -> String {
        match &self.verdict {
            Some(Verdict { value, simulations: simulations @ 1.., .. }) => {
                format!("it was worth {value:.2} of 1, over {simulations} simulations")
            }
            _ => "there was no choice, or no time to search".into(),
        }
    }

    fn heed(&mut self, stop: &Arc<AtomicBool>) {
        self.search.heed(stop);
    }

    fn simulations(&self) -> u32 {
        self.verdict.as_ref().map_or(0, |verdict| verdict.simulations)
    }
}
