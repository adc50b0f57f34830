//! Scenario files: their keys, read in one pass into values and a list of faults.
//!
//! `file.rs` declares the keys that every rule set shares, and `setting.rs` and `tables.rs` check
//! them. Units are the battlefield's to read.

mod comments;
mod defaults;
mod faults;
mod file;
mod given;
mod keys;
mod reading;
mod schema;
mod setting;
mod sheet;
mod tables;
pub(crate) mod values;
mod vocabulary;

pub(crate) use comments::commented;
pub use defaults::TableValues;
pub use faults::Place;
pub(crate) use file::{File, Form, MOST_OBJECTIVES, MOST_UNITS, format};
pub use given::Given;
pub(crate) use keys::Key;
pub use keys::{Keyed, Keys, Value};
pub(crate) use reading::{Audits, Authored, Reading, rules_of, syntax_errors};
pub(crate) use schema::schema;
pub use setting::Setting;
pub(crate) use sheet::{Field, Sheet};
pub use tables::{Tables, UnitType};
pub(crate) use vocabulary::Vocabulary;
