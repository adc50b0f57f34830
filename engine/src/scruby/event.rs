//! What can happen in a game.

use crate::battlefield::Formation;
use crate::geometry::{Face, Point};
use crate::{Side, UnitId};
use serde::{Deserialize, Serialize};

/// The kind of fighting that caused a loss or a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// Artillery fire.
    Artillery,
    /// Small arms and thrown spears.
    Fire,
    /// Hand-to-hand fighting.
    Melee,
    /// The first blow of an ambush.
    Ambush,
}

/// Something that happens only in this game. Losses are in stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum OwnEvent {
    /// Each side threw a die for the initiative.
    Initiative { dice: [u8; 2] },
    /// This side moves first.
    MovesFirst { side: Side },
    /// A unit charged to `at`, against this `face` of its target.
    Charged { unit: UnitId, target: UnitId, at: Point, face: Face, formation: Formation },
    /// Riflemen fell back from a charge.
    FellBack { unit: UnitId, to: Point },
    /// A hidden unit came out of its `place`.
    Emerged { unit: UnitId, place: u8 },
    /// A hidden unit was found, and placed `at` this point.
    Found { unit: UnitId, place: u8, at: Point },
    /// A hiding place was seen to be empty.
    Searched { place: u8 },
    /// An ambush was sprung on `victim`, and the ambushers stand `at` this point.
    Ambushed { unit: UnitId, place: u8, victim: UnitId, at: Point },
    /// This many of a unit's stands fired or fought.
    Attacked { unit: UnitId, target: UnitId, stands: u8, cause: Cause, sheltered: bool },
    /// A unit took `sure` losses, and one more if the percentile `die` was at most `chance`.
    Losses { unit: UnitId, cause: Cause, sure: u8, chance: u8, die: Option<u8>, lost: u8, left: u8 },
    /// Natives threw to stand under fire; `running` of them run if they did not.
    Tested { unit: UnitId, die: u8, stood: bool, running: u8 },
    /// The sides compared morale: each `value` times the multiplier of its die gave its total.
    Morale { cause: Cause, leaders: [UnitId; 2], values: [u32; 2], dice: [u8; 2], totals: [u32; 2] },
    /// Natives had the lower total after a fire fight, but go by their own test and stayed.
    Stayed { unit: UnitId },
    /// Mounted infantry gave way to European cavalry.
    Broke { unit: UnitId },
    /// Some stands left a unit for its other `body`.
    Split { unit: UnitId, body: UnitId, stands: u8 },
    /// A unit retired, as far as it could.
    Retired { unit: UnitId, from: Point, to: Point },
    /// A unit retired off the table, and is lost.
    Fled { unit: UnitId, stands: u8 },
    /// The runners of a unit rejoined it.
    Rejoined { unit: UnitId, stands: u8, at: Point },
}
