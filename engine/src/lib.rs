//! A deterministic rules engine for tabletop miniatures wargames.
//!
//! A [`Game`] lists legal actions and steps; a [`Wargame`] adds the tactical picture. Chance comes
//! from outside, through [`Dice`], and agents see only their side's [`View`].
//!
//! ```
//! use sandtable_engine::{Game, Menu, Rng, Scenario, SeededDice, scruby::Scruby};
//!
//! let mut game: Scruby = Scenario::load("scruby-outpost")?.game()?;
//! let (mut menu, mut rng, mut dice) = (Menu::new(), Rng::new(1), SeededDice::new(2));
//! while game.to_act().is_some() {
//!     game.menu(&mut menu);
//!     game.step(&menu[rng.below(menu.len())].order, &mut dice, &mut ())?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod battlefield;
pub mod book;
pub mod calibration;
pub mod files;
pub mod generator;
pub mod geometry;
#[doc(hidden)]
pub mod mean;
pub mod names;
pub mod plan;
pub mod schema;
pub mod story;
pub mod sword;
pub mod tafelblitz;
pub mod terrain;

mod bits;
mod board;
mod bounded;
mod check;
mod deck;
mod dice;
mod digest;
mod display;
mod doctrine_settings;
mod edition;
mod errand;
mod error;
mod estimate;
mod forecast;
mod game;
mod gesture;
mod luck;
mod mark;
mod mechanisms;
mod memo;
mod menu;
mod picture;
mod record;
mod reference;
mod refusal;
mod registry;
mod rng;
mod rule_set;
mod ruling;
mod scenario;
mod side;
mod source;
mod stride;
mod unit_info;
mod view;
mod wargame;

pub use board::{Board, Force, Goal, Hiding, HidingPlace, Objective};
pub use book::Book;
pub use check::Faults;
pub use deck::{Card, Deck};
pub use dice::{Dice, Purpose, ScriptedDice, SeededDice, Throw};
pub use digest::Digest;
pub use display::{Badge, Cloth, Fought, Gist, Happening, Presentation, Status, Symbol};
#[doc(hidden)]
pub use doctrine_settings::DoctrineSettings;
pub use edition::Edition;
pub use errand::{Chore, Concern, Errand, Errands, Mission};
pub use error::Error;
pub use forecast::{Forecast, Toll};
pub use game::{Game, Outcome, Sink, StepError, View};
pub use gesture::{Gesture, Takes, Usage};
pub use luck::Luck;
pub use mark::{Mark, MarkKind};
pub use menu::{Action, Intent, IntentKind, Key, MENU_CAP, Menu};
pub use picture::Picture;
pub use record::{Entry, Forfeit, Record, RecordFile, Ruled, Step};
pub use reference::{Listing, Models};
pub use refusal::Refusal;
pub use registry::{Scenario, Visitor, armies, army, generated_name, is_rule_set, odds, rule_sets};
pub use rng::{Rng, derive_seed};
pub use rule_set::{Odds, OddsQuery, RuleSet};
pub use ruling::{Morale, Ruling};
pub use scenario::TableValues;
pub use side::{Presence, Side, UnitId};
pub use source::{Source, printable};
pub use stride::Stride;
pub use unit_info::{Arm, Kit, Posture, UnitInfo};
pub use wargame::{Standing, Wargame};

/// Jack Scruby's African Colonial game, 1880–1910 (Soldier Factory News, 1974). It is a [`book`], so its games
/// have the type that those of every book have.
pub mod scruby {
    pub use crate::book::{BookGame as Scruby, Cause, Event, Formation, Order, OwnEvent, OwnOrder};
}
