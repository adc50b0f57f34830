//! A plan that a bot has answered with, and the executor that carries it out.

use super::protocol::Line;
use sandtable_agents::{Agent, Spec};
use sandtable_engine::plan::Plan;
use sandtable_engine::{RuleSet, Side, Source};
use serde_json::Value;
use std::ops::Range;

pub(super) struct Briefing<G> {
    text: String,
    pub(super) executor: Box<dyn Agent<G>>,
    /// The turns in which the executor decides, and the bot is not asked.
    pub(super) turns: Range<u16>,
}

/// A plan is its file's text, or the same keys as JSON.
fn text_of(plan: &Value) -> Result<String, String> {
    match plan.clone() {
        Value::String(text) => Ok(text),
        Value::Object(mut keys) => {
            keys.entry("format").or_insert(1.into());
            toml::to_string(&keys).map_err(|error| error.to_string())
        }
        _ => Err("it must be an object, or the text of a file".into()),
    }
}

impl<G: RuleSet> Briefing<G> {
    /// Reads the answer of a bot in this `turn`. If it is the `last` plan again, each unit goes on with its task.
    pub(super) fn read(
        line: &Line,
        last: Option<Self>,
        (start, side): (&G, Side),
        turn: u16,
    ) -> Result<Self, String> {
        let unsound = |why: String| format!("gave a plan that cannot be carried out: {why}");
        let text = text_of(line.get("plan").unwrap_or(&Value::Null)).map_err(unsound)?;
        let until = line.get("until").map_or(Some(u64::from(turn) + 1), Value::as_u64);
        let until = until.filter(|&until| until > turn.into());
        let until = until
            .ok_or_else(|| line.fault(&format!("has an `until` that is no turn after {turn}")))?;
        let turns = turn..until.try_into().unwrap_or(u16::MAX);
        if let Some(last) = last.filter(|last| last.text == text) {
            return Ok(Self { turns, ..last });
        }
        let source = Source::new("the plan", &text);
        Plan::read(&source, start, side).map_err(|faults| unsound(faults.to_string()))?;
        let spec = Spec::read("plan:the plan", &|_| Ok(source.clone()));
        let executor = spec.map_err(|why| unsound(why.to_string()))?.agent(start, side);
        Ok(Self { text, executor, turns })
    }
}
