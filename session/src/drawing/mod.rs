//! The map as SVG. The page, the print-outs and `replay --svg` all use these same drawings.
//!
//! One unit of the drawing is a hundredth of an inch. North is up, so a point is drawn at `x, -y`.

pub(crate) mod counters;
mod ground;
pub(crate) mod lettering;
mod plan;
mod position;
pub(crate) mod spacing;
pub(crate) mod svg;
mod terrain;

pub(crate) use counters::counter;
pub(crate) use ground::ground;
pub(crate) use plan::plan;
pub(crate) use position::cloth;
pub use position::{STYLE, draw, overlaid, palette, planned, position, position_under};
pub(crate) use terrain::terrain;
