//! Quick estimates of fights that have not been ordered yet, in victory points.

use crate::doctrine::role::{Role, worth};
use sandtable_engine::geometry::{Area, Distance, Face, Point};
use sandtable_engine::{Posture, UnitInfo};

/// What sending a stand to the rear is worth, beside killing it.
pub(super) const ROUT: f32 = 0.35;

/// What it is worth to send `unit` to the rear from `enemy`: as much as killing it, if that would
/// take it off the table.
#[inline]
pub(super) fn rout(unit: &UnitInfo, enemy: Point, table: Area) -> f32 {
    let refuge = unit.footprint.centre.toward(enemy, unit.pace * -2);
    if table.contains(refuge) { ROUT } else { 1.0 }
}

/// Whether `unit` has its front, or a face of its square, toward `enemy`.
#[inline]
pub(super) fn faces(unit: &UnitInfo, enemy: &UnitInfo) -> bool {
    unit.posture == Posture::Square
        || unit.footprint.face_toward(enemy.footprint.centre) == Face::Front
}

/// Whether `unit` is free to charge, and `gap` is within its move.
#[inline]
pub(super) fn can_reach(unit: &UnitInfo, gap: Distance) -> bool {
    unit.charges && !unit.engaged && !unit.shaken && gap <= unit.rush
}

/// From the front of `unit`, were it to turn, to the nearest part of `enemy`.
#[inline]
pub(in crate::doctrine) fn gap(unit: &UnitInfo, enemy: &UnitInfo) -> Distance {
    enemy.footprint.distance(unit.footprint.centre) - unit.footprint.half_depth
}

/// What a turn's fire should cost its target.
#[inline]
pub(super) fn volley(firer: &UnitInfo, target: &UnitInfo, exposure: f32, table: Area) -> f32 {
    let mut stands = firer.fire * exposure.min(target.profile);
    if firer.disciplined && target.skittishness > 0.0 {
        // Those who will not close all go together; of the rest, about as many as fired.
        let strength = f32::from(target.strength);
        let scared = if target.charges { strength.min(4.0 * firer.fire) } else { strength };
        stands += rout(target, firer.footprint.centre, table) * target.skittishness * scared;
    }
    stands * target.worth
}

/// What a charge should gain the charger, after its own losses.
#[inline]
pub(super) fn charge(charger: &UnitInfo, target: &UnitInfo) -> f32 {
    let (ours, theirs) = (f32::from(charger.strength), f32::from(target.strength));
    let met = faces(target, charger);
    let shot = if met { target.fire } else { 0.0 };
    let scared =
        if target.disciplined { charger.skittishness * (4.0 * shot).min(ours) } else { 0.0 };
    let arrives = (1.0 - (shot + scared) / ours).max(0.0);
    // Only the files in contact fight, and one more on each side.
    let frontage = |own: &UnitInfo, other: &UnitInfo| {
        (((other.footprint.half_width.0 + 100) as f32) / own.footprint.half_width.0 as f32).min(1.0)
    };
    // Warriors alone throw as they charge, and fight as deep to a flank as to their front.
    let warriors = |unit| Role::of(unit) == Role::Warriors;
    let spears = if warriors(charger) { charger.fire } else { 0.0 };
    let kills = (spears + charger.shock * arrives * frontage(charger, target)).min(theirs);
    let answer =
        target.shock * frontage(target, charger) * if met || warriors(target) { 1.0 } else { 0.5 };
    let losses = (shot + answer).min(ours);
    let resolve = charger.resolve * (1.0 - (losses + scared) / ours).max(0.0);
    let against = target.resolve * (1.0 - kills / theirs);
    let wins = (0.5 + 2.0 * (resolve - against) / (resolve + against + 0.1)).clamp(0.0, 1.0);
    kills * target.worth - losses * charger.worth
        + ROUT * (wins * worth(target) - (1.0 - wins) * worth(charger))
}
