//! What an order is expected to do. Chances of a throw are exact; a close combat is estimated.

use super::attrition::Host;
use super::charge::{Barrier, Charge};
use super::chart::Chart;
use super::figures::Figure;
use super::fire::Aim;
use super::handful::chance_of;
use super::judge::Plan;
use super::melee;
use super::movement::March;
use super::order::OwnOrder;
use super::parts::{Body, Order, Sword, SwordRules};
use super::state::{Deed, Phase, Question, Status};
use super::troops::{Class, Weapon};
use crate::battlefield::{Formation, Sequencing};
use crate::bits::set_bits;
use crate::geometry::{Distance, Face, Footprint, Path, Point};
use crate::{Forecast, Presence, UnitId};

/// Chasing off those who have run already counts for this part of routing them.
const CHASED: f32 = 0.3;
/// About how often a unit that is brought below half strength runs.
const BREAKS: f32 = 0.4;
/// What a wounded figure, who fights last and badly, counts for beside a fit one.
const WOUNDED: f32 = 0.25;

/// How a body comes to be in a close combat.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lot {
    Charging,
    Defending,
    Lending,
}

impl Sword {
    #[inline]
    pub(super) fn expect(&self, order: &Order) -> Forecast {
        let Ok(plan) = SwordRules::judge(self, order) else { return Forecast::default() };
        let (none, question) = (Forecast::default(), self.state.play.question);
        let Some(unit) = order.unit() else {
            return match (order, question) {
                (&Order::Own(OwnOrder::Casualty { kill }), Question::Casualty(target, card)) => {
                    // Killing the wounded takes no strength, but a hunter counts only when dead.
                    let hunter =
                        self.is_ward(target) && (self.state[target].wounded.soldiers() > 0);
                    let kills = if kill {
                        f32::from(hunter)
                    } else {
                        1.0 + f32::from(
                            card.is_ace() && self.state[target].strength[Figure::Leader] == 1,
                        )
                    };
                    Forecast { target: Some(target), kills, ..none }
                }
                _ => none,
            };
        };
        let body = self.state[unit];
        let becomes = |body: Body| self.expect_standing(unit, &body);
        let tries = |wins: f32| Forecast { wins, ..becomes(body) };
        let any_throws = |needs: u8| {
            1.0 - (0..body.strength.total())
                .fold(1.0, |all_fail, _| all_fail * chance_of(needs as i8 - 1))
        };
        let (boats, obeys) = (&self.chart().boats, self.needs_to_obey(unit).map_or(1.0, chance_of));
        match (*order, plan) {
            (Order::Hold { .. }, _) if question == Question::Palisade(unit) => {
                self.expect_fight(unit)
            }
            (Order::Own(OwnOrder::Resolve { .. }), _) => self.expect_fight(unit),
            (Order::Hold { .. }, _)
                if self.deed() == Some(Deed::Firing) || self.state.play.phase == Phase::SetUp =>
            {
                none
            }
            (Order::Hold { .. }, _) if self.troop(unit).is_boat() => {
                Forecast { lands: self.bank(&body.footprint), ..tries(1.0) }
            }
            (Order::Own(OwnOrder::Activate { .. }) | Order::Own(OwnOrder::DropBack { .. }), _) => {
                none
            }
            (Order::Deploy { .. } | Order::Hide { .. }, _) => self.expect_placing(order),
            (Order::Board { boat, .. }, Plan::Plain) => {
                let aboard = Body {
                    presence: Presence::Aboard,
                    lift: Some(boat),
                    footprint: self.state[boat].footprint,
                    own: Status { prone: false, ..body.own },
                    ..body
                };
                Forecast { wins: obeys, ..becomes(aboard) }
            }
            (_, Plan::March(march)) if self.troop(unit).is_boat() => self.expect_voyage(&march),
            (_, Plan::March(march)) => {
                let after = self.after_march(&march);
                let captures = after.on_table() && self.is_lair(unit, after.footprint.centre);
                let points = set_bits(body.loads.into())
                    .filter(|_| captures)
                    .map(|load| self.load_points(load)[1])
                    .sum::<i32>();
                let wins = obeys
                    * march.stride.chance(march.length)
                    * self.chance_past_gates(&march, &march.path);
                Forecast {
                    wins,
                    points: points as f32,
                    bound: Some(march.path.end()),
                    ..becomes(after)
                }
            }
            (_, Plan::Charge(charge)) => self.expect_charge(&charge, obeys),
            (_, Plan::Fire(aim)) => self.expect_fire(&aim),
            (Order::Own(OwnOrder::Unjam { .. }), _) => {
                Forecast { wins: chance_of(self.chart().fire.unjam as i8), ..none }
            }
            (Order::Own(OwnOrder::Rally { .. }), _) => tries(chance_of(self.needs_to_rally(unit))),
            (Order::Own(OwnOrder::Sabotage { .. }), _) => tries(any_throws(boats.sabotage)),
            (Order::Own(OwnOrder::Repair { .. }), _) => tries(any_throws(boats.repair)),
            (Order::Rejoin { .. }, _) => Forecast { rejoins: true, ..tries(1.0) },
            (Order::Own(OwnOrder::PickUp { .. }), _) => {
                let amount =
                    self.load_within_reach(unit).map_or(0, |load| self.load_points(load)[0]);
                Forecast { weight: amount as f32, ..tries(1.0) }
            }
            (
                Order::Own(OwnOrder::TakeLogs { logs, .. })
                | Order::Own(OwnOrder::Stoke { logs, .. }),
                _,
            ) => Forecast { weight: logs.into(), ..tries(1.0) },
            _ => tries(1.0),
        }
    }

    fn stake_in_rescue(&self, unit: UnitId) -> f32 {
        if self.fixed.rescuers == Some(self.side(unit)) { self.prize(unit) as f32 } else { 0.0 }
    }

    /// The chance that no shut gate stops a move along `path`.
    #[inline]
    pub(super) fn chance_past_gates(&self, march: &March, path: &Path) -> f32 {
        let crash = |gate| self.chance_at_gate(march.unit, gate);
        let shut = self.shut_gate_on(march.unit, march.start, path);
        shut.map_or(1.0, |_| self.gate_to_crash(march, path).map_or(0.0, crash))
    }

    /// A body after a move with an average throw.
    #[inline]
    fn after_march(&self, march: &March) -> Body {
        let (unit, body) = (march.unit, self.state[march.unit]);
        let mut path = march.path.cut(march.start, march.stride.mean());
        if self.chance_past_gates(march, &path) == 0.0 {
            path = self.short_of_gates(unit, march.start, path);
        }
        if !body.on_table() && march.path.end() == body.footprint.centre {
            return Body {
                own: Status { prone: march.prone && body.lift.is_some(), ..body.own },
                ..body
            };
        }
        let far = march.length > Distance::ZERO && !march.ready;
        let hurried =
            far && (self.troop(unit).class == Class::Gun || march.length * 2 > march.stride.mean());
        if body.is_hidden() && self.stays_hidden(unit, march.start, &path) {
            return Body {
                footprint: body.footprint.at(path.end()),
                own: Status { hurried: !march.ready, ..body.own },
                ..body
            };
        }
        let Some((_, footprint)) = self.halt(march, path) else { return body };
        Body {
            presence: Presence::OnTable,
            footprint,
            formation: march.formation,
            lift: None,
            own: Status { prone: march.prone, gate: None, hurried, ..body.own },
            ..body
        }
    }

    fn expect_voyage(&self, march: &March) -> Forecast {
        let (boat, body) = (march.unit, self.state[march.unit]);
        let footprint = self
            .halt(march, march.path.cut(march.start, march.stride.mean()))
            .map_or(body.footprint, |(_, end)| end);
        let stake: f32 = self.passengers(boat).map(|unit| self.stake_in_rescue(unit)).sum();
        Forecast {
            after: self.expect_standing(boat, &Body { footprint, ..body }).after,
            wins: self.steam(boat),
            points: if self.is_clear(boat, footprint.centre) {
                stake * self.steam(boat)
            } else {
                0.0
            },
            bound: Some(march.path.end()),
            lands: self.bank(&body.footprint.at(march.path.end())),
            ..Forecast::default()
        }
    }

    fn fit_at(&self, target: UnitId) -> f32 {
        self.defenders(target)
            .iter()
            .map(|&unit| f32::from(self.state[unit].strength.total()))
            .sum()
    }

    fn expect_fire(&self, aim: &Aim) -> Forecast {
        let (fit, hits) = (self.fit_at(aim.target), aim.mean());
        let (kills, main) = (hits.min(fit), self.profile(aim.target).main);
        let half = 0.5 * f32::from(self.profile(main).full.total());
        let whole: f32 =
            self.kin(main).map(|body| f32::from(self.state[body].strength.total())).sum();
        // The chance of being brought below half rises over a figure or two either side of it.
        let breaks = if whole < half {
            0.0
        } else {
            (0.5 + 0.3 * (half - 0.5 - (whole - kills))).clamp(0.0, 1.0)
        };
        Forecast {
            target: Some(aim.target),
            kills,
            weight: hits,
            routs: BREAKS * breaks.min(kills) * (fit - kills),
            ..Forecast::default()
        }
    }

    /// What a body brings to a fight with an enemy at `enemy`: `front` figures at a time, whose
    /// position adds `edge` to their dice. One that is only lending has nobody to step in.
    fn host(
        &self,
        unit: UnitId,
        formation: Formation,
        (front, role): (u8, Lot),
        (enemy, edge): (Point, i8),
    ) -> Host {
        let mut host = Host { front: front.into(), ..Host::default() };
        for (group, figures) in self.willing(unit, role == Lot::Defending).iter().enumerate() {
            for figure in Figure::ALL.into_iter().filter(|&figure| figures[figure] > 0) {
                let prowess = if figure == Figure::Bearer { 0 } else { self.prowess(unit) };
                let (count, merit) = match group {
                    melee::WOUNDED => (WOUNDED * f32::from(figures[figure]), 0),
                    _ => (figures[figure].into(), self.merit(figure, group, formation)),
                };
                host.figures += count;
                host.added += count * f32::from(merit + prowess + edge);
            }
        }
        host.ties = host.figures * f32::from(self.rank_in_ties(unit, formation, enemy));
        host.front = host.front.min(host.figures);
        if role == Lot::Lending { host.less(host.figures - host.front) } else { host }
    }

    /// Adds the bodies that are locked with `unit`, and those that lend them figures, to their sides.
    fn gather(&self, unit: UnitId, hosts: &mut [Host; 2]) {
        let parties = self.parties(unit);
        for body in self.ids().filter(|&body| self.state[body].is_exposed()) {
            let front = self.drawn_in(body, &parties);
            let stranger = || parties.iter().copied().find(|&p| self.side(p) != self.side(body));
            let Some(enemy) = self.opponent(body).or_else(stranger).filter(|_| front > 0) else {
                continue;
            };
            let role = match parties.contains(&body) {
                false => Lot::Lending,
                true if self.is_charging(body) => Lot::Charging,
                true => Lot::Defending,
            };
            let position = (self.centre(enemy), self.advantage(body, enemy));
            let host = self.host(body, self.state[body].formation, (front, role), position);
            hosts[self.side(body)].join(host);
        }
    }

    /// Adds those who would meet a charge that ends at `end`, less the `thrown` hits of its spears,
    /// and the neighbours of both sides who would lend figures.
    fn gather_at(&self, charge: &Charge, end: &Footprint, thrown: f32, hosts: &mut [Host; 2]) {
        let (unit, defenders) = (charge.march.unit, self.defenders(charge.target));
        let theirs = &self.state[charge.target].footprint;
        let contact = theirs.nearest(end.nearest(theirs.centre));
        for body in self.ids().filter(|&body| body != unit) {
            let (formation, side) = (self.state[body].formation, self.side(body));
            let (front, role, struck) = match defenders.contains(&body) {
                true => (self.frontage(body, formation), Lot::Defending, Some(charge.face)),
                false => (self.lent_at(body, contact), Lot::Lending, None),
            };
            if front > 0 || role == Lot::Defending {
                let enemy = if side == self.side(unit) { theirs.centre } else { end.centre };
                let position = (enemy, self.footing_against(body, enemy, struck));
                hosts[side].join(self.host(body, formation, (front, role), position));
            }
        }
        let side = self.side(charge.target);
        // A wounded regular takes another to carry him.
        let carried = if self.troop(charge.target).is_regular() { 1.5 } else { 1.0 };
        hosts[side] = hosts[side].less(carried * thrown);
    }

    fn expect_fight(&self, unit: UnitId) -> Forecast {
        let (mut hosts, side, target) =
            ([Host::default(); 2], self.side(unit), self.opponent(unit));
        self.gather(unit, &mut hosts);
        let (wins, losses, kills) = hosts[side].against(hosts[!side], self.chart());
        let left = |unit: UnitId, lost: f32| (self.fit_at(unit) - lost).max(0.0);
        let routs = target.map_or(0.0, |target| wins * left(target, kills));
        Forecast {
            target,
            kills,
            losses,
            wins,
            routs,
            runs: (1.0 - wins) * left(unit, losses),
            ..Forecast::default()
        }
    }

    /// The chances that a charge arrives, that it then closes, and that its target stands.
    pub(super) fn charge_chances(&self, charge: &Charge) -> [f32; 3] {
        let march = &charge.march;
        let stands = self
            .must_stand(charge.target, march.unit)
            .filter(|_| charge.barrier == Barrier::None)
            .map_or(1.0, chance_of);
        [
            march.stride.chance(march.length),
            chance_of(self.needs_to_close(march.unit, march.formation)),
            stands,
        ]
    }

    fn expect_charge(&self, charge: &Charge, obeys: f32) -> Forecast {
        let (&Charge { ref march, target, berth, barrier, .. }, unit) = (charge, charge.march.unit);
        let [arrives, closes, stands] = self.charge_chances(charge);
        let through =
            if let Barrier::Gate(gate) = barrier { self.chance_at_gate(unit, gate) } else { 1.0 };
        let meets = obeys * arrives * closes * through;
        let (body, end) = (self.state[unit], berth.unwrap_or(self.state[unit].footprint));
        let (shot, thrown) = if let Barrier::Gate(_) = barrier {
            (0.0, 0.0)
        } else {
            self.expect_volleys(charge, &end)
        };
        let (ours, theirs) = (f32::from(body.strength.total()), self.fit_at(target));
        let (mut hosts, side) = ([Host::default(); 2], self.side(unit));
        // A fight that it joins would be fought without it, and only the difference is its doing.
        let (won_anyway, lost_anyway, killed_anyway) = if self.state[target].engaged {
            self.gather(target, &mut hosts);
            hosts[side].against(hosts[!side], self.chart())
        } else {
            self.gather_at(charge, &end, thrown, &mut hosts);
            (0.0, 0.0, 0.0)
        };
        let front = (self.frontage(unit, march.formation), Lot::Charging);
        let position = (self.centre(target), self.chart().melee.charging);
        hosts[side].join(self.host(unit, march.formation, front, position).less(shot));
        let (wins, losses, kills) = hosts[side].against(hosts[!side], self.chart());
        let (losses, kills, fought) =
            ((shot + losses).min(ours), (thrown + kills).min(theirs), meets * stands);
        // Most likely it is either in contact or well short, and is pictured as whichever is likelier.
        let after = match berth {
            Some(footprint) if arrives >= 0.5 => Body {
                presence: Presence::OnTable,
                footprint,
                formation: march.formation,
                lift: None,
                own: Status { prone: false, ..body.own },
                ..body
            },
            Some(_) => Body { presence: Presence::OnTable, ..self.after_march(march) },
            None => body,
        };
        Forecast {
            after: self.expect_standing(unit, &after).after,
            target: Some(target),
            kills: fought * (kills - killed_anyway),
            losses: fought * (losses - lost_anyway),
            routs: meets
                * (1.0 - stands)
                * theirs
                * if self.state[target].shaken { CHASED } else { 1.0 }
                + fought * (wins - won_anyway) * (theirs - kills),
            runs: fought * (1.0 - wins) * (ours - losses),
            wins: meets * (1.0 - stands + stands * wins),
            hazard: 1.0 - meets,
            ..Forecast::default()
        }
    }

    /// The hits that a charger should take as it closes, and those that its spears should make.
    fn expect_volleys(&self, charge: &Charge, end: &Footprint) -> (f32, f32) {
        let (unit, target) = (charge.march.unit, charge.target);
        let class = |defender: UnitId| {
            let cover = self.cover_but_walls(&self.state[defender].footprint, end);
            self.state[unit]
                .lift
                .filter(|_| charge.berth.is_none())
                .map_or(cover.max(Chart::class_of(charge.march.formation, false)), |boat| {
                    self.class_aboard(boat)
                })
        };
        let volley =
            |defender: UnitId| self.closing_aim(defender, unit, charge.face, class(defender));
        let shot =
            self.defenders(target).into_iter().filter_map(volley).map(|aim| aim.mean()).sum();
        let throws =
            self.profile(unit).weapon == Some(Weapon::Spear) && !self.state[target].engaged;
        let spears = self
            .closing_aim(unit, target, Face::Front, self.class_of_charged(end, target))
            .filter(|_| throws);
        (shot, spears.map_or(0.0, |aim| aim.mean()))
    }
}
