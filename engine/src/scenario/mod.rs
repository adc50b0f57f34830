//! Scenario files: parsed into a raw form, then checked into a [`Board`](crate::Board).
//!
//! Everything but the units and the options is the same for every rule set.

mod check;
mod raw;
mod values;

pub(crate) use check::Reader;
pub(crate) use raw::{Header, RawScenario, RawSide};
pub(crate) use values::{Bearing, Number, RawPoint};

/// The version of the scenario format that this build writes, and the newest that it reads.
pub(crate) const FORMAT: u32 = 1;
/// The largest scenario file, in megabytes.
pub(crate) const MAX_MEGABYTES: u64 = 2;
/// The most units on one side.
pub(crate) const MAX_UNITS_A_SIDE: usize = 500;

/// A list of inline tables, as a generator writes it.
pub(crate) fn list(key: &str, items: &[String]) -> String {
    let items: String = items.iter().map(|item| format!("  {{ {item} }},\n")).collect();
    format!("{key} = [\n{items}]\n")
}
