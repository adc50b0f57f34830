//! The game in the terms that doctrines use.

use super::forecast::EVEN;
use super::routes::Routes;
use super::state::{Body, Phase};
use super::survival::{Column, Contest};
use super::types::{Class, Trait};
use super::{Base, BridgeState, Order, Tafelblitz};
use crate::geometry::{Distance, Facing, Footprint, Point};
use crate::{
    Arm, Board, Forecast, Game, Mark, MarkKind, Menu, Posture, Presence, Side, Standing, Toll,
    UnitId, UnitInfo, Wargame,
};

/// The defence of the target that a unit's `fire` is reckoned against, in hundredths.
const USUAL_DEFENCE: f32 = 800.0;
/// About what each point on the roll does to the worth of an attack.
const A_PIP: f32 = 0.22;

impl Tafelblitz {
    /// A unit's move over the table's usual ground. Marches are told in the same inches.
    #[inline]
    fn pace(&self, unit: UnitId) -> Distance {
        let stats = &self.muster(unit).stats;
        if self.fixed.ground.all_mud {
            stats.mud.max(self.fixed.chart.movement.least)
        } else {
            stats.pace
        }
    }

    #[inline]
    pub(super) fn info(&self, unit: UnitId, body: &Body) -> UnitInfo {
        let (muster, state) = (self.muster(unit), &self.state);
        let fire = EVEN * muster.stats.attack() as f32 / USUAL_DEFENCE;
        let charges = matches!(muster.class, Class::Afv | Class::Halftrack);
        let times = &self.fixed.chart.times;
        let times = if charges {
            Some(times.overrun)
        } else {
            (muster.class == Class::Infantry).then_some(times.assault)
        };
        let own_turn = state.side == muster.side && state.phase != Phase::SetUp;
        let free = !body.acted && body.pinned == 0;
        UnitInfo {
            id: unit,
            side: muster.side,
            arm: match muster.class {
                _ if muster.kind.is(Trait::Lobs) => Arm::Mortar,
                Class::Afv => Arm::Armour,
                Class::Halftrack | Class::Truck => Arm::Carrier,
                Class::Infantry | Class::MachineGun => Arm::Foot,
                _ => Arm::Gun,
            },
            presence: body.presence,
            footprint: Base { centre: body.at, half: muster.half }.footprint(),
            posture: Posture::Dispersed,
            strength: 1,
            worth: muster.stats.points.into(),
            pace: self.pace(unit),
            rush: self.pace(unit),
            profile: 1.0,
            range: muster.stats.range,
            fire,
            shock: EVEN * times.map_or(0, |times| times.of(muster.stats.attack())) as f32
                / USUAL_DEFENCE,
            resolve: muster.stats.defence as f32 * 0.01,
            skittishness: 0.0,
            disciplined: true,
            charges,
            engaged: false,
            shaken: body.pinned > 0 || body.spent,
            yet_to_move: own_turn && free && (state.phase != Phase::Movement || !body.done),
            moves_again: false,
            yet_to_fire: !body.spent
                && if state.march.is_some() {
                    !own_turn && body.pinned == 0 && (body.stood || !body.acted)
                } else {
                    own_turn && free && state.phase == Phase::Fire && !body.done
                },
            holds_ground: self.spots(unit),
            engineer: muster.kind.is(Trait::Engineers),
            digging_left: muster
                .class
                .is_foot()
                .then(|| self.fixed.chart.digging_turns.saturating_sub(body.work)),
            lift: body.lift,
        }
    }

    pub(super) fn mark(&self, kind: MarkKind, footprint: Footprint, side: Option<Side>) -> Mark {
        Mark { kind, footprint, side, id: None, amount: 0 }
    }

    pub(super) fn field_mark(&self, field: UnitId) -> Mark {
        Mark {
            id: Some(field),
            ..self.mark(MarkKind::Minefield, self.field(field), Some(self.side(field)))
        }
    }

    pub(super) fn smoke_mark(&self, [left, right]: [Point; 2], side: Side) -> Mark {
        let footprint = Footprint {
            centre: left + (right - left).scaled(0.5),
            facing: Facing::between(left, right).turned(-90),
            half_width: left.distance(right) / 2,
            half_depth: Distance(5),
        };
        self.mark(MarkKind::Smoke, footprint, Some(side))
    }

    pub(super) fn bridge_mark(&self, bridge: usize) -> Mark {
        let kind = match self.state.bridges[bridge] {
            BridgeState::Intact => MarkKind::Bridge,
            BridgeState::Weakened => MarkKind::WeakBridge,
            BridgeState::Blown => MarkKind::BrokenBridge,
        };
        self.mark(kind, self.fixed.ground.bridges[bridge].bounds.footprint(), None)
    }

    fn is_unit(&self, unit: UnitId) -> bool {
        self.fixed.roster.get(unit.index()).is_some_and(|muster| muster.class.is_troops())
    }
}

impl Wargame for Tafelblitz {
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
        let all = self.troops(Side::First).chain(self.troops(Side::Second));
        all.filter(|&unit| self.state[unit].presence != Presence::Absent).map(move |unit| {
            let mut body = self.known_to(side, unit);
            if let (Presence::Aboard, Some(carrier)) = (body.presence, body.lift) {
                body.at = self.known_to(side, carrier).at;
            }
            self.info(unit, &body)
        })
    }

    fn holder(&self, objective: usize) -> Option<Side> {
        self.state.holders.get(objective).copied().flatten()
    }

    fn suspect(&self, _: usize) -> bool {
        false
    }

    fn menu_for(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let own = self.to_act().is_some_and(|side| self.fixed.sides[side].owns(unit));
        if own && self.state.march.is_none() && self.has_choice(unit) {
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
        let (from, to) = (self.table().clamp(from), self.table().clamp(to));
        if !self.is_unit(unit) {
            return from.distance(to);
        }
        let (fare, muster) = (self.fare(unit), self.muster(unit));
        let goal = Self::reachable(&fare, from, to);
        let going = self.fixed.routes.going(muster.network, fare.closed, from, goal);
        let march = Routes::march(going, &muster.rates, from, goal);
        let pace = self.pace(unit);
        Distance((i64::from(march.0) * i64::from(pace.0) / i64::from(muster.stats.pace.0)) as i32)
            + goal.distance(to)
    }

    #[inline]
    fn exposure(&self, _: Point, target: &Footprint) -> f32 {
        let plot = self.plot(target.centre);
        100.0 / self.fixed.chart.shelter(&plot, false, self.fort_at(&plot).is_some()).of(100) as f32
    }

    #[inline]
    fn firepower(
        &self,
        side: Side,
        (firer, from): (UnitId, Point),
        (target, at): (UnitId, Point),
    ) -> f32 {
        if !self.is_unit(firer) || !self.is_unit(target) {
            return 0.0;
        }
        let (from, at, modifiers) =
            (self.table().clamp(from), self.table().clamp(at), &self.fixed.chart.modifiers);
        let Ok(attack) = self.aim((firer, from), (target, at), None) else { return 0.0 };
        let mut modifier = if attack.through_smoke { modifiers.smoke } else { 0 };
        if !self.sees((firer, from), (target, at)) {
            if !self.muster(firer).kind.is(Trait::Lobs) {
                return 0.0;
            }
            modifier += modifiers.indirect;
        }
        let known = self.known_to(side, target);
        let dug_in = (known.at == at || known.presence == Presence::Waiting)
            && known.work >= self.fixed.chart.digging_turns;
        let sheltered = self.defence(target, at, dug_in)[1];
        let defence =
            if attack.from_above { self.fixed.chart.times.slope.of(sheltered) } else { sheltered };
        let contest = Contest { attack: attack.factor, defence, modifier };
        contest.weight() * (1.0 - A_PIP * f32::from(modifier)).max(0.1)
    }

    #[inline]
    fn toll(&self, weight: f32) -> Toll {
        let column = Column::of((weight.min(10.0) / EVEN * 1200.0 + 0.5) as u32, 1200);
        let (kills, pins) = self.fixed.chart.survival.faces(column, 0).chances();
        Toll { kills, pins }
    }

    fn marks(&self, side: Side) -> impl Iterator<Item = Mark> {
        let fields = self.fields_known_to(side).map(|field| self.field_mark(field));
        let smoke = self.state.smoke.iter().map(|smoke| self.smoke_mark(smoke.ends, smoke.side));
        let bridges = (0..self.state.bridges.len()).map(|bridge| self.bridge_mark(bridge));
        let works = self.state.works.iter().map(|works| {
            self.mark(
                MarkKind::Works,
                Base::point(works.at).grown(Distance(50)).footprint(),
                Some(works.side),
            )
        });
        let forts = self
            .fixed
            .ground
            .forts
            .iter()
            .enumerate()
            .filter(|(number, _)| self.state.captured >> number & 1 == 0);
        let forts = forts
            .map(|(_, fort)| self.mark(MarkKind::Fort, fort.bounds.footprint(), Some(fort.side)));
        let suspects = self
            .suspects(!side)
            .map(|(_, site)| site.ground)
            .chain(self.trails(!side).map(|(_, lair)| lair.footprint()))
            .map(move |ground| self.mark(MarkKind::Suspect, ground, Some(!side)));
        fields.chain(smoke).chain(bridges).chain(works).chain(forts).chain(suspects)
    }
}
