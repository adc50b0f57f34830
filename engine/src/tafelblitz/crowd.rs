//! The other units that stand in one unit's way, as far as its side knows.
//!
//! A unit may pass through friends, never through enemies, and ends its move overlapping nobody.

use super::Tafelblitz;
use super::base::Base;
use super::movement::THROUGH_ENEMY;
use crate::geometry::{Distance, Facing, Path, Point};
use crate::{Refusal, UnitId};
use arrayvec::ArrayVec;

pub(super) const OFF_TABLE: Refusal = Refusal::new(0, "the whole unit must stay on the table");
const ON_TOP: Refusal = Refusal::new(0, "it would stand on another unit");
const NO_FOOTING: Refusal = Refusal::new(6, "the ground there does not admit it");
const BUILDING_FULL: Refusal = Refusal::new(7, "that building holds no more of your units");

/// The line that a unit's centre takes must pass this far from an enemy.
const BERTH: Distance = Distance(45);

/// Those near a mover, enemies first.
#[derive(Default)]
pub(super) struct Neighbours {
    bases: ArrayVec<Base, 96>,
    enemies: usize,
}

/// The units that one mover must reckon with. A menu tries many moves, so it first picks out those
/// that are near; the answers are the same either way.
pub(super) struct Crowd<'a> {
    game: &'a Tafelblitz,
    pub(super) mover: UnitId,
    /// `None` stands for everyone.
    near: Option<&'a Neighbours>,
    /// Whether the mover's hidden friends count. They give way when the enemy decides its place.
    hidden_too: bool,
}

impl<'a> Crowd<'a> {
    #[inline]
    pub(super) fn everyone(game: &'a Tafelblitz, mover: UnitId) -> Self {
        Self { game, mover, near: None, hidden_too: true }
    }

    /// Only those on the table, so that both sides would give the same answers.
    #[inline]
    pub(super) fn in_sight(game: &'a Tafelblitz, mover: UnitId) -> Self {
        Self { game, mover, near: None, hidden_too: false }
    }

    /// Only those that overlap `around`, gathered into `near`.
    #[inline]
    pub(super) fn within(
        game: &'a Tafelblitz,
        mover: UnitId,
        around: Base,
        near: &'a mut Neighbours,
    ) -> Self {
        let all = Self::everyone(game, mover);
        let mut no_room = |base: Base| base.overlaps(around) && near.bases.try_push(base).is_err();
        let mut overflows = all.enemies().any(&mut no_room);
        near.enemies = near.bases.len();
        overflows |=
            all.friends().any(|base| base.overlaps(around) && near.bases.try_push(base).is_err());
        Self { near: (!overflows).then_some(near), ..all }
    }

    #[inline]
    fn enemies(&self) -> impl Iterator<Item = Base> {
        self.game.standing_of(!self.game.side(self.mover)).map(|unit| self.game.base(unit))
    }

    #[inline]
    fn friends(&self) -> impl Iterator<Item = Base> {
        let bodies = self.game.bodies(self.game.side(self.mover));
        let counted = bodies.filter(|&(unit, body)| {
            unit != self.mover && (body.on_table() || self.hidden_too && body.is_hidden())
        });
        counted.map(|(unit, _)| self.game.base(unit))
    }

    #[inline]
    pub(super) fn overlaps(&self, base: Base) -> bool {
        let hits = |other: Base| other.overlaps(base);
        match self.near {
            Some(near) => near.bases.iter().copied().any(hits),
            None => self.friends().any(hits) || self.enemies().any(hits),
        }
    }

    /// Whether an enemy stands across a path.
    #[inline]
    pub(super) fn bars(&self, start: Point, path: &Path) -> bool {
        // A unit that an enemy has stopped on top of can still get away.
        let blocks = |enemy: Base| {
            let enemy = enemy.grown(BERTH);
            path.legs(start).any(|(from, to)| enemy.crossed_by(from, to))
                && !enemy.overlaps(Base::point(start))
        };
        match self.near {
            Some(near) => near.bases[..near.enemies].iter().copied().any(blocks),
            None => self.enemies().any(blocks),
        }
    }

    /// Judges a place for `unit` to stand: the mover, or its passenger.
    #[inline]
    pub(super) fn judge_room(&self, unit: UnitId, at: Point) -> Result<(), Refusal> {
        let (game, base) = (self.game, self.game.base(unit).at(at));
        OFF_TABLE.when(!base.lies_in(game.table()))?;
        NO_FOOTING.when(!game.fare(unit).admits(at))?;
        ON_TOP.when(self.overlaps(base))?;
        let Some(building) = game.plot(at).building else { return Ok(()) };
        let inside =
            self.friends().filter(|other| game.plot(other.centre).building == Some(building));
        BUILDING_FULL.when(inside.count() >= game.fixed.chart.garrison(game.muster(unit).army))
    }

    #[inline]
    pub(super) fn has_room(&self, at: Point) -> bool {
        self.judge_room(self.mover, at).is_ok()
    }

    /// The nearest place to `wanted` that has room and `suits`, looking at most `inches` away.
    pub(super) fn room_near(
        &self,
        wanted: Point,
        inches: i32,
        suits: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let rings = (0..=inches).flat_map(|ring| {
            let points = (6 * ring).max(1);
            let bearing = move |point| Facing::from(360 * point / points);
            (0..points)
                .map(move |point| bearing(point).offset(Distance::ZERO, Distance::inches(ring)))
        });
        rings.map(|offset| wanted + offset).find(|&at| suits(at) && self.has_room(at))
    }

    /// Judges a short way that `unit` takes outside any move, as it gets on or off a carrier.
    pub(super) fn judge_step(&self, unit: UnitId, from: Point, to: Point) -> Result<(), Refusal> {
        let (game, path) = (self.game, Path::to(to));
        OFF_TABLE.when(!game.table().contains(to))?;
        game.fare(unit).cost(from, &path).ok_or_else(|| game.obstacle(from, path))?;
        THROUGH_ENEMY.when(self.bars(from, &path))
    }

    /// The nearest place with room that the mover could walk straight to, however far.
    pub(super) fn room_in_reach(&self, from: Point) -> Option<Point> {
        let (corner, mover) = (self.game.table().max, self.mover);
        let walks = |to| self.judge_step(mover, from, to).is_ok();
        let stands = self.game.fare(mover).admits(from);
        stands.then(|| self.room_near(from, (corner.x + corner.y) / 100, walks))?
    }
}
