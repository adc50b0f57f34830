//! Preventing a rescue. Each unit chooses among lying in ambush by the path, raiding the launches,
//! and waiting for the laden return, by its doctrine's weights and by how things stand.

use super::rescue::{Plan, Rescue};
use super::{Council, Subject};
use crate::doctrine::massed::gap;
use crate::doctrine::role::power;
use crate::doctrine::situation::tens;
use crate::doctrine::terms::Term;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{Arm, Presence, Trade, UnitInfo, Wargame};

/// Those who lie in wait keep within this many inches of the path: an easy charge.
const WITHIN_REACH: i32 = 10;
/// Soldiers this near to the landing are guarding it.
const ON_GUARD: Distance = Distance::inches(14);

impl<'a, G: Wargame> Council<'a, G> {
    pub(super) fn plan_hunt(&self, rescue: &Rescue<'a>, subject: &Subject<'a>) -> Plan {
        let (unit, at) = (subject.unit, subject.unit.footprint.centre);
        if unit.arm == Arm::Boat {
            let passenger =
                self.situation.friends.iter().find(|friend| friend.lift == Some(unit.id));
            let plan = passenger
                .and_then(|passenger| self.subject(Some(passenger.id)))
                .map(|passenger| self.quarry(rescue, &passenger));
            // Raiders land beside the launches, not in them.
            return plan.map_or(Plan::stay(unit), |plan| {
                if plan.boat.is_some() { Plan { goal: rescue.landing, ..plan } } else { plan }
            });
        }
        if self.situation.setting_up {
            return self.plan_hiding(rescue, subject);
        }
        if subject.kit.prize > 0.0 {
            let places =
                self.view.board().hiding_places.iter().filter(|place| place.side == unit.side);
            if let Some(place) = places.min_by_key(|place| self.view.march(unit.id, at, place.at)) {
                return Plan::to(Term::Prize, place.at, 0, 0.04 * subject.kit.prize);
            }
        }
        if let Some(load) = self.load_near(at, Distance::inches(12)) {
            return Plan::to(Term::Prize, load.footprint.centre, 0, 0.04 * f32::from(load.amount));
        }
        let canoes =
            self.situation.bystanders.iter().filter(|boat| {
                boat.side == unit.side && self.view.kit(boat.id).room >= unit.strength
            });
        match canoes.min_by_key(|canoe| canoe.footprint.distance(at)) {
            Some(canoe) if self.is_cut_off(rescue, unit) => {
                let plan = self.quarry(rescue, subject);
                Plan::aboard(plan.purpose, canoe, plan.haste)
            }
            _ => self.quarry(rescue, subject),
        }
    }

    /// The point of the path between landing and station that is nearest to `at`.
    fn on_the_path(&self, rescue: &Rescue, at: Point) -> Point {
        at.nearest_on(rescue.landing, rescue.station.footprint.centre)
    }

    /// A doctrine that favours a raid hides some of its units by the river, and the rest by the path.
    fn plan_hiding(&self, rescue: &Rescue, subject: &Subject) -> Plan {
        let weights = &self.weights[subject.role as usize];
        let raiders = weights[Term::Raid]
            / (weights[Term::Raid] + weights[Term::Waylay] + weights[Term::Ambush]).max(0.01);
        let hidden = self
            .situation
            .friends
            .iter()
            .filter(|friend| friend.presence == Presence::Hidden)
            .count();
        if (hidden as f32 + 0.5) / (self.situation.friends.len() as f32) < raiders {
            let canoes =
                self.situation.bystanders.iter().filter(|boat| boat.side == subject.unit.side);
            let canoe =
                canoes.cycle().nth(hidden).map_or(rescue.landing, |canoe| canoe.footprint.centre);
            return Plan::to(Term::Raid, canoe, 4, 0.6);
        }
        let middle = rescue.landing.toward(
            rescue.station.footprint.centre,
            rescue.landing.distance(rescue.station.footprint.centre) * 3 / 5,
        );
        Plan::to(Term::Waylay, middle, WITHIN_REACH, 0.3)
    }

    /// What a unit goes for, wherever it is.
    fn quarry(&self, rescue: &Rescue<'a>, subject: &Subject<'a>) -> Plan {
        let (unit, at, weights) =
            (subject.unit, subject.unit.footprint.centre, &self.weights[subject.role as usize]);
        let near = |goal: Point| 1.0 / (1.0 + 0.4 * tens(at.distance(goal)));
        let soldiers = || {
            self.situation
                .enemies
                .iter()
                .filter(|enemy| self.view.kit(enemy.id).trade == Trade::Fighter)
        };
        let path = self.on_the_path(rescue, at);

        let waylay = match (
            rescue.ward_ashore(),
            rescue.ward.and_then(|ward| self.situation.unit(ward.lift)),
        ) {
            (Some(ward), _) => (
                2.0 * near(ward.footprint.centre),
                Plan::to(
                    Term::Waylay,
                    ward.footprint.centre.toward(rescue.landing, Distance::inches(3)),
                    3,
                    1.0,
                ),
            ),
            (_, Some(launch)) => (
                2.0 * near(launch.footprint.centre),
                Plan::to(Term::Waylay, rescue.landing, 3, 1.0),
            ),
            _ => {
                (0.5, Plan { by_stealth: true, ..Plan::to(Term::Waylay, path, WITHIN_REACH, 0.3) })
            }
        };
        // A raid pays by how weakly the landing is held, and most on the launch that has the fuel.
        let guard: f32 = soldiers()
            .filter(|enemy| !enemy.shaken && enemy.footprint.within(rescue.landing, ON_GUARD))
            .map(power)
            .sum();
        let launches = self
            .situation
            .bystanders
            .iter()
            .filter(|boat| boat.side != unit.side && boat.arm == Arm::Boat);
        let taken = |launch: &UnitInfo| {
            self.situation
                .friends
                .iter()
                .any(|friend| friend.lift == Some(launch.id) && friend.id != unit.id)
        };
        let value = |launch: &&UnitInfo| {
            i32::from(self.view.kit(launch.id).logs) * 200 - launch.footprint.distance(at).0
                + 3000 * i32::from(unit.lift == Some(launch.id))
        };
        let raid = launches.filter(|launch| !taken(launch)).max_by_key(value).map(|launch| {
            let empty = !self.situation.enemies.iter().any(|enemy| enemy.lift == Some(launch.id));
            let for_the_taking = empty && launch.footprint.within(at, Distance::inches(8));
            let odds =
                if for_the_taking { 1.3 } else { 2.0 * power(unit) / (2.0 * power(unit) + guard) };
            (
                2.0 * odds * near(launch.footprint.centre),
                Plan::aboard(Term::Raid, launch, if for_the_taking { 2.0 } else { 0.6 }),
            )
        });
        // An ambush is laid for whichever soldiers are nearest, once they are away from the landing.
        let column = soldiers()
            .filter(|enemy| !enemy.footprint.within(rescue.landing, ON_GUARD))
            .min_by_key(|enemy| enemy.footprint.distance(at));
        let ambush = column.map(|column| {
            let plan = Plan::to(Term::Ambush, column.footprint.centre, WITHIN_REACH - 3, 0.5);
            (
                1.2 * near(column.footprint.centre),
                Plan {
                    by_stealth: unit.presence == Presence::Hidden && gap(unit, column) > unit.rush,
                    ..plan
                },
            )
        });
        let merit = |(merit, plan): &(f32, Plan)| merit * weights[plan.purpose];
        raid.into_iter()
            .chain(ambush)
            .fold(waylay, |best, other| if merit(&other) > merit(&best) { other } else { best })
            .1
    }
}
