//! The orders that a side can give. They are values from the mouse to the rules.

use super::{Formation, Manner, Nothing, Parts};
use crate::geometry::{Facing, Path, Point};
use crate::{Digest, UnitId};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One decision. Without a `facing` or a `formation`, the unit keeps the one that it has. A rule set
/// refuses those that it has no use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", tag = "order", rename_all = "kebab-case", bound = "")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Order<R: Parts> {
    /// Starts a battle in which the scenario has placed every unit.
    Begin,
    /// Declines what the whole side is offered.
    Pass,
    /// Sets `unit` up in its zone, or brings it on as a reinforcement.
    Deploy {
        unit: UnitId,
        at: Point,
        #[serde(skip_serializing_if = "Option::is_none")]
        facing: Option<Facing>,
        #[serde(skip_serializing_if = "Option::is_none")]
        formation: Option<Formation>,
    },
    /// Sets `unit` up in secret, in the scenario's hiding place of this number.
    Hide { unit: UnitId, place: u8 },
    /// Stands still, stays hidden or holds fire. In set-up, a unit with no room stays away.
    Hold { unit: UnitId },
    /// Moves the centre of `unit` along `path`. One that ends where it stands only turns or forms.
    Move {
        unit: UnitId,
        path: Path,
        #[serde(skip_serializing_if = "Option::is_none")]
        facing: Option<Facing>,
        #[serde(skip_serializing_if = "Option::is_none")]
        formation: Option<Formation>,
        #[serde(flatten)]
        manner: R::Manner,
    },
    /// Goes straight at `target`.
    Charge {
        unit: UnitId,
        target: UnitId,
        #[serde(skip_serializing_if = "Option::is_none")]
        formation: Option<Formation>,
        #[serde(flatten)]
        manner: R::Manner,
    },
    /// Fires. A square gives one such order for each face.
    Fire {
        unit: UnitId,
        target: UnitId,
        #[serde(flatten)]
        manner: R::Manner,
    },
    /// Merges with the rest of a unit that has split.
    Rejoin { unit: UnitId },
    /// Goes aboard `boat`, or makes for it.
    Board { unit: UnitId, boat: UnitId },
    /// A carrier moves, then picks up a `passenger` that it touches.
    Load { unit: UnitId, path: Path, passenger: UnitId },
    /// A carrier moves, then sets its passenger down `at` a point beside it.
    Unload { unit: UnitId, path: Path, at: Point },
    /// One of the rule set's own.
    #[serde(skip)]
    Own(R::Order),
}

const COMMON: [&str; 12] = [
    "begin", "pass", "deploy", "hide", "hold", "move", "charge", "fire", "rejoin", "board", "load",
    "unload",
];

impl<R: Parts> Serialize for Order<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Own(own) => own.serialize(serializer),
            common => Self::serialize(common, serializer),
        }
    }
}

impl<'de, R: Parts> Deserialize<'de> for Order<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        match value["order"].as_str() {
            Some(name) if !R::ORDERS.contains(&name) => {
                return Err(Error::unknown_variant(name, R::ORDERS));
            }
            Some(name) if !COMMON.contains(&name) => R::Order::deserialize(value).map(Self::Own),
            _ => Self::deserialize(value),
        }
        .map_err(Error::custom)
    }
}

/// All that is in an order, in one shape.
#[derive(Clone, Copy, Debug)]
pub struct OrderOutline {
    /// Its name in JSON.
    pub name: &'static str,
    /// The unit that it is given to, unless it is for the whole side.
    pub unit: Option<UnitId>,
    /// Its other numbers. They are part of the record format.
    pub details: [u16; 2],
    /// The way that the unit takes, if it moves.
    pub path: Option<Path>,
    /// Any other point that it names.
    pub at: Option<Point>,
}

impl OrderOutline {
    /// An order that names no points.
    #[inline]
    pub fn new(name: &'static str, unit: impl Into<Option<UnitId>>, details: [u16; 2]) -> Self {
        Self { name, unit: unit.into(), details, path: None, at: None }
    }

    /// The same with a path.
    #[inline]
    pub fn along(self, path: Path) -> Self {
        Self { path: Some(path), ..self }
    }

    /// The same with a point.
    #[inline]
    pub fn at(self, at: Point) -> Self {
        Self { at: Some(at), ..self }
    }
}

/// A rule set's own orders.
pub trait OwnOrder {
    /// All that is in one.
    fn outline(&self) -> OrderOutline;
}

impl OwnOrder for Nothing {
    fn outline(&self) -> OrderOutline {
        match *self {}
    }
}

impl<R: Parts> Order<R> {
    /// A plain move, which ends as it began but for the place.
    #[inline]
    pub fn march(unit: UnitId, path: Path) -> Self {
        Self::Move { unit, path, facing: None, formation: None, manner: Default::default() }
    }

    /// A move that ends in this facing and formation, if the game has such things.
    #[inline]
    pub fn manoeuvre(
        unit: UnitId,
        path: Path,
        facing: Facing,
        formation: Formation,
        manner: R::Manner,
    ) -> Self {
        let (facing, formation) = R::FACING.then_some((facing, formation)).unzip();
        Self::Move { unit, path, facing, formation, manner }
    }

    /// Setting up, likewise.
    #[inline]
    pub fn deploy(unit: UnitId, at: Point, facing: Facing, formation: Formation) -> Self {
        let (facing, formation) = R::FACING.then_some((facing, formation)).unzip();
        Self::Deploy { unit, at, facing, formation }
    }

    /// Plain fire.
    #[inline]
    pub fn fire(unit: UnitId, target: UnitId) -> Self {
        Self::Fire { unit, target, manner: Default::default() }
    }

    /// A plain charge.
    #[inline]
    pub fn charge(unit: UnitId, target: UnitId, formation: Formation) -> Self {
        Self::Charge { unit, target, formation: Some(formation), manner: Default::default() }
    }

    /// A number below 8 for one of the game's formations.
    #[inline]
    pub fn code_of(formation: Formation) -> u8 {
        R::FORMATIONS.iter().position(|&own| own == formation).unwrap_or(0) as u8
    }
}

impl<R: Parts<Order: OwnOrder>> Order<R> {
    /// All that is in it.
    #[inline(always)]
    pub fn outline(&self) -> OrderOutline {
        let degrees = |facing: Option<Facing>| facing.map_or(0, Facing::degrees);
        let how = |formation: Option<Formation>, manner: R::Manner| {
            u16::from(formation.map_or(0, Self::code_of) | manner.code())
        };
        let of = |name, unit: UnitId, details| OrderOutline::new(name, unit, details);
        match *self {
            Self::Begin => OrderOutline::new("begin", None, [0, 0]),
            Self::Pass => OrderOutline::new("pass", None, [0, 0]),
            Self::Deploy { unit, at, facing, formation } => {
                of("deploy", unit, [degrees(facing), formation.map_or(0, Self::code_of).into()])
                    .at(at)
            }
            Self::Hide { unit, place } => of("hide", unit, [place.into(), 0]),
            Self::Hold { unit } => of("hold", unit, [0, 0]),
            Self::Move { unit, path, facing, formation, manner } => {
                of("move", unit, [degrees(facing), how(formation, manner)]).along(path)
            }
            Self::Charge { unit, target, formation, manner } => {
                of("charge", unit, [target.0, how(formation, manner)])
            }
            Self::Fire { unit, target, manner } => of("fire", unit, [target.0, how(None, manner)]),
            Self::Rejoin { unit } => of("rejoin", unit, [0, 0]),
            Self::Board { unit, boat } => of("board", unit, [boat.0, 0]),
            Self::Load { unit, path, passenger } => of("load", unit, [passenger.0, 0]).along(path),
            Self::Unload { unit, path, at } => of("unload", unit, [0, 0]).along(path).at(at),
            Self::Own(own) => own.outline(),
        }
    }

    /// The unit that it is given to, unless it is for the whole side.
    #[inline]
    pub fn unit(&self) -> Option<UnitId> {
        self.outline().unit
    }

    /// The way that the unit takes, if it moves.
    #[inline]
    pub fn path(&self) -> Option<Path> {
        self.outline().path
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        let OrderOutline { name, unit, details: [first, second], path, at } = self.outline();
        let kind =
            R::ORDERS.iter().position(|&own| own == name).map_or(u16::MAX, |kind| kind as u16);
        let words = [kind, unit.unwrap_or_default().0, first, second];
        digest.add(words.into_iter().fold(0, |bits, word| bits << 16 | u64::from(word)));
        path.iter().flat_map(Path::points).chain(&at).for_each(|&point| digest.add_point(point));
    }
}
