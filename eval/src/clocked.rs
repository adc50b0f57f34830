//! Timing an agent's decisions.

use sandtable_agents::Agent;
use sandtable_engine::plan::Notes;
use sandtable_engine::{Menu, Outcome, Rng, View, Wargame};
use std::collections::BTreeMap;
use std::time::Instant;

/// An agent, with a note of what each of its decisions took.
pub(crate) struct Clocked<G> {
    agent: Box<dyn Agent<G>>,
    /// The seconds of each decision, by turn.
    pub(crate) turns: BTreeMap<u16, Vec<f64>>,
    pub(crate) simulations: u64,
}

impl<G> Clocked<G> {
    pub(crate) fn new(agent: Box<dyn Agent<G>>) -> Self {
        Self { agent, turns: BTreeMap::new(), simulations: 0 }
    }

    pub(crate) fn seconds(&self) -> impl Iterator<Item = f64> {
        self.turns.values().flatten().copied()
    }
}

impl<G: Wargame> Agent<G> for Clocked<G> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        let clock = Instant::now();
        let order = self.agent.choose(view, menu, rng);
        self.turns.entry(view.standing().turn).or_default().push(clock.elapsed().as_secs_f64());
        self.simulations += u64::from(self.agent.simulations());
        order
    }

    fn notes(&self) -> Option<Notes> {
        self.agent.notes()
    }

    fn recall(&mut self, notes: &[&Notes]) {
        self.agent.recall(notes);
    }

    fn listens(&self) -> bool {
        self.agent.listens()
    }

    fn hear(&mut self, events: Vec<G::Event>) {
        self.agent.hear(events);
    }

    fn fault(&self) -> Option<String> {
        self.agent.fault()
    }

    fn finish(&mut self, outcome: Outcome) {
        self.agent.finish(outcome);
    }
}
