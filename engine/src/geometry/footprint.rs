//! The rectangle of table that a unit stands on.

use super::facing::SHIFT;
use super::{Area, Distance, Facing, Point};
use serde::{Deserialize, Serialize};

/// Rounding may push two touching rectangles this far into each other.
pub(super) const SLACK: i32 = 4;

/// One of a unit's four sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Face {
    /// The way it faces.
    Front,
    /// Its right flank.
    Right,
    /// Its back.
    Rear,
    /// Its left flank.
    Left,
}

impl Face {
    /// Its name for players.
    pub fn name(self) -> &'static str {
        ["front", "right flank", "rear", "left flank"][self as usize]
    }
}

/// A rectangle at any bearing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Footprint {
    /// The middle, from which moves and sight are measured.
    pub centre: Point,
    /// The way the front looks.
    pub facing: Facing,
    /// From the centre to a flank.
    pub half_width: Distance,
    /// From the centre to the front.
    pub half_depth: Distance,
}

impl Footprint {
    /// `point` as the unit sees it: `x` to its right, `y` ahead of its centre.
    #[inline]
    pub(crate) fn local(&self, point: Point) -> Point {
        let (line, ahead) = (point - self.centre, self.facing.ahead());
        Point::new((line.cross(ahead) >> SHIFT) as i32, (line.dot(ahead) >> SHIFT) as i32)
    }

    /// How far `point` lies beyond the flanks and beyond the front or rear.
    #[inline]
    fn excess(&self, point: Point) -> Point {
        let local = self.local(point);
        let beside = local.x.abs() - self.half_width.0;
        Point::new(beside.max(0), (local.y.abs() - self.half_depth.0).max(0))
    }

    /// The distance from the nearest edge to `point`; nothing if it is inside.
    #[inline]
    pub fn distance(&self, point: Point) -> Distance {
        Point::default().distance(self.excess(point))
    }

    /// Whether some part lies within `reach` of `point`.
    #[inline]
    pub fn within(&self, point: Point, reach: Distance) -> bool {
        Point::default().within(self.excess(point), reach)
    }

    /// The side that `point` lies off. Lines at 45° from the corners part the sides.
    #[inline]
    pub fn face_toward(&self, point: Point) -> Face {
        let local = self.local(point);
        if local.y.abs() - self.half_depth.0 >= local.x.abs() - self.half_width.0 {
            if local.y >= 0 { Face::Front } else { Face::Rear }
        } else if local.x > 0 {
            Face::Right
        } else {
            Face::Left
        }
    }

    /// The same rectangle, described as if `face` were its front.
    #[inline]
    pub fn fronting(&self, face: Face) -> Self {
        let facing = self.facing.turned(90 * face as i32);
        match face {
            Face::Front | Face::Rear => Self { facing, ..*self },
            _ => Self { facing, half_width: self.half_depth, half_depth: self.half_width, ..*self },
        }
    }

    /// The middle of the front edge.
    #[inline]
    pub fn front(&self) -> Point {
        self.centre + self.facing.offset(Distance::ZERO, self.half_depth)
    }

    /// The same rectangle somewhere else.
    #[inline]
    pub fn at(&self, centre: Point) -> Self {
        Self { centre, ..*self }
    }

    /// The point of the rectangle that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Point) -> Point {
        let (local, width, depth) = (self.local(point), self.half_width.0, self.half_depth.0);
        let (right, forward) = (local.x.clamp(-width, width), local.y.clamp(-depth, depth));
        self.centre + self.facing.offset(Distance(right), Distance(forward))
    }

    /// The places where it could stand squarely against one `face` of `target`: first straight
    /// ahead of where it is, with as many files in contact as can be; then at either end of the face.
    pub fn berths(self, target: &Self, face: Face) -> impl Iterator<Item = Self> + use<> {
        let target = target.fronting(face);
        let play = (target.half_width - self.half_width).0.abs();
        let corner = (target.half_width + self.half_width).0 - 100;
        let nearest = target.local(self.centre).x;
        let end = if nearest < 0 { -corner } else { corner };
        let facing = target.facing.turned(180);
        [nearest.clamp(-play, play), end / 2, end, -end / 2, -end].into_iter().map(move |along| {
            let offset = target.facing.offset(Distance(along), target.half_depth + self.half_depth);
            Self { centre: target.centre + offset, facing, ..self }
        })
    }

    /// Places for it in `area`: where it is, then in rings an inch apart, out to `inches`.
    pub(crate) fn places_around(self, area: Area, inches: i32) -> impl Iterator<Item = Self> {
        let inside = area.shrunk(self.extent());
        let rings = (0..=inches).flat_map(move |ring| {
            let points = (4 * ring).max(1);
            (0..points).map(move |point| {
                let bearing = self.facing.turned(180 + 360 * point / points);
                bearing.offset(Distance::ZERO, Distance::inches(ring))
            })
        });
        rings.map(move |offset| self.at(inside.clamp(self.centre + offset)))
    }

    /// Places for it all over `area`, half an inch apart.
    pub(crate) fn places_in(self, area: Area) -> impl Iterator<Item = Self> {
        let Area { min, max } = area.shrunk(self.extent());
        let across = move |y| (min.x..=max.x).step_by(50).map(move |x| Point::new(x, y));
        (min.y..=max.y).step_by(50).flat_map(across).map(move |at| self.at(at))
    }

    /// Places for it in `area` at `spot` or, should that be taken, beside or behind whoever is there.
    #[inline]
    pub(crate) fn places_by(self, spot: Point, area: Area) -> [Self; 4] {
        let elbow_room = Distance::inches(1);
        let aside = self.facing.offset(self.half_width * 2 + elbow_room, Distance::ZERO);
        let back = self.facing.turned(180).offset(Distance::ZERO, self.half_depth * 2 + elbow_room);
        let inside = area.shrunk(self.extent());
        [spot, spot + aside, spot - aside, spot + back].map(|at| self.at(inside.clamp(at)))
    }

    /// The radius of a circle that holds the rectangle, a little generous to spare a root.
    #[inline]
    pub fn radius(&self) -> Distance {
        self.half_width.max(self.half_depth) + self.half_width.min(self.half_depth) / 2
    }

    /// How far it reaches from its centre along the table's axes.
    #[inline]
    pub(crate) fn extent(&self) -> Point {
        let ahead = self.facing.ahead();
        let (x, y, width, depth) =
            (ahead.x.abs(), ahead.y.abs(), self.half_width.0, self.half_depth.0);
        Point::new((x * depth + y * width) >> SHIFT, (y * depth + x * width) >> SHIFT)
    }

    /// Whether all of it lies inside `area`.
    #[inline]
    pub fn lies_in(&self, area: Area) -> bool {
        let reach = (self.half_width + self.half_depth).0;
        area.shrunk(Point::new(reach, reach)).contains(self.centre)
            || area.shrunk(self.extent()).contains(self.centre)
    }

    /// The widest gap between two rectangles along any of their axes; negative if they overlap.
    pub fn gap(&self, other: &Self) -> Distance {
        let (ours, theirs) = (self.facing.ahead(), other.facing.ahead());
        let (cos, sin) = (ours.dot(theirs).abs() >> SHIFT, ours.cross(theirs).abs() >> SHIFT);
        let line = other.centre - self.centre;
        let along = |axis: Point, a: &Self, b: &Self| {
            let (width, depth) = (i64::from(b.half_width.0), i64::from(b.half_depth.0));
            let ahead = (line.dot(axis).abs() - depth * cos - width * sin) >> SHIFT;
            let beside = (line.cross(axis).abs() - depth * sin - width * cos) >> SHIFT;
            (ahead as i32 - a.half_depth.0).max(beside as i32 - a.half_width.0)
        };
        Distance(along(ours, self, other).max(along(theirs, other, self)))
    }

    /// Whether two rectangles share ground. Touching is not overlapping.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let reach = self.half_width + self.half_depth + other.half_width + other.half_depth;
        self.centre.within(other.centre, reach) && self.gap(other).0 < -SLACK
    }

    /// Whether the segment from `a` to `b` enters the rectangle grown by `margin`.
    #[inline]
    pub fn crossed_by(&self, a: Point, b: Point, margin: Distance) -> bool {
        let (span, reach) =
            (Area::spanning(a, b), self.half_width.0 + self.half_depth.0 + 2 * margin.0.max(0) + 2);
        if !span.shrunk(Point::new(-reach, -reach)).contains(self.centre) {
            return false;
        }
        let (a, b) = (self.local(a), self.local(b));
        let (width, depth) = ((self.half_width + margin).0, (self.half_depth + margin).0);
        let line = b - a;
        let reach = Point::new(line.y.abs(), line.x.abs()).dot(Point::new(width, depth));
        (a.x.min(b.x) < width)
            & (a.x.max(b.x) > -width)
            & (a.y.min(b.y) < depth)
            & (a.y.max(b.y) > -depth)
            & (a.cross(b).abs() < reach)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn company(x: i32, y: i32, degrees: i32) -> Footprint {
        Footprint {
            centre: Point::new(x, y),
            facing: degrees.into(),
            half_width: Distance(200),
            half_depth: Distance(100),
        }
    }

    #[test]
    fn touching_is_not_overlapping() {
        assert!(!company(0, 0, 0).overlaps(&company(0, 200, 180)));
        assert!(company(0, 0, 0).overlaps(&company(0, 190, 180)));
        assert_eq!(company(0, 0, 0).gap(&company(350, 0, 90)), Distance(50));
    }

    #[test]
    fn the_front_fans_out_from_the_corners() {
        let east = company(0, 0, 90);
        assert_eq!(east.face_toward(Point::new(500, 590)), Face::Front);
        assert_eq!(east.face_toward(Point::new(500, 610)), Face::Left);
        assert_eq!(east.face_toward(Point::new(0, -300)), Face::Right);
        assert_eq!(east.face_toward(Point::new(-300, 0)), Face::Rear);
    }

    #[test]
    fn crossing_agrees_with_walking_the_segment() {
        let mut rng = Rng::new(1);
        let mut crossings = 0;
        for _ in 0..2000 {
            let mut point = || Point::new(rng.between(-600, 600), rng.between(-600, 600));
            let (a, b) = (point(), point());
            let unit = company(0, 0, rng.between(0, 359));
            let walked = (0..=500).map(|step| a + (b - a).scaled(step as f32 / 500.0));
            if walked.into_iter().any(|point| unit.within(point, Distance::ZERO)) {
                crossings += 1;
                assert!(unit.crossed_by(a, b, Distance(5)));
            } else {
                assert!(!unit.crossed_by(a, b, Distance(-5)));
            }
        }
        assert!(crossings > 300);
    }
}
