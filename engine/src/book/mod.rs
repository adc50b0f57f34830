//! Rule books: TOML files that choose mechanisms and fill in their numbers. `docs/books.md` is their manual.
//!
//! `shelf` and `files` find a book's text, and `layers` lays it over the books that it extends. `format`
//! reads it into a flat chart, and `play` is the one set of rules that plays every chart. `page` puts a
//! chart into words.

mod files;
mod format;
mod intern;
mod layers;
mod page;
mod play;
mod shelf;

pub use crate::battlefield::Formation;
pub use crate::mechanisms::hits::Faces;
pub(crate) use files::{
    among, as_recorded, enclose, enclose_from, is_path, lend, open, open_among, path_in,
};
pub use play::{BookGame, BookRules, Cause, Event, Order, OwnEvent, OwnOrder};
pub(crate) use shelf::built_in;
pub use shelf::{Book, TroopEntry};
