//! What the commander would do in the player's place, and the winning chances of that and of the best
//! few other orders, from the player's view alone.

use super::as_action;
use super::plans::Adopted;
use crate::watch::Watch;
use sandtable_agents::{Analyst, analyst};
use sandtable_engine::{Action, Menu, Rng, RuleSet, UnitId, View, derive_seed};
use std::time::Duration;

/// The most time for a plan. The review has the same, so that it comes to the plans that the hints did.
pub(super) const PLANNING: Duration = Duration::from_secs(4);
/// The time for trying orders.
const TRIALS: Duration = Duration::from_millis(1500);
const MOST_HINTS: usize = 3;
/// Each order is tried this often, time allowing, and never less than the first number.
const GAMES: (u32, u32) = (4, 100);

pub struct Hint<O> {
    pub action: Action<O>,
    /// The network's estimate, over samples of the secrets and the dice.
    pub chance: f32,
}

pub struct Hints<O> {
    /// The commander's order, and then the others, the best first.
    pub hints: Vec<Hint<O>>,
    pub games: u32,
    /// The commander's, for its order.
    pub reason: String,
    pub plan: Adopted,
}

/// Gives the hints of one game, so that they follow one plan.
pub struct Adviser<G: RuleSet>(Box<dyn Analyst<G>>, Watch);

impl<G: RuleSet> Adviser<G> {
    /// For the game that began as `start`.
    pub fn new(start: &G, watch: Watch) -> Self {
        Self(analyst(start, PLANNING), watch)
    }

    /// For `unit`, if it can be given an order now. All the orders meet the same luck.
    pub fn hints(&mut self, view: View<G>, unit: Option<UnitId>) -> Hints<G::Order> {
        let (advice, seed) = (self.0.advise(view, unit), u64::from(view.standing().turn));
        let (mut general, mut own) = (Menu::new(), Menu::new());
        view.menu(&mut general);
        unit.into_iter().for_each(|unit| view.menu_for(unit, &mut own));
        let listed = [&own[..], &general[..]].concat();
        let orders = [&advice.order].into_iter().chain(&advice.others).take(MOST_HINTS);
        let new = |&order| Hint { action: as_action::<G>(&listed, order), chance: 0.0 };
        let (mut hints, mut games, spent) = (Vec::from_iter(orders.map(new)), 0, self.1.start());
        while games < GAMES.0 || (games < GAMES.1 && spent() < TRIALS) {
            games += 1;
            for hint in &mut hints {
                let (game, _, mut rng) =
                    view.suppose(Some(&hint.action.order), derive_seed(seed, games.into()));
                let score = self.0.play_out(&game, view.side(), rng.bits());
                hint.chance += (score - hint.chance) / games as f32;
            }
        }
        hints[1..].sort_by_key(|hint| -(100.0 * hint.chance).round() as i32);
        let plan = Adopted::new(&view.sample(&mut Rng::new(seed)), view.side(), &advice.plan());
        Hints { hints, games, reason: advice.reason, plan }
    }
}
