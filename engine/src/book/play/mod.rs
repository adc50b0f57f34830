//! The one set of rules that plays every book. Each file holds the mechanisms that its name suggests, and
//! takes its numbers from the chart.

mod activation;
mod aftermath;
mod ambush;
mod blows;
mod charge;
mod charge_odds;
mod estimates;
mod event;
mod fire_odds;
mod flight;
mod forecast;
mod limits;
mod load;
mod losses;
mod melee;
mod menu;
mod morale;
mod movement;
mod narrate;
mod odds;
mod order;
mod parties;
mod parts;
mod picture;
mod reaction;
mod reference;
mod retire;
mod rules;
mod rulings;
mod runners;
mod sequence;
mod state;
mod stride;
mod totals;
mod transport;
mod turn;
mod validate;
mod volley;
mod wording;

pub use event::{Cause, OwnEvent};
pub use order::OwnOrder;
pub use parts::{BookGame, BookRules, Event, Order};
