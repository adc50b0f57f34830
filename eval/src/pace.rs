//! How long an agent keeps its opponent waiting.

use crate::battle;
use crate::clocked::Clocked;
use sandtable_agents::Spec;
use sandtable_engine::{Digest, RuleSet, Scenario, Side, Visitor};
use serde::Serialize;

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

impl Visitor for Timing<'_> {
    type Output = Pace;

    fn visit<G: RuleSet>(self, start: &G) -> Pace {
        let [mut first, mut second] =
            Side::BOTH.map(|side| Clocked::new(self.0.agent(start, side)));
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
