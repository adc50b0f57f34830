//! The orders that a side can give.

use super::Formation;
use crate::geometry::{Facing, Path, Point};
use crate::{Digest, UnitId};
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// A part that can be detached from a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Part {
    /// A platoon of regulars, or a half-unit of warriors.
    Half,
    /// One figure in ten.
    Scouts,
    /// A few men to fetch wood, hold a gate or guard the wounded.
    Party,
}

impl Part {
    pub(super) const ALL: [(&str, Self); 3] =
        [("half", Self::Half), ("scouts", Self::Scouts), ("party", Self::Party)];
}

/// One decision. An order to any body of a unit that may have the card gives it the card.
///
/// Those marked *free* come before the body's move, and do not use it up.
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
    /// Gives the card to `unit`. Each of its bodies then takes an order.
    Activate { unit: UnitId },
    /// Lets a card go, in play without turns.
    Pass,
    /// Stands still, stays hidden, holds fire, or stays to fight at a palisade. In set-up, a unit
    /// with no room stays away.
    Hold { unit: UnitId },
    /// Moves the centre of `unit` along `path` as far as the dice take it, to end in this facing
    /// and formation, `prone` or on its feet. A gun or jezails kept `ready` go less far, and may fire.
    Move {
        unit: UnitId,
        path: Path,
        facing: Facing,
        formation: Formation,
        #[serde(default, skip_serializing_if = "Not::not")]
        prone: bool,
        #[serde(default, skip_serializing_if = "Not::not")]
        ready: bool,
    },
    /// Runs straight at `target`. The Legion may `leave_wounded` under guard.
    Charge {
        unit: UnitId,
        target: UnitId,
        formation: Formation,
        #[serde(default, skip_serializing_if = "Not::not")]
        leave_wounded: bool,
    },
    /// Fires. A square gives one such order for each face.
    Fire { unit: UnitId, target: UnitId },
    /// Tries to clear a jam, in place of firing.
    Unjam { unit: UnitId },
    /// Tries to rally, in place of moving.
    Rally { unit: UnitId },
    /// Spends the card on the close combat that `unit` is in, in play without turns.
    Resolve { unit: UnitId },
    /// Has the diamond just drawn `kill` a wounded figure, or else wound a leader or key figure.
    Casualty { kill: bool },
    /// Drops back from a close combat through a palisade.
    DropBack { unit: UnitId },
    /// *Free.* Splits off a `part` of this many `figures`.
    Detach { unit: UnitId, part: Part, figures: u8 },
    /// Merges a detached body into its unit, which is alongside and may then still move.
    Rejoin { unit: UnitId },
    /// *Free.* Leaves the wounded behind.
    Abandon { unit: UnitId },
    /// *Free.* Puts wounded into a `wagon` alongside.
    Stow { unit: UnitId, wagon: UnitId },
    /// *Free.* Takes them out again.
    Unstow { unit: UnitId },
    /// Goes aboard `boat`, or makes for it.
    Board { unit: UnitId, boat: UnitId },
    /// Tries to disable the enemy's launch that it is in.
    Sabotage { unit: UnitId },
    /// Tries to repair the launch that it is in.
    Repair { unit: UnitId },
    /// *Free.* Takes this many `logs` from the woodlot.
    TakeLogs { unit: UnitId, logs: u8 },
    /// *Free.* Puts this many `logs` aboard a `launch` alongside.
    Stoke { unit: UnitId, launch: UnitId, logs: u8 },
    /// *Free.* Picks up the fallen loads within reach, the most valuable first.
    PickUp { unit: UnitId },
    /// *Free.* Puts down its logs, and the loads that its soldiers carry.
    Drop { unit: UnitId },
    /// Holds shut the gate that it stands at, until it next moves.
    Bar { unit: UnitId },
}

impl Order {
    /// A plain move, on foot and at full speed.
    pub fn march(unit: UnitId, path: Path, facing: Facing, formation: Formation) -> Self {
        Self::Move { unit, path, facing, formation, prone: false, ready: false }
    }

    /// The body that it is given to, unless it is for the whole side.
    #[inline]
    pub fn unit(&self) -> Option<UnitId> {
        self.parts().1
    }

    /// A number for its kind, its body, and the rest but for its points. These are part of the
    /// record format.
    #[inline]
    fn parts(&self) -> (u8, Option<UnitId>, [u16; 2]) {
        let flags =
            |formation, a: bool, b: bool| formation as u16 | u16::from(a) << 4 | u16::from(b) << 5;
        let (kind, unit, details) = match *self {
            Self::Begin => return (0, None, [0, 0]),
            Self::Pass => return (1, None, [0, 0]),
            Self::Casualty { kill } => return (2, None, [kill.into(), 0]),
            Self::Deploy { unit, facing, formation, .. } => {
                (3, unit, [facing.degrees(), formation as u16])
            }
            Self::Hide { unit, place } => (4, unit, [place.into(), 0]),
            Self::Activate { unit } => (5, unit, [0, 0]),
            Self::Hold { unit } => (6, unit, [0, 0]),
            Self::Move { unit, facing, formation, prone, ready, .. } => {
                (7, unit, [facing.degrees(), flags(formation, prone, ready)])
            }
            Self::Charge { unit, target, formation, leave_wounded } => {
                (8, unit, [target.0, flags(formation, leave_wounded, false)])
            }
            Self::Fire { unit, target } => (9, unit, [target.0, 0]),
            Self::Unjam { unit } => (10, unit, [0, 0]),
            Self::Rally { unit } => (11, unit, [0, 0]),
            Self::Resolve { unit } => (12, unit, [0, 0]),
            Self::DropBack { unit } => (13, unit, [0, 0]),
            Self::Detach { unit, part, figures } => (14, unit, [part as u16, figures.into()]),
            Self::Rejoin { unit } => (15, unit, [0, 0]),
            Self::Abandon { unit } => (16, unit, [0, 0]),
            Self::Stow { unit, wagon } => (17, unit, [wagon.0, 0]),
            Self::Unstow { unit } => (18, unit, [0, 0]),
            Self::Board { unit, boat } => (19, unit, [boat.0, 0]),
            Self::Sabotage { unit } => (20, unit, [0, 0]),
            Self::Repair { unit } => (21, unit, [0, 0]),
            Self::TakeLogs { unit, logs } => (22, unit, [logs.into(), 0]),
            Self::Stoke { unit, launch, logs } => (23, unit, [launch.0, logs.into()]),
            Self::PickUp { unit } => (24, unit, [0, 0]),
            Self::Drop { unit } => (25, unit, [0, 0]),
            Self::Bar { unit } => (26, unit, [0, 0]),
        };
        (kind, Some(unit), details)
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        let (kind, unit, [first, second]) = self.parts();
        let words = [kind.into(), unit.unwrap_or_default().0, first, second];
        digest.add(words.into_iter().fold(0, |bits, word| bits << 16 | u64::from(word)));
        match self {
            Self::Deploy { at, .. } => digest.add_point(*at),
            Self::Move { path, .. } => path.points().iter().for_each(|&at| digest.add_point(at)),
            _ => {}
        }
    }
}
