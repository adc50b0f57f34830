//! Puts moves on a menu: each is planned, fitted among the other units, and left out if it repeats another.

use super::mover::Errand;
use super::{Formation, Manner, Mover, Moving, Order};
use crate::geometry::{Facing, Footprint, Path, Point};
use crate::{Intent, Key, MENU_CAP, Menu};
use arrayvec::ArrayVec;
use std::ops::Deref;

/// Two moves in one formation that end this near along both axes are the same.
const ALIKE: i32 = 50;

/// The `N` of `things` that are nearest to `point`, the nearest first.
#[inline]
pub fn nearest<T: Copy, const N: usize>(
    point: Point,
    things: impl Iterator<Item = (T, Point)>,
) -> ArrayVec<(T, Point), N> {
    let mut kept = ArrayVec::<(T, Point), N>::new();
    for (thing, at) in things {
        let away = point.distance_squared(at);
        let place = kept.partition_point(|&(_, other)| point.distance_squared(other) <= away);
        if place < N {
            kept.truncate(N - 1);
            kept.insert(place, (thing, at));
        }
    }
    kept
}

/// One thing to try: a goal, and why.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Aim<M> {
    /// What it is for.
    pub intent: Intent,
    /// The number of what it is about.
    pub target: u16,
    /// Which way of doing it: any of [`Key::OTHER_WAY`] and [`Key::PART_WAY`].
    pub variant: u8,
    /// The point to make for.
    pub goal: Point,
    /// The formation to end in.
    pub formation: Formation,
    /// The manner of going.
    pub manner: M,
    /// Whether to spend only half of the move.
    pub halved: bool,
}

impl<M> Aim<M> {
    /// The same purpose, done another way.
    #[inline]
    pub fn or(self, variant: u8) -> Self {
        Self { variant: self.variant | variant, ..self }
    }

    /// The same, with half of the move.
    #[inline]
    pub fn halved(self) -> Self {
        Self { halved: true, ..self.or(Key::PART_WAY) }
    }

    /// The same, in another formation.
    #[inline]
    pub fn formed(self, formation: Formation) -> Self {
        Self { formation, ..self }
    }
}

/// The moves of one unit's menu, as they are listed. It derefs to the mover.
pub struct Moves<'a, R: Moving> {
    /// The mover.
    pub mover: Mover<'a, R>,
    /// The menu.
    pub menu: &'a mut Menu<Order<R>>,
    /// Where each move so far ends, and in what formation.
    ends: ArrayVec<(Point, Formation), MENU_CAP>,
    /// The latest aim's goal and way. A thrown move takes the same in any formation and manner.
    latest: Option<(Point, Intent, Path, Facing)>,
}

impl<'a, R: Moving> Deref for Moves<'a, R> {
    type Target = Mover<'a, R>;

    #[inline]
    fn deref(&self) -> &Mover<'a, R> {
        &self.mover
    }
}

impl<'a, R: Moving> Moves<'a, R> {
    /// Moves to add to `menu`.
    #[inline]
    pub fn new(mover: Mover<'a, R>, menu: &'a mut Menu<Order<R>>) -> Self {
        Self { mover, menu, ends: ArrayVec::new(), latest: None }
    }

    /// Whether no move has been offered.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// An aim in the mover's usual formation and manner.
    #[inline]
    pub fn aim(&self, intent: Intent, target: u16, goal: Point) -> Aim<R::Manner> {
        Aim {
            intent,
            target,
            variant: 0,
            goal,
            formation: self.formation,
            manner: Default::default(),
            halved: false,
        }
    }

    /// Offers a plain move toward `goal`. Gives its end, as [`offer`](Self::offer) does.
    #[inline]
    pub fn make_for(&mut self, intent: Intent, target: u16, goal: Point) -> Option<Point> {
        self.offer(self.aim(intent, target, goal))
    }

    /// Offers the best legal move for an aim, unless one like it is on the menu. Gives where it would end.
    pub fn offer(&mut self, aim: Aim<R::Manner>) -> Option<Point> {
        let Aim { intent, goal, formation, manner, halved, .. } = aim;
        if let Some((.., path, facing)) =
            self.latest.filter(|latest| (latest.0, latest.1) == (goal, intent) && !halved)
        {
            return self.offer_along(aim, path, facing);
        }
        use Intent::{
            Approach, Cover, Engage, Flank, Hide, Road, Scout, Skirt, StandOff, Withdraw,
        };
        let routed = match intent {
            Engage | StandOff | Withdraw | Flank | Road | Skirt => !R::FACING,
            Approach | Cover | Hide | Scout => !(R::THROWN_MOVES && self.fare.is_unbarred()),
            _ => true,
        };
        let errand = Errand { goal, routed, formation, manner, halved };
        let way @ (path, shape, _) = self.mover.way(&errand)?;
        if R::THROWN_MOVES {
            self.latest = (!halved).then_some((goal, intent, path, shape.facing));
        } else if self.repeats(path.end(), formation) {
            return Some(path.end());
        }
        let path = match self.mover.fits(&path, &shape, formation, manner) {
            true => path,
            false if R::THROWN_MOVES => return None,
            false => self.mover.instead(way, &errand, |end| !self.repeats(end, formation))?,
        };
        self.add(aim, path, shape.facing);
        Some(path.end())
    }

    /// Offers a move along a path that the mover can pay for, if it fits and is new.
    pub fn offer_along(
        &mut self,
        aim: Aim<R::Manner>,
        path: Path,
        facing: Facing,
    ) -> Option<Point> {
        let shape = Footprint { facing, ..self.mover.drawn_up(aim.formation).1 };
        let new = R::THROWN_MOVES
            || aim.intent == Intent::Reform
            || !self.repeats(path.end(), aim.formation);
        (new && self.mover.fits(&path, &shape, aim.formation, aim.manner)).then(|| {
            self.add(aim, path, facing);
            path.end()
        })
    }

    #[inline]
    fn repeats(&self, end: Point, formation: Formation) -> bool {
        self.ends.iter().any(|&(other, formed)| {
            ((other.x - end.x).abs() < ALIKE)
                & ((other.y - end.y).abs() < ALIKE)
                & (formed == formation)
        })
    }

    #[inline]
    fn add(
        &mut self,
        Aim { intent, target, variant, formation, manner, .. }: Aim<R::Manner>,
        path: Path,
        facing: Facing,
    ) {
        let variant = variant | Order::<R>::code_of(formation) | manner.code() << 1;
        let _ = self.ends.try_push((path.end(), formation));
        let order = Order::manoeuvre(self.unit, path, facing, formation, manner);
        self.menu.offer(Key::new(Some(self.mover.unit), intent, target, variant), order);
    }
}
