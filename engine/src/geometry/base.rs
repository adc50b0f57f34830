//! A base that lies square to the table, for rules in which facing has no effect.

use super::{Area, Distance, Facing, Footprint, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Base {
    pub(crate) centre: Point,
    /// From the centre to the north-east corner.
    pub(crate) half: Point,
}

impl Base {
    /// The box that covers an area.
    pub(crate) fn round(area: Area) -> Self {
        Self { centre: area.centre(), half: area.max - area.centre() }
    }

    /// The box of a footprint that faces north.
    #[inline]
    pub(crate) fn of(&Footprint { centre, half_width, half_depth, .. }: &Footprint) -> Self {
        Self { centre, half: Point::new(half_width.0, half_depth.0) }
    }

    pub(crate) fn point(centre: Point) -> Self {
        Self { centre, half: Point::default() }
    }

    #[inline]
    pub(crate) fn at(self, centre: Point) -> Self {
        Self { centre, ..self }
    }

    /// The room between the two along each axis; negative where they overlap.
    #[inline]
    fn clearance(self, other: Self) -> Point {
        let line = other.centre - self.centre;
        Point::new(line.x.abs(), line.y.abs()) - self.half - other.half
    }

    #[inline]
    fn excess(self, other: Self) -> Point {
        let clearance = self.clearance(other);
        Point::new(clearance.x.max(0), clearance.y.max(0))
    }

    /// The distance between the nearest edges. Every range is measured so.
    #[inline]
    pub(crate) fn gap(self, other: Self) -> Distance {
        Point::default().distance(self.excess(other))
    }

    /// Whether the [`gap`](Self::gap), which is rounded down, is at most `reach`.
    #[inline]
    pub(crate) fn within(self, other: Self, reach: Distance) -> bool {
        Point::default().distance_squared(self.excess(other)) < (reach + Distance(1)).squared()
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        let clearance = self.clearance(other);
        (clearance.x < 0) & (clearance.y < 0)
    }

    #[inline]
    pub(crate) fn lies_in(self, area: Area) -> bool {
        area.shrunk(self.half).contains(self.centre)
    }

    /// The base with `by` added all round.
    #[inline]
    pub(crate) fn grown(self, by: Distance) -> Self {
        Self { half: self.half + Point::new(by.0, by.0), ..self }
    }

    /// Where the centre of a base of size `half` would have it overlap this one.
    #[inline]
    pub(crate) fn barring(self, half: Point) -> Self {
        Self { half: self.half + half, ..self }
    }

    #[inline]
    pub(crate) fn area(self) -> Area {
        Area { min: self.centre - self.half, max: self.centre + self.half }
    }

    /// Whether the segment from `a` to `b` enters it.
    #[inline]
    pub(crate) fn crossed_by(self, a: Point, b: Point) -> bool {
        let (a, b, half) = (a - self.centre, b - self.centre, self.half);
        let spans = |a: i32, b: i32, half: i32| (a.min(b) < half) & (a.max(b) > -half);
        (spans(a.x, b.x, half.x) & spans(a.y, b.y, half.y))
            && a.cross(b).abs() <= Point::new((b.y - a.y).abs(), (b.x - a.x).abs()).dot(half)
    }

    /// Places where `mover` would touch this base: the nearest to it, then each side's middle.
    pub(crate) fn berths(self, mover: Self) -> [Point; 5] {
        let ring = self.barring(mover.half).grown(Distance(5));
        let (east, north) = (Point::new(ring.half.x, 0), Point::new(0, ring.half.y));
        let mut sides = [east, north, Point::default() - east, Point::default() - north]
            .map(|offset| self.centre + offset);
        sides.sort_unstable_by_key(|side| (side.distance_squared(mover.centre), side.x, side.y));
        [ring.area().clamp(mover.centre), sides[0], sides[1], sides[2], sides[3]]
    }

    pub(crate) fn footprint(self) -> Footprint {
        let (half_width, half_depth) = (Distance(self.half.x), Distance(self.half.y));
        Footprint { centre: self.centre, facing: Facing::NORTH, half_width, half_depth }
    }
}
