//! Everything that changes in play, as plain arrays.

use crate::battlefield::Bounded;
use crate::geometry::Distance;
use crate::{Side, UnitId, flat};
use serde::{Deserialize, Serialize};

/// A unit that retires is shaken for the rest of this turn, and the next.
pub(super) const SHAKEN_TURNS: u8 = 2;

/// The steps of a turn at which somebody decides (rule 2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Phase {
    SetUp,
    Initiative,
    Movement,
    Artillery,
    SmallArms,
    SplitMove,
    Over,
}

/// What else can change about a unit, or the stands that have run from one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// A bit for each face that has fired this turn.
    pub(super) fired: u8,
    /// It has charged this turn.
    #[serde(default)]
    pub(super) charged: bool,
    /// Turns, this one included, in which it may not attack.
    pub(super) shaken: u8,
    /// While shaken, it may not advance either.
    pub(super) cowed: bool,
    /// It is in a melee that began before this turn's fire.
    pub(super) locked: bool,
    /// A Gatling's move this turn, or what mounted infantry have left for after their fire.
    pub(super) allowance: Distance,
}

/// Fire that has been declared, or a blow in a melee. Its worth is fixed before anyone falls,
/// which is what makes losses simultaneous.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Attack {
    pub(super) by: UnitId,
    pub(super) at: UnitId,
    pub(super) stands: u8,
    /// Parts of a kill still to be inflicted.
    pub(super) share: u32,
    /// The fight that it belongs to, only while morale is being judged.
    #[serde(skip)]
    pub(super) fight: u16,
    /// It calls on its target to test, likewise only while morale is being judged.
    #[serde(skip)]
    pub(super) tests: bool,
}

impl Attack {
    #[inline]
    pub(super) fn new(by: UnitId, at: UnitId, stands: u8, share: u32) -> Self {
        Self { by, at, stands, share, fight: 0, tests: false }
    }
}

/// What else can change in a game.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnState {
    pub(super) phase: Phase,
    pub(super) to_act: Side,
    /// The side that moves first this turn.
    pub(super) first: Side,
    /// The unit whose decision is next, for those who take their units in sequence.
    pub(super) next: Option<UnitId>,
    /// A bit for each hiding place that has not been searched or left.
    #[serde(with = "crate::bits")]
    pub(super) suspect: u64,
    pub(super) attacks: Bounded<Attack>,
}

flat!(OwnState { phase, to_act, first, next, suspect; attacks });
