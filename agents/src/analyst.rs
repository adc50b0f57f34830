//! Second opinions for a person: the likeliest orders, and what comes of them.

use crate::rollouts::Rollouts;
use crate::search::{Budget, Guide, Search};
use sandtable_engine::{Action, Rng, SeededDice, Side, View, Wargame};

/// Judges positions and orders, with each side's strongest doctrine playing on.
pub struct Analyst<G: Wargame>(Rollouts<G>);

impl<G: Wargame> Analyst<G> {
    /// An analyst of the game that begins at `start`.
    pub fn new(start: &G) -> Self {
        Self(Rollouts::new(start))
    }

    /// The places on `menu` of the orders that search thinks worth trying, the best first.
    pub fn shortlist(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        budget: Budget,
        rng: &mut Rng,
    ) -> Vec<usize> {
        let mut search = Search::new(&view.sample(rng), self.0.clone()).threads(usize::MAX);
        let verdict = search.run(view, menu, budget, rng);
        let mut tried: Vec<_> = (0..menu.len()).filter(|&at| verdict.policy[at] > 0.0).collect();
        let rank = |at: usize| verdict.policy[at] + f32::from(at == verdict.best);
        tried.sort_by(|&a, &b| rank(b).total_cmp(&rank(a)));
        tried
    }

    /// A quick opinion of an order, from 0 to 1, for comparing it with others on the same `seed`.
    /// It is no probability.
    pub fn glance(&mut self, view: View<G>, order: &G::Order, seed: u64) -> f32 {
        let (mut game, mut dice, mut rng) = Self::after(view, order, seed);
        self.0.prepare(view, &[]);
        self.0.evaluate(&mut game, view.side(), &mut dice, &mut rng)
    }

    /// The score of one game in which the view's side gives `order`, with the enemy's secrets and
    /// the dice drawn from `seed`.
    pub fn try_out(&mut self, view: View<G>, order: &G::Order, seed: u64) -> f32 {
        let (game, dice, rng) = Self::after(view, order, seed);
        self.finish(game, view.side(), dice, rng)
    }

    /// The score for `side` of one game played on from `game`.
    pub fn play_out(&mut self, game: &G, side: Side, seed: u64) -> f32 {
        let mut rng = Rng::new(seed);
        self.finish(game.clone(), side, SeededDice::new(rng.bits()), rng)
    }

    /// The lead in victory points that `side` should end with. It reads both sides' secrets.
    pub fn lead(&mut self, game: &G, side: Side) -> f32 {
        self.0.lead(game, side)
    }

    fn after(view: View<G>, order: &G::Order, seed: u64) -> (G, SeededDice, Rng) {
        let mut rng = Rng::new(seed);
        let (mut dice, mut game) = (SeededDice::new(rng.bits()), view.sample(&mut rng));
        // An order that is refused changes nothing, and the doctrine gives another.
        let _ = game.step(order, &mut dice, &mut ());
        (game, dice, rng)
    }

    fn finish(&mut self, mut game: G, side: Side, mut dice: SeededDice, mut rng: Rng) -> f32 {
        while self.0.take_turn(&mut game, &mut dice, &mut rng) {}
        game.outcome().map_or(0.5, |outcome| outcome.score(side) as f32)
    }
}
