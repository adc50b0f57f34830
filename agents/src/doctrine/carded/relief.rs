//! Making a rescue: one unit fuels the launch and guards it, while the strongest reaches the
//! station and brings its people back.

use super::rescue::{Plan, Rescue};
use super::{Council, Subject};
use crate::doctrine::massed::gap;

use crate::doctrine::terms::Term;
use sandtable_engine::geometry::Distance;
use sandtable_engine::{Arm, Presence, Trade, UnitInfo, Wargame};

/// With this many logs a launch is ready enough.
const FUELLED: u8 = 6;
/// A launch steers for a point this far from the landing, which is well clear of it and of its own berth.
const CLEAR: i32 = 22;
/// A move or so.
const NEAR: Distance = Distance::inches(12);
/// With so few moves left, the people come out whatever waits for them.
const LAST_MOVES: f32 = 5.0;

impl<'a, G: Wargame> Council<'a, G> {
    pub(super) fn plan_relief(&self, rescue: &Rescue<'a>, subject: &Subject<'a>) -> Plan {
        let (unit, kit) = (subject.unit, &subject.kit);
        let Some(launch) = rescue.launch else { return Plan::stay(unit) };
        match kit.trade {
            Trade::Launch | Trade::Canoe => self.plan_launch(rescue, unit),
            Trade::Sailor if !self.is_manned(launch) => Plan::aboard(Term::Embark, launch, 1.0),
            Trade::Sailor if unit.lift.is_some() => Plan::stay(unit),
            Trade::Sailor => {
                let launches = self
                    .situation
                    .bystanders
                    .iter()
                    .filter(|boat| boat.side == unit.side && boat.arm == Arm::Boat);
                let spare = launches.min_by_key(|boat| self.is_manned(boat));
                Plan::aboard(Term::Embark, spare.unwrap_or(launch), 0.4)
            }
            Trade::Nurse if self.wants_sailors() && self.view.kit(launch.id).wounded > 0 => {
                Plan::aboard(Term::Embark, launch, 2.0)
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
            Trade::Ward => {
                Plan::aboard(Term::Embark, launch, 2.0 + 8.0 / (1.0 + self.situation.turns_left))
            }
            _ if kit.prize > 0.0 => Plan::aboard(Term::Embark, launch, 0.5 + 0.02 * kit.prize),
            _ if kit.logs > 0 => Plan::aboard(Term::Fuel, launch, 1.0),
            _ => self.plan_soldiers(rescue, unit, launch),
        }
    }

    pub(super) fn wants_sailors(&self) -> bool {
        !self.situation.friends.iter().any(|friend| self.view.kit(friend.id).trade == Trade::Sailor)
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

    /// The soldiers who go to the station: those nearest to its people, for their strength.
    fn column(&self, rescue: &Rescue) -> Option<&'a UnitInfo> {
        let people = rescue
            .ward_ashore()
            .map_or(rescue.station.footprint.centre, |ward| ward.footprint.centre);
        let fitness = |friend: &&UnitInfo| {
            (100.0 * friend.resolve) as i32 - friend.footprint.centre.distance(people).0
        };
        self.soldiers().filter(|friend| self.view.kit(friend.id).logs == 0).max_by_key(fitness)
    }

    fn soldiers(&self) -> impl Iterator<Item = &'a UnitInfo> {
        self.situation
            .friends
            .iter()
            .filter(|friend| friend.holds_ground && self.view.kit(friend.id).parent.is_none())
    }

    fn plan_soldiers(&self, rescue: &Rescue<'a>, unit: &'a UnitInfo, launch: &UnitInfo) -> Plan {
        let (at, kit) = (unit.footprint.centre, self.view.kit(unit.id));
        let leads = self.column(rescue).is_some_and(|column| column.id == unit.id);
        let outside = |inches| {
            rescue.station.footprint.centre.toward(rescue.landing, Distance::inches(inches))
        };
        if let Some(woodlot) = rescue.woodlot.filter(|_| self.fuel(launch) < FUELLED) {
            let alone = self.soldiers().count() < 2;
            if !leads || (alone && (rescue.is_relieved() || woodlot.footprint.within(at, NEAR))) {
                return Plan::to(Term::Fuel, woodlot.footprint.centre, 0, 1.2);
            }
        }
        if let Some(load) =
            self.load_near(at, NEAR).filter(|load| load.amount > 2 && unit.strength > kit.wounded)
        {
            return Plan::to(Term::Embark, load.footprint.centre, 0, 0.1 * f32::from(load.amount));
        }
        let room = self.view.kit(launch.id).room
            + if unit.lift == Some(launch.id) { unit.strength + kit.wounded } else { 0 };
        match rescue.ward.map(|ward| (ward, ward.presence)) {
            // The column does not set out until the launch has been seen to.
            _ if leads && !rescue.is_relieved() => Plan::to(
                Term::Relieve,
                outside(3),
                0,
                if self.view.kit(launch.id).logs > 0 { 1.0 } else { 0.3 },
            ),
            Some((_, Presence::Sheltered)) if leads => Plan::to(Term::Guard, outside(6), 4, 0.5),
            Some((ward, Presence::OnTable))
                if leads || ward.footprint.within(at, NEAR + NEAR / 2) =>
            {
                Plan::to(Term::Guard, ward.footprint.centre, 4, 1.0)
            }
            // The best guard for a launch is in it, until the people need the room.
            Some((_, Presence::Sheltered | Presence::OnTable))
                if room >= unit.strength + kit.wounded =>
            {
                Plan::aboard(Term::Guard, launch, 1.0)
            }
            _ if unit.lift.is_some() => Plan::stay(unit),
            _ => Plan::to(Term::Guard, rescue.landing, 3, 0.7),
        }
    }

    /// A launch leaves once all that is worth waiting for is aboard, and comes back for the rest.
    fn plan_launch(&self, rescue: &Rescue, launch: &UnitInfo) -> Plan {
        let prize = |aboard: bool| -> f32 {
            let near = |friend: &&UnitInfo| {
                aboard || friend.footprint.within(launch.footprint.centre, NEAR)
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
