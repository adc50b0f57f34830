//! Making a rescue: one unit fuels the launch and guards it, while the strongest reaches the
//! station and brings its people back.

use super::rescue::{Plan, Rescue};
use super::{Council, Subject};
use crate::doctrine::massed::gap;
use crate::doctrine::role::power;
use crate::doctrine::terms::Term;
use sandtable_engine::geometry::Distance;
use sandtable_engine::{Presence, Trade, UnitInfo, Wargame};

/// With this many logs a launch is ready enough.
const FUELLED: u8 = 6;
/// A launch steers for a point this far from the landing, which is well clear of it.
const CLEAR: i32 = 15;
/// With so few moves left, the people come out whatever waits for them.
const LAST_MOVES: f32 = 5.0;

impl<'a, G: Wargame> Council<'a, G> {
    pub(super) fn plan_relief(&self, rescue: &Rescue<'a>, subject: &Subject<'a>) -> Plan {
        let (unit, kit) = (subject.unit, &subject.kit);
        let Some(launch) = rescue.launch else { return Plan::stay(unit) };
        match kit.trade {
            Trade::Launch | Trade::Canoe => self.plan_launch(rescue, unit),
            Trade::Sailor
                if unit.lift.is_some()
                    && (unit.lift == Some(launch.id) || self.is_manned(launch)) =>
            {
                Plan::stay(unit)
            }
            Trade::Sailor => {
                Plan::aboard(Term::Embark, launch, if self.is_manned(launch) { 0.2 } else { 1.0 })
            }
            Trade::Nurse => match self.situation.unit(kit.parent).or_else(|| {
                self.situation.friends.iter().max_by_key(|friend| self.view.kit(friend.id).wounded)
            }) {
                Some(patient) if patient.lift.is_none() => {
                    Plan::to(Term::Guard, patient.footprint.centre, 1, 0.3)
                }
                _ => Plan::stay(unit),
            },
            Trade::Ward
                if unit.presence == Presence::Sheltered
                    && !self.is_time_to_leave(rescue, unit, launch) =>
            {
                Plan::stay(unit)
            }
            Trade::Ward => Plan::aboard(Term::Embark, launch, 1.0),
            _ if kit.prize > 0.0 => Plan::aboard(Term::Embark, launch, 0.5 + 0.02 * kit.prize),
            _ if kit.logs > 0 => Plan::aboard(Term::Fuel, launch, 1.0),
            _ => self.plan_soldiers(rescue, unit, launch),
        }
    }

    fn is_manned(&self, launch: &UnitInfo) -> bool {
        self.situation.friends.iter().any(|friend| {
            friend.lift == Some(launch.id) && self.view.kit(friend.id).trade == Trade::Sailor
        })
    }

    /// The logs in a launch, or on their way to it.
    fn fuel(&self, launch: &UnitInfo) -> u8 {
        self.situation
            .friends
            .iter()
            .chain([launch])
            .fold(0, |logs, unit| logs.saturating_add(self.view.kit(unit.id).logs))
    }

    /// The people are safe where they are, so they wait for fuel and for a clear road while they can.
    fn is_time_to_leave(&self, rescue: &Rescue, ward: &UnitInfo, launch: &UnitInfo) -> bool {
        let ready = self.fuel(launch) >= FUELLED || rescue.woodlot.is_none();
        let menace = |enemy: &UnitInfo| {
            enemy.charges
                && !enemy.shaken
                && !enemy.engaged
                && enemy.strength > 3
                && gap(enemy, ward) < enemy.rush
        };
        self.situation.turns_left < LAST_MOVES
            || (ready && !self.situation.enemies.iter().any(menace))
    }

    fn plan_soldiers(&self, rescue: &Rescue<'a>, unit: &'a UnitInfo, launch: &UnitInfo) -> Plan {
        let soldiers = || {
            self.situation
                .friends
                .iter()
                .filter(|friend| friend.holds_ground && self.view.kit(friend.id).parent.is_none())
        };
        // The column is whoever is nearest to the people, for its strength.
        let people = rescue
            .ward_ashore()
            .map_or(rescue.station.footprint.centre, |ward| ward.footprint.centre);
        let nearness = |friend: &&UnitInfo| {
            (power(friend) * 100.0) as i32
                - friend.footprint.centre.distance(people).0 * i32::from(friend.lift.is_none())
                - 9000
                    * i32::from(
                        friend.lift.is_some()
                            && soldiers().any(|other| {
                                other.lift.is_none()
                                    && !other.footprint.within(rescue.landing, Distance::inches(12))
                            }),
                    )
        };
        let column = soldiers()
            .filter(|friend| self.view.kit(friend.id).logs == 0)
            .max_by_key(nearness)
            .map(|friend| friend.id);
        let (leads, alone) = (column == Some(unit.id), soldiers().count() < 2);
        let at = unit.footprint.centre;
        let load = self
            .load_near(at, Distance::inches(14))
            .filter(|load| load.amount > 2 && unit.strength > self.view.kit(unit.id).wounded);
        match (rescue.woodlot, rescue.ward_ashore(), load) {
            (Some(woodlot), ..)
                if self.fuel(launch) < FUELLED
                    && (!leads
                        || (alone
                            && (rescue.is_relieved()
                                || woodlot.footprint.within(at, Distance::inches(15))))) =>
            {
                Plan::to(Term::Fuel, woodlot.footprint.centre, 0, 1.1)
            }
            (_, _, Some(load)) => {
                Plan::to(Term::Embark, load.footprint.centre, 0, 0.1 * f32::from(load.amount))
            }
            _ if leads && !rescue.is_relieved() => Plan::to(
                Term::Relieve,
                rescue.station.footprint.centre.toward(rescue.landing, Distance::inches(3)),
                0,
                1.0,
            ),
            (_, Some(ward), _) if leads || ward.footprint.within(at, Distance::inches(18)) => {
                Plan::to(Term::Guard, ward.footprint.centre, 5, 1.0)
            }
            _ if leads && rescue.ward.is_some_and(|ward| ward.presence == Presence::Sheltered) => {
                Plan::to(
                    Term::Guard,
                    rescue.station.footprint.centre.toward(rescue.landing, Distance::inches(6)),
                    4,
                    0.5,
                )
            }
            _ if unit.lift == Some(launch.id)
                && rescue.ward.is_none_or(|ward| {
                    self.view.kit(launch.id).room >= ward.strength + self.view.kit(ward.id).wounded
                        || ward.lift.is_some()
                }) =>
            {
                Plan::stay(unit)
            }
            _ => Plan::to(
                Term::Guard,
                rescue.landing.toward(rescue.station.footprint.centre, Distance::inches(3)),
                3,
                0.7,
            ),
        }
    }

    /// A launch leaves once all that is worth waiting for is aboard, and comes back for the rest.
    fn plan_launch(&self, rescue: &Rescue, launch: &UnitInfo) -> Plan {
        let prize = |aboard: bool| -> f32 {
            let near = |friend: &&UnitInfo| {
                aboard || friend.footprint.within(launch.footprint.centre, Distance::inches(12))
            };
            let friends = self
                .situation
                .friends
                .iter()
                .filter(|friend| (friend.lift == Some(launch.id)) == aboard)
                .filter(near);
            friends.map(|friend| self.view.kit(friend.id).prize).sum()
        };
        let menaced = self
            .situation
            .enemies
            .iter()
            .any(|enemy| enemy.charges && !enemy.shaken && gap(enemy, launch) < enemy.rush);
        if prize(true) > if menaced { prize(false) } else { 4.0 * prize(false) } {
            Plan::to(Term::Embark, rescue.landing, CLEAR, 4.0)
        } else if launch.footprint.within(rescue.landing, Distance::inches(7)) {
            Plan::to(Term::Embark, rescue.landing, 0, 0.0)
        } else {
            Plan { boat: Some(launch.id), ..Plan::to(Term::Embark, rescue.landing, 0, 1.0) }
        }
    }
}
