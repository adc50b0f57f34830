//! The scenarios that a page can name: the built-in ones, the one on the command line, those that the
//! player has opened and that are kept, and drafts. No name from a request is ever taken for a path.

use crate::folder::{Folder, Seen};
use crate::machine::fresh_seed;
use crate::{lock, refusal};
use sandtable_engine::{Book, Edition, Presentation, Scenario, Source, generated_name, rule_sets};
use sandtable_session::Fault;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::Mutex;

/// The names by which the page asks for the teaching battle, and for the scenario on the command line.
pub(crate) const GUIDED: &str = "guided";
const GIVEN: &str = "given";
/// What the name of a kept one begins with.
const KEPT: &str = "own:";
/// Beyond this many, scenarios are let go. They are read again when wanted.
const MOST_LOADED: usize = 24;
pub(crate) const NO_TABLE: &str = "A calibration game has no table to show.";

/// A scenario's name, its file, and when that was stored.
type Listed = (String, toml::Table, Option<u64>);

pub(crate) struct Scenarios {
    /// Where the player's own are kept.
    folder: Folder,
    given: Option<Scenario>,
    /// Its file, as it was saved.
    pub(crate) bytes: Option<Vec<u8>>,
    loaded: Mutex<HashMap<String, Scenario>>,
    /// The text of each that has been offered for play without being kept.
    drafts: Mutex<HashMap<String, String>>,
}

pub(crate) fn seed_of(given: Option<&str>) -> Result<u64, Fault> {
    let seed = given.map_or(Ok(fresh_seed()), str::parse);
    seed.map_err(|_| Fault::Malformed("A seed is a whole number.".into()))
}

/// The scenario, if it has no fault and has a table.
pub(crate) fn playable(source: &Source) -> Result<Scenario, Fault> {
    let scenario = Scenario::check(source).map_err(refusal)?;
    scenario.is_battle().then_some(scenario).ok_or_else(|| refusal(NO_TABLE))
}

fn unknown() -> Fault {
    Fault::Unknown("There is no such scenario.".into())
}

impl Scenarios {
    pub(crate) fn new(folder: Folder, given: Option<Scenario>) -> Self {
        Self { folder, given, bytes: None, loaded: Mutex::default(), drafts: Mutex::default() }
    }

    /// The name that the scenario from the command line goes by.
    pub(crate) fn given_name(&self) -> Option<&str> {
        let given = self.given.as_ref()?;
        let same = |text: &str| text.lines().eq(given.toml().lines());
        let name = &given.board().name;
        Some(if Scenario::built_in_toml(name).is_some_and(same) { name } else { GIVEN })
    }

    /// A scenario's file, with its own line ends and encoding.
    pub(crate) fn bytes(&self, name: &str) -> Result<Vec<u8>, Fault> {
        match self.bytes.clone().filter(|_| self.given_name() == Some(name)) {
            Some(bytes) => Ok(bytes),
            None => Ok(self.get(name)?.toml().into()),
        }
    }

    fn kept(&self, id: &str) -> Result<Source, Fault> {
        let path = self.folder.find(id).ok_or_else(unknown)?;
        Ok(self.folder.store.source(&path, Scenario::MAX_MEGABYTES)?)
    }

    pub(crate) fn get(&self, name: &str) -> Result<Scenario, Fault> {
        // Another program may have deleted a kept one, and used its name again.
        let kept = name.strip_prefix(KEPT).map(|id| self.kept(id)).transpose()?;
        let is_current = |it: &&Scenario| kept.as_ref().is_none_or(|kept| kept.text() == it.toml());
        let given = self.given.as_ref().filter(|_| name == GIVEN);
        if let Some(scenario) = lock(&self.loaded).get(name).filter(is_current).or(given) {
            return Ok(scenario.clone());
        }
        let draft = lock(&self.drafts).get(name).map(|text| Source::new(name, text));
        let scenario = match (kept.or(draft), name) {
            (Some(source), _) => Scenario::parse(&source)?,
            (_, GUIDED) => Scenario::parse(&Source::new(GUIDED, include_str!("guided.toml")))?,
            _ if Scenario::built_in_toml(name).is_some() => Scenario::load(name)?,
            _ if name.starts_with("random:") => self.generated(name)?,
            _ if name.starts_with("draft-") => {
                return Err(Fault::Unknown("Go back to the editor, and press Play again.".into()));
            }
            _ => return Err(unknown()),
        };
        if !scenario.is_battle() {
            return Err(Fault::Unknown(NO_TABLE.into()));
        }
        self.hold(name, scenario.clone());
        Ok(scenario)
    }

    /// The battle `random:RULES:SEED`, under built-in rules or a lender's book.
    fn generated(&self, name: &str) -> Result<Scenario, Fault> {
        let malformed = |error: sandtable_engine::Error| Fault::Malformed(error.to_string());
        let (rules, seed) = generated_name(name).map_err(malformed)?.ok_or_else(unknown)?;
        Ok(match self.lender_of(rules) {
            Some(lender) => Scenario::for_new_game(&lender.generated(seed))?,
            None => Scenario::load(&format!("random:{}:{seed}", Edition::named(rules)?.name))?,
        })
    }

    fn hold(&self, name: &str, scenario: Scenario) {
        let mut loaded = lock(&self.loaded);
        if loaded.len() >= MOST_LOADED {
            loaded.retain(|name, _| Scenario::built_in_toml(name).is_some());
        }
        loaded.insert(name.into(), scenario);
    }

    /// Lets games begin from a scenario until the lobby closes, and gives the name that it goes by.
    pub(crate) fn offer(&self, kind: &str, scenario: Scenario) -> String {
        let name = format!("{kind}-{:x}", fresh_seed());
        lock(&self.drafts).insert(name.clone(), scenario.toml().into());
        self.hold(&name, scenario);
        name
    }

    /// The same, for good.
    pub(crate) fn keep(&self, scenario: Scenario) -> Result<String, Fault> {
        let name = format!("{KEPT}{}", self.folder.add(&scenario.board().name, scenario.toml())?);
        self.hold(&name, scenario);
        Ok(name)
    }

    pub(crate) fn delete(&self, name: &str, seen: Seen) -> Result<Value, Fault> {
        let id = name.strip_prefix(KEPT).ok_or_else(unknown)?;
        let path = self.folder.find(id).ok_or_else(unknown)?;
        self.folder.delete(&path, seen, "That scenario has changed since it was listed")
    }

    /// The player's own: that on the command line, then the latest first.
    fn own(&self) -> Vec<Listed> {
        let given = self.given.iter().filter(|_| self.given_name() == Some(GIVEN));
        let given = given.map(|it| (GIVEN.into(), it.toml().parse().unwrap_or_default(), None));
        let kept = self.folder.latest_first().into_iter().filter_map(|(id, saved)| {
            Some((format!("{KEPT}{id}"), self.kept(&id).ok()?.toml().ok()?, Some(saved)))
        });
        given.chain(kept).collect()
    }

    /// Those whose rule books a page may use: the first of the player's own to name each.
    pub(crate) fn lenders(&self) -> Vec<Scenario> {
        self.lenders_among(&self.own())
    }

    fn lenders_among(&self, own: &[Listed]) -> Vec<Scenario> {
        let mut lenders = Vec::<Scenario>::new();
        for (name, file, _) in own {
            let rules = file.get("rules").and_then(toml::Value::as_str).unwrap_or_default();
            if file.contains_key("books") && !lenders.iter().any(|it| it.has_book_at(rules)) {
                lenders.extend(self.get(name).ok().filter(|it| it.book_path().is_some()));
            }
        }
        lenders
    }

    fn lender_of(&self, rules: &str) -> Option<Scenario> {
        let lenders = Book::is_path(rules).then(|| self.lenders())?;
        lenders.into_iter().find(|it| it.has_book_at(rules))
    }

    /// Built-in rules, or a lender's book.
    pub(crate) fn rules(&self, name: &str) -> Result<&'static Edition, Fault> {
        let lent = self.lender_of(name).map(|it| Ok(it.board().rules));
        lent.unwrap_or_else(|| Edition::named(name)).map_err(refusal)
    }

    /// A draft, with the books that it names. Its own copies give way only to the files on the command line.
    pub(crate) fn with_books(&self, draft: Source) -> Source {
        let draft = self.given.iter().fold(draft, |draft, given| given.lend_books(draft));
        let file: toml::Table = draft.toml().unwrap_or_default();
        let rules = file.get("rules").filter(|_| !file.contains_key("books"));
        match rules.and_then(|rules| self.lender_of(rules.as_str()?)) {
            Some(lender) => lender.lend_books(draft),
            None => draft,
        }
    }

    /// The rule sets, and the scenarios.
    pub(crate) fn listing(&self) -> [Vec<Value>; 2] {
        let heading = |name: &str, rules: &Edition| {
            let Presentation { heading, blurb, .. } = rules.presentation;
            json!({ "name": name, "heading": heading.unwrap_or(rules.title), "blurb": blurb, "own": Book::is_path(name) })
        };
        let own = self.own();
        let lent = self.lenders_among(&own).into_iter();
        let lent = lent.filter_map(|it| Some(heading(&it.book_path()?, it.board().rules)));
        let rules = rule_sets().filter_map(|name| Some(heading(name, Edition::named(name).ok()?)));

        let entry = |own: bool, (name, file, saved): Listed| {
            let side = |side: usize| file.get("sides")?.get(side)?.get("name");
            let (title, rules) = (file.get("title").or(file.get("name")), file.get("rules"));
            json!({ "name": name, "title": title, "rules": rules, "sides": [side(0), side(1)], "own": own, "saved": saved })
        };
        let built_in = Scenario::battles().filter_map(|name| {
            Some(entry(false, (name.into(), Scenario::built_in_toml(name)?.parse().ok()?, None)))
        });
        let own = own.into_iter().map(|it| entry(true, it));
        [lent.chain(rules).collect(), own.chain(built_in).collect()]
    }
}
