//! Everything that changes in play, as plain arrays. What a book has no use for is left out of its saves.

use crate::battlefield::Bounded;
use crate::book::format::{Harm, Stage};
use crate::geometry::Distance;
use crate::{Deck, Side, UnitId, flat};
use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

/// A unit is shaken for the rest of this turn, and the next.
pub(super) const SHAKEN_TURNS: u8 = 2;
pub(super) const MOST_PINS: u8 = 6;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The step that the turn has got to. It is stored by its name, and `reopen` finds its number again.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
#[serde(from = "ArrayString<24>", into = "ArrayString<24>")]
pub(super) struct Phase {
    pub(super) name: ArrayString<24>,
    /// Its place among the chart's steps.
    pub(super) stage: u8,
}

impl PartialEq for Phase {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl From<ArrayString<24>> for Phase {
    fn from(name: ArrayString<24>) -> Self {
        let stage = Stage::NAMES.iter().position(|&own| name == *own);
        Self { name, stage: stage.map_or(u8::MAX, |stage| stage as u8) }
    }
}

impl From<Phase> for ArrayString<24> {
    fn from(phase: Phase) -> Self {
        phase.name
    }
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
    /// An escorted unit's move this turn, or what is left of a split move.
    pub(super) allowance: Distance,
    /// It has moved this turn, if the book cares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) moved: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) pins: u8,
    /// It goes with a group, and its move in this step costs no command points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) grouped: bool,
    /// It has seen a friend destroyed, and has yet to test for that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) alarmed: bool,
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
    /// What else it does, once all losses have fallen.
    #[serde(default, skip_serializing_if = "Harm::is_none")]
    pub(super) harm: Harm,
    /// The losses that fell with it, if the book cares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) lost: u8,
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
        Self { by, at, stands, share, harm: Harm::NONE, lost: 0, fight: 0, tests: false }
    }
}

/// The one unit whose orders are under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Acting {
    /// No other may be given an order.
    pub(super) unit: Option<UnitId>,
    /// It has moved or stood, and may only fire.
    pub(super) fires_only: bool,
    /// It has its command points, and has passed any throw.
    pub(super) paid: bool,
    /// It passed a throw, so it may act again where the book allows that.
    pub(super) passed: bool,
    /// It has just moved, and the enemy may fire at it.
    pub(super) exposed: bool,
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
    /// Where the sides go in turn, the first has had its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) second_half: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) acting: Acting,
    /// Each side's command points in this step.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) command: [u8; 2],
    /// The throws so far this turn that were for a whole side, which tells them apart.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) draws: u16,
    /// The cards that are left this turn, once one has been turned.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) deck: Option<Deck>,
}

flat!(OwnState { phase, to_act, first, next, suspect, second_half, acting, command, draws, deck; attacks });
