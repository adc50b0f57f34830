//! Units as a book's conditions see them. Only what the book asks about is worked out.

use super::parts::{Body, BookGame};
use crate::UnitId;
use crate::book::format::{Clash, Ground, Party, Trait};
use crate::geometry::{Footprint, Point};
use crate::terrain::{Cover, TerrainKind};

/// The most friends that count as supports.
const MOST_SUPPORTS: usize = 2;

impl BookGame {
    /// A unit that stands as `body` does, with no heed of its neighbours or of walls.
    #[inline]
    pub(super) fn bare_party(&self, unit: UnitId, body: &Body) -> Party {
        let (chart, full) = (self.chart(), self.profile(unit).full);
        let mut party = self.row_in(unit, body.formation).party(body.strength);
        (party.lost, party.pins) = (full.saturating_sub(body.strength), body.pins);
        party.traits |= Trait::Shaken.when(body.shaken > 0)
            | Trait::Pinned.when(body.pins > 0)
            | Trait::Moved.when(body.moved)
            | Trait::Fired.when(body.fired != 0)
            | Trait::Charging.when(body.charged)
            | Trait::Engaged.when(body.engaged)
            | Trait::Weakened.when(body.strength <= full / 2);
        if let Some(step) = chart.losses.steps.len().checked_sub(body.strength.max(1).into()) {
            party.traits |= Trait::of_step(step);
        }
        if chart.asks.ground & !Ground::COVER != 0 {
            let plot = self.fixed.ground.at(body.at());
            party.contours = plot.contours;
            party.ground.0 = Ground::of_kind(plot.kind)
                | (Ground::of_kind(TerrainKind::Hill) * u32::from(plot.contours > 0))
                | (Ground::HARD * u32::from(plot.surface.is_hard() || plot.surface.is_obstacle()))
                | (Ground::DEFENDED * u32::from(plot.defended == Some(self.side(unit))));
        }
        party
    }

    /// The same, with its leaders, its supports and its side's losses.
    #[inline]
    pub(super) fn party(&self, unit: UnitId, body: &Body) -> Party {
        let (chart, mut party) = (self.chart(), self.bare_party(unit, body));
        let friends = || self.standing_of(self.side(unit)).filter(|&(friend, _)| friend != unit);
        if chart.asks.traits & Trait::Led.bit() != 0 {
            let (leaders, reach) = (&chart.morale.leaders, chart.morale.leaders_reach);
            let leads = |(friend, there): (UnitId, &Body)| {
                leaders.has(self.row(friend).traits) && there.at().within(body.at(), reach)
            };
            party.traits |= Trait::Led.when(leaders.has(party.traits) || friends().any(leads));
        }
        if chart.asks.traits & Trait::Supported.bit() != 0 {
            let (ours, reach) = (&body.footprint, chart.melee.support);
            let supports = friends().filter(|(_, Body { footprint, own, .. })| {
                ours.centre.within(footprint.centre, ours.radius() + footprint.radius() + reach)
                    && own.shaken == 0
                    && ours.gap(footprint) <= reach
            });
            party.supports = supports.take(MOST_SUPPORTS).count() as u8;
            party.traits |= Trait::Supported.when(party.supports > 0);
        }
        if chart.asks.lost {
            party.side_lost = self.share_lost(self.side(unit));
        }
        party
    }

    /// The cover that troops at `target` have from a point. With no such point, no wall counts.
    #[inline]
    pub(super) fn cover_of(&self, target: &Footprint, from: Option<Point>) -> Cover {
        // No wall lies between a unit and itself.
        let (chart, from) = (self.chart(), from.unwrap_or(target.centre));
        match self.has_cover(from, target, chart.wall_reach) {
            false => Cover::None,
            true if chart.asks.ground & (Ground::LIGHT | Ground::HEAVY) == 0 => Cover::Light,
            true => self.grade_of_cover(from, target, chart.wall_reach),
        }
    }

    /// Notes a party's cover, if the book asks about that.
    #[inline]
    pub(super) fn shelter(&self, party: &mut Party, at: &Footprint, from: Option<Point>) {
        if self.chart().asks.ground & (Ground::COVER | Ground::LIGHT | Ground::HEAVY) != 0 {
            party.ground.0 |= Ground::of_cover(self.cover_of(at, from));
        }
    }

    /// A unit as it stands, with no enemy.
    #[inline]
    pub(super) fn alone(&self, unit: UnitId) -> Clash {
        let body = &self.state[unit];
        let mut party = self.party(unit, body);
        self.shelter(&mut party, &body.footprint, None);
        Clash::alone(party, self.state.turn)
    }

    /// One unit against another, as they stand. Chargers have left any wall behind.
    #[inline]
    pub(super) fn clash(&self, unit: UnitId, enemy: UnitId) -> Clash {
        let (ours, theirs) = (&self.state[unit], &self.state[enemy]);
        let (mut own, mut other) = (self.party(unit, ours), self.party(enemy, theirs));
        let is_charging = theirs.engaged && self.quarry(enemy).is_some();
        self.shelter(&mut own, &ours.footprint, None);
        self.shelter(&mut other, &theirs.footprint, (!is_charging).then_some(ours.at()));
        Clash {
            face: theirs.footprint.face_toward(ours.at()),
            range: theirs.footprint.distance(ours.footprint.front()),
            reach: self.row(unit).range,
            ..Clash::new(own, other, self.state.turn)
        }
    }
}
