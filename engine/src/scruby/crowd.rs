//! The other units that stand in one unit's way.
//!
//! A unit may pass through friends, never through enemies, and ends its move overlapping nobody.

use super::Scruby;
use super::state::Body;
use crate::UnitId;
use crate::geometry::{Area, Distance, Facing, Footprint, Point};

/// The line that a unit's centre takes must pass this far from an enemy: a gap must admit a stand.
const BERTH: Distance = Distance(45);

/// The units that one mover must reckon with. A menu tries many moves, so it first picks out the
/// few that are near; the answers are the same either way.
pub(super) struct Crowd<'a> {
    game: &'a Scruby,
    pub(super) mover: UnitId,
    /// `None` stands for everyone.
    near: Option<Near<'a>>,
}

/// The footprints of those nearby, enemies first.
struct Near<'a> {
    footprints: [&'a Footprint; 16],
    enemies: usize,
    all: usize,
}

impl<'a> Crowd<'a> {
    #[inline]
    pub(super) fn everyone(game: &'a Scruby, mover: UnitId) -> Self {
        Self { game, mover, near: None }
    }

    /// Only those that come within `reach` of the mover's centre.
    #[inline]
    pub(super) fn within(game: &'a Scruby, mover: UnitId, reach: Distance) -> Self {
        let (centre, side) = (game.centre(mover), game.side(mover));
        let is_near = |&(unit, body): &(UnitId, &Body)| {
            unit != mover && centre.within(body.footprint.centre, reach + body.footprint.radius())
        };
        let mut near = Near { footprints: [&game.state[mover].footprint; 16], enemies: 0, all: 0 };
        for side in [!side, side] {
            near.enemies = near.all;
            for (_, body) in game.standing_of(side).filter(is_near) {
                let Some(slot) = near.footprints.get_mut(near.all) else {
                    return Self::everyone(game, mover);
                };
                *slot = &body.footprint;
                near.all += 1;
            }
        }
        Self { game, mover, near: Some(near) }
    }

    /// Whether the mover would overlap anybody, standing so.
    #[inline]
    pub(super) fn overlaps(&self, footprint: &Footprint) -> bool {
        match &self.near {
            Some(near) => near.footprints[..near.all].iter().any(|other| footprint.overlaps(other)),
            None => self.game.state.bodies.iter().enumerate().any(|(index, body)| {
                body.on_table()
                    && footprint.overlaps(&body.footprint)
                    && index != self.mover.index()
            }),
        }
    }

    /// Whether an enemy stands across the line from `from` to `to`.
    #[inline]
    pub(super) fn bars(&self, from: Point, to: Point) -> bool {
        let bars = |enemy: &Footprint| enemy.crossed_by(from, to, BERTH);
        from != to
            && match &self.near {
                Some(near) => near.footprints[..near.enemies].iter().any(|enemy| bars(enemy)),
                None => {
                    let enemy = !self.game.side(self.mover);
                    self.game.standing_of(enemy).any(|(_, body)| bars(&body.footprint))
                }
            }
    }

    /// Whether the mover could stand so: wholly in `area`, on firm ground and clear of everybody.
    #[inline]
    pub(super) fn has_room(&self, footprint: &Footprint, area: Area) -> bool {
        area.shrunk(footprint.extent()).contains(footprint.centre)
            && self.game.going(self.mover).passable(footprint.centre)
            && !self.overlaps(footprint)
    }

    /// The nearest place to `wanted` that has room, looking at most `inches` away.
    pub(super) fn room_near(
        &self,
        wanted: Footprint,
        area: Area,
        inches: i32,
    ) -> Option<Footprint> {
        let inside = area.shrunk(wanted.extent());
        let rings = (0..=inches).flat_map(|ring| {
            let points = (4 * ring).max(1);
            (0..points).map(move |point| {
                let bearing: Facing = wanted.facing.turned(180 + 360 * point / points);
                bearing.offset(Distance::ZERO, Distance::inches(ring))
            })
        });
        let mut places = rings.map(|offset| wanted.at(inside.clamp(wanted.centre + offset)));
        places.find(|place| self.has_room(place, area))
    }

    /// The nearest place on the table that has room, however far.
    pub(super) fn room_on_table(&self, wanted: Footprint) -> Option<Footprint> {
        let table = self.game.fixed.board.terrain.table();
        self.room_near(wanted, table, (table.max.x + table.max.y) / 100)
    }
}
