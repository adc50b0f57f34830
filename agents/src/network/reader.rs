//! Reads a side's view into a [`Position`]: the battle as a whole, its units and its objectives.

use super::actions::MenuReader;
use super::position::{FACTS, Position};
use crate::appraisal::{Rows, Surveyor, telling_lead};
use crate::doctrine::{Doctrine, army_number, usual};
use crate::experience::Experience;
use crate::senses::{flag, joined, squash};
use sandtable_engine::{Action, Arm, Side, UnitInfo, View, Wargame};

/// No lead or stake is put higher than this many telling leads.
const GREATEST_STAKE: f32 = 20.0;

/// Reads the views of one game.
#[derive(Clone, Debug)]
pub struct Reader {
    pub(super) doctrines: [Doctrine; 2],
    surveyor: Surveyor,
    /// One over the telling lead.
    scale: f32,
    /// Whether each side is of the first army that the doctrines know.
    first_army: [bool; 2],
    rows: Rows,
}

impl Reader {
    /// A reader of the game that begins at `start`.
    pub fn new<G: Wargame>(start: &G) -> Self {
        Self {
            doctrines: Side::BOTH.map(|side| Doctrine::new(usual(start.view(side)))),
            surveyor: Surveyor::default(),
            scale: 1.0 / telling_lead(start),
            first_army: Side::BOTH.map(|side| army_number(start.view(side)) == Some(0)),
            rows: Rows::default(),
        }
    }

    /// Some points, in telling leads.
    #[inline]
    pub fn stake(&self, points: f32) -> f32 {
        (points * self.scale).clamp(-GREATEST_STAKE, GREATEST_STAKE)
    }

    /// Replaces the contents of `position`. The menu may be empty, if only a value is wanted.
    pub fn read<G: Wargame>(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        position: &mut Position,
    ) {
        let side = view.side();
        let sign = if side == Side::First { 1.0 } else { -1.0 };
        self.surveyor.survey_views([view; 2], &mut self.rows);
        let prospects = sign * self.rows.prospects(Experience::built_in(false));
        position.facts = self.facts(view, sign * self.rows.lead, prospects);

        position.units.clear();
        for (troop, row) in self.surveyor.troops().zip(&self.rows.units) {
            let stakes = row.stakes.map(|points| self.stake(sign * points));
            position.units.push(joined(&[&stakes, &self.traits(view, &troop.info), &row.inputs]));
        }
        position.objectives.clear();
        for row in &self.rows.ground {
            let stakes = row.stakes.map(|points| self.stake(points));
            position.objectives.push(joined(&[&stakes, &row.inputs[side]]));
        }
        position.actions.clear();
        position.links.clear();
        if !menu.is_empty() {
            let (surveyor, scale, turns) = (&self.surveyor, self.scale, self.rows.turns);
            MenuReader { surveyor, scale, turns }.read(
                view,
                &mut self.doctrines[side],
                menu,
                position,
            );
        }
    }

    fn facts<G: Wargame>(&self, view: View<G>, lead: f32, prospects: f32) -> [f32; FACTS] {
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
