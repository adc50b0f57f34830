//! Scenario files: parsed into a raw form, then checked into a [`Board`](crate::Board).
//!
//! Everything but the units and the options is the same for every rule set.

mod audit;
mod comments;
mod faults;
mod form;
mod mend;
mod raw;
mod reader;
mod room;
mod schema;
mod unread;
mod values;

pub(crate) use audit::{Authored, audit};
pub(crate) use comments::commented;
pub use faults::Faults;
pub(crate) use faults::check;
pub(crate) use form::{Form, Key, Kind, key};
pub(crate) use mend::Mend;
pub(crate) use raw::{Header, RawScenario, RawSide};
pub(crate) use reader::Reader;
pub(crate) use room::crowding;
pub(crate) use schema::schema;
pub use unread::UnreadWeight;
pub(crate) use unread::unread_weights;
pub(crate) use values::{Bearing, Number, Numbers, RawPoint, RawTable};

/// The version of the scenario format that this build writes, and the newest that it reads.
pub(crate) const FORMAT: u32 = 1;
/// The largest scenario file, in megabytes.
pub(crate) const MAX_MEGABYTES: u64 = 2;
/// The most units on one side.
pub(crate) const MAX_UNITS_A_SIDE: usize = 500;
