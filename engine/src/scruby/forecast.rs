//! What an order is expected to do, worked out with the same rules that resolve it.

use super::losses::Kills;
use super::morale::running;
use super::parts::{Body, Crowd, Order, Scruby};
use super::state::{Attack, Phase};
use super::volley::Aim;
use crate::battlefield::March;
use crate::geometry::Distance;
use crate::{Forecast, Presence};

impl Scruby {
    #[inline]
    pub(super) fn expect(&self, order: &Order) -> Forecast {
        let Some(unit) = order.unit() else { return Forecast::default() };
        let (crowd, body, none) =
            (Crowd::everyone(self, unit), &self.state[unit], Forecast::default());
        let keeps_a_move = |mut forecast: Forecast, spent| {
            let kept = self.state.phase == Phase::Movement
                && self.kept_after(unit, spent) > Distance::ZERO;
            forecast.after.iter_mut().for_each(|after| after.moves_again = kept);
            forecast
        };
        let after = |March { end, formation, cost, .. }| {
            let body = Body { presence: Presence::OnTable, footprint: end, formation, ..*body };
            keeps_a_move(self.expect_standing(unit, &body), cost)
        };
        match *order {
            Order::Hold { .. }
                if matches!(self.state.phase, Phase::Movement | Phase::SplitMove) =>
            {
                keeps_a_move(self.expect_standing(unit, body), Distance::ZERO)
            }
            Order::Move { path, .. } if self.table().contains(path.end()) => {
                keeps_a_move(self.expect_placing(order), body.at().distance(path.end()))
            }
            Order::Rejoin { .. } => self
                .judge_rejoin(&crowd)
                .map_or(none, |march| Forecast { rejoins: true, ..after(march) }),
            Order::Charge { target, formation, .. } => {
                let charge =
                    self.judge_charge(&crowd, target, self.stance(unit, None, formation).1);
                charge.map_or(none, |charge| Forecast {
                    after: after(charge.march).after,
                    ..self.expect_charge(&charge)
                })
            }
            Order::Fire { target, .. } => {
                self.judge_fire(unit, target).map_or(none, |aim| self.expect_fire(aim))
            }
            _ => self.expect_placing(order),
        }
    }

    /// The kills on a target if this fire is added to what is already declared.
    pub(super) fn kills_with(&self, attack: &Attack) -> Kills {
        self.fixed.chart.kills(
            self.pooled_on(attack.at) + u64::from(attack.share),
            self.state[attack.at].strength,
        )
    }

    fn expect_fire(&self, aim: Aim) -> Forecast {
        let (chart, (attack, _)) = (&self.fixed.chart, self.attack(aim));
        let Aim { unit, target, .. } = aim;
        let (troop, stands) = (self.troop(target), self.state[target].strength);
        let (before, after) =
            (chart.kills(self.pooled_on(target), stands), self.kills_with(&attack));
        let mut forecast = Forecast {
            target: Some(target),
            kills: after.mean() - before.mean(),
            ..Forecast::default()
        };
        if troop.is_native() && !self.troop(unit).is_native() {
            let left = stands - after.sure;
            let run = |fright| f32::from(running(troop, left, self.stands_fired(target), fright));
            let earlier = self.fright_of(target);
            let more = run(earlier.unwrap_or_default() + self.fright_from(&attack))
                - earlier.map_or(0.0, run);
            forecast.routs = more * f32::from(chart.runs_in_six(troop)) / 6.0;
        }
        if let Some(fight) = self.fire_fight(&attack) {
            forecast.routs += fight.routs;
            forecast.runs = fight.runs;
        }
        forecast
    }
}
