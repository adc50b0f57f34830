//! The `sword` rules, clause by clause, through the engine's public items.
//!
//! Every expected value is worked out from `docs/rules/sword.md`; the sum is in a comment.

mod ammunition;
mod boats;
mod cards;
mod casualties;
mod charge;
mod fire;
mod fixture;
mod formation;
mod hidden;
mod hills;
mod jungle;
mod melee;
mod morale;
mod movement;
mod numbers;
mod odds;
mod palisade;
mod parties;
mod paths;
mod rescue;
mod rulings;
mod saves;
mod scenario;
mod tables;
mod turnless;
mod typed;
#[path = "../umpire/mod.rs"]
mod umpire;
mod victory;
mod wounded;
