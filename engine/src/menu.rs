//! The finite list of choices that a bot picks from.

use crate::UnitId;
use arrayvec::ArrayVec;
use serde::Serialize;
use std::ops::Deref;

/// The most actions on any menu.
pub const MENU_CAP: usize = 64;

/// What an action is meant to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Intent {
    /// Do nothing: stand, stay hidden or hold fire.
    Hold,
    /// Set up at a spot in the zone.
    Deploy,
    /// Set up in a hiding place.
    Hide,
    /// Move before the enemy this turn.
    MoveFirst,
    /// Move after the enemy this turn.
    MoveSecond,
    /// Turn or change formation on the spot.
    Reform,
    /// March on an objective.
    Objective,
    /// Close on an enemy.
    Approach,
    /// Go to the edge of the unit's own range from an enemy.
    Engage,
    /// Go to just outside an enemy's reach.
    StandOff,
    /// Work round an enemy's flank.
    Flank,
    /// Draw back from an enemy.
    Withdraw,
    /// Search a place where the enemy may be hiding.
    Scout,
    /// Go round a place where the enemy may be hiding.
    Skirt,
    /// Get into cover.
    Cover,
    /// Follow the road.
    Road,
    /// Keep up with an escort.
    Follow,
    /// Make for the rest of the unit, and rejoin it.
    Rejoin,
    /// Charge into contact.
    Charge,
    /// Fire.
    Fire,
    /// Attack an enemy at arm's length, in place of firing.
    Grapple,
    /// Fire a smoke screen.
    Smoke,
    /// Attack from the air.
    Strike,
    /// Go to pick troops up.
    Load,
    /// Set passengers down.
    Unload,
    /// Dig in.
    Dig,
    /// Lay a minefield.
    Lay,
    /// Clear a minefield.
    Clear,
    /// Blow up an enemy or a bridge.
    Demolish,
    /// Go to a minefield or a bridge, to work on it.
    Sap,
    /// Spend a card on this unit. Its orders follow.
    Activate,
    /// Try to rally.
    Rally,
    /// Fight out a close combat.
    Resolve,
    /// Have a casualty card kill a wounded figure.
    Kill,
    /// Have it wound a leader or key figure.
    Wound,
    /// Try to clear a jammed gun.
    Unjam,
    /// Split off a half, scouts or a party.
    Detach,
    /// Leave the wounded behind.
    Abandon,
    /// Put the wounded in a wagon.
    Stow,
    /// Take them out again.
    Unstow,
    /// Go aboard a boat, or toward it.
    Board,
    /// Take a boat somewhere.
    Sail,
    /// Try to disable a launch.
    Sabotage,
    /// Try to repair one.
    Repair,
    /// Make for a [`Mark`](crate::Mark), such as a station or a woodlot.
    Errand,
    /// Pick up logs or a load.
    Take,
    /// Put logs aboard a launch.
    Stoke,
    /// Put down what it carries.
    Drop,
    /// Hold a gate shut.
    Bar,
    /// Make a move in a game that has no units.
    Play,
}

/// The few kinds of [`Intent`], which are all that an agent needs to tell apart. The rest of what
/// an order does is in its forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IntentKind {
    /// Doing nothing.
    Hold,
    /// Going into hiding.
    Hide,
    /// Setting up, or going somewhere.
    Move,
    /// Shooting at an enemy.
    Fire,
    /// Any other attack.
    Attack,
    /// Getting fit to fight again.
    Recover,
    /// Making or removing an obstacle, or going to do so.
    Engineer,
    /// Other work.
    Work,
    /// Giving up some of the unit's strength or load.
    Shed,
    /// Choosing the unit whose orders follow.
    Activate,
    /// Choosing a fight to settle.
    Resolve,
    /// Choosing to move before the enemy.
    Lead,
    /// Any other choice for the whole side.
    Other,
}

impl Intent {
    /// Its kind.
    #[inline]
    pub fn kind(self) -> IntentKind {
        use Intent::*;
        match self {
            Hold => IntentKind::Hold,
            Hide => IntentKind::Hide,
            Deploy | Reform | Objective | Approach | Engage | StandOff | Flank | Withdraw
            | Scout | Skirt | Cover | Road | Follow | Rejoin | Load | Unload | Board | Sail
            | Errand => IntentKind::Move,
            Fire => IntentKind::Fire,
            Charge | Grapple | Strike | Demolish => IntentKind::Attack,
            Rally | Unjam => IntentKind::Recover,
            Smoke | Lay | Clear | Sap => IntentKind::Engineer,
            Dig | Stow | Sabotage | Repair | Take | Stoke => IntentKind::Work,
            Detach | Abandon | Unstow | Drop | Bar => IntentKind::Shed,
            Activate => IntentKind::Activate,
            Resolve => IntentKind::Resolve,
            MoveFirst => IntentKind::Lead,
            MoveSecond | Kill | Wound | Play => IntentKind::Other,
        }
    }
}

/// Names an action in a way that holds from one roll or sample to the next, as its place on the
/// menu does not. No two actions on a menu share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Key {
    /// The unit that acts, unless the decision is the whole side's.
    pub unit: Option<UnitId>,
    /// What it means to do.
    pub intent: Intent,
    /// The number of the enemy, objective, hiding place or spot that the intent is about.
    pub target: u16,
    /// Tells apart ways of doing it, such as formations.
    pub variant: u8,
}

impl Key {
    /// In a move's variant: the other side, the other range or the other kind of place. The three bits
    /// below it are the formation.
    pub const OTHER_WAY: u8 = 8;
    /// In a move's variant: only part of the way.
    pub const PART_WAY: u8 = 16;
    /// The target of an action that is about nobody in particular.
    pub const NOBODY: u16 = u16::MAX;

    /// A key with these parts.
    #[inline]
    pub fn new(unit: Option<UnitId>, intent: Intent, target: u16, variant: u8) -> Self {
        Self { unit, intent, target, variant }
    }

    /// All its parts in one number, for hashing. The number may differ between versions.
    #[inline]
    pub fn packed(self) -> u64 {
        u64::from(self.unit.map_or(u16::MAX, |unit| unit.0)) << 32
            | u64::from(self.target) << 16
            | u64::from(self.variant) << 8
            | self.intent as u64
    }
}

/// One choice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Action<O> {
    /// Its stable name.
    pub key: Key,
    /// The order that carries it out.
    pub order: O,
}

/// Up to [`MENU_CAP`] legal actions. It reads as a slice and never allocates.
#[derive(Clone, Debug, PartialEq)]
pub struct Menu<O> {
    actions: ArrayVec<Action<O>, MENU_CAP>,
    /// Only deeds are wanted: see [`Wargame::deeds`](crate::Wargame::deeds).
    pub(crate) brief: bool,
    /// A unit's plain moves were left out of it.
    pub(crate) omits_moves: bool,
}

impl<O> Menu<O> {
    /// An empty menu.
    pub fn new() -> Self {
        Self { actions: ArrayVec::new(), brief: false, omits_moves: false }
    }

    /// Empties it.
    #[inline]
    pub fn clear(&mut self) {
        self.actions.clear();
        (self.brief, self.omits_moves) = (false, false);
    }

    /// Adds an action for a unit, of which there is only one way.
    #[inline]
    pub fn offer_to(&mut self, unit: UnitId, intent: Intent, target: u16, order: O) {
        self.offer(Key::new(Some(unit), intent, target, 0), order);
    }

    /// Adds an action, unless the menu is full.
    #[inline]
    pub fn offer(&mut self, key: Key, order: O) {
        let _ = self.actions.try_push(Action { key, order });
    }
}

impl<O> Default for Menu<O> {
    fn default() -> Self {
        Self::new()
    }
}

impl<O> Deref for Menu<O> {
    type Target = [Action<O>];
    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.actions
    }
}
