//! What an order is expected to do, worked out with the same rules that resolve it.

use super::order::OwnOrder;
use super::parts::{Body, BookGame, Crowd, Order};
use super::state::Attack;
use super::transport::Lift;
use super::turn::Plan;
use super::volley::Aim;
use super::{
    activation, charge, charge_odds, fire_odds, flight, losses, morale, movement, runners, stride,
    transport, volley,
};
use crate::battlefield::March;
use crate::book::format::{Form, KILL, Kills, Trigger};
use crate::geometry::Distance;
use crate::{Forecast, Presence, UnitId};

#[inline]
pub(super) fn expect(game: &BookGame, order: &Order) -> Forecast {
    let Some(unit) = order.unit() else { return Forecast::default() };
    let mut forecast = if_obeyed(game, unit, order);
    let is_picked = matches!(order, Order::Own(OwnOrder::Activate { .. }));
    if game.step_now().is_thrown && (forecast.target.is_some() || is_picked) {
        let chance = if is_picked {
            activation::chance_to_move(game, unit)
        } else {
            activation::chance(game, unit, order)
        };
        forecast.fails = 1.0 - chance;
        let Forecast { kills, losses, routs, runs, wins, .. } = &mut forecast;
        [kills, losses, routs, runs, wins].into_iter().for_each(|amount| *amount *= chance);
    }
    forecast
}

#[inline]
fn if_obeyed(game: &BookGame, unit: UnitId, order: &Order) -> Forecast {
    let (crowd, body, none) = (Crowd::everyone(game, unit), &game.state[unit], Forecast::default());
    let (step, row) = (game.step_now(), game.row(unit));
    let keeps_a_move = |mut forecast: Forecast, spent| {
        let kept = step.moves && movement::kept_after(game, unit, spent) > Distance::ZERO;
        forecast.after.iter_mut().for_each(|after| after.moves_again = kept);
        forecast
    };
    let after = |March { end, formation, cost, .. }| {
        let body = Body { presence: Presence::OnTable, footprint: end, formation, ..*body };
        keeps_a_move(game.expect_standing(unit, &body), cost)
    };
    match *order {
        Order::Hold { .. }
            if (step.moves || step.second_moves || step.charges || step.rallies)
                && !game.state.acting.fires_only =>
        {
            keeps_a_move(game.expect_standing(unit, body), Distance::ZERO)
        }
        Order::Move { path, facing, formation, .. } if row.move_dice > 0 => {
            crowd.judge_march(path, game.stance(unit, facing, formation)).map_or(none, |march| {
                let end = march.end.at(stride::likely(game, &march).end());
                Forecast { bound: Some(path.end()), ..after(March { end, ..march }) }
            })
        }
        Order::Move { .. } if !row.splits_move => game.expect_placing(order),
        Order::Move { path, .. } if game.table().contains(path.end()) => {
            keeps_a_move(game.expect_placing(order), body.at().distance(path.end()))
        }
        Order::Rejoin { .. } => runners::judge_rejoin(game, &crowd)
            .map_or(none, |march| Forecast { rejoins: true, ..after(march) }),
        Order::Charge { target, formation, .. } => {
            let charge =
                charge::judge_charge(game, &crowd, target, game.stance(unit, None, formation).1);
            charge.map_or(none, |charge| Forecast {
                after: after(charge.march).after,
                ..charge_odds::expect_charge(game, &charge)
            })
        }
        Order::Fire { target, .. } => {
            volley::judge_fire(game, unit, target).map_or(none, |aim| expect_fire(game, aim))
        }
        Order::Load { path, passenger, .. } => {
            expect_lift(game, transport::judge_load(&crowd, path, passenger).ok())
        }
        Order::Unload { path, at, .. } => {
            expect_lift(game, transport::judge_unload(&crowd, path, at).ok())
        }
        Order::Own(OwnOrder::Rally { .. }) if morale::judge_rally(game, unit).is_ok() => {
            let (wins, restored) =
                (morale::chance_to_rally(game, unit), morale::restored(game, unit));
            let points = wins * f32::from(restored) * f32::from(game.profile(unit).points);
            Forecast {
                wins,
                points,
                weight: morale::impairment(game, unit),
                ..game.expect_standing(unit, body)
            }
        }
        _ => game.expect_placing(order),
    }
}

fn expect_lift(game: &BookGame, plan: Option<Plan>) -> Forecast {
    let Some(Plan::Lift(March { unit, end, .. }, lift)) = plan else { return Forecast::default() };
    let (lift, lands) = match lift {
        Lift::PicksUp(passenger) => (Some(passenger), None),
        Lift::SetsDown(place) => (None, Some(place.centre)),
    };
    Forecast {
        lands,
        ..game.expect_standing(unit, &Body { footprint: end, lift, ..game.state[unit] })
    }
}

/// The kills on a target if this fire is added to what is already declared.
pub(super) fn kills_with(game: &BookGame, attack: &Attack) -> Kills {
    game.chart().kills(
        losses::pooled_on(game, attack.at) + u64::from(attack.share),
        game.state[attack.at].strength,
    )
}

fn expect_fire(game: &BookGame, aim: Aim) -> Forecast {
    let (chart, Aim { unit, target, .. }) = (game.chart(), aim);
    let (row, stands, clash) =
        (game.row(target), game.state[target].strength, volley::clash_of(game, aim));
    let (blow, before) = (
        chart.fire.fighting.blow(&clash, aim.stands, false),
        chart.kills(losses::pooled_on(game, target), stands),
    );
    let mut forecast = Forecast {
        target: Some(target),
        bound: aim.is_reaction.then(|| game.centre(target)),
        ..Forecast::default()
    };
    let share = match blow.form {
        Form::Share(share) => share,
        _ => {
            let expected = blow.expected([stands - before.sure, 0]);
            (forecast.kills, forecast.routs) =
                (expected.losses[0], expected.setbacks[0] * f32::from(stands));
            (expected.losses[0] * KILL as f32) as u32
        }
    };
    let attack = Attack::new(unit, target, aim.stands, share);
    let after = kills_with(game, &attack);
    if chart.fire.fighting.is_per_kill() {
        forecast.kills = after.mean() - before.mean();
    }
    if let Some(fright) = flight::fright_from(game, &attack) {
        let left = stands - after.sure;
        let run = |fright| {
            f32::from(chart.running(row, left, flight::stands_fired(game, target), fright))
        };
        let earlier = flight::fright_of(game, target);
        let more = run(earlier.unwrap_or_default() + fright) - earlier.map_or(0.0, run);
        forecast.routs += more * f32::from(row.runs_in_six) / 6.0;
    }
    if !chart.morale.tests.is_empty() && game.state.attacks.iter().all(|it| it.at != target) {
        let tested = || {
            let mut tested = clash.reversed();
            tested.own.losses = after.sure.max(1);
            tested
        };
        let [any, hurt] = [Trigger::FiredOn, Trigger::FireLosses]
            .map(|it| chart.risk_of_test(it.when(true), tested));
        let risk = any.max(hurt * forecast.kills / (forecast.kills + 0.5));
        forecast.routs += risk * (f32::from(stands) - forecast.kills - forecast.routs).max(0.0);
    }
    if let Some(fight) = fire_odds::fire_fight(game, &attack) {
        forecast.routs += fight.routs;
        forecast.runs = fight.runs;
    }
    forecast
}
