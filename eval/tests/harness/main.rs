//! The harness, and the promises about the engine and agents that take whole games to check.

mod agents;
mod cost;
mod tournament;

use sandtable_agents::Spec;
use sandtable_engine::scruby::Scruby;
use sandtable_engine::{Game, Record, Scenario, Side};
use sandtable_eval::take_turn;

fn start(name: &str) -> Scruby {
    Scenario::load(name).unwrap().game().unwrap()
}

/// A whole game between two built-in agents.
fn recorded(start: &Scruby, names: [&str; 2], seed: u64) -> Record<Scruby> {
    let mut agents = Side::BOTH.map(|side| names[side].parse::<Spec>().unwrap().agent(start, side));
    let mut record = Record::new(start, names.map(String::from), seed);
    while let Some(side) = record.game().to_act() {
        take_turn(&mut record, &mut *agents[side]);
        assert_eq!(record.forfeit(), None);
    }
    record
}
