//! The lead in points that a position should end in.
//!
//! It is the lead so far, less the part of each unit that should be lost, plus the part that should
//! be brought off, plus each objective's points and any mission's prize by how likely each side is to
//! get them. The curves of [`Experience`] give those parts, whatever the map and the size of the armies.
//!
//! It is open only for the examples that tune the agents, and is no part of the crate's interface.

mod features;
mod mission;
mod story;

pub(crate) use features::{MANNER, OF_A_UNIT, OF_GROUND, Rows, Surveyor, TRAITS, Troop};
pub(crate) use story::{nearness, with_victories};

use crate::experience::{Experience, OF_A_CONTEST, OF_A_FATE, OF_A_MISSION};
use crate::value::{Value, logistic, ogive};
use mission::OF_A_PRIZE;
use sandtable_engine::{Goal, Posture, Side, UnitInfo, Wargame};
use serde::{Deserialize, Serialize};

const _: () = assert!(
    OF_A_FATE == MANNER + OF_A_UNIT + TRAITS
        && OF_A_CONTEST == MANNER + OF_GROUND
        && OF_A_MISSION == MANNER + OF_A_PRIZE
);

/// The parts of a battle's units that fight in each way.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Troops {
    /// Those that keep no formation.
    pub dispersed: f32,
    /// Those that throw dice to move.
    pub by_dice: f32,
}

impl Troops {
    /// Those of the battle that begins at `start`.
    pub fn of<G: Wargame>(start: &G) -> Self {
        let units = || start.units(Side::First);
        let part = |test: fn(&UnitInfo) -> bool| {
            units().filter(test).count() as f32 / units().count().max(1) as f32
        };
        Self {
            dispersed: part(|unit| unit.posture == Posture::Dispersed),
            by_dice: part(|unit| unit.by_dice),
        }
    }
}

/// A lead of this many points is a likely win, in the game that begins at `start`.
pub fn telling_lead<G: Wargame>(start: &G) -> f32 {
    let forces = start.units(Side::First).map(|unit| unit.points());
    let ground = start.board().objectives.iter().map(|objective| match objective.goal {
        Goal::Hold { at_end, each_turn, .. } => (at_end + each_turn) as f32,
        _ => 0.0,
    });
    let prizes = start.units(Side::First).map(|unit| start.kit(unit.id).prize);
    (0.15 * forces.sum::<f32>()).max(0.2 * ground.chain(prizes).sum::<f32>()).max(1.0)
}

/// Appraises the positions of one battle. It reads both sides' secrets.
#[derive(Clone, Debug)]
pub(crate) struct Appraiser {
    telling_lead: f32,
    surveyor: Surveyor,
    rows: Rows,
}

impl Appraiser {
    pub(crate) fn new<G: Wargame>(start: &G) -> Self {
        Self {
            telling_lead: telling_lead(start),
            surveyor: Surveyor::default(),
            rows: Rows::default(),
        }
    }

    /// The lead in points that `side` should end with.
    pub(crate) fn lead<G: Wargame>(
        &mut self,
        game: &G,
        side: Side,
        experience: &Experience,
    ) -> f32 {
        if let Some(outcome) = game.outcome() {
            return (outcome.points[side] - outcome.points[!side]) as f32;
        }
        self.surveyor.survey(game, &mut self.rows);
        self.rows.final_lead(experience) * if side == Side::First { 1.0 } else { -1.0 }
    }

    /// How the game should end for `side`, or how it did.
    pub(crate) fn value<G: Wargame>(
        &mut self,
        game: &G,
        side: Side,
        experience: &Experience,
    ) -> Value {
        let lead =
            with_victories(game, side, self.lead(game, side, experience) / self.telling_lead);
        // The less of the game is left, the surer a lead is to last.
        Value {
            lead,
            score: game.payoff(side).unwrap_or_else(|| logistic(lead / self.rows.left.sqrt())),
        }
    }
}

fn slope_of_ogive(x: f32) -> f32 {
    let square = 1.0 + x * x;
    1.0 / (square * square.sqrt())
}

impl Rows {
    /// The first side's lead at the end.
    pub(crate) fn final_lead(&self, experience: &Experience) -> f32 {
        let Experience { unit, ground, .. } = experience;
        let begun = [unit, ground].map(|curve| curve.begin(&self.manner));
        let fates = self.units.iter().filter(|row| row.stakes != [0.0; 2]).map(|row| {
            let [lost, off] =
                unit.finish(&begun[0], &[&row.inputs, &row.traits]).map(|x| 0.5 + 0.5 * ogive(x));
            lost * row.stakes[0] + off * row.stakes[1]
        });
        let contests = self.ground.iter().map(|row| {
            let [first, second] =
                row.inputs.each_ref().map(|inputs| ground.finish(&begun[1], &[inputs]));
            ogive(first[0] - second[0]) * row.stakes[0]
                + ogive(first[1] - second[1]) * row.stakes[1]
        });
        self.lead + fates.chain(contests).sum::<f32>() + self.prospects(experience)
    }

    /// The part of that which a mission should yet give.
    pub(crate) fn prospects(&self, Experience { mission, .. }: &Experience) -> f32 {
        self.mission.as_ref().map_or(0.0, |row| {
            row.stake * ogive(mission.finish(&mission.begin(&self.manner), &[&row.inputs])[0])
        })
    }

    /// Adds to `slopes` those of a loss, whose slope with the final lead is `pull`.
    pub(crate) fn learn(&self, experience: &Experience, pull: f32, slopes: &mut Experience) {
        let (Experience { unit, ground, mission, .. }, manner) = (experience, &self.manner);
        let begun = [unit, ground, mission].map(|curve| curve.begin(manner));
        for row in self.units.iter().filter(|row| row.stakes != [0.0; 2]) {
            let outputs = unit.finish(&begun[0], &[&row.inputs, &row.traits]);
            let pulls = [0, 1].map(|at| pull * 0.5 * row.stakes[at] * slope_of_ogive(outputs[at]));
            unit.learn(&[manner, &row.inputs, &row.traits], pulls, &mut slopes.unit);
        }
        for row in &self.ground {
            let [first, second] =
                row.inputs.each_ref().map(|inputs| ground.finish(&begun[1], &[inputs]));
            let pulls =
                [0, 1].map(|at| pull * row.stakes[at] * slope_of_ogive(first[at] - second[at]));
            ground.learn(&[manner, &row.inputs[0]], pulls, &mut slopes.ground);
            ground.learn(&[manner, &row.inputs[1]], pulls.map(|pull| -pull), &mut slopes.ground);
        }
        if let Some(row) = &self.mission {
            let pull =
                pull * row.stake * slope_of_ogive(mission.finish(&begun[2], &[&row.inputs])[0]);
            mission.learn(&[manner, &row.inputs], [pull, 0.0], &mut slopes.mission);
        }
    }
}
