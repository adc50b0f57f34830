//! The stands that run from a unit, and how they come back to it.

use super::event::OwnEvent;
use super::parts::{Body, BookGame, Crowd, Rule, Umpire};
use super::retire::FallBack;
use super::state::{SHAKEN_TURNS, Status};
use super::{ambush, retire};
use crate::battlefield::March;
use crate::book::format::Topic;
use crate::geometry::{Distance, Footprint, Path, Point};
use crate::{Refusal, UnitId};

const NOBODY_TO_JOIN: Rule = (Topic::Runners, "this unit has no other body on the table");
const JOINING_MELEE: Rule = (Topic::Runners, "the rest of the unit is in a melee");

/// Bodies this near each other are touching.
const TOUCH: Distance = Distance(10);
/// The inches that a body may shift, to make room for stands that join it.
const SHIFT: i32 = 3;

impl BookGame {
    /// Two bodies of a unit that touch become one, where the one that stood still is.
    pub(super) fn rejoin_if_touching(&mut self, mover: UnitId, umpire: &mut Umpire) {
        let Some(twin) = twin_on_table(self, mover) else { return };
        let (came, stood) = (self.state[mover], self.state[twin]);
        if stood.engaged
            || came.footprint.gap(&stood.footprint) > TOUCH
            || !Crowd::everyone(self, mover).has_way(came.footprint.centre, stood.footprint.centre)
        {
            return;
        }
        let (unit, runners) = (mover.min(twin), mover.max(twin));
        let (shaken, cowed) = (came.shaken.max(stood.shaken), came.cowed || stood.cowed);
        self.state[runners] = Body::absent(came.formation);
        self.state[unit] = Body { done: true, own: Status { shaken, cowed, ..stood.own }, ..stood };
        if grow(self, unit, came.strength) {
            umpire.tell(OwnEvent::Rejoined {
                unit,
                stands: self.state[unit].strength,
                at: self.centre(unit),
            });
            ambush::look_round(self, unit, umpire);
        } else {
            (self.state[mover], self.state[twin]) = (came, stood);
        }
    }
}

/// So many stands of a unit run from the fire of those at `threat`. If they have no way to leave
/// the rest, the whole body goes.
pub(super) fn run(
    game: &mut BookGame,
    unit: UnitId,
    stands: u8,
    threat: Point,
    umpire: &mut Umpire,
) {
    let whole = game.state[unit];
    if let Some(twin) = game.profile(unit).twin.filter(|_| stands < whole.strength) {
        let other = game.state[twin];
        game.set_stands(unit, whole.strength - stands);
        let left = match other.on_table() {
            true => run_to(game, unit, twin, stands, threat, umpire),
            false => break_away(game, unit, twin, stands, threat, umpire),
        };
        if left {
            return;
        }
        (game.state[unit], game.state[twin]) = (whole, other);
    }
    game.retire(unit, threat, is_cowed(game, unit), umpire);
}

/// Whether a unit that runs from fire may not advance next turn.
fn is_cowed(game: &BookGame, unit: UnitId) -> bool {
    game.chart().flight_of(game.row(unit)).is_some_and(|flight| flight.cowed)
}

/// The runners form the body `twin`, and retire. Says whether they could get clear.
fn break_away(
    game: &mut BookGame,
    unit: UnitId,
    twin: UnitId,
    stands: u8,
    threat: Point,
    umpire: &mut Umpire,
) -> bool {
    game.state[twin] = Body {
        engaged: false,
        own: Status { locked: false, ..game.state[unit].own },
        ..game.state[unit]
    };
    game.set_stands(twin, stands);
    let FallBack { place, leaves_table } = retire::retreat(game, twin, threat);
    let place = place.or_else(|| way_aside(game, twin, threat));
    let clear = place.is_some() || leaves_table;
    if clear {
        umpire.tell(OwnEvent::Split { unit, body: twin, stands });
        retire::retire_by(
            game,
            twin,
            FallBack { place, leaves_table },
            is_cowed(game, unit),
            umpire,
        );
    }
    clear
}

/// For runners whose way straight back is barred: the nearest room that they can reach, no
/// nearer to the `threat`.
fn way_aside(game: &BookGame, runners: UnitId, threat: Point) -> Option<Footprint> {
    let (start, crowd) = (game.state[runners].footprint, Crowd::everyone(game, runners));
    let (table, flight) = (game.table(), retire::flight(game, runners));
    start.places_around(table, flight.0 / 100).find(|place| {
        threat.distance_squared(place.centre) >= threat.distance_squared(start.centre)
            && crowd.has_room(place)
            && can_flee(game, &crowd, start.centre, place.centre)
    })
}

/// Whether a straight retreat would get from `from` to `to`.
fn can_flee(game: &BookGame, crowd: &Crowd, from: Point, to: Point) -> bool {
    let cost = game.fare(crowd.mover).cost(from, &Path::to(to));
    cost.is_some_and(|cost| cost <= retire::flight(game, crowd.mover))
        && !crowd.bars(from, &Path::to(to))
}

/// The runners join the body `twin`, if it lies to the rear and their retreat would reach it.
fn run_to(
    game: &mut BookGame,
    unit: UnitId,
    twin: UnitId,
    stands: u8,
    threat: Point,
    umpire: &mut Umpire,
) -> bool {
    let (from, other) = (game.centre(unit), game.state[twin]);
    let (crowd, edge) = (Crowd::everyone(game, unit), other.footprint.nearest(from));
    let joins = !other.engaged
        && threat.distance_squared(other.footprint.centre) >= threat.distance_squared(from)
        && can_flee(game, &crowd, from, edge)
        && crowd.has_way(edge, other.footprint.centre)
        && grow(game, twin, stands);
    if joins {
        (game.state[twin].shaken, game.state[twin].cowed) = (SHAKEN_TURNS, is_cowed(game, unit));
        let to = game.centre(twin);
        umpire.tell(OwnEvent::Split { unit, body: twin, stands });
        umpire.tell(OwnEvent::Retired { unit: twin, from, to });
        ambush::look_along(game, twin, from, &Path::to(to), umpire);
    }
    joins
}

/// Adds stands to a body, shifting it a little if it needs more room. Says whether it has any.
fn grow(game: &mut BookGame, unit: UnitId, stands: u8) -> bool {
    game.set_stands(unit, game.state[unit].strength + stands);
    let (wanted, crowd) = (game.state[unit].footprint, Crowd::everyone(game, unit));
    let table = game.table();
    let room = wanted
        .places_around(table, SHIFT)
        .find(|place| crowd.has_room(place) && crowd.has_way(wanted.centre, place.centre));
    game.state[unit].footprint = room.unwrap_or(wanted);
    room.is_some()
}

pub(super) fn twin_on_table(game: &BookGame, unit: UnitId) -> Option<UnitId> {
    game.profile(unit).twin.filter(|&twin| game.state[twin].on_table())
}

pub(super) fn judge_rejoin(game: &BookGame, crowd: &Crowd) -> Result<March, Refusal> {
    let twin = twin_on_table(game, crowd.mover).ok_or(game.refusal(NOBODY_TO_JOIN))?;
    game.refuse(JOINING_MELEE, game.state[twin].engaged)?;
    let approach = crowd.judge_approach(twin, game.state[crowd.mover].formation);
    approach.map(|(march, _)| march).map_err(|refusal| match refusal.measured {
        Some(_) => Refusal {
            clause: game.chart().clauses.of(Topic::Runners),
            reason: "the rest of the unit is more than one move away",
            ..refusal
        },
        None if refusal.clause == game.edition().clauses.charges => {
            game.refusal((Topic::Runners, "there is no room beside the rest of the unit"))
        }
        None => refusal,
    })
}
