//! The scenario editor's requests. The page holds the draft as text, and sends it with each.

use crate::edits::{Edit, Outline, Unmade, edited};
use crate::scenarios::{Scenarios, playable};
use crate::{read, refusal};
use sandtable_engine::{Error, RuleSet, Scenario, Source, UnitId, Visitor};
use sandtable_session::Fault;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

const NAME: &str = "the draft";
const LARGEST_EDITS: usize = 256 << 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Draft {
    toml: String,
    /// Left unread until their size is known.
    edits: Option<Box<RawValue>>,
}

/// A wish for an army. With no `name`, it asks which there are.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Levy {
    rules: String,
    name: Option<String>,
    #[serde(default)]
    points: i32,
    #[serde(default)]
    seed: u64,
}

fn within_limit(text: String) -> Result<String, Fault> {
    let limit = Scenario::MAX_MEGABYTES;
    let too_large = || refusal(format!("The draft is larger than the limit of {limit} MB."));
    (text.len() as u64 <= limit << 20).then_some(text).ok_or_else(too_large)
}

impl Draft {
    fn text(self) -> Result<String, Fault> {
        let (text, edits) =
            (within_limit(self.toml)?, self.edits.as_deref().map_or("[]", RawValue::get));
        if edits.len() > LARGEST_EDITS {
            return Err(refusal(Unmade::TooMuch));
        }
        let edits: Vec<Edit> = read(edits.as_bytes())?;
        if edits.is_empty() {
            return Ok(text);
        }
        within_limit(edited(&text, edits).map_err(refusal)?)
    }
}

/// The text after its edits, its values, its faults and its map.
pub(crate) fn draft(draft: Draft, scenarios: &Scenarios) -> Result<Value, Fault> {
    let text = draft.text()?;
    let source = Source::new(NAME, &text);
    let checked = Scenario::check(&scenarios.with_books(source.clone()));
    let (drawn, errors) = match &checked {
        Ok(scenario) => (Some(scenario), &[][..]),
        Err(faults) => (faults.sketch(), faults.errors()),
    };
    let outline = if errors.is_empty() { Outline::default() } else { Outline::of(source.text()) };
    let fault = |error: &Error| match error {
        Error::Line { line, message, excerpt, span, .. } => {
            let path = outline.path_at(span.start);
            json!({ "line": line, "path": path, "text": message, "excerpt": excerpt })
        }
        _ => json!({ "text": error.to_string() }),
    };
    Ok(json!({
        "toml": text,
        "data": source.toml::<toml::Table>().ok(),
        "faults": Vec::from_iter(errors.iter().map(fault)),
        "map": drawn.filter(|scenario| scenario.is_battle()).map(|scenario| scenario.visit(Map)),
    }))
}

/// The draft, if it is fit to play.
pub(crate) fn finished(draft: Draft, scenarios: &Scenarios) -> Result<Scenario, Fault> {
    playable(&scenarios.with_books(Source::new(NAME, &draft.text()?)))
}

pub(crate) fn army(levy: Levy, scenarios: &Scenarios) -> Result<Value, Fault> {
    let Levy { rules, name, points, seed } = levy;
    let edition = scenarios.rules(&rules)?;
    let reply = match name {
        Some(name) => edition.army(&name, points, seed).map(|army| json!(army)),
        None => edition.army_names().map(|names| json!({ "armies": names })),
    };
    reply.map_err(refusal)
}

struct Map;

impl Visitor for Map {
    type Output = Value;

    fn visit<G: RuleSet>(self, start: &G) -> Value {
        let board = start.board();
        let is_troops = |&unit: &UnitId| {
            board.whole_of(unit) == unit && !board.sides[board.side_of(unit)].stores.contains(&unit)
        };
        let units = (0..board.most_units() as u16).map(UnitId).filter(is_troops).map(|unit| {
            let side = board.side_of(unit) as usize;
            json!({ "side": side, "tag": board.tag(unit), "name": board.bare_name(unit) })
        });
        json!({
            "svg": sandtable_session::drawing::draw(start, None),
            "size": board.terrain.table().max,
            "tables": start.tables(),
            "units": Vec::from_iter(units),
            "story": start.synopsis([true, true]),
        })
    }
}
