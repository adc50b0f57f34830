//! Many footprints tested at once, four to a vector.
//!
//! A menu tries a dozen moves against the same few neighbours, which was a third of a playout.
//! These are the sums of [`Footprint::overlaps`] and [`Footprint::crossed_by`], bit for bit, with
//! each point held as two 16-bit halves so that one instruction gives four dot products.

use super::facing::SHIFT;
use super::footprint::SLACK;
use super::{Distance, Footprint, Point};
use arrayvec::ArrayVec;
use bytemuck::cast;
use wide::{i16x8, i32x4};

/// Two 16-bit numbers in one lane.
#[inline]
fn pair(x: i32, y: i32) -> i32 {
    (x & 0xffff) | y << 16
}

#[inline]
fn pairs(x: i32x4, y: i32x4) -> i16x8 {
    cast((x & i32x4::splat(0xffff)) | y << 16_u32)
}

#[inline]
fn everywhere(x: i32, y: i32) -> i16x8 {
    cast(i32x4::splat(pair(x, y)))
}

#[derive(Clone, Copy, Debug, Default)]
struct Four {
    centre: [i32; 4],
    ahead: [i32; 4],
    right: [i32; 4],
    half_width: [i32; 4],
    half_depth: [i32; 4],
    radius: [i32; 4],
    /// All ones in each lane that holds a footprint, and in each that bars the way.
    filled: [i32; 4],
    barring: [i32; 4],
}

/// Up to 32 footprints. Whatever is tested against them must lie within 300 inches of each.
#[derive(Debug, Default)]
pub(crate) struct Obstacles {
    fours: ArrayVec<Four, 8>,
    count: usize,
    /// How many of the fours hold one that bars the way.
    barring: usize,
}

impl Obstacles {
    /// Adds one, if there is room. Add those that bar the way first.
    #[inline]
    pub(crate) fn add(&mut self, footprint: &Footprint, bars: bool) -> bool {
        let lane = self.count % 4;
        if lane == 0 && self.fours.try_push(Four::default()).is_err() {
            return false;
        }
        let (four, ahead) = (&mut self.fours[self.count / 4], footprint.facing.ahead());
        four.centre[lane] = pair(footprint.centre.x, footprint.centre.y);
        (four.ahead[lane], four.right[lane]) = (pair(ahead.x, ahead.y), pair(ahead.y, -ahead.x));
        four.half_width[lane] = footprint.half_width.0;
        four.half_depth[lane] = footprint.half_depth.0;
        four.radius[lane] = footprint.radius().0;
        (four.filled[lane], four.barring[lane]) = (-1, -i32::from(bars));
        self.count += 1;
        if bars {
            self.barring = self.fours.len();
        }
        true
    }

    /// Whether `footprint` overlaps any.
    #[inline]
    pub(crate) fn overlap(&self, footprint: &Footprint) -> bool {
        let (centre, radius) = (footprint.centre, i32x4::splat(footprint.radius().0 + 2));
        let (width, depth) = (footprint.half_width.0, footprint.half_depth.0);
        self.fours.iter().any(|four| {
            let line = cast::<_, i16x8>(four.centre) - everywhere(centre.x, centre.y);
            let reach = cast::<_, i16x8>(radius + cast::<_, i32x4>(four.radius));
            if !line.dot(line).simd_lt(reach.dot(reach)).any() {
                return false;
            }
            let ahead = footprint.facing.ahead();
            let (ours, theirs) = (
                [everywhere(ahead.x, ahead.y), everywhere(ahead.y, -ahead.x)],
                [cast::<_, i16x8>(four.ahead), cast(four.right)],
            );
            let turn =
                pairs(ours[0].dot(theirs[0]).abs() >> SHIFT, ours[0].dot(theirs[1]).abs() >> SHIFT);
            let (widths, depths) = (cast(four.half_width), cast(four.half_depth));
            let meets = |axis: i16x8, other: i16x8, own: i32x4| {
                ((line.dot(axis).abs() - turn.dot(other)) >> SHIFT)
                    .simd_lt(own - i32x4::splat(SLACK))
            };
            (meets(ours[0], pairs(depths, widths), i32x4::splat(depth))
                & meets(ours[1], pairs(widths, depths), i32x4::splat(width))
                & meets(theirs[0], everywhere(depth, width), depths)
                & meets(theirs[1], everywhere(width, depth), widths)
                & cast::<_, i32x4>(four.filled))
            .any()
        })
    }

    /// Whether the segment from `a` to `b` enters any that bars the way, grown by `margin`.
    #[inline]
    pub(crate) fn bar(&self, a: Point, b: Point, margin: Distance) -> bool {
        self.fours[..self.barring].iter().any(|four| {
            let local = |point: Point| {
                let line = everywhere(point.x, point.y) - cast::<_, i16x8>(four.centre);
                (line.dot(cast(four.right)) >> SHIFT, line.dot(cast(four.ahead)) >> SHIFT)
            };
            let ((ax, ay), (bx, by)) = (local(a), local(b));
            let grown = |half: [i32; 4]| cast::<_, i32x4>(half) + i32x4::splat(margin.0);
            let (width, depth) = (grown(four.half_width), grown(four.half_depth));
            let spans = |a: i32x4, b: i32x4, half: i32x4| {
                (a.simd_lt(half) | b.simd_lt(half)) & (a.simd_gt(-half) | b.simd_gt(-half))
            };
            let near = spans(ax, bx, width) & spans(ay, by, depth) & cast::<_, i32x4>(four.barring);
            near.any() && {
                let reach = pairs((by - ay).abs(), (bx - ax).abs()).dot(pairs(width, depth));
                (near & pairs(ax, ay).dot(pairs(by, -bx)).abs().simd_lt(reach)).any()
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn vectors_agree_with_the_plain_sums() {
        let mut rng = Rng::new(1);
        let (mut overlaps, mut crossings) = (0, 0);
        for _ in 0..50_000 {
            let (corner, spread) = (rng.between(0, 9000), [300, 1500, 15_000][rng.below(3)]);
            let mut footprint = || Footprint {
                centre: Point::new(
                    corner + rng.between(0, spread),
                    corner + rng.between(0, spread),
                ),
                facing: rng.between(0, 359).into(),
                half_width: Distance(rng.between(50, spread / 3)),
                half_depth: Distance(rng.between(50, 100 + spread / 10)),
            };
            let (mover, end, others) =
                (footprint(), footprint().centre, [(); 5].map(|()| footprint()));
            let (others, mut obstacles) = (&others[..rng.below(6)], Obstacles::default());
            assert!((0..).zip(others).all(|(index, other)| obstacles.add(other, index < 2)));

            let overlap = others.iter().any(|other| mover.overlaps(other));
            let bar = others
                .iter()
                .take(2)
                .any(|other| other.crossed_by(mover.centre, end, Distance(45)));
            assert_eq!(
                (obstacles.overlap(&mover), obstacles.bar(mover.centre, end, Distance(45))),
                (overlap, bar)
            );
            (overlaps, crossings) = (overlaps + u32::from(overlap), crossings + u32::from(bar));
        }
        assert!((10_000..40_000).contains(&overlaps) && (10_000..40_000).contains(&crossings));
    }
}
