//! A side's view as tables of numbers. Nothing here names a map, and nothing reads past the view.
//!
//! Models are trained on these numbers. Their values follow the rules and the doctrines, but a change
//! to their meaning or their order needs a new [`FEATURES`], and a migration of stored models.

use super::actions;
use crate::appraisal::{OF_A_UNIT, OF_GROUND, Rows, Surveyor, flag, squash, telling_lead};
use crate::doctrine::{Doctrine, Situation, Style, rescue_prospects};
use sandtable_engine::{Action, Arm, MarkKind, Side, Trade, UnitInfo, View, Wargame};

/// The version of the features.
pub const FEATURES: u32 = 1;
/// The numbers about the whole battle. The first is the lead so far.
pub const FACTS: usize = 20;
/// The place among them of the flag for a game without turns.
pub const TURNLESS: usize = 9;
/// The numbers in a unit's row. The first three are the side's gain if the unit is lost, its gain if
/// the unit is brought off, and whether the unit is its own.
pub const UNIT: usize = 20 + OF_A_UNIT;
/// The numbers in an objective's row. The first two are what it pays at the end, and until then.
pub const OBJECTIVE: usize = 2 + OF_GROUND;
/// The numbers in an action's row.
pub const ACTION: usize = actions::WIDTH;
/// The place in that row of its doctrine score, less the best on the menu.
pub const BEHIND: usize = 4;
/// An action names this many rows: its unit, its target and its objective.
pub const LINKS: usize = 3;
/// No lead or stake is put higher than this many telling leads.
const GREATEST_STAKE: f32 = 20.0;

/// What the network is shown. Points are counted in telling leads, for the side whose view it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    /// The battle as a whole.
    pub facts: [f32; FACTS],
    /// Both sides' units.
    pub units: Vec<[f32; UNIT]>,
    /// The objectives that are held for points.
    pub objectives: Vec<[f32; OBJECTIVE]>,
    /// The menu, if there is a choice to make.
    pub actions: Vec<[f32; ACTION]>,
    /// For each action, the rows that it names, counted from 1; 0 for none.
    pub links: Vec<[u16; LINKS]>,
}

/// Reads the views of one game.
#[derive(Clone, Debug)]
pub struct Reader {
    pub(super) doctrines: [Doctrine; 2],
    pub(super) surveyor: Surveyor,
    /// One over the telling lead.
    pub(super) scale: f32,
    rows: Rows,
    situation: Situation,
}

/// One row, from its parts in order.
#[inline]
pub(super) fn joined<const N: usize>(parts: &[&[f32]]) -> [f32; N] {
    let (mut row, mut filled) = ([0.0; N], 0);
    for part in parts {
        row[filled..filled + part.len()].copy_from_slice(part);
        filled += part.len();
    }
    debug_assert_eq!(filled, N);
    row
}

impl Reader {
    /// A reader of the game that begins at `start`.
    pub fn new<G: Wargame>(start: &G) -> Self {
        Self {
            doctrines: Side::BOTH.map(|side| Doctrine::new(Style::strongest(start.view(side)))),
            surveyor: Surveyor::default(),
            scale: 1.0 / telling_lead(start),
            rows: Rows::default(),
            situation: Situation::default(),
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
        let prospects = rescue_prospects(view, &mut self.situation);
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
            self.read_menu(view, menu, position);
        }
    }

    fn facts<G: Wargame>(&self, view: View<G>, lead: f32, prospects: f32) -> [f32; FACTS] {
        let (board, side) = (view.board(), view.side());
        let count = |side| self.surveyor.troops().filter(|troop| troop.info.side == side).count();
        let marked = |kind, owner| {
            let marks = if board.turnless { view.marks().collect() } else { Vec::new() };
            flag(marks.iter().any(|mark| mark.kind == kind && mark.side.is_none_or(|s| s == owner)))
        };
        let (mut logs, mut damage) = (0, 0);
        for boat in board.turnless.then(|| view.units()).into_iter().flatten() {
            let kit = view.kit(boat.id);
            if kit.trade == Trade::Launch {
                (logs, damage) = (logs.max(kit.logs), damage.max(kit.damage));
            }
        }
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
            flag(board.sides[side].army == Some("soviet")),
            squash(count(side) as f32, 8.0),
            squash(count(!side) as f32, 8.0),
            2.0 * squash(own, enemy) - 1.0,
            squash(self.rows.ground.len() as f32, 3.0),
            marked(MarkKind::Landing, side),
            marked(MarkKind::RelievedStation, side).max(marked(MarkKind::RelievedStation, !side)),
            squash(logs.into(), 6.0),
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
            squash(kit.logs.into(), 3.0),
            self.stake(kit.prize).min(3.0),
            flag(kit.pinned),
            flag(kit.prone),
            flag(kit.parent.is_some()),
            flag(!matches!(kit.trade, Trade::Fighter | Trade::Scout)),
        ]
    }

    /// The turns that are left.
    pub(super) fn turns(&self) -> f32 {
        self.rows.turns
    }
}
