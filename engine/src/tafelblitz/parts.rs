//! These rules' parts of a battle, and how their units take up ground.

use super::chart::{Chart, Stats};
use super::event::{BridgeState, OwnEvent};
use super::order::{Ammunition, OwnOrder};
use super::state::{OwnState, Phase, Status};
use super::types::{Army, Class, Shell, Trait, Type};
use crate::battlefield::{Battle, Formation, Parts, Placing, Secret, Unit, nearest};
use crate::geometry::{Base, Point};
use crate::terrain::{Plot, Rates};
use crate::{Presence, Refusal, Side, UnitId, battlefield};
use std::ops::Range;

const BUILDING_FULL: Refusal = Refusal::new(7, "that building holds no more of your units");

/// The Tafelblitz rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TafelblitzRules;

/// A game of them.
pub type Tafelblitz = Battle<TafelblitzRules>;
/// One of its decisions. A `path` that ends where the unit stands is no move.
pub type Order = battlefield::Order<TafelblitzRules>;
/// Something that happened in it.
pub type Event = battlefield::Event<OwnEvent>;
pub(super) type Body = Unit<TafelblitzRules>;
pub(super) type Profile = battlefield::Profile<TafelblitzRules>;
pub(super) type Crowd<'a> = battlefield::Crowd<'a, TafelblitzRules>;
pub(super) type Mover<'a> = battlefield::Mover<'a, TafelblitzRules>;
pub(super) type Umpire<'a> = battlefield::Umpire<'a, OwnEvent>;

/// What else never changes about a unit, an aircraft or a minefield.
#[derive(Clone, Copy, Debug)]
pub struct Role {
    pub(super) class: Class,
    /// From the centre of its base to a corner.
    pub(super) half: Point,
    pub(super) army: Army,
    pub(super) kind: &'static Type,
    pub(super) stats: Stats,
    pub(super) rates: Rates,
    /// Its place in its side's sequence.
    pub(super) rank: usize,
    /// The turn from which it is available; 0 for set-up.
    pub(super) arrives: u16,
    pub(super) dug_in: bool,
    /// A minefield that engineers must lay.
    pub(super) laid_in_play: bool,
    /// The only type that a minefield may be.
    pub(super) shell: Option<Shell>,
}

/// One side's lists.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranks {
    /// The numbers of its minefields.
    pub(super) fields: Range<u16>,
    /// The sequence in which bots take its units and stores.
    pub(super) sequence: Vec<UnitId>,
    pub(super) engineers: Vec<UnitId>,
}

/// What is worked out when a scenario loads.
#[derive(Debug)]
pub struct OwnFixed {
    pub(super) chart: Chart,
    pub(super) ranks: [Ranks; 2],
    /// The side that has the first half of each turn.
    pub(super) first: Side,
    pub(super) time_limit: bool,
}

impl Parts for TafelblitzRules {
    type Fixed = OwnFixed;
    type Kind = Role;
    type Strength = u8;
    type Status = Status;
    type State = OwnState;
    type Order = OwnOrder;
    type Manner = Ammunition;
    type Event = OwnEvent;

    const FACING: bool = false;
    const HIDES_ANYWHERE: bool = true;
    #[rustfmt::skip]
    const ORDERS: &[&str] = &[
        "begin", "deploy", "lay", "hold", "fire", "close-assault", "smoke", "demolish", "blow",
        "strike", "move", "load", "unload", "overrun", "assault", "dig", "clear", "opportunity",
        "pass",
    ];
    const FORMATIONS: &[Formation] = &[Formation::Dispersed];

    #[inline]
    fn to_act(&OwnState { phase, side, ref march, .. }: &OwnState) -> Option<Side> {
        (phase != Phase::Over).then_some(if march.is_some() { !side } else { side })
    }

    fn bytes(state: &OwnState) -> usize {
        state.bytes()
    }
}

impl Placing for TafelblitzRules {
    #[inline]
    fn closed_bridges(game: &Tafelblitz, unit: UnitId) -> u8 {
        game.state.bridges.iter().rev().fold(0, |bits, &state| {
            let light =
                game.class(unit) == Class::Infantry || game.profile(unit).kind.is(Trait::Portable);
            bits << 1
                | u8::from(state > if light { BridgeState::Weakened } else { BridgeState::Intact })
        })
    }

    #[inline]
    fn judge_place(crowd: &Crowd, unit: UnitId, at: Point) -> Result<(), Refusal> {
        let Some(building) = crowd.game.plot(at).building else { return Ok(()) };
        let bounds = crowd.game.fixed.ground.buildings[usize::from(building)];
        let inside = crowd.friends().filter(|other| {
            bounds.contains(other.centre)
                && crowd.game.plot(other.centre).building == Some(building)
        });
        BUILDING_FULL
            .when(inside.count() >= crowd.game.fixed.chart.garrison(crowd.game.profile(unit).army))
    }

    /// It keeps its place, which attacks declared on it may still need.
    fn remove(game: &mut Tafelblitz, unit: UnitId) {
        let body = &mut game.state[unit];
        (body.presence, body.strength, body.lift) = (Presence::Absent, 0, None);
        (body.secret, body.own.pinned) = (Secret::default(), 0);
    }
}

impl Body {
    /// Whether it could fire at a mover (3).
    #[inline]
    pub(super) fn is_watching(&self) -> bool {
        self.is_placed() && (self.stood || !self.acted) && !self.spent && self.pinned == 0
    }

    /// Whether it could fire in its own fire phase.
    #[inline]
    pub(super) fn is_ready(&self) -> bool {
        self.is_watching() && !self.acted
    }
}

impl Tafelblitz {
    #[inline]
    pub(super) fn class(&self, unit: UnitId) -> Class {
        self.profile(unit).class
    }

    #[inline]
    pub(super) fn base(&self, unit: UnitId) -> Base {
        Base::of(&self.state[unit].footprint)
    }

    #[inline]
    pub(super) fn plot(&self, point: Point) -> Plot {
        self.fixed.ground.at(point)
    }

    /// A side's units that are on the table.
    #[inline]
    pub(super) fn standing_ids(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.standing_of(side).map(|(unit, _)| unit)
    }

    /// Whether `target` is an enemy of `unit`'s that stands on the table. It may be any number.
    #[inline]
    pub(super) fn is_enemy(&self, unit: UnitId, target: UnitId) -> bool {
        self.fixed.troops[!self.side(unit)].contains(&target.0) && self.state[target].on_table()
    }

    /// The `N` of `units` that are nearest to a point, the nearest first.
    #[inline]
    pub(super) fn nearest<const N: usize>(
        &self,
        point: Point,
        units: impl Iterator<Item = UnitId>,
    ) -> impl Iterator<Item = UnitId> {
        nearest::<_, N>(point, units.map(|unit| (unit, self.centre(unit))))
            .into_iter()
            .map(|(unit, _)| unit)
    }
}
