//! Making a rescue: one unit fuels the launch and guards it, while the strongest reaches the
//! station and brings its people back.

use super::rescue::Rescue;
use super::trade::Trade;
use crate::geometry::Distance;
use crate::{Concern, Errand, Presence, UnitInfo};

/// With this many logs a launch is ready enough.
const FUELLED: u8 = 6;
/// A launch steers for a point this far from the landing, which is well clear of it and of its own berth.
const CLEAR: i32 = 22;
/// A move or so.
const NEAR: Distance = Distance::inches(12);
/// With so few moves left, the people come out whatever waits for them.
const LAST_MOVES: f32 = 5.0;

impl<'a> Rescue<'a> {
    pub(super) fn relief(&self, unit: &UnitInfo) -> Errand {
        let (picture, kit) = (self.picture, self.kit(unit));
        let Some(launch) = self.launch() else { return Errand::stay(unit) };
        let embark = |haste| Errand::aboard(Concern::Embark, launch, haste);
        match Trade::of(self.game, unit.id) {
            Trade::Launch | Trade::Canoe => self.voyage(unit),
            Trade::Sailor if !self.is_manned(launch) => embark(1.0),
            Trade::Sailor if unit.lift.is_some() => Errand::stay(unit),
            Trade::Sailor => {
                let spare = self.boats(unit.side).min_by_key(|boat| self.is_manned(boat));
                Errand::aboard(Concern::Embark, spare.unwrap_or(launch), 0.4)
            }
            Trade::Nurse if self.wants_sailors() && self.kit(launch).wounded > 0 => embark(2.0),
            Trade::Nurse => {
                let worst = || picture.friends.iter().max_by_key(|friend| self.kit(friend).wounded);
                match picture.unit(kit.parent).or_else(worst) {
                    Some(patient) if patient.lift.is_none() => {
                        Errand::to(Concern::Guard, patient.footprint.centre, 1, 0.3)
                    }
                    _ => Errand::stay(unit),
                }
            }
            Trade::Ward
                if unit.presence == Presence::Sheltered && !self.may_leave(unit, launch) =>
            {
                Errand::stay(unit)
            }
            Trade::Ward => embark(2.0 + 8.0 / (1.0 + picture.turns_left)),
            _ if kit.prize > 0.0 => embark(0.5 + 0.02 * kit.prize),
            _ if kit.supplies > 0 => Errand::aboard(Concern::Fuel, launch, 1.0),
            _ => self.soldiering(unit, launch),
        }
    }

    fn is_manned(&self, launch: &UnitInfo) -> bool {
        self.picture.aboard(launch.id).any(|friend| self.is(friend, Trade::Sailor))
    }

    /// Whether enough logs are in a launch, or on their way to it.
    fn is_fuelled(&self, launch: &UnitInfo) -> bool {
        let holders = self.picture.friends.iter().chain([launch]);
        holders.fold(0_u8, |logs, unit| logs.saturating_add(self.kit(unit).supplies)) >= FUELLED
    }

    /// The people are safe where they are, so they wait for fuel and for a clear road while they can.
    fn may_leave(&self, ward: &UnitInfo, launch: &UnitInfo) -> bool {
        let ready = self.is_fuelled(launch) || self.woodlot().is_none();
        let menace = |enemy: &UnitInfo| {
            enemy.may_charge() && enemy.strength > 3 && enemy.gap(ward) < enemy.rush
        };
        self.picture.turns_left < LAST_MOVES || (ready && !self.picture.enemies.iter().any(menace))
    }

    fn soldiers(&self) -> impl Iterator<Item = &'a UnitInfo> {
        let friends = self.picture.friends.iter();
        friends.filter(|friend| friend.holds_ground && self.kit(friend).parent.is_none())
    }

    /// The soldiers who go to the station: those nearest to its people, for their strength.
    fn column(&self) -> Option<&'a UnitInfo> {
        let people = self.ward_ashore().map_or(self.station.footprint, |ward| ward.footprint);
        let fitness = |friend: &&UnitInfo| {
            (100.0 * friend.resolve) as i32 - friend.footprint.centre.distance(people.centre).0
        };
        self.soldiers().filter(|friend| self.kit(friend).supplies == 0).max_by_key(fitness)
    }

    fn soldiering(&self, unit: &UnitInfo, launch: &UnitInfo) -> Errand {
        let (at, kit) = (unit.footprint.centre, self.kit(unit));
        let leads = self.column().is_some_and(|column| column.id == unit.id);
        let outside =
            |inches| self.station.footprint.centre.toward(self.landing, Distance::inches(inches));
        if let Some(woodlot) = self.woodlot().filter(|_| !self.is_fuelled(launch)) {
            let alone = self.soldiers().count() < 2;
            if !leads || (alone && (self.is_relieved() || woodlot.footprint.within(at, NEAR))) {
                return Errand::to(Concern::Fuel, woodlot.footprint.centre, 0, 1.2);
            }
        }
        let load = self.load_near(at).filter(|load| load.amount > 2 && unit.strength > kit.wounded);
        if let Some(load) = load {
            return Errand::to(
                Concern::Embark,
                load.footprint.centre,
                0,
                0.1 * f32::from(load.amount),
            );
        }
        let fits = unit.lift == Some(launch.id)
            || self.kit(launch).room >= unit.strength.saturating_add(kit.wounded);
        match self.ward().map(|ward| (ward, ward.presence)) {
            // The column does not set out until the launch has been seen to.
            _ if leads && !self.is_relieved() => {
                let haste = if self.kit(launch).supplies > 0 { 1.0 } else { 0.3 };
                Errand::to(Concern::Relieve, outside(3), 0, haste)
            }
            Some((_, Presence::Sheltered)) if leads => {
                Errand::to(Concern::Guard, outside(6), 4, 0.5)
            }
            Some((ward, Presence::OnTable))
                if leads || ward.footprint.within(at, NEAR + NEAR / 2) =>
            {
                Errand::to(Concern::Guard, ward.footprint.centre, 4, 1.0)
            }
            // The best guard for a launch is in it, until the people need the room.
            Some((_, Presence::Sheltered | Presence::OnTable)) if fits => {
                Errand::aboard(Concern::Guard, launch, 1.0)
            }
            _ if unit.lift.is_some() => Errand::stay(unit),
            _ => Errand::to(Concern::Guard, self.landing, 3, 0.7),
        }
    }

    /// A launch leaves once all that is worth waiting for is aboard, and comes back for the rest.
    fn voyage(&self, launch: &UnitInfo) -> Errand {
        let (picture, prize) = (self.picture, |friend| self.kit(friend).prize);
        let aboard: f32 = picture.aboard(launch.id).map(prize).sum();
        let coming = picture.friends.iter().filter(|friend| {
            friend.lift != Some(launch.id) && friend.footprint.within(launch.footprint.centre, NEAR)
        });
        let menace =
            |enemy: &UnitInfo| enemy.charges && !enemy.shaken && enemy.gap(launch) < enemy.rush;
        let patience = if picture.enemies.iter().any(menace) { 1.0 } else { 4.0 };
        if aboard > patience * coming.map(prize).sum::<f32>() {
            Errand::to(Concern::Embark, self.landing, CLEAR, 4.0)
        } else if launch.footprint.within(self.landing, Distance::inches(7)) {
            Errand::to(Concern::Embark, self.landing, 0, 0.0)
        } else {
            Errand { vehicle: Some(launch.id), ..Errand::to(Concern::Embark, self.landing, 0, 1.0) }
        }
    }
}
