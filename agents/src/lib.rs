//! Agents for Sandtable: baselines, scripted doctrines, Monte Carlo tree search and networks.
//!
//! Implement [`Agent`] to write your own, or name a built-in one with a [`Spec`].

#[doc(hidden)]
pub mod appraisal;
#[doc(hidden)]
pub mod network;
pub mod search;

mod agent;
mod analyst;
mod doctrine;
mod greedy;
mod mcts;
mod playouts;
mod policy;
mod random;
mod rollouts;
mod spec;
mod stand;

pub use agent::Agent;
pub use analyst::Analyst;
pub use doctrine::Doctrine;
pub use spec::{Listing, Spec, SpecError, catalogue};
