//! Everything that changes in play, as plain arrays.

use super::event::{BridgeState, Method};
use super::types::Shell;
use crate::battlefield::Bounded;
use crate::geometry::{Distance, Path, Point};
use crate::{Side, UnitId, flat};
use serde::{Deserialize, Serialize};

/// The steps of a side's turn (2, 27).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Phase {
    SetUp,
    Fire,
    Air,
    Movement,
    Over,
}

/// What else can change about a unit, an aircraft or a minefield.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(Rust, packed)] // Every unit of every clone has one.
pub struct Status {
    /// It has moved, fired or worked since its side's turn last began.
    pub(super) acted: bool,
    /// What it did was no move, so it may still fire at a mover (3).
    #[serde(default)]
    pub(super) stood: bool,
    /// It has used opportunity fire, and loses its next fire phase (3).
    pub(super) spent: bool,
    /// The ends of its side's turn that must pass before it is free (23).
    pub(super) pinned: u8,
    /// The turns spent digging it in or, for a minefield, clearing it.
    pub(super) work: u8,
    /// What is left of an AFV's smoke, the engineers' charges or an aircraft's sorties.
    pub(super) rounds: u8,
    /// How much of its move a carrier has used, between loading and unloading.
    pub(super) used: Distance,
    /// It has been off the road in that time (8).
    pub(super) strayed: bool,
    /// It has not moved in sight since it was set down, so mines under it have yet to attack (20).
    pub(super) set_down: bool,
    /// What a minefield is laid with.
    pub(super) shell: Shell,
}

/// One unit's part in an attack that has been declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub(super) by: UnitId,
    pub(super) at: UnitId,
    /// In hundredths, after its multiplier.
    pub(super) factor: u32,
    pub(super) manner: Method,
    pub(super) shell: Shell,
    pub(super) through_smoke: bool,
    /// It comes from the top of the hill on whose slope the target stands.
    pub(super) from_above: bool,
}

impl Attack {
    /// An attack that owes nothing to smoke or height.
    pub(super) fn plain(by: UnitId, at: UnitId, factor: u32, manner: Method, shell: Shell) -> Self {
        Self { by, at, factor, manner, shell, through_smoke: false, from_above: false }
    }
}

/// What a move is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "to", rename_all = "kebab-case")]
pub(super) enum Errand {
    Move,
    Load { passenger: UnitId },
    Unload { at: Point },
    Overrun { target: UnitId, riders: bool },
    Assault { target: UnitId },
}

/// A move under way. It waits here while the enemy decides on opportunity fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct March {
    pub(super) unit: UnitId,
    pub(super) path: Path,
    pub(super) errand: Errand,
    /// A bit for each post at which all the firers declared so far have a shot.
    #[serde(with = "crate::bits")]
    pub(super) posts: u64,
    /// The stage at which it comes up against a firer that was hidden when it set out.
    pub(super) stops_at: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Smoke {
    /// A state has room for two screens from each unit that has smoke, so their ends are kept small.
    ends: [[i16; 2]; 2],
    pub(super) side: Side,
    /// The turn in which it was fired.
    pub(super) turn: u16,
}

impl Smoke {
    pub(super) fn new(ends: [Point; 2], side: Side, turn: u16) -> Self {
        Self {
            ends: ends.map(|end| [end.x, end.y].map(|along| along.min(i16::MAX.into()) as i16)),
            side,
            turn,
        }
    }

    #[inline]
    pub(super) fn ends(&self) -> [Point; 2] {
        self.ends.map(|[x, y]| Point::new(x.into(), y.into()))
    }
}

/// Trenches that nobody is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Works {
    pub(super) at: Point,
    pub(super) side: Side,
}

/// What else can change in a game.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnState {
    pub(super) phase: Phase,
    /// The side whose turn it is. Its enemy decides while there is a `march`.
    pub(super) side: Side,
    /// The unit whose decision is next, for those who take their units in sequence.
    pub(super) next: Option<UnitId>,
    pub(super) march: Option<March>,
    /// The time limit of the movement phase that is under way (12).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) minutes: Option<u8>,

    /// A bit for each fort that has been captured.
    #[serde(with = "crate::bits")]
    pub(super) captured: u64,

    pub(super) bridges: Bounded<BridgeState>,

    pub(super) attacks: Bounded<Attack>,
    pub(super) smoke: Bounded<Smoke>,
    pub(super) works: Bounded<Works>,
}

flat!(OwnState { phase, side, next, march, minutes, captured; bridges, attacks, smoke, works });
