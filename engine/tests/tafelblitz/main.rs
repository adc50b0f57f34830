//! Tafelblitz, clause by clause, through the engine's public items.
//!
//! Every expected value is worked out from `docs/rules/tafelblitz.md`; the sum is in a comment.

mod aircraft;
mod assault;
mod chart;
mod contact;
mod defence;
mod engineers;
mod fire;
mod fixture;
mod forecast;
mod hidden;
mod hiding_later;
mod hills;
mod menu;
mod mines;
mod movement;
mod odds;
mod opportunity;
mod rivers;
mod rulings;
mod scenario;
mod secrets;
mod smoke;
mod tables;
mod transport;
mod turn;
mod typed;
#[path = "../umpire/mod.rs"]
mod umpire;
mod upgrade;
mod victory;
mod works;
