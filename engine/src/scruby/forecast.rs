//! What an order is expected to do, worked out with the same rules that resolve it.

use super::crowd::Crowd;
use super::losses::Kills;
use super::morale::running;
use super::state::{Attack, Body, Phase};
use super::volley::Aim;
use super::{Order, Scruby};
use crate::geometry::Distance;
use crate::{Forecast, Presence, UnitId, UnitInfo};

impl Scruby {
    #[inline]
    pub(super) fn expect(&self, order: &Order) -> Forecast {
        let own = |unit: &UnitId| self.fixed.sides[self.state.to_act].contains(&unit.0);
        let Some(unit) = order.unit().filter(own) else { return Forecast::default() };
        let body = self.state[unit];
        let placed = |footprint, formation, spent| {
            let body = Body { presence: Presence::OnTable, footprint, formation, ..body };
            Forecast { after: Some(self.info_after(unit, &body, spent)), ..Forecast::default() }
        };
        let drawn_up = |formation| self.troop(unit).formations().contains(&formation);
        let table = self.fixed.board.terrain.table();
        match *order {
            Order::Hold { .. }
                if matches!(self.state.phase, Phase::Movement | Phase::SplitMove) =>
            {
                Forecast {
                    after: Some(self.info_after(unit, &body, Distance::ZERO)),
                    ..Forecast::default()
                }
            }
            Order::Deploy { at, facing, formation, .. } if drawn_up(formation) => {
                placed(self.footprint(unit, at, facing, formation), formation, Distance::ZERO)
            }
            Order::Hide { place, .. } => {
                let place = self.fixed.board.hiding_places.get(usize::from(place));
                let hidden = |at| Body {
                    presence: Presence::Hidden,
                    footprint: body.footprint.at(at),
                    ..body
                };
                Forecast {
                    after: place.map(|place| self.info(unit, &hidden(place.at))),
                    ..Forecast::default()
                }
            }
            Order::Move { path, facing, formation, .. }
                if drawn_up(formation) && table.contains(path.end()) =>
            {
                let spent = body.footprint.centre.distance(path.end());
                placed(self.footprint(unit, path.end(), facing, formation), formation, spent)
            }
            Order::Rejoin { .. } => match self.judge_rejoin(&Crowd::everyone(self, unit)) {
                Ok(march) => {
                    Forecast { rejoins: true, ..placed(march.end, march.formation, march.cost) }
                }
                Err(_) => Forecast::default(),
            },
            Order::Charge { target, formation, .. } => {
                let charge = self.judge_charge(&Crowd::everyone(self, unit), target, formation);
                charge.map_or_else(
                    |_| Forecast::default(),
                    |charge| Forecast {
                        after: placed(charge.march.end, formation, charge.march.cost).after,
                        ..self.expect_charge(&charge)
                    },
                )
            }
            Order::Fire { target, .. } => self
                .judge_fire(unit, target)
                .map_or_else(|_| Forecast::default(), |aim| self.expect_fire(aim)),
            _ => Forecast::default(),
        }
    }

    #[inline]
    fn info_after(&self, unit: UnitId, body: &Body, spent: Distance) -> UnitInfo {
        let moves_again =
            self.state.phase == Phase::Movement && self.kept_after(unit, spent) > Distance::ZERO;
        UnitInfo { yet_to_move: false, moves_again, ..self.info(unit, body) }
    }

    /// The kills on a target if this fire is added to what is already declared.
    pub(super) fn kills_with(&self, attack: &Attack) -> Kills {
        self.fixed.chart.kills(
            self.pooled_on(attack.at) + u64::from(attack.share),
            self.state[attack.at].stands,
        )
    }

    fn expect_fire(&self, aim: Aim) -> Forecast {
        let (chart, (attack, _)) = (&self.fixed.chart, self.attack(aim));
        let Aim { unit, target, .. } = aim;
        let (troop, stands) = (self.troop(target), self.state[target].stands);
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
