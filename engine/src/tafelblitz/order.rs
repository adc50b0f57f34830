//! The orders that are these rules' own.

use super::types::Shell;
use crate::battlefield::{Manner, OrderOutline};
use crate::geometry::{Facing, Path, Point};
use crate::{UnitId, battlefield};
use serde::{Deserialize, Serialize};

/// A decision that only this game has. A `path` that ends where the unit stands is no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum OwnOrder {
    /// Lays a minefield across `facing`. In set-up `unit` is the field; in play, the engineers.
    Lay { unit: UnitId, at: Point, facing: Facing, shell: Shell },
    /// Declares a close assault, in place of fire.
    CloseAssault { unit: UnitId, target: UnitId },
    /// Fires a smoke screen, centred `at` this point and lying across `facing`.
    Smoke { unit: UnitId, at: Point, facing: Facing },
    /// Engineers destroy an enemy that they touch already. A move into touch needs no such order.
    Demolish { unit: UnitId, target: UnitId },
    /// Engineers try to blow the scenario's bridge of this number.
    Blow { unit: UnitId, bridge: u8 },
    /// An aircraft attacks.
    Strike { unit: UnitId, target: UnitId, shell: Shell },
    /// Moves up to `target` and overruns it. With `riders`, its passenger jumps off and joins in.
    Overrun { unit: UnitId, path: Path, target: UnitId, riders: bool },
    /// Infantry move up to `target` and assault the building that it is in.
    Assault { unit: UnitId, path: Path, target: UnitId },
    /// Spends the turn digging in.
    Dig { unit: UnitId },
    /// Engineers spend the turn clearing a minefield.
    Clear { unit: UnitId, field: UnitId },
    /// Adds `unit` to the opportunity fire at the enemy that is moving.
    Opportunity { unit: UnitId },
}

impl battlefield::OwnOrder for OwnOrder {
    #[inline]
    fn outline(&self) -> OrderOutline {
        let of = OrderOutline::new;
        match *self {
            Self::Lay { unit, at, facing, shell } => {
                of("lay", unit, [facing.degrees(), shell as u16]).at(at)
            }
            Self::CloseAssault { unit, target } => of("close-assault", unit, [target.0, 0]),
            Self::Smoke { unit, at, facing } => of("smoke", unit, [facing.degrees(), 0]).at(at),
            Self::Demolish { unit, target } => of("demolish", unit, [target.0, 0]),
            Self::Blow { unit, bridge } => of("blow", unit, [0, bridge.into()]),
            Self::Strike { unit, target, shell } => of("strike", unit, [target.0, shell as u16]),
            Self::Overrun { unit, path, target, riders } => {
                of("overrun", unit, [target.0, riders.into()]).along(path)
            }
            Self::Assault { unit, path, target } => of("assault", unit, [target.0, 0]).along(path),
            Self::Dig { unit } => of("dig", unit, [0, 0]),
            Self::Clear { unit, field } => of("clear", unit, [field.0, 0]),
            Self::Opportunity { unit } => of("opportunity", unit, [0, 0]),
        }
    }
}

/// What an order to fire may add.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ammunition {
    /// The type of fire; the unit's best against the target unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shell: Option<Shell>,
}

impl Manner for Ammunition {
    fn from_words(words: &[String]) -> Self {
        let named =
            Shell::NAMES.into_iter().find(|(name, _)| words.iter().any(|word| word == name));
        Self { shell: named.map(|(_, shell)| shell) }
    }

    #[inline]
    fn code(self) -> u8 {
        self.shell.map_or(0, |shell| shell as u8)
    }
}
