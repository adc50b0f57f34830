//! Built-in battles, and short ways to write a plan for them.

use sandtable_engine::plan::{Plan, Task};
use sandtable_engine::scruby::Scruby;
use sandtable_engine::{Faults, RuleSet, Scenario, Side, Source, UnitId};

pub const SAMPLE: &str = include_str!("../samples/plan-1.toml");
pub const ZULU: Side = Side::Second;

pub fn battle<G: RuleSet>(name: &str) -> G {
    Scenario::load(name).unwrap().game().unwrap()
}

pub fn outpost() -> Scruby {
    battle("scruby-outpost")
}

pub fn read<G: RuleSet>(game: &G, side: Side, text: &str) -> Result<Plan, Faults> {
    Plan::read(&Source::new("plan.toml", text), game, side)
}

/// A plan whose groups have these keys, and hold.
pub fn holding(groups: &[&str]) -> String {
    let group = |keys| format!("[[groups]]\n{keys}\ntasks = [{{ do = 'hold' }}]\n");
    format!("format = 1\n{}", String::from_iter(groups.iter().map(group)))
}

/// A plan in which all have one task, which is on line 4.
pub fn doing(task: &str) -> String {
    format!("format = 1\n[[groups]]\nunits = 'rest'\ntasks = [{{ {task} }}]\n")
}

pub fn task<G: RuleSet>(game: &G, side: Side, keys: &str) -> Task {
    read(game, side, &doing(keys)).unwrap().groups.remove(0).tasks.remove(0)
}

pub fn tags<G: RuleSet>(game: &G, units: &[UnitId]) -> String {
    Vec::from_iter(units.iter().map(|&unit| game.board().tag(unit))).join(" ")
}
