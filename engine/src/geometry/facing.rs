//! Compass bearings in whole degrees, with tabulated sines.

use super::point::nearest;
use super::{Distance, Point};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Unit vectors are held multiplied by two to this power.
pub(super) const SHIFT: u32 = 14;

const COMPASS: [(&str, &str); 8] = [
    ("north", "n"),
    ("north-east", "ne"),
    ("east", "e"),
    ("south-east", "se"),
    ("south", "s"),
    ("south-west", "sw"),
    ("west", "w"),
    ("north-west", "nw"),
];

/// A Taylor series, so that the tables owe nothing to the platform's maths library.
const fn sine(degrees: f64) -> f64 {
    let radians = degrees * std::f64::consts::PI / 180.0;
    let (mut sum, mut term, mut power) = (0.0, radians, 1.0);
    while power < 60.0 {
        sum += term;
        term *= -radians * radians / ((power + 1.0) * (power + 2.0));
        power += 2.0;
    }
    sum
}

static AHEAD: [[i16; 2]; 360] = {
    const fn fixed(degrees: usize) -> i16 {
        let value = sine((degrees % 360) as f64) * (1 << SHIFT) as f64;
        (if value < 0.0 { value - 0.5 } else { value + 0.5 }) as i16
    }
    let mut table = [[0; 2]; 360];
    let mut degrees = 0;
    while degrees < 360 {
        table[degrees] = [fixed(degrees), fixed(degrees + 90)];
        degrees += 1;
    }
    table
};

/// The nearest degree to the angle whose tangent is `index / 128`.
static ARCTANGENT: [u8; 129] = {
    let mut table = [0; 129];
    let (mut index, mut degrees) = (0, 0);
    while index <= 128 {
        let boundary = degrees as f64 + 0.5;
        if index as f64 / 128.0 > sine(boundary) / sine(90.0 - boundary) {
            degrees += 1;
        } else {
            table[index] = degrees;
            index += 1;
        }
    }
    table
};

/// A bearing in degrees, clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "i32", into = "i32")]
pub struct Facing(u16);

impl Facing {
    /// Toward greater `y`.
    pub const NORTH: Self = Self(0);
    /// Toward greater `x`.
    pub const EAST: Self = Self(90);
    /// Toward smaller `y`.
    pub const SOUTH: Self = Self(180);
    /// Toward smaller `x`.
    pub const WEST: Self = Self(270);

    /// The bearing of `to` from `from`, to within a degree. A point is north of itself.
    #[inline]
    pub fn between(from: Point, to: Point) -> Self {
        let line = to - from;
        let (east, north) = (line.x.abs(), line.y.abs());
        let tangent = east.min(north) as f32 / east.max(north).max(1) as f32;
        let angle = u16::from(ARCTANGENT[(nearest(tangent * 128.0) as usize).min(128)]);
        let angle = if east > north { 90 - angle } else { angle };
        let angle = if line.y < 0 { 180 - angle } else { angle };
        Self(if line.x < 0 && angle > 0 { 360 - angle } else { angle })
    }

    /// Reads a compass point (`north-east`, `NE`) or a number of degrees.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase().replace([' ', '-'], "");
        let named = |&(long, short): &(&str, &str)| text == short || text == long.replace('-', "");
        match COMPASS.iter().position(named) {
            Some(point) => Some(Self(point as u16 * 45)),
            None => text.parse::<u16>().ok().filter(|&d| d <= 360).map(|d| Self(d % 360)),
        }
    }

    /// Degrees clockwise from north, below 360.
    pub fn degrees(self) -> u16 {
        self.0
    }

    /// The bearing after a clockwise turn.
    #[inline]
    pub fn turned(self, degrees: i32) -> Self {
        let sum = i32::from(self.0) + degrees % 360;
        Self((sum + 360 * (i32::from(sum < 0) - i32::from(sum >= 360))) as u16)
    }

    /// The smaller angle between two bearings, from 0 to 180.
    #[inline]
    pub fn angle_to(self, other: Self) -> u16 {
        let angle = self.0.abs_diff(other.0);
        angle.min(360 - angle)
    }

    #[inline]
    pub(super) fn ahead(self) -> Point {
        let [x, y] = AHEAD[usize::from(self.0)];
        Point::new(x.into(), y.into())
    }

    /// The vector that leads `right` to the right of this bearing and `forward` along it.
    #[inline]
    pub fn offset(self, right: Distance, forward: Distance) -> Point {
        let ahead = self.ahead();
        let round = |value: i32| (value + (1 << (SHIFT - 1))) >> SHIFT;
        Point::new(
            round(ahead.x * forward.0 + ahead.y * right.0),
            round(ahead.y * forward.0 - ahead.x * right.0),
        )
    }
}

impl From<i32> for Facing {
    #[inline]
    fn from(degrees: i32) -> Self {
        Self(degrees.rem_euclid(360) as u16)
    }
}

impl From<Facing> for i32 {
    fn from(facing: Facing) -> Self {
        facing.0.into()
    }
}

/// The nearest of the eight compass points.
impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(COMPASS[usize::from((self.0 + 22) / 45 % 8)].0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bearing_is_recovered_from_its_vector() {
        for degrees in 0..360 {
            let facing = Facing::from(degrees);
            let end = facing.offset(Distance::ZERO, Distance::inches(50));
            let radians = f64::from(degrees).to_radians();
            assert!((f64::from(end.x) - 5000.0 * radians.sin()).abs() < 1.0);
            assert!((f64::from(end.y) - 5000.0 * radians.cos()).abs() < 1.0);
            assert_eq!(Facing::between(Point::default(), end), facing);
        }
    }

    #[test]
    fn compass_points_are_read_however_they_are_spelt() {
        for text in ["NE", "north-east", " North East", "45"] {
            assert_eq!(Facing::parse(text), Some(Facing::from(45)));
        }
        assert_eq!(Facing::parse("361"), None);
    }
}
