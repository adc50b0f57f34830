//! What can happen in a game.

use crate::battlefield::Formation;
use crate::geometry::{Face, Point};
use crate::mechanisms::hits::Faces;
use crate::{Card, Side, UnitId};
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
    /// A failed test, a lost melee, or a recoil with nowhere to go.
    Rout,
}

/// Something that happens only under a book. Losses are in whatever it counts strength in, and `why` has a bit
/// for each of a throw's modifiers that applied.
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
    /// A unit fell back from a charge.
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
    /// A unit threw to stand under fire; `running` of them run if they did not.
    Tested { unit: UnitId, die: u8, stood: bool, running: u8 },
    /// The sides compared morale: each `value` times the multiplier of its die gave its total.
    Morale { cause: Cause, leaders: [UnitId; 2], values: [u32; 2], dice: [u8; 2], totals: [u32; 2] },
    /// A unit had the lower total after a fire fight, but goes by its own test and stayed.
    Stayed { unit: UnitId },
    /// A unit gave way to a charger without a blow.
    Broke { unit: UnitId },
    /// Some stands left a unit for its other `body`.
    Split { unit: UnitId, body: UnitId, stands: u8 },
    /// A unit retired, as far as it could.
    Retired { unit: UnitId, from: Point, to: Point },
    /// A unit retired off the table, and is lost.
    Fled { unit: UnitId, stands: u8 },
    /// The runners of a unit rejoined it.
    Rejoined { unit: UnitId, stands: u8, at: Point },
    /// One side's part of the turn began.
    SidesTurn { side: Side },
    /// A token from the bag, or a `card`, let this side act.
    Drew { side: Side, card: Option<Card> },
    /// A side threw for its command points.
    Command { side: Side, dice: Faces, points: u8 },
    /// A unit threw to carry out its order.
    Ordered { unit: UnitId, dice: Faces, needs: i16, why: u32, obeys: bool },
    /// A unit threw for its move, and that was `enough` for all of it or not.
    Strode { unit: UnitId, dice: Faces, enough: bool },
    /// A unit threw for hits. Each die `needs` a number, or else their total counts.
    Threw {
        unit: UnitId,
        target: UnitId,
        cause: Cause,
        dice: Faces,
        needs: Option<u8>,
        why: u32,
        hits: u8,
    },
    /// A unit threw to save its hits.
    Saved { unit: UnitId, dice: Faces, needs: u8, saved: u8 },
    /// A unit and its target each threw, and added their factors.
    Opposed {
        unit: UnitId,
        target: UnitId,
        cause: Cause,
        dice: [u8; 2],
        totals: [i16; 2],
        why: [u32; 2],
    },
    /// A unit threw on a `column` of the odds table, counted from even, and that `tells` or not.
    Rolled {
        unit: UnitId,
        target: UnitId,
        cause: Cause,
        dice: Faces,
        column: Option<i8>,
        why: u32,
        tells: bool,
    },
    /// A unit's side lost this much more in a melee.
    Beaten { unit: UnitId, by: u8 },
    /// A unit took the book's `test` of this number. It passed if it `fails_by` nothing.
    Checked { unit: UnitId, test: u8, dice: Faces, needs: i16, why: u32, fails_by: u16 },
    /// A unit threw to rally, and had this much strength `restored`.
    Rallied { unit: UnitId, dice: Faces, needs: i16, why: u32, rallies: bool, restored: u8 },
    /// A unit now has so many pins.
    Pinned { unit: UnitId, pins: u8 },
    /// A unit is shaken where it stands.
    Shaken { unit: UnitId },
    /// A unit recoiled.
    Recoiled { unit: UnitId, to: Point },
    /// A unit had no room to.
    Trapped { unit: UnitId },
    /// A unit pursued, perhaps into contact with its `target`.
    Pursued { unit: UnitId, to: Point, target: Option<UnitId> },
    /// A carrier picked a passenger up.
    Loaded { unit: UnitId, passenger: UnitId },
    /// It set one down.
    Unloaded { unit: UnitId, passenger: UnitId, at: Point },
    /// A unit got down from a wreck, or else it was `lost`.
    BailedOut { unit: UnitId, at: Option<Point>, lost: u8 },
    /// An army reached its breaking point.
    ArmyBroke { side: Side },
}
