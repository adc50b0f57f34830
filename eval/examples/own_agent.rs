//! Loads a scenario, lists actions, steps, clones, and enters an agent of its own in a tournament.
//!
//! `cargo run --release --example own_agent`

use sandtable_agents::Agent;
use sandtable_engine::scruby::Scruby;
use sandtable_engine::{Action, Game, Menu, Rng, Scenario, SeededDice, View, Wargame};
use sandtable_eval::{Entrant, Report, Tournament};
use std::error::Error;

/// Attacks whenever that should kill more than it loses, and otherwise makes for the first
/// objective. It uses only the tactical picture, so it can play any rule set.
struct Hothead;

impl<G: Wargame> Agent<G> for Hothead {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, _: &mut Rng) -> G::Order {
        let goal = view.board().objectives.first().map(|objective| objective.at);
        let appeal = |action: &&Action<G::Order>| {
            let forecast = view.forecast(&action.order);
            let to_go =
                forecast.after.zip(goal).map(|(unit, goal)| unit.footprint.centre.distance(goal));
            (100.0 * (forecast.kills - forecast.losses) - to_go.unwrap_or_default().to_inches())
                as i32
        };
        menu.iter().max_by_key(appeal).unwrap_or(&menu[0]).order
    }
}

fn run() -> Result<Report, Box<dyn Error>> {
    let scenario = Scenario::load("scruby-outpost")?;
    let mut game: Scruby = scenario.game()?;
    let mut menu = Menu::new();
    game.menu(&mut menu);
    let view = game.view(game.to_act().ok_or("the game is over")?);
    for action in menu.iter() {
        println!("{}", view.describe(action));
    }

    let (mut copy, mut events) = (game.clone(), Vec::new());
    game.step(&menu[0].order, &mut SeededDice::new(7), &mut events)?;
    assert_ne!(copy.state(None), game.state(None), "a clone is a game of its own");
    copy.step(&menu[0].order, &mut SeededDice::new(7), &mut ())?;
    assert_eq!(copy.state(None), game.state(None), "the same order and dice give the same game");
    println!("{events:?}");

    let hothead = Entrant::new("hothead").playing(|_: &Scruby, _| Hothead);
    let entrants = vec![hothead, "random".parse()?, "doctrine".parse()?];
    Ok(Tournament::new(vec![scenario], entrants).pairs(50).run()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    for pairing in run()?.pairings {
        let (a, b, score, low, high) =
            (pairing.a, pairing.b, pairing.score, pairing.low, pairing.high);
        println!("{a} against {b}: {score:.2} ({low:.2} to {high:.2})");
    }
    Ok(())
}

#[test]
fn hothead_ranks_between_doctrine_and_random() {
    let report = run().unwrap();
    let ranking: Vec<_> = report.standings.ratings.iter().map(|rating| &rating.agent).collect();
    assert_eq!((report.standings.games, report.forfeits), (300, 0));
    assert_eq!(ranking, ["doctrine", "hothead", "random"]);
}
