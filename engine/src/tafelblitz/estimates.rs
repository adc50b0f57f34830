//! Quick estimates of fire, overruns and assaults that have not been ordered yet.

use super::parts::Tafelblitz;
use crate::geometry::Distance;
use crate::terrain::{Terrain, TerrainKind};
use crate::{Arm, Side, UnitInfo, Wargame};

/// No weight of fire is likelier than this to kill.
const SUREST: f32 = 0.8;
/// The defence that the picture reckons `fire` and `shock` against.
pub(super) const USUAL_DEFENCE: f32 = 8.0;

/// Whether engineers could walk up to a unit, and destroy it.
#[inline]
fn can_demolish(unit: &UnitInfo, target: &UnitInfo) -> bool {
    let (ours, theirs) = (&unit.footprint, &target.footprint);
    let reach = unit.pace + ours.half_depth + theirs.half_depth;
    unit.engineer && !unit.shaken && ours.centre.within(theirs.centre, reach)
}

/// The chance of a kill in one turn, by fire or by engineers' charges.
#[inline]
pub(super) fn volley(game: &Tafelblitz, side: Side, firer: &UnitInfo, target: &UnitInfo) -> f32 {
    if can_demolish(firer, target) {
        return SUREST;
    }
    let [from, at] = [firer, target].map(|unit| (unit.id, unit.footprint.centre));
    game.firepower(side, from, at).min(SUREST)
}

#[inline]
pub(super) fn reach(unit: &UnitInfo, gap: Distance) -> f32 {
    f32::from(unit.shock > 0.0 && !unit.shaken && gap <= unit.rush)
}

/// Vehicles overrun infantry in the open, and infantry assault those in buildings. Neither takes any
/// account of cover.
#[inline]
pub(super) fn onset(terrain: &Terrain, chargers: &[(&UnitInfo, f32)], target: &UnitInfo) -> f32 {
    let exposed = target.digging_left.is_some() && (!target.engineer || target.shaken);
    let open_to = |charger: &UnitInfo| match terrain.at(target.footprint.centre) {
        TerrainKind::Building | TerrainKind::Fort => charger.arm == Arm::Foot,
        TerrainKind::Woods | TerrainKind::Rough => false,
        _ => charger.arm != Arm::Foot && target.arm == Arm::Foot,
    };
    let kills = chargers.iter().map(|&(charger, chance)| match can_demolish(charger, target) {
        true => chance,
        false if exposed && open_to(charger) => {
            chance * (charger.shock * USUAL_DEFENCE / target.resolve).min(SUREST)
        }
        false => 0.0,
    });
    kills.sum::<f32>().min(1.0) * target.points()
}
