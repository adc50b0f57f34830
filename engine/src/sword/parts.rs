//! These rules' parts of a battle, and who belongs with whom.

use super::chart::Chart;
use super::event::{Load, OwnEvent};
use super::field::{Field, NATIVE};
use super::figures::Figures;
use super::order::{How, OwnOrder, Part};
use super::state::{OwnState, Phase, Status};
use super::troops::{Troop, Weapon};
use crate::battlefield::{Battle, Formation, Parts, Unit};
use crate::geometry::Distance;
use crate::terrain::Fare;
use crate::{Side, UnitId, battlefield};

/// The card-driven colonial rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SwordRules;

/// A game of them.
pub type Sword = Battle<SwordRules>;
/// One of its decisions. A move goes along its `path` as far as the dice take it.
pub type Order = battlefield::Order<SwordRules>;
/// Something that happened in it.
pub type Event = battlefield::Event<OwnEvent>;
/// Its footprint is the ground that it took up when it last moved or, aboard a boat, the boat's.
pub(super) type Body = Unit<SwordRules>;
pub(super) type Profile = battlefield::Profile<SwordRules>;
pub(super) type Mover<'a> = battlefield::Mover<'a, SwordRules>;
pub(super) type Moves<'a> = battlefield::Moves<'a, SwordRules>;
pub(super) type Umpire<'a> = battlefield::Umpire<'a, OwnEvent>;

/// What else never changes about a body.
#[derive(Clone, Debug)]
pub struct Role {
    pub(super) troop: Troop,
    /// Its unit's main body.
    pub(super) main: UnitId,
    /// The unit on whose card it acts: its own, unless it is a nurse who goes with another.
    pub(super) card_of: UnitId,
    pub(super) part: Option<Part>,
    /// For a main body, the body for each [`Part`] that it can detach, and its nurse.
    pub(super) parts: [Option<UnitId>; 3],
    pub(super) companion: Option<UnitId>,
    /// The bit of its command.
    pub(super) command: u16,
    pub(super) key_figures: Vec<String>,
    /// Its animals, or its canoes.
    pub(super) count: u8,
    /// What it shoots or throws.
    pub(super) weapon: Option<Weapon>,
    /// What a train pays whoever brings it off or destroys it.
    pub(super) cargo: u16,
    pub(super) commander: bool,
    pub(super) white_shields: bool,
    /// It throws for the number of its spears (29).
    pub(super) counts_spears: bool,
    pub(super) marksmen: bool,
}

/// What is worked out when a scenario loads.
#[derive(Debug)]
pub struct OwnFixed {
    pub(super) chart: Chart,
    pub(super) field: Field,
    /// The units that cards are given to.
    pub(super) units: [Vec<UnitId>; 2],
    /// A bit for each of a side's commands.
    pub(super) commands: [u16; 2],
    pub(super) boats: Vec<UnitId>,
    pub(super) trains: Vec<UnitId>,
    pub(super) nurses: Vec<UnitId>,
    /// The side that acts on red cards.
    pub(super) red: Side,
    /// The side whose people wait in the station.
    pub(super) rescuers: Option<Side>,
    /// The most valuable first.
    pub(super) loads: Vec<Load>,
    /// Every unit's volleys are counted (42).
    pub(super) few_volleys: bool,
    /// How far from the point of contact figures are drawn into a close combat.
    pub(super) melee_reach: Distance,
}

impl Parts for SwordRules {
    type Fixed = OwnFixed;
    type Kind = Role;
    type Strength = Figures;
    type Status = Status;
    type State = OwnState;
    type Order = OwnOrder;
    type Manner = How;
    type Event = OwnEvent;

    const THROWN_MOVES: bool = true;
    const BERTH: Distance = Distance(35);
    #[rustfmt::skip]
    const ORDERS: &[&str] = &[
        "begin", "pass", "casualty", "deploy", "hide", "activate", "hold", "move", "charge", "fire",
        "unjam", "rally", "resolve", "drop-back", "detach", "rejoin", "abandon", "stow", "unstow",
        "board", "sabotage", "repair", "take-logs", "stoke", "pick-up", "drop", "bar",
    ];
    const FORMATIONS: &[Formation] = {
        use Formation::*;
        &[Close, Open, Square, Column, Mass]
    };

    #[inline]
    fn to_act(state: &OwnState) -> Option<Side> {
        (state.play.phase != Phase::Over).then_some(state.play.to_act)
    }

    fn bytes(state: &OwnState) -> usize {
        state.bytes()
    }
}

impl Body {
    /// The loads and logs that it carries, one to a figure.
    #[inline]
    pub(super) fn burdens(&self) -> u8 {
        self.logs + if self.loads == 0 { 0 } else { self.loads.count_ones() as u8 }
    }
}

impl Sword {
    #[inline]
    pub(super) fn chart(&self) -> &Chart {
        &self.fixed.chart
    }

    #[inline]
    pub(super) fn troop(&self, unit: UnitId) -> &Troop {
        &self.profile(unit).troop
    }

    /// The ground for those whom only what is impassable stops.
    #[inline]
    pub(super) fn afoot(&self) -> Fare<'_> {
        self.fixed.goings[NATIVE].fare(0)
    }

    /// The bodies that make up the unit of `body`: the main one, and the parts that it can detach.
    #[inline]
    pub(super) fn kin(&self, body: UnitId) -> impl Iterator<Item = UnitId> + use<> {
        let main = self.profile(body).main;
        std::iter::once(main).chain(self.profile(main).parts.into_iter().flatten())
    }

    /// The bodies that act on the card of `unit`.
    #[inline]
    pub(super) fn followers(&self, unit: UnitId) -> impl Iterator<Item = UnitId> + use<> {
        self.kin(unit).chain(self.profile(unit).companion)
    }
}
