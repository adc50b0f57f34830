//! The editor's quick test of a battle: how the first side scores, with doctrines on both.

use crate::machine::WATCH;
use crate::work::Outcome;
use rayon::prelude::*;
use sandtable_agents::Spec;
use sandtable_engine::mean::Mean;
use sandtable_engine::{Luck, Menu, RuleSet, Scenario, Side, Visitor, derive_seed};
use serde_json::json;
use std::time::Duration;

const GAMES: u64 = 400;
/// They are played so many at a time. A batch counts whole or not at all, so short games are not favoured.
const BATCH: u64 = 4;
const TIME: Duration = Duration::from_secs(15);

pub(crate) fn of(scenario: &Scenario) -> Outcome {
    let doctrine = "doctrine".parse::<Spec>().map_err(|error| error.to_string())?;
    let scores = scenario.visit(Games(&doctrine, WATCH.0() + TIME));
    let too_long = "This battle takes too long to test here. Save it, and run “sandtable balance”.";
    match scores.len() {
        0 => Err(too_long.into()),
        games => Ok(json!({ "games": games, "score": Mean::of(scores, [0.0, 1.0]) })),
    }
}

/// An agent for both sides, and when to stop.
struct Games<'a>(&'a Spec, Duration);

impl Games<'_> {
    fn score<G: RuleSet>(&self, start: &G, luck: Luck) -> Option<f64> {
        let mut agents = Side::BOTH.map(|side| self.0.agent(start, side));
        let (mut game, mut menu, mut steps) = (start.clone(), Menu::new(), 0);
        while let Some(side) = game.to_act().filter(|_| WATCH.0() < self.1) {
            game.menu(&mut menu);
            let order = agents[side].choose(game.view(side), &menu, &mut luck.rng(side, steps));
            game.step(&order, &mut luck.dice(), &mut ()).ok()?;
            steps += 1;
        }
        game.payoff(Side::First).map(f64::from)
    }
}

impl Visitor for Games<'_> {
    type Output = Vec<f64>;

    fn visit<G: RuleSet>(self, start: &G) -> Vec<f64> {
        let batch = |first| -> Option<Vec<_>> {
            let games = (first..first + BATCH).into_par_iter();
            games.map(|game| self.score(start, Luck::new(derive_seed(1, game)))).collect()
        };
        (0..GAMES).step_by(BATCH as usize).map_while(batch).flatten().collect()
    }
}
