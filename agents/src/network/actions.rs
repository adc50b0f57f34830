//! A row of numbers for each action: what kind it is, what the engine expects of it, where it leaves
//! the unit, and how the side's doctrine measures it.

use super::position::{OUTLOOK, Position, STANDING};
use super::tasks::Tasks;
use crate::agent::best;
use crate::appraisal::{Surveyor, Troop};
use crate::distances::turns_to;
use crate::doctrine::{Doctrine, MEASURES, OFF_THE_MENU, POINTS, ROLES};
use crate::senses::{INTENTS, expected, flag, joined, one_of, ramp, squash, surroundings, temper};
use sandtable_engine::geometry::Point;
use sandtable_engine::{Action, Goal, Key, MENU_CAP, UnitId, UnitInfo, View, Wargame};

/// A unit, and the number of its row from 1.
type Row<'a> = (u16, &'a Troop);

/// What the rest of a position has told of the battle.
pub(super) struct MenuReader<'a> {
    pub(super) surveyor: &'a Surveyor,
    pub(super) tasks: Option<Tasks<'a>>,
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
        let scene = (menu.len() > 1).then(|| doctrine.scene(view));
        let (mut present, mut bearings) = ((None, [0.0; OUTLOOK], 0), None);
        for (place, action) in menu.iter().enumerate() {
            let forecast = view.forecast(&action.order);
            let (unit, target) = (self.row(action.key.unit), self.row(forecast.target));
            if let Some((row, troop)) = unit.filter(|&(row, _)| present.0 != Some(row)) {
                let (outlook, objective, _) = self.outlook(view, &troop.info, None);
                present = (Some(row), outlook, objective);
            }
            if let Some(scene) = &scene
                && (place == 0 || menu[place - 1].key.unit != action.key.unit)
            {
                let (own, setting) = doctrine.bearings(scene, action.key.unit, favourite);
                bearings = Some(own);
                if action.key.unit == menu[favourite].key.unit {
                    position.setting = setting;
                }
            }
            let (before, near) = unit.map_or(([0.0; OUTLOOK], 0), |_| (present.1, present.2));
            let (after, objective, gap) = forecast
                .after
                .map_or((before, near, 0.0), |after| self.outlook(view, &after, forecast.bound));
            let change: [f32; OUTLOOK] = std::array::from_fn(|at| temper(after[at] - before[at]));
            let points = bearings.as_ref().map_or([[0.0; POINTS]; 2], |bearings| {
                let now = bearings.present_points();
                let then = forecast.after.map_or(joined(&[now]), |it| bearings.points(&it, gap));
                [then, std::array::from_fn(|at| temper(then[at] - now[at]))]
            });
            let step = self.tasks.zip(unit).and_then(|(tasks, (_, troop))| {
                tasks.step(&troop.info, forecast.after.unwrap_or(troop.info).footprint.centre)
            });
            let is_listed = action.key.variant != OFF_THE_MENU;
            let way = |way| flag(is_listed && action.key.variant & way != 0);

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
                &expected(&forecast, [unit, target].map(|row| Some(&row?.1.info)), self.scale),
                &after,
                &change,
                &one_of::<ROLES>(role),
                &one_of::<INTENTS>(Some(action.key.intent as usize)),
                &[flag(!is_listed), way(Key::OTHER_WAY), way(Key::PART_WAY)],
                points.as_flattened(),
                &step.unwrap_or_default(),
            ]));
            let [unit, target] = [unit, target].map(|row| row.map_or(0, |(row, _)| row));
            position.links.push([unit, target, objective]);
        }
    }

    fn row(&self, unit: Option<UnitId>) -> Option<Row<'_>> {
        let unit = unit?;
        (1..).zip(self.surveyor.troops()).find(|(_, troop)| troop.info.id == unit)
    }

    /// How a unit would stand, the row of the objective nearest to it or to where it is `bound`, and the inches
    /// to the nearest enemy.
    fn outlook<G: Wargame>(
        &self,
        view: View<G>,
        unit: &UnitInfo,
        bound: Option<Point>,
    ) -> ([f32; OUTLOOK], u16, f32) {
        let (board, at) = (view.board(), unit.footprint.centre);
        let (mut objective, mut held, mut to_exit) = ((0, 9.0, f32::MAX), 0, 9.0_f32);
        for (_, place) in board.fought_for() {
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
        let others = self.surveyor.troops().map(|troop| (&troop.info, troop.power));
        let ground = [
            squash(objective.1, 2.0),
            flag(objective.1 == 0.0),
            ramp(self.turns - 1.0 - objective.1, 1.5),
            1.0 - to_exit / 9.0,
        ];
        let (around, gap) = surroundings(view, unit, others);
        (joined(&[&around, &ground]), objective.0, gap)
    }
}
