//! The game in the terms that doctrines use.

use super::chart::Chart;
use super::state::{Body, Phase, Question};
use super::throws::Handful;
use super::troops::{Class, Weapon};
use super::{Formation, Order, Part, Sword};
use crate::geometry::{Distance, Face, Facing, Footprint, Point};
use crate::{
    Board, Forecast, Kit, Mark, MarkKind, Menu, Presence, Side, Standing, Trade, UnitId, UnitInfo,
    Wargame,
};

/// What each point added to a die multiplies a figure's weight in close combat by.
const FOR_EACH_POINT: f32 = 1.45;
/// What a figure counts for that must wait to step in, and so cannot help to outnumber anybody.
const STEPPING_IN: f32 = 0.75;
/// The casualties that one figure of ordinary weight inflicts in an even close combat.
const TOLL_OF_A_FIGURE: f32 = 0.4;

/// A figure's weight in close combat, with this much added to its die.
#[inline]
fn weight(added: i8) -> f32 {
    let factor = if added < 0 { 1.0 / FOR_EACH_POINT } else { FOR_EACH_POINT };
    (0..added.unsigned_abs()).fold(1.0, |weight, _| weight * factor)
}

fn spot(centre: Point, radius: Distance) -> Footprint {
    Footprint { centre, facing: Facing::NORTH, half_width: radius, half_depth: radius }
}

impl Sword {
    /// The part of fire that tells on a target of this class, as an ordinary rifle has it.
    #[inline]
    fn share_that_tells(&self, class: u8) -> f32 {
        let hits = self.chart().common_bands(Weapon::Rifle)[0].hits;
        f32::from(hits[usize::from(class)]) / f32::from(hits[0].max(1))
    }

    #[inline]
    pub(super) fn info(&self, unit: UnitId, body: &Body) -> UnitInfo {
        let (chart, muster, play) = (self.chart(), self.muster(unit), &self.state.play);
        let (troop, strength) = (&muster.troop, body.fit.total());
        let silent = body.jammed
            || body.gate.is_some()
            || (body.hurried && troop.class == Class::Gun)
            || (body.prone && body.boat.is_some());
        let weapon = muster.weapon.filter(|_| self.state[muster.main].volleys != Some(0));
        let fire = weapon.filter(|_| !silent).map_or(0.0, |weapon| {
            let figures =
                self.front_ranks(unit, &body.footprint, body.formation, (Face::Front, u8::MAX));
            chart.shots(troop, weapon, muster.marksmen, figures, Distance::ZERO, 0).mean()
        });
        let loose = body.formation == Formation::Open && troop.charges() && body.boat.is_none();
        let front = f32::from(self.frontage(unit, body.formation));
        let waiting =
            f32::from(self.state[unit].fit.total() - self.stretcher_bearers(unit)) - front;
        let might = (front + STEPPING_IN * waiting)
            * weight(self.prowess(unit) + i8::from(body.prone) * chart.melee.prone_or_behind)
            * if loose { 0.85 } else { 1.0 };
        let stride = |charging| match troop.is_boat() {
            true => self.boat_stride(unit).mean(),
            false => Handful::of(self.dice(unit, body.formation, charging)).mean(),
        };
        let stake = f32::from(muster.cargo)
            + if self.fixed.rescuers == Some(muster.side) { self.prize(unit) as f32 } else { 0.0 };
        let waiting = !body.done && !body.locked;
        UnitInfo {
            id: unit,
            side: muster.side,
            arm: troop.arm(),
            presence: body.presence,
            footprint: body.footprint,
            posture: body.formation.posture(),
            strength,
            worth: f32::from(muster.points) + stake / f32::from(strength.max(1)),
            pace: stride(false),
            rush: stride(true),
            range: weapon.map_or(Distance::ZERO, |weapon| chart.range(troop, weapon, body.hurried)),
            fire,
            profile: self.share_that_tells(
                body.boat.map_or(Chart::class_of(body.formation, body.prone), |boat| {
                    self.class_aboard(boat)
                }),
            ),
            shock: TOLL_OF_A_FIGURE * might,
            resolve: might,
            skittishness: 0.0,
            disciplined: troop.is_regular(),
            charges: troop.charges(),
            engaged: body.locked,
            shaken: body.shaken,
            yet_to_move: play.phase == Phase::SetUp
                || (waiting && matches!(play.phase, Phase::Movement | Phase::Turnless)),
            moves_again: false,
            yet_to_fire: waiting && play.phase == Phase::Fire,
            holds_ground: self.holds_ground(unit),
            engineer: false,
            digging_left: None,
            lift: body.boat,
        }
    }

    fn trade(&self, unit: UnitId) -> Trade {
        match self.troop(unit).class {
            _ if self.muster(unit).part == Some(Part::Scouts) => Trade::Scout,
            _ if self.is_ward(unit) => Trade::Ward,
            Class::Sailors => Trade::Sailor,
            Class::Nurse => Trade::Nurse,
            Class::Launch => Trade::Launch,
            Class::Canoe => Trade::Canoe,
            _ => Trade::Fighter,
        }
    }

    fn exists(&self, unit: UnitId) -> bool {
        unit.index() < self.fixed.roster.len()
    }
}

impl Wargame for Sword {
    #[inline]
    fn board(&self) -> &Board {
        &self.fixed.board
    }

    #[inline]
    fn standing(&self) -> Standing {
        Standing { turn: self.state.play.turn, points: self.state.play.points }
    }

    #[inline]
    fn units(&self, side: Side) -> impl Iterator<Item = UnitInfo> {
        let in_play = self.ids().filter(|&unit| self.state[unit].in_play());
        in_play.map(move |unit| self.info(unit, &self.known_to(side, unit)))
    }

    fn holder(&self, objective: usize) -> Option<Side> {
        self.state.holders.get(objective).copied().flatten()
    }

    fn suspect(&self, hiding_place: usize) -> bool {
        self.fixed.board.hiding_places.get(hiding_place).is_some_and(|place| {
            self.state.play.phase == Phase::SetUp
                || self.suspects(place.side) >> hiding_place & 1 == 1
        })
    }

    fn menu_for(&self, unit: UnitId, menu: &mut Menu<Order>) {
        menu.clear();
        let play = &self.state.play;
        match play.question {
            _ if !self.fixed.sides[play.to_act].contains(&unit.0) || play.phase == Phase::Over => {}
            _ if self.state[unit].presence == Presence::Waiting => self.list_set_up(unit, menu),
            _ if play.phase == Phase::SetUp => {}
            Question::Card | Question::Orders(_) if self.may_order(unit, None).is_ok() => {
                self.list_orders(unit, menu)
            }
            Question::Palisade(asked) if asked == unit => self.list(menu),
            _ => {}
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
        if self.exists(unit) {
            self.going(unit).way(from, to).unwrap_or(from.distance(to) + Distance::inches(200))
        } else {
            from.distance(to)
        }
    }

    #[inline]
    fn exposure(&self, firer: Point, target: &Footprint) -> f32 {
        self.share_that_tells(self.cover(&spot(firer, self.chart().base), target))
    }

    fn firepower(
        &self,
        side: Side,
        (firer, from): (UnitId, Point),
        (target, at): (UnitId, Point),
    ) -> f32 {
        if !self.exists(firer) || !self.exists(target) {
            return 0.0;
        }
        let table = self.fixed.board.terrain.table();
        let [ours, theirs] =
            [firer, target].map(|unit| self.info(unit, &self.known_to(side, unit)));
        let (from, place) = (table.clamp(from), theirs.footprint.at(table.clamp(at)));
        let range = place.distance(from) - ours.footprint.half_depth;
        let bears = range <= ours.range && self.has_sight(from, place.centre, range);
        if bears { ours.fire * self.exposure(from, &place).min(theirs.profile) } else { 0.0 }
    }

    fn marks(&self, _: Side) -> impl Iterator<Item = Mark> {
        let (field, play, small) = (&self.fixed.field, &self.state.play, Distance(50));
        let mark = |kind, footprint, side, amount| Mark { kind, footprint, side, id: None, amount };
        let rescue = field.station.into_iter().flat_map(move |station| {
            let kind = if play.relieved { MarkKind::RelievedStation } else { MarkKind::Station };
            [
                (kind, spot(station.at, station.radius)),
                (MarkKind::Landing, spot(station.landing, small)),
            ]
        });
        let rescue =
            rescue.map(move |(kind, footprint)| mark(kind, footprint, self.fixed.rescuers, 0));
        let woodlot =
            field.woodlot.map(|at| mark(MarkKind::Woodlot, spot(at, small), None, play.woodlot));
        let loads = self.state.fallen.iter().map(move |fallen| {
            mark(
                MarkKind::Load,
                spot(fallen.at, small),
                None,
                self.load_points(fallen.load)[0] as u8,
            )
        });
        let gates = (0..).zip(&field.gates).map(move |(gate, &(a, b))| {
            let kind = if self.is_smashed(gate) { MarkKind::SmashedGate } else { MarkKind::Gate };
            let footprint = Footprint {
                centre: field.gate_middle(gate),
                facing: Facing::between(a, b).turned(90),
                half_width: a.distance(b) / 2,
                half_depth: Distance(10),
            };
            let holders = self.holder_of_gate(gate).map_or(0, |unit| self.state[unit].fit.total());
            mark(kind, footprint, self.keeper_of_gate(gate), holders)
        });
        rescue.chain(woodlot).chain(loads).chain(gates)
    }

    #[inline]
    fn kit(&self, unit: UnitId) -> Kit {
        if !self.exists(unit) {
            return Kit::default();
        }
        let (body, muster) = (&self.state[unit], self.muster(unit));
        Kit {
            trade: self.trade(unit),
            parent: Some(muster.card_of).filter(|&parent| parent != unit),
            volleys: self.state[muster.main].volleys,
            wounded: body.wounded.total().saturating_add(self.helpless_with(unit)),
            logs: body.logs,
            damage: body.damage,
            room: if muster.troop.is_boat() {
                self.room_aboard(unit).clamp(0, 255) as u8
            } else {
                0
            },
            prize: if self.fixed.rescuers.is_some() { self.prize(unit) as f32 } else { 0.0 },
            pinned: body.pinned,
            prone: body.prone,
        }
    }
}
