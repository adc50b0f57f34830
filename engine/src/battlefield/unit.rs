//! A unit: what changes in play, and what never does. Each derefs to the rule set's own part of it.

use super::{Formation, Parts, Secret, Strength};
use crate::geometry::{Area, Footprint, Point};
use crate::{Presence, Side, UnitId};
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut};

/// A unit, a part that has split from one, or a store such as a minefield.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Unit<R: Parts> {
    /// Whether it is on the table.
    pub presence: Presence,
    /// The ground that it covers. A hidden unit's moves are measured from here too.
    pub footprint: Footprint,
    /// How it is drawn up.
    pub formation: Formation,
    /// What is left of it.
    pub strength: R::Strength,
    /// It has had its order in this step.
    pub done: bool,
    /// It is party to a [`Contact`](super::Contact).
    #[serde(default)]
    pub engaged: bool,
    /// Its carrier if it is aboard, or else its passenger if it takes only one.
    #[serde(default)]
    pub lift: Option<UnitId>,
    /// Its throws so far this turn, which tells them apart.
    #[serde(default)]
    pub throws: u16,
    /// What each side knows of where it hides.
    #[serde(default, skip_serializing_if = "Secret::is_none")]
    pub secret: Secret,
    /// The rule set's own.
    #[serde(flatten)]
    pub own: R::Status,
}

impl<R: Parts> Unit<R> {
    /// One that is out of play.
    pub fn absent(formation: Formation) -> Self {
        Self {
            presence: Presence::Absent,
            footprint: Footprint::default(),
            formation,
            strength: Default::default(),
            done: false,
            engaged: false,
            lift: None,
            throws: 0,
            secret: Secret::default(),
            own: Default::default(),
        }
    }

    /// Its centre.
    #[inline]
    pub fn at(&self) -> Point {
        self.footprint.centre
    }

    /// Whether it stands on the table, for all to see.
    #[inline]
    pub fn on_table(&self) -> bool {
        self.presence == Presence::OnTable
    }

    /// Whether it is in hiding.
    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.presence == Presence::Hidden
    }

    /// Whether it is on the table or hidden.
    #[inline]
    pub fn is_placed(&self) -> bool {
        self.on_table() || self.is_hidden()
    }

    /// Whether it has yet to leave the game.
    #[inline]
    pub fn in_play(&self) -> bool {
        self.presence != Presence::Absent
    }

    /// Whether it has troops that the enemy can see: on the table, or aboard something.
    #[inline]
    pub fn is_exposed(&self) -> bool {
        matches!(self.presence, Presence::OnTable | Presence::Aboard)
            && self.strength != Default::default()
    }

    /// Its stands or figures.
    #[inline]
    pub fn size(&self) -> u8 {
        self.strength.total()
    }
}

impl<R: Parts> Deref for Unit<R> {
    type Target = R::Status;

    #[inline]
    fn deref(&self) -> &R::Status {
        &self.own
    }
}

impl<R: Parts> DerefMut for Unit<R> {
    #[inline]
    fn deref_mut(&mut self) -> &mut R::Status {
        &mut self.own
    }
}

/// What never changes about a unit.
#[derive(Clone, Debug)]
pub struct Profile<R: Parts> {
    /// Its side.
    pub side: Side,
    /// What players call its type.
    pub title: String,
    /// The strength that its unit began with.
    pub full: R::Strength,
    /// The enemy's points for each stand or figure lost.
    pub points: u8,
    /// The formations that it may take, the usual one first.
    pub formations: &'static [Formation],
    /// The number of its class of movers.
    pub gait: usize,
    /// Where it sets up or comes on, unless the scenario places it.
    pub zone: Option<Area>,
    /// Whether it may set up in a hiding place.
    pub may_hide: bool,
    /// The rule set's own.
    pub own: R::Kind,
}

impl<R: Parts> Deref for Profile<R> {
    type Target = R::Kind;

    #[inline]
    fn deref(&self) -> &R::Kind {
        &self.own
    }
}
