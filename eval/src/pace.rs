//! How long an agent keeps its opponent waiting.

use crate::battle;
use sandtable_agents::{Agent, Spec};
use sandtable_engine::{Digest, Menu, Rng, RuleSet, Scenario, Side, View, Visitor};
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Instant;

/// The thinking of one agent, on both sides of one game.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Pace {
    /// The scenario's name.
    pub scenario: String,
    /// The agent's.
    pub agent: String,
    /// The game's digest.
    pub digest: Digest,
    /// All its simulations.
    pub simulations: u64,
    /// All its thinking.
    pub seconds: f64,
    /// The seconds of its slowest decision.
    pub slowest_decision: f64,
    /// The seconds of one side's slowest turn. Setting up counts as a turn.
    pub slowest_turn: f64,
}

/// Has `agent` play one game against itself.
pub fn pace(scenario: &Scenario, agent: &Spec) -> Pace {
    scenario.visit(Timing(agent))
}

struct Timing<'a>(&'a Spec);

struct Clocked<G> {
    agent: Box<dyn Agent<G>>,
    /// The seconds of each decision, by turn.
    turns: BTreeMap<u16, Vec<f64>>,
    simulations: u64,
}

impl<G: RuleSet> Agent<G> for Clocked<G> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        let clock = Instant::now();
        let order = self.agent.choose(view, menu, rng);
        self.turns.entry(view.standing().turn).or_default().push(clock.elapsed().as_secs_f64());
        self.simulations += u64::from(self.agent.simulations());
        order
    }
}

impl Visitor for Timing<'_> {
    type Output = Pace;

    fn visit<G: RuleSet>(self, start: &G) -> Pace {
        let [mut first, mut second] = Side::BOTH.map(|side| Clocked {
            agent: self.0.agent(start, side),
            turns: BTreeMap::new(),
            simulations: 0,
        });
        let digest = battle(start, [&mut first, &mut second], 1).digest;
        let turns = || first.turns.values().chain(second.turns.values());
        Pace {
            scenario: start.board().name.clone(),
            agent: self.0.to_string(),
            digest,
            simulations: first.simulations + second.simulations,
            seconds: turns().flatten().sum(),
            slowest_decision: turns().flatten().copied().fold(0.0, f64::max),
            slowest_turn: turns().map(|turn| turn.iter().sum()).fold(0.0, f64::max),
        }
    }
}
