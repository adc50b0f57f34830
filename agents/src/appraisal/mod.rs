//! The lead in points that a position should end in, fitted to the outcomes of games.
//!
//! It is the lead so far, less the part of each unit that should be lost, plus the part that should
//! be brought off, plus each objective's points by how likely each side is to get them. Two small
//! curves give those parts, whatever the map and the size of the armies.
//!
//! It is open only for `examples/fit.rs`, and is no part of the crate's interface.

mod curve;
mod features;

pub use curve::{Curve, WIDTH, ogive};
pub use features::{OF_A_UNIT, OF_GROUND, Rows, Surveyor};

pub(crate) use features::{Troop, closeness, flag, ramp, squash};

use crate::doctrine::Family;
use sandtable_engine::{Goal, Side, Source, Wargame};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// The curves for one way of war.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Fit {
    /// For a unit: the parts that are lost and brought off.
    pub unit: Curve,
    /// For a side's claim to an objective: at the end, and until then.
    pub ground: Curve,
}

impl Fit {
    pub(crate) fn built_in(family: Family) -> &'static Self {
        static FITS: LazyLock<[Fit; 3]> = LazyLock::new(|| {
            let texts = [
                include_str!("massed.toml"),
                include_str!("carded.toml"),
                include_str!("mechanised.toml"),
            ];
            texts.map(|text| Source::new("a fit", text).toml().expect("tested to be sound"))
        });
        &FITS[family as usize]
    }

    /// The first side's lead at the end.
    pub fn lead(&self, rows: &Rows) -> f32 {
        let units = rows.units.iter().map(|row| {
            let [lost, off] = self.unit.at(&row.inputs).map(|x| 0.5 + 0.5 * ogive(x));
            lost * row.stakes[0] + off * row.stakes[1]
        });
        let ground = rows.ground.iter().map(|row| {
            let [first, second] = row.inputs.each_ref().map(|inputs| self.ground.at(inputs));
            ogive(first[0] - second[0]) * row.stakes[0]
                + ogive(first[1] - second[1]) * row.stakes[1]
        });
        rows.lead + units.chain(ground).sum::<f32>()
    }
}

/// A lead of this many points is a likely win, in the game that begins at `start`.
pub fn telling_lead<G: Wargame>(start: &G) -> f32 {
    let forces = start.units(Side::First).map(|unit| f32::from(unit.strength) * unit.worth);
    let ground = start.board().objectives.iter().map(|objective| match objective.goal {
        Goal::Hold { at_end, each_turn, .. } => (at_end + each_turn) as f32,
        _ => 0.0,
    });
    let prizes = start.units(Side::First).map(|unit| start.kit(unit.id).prize);
    (0.15 * forces.sum::<f32>()).max(0.2 * ground.chain(prizes).sum::<f32>()).max(1.0)
}
