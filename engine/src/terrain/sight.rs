//! Lines of sight.
//!
//! Sight runs from centre to centre. Woods and buildings block it, but a unit within an inch of
//! their edge sees out and is seen.
//!
//! Each outline of a hill is one contour. The inch inside it is the slope, and the rest is the top.
//! Ground that is higher than both units blocks sight. So does ground that is higher than one of
//! them, unless it is the hill that the other stands on.

use super::grid::{Grid, SQUARE, strides, within_an_inch};
use super::rows::Rows;
use super::{Feature, TerrainKind};
use crate::geometry::{Area, Distance, Facing, Footprint, Obstacles, Point};
use crate::memo::{Memo, next_serial, word};
use std::ops::ControlFlow::{Break, Continue};

thread_local! {
    static LINES: Memo<bool, 3, 4096> = const { Memo::new() };
}

/// What woods and buildings do to sight in a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Growth {
    Clear,
    /// Their outer inch.
    Edge,
    Thicket,
}

/// What a square does to sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Screen {
    growth: Growth,
    /// In half contours.
    height: u8,
    /// The height of the top of the highest contour in this square or the next. Squares make steps
    /// of a smooth outline, so a line has left a hill only when it is clear of these too.
    beside: u8,
}

fn screens(table: Area, ground: &Grid<TerrainKind>, contours: &Grid<u8>) -> Grid<Screen> {
    let rows = Rows::common();
    let thick = |point| rows[ground.at(point)].blocks_sight;
    let top = |point| contours.at(point).saturating_mul(2);
    Grid::new(table, |point| {
        let around = || within_an_inch().map(|offset| point + offset);
        let growth = match thick(point) {
            false => Growth::Clear,
            true if around().all(thick) => Growth::Thicket,
            true => Growth::Edge,
        };
        let here = top(point);
        if contours.probe(point).1 >= 2 {
            return Screen { growth, height: here, beside: here };
        }
        let slope = around().any(|near| top(near) < here);
        let next = around().filter(|near| near.within(point, Distance(SQUARE * 3 / 2)));
        Screen { growth, height: here - u8::from(slope), beside: next.map(top).fold(here, u8::max) }
    })
}

/// Most lines of sight miss every one of these, and need not be walked.
fn screen_boxes(table: Area, features: &[Feature]) -> Option<Obstacles> {
    let rows = Rows::common();
    let mut boxes = Obstacles::default();
    let mut screens = features
        .iter()
        .filter(|feature| rows[feature.kind].blocks_sight || rows[feature.kind].height > 0);
    let all_in = screens.all(|feature| {
        let bounds = feature.shape.bounds();
        let bounds = Area::spanning(table.clamp(bounds.min), table.clamp(bounds.max));
        let (centre, half) = (bounds.centre(), bounds.max - bounds.centre());
        let (half_width, half_depth) = (Distance(half.x), Distance(half.y));
        boxes.add(&Footprint { centre, facing: Facing::NORTH, half_width, half_depth }, true)
    });
    all_in.then_some(boxes)
}

/// All that blocks sight on one table.
#[derive(Debug)]
pub(super) struct Sight {
    screens: Grid<Screen>,
    /// A box round each feature that blocks sight, unless there are too many.
    screen_boxes: Option<Obstacles>,
    serial: u64,
}

impl Sight {
    pub(super) fn new(
        table: Area,
        features: &[Feature],
        ground: &Grid<TerrainKind>,
        contours: &Grid<u8>,
    ) -> Self {
        Self {
            screens: screens(table, ground, contours),
            screen_boxes: screen_boxes(table, features),
            serial: next_serial(),
        }
    }

    #[inline]
    pub(super) fn height(&self, point: Point) -> u8 {
        self.screens.at(point).height
    }

    /// Both points are on the table.
    #[inline]
    pub(super) fn sees(&self, a: Point, b: Point) -> bool {
        if a == b
            || self.screen_boxes.as_ref().is_some_and(|boxes| !boxes.bar(a, b, Distance(SQUARE)))
        {
            return true;
        }
        // Rounding depends on the direction of the walk, so both take the same one.
        let (a, b) = if (a.x, a.y) <= (b.x, b.y) { (a, b) } else { (b, a) };
        let downhill = || {
            let (from, to) = if self.height(a) >= self.height(b) { (a, b) } else { (b, a) };
            self.line_is_clear(from, to)
        };
        LINES.with(|lines| lines.get_or([self.serial, word(a), word(b)], downhill))
    }

    /// Walks the line of sight from its higher end.
    fn line_is_clear(&self, from: Point, to: Point) -> bool {
        let (start, floor) = (self.screens.at(from), self.height(to));
        // The highest ground that the line still clears. It falls as the line leaves each contour.
        let mut ceiling = start.height;
        let (mut came_out, mut went_in) = (false, false);
        let mut pass = |screen: Screen, _| {
            match screen.growth {
                Growth::Thicket => return Break(()),
                Growth::Clear if went_in => return Break(()),
                Growth::Clear => came_out = true,
                Growth::Edge => went_in = came_out,
            }
            ceiling = ceiling.min(screen.beside).max(floor);
            if screen.height > ceiling { Break(()) } else { Continue(()) }
        };
        pass(start, 0).is_continue()
            && self.screens.walk(from, to, strides(from, to), &mut pass).is_continue()
    }
}
