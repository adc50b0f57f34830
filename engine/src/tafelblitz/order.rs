//! The orders that a side can give.

use super::state::Phase;
use super::types::Shell;
use crate::geometry::{Facing, Path, Point};
use crate::{Digest, UnitId};
use serde::{Deserialize, Serialize};

/// One decision. A `path` that ends where the unit stands is no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Order {
    /// Starts a battle in which the scenario has placed everything.
    Begin,
    /// Sets `unit` up in its zone, or brings it on as a reinforcement. Cover may hide it.
    Deploy { unit: UnitId, at: Point },
    /// Lays a minefield across `facing`. In set-up `unit` is the field; in play, the engineers.
    Lay { unit: UnitId, at: Point, facing: Facing, shell: Shell },
    /// Does nothing in this step. In set-up, a unit with no room stays away.
    Hold { unit: UnitId },
    /// Declares fire.
    Fire { unit: UnitId, target: UnitId, shell: Shell },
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
    /// Moves the centre of `unit` along `path`.
    Move { unit: UnitId, path: Path },
    /// Moves, then picks up a `passenger` that it touches.
    Load { unit: UnitId, path: Path, passenger: UnitId },
    /// Moves, then sets its passenger down `at` a point beside it.
    Unload { unit: UnitId, path: Path, at: Point },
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
    /// Adds no more to that fire.
    Pass,
}

impl Order {
    /// The unit that it is given to, unless it is for the whole side.
    #[inline]
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Begin | Self::Pass => None,
            Self::Deploy { unit, .. }
            | Self::Lay { unit, .. }
            | Self::Hold { unit }
            | Self::Fire { unit, .. }
            | Self::CloseAssault { unit, .. }
            | Self::Smoke { unit, .. }
            | Self::Demolish { unit, .. }
            | Self::Blow { unit, .. }
            | Self::Strike { unit, .. }
            | Self::Move { unit, .. }
            | Self::Load { unit, .. }
            | Self::Unload { unit, .. }
            | Self::Overrun { unit, .. }
            | Self::Assault { unit, .. }
            | Self::Dig { unit }
            | Self::Clear { unit, .. }
            | Self::Opportunity { unit } => Some(unit),
        }
    }

    /// The way that it takes, if it is a move.
    pub(super) fn path(&self) -> Option<Path> {
        match *self {
            Self::Move { path, .. }
            | Self::Load { path, .. }
            | Self::Unload { path, .. }
            | Self::Overrun { path, .. }
            | Self::Assault { path, .. } => Some(path),
            _ => None,
        }
    }

    /// The one step of a turn that it belongs to, if there is one.
    pub(super) fn phase(&self) -> Option<Phase> {
        use Order::*;
        match self {
            Fire { .. } | CloseAssault { .. } | Smoke { .. } | Demolish { .. } | Blow { .. } => {
                Some(Phase::Fire)
            }
            Strike { .. } => Some(Phase::Air),
            Move { .. }
            | Load { .. }
            | Unload { .. }
            | Overrun { .. }
            | Assault { .. }
            | Dig { .. }
            | Clear { .. } => Some(Phase::Movement),
            Begin | Deploy { .. } | Lay { .. } | Hold { .. } | Opportunity { .. } | Pass => None,
        }
    }

    /// The numbers here are part of the record format.
    pub(super) fn digest(&self, digest: &mut Digest) {
        let (kind, detail, variant, path, point): (u64, u16, u8, _, _) = match *self {
            Self::Begin => (0, 0, 0, None, None),
            Self::Deploy { at, .. } => (1, 0, 0, None, Some(at)),
            Self::Lay { at, facing, shell, .. } => {
                (2, facing.degrees(), shell as u8, None, Some(at))
            }
            Self::Hold { .. } => (3, 0, 0, None, None),
            Self::Fire { target, shell, .. } => (4, target.0, shell as u8, None, None),
            Self::CloseAssault { target, .. } => (5, target.0, 0, None, None),
            Self::Smoke { at, facing, .. } => (6, facing.degrees(), 0, None, Some(at)),
            Self::Demolish { target, .. } => (7, target.0, 0, None, None),
            Self::Blow { bridge, .. } => (8, 0, bridge, None, None),
            Self::Strike { target, shell, .. } => (9, target.0, shell as u8, None, None),
            Self::Move { path, .. } => (10, 0, 0, Some(path), None),
            Self::Load { path, passenger, .. } => (11, passenger.0, 0, Some(path), None),
            Self::Unload { path, at, .. } => (12, 0, 0, Some(path), Some(at)),
            Self::Overrun { path, target, riders, .. } => {
                (13, target.0, riders.into(), Some(path), None)
            }
            Self::Assault { path, target, .. } => (14, target.0, 0, Some(path), None),
            Self::Dig { .. } => (15, 0, 0, None, None),
            Self::Clear { field, .. } => (16, field.0, 0, None, None),
            Self::Opportunity { .. } => (17, 0, 0, None, None),
            Self::Pass => (18, 0, 0, None, None),
        };
        let unit = u64::from(self.unit().unwrap_or_default().0);
        digest.add(kind << 48 | unit << 32 | u64::from(detail) << 16 | u64::from(variant));
        path.iter().flat_map(Path::points).chain(&point).for_each(|&point| digest.add_point(point));
    }
}
