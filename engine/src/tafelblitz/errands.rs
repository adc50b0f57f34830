//! The part of a movement menu that does more than move: work, transport, overruns and assaults.

use super::movement::Trip;
use super::order::OwnOrder;
use super::parts::{Mover, Order, Tafelblitz};
use super::state::Errand;
use super::types::{Class, Shell};
use super::{contact, engineers, fire, mines, movement, overrun, transport, works};
use crate::geometry::{Course, Distance, Facing, Path, Point};
use crate::{Intent, Key, Menu, Refusal, UnitId};

/// What a move on the way to unloading is made toward. It is the variant of the action's key.
#[derive(Clone, Copy)]
pub(super) enum Drop {
    Here,
    Objective,
    HalfWay,
    Cover,
}

impl Trip {
    pub(super) fn order(&self) -> Order {
        self.errand.order(self.unit, self.path)
    }
}

impl Errand {
    /// The path and the purpose of an order that is a move.
    #[inline]
    pub(super) fn of(order: &Order) -> Option<(Path, Self)> {
        let errand = match *order {
            Order::Load { passenger, .. } => Self::Load { passenger },
            Order::Unload { at, .. } => Self::Unload { at },
            Order::Own(OwnOrder::Overrun { target, riders, .. }) => {
                Self::Overrun { target, riders }
            }
            Order::Own(OwnOrder::Assault { target, .. }) => Self::Assault { target },
            _ => Self::Move,
        };
        Some((order.path()?, errand))
    }

    pub(super) fn order(self, unit: UnitId, path: Path) -> Order {
        match self {
            Errand::Move => Order::march(unit, path),
            Errand::Load { passenger } => Order::Load { unit, path, passenger },
            Errand::Unload { at } => Order::Unload { unit, path, at },
            Errand::Overrun { target, riders } => {
                Order::Own(OwnOrder::Overrun { unit, path, target, riders })
            }
            Errand::Assault { target } => Order::Own(OwnOrder::Assault { unit, path, target }),
        }
    }
}

#[inline]
pub(super) fn offer_to_dig(game: &Tafelblitz, unit: UnitId, menu: &mut Menu<Order>) {
    if works::judge_dig(game, unit).is_ok() {
        menu.offer_to(unit, Intent::Dig, 0, Order::Own(OwnOrder::Dig { unit }));
    }
}

impl Mover<'_> {
    fn offer_trip(
        &self,
        menu: &mut Menu<Order>,
        (intent, target, variant): (Intent, u16, u8),
        trip: Result<Trip, Refusal>,
    ) {
        let is_new = |order: &Order| menu.iter().all(|action| action.order != *order);
        if let Some(order) = trip.ok().map(|trip| trip.order()).filter(is_new) {
            menu.offer(Key::new(Some(self.unit), intent, target, variant), order);
        }
    }

    pub(super) fn list_errands(&self, goals: &[(u16, Point)], menu: &mut Menu<Order>) {
        let (game, unit) = (self.game, self.unit);
        offer_to_dig(game, unit, menu);
        if game.state[unit].pinned > 0 {
            return;
        }
        if engineers::is_engineer(game, unit) {
            self.list_sapping(menu);
        }
        if game.class(unit).is_vehicle() {
            self.list_transport(goals, menu);
        }
        self.list_charges(menu);
    }

    fn list_sapping(&self, menu: &mut Menu<Order>) {
        let (game, unit) = (self.game, self.unit);
        let side = game.side(unit);
        for field in game
            .fields_known_to(side)
            .filter(|&field| engineers::judge_clear(game, unit, field).is_ok())
            .take(4)
        {
            menu.offer(
                Key::new(Some(unit), Intent::Clear, field.0, 0),
                Order::Own(OwnOrder::Clear { unit, field }),
            );
        }
        let victims = fire::enemies_within(game, unit, self.reach.max(game.fixed.chart.least_move))
            .filter(|_| contact::is_primed(game, unit));
        for victim in game.nearest::<4>(self.start, victims) {
            let trip = self.up_to(victim, Errand::Move);
            if trip.is_ok_and(|trip| game.victim(unit, trip.path.end()) == Some(victim)) {
                self.offer_trip(menu, (Intent::Demolish, victim.0, 0), trip);
            }
        }
        if menu.brief || mines::mines_in_hand(game, unit).next().is_none() {
            return;
        }
        let ahead = Facing::between(self.start, game.fixed.board.expected_place(!side));
        let clearance = game.base(unit).footprint().radius() + game.fixed.chart.field[1];
        for (quarter, shell) in
            (0..4).flat_map(|quarter| [(quarter, Shell::A), (quarter, Shell::H)])
        {
            let facing = ahead.turned(90 * i32::from(quarter));
            let at = self.start + facing.offset(Distance::ZERO, clearance);
            if mines::judge_lay_in_play(game, unit, at, facing, shell).is_ok() {
                menu.offer(
                    Key::new(Some(unit), Intent::Lay, quarter, shell as u8),
                    Order::Own(OwnOrder::Lay { unit, at, facing, shell }),
                );
            }
        }
    }

    /// Setting the passenger down at the `end` of a move, on the side toward `goal` if it has room.
    pub(super) fn setting_down(&self, end: Point, goal: Point) -> Errand {
        let game = self.game;
        let passenger = game.state[self.unit].lift.unwrap_or(self.unit);
        let nearest = || game.base(self.unit).at(end).berths(game.base(passenger).at(goal))[1];
        let dangerous = |at| {
            let mut fields = game.fields_known_to(game.side(passenger));
            let way = Course::new(end, Path::to(at));
            fields.any(|field| way.grazes(&game.field(field), game.tread(passenger)))
                || contact::nemesis(game, passenger, at).is_some()
        };
        let at = transport::landing_clear_of(game, &self.crowd, end, goal, dangerous);
        Errand::Unload { at: at.unwrap_or_else(nearest) }
    }

    fn unloading(&self, path: Path, goal: Point) -> Result<Trip, Refusal> {
        self.judge(path, self.setting_down(path.end(), goal))
    }

    fn list_transport(&self, goals: &[(u16, Point)], menu: &mut Menu<Order>) {
        let (game, unit) = (self.game, self.unit);
        let loading = game.fixed.chart.loading;
        if movement::allowance(game, unit)[1] < loading {
            return;
        }
        if game.state[unit].lift.is_none() {
            let base = game.base(unit);
            let waiting = game.ids_of(game.side(unit)).filter(|&friend| {
                transport::may_board(game, unit, friend).is_ok()
                    && base.within(game.base(friend), self.reach.max(game.fixed.chart.least_move))
            });
            for passenger in game.nearest::<3>(self.start, waiting) {
                self.offer_trip(
                    menu,
                    (Intent::Load, passenger.0, 0),
                    self.up_to(passenger, Errand::Load { passenger }),
                );
            }
            return;
        }
        if menu.brief {
            return;
        }
        let (objectives, budget) = (goals, self.pace - loading);
        let front = objectives
            .first()
            .map_or(game.fixed.board.expected_place(!game.side(unit)), |&(_, goal)| goal);
        self.offer_trip(
            menu,
            (Intent::Unload, 0, Drop::Here as u8),
            self.unloading(Path::to(self.start), front),
        );
        let mut drive = |number, drop: Drop, goal: Point, budget| {
            let short = goal.toward(self.start, Distance::inches(2));
            let path = self.toward(short, budget)?;
            self.offer_trip(menu, (Intent::Unload, number, drop as u8), self.unloading(path, goal));
            Some(path.end())
        };
        for &(number, goal) in objectives.iter().take(3).filter(|_| budget > Distance::ZERO) {
            let Some(end) = drive(number, Drop::Objective, goal, budget) else { continue };
            if !self.start.within(end, Distance::inches(8)) {
                drive(number, Drop::HalfWay, self.start + (end - self.start).scaled(0.6), budget);
            }
            if let Some((_, cover)) = game
                .fixed
                .ground
                .cover
                .near(end)
                .filter(|&(_, cover)| cover.within(end, Distance::inches(8)))
            {
                drive(number, Drop::Cover, cover, budget);
            }
        }
    }

    fn list_charges(&self, menu: &mut Menu<Order>) {
        let (game, unit) = (self.game, self.unit);
        let on_foot = game.class(unit) == Class::Infantry;
        if !on_foot && !matches!(game.class(unit), Class::Afv | Class::Halftrack) {
            return;
        }
        let allowed = |&target: &UnitId| {
            if on_foot {
                overrun::may_assault(game, unit, target)
            } else {
                overrun::may_overrun(game, unit, target)
            }
            .is_ok()
        };
        let targets = fire::enemies_within(game, unit, self.reach.max(game.fixed.chart.least_move))
            .filter(allowed);
        for target in game.nearest::<4>(self.start, targets) {
            if on_foot {
                self.offer_trip(
                    menu,
                    (Intent::Charge, target.0, 0),
                    self.up_to(target, Errand::Assault { target }),
                );
                continue;
            }
            for riders in [false, true]
                .into_iter()
                .filter(|&riders| !riders || game.state[unit].lift.is_some())
            {
                self.offer_trip(
                    menu,
                    (Intent::Charge, target.0, riders.into()),
                    self.up_to(target, Errand::Overrun { target, riders }),
                );
            }
        }
    }
}
