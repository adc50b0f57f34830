//! What is known of a rule set before any game of it: its name, its words and its built-in data.

use crate::battlefield::Clauses;
use crate::book::Book;
use crate::generator::{self, Army};
use crate::{Error, Morale, Presentation};

/// One rule set: one that is written in Rust, or a rule book. Give what differs from [`PLAIN`](Self::PLAIN).
#[derive(Clone, Copy, Debug)]
pub struct Edition {
    /// Its name in results and, if it is built in, in scenario files and commands.
    pub name: &'static str,
    /// Goes up whenever a correction changes how the same orders and dice play out.
    pub revision: u32,
    /// Its name for players, and whose it is.
    pub title: &'static str,
    /// How it is shown to players.
    pub presentation: Presentation,
    /// What strength is counted in, such as `stand`.
    pub strength: &'static str,
    /// The key that gives a unit's strength in a scenario, if that can vary.
    pub size_key: Option<&'static str>,
    /// The steps of a turn, for a play sheet.
    pub sequence: &'static [&'static str],
    /// The states of morale that an umpire can put right.
    pub morale: &'static [Morale],
    /// Where its rules speak of what the battlefield does.
    pub clauses: Clauses,
    /// The built-in scenarios: name and TOML.
    pub scenarios: &'static [(&'static str, &'static str)],
    /// What the generator of battles may buy and build, as TOML; nothing for a game with no table.
    pub armies: &'static str,
    /// Its numbers, as TOML: tables that each have `source` or `reconstructed` numbers by key.
    pub tables: &'static str,
    /// The order of the keys, where a scenario may give a table as a row of numbers.
    pub columns: &'static [&'static str],
    /// Its own rows of terrain, as TOML: see [`Rows::with`](crate::terrain::Rows::with).
    pub terrain: &'static str,
    /// The book that it is read from, if it is one.
    pub book: Option<&'static Book>,
}

impl Edition {
    /// A game of stands, with no name and no data.
    pub const PLAIN: Self = Self {
        name: "",
        revision: 1,
        title: "",
        presentation: Presentation::PLAIN,
        strength: "stand",
        size_key: Some("stands"),
        sequence: &[],
        morale: &[],
        clauses: Clauses::NONE,
        scenarios: &[],
        armies: "",
        tables: "",
        columns: &[],
        terrain: "",
        book: None,
    };

    /// The names of the armies that [`army`](Self::army) can raise.
    pub fn army_names(&self) -> Result<Vec<String>, Error> {
        generator::armies(self.army_lists()?)
    }

    /// One of those, for no more than so many `points`.
    pub fn army(&self, name: &str, points: i32, seed: u64) -> Result<Army, Error> {
        generator::muster(self.army_lists()?, name, points, seed)
    }

    fn army_lists(&self) -> Result<&'static str, Error> {
        let armies = Some(self.armies).filter(|armies| !armies.is_empty());
        armies.ok_or_else(|| Error::Invalid(format!("`{}` has no armies", self.name)))
    }

    /// The TOML of a generated battle. A game with no armies takes one of its scenarios.
    pub fn generate(&self, seed: u64) -> String {
        self.generate_as(self.name, seed)
    }

    /// The same, for a scenario that calls its rules by the name or path `rules`.
    pub(crate) fn generate_as(&self, rules: &str, seed: u64) -> String {
        match self.armies {
            "" => self.scenarios[(seed % self.scenarios.len() as u64) as usize].1.into(),
            armies => generator::battle([rules, self.name], armies, seed),
        }
    }
}
