//! Reads a side's view into a [`Position`]: the battle as a whole, its units and its objectives.

use super::actions::MenuReader;
use super::position::{FIRST_FEATURES, OF_THE_STORY, Position};
use super::routes::Routes;
use super::tasks::Tasks;
use crate::appraisal::{Rows, Surveyor, nearness, telling_lead, with_victories};
use crate::doctrine::{Doctrine, army_number, usual};
use crate::executor::Course;
use crate::experience::Experience;
use crate::senses::{flag, joined, squash};
use crate::value::Value;
use sandtable_engine::story::Effect;
use sandtable_engine::{Action, Arm, Goal, Side, UnitInfo, View, Wargame};

/// No lead or stake is put higher than this many telling leads.
const GREATEST_STAKE: f32 = 20.0;

/// Reads the views of one game.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    pub(super) doctrines: [Doctrine; 2],
    surveyor: Surveyor,
    /// One over the telling lead.
    scale: f32,
    /// Whether each side is of the first army that the doctrines know.
    first_army: [bool; 2],
    rows: Rows,
    routes: Routes,
    /// The course that one side follows, and who is to carry it out.
    plan: Option<(Course, Hands)>,
}

/// Who plays the rest of a game. The network foresees a different end for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hands {
    /// Players as good as itself.
    Skilled,
    /// The executors, as in the planner's games.
    Executors,
}

impl Reader {
    /// A reader of the game that begins at `start`.
    pub(crate) fn new<G: Wargame>(start: &G) -> Self {
        Self {
            doctrines: Side::BOTH.map(|side| Doctrine::new(usual(start.view(side)))),
            surveyor: Surveyor::default(),
            scale: 1.0 / telling_lead(start),
            first_army: Side::BOTH.map(|side| army_number(start.view(side)) == Some(0)),
            rows: Rows::default(),
            routes: Routes::default(),
            plan: None,
        }
    }

    /// From now on, the views of a course's side are read with that course.
    pub(crate) fn follow(&mut self, plan: Option<(&Course, Hands)>) {
        self.doctrines.iter_mut().for_each(|doctrine| doctrine.direct(std::iter::empty()));
        if let Some((course, Hands::Skilled)) = plan {
            self.doctrines[course.scheme.side].direct(course.directions());
        }
        self.plan = plan.map(|(course, hands)| (course.clone(), hands));
    }

    /// How a game went for `side`, if it is over.
    pub(crate) fn result<G: Wargame>(&self, game: &G, side: Side) -> Option<Value> {
        let outcome = game.outcome()?;
        let lead = self.stake((outcome.points[side] - outcome.points[!side]) as f32);
        Some(Value { lead: with_victories(game, side, lead), score: outcome.score(side) as f32 })
    }

    /// Some points, in telling leads.
    #[inline]
    fn stake(&self, points: f32) -> f32 {
        (points * self.scale).clamp(-GREATEST_STAKE, GREATEST_STAKE)
    }

    /// Replaces the contents of `position`. The menu may be empty, if only a value is wanted.
    pub(crate) fn read<G: Wargame>(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        position: &mut Position,
    ) {
        let side = view.side();
        let sign = if side == Side::First { 1.0 } else { -1.0 };
        self.surveyor.survey_views([view; 2], &mut self.rows);
        let prospects = sign * self.rows.prospects(Experience::built_in(false));
        let (board, &Rows { turns, forces, .. }) = (view.board(), &self.rows);
        let plan = self.plan.as_ref().filter(|(course, _)| course.scheme.side == side);
        let tasks = plan.map(|(course, _)| Tasks {
            course,
            surveyor: &self.surveyor,
            clock: [view.standing().turn, board.turns],
            turns,
            force: forces[side] + 0.1,
        });
        let kind = [
            view.mission().is_some(),
            view.is_general(),
            plan.is_some(),
            plan.is_some_and(|&(_, hands)| hands == Hands::Executors),
        ];
        let facts = self.facts(view, sign * self.rows.lead, prospects);
        position.facts = joined(&[&facts, &kind.map(flag), &self.rows.manner, &self.story(view)]);

        position.units.clear();
        self.routes.clear(board.objectives.len());
        for (troop, row) in self.surveyor.troops().zip(&self.rows.units) {
            let stakes = row.stakes.map(|points| self.stake(sign * points));
            let task =
                tasks.filter(|_| troop.info.side == side).and_then(|it| it.of_unit(&troop.info));
            position.units.push(joined(&[
                &stakes,
                &self.traits(view, &troop.info),
                &row.inputs,
                &row.traits,
                &self.routes.add(view, troop, turns),
                &task.unwrap_or_default(),
            ]));
        }
        position.objectives.clear();
        let is_held = |&number: &usize| matches!(board.objectives[number].goal, Goal::Hold { .. });
        for (row, number) in self.rows.ground.iter().zip((0..).filter(is_held)) {
            let prize = match view.prize(number) {
                Goal::Hold { at_end, .. } => self.stake(at_end as f32 - row.stakes[0]).max(0.0),
                _ => 0.0,
            };
            let usual = 0.15 * (forces[0] + forces[1]) + 0.1;
            position.objectives.push(joined(&[
                &row.stakes.map(|points| self.stake(points)),
                &row.inputs[side],
                &[squash(prize, 1.0)],
                &self.routes.of(number, side as usize, usual),
                &self.routes.of(number, !side as usize, usual),
                &tasks.map(|tasks| tasks.sent_to(number)).unwrap_or_default(),
            ]));
        }
        position.setting.fill(0.0);
        position.actions.clear();
        position.links.clear();
        if !menu.is_empty() {
            let reader = MenuReader { surveyor: &self.surveyor, tasks, scale: self.scale, turns };
            reader.read(view, &mut self.doctrines[side], menu, position);
        }
    }

    /// The victories, who may yet come, and the weather.
    fn story<G: Wargame>(&self, view: View<G>) -> [f32; OF_THE_STORY] {
        let (mut coming, mut may_end) = ([0.0; 2], false);
        for effect in view.prospects().filter(|it| it.pending).flat_map(|it| &it.event.effects) {
            match effect {
                Effect::Arrive(arrival) => coming[arrival.side] += arrival.units.len() as f32,
                Effect::End => may_end = true,
                _ => {}
            }
        }
        let (nearness, sky, side) = (nearness(view), view.sky(), view.side());
        let [own, enemy] = nearness.unwrap_or_default();
        let usual = 1.0 + 0.25 * self.rows.units.len() as f32;
        [
            flag(nearness.is_some()),
            own,
            enemy,
            squash(coming[side], usual),
            squash(coming[!side], usual),
            flag(may_end),
            sky.sight.map_or(0.0, |sight| 1.0 - squash(sight.to_inches(), 12.0)),
            f32::from(sky.slowing) / 50.0,
            view.lost(!side) - view.lost(side),
        ]
    }

    fn facts<G: Wargame>(
        &self,
        view: View<G>,
        lead: f32,
        prospects: f32,
    ) -> [f32; FIRST_FEATURES[0]] {
        let (board, side) = (view.board(), view.side());
        let count = |side| self.surveyor.troops().filter(|troop| troop.info.side == side).count();
        let mission = view.mission();
        let (supplies, damage) =
            mission.map_or((0, 0), |mission| (mission.supplies, mission.damage));
        let [own, enemy] = [side, !side].map(|side| self.rows.forces[side] + 0.1);
        let turns = self.rows.turns;
        [
            self.stake(lead + prospects),
            self.stake(prospects),
            lead.clamp(-1.0, 1.0),
            self.rows.left,
            squash(turns, 1.0),
            squash(turns, 6.0),
            flag(turns <= 1.0),
            flag(view.standing().turn == 0),
            flag(view.is_to_act()),
            flag(board.turnless),
            flag(self.first_army[side]),
            squash(count(side) as f32, 8.0),
            squash(count(!side) as f32, 8.0),
            2.0 * squash(own, enemy) - 1.0,
            squash(self.rows.ground.len() as f32, 3.0),
            flag(mission.is_some_and(|mission| mission.side == side)),
            flag(mission.is_some_and(|mission| mission.reached)),
            squash(supplies.into(), 6.0),
            squash(damage.into(), 1.0),
            squash(self.scale, 0.1),
        ]
    }

    /// What the survey leaves out about a unit.
    fn traits<G: Wargame>(&self, view: View<G>, unit: &UnitInfo) -> [f32; 18] {
        let kit = view.kit(unit.id);
        [
            flag(unit.side == view.side()),
            flag(unit.arm == Arm::Armour),
            flag(unit.arm == Arm::Mortar),
            flag(matches!(unit.arm, Arm::Carrier | Arm::Train)),
            flag(unit.charges),
            flag(unit.engaged),
            flag(unit.engineer),
            flag(unit.holds_ground),
            flag(unit.moves_again),
            unit.digging_left.map_or(0.0, |turns| 1.0 / (1.0 + f32::from(turns))),
            kit.volleys.map_or(0.0, |volleys| 1.0 - squash(volleys.into(), 3.0)),
            squash(kit.wounded.into(), 2.0),
            squash(kit.supplies.into(), 3.0),
            self.stake(kit.prize).min(3.0),
            flag(kit.pinned),
            flag(kit.prone),
            flag(kit.parent.is_some()),
            flag(kit.noncombatant),
        ]
    }
}
