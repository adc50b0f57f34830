//! A move cut into stages of a quarter of an inch, at any of which something may stop it.

use super::{Base, Distance, Footprint, Path, Point};

const STAGE: i32 = 25;
/// Fire at a mover is weighed every this many stages, or farther apart on a very long move.
const STAGES_TO_A_POST: u16 = 4;
pub(crate) const MOST_POSTS: u16 = 48;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub(crate) start: Point,
    pub(crate) path: Path,
    lengths: [i32; Path::MAX_LEGS],
    /// The number of the last stage. The start is stage 0.
    pub(crate) stages: u16,
}

impl Course {
    #[inline]
    pub(crate) fn new(start: Point, path: Path) -> Self {
        let mut lengths = [0; Path::MAX_LEGS];
        for (length, (from, to)) in lengths.iter_mut().zip(path.legs(start)) {
            *length = from.distance(to).0;
        }
        let stages = ((lengths.iter().sum::<i32>() + STAGE - 1) / STAGE) as u16;
        Self { start, path, lengths, stages }
    }

    /// The leg that a stage lies on, and its point.
    #[inline]
    fn locate(&self, stage: u16) -> (usize, Point) {
        let mut left = i32::from(stage) * STAGE;
        for (leg, ((from, to), length)) in self.path.legs(self.start).zip(self.lengths).enumerate()
        {
            if left < length {
                return (leg, from + (to - from).scaled(left as f32 / length as f32));
            }
            left -= length;
        }
        (self.path.points().len() - 1, self.path.end())
    }

    #[inline]
    pub(crate) fn point(&self, stage: u16) -> Point {
        self.locate(stage).1
    }

    /// The path as far as a stage.
    pub(crate) fn cut(&self, stage: u16) -> Path {
        let (leg, end) = self.locate(stage);
        let mut points = self.path.points()[..leg].iter().copied().chain([end]);
        let first = Path::to(points.next().unwrap_or(end));
        points.fold(first, |path, point| path.then(point).unwrap_or(path))
    }

    /// The stages at which fire at a mover is weighed, the first and last among them.
    #[inline]
    pub(crate) fn posts(&self) -> impl Iterator<Item = u16> + use<> {
        let (last, stride) =
            (self.stages, self.stages.div_ceil(MOST_POSTS - 1).max(STAGES_TO_A_POST));
        (0..=last.div_ceil(stride)).map(move |post| (post * stride).min(last))
    }

    /// Whether a base of size `half` may come within `reach` of `other`. It is never wrongly false.
    #[inline]
    pub(crate) fn nears(&self, half: Point, other: Base, reach: Distance) -> bool {
        let around = other.barring(half).grown(reach + Distance(3));
        self.path.legs(self.start).any(|(from, to)| around.crossed_by(from, to))
    }

    /// The first stage from `first` on at which a base of size `half` is within `reach` of `other`.
    #[inline]
    pub(crate) fn meets(
        &self,
        first: u16,
        half: Point,
        other: Base,
        reach: Distance,
    ) -> Option<u16> {
        let met = |&stage: &u16| Base { centre: self.point(stage), half }.within(other, reach);
        self.nears(half, other, reach).then(|| (first..=self.stages).find(met))?
    }

    /// Whether the centre may come within `margin` of `ground`. It is never wrongly false.
    #[inline]
    pub(crate) fn grazes(&self, ground: &Footprint, margin: Distance) -> bool {
        self.path
            .legs(self.start)
            .any(|(from, to)| ground.crossed_by(from, to, margin + Distance(3)))
    }

    /// The first stage past `after` at which the centre passes into `ground` grown by `margin`.
    #[inline]
    pub(crate) fn enters(&self, after: u16, ground: &Footprint, margin: Distance) -> Option<u16> {
        if !self.grazes(ground, margin) {
            return None;
        }
        let inside = |stage| ground.within(self.point(stage), margin);
        (after..=self.stages).skip_while(|&stage| inside(stage)).find(|&stage| inside(stage))
    }
}
