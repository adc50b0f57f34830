//! The game in the terms that doctrines use.

use super::chart::KILL;
use super::state::{Body, Phase};
use super::{Order, Scruby};
use crate::geometry::{Distance, Face, Footprint, Point};
use crate::{Board, Forecast, Menu, Presence, Side, Standing, UnitId, UnitInfo, Wargame};

impl Scruby {
    #[inline]
    pub(super) fn info(&self, unit: UnitId, body: &Body) -> UnitInfo {
        let (chart, muster) = (&self.fixed.chart, self.muster(unit));
        let (troop, row) = (muster.troop, chart.row(muster.kind, body.formation));
        let kills = |stands: u8, share: u32| f32::from(stands) * share as f32 * (1.0 / KILL as f32);
        let firing = row.firing(body.formation, body.stands, Face::Front);
        let fighting =
            row.block(body.stands).files.saturating_mul(row.melee_ranks).min(body.stands);
        let (state, pace) = (&self.state, self.pace(unit, row.pace));
        let side_has_moved = muster.side == state.first && state.to_act != state.first;
        UnitInfo {
            id: unit,
            side: muster.side,
            arm: troop.arm(),
            presence: body.presence,
            footprint: body.footprint,
            posture: body.formation.posture(),
            strength: body.stands,
            worth: muster.points.into(),
            pace,
            rush: pace,
            profile: 1.0,
            range: row.range,
            fire: kills(firing, row.fire_share),
            shock: kills(fighting, row.melee_share),
            resolve: f32::from(body.stands) * f32::from(row.melee_morale),
            skittishness: f32::from(chart.runs_in_six(troop)) * (1.0 / 6.0),
            disciplined: !troop.is_native(),
            charges: troop.charges(),
            engaged: body.engaged,
            shaken: body.shaken > 0,
            yet_to_move: match state.phase {
                Phase::SetUp | Phase::Initiative => true,
                Phase::Movement => !body.done && !body.engaged && !side_has_moved,
                _ => false,
            },
            moves_again: false,
            yet_to_fire: matches!(state.phase, Phase::Artillery | Phase::SmallArms) && !body.done,
            holds_ground: true,
            engineer: false,
            digging_left: None,
            lift: None,
        }
    }
}

impl Wargame for Scruby {
    #[inline]
    fn board(&self) -> &Board {
        &self.fixed.board
    }

    #[inline]
    fn standing(&self) -> Standing {
        Standing { turn: self.state.turn, points: self.state.points }
    }

    #[inline]
    fn units(&self, side: Side) -> impl Iterator<Item = UnitInfo> {
        let in_play = self.ids().filter(|&unit| self.state[unit].presence != Presence::Absent);
        in_play.map(move |unit| self.info(unit, &self.known_to(side, unit)))
    }

    fn holder(&self, objective: usize) -> Option<Side> {
        self.state.holders.get(objective).copied().flatten()
    }

    fn suspect(&self, hiding_place: usize) -> bool {
        hiding_place < self.fixed.board.hiding_places.len()
            && self.state.suspect >> hiding_place & 1 == 1
    }

    fn menu_for(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let own = self.fixed.sides[self.state.to_act].contains(&unit.0);
        if own && (self.state.next == Some(unit) || self.has_choice(unit)) {
            self.list(Some(unit), menu);
        } else {
            menu.clear();
        }
    }

    #[inline]
    fn forecast(&self, order: &Order) -> Forecast {
        self.expect(order)
    }

    #[inline]
    fn march(&self, unit: UnitId, from: Point, to: Point) -> Distance {
        let table = self.fixed.board.terrain.table();
        let (from, to) = (table.clamp(from), table.clamp(to));
        if unit.index() < self.fixed.roster.len() {
            self.going(unit).march(from, to)
        } else {
            from.distance(to)
        }
    }

    #[inline]
    fn exposure(&self, firer: Point, target: &Footprint) -> f32 {
        if self.in_cover(firer, target, true) { self.fixed.chart.cover_shelter as f32 } else { 1.0 }
    }

    fn firepower(
        &self,
        _: Side,
        (firer, from): (UnitId, Point),
        (target, at): (UnitId, Point),
    ) -> f32 {
        let (bodies, terrain) = (&self.state.bodies, &self.fixed.board.terrain);
        let (Some(ours), Some(theirs)) = (bodies.get(firer.index()), bodies.get(target.index()))
        else {
            return 0.0;
        };
        let (from, at) = (terrain.table().clamp(from), terrain.table().clamp(at));
        let (ours, theirs) = (self.info(firer, ours), theirs.footprint.at(at));
        let bears =
            theirs.within(from, ours.range + ours.footprint.half_depth) && terrain.sees(from, at);
        if bears { ours.fire * self.exposure(from, &theirs) } else { 0.0 }
    }
}
