//! What these rules tell an agent besides forecasts: estimates of charges, the chores that a unit
//! should see to, and each unit's part in a rescue.
//!
//! All of it reads one side's picture and what both sides know, never a secret.

pub(super) mod chores;
pub(super) mod estimates;
pub(super) mod progress;
pub(super) mod rescue;
pub(super) mod trade;

mod hunt;
mod relief;
