//! Battles, tournaments, ratings, studies and benchmarks for Sandtable's agents.
//!
//! Sides are unequal and dice are loud, so the unit of evidence is a pair: one seed, played twice
//! with the sides swapped. `examples/own_agent.rs` enters an agent of its own in a [`Tournament`].
//!
//! ```
//! use sandtable_engine::Scenario;
//! use sandtable_eval::Tournament;
//!
//! let entrants = vec!["doctrine".parse()?, "random".parse()?];
//! let report = Tournament::new(vec![Scenario::load("scruby-outpost")?], entrants).pairs(20).run()?;
//! assert!(report.pairings[0].low > 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bot;
pub mod ladder;
pub mod plans;
pub mod stats;
pub mod study;

mod bench;
mod clocked;
mod entrant;
mod entrant_error;
mod fingerprint;
mod pace;
mod tournament;
mod valuation;

pub use bench::{Bench, Rate, ScenarioSpeed, bench};
pub use entrant::Entrant;
pub use entrant_error::EntrantError;
pub use pace::{Pace, pace};
pub use sandtable_agents::{Summary, battle, take_turn};
pub use sandtable_engine::{Luck, schema};
pub use tournament::{
    Database, Pairing, Replayer, Report, SprtReport, StoredGame, Tournament, TournamentError,
};
pub use valuation::Valuation;
