//! What an order is expected to do. Chances of a throw are exact; a close combat is estimated.

use super::attrition::Host;
use super::charge::{Barrier, Charge};
use super::chart::Chart;
use super::figures::Figure;
use super::fire::Aim;
use super::judge::Plan;
use super::melee;
use super::movement::March;
use super::order::OwnOrder;
use super::parts::{Body, Order, Sword, SwordRules};
use super::state::{Deed, Phase, Question, Status};
use super::troops::{Class, Weapon};
use super::{
    advantage, boats, cards, charge, fire, gates, hidden, morale, movement, rescue, targets,
};
use crate::battlefield::{Formation, Sequencing};
use crate::bits::set_bits;
use crate::geometry::{Distance, Face, Footprint, Path, Point};
use crate::mechanisms::handful::chance_of;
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

#[inline]
pub(super) fn expect(game: &Sword, order: &Order) -> Forecast {
    let Ok(plan) = SwordRules::judge(game, order) else { return Forecast::default() };
    let (none, question) = (Forecast::default(), game.state.play.question);
    let Some(unit) = order.unit() else {
        return match (order, question) {
            (&Order::Own(OwnOrder::Casualty { kill }), Question::Casualty(target, card)) => {
                // Killing the wounded takes no strength, but a hunter counts only when dead.
                let hunter = game.is_ward(target) && (game.state[target].wounded.soldiers() > 0);
                let kills = if kill {
                    f32::from(hunter)
                } else {
                    1.0 + f32::from(
                        card.is_ace() && game.state[target].strength[Figure::Leader] == 1,
                    )
                };
                Forecast { target: Some(target), kills, ..none }
            }
            _ => none,
        };
    };
    let body = game.state[unit];
    let becomes = |body: Body| game.expect_standing(unit, &body);
    let tries = |wins: f32| Forecast { wins, ..becomes(body) };
    let any_throws = |needs: u8| {
        1.0 - (0..body.strength.total())
            .fold(1.0, |all_fail, _| all_fail * chance_of(needs as i8 - 1))
    };
    let (boats, obeys) =
        (&game.chart().boats, movement::needs_to_obey(game, unit).map_or(1.0, chance_of));
    match (*order, plan) {
        (Order::Hold { .. }, _) if question == Question::Palisade(unit) => expect_fight(game, unit),
        (Order::Own(OwnOrder::Resolve { .. }), _) => expect_fight(game, unit),
        (Order::Hold { .. }, _)
            if cards::deed(game) == Some(Deed::Firing) || game.state.play.phase == Phase::SetUp =>
        {
            none
        }
        (Order::Hold { .. }, _) if game.troop(unit).is_boat() => {
            Forecast { lands: boats::bank(game, &body.footprint), ..tries(1.0) }
        }
        (Order::Own(OwnOrder::Activate { .. }) | Order::Own(OwnOrder::DropBack { .. }), _) => none,
        (Order::Deploy { .. } | Order::Hide { .. }, _) => game.expect_placing(order),
        (Order::Board { boat, .. }, Plan::Plain) => {
            let aboard = Body {
                presence: Presence::Aboard,
                lift: Some(boat),
                footprint: game.state[boat].footprint,
                own: Status { prone: false, ..body.own },
                ..body
            };
            Forecast { wins: obeys, ..becomes(aboard) }
        }
        (_, Plan::March(march)) if game.troop(unit).is_boat() => expect_voyage(game, &march),
        (_, Plan::March(march)) => {
            let after = after_march(game, &march);
            let captures = after.on_table() && rescue::is_lair(game, unit, after.footprint.centre);
            let points = set_bits(body.loads.into())
                .filter(|_| captures)
                .map(|load| rescue::load_points(game, load)[1])
                .sum::<i32>();
            let wins = obeys
                * march.stride.chance(march.length)
                * chance_past_gates(game, &march, &march.path);
            Forecast {
                wins,
                points: points as f32,
                bound: Some(march.path.end()),
                ..becomes(after)
            }
        }
        (_, Plan::Charge(charge)) => expect_charge(game, &charge, obeys),
        (_, Plan::Fire(aim)) => expect_fire(game, &aim),
        (Order::Own(OwnOrder::Unjam { .. }), _) => {
            Forecast { wins: chance_of(game.chart().fire.unjam as i8), ..none }
        }
        (Order::Own(OwnOrder::Rally { .. }), _) => {
            tries(chance_of(morale::needs_to_rally(game, unit)))
        }
        (Order::Own(OwnOrder::Sabotage { .. }), _) => tries(any_throws(boats.sabotage)),
        (Order::Own(OwnOrder::Repair { .. }), _) => tries(any_throws(boats.repair)),
        (Order::Rejoin { .. }, _) => Forecast { rejoins: true, ..tries(1.0) },
        (Order::Own(OwnOrder::PickUp { .. }), _) => {
            let amount = rescue::load_within_reach(game, unit)
                .map_or(0, |load| rescue::load_points(game, load)[0]);
            Forecast { weight: amount as f32, ..tries(1.0) }
        }
        (
            Order::Own(OwnOrder::TakeLogs { logs, .. }) | Order::Own(OwnOrder::Stoke { logs, .. }),
            _,
        ) => Forecast { weight: logs.into(), ..tries(1.0) },
        _ => tries(1.0),
    }
}

fn stake_in_rescue(game: &Sword, unit: UnitId) -> f32 {
    if game.fixed.rescuers == Some(game.side(unit)) {
        rescue::prize(game, unit) as f32
    } else {
        0.0
    }
}

/// The chance that no shut gate stops a move along `path`.
#[inline]
pub(super) fn chance_past_gates(game: &Sword, march: &March, path: &Path) -> f32 {
    let crash = |gate| gates::chance_at_gate(game, march.unit, gate);
    let shut = game.shut_gate_on(march.unit, march.start, path);
    shut.map_or(1.0, |_| gates::gate_to_crash(game, march, path).map_or(0.0, crash))
}

/// A body after a move with an average throw.
#[inline]
fn after_march(game: &Sword, march: &March) -> Body {
    let (unit, body) = (march.unit, game.state[march.unit]);
    let mut path = march.path.cut(march.start, march.stride.mean());
    if chance_past_gates(game, march, &path) == 0.0 {
        path = game.short_of_gates(unit, march.start, path);
    }
    if !body.on_table() && march.path.end() == body.footprint.centre {
        return Body {
            own: Status { prone: march.prone && body.lift.is_some(), ..body.own },
            ..body
        };
    }
    let far = march.length > Distance::ZERO && !march.ready;
    let hurried =
        far && (game.troop(unit).class == Class::Gun || march.length * 2 > march.stride.mean());
    if body.is_hidden() && hidden::stays_hidden(game, unit, march.start, &path) {
        return Body {
            footprint: body.footprint.at(path.end()),
            own: Status { hurried: !march.ready, ..body.own },
            ..body
        };
    }
    let Some((_, footprint)) = movement::halt(game, march, path) else { return body };
    Body {
        presence: Presence::OnTable,
        footprint,
        formation: march.formation,
        lift: None,
        own: Status { prone: march.prone, gate: None, hurried, ..body.own },
        ..body
    }
}

fn expect_voyage(game: &Sword, march: &March) -> Forecast {
    let (boat, body) = (march.unit, game.state[march.unit]);
    let footprint = movement::halt(game, march, march.path.cut(march.start, march.stride.mean()))
        .map_or(body.footprint, |(_, end)| end);
    let stake: f32 = game.passengers(boat).map(|unit| stake_in_rescue(game, unit)).sum();
    Forecast {
        after: game.expect_standing(boat, &Body { footprint, ..body }).after,
        wins: boats::steam(game, boat),
        points: if rescue::is_clear(game, boat, footprint.centre) {
            stake * boats::steam(game, boat)
        } else {
            0.0
        },
        bound: Some(march.path.end()),
        lands: boats::bank(game, &body.footprint.at(march.path.end())),
        ..Forecast::default()
    }
}

fn fit_at(game: &Sword, target: UnitId) -> f32 {
    charge::defenders(game, target)
        .iter()
        .map(|&unit| f32::from(game.state[unit].strength.total()))
        .sum()
}

fn expect_fire(game: &Sword, aim: &Aim) -> Forecast {
    let (fit, hits) = (fit_at(game, aim.target), aim.mean());
    let (kills, main) = (hits.min(fit), game.profile(aim.target).main);
    let half = 0.5 * f32::from(game.profile(main).full.total());
    let whole: f32 = game.kin(main).map(|body| f32::from(game.state[body].strength.total())).sum();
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
    game: &Sword,
    unit: UnitId,
    formation: Formation,
    (front, role): (u8, Lot),
    (enemy, edge): (Point, i8),
) -> Host {
    let mut host = Host { front: front.into(), ..Host::default() };
    for (group, figures) in melee::willing(game, unit, role == Lot::Defending).iter().enumerate() {
        for figure in Figure::ALL.into_iter().filter(|&figure| figures[figure] > 0) {
            let prowess = if figure == Figure::Bearer { 0 } else { advantage::prowess(game, unit) };
            let (count, merit) = match group {
                melee::WOUNDED => (WOUNDED * f32::from(figures[figure]), 0),
                _ => (figures[figure].into(), melee::merit(game, figure, group, formation)),
            };
            host.figures += count;
            host.added += count * f32::from(merit + prowess + edge);
        }
    }
    host.ties = host.figures * f32::from(advantage::rank_in_ties(game, unit, formation, enemy));
    host.front = host.front.min(host.figures);
    if role == Lot::Lending { host.less(host.figures - host.front) } else { host }
}

/// Adds the bodies that are locked with `unit`, and those that lend them figures, to their sides.
fn gather(game: &Sword, unit: UnitId, hosts: &mut [Host; 2]) {
    let parties = melee::parties(game, unit);
    for body in game.ids().filter(|&body| game.state[body].is_exposed()) {
        let front = melee::drawn_in(game, body, &parties);
        let stranger = || parties.iter().copied().find(|&p| game.side(p) != game.side(body));
        let Some(enemy) = melee::opponent(game, body).or_else(stranger).filter(|_| front > 0)
        else {
            continue;
        };
        let role = match parties.contains(&body) {
            false => Lot::Lending,
            true if advantage::is_charging(game, body) => Lot::Charging,
            true => Lot::Defending,
        };
        let position = (game.centre(enemy), advantage::advantage(game, body, enemy));
        let host = host(game, body, game.state[body].formation, (front, role), position);
        hosts[game.side(body)].join(host);
    }
}

/// Adds those who would meet a charge that ends at `end`, less the `thrown` hits of its spears,
/// and the neighbours of both sides who would lend figures.
fn gather_at(game: &Sword, charge: &Charge, end: &Footprint, thrown: f32, hosts: &mut [Host; 2]) {
    let (unit, defenders) = (charge.march.unit, charge::defenders(game, charge.target));
    let theirs = &game.state[charge.target].footprint;
    let contact = theirs.nearest(end.nearest(theirs.centre));
    for body in game.ids().filter(|&body| body != unit) {
        let (formation, side) = (game.state[body].formation, game.side(body));
        let (front, role, struck) = match defenders.contains(&body) {
            true => (melee::frontage(game, body, formation), Lot::Defending, Some(charge.face)),
            false => (melee::lent_at(game, body, contact), Lot::Lending, None),
        };
        if front > 0 || role == Lot::Defending {
            let enemy = if side == game.side(unit) { theirs.centre } else { end.centre };
            let position = (enemy, advantage::footing_against(game, body, enemy, struck));
            hosts[side].join(host(game, body, formation, (front, role), position));
        }
    }
    let side = game.side(charge.target);
    // A wounded regular takes another to carry him.
    let carried = if game.troop(charge.target).is_regular() { 1.5 } else { 1.0 };
    hosts[side] = hosts[side].less(carried * thrown);
}

fn expect_fight(game: &Sword, unit: UnitId) -> Forecast {
    let (mut hosts, side, target) =
        ([Host::default(); 2], game.side(unit), melee::opponent(game, unit));
    gather(game, unit, &mut hosts);
    let (wins, losses, kills) = hosts[side].against(hosts[!side], game.chart());
    let left = |unit: UnitId, lost: f32| (fit_at(game, unit) - lost).max(0.0);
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
pub(super) fn charge_chances(game: &Sword, charge: &Charge) -> [f32; 3] {
    let march = &charge.march;
    let stands = charge::must_stand(game, charge.target, march.unit)
        .filter(|_| charge.barrier == Barrier::None)
        .map_or(1.0, chance_of);
    [
        march.stride.chance(march.length),
        chance_of(morale::needs_to_close(game, march.unit, march.formation)),
        stands,
    ]
}

fn expect_charge(game: &Sword, charge: &Charge, obeys: f32) -> Forecast {
    let (&Charge { ref march, target, berth, barrier, .. }, unit) = (charge, charge.march.unit);
    let [arrives, closes, stands] = charge_chances(game, charge);
    let through = if let Barrier::Gate(gate) = barrier {
        gates::chance_at_gate(game, unit, gate)
    } else {
        1.0
    };
    let meets = obeys * arrives * closes * through;
    let (body, end) = (game.state[unit], berth.unwrap_or(game.state[unit].footprint));
    let (shot, thrown) = if let Barrier::Gate(_) = barrier {
        (0.0, 0.0)
    } else {
        expect_volleys(game, charge, &end)
    };
    let (ours, theirs) = (f32::from(body.strength.total()), fit_at(game, target));
    let (mut hosts, side) = ([Host::default(); 2], game.side(unit));
    // A fight that it joins would be fought without it, and only the difference is its doing.
    let (won_anyway, lost_anyway, killed_anyway) = if game.state[target].engaged {
        gather(game, target, &mut hosts);
        hosts[side].against(hosts[!side], game.chart())
    } else {
        gather_at(game, charge, &end, thrown, &mut hosts);
        (0.0, 0.0, 0.0)
    };
    let front = (melee::frontage(game, unit, march.formation), Lot::Charging);
    let position = (game.centre(target), game.chart().melee.charging);
    hosts[side].join(host(game, unit, march.formation, front, position).less(shot));
    let (wins, losses, kills) = hosts[side].against(hosts[!side], game.chart());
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
        Some(_) => Body { presence: Presence::OnTable, ..after_march(game, march) },
        None => body,
    };
    Forecast {
        after: game.expect_standing(unit, &after).after,
        target: Some(target),
        kills: fought * (kills - killed_anyway),
        losses: fought * (losses - lost_anyway),
        routs: meets
            * (1.0 - stands)
            * theirs
            * if game.state[target].shaken { CHASED } else { 1.0 }
            + fought * (wins - won_anyway) * (theirs - kills),
        runs: fought * (1.0 - wins) * (ours - losses),
        wins: meets * (1.0 - stands + stands * wins),
        hazard: 1.0 - meets,
        ..Forecast::default()
    }
}

/// The hits that a charger should take as it closes, and those that its spears should make.
fn expect_volleys(game: &Sword, charge: &Charge, end: &Footprint) -> (f32, f32) {
    let (unit, target) = (charge.march.unit, charge.target);
    let class = |defender: UnitId| {
        let cover = targets::cover_but_walls(game, &game.state[defender].footprint, end);
        game.state[unit]
            .lift
            .filter(|_| charge.berth.is_none())
            .map_or(cover.max(Chart::class_of(charge.march.formation, false)), |boat| {
                boats::class_aboard(game, boat)
            })
    };
    let volley =
        |defender: UnitId| fire::closing_aim(game, defender, unit, charge.face, class(defender));
    let shot =
        charge::defenders(game, target).into_iter().filter_map(volley).map(|aim| aim.mean()).sum();
    let throws = game.profile(unit).weapon == Some(Weapon::Spear) && !game.state[target].engaged;
    let spears = fire::closing_aim(
        game,
        unit,
        target,
        Face::Front,
        charge::class_of_charged(game, end, target),
    )
    .filter(|_| throws);
    (shot, spears.map_or(0.0, |aim| aim.mean()))
}
