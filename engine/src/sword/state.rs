//! What these rules add to the state of a battle.

use super::figures::Figures;
use crate::battlefield::Bounded;
use crate::geometry::Point;
use crate::{Card, Deck, Side, UnitId, flat};
use serde::{Deserialize, Serialize};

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

/// What else can change about a unit, a part detached from one, or a boat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub(super) prone: bool,

    pub(super) wounded: Figures,
    /// Its wounded who are riding in `wagon`.
    pub(super) stowed: Figures,
    pub(super) wagon: Option<UnitId>,

    /// The gate that it is holding shut.
    pub(super) gate: Option<u8>,

    /// A bit for each load that it carries.
    pub(super) loads: u16,
    pub(super) logs: u8,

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

/// What else can change in a game.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnState {
    pub(super) play: Play,

    pub(super) volleys: Bounded<Volley>,
    pub(super) fallen: Bounded<Fallen>,
    #[serde(default = "nobody")]
    pub(super) helpless: Bounded<Helpless>,
}

fn nobody() -> Bounded<Helpless> {
    Bounded::new(0)
}

flat!(OwnState { play; volleys, fallen, helpless });
