//! The scenario editor's requests. The page holds the draft as text, and sends it with each.

use super::edits::{Edit, Outline, Unmade, edited};
use super::fault::read;
use sandtable_engine::{Edition, Error, RuleSet, Scenario, Source, UnitId, Visitor};
use sandtable_eval::Entrant;
use sandtable_eval::study::evenness;
use sandtable_session::Fault;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::time::Duration;

const NAME: &str = "the draft";
const LARGEST_EDITS: usize = 256 << 10;
const BALANCE_GAMES: u32 = 400;
const BALANCE_TIME: Duration = Duration::from_secs(15);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Draft {
    toml: String,
    /// Left unread until their size is known.
    edits: Option<Box<RawValue>>,
}

/// A wish for an army. With no `name`, it asks which there are.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Levy {
    rules: String,
    name: Option<String>,
    #[serde(default)]
    points: i32,
    #[serde(default)]
    seed: u64,
}

fn refusal(why: &str) -> Fault {
    Fault::Refused(why.into())
}

fn within_limit(text: String) -> Result<String, Fault> {
    let limit = Scenario::MAX_MEGABYTES;
    let too_large = || refusal(&format!("The draft is larger than the limit of {limit} MB."));
    (text.len() as u64 <= limit << 20).then_some(text).ok_or_else(too_large)
}

impl Draft {
    fn text(self) -> Result<String, Fault> {
        let (text, edits) =
            (within_limit(self.toml)?, self.edits.as_deref().map_or("[]", RawValue::get));
        if edits.len() > LARGEST_EDITS {
            return Err(refusal(&Unmade::TooMuch.to_string()));
        }
        let edits: Vec<Edit> = read(edits.as_bytes())?;
        if edits.is_empty() {
            return Ok(text);
        }
        within_limit(edited(&text, edits).map_err(|why| refusal(&why.to_string()))?)
    }
}

/// A draft may name the rule book of the scenario that was `given` on the command line.
fn with_books(draft: Source, given: Option<&Scenario>) -> Source {
    match given {
        Some(given) => given.lend_books(draft),
        None => draft,
    }
}

/// The text after its edits, its values, its faults and its map.
pub(super) fn draft(draft: Draft, given: Option<&Scenario>) -> Result<Value, Fault> {
    let text = draft.text()?;
    let source = Source::new(NAME, &text);
    let checked = Scenario::check(&with_books(source.clone(), given));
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
pub(super) fn finished(draft: Draft, given: Option<&Scenario>) -> Result<Scenario, Fault> {
    let scenario = Scenario::check(&with_books(Source::new(NAME, &draft.text()?), given));
    let scenario = scenario.map_err(|faults| refusal(&faults.to_string()))?;
    scenario
        .is_battle()
        .then_some(scenario)
        .ok_or_else(|| refusal("A calibration game has no table."))
}

/// How the first side scores, with doctrines on both.
pub(super) fn balance(draft: Draft, given: Option<&Scenario>) -> Result<Value, Fault> {
    let doctrine = "doctrine".parse::<Entrant>().map_err(|error| refusal(&error.to_string()))?;
    let played = evenness(
        &finished(draft, given)?,
        &[doctrine.clone(), doctrine],
        BALANCE_GAMES,
        BALANCE_TIME,
    );
    let too_long = "This battle takes too long to test here. Save it, and run “sandtable balance”.";
    let (score, games) = played.ok_or_else(|| refusal(too_long))?;
    Ok(json!({ "games": games, "score": score }))
}

pub(super) fn army(levy: Levy, given: Option<&Scenario>) -> Result<Value, Fault> {
    let Levy { rules, name, points, seed } = levy;
    let lender = given.filter(|given| given.has_book_at(&rules));
    let edition = lender.map_or_else(|| Edition::named(&rules), |it| Ok(it.board().rules));
    let reply = edition.and_then(|edition| match name {
        Some(name) => edition.army(&name, points, seed).map(|army| json!(army)),
        None => edition.army_names().map(|names| json!({ "armies": names })),
    });
    reply.map_err(|error| refusal(&error.to_string()))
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
