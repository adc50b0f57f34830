//! Tunes the executor's habits by self-play, and prints them in the form of `habits.toml`.
//!
//! `cargo run --release --example drill -- STEPS RATE`
//!
//! It starts from the built-in habits. Each step is 64 pairs of games, on built-in and generated battles.

use sandtable_engine::Scenario;
use std::error::Error;

/// The generated battles of each rule set, which are clear of those that results are reported on.
const GENERATED: std::ops::Range<u32> = 100..130;

/// The other books are left out, so that they show how it plays rules that it has never met.
const RULES: [&str; 3] = ["scruby", "tafelblitz", "sword"];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [steps, rate] = &arguments[..] else { return Err("give STEPS and RATE".into()) };
    let generated = RULES
        .into_iter()
        .flat_map(|rules| GENERATED.map(move |seed| format!("random:{rules}:{seed}")));
    let names = RULES
        .into_iter()
        .flat_map(Scenario::built_in_for)
        .flat_map(|name| [name; 4])
        .map(String::from)
        .chain(generated);
    let battles = Vec::from_iter(names.filter_map(|name| Scenario::load(&name).ok()));
    let habits = sandtable_agents::drill::drill(&battles, steps.parse()?, rate.parse()?, 1);
    print!("{}", toml::to_string(&habits)?);
    Ok(())
}
