//! Everything that changes in play, as plain arrays.

use super::Formation;
use crate::bounded::Bounded;
use crate::geometry::{Distance, Face, Footprint};
use crate::ruling::InForce;
use crate::{Presence, Side, UnitId};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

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

/// A unit, or the stands that have run from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Body {
    pub(super) presence: Presence,
    /// Its hiding place, while it is hidden.
    pub(super) place: Option<u8>,
    pub(super) footprint: Footprint,
    pub(super) formation: Formation,
    pub(super) stands: u8,
    /// It has had its order in this step of the turn.
    pub(super) done: bool,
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
    /// It is party to a [`Contact`].
    pub(super) engaged: bool,
    /// A Gatling's move this turn, or what mounted infantry have left for after their fire.
    pub(super) allowance: Distance,
}

impl Body {
    pub(super) fn absent(formation: Formation) -> Self {
        Self {
            presence: Presence::Absent,
            place: None,
            footprint: Footprint::default(),
            formation,
            stands: 0,
            done: false,
            fired: 0,
            charged: false,
            shaken: 0,
            cowed: false,
            locked: false,
            engaged: false,
            allowance: Distance::ZERO,
        }
    }

    #[inline]
    pub(super) fn on_table(&self) -> bool {
        self.presence == Presence::OnTable
    }

    /// Whether it is on the table, and has not retired in this turn.
    #[inline]
    pub(super) fn holds_its_ground(&self) -> bool {
        self.on_table() && self.shaken < SHAKEN_TURNS
    }
}

/// An attacker's front against one face of a defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Contact {
    pub(super) attacker: UnitId,
    pub(super) defender: UnitId,
    pub(super) face: Face,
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

/// The state of a game of `scruby`. Read it by serialising it: its fields are named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(pub(super) State);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) turn: u16,
    pub(super) phase: Phase,
    pub(super) to_act: Side,
    /// The side that moves first this turn.
    pub(super) first: Side,
    /// The unit whose decision is next, for those who take their units in sequence.
    pub(super) next: Option<UnitId>,
    pub(super) points: [i32; 2],
    /// A bit for each hiding place that may still hold troops, for all the enemy knows.
    #[serde(with = "crate::bits")]
    pub(super) suspect: u64,
    pub(super) holders: Bounded<Option<Side>>,
    pub(super) bodies: Bounded<Body>,
    pub(super) contacts: Bounded<Contact>,
    pub(super) attacks: Bounded<Attack>,
    #[serde(default, skip_serializing_if = "InForce::is_empty")]
    pub(super) rulings: InForce,
}

impl State {
    pub(super) fn bytes(&self) -> usize {
        self.holders.bytes() + self.bodies.bytes() + self.contacts.bytes() + self.attacks.bytes()
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            holders: self.holders.clone(),
            bodies: self.bodies.clone(),
            contacts: self.contacts.clone(),
            attacks: self.attacks.clone(),
            rulings: self.rulings.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            turn,
            phase,
            to_act,
            first,
            next,
            points,
            suspect,
            holders,
            bodies,
            contacts,
            attacks,
            rulings,
        } = source;
        (self.turn, self.phase, self.to_act, self.first) = (*turn, *phase, *to_act, *first);
        (self.next, self.points, self.suspect) = (*next, *points, *suspect);
        self.holders.clone_from(holders);
        self.bodies.clone_from(bodies);
        self.contacts.clone_from(contacts);
        self.attacks.clone_from(attacks);
        self.rulings.clone_from(rulings);
    }
}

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
