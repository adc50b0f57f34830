//! The chores and the voyages on a menu: wounded, parties, logs, loads, gates and boats.

use super::order::{How, OwnOrder, Part};
use super::parts::{Order, Sword};
use super::troops::Class;
use crate::battlefield::nearest;
use crate::geometry::{Distance, Point};
use crate::{Intent, Key, Menu, UnitId};

/// A body is offered this many boats, and a boat this many quays.
const MOST_BOATS: usize = 3;
const MOST_QUAYS: usize = 12;
/// Farther than any voyage.
const FAR: Distance = Distance::inches(300);

/// The variants of a voyage, by what its key's target numbers.
pub(super) const TO_QUAY: u8 = 0;
pub(super) const TO_BOAT: u8 = 1;
const TO_OFFING: u8 = 2;

impl Sword {
    /// Offers an order if it is legal.
    #[inline]
    fn try_order(
        &self,
        unit: UnitId,
        (intent, target, variant): (Intent, u16, u8),
        order: Order,
        menu: &mut Menu<Order>,
    ) {
        if self.judge_deed(unit, &order).is_ok() {
            menu.offer(Key::new(Some(unit), intent, target, variant), order);
        }
    }

    #[inline]
    pub(super) fn list_chores(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let (body, fixed) = (&self.state[unit], &self.fixed);
        if self.profile(unit).part.is_some() {
            self.try_order(
                unit,
                (Intent::Rejoin, self.profile(unit).main.0, Key::OTHER_WAY),
                Order::Rejoin { unit },
                menu,
            );
        } else {
            self.offer_detach(unit, Part::Half, menu);
            if self.suspects(!self.side(unit)).next().is_some() {
                self.offer_detach(unit, Part::Scouts, menu);
            }
        }
        if body.wounded.total() > 0 || body.wagon.is_some() {
            self.try_order(
                unit,
                (Intent::Abandon, 0, 0),
                Order::Own(OwnOrder::Abandon { unit }),
                menu,
            );
            if let Some(&wagon) =
                fixed.trains.iter().find(|&&wagon| self.judge_stow(unit, wagon).is_ok())
            {
                menu.offer(
                    Key::new(Some(unit), Intent::Stow, wagon.0, 0),
                    Order::Own(OwnOrder::Stow { unit, wagon }),
                );
            }
            self.try_order(
                unit,
                (Intent::Unstow, 0, 0),
                Order::Own(OwnOrder::Unstow { unit }),
                menu,
            );
        }
        if !fixed.ground.gates.is_empty() {
            self.try_order(unit, (Intent::Bar, 0, 0), Order::Own(OwnOrder::Bar { unit }), menu);
        }
        if !fixed.boats.is_empty() {
            self.list_boat_work(unit, menu);
        }
    }

    fn list_boat_work(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let body = &self.state[unit];
        self.try_order(
            unit,
            (Intent::Sabotage, 0, 0),
            Order::Own(OwnOrder::Sabotage { unit }),
            menu,
        );
        self.try_order(unit, (Intent::Repair, 0, 0), Order::Own(OwnOrder::Repair { unit }), menu);
        self.try_order(unit, (Intent::Take, 1, 0), Order::Own(OwnOrder::PickUp { unit }), menu);
        self.try_order(
            unit,
            (Intent::Take, 0, 0),
            Order::Own(OwnOrder::TakeLogs { unit, logs: self.logs_within_reach(unit) }),
            menu,
        );
        self.try_order(unit, (Intent::Drop, 0, 0), Order::Own(OwnOrder::Drop { unit }), menu);
        if self.state.play.woodlot > 0 && self.logs_within_reach(unit) > 0 {
            self.offer_detach(unit, Part::Party, menu);
        }
        for launch in self.launches_of(unit).filter(|_| body.logs > 0).take(MOST_BOATS) {
            // All that it has, or as many as make the launch sure to move.
            let wanted = self.chart().boats.fuel_die.saturating_sub(self.state[launch].logs);
            for (variant, logs) in
                (0..).zip([body.logs, wanted]).take(1 + usize::from(wanted < body.logs))
            {
                self.try_order(
                    unit,
                    (Intent::Stoke, launch.0, variant),
                    Order::Own(OwnOrder::Stoke { unit, launch, logs }),
                    menu,
                );
            }
        }
        let boats = self.fixed.boats.iter().filter(|&&boat| self.may_board(unit, boat).is_ok());
        for (boat, _) in nearest::<_, MOST_BOATS>(
            body.footprint.centre,
            boats.map(|&boat| (boat, self.centre(boat))),
        ) {
            self.try_order(unit, (Intent::Board, boat.0, 0), Order::Board { unit, boat }, menu);
        }
    }

    /// A boat is offered the way clear of the landing, the nearest quays, and the enemy's boats.
    pub(super) fn list_voyages(&self, boat: UnitId, menu: &mut Menu<Order>) {
        let (body, field) = (&self.state[boat], &self.fixed.field);
        let here = body.footprint.centre;
        let mut offer = |variant, target: u16, goal: Point| {
            let path = self.fare(boat).advance(here, goal, FAR);
            if !here.within(path.end(), Distance::inches(1)) {
                let order = Order::manoeuvre(
                    boat,
                    path,
                    body.footprint.facing,
                    body.formation,
                    How::default(),
                );
                self.try_order(boat, (Intent::Sail, target, variant), order, menu);
            }
        };
        if self.troop(boat).class == Class::Launch {
            // One that took its people on toward the offing must go on, to a quay that is clear.
            for (number, &goal) in (0..).zip(&field.offing) {
                let goals = std::iter::once(goal).chain(field.quays.iter().copied());
                let clear = goals.filter(|&at| self.is_clear(boat, at));
                let nearest = clear.min_by_key(|&at| at.distance_squared(goal));
                offer(TO_OFFING, number, nearest.unwrap_or(goal));
            }
        }
        let quays = || (0..).zip(field.quays.iter().copied());
        let near = nearest::<_, MOST_QUAYS>(here, quays());
        let landing =
            field.station.and_then(|station| nearest::<_, 1>(station.landing, quays()).pop());
        for &(number, goal) in near.iter().chain(landing.iter().filter(|quay| !near.contains(quay)))
        {
            offer(TO_QUAY, number, goal);
        }
        let theirs = self.fixed.boats.iter().filter(|&&other| self.side(other) != self.side(boat));
        for (other, goal) in
            nearest::<_, MOST_BOATS>(here, theirs.map(|&other| (other, self.centre(other))))
        {
            offer(TO_BOAT, other.0, goal);
        }
    }
}
