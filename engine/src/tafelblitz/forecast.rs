//! What an order is expected to do, by what its side knows.

use super::defence::Volley;
use super::event::Method;
use super::order::OwnOrder;
use super::parts::{Body, Crowd, Order, Tafelblitz, TafelblitzRules};
use super::state::{Attack, Errand, Phase, Status};
use super::survival::{Column, Contest};
use super::turn::Plan;
use super::types::{Class, Shell};
use crate::battlefield::{Picturing, Sequencing};
use crate::geometry::{Course, Distance, Path, Point};
use crate::{Forecast, MarkKind, Presence, UnitId};
use arrayvec::ArrayVec;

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
        use OwnOrder::*;
        let (nothing, unit) = (Forecast::default(), order.unit().unwrap_or_default());
        let body = &self.state[unit];
        let standing = |body: &Body| Forecast {
            after: Some(TafelblitzRules::info(self, unit, body)),
            ..nothing
        };
        let shown = || {
            if self.is_troops(unit) {
                standing(&Body { presence: Presence::OnTable, ..*body })
            } else {
                nothing
            }
        };
        let plan = match *order {
            Order::Hold { .. } if self.state.phase == Phase::Movement && body.is_placed() => {
                return standing(body);
            }
            Order::Move { path, .. } => return self.expect_trip(unit, path, Errand::Move),
            _ => TafelblitzRules::judge(self, order),
        };
        match (plan, *order) {
            (Err(_), _) => nothing,
            (Ok(Plan::Trip(trip)), _) => self.expect_trip(unit, trip.path, trip.errand),
            (Ok(Plan::Attack(attack)), _) => self.expect_attacks(&[attack]),
            (Ok(Plan::Smoke(ends)), _) => {
                Forecast { mark: Some(self.smoke_mark(ends, self.side(unit))), ..nothing }
            }
            (Ok(Plan::Lay(_, ground)), Order::Own(Lay { at, shell, .. })) => {
                let mark = Some(self.mark(MarkKind::Minefield, ground, Some(self.side(unit))));
                Forecast { mark, weight: self.mine_weight(unit, at, shell), ..shown() }
            }
            (_, Order::Deploy { at, .. }) => {
                let mut forecast = self.expect_placing(order);
                if self.state.phase == Phase::Movement {
                    self.expect_contact(unit, at, &mut forecast);
                }
                forecast
            }
            (_, Order::Own(Dig { .. })) => {
                standing(&Body { own: Status { work: body.work + 1, ..body.own }, ..*body })
            }
            (_, Order::Own(Clear { field, .. })) => {
                Forecast { mark: Some(self.field_mark(field)), ..shown() }
            }
            (_, Order::Own(Demolish { target, .. })) => self.expect_demolition(target),
            (_, Order::Own(Blow { bridge, .. })) => Forecast {
                mark: Some(self.bridge_mark(bridge.into())),
                wins: f32::from(self.fixed.chart.blown + 1) * 0.1,
                ..nothing
            },
            (_, Order::Own(Strike { target, shell, .. })) => {
                self.expect_strike(unit, target, shell)
            }
            (_, Order::Own(Opportunity { .. })) => self.expect_opportunity(unit).unwrap_or(nothing),
            _ => nothing,
        }
    }

    /// The part of a secret field's untried sites, by weight, that a course crosses.
    fn share_crossed(&self, field: UnitId, course: &Course, tread: Distance) -> f32 {
        if !course.nears(Point::default(), self.fixed.sites.group(field).bounds, tread) {
            return 0.0;
        }
        let untried = self.fixed.sites.of(field, self.state[field].secret.untried());
        let (crossed, total) = untried.fold((0, 1), |(crossed, total), (_, site)| {
            (
                crossed + if course.grazes(&site.ground, tread) { site.weight } else { 0 },
                total + site.weight,
            )
        });
        f32::from(crossed) / f32::from(total)
    }

    #[inline]
    pub(super) fn chances(&self, contest: Contest) -> (f32, f32) {
        self.fixed.chart.survival.tenths(contest).chances()
    }

    /// What is lost with some `units`, passengers included, in multiples of the points of `target`.
    #[inline]
    fn stake(&self, target: UnitId, units: impl Iterator<Item = UnitId>) -> f32 {
        let points = |unit: UnitId| f32::from(self.profile(unit).points).max(0.1);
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
                    let own = f32::from(self.profile(comer).points);
                    let both = own + f32::from(self.profile(unit).points);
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
        let guns = self.ids_of(!self.side(aircraft)).filter(|&unit| self.is_flak(unit));
        let (survives, attacks) = guns.fold((1.0, 1.0), |(survives, attacks), _| {
            (survives * (1.0 - downs), attacks * (1.0 - downs - cancels))
        });
        (1.0 - survives, attacks)
    }

    fn expect_strike(&self, unit: UnitId, target: UnitId, shell: Shell) -> Forecast {
        let (losses, through) = self.gauntlet(unit);
        let stake = through * self.stake(target, [target].into_iter());
        let contests = [Contest::default(), self.air_contest(unit, target, shell)];
        let price = f32::from(self.profile(unit).points);
        Forecast {
            losses,
            price,
            ..self.gain(target, contests, stake, !self.cannot_be_pinned(target))
        }
    }

    /// The mean weight of a minefield's attack on the enemy's units, by their points.
    fn mine_weight(&self, unit: UnitId, at: Point, shell: Shell) -> f32 {
        let enemies = self
            .units_of(!self.side(unit))
            .filter(|(_, body)| !matches!(body.presence, Presence::Absent | Presence::Aboard));
        let (sum, total) = enemies.fold((0.0, 0.1), |(sum, total), (enemy, _)| {
            let points = f32::from(self.profile(enemy).points);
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
    ) -> (ArrayVec<Attack, 2>, Option<Point>) {
        let manner =
            if self.class(unit) == Class::Infantry { Method::Assault } else { Method::Overrun };
        let rider = self.state[unit].lift.filter(|_| riders);
        let attacks =
            [unit].into_iter().chain(rider).map(|unit| self.charge((unit, end), target, manner));
        (
            attacks.collect(),
            rider
                .and_then(|_| self.landing(&Crowd::everyone(self, unit), end, self.centre(target))),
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
        let course = Course::new(body.at(), path);
        if !(errand == Errand::Move && self.keeps_cover(unit, &course)) {
            body.presence = Presence::OnTable;
        }
        (body.footprint.centre, body.acted, body.work) =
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
        Forecast { after: Some(TafelblitzRules::info(self, unit, &body)), ..forecast }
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
        let secret = self.fixed.ranks[!side]
            .fields
            .clone()
            .map(UnitId)
            .filter(|&field| self.state[field].is_hidden());
        let mut last = None;
        for field in secret {
            let group = self.fixed.sites.group(field).sites.start;
            let share = last
                .filter(|&(known, _)| known == group)
                .map_or_else(|| self.share_crossed(field, course, tread), |(_, share)| share);
            last = Some((group, share));
            forecast.hazard += (1.0 - forecast.hazard) * share;
        }
    }
}
