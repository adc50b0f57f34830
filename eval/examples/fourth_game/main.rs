//! A whole rule set outside the engine. Every agent that needs no weights plays it, on generated battles.

mod foray;

use foray::Foray;
use sandtable_agents::Spec;
use sandtable_engine::{Game, Menu, Rng, RuleSet, SeededDice, Side, Source};
use std::error::Error;

/// An agent's mean score against `random`, taking each side of so many battles.
fn score(agent: &str, battles: u64) -> Result<f64, Box<dyn Error>> {
    let mut total = 0.0;
    for (seed, own) in (0..battles).flat_map(|seed| Side::BOTH.map(|side| (seed, side))) {
        let mut game = Foray::load(&Source::new("a foray", &foray::EDITION.generate(seed)), None)?;
        let specs: [Spec; 2] = ["random".parse()?, agent.parse()?];
        let mut agents = Side::BOTH.map(|side| specs[usize::from(side == own)].build(&game, side));
        let (mut menu, mut dice, mut rng) = (Menu::new(), SeededDice::new(seed), Rng::new(seed));
        while let Some(side) = game.to_act() {
            game.menu(&mut menu);
            let order = agents[side].choose(game.view(side), &menu, &mut rng);
            game.step(&order, &mut dice, &mut ())?;
        }
        total += game.outcome().map_or(0.0, |outcome| outcome.score(own));
    }
    Ok(total / (2 * battles) as f64)
}

const AGENTS: [&str; 5] = ["random", "stand", "greedy", "doctrine", "mcts:sims=16"];

fn main() -> Result<(), Box<dyn Error>> {
    for agent in AGENTS {
        println!("{agent} scores {:.2} against random", score(agent, 20)?);
    }
    Ok(())
}

#[test]
fn every_agent_that_thinks_beats_random() {
    for agent in &AGENTS[2..] {
        assert!(score(agent, 4).unwrap() > 0.7, "{agent}");
    }
}
