//! Books in files, and their copies inside a scenario.
//!
//! Only [`open`] and [`enclose`] read a file. `enclose` copies each book that a scenario rests on into its
//! text, under `[books]`. So the scenario stands alone from then on: in a record, a result database, a
//! study or another process.

use super::layers::Layer;
use super::shelf::{self, Book};
use crate::{Edition, Error, Faults, Source};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Component, Path};
use toml::de::{DeTable, DeValue};

/// The most books that may lie one upon another.
const MOST_LAYERS: usize = 8;
const HEADING: &str = "\n\n# Copies of the rule books. Their own files outrank them.\n[books]\n";

/// Whether `rules` or `extends` names a file, and not a built-in rule set.
pub(crate) fn is_path(name: &str) -> bool {
    Path::new(name.trim()).extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
}

/// A name, and where a text gives it.
type Named = (String, Range<usize>);

/// Whatever can be made of a text. Its faults are found by the reading that follows.
fn skim(source: &Source) -> DeTable<'_> {
    DeTable::parse_recoverable(source.text()).0.into_inner()
}

fn name_in(table: &DeTable, key: &str) -> Option<Named> {
    let value = table.get(key)?;
    Some((value.get_ref().as_str()?.trim().replace('\\', "/"), value.span()))
}

fn copies<'a>(scenario: &'a DeTable) -> impl Iterator<Item = (&'a str, &'a str, Range<usize>)> {
    let books = scenario.get("books").and_then(|books| books.get_ref().as_table());
    let books = books.into_iter().flatten();
    books
        .filter_map(|(name, text)| Some((&**name.get_ref(), text.get_ref().as_str()?, text.span())))
}

/// The path that a scenario gives as its rules, if it gives one.
pub(crate) fn path_in(scenario: &Source) -> Option<String> {
    Some(skim(scenario).get("rules")?.get_ref().as_str()?.to_owned()).filter(|name| is_path(name))
}

impl Book {
    /// The size of the largest book, in kilobytes.
    pub const MAX_KILOBYTES: usize = 128;

    /// Whether this is the path of a book's file, and not the name of built-in rules.
    pub fn is_path(name: &str) -> bool {
        is_path(name)
    }

    /// Whether a text is meant for a rule book, whatever its faults.
    pub fn is_in(source: &Source) -> bool {
        let table = skim(source);
        let has = |key: &str| table.contains_key(key);
        // A fault of syntax may hide its keys.
        let has_troops = source.text().lines().any(|line| line.starts_with("[troops."));
        !has("rules") && (has_troops || has("troops") || has("extends") || has("turn"))
    }

    /// Of some books, one that no other extends, or else the first.
    pub fn topmost(books: &[Source]) -> Option<&Source> {
        let below = |book| among(books, &name_in(&skim(book), "extends")?.0).map(Source::name);
        let below = Vec::from_iter(books.iter().filter_map(below));
        books.iter().find(|book| !below.contains(&book.name())).or(books.first())
    }

    /// The rule set in a file, or else every fault in it and in the books that it extends.
    pub fn read(path: &Path) -> Result<&'static Edition, Faults> {
        let (folder, name) = (path.parent().unwrap_or(Path::new("")), path.file_name());
        let source = read_file(path)?;
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        let stack = stack(name, source, &mut |name| from_folder(folder, name))?;
        shelf::edition(stack.into_iter().map(|(_, layer)| layer).collect())
    }
}

/// The same, with the first fault alone.
pub(crate) fn open(path: &Path) -> Result<&'static Edition, Error> {
    Ok(Book::read(path)?)
}

/// Nothing of a file that is no book is ever shown.
fn read_file(path: &Path) -> Result<Source, Error> {
    let (name, limit) = (path.display(), Book::MAX_KILOBYTES);
    let file = path.metadata().map_err(|why| Error::Read(path.into(), why))?;
    if file.len() > (limit << 10) as u64 {
        return Err(Error::Invalid(format!(
            "{name} is larger than the limit of {limit} KB for a book"
        )));
    }
    let not_a_book = |why: &str| Error::Invalid(format!("{name} is not a rule book: {why}"));
    match file.is_file().then(|| Source::read(path, 1)) {
        Some(Ok(source)) if Book::is_in(&source) => Ok(source),
        Some(Err(Error::Line { message, .. })) => Err(not_a_book(&message)),
        Some(Err(error)) => Err(error),
        _ => Err(not_a_book("a book has `[troops]` or `extends`")),
    }
}

fn from_folder(folder: &Path, name: &str) -> Result<Source, Error> {
    match is_path(name) {
        true => read_file(&folder.join(name)),
        false => shelf::text_of(name),
    }
}

/// A book and all beneath it, the lowest first, each under its name. `fetch` gives the text for a name.
fn stack(
    name: String,
    source: Source,
    fetch: &mut dyn FnMut(&str) -> Result<Source, Error>,
) -> Result<Vec<(String, Layer)>, Error> {
    let mut stack = vec![(name, Layer { source, is_in_scenario: false })];
    while let Some((own, Layer { source, .. })) = stack.last()
        && let Some((name, span)) = name_in(&skim(source), "extends")
    {
        let is_beside = Path::new(&name).components().all(|it| matches!(it, Component::Normal(_)));
        let name = match own.rsplit_once('/') {
            Some((folder, _)) if is_path(&name) => format!("{folder}/{name}"),
            _ => name,
        };
        let below = match stack.iter().any(|(other, _)| *other == name) {
            _ if !is_beside => {
                Err("a book extends a built-in one, or a file in or under its own folder".into())
            }
            true => Err("a book cannot extend itself, even by way of another".into()),
            false if stack.len() == MOST_LAYERS => {
                Err(format!("the limit is {MOST_LAYERS} books, one upon another"))
            }
            false => fetch(&name).map_err(|error| error.to_string()),
        };
        let source = below.map_err(|why| source.fault(span, why))?;
        stack.push((name, Layer { source, is_in_scenario: false }));
    }
    stack.reverse();
    Ok(stack)
}

/// The books that a scenario rests on, by `fetch` if that has them, and else from its own copies.
fn stack_under(
    scenario: &Source,
    table: &DeTable,
    fetch: &dyn Fn(&str) -> Option<Result<Source, Error>>,
) -> Result<Vec<(String, Layer)>, Error> {
    let (name, span) = name_in(table, "rules").unwrap_or_default();
    let mut find = |name: &str| {
        let copy = copies(table).find(|copy| copy.0 == name).map(|(_, text, _)| text);
        match (fetch(name), copy) {
            (Some(Err(Error::Read(..))) | None, Some(text))
                if text.len() > Book::MAX_KILOBYTES << 10 =>
            {
                Err(Error::Invalid(format!("the limit is {} KB for a book", Book::MAX_KILOBYTES)))
            }
            (Some(Err(Error::Read(..))) | None, Some(text)) => Ok(Source::new(name, text)),
            (Some(found), _) => found,
            (None, None) if is_path(name) => Err(Error::Invalid(format!(
                "the rule book `{name}` is not at hand; save this scenario beside it and open that file, or open both at once"
            ))),
            (None, None) => shelf::text_of(name),
        }
    };
    let top = find(&name).map_err(|why| scenario.fault(span, why))?;
    stack(name, top, &mut find)
}

/// All that a scenario's rules are read from, with its own changes last.
pub(super) fn layers_of(scenario: &Source) -> Result<Vec<Layer>, Error> {
    let table = skim(scenario);
    let mut layers =
        Vec::from_iter(stack_under(scenario, &table, &|_| None)?.into_iter().map(|it| it.1));
    if let Some(own) = table.get("book") {
        let extends = own.get_ref().as_table().and_then(|own| name_in(own, "extends"));
        if let Some((_, span)) = extends {
            return Err(
                scenario.fault(span, "`[book]` extends the scenario's `rules`; remove this")
            );
        }
        layers.push(Layer { source: scenario.clone(), is_in_scenario: true });
    }
    Ok(layers)
}

/// A scenario with these texts among its copies, in place of any that it had of them.
fn with_copies<'a>(scenario: Source, texts: impl Iterator<Item = (&'a str, &'a str)>) -> Source {
    let (table, mut changes) = (skim(&scenario), Vec::new());
    let last = copies(&table).map(|(.., span)| span.end).max();
    let mut added = String::new();
    for (name, text) in texts {
        let written = |text: &str| toml::Value::from(text).to_string();
        match copies(&table).find(|copy| copy.0 == name) {
            Some((_, copy, _)) if copy == text => {}
            Some((.., span)) => changes.push((span, written(text))),
            None => added += &format!("{} = {}\n", written(name), written(text)),
        }
    }
    let has_table = table.get("books").is_some_and(|it| matches!(it.get_ref(), DeValue::Table(_)));
    drop(table);
    match last {
        _ if added.is_empty() => {}
        Some(end) => changes.push((end..end, format!("\n{added}"))),
        None if has_table => return scenario,
        None => return scenario.followed_by(&format!("{HEADING}{added}")),
    }
    let mut text = scenario.text().to_owned();
    changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    changes.iter().for_each(|(span, new)| text.replace_range(span.clone(), new));
    if changes.is_empty() { scenario } else { Source::new(scenario.name(), &text) }
}

/// Copies into a scenario the files of its books, which are found from its `folder`.
pub(crate) fn enclose(scenario: Source, folder: &Path) -> Result<Source, Error> {
    enclose_by(scenario, &|name| is_path(name).then(|| from_folder(folder, name)))
}

/// The same, from texts that came with it.
pub(crate) fn enclose_from(scenario: Source, texts: &[Source]) -> Result<Source, Error> {
    let fetch = |name: &str| among(texts, name).filter(|_| is_path(name)).cloned().map(Ok);
    enclose_by(scenario, &fetch)
}

/// The text whose name is the last part of `path`.
pub(crate) fn among<'a>(texts: &'a [Source], path: &str) -> Option<&'a Source> {
    let name = path.trim().rsplit(['/', '\\']).next()?;
    texts.iter().find(|text| text.name().eq_ignore_ascii_case(name))
}

/// The rule set of the book at a path, from among some texts.
pub(crate) fn open_among(path: &str, texts: &[Source]) -> Result<&'static Edition, Error> {
    let naming = Source::new(path, &format!("rules = {}", toml::Value::from(path)));
    Ok(shelf::edition(layers_of(&enclose_from(naming, texts)?)?)?)
}

fn enclose_by(
    scenario: Source,
    fetch: &dyn Fn(&str) -> Option<Result<Source, Error>>,
) -> Result<Source, Error> {
    if !scenario.text().to_ascii_lowercase().contains(".toml") || path_in(&scenario).is_none() {
        return Ok(scenario);
    }
    let stack = stack_under(&scenario, &skim(&scenario), fetch)?;
    let files = stack.iter().filter(|(name, _)| is_path(name));
    Ok(with_copies(scenario, files.map(|(name, layer)| (&**name, layer.source.text()))))
}

/// Copies into a scenario the books that another has, if it names the same.
pub(crate) fn lend(lender: &Source, scenario: Source) -> Source {
    if path_in(lender).is_none_or(|path| Some(path) != path_in(&scenario)) {
        return scenario;
    }
    with_copies(scenario, copies(&skim(lender)).map(|(name, text, _)| (name, text)))
}

/// A record's scenario, under the built-in `books` as they were when it was played.
pub(crate) fn as_recorded(scenario: Source, books: &BTreeMap<String, String>) -> Source {
    let values = |text: &str| text.parse::<toml::Table>().ok();
    let has_changed = |(name, text): &(&String, &String)| {
        !shelf::text_of(name)
            .is_ok_and(|now| now.text() == *text || values(now.text()) == values(text))
    };
    let changed = Vec::from_iter(books.iter().filter(has_changed));
    match changed.is_empty() {
        true => scenario,
        false => with_copies(scenario, changed.iter().map(|(name, text)| (&***name, &***text))),
    }
}
