//! The other units that stand in one unit's way.
//!
//! A unit may pass through friends, never through enemies, and ends its move overlapping nobody.

use super::Scruby;
use super::state::Body;
use crate::UnitId;
use crate::geometry::{Area, Distance, Footprint, Obstacles, Path, Point};

/// The line that a unit's centre takes must pass this far from an enemy: a gap must admit a stand.
const BERTH: Distance = Distance(45);

/// Beyond this reach the 16-bit sums of [`Obstacles`] could overflow.
const FARTHEST: Distance = Distance::inches(100);

/// The units that one mover must reckon with. A menu tries many moves, so it first picks out the
/// few that are near; the answers are the same either way.
pub(super) struct Crowd<'a> {
    game: &'a Scruby,
    pub(super) mover: UnitId,
    /// `None` stands for everyone.
    near: Option<&'a Obstacles>,
}

impl<'a> Crowd<'a> {
    #[inline]
    pub(super) fn everyone(game: &'a Scruby, mover: UnitId) -> Self {
        Self { game, mover, near: None }
    }

    /// Only those that come within `reach` of `centre`, gathered into `near`.
    #[inline]
    pub(super) fn within(
        game: &'a Scruby,
        mover: UnitId,
        centre: Point,
        reach: Distance,
        near: &'a mut Obstacles,
    ) -> Self {
        let own = game.side(mover);
        let mut all_in = reach <= FARTHEST;
        for side in [!own, own] {
            for (unit, Body { footprint, .. }) in game.standing_of(side) {
                if centre.within(footprint.centre, reach + footprint.radius()) && unit != mover {
                    all_in &= near.add(footprint, side != own);
                }
            }
        }
        Self { game, mover, near: all_in.then_some(near) }
    }

    /// Whether the mover would overlap anybody, standing so. Its centre must be on the table.
    #[inline]
    pub(super) fn overlaps(&self, footprint: &Footprint) -> bool {
        match self.near {
            Some(near) => near.overlap(footprint),
            None => self.overlaps_anyone(footprint),
        }
    }

    fn overlaps_anyone(&self, footprint: &Footprint) -> bool {
        self.game.state.bodies.iter().enumerate().any(|(index, body)| {
            body.on_table() && index != self.mover.index() && footprint.overlaps(&body.footprint)
        })
    }

    /// Whether an enemy stands across the line from `from` to `to`.
    #[inline]
    pub(super) fn bars(&self, from: Point, to: Point) -> bool {
        from != to
            && match self.near {
                Some(near) => near.bar(from, to, BERTH),
                None => self.anyone_bars(from, to),
            }
    }

    fn anyone_bars(&self, from: Point, to: Point) -> bool {
        let mut enemies = self.game.standing_of(!self.game.side(self.mover));
        enemies.any(|(_, body)| body.footprint.crossed_by(from, to, BERTH))
    }

    /// Whether the mover could go straight from `from` to `to`, past no enemy and over no river.
    pub(super) fn has_way(&self, from: Point, to: Point) -> bool {
        self.game.going(self.mover).cost(from, &Path::to(to)).is_some() && !self.bars(from, to)
    }

    /// Whether the mover could stand so: wholly in `area`, on firm ground and clear of everybody.
    #[inline]
    pub(super) fn has_room(&self, footprint: &Footprint, area: Area) -> bool {
        footprint.lies_in(area)
            && !self.overlaps(footprint)
            && self.game.going(self.mover).passable(footprint.centre)
    }

    /// The nearest place to `wanted` that has room, looking at most `inches` away.
    pub(super) fn room_near(
        &self,
        wanted: Footprint,
        area: Area,
        inches: i32,
    ) -> Option<Footprint> {
        wanted.places_around(area, inches).find(|place| self.has_room(place, area))
    }

    /// The nearest place on the table that has room, however far.
    pub(super) fn room_on_table(&self, wanted: Footprint) -> Option<Footprint> {
        let table = self.game.fixed.board.terrain.table();
        self.room_near(wanted, table, (table.max.x + table.max.y) / 100)
    }
}
