//! What can happen in a game.

use super::figures::Figure;
use super::order::Part;
use crate::geometry::{Face, Facing, Point};
use crate::{Card, Side, UnitId};
use serde::{Deserialize, Serialize};

/// A throw against a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Test {
    /// To move with no leader near.
    Obey,
    /// To close at the end of a charge.
    Close,
    /// To stand when charged.
    Stand,
    /// To rally.
    Rally,
    /// Of a unit below half strength.
    Critical,
    /// Of an army.
    Major,
    /// To clear a jam.
    Unjam,
    /// For a launch to get up steam.
    Steam,
    /// To disable a launch. It needs its number or more.
    Sabotage,
    /// To repair one. It needs its number or more.
    Repair,
    /// Whether a crashed gate is smashed.
    Smash,
}

/// What became of a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fate {
    /// It was fit, and is dead.
    Killed,
    /// It was fit, and is wounded.
    Wounded,
    /// It was wounded, and is dead.
    Finished,
    /// It ran from a close combat.
    Ran,
}

/// What a bearer carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Load {
    /// The prize of the expedition.
    Tree,
    /// Ivory.
    Tusks,
    /// Any other.
    Bundle,
}

/// Something that happens only in this game. Strengths are in figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum OwnEvent {
    /// A unit threw for its spears, or for its ammunition on being cut off.
    Supplied { unit: UnitId, thrown: u8, volleys: u8, cut_off: bool },
    /// The fire phase began.
    FireBegan,
    /// A card was turned for `side`, or discarded if there is none.
    Turned { card: Card, side: Option<Side> },
    /// A joker was turned and the deck reshuffled.
    Joker { ends_phase: bool },
    /// A side chose a unit for its card, before giving it any order.
    Activated { unit: UnitId },
    /// A side let its card go.
    Passed { side: Side },
    /// A body threw against the number that it `needs`.
    Tested { unit: UnitId, test: Test, thrown: u8, needs: i8, passed: bool },
    /// A body threw `dice` to move and `dropped` some, for a `total` of inches.
    Threw { unit: UnitId, dice: u8, dropped: u8, total: u8 },
    /// A body went less far than its throw allowed, for lack of room or a way through.
    HeldUp { unit: UnitId },
    /// A body moved in secret, perhaps keeping `ready` to fire. The enemy is not told where `to`.
    Crept { unit: UnitId, to: Option<Point>, ready: bool },
    /// A hidden body came into view.
    Showed { unit: UnitId, at: Point, facing: Facing },
    /// A body began a charge.
    Charged { unit: UnitId, target: UnitId },
    /// Its dice did not carry it there.
    FellShort { unit: UnitId },
    /// It is locked with this `face` of its target.
    Closed { unit: UnitId, target: UnitId, face: Face },
    /// A body threw `dice` that hit on `needs`, and `pistols` too, at a target of `class` 1 to 4.
    Fired { unit: UnitId, target: UnitId, dice: u8, pistols: u8, class: u8, needs: u8, hits: u8 },
    /// A machine gun jammed.
    Jammed { unit: UnitId },
    /// A figure fell to fire, by this `card` if one was drawn.
    Casualty { unit: UnitId, card: Option<Card>, figure: Figure, fate: Fate },
    /// A close combat began, with this many figures of each side within reach.
    Melee { figures: [u8; 2] },
    /// Two figures fought, one of each side. The `loser` met its `fate`.
    Duel {
        units: [UnitId; 2],
        dice: [u8; 2],
        added: [i8; 2],
        loser: Side,
        figure: Figure,
        fate: Fate,
    },
    /// What a close combat cost one body.
    Fought { unit: UnitId, killed: u8, wounded: u8, ran: u8, beaten: bool },
    /// A body dropped back from a palisade.
    DroppedBack { unit: UnitId },
    /// A body ran, as far as it could, and is shaken.
    Ran { unit: UnitId, from: Point, to: Point },
    /// A body ran off the table or overboard, and is lost.
    Fled { unit: UnitId, figures: u8 },
    /// A body has no fit figure left.
    Destroyed { unit: UnitId },
    /// Its wounded lie `at` a point, with nobody to carry them.
    Helpless { unit: UnitId, figures: u8, at: Point },
    /// Some figures left a unit as its `body`.
    Detached { unit: UnitId, body: UnitId, part: Part, figures: u8 },
    /// A body rejoined its unit.
    Rejoined { body: UnitId, unit: UnitId },
    /// Wounded were left behind.
    Abandoned { unit: UnitId, figures: u8 },
    /// Wounded were put in a wagon.
    Stowed { unit: UnitId, wagon: UnitId, figures: u8 },
    /// Wounded were taken out of one.
    Unstowed { unit: UnitId, figures: u8 },
    /// Wounded returned to duty.
    Healed { unit: UnitId, figures: u8 },
    /// A body went aboard.
    Boarded { unit: UnitId, boat: UnitId },
    /// A body went ashore.
    Landed { unit: UnitId, boat: UnitId },
    /// A launch was sabotaged, and has this much `damage` now.
    Sabotaged { unit: UnitId, launch: UnitId, damage: u8 },
    /// One act of sabotage was repaired.
    Repaired { unit: UnitId, launch: UnitId, damage: u8 },
    /// A body took logs from the woodlot.
    TookLogs { unit: UnitId, logs: u8 },
    /// It put them aboard a launch, which has `fuel` logs now.
    Stoked { unit: UnitId, launch: UnitId, logs: u8, fuel: u8 },
    /// Logs were dropped, and are lost.
    LostLogs { unit: UnitId, logs: u8 },
    /// A load fell to the ground.
    LoadFell { unit: UnitId, load: Load, at: Point },
    /// A load was picked up.
    PickedUp { unit: UnitId, load: Load },
    /// A load was captured by `unit`. Revision 1 of the rules also had captures by nobody.
    Captured { unit: Option<UnitId>, load: Load, points: i32 },
    /// A gate began the battle shut, against the enemy of `side`.
    Shut { gate: u8, side: Side },
    /// A body began to hold a gate shut.
    Barred { unit: UnitId, gate: u8 },
    /// A body tried to crash a gate. The `totals` are its own and the holders'.
    Crashed { unit: UnitId, gate: u8, dice: [u8; 2], totals: [i8; 2], broke_in: bool },
    /// A unit reached the station.
    Relieved { unit: UnitId },
    /// A body's people and loads were carried clear.
    Rescued { unit: UnitId, hunters: u8, bearers: u8, loads: u8, points: i32 },
    /// Hunters had not got away when the game ended. They paid `points` only in revision 1.
    Stranded { unit: UnitId, hunters: u8, points: i32 },
    /// A rescue ended with nobody saved, so `side` has lost.
    NobodySaved { side: Side },
}
