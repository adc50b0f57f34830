//! What a map or a log needs to know of units and events, in terms that hold for any rule set.

use crate::UnitId;
use crate::battlefield::Formation;
use crate::geometry::Path;
use serde::Serialize;

/// What a unit's counter shows, beyond the tactical picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Badge {
    /// Its type, as players call it.
    pub kind: String,
    /// Its formation, if it has a choice of them.
    pub formation: Option<Formation>,
    /// The formations that it may take.
    pub formations: Vec<Formation>,
    /// Other words that may follow a move, such as `prone`.
    pub manners: Vec<&'static str>,
    /// The strength that its unit began with.
    pub full: u8,
    /// Its state.
    pub status: Vec<Status>,
    /// The symbol for its type, where that of its arm would mislead.
    pub symbol: Option<Symbol>,
}

impl Badge {
    /// Those things that hold.
    pub fn those<T, const N: usize>(things: [(bool, T); N]) -> Vec<T> {
        things.into_iter().filter_map(|(holds, thing)| holds.then_some(thing)).collect()
    }
}

/// One thing in the state of a unit. In JSON it is its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&'static str")]
#[non_exhaustive]
pub enum Status {
    /// Its morale has failed.
    Shaken,
    /// It is pinned down.
    Pinned,
    /// It is hand to hand.
    InMelee,
    /// It is in trenches.
    DugIn,
    /// It has wounded with it.
    Wounded,
    /// It never moves.
    Fixed,
    /// Something of a rule set's own, in a word or two.
    Own(&'static str),
}

impl Status {
    /// What players call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shaken => "shaken",
            Self::Pinned => "pinned",
            Self::InMelee => "in melee",
            Self::DugIn => "dug in",
            Self::Wounded => "has wounded",
            Self::Fixed => "fixed",
            Self::Own(name) => name,
        }
    }
}

impl From<Status> for &'static str {
    fn from(status: Status) -> Self {
        status.name()
    }
}

/// A type of unit that has a symbol of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symbol {
    /// A machine gun.
    MachineGun,
    /// A soft-skinned carrier.
    Truck,
}

/// The colour of open ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cloth {
    /// Dry country.
    Sand,
    /// Green country.
    Grass,
}

/// How a rule set is shown to players. Give what differs from [`PLAIN`](Self::PLAIN).
#[derive(Clone, Copy, Debug)]
pub struct Presentation {
    /// What its battles are listed under, if not its title.
    pub heading: Option<&'static str>,
    /// A sentence for someone who is choosing a game.
    pub blurb: &'static str,
    /// The colour of its table.
    pub cloth: Cloth,
    /// The [army](crate::Force::army) that is drawn in red, whichever side it is.
    pub red_army: Option<&'static str>,
    /// What a play sheet adds to the steps of a turn, in a battle that has no turns.
    pub without_turns: Option<&'static str>,
}

impl Presentation {
    /// Nothing but the title, on sand.
    pub const PLAIN: Self =
        Self { heading: None, blurb: "", cloth: Cloth::Sand, red_army: None, without_turns: None };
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
    /// One of the scenario's events happens, or one of its victories is won.
    Story,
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
    /// How the unit came out of a fight that was settled figure by figure.
    pub fought: Option<Fought>,
    /// The kind of fighting, for an attack or a loss. A loss without one is by the last attack.
    pub cause: Option<&'static str>,
    /// The unit leaves play by it, and is not lost.
    pub departs: bool,
}

/// What became of one unit in a fight that was settled figure by figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fought {
    /// Its figures that were killed.
    pub killed: u8,
    /// Those that were wounded.
    pub wounded: u8,
    /// It lost the fight.
    pub beaten: bool,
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

    /// The same, where the unit leaves play without being lost.
    pub fn departing(self) -> Self {
        Self { departs: true, ..self }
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
