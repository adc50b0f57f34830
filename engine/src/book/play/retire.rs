//! Giving ground, straight away from the enemy: retiring, and recoil.

use super::event::OwnEvent;
use super::parts::{BookGame, Crowd, Umpire};
use super::state::SHAKEN_TURNS;
use super::{ambush, losses, movement};
use crate::UnitId;
use crate::geometry::{Distance, Facing, Footprint, Path, Point};

/// How a move straight to the rear ends.
pub(super) struct FallBack {
    /// The farthest place on the table that has room.
    pub(super) place: Option<Footprint>,
    /// Nothing stops it from carrying the unit's centre over the edge.
    pub(super) leaves_table: bool,
}

impl BookGame {
    /// The whole body retires from `threat`. If `cowed`, it may not advance next turn.
    pub(super) fn retire(&mut self, unit: UnitId, threat: Point, cowed: bool, umpire: &mut Umpire) {
        retire_by(self, unit, retreat(self, unit, threat), cowed, umpire);
    }
}

/// Goes `budget` along the bearing `away`, until a river or an enemy is in the way.
pub(super) fn fall_back(game: &BookGame, unit: UnitId, away: Facing, budget: Distance) -> FallBack {
    let (footprint, table) = (game.state[unit].footprint, game.table());
    let (start, crowd) = (footprint.centre, Crowd::everyone(game, unit));
    let goal = start + away.offset(Distance::ZERO, budget);
    let (end, _) = game.fare(unit).straight(start, goal, budget);
    let steps = (start.distance(end).0 / 50).max(1);
    let mut places =
        (0..=steps).rev().map(|step| start + (end - start).scaled(step as f32 / steps as f32));
    let place =
        places.find(|&at| crowd.has_room(&footprint.at(at)) && !crowd.bars(start, &Path::to(at)));
    let leaves_table = !table.contains(end) && !crowd.bars(start, &Path::to(end));
    FallBack { place: place.map(|at| footprint.at(at)), leaves_table }
}

/// How far a unit goes when it retires.
pub(super) fn flight(game: &BookGame, unit: UnitId) -> Distance {
    movement::unhindered(game, unit, game.row(unit).stride) * game.chart().losses.retirement.into()
}

/// Where a unit would retire to from `threat`.
pub(super) fn retreat(game: &BookGame, unit: UnitId, threat: Point) -> FallBack {
    fall_back(game, unit, Facing::between(threat, game.centre(unit)), flight(game, unit))
}

pub(super) fn retire_by(
    game: &mut BookGame,
    unit: UnitId,
    FallBack { place, leaves_table }: FallBack,
    cowed: bool,
    umpire: &mut Umpire,
) {
    game.disengage(unit);
    let from = game.centre(unit);
    if leaves_table {
        for unit in [game.state[unit].lift, Some(unit)].into_iter().flatten() {
            let stands = game.state[unit].strength;
            umpire.tell(OwnEvent::Fled { unit, stands });
            losses::lose(game, unit, stands, umpire);
        }
        return;
    }
    let body = &mut game.state[unit];
    (body.shaken, body.cowed) = (SHAKEN_TURNS, body.cowed || cowed);
    body.footprint = place.unwrap_or(body.footprint);
    let to = body.footprint.centre;
    umpire.tell(OwnEvent::Retired { unit, from, to });
    ambush::look_along(game, unit, from, &Path::to(to), umpire);
}

/// A unit goes straight back from the face that is toward `threat`, keeping its facing. Says whether it had
/// room to go half of the way.
pub(super) fn recoil(
    game: &mut BookGame,
    unit: UnitId,
    threat: Point,
    umpire: &mut Umpire,
) -> bool {
    let (here, length) = (game.state[unit].footprint, game.chart().losses.recoil);
    let (away, crowd) =
        (here.fronting(here.face_toward(threat)).facing.turned(180), Crowd::in_sight(game, unit));
    let lengths =
        [length, length * 3 / 4, length / 2].into_iter().filter(|_| !game.profile(unit).fixed);
    let mut places =
        lengths.map(|length| here.at(here.centre + away.offset(Distance::ZERO, length)));
    let Some(place) =
        places.find(|place| crowd.has_room(place) && crowd.has_way(here.centre, place.centre))
    else {
        return false;
    };
    game.disengage(unit);
    game.state[unit].footprint = place;
    umpire.tell(OwnEvent::Recoiled { unit, to: place.centre });
    ambush::look_along(game, unit, here.centre, &Path::to(place.centre), umpire);
    true
}
