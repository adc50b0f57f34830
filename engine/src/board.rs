//! The part of a scenario that every rule set shares, and that never changes in play.

use crate::geometry::{Area, Distance, Facing, Point};
use crate::names::{self, UnknownName};
use crate::terrain::Terrain;
use crate::{Side, Source, UnitId};

/// The table, the objectives and the sides. It holds no secrets.
#[derive(Debug)]
#[non_exhaustive]
pub struct Board {
    /// The scenario's short name.
    pub name: String,
    /// Its title.
    pub title: String,
    /// What the players are told before they begin.
    pub briefing: String,
    /// The game ends after this many turns.
    pub turns: u16,
    /// The ground.
    pub terrain: Terrain,
    /// The two sides.
    pub sides: [Force; 2],
    /// What they fight for.
    pub objectives: Vec<Objective>,
    /// Where troops may hide.
    pub hiding_places: Vec<HidingPlace>,
    /// Whether players are shown a millimetre for each inch, for very small models.
    pub millimetres: bool,
    /// Each unit's tag and name.
    pub(crate) units: Vec<(String, String)>,
    pub(crate) source: Source,
}

impl Board {
    /// The side with this name.
    pub fn side(&self, name: &str) -> Result<Side, UnknownName> {
        names::find("side", name, Side::BOTH.map(|side| (&self.sides[side].name, side)))
    }

    /// Where a side is to be looked for when none of it is in sight.
    #[inline]
    pub fn expected_place(&self, side: Side) -> Point {
        self.sides[side].zone.unwrap_or(self.terrain.table()).centre()
    }

    /// A unit's short mark on the map, such as `B2`.
    pub fn tag(&self, unit: UnitId) -> &str {
        self.units.get(unit.index()).map_or("?", |(tag, _)| tag)
    }

    /// A unit's name and tag, such as `B Company (B2)`.
    pub fn unit_name(&self, unit: UnitId) -> String {
        let name = self.units.get(unit.index()).map_or("an unknown unit", |(_, name)| name);
        format!("{name} ({})", self.tag(unit))
    }

    /// The unit with this tag or name.
    pub fn unit(&self, text: &str) -> Result<UnitId, UnknownName> {
        let numbered = || self.units.iter().zip((0..).map(UnitId));
        let tags = numbered().map(|((tag, _), id)| (tag, id));
        names::find("unit", text, tags.chain(numbered().map(|((_, name), id)| (name, id))))
    }

    /// Gives the next unit its number, and a tag made of its side's letter and `mark`.
    pub(crate) fn enrol(&mut self, side: Side, mark: &str, name: String) -> UnitId {
        self.units.push((format!("{}{mark}", self.sides[side].letter), name));
        UnitId(self.units.len() as u16 - 1)
    }

    /// Points spread evenly over a set-up zone.
    pub(crate) fn spread(zone: Area) -> impl ExactSizeIterator<Item = Point> {
        let size = zone.max - zone.min;
        let (columns, rows) = match (size.x, size.y) {
            (wide, deep) if wide >= 2 * deep => (6, 2),
            (wide, deep) if deep >= 2 * wide => (2, 6),
            _ => (3, 3),
        };
        (0..columns * rows).map(move |cell| {
            let (column, row) = (2 * (cell % columns) + 1, 2 * (cell / columns) + 1);
            zone.min + Point::new(size.x * column / (2 * columns), size.y * row / (2 * rows))
        })
    }
}

/// One side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Force {
    /// Its name.
    pub name: String,
    /// The letter that its units' tags begin with.
    pub letter: char,
    /// How many units it starts with.
    pub units: usize,
    /// The army whose doctrines it follows, such as `soviet`, where the rules know of one.
    pub army: Option<&'static str>,
    /// What it has besides units, such as minefields and aircraft. They take orders as units do.
    pub stores: Vec<UnitId>,
    /// Where it may set up, unless the scenario places all its units.
    pub zone: Option<Area>,
    /// The way its units look at the start, unless told otherwise.
    pub facing: Facing,
}

/// A place worth victory points.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Objective {
    /// Its name.
    pub name: String,
    /// Its middle.
    pub at: Point,
    /// A unit whose centre is this near is on it.
    pub radius: Distance,
    /// What earns the points.
    pub goal: Goal,
}

/// What an objective pays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Ground. It belongs to the last side to end a turn alone on it.
    #[non_exhaustive]
    Hold {
        /// Points for holding it when the game ends.
        at_end: i32,
        /// Points for holding it at the end of each turn.
        each_turn: i32,
        /// Who holds it at the start.
        held_by: Option<Side>,
    },
    /// A way off the table. A unit of `side` that ends a move on it is brought off.
    #[non_exhaustive]
    Exit {
        /// Who may use it.
        side: Side,
        /// Points for each stand or figure brought off.
        each: i32,
    },
}

impl Objective {
    /// Whether a unit centred at `point` is on it.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.at.within(point, self.radius)
    }
}

/// A place where one unit may lie hidden. Both sides know the places; only one knows which it used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HidingPlace {
    /// Its name.
    pub name: String,
    /// The side that may use it.
    pub side: Side,
    /// How it hides them.
    pub kind: Hiding,
    /// Where they wait, or come on.
    pub at: Point,
    /// An enemy that comes this near has moved into it.
    pub radius: Distance,
}

/// A way of hiding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hiding {
    /// Found only by moving into it.
    Ambush,
    /// Found as soon as an enemy has a sight of it.
    BehindHill,
    /// Never found.
    OffTable,
}
