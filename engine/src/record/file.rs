//! Records on disk: versioned JSON, one step to a line.

use super::{Forfeit, Record, Ruled, Step};
use crate::book::{self, Book};
use crate::source::printable;
use crate::{Digest, Error, RuleSet, Scenario, Source, TableValues, files};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// The version of the record format that this build writes, and the newest that it reads.
const FORMAT: u32 = 2;

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// The part that is the same for every rule set.
#[derive(Serialize, Deserialize)]
struct Head {
    format: u32,
    rules: String,
    revision: u32,
    players: [String; 2],
    /// As text, since JavaScript cannot hold 64 bits in a number.
    seed: String,
    digest: Digest,
    forfeit: Option<Forfeit>,
    #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
    notes: serde_json::Value,
    scenario: String,
    /// The built-in rule book that the scenario rests on, by its name. Any other is in the scenario.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    books: BTreeMap<String, String>,
    tables: TableValues,
}

#[derive(Deserialize)]
#[serde(bound = "")]
struct Play<G: RuleSet> {
    state: serde_json::Value,
    steps: Vec<Step<G>>,
    #[serde(default = "Vec::new")]
    rulings: Vec<Ruled<G>>,
}

/// A record that has been read, but not yet given its rule set's type.
pub struct RecordFile {
    source: Source,
    head: Head,
    scenario: Scenario,
}

impl RecordFile {
    /// The size of the largest record.
    pub const MAX_MEGABYTES: u64 = 256;

    /// Reads a record or a save.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::parse(Source::read(path, Self::MAX_MEGABYTES)?)
    }

    /// Reads the text of one.
    pub fn parse(source: Source) -> Result<Self, Error> {
        let name = source.name();
        if !source.text().trim_start().starts_with('{') {
            return Err(Error::Invalid(format!(
                "{name} is not a record: records are JSON objects"
            )));
        }
        let Version { format } = source.json()?;
        if !(1..=FORMAT).contains(&format) {
            return Err(Error::Invalid(format!(
                "{name} is a record of format {format}; this version of Sandtable reads formats 1 to {FORMAT}"
            )));
        }
        let head: Head = source.json()?;
        let text = Source::new(format!("the scenario inside {name}"), &head.scenario);
        let text = book::as_recorded(text, &head.books);
        let scenario = Scenario::with_tables(&text, Some(&head.tables))?;
        Ok(Self { source, head, scenario })
    }

    /// The seed in the text of one.
    #[doc(hidden)]
    pub fn seed_in(source: &Source) -> Option<u64> {
        source.json::<Head>().ok()?.seed.parse().ok()
    }

    /// The scenario that it holds. Visit this to learn the rule set.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The text that was read.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// Who played each side.
    pub fn players(&self) -> &[String; 2] {
        &self.head.players
    }

    /// The record, standing at its stored state, whether or not its steps still lead there.
    pub fn record<G: RuleSet>(&self) -> Result<Record<G>, Error> {
        let damaged = |why| Error::Invalid(format!("{} is damaged: {why}", self.source.name()));
        let (head, start) = (&self.head, self.scenario.game::<G>()?);
        let Play::<G> { state, mut steps, rulings } = self.source.json()?;
        for step in &mut steps {
            step.reason = printable(&step.reason);
            if let Some(notes) = &mut step.notes {
                notes.vet(start.board(), step.side).map_err(damaged)?;
            }
        }
        let state = if head.format == 1 { start.upgrade_state(state) } else { state };
        let restore = |state: &serde_json::Value| {
            let state =
                Deserialize::deserialize(state).map_err(|error| damaged(error.to_string()))?;
            start.restore(state).map_err(damaged)
        };
        let forfeit = head.forfeit.as_ref();
        let mut record = Record {
            game: restore(&state)?,
            start: start.clone(),
            revision: Some(head.revision),
            players: head.players.each_ref().map(|player| printable(player)),
            seed: head.seed.parse().map_err(|_| damaged("its seed is not a number".into()))?,
            steps,
            rulings,
            notes: head.notes.clone(),
            digest: head.digest,
            forfeit: forfeit.map(|lost| Forfeit::new(lost.side, printable(&lost.reason))),
        };
        if let Some(state) = with_spared(state, &record) {
            record.game = restore(&state)?;
        }
        Ok(record)
    }
}

/// A stored state that lacks its tally of the troops brought off, with the tally that its steps give.
fn with_spared<G: RuleSet>(
    mut state: serde_json::Value,
    record: &Record<G>,
) -> Option<serde_json::Value> {
    let fields =
        state.as_object_mut().filter(|state| G::TABLETOP && !state.contains_key("spared"))?;
    let played = serde_json::to_value(record.until(usize::MAX).ok()?.game.state(None)).ok()?;
    fields.insert("spared".into(), played.get("spared")?.clone());
    Some(state)
}

impl<G: RuleSet> Record<G> {
    /// Writes the record. Whatever goes wrong, `path` holds either its old contents or the new.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        files::write(path, self.to_json().as_bytes())
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        self.write(&mut text).expect("a record has only text for keys");
        text
    }

    fn write(&self, out: &mut String) -> serde_json::Result<()> {
        let head = Head {
            format: FORMAT,
            rules: self.start.rules().name.into(),
            revision: self.revision(),
            players: self.players.clone(),
            seed: self.seed.to_string(),
            digest: self.digest,
            forfeit: self.forfeit.clone(),
            notes: self.notes.clone(),
            scenario: self.start.board().source.text().into(),
            books: self.start.rules().book.map(Book::built_in_texts).unwrap_or_default(),
            tables: self.start.tables().clone(),
        };
        // The head's closing brace is held back, so that the state and steps join its object.
        let head = serde_json::to_string_pretty(&head)?;
        *out += head.trim_end_matches('}').trim_end();
        *out += ",\n  \"state\": ";
        *out += &serde_json::to_string(&self.game.state(None))?;
        if !self.rulings.is_empty() {
            write_lines(out, "rulings", &self.rulings)?;
        }
        write_lines(out, "steps", &self.steps)?;
        *out += "\n}\n";
        Ok(())
    }
}

/// One more key of an object, whose value is a list with one item to a line.
fn write_lines(out: &mut String, key: &str, items: &[impl Serialize]) -> serde_json::Result<()> {
    *out += &format!(",\n  \"{key}\": [");
    for (number, item) in items.iter().enumerate() {
        *out += if number == 0 { "\n    " } else { ",\n    " };
        *out += &serde_json::to_string(item)?;
    }
    *out += "\n  ]";
    Ok(())
}
