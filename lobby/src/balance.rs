//! The editor's quick test of a battle: how the first side scores, with doctrines on both.

use crate::machine::WATCH;
use crate::work::Outcome;
use rayon::prelude::*;
use sandtable_agents::{Agent, Spec, battle};
use sandtable_engine::mean::Mean;
use sandtable_engine::{Game, Menu, Rng, RuleSet, Scenario, Side, View, Visitor, derive_seed};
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
        games => Ok(json!({ "games": games, "score": Mean::of_games(scores) })),
    }
}

/// An agent that gives up when the time is past.
struct Until<G: Game>(Box<dyn Agent<G>>, Duration);

impl<G: Game> Agent<G> for Until<G> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        self.0.choose(view, menu, rng)
    }

    fn fault(&self) -> Option<String> {
        (WATCH.0() > self.1).then(String::new)
    }
}

/// An agent for both sides, and when to stop.
struct Games<'a>(&'a Spec, Duration);

impl Games<'_> {
    fn score<G: RuleSet>(&self, start: &G, seed: u64) -> Option<f64> {
        let [mut first, mut second] = Side::BOTH.map(|it| Until(self.0.agent(start, it), self.1));
        let game = battle(start, [&mut first, &mut second], seed);
        game.forfeit.is_none().then(|| game.outcome.score(Side::First))
    }
}

impl Visitor for Games<'_> {
    type Output = Vec<f64>;

    fn visit<G: RuleSet>(self, start: &G) -> Vec<f64> {
        let batch = |first| -> Option<Vec<_>> {
            let games = (first..first + BATCH).into_par_iter();
            games.map(|game| self.score(start, derive_seed(1, game))).collect()
        };
        (0..GAMES).step_by(BATCH as usize).map_while(batch).flatten().collect()
    }
}
