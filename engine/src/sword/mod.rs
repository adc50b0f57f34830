//! Card-driven colonial skirmishes, figure by figure: a reconstructed base game in the manner of
//! The Sword and the Flame, the Landwehr Society's house rules (1996), and David Helber's The
//! Relief of Bungstarter Station (1999).
//!
//! Each file holds the rules that its name suggests. Numbers in comments are the clauses of
//! `docs/rules/sword.md`.

mod advantage;
mod advice;
mod ammunition;
mod attrition;
mod boats;
mod cards;
mod casualties;
mod charge;
mod chart;
mod deploy;
mod errands;
mod event;
mod field;
mod figures;
mod fire;
mod forecast;
mod formation;
mod fuel;
mod gates;
mod helpless;
mod hidden;
mod house;
mod judge;
mod load;
mod manoeuvres;
mod melee;
mod menu;
mod morale;
mod movement;
mod narrate;
mod odds;
mod order;
mod palisade;
mod parties;
mod parts;
mod picture;
mod reference;
mod rescue;
mod room;
mod rules;
mod rulings;
mod state;
mod stride;
mod targets;
mod throws;
mod trains;
mod troops;
mod units;
mod validate;
mod verbs;
mod victory;
mod wording;
mod wounded;

pub use event::{Fate, Load, OwnEvent, Test};
pub use figures::Figure;
pub use order::{How, OwnOrder, Part};
pub use parts::{Event, Order, Sword, SwordRules};
pub use rules::EDITION;
