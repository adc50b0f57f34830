//! What guides search where there is no doctrine: each order's immediate gain, and play to the end
//! that leans the same way.

use crate::agent::{best, gumbel};
use crate::search::Guide;
use sandtable_engine::{Action, Menu, Rng, SeededDice, Side, View, Wargame};

/// The logit of a point gained at once.
const GREED: f32 = 6.0;
/// The tree must be free to find where the rule of thumb is wrong, so its priors go no farther.
const FIRMEST: (f32, f32) = (-0.5, 4.0);

#[derive(Clone)]
pub(crate) struct Playouts<G: Wargame> {
    menu: Menu<G::Order>,
    /// It plays on purely at random.
    blind: bool,
}

impl<G: Wargame> Playouts<G> {
    pub(crate) fn new(blind: bool) -> Self {
        Self { menu: Menu::new(), blind }
    }

    #[inline]
    fn order(&mut self, game: &G, rng: &mut Rng) -> Option<G::Order> {
        let side = game.to_act()?;
        if self.blind {
            return game.random_order(&mut self.menu, rng);
        }
        game.menu(&mut self.menu);
        let draws = self.menu.iter().map(|action| logit(game.view(side), action) + gumbel(rng));
        Some(self.menu.get(best(draws))?.order)
    }
}

fn logit<G: Wargame>(view: View<G>, action: &Action<G::Order>) -> f32 {
    GREED * view.forecast(&action.order).points
}

impl<G: Wargame> Guide<G> for Playouts<G> {
    fn logits(&mut self, view: View<G>, menu: &[Action<G::Order>], logits: &mut [f32]) {
        logits
            .iter_mut()
            .zip(menu)
            .for_each(|(into, action)| *into = logit(view, action).clamp(FIRMEST.0, FIRMEST.1));
    }

    #[inline]
    fn evaluate(&mut self, leaf: &mut G, side: Side, dice: &mut SeededDice, rng: &mut Rng) -> f32 {
        if !self.blind
            && let Some(result) = leaf.quick_result(side, rng)
        {
            return result;
        }
        while let Some(order) = self.order(leaf, rng)
            && leaf.step(&order, dice, &mut ()).is_ok()
        {}
        leaf.payoff(side).unwrap_or(0.5)
    }
}
