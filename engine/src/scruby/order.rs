//! The orders that a side can give.

use super::Formation;
use crate::geometry::{Facing, Path, Point};
use crate::{Digest, UnitId};
use serde::{Deserialize, Serialize};

/// One decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Order {
    /// Starts a battle in which the scenario has placed every unit.
    Begin,
    /// Sets `unit` up in its side's zone.
    Deploy { unit: UnitId, at: Point, facing: Facing, formation: Formation },
    /// Sets `unit` up in secret, in the scenario's hiding place of this number.
    Hide { unit: UnitId, place: u8 },
    /// Having won the initiative, moves `first` or second.
    Initiative { first: bool },
    /// Stands still, stays hidden or holds fire. In set-up, a unit with no room stays away.
    Hold { unit: UnitId },
    /// Moves the centre of `unit` along `path`, to end in this facing and formation.
    Move { unit: UnitId, path: Path, facing: Facing, formation: Formation },
    /// Goes straight into contact with the nearest face of `target`.
    Charge { unit: UnitId, target: UnitId, formation: Formation },
    /// Goes straight to touch the rest of a unit that has split, and merges with it.
    Rejoin { unit: UnitId },
    /// Declares fire. A square gives one such order for each face.
    Fire { unit: UnitId, target: UnitId },
}

impl Order {
    /// The unit that it is given to, unless it is for the whole side.
    #[inline]
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Begin | Self::Initiative { .. } => None,
            Self::Deploy { unit, .. }
            | Self::Hide { unit, .. }
            | Self::Hold { unit }
            | Self::Move { unit, .. }
            | Self::Charge { unit, .. }
            | Self::Rejoin { unit }
            | Self::Fire { unit, .. } => Some(unit),
        }
    }

    /// The numbers here are part of the record format.
    pub(super) fn digest(&self, digest: &mut Digest) {
        let (kind, detail, formation, points): (u64, u16, _, &[Point]) = match self {
            Self::Begin => (0, 0, None, &[]),
            Self::Deploy { at, facing, formation, .. } => {
                (1, facing.degrees(), Some(formation), std::slice::from_ref(at))
            }
            Self::Hide { place, .. } => (2, (*place).into(), None, &[]),
            Self::Initiative { first } => (3, (*first).into(), None, &[]),
            Self::Hold { .. } => (4, 0, None, &[]),
            Self::Move { path, facing, formation, .. } => {
                (5, facing.degrees(), Some(formation), path.points())
            }
            Self::Charge { target, formation, .. } => (6, target.0, Some(formation), &[]),
            Self::Rejoin { .. } => (7, 0, None, &[]),
            Self::Fire { target, .. } => (8, target.0, None, &[]),
        };
        let unit = u64::from(self.unit().unwrap_or_default().0);
        let formation = formation.map_or(0, |&formation| formation as u64);
        digest.add(kind << 48 | unit << 32 | u64::from(detail) << 16 | formation);
        points.iter().for_each(|&point| digest.add_point(point));
    }
}
