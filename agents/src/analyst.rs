//! Second opinions for a person: the likeliest orders, and what comes of them.

use crate::network::{Model, Network};
use crate::rollouts::Rollouts;
use crate::search::{Budget, Guide, Search};
use sandtable_engine::{Action, Rng, RuleSet, Scenario, SeededDice, Side, View, Visitor};
use std::any::Any;

/// The network plays an order out for at most this many decisions, and then gives its opinion.
const LONGEST_TRIAL: usize = 300;

/// Judges positions and orders. Orders are judged as `zero` would, or as `mcts` would in a rule set
/// that has no network.
pub trait Analyst<G: RuleSet> {
    /// The places on `menu` of the orders that search thinks worth trying, the best first.
    fn shortlist(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        budget: Budget,
        rng: &mut Rng,
    ) -> Vec<usize>;

    /// A quick opinion of an order, from 0 to 1, for comparing it with others on the same `seed`.
    /// It is no probability.
    fn glance(&mut self, view: View<G>, order: &G::Order, seed: u64) -> f32;

    /// The score of one game in which the view's side gives `order`, with the enemy's secrets and
    /// the dice drawn from `seed`.
    fn try_out(&mut self, view: View<G>, order: &G::Order, seed: u64) -> f32;

    /// The score for `side` of one game that doctrines play on from `game`.
    fn play_out(&mut self, game: &G, side: Side, seed: u64) -> f32;

    /// The lead in victory points that `side` should end with. It reads both sides' secrets.
    fn lead(&mut self, game: &G, side: Side) -> f32;
}

/// An analyst of the game that begins at `start`.
///
/// # Panics
///
/// If `G` is not one of the rule sets that come with Sandtable: use [`build_analyst`] for those.
pub fn analyst<G: RuleSet>(start: &G) -> Box<dyn Analyst<G>> {
    let made = Scenario::of(start).and_then(|scenario| any_analyst(&scenario).downcast().ok());
    *made.expect("the rule set is registered")
}

/// As [`analyst`], for any rule set. Search is then compiled for it in the crate that calls this.
pub fn build_analyst<G: RuleSet>(start: &G) -> Box<dyn Analyst<G>> {
    let network = Model::shipped(G::NAME).map(|model| Network::new(model, start));
    Box::new(Guides { doctrines: Rollouts::new(start), network })
}

/// This is not generic, so search is compiled once, and not in each crate that asks for an opinion.
#[inline(never)]
fn any_analyst(scenario: &Scenario) -> Box<dyn Any> {
    struct Make;

    impl Visitor for Make {
        type Output = Box<dyn Any>;

        fn visit<G: RuleSet>(self, start: &G) -> Box<dyn Any> {
            Box::new(build_analyst(start))
        }
    }

    scenario.visit(Make)
}

struct Guides<G: RuleSet> {
    doctrines: Rollouts<G>,
    network: Option<Network<G>>,
}

impl<G: RuleSet> Analyst<G> for Guides<G> {
    fn shortlist(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        budget: Budget,
        rng: &mut Rng,
    ) -> Vec<usize> {
        let start = view.sample(rng);
        let verdict = match self.network.clone() {
            Some(network) if G::TABLETOP => {
                Search::new(&start, network).threads(usize::MAX).run(view, menu, budget, rng)
            }
            _ => {
                let search = Search::new(&start, self.doctrines.clone());
                search.threads(usize::MAX).run(view, menu, budget, rng)
            }
        };
        let mut tried: Vec<_> = (0..menu.len()).filter(|&at| verdict.policy[at] > 0.0).collect();
        let rank = |at: usize| verdict.policy[at] + f32::from(at == verdict.best);
        tried.sort_by(|&a, &b| rank(b).total_cmp(&rank(a)));
        tried
    }

    fn glance(&mut self, view: View<G>, order: &G::Order, seed: u64) -> f32 {
        let (mut game, mut dice, mut rng) = Self::after(view, order, seed);
        if let Some(network) = &mut self.network {
            network.prepare(view, &[]);
            return network.evaluate(&mut game, view.side(), &mut dice, &mut rng);
        }
        self.doctrines.prepare(view, &[]);
        self.doctrines.evaluate(&mut game, view.side(), &mut dice, &mut rng)
    }

    fn try_out(&mut self, view: View<G>, order: &G::Order, seed: u64) -> f32 {
        let (mut game, mut dice, rng) = Self::after(view, order, seed);
        let Some(network) = &mut self.network else {
            return self.finish(game, view.side(), dice, rng);
        };
        (0..LONGEST_TRIAL).all(|_| network.take_turn(&mut game, &mut dice));
        network.value(&game, view.side()).score
    }

    fn play_out(&mut self, game: &G, side: Side, seed: u64) -> f32 {
        let mut rng = Rng::new(seed);
        self.finish(game.clone(), side, SeededDice::new(rng.bits()), rng)
    }

    fn lead(&mut self, game: &G, side: Side) -> f32 {
        self.doctrines.lead(game, side)
    }
}

impl<G: RuleSet> Guides<G> {
    fn after(view: View<G>, order: &G::Order, seed: u64) -> (G, SeededDice, Rng) {
        let mut rng = Rng::new(seed);
        let (mut dice, mut game) = (SeededDice::new(rng.bits()), view.sample(&mut rng));
        // An order that is refused changes nothing, and another is given.
        let _ = game.step(order, &mut dice, &mut ());
        (game, dice, rng)
    }

    fn finish(&mut self, mut game: G, side: Side, mut dice: SeededDice, mut rng: Rng) -> f32 {
        while self.doctrines.take_turn(&mut game, &mut dice, &mut rng) {}
        game.outcome().map_or(0.5, |outcome| outcome.score(side) as f32)
    }
}
