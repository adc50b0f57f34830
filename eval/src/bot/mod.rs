//! External bots: programs that play by JSON lines on their standard input and output.
//!
//! `docs/bots.md` gives the protocol. A bot gets one process for each game, and whatever goes wrong
//! with it costs that game and no more. What goes wrong with the harness costs it nothing.

#[doc(hidden)]
pub mod protocol;

mod agent;
mod briefing;
mod check;
mod countdown;
mod limits;
mod process;
mod program;
mod questions;
mod reaper;

pub(crate) use agent::Bot;
pub use check::{Checkup, check};
pub use limits::Limits;
pub(crate) use program::Program;
pub use protocol::PROTOCOL;
pub use reaper::{reap, watch_with};
