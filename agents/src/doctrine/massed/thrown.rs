//! The same quick estimates as `clash`, where moves are thrown and figures fight one by one.

use super::clash::{ROUT, faces};
use crate::doctrine::role::{THROWN, worth};
use sandtable_engine::geometry::{Distance, Facing};
use sandtable_engine::{Posture, Presence, UnitInfo, View, Wargame};

/// A charge's throw is rarely farther than this from its mean, in hundredths of an inch.
const SCATTER: f32 = 550.0;
/// What charging multiplies a figure's weight by.
const IMPETUS: f32 = 1.45;
/// The most figures that one point of contact draws in, and the part of the beaten who fall.
const DRAWN_IN: f32 = 17.0;
const FALL: f32 = 0.55;

/// The chance that `unit` is free to charge, and that its dice would cover `gap`.
#[inline]
pub(in crate::doctrine) fn reach_chance(unit: &UnitInfo, gap: Distance) -> f32 {
    let chance = (0.5 + 0.5 * (unit.rush - gap).0 as f32 / SCATTER).clamp(0.0, 1.0);
    if unit.charges && !unit.engaged && !unit.shaken { chance } else { 0.0 }
}

/// Whether most of a unit's figures have `enemy` within their narrow arc.
#[inline]
pub(super) fn bears(unit: &UnitInfo, enemy: &UnitInfo) -> bool {
    let (ours, theirs) = (&unit.footprint, &enemy.footprint);
    let arc = if unit.posture == Posture::Open { 25 } else { 14 };
    let width = 57 * theirs.half_width.0 / ours.centre.distance(theirs.centre).0.max(100);
    unit.posture == Posture::Square
        || unit.presence != Presence::OnTable
        || i32::from(Facing::between(ours.centre, theirs.centre).angle_to(ours.facing))
            <= arc + width
}

/// What a charge that arrives should gain the charger, after its own losses.
#[inline]
pub(super) fn charge<G: Wargame>(view: View<G>, charger: &UnitInfo, target: &UnitInfo) -> f32 {
    let (ours, theirs) = (f32::from(charger.strength), f32::from(target.strength));
    let met = faces(target, charger);
    let shot = if met && !target.shaken { (target.fire * charger.profile).min(ours) } else { 0.0 };
    let shelter = view.exposure(charger.footprint.centre, &target.footprint);
    let spears =
        if charger.range <= THROWN { charger.fire * shelter.min(target.profile) } else { 0.0 };
    let walled = if shelter < 0.4 { IMPETUS } else { 1.0 };
    let attack = IMPETUS * charger.resolve * (1.15 * (ours - shot) / ours).min(1.0);
    let defence = walled * target.resolve * (1.0 - 1.3 * spears / theirs).max(0.05);
    let ratio = (attack / defence.max(0.1)).min(10.0);
    let odds = ratio * ratio * ratio * ratio;
    let stands = match target.posture {
        _ if target.shaken => 0.0,
        Posture::Close | Posture::Square if target.disciplined => 1.0,
        Posture::Open => 0.6,
        _ => 0.8,
    };
    let wins = odds / (1.0 + odds);
    let kills = spears + FALL * theirs.min(DRAWN_IN) * (wins + 0.4 * (1.0 - wins) * ratio.min(1.0));
    let losses = shot + FALL * ours.min(DRAWN_IN) * (1.0 - wins + 0.4 * wins / ratio.max(1.0));
    let fought = kills.min(theirs) * target.worth - losses.min(ours) * charger.worth
        + 0.5 * ROUT * (wins * worth(target) - (1.0 - wins) * worth(charger));
    stands * fought + (1.0 - stands) * ROUT * worth(target)
}
