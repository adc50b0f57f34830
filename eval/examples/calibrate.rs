//! Sets the winning chances that players are shown beside how the games ended.
//!
//! `cargo run --release --example calibrate -- AGENT BATTLES`
//!
//! AGENT plays itself once on each of so many generated battles of every rule set, from seed 1879.

#[path = "common/chances.rs"]
mod chances;

use chances::Band;
use rayon::prelude::*;
use sandtable_agents::Spec;
use sandtable_engine::{Scenario, rule_sets};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [agent, battles] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("give AGENT and BATTLES".into());
    };
    let (agent, seeds): (Spec, _) = (agent.parse()?, 1879..1879 + battles.parse::<u64>()?);
    let all = Vec::from_iter(rule_sets().map(|rules| {
        let play = |seed| {
            let battle = Scenario::load(&format!("random:{rules}:{seed}")).ok()?;
            Some(chances::game(&battle, &agent, seed))
        };
        (rules, seeds.clone().into_par_iter().filter_map(play).collect::<Vec<_>>())
    }));
    for (rules, games) in &all {
        println!("{rules}: the mean gap is {:.3}", chances::gap(&chances::bands(games)));
    }
    let bands = chances::bands(&Vec::from_iter(all.into_iter().flat_map(|(_, games)| games)));
    println!("all: the mean gap is {:.3}", chances::gap(&bands));
    for Band { chances, said, scored, margin } in bands {
        println!("said {said:.3}, scored {scored:.3} ± {margin:.3}, in {chances} turns");
    }
    Ok(())
}
