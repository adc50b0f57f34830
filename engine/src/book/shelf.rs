//! The built-in books, and every other that has been read. A sound book is read once, and kept.

use super::format::{self, Chart, Cover, Troop};
use super::layers::{Layer, Merged};
use super::{files, intern, page};
use crate::battlefield::{Tables, UnitType};
use crate::scenario::Place;
use crate::{Edition, Error, Faults, Scenario, Source, names};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

type Scenarios = &'static [(&'static str, &'static str)];

macro_rules! library {
    ($($book:literal: [$($battle:literal),*],)*) => {
        const LIBRARY: &[(&str, &str, Scenarios)] = &[$((
            $book,
            include_str!(concat!("library/", $book, ".toml")),
            &[$((
                concat!($book, "-", $battle),
                include_str!(concat!("library/scenarios/", $book, "-", $battle, ".toml")),
            )),*],
        )),*];
    };
}

library! {
    "scruby": ["outpost", "column", "square", "rivals", "isandlwana", "intombe"],
    "shieldwall": ["ridge", "ford", "open-field"],
    "musket": ["crossroads", "farm", "rearguard"],
    "patrol": ["hamlet", "bridge", "convoy"],
}

/// The generated battles that are tried when a book is checked.
const TRIAL_BATTLES: u64 = 8;

/// A rule book that has been read, and is sound.
pub struct Book {
    /// The book that extends no other comes first.
    layers: Vec<Layer>,
    pub(super) troops: Vec<Troop>,
    /// Its rules with its own numbers.
    pub(super) chart: Chart,
    page: String,
}

impl std::fmt::Debug for Book {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.layers.iter().map(|layer| layer.source.name())).finish()
    }
}

/// One of a book's types of troops.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TroopEntry {
    /// Its name.
    pub name: &'static str,
    /// The usual strength of a unit.
    pub size: u8,
    /// What the enemy earns for each of that.
    pub points: u8,
    /// Whether it can do any harm, and so hold ground.
    pub fights: bool,
}

impl Book {
    /// Its text, without that of any book which it extends.
    pub fn text(&self) -> &str {
        self.layers.last().map_or("", |layer| layer.source.text())
    }

    /// Its rules in words, as Markdown with a heading such as `### 7. Fire` for each clause.
    pub fn page(&self) -> &str {
        &self.page
    }

    /// Its types of troops.
    pub fn troops(&self) -> Vec<TroopEntry> {
        let entry = |(troop, kind): (&Troop, &format::Kind)| TroopEntry {
            name: troop.name,
            size: troop.size,
            points: kind.points,
            fights: troop.arm != crate::Arm::Carrier,
        };
        self.troops.iter().zip(&self.chart.kinds).map(entry).collect()
    }

    /// As [`read`](Self::read), but it also generates some battles, and refuses armies that make faulty ones.
    pub fn check(path: &std::path::Path) -> Result<&'static Edition, Faults> {
        let edition = Self::read(path)?;
        let Some(layer) = edition.book.and_then(|book| book.layers.last()) else {
            return Ok(edition);
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        for seed in (0..TRIAL_BATTLES).filter(|_| files::is_path(&name)) {
            let battle = Scenario::toml_of(&format!("random:{name}:{seed}"), path.parent())?;
            if let Err(Error::Line { message, .. }) = Scenario::for_new_game(&battle) {
                let at = layer.source.text().find("[armies").unwrap_or(0);
                let message =
                    format!("generated battle {seed} is faulty, so change `[armies]`: {message}");
                return Err(layer.source.fault(at..at, message).into());
            }
        }
        Ok(edition)
    }

    /// The text of the built-in book that it is or extends, by its name.
    pub(crate) fn built_in_texts(&self) -> BTreeMap<String, String> {
        let sources = self.layers.iter().map(|layer| &layer.source);
        let built_in = sources.filter(|source| LIBRARY.iter().any(|book| book.0 == source.name()));
        built_in.map(|source| (source.name().into(), source.text().into())).collect()
    }

    /// Its rules with a scenario's numbers and `types`. Faults are reported through the `tables`.
    pub(super) fn chart_for(&self, tables: &Tables, types: &[UnitType<Troop>]) -> Chart {
        let (root, merged) =
            (Place::root(), Merged::of(&self.layers).expect("a kept book is sound"));
        let chart = format::read_again(&merged.tree, &root, (tables, types));
        for error in merged.errors(&root) {
            tables.note(format_args!("with this scenario's numbers, {error}"));
        }
        chart
    }
}

/// The text of a built-in book.
pub(super) fn text_of(name: &str) -> Result<Source, Error> {
    let book = names::find("rule book", name, LIBRARY.iter().map(|book| (book.0, book)))?;
    Ok(Source::new(book.0, book.1))
}

/// The built-in books.
pub(crate) fn built_in() -> &'static [&'static Edition] {
    static ALL: LazyLock<Vec<&Edition>> = LazyLock::new(|| {
        let read = |&(name, text, _): &(&str, &str, _)| {
            let layer = Layer { source: Source::new(name, text), is_in_scenario: false };
            edition(vec![layer]).unwrap_or_else(|faults| panic!("{faults}"))
        };
        LIBRARY.iter().map(read).collect()
    });
    &ALL
}

/// The rule set that a scenario names, with its own changes.
pub(super) fn edition_of(scenario: &Source) -> Result<&'static Edition, Faults> {
    let layers = files::layers_of(scenario)?;
    let Some((last, others)) = layers.split_last().filter(|(last, _)| last.is_in_scenario) else {
        return edition(layers);
    };
    // Many scenarios have the same changes, so they are kept apart from the rest of the text.
    let own = last.source.text().parse::<toml::Table>().ok().and_then(|mut it| it.remove("book"));
    let own = own.and_then(|own| Some(own.as_table()?.to_string()));
    let own = own.filter(|own| own.len() <= Book::MAX_KILOBYTES << 10);
    let own = own.map(|own| Layer { source: Source::new("[book]", &own), is_in_scenario: false });
    let kept = own.map(|own| edition([others, &[own]].concat()));
    match kept {
        Some(Ok(edition)) => Ok(edition),
        _ => read(&layers).and_then(|_| {
            Err(Error::Invalid(format!("the limit is {} KB for `[book]`", Book::MAX_KILOBYTES))
                .into())
        }),
    }
}

fn read(layers: &[Layer]) -> Result<(Cover, Chart), Faults> {
    let (merged, root) = (Merged::of(layers)?, Place::root());
    let book = format::read(&merged.tree, &root, merged.top());
    let faults = merged.errors(&root);
    book.filter(|_| faults.is_empty()).ok_or(Faults::new(faults))
}

pub(super) fn edition(layers: Vec<Layer>) -> Result<&'static Edition, Faults> {
    type Key = Vec<(Option<String>, String)>;
    static KEPT: Mutex<BTreeMap<Key, &Edition>> = Mutex::new(BTreeMap::new());
    let shelved = |source: &Source| {
        LIBRARY.iter().find(|book| book.0 == source.name()).map(|book| book.0.to_owned())
    };
    let key =
        Vec::from_iter(layers.iter().map(|it| (shelved(&it.source), it.source.text().into())));
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&edition) = kept.get(&key) {
        return Ok(edition);
    }
    let (cover, chart) = read(&layers)?;
    let is_it = |book: &&(&str, &str, Scenarios)| matches!(&layers[..], [only] if only.source.name() == book.0 && only.source.text() == Source::new("", book.1).text());
    let scenarios = LIBRARY.iter().find(is_it).map_or(&[][..], |book| book.2);
    let sequence = Vec::from_iter(page::sequence(&chart).iter().map(|line| intern::text(line)));
    let page = page::write(&cover, &chart);
    let book = Box::leak(Box::new(Book { layers, troops: cover.troops, chart, page }));
    let edition =
        Edition { scenarios, sequence: sequence.leak(), book: Some(book), ..cover.edition };
    let edition = &*Box::leak(Box::new(edition));
    kept.insert(key, edition);
    Ok(edition)
}
