//! Events and orders in one form for every rule set. `docs/tables.md` gives the keys.

use crate::geometry::Point;
use crate::{Happening, RuleSet, UnitId};
use serde::{Deserialize, Serialize};

/// Something that happened.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// Its kind.
    pub kind: Happening,
    /// The unit that acts or suffers.
    pub unit: Option<UnitId>,
    /// The unit that it acts on.
    pub target: Option<UnitId>,
    /// Where a move was bound for.
    pub to: Option<Point>,
    /// The strength that `unit` loses by it.
    pub lost: u8,
    /// The kind of fighting.
    pub cause: Option<&'static str>,
    /// The clause of the rules behind it, or 0.
    pub clause: u8,
    /// It in words, unless it is too small to tell.
    pub text: String,
}

impl Event {
    /// One that has happened in `game`.
    pub fn of<G: RuleSet>(game: &G, event: &G::Event) -> Self {
        let gist = game.gist(event);
        Self {
            kind: gist.kind,
            unit: gist.unit,
            target: gist.target,
            to: gist.path.map(|path| path.end()),
            lost: gist.lost,
            cause: gist.cause,
            clause: gist.clause,
            text: game.narrate(event),
        }
    }
}

/// What a side decided.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Order {
    /// Its verb, such as `move`.
    pub order: Option<String>,
    /// The unit that it is for, unless it is for the whole side.
    pub unit: Option<UnitId>,
    /// The enemy that it attacks.
    pub target: Option<UnitId>,
    /// The place that it names, or the end of its path.
    pub to: Option<Point>,
}

impl Order {
    /// It is read from the keys that all wargames' orders share.
    pub fn of<G: RuleSet>(order: &G::Order) -> Self {
        let keys = serde_json::to_value(order).unwrap_or_default();
        let end = keys["path"].as_array().and_then(|path| path.last());
        Self {
            order: keys["order"].as_str().map(String::from),
            unit: G::unit_of(order),
            target: UnitId::deserialize(&keys["target"]).ok(),
            to: Point::deserialize(end.unwrap_or(&keys["at"])).ok(),
        }
    }
}
