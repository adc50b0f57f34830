//! The part of a scenario that every rule set shares, and that never changes in play.

use crate::bounded::Bounded;
use crate::geometry::{Area, Distance, Facing, Point};
use crate::names::{self, UnknownName};
use crate::terrain::Terrain;
use crate::{DoctrineSettings, Side, Source, UnitId};

/// The table, the objectives and the sides. An event that changes ground or objectives gives the game
/// another board, with the same numbers for everything.
#[derive(Debug)]
#[non_exhaustive]
pub struct Board {
    /// The scenario's short name.
    pub name: String,
    /// Its title.
    pub title: String,
    /// What the players are told before they begin.
    pub briefing: String,
    /// The game ends after this many turns; 0 for a calibration game that has no limit.
    pub turns: u16,
    /// Units act as cards are turned, and dice say how far they move.
    pub by_cards: bool,
    /// There are no turns as such: each is one card, which gives one side one action.
    pub turnless: bool,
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
    /// Its rule set.
    pub rules: &'static crate::Edition,
    /// Each unit's tag, name and side.
    pub(crate) units: Vec<(String, String, Side)>,
    /// The unit that each body splits from. A whole unit has its own number here.
    pub(crate) wholes: Vec<UnitId>,
    /// Each unit's type, as a file has it.
    pub(crate) types: Vec<String>,
    /// Each event's name, and whether each side knows of it beforehand.
    pub(crate) events: Vec<(String, [bool; 2])>,
    /// Whether it has any event or victory.
    pub(crate) has_story: bool,
    pub(crate) source: Source,
}

impl Board {
    /// An empty table, for a game that needs none.
    pub(crate) fn bare(
        source: &Source,
        name: &str,
        title: &str,
        sides: [&str; 2],
        turns: u16,
    ) -> Self {
        let force = |name: &str| Force {
            name: name.into(),
            letter: name.chars().next().unwrap_or('?'),
            units: 0,
            army: None,
            stores: Vec::new(),
            zone: None,
            facing: Facing::default(),
            doctrine: DoctrineSettings::default(),
        };
        let table = Area::spanning(Point::default(), Point::new(1200, 1200));
        Self {
            name: name.into(),
            title: title.into(),
            briefing: String::new(),
            turns,
            by_cards: false,
            turnless: false,
            terrain: Terrain::new(table, Vec::new()),
            sides: sides.map(force),
            objectives: Vec::new(),
            hiding_places: Vec::new(),
            millimetres: false,
            units: Vec::new(),
            wholes: Vec::new(),
            types: Vec::new(),
            events: Vec::new(),
            has_story: false,
            rules: &crate::calibration::EDITION,
            source: source.clone(),
        }
    }

    /// The TOML that the scenario was read from. It tells any secret events, aims and orders: see
    /// [`RuleSet::scenario_for`](crate::RuleSet::scenario_for).
    pub fn toml(&self) -> &str {
        self.source.text()
    }

    /// The side with this name.
    pub fn side(&self, name: &str) -> Result<Side, UnknownName> {
        names::find("side", name, Side::BOTH.map(|side| (&self.sides[side].name, side)))
    }

    /// Where a side is to be looked for when none of it is in sight.
    #[inline]
    pub fn expected_place(&self, side: Side) -> Point {
        self.sides[side].zone.unwrap_or(self.terrain.table()).centre()
    }

    /// Every unit's number is below this, including those of bodies that may split off.
    pub fn most_units(&self) -> usize {
        self.units.len()
    }

    /// A unit's short mark on the map, such as `B2`.
    pub fn tag(&self, unit: UnitId) -> &str {
        self.units.get(unit.index()).map_or("?", |(tag, ..)| tag)
    }

    /// A unit's name and tag, such as `B Company (B2)`.
    pub fn unit_name(&self, unit: UnitId) -> String {
        format!("{} ({})", self.bare_name(unit), self.tag(unit))
    }

    /// A unit's name, without its tag.
    pub fn bare_name(&self, unit: UnitId) -> &str {
        self.units.get(unit.index()).map_or("an unknown unit", |(_, name, _)| name)
    }

    /// The unit that a body splits from, or else the unit itself.
    #[inline]
    pub fn whole_of(&self, unit: UnitId) -> UnitId {
        self.wholes.get(unit.index()).copied().unwrap_or(unit)
    }

    /// A unit's side.
    pub fn side_of(&self, unit: UnitId) -> Side {
        self.units.get(unit.index()).map_or(Side::First, |&(.., side)| side)
    }

    /// The unit with this tag or name.
    pub fn unit(&self, text: &str) -> Result<UnitId, UnknownName> {
        let numbered = || self.units.iter().zip((0..).map(UnitId));
        let tags = numbered().map(|((tag, ..), id)| (tag, id));
        names::find("unit", text, tags.chain(numbered().map(|((_, name, _), id)| (name, id))))
    }

    /// Gives the next unit its number, and a tag made of its side's letter and `mark`.
    pub(crate) fn enrol(&mut self, side: Side, mark: &str, name: String, whole: Option<UnitId>) {
        self.wholes.push(whole.unwrap_or(UnitId(self.units.len() as u16)));
        self.units.push((format!("{}{mark}", self.sides[side].letter), name, side));
    }

    /// Who holds each objective at the start.
    pub(crate) fn first_holders(&self) -> Bounded<Option<Side>> {
        Bounded::filled(self.objectives.iter().map(|objective| match objective.goal {
            Goal::Hold { held_by, .. } => held_by,
            Goal::Exit { .. } | Goal::Latent { .. } => None,
        }))
    }

    /// The objectives that have appeared, with their numbers.
    #[inline]
    pub fn fought_for(&self) -> impl Iterator<Item = (usize, &Objective)> + Clone {
        let all = self.objectives.iter().enumerate();
        all.filter(|(_, objective)| !matches!(objective.goal, Goal::Latent { .. }))
    }

    /// The name of the event of this number, which may be any.
    pub fn event_name(&self, number: u8) -> &str {
        self.events.get(usize::from(number)).map_or("an event", |(name, _)| name)
    }

    /// What its turns are called: `turn`, or `card` if it has none as such.
    pub fn turn_word(&self) -> &'static str {
        if self.turnless { "card" } else { "turn" }
    }

    /// The middle of each objective.
    pub fn landmarks(&self) -> Vec<Point> {
        self.fought_for().map(|(_, objective)| objective.at).collect()
    }

    /// The name of the objective of this number, which may be any.
    pub fn objective_name(&self, number: impl Into<usize>) -> &str {
        self.objectives.get(number.into()).map_or("an objective", |objective| &objective.name)
    }

    /// The name of the hiding place of this number, which may be any.
    pub fn place_name(&self, number: impl Into<usize>) -> &str {
        self.hiding_places.get(number.into()).map_or("a hiding place", |place| &place.name)
    }

    pub(crate) const MOST_SPOTS: usize = 20;

    /// The spots that a side's menu offers: objectives, cover and roads in a zone, then an even spread.
    pub(crate) fn spots(&self, side: Side, zone: Area, cover: &[Point]) -> Vec<Point> {
        let spread = Self::spread(zone);
        let objectives = self.landmarks().into_iter();
        let mut cover: Vec<_> =
            cover.iter().copied().filter(|&point| zone.contains(point)).collect();
        let enemy = self.expected_place(!side);
        // Cover on the enemy's side of a wall is none.
        cover.retain(|&spot| {
            self.terrain.walls().iter().all(|&(a, b)| {
                let behind = spot.toward(enemy, Distance::inches(-2));
                spot.crossing(behind, a, b).is_none()
            })
        });
        cover.sort_by_key(|&spot| spot.distance(enemy));
        let landmarks = objectives
            .filter(|&point| zone.contains(point))
            .chain(cover)
            .chain(self.terrain.road_points(zone).take(4));
        let mut spots = Vec::new();
        let mut add = |point: Point, most: usize, apart: Distance| {
            if spots.len() < most && !spots.iter().any(|&spot| point.within(spot, apart)) {
                spots.push(point);
            }
        };
        landmarks.for_each(|point| add(point, Self::MOST_SPOTS - spread.len(), Distance(250)));
        // In a small zone an inch matters: it may be the difference between a road and the mud.
        spread.for_each(|point| add(point, Self::MOST_SPOTS, Distance(100)));
        spots
    }

    /// A bit for each hiding place that a side may use.
    pub(crate) fn places_of(&self, side: Side) -> u64 {
        let own = self.hiding_places.iter().enumerate().filter(|(_, place)| place.side == side);
        own.fold(0, |bits, (number, _)| bits | 1 << number)
    }

    /// Points spread evenly over a set-up zone.
    fn spread(zone: Area) -> impl ExactSizeIterator<Item = Point> {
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
    /// How many units it lists, without those that only an event brings.
    pub units: usize,
    /// The army whose doctrines it follows, such as `soviet`, where the rules know of one.
    pub army: Option<&'static str>,
    /// What it has besides units, such as minefields and aircraft. They take orders as units do.
    pub stores: Vec<UnitId>,
    /// Where it may set up, unless the scenario places all its units.
    pub zone: Option<Area>,
    /// The way its units look at the start, unless told otherwise.
    pub facing: Facing,
    #[doc(hidden)]
    pub doctrine: DoctrineSettings,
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
    /// Nothing yet. It is not on the table, and may be a secret, until an event makes it appear.
    #[non_exhaustive]
    Latent {
        /// Whose way off the table it will be, if anyone's.
        exit_for: Option<Side>,
    },
}

impl Objective {
    /// Whether a unit centred at `point` is on it.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.at.within(point, self.radius) && !matches!(self.goal, Goal::Latent { .. })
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

impl Hiding {
    pub(crate) const NAMES: [(&str, Self); 3] = [
        ("ambush", Self::Ambush),
        ("behind-hill", Self::BehindHill),
        ("off-table", Self::OffTable),
    ];
}
