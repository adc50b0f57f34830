//! Points, which double as the vectors between them, and upright rectangles.

use super::{Distance, Scale};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, Sub};

/// The nearest whole number to `value`, which is within ±4 million. Adding 1.5 × 2^23 leaves it in
/// the low bits, in two instructions where a cast takes eight.
#[inline]
pub(super) fn nearest(value: f32) -> i32 {
    const SHIFTER: f32 = 12_582_912.0;
    (value + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits()) as i32
}

/// A place on the table, in hundredths of an inch. In JSON it is `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Point {
    /// From the west edge.
    pub x: i32,
    /// From the south edge.
    pub y: i32,
}

impl Point {
    /// A point given in hundredths of an inch.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// A point given in whole inches.
    pub const fn inches(x: i32, y: i32) -> Self {
        Self::new(x * 100, y * 100)
    }

    /// The straight distance to `other`, rounded down.
    #[inline]
    pub fn distance(self, other: Self) -> Distance {
        // Adding 2^52 leaves the nearest whole number in the low bits, more cheaply than a cast.
        let root = (self.distance_squared(other) as f64).sqrt();
        Distance((root - 0.499_999_9 + 6_755_399_441_055_744.0).to_bits() as i32)
    }

    /// Whether `other` is no farther away than `reach`.
    #[inline]
    pub fn within(self, other: Self, reach: Distance) -> bool {
        self.distance_squared(other) <= reach.squared()
    }

    /// The square of the distance, which is enough to compare two by.
    #[inline]
    pub fn distance_squared(self, other: Self) -> i64 {
        (other - self).dot(other - self)
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    #[inline]
    pub(crate) fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    /// The point `by` along the line to `goal`. A negative `by` leads away from it.
    #[inline]
    pub fn toward(self, goal: Self, by: Distance) -> Self {
        let line = goal - self;
        let length = (line.dot(line) as f32).sqrt().max(1.0);
        self + line.scaled(by.0 as f32 / length)
    }

    #[inline]
    pub(crate) fn scaled(self, factor: f32) -> Self {
        Self::new(nearest(self.x as f32 * factor), nearest(self.y as f32 * factor))
    }

    /// The point of the segment from `a` to `b` that lies nearest.
    #[inline]
    pub fn nearest_on(self, a: Self, b: Self) -> Self {
        let line = b - a;
        let along = (self - a).dot(line) as f32 / line.dot(line).max(1) as f32;
        a + line.scaled(along.clamp(0.0, 1.0))
    }

    /// Where the segment from here to `end` meets the segment from `a` to `b`.
    #[inline]
    pub(crate) fn crossing(self, end: Self, a: Self, b: Self) -> Option<Self> {
        let (line, other) = (end - self, b - a);
        let whole = line.cross(other);
        let on_line = (a - self).cross(other) * whole.signum();
        let on_other = (a - self).cross(line) * whole.signum();
        let span = 0..=whole.abs();
        (whole != 0 && span.contains(&on_line) && span.contains(&on_other))
            .then(|| self + line.scaled(on_line as f32 / whole.abs() as f32))
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl From<[i32; 2]> for Point {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [i32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

/// Inches to one decimal, as a player types them: `12.5,30`; or as a [`Scale`] has it.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Scale::in_use().write_point(f, (*self).into())
    }
}

/// A rectangle with its sides along the table's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    /// The south-west corner.
    pub min: Point,
    /// The north-east corner.
    pub max: Point,
}

impl Area {
    /// The rectangle with these opposite corners.
    #[inline]
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        let min = Point::new(a.x.min(b.x), a.y.min(b.y));
        Self { min, max: Point::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        point.x >= self.min.x
            && point.x <= self.max.x
            && point.y >= self.min.y
            && point.y <= self.max.y
    }

    #[inline]
    pub(crate) fn meets(&self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// The middle.
    pub fn centre(&self) -> Point {
        Point::new((self.min.x + self.max.x) / 2, (self.min.y + self.max.y) / 2)
    }

    /// The nearest point inside.
    #[inline]
    pub fn clamp(&self, point: Point) -> Point {
        let x = point.x.min(self.max.x).max(self.min.x);
        Point::new(x, point.y.min(self.max.y).max(self.min.y))
    }

    /// The rectangle with `margin` taken off each side. It may be left empty.
    #[inline]
    pub(crate) fn shrunk(&self, margin: Point) -> Self {
        Self { min: self.min + margin, max: self.max - margin }
    }
}
