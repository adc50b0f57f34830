//! Tunes the executor's habits by self-play, and prints them in the form of `habits.toml`.
//!
//! `cargo run --release --example drill -- STEPS RATE`
//!
//! It starts from the built-in habits. Each step is 64 pairs of games, on built-in and generated battles.

use sandtable_engine::{Scenario, rule_sets};
use std::error::Error;

/// The generated battles of each rule set, which are clear of those that results are reported on.
const GENERATED: std::ops::Range<u32> = 100..130;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [steps, rate] = &arguments[..] else { return Err("give STEPS and RATE".into()) };
    let generated =
        rule_sets().flat_map(|rules| GENERATED.map(move |seed| format!("random:{rules}:{seed}")));
    let names = Scenario::battles().flat_map(|name| [name; 4]).map(String::from).chain(generated);
    let battles = Vec::from_iter(names.filter_map(|name| Scenario::load(&name).ok()));
    let habits = sandtable_agents::drill::drill(&battles, steps.parse()?, rate.parse()?, 1);
    print!("{}", toml::to_string(&habits)?);
    Ok(())
}
