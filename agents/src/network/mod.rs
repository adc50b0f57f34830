//! The network behind the `policy` and `zero` agents, in plain Rust.
//!
//! A [`Reader`] turns a side's view into a [`Position`]: tables of units, objectives and actions.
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

pub use forward::Pass;
pub use guide::Network;
pub use model::{Model, ModelError, WIDTHS};
pub use part::Part;
pub use playthrough::playthrough;
pub use position::{ACTION, BEHIND, FACTS, FEATURES, LINKS, OBJECTIVE, Position, TURNLESS, UNIT};
pub use reader::Reader;

pub use crate::rollouts::Rollouts;
pub use crate::value::Value;
