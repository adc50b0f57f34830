//! Quick estimates of fights that have not been ordered yet, from a book's own dice and modifiers. Leaders
//! and supports are left out, as they cost more to find than they change.

use super::parts::{Body, BookGame};
use crate::UnitInfo;
use crate::battlefield::Formation;
use crate::book::format::{Clash, Party, Row, Trait, Trigger};
use crate::geometry::{Distance, Face};

/// A unit as it is pictured, and its row.
#[inline]
fn party<'a>(game: &'a BookGame, info: &UnitInfo) -> (Party, &'a Row) {
    let body = &game.state[info.id];
    let has = |formation: &Formation| formation.posture() == info.posture;
    let formation = Some(body.formation)
        .filter(has)
        .or_else(|| game.profile(info.id).formations.iter().copied().find(has));
    let formation = formation.unwrap_or(body.formation);
    let mut body = Body { formation, footprint: info.footprint, strength: info.strength, ..*body };
    body.own.moved |= info.footprint.centre != game.state[info.id].at()
        && game.state[info.id].on_table()
        && !info.fires_or_moves;
    (game.bare_party(info.id, &body), game.row_in(info.id, formation))
}

/// The strength that one unit's fire should cost another, with any that it pins or drives off at its worth.
#[inline]
pub(super) fn volley(game: &BookGame, firer: &UnitInfo, target: &UnitInfo) -> f32 {
    let (chart, (own, row), (mut other, _)) =
        (game.chart(), party(game, firer), party(game, target));
    if row.range == Distance::ZERO {
        return 0.0;
    }
    game.shelter(&mut other, &target.footprint, Some(firer.footprint.centre));
    let face = target.footprint.face_toward(firer.footprint.centre);
    let clash = Clash {
        face,
        range: firer.gap(target).min(row.range),
        reach: row.range,
        ..Clash::new(own, other, game.state.turn)
    };
    let expected = chart
        .fire
        .fighting
        .blow(&clash, row.firing(firer.strength, Face::Front), false)
        .expected([target.strength, 0]);
    expected.losses[0] + 0.5 * UnitInfo::ROUT * expected.setbacks[0] * f32::from(target.strength)
}

/// The points that one charge should gain the charger, after its own losses.
#[inline]
pub(super) fn charge(game: &BookGame, charger: &UnitInfo, target: &UnitInfo) -> f32 {
    let (chart, (mut own, row), (mut other, theirs)) =
        (game.chart(), party(game, charger), party(game, target));
    let face = if theirs.has_flanks {
        target.footprint.face_toward(charger.footprint.centre)
    } else {
        Face::Front
    };
    own.traits |= Trait::Charging.bit() | Trait::Attacking.bit();
    other.traits |= Trait::Outflanked.when(face != Face::Front);
    if chart.asks.melee_cover {
        game.shelter(&mut other, &target.footprint, Some(charger.footprint.centre));
    }
    let clash = Clash { face, ..Clash::new(own, other, game.state.turn) };
    if chart.charges.bans.judge(0, || clash).is_err() {
        return 0.0;
    }
    let fighters = |row: &Row, unit: &UnitInfo| {
        row.fighters(unit.strength)
            .min(row.block(unit.strength).files.saturating_mul(row.melee_ranks))
    };
    let (melee, strengths) = (&chart.melee.fighting, [target.strength, charger.strength]);
    let mut expected = melee.blow(&clash, fighters(row, charger), true).expected(strengths);
    if !melee.is_opposed() {
        let reply = melee
            .blow(&clash.reversed(), fighters(theirs, target), false)
            .expected([charger.strength, 0]);
        (expected.losses[1], expected.setbacks[1]) = (reply.losses[0], reply.setbacks[0]);
        let has_winners = chart.has_winners() || chart.morale.totals.melee.is_some();
        let lead = (expected.losses[0] - expected.losses[1])
            / (expected.losses[0] + expected.losses[1] + 1.0);
        let wins = [0.4 + lead, 0.4 - lead]
            .map(|chance| 0.6 * chance.clamp(0.0, 1.0) * f32::from(has_winners));
        [0, 1]
            .into_iter()
            .for_each(|party| expected.setbacks[party] = expected.setbacks[party].max(wins[party]));
    }
    let meets_fire = face == Face::Front && !chart.fights_at_once | chart.fire.reaction.is_some();
    let shot = if meets_fire { target.fire } else { 0.0 };
    let flinch = chart.risk_of_test(Trigger::Charged.when(true), || clash.reversed());
    expected.losses[0] * target.worth - (expected.losses[1] + shot) * charger.worth
        + UnitInfo::ROUT
            * (expected.setbacks[0].max(flinch) * target.points()
                - expected.setbacks[1] * charger.points())
}
