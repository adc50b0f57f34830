//! Everything that changes in play, as plain arrays.

use super::Formation;
use super::figures::Figures;
use crate::bounded::Bounded;
use crate::geometry::{Face, Footprint, Point};
use crate::ruling::InForce;
use crate::{Card, Deck, Presence, Side, UnitId};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// The steps of a turn (2), or play without turns (34).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Phase {
    SetUp,
    Movement,
    Fire,
    Melee,
    Turnless,
    Over,
}

/// What the side to act is being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Question {
    /// To begin a battle that needs no setting up.
    Begin,
    /// For this body's order.
    Orders(UnitId),
    /// Which unit is to have the card.
    Card,
    /// Whether this card kills or wounds in this body (26).
    Casualty(UnitId, Card),
    /// Whether this body drops back from a palisade (50).
    Palisade(UnitId),
}

/// What a unit is using its card for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Deed {
    Moving,
    Firing,
}

/// A unit, a part detached from one, or a boat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Body {
    pub(super) presence: Presence,
    /// The ground that it took up when it last moved. Aboard a boat, it is the boat's.
    pub(super) footprint: Footprint,
    pub(super) formation: Formation,
    pub(super) prone: bool,
    pub(super) fit: Figures,
    pub(super) wounded: Figures,
    /// Its wounded who are riding in `wagon`.
    pub(super) stowed: Figures,
    pub(super) wagon: Option<UnitId>,
    pub(super) boat: Option<UnitId>,
    /// The gate that it is holding shut.
    pub(super) gate: Option<u8>,
    /// While it is hidden, a bit for each site where it may be, for all that the enemy knows.
    #[serde(with = "crate::bits")]
    pub(super) sites: u64,
    /// It has moved in secret, and so need not be at a hiding place.
    pub(super) crept: bool,
    /// A bit for each load that it carries.
    pub(super) loads: u16,
    pub(super) logs: u8,
    /// It has had its order on this card, or in this phase.
    pub(super) done: bool,
    /// It has taken up or put down something on this card.
    pub(super) worked: bool,
    /// It has loaded or unloaded wounded on this card, and drops its lowest die (32).
    pub(super) delayed: bool,
    /// In the fire phase, it has a target or is hidden.
    pub(super) armed: bool,
    /// A bit for each face that has fired.
    pub(super) fired: u8,
    /// It has moved too far for a gun to fire, or a jezail at long range.
    pub(super) hurried: bool,
    /// It has passed its throw to stand.
    pub(super) stood: bool,
    pub(super) shaken: bool,
    pub(super) pinned: bool,
    /// It is party to a [`Contact`].
    pub(super) locked: bool,
    pub(super) jammed: bool,
    /// Its last move took it somewhere. For a launch, it is still under way.
    pub(super) moving: bool,
    /// The acts of sabotage on a launch.
    pub(super) damage: u8,
    /// Where a launch lay when it last took on people to be rescued, or loads.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) embarked: Option<Point>,
    /// Its figures who have fired from a canoe, and will not paddle on the canoe's next move.
    pub(super) idle: u8,
    /// Its throws so far this turn, which tells them apart.
    pub(super) throws: u16,
    // The rest belongs to the whole unit, and is kept by its main body.
    pub(super) volleys: Option<u8>,
    /// A volley has been counted for this turn's fire.
    pub(super) spent: bool,
    pub(super) abandoned: bool,
    /// It has losses that its morale has yet to answer for, in play without turns.
    pub(super) hurt: bool,
    /// Its fit figures that have left by an exit, or been rescued.
    pub(super) away: u8,
}

impl Body {
    pub(super) fn absent(formation: Formation) -> Self {
        Self {
            presence: Presence::Absent,
            footprint: Footprint::default(),
            formation,
            prone: false,
            fit: Figures::default(),
            wounded: Figures::default(),
            stowed: Figures::default(),
            wagon: None,
            boat: None,
            gate: None,
            sites: 0,
            crept: false,
            loads: 0,
            logs: 0,
            done: false,
            worked: false,
            delayed: false,
            armed: false,
            fired: 0,
            hurried: false,
            stood: false,
            shaken: false,
            pinned: false,
            locked: false,
            jammed: false,
            moving: false,
            damage: 0,
            embarked: None,
            idle: 0,
            throws: 0,
            volleys: None,
            spent: false,
            abandoned: false,
            hurt: false,
            away: 0,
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

    #[inline]
    pub(super) fn in_play(&self) -> bool {
        self.presence != Presence::Absent
    }

    /// Figures that the enemy can see and get at: on the table, or in a boat.
    #[inline]
    pub(super) fn is_exposed(&self) -> bool {
        matches!(self.presence, Presence::OnTable | Presence::Aboard)
            && self.fit != Figures::default()
    }

    /// The loads and logs that it carries, one to a figure.
    #[inline]
    pub(super) fn burdens(&self) -> u8 {
        self.logs + if self.loads == 0 { 0 } else { self.loads.count_ones() as u8 }
    }
}

/// A charger that has closed with one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Contact {
    pub(super) attacker: UnitId,
    pub(super) defender: UnitId,
    pub(super) face: Face,
    /// Through a palisade: how many of the two have yet to say whether they drop back.
    pub(super) wavering: u8,
    pub(super) palisade: bool,
}

/// Hits whose cards have yet to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Volley {
    pub(super) by: Side,
    /// A body, or a boat for all who are in it.
    pub(super) at: UnitId,
    pub(super) hits: u8,
    /// Pistol hits that draw no card (24).
    pub(super) plain: u8,
}

/// A load that lies on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fallen {
    pub(super) load: u8,
    pub(super) at: Point,
}

/// The wounded of a unit that has nobody fit left: in a `boat`, or else `at` a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Helpless {
    pub(super) unit: UnitId,
    pub(super) wounded: Figures,
    pub(super) at: Point,
    pub(super) boat: Option<UnitId>,
}

/// Where play has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Play {
    pub(super) turn: u16,
    pub(super) phase: Phase,
    pub(super) to_act: Side,
    pub(super) question: Question,
    pub(super) deck: Deck,
    /// The cards turned so far this turn, which tells them apart.
    pub(super) draws: u16,
    /// The side whose card is up, and a bit for each of its commands that has yet to use it.
    pub(super) card: Side,
    pub(super) commands: u16,
    /// The unit that has the card.
    pub(super) active: Option<UnitId>,
    pub(super) deed: Option<Deed>,
    /// A joker has been turned, and the phase ends when the casualties are drawn.
    pub(super) joker: bool,
    /// Every body's `armed` is up to date.
    pub(super) aimed: bool,
    /// A body whose close combat is about to be fought.
    pub(super) fight: Option<UnitId>,
    pub(super) points: [i32; 2],
    /// Each army has taken its test of major morale.
    pub(super) tested: [bool; 2],
    pub(super) relieved: bool,
    pub(super) woodlot: u8,
    /// A bit for each gate that is smashed.
    pub(super) smashed: u16,
    /// For each side, a bit for each gate that it has shut.
    #[serde(default)]
    pub(super) shut: [u16; 2],
    /// The bearers who have been rescued, less the loads.
    #[serde(default)]
    pub(super) spare_bearers: i8,
    /// A rescue has ended with nobody saved.
    #[serde(default)]
    pub(super) nobody_saved: bool,
}

/// The state of a game of `sword`. Read it by serialising it: its fields are named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(pub(super) State);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) play: Play,
    pub(super) holders: Bounded<Option<Side>>,
    pub(super) bodies: Bounded<Body>,
    pub(super) contacts: Bounded<Contact>,
    pub(super) volleys: Bounded<Volley>,
    pub(super) fallen: Bounded<Fallen>,
    #[serde(default = "nobody")]
    pub(super) helpless: Bounded<Helpless>,
    #[serde(default, skip_serializing_if = "InForce::is_empty")]
    pub(super) rulings: InForce,
}

fn nobody() -> Bounded<Helpless> {
    Bounded::new(0)
}

impl State {
    pub(super) fn bytes(&self) -> usize {
        let lists = self.contacts.bytes() + self.volleys.bytes() + self.fallen.bytes();
        self.holders.bytes() + self.bodies.bytes() + self.helpless.bytes() + lists
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            play: self.play,
            holders: self.holders.clone(),
            bodies: self.bodies.clone(),
            contacts: self.contacts.clone(),
            volleys: self.volleys.clone(),
            fallen: self.fallen.clone(),
            helpless: self.helpless.clone(),
            rulings: self.rulings.clone(),
        }
    }

    fn clone_from(
        &mut self,
        Self { play, holders, bodies, contacts, volleys, fallen, helpless, rulings }: &Self,
    ) {
        self.rulings.clone_from(rulings);
        self.play = *play;
        self.holders.clone_from(holders);
        self.bodies.clone_from(bodies);
        self.contacts.clone_from(contacts);
        self.volleys.clone_from(volleys);
        self.fallen.clone_from(fallen);
        self.helpless.clone_from(helpless);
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
