//! What each side knows of where one unit hides.

use crate::geometry::Point;
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// What is known of a hidden unit. It is the default for any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub enum Secret {
    /// It hid out of the enemy's sight.
    Suspicion(Suspicion),
    /// The enemy saw where it hid.
    Trail(Trail),
}

/// Where a unit that hid out of sight may be. Every unit of every clone has one, so it is packed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub struct Suspicion {
    /// A bit for each site of its group where it may be, by what both sides have seen.
    pub sites: u64,
    /// Those that hidden enemies have searched. Only they know.
    pub unseen: u64,
    /// The hiding place that it has never left. Only its own side knows.
    pub place: Option<u8>,
    /// It has moved in secret, and the enemy knows that much.
    pub crept: bool,
}

/// A place where a unit is known to have hidden. It may have crept away since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    /// The place.
    pub at: Point,
    /// The enemy has looked there, and found nobody.
    pub cold: bool,
}

impl Default for Secret {
    fn default() -> Self {
        Self::Suspicion(Suspicion::default())
    }
}

impl Secret {
    pub(super) fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// Its sites. There are none if it left a trail.
    #[inline]
    pub fn suspicion(&self) -> Suspicion {
        if let Self::Suspicion(suspicion) = *self { suspicion } else { Suspicion::default() }
    }

    /// Changes them, unless it left a trail.
    #[inline]
    pub fn revise(&mut self, change: impl FnOnce(&mut Suspicion)) {
        if let Self::Suspicion(suspicion) = self {
            change(suspicion);
        }
    }

    /// Where it hid, if the enemy saw that.
    #[inline]
    pub fn trail(&self) -> Option<Trail> {
        if let Self::Trail(trail) = *self { Some(trail) } else { None }
    }

    /// The hiding place that it has never left.
    #[inline]
    pub fn place(&self) -> Option<u8> {
        self.suspicion().place
    }

    /// The sites where its enemy must still reckon with it.
    #[inline]
    pub fn untried(&self) -> u64 {
        self.suspicion().sites & !self.suspicion().unseen
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    #[serde(with = "crate::bits")]
    sites: u64,
    #[serde(with = "crate::bits")]
    unseen: u64,
    place: Option<u8>,
    #[serde(skip_serializing_if = "Not::not")]
    crept: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    trail: Option<Trail>,
}

impl From<Secret> for Stored {
    fn from(secret: Secret) -> Self {
        let Suspicion { sites, unseen, place, crept } = secret.suspicion();
        Self { sites, unseen, place, crept, trail: secret.trail() }
    }
}

impl From<Stored> for Secret {
    fn from(Stored { sites, unseen, place, crept, trail }: Stored) -> Self {
        trail.map_or(Self::Suspicion(Suspicion { sites, unseen, place, crept }), Self::Trail)
    }
}
