//! What can happen in a game.

use super::survival::{Column, Fate};
use super::types::Shell;
use crate::geometry::{Facing, Point};
use crate::{Side, UnitId};
use serde::{Deserialize, Serialize};

/// A way of attacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// Fire at a target in sight.
    Fire,
    /// Fire over obstacles.
    Indirect,
    /// Fire at a moving enemy.
    Opportunity,
    /// Infantry at arm's length.
    CloseAssault,
    /// A vehicle, or its riders, against troops in the open.
    Overrun,
    /// Infantry against a building.
    Assault,
    /// A minefield.
    Mines,
    /// An aircraft.
    Air,
}

/// What a bridge will carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BridgeState {
    /// Anything.
    Intact,
    /// Infantry, and weapons up to the 81 mm mortar.
    Weakened,
    /// Nothing.
    Blown,
}

/// Something that happens only in this game. A `roll` is read from 0 to 9, and factors are in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum OwnEvent {
    /// A side's half of the turn began.
    SideBegan { side: Side },
    /// A side has this many minutes for its move.
    TimeLimit { side: Side, minutes: u8 },
    /// A hidden unit was put on the table, with the turns that it has `dug`, and whether it had
    /// `acted` in its last turn.
    Revealed { unit: UnitId, at: Point, dug: u8, acted: bool },
    /// A minefield became known to both sides.
    MinesFound { field: UnitId, at: Point, facing: Facing, shell: Shell },
    /// Engineers laid a minefield in play.
    Laid { unit: UnitId, field: UnitId },
    /// A unit joined an attack.
    Declared { unit: UnitId, target: UnitId, manner: Method, shell: Shell },
    /// An attack was resolved against a `target` standing `at` this point, with its garrison.
    Attacked {
        target: UnitId,
        at: Point,
        attack: u32,
        defence: u32,
        column: Column,
        roll: u8,
        modifier: i8,
        fate: Fate,
    },
    /// An attack came to less than 1:4.
    TooWeak { target: UnitId, attack: u32, defence: u32 },
    /// A unit was pinned.
    Pinned { unit: UnitId },
    /// Infantry in a supporting screen were not pinned.
    Steadied { unit: UnitId },
    /// A unit is no longer pinned.
    Rallied { unit: UnitId },
    /// A unit or an aircraft was lost, for these `points` to the enemy.
    Destroyed { unit: UnitId, points: i32 },
    /// The passenger of a destroyed carrier rolled to survive, and then perhaps for its `weapon`.
    /// If it came through, it stands `at` this point.
    BailedOut { unit: UnitId, roll: u8, weapon: Option<u8>, at: Option<Point> },
    /// Smoke was fired, and lies between these `ends` unless the wind took it.
    Smoked { unit: UnitId, roll: u8, ends: Option<[Point; 2]> },
    /// A side's older smoke blew away.
    SmokeLifted { side: Side },
    /// Engineers spent a charge on an enemy, and have this many `left`.
    Demolished { unit: UnitId, target: UnitId, left: u8 },
    /// Engineers rolled to blow a bridge, and left it in this `state`.
    Blew { unit: UnitId, bridge: u8, roll: u8, state: BridgeState },
    /// An anti-aircraft unit fired.
    Flak { unit: UnitId, aircraft: UnitId, roll: u8, fate: Fate },
    /// A hidden unit moved without showing itself. The enemy is not told.
    Crept { unit: UnitId, to: Point },
    /// A move was cut short.
    Halted { unit: UnitId, at: Point },
    /// A carrier picked up a passenger.
    Loaded { unit: UnitId, passenger: UnitId },
    /// A passenger got down.
    Unloaded { unit: UnitId, passenger: UnitId, at: Point },
    /// A unit dug, and has this many turns `left` to go. The enemy is not told if it is `hidden`.
    Dug { unit: UnitId, left: u8, hidden: bool },
    /// A unit moved into its side's empty trenches.
    Manned { unit: UnitId },
    /// A unit captured trenches or a fort, and destroyed them.
    Captured { unit: UnitId, fort: bool },
    /// Engineers worked on a minefield, which is gone if no turns are `left`.
    Clearing { unit: UnitId, field: UnitId, left: u8 },
}
