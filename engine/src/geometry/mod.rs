//! Exact geometry on the table, in hundredths of an inch.
//!
//! The origin is the south-west corner; `x` runs east and `y` north. Floats appear only in square
//! roots and quotients, which IEEE 754 rounds the same way on every platform.

mod base;
mod course;
mod distance;
mod facing;
mod footprint;
mod obstacles;
mod path;
mod point;
mod scale;

pub(crate) use base::Base;
pub(crate) use course::{Course, MOST_POSTS};
pub use distance::Distance;
pub use facing::Facing;
pub use footprint::{Face, Footprint};
pub(crate) use obstacles::Obstacles;
pub use path::Path;
pub use point::{Area, Point};
pub use scale::{Measure, Places, Scale};
