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

use crate::agent::best;
use sandtable_engine::{Goal, Posture, Side, Source, UnitInfo, Wargame};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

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

/// Curves that were fitted to the games of one rule set.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Fit {
    /// The troops that fought them.
    pub troops: Troops,
    /// For a unit: the parts that are lost and brought off.
    pub unit: Curve,
    /// For a side's claim to an objective: at the end, and until then.
    pub ground: Curve,
}

impl Fit {
    /// The built-in fit that was made on the troops most like these.
    pub(crate) fn nearest(troops: Troops) -> &'static Self {
        static FITS: LazyLock<[Fit; 3]> = LazyLock::new(|| {
            let texts = [
                include_str!("fits/scruby.toml"),
                include_str!("fits/sword.toml"),
                include_str!("fits/tafelblitz.toml"),
            ];
            texts.map(|text| Source::new("a fit", text).toml().expect("tested to be sound"))
        });
        // Formation matters more than how moves are measured.
        let likeness = |Self { troops: theirs, .. }: &Self| {
            -2.0 * (troops.dispersed - theirs.dispersed).abs()
                - (troops.by_dice - theirs.by_dice).abs()
        };
        &FITS[best(FITS.iter().map(likeness))]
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
    let forces = start.units(Side::First).map(|unit| unit.points());
    let ground = start.board().objectives.iter().map(|objective| match objective.goal {
        Goal::Hold { at_end, each_turn, .. } => (at_end + each_turn) as f32,
        _ => 0.0,
    });
    let prizes = start.units(Side::First).map(|unit| start.kit(unit.id).prize);
    (0.15 * forces.sum::<f32>()).max(0.2 * ground.chain(prizes).sum::<f32>()).max(1.0)
}

#[test]
fn troops_of_a_kind_that_has_no_fit_get_the_nearest() {
    let nearest = |dispersed, by_dice| {
        let Troops { dispersed, by_dice } = Fit::nearest(Troops { dispersed, by_dice }).troops;
        [dispersed, by_dice]
    };
    assert_eq!([nearest(0.2, 0.0), nearest(0.0, 1.0)], [[0.0, 0.0], [0.0, 1.0]]);
    assert_eq!(nearest(1.0, 1.0), [1.0, 0.0]);
}
