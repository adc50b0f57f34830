//! Lines of sight.
//!
//! Sight runs from centre to centre. Hills, woods and buildings block it, but a unit within an
//! inch of their edge sees out and is seen. Two units on one hill see each other.

use super::grid::{Grid, SQUARE, strides};
use super::{Feature, Terrain, TerrainKind};
use crate::geometry::{Area, Distance, Facing, Footprint, Obstacles, Point};
use crate::memo::{Memo, word};
use std::ops::ControlFlow::{Break, Continue};

thread_local! {
    static LINES: Memo<bool, 3, 4096> = const { Memo::new() };
}

/// What a square does to sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Screen {
    Clear,
    /// The outer inch of a hill, wood or building.
    Edge,
    Hilltop,
    Thicket,
}

pub(super) fn screens(table: Area, ground: &Grid<TerrainKind>, hills: &Grid<bool>) -> Grid<Screen> {
    let thick = |point| {
        matches!(ground.at(point), TerrainKind::Woods | TerrainKind::Jungle | TerrainKind::Building)
    };
    let deep = |point: Point, inside: &dyn Fn(Point) -> bool| {
        Terrain::within_an_inch().all(|offset| inside(point + offset))
    };
    Grid::new(table, |point| {
        if thick(point) && deep(point, &thick) {
            Screen::Thicket
        } else if hills.at(point) && deep(point, &|point| hills.at(point)) {
            Screen::Hilltop
        } else if thick(point) || hills.at(point) {
            Screen::Edge
        } else {
            Screen::Clear
        }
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
        let (from, to) = if (a.x, a.y) <= (b.x, b.y) { (a, b) } else { (b, a) };
        let key = [self.serial, word(from), word(to)];
        LINES.with(|lines| lines.get_or(key, || self.line_is_clear(from, to, false)))
    }

    /// As [`sees`](Self::sees), but an observer anywhere on a hill looks down over all of it.
    pub(crate) fn overlooks(&self, observer: Point, target: Point) -> bool {
        self.sees(observer, target)
            || (self.screens.at(observer) != Screen::Clear
                && self.line_is_clear(observer, target, true))
    }

    fn line_is_clear(&self, from: Point, to: Point, over_own_hill: bool) -> bool {
        let (mut came_out, mut went_in, mut crossed_top) = (false, false, false);
        let mut pass = |screen, _| {
            match screen {
                Screen::Thicket => return Break(()),
                Screen::Clear if went_in => return Break(()),
                Screen::Clear => came_out = true,
                Screen::Edge => went_in = came_out,
                Screen::Hilltop => crossed_top |= came_out || !over_own_hill,
            }
            if crossed_top && came_out { Break(()) } else { Continue(()) }
        };
        pass(self.screens.at(from), 0).is_continue()
            && self.screens.walk(from, to, strides(from, to), &mut pass).is_continue()
    }
}
