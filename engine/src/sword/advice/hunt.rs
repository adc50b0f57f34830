//! Preventing a rescue. Each unit may lie in ambush by the path, raid the launches, or wait for the
//! laden return. Their merits follow from how things stand, and the agent chooses.

use super::rescue::Rescue;
use super::trade::Trade;
use crate::geometry::{Distance, Point};
use crate::{Arm, Concern, Errand, Errands, Presence, UnitInfo, Wargame};

/// Those who lie in wait keep within this many inches of the path: an easy charge.
const WITHIN_REACH: i32 = 10;
/// Soldiers this near to the landing are guarding it.
const ON_GUARD: Distance = Distance::inches(14);

fn nearness(unit: &UnitInfo, goal: Point) -> f32 {
    1.0 / (1.0 + 0.4 * unit.footprint.centre.distance(goal).tens())
}

impl<'a> Rescue<'a> {
    pub(super) fn hunt(&self, unit: &UnitInfo) -> Errands {
        let (at, only) = (unit.footprint.centre, |errand| Errands::from_iter([errand]));
        if unit.arm == Arm::Boat {
            let Some(passenger) = self.picture.aboard(unit.id).next() else {
                return only(Errand::stay(unit));
            };
            // Raiders land beside the launches, not in them.
            let landed = |errand: Errand| match errand.vehicle {
                Some(_) => Errand { goal: self.landing, ..errand },
                None => errand,
            };
            return self.quarries(passenger).map(landed).collect();
        }
        if self.picture.setting_up {
            return self.lairs(unit);
        }
        let prize = self.kit(unit).prize;
        let lairs = self.game.board().hiding_places.iter();
        let lairs = lairs.filter(|place| prize > 0.0 && place.side == unit.side);
        if let Some(lair) = lairs.min_by_key(|place| self.game.march(unit.id, at, place.at)) {
            return only(Errand::to(Concern::Prize, lair.at, 0, 0.04 * prize));
        }
        if let Some(load) = self.load_near(at) {
            let haste = 0.04 * f32::from(load.amount);
            return only(Errand::to(Concern::Prize, load.footprint.centre, 0, haste));
        }
        let canoes = self.boats(unit.side).filter(|canoe| self.kit(canoe).room >= unit.strength);
        let canoe = canoes.min_by_key(|canoe| canoe.footprint.distance(at));
        let canoe = canoe.filter(|_| self.is_cut_off(unit));
        let ferried = |errand: Errand| match canoe {
            Some(canoe) => Errand {
                merit: errand.merit,
                ..Errand::aboard(errand.concern, canoe, errand.haste)
            },
            None => errand,
        };
        self.quarries(unit).map(ferried).collect()
    }

    /// The first to hide have most reason to go by the river, and the last by the path.
    fn lairs(&self, unit: &UnitInfo) -> Errands {
        let friends = &self.picture.friends;
        let hidden = friends.iter().filter(|friend| friend.presence == Presence::Hidden).count();
        let done = (hidden as f32 + 0.5) / friends.len() as f32;
        let canoe = self.boats(unit.side).cycle().nth(hidden);
        let bank = canoe.map_or(self.landing, |canoe| canoe.footprint.centre);
        let station = self.station.footprint.centre;
        let path = self.landing.toward(station, self.landing.distance(station) * 3 / 5);
        Errands::from_iter([
            Errand { merit: 1.5 * done, ..Errand::to(Concern::Waylay, path, WITHIN_REACH, 0.3) },
            Errand { merit: 1.0 - done, ..Errand::to(Concern::Raid, bank, 4, 0.6) },
        ])
    }

    /// What a unit might go for, wherever it is.
    fn quarries(&self, unit: &UnitInfo) -> impl Iterator<Item = Errand> {
        [Some(self.waylay(unit)), self.raid(unit), self.ambush(unit)].into_iter().flatten()
    }

    fn enemy_soldiers(&self) -> impl Iterator<Item = &'a UnitInfo> {
        self.picture.enemies.iter().filter(|enemy| self.is(enemy, Trade::Fighter))
    }

    fn waylay(&self, unit: &UnitInfo) -> Errand {
        let catch = |prey: &UnitInfo, at| Errand {
            merit: 2.0 * nearness(unit, prey.footprint.centre),
            ..Errand::to(Concern::Waylay, at, 3, 1.0)
        };
        if let Some(ward) = self.ward_ashore() {
            return catch(ward, ward.footprint.centre.toward(self.landing, Distance::inches(3)));
        }
        if let Some(launch) = self.ward().and_then(|ward| self.picture.unit(ward.lift)) {
            return catch(launch, self.landing);
        }
        let path = unit.footprint.centre.nearest_on(self.landing, self.station.footprint.centre);
        Errand {
            merit: 0.5,
            by_stealth: true,
            ..Errand::to(Concern::Waylay, path, WITHIN_REACH, 0.3)
        }
    }

    /// A raid pays by how weakly the landing is held, and most on the launch that has the fuel.
    fn raid(&self, unit: &UnitInfo) -> Option<Errand> {
        let at = unit.footprint.centre;
        let free = |launch: &&UnitInfo| self.picture.aboard(launch.id).all(|one| one.id == unit.id);
        let value = |launch: &&UnitInfo| {
            i32::from(self.kit(launch).supplies) * 200 - launch.footprint.distance(at).0
                + 3000 * i32::from(unit.lift == Some(launch.id))
        };
        let launch = self.boats(!unit.side).filter(free).max_by_key(value)?;
        let guards = self.enemy_soldiers();
        let guards =
            guards.filter(|enemy| !enemy.shaken && enemy.footprint.within(self.landing, ON_GUARD));
        let guard: f32 = guards.map(UnitInfo::power).sum();
        let empty = !self.picture.enemies.iter().any(|enemy| enemy.lift == Some(launch.id));
        let (odds, haste) = match empty && launch.footprint.within(at, Distance::inches(8)) {
            true => (1.3, 2.0),
            false => (2.0 * unit.power() / (2.0 * unit.power() + guard), 0.6),
        };
        let merit = 2.0 * odds * nearness(unit, launch.footprint.centre);
        Some(Errand { merit, ..Errand::aboard(Concern::Raid, launch, haste) })
    }

    /// An ambush is laid for whichever soldiers are nearest, once they are away from the landing.
    fn ambush(&self, unit: &UnitInfo) -> Option<Errand> {
        let away =
            self.enemy_soldiers().filter(|enemy| !enemy.footprint.within(self.landing, ON_GUARD));
        let column = away.min_by_key(|enemy| enemy.footprint.distance(unit.footprint.centre))?;
        Some(Errand {
            merit: 1.2 * nearness(unit, column.footprint.centre),
            by_stealth: unit.presence == Presence::Hidden && unit.gap(column) > unit.rush,
            ..Errand::to(Concern::Ambush, column.footprint.centre, WITHIN_REACH - 3, 0.5)
        })
    }
}
