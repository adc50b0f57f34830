//! The table as half-inch squares, and fast walks across them.
//!
//! Each square knows how far its value stays the same toward each corner of the table, so a walk
//! strides over uniform ground, and slows only for an edge that lies ahead of it.

use crate::geometry::{Area, Point};
use std::ops::ControlFlow;

/// The side of a square, in hundredths of an inch.
pub(crate) const SQUARE: i32 = 50;

/// A value for each square of the table.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    columns: usize,
    rows: usize,
    /// The value, and how many squares onward all share it: to the north-east, north-west, south-east
    /// and south-west.
    squares: Vec<(T, [u8; 4])>,
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Asks `value` about the middle of each square.
    pub(crate) fn new(table: Area, mut value: impl FnMut(Point) -> T) -> Self {
        let (columns, rows) =
            ((table.max.x / SQUARE) as usize + 1, (table.max.y / SQUARE) as usize + 1);
        let middle = |index: usize| {
            let along = |squares: usize| squares as i32 * SQUARE + SQUARE / 2;
            // The last row and column hold only the table's very edge: they copy their neighbours.
            let inside = table.shrunk(Point::new(SQUARE / 2, SQUARE / 2));
            inside.clamp(Point::new(along(index % columns), along(index / columns)))
        };
        let squares = (0..columns * rows).map(|index| (value(middle(index)), [0; 4])).collect();
        let mut grid = Self { columns, rows, squares };
        (0..4).for_each(|quarter| grid.measure(quarter));
        grid
    }

    /// The value of each square.
    pub(super) fn values(&self) -> impl Iterator<Item = T> {
        self.squares.iter().map(|&(value, _)| value)
    }

    /// One sweep, back from the corner that a quarter looks toward.
    fn measure(&mut self, quarter: usize) {
        let (west, south) = (quarter & 1 == 1, quarter & 2 == 2);
        // A place, and its neighbour toward the corner; at the edge, it is its own.
        let along = |count: usize, down: bool| {
            (0..count).map(move |step| {
                let steps = [step, step.saturating_sub(1)];
                if down { steps } else { steps.map(|step| count - 1 - step) }
            })
        };
        for [row, next_row] in along(self.rows, south) {
            for [column, next_column] in along(self.columns, west) {
                let index = row * self.columns + column;
                let onward = [(row, next_column), (next_row, column), (next_row, next_column)];
                let onward = onward.map(|(row, column)| row * self.columns + column);
                let reaches = onward.into_iter().filter(|&next| next != index).map(|next| {
                    let (value, reach) = self.squares[next];
                    if value == self.squares[index].0 {
                        reach[quarter].saturating_add(1)
                    } else {
                        0
                    }
                });
                self.squares[index].1[quarter] = reaches.min().unwrap_or(u8::MAX);
            }
        }
    }

    /// Off the table, the nearest edge answers.
    #[inline]
    fn square(&self, point: Point) -> &(T, [u8; 4]) {
        let column = (point.x.max(0) as u32 / SQUARE as u32) as usize;
        let row = (point.y.max(0) as u32 / SQUARE as u32) as usize;
        &self.squares[row.min(self.rows - 1) * self.columns + column.min(self.columns - 1)]
    }

    /// The value at `point`, and for how many rings of squares around it that holds.
    #[inline]
    pub(crate) fn probe(&self, point: Point) -> (T, i32) {
        let &(value, [a, b, c, d]) = self.square(point);
        (value, a.min(b).min(c.min(d)).into())
    }

    /// The value at `from`, and for how many squares it holds on the way to `to`.
    #[inline]
    pub(crate) fn probe_toward(&self, from: Point, to: Point) -> (T, i32) {
        let (value, reach) = self.square(from);
        (*value, reach[quarter(to - from)].into())
    }

    #[inline]
    pub(crate) fn at(&self, point: Point) -> T {
        self.square(point).0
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
        let (mut done, quarter) = (0, quarter(stride));
        while done < strides {
            let offset = Point::new((stride.x * (done + 1)) >> 12, (stride.y * (done + 1)) >> 12);
            let (value, reach) = self.square(from + offset);
            let run = (i32::from(reach[quarter]) + 1).min(strides - done);
            visit(*value, run)?;
            done += run;
        }
        ControlFlow::Continue(())
    }
}

/// The offsets of the squares within an inch of one. An edge is as deep as these reach.
pub(super) fn within_an_inch() -> impl Iterator<Item = Point> {
    let block = (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y)));
    block.filter(|(x, y)| x * x + y * y <= 5).map(|(x, y)| Point::new(x * SQUARE, y * SQUARE))
}

/// The middle of each square that `area` touches, within `limits`.
pub(crate) fn squares(area: Area, limits: Area) -> impl Iterator<Item = Point> {
    let (min, max) = (limits.clamp(area.min), limits.clamp(area.max));
    let middles =
        |least: i32, most: i32| (least / SQUARE..=most / SQUARE).map(|at| at * SQUARE + SQUARE / 2);
    middles(min.y, max.y)
        .flat_map(move |y| middles(min.x, max.x).map(move |x| limits.clamp(Point::new(x, y))))
}

/// Points all over a table, `spacing` apart.
pub(crate) fn lattice(table: Area, spacing: i32) -> impl Iterator<Item = Point> {
    let (corner, first) = (table.max, spacing / 2);
    let row = move |y| (first..corner.x).step_by(spacing as usize).map(move |x| Point::new(x, y));
    (first..corner.y).step_by(spacing as usize).flat_map(row)
}

#[inline]
fn quarter(line: Point) -> usize {
    usize::from(line.x < 0) | usize::from(line.y < 0) << 1
}

/// How many strides a walk between two points takes.
#[inline]
pub(crate) fn strides(from: Point, to: Point) -> i32 {
    let line = to - from;
    (line.x.abs().max(line.y.abs()) + SQUARE - 1) / SQUARE
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn a_walk_finds_what_a_look_at_every_stride_would() {
        let (table, mut rng) =
            (Area::spanning(Point::default(), Point::inches(30, 20)), Rng::new(1));
        let mut point = || Point::new(rng.between(0, 3000), rng.between(0, 2000));
        let woods: Vec<_> = (0..8).map(|_| point()).collect();
        let grid = Grid::new(table, |at| woods.iter().position(|wood| wood.distance(at).0 < 250));
        for _ in 0..5000 {
            let (from, to, mut walked) = (point(), point(), Vec::new());
            let _ = grid.walk::<()>(from, to, strides(from, to), |value, run| {
                walked.extend(vec![value; run as usize]);
                ControlFlow::Continue(())
            });
            let stride = (to - from).scaled(4096.0 / strides(from, to).max(1) as f32);
            let look =
                |step| grid.at(from + Point::new((stride.x * step) >> 12, (stride.y * step) >> 12));
            assert_eq!(walked, Vec::from_iter((1..=strides(from, to)).map(look)));
        }
    }
}
