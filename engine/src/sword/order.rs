//! The orders that are these rules' own.

use crate::battlefield::{Manner, OrderOutline};
use crate::{UnitId, battlefield};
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

/// A decision that only this game has. An order to any body of a unit that may have the card gives it the card.
///
/// Those marked *free* come before the body's move, and do not use it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum OwnOrder {
    /// Gives the card to `unit`. Each of its bodies then takes an order.
    Activate { unit: UnitId },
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
    /// *Free.* Leaves the wounded behind.
    Abandon { unit: UnitId },
    /// *Free.* Puts wounded into a `wagon` alongside.
    Stow { unit: UnitId, wagon: UnitId },
    /// *Free.* Takes them out again.
    Unstow { unit: UnitId },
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

impl battlefield::OwnOrder for OwnOrder {
    #[inline]
    fn outline(&self) -> OrderOutline {
        let (name, unit, details) = match *self {
            Self::Casualty { kill } => {
                return OrderOutline::new("casualty", None, [kill.into(), 0]);
            }
            Self::Activate { unit } => ("activate", unit, [0, 0]),
            Self::Unjam { unit } => ("unjam", unit, [0, 0]),
            Self::Rally { unit } => ("rally", unit, [0, 0]),
            Self::Resolve { unit } => ("resolve", unit, [0, 0]),
            Self::DropBack { unit } => ("drop-back", unit, [0, 0]),
            Self::Detach { unit, part, figures } => ("detach", unit, [part as u16, figures.into()]),
            Self::Abandon { unit } => ("abandon", unit, [0, 0]),
            Self::Stow { unit, wagon } => ("stow", unit, [wagon.0, 0]),
            Self::Unstow { unit } => ("unstow", unit, [0, 0]),
            Self::Sabotage { unit } => ("sabotage", unit, [0, 0]),
            Self::Repair { unit } => ("repair", unit, [0, 0]),
            Self::TakeLogs { unit, logs } => ("take-logs", unit, [logs.into(), 0]),
            Self::Stoke { unit, launch, logs } => ("stoke", unit, [launch.0, logs.into()]),
            Self::PickUp { unit } => ("pick-up", unit, [0, 0]),
            Self::Drop { unit } => ("drop", unit, [0, 0]),
            Self::Bar { unit } => ("bar", unit, [0, 0]),
        };
        OrderOutline::new(name, unit, details)
    }
}

/// What an order to move or charge may add.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct How {
    /// The move ends lying down.
    #[serde(skip_serializing_if = "Not::not")]
    pub prone: bool,
    /// A gun or jezails go less far, and may still fire.
    #[serde(skip_serializing_if = "Not::not")]
    pub ready: bool,
    /// The Legion leaves its wounded under guard as it charges.
    #[serde(skip_serializing_if = "Not::not")]
    pub leave_wounded: bool,
}

impl Manner for How {
    fn from_words(words: &[String]) -> Self {
        let [prone, ready, leave_wounded] =
            ["prone", "ready", "guarded"].map(|own| words.iter().any(|word| word == own));
        Self { prone, ready, leave_wounded }
    }

    #[inline]
    fn code(self) -> u8 {
        u8::from(self.prone || self.leave_wounded) << 4 | u8::from(self.ready) << 5
    }
}
