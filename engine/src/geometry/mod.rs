//! Exact geometry on the table, in hundredths of an inch.
//!
//! The origin is the south-west corner; `x` runs east and `y` north. Floats appear only in square
//! roots and quotients, which IEEE 754 rounds the same way on every platform.

mod distance;
mod facing;
mod footprint;
mod obstacles;
mod path;
mod point;

pub use distance::Distance;
pub use facing::Facing;
pub use footprint::{Face, Footprint};
pub(crate) use obstacles::Obstacles;
pub use path::Path;
pub use point::{Area, Point};
