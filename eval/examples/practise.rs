//! Trains the commander's instinct and the appraisal, and writes them as `models/experience.safetensors` has them.
//!
//! `cargo run --release --example practise -- OUT BOOKS STEPS PACE SEED [FROM]`
//!
//! BOOKS is `published` for that file. For `models/general.safetensors`, it is a folder that
//! `scripts/practice_books.py` wrote.
//!
//! It goes on from the file FROM, or starts from nothing. Its rate of learning is PACE times the usual for a
//! third of the steps, and then falls. OUT is written after each tenth, and must not be there at the start.

#[path = "common/practice_books.rs"]
mod practice_books;

use rayon::prelude::*;
use sandtable_agents::practice::{Experience, Practice, examine};
use sandtable_engine::{Scenario, derive_seed};
use std::error::Error;

/// The generated battles of each rule set. Their seeds start at 2^32, clear of any that results are reported on.
const GENERATED: u64 = 200;

/// A built-in battle counts as this many of those, unless it has more units than that.
const BUILT_IN: (usize, usize) = (12, 50);

/// The pairs of games in which it is examined, after each tenth of the steps.
const EXAMINATION: usize = 800;

/// The other books are left out, so that they show how it plays rules that it has never met.
const RULES: [&str; 3] = ["scruby", "tafelblitz", "sword"];

/// The battles to practise on, and those to be examined on.
fn published(seed: u64) -> Result<[Vec<Scenario>; 2], Box<dyn Error>> {
    let seeds = (0..GENERATED).map(|number| derive_seed(seed, number) >> 16 | 1 << 32);
    let names = RULES
        .into_iter()
        .flat_map(|rules| seeds.clone().map(move |seed| format!("random:{rules}:{seed}")));
    let mut battles: Vec<_> =
        Vec::from_iter(names).par_iter().filter_map(|name| Scenario::load(name).ok()).collect();
    let mut small = Vec::new();
    for name in RULES.into_iter().flat_map(Scenario::built_in_for) {
        let battle = Scenario::load(name)?;
        let is_small = battle.board().most_units() <= BUILT_IN.1;
        battles.extend(vec![battle.clone(); if is_small { BUILT_IN.0 } else { 1 }]);
        small.extend(is_small.then_some(battle));
    }
    Ok([battles, small])
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [out, books, steps, pace, seed, from @ ..] = &arguments[..] else {
        return Err("give OUT, BOOKS, STEPS, PACE and SEED, and perhaps FROM".into());
    };
    let (steps, pace, seed): (u32, f32, u64) = (steps.parse()?, pace.parse()?, seed.parse()?);
    let experience = match from.first() {
        Some(from) => {
            Experience::from_bytes(&std::fs::read(from)?).ok_or("FROM is not what this writes")?
        }
        None => Experience::raw(seed),
    };
    std::fs::File::create_new(out)?;

    let [battles, small] = match books.as_str() {
        "published" => published(seed)?,
        folder => {
            let mut battles = practice_books::battles(folder, 4)?;
            let kept_out = battles.split_off(battles.len() - battles.len() / 16);
            [battles, kept_out]
        }
    };
    let pairs = (EXAMINATION / small.len().max(1)).max(1) as u32;
    let mut practice = Practice::new(experience, &battles, seed);
    for step in 1..=steps {
        practice.step(pace * (1.5 * (1.0 - step as f32 / steps as f32)).clamp(0.04, 1.0));
        if step * 10 / steps > (step - 1) * 10 / steps {
            let experience = &practice.experience;
            std::fs::write(out, experience.to_bytes())?;
            let scores: Vec<_> =
                small.par_iter().map(|battle| examine(experience, battle, pairs, 0)).collect();
            let score = scores.iter().sum::<f32>() / scores.len() as f32;
            println!("step {step}: {score:.3} against `doctrine`");
        }
    }
    Ok(())
}
