//! Troops that keep their ground, so that a study can ask what a formation or a position is worth.

use crate::Agent;
use crate::agent::best;
use sandtable_engine::{Action, Intent, Menu, Rng, View, Wargame};

pub(crate) struct Stand;

impl<G: Wargame> Agent<G> for Stand {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, _: &mut Rng) -> G::Order {
        let appeal = |action: &Action<G::Order>| match action.key.intent {
            Intent::Fire => 3.0 + view.forecast(&action.order).kills,
            Intent::Activate | Intent::Resolve | Intent::Rally | Intent::Unjam => 2.0,
            Intent::Hold => 1.0,
            _ => 0.0,
        };
        menu[best(menu.iter().map(appeal))].order
    }

    fn reason(&self) -> String {
        "it keeps its ground".into()
    }
}
