//! The game in the terms that agents use.

use super::chart::KILL;
use super::parts::{Body, Order, Scruby, ScrubyRules};
use super::state::Phase;
use super::{forecast, movement, volley};
use crate::battlefield::Picturing;
use crate::geometry::{Face, Footprint, Point};
use crate::{Forecast, UnitId, UnitInfo};

impl Picturing for ScrubyRules {
    #[inline(always)]
    fn info(game: &Scruby, unit: UnitId, body: &Body) -> UnitInfo {
        let (chart, state, profile) = (&game.fixed.chart, &game.state, game.profile(unit));
        let (troop, row, stands) =
            (profile.troop, chart.row(profile.kind, body.formation), body.strength);
        let kills = |stands: u8, share: u32| f32::from(stands) * share as f32 * (1.0 / KILL as f32);
        let fighting = row.block(stands).files.saturating_mul(row.melee_ranks).min(stands);
        let (pace, side_has_moved) = (
            movement::pace(game, unit, row.pace),
            profile.side == state.first && state.to_act != state.first,
        );
        UnitInfo {
            arm: troop.arm(),
            pace,
            rush: pace,
            range: row.range,
            fire: kills(row.firing(body.formation, stands, Face::Front), row.fire_share),
            shock: kills(fighting, row.melee_share),
            resolve: f32::from(stands) * f32::from(row.melee_morale),
            skittishness: f32::from(chart.runs_in_six(troop)) * (1.0 / 6.0),
            disciplined: !troop.is_native(),
            charges: troop.charges(),
            shaken: body.shaken > 0,
            yet_to_move: match state.phase {
                Phase::SetUp | Phase::Initiative => true,
                Phase::Movement => !body.done && !body.engaged && !side_has_moved,
                _ => false,
            },
            yet_to_fire: matches!(state.phase, Phase::Artillery | Phase::SmallArms) && !body.done,
            ..game.outline(unit, body)
        }
    }

    fn forecast(game: &Scruby, order: &Order) -> Forecast {
        forecast::expect(game, order)
    }

    #[inline]
    fn exposure(game: &Scruby, firer: Point, target: &Footprint) -> f32 {
        if volley::in_cover(game, firer, target, true) {
            game.fixed.chart.cover_shelter as f32
        } else {
            1.0
        }
    }
}
