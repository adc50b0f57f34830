//! The best few orders and their winning chances, from the player's view alone.

use sandtable_agents::Analyst;
use sandtable_agents::search::Budget;
use sandtable_engine::{Action, Rng, RuleSet, View, derive_seed};
use std::time::{Duration, Instant};

pub(crate) const HINT_TIME: Duration = Duration::from_millis(2500);
const MOST_HINTS: usize = 3;
const SIMULATIONS: u32 = 256;
/// Each order is played out this often, time allowing, and never less than the first number.
const GAMES: (u32, u32) = (4, 400);

pub(crate) struct Hint<O> {
    pub(crate) action: Action<O>,
    /// The mean score of games played out from it, with the network on both sides.
    pub(crate) chance: f32,
    pub(crate) games: u32,
}

/// The best first. All the orders meet the same luck. It owes nothing to the game's own seed, so
/// it cannot foresee a throw.
pub(crate) fn hints<G: RuleSet>(
    analyst: &mut dyn Analyst<G>,
    view: View<G>,
    menu: &[Action<G::Order>],
    time: Duration,
) -> Vec<Hint<G::Order>> {
    let (started, seed) = (Instant::now(), u64::from(view.standing().turn));
    let budget = Budget::Both(SIMULATIONS, time / 3);
    let shortlist = analyst.shortlist(view, menu, budget, &mut Rng::new(seed));
    let new = |at: usize| Hint { action: menu[at], chance: 0.0, games: 0 };
    let mut hints: Vec<_> = shortlist.into_iter().take(MOST_HINTS).map(new).collect();
    for game in (0..GAMES.1).take_while(|&game| game < GAMES.0 || started.elapsed() < time) {
        for hint in &mut hints {
            let score = analyst.try_out(view, &hint.action.order, derive_seed(seed, game.into()));
            hint.games += 1;
            hint.chance += (score - hint.chance) / hint.games as f32;
        }
    }
    hints.sort_by_key(|hint| -(100.0 * hint.chance).round() as i32);
    hints
}
