//! Carriers and their passengers. Picking one up or setting it down takes half of the carrier's move.

use super::event::OwnEvent;
use super::parts::{BookGame, BookRules, Crowd, Order, Rule, Umpire};
use super::state::SHAKEN_TURNS;
use super::turn::Plan;
use super::{ambush, limits, losses, movement, stride};
use crate::battlefield::{March, Mover, Moves, Moving};
use crate::book::format::Topic;
use crate::geometry::{Distance, Face, Facing, Footprint, Path, Point};
use crate::{Gesture, Intent, Presence, Refusal, Throw, UnitId};

const NOT_A_FRIEND: Rule = (
    Topic::Transport,
    "the passenger must be one of your units on the table, and out of any melee",
);
const CANNOT_CARRY: Rule = (Topic::Transport, "this unit cannot carry that one");
const FULL: Rule = (Topic::Transport, "it already has a passenger");
const EMPTY: Rule = (Topic::Transport, "it has no passenger");
const NOT_BESIDE: Rule = (Topic::Transport, "the passenger must be beside the carrier");
const TOO_FAR: Rule = (Topic::Transport, "a carrier that loads or unloads has half of its move");
const NO_ROOM: Rule = (Topic::Transport, "there is no room for the passenger there");

/// A passenger gets on or off within this of its carrier.
pub(super) const BESIDE: Distance = Distance::inches(1);
/// That of a wreck is put down within this many inches of it.
const SCATTER: i32 = 4;

/// What a carrier does at the end of its move.
#[derive(Clone, Copy)]
pub enum Lift {
    PicksUp(UnitId),
    SetsDown(Footprint),
}

pub(super) fn can_carry(game: &BookGame, unit: UnitId, passenger: UnitId) -> bool {
    game.row(unit).is_carrier
        && game.chart().movement.passengers.has(game.row(passenger).traits)
        && !game.profile(passenger).fixed
}

/// The carrier ends facing the way that it went.
fn judge_drive(crowd: &Crowd, path: Path) -> Result<March, Refusal> {
    let (game, unit, body) = (crowd.game, crowd.mover, &crowd.game.state[crowd.mover]);
    game.refuse(CANNOT_CARRY, !body.on_table())?;
    let stays = path.end() == body.at() || !game.table().contains(path.end());
    let facing = if stays { body.footprint.facing } else { Facing::between(body.at(), path.end()) };
    let march = limits::judge_move(
        crowd,
        path,
        (limits::turned(game, unit, &path, facing), body.formation),
    )?;
    let half = BookRules::pace(game, unit, body.formation) / 2;
    game.refusal(TOO_FAR).when_over(march.cost, half).or_else(game.state.rulings.waive(unit))?;
    Ok(march)
}

pub(super) fn judge_load(crowd: &Crowd, path: Path, passenger: UnitId) -> Result<Plan, Refusal> {
    let (game, unit) = (crowd.game, crowd.mover);
    let is_friend = game.owns(game.side(unit), passenger);
    game.refuse(
        NOT_A_FRIEND,
        !is_friend || !game.state[passenger].on_table() || game.state[passenger].engaged,
    )?;
    game.refuse(CANNOT_CARRY, !can_carry(game, unit, passenger))?;
    game.refuse(FULL, game.state[unit].lift.is_some())?;
    let (march, there) = (judge_drive(crowd, path)?, &game.state[passenger].footprint);
    game.refusal(NOT_BESIDE).when_over(march.end.gap(there), BESIDE)?;
    game.refuse(
        NOT_BESIDE,
        !Crowd::everyone(game, passenger)
            .has_way(there.centre, there.centre.toward(march.end.centre, there.half_depth)),
    )?;
    Ok(Plan::Lift(march, Lift::PicksUp(passenger)))
}

/// The passenger faces away from its carrier.
pub(super) fn judge_unload(crowd: &Crowd, path: Path, at: Point) -> Result<Plan, Refusal> {
    let (game, unit) = (crowd.game, crowd.mover);
    let passenger =
        game.state[unit].lift.filter(|_| game.state[unit].on_table()).ok_or(game.refusal(EMPTY))?;
    let march = judge_drive(crowd, path)?;
    game.refuse(NO_ROOM, !game.table().contains(at))?;
    let facing = march.end.fronting(march.end.face_toward(at)).facing;
    let place = game.footprint(passenger, at, facing, game.state[passenger].formation);
    game.refusal(NOT_BESIDE).when_over(march.end.gap(&place), BESIDE)?;
    let has_way = game.fare(passenger).price(march.end.nearest(at), at).is_some();
    game.refuse(
        NO_ROOM,
        place.overlaps(&march.end) || !has_way || crowd.judge_room(passenger, &place).is_err(),
    )?;
    Ok(Plan::Lift(march, Lift::SetsDown(place)))
}

pub(super) fn carry_out(
    game: &mut BookGame,
    march: March,
    lift: Lift,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let (unit, short) = (march.unit, stride::throw_for(game, march, Distance::ZERO, umpire)?);
    let moves = march.end != game.state[unit].footprint;
    if moves && !movement::go(game, &short.unwrap_or(march), umpire)? || short.is_some() {
        return Ok(());
    }
    match (lift, game.state[unit].lift) {
        (Lift::PicksUp(passenger), _) => {
            game.embark(unit, passenger);
            game.state[passenger].done = true;
            umpire.tell(OwnEvent::Loaded { unit, passenger });
        }
        // An enemy who was found on the way may have taken the place.
        (Lift::SetsDown(place), Some(passenger)) if game.has_room(passenger, &place) => {
            game.state[unit].lift = None;
            umpire.tell(OwnEvent::Unloaded { unit, passenger, at: place.centre });
            get_down(game, passenger, place, umpire);
            game.leave_by_exit(passenger, umpire);
        }
        _ => {}
    }
    game.leave_by_exit(unit, umpire);
    Ok(())
}

fn get_down(game: &mut BookGame, unit: UnitId, place: Footprint, umpire: &mut Umpire) {
    game.place(unit, place, game.state[unit].formation);
    (game.state[unit].lift, game.state[unit].done) = (None, true);
    ambush::look_round(game, unit, umpire);
}

/// A unit's carrier or passenger has been destroyed at `wreck`. A passenger gets down there shaken, or is
/// lost if it cannot.
pub(super) fn part_from(game: &mut BookGame, unit: UnitId, wreck: Footprint, umpire: &mut Umpire) {
    game.state[unit].lift = None;
    if game.state[unit].presence != Presence::Aboard {
        return;
    }
    let wanted = game.footprint(unit, wreck.centre, wreck.facing, game.state[unit].formation);
    let room = Crowd::in_sight(game, unit).places_near(wanted, game.table(), SCATTER).next();
    let stands = game.state[unit].strength;
    umpire.tell(OwnEvent::BailedOut {
        unit,
        at: room.map(|room| room.centre),
        lost: if room.is_some() { 0 } else { stands },
    });
    match room {
        Some(room) => {
            game.state[unit].shaken = SHAKEN_TURNS;
            get_down(game, unit, room, umpire);
        }
        None => losses::lose(game, unit, stands, umpire),
    }
}

/// An order to go toward `stop`, and set the passenger down as nearly toward `goal` as there is room.
pub(super) fn set_down(mover: &Mover<BookRules>, stop: Point, goal: Point) -> Option<Order> {
    let (game, unit) = (mover.game, mover.unit);
    let (passenger, crowd) = (mover.body.lift?, Crowd::everyone(game, unit));
    let shape = game.redrawn(passenger);
    let paths = [mover.toward(stop, mover.pace / 2), Some(Path::to(mover.start))];
    paths.into_iter().flatten().find_map(|path| {
        let end = judge_drive(&crowd, path).ok()?.end;
        let faces = [end.face_toward(goal), Face::Right, Face::Left, Face::Rear, Face::Front];
        let mut spots = faces.into_iter().map(|face| {
            let side = end.fronting(face);
            side.centre
                + side
                    .facing
                    .offset(Distance::ZERO, side.half_depth + shape.half_depth + BESIDE / 2)
        });
        let at = spots.find(|&at| judge_unload(&crowd, path, at).is_ok())?;
        Some(Order::Unload { unit, path, at })
    })
}

/// An order to pick a friend up, if half a move gets there.
fn fetch(mover: &Mover<BookRules>, passenger: UnitId) -> Option<Order> {
    let (game, unit, there) = (mover.game, mover.unit, &mover.game.state[passenger].footprint);
    let length = mover.body.footprint.half_depth;
    let stops = [BESIDE / 2, BESIDE]
        .map(|gap| Path::to(there.nearest(mover.start).toward(mover.start, length + gap)));
    let legal = |&path: &Path| judge_load(&Crowd::everyone(game, unit), path, passenger).is_ok();
    let path = [Path::to(mover.start)].into_iter().chain(stops).find(legal)?;
    Some(Order::Load { unit, path, passenger })
}

/// Offers to pick up those in reach or, unless only `deeds` are wanted, to set the passenger down.
pub(super) fn offer(moves: &mut Moves<BookRules>, deeds: bool) {
    let Mover { game, unit, start, body, pace, .. } = moves.mover;
    if !game.row(unit).is_carrier || !body.on_table() {
        return;
    }
    if body.lift.is_none() {
        let near = game.standing_of(game.side(unit)).filter(|&(friend, there)| {
            can_carry(game, unit, friend)
                && there.footprint.within(start, pace / 2 + body.footprint.radius() + BESIDE)
        });
        for (friend, _) in near.take(4) {
            fetch(moves, friend)
                .into_iter()
                .for_each(|it| moves.menu.offer_to(unit, Intent::Load, friend.0, it));
        }
    } else if !deeds {
        let threat = moves.threat.unwrap_or(game.fixed.board.expected_place(!game.side(unit)));
        let stops =
            [(crate::Key::NOBODY, start)].into_iter().chain(moves.goals().into_iter().take(2));
        for (number, stop) in stops {
            let order = set_down(moves, stop, threat)
                .filter(|it| moves.menu.iter().all(|other| other.order != *it));
            order.into_iter().for_each(|it| moves.menu.offer_to(unit, Intent::Unload, number, it));
        }
    }
}

pub(super) fn load_for(game: &BookGame, unit: UnitId, gesture: &Gesture) -> Result<Order, String> {
    let (passenger, path) = (gesture.unit()?, Path::to(game.centre(unit)));
    let planned = game.planned(unit, gesture, |mover| {
        game.state[passenger].on_table().then(|| fetch(mover, passenger))?
    });
    Ok(planned.flatten().unwrap_or(Order::Load { unit, path, passenger }))
}

pub(super) fn unload_for(
    game: &BookGame,
    unit: UnitId,
    gesture: &Gesture,
) -> Result<Order, String> {
    let stop = game.table().clamp(gesture.path.map_or(game.centre(unit), |path| path.end()));
    let facing = gesture.facing.unwrap_or(game.fixed.board.sides[game.side(unit)].facing);
    let goal = stop + facing.offset(Distance::ZERO, Distance::inches(10));
    let planned = game.planned(unit, gesture, |mover| set_down(mover, stop, goal));
    Ok(planned.flatten().unwrap_or(Order::Unload { unit, path: Path::to(stop), at: stop }))
}
