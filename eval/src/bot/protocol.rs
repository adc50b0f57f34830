//! The messages. Keys may be added within a version, so a bot must pass over those it does not know.
//!
//! It is open for the Python package, which shows the same fields, and for the fuzzer.

use super::Limits;
use super::process::excerpt;
use crate::schema::Event;
use sandtable_engine::{
    Action, Board, Goal, Menu, Objective, Outcome, Presence, RuleSet, Side, UnitInfo, View,
};
use serde_json::{Map, Value, json};

/// The version of the protocol.
pub const PROTOCOL: u32 = 1;
const LONGEST_REASON: usize = 300;

pub(super) fn start<G: RuleSet>(game: &G, side: Side, limits: Limits) -> String {
    let board = game.board();
    let message = json!({
        "type": "start",
        "protocol": PROTOCOL,
        "rules": game.rules().name,
        "revision": game.rules().revision,
        "side": side,
        "seconds": limits.decision.as_secs_f64(),
        "name": board.name,
        "table": board.terrain.table().max,
        "turns": board.turns,
        "objectives": objectives(board),
        "scenario": game.scenario_for(side),
        "tables": game.tables(),
    });
    message.to_string()
}

/// Each is at the place of its number. One that has yet to appear is left out or, before one that has, `null`.
fn objectives(board: &Board) -> Vec<Value> {
    let mut all = Vec::new();
    for (number, each) in board.fought_for() {
        all.resize(number, Value::Null);
        all.push(objective(number, each));
    }
    all
}

pub fn objective(number: usize, objective: &Objective) -> Value {
    let (exit, points, each_turn) = match objective.goal {
        Goal::Hold { at_end, each_turn, .. } => (None, at_end, each_turn),
        Goal::Exit { side, each, .. } => (Some(side), each, 0),
        _ => (None, 0, 0),
    };
    json!({
        "id": number,
        "name": objective.name,
        "at": objective.at,
        "radius": objective.radius,
        "exit_for": exit,
        "points": points,
        "each_turn": each_turn,
    })
}

pub fn unit<G: RuleSet>(view: View<G>, unit: UnitInfo) -> Value {
    let own = unit.side == view.side();
    let known = matches!(unit.presence, Presence::OnTable | Presence::Sheltered)
        || own && unit.presence == Presence::Hidden;
    let badge = view.badge(unit.id).unwrap_or_default();
    json!({
        "id": unit.id,
        "side": unit.side,
        "tag": view.board().tag(unit.id),
        "kind": badge.kind,
        "presence": unit.presence,
        "at": known.then_some(unit.footprint.centre),
        "facing": known.then_some(unit.footprint.facing),
        "formation": badge.formation,
        "strength": unit.strength,
        "worth": unit.worth,
        "pace": unit.pace,
        "range": unit.range,
        "status": badge.status,
    })
}

pub fn action<G: RuleSet>(view: View<G>, action: &Action<G::Order>) -> Value {
    let forecast = view.forecast(&action.order);
    json!({
        "key": action.key,
        "order": action.order,
        "ends_at": forecast.after.map(|unit| unit.footprint.centre),
        "target": forecast.target,
        "kills": forecast.kills,
        "losses": forecast.losses,
    })
}

pub(super) fn decide<G: RuleSet>(
    id: u64,
    view: View<G>,
    menu: &Menu<G::Order>,
    events: Vec<Event>,
    seed: u64,
) -> String {
    let (standing, objectives) = (view.standing(), objectives(view.board()));
    let message = json!({
        "type": "decide",
        "id": id,
        "seed": seed,
        "events": events,
        "view": {
            "turn": standing.turn,
            "points": standing.points,
            "prompt": view.prompt(),
            "holders": Vec::from_iter((0..objectives.len()).map(|objective| view.holder(objective))),
            "objectives": objectives,
            "synopsis": view.synopsis(),
            "units": Vec::from_iter(view.units().map(|each| unit(view, each))),
            "state": view.state(),
        },
        "menu": Vec::from_iter(menu.iter().map(|each| action(view, each))),
    });
    message.to_string()
}

pub(super) fn end(outcome: Outcome, side: Side) -> String {
    json!({ "type": "end", "score": outcome.score(side), "points": outcome.points }).to_string()
}

/// A line that a bot wrote in the course of one decision.
pub struct Line<'a> {
    text: &'a [u8],
    keys: Map<String, Value>,
}

impl<'a> Line<'a> {
    /// It must be an object with the decision's `id`.
    pub fn read(text: &'a [u8], id: u64) -> Result<Self, String> {
        let wrote = |what: &str| format!("wrote `{}`, which {what}", excerpt(text));
        let Ok(Value::Object(keys)) = serde_json::from_slice(text) else {
            return Err(wrote(
                "is not a JSON object on one line; anything else belongs on standard error",
            ));
        };
        if keys.get("id").and_then(Value::as_u64) != Some(id) {
            return Err(wrote(&format!(
                "does not have the `id` {id}; answer each `decide` once, and nothing else"
            )));
        }
        Ok(Self { text, keys })
    }

    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.keys.get(key).filter(|value| !value.is_null())
    }

    /// A fault of the bot's, given what is wrong with the line.
    pub(super) fn fault(&self, what: &str) -> String {
        format!("wrote `{}`, which {what}", excerpt(self.text))
    }

    /// The order that its `choice` or its `order` gives, or else what is wrong with it.
    pub fn order<G: RuleSet>(
        &self,
        menu: &Menu<G::Order>,
        rules: &str,
    ) -> Result<G::Order, String> {
        match (self.get("choice"), self.get("order")) {
            (Some(choice), None) => {
                let place = choice.as_u64().and_then(|place| usize::try_from(place).ok());
                let last = menu.len() - 1;
                let range = || format!("is illegal: `choice` must be an integer from 0 to {last}");
                Ok(place.and_then(|place| menu.get(place)).ok_or_else(range)?.order)
            }
            (None, Some(order)) => {
                serde::Deserialize::deserialize(order).map_err(|error: serde_json::Error| {
                    format!(
                        "holds no order of `{rules}`: {}",
                        excerpt(error.to_string().as_bytes())
                    )
                })
            }
            _ => Err("must have one of `choice` and `order`".into()),
        }
    }

    pub(super) fn reason(&self) -> String {
        let reason = self.get("reason").and_then(Value::as_str).unwrap_or_default();
        reason.chars().take(LONGEST_REASON).map(|c| if c.is_control() { ' ' } else { c }).collect()
    }
}
