//! One thing for a group to do: what, where, from when, and how.

use super::{Condition, Site};
use crate::geometry::Distance;
use crate::{Posture, UnitId};
use serde::{Deserialize, Serialize};

/// The verb of a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Duty {
    /// Go to a place. It is done on arrival.
    March,
    /// Take a place, and fight whoever is in the way. It is done when the place is taken.
    Seize,
    /// Keep a place or, with none, the ground that it is on.
    Hold,
    /// Cover a place with fire, from a distance.
    Support,
    /// Lie in wait, hidden if it can be, until the enemy is close. It is done when it is sprung.
    Ambush,
    /// Delay the enemy before a place, and give ground before he can close.
    Screen,
    /// Wait at a place, and counter-attack when the side's ground is threatened.
    Reserve,
    /// Stay between the enemy and its `targets` or, with none, the side's trains.
    Escort,
    /// Attack its `targets` or, with none, the nearest enemy. It is done when they are gone.
    Hunt,
    /// Leave the table at a place or, with none, by the nearest exit.
    Exit,
    /// Blow the bridge at a place. It is done when the bridge is down.
    Demolish,
    /// Break off, and go back to a place or, with none, away from the enemy. It is done on arrival.
    Withdraw,
}

impl Duty {
    /// Each by its word in a file.
    pub const NAMES: [(&str, Self); 12] = [
        ("march", Self::March),
        ("seize", Self::Seize),
        ("hold", Self::Hold),
        ("support", Self::Support),
        ("ambush", Self::Ambush),
        ("screen", Self::Screen),
        ("reserve", Self::Reserve),
        ("escort", Self::Escort),
        ("hunt", Self::Hunt),
        ("exit", Self::Exit),
        ("demolish", Self::Demolish),
        ("withdraw", Self::Withdraw),
    ];

    /// Its word.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Whether it means nothing without a place.
    pub fn needs_a_site(self) -> bool {
        matches!(self, Self::March | Self::Seize | Self::Support | Self::Demolish)
    }
}

/// How readily troops close with the enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Nerve {
    /// Only at long odds in their favour.
    Cautious,
    /// When it should pay.
    #[default]
    Steady,
    /// Whenever there is a fair chance.
    Bold,
}

/// One task of a group's. What is `None` is left to the troops' own judgement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Task {
    /// What to do.
    #[serde(rename = "do")]
    pub duty: Duty,
    /// Where.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Site>,
    /// It starts when this holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<Condition>,
    /// The enemies to hunt, or the friends to escort.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<UnitId>,
    /// Hold fire until the enemy is this near.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fire_within: Option<Distance>,
    /// On the way, halt to fight an enemy who is this near, while there is time. At 0, never halt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engage_within: Option<Distance>,
    /// The formation to keep, for troops who have it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formation: Option<Posture>,
    /// How readily to close.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nerve: Option<Nerve>,
    /// Whether the quick wait for the slow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub together: Option<bool>,
    /// Whether to go by carrier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ride: Option<bool>,
    /// The troops fight for their objective as their doctrine thinks best, and the rest of the task's
    /// instructions are not heeded.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub free_hand: bool,
}

impl Task {
    /// A task with nothing but its verb and its place.
    pub fn new(duty: Duty, at: Option<Site>) -> Self {
        let (when, fire_within, engage_within, formation, nerve, together, ride) =
            Default::default();
        let targets = Vec::new();
        Self {
            duty,
            at,
            when,
            targets,
            fire_within,
            engage_within,
            formation,
            nerve,
            together,
            ride,
            free_hand: false,
        }
    }

    /// The same, starting when a condition holds.
    pub fn when(self, condition: Condition) -> Self {
        Self { when: Some(condition), ..self }
    }
}
