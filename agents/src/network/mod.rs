//! The network behind `policy`, `zero` and the commander, in plain Rust.
//!
//! A reader turns a side's view into a [`Position`]: tables of units, objectives and actions.
//! A [`Pass`] puts that through a [`Model`], for a score for each action and a [`Value`].
//!
//! This module is open for the trainer, and is no part of the crate's interface.

mod actions;
mod forward;
mod guide;
mod model;
mod part;
mod playthrough;
mod position;
mod reader;
mod routes;
mod tasks;
mod uses;

pub use forward::Pass;
pub use model::{ALL_RULES, Model, ModelError, WIDTHS};
pub use part::Part;
pub use playthrough::playthrough;
pub use position::{
    ACTION, BEHIND, FACTS, FEATURES, FIRST_FEATURES, LINKS, MISSION, OBJECTIVE, Position, SETTING,
    UNIT,
};

pub use crate::value::Value;

pub(crate) use guide::{HEAT, Network};
pub(crate) use reader::{Hands, Reader};
pub(crate) use uses::{Use, Uses};

/// The merit of a plan that brings a whole game's value more than another.
pub(crate) const MERIT: f32 = 5.0;
