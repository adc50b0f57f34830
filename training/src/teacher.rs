//! Who gives the samples: at first the doctrines and their search, and then the best model so far.

use sandtable_agents::network::{Network, Rollouts, Value};
use sandtable_agents::search::Guide;
use sandtable_engine::{Side, Wargame};

pub(crate) trait Teacher<G: Wargame>: Guide<G> {
    /// Its policy is news to the learner even where there was no search.
    const IMITATED: bool;

    /// How the game should end for `side`, or how it did.
    fn opinion(&mut self, game: &G, side: Side) -> Value;
}

impl<G: Wargame> Teacher<G> for Rollouts<G> {
    const IMITATED: bool = true;

    fn opinion(&mut self, game: &G, side: Side) -> Value {
        self.value(game, side)
    }
}

impl<G: Wargame> Teacher<G> for Network<G> {
    const IMITATED: bool = false;

    fn opinion(&mut self, game: &G, side: Side) -> Value {
        self.value(game, side)
    }
}
