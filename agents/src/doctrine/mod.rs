//! Doctrines: historical ways of fighting, written on the tactical picture.
//!
//! A doctrine gives each unit a role and an objective, then scores every action on its menu. It
//! reads troops, ground and objectives, never a scenario's name or its rule set.

mod commander;
mod impressions;
mod instinct;
mod objectives;
mod role;
mod scorer;
mod situation;
mod suitability;
mod terms;
mod trial;
mod weights;

pub use commander::Doctrine;
pub use trial::idle_weight;

pub(crate) use commander::{SET_UP_NOISE, TEMPERATURE};
pub(crate) use impressions::{DEED, OFF_THE_MENU, POINTS, SETTING};
pub(crate) use instinct::{Impression, OUTPUT};
pub(crate) use objectives::TOKEN_FORCE;
pub(crate) use role::ROLES;
pub(crate) use suitability::{army_number, suits, usual};
pub(crate) use terms::MEASURES;
pub(crate) use weights::{BUILT_IN, Shape, Style};

#[cfg(test)]
mod tests;
