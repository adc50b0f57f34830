//! Plans: their files, their conditions, their words, and their place in a record.

mod conditions;
mod faults;
mod fixture;
mod reading;
mod records;
mod writing;
