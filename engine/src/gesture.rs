//! What a player asks of a unit, by mouse or in words, before the rules have made an order of it.

use crate::battlefield::Formation;
use crate::geometry::{Facing, Path};
use crate::{Intent, UnitId};

/// A verb, and what it is aimed at. What is left out is filled in as a player would expect: the
/// route, the way to face, the best shell.
///
/// ```
/// use sandtable_engine::geometry::{Path, Point};
/// use sandtable_engine::{Game, Gesture, Scenario, Side, UnitId, scruby::Scruby};
///
/// let game: Scruby = Scenario::load("scruby-outpost")?.game()?;
/// let (view, unit) = (game.view(Side::First), UnitId(0));
/// let drag = Gesture::new("move").along(Path::to(Point::inches(20, 10))).how(["column"]);
/// assert_eq!(view.order_for(unit, &drag), view.read_order(unit, "move 20,10 column"));
/// # Ok::<(), sandtable_engine::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gesture {
    /// One of the words of a [`Usage`].
    pub verb: String,
    /// The unit that it is about.
    pub target: Option<UnitId>,
    /// The point that it is aimed at, with any bends on the way.
    pub path: Option<Path>,
    /// The way to face.
    pub facing: Option<Facing>,
    /// The formation to take.
    pub formation: Option<Formation>,
    /// Any of the verb's manners.
    pub manners: Vec<String>,
    /// How many, for a verb that counts.
    pub count: Option<u8>,
    /// The name of a thing that is no unit, such as a hiding place.
    pub name: String,
}

const NEEDS_MORE: &str = "that order needs more; type `help` to see how it goes";

impl Gesture {
    /// The verb for a move, or for setting up.
    pub const MOVE: &str = "move";
    /// The verb for turning or changing formation on the spot.
    pub const FORM: &str = "form";

    /// The verb alone.
    pub fn new(verb: &str) -> Self {
        Self { verb: verb.into(), ..Self::default() }
    }

    /// The same, about a unit.
    pub fn at(self, target: UnitId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The same, aimed at the end of a path.
    pub fn along(self, path: Path) -> Self {
        Self { path: Some(path), ..self }
    }

    /// The same, with a formation and manners by their names.
    pub fn how(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for name in names {
            match Formation::named(&Formation::NAMED).find(|&(own, _)| own == name.as_ref()) {
                Some((_, formation)) => self.formation = Some(formation),
                None => self.manners.push(name.as_ref().into()),
            }
        }
        self
    }

    /// Whether it has this manner.
    pub fn says(&self, manner: &str) -> bool {
        self.manners.iter().any(|own| own == manner)
    }

    /// Its target, which the verb needs.
    pub fn unit(&self) -> Result<UnitId, String> {
        self.target.ok_or_else(|| NEEDS_MORE.into())
    }

    /// Its path, which the verb needs.
    pub fn way(&self) -> Result<Path, String> {
        self.path.ok_or_else(|| NEEDS_MORE.into())
    }
}

/// What follows a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Takes {
    /// Nothing but its manners.
    Nothing,
    /// A unit.
    Unit,
    /// A unit, and a formation to meet it in.
    UnitFormed,
    /// A point or a path, a formation and a facing.
    Place,
    /// A unit, or else a point and a facing.
    UnitOrPlace,
    /// A formation and a facing.
    Stance,
    /// A way to face.
    Bearing,
    /// The name of something else.
    Name,
}

/// How one verb is used.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Usage {
    /// The verb, and other words for it.
    pub words: &'static [&'static str],
    /// What follows it.
    pub takes: Takes,
    /// Other words that may.
    pub manners: &'static [&'static str],
    /// Whether a number may end it.
    pub counts: bool,
    /// Whether it is an attack, so that a refusal is worth telling when an enemy is clicked.
    pub attacks: bool,
    /// For a tool that is aimed at a point: the intent that shows on a menu that a unit can use it.
    pub tool: Option<Intent>,
    /// How it is typed.
    pub pattern: &'static str,
    /// What it does.
    pub about: &'static str,
}

impl Usage {
    /// Whether a word is one of its manners, or a formation that it could take.
    pub fn admits(&self, word: &str) -> bool {
        let formed =
            matches!(self.takes, Takes::UnitFormed | Takes::Place | Takes::Stance | Takes::Bearing);
        self.manners.contains(&word)
            || formed && Formation::NAMED.iter().any(|formation| formation.name() == word)
    }
}
