//! What a player is shown of a battle before it begins.

use sandtable_agents::catalogue;
use sandtable_engine::{RuleSet, Scenario, Side, Visitor};
use sandtable_session::{Viewer, drawing, usual_measure, usual_opponent};
use serde_json::{Value, json};

/// Its briefing, its forces, and the agents that could command them.
pub(crate) fn battle(scenario: &Scenario) -> Value {
    let mut about = scenario.visit(About);
    let mut agents = catalogue(Some(scenario));
    agents.retain(|agent| agent.name != "commander");
    about["agents"] = json!(agents);
    about
}

/// A battle's table, as both sides know it.
pub(crate) fn map(scenario: &Scenario) -> String {
    scenario.visit(Map)
}

struct Map;

impl Visitor for Map {
    type Output = String;

    fn visit<G: RuleSet>(self, start: &G) -> String {
        drawing::position(start, Viewer::Public).into_string()
    }
}

struct About;

impl Visitor for About {
    type Output = Value;

    fn visit<G: RuleSet>(self, start: &G) -> Value {
        let board = start.board();
        let force = |side: Side| {
            let (view, mut kinds) = (start.view(!side), Vec::<(String, usize)>::new());
            for unit in view.units().filter(|unit| unit.side == side) {
                let own = view.badge(unit.id).unwrap_or_default().kind;
                match kinds.iter_mut().find(|(kind, _)| *kind == own) {
                    Some((_, count)) => *count += 1,
                    None => kinds.push((own, 1)),
                }
            }
            json!({ "name": board.sides[side].name, "force": kinds })
        };
        json!({
            "title": board.title,
            "briefing": board.briefing,
            "synopsis": Viewer::Public.synopsis(start),
            "game": start.rules().title,
            "palette": drawing::palette(board),
            "turns": board.turns,
            "turnless": board.turnless,
            "size": board.terrain.table().max,
            "sides": Side::BOTH.map(force),
            "measure": usual_measure(board),
            "usual": usual_opponent(board),
        })
    }
}
