//! What an order is expected to do, worked out with the same rules that resolve it.

use super::losses::Kills;
use super::morale::running;
use super::parts::{Body, Crowd, Order, Scruby};
use super::state::{Attack, Phase};
use super::troops::Troop;
use super::volley::Aim;
use super::{charge, charge_odds, fire_odds, losses, morale, movement, runners, volley};
use crate::battlefield::March;
use crate::geometry::Distance;
use crate::{Forecast, Presence};

#[inline]
pub(super) fn expect(game: &Scruby, order: &Order) -> Forecast {
    let Some(unit) = order.unit() else { return Forecast::default() };
    let (crowd, body, none) = (Crowd::everyone(game, unit), &game.state[unit], Forecast::default());
    let keeps_a_move = |mut forecast: Forecast, spent| {
        let kept = game.state.phase == Phase::Movement
            && movement::kept_after(game, unit, spent) > Distance::ZERO;
        forecast.after.iter_mut().for_each(|after| after.moves_again = kept);
        forecast
    };
    let after = |March { end, formation, cost, .. }| {
        let body = Body { presence: Presence::OnTable, footprint: end, formation, ..*body };
        keeps_a_move(game.expect_standing(unit, &body), cost)
    };
    match *order {
        Order::Hold { .. } if matches!(game.state.phase, Phase::Movement | Phase::SplitMove) => {
            keeps_a_move(game.expect_standing(unit, body), Distance::ZERO)
        }
        Order::Move { .. } if game.troop(unit) != Troop::MountedInfantry => {
            game.expect_placing(order)
        }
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
        _ => game.expect_placing(order),
    }
}

/// The kills on a target if this fire is added to what is already declared.
pub(super) fn kills_with(game: &Scruby, attack: &Attack) -> Kills {
    game.fixed.chart.kills(
        losses::pooled_on(game, attack.at) + u64::from(attack.share),
        game.state[attack.at].strength,
    )
}

fn expect_fire(game: &Scruby, aim: Aim) -> Forecast {
    let (chart, (attack, _)) = (&game.fixed.chart, volley::attack(game, aim));
    let Aim { unit, target, .. } = aim;
    let (troop, stands) = (game.troop(target), game.state[target].strength);
    let (before, after) =
        (chart.kills(losses::pooled_on(game, target), stands), kills_with(game, &attack));
    let mut forecast = Forecast {
        target: Some(target),
        kills: after.mean() - before.mean(),
        ..Forecast::default()
    };
    if troop.is_native() && !game.troop(unit).is_native() {
        let left = stands - after.sure;
        let run =
            |fright| f32::from(running(troop, left, morale::stands_fired(game, target), fright));
        let earlier = morale::fright_of(game, target);
        let more = run(earlier.unwrap_or_default() + morale::fright_from(game, &attack))
            - earlier.map_or(0.0, run);
        forecast.routs = more * f32::from(chart.runs_in_six(troop)) / 6.0;
    }
    if let Some(fight) = fire_odds::fire_fight(game, &attack) {
        forecast.routs += fight.routs;
        forecast.runs = fight.runs;
    }
    forecast
}
