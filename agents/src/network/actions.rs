//! A row of numbers for each action: what kind it is, what the engine expects of it, where it leaves
//! the unit, and how the side's doctrine measures it.

use super::position::{EXPECTED, INTENTS, OUTLOOK, Position, STANDING, joined};
use crate::agent::best;
use crate::appraisal::{Surveyor, Troop, closeness, flag, ramp, squash};
use crate::distances::turns_to;
use crate::doctrine::{Doctrine, MEASURES, ROLES};
use sandtable_engine::geometry::{Distance, Face, Point};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{
    Action, Forecast, Goal, MENU_CAP, Posture, Presence, UnitId, UnitInfo, View, Wargame,
};

/// Keeps small amounts apart and large ones in bounds.
#[inline]
fn temper(amount: f32) -> f32 {
    (1.5 * amount / (amount.abs() + 0.02).sqrt()).clamp(-3.0, 3.0)
}

fn one_of<const N: usize>(place: Option<usize>) -> [f32; N] {
    let mut flags = [0.0; N];
    flags.iter_mut().skip(place.unwrap_or(N)).take(1).for_each(|flag| *flag = 1.0);
    flags
}

/// A unit, and the number of its row from 1.
type Row<'a> = (u16, &'a Troop);

/// What the rest of a position has told of the battle.
pub(super) struct MenuReader<'a> {
    pub(super) surveyor: &'a Surveyor,
    /// One over the telling lead.
    pub(super) scale: f32,
    /// The turns that are left.
    pub(super) turns: f32,
}

impl MenuReader<'_> {
    pub(super) fn read<G: Wargame>(
        &self,
        view: View<G>,
        doctrine: &mut Doctrine,
        menu: &[Action<G::Order>],
        position: &mut Position,
    ) {
        let scores = &mut [0.0; MENU_CAP][..menu.len()];
        doctrine.score(view, menu, scores);
        let favourite = best(scores.iter().copied());
        let usual = doctrine.measured(favourite).map_or([0.0; MEASURES], |(_, terms)| *terms);
        let mut present = (None, [0.0; OUTLOOK], 0);
        for (place, action) in menu.iter().enumerate() {
            let forecast = view.forecast(&action.order);
            let (unit, target) = (self.row(action.key.unit), self.row(forecast.target));
            if let Some((row, troop)) = unit.filter(|&(row, _)| present.0 != Some(row)) {
                let (outlook, objective) = self.outlook(view, &troop.info, None);
                present = (Some(row), outlook, objective);
            }
            let (before, near) = unit.map_or(([0.0; OUTLOOK], 0), |_| (present.1, present.2));
            let (after, objective) = forecast
                .after
                .map_or((before, near), |after| self.outlook(view, &after, forecast.bound));
            let change: [f32; OUTLOOK] = std::array::from_fn(|at| temper(after[at] - before[at]));

            let behind = scores[favourite] - scores[place];
            let standing: [f32; STANDING] = [
                flag(place == favourite),
                1.0 - squash(behind, 0.01),
                1.0 - squash(behind, 0.05),
                1.0 - squash(behind, 0.25),
                -behind.min(3.0),
                squash(action.key.variant.into(), 2.0),
            ];
            let (role, terms) = doctrine.measured(place).unzip();
            let terms = terms.unwrap_or(&usual);
            let measures: [f32; MEASURES] = std::array::from_fn(|at| temper(terms[at] - usual[at]));
            position.actions.push(joined(&[
                &standing,
                &measures,
                &self.expected(&forecast, unit, target),
                &after,
                &change,
                &one_of::<ROLES>(role),
                &one_of::<INTENTS>(Some(action.key.intent as usize)),
            ]));
            let [unit, target] = [unit, target].map(|row| row.map_or(0, |(row, _)| row));
            position.links.push([unit, target, objective]);
        }
    }

    fn row(&self, unit: Option<UnitId>) -> Option<Row<'_>> {
        let unit = unit?;
        (1..).zip(self.surveyor.troops()).find(|(_, troop)| troop.info.id == unit)
    }

    fn expected(
        &self,
        forecast: &Forecast,
        unit: Option<Row>,
        target: Option<Row>,
    ) -> [f32; EXPECTED] {
        let size = |row: Option<Row>| {
            row.map_or((1.0, 1.0), |(_, troop)| {
                (troop.info.strength.max(1).into(), troop.info.worth)
            })
        };
        let ((ours, our_worth), (theirs, their_worth)) = (size(unit), size(target));
        let moved = unit.zip(forecast.after).map_or(0.0, |((_, troop), after)| {
            let way = troop.info.footprint.centre.distance(after.footprint.centre).to_inches();
            way / troop.info.pace.to_inches().max(1.0)
        });
        let gain = forecast.kills * their_worth - forecast.losses * our_worth + forecast.points;
        [
            temper(forecast.kills / theirs),
            temper(forecast.losses / ours),
            temper(forecast.routs / theirs),
            temper(forecast.runs / ours),
            temper(gain * self.scale),
            temper(forecast.points * self.scale),
            temper(forecast.weight / theirs),
            temper(forecast.declared / theirs),
            forecast.wins,
            forecast.hazard,
            flag(forecast.rejoins),
            flag(forecast.after.is_some()),
            flag(forecast.lands.is_some()),
            flag(forecast.mark.is_some()),
            moved.min(2.0),
        ]
    }

    /// How a unit would stand, and the row of the objective nearest to it or to where it is `bound`.
    fn outlook<G: Wargame>(
        &self,
        view: View<G>,
        unit: &UnitInfo,
        bound: Option<Point>,
    ) -> ([f32; OUTLOOK], u16) {
        let (board, at) = (view.board(), unit.footprint.centre);
        let (mut friends, mut foes, mut fire, mut shock) = (0.0, 0.0, [0.0; 2], [0.0; 2]);
        let mut nearest = (100.0, unit);
        for troop in self.surveyor.troops().filter(|troop| troop.info.id != unit.id) {
            let other = &troop.info;
            let apart = at.distance(other.footprint.centre).to_inches();
            if other.side == unit.side {
                friends += troop.power * closeness(apart);
                continue;
            }
            let gap = apart - (unit.footprint.half_depth + other.footprint.half_depth).to_inches();
            let [pace, range, rush] =
                [other.pace, other.range, other.rush].map(Distance::to_inches);
            let ready = if other.shaken { 0.4 } else { 1.0 };
            foes += ready * troop.power * closeness(apart);
            for (when, reach) in [0.0, pace].into_iter().enumerate() {
                fire[when] += ready * other.fire * ramp(range + reach - gap, 3.0 + reach);
                shock[when] += ready
                    * other.shock
                    * flag(other.charges)
                    * ramp(rush + reach - gap, 3.0 + reach);
            }
            if gap < nearest.0 {
                nearest = (gap.max(0.0), other);
            }
        }
        let (mut objective, mut held, mut to_exit) = ((0, 9.0, f32::MAX), 0, 9.0_f32);
        for place in &board.objectives {
            match place.goal {
                Goal::Hold { .. } => {
                    held += 1;
                    let away = bound.unwrap_or(at).distance(place.at).to_inches();
                    if away < objective.2 {
                        objective = (held, turns_to(unit, at, place).min(9.0), away);
                    }
                }
                _ => to_exit = to_exit.min(turns_to(unit, at, place)),
            }
        }
        let ((gap, foe), strength) = (nearest, f32::from(unit.strength.max(1)));
        let faces = |a: &UnitInfo, b: &UnitInfo| {
            flag(a.footprint.face_toward(b.footprint.centre) == Face::Front)
        };
        let ground = board.terrain.at(at);
        let outlook = [
            squash(gap, 10.0),
            ramp(unit.range.to_inches() - gap, 3.0),
            ramp(unit.rush.to_inches() - gap, 3.0),
            squash(fire[0] / strength, 0.4),
            squash(fire[1] / strength, 0.6),
            squash(shock[0] / strength, 0.4),
            squash(shock[1] / strength, 0.6),
            squash(friends, unit.power() + 0.1),
            squash(foes, friends + unit.power() + 0.1),
            faces(unit, foe),
            faces(foe, unit),
            view.exposure(foe.footprint.centre, &unit.footprint),
            flag(board.terrain.sees(at, foe.footprint.centre)),
            flag(!matches!(ground, TerrainKind::Open | TerrainKind::Road)),
            flag(unit.presence == Presence::Hidden),
            squash(unit.fire / strength, 0.3),
            flag(unit.posture == Posture::Close),
            flag(unit.posture == Posture::Square) - flag(unit.posture == Posture::Column),
            squash(objective.1, 2.0),
            flag(objective.1 == 0.0),
            ramp(self.turns - 1.0 - objective.1, 1.5),
            1.0 - to_exit / 9.0,
        ];
        (outlook, objective.0)
    }
}
