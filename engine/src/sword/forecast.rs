//! What an order is expected to do. Chances of a throw are exact; a close combat is estimated.

use super::charge::{Barrier, Charge};
use super::chart::Chart;
use super::field::Footing;
use super::fire::Aim;
use super::judge::Plan;
use super::movement::March;
use super::picture::weight;
use super::state::{Body, Deed, Phase, Question};
use super::throws::chance_of;
use super::troops::{Class, Weapon};
use super::{Figure, Formation, Order, Sword};
use crate::bits::set_bits;
use crate::geometry::{Distance, Face, Footprint, Point};
use crate::{Forecast, Presence, UnitId, UnitInfo};

/// The part of those who lose a duel that are killed or wounded: losers' dice run low.
const FALL: f32 = 0.55;
/// Chasing off those who have run already counts for this part of routing them.
const CHASED: f32 = 0.3;
/// About how often a unit that is brought below half strength runs.
const BREAKS: f32 = 0.4;

/// One side of a close combat.
#[derive(Clone, Copy, Default)]
struct Host {
    figures: f32,
    /// Their weights, summed.
    might: f32,
}

impl Host {
    fn add(&mut self, figures: f32, added: i8) {
        (self.figures, self.might) = (self.figures + figures, self.might + figures * weight(added));
    }

    /// The chance that it beats `enemy`, and the casualties that it takes and inflicts.
    fn against(self, enemy: Self) -> (f32, f32, f32) {
        if self.figures <= 0.0 || enemy.figures <= 0.0 {
            return (f32::from(self.figures > 0.0), 0.0, 0.0);
        }
        // Numbers tell twice over, and the more duels there are, the less luck does.
        let ratio = (self.might / enemy.might).clamp(0.05, 20.0);
        let steps = (1.5 * self.figures.min(enemy.figures).sqrt()).max(2.0) as u8;
        let odds = (0..steps).fold(1.0, |odds, _| odds * ratio);
        let wins = odds / (1.0 + odds);
        let toll = |own: Self, other: Self, wins: f32, ratio: f32| {
            let in_victory =
                (0.75 * other.figures / (ratio * ratio).max(1.0)).min(0.75 * own.figures);
            FALL * (wins * in_victory + (1.0 - wins) * own.figures)
        };
        (wins, toll(self, enemy, wins, ratio), toll(enemy, self, 1.0 - wins, 1.0 / ratio))
    }
}

impl Sword {
    #[inline]
    pub(super) fn expect(&self, order: &Order) -> Forecast {
        let Ok(plan) = self.judge(order) else { return Forecast::default() };
        let (none, question) = (Forecast::default(), self.state.play.question);
        let Some(unit) = order.unit() else {
            return match (order, question) {
                (&Order::Casualty { kill }, Question::Casualty(target, card)) => {
                    // Killing the wounded takes no strength, but a hunter counts only when dead.
                    let hunter =
                        self.is_ward(target) && (self.state[target].wounded.soldiers() > 0);
                    let kills = if kill {
                        f32::from(hunter)
                    } else {
                        1.0 + f32::from(
                            card.is_ace() && self.state[target].fit[Figure::Leader] == 1,
                        )
                    };
                    Forecast { target: Some(target), kills, ..none }
                }
                _ => none,
            };
        };
        let body = self.state[unit];
        let becomes = |body: Body| Forecast { after: Some(self.info_after(unit, &body)), ..none };
        let tries = |wins: f32| Forecast { wins, ..becomes(body) };
        let (boats, obeys) = (&self.chart().boats, self.needs_to_obey(unit).map_or(1.0, chance_of));
        match (*order, plan) {
            (Order::Hold { .. }, _) if question == Question::Palisade(unit) => {
                self.expect_fight(unit)
            }
            (Order::Resolve { .. }, _) => self.expect_fight(unit),
            (Order::Hold { .. }, _)
                if self.deed() == Some(Deed::Firing) || self.state.play.phase == Phase::SetUp =>
            {
                none
            }
            (Order::Hold { .. }, _) if self.troop(unit).is_boat() => {
                Forecast { lands: self.bank(&body.footprint), ..tries(1.0) }
            }
            (Order::Activate { .. } | Order::DropBack { .. }, _) => none,
            (Order::Deploy { formation, .. }, Plan::Place(footprint)) => {
                becomes(Body { presence: Presence::OnTable, footprint, formation, ..body })
            }
            (Order::Hide { place, .. }, _) => becomes(Body {
                presence: Presence::Hidden,
                footprint: body.footprint.at(self.fixed.sites.point(place)),
                ..body
            }),
            (Order::Board { boat, .. }, Plan::Plain) => {
                let points = if self.is_clear(boat, self.centre(boat)) {
                    self.stake_in_rescue(unit)
                } else {
                    0.0
                };
                let aboard = Body {
                    presence: Presence::Aboard,
                    boat: Some(boat),
                    footprint: self.state[boat].footprint,
                    prone: false,
                    ..body
                };
                Forecast { wins: obeys, points, ..becomes(aboard) }
            }
            (_, Plan::March(march)) if self.troop(unit).is_boat() => self.expect_voyage(&march),
            (_, Plan::March(march)) => {
                let after = self.after_march(&march);
                let captures = after.on_table() && self.is_lair(unit, after.footprint.centre);
                let points = set_bits(body.loads.into())
                    .filter(|_| captures)
                    .map(|load| self.load_points(load)[1])
                    .sum::<i32>();
                let wins = obeys * march.stride.chance(march.length);
                Forecast {
                    wins,
                    points: points as f32,
                    bound: Some(march.path.end()),
                    ..becomes(after)
                }
            }
            (_, Plan::Charge(charge)) => self.expect_charge(&charge, obeys),
            (_, Plan::Fire(aim)) => self.expect_fire(&aim),
            (Order::Unjam { .. }, _) => {
                Forecast { wins: chance_of(self.chart().fire.unjam as i8), ..none }
            }
            (Order::Rally { .. }, _) => tries(chance_of(self.needs_to_rally(unit))),
            (Order::Sabotage { .. }, _) => tries(1.0 - chance_of(boats.sabotage as i8 - 1)),
            (Order::Repair { .. }, _) => tries(1.0 - chance_of(boats.repair as i8 - 1)),
            (Order::Rejoin { .. }, _) => Forecast { rejoins: true, ..tries(1.0) },
            (Order::PickUp { .. }, _) => {
                let amount =
                    self.load_within_reach(unit).map_or(0, |load| self.load_points(load)[0]);
                Forecast { weight: amount as f32, ..tries(1.0) }
            }
            (Order::TakeLogs { logs, .. } | Order::Stoke { logs, .. }, _) => {
                Forecast { weight: logs.into(), ..tries(1.0) }
            }
            _ => tries(1.0),
        }
    }

    #[inline]
    fn info_after(&self, unit: UnitId, body: &Body) -> UnitInfo {
        UnitInfo { yet_to_move: false, ..self.info(unit, body) }
    }

    fn stake_in_rescue(&self, unit: UnitId) -> f32 {
        if self.fixed.rescuers == Some(self.side(unit)) { self.prize(unit) as f32 } else { 0.0 }
    }

    /// A body after a move with an average throw.
    #[inline]
    fn after_march(&self, march: &March) -> Body {
        let (unit, body) = (march.unit, self.state[march.unit]);
        let path = march.path.cut(march.start, march.stride.mean());
        if !body.on_table() && march.path.end() == body.footprint.centre {
            return Body { prone: march.prone && body.boat.is_some(), ..body };
        }
        let far = march.length > Distance::ZERO && !march.ready;
        let hurried =
            far && (self.troop(unit).class == Class::Gun || march.length * 2 > march.stride.mean());
        if body.is_hidden() && self.stays_hidden(unit, march.start, &path) {
            return Body {
                footprint: body.footprint.at(path.end()),
                hurried: !march.ready,
                ..body
            };
        }
        self.halt(march, path).map_or(body, |(_, footprint)| Body {
            presence: Presence::OnTable,
            footprint,
            formation: march.formation,
            prone: march.prone,
            boat: None,
            gate: None,
            hurried,
            ..body
        })
    }

    fn expect_voyage(&self, march: &March) -> Forecast {
        let (boat, body) = (march.unit, self.state[march.unit]);
        let footprint = self
            .halt(march, march.path.cut(march.start, march.stride.mean()))
            .map_or(body.footprint, |(_, end)| end);
        let stake: f32 = self.passengers(boat).map(|unit| self.stake_in_rescue(unit)).sum();
        Forecast {
            after: Some(self.info_after(boat, &Body { footprint, ..body })),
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
        self.defenders(target).iter().map(|&unit| f32::from(self.state[unit].fit.total())).sum()
    }

    fn expect_fire(&self, aim: &Aim) -> Forecast {
        let (fit, hits) = (self.fit_at(aim.target), aim.mean());
        let (kills, main) = (hits.min(fit), self.muster(aim.target).main);
        let half = 0.5 * f32::from(self.muster(main).figures.total());
        let whole: f32 = self.kin(main).map(|body| f32::from(self.state[body].fit.total())).sum();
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

    /// Adds the bodies that are locked with `unit` to their sides.
    fn gather(&self, unit: UnitId, hosts: &mut [Host; 2]) {
        for party in self.parties(unit) {
            let (body, charging) = (
                &self.state[party],
                self.state.contacts.iter().any(|contact| contact.attacker == party),
            );
            let struck = self.state.contacts.iter().find(|contact| contact.defender == party);
            let enemy =
                self.opponent(party).map_or(body.footprint.centre, |enemy| self.centre(enemy));
            let added = self.prowess(party)
                + i8::from(charging) * self.chart().melee.charging
                + self.footing_against(party, enemy, struck.map(|contact| contact.face));
            hosts[self.side(party)].add(self.weighed_fighters(party, body.formation, enemy), added);
        }
    }

    /// Its fighters, counting for a little more or less as they win or lose ties.
    fn weighed_fighters(&self, unit: UnitId, formation: Formation, enemy: Point) -> f32 {
        let jungle = [self.centre(unit), enemy]
            .iter()
            .any(|&at| self.fixed.field.footing(at) == Footing::Jungle);
        let ties = match (jungle, self.troop(unit).is_regular()) {
            (true, false) => 1.15,
            (false, _) if formation == Formation::Open && self.state[unit].boat.is_none() => 0.87,
            _ => 1.0,
        };
        let porters = f32::from(self.state[unit].fit.bearers) * 0.4;
        (f32::from(self.fighters(unit, formation)) - porters).max(0.0) * ties
    }

    fn expect_fight(&self, unit: UnitId) -> Forecast {
        let (mut hosts, side, target) =
            ([Host::default(); 2], self.side(unit), self.opponent(unit));
        self.gather(unit, &mut hosts);
        let (wins, losses, kills) = hosts[side].against(hosts[!side]);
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

    /// The chance of breaking through a gate.
    pub(super) fn chance_at_gate(&self, charge: &Charge) -> f32 {
        let [ours, theirs] = self.weights_at_gate(charge.march.unit, charge.target);
        (1..=6).map(|die| chance_of(die + ours - theirs - 1)).sum::<f32>() / 6.0
    }

    /// The chances that a charge arrives, that it then closes, and that its target stands.
    pub(super) fn charge_chances(&self, charge: &Charge) -> [f32; 3] {
        let march = &charge.march;
        let stands = self
            .must_stand(charge.target)
            .filter(|_| charge.barrier == Barrier::None)
            .map_or(1.0, chance_of);
        [
            march.stride.chance(march.length),
            chance_of(self.needs_to_close(march.unit, march.formation)),
            stands,
        ]
    }

    fn expect_charge(&self, charge: &Charge, obeys: f32) -> Forecast {
        let (&Charge { ref march, target, berth, face, barrier }, unit) =
            (charge, charge.march.unit);
        let [arrives, closes, stands] = self.charge_chances(charge);
        let through =
            if let Barrier::Gate(_) = barrier { self.chance_at_gate(charge) } else { 1.0 };
        let meets = obeys * arrives * closes * through;
        let (body, end) = (self.state[unit], berth.unwrap_or(self.state[unit].footprint));
        let (shot, thrown) = if let Barrier::Gate(_) = barrier {
            (0.0, 0.0)
        } else {
            self.expect_volleys(charge, &end)
        };
        let (ours, theirs) = (f32::from(body.fit.total()), self.fit_at(target));
        let (mut hosts, side) = ([Host::default(); 2], self.side(unit));
        if self.state[target].locked {
            self.gather(target, &mut hosts);
        } else {
            for defender in self.defenders(target) {
                let fighters =
                    self.weighed_fighters(defender, self.state[defender].formation, end.centre);
                let left =
                    f32::from(self.state[defender].fit.total()) * (1.0 - 1.5 * thrown / theirs);
                hosts[!side].add(
                    fighters.min(1.15 * left).max(0.0),
                    self.prowess(defender) + self.footing_against(defender, end.centre, Some(face)),
                );
            }
        }
        // A fight that it joins would be fought without it, and only the difference is its doing.
        let (won_anyway, lost_anyway, killed_anyway) = hosts[side].against(hosts[!side]);
        let fighters = self
            .weighed_fighters(unit, march.formation, self.centre(target))
            .min(1.15 * (ours - shot))
            .max(0.0);
        hosts[side].add(fighters, self.prowess(unit) + self.chart().melee.charging);
        let (wins, losses, kills) = hosts[side].against(hosts[!side]);
        let (losses, kills, fought) =
            ((shot + losses).min(ours), (thrown + kills).min(theirs), meets * stands);
        // Most likely it is either in contact or well short, and is pictured as whichever is likelier.
        let after = match berth {
            Some(footprint) if arrives >= 0.5 => Body {
                presence: Presence::OnTable,
                footprint,
                formation: march.formation,
                prone: false,
                boat: None,
                ..body
            },
            Some(_) => Body { presence: Presence::OnTable, ..self.after_march(march) },
            None => body,
        };
        Forecast {
            after: Some(self.info_after(unit, &after)),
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
                .boat
                .filter(|_| charge.berth.is_none())
                .map_or(cover.max(Chart::class_of(charge.march.formation, false)), |boat| {
                    self.class_aboard(boat)
                })
        };
        let volley =
            |defender: UnitId| self.closing_aim(defender, unit, charge.face, class(defender));
        let shot =
            self.defenders(target).into_iter().filter_map(volley).map(|aim| aim.mean()).sum();
        let throws = self.muster(unit).weapon == Some(Weapon::Spear) && !self.state[target].locked;
        let spears = self
            .closing_aim(unit, target, Face::Front, self.class_of_charged(end, target))
            .filter(|_| throws);
        (shot, spears.map_or(0.0, |aim| aim.mean()))
    }
}
