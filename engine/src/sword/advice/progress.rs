//! How far an order would leave a unit from the end of its errand, by land and by water.

use super::rescue::Rescue;
use super::trade::Trade;
use crate::geometry::{Distance, Point};
use crate::{Errand, Forecast, UnitInfo};

/// Getting into a boat and getting out of one are each worth about this much march, in tens of inches.
const GUNWALE: f32 = 0.6;
/// Those this near to a boat can load it, or go aboard.
const ALONGSIDE: Distance = Distance::inches(2);

impl Rescue<'_> {
    pub(in crate::sword) fn to_go(
        &self,
        errand: &Errand,
        unit: &UnitInfo,
        forecast: &Forecast,
    ) -> f32 {
        let after = forecast.after.as_ref().unwrap_or(unit);
        match Trade::of(self.game, unit.id) {
            Trade::Launch => Self::steaming(errand, unit, after, forecast),
            Trade::Canoe => self.paddling(errand, unit, after, forecast),
            _ => (self.marching(errand, after) - errand.radius.tens()).max(0.0),
        }
    }

    fn marching(&self, errand: &Errand, after: &UnitInfo) -> f32 {
        let at = after.footprint.centre;
        let straight = at.distance(errand.goal).tens();
        let by_landing = |point: Point| point.within(self.landing, Distance::inches(10));
        let is_across = |boat: &UnitInfo| {
            by_landing(boat.footprint.centre)
                && self.is(boat, Trade::Launch)
                && self.is_cut_off(after)
        };
        match self.picture.unit(errand.vehicle) {
            Some(boat) if after.lift == Some(boat.id) => 0.0,
            Some(boat) if after.lift.is_some() => {
                2.0 * GUNWALE + boat.footprint.distance(at).tens()
            }
            Some(boat) if boat.footprint.within(at, Distance::inches(12)) && !is_across(boat) => {
                // The last inch to the boat's side takes a card, as a longer way would.
                let gap = boat.footprint.distance(at) - after.footprint.half_depth;
                GUNWALE + gap.tens().max(0.15) + 0.5 * GUNWALE * f32::from(gap > ALONGSIDE)
            }
            Some(_) => {
                let walk = by_landing(errand.goal).then(|| self.walk(after.id, at, self.landing));
                GUNWALE + walk.flatten().map_or(straight, |walk| walk.max(straight))
            }
            None if self.picture.setting_up => straight,
            None if after.lift.is_some() => straight + GUNWALE,
            None => self.walk(after.id, at, errand.goal).unwrap_or(straight + 4.0 * GUNWALE),
        }
    }

    /// A launch's errand is to come back to a point, or to be a given distance from it.
    fn steaming(errand: &Errand, launch: &UnitInfo, after: &UnitInfo, forecast: &Forecast) -> f32 {
        let (at, here) = (after.footprint.centre, launch.footprint.centre);
        let off = |point: Point| match errand.vehicle {
            Some(_) => point.distance(errand.goal).tens(),
            None => (errand.radius - point.distance(errand.goal)).tens().max(0.0),
        };
        let bound = forecast.bound.filter(|_| at != here).map_or(off(here), off);
        off(here) + forecast.wins * (off(at) - off(here)) + 0.2 * bound
    }

    /// How far a canoe, and then its passengers, would have yet to go.
    fn paddling(
        &self,
        errand: &Errand,
        canoe: &UnitInfo,
        after: &UnitInfo,
        forecast: &Forecast,
    ) -> f32 {
        let (at, here) = (after.footprint.centre, canoe.footprint.centre);
        let landed = self.picture.aboard(canoe.id).next().zip(forecast.lands);
        let onward =
            landed.and_then(|(passenger, bank)| self.walk(passenger.id, bank, errand.goal));
        let near = |point: Point| at.within(point, Distance::inches(1));
        let held_up = at == here || (near(here) && !forecast.bound.is_some_and(near));
        let stuck = f32::from(held_up) * GUNWALE * 10.0;
        let paddling = forecast.bound.map_or(0.0, |bound| at.distance(bound).tens() + stuck);
        paddling + onward.unwrap_or(at.distance(errand.goal).tens() + 3.0 * GUNWALE)
    }
}
