//! Troops that keep their ground, so that a study can ask what a formation or a position is worth.

use crate::Agent;
use crate::agent::best;
use sandtable_engine::{Action, IntentKind, Menu, Rng, View, Wargame};

pub(crate) struct Stand;

impl<G: Wargame> Agent<G> for Stand {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, _: &mut Rng) -> G::Order {
        let appeal = |action: &Action<G::Order>| match action.key.intent.kind() {
            IntentKind::Fire => 3.0 + view.forecast(&action.order).kills,
            IntentKind::Activate | IntentKind::Resolve | IntentKind::Recover => 2.0,
            IntentKind::Hold => 1.0,
            _ => 0.0,
        };
        menu[best(menu.iter().map(appeal))].order
    }

    fn reason(&self) -> String {
        "it keeps its ground".into()
    }
}
