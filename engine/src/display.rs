//! What a map or a log needs to know of units and events, in terms that hold for any rule set.

use crate::UnitId;
use crate::geometry::Path;
use serde::Serialize;

/// What a unit's counter shows, beyond the tactical picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Badge {
    /// Its type, as players call it.
    pub kind: String,
    /// Its formation, as an order names it, if it has a choice of them.
    pub formation: Option<&'static str>,
    /// The formations that it may take.
    pub formations: Vec<&'static str>,
    /// Other words that may follow a move, such as `prone`.
    pub manners: Vec<&'static str>,
    /// The strength that its unit began with.
    pub full: u8,
    /// Its state, a word or two for each thing.
    pub status: Vec<&'static str>,
}

impl Badge {
    /// The names of those things that hold.
    pub fn those<const N: usize>(things: [(bool, &'static str); N]) -> Vec<&'static str> {
        things.into_iter().filter_map(|(holds, name)| holds.then_some(name)).collect()
    }
}

/// A kind of event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Happening {
    /// A turn or a part of one begins, or the game ends.
    Heading,
    /// A unit takes its place or moves.
    Move,
    /// A unit fires.
    Fire,
    /// A unit charges, or fights hand to hand.
    Melee,
    /// A unit suffers.
    Loss,
    /// Something hidden is found, or found not to be there.
    Discovery,
    /// Ground or points change hands.
    Score,
    /// Anything else.
    #[default]
    Other,
}

/// An event, for those who draw it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gist {
    /// Its kind.
    pub kind: Happening,
    /// The clause of the rules behind it, or 0.
    pub clause: u8,
    /// The unit that acts or suffers.
    pub unit: Option<UnitId>,
    /// The unit that it acts on.
    pub target: Option<UnitId>,
    /// The way that it takes.
    pub path: Option<Path>,
    /// What the throw just before it came to, in a word or two that a player could report.
    pub result: Option<String>,
    /// The dice and modifiers of an event that is too small to narrate.
    pub detail: Option<String>,
    /// The strength that `unit` loses by it.
    pub lost: u8,
    /// The kind of fighting, for an attack or a loss. A loss without one is by the last attack.
    pub cause: Option<&'static str>,
}

impl Gist {
    /// One of this kind, under a clause.
    pub fn new(kind: Happening, clause: u8) -> Self {
        Self { kind, clause, ..Self::default() }
    }

    /// The same, by or upon a unit.
    pub fn of(self, unit: UnitId) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// The same, against a target.
    pub fn at(self, target: UnitId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The same, along a path.
    pub fn along(self, path: Path) -> Self {
        Self { path: Some(path), ..self }
    }

    /// The same, with a loss of strength.
    pub fn losing(self, lost: u8) -> Self {
        Self { lost, ..self }
    }

    /// The same, by a kind of fighting.
    pub fn by(self, cause: &'static str) -> Self {
        Self { cause: Some(cause), ..self }
    }

    /// The same, with the result of its throw.
    pub fn giving(self, result: impl ToString) -> Self {
        Self { result: Some(result.to_string()), ..self }
    }
}
