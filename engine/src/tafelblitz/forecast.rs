//! What an order is expected to do, by what its side knows.

use super::course::Course;
use super::crowd::Crowd;
use super::defence::Volley;
use super::state::{Attack, Body, Errand};
use super::survival::{Column, Contest};
use super::types::{Class, Shell};
use super::{Manner, Order, Phase, Tafelblitz};
use crate::geometry::{Path, Point};
use crate::{Forecast, Game, MarkKind, Presence, UnitId};

/// The weight of an attack at even odds. Each step up the table adds about this chance of a kill.
pub(super) const EVEN: f32 = 0.2;

impl Contest {
    #[inline]
    pub(super) fn weight(&self) -> f32 {
        EVEN * self.attack as f32 / self.defence.max(1) as f32
    }
}

impl Tafelblitz {
    /// An order that is not legal is expected to do nothing, but a move is not judged again.
    #[inline]
    pub(super) fn expect(&self, order: &Order) -> Forecast {
        let nothing = Forecast::default();
        let known =
            |unit: UnitId| self.to_act().is_some_and(|side| self.fixed.sides[side].owns(unit));
        let Some(unit) = order.unit().filter(|&unit| known(unit)) else { return nothing };
        let body = self.state[unit];
        let standing = |body: Body| Forecast { after: Some(self.info(unit, &body)), ..nothing };
        match *order {
            Order::Hold { .. } if self.state.phase == Phase::Movement && body.is_placed() => {
                standing(body)
            }
            Order::Move { path, .. } => self.expect_trip(unit, path, Errand::Move),
            _ if self.check(order).is_err() => nothing,
            Order::Load { path, passenger, .. } => {
                self.expect_trip(unit, path, Errand::Load { passenger })
            }
            Order::Unload { path, at, .. } => self.expect_trip(unit, path, Errand::Unload { at }),
            Order::Overrun { path, target, riders, .. } => {
                self.expect_trip(unit, path, Errand::Overrun { target, riders })
            }
            Order::Assault { path, target, .. } => {
                self.expect_trip(unit, path, Errand::Assault { target })
            }
            Order::Deploy { at, .. } => {
                let presence =
                    if self.would_hide(unit, at) { Presence::Hidden } else { Presence::OnTable };
                let mut forecast = standing(Body { presence, at, ..body });
                if self.state.phase == Phase::Movement {
                    self.expect_contact(unit, at, &mut forecast);
                }
                forecast
            }
            Order::Dig { .. } => standing(Body { work: body.work + 1, ..body }),
            Order::Clear { field, .. } => Forecast {
                mark: Some(self.field_mark(field)),
                ..standing(Body { presence: Presence::OnTable, ..body })
            },
            Order::Lay { at, facing, shell, .. } => {
                let mark = Some(self.mark(
                    MarkKind::Minefield,
                    self.field_at(at, facing),
                    Some(self.side(unit)),
                ));
                let ours = if self.class(unit).is_troops() {
                    standing(Body { presence: Presence::OnTable, ..body })
                } else {
                    nothing
                };
                Forecast { mark, weight: self.mine_weight(unit, at, shell), ..ours }
            }
            Order::Fire { target, shell, .. } => self
                .judge_fire(unit, target, Some(shell))
                .map_or(nothing, |attack| self.expect_attacks(&[attack])),
            Order::CloseAssault { target, .. } => self
                .judge_close_assault(unit, target)
                .map_or(nothing, |attack| self.expect_attacks(&[attack])),
            Order::Smoke { at, facing, .. } => Forecast {
                mark: self
                    .judge_smoke(unit, at, facing)
                    .ok()
                    .map(|ends| self.smoke_mark(ends, self.side(unit))),
                ..nothing
            },
            Order::Demolish { target, .. } => self.expect_demolition(target),
            Order::Blow { bridge, .. } => {
                let wins = f32::from(self.fixed.chart.blown + 1) * 0.1;
                Forecast { mark: Some(self.bridge_mark(bridge.into())), wins, ..nothing }
            }
            Order::Strike { target, shell, .. } => self.expect_strike(unit, target, shell),
            Order::Opportunity { .. } => self.expect_opportunity(unit).unwrap_or(nothing),
            Order::Hold { .. } | Order::Begin | Order::Pass => nothing,
        }
    }

    #[inline]
    pub(super) fn chances(&self, contest: Contest) -> (f32, f32) {
        self.fixed.chart.survival.tenths(contest).chances()
    }

    /// What is lost with some `units`, passengers included, in multiples of the points of `target`.
    #[inline]
    fn stake(&self, target: UnitId, units: impl Iterator<Item = UnitId>) -> f32 {
        let points = |unit: UnitId| f32::from(self.muster(unit).stats.points).max(0.1);
        let perishes = f32::from(self.fixed.chart.survive_from) * 0.1;
        let each = |unit: UnitId| {
            points(unit)
                + self.state[unit].lift.map_or(0.0, |passenger| perishes * points(passenger))
        };
        units.map(each).sum::<f32>() / points(target)
    }

    /// The attack on a target before and after some more join it.
    #[inline]
    pub(super) fn contests(&self, attacks: &[Attack]) -> [Contest; 2] {
        let (before, (defence, screened)) =
            (self.declared_on(attacks[0].at), self.stand_of(attacks[0].at));
        [before, attacks.iter().fold(before, Volley::with)]
            .map(|volley| volley.against(&self.fixed.chart, defence, screened))
    }

    /// What the step from one contest to another adds, where `stake` is lost with the target.
    #[inline]
    fn gain(
        &self,
        target: UnitId,
        [before, after]: [Contest; 2],
        stake: f32,
        pinnable: bool,
    ) -> Forecast {
        let ((killed, pinned), (kills, pins)) = (self.chances(before), self.chances(after));
        let declared = Contest { attack: before.attack, ..after }.weight();
        Forecast {
            target: Some(target),
            kills: stake * (kills - killed),
            routs: if pinnable { stake * (pins - pinned) } else { 0.0 },
            wins: kills,
            weight: after.weight() - declared,
            declared,
            ..Forecast::default()
        }
    }

    #[inline]
    fn expect_attacks(&self, attacks: &[Attack]) -> Forecast {
        let target = attacks[0].at;
        self.gain(
            target,
            self.contests(attacks),
            self.stake(target, self.garrison(target)),
            !self.cannot_be_pinned(target),
        )
    }

    fn expect_demolition(&self, target: UnitId) -> Forecast {
        let (defence, screened) = self.stand_of(target);
        let declared = self.declared_on(target).against(&self.fixed.chart, defence, screened);
        let kills = (1.0 - self.chances(declared).0) * self.stake(target, [target].into_iter());
        Forecast { target: Some(target), kills, wins: 1.0, ..Forecast::default() }
    }

    /// What engineers' charges would do as a unit comes to `end`, and its passenger gets down (21).
    #[inline]
    fn expect_contact(&self, unit: UnitId, end: Point, forecast: &mut Forecast) {
        let landed = self.state[unit].lift.zip(forecast.lands);
        for (comer, at) in [(unit, end)].into_iter().chain(landed) {
            let (victim, Forecast { lands, after, .. }) = (self.victim(comer, at), *forecast);
            if let Some(victim) = victim {
                *forecast = Forecast { lands, after, ..self.expect_demolition(victim) };
            }
            match self.nemesis(comer, at).filter(|&enemy| Some(enemy) != victim) {
                Some(_) if comer == unit && victim.is_none() => {
                    return *forecast = Forecast { after, losses: 1.0, ..Forecast::default() };
                }
                Some(_) if comer == unit => forecast.losses = 1.0,
                Some(_) => {
                    let own = f32::from(self.muster(comer).stats.points);
                    let both = own + f32::from(self.muster(unit).stats.points);
                    forecast.losses = own / both.max(1.0);
                }
                None => {}
            }
        }
    }

    fn expect_opportunity(&self, unit: UnitId) -> Option<Forecast> {
        let march = self.state.march.as_ref()?;
        let course = self.course(march);

        let before =
            self.best_post(march, &course, None).map(|(_, contest)| contest).unwrap_or_default();
        let (_, after) = self.best_post(march, &course, Some(unit))?;
        let gain = self.gain(
            march.unit,
            [before, after],
            self.stake(march.unit, [march.unit].into_iter()),
            true,
        );
        Some(Forecast { bound: Some(march.path.end()), ..gain })
    }

    /// The chances that flak downs an aircraft, and that it lets it through. Hidden guns count,
    /// since the order of battle is known.
    pub(super) fn gauntlet(&self, aircraft: UnitId) -> (f32, f32) {
        let (downs, cancels) = self.fixed.chart.survival.faces(Some(Column::Flak), 0).chances();
        let guns = self.troops(!self.side(aircraft)).filter(|&unit| self.is_flak(unit));
        let (survives, attacks) = guns.fold((1.0, 1.0), |(survives, attacks), _| {
            (survives * (1.0 - downs), attacks * (1.0 - downs - cancels))
        });
        (1.0 - survives, attacks)
    }

    fn expect_strike(&self, unit: UnitId, target: UnitId, shell: Shell) -> Forecast {
        let (losses, through) = self.gauntlet(unit);
        let stake = through * self.stake(target, [target].into_iter());
        let contests = [Contest::default(), self.air_contest(unit, target, shell)];
        let price = f32::from(self.muster(unit).stats.points);
        Forecast {
            losses,
            price,
            ..self.gain(target, contests, stake, !self.cannot_be_pinned(target))
        }
    }

    /// The mean weight of a minefield's attack on the enemy's units, by their points.
    fn mine_weight(&self, unit: UnitId, at: Point, shell: Shell) -> f32 {
        let enemies = self
            .bodies(!self.side(unit))
            .filter(|(_, body)| !matches!(body.presence, Presence::Absent | Presence::Aboard));
        let (sum, total) = enemies.fold((0.0, 0.1), |(sum, total), (enemy, _)| {
            let points = f32::from(self.muster(enemy).stats.points);
            (sum + points * self.chances(self.mine_contest(shell, enemy, at)).0, total + points)
        });
        sum / total
    }

    /// The attacks that an overrun or assault would declare, and where its riders would stand.
    pub(super) fn charges(
        &self,
        unit: UnitId,
        end: Point,
        target: UnitId,
        riders: bool,
    ) -> (arrayvec::ArrayVec<Attack, 2>, Option<Point>) {
        let manner =
            if self.class(unit) == Class::Infantry { Manner::Assault } else { Manner::Overrun };
        let rider = self.state[unit].lift.filter(|_| riders);
        let attacks =
            [unit].into_iter().chain(rider).map(|unit| self.charge((unit, end), target, manner));
        (
            attacks.collect(),
            rider.and_then(|_| {
                self.landing(&Crowd::everyone(self, unit), end, self.state[target].at)
            }),
        )
    }

    #[inline]
    fn expect_trip(&self, unit: UnitId, path: Path, errand: Errand) -> Forecast {
        let (mut body, mut forecast) = (self.state[unit], Forecast::default());
        if !body.is_placed()
            || !self.class(unit).is_troops()
            || !path.points().iter().all(|&point| self.table().contains(point))
        {
            return forecast;
        }
        let course = Course::new(body.at, path);
        if !(errand == Errand::Move && self.keeps_cover(unit, &course)) {
            body.presence = Presence::OnTable;
        }
        (body.at, body.acted, body.work) =
            (path.end(), true, if course.stages == 0 { body.work } else { 0 });
        match errand {
            Errand::Move => {}
            Errand::Load { passenger } => body.lift = Some(passenger),
            Errand::Unload { at } => forecast.lands = Some(at),
            Errand::Overrun { target, .. } | Errand::Assault { target } => {
                let riders = matches!(errand, Errand::Overrun { riders: true, .. });
                let (attacks, lands) = self.charges(unit, path.end(), target, riders);
                forecast = Forecast { lands, ..self.expect_attacks(&attacks) };
            }
        }
        body.lift = body.lift.filter(|_| forecast.lands.is_none());
        self.expect_contact(unit, path.end(), &mut forecast);
        self.expect_mines(unit, &course, &mut forecast);
        Forecast { after: Some(self.info(unit, &body)), ..forecast }
    }

    /// What the minefields that the side knows of would do, and the chance of meeting another.
    #[inline]
    pub(super) fn expect_mines(&self, unit: UnitId, course: &Course, forecast: &mut Forecast) {
        let (side, tread) = (self.side(unit), self.tread(unit));
        for field in self.fields_known_to(side) {
            if let Some(stage) = self.mine_stage(unit, course, 0, field) {
                let (kills, pins) = self.chances(self.mine_contest(
                    self.state[field].shell,
                    unit,
                    course.point(stage),
                ));
                let moving = 1.0 - forecast.losses - forecast.runs;
                (forecast.losses, forecast.runs) =
                    (forecast.losses + moving * kills, forecast.runs + moving * pins);
            }
        }
        let secret = self.fixed.sides[!side]
            .fields
            .clone()
            .map(UnitId)
            .filter(|&field| self.state[field].is_hidden());
        let mut last = None;
        for field in secret {
            let group = self.muster(field).group;
            let share = last
                .filter(|&(known, _)| known == group)
                .map_or_else(|| self.share_crossed(field, course, tread), |(_, share)| share);
            last = Some((group, share));
            forecast.hazard += (1.0 - forecast.hazard) * share;
        }
    }

    /// The part of a secret field's untried sites, by weight, that a course crosses.
    fn share_crossed(
        &self,
        field: UnitId,
        course: &Course,
        tread: crate::geometry::Distance,
    ) -> f32 {
        let bounds = self.muster(field).group.map(|group| self.fixed.sites.groups[group].bounds);
        if bounds.is_none_or(|bounds| !course.nears(Point::default(), bounds, tread)) {
            return 0.0;
        }
        let (crossed, total) = self.untried_sites(field).fold((0, 1), |(crossed, total), site| {
            (
                crossed + if course.grazes(&site.ground, tread) { site.weight } else { 0 },
                total + site.weight,
            )
        });
        f32::from(crossed) / f32::from(total)
    }
}
