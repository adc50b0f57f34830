//! The `policy` agent: the network alone.

use crate::Agent;
use crate::adviser::Adviser;
use crate::agent::{best, gumbel};
use crate::network::{Network, Value};
use sandtable_engine::{MENU_CAP, Menu, Rng, View, Wargame};

/// How loosely set-up follows the scores.
const SET_UP_NOISE: f32 = 0.4;

pub(crate) struct Policy<G: Wargame> {
    network: Network<G>,
    /// Its last choice: what it was for, its probability, and the value of the view.
    choice: Option<(&'static str, f32, Value)>,
}

impl<G: Wargame> Policy<G> {
    pub(crate) fn new(network: Network<G>) -> Self {
        Self { network, choice: None }
    }
}

impl<G: Wargame> Agent<G> for Policy<G> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        if menu.len() == 1 {
            self.choice = None;
            return menu[0].order;
        }
        let scores = &mut [0.0; MENU_CAP][..menu.len()];
        let value = self.network.judge(view, menu, scores);
        let setting_up = view.standing().turn == 0;
        let place = best(scores.iter().map(|&score| match setting_up {
            true => score + SET_UP_NOISE * gumbel(rng),
            false => score,
        }));
        let odds: f32 = scores.iter().map(|score| libm::expf(score - scores[place])).sum();
        self.choice = Some((self.network.excuse_for(view.side(), place), 1.0 / odds, value));
        menu[place].order
    }

    fn reason(&self) -> String {
        self.choice.map_or("there is no other choice".into(), |(aim, share, value)| {
            format!(
                "{aim} (the network favours it by {:.0}%, and puts its chances at {:.0}%)",
                100.0 * share,
                100.0 * value.score
            )
        })
    }
}
