//! A side's view as tables of numbers. Nothing here names a map, and nothing reads past the view.
//!
//! Models are trained on these numbers. Their values follow the rules and the doctrines, but a change
//! to their meaning or their order needs a new [`FEATURES`], and a migration of stored models.

use crate::appraisal::{OF_A_UNIT, OF_GROUND};
use crate::doctrine::{MEASURES, ROLES};
use crate::senses::{EXPECTED, INTENTS, SURROUNDINGS};

/// The version of the features.
pub const FEATURES: u32 = 1;
/// The numbers about the whole battle. The first is the lead so far.
pub const FACTS: usize = 20;
/// The place among them of the flag for a game without turns.
pub const TURNLESS: usize = 9;
/// The numbers in a unit's row. The first three are the side's gain if the unit is lost, its gain if
/// the unit is brought off, and whether the unit is its own.
pub const UNIT: usize = 20 + OF_A_UNIT;
/// The numbers in an objective's row. The first two are what it pays at the end, and until then.
pub const OBJECTIVE: usize = 2 + OF_GROUND;
/// The numbers in an action's row.
pub const ACTION: usize = STANDING + MEASURES + EXPECTED + 2 * OUTLOOK + ROLES + INTENTS;
/// The place in that row of its doctrine score, less the best on the menu.
pub const BEHIND: usize = 4;
/// An action names this many rows: its unit, its target and its objective.
pub const LINKS: usize = 3;

// The parts of an action's row, besides its doctrine's measures and its role.
pub(super) const STANDING: usize = 6;
pub(super) const OUTLOOK: usize = SURROUNDINGS + 4;

/// What the network is shown. Points are counted in telling leads, for the side whose view it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    /// The battle as a whole.
    pub facts: [f32; FACTS],
    /// Both sides' units.
    pub units: Vec<[f32; UNIT]>,
    /// The objectives that are held for points.
    pub objectives: Vec<[f32; OBJECTIVE]>,
    /// The menu, if there is a choice to make.
    pub actions: Vec<[f32; ACTION]>,
    /// For each action, the rows that it names, counted from 1; 0 for none.
    pub links: Vec<[u16; LINKS]>,
}
