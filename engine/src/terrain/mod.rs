//! The ground: what lies where, what it costs to cross, and what can be seen over it.
//!
//! Features are drawn as outlines and resolved to half-inch squares. Walls, palisades and gates stay
//! exact lines. What a kind of terrain does is a [`Row`] of data, so every kind works in every game.

mod atlas;
mod costs;
mod cover;
mod going;
mod grid;
mod ground;
mod kinds;
mod routes;
mod rows;
mod shape;
mod sight;
mod table;

pub use costs::Rates;
pub use going::{Fare, Gait, Going};
pub(crate) use grid::{Grid, lattice, squares, strides};
pub use ground::{Ground, Plot};
pub use kinds::{Feature, TerrainKind};
pub use routes::Detail;
pub use rows::{Cover, Row, Rows, Surface};
pub use shape::Shape;
pub use table::Terrain;

#[cfg(test)]
mod tests;
