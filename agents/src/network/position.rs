//! A side's view as tables of numbers. Nothing here names a map, and nothing reads past the view.
//!
//! Models are trained on these numbers. Their values follow the rules and the doctrines, but a change
//! to their meaning or their order needs a new [`FEATURES`], and a migration of stored models. New numbers
//! go at the end of a row.

use super::routes::{OF_A_WAY, OF_THE_WAYS};
use super::tasks::{OF_A_STEP, OF_A_TASK, OF_THOSE_SENT};
use crate::appraisal::{MANNER, OF_A_UNIT, OF_GROUND, TRAITS};
use crate::doctrine::{MEASURES, POINTS, ROLES};
use crate::senses::{EXPECTED, INTENTS, SURROUNDINGS};

/// The version of the features.
pub const FEATURES: u32 = 2;
/// The numbers in the facts, and in the row of a unit, an objective and an action, in version 1.
pub const FIRST_FEATURES: [usize; 4] = [
    20,
    20 + OF_A_UNIT,
    2 + OF_GROUND,
    STANDING + MEASURES + EXPECTED + 2 * OUTLOOK + ROLES + INTENTS,
];
/// The numbers about the whole battle. The first is the lead so far.
pub const FACTS: usize = FIRST_FEATURES[0] + 4 + MANNER + OF_THE_STORY;
/// The place among them of the flag for a battle in which the rules set a mission.
pub const MISSION: usize = FIRST_FEATURES[0];
/// The numbers in a unit's row. The first three are the side's gain if the unit is lost, its gain if
/// the unit is brought off, and whether the unit is its own.
pub const UNIT: usize = FIRST_FEATURES[1] + TRAITS + OF_A_WAY + OF_A_TASK;
/// The numbers in an objective's row. The first two are what it pays at the end, and until then.
pub const OBJECTIVE: usize = FIRST_FEATURES[2] + 1 + 2 * OF_THE_WAYS + OF_THOSE_SENT;
/// The numbers in an action's row.
pub const ACTION: usize = FIRST_FEATURES[3] + 3 + 2 * POINTS + OF_A_STEP;
/// The place in that row of its doctrine score, less the best on the menu.
pub const BEHIND: usize = 4;
/// An action names this many rows: its unit, its target and its objective.
pub const LINKS: usize = 3;
/// The numbers about the unit whose decision it is.
pub const SETTING: usize = crate::doctrine::SETTING;

// The parts of an action's row, besides its doctrine's measures and its role.
pub(super) const STANDING: usize = 6;
pub(super) const OUTLOOK: usize = SURROUNDINGS + 4;
/// The facts about events and victories.
pub(super) const OF_THE_STORY: usize = 9;

/// What the network is shown. Points are counted in telling leads, for the side whose view it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    /// The battle as a whole.
    pub facts: [f32; FACTS],
    /// Both sides' units.
    pub units: Vec<[f32; UNIT]>,
    /// The objectives that are held for points.
    pub objectives: Vec<[f32; OBJECTIVE]>,
    /// What the actions have in common.
    pub setting: [f32; SETTING],
    /// The menu, if there is a choice to make.
    pub actions: Vec<[f32; ACTION]>,
    /// For each action, the rows that it names, counted from 1; 0 for none.
    pub links: Vec<[u16; LINKS]>,
}

impl Default for Position {
    fn default() -> Self {
        let (units, objectives, actions, links) = Default::default();
        Self { facts: [0.0; FACTS], units, objectives, setting: [0.0; SETTING], actions, links }
    }
}
