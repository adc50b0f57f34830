//! The floor that every agent must clear.

use crate::Agent;
use sandtable_engine::{Game, Menu, Rng, View};

/// A uniform choice from the menu.
pub(crate) struct Random;

impl<G: Game> Agent<G> for Random {
    fn choose(&mut self, _: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        menu[rng.below(menu.len())].order
    }

    fn reason(&self) -> String {
        "chosen by lot".into()
    }
}
