//! Scruby's African Colonial rules, clause by clause, through the engine's public items.
//!
//! Every expected value is worked out from `docs/rules/scruby.md`; the sum is in a comment.

mod ambush;
mod any_rulings;
mod charge;
mod chart;
mod fire;
mod fixture;
mod forecast;
mod formations;
mod melee;
mod morale;
mod movement;
mod natives;
mod odds;
mod old_saves;
mod rulings;
mod runners;
mod set_up;
mod tables;
mod terrain;
mod turn;
#[path = "../umpire/mod.rs"]
mod umpire;
mod victory;
