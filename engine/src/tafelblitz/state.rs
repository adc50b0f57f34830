//! Everything that changes in play, as plain arrays.

use super::event::{BridgeState, Manner};
use super::types::Shell;
use crate::bounded::Bounded;
use crate::geometry::{Distance, Facing, Path, Point};
use crate::ruling::InForce;
use crate::{Presence, Side, UnitId};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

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

/// A unit, an aircraft or a minefield.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Body {
    pub(super) presence: Presence,
    pub(super) at: Point,
    /// Its passenger or, if it is aboard, its carrier.
    pub(super) lift: Option<UnitId>,
    /// It has had its order in this step.
    pub(super) done: bool,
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
    /// Where it hid, if it is hidden and the enemy knows that (29).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) trail: Option<Trail>,
    /// The throws made for it this turn.
    pub(super) throws: u8,
    /// The way a minefield faces, and what it is laid with.
    pub(super) facing: Facing,
    pub(super) shell: Shell,
}

/// A place where a unit is known to have hidden. It may have crept away since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Trail {
    pub(super) at: Point,
    /// The enemy has looked there, and found nobody.
    pub(super) cold: bool,
}

impl Body {
    pub(super) fn waiting(rounds: u8, work: u8) -> Self {
        Self {
            presence: Presence::Waiting,
            at: Point::default(),
            lift: None,
            done: false,
            acted: false,
            stood: false,
            spent: false,
            pinned: 0,
            work,
            rounds,
            used: Distance::ZERO,
            strayed: false,
            set_down: true,
            trail: None,
            throws: 0,
            facing: Facing::NORTH,
            shell: Shell::A,
        }
    }

    #[inline]
    pub(super) fn on_table(&self) -> bool {
        self.presence == Presence::OnTable
    }

    #[inline]
    pub(super) fn is_hidden(&self) -> bool {
        self.presence == Presence::Hidden
    }

    /// On the table or hidden.
    #[inline]
    pub(super) fn is_placed(&self) -> bool {
        self.on_table() || self.is_hidden()
    }

    /// Whether it could fire in its own fire phase.
    #[inline]
    pub(super) fn is_ready(&self) -> bool {
        self.is_watching() && !self.acted
    }

    /// Whether it could fire at a mover (3).
    #[inline]
    pub(super) fn is_watching(&self) -> bool {
        self.is_placed() && (self.stood || !self.acted) && !self.spent && self.pinned == 0
    }
}

/// One unit's part in an attack that has been declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Attack {
    pub(super) by: UnitId,
    pub(super) at: UnitId,
    /// In hundredths, after its multiplier.
    pub(super) factor: u32,
    pub(super) manner: Manner,
    pub(super) shell: Shell,
    pub(super) through_smoke: bool,
    /// It comes from the top of the hill on whose slope the target stands.
    pub(super) from_above: bool,
}

impl Attack {
    /// An attack that owes nothing to smoke or height.
    pub(super) fn plain(by: UnitId, at: UnitId, factor: u32, manner: Manner, shell: Shell) -> Self {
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
    pub(super) ends: [Point; 2],
    pub(super) side: Side,
    /// The turn in which it was fired.
    pub(super) turn: u16,
}

/// Trenches that nobody is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Works {
    pub(super) at: Point,
    pub(super) side: Side,
}

/// What is known of a likely place for a hidden unit or a minefield, by the enemy of its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Search {
    Untried,
    /// Only by a unit that was itself hidden, so the owner does not know.
    Unseen,
    Searched,
}

/// The state of a game of `tafelblitz`. Read it by serialising it: its fields are named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(pub(super) State);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) turn: u16,
    pub(super) phase: Phase,
    /// The side whose turn it is. Its enemy decides while there is a `march`.
    pub(super) side: Side,
    /// The unit whose decision is next, for those who take their units in sequence.
    pub(super) next: Option<UnitId>,
    pub(super) march: Option<March>,
    /// The time limit of the movement phase that is under way (12).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) minutes: Option<u8>,
    pub(super) points: [i32; 2],
    /// A bit for each fort that has been captured.
    #[serde(with = "crate::bits")]
    pub(super) captured: u64,
    pub(super) holders: Bounded<Option<Side>>,
    pub(super) bridges: Bounded<BridgeState>,
    pub(super) bodies: Bounded<Body>,
    pub(super) attacks: Bounded<Attack>,
    pub(super) smoke: Bounded<Smoke>,
    pub(super) works: Bounded<Works>,
    pub(super) searches: Bounded<Search>,
    #[serde(default, skip_serializing_if = "InForce::is_empty")]
    pub(super) rulings: InForce,
}

/// Writes what must be done alike to each list of a [`State`].
macro_rules! lists {
    ($($list:ident),+) => {
        impl State {
            pub(super) fn bytes(&self) -> usize {
                0 $(+ self.$list.bytes())+
            }

            /// Takes on the room that `other` has.
            pub(super) fn reserve_like(&mut self, other: &Self) {
                $(self.$list.reserve_like(&other.$list);)+
            }
        }

        impl Clone for State {
            fn clone(&self) -> Self {
                Self { $($list: self.$list.clone(),)+ rulings: self.rulings.clone(), ..*self }
            }

            fn clone_from(&mut self, source: &Self) {
                let Self {
                    turn, phase, side, next, march, minutes, points, captured, rulings, $($list),+
                } = source;
                self.minutes = *minutes;
                self.rulings.clone_from(rulings);
                (self.turn, self.phase, self.side, self.next) = (*turn, *phase, *side, *next);
                (self.march, self.points, self.captured) = (*march, *points, *captured);
                $(self.$list.clone_from($list);)+
            }
        }
    };
}

lists!(holders, bridges, bodies, attacks, smoke, works, searches);

impl Index<UnitId> for State {
    type Output = Body;
    #[inline]
    fn index(&self, unit: UnitId) -> &Body {
        &self.bodies[unit.index()]
    }
}

impl IndexMut<UnitId> for State {
    #[inline]
    fn index_mut(&mut self, unit: UnitId) -> &mut Body {
        &mut self.bodies[unit.index()]
    }
}
