//! Quick estimates of fights that have not been ordered yet, from the picture of the units alone.
//!
//! They suit troops in formation. A rule set that fights otherwise gives its own.

use crate::geometry::{Distance, Footprint, Point};
use crate::terrain::Terrain;
use crate::{Arm, UnitInfo};

/// A thrown charge is rarely farther than this from its mean, in hundredths of an inch.
const SCATTER: f32 = 550.0;

/// See [`Wargame::reach`](crate::Wargame::reach).
#[inline]
pub(crate) fn reach(unit: &UnitInfo, gap: Distance) -> f32 {
    match unit.by_dice {
        _ if !unit.may_charge() => 0.0,
        true => (0.5 + 0.5 * (unit.rush - gap).0 as f32 / SCATTER).clamp(0.0, 1.0),
        false => f32::from(gap <= unit.rush),
    }
}

/// See [`Wargame::volleys`](crate::Wargame::volleys).
#[inline]
pub(crate) fn volleys(
    terrain: &Terrain,
    [a, b]: [&UnitInfo; 2],
    firing: [bool; 2],
    exposure: impl Fn(Point, &Footprint) -> f32,
) -> [f32; 2] {
    if !terrain.sees(a.footprint.centre, b.footprint.centre) {
        return [0.0; 2];
    }
    let volley = |firer: &UnitInfo, target: &UnitInfo| {
        let from = firer.footprint.centre;
        let kills = firer.fire * exposure(from, &target.footprint).min(target.profile);
        if !firer.disciplined || target.skittishness == 0.0 {
            return kills;
        }
        // Those who will not close all go together; of the rest, about as many as fired.
        let strength = f32::from(target.strength);
        let scared = if target.charges { strength.min(4.0 * firer.fire) } else { strength };
        kills + target.loss_by_flight(from, terrain.table()) * target.skittishness * scared
    };
    [if firing[0] { volley(a, b) } else { 0.0 }, if firing[1] { volley(b, a) } else { 0.0 }]
}

/// See [`Wargame::onset`](crate::Wargame::onset). A charger must see its target. Not all would come,
/// so the worst counts in full and the others by half.
#[inline]
pub(crate) fn onset(terrain: &Terrain, chargers: &[(&UnitInfo, f32)], target: &UnitInfo) -> f32 {
    onset_by(terrain, chargers, target, |charger| charge(charger, target))
}

/// The same, given what one charge should gain.
#[inline]
pub(crate) fn onset_by(
    terrain: &Terrain,
    chargers: &[(&UnitInfo, f32)],
    target: &UnitInfo,
    charge: impl Fn(&UnitInfo) -> f32,
) -> f32 {
    let (mut worst, mut sum) = (0.0_f32, 0.0);
    for &(charger, chance) in chargers {
        let gain = chance * charge(charger);
        if gain > 0.0 && terrain.sees(target.footprint.centre, charger.footprint.centre) {
            (worst, sum) = (worst.max(gain), sum + gain);
        }
    }
    0.5 * (worst + sum)
}

/// The points that one charge should gain the charger, after its own losses.
#[inline]
fn charge(charger: &UnitInfo, target: &UnitInfo) -> f32 {
    let (ours, theirs) = (f32::from(charger.strength), f32::from(target.strength));
    let met = target.faces(charger);
    let shot = if met { target.fire } else { 0.0 };
    let scared =
        if target.disciplined { charger.skittishness * (4.0 * shot).min(ours) } else { 0.0 };
    let arrives = (1.0 - (shot + scared) / ours).max(0.0);
    // Only the files in contact fight, and one more on each side.
    let frontage = |own: &UnitInfo, other: &UnitInfo| {
        (((other.footprint.half_width.0 + 100) as f32) / own.footprint.half_width.0 as f32).min(1.0)
    };
    // Warriors alone throw as they charge, and fight as deep to a flank as to their front.
    let warriors = |unit: &UnitInfo| {
        unit.arm == Arm::Foot && unit.charges && !unit.disciplined && unit.throws()
    };
    let spears = if warriors(charger) { charger.fire } else { 0.0 };
    let kills = (spears + charger.shock * arrives * frontage(charger, target)).min(theirs);
    let answer =
        target.shock * frontage(target, charger) * if met || warriors(target) { 1.0 } else { 0.5 };
    let losses = (shot + answer).min(ours);
    let resolve = charger.resolve * (1.0 - (losses + scared) / ours).max(0.0);
    let against = target.resolve * (1.0 - kills / theirs);
    let wins = (0.5 + 2.0 * (resolve - against) / (resolve + against + 0.1)).clamp(0.0, 1.0);
    kills * target.worth - losses * charger.worth
        + UnitInfo::ROUT * (wins * target.points() - (1.0 - wins) * charger.points())
}
