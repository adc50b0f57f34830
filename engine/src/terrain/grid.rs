//! The table as half-inch squares, and fast walks across them.
//!
//! Each square knows how far its value stays the same in every direction, so a walk strides over
//! uniform ground and slows only near an edge.

use crate::geometry::{Area, Point};
use std::ops::ControlFlow;

/// The side of a square, in hundredths of an inch.
pub(crate) const SQUARE: i32 = 50;

/// A value for each square of the table.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    columns: usize,
    rows: usize,
    /// The value, and how many rings of squares around this one all share it.
    squares: Vec<(T, u8)>,
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Asks `value` about the middle of each square.
    pub(crate) fn new(table: Area, value: impl Fn(Point) -> T) -> Self {
        let (columns, rows) =
            ((table.max.x / SQUARE) as usize + 1, (table.max.y / SQUARE) as usize + 1);
        let middle = |index: usize| {
            let along = |squares: usize| squares as i32 * SQUARE + SQUARE / 2;
            // The last row and column hold only the table's very edge: they copy their neighbours.
            let inside = table.shrunk(Point::new(SQUARE / 2, SQUARE / 2));
            inside.clamp(Point::new(along(index % columns), along(index / columns)))
        };
        let squares = (0..columns * rows).map(|index| (value(middle(index)), u8::MAX)).collect();
        let mut grid = Self { columns, rows, squares };
        grid.measure_rings();
        grid
    }

    /// A chessboard distance transform: one sweep each way.
    fn measure_rings(&mut self) {
        let count = self.squares.len();
        for index in (0..count).chain((0..count).rev()) {
            let (column, row) = (index % self.columns, index / self.columns);
            let (value, mut rings) = self.squares[index];
            for y in row.saturating_sub(1)..(row + 2).min(self.rows) {
                for x in column.saturating_sub(1)..(column + 2).min(self.columns) {
                    let (other, theirs) = self.squares[y * self.columns + x];
                    rings = rings.min(if other == value { theirs.saturating_add(1) } else { 0 });
                }
            }
            self.squares[index].1 = rings;
        }
    }

    /// The value at `point`, and how far it surely holds. Off the table, the nearest edge answers.
    #[inline]
    pub(crate) fn probe(&self, point: Point) -> (T, i32) {
        let column = (point.x.max(0) as u32 / SQUARE as u32) as usize;
        let row = (point.y.max(0) as u32 / SQUARE as u32) as usize;
        let index = row.min(self.rows - 1) * self.columns + column.min(self.columns - 1);
        let (value, rings) = self.squares[index];
        (value, i32::from(rings))
    }

    #[inline]
    pub(crate) fn at(&self, point: Point) -> T {
        self.probe(point).0
    }

    /// Samples the segment at `strides` even steps after `from`, and hands `visit` each run of
    /// equal samples with its length. Strides must be no longer than a square along either axis.
    #[inline]
    pub(crate) fn walk<B>(
        &self,
        from: Point,
        to: Point,
        strides: i32,
        mut visit: impl FnMut(T, i32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let stride = (to - from).scaled(4096.0 / strides.max(1) as f32);
        let mut done = 0;
        while done < strides {
            let offset = Point::new((stride.x * (done + 1)) >> 12, (stride.y * (done + 1)) >> 12);
            let (value, rings) = self.probe(from + offset);
            let run = (rings + 1).min(strides - done);
            visit(value, run)?;
            done += run;
        }
        ControlFlow::Continue(())
    }
}

/// How many strides a walk between two points takes.
#[inline]
pub(crate) fn strides(from: Point, to: Point) -> i32 {
    let line = to - from;
    (line.x.abs().max(line.y.abs()) + SQUARE - 1) / SQUARE
}
