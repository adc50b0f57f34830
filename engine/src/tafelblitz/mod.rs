//! Tafelblitz: the Eastern Front in platoons and companies, by Paul A. Koch (The Courier 84, 2002).
//!
//! Each file holds the rules that its name suggests. Numbers in comments are the clauses of
//! `docs/rules/tafelblitz.md`.

mod aircraft;
mod chart;
mod contact;
mod defence;
mod detours;
mod engineers;
mod errands;
mod estimates;
mod event;
mod fire;
mod forecast;
mod hidden;
mod load;
mod losses;
mod manoeuvres;
mod menu;
mod mines;
mod movement;
mod narrate;
mod odds;
mod opportunity;
mod order;
mod overrun;
mod parts;
mod picture;
mod planner;
mod reference;
mod rules;
mod rulings;
mod smoke;
mod state;
mod survival;
mod transport;
mod turn;
mod types;
mod units;
mod validate;
mod verbs;
mod wording;
mod works;

pub use event::{BridgeState, Method, OwnEvent};
pub use order::{Ammunition, OwnOrder};
pub use parts::{Event, Order, Tafelblitz, TafelblitzRules};
pub use rules::EDITION;
pub use survival::{Column, Fate};
pub use types::Shell;
