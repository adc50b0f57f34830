//! Finds all the faults of a file.
//!
//! A rule set's reader stops at the first. So each fault is mended by a guess, out of sight, and the
//! file is read again. What only follows from a guess is not reported.

use super::mend::{Change, Mend, Place, Step, last_key};
use crate::{Error, Scenario, Source, names};
use std::fmt;
use toml::de::DeTable;

const MOST_FAULTS: usize = 50;
/// Knock-on faults take readings too.
const MOST_READINGS: usize = 150;
/// A huge file is read fewer times, so that it too is refused soon.
const MOST_BYTES_READ: usize = 6 << 20;
const ZONE: &str = "[[0, 0], [12, 12]]";

/// Once something under a key is lost, faults with these words may be none of the author's.
const KNOCK_ONS: [(&str, &[&str]); 9] = [
    ("terrain", &["river", "each building of", "cannot stand here", "the station"]),
    ("hiding_places", &["no `[[hiding_places]]`"]),
    ("units", &["unknown boat", "without a nurse", "side needs a `launch`", "needs `hunters`"]),
    ("units", &["this side has no"]),
    ("types", &["unknown unit type", "or unit type", "unknown table"]),
    ("name", &["unknown side"]),
    ("table", &["on its edge"]),
    ("zone", &["needs a `zone`"]),
    ("rescue", &["the option `rescue`", "needs a `zone`"]),
];

/// What is wrong with a scenario file.
pub struct Faults {
    errors: Vec<Error>,
    sketch: Option<Box<Scenario>>,
}

impl Faults {
    /// Each fault, in the order of the file. There is at least one.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// The battle with its faults guessed away, for the editor to draw. It is not fit to play.
    #[doc(hidden)]
    pub fn sketch(&self) -> Option<&Scenario> {
        self.sketch.as_deref()
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.errors.iter().map(Error::to_string)).join("\n"))
    }
}

impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.errors.fmt(f)
    }
}

impl std::error::Error for Faults {}

/// `stand_in` gives a type of unit that the file's rule set has.
pub(crate) fn check(
    source: &Source,
    stand_in: fn(&Source) -> Option<&'static str>,
    audit: fn(&Scenario, &Source) -> Vec<Error>,
) -> Result<Scenario, Faults> {
    let mut checker = Checker {
        source: source.clone(),
        stand_in,
        errors: Vec::new(),
        lost: Vec::new(),
        doubts: Vec::new(),
    };
    let (mut read, mut finished) = (None, false);
    for _ in 0..(MOST_BYTES_READ / source.text().len().max(1)).clamp(1, MOST_READINGS) {
        match Scenario::parse(&checker.source).map_err(|error| checker.get_past(error)) {
            Ok(scenario) => (read, finished) = (Some(scenario), true),
            Err(true) if checker.errors.len() < MOST_FAULTS => continue,
            Err(more) => finished = !more,
        }
        break;
    }
    let Checker { mut errors, lost, source, .. } = checker;
    let ground = ["terrain", "units", "zone", "table", "turns", "tables", "hiding_places"];
    if let Some(scenario) =
        read.as_ref().filter(|_| !lost.iter().any(|key| ground.contains(&&**key)))
    {
        errors.extend(audit(scenario, &source));
    }
    errors.sort_by_key(|error| if let Error::Line { span, .. } = error { span.start } else { 0 });
    if !finished {
        errors.push(Error::Invalid("there may be more faults; mend these, and check again".into()));
    }
    match read {
        Some(scenario) if errors.is_empty() => Ok(scenario),
        sketch => Err(Faults { errors, sketch: sketch.map(Box::new) }),
    }
}

/// Why what is said of a table, which is known by where it begins, may be unjust.
#[derive(PartialEq)]
enum Doubt {
    /// It has lost this key.
    Lacks(String),
    /// Its kind or type is a mere guess.
    Guessed,
}

struct Checker {
    source: Source,
    stand_in: fn(&Source) -> Option<&'static str>,
    errors: Vec<Error>,
    /// The keys under which something was dropped or guessed.
    lost: Vec<String>,
    doubts: Vec<(usize, Doubt)>,
}

impl Checker {
    /// Notes a fault and mends it. It says whether another reading could find more.
    fn get_past(&mut self, error: Error) -> bool {
        let Error::Line { span, message, meant, .. } = &error else {
            self.errors.push(error);
            return false;
        };
        let (message, meant) = (message.clone(), meant.clone());
        let Ok(place) = self.source.tree().map(|tree| Place::of(tree.get_ref(), span)) else {
            self.errors = syntax_errors(&self.source);
            return false;
        };
        let invented = span.start > self.source.text().len();
        let missing = message.strip_prefix("missing key `").and_then(|key| key.strip_suffix('`'));
        let told = |other: &Error| other.to_string() == error.to_string();
        if !invented
            && !self.is_knock_on(&place, &message, missing)
            && !self.errors.iter().any(told)
        {
            self.errors.push(error);
        }
        let hopeless = ["the limit is", "reads `format", "exactly two"];
        if hopeless.iter().any(|words| message.contains(words)) {
            return false;
        }
        match missing {
            Some(key) => {
                let path = [&place.path[..], &[Step::Key(key.into())]].concat();
                self.fall_back(&path) || self.drop_table(&place)
            }
            None if invented => self.drop_table(&place),
            None if message.starts_with("this side has no") => {
                self.man(&place.path[..place.table.0])
            }
            None => self.guess(&place, meant),
        }
    }

    fn is_knock_on(&self, place: &Place, message: &str, missing: Option<&str>) -> bool {
        let mut doubts = self.doubts.iter().filter(|(table, _)| *table == place.table.1);
        let lost = KNOCK_ONS.iter().filter(|(key, _)| self.lost.iter().any(|lost| lost == key));
        lost.flat_map(|(_, words)| *words).any(|words| message.contains(words))
            || doubts.any(|(_, doubt)| match (doubt, missing) {
                (Doubt::Lacks(lacked), Some(key)) => lacked == key,
                (Doubt::Lacks(_), None) => place.is_table(),
                (Doubt::Guessed, _) => !message.contains("off the table"),
            })
    }

    fn guess(&mut self, place: &Place, meant: Option<String>) -> bool {
        let word = meant.as_ref().and_then(|meant| meant.parse::<toml::Value>().ok());
        let word = word.as_ref().and_then(toml::Value::as_str);
        let sure = word.is_some_and(|word| names::is_slip(&place.word, word));
        let (key, table) = (place.key(), place.table.1);
        let in_unit = last_key(&place.path[..place.table.0]) == "units";
        match (word, meant.clone()) {
            (Some(word), _) if place.is_key && sure => {
                self.mend(&place.path, Change::Rename(word.into()))
            }
            (Some(word), _) if place.is_key => {
                self.doubts.push((table, Doubt::Lacks(word.into())));
                self.lost.push(word.into());
                self.mend(&place.path, Change::Drop)
            }
            (_, Some(meant)) if sure => self.put(&place.path, &meant),
            // Put anywhere else, it might be in another's way.
            _ if key == "at" && in_unit => self.drop_table(place),
            (_, Some(meant)) if key != "rules" && !place.is_key => {
                self.doubts
                    .extend(["type", "kind"].contains(&key).then_some((table, Doubt::Guessed)));
                self.lose(&place.path);
                self.put(&place.path, &meant)
            }
            _ if place.is_table() => self.drop_table(place),
            _ => {
                let path = &place.path[..(place.table.0 + 1).min(place.path.len())];
                self.doubts.push((table, Doubt::Lacks(key.into())));
                self.lose(path);
                self.fall_back(path) || self.mend(path, Change::Drop)
            }
        }
    }

    /// Puts in a value without which nothing more could be read.
    fn fall_back(&mut self, path: &[Step]) -> bool {
        let value = match (path, last_key(path)) {
            ([_], "format" | "turns") => "1".into(),
            ([_], "name") => "'?'".into(),
            ([_], "table") => "[240, 240]".into(),
            ([_], "sides") => "[{}, {}]".into(),
            ([Step::Key(list), Step::Index(side), _], key) if list == "sides" => match key {
                "name" => format!("'Side {side}'"),
                "zone" => ZONE.into(),
                "units" => return self.man(&path[..2]),
                _ => return false,
            },
            _ => return false,
        };
        self.lose(path);
        self.put(path, &value)
    }

    /// Gives a side a unit, and somewhere to put it.
    fn man(&mut self, side: &[Step]) -> bool {
        let Some(kind) = (self.stand_in)(&self.source) else { return false };
        let key = |key: &str| [side, &[Step::Key(key.into())]].concat();
        self.lost.push("units".into());
        self.put(&key("zone"), ZONE) && self.put(&key("units"), &format!("[{{ type = '{kind}' }}]"))
    }

    fn drop_table(&mut self, place: &Place) -> bool {
        let path = &place.path[..place.table.0];
        self.lose(path);
        !path.is_empty() && last_key(path) != "sides" && self.mend(path, Change::Drop)
    }

    fn lose(&mut self, path: &[Step]) {
        let keys = (1..=path.len()).map(|length| last_key(&path[..length]));
        // Only a side's name is ever referred to as a side.
        let side = matches!(path, [Step::Key(list), _, _] if list == "sides");
        self.lost.extend(keys.filter(|&key| key != "name" || side).map(String::from));
    }

    fn put(&mut self, path: &[Step], toml: &str) -> bool {
        let beyond = self.source.text().len() + 1 + self.source.mends.len();
        self.mend(path, Change::Put(toml.into(), beyond))
    }

    fn mend(&mut self, path: &[Step], change: Change) -> bool {
        self.source.mends.push(Mend { path: path.to_vec(), change });
        !path.is_empty()
    }
}

/// The first on each line.
fn syntax_errors(source: &Source) -> Vec<Error> {
    let (_, mut errors) = DeTable::parse_recoverable(source.text());
    errors.sort_by_key(|error| error.span().map(|span| span.start));
    let mut errors: Vec<_> =
        errors.iter().take(MOST_READINGS).map(|error| source.misread(error)).collect();
    errors.dedup_by_key(|error| if let Error::Line { line, .. } = error { *line } else { 0 });
    errors.truncate(MOST_FAULTS);
    errors
}
