//! Rule books, through the engine's public items. Expected values are worked out from `docs/books.md`.

mod attacks;
mod faults;
mod files;
mod fixture;
mod random_books;
mod turns;
