//! Lines of sight.
//!
//! Sight runs from centre to centre. Woods and buildings block it, but a unit within an inch of
//! their edge sees out and is seen.
//!
//! Each outline of a hill is one contour. The inch inside it is the slope, and the rest is the top.
//! Ground that is higher than both units blocks sight. So does ground that is higher than one of
//! them, unless it is the hill that the other stands on.

use super::grid::{Grid, SQUARE, strides};
use super::{Feature, Terrain, TerrainKind};
use crate::geometry::{Area, Distance, Facing, Footprint, Obstacles, Point};
use crate::memo::{Memo, word};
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
pub(super) struct Screen {
    growth: Growth,
    /// As [`Terrain::height`] gives it.
    height: u8,
    /// The height of the top of the highest contour in this square or the next. Squares make steps
    /// of a smooth outline, so a line has left a hill only when it is clear of these too.
    beside: u8,
}

pub(super) fn screens(
    table: Area,
    ground: &Grid<TerrainKind>,
    contours: &Grid<u8>,
) -> Grid<Screen> {
    let thick = |point| {
        matches!(ground.at(point), TerrainKind::Woods | TerrainKind::Jungle | TerrainKind::Building)
    };
    let top = |point| contours.at(point).saturating_mul(2);
    Grid::new(table, |point| {
        let around = || Terrain::within_an_inch().map(|offset| point + offset);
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
pub(super) fn screen_boxes(table: Area, features: &[Feature]) -> Option<Obstacles> {
    use TerrainKind::*;
    let mut boxes = Obstacles::default();
    let mut screens =
        features.iter().filter(|feature| matches!(feature.kind, Hill | Woods | Jungle | Building));
    let all_in = screens.all(|feature| {
        let bounds = feature.shape.bounds();
        let bounds = Area::spanning(table.clamp(bounds.min), table.clamp(bounds.max));
        let (centre, half) = (bounds.centre(), bounds.max - bounds.centre());
        let (half_width, half_depth) = (Distance(half.x), Distance(half.y));
        boxes.add(&Footprint { centre, facing: Facing::NORTH, half_width, half_depth }, true)
    });
    all_in.then_some(boxes)
}

impl Terrain {
    /// The offsets of the squares within an inch of one. An edge is as deep as these reach.
    pub(crate) fn within_an_inch() -> impl Iterator<Item = Point> {
        let block = (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y)));
        block.filter(|(x, y)| x * x + y * y <= 5).map(|(x, y)| Point::new(x * SQUARE, y * SQUARE))
    }

    /// How high the ground is at `point`, in half contours: 0 on the plain, 1 on a hill's slope, 2
    /// on its top, 3 on the slope of a second contour, and so on.
    #[inline]
    pub fn height(&self, point: Point) -> u8 {
        self.screens.at(point).height
    }

    /// Whether the line between units at `a` and `b` passes over the heads of troops that stand
    /// between them at `below`: it does if either unit is on higher ground than they are.
    #[inline]
    pub fn passes_over(&self, a: Point, b: Point, below: Point) -> bool {
        self.height(a).max(self.height(b)) > self.height(below)
    }

    /// Whether units at `a` and `b` see each other.
    #[inline]
    pub fn sees(&self, a: Point, b: Point) -> bool {
        let (a, b) = (self.table.clamp(a), self.table.clamp(b));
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
