//! Victory points for losses, objectives and exits, and the end of the game (54).

use super::figures::Figures;
use super::order::Part;
use super::parts::{Sword, SwordRules, Umpire};
use super::rescue;
use crate::battlefield::Scoring;
use crate::terrain::TerrainKind;
use crate::{Outcome, Side, UnitId};

impl Sword {
    #[inline]
    pub(super) fn award(&mut self, side: Side, points: i32) {
        self.state.points[side] += points;
    }

    /// Pays the enemy for figures put out of action or, `times` being −1, takes the points back.
    #[inline]
    pub(super) fn score_losses(&mut self, unit: UnitId, figures: Figures, times: i32) {
        let profile = self.profile(unit);
        let key = if profile.points > 0 { self.chart().points.key_figure } else { 0 };
        let points = i32::from(figures.total()) * i32::from(profile.points)
            + i32::from(figures.keys) * i32::from(key);
        self.award(!profile.side, times * points);
    }
}

#[inline]
pub(super) fn holds_ground(game: &Sword, unit: UnitId) -> bool {
    let profile = game.profile(unit);
    profile.troop.is_fighting_unit() && profile.part != Some(Part::Scouts)
}

impl Scoring for SwordRules {
    fn points_decide(_: &Sword) -> bool {
        false
    }

    const WRECKS: &[TerrainKind] = &[TerrainKind::Gate];

    fn is_wrecked(game: &Sword, _: TerrainKind, number: usize) -> bool {
        game.state.play.smashed >> number & 1 == 1
    }

    fn is_led(game: &Sword, unit: UnitId) -> bool {
        game.state[unit].strength.leaders > 0 || game.profile(unit).full.leaders == 0
    }

    fn takes_ground(game: &Sword, unit: UnitId) -> bool {
        !game.state[unit].shaken && holds_ground(game, unit)
    }

    fn exit_points(game: &Sword, unit: UnitId, each: i32) -> i32 {
        each * i32::from(game.state[unit].size()) + i32::from(game.profile(unit).cargo)
    }

    fn in_play(game: &Sword) -> [bool; 2] {
        match game.fixed.rescuers {
            Some(side) => [rescue::rescue_goes_on(game, side); 2],
            None => Side::BOTH.map(|side| game.units_of(side).any(|(_, body)| body.size() > 0)),
        }
    }

    fn settle(game: &mut Sword, umpire: &mut Umpire) {
        game.fixed.rescuers.into_iter().for_each(|side| rescue::settle_rescue(game, side, umpire));
    }

    fn outcome(game: &Sword) -> Outcome {
        match game.fixed.rescuers {
            Some(side) if game.state.play.nobody_saved => {
                Outcome { winner: Some(!side), points: game.state.points, grade: None }
            }
            _ => Outcome::on_points(game.state.points),
        }
    }
}
