//! Agents for Sandtable: baselines, scripted doctrines, Monte Carlo tree search and networks.
//!
//! Implement [`Agent`] to write your own, or name a built-in one with a [`Spec`].
//!
//! ```
//! use sandtable_agents::Spec;
//! use sandtable_engine::{Game, Menu, Rng, Scenario, sword::Sword};
//!
//! let game: Sword = Scenario::load("sword-skirmish")?.game()?;
//! let (side, mut menu) = (game.to_act().unwrap(), Menu::new());
//! let mut agent = "zero:sims=16".parse::<Spec>()?.agent(&game, side);
//! game.menu(&mut menu);
//! let order = agent.choose(game.view(side), &menu, &mut Rng::new(1));
//! assert!(game.view(side).check(&order).is_ok());
//! println!("{}", agent.reason());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod appraisal;
#[doc(hidden)]
pub mod drill;
#[doc(hidden)]
pub mod network;
#[doc(hidden)]
pub mod practice;
pub mod search;
#[doc(hidden)]
pub mod sparring;

mod adviser;
mod agent;
mod analyst;
mod battle;
mod catalogue;
mod commander;
mod distances;
mod doctrine;
mod executor;
mod experience;
mod greedy;
mod layer;
mod mcts;
mod openings;
mod planner;
mod playouts;
mod policy;
mod random;
mod rollouts;
mod senses;
mod spec;
mod stand;
mod study;
mod value;

pub use agent::Agent;
pub use analyst::{Advice, Analyst, Tried, analyst, build_analyst};
pub use battle::{Moves, Summary, battle, noted_battle, take_turn};
pub use catalogue::{Listing, catalogue, suited_doctrines};
pub use commander::Duties;
pub use doctrine::{Doctrine, idle_weight};
pub use planner::{Staff, staff};
pub use spec::{Spec, SpecError};
