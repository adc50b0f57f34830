//! Setting up, and reinforcements (32).

use super::crowd::{Crowd, Neighbours};
use super::ground::squares;
use super::turn::Plan;
use super::types::Class;
use super::{Base, Event, Order, Phase, Tafelblitz};
use crate::geometry::{Area, Distance, Point};
use crate::{Board, Dice, Intent, Key, Menu, Presence, Refusal, Sink, Throw, UnitId};

pub(super) const OUTSIDE_ZONE: Refusal = Refusal::new(0, "all of it must be inside its zone");
const MUST_SET_UP: Refusal = Refusal::new(0, "a unit must set up while there is room for it");
const SET_UP_FIRST: Refusal = Refusal::new(32, "it must be put on the table first");

/// The most places in cover that one menu offers.
const MOST_LAIRS: usize = 28;
/// A spot that is taken gives way to one this many inches from it.
const ELBOW_ROOM: i32 = 5;
/// The key of the place that is offered when no spot has room.
const ANYWHERE: u16 = 99;

impl Tafelblitz {
    fn zone(&self, unit: UnitId) -> Area {
        self.muster(unit).zone.unwrap_or(self.table())
    }

    /// Judges an order to a unit or a minefield that is not on the table yet.
    pub(super) fn judge_arrival(&self, unit: UnitId, order: &Order) -> Result<Plan, Refusal> {
        match (*order, self.class(unit) == Class::Minefield) {
            (Order::Deploy { at, .. }, false) => {
                OUTSIDE_ZONE
                    .when(!self.base(unit).at(at).lies_in(self.zone(unit)))
                    .or_else(self.state.rulings.waive(unit))?;
                Crowd::everyone(self, unit).judge_room(unit, at).map(|()| Plan::Deploy(unit, at))
            }
            (Order::Lay { at, facing, shell, .. }, true) => {
                let ground = self.judge_field(unit, at, facing, shell)?;
                OUTSIDE_ZONE.when(!ground.lies_in(self.zone(unit)))?;
                Ok(Plan::Lay(unit, unit, ground, shell))
            }
            (Order::Hold { .. }, _) if self.state.phase == Phase::Movement => Ok(Plan::Hold(unit)),
            (Order::Hold { .. }, mines) => MUST_SET_UP
                .when(!mines && self.any_room(unit).is_some())
                .map(|()| Plan::StayAway(unit)),
            _ => Err(SET_UP_FIRST),
        }
    }

    pub(super) fn any_room(&self, unit: UnitId) -> Option<Point> {
        let (crowd, zone) = (Crowd::everyone(self, unit), self.zone(unit));
        let inside = zone.shrunk(self.muster(unit).half);
        squares(inside, inside).find(|&at| inside.contains(at) && crowd.has_room(at))
    }

    /// Whether a unit set down here would be hidden (29).
    pub(super) fn would_hide(&self, unit: UnitId, at: Point) -> bool {
        match self.state.phase {
            Phase::SetUp => self.plot(at).conceals(),
            _ => self.can_hide(unit, at),
        }
    }

    pub(super) fn deploy(
        &mut self,
        unit: UnitId,
        at: Point,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        let hides = self.would_hide(unit, at);
        let body = &mut self.state[unit];
        (body.presence, body.at) = (if hides { Presence::Hidden } else { Presence::OnTable }, at);
        events.emit(if hides {
            Event::Hid { unit, at: Some(at) }
        } else {
            Event::Deployed { unit, at }
        });
        if self.state.phase == Phase::Movement {
            (self.state[unit].acted, self.state[unit].done) = (true, true);
            if hides {
                self.reopen_sites(unit);
            }
            self.settle(unit, dice, events)?;
        }
        Ok(())
    }

    pub(super) fn stay_away(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        for unit in [Some(unit), self.state[unit].lift].into_iter().flatten() {
            self.remove(unit);
            events.emit(Event::StayedAway { unit });
        }
    }

    /// Lists places in the zone: in cover, on objectives, and spread evenly.
    pub(super) fn list_arrivals(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let (zone, mut near) = (self.zone(unit), Neighbours::default());

        let crowd = Crowd::within(self, unit, Base::round(zone).grown(Distance(1)), &mut near);
        let inside = zone.shrunk(self.muster(unit).half);
        let mut offer = |intent, number, at| {
            menu.offer(Key::new(Some(unit), intent, number, 0), Order::Deploy { unit, at });
        };
        let lairs = self.sites_of(unit).filter(|(_, site)| crowd.has_room(site.ground.centre));
        let intent = if self.state.phase == Phase::SetUp { Intent::Hide } else { Intent::Cover };
        lairs
            .take(MOST_LAIRS)
            .for_each(|(number, site)| offer(intent, number as u16, site.ground.centre));

        let objectives = self.fixed.board.objectives.iter().map(|objective| objective.at);
        let roads = self.fixed.board.terrain.road_points(inside);
        let spots = objectives
            .filter(|&at| zone.contains(at))
            .chain(roads.take(4))
            .chain(Board::spread(zone));
        for (number, spot) in (0..).zip(spots) {
            let room = crowd.room_near(inside.clamp(spot), ELBOW_ROOM, |at| inside.contains(at));
            room.into_iter().for_each(|at| offer(Intent::Deploy, number, at));
        }
        if menu.is_empty()
            && let Some(at) = self.any_room(unit)
        {
            menu.offer(
                Key::new(Some(unit), Intent::Deploy, ANYWHERE, 0),
                Order::Deploy { unit, at },
            );
        }
    }
}
