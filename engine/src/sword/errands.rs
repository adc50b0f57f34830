//! The chores and the voyages on a menu: wounded, parties, logs, loads, gates and boats.

use super::order::{How, OwnOrder, Part};
use super::parts::{Order, Sword};
use super::troops::Class;
use super::{boats, fuel, parties, rescue, wounded};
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

/// Offers an order if it is legal.
#[inline]
fn try_order(
    game: &Sword,
    unit: UnitId,
    (intent, target, variant): (Intent, u16, u8),
    order: Order,
    menu: &mut Menu<Order>,
) {
    if game.judge_deed(unit, &order).is_ok() {
        menu.offer(Key::new(Some(unit), intent, target, variant), order);
    }
}

#[inline]
pub(super) fn list_chores(game: &Sword, unit: UnitId, menu: &mut Menu<Order>) {
    let (body, fixed) = (&game.state[unit], &game.fixed);
    if game.profile(unit).part.is_some() {
        try_order(
            game,
            unit,
            (Intent::Rejoin, game.profile(unit).main.0, Key::OTHER_WAY),
            Order::Rejoin { unit },
            menu,
        );
    } else {
        parties::offer_detach(game, unit, Part::Half, menu);
        if game.suspects(!game.side(unit)).next().is_some() {
            parties::offer_detach(game, unit, Part::Scouts, menu);
        }
    }
    if body.wounded.total() > 0 || body.wagon.is_some() {
        try_order(
            game,
            unit,
            (Intent::Abandon, 0, 0),
            Order::Own(OwnOrder::Abandon { unit }),
            menu,
        );
        if let Some(&wagon) =
            fixed.trains.iter().find(|&&wagon| wounded::judge_stow(game, unit, wagon).is_ok())
        {
            menu.offer(
                Key::new(Some(unit), Intent::Stow, wagon.0, 0),
                Order::Own(OwnOrder::Stow { unit, wagon }),
            );
        }
        try_order(game, unit, (Intent::Unstow, 0, 0), Order::Own(OwnOrder::Unstow { unit }), menu);
    }
    if !fixed.ground.gates.is_empty() {
        try_order(game, unit, (Intent::Bar, 0, 0), Order::Own(OwnOrder::Bar { unit }), menu);
    }
    if !fixed.boats.is_empty() {
        list_boat_work(game, unit, menu);
    }
}

fn list_boat_work(game: &Sword, unit: UnitId, menu: &mut Menu<Order>) {
    let body = &game.state[unit];
    try_order(game, unit, (Intent::Sabotage, 0, 0), Order::Own(OwnOrder::Sabotage { unit }), menu);
    try_order(game, unit, (Intent::Repair, 0, 0), Order::Own(OwnOrder::Repair { unit }), menu);
    try_order(game, unit, (Intent::Take, 1, 0), Order::Own(OwnOrder::PickUp { unit }), menu);
    try_order(
        game,
        unit,
        (Intent::Take, 0, 0),
        Order::Own(OwnOrder::TakeLogs { unit, logs: fuel::logs_within_reach(game, unit) }),
        menu,
    );
    try_order(game, unit, (Intent::Drop, 0, 0), Order::Own(OwnOrder::Drop { unit }), menu);
    if game.state.play.woodlot > 0 && fuel::logs_within_reach(game, unit) > 0 {
        parties::offer_detach(game, unit, Part::Party, menu);
    }
    for launch in fuel::launches_of(game, unit).filter(|_| body.logs > 0).take(MOST_BOATS) {
        // All that it has, or as many as make the launch sure to move.
        let wanted = game.chart().boats.fuel_die.saturating_sub(game.state[launch].logs);
        for (variant, logs) in
            (0..).zip([body.logs, wanted]).take(1 + usize::from(wanted < body.logs))
        {
            try_order(
                game,
                unit,
                (Intent::Stoke, launch.0, variant),
                Order::Own(OwnOrder::Stoke { unit, launch, logs }),
                menu,
            );
        }
    }
    let boats = game.fixed.boats.iter().filter(|&&boat| boats::may_board(game, unit, boat).is_ok());
    for (boat, _) in nearest::<_, MOST_BOATS>(
        body.footprint.centre,
        boats.map(|&boat| (boat, game.centre(boat))),
    ) {
        try_order(game, unit, (Intent::Board, boat.0, 0), Order::Board { unit, boat }, menu);
    }
}

/// A boat is offered the way clear of the landing, the nearest quays, and the enemy's boats.
pub(super) fn list_voyages(game: &Sword, boat: UnitId, menu: &mut Menu<Order>) {
    let (body, field) = (&game.state[boat], &game.fixed.field);
    let here = body.footprint.centre;
    let mut offer = |variant, target: u16, goal: Point| {
        let path = game.fare(boat).advance(here, goal, FAR);
        if !here.within(path.end(), Distance::inches(1)) {
            let order =
                Order::manoeuvre(boat, path, body.footprint.facing, body.formation, How::default());
            try_order(game, boat, (Intent::Sail, target, variant), order, menu);
        }
    };
    if game.troop(boat).class == Class::Launch {
        // One that took its people on toward the offing must go on, to a quay that is clear.
        for (number, &goal) in (0..).zip(&field.offing) {
            let goals = std::iter::once(goal).chain(field.quays.iter().copied());
            let clear = goals.filter(|&at| rescue::is_clear(game, boat, at));
            let nearest = clear.min_by_key(|&at| at.distance_squared(goal));
            offer(TO_OFFING, number, nearest.unwrap_or(goal));
        }
    }
    let quays = || (0..).zip(field.quays.iter().copied());
    let near = nearest::<_, MOST_QUAYS>(here, quays());
    let landing = field.station.and_then(|station| nearest::<_, 1>(station.landing, quays()).pop());
    for &(number, goal) in near.iter().chain(landing.iter().filter(|quay| !near.contains(quay))) {
        offer(TO_QUAY, number, goal);
    }
    let theirs = game.fixed.boats.iter().filter(|&&other| game.side(other) != game.side(boat));
    for (other, goal) in
        nearest::<_, MOST_BOATS>(here, theirs.map(|&other| (other, game.centre(other))))
    {
        offer(TO_BOAT, other.0, goal);
    }
}
