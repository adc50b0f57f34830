//! The game in the terms that agents use.

use super::parts::{Body, BookGame, BookRules, Order};
use super::{estimates, forecast, movement, transport};
use crate::battlefield::Picturing;
use crate::book::format::{KILL, Stage, Trait};
use crate::geometry::{Distance, Face, Footprint, Point};
use crate::{Arm, Forecast, Kit, Side, UnitId, UnitInfo, estimate};

/// Whether a unit still has a move to make in this turn.
#[inline]
fn is_yet_to_move(game: &BookGame, side: Side, body: &Body) -> bool {
    let (state, step, turn) = (&game.state, game.step_now(), &game.chart().turn);
    let has_gone = match turn.in_turn {
        _ if step.is_shared() || state.acting.exposed => false,
        // The side that is waiting moves next, whether in this turn or the one after.
        true => {
            side != game.leading_side() && state.second_half && state.turn >= game.fixed.board.turns
        }
        false => side == state.first && state.to_act != state.first,
    };
    match game.stage() {
        Stage::SET_UP | Stage::INITIATIVE => true,
        Stage::OVER => false,
        _ if step.moves => !body.done && !body.engaged && !has_gone,
        _ => step.has_moves_to_come && !body.engaged && !(has_gone && turn.in_turn),
    }
}

impl Picturing for BookRules {
    #[inline(always)]
    fn info(game: &BookGame, unit: UnitId, body: &Body) -> UnitInfo {
        let (row, stands) = (game.row_in(unit, body.formation), body.strength);
        let kills = |stands: u8, share: u32| f32::from(stands) * share as f32 * (1.0 / KILL as f32);
        let fighting =
            row.block(stands).files.saturating_mul(row.melee_ranks).min(row.fighters(stands));
        let (pace, acting) = (movement::pace(game, unit, row.stride), game.state.acting);
        let fires_only = acting.fires_only && acting.unit == Some(unit);
        UnitInfo {
            arm: row.arm,
            pace,
            rush: pace + row.charge_bonus,
            by_dice: row.move_dice > 0,
            fires_or_moves: row.fires_or_moves,
            range: row.range,
            fire: kills(row.firing(stands, Face::Front), row.fire_share),
            shock: kills(fighting, row.melee_share),
            resolve: f32::from(stands) * f32::from(row.melee_morale),
            might: row.might,
            skittishness: f32::from(row.runs_in_six) * (1.0 / 6.0),
            disciplined: row.disciplined,
            charges: row.charges,
            shaken: body.shaken > 0 || (body.pins > 0 && pace == Distance::ZERO),
            yet_to_move: !fires_only && is_yet_to_move(game, game.side(unit), body),
            yet_to_fire: (fires_only || game.step_now().only_fires()) && !body.done,
            holds_ground: row.arm != Arm::Carrier,
            ..game.outline(unit, body)
        }
    }

    fn forecast(game: &BookGame, order: &Order) -> Forecast {
        forecast::expect(game, order)
    }

    #[inline]
    fn exposure(game: &BookGame, firer: Point, target: &Footprint) -> f32 {
        game.chart().exposure[game.cover_of(target, Some(firer)) as usize]
    }

    #[inline]
    fn is_general(game: &BookGame) -> bool {
        game.chart().is_general()
    }

    fn kit(game: &BookGame, unit: UnitId) -> Kit {
        let chart = game.chart();
        let support =
            (chart.asks.traits & Trait::Supported.bit() != 0).then_some(chart.melee.support);
        let shoulder = support.or(chart.turn.command.as_ref().and_then(|it| it.group));
        Kit { pinned: game.state[unit].pins > 0, shoulder, ..Kit::default() }
    }

    fn handling(game: &BookGame, carrier: UnitId, passenger: UnitId) -> Option<f32> {
        transport::can_carry(game, carrier, passenger).then_some(1.0)
    }

    #[inline]
    fn bears(game: &BookGame, unit: &UnitInfo, enemy: &UnitInfo) -> bool {
        unit.faces(enemy) || game.chart().fire.all_round.has(game.row(unit.id).traits)
    }

    #[inline]
    fn volleys(game: &BookGame, _: Side, [a, b]: [&UnitInfo; 2], firing: [bool; 2]) -> [f32; 2] {
        let terrain = &game.fixed.board.terrain;
        if game.chart().fire.fighting.is_per_kill() {
            return estimate::volleys(terrain, [a, b], firing, |from, at| {
                Self::exposure(game, from, at)
            });
        }
        if !terrain.sees(a.footprint.centre, b.footprint.centre) {
            return [0.0; 2];
        }
        [(firing[0], a, b), (firing[1], b, a)].map(|(fires, own, other)| {
            if fires { estimates::volley(game, own, other) } else { 0.0 }
        })
    }

    #[inline]
    fn onset(game: &BookGame, chargers: &[(&UnitInfo, f32)], target: &UnitInfo) -> f32 {
        let terrain = &game.fixed.board.terrain;
        match game.chart().melee.fighting.is_per_kill() {
            true => estimate::onset(terrain, chargers, target),
            false => estimate::onset_by(terrain, chargers, target, |it| {
                estimates::charge(game, it, target)
            }),
        }
    }
}
