//! Campaigns: battles that branch on their results, fought by named units that carry their losses on.
//!
//! A [`Campaign`] is what a file says, and a [`Progress`] is how far one playing of it has come. Each
//! battle is an ordinary scenario, which the host has fought as it likes and hands back as a record.
//!
//! ```
//! use sandtable_session::campaign::{Campaign, Progress};
//!
//! let campaign = Campaign::offered("scruby-highlands").unwrap()?;
//! let progress = Progress::begin(campaign, ["doctrine".into(), "doctrine".into()], 7)?;
//! assert_eq!(progress.engagement().unwrap().scenario()?.rules(), "scruby");
//! # Ok::<(), sandtable_engine::Error>(())
//! ```

mod check;
mod diary;
mod draft;
mod generate;
mod mend;
mod progress;
mod read;
mod roll;
mod save;
mod screen;
mod staff;
mod tree;
mod troop;

pub use progress::{Engagement, Progress};
pub use screen::{Chapter, Due, Screen};

use sandtable_engine::story::Grade;
use sandtable_engine::{Edition, Error, Scenario, Side, Source, names};
use std::collections::BTreeMap;
use toml::{Table, Value};

const BUILT_IN: [(&str, &str); 3] = [
    ("scruby-highlands", include_str!("built_in/scruby.toml")),
    ("tafelblitz-bridgehead", include_str!("built_in/tafelblitz.toml")),
    ("sword-valley", include_str!("built_in/sword.toml")),
];

/// A campaign as its file gives it. Its first battle is the first in the file.
#[derive(Clone)]
pub struct Campaign {
    source: Source,
    /// The text of each scenario that it names, by the name that it gives.
    scenarios: BTreeMap<String, String>,
    name: String,
    title: String,
    briefing: String,
    rules: &'static str,
    /// The path of its rule book, if that is a file, and the copies of the books that this rests on.
    book: Option<(String, Value)>,
    armies: [Army; 2],
    battles: Vec<Battle>,
    recovery: Recovery,
    /// The lowest first.
    ranks: Vec<Quality>,
    fatigue: Option<Quality>,
    /// The `types` and `tables` that every battle has.
    types: Vec<Value>,
    tables: Table,
}

#[derive(Clone, Default)]
struct Army {
    name: String,
    units: Vec<Unit>,
}

#[derive(Clone)]
struct Unit {
    name: String,
    /// Its entry in a scenario.
    keys: Table,
    experience: u8,
}

impl Unit {
    /// Whether its entry is a vehicle's. The unit is then the passenger.
    fn rides(&self) -> bool {
        self.keys.contains_key("carries")
    }
}

/// The chance, for each stand, figure or whole unit, of each way back to the ranks.
#[derive(Clone, Copy)]
struct Recovery {
    /// That one who is lost is only wounded.
    wounded: f32,
    /// That one who is wounded returns after a battle that his unit fought, or one that it missed.
    marching: f32,
    resting: f32,
    /// That a gap in a resting unit is filled.
    replacements: f32,
}

/// A rank or fatigue: a word before a unit's type, and a change to that type's numbers.
#[derive(Clone)]
struct Quality {
    name: String,
    /// The experience that earns it, or the battles in a row that bring it on.
    from: u8,
    /// What it does, in its author's words.
    about: Option<String>,
    add: Vec<(String, f64)>,
}

#[derive(Clone)]
struct Battle {
    name: String,
    title: String,
    briefing: String,
    scenario: Table,
    /// The scenario's own text, unless it is written in the campaign's.
    apart: Option<Source>,
    forces: [Force; 2],
    /// The campaign points that its winner earns.
    worth: u8,
    next: Vec<Branch>,
}

/// What one of the campaign's sides has in one battle.
#[derive(Clone)]
struct Force {
    /// Which side of the scenario it is.
    place: Side,
    /// How many of its roster may march.
    most: usize,
    /// The names and types of the scenario's own units that stay. With no list, all do.
    keep: Option<Vec<String>>,
    /// Keys that each unit from the roster is given.
    each: Table,
}

#[derive(Clone)]
struct Branch {
    /// The winner that it asks for, if it asks. The inner `None` is a draw.
    winner: Option<Option<Side>>,
    grade: Option<Grade>,
    /// The battles to choose from. With none, the campaign ends.
    to: Vec<usize>,
    chooser: Option<Side>,
    /// It ends the campaign in that side's favour, whatever the points.
    victor: Option<Side>,
    story: String,
}

impl Branch {
    fn fits(&self, winner: Option<Side>, grade: Option<Grade>) -> bool {
        self.winner.is_none_or(|wanted| wanted == winner)
            && self.grade.is_none_or(|wanted| Some(wanted) == grade)
    }
}

impl Campaign {
    /// The names of the built-in campaigns.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    /// A built-in campaign, or the generated one `random:RULES:SEED` for built-in rules. Nothing, for any
    /// other name. It reads no file.
    pub fn offered(name: &str) -> Option<Result<Self, Error>> {
        Self::made(name, Edition::named)
    }

    /// The same, where RULES may also be the path of a rule book.
    pub fn offered_with_books(name: &str) -> Option<Result<Self, Error>> {
        Self::made(name, Edition::open)
    }

    fn made(name: &str, open: generate::Open) -> Option<Result<Self, Error>> {
        let text = match name.split_once(':').unwrap_or((name, "")) {
            (random, rest) if random.trim().eq_ignore_ascii_case("random") => {
                generate::campaign(rest, open)
            }
            _ => Ok(names::find("campaign", name, BUILT_IN).ok()?.to_owned()),
        };
        let fetch = |name: &str| Scenario::toml_of(name, None);
        let read = |text: String| Self::read(&Source::new(name, &text), &fetch).map_err(first);
        Some(text.and_then(read))
    }

    /// Whether a file is meant for a campaign, sound or not.
    pub fn is_in(source: &Source) -> bool {
        let key = |line: &str| {
            let line = line.trim_start_matches(['[', ' ', '\t', '"', '\'']);
            names::fold(line.split([']', '=', '.', '"', '\'']).next().unwrap_or_default())
        };
        match source.toml::<Table>() {
            Ok(file) => file.keys().any(|key| names::fold(key) == "battles"),
            Err(_) => source.text().lines().any(|line| key(line) == "battles"),
        }
    }

    /// Its short name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The name of its rule set.
    pub fn rules(&self) -> &'static str {
        self.rules
    }

    /// The names of its sides.
    pub fn sides(&self) -> [&str; 2] {
        self.armies.each_ref().map(|army| &*army.name)
    }

    /// The TOML that it was read from.
    pub fn toml(&self) -> &str {
        self.source.text()
    }

    /// The fewest and the most battles that a path through it has.
    pub fn length(&self) -> [usize; 2] {
        self.lengths()[0]
    }

    /// The same from each battle on. There is no loop, so one round for each battle settles them all.
    fn lengths(&self) -> Vec<[usize; 2]> {
        let mut lengths = vec![[1, 1]; self.battles.len()];
        for _ in &self.battles {
            for (number, battle) in self.battles.iter().enumerate() {
                let mut after = Vec::from_iter(battle.sequels().map(|next| lengths[next]));
                after.extend(battle.next.iter().filter(|it| it.to.is_empty()).map(|_| [0, 0]));
                let least = after.iter().map(|length| length[0]).min().unwrap_or(0);
                let most = after.iter().map(|length| length[1]).max().unwrap_or(0);
                lengths[number] = [1 + least, 1 + most];
            }
        }
        lengths
    }

    /// How many battles may come after this one.
    fn battles_after(&self, battle: usize) -> usize {
        self.lengths()[battle][1] - 1
    }

    /// The highest rank that so much experience earns.
    fn rank(&self, experience: u8) -> Option<&Quality> {
        self.ranks.iter().rfind(|rank| rank.from <= experience)
    }

    /// The fatigue of so many battles in a row.
    fn weariness(&self, running: u8) -> Option<&Quality> {
        self.fatigue.as_ref().filter(|fatigue| fatigue.from <= running)
    }
}

impl Battle {
    fn sequels(&self) -> impl Iterator<Item = usize> {
        self.next.iter().flat_map(|branch| branch.to.iter().copied())
    }

    /// The side of the campaign that is this side of the scenario.
    fn side_at(&self, place: Side) -> Side {
        if self.forces[Side::First].place == place { Side::First } else { Side::Second }
    }
}

/// The first of a file's faults, of which there is at least one.
fn first(mut faults: Vec<Error>) -> Error {
    faults.swap_remove(0)
}
