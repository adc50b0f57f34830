//! Carriers and their passengers (10, 11, 23).

use super::event::OwnEvent;
use super::hidden;
use super::parts::{Crowd, Tafelblitz, Umpire};
use super::types::Class;
use crate::battlefield::refusals::OFF_TABLE;
use crate::geometry::Point;
use crate::{Presence, Purpose, Refusal, Throw, UnitId};

const BAILING_OUT: Purpose = Purpose::new(4, "a passenger's escape");
const WEAPON: Purpose = Purpose::new(5, "a passenger's weapon");

const NOT_A_FRIEND: Refusal =
    Refusal::new(10, "the passenger must be one of your units on the ground");
const CANNOT_CARRY: Refusal =
    Refusal::new(10, "trucks and halftracks carry infantry or weapons, and AFVs infantry or MGs");
const FULL: Refusal = Refusal::new(10, "it already has a passenger");
const HAS_ACTED: Refusal = Refusal::new(10, "a unit that has used its turn cannot board");
const PINNED_RIDERS: Refusal = Refusal::new(23, "a pinned unit cannot board an AFV");
const NOT_BESIDE: Refusal = Refusal::new(10, "the passenger must touch the carrier");
pub(super) const EMPTY: Refusal = Refusal::new(10, "it has no passenger");

/// Whether `unit` could pick `passenger` up, were it beside it.
#[inline]
pub(super) fn may_board(game: &Tafelblitz, unit: UnitId, passenger: UnitId) -> Result<(), Refusal> {
    let friend = game.fixed.troops[game.side(unit)].contains(&passenger.0);
    NOT_A_FRIEND.when(!friend || !game.state[passenger].is_placed())?;
    CANNOT_CARRY.when(!game.class(unit).carries(game.class(passenger)))?;
    FULL.when(game.state[unit].lift.is_some())?;
    let body = &game.state[passenger];
    HAS_ACTED.when(body.acted)?;
    PINNED_RIDERS.when(body.pinned > 0 && game.class(unit) == Class::Afv)
}

pub(super) fn judge_load(
    game: &Tafelblitz,
    crowd: &Crowd,
    end: Point,
    passenger: UnitId,
) -> Result<(), Refusal> {
    let unit = crowd.mover;
    may_board(game, unit, passenger)?;
    NOT_BESIDE
        .when_over(game.base(unit).at(end).gap(game.base(passenger)), game.fixed.chart.touch)?;
    crowd.judge_step(passenger, game.centre(passenger), end).or_else(game.state.rulings.waive(unit))
}

pub(super) fn judge_unload(
    game: &Tafelblitz,
    crowd: &Crowd,
    end: Point,
    at: Point,
) -> Result<(), Refusal> {
    let passenger = game.state[crowd.mover].lift.ok_or(EMPTY)?;
    OFF_TABLE.when(!game.table().contains(at))?;
    let (carrier, landed) = (game.base(crowd.mover).at(end), game.base(passenger).at(at));
    NOT_BESIDE.when(carrier.overlaps(landed))?;
    NOT_BESIDE.when_over(carrier.gap(landed), game.fixed.chart.touch)?;
    crowd.judge_spot(passenger, at)?;
    crowd.judge_step(passenger, end, at).or_else(game.state.rulings.waive(crowd.mover))
}

/// Where the mover's passenger could get down at `end`: as near to `toward` as there is room.
pub(super) fn landing(
    game: &Tafelblitz,
    crowd: &Crowd,
    end: Point,
    toward: Point,
) -> Option<Point> {
    landing_clear_of(game, crowd, end, toward, |_| false)
}

/// The same, in a place that is not `dangerous` if there is one.
pub(super) fn landing_clear_of(
    game: &Tafelblitz,
    crowd: &Crowd,
    end: Point,
    toward: Point,
    dangerous: impl Fn(Point) -> bool,
) -> Option<Point> {
    let (carrier, passenger) = (game.base(crowd.mover).at(end), game.state[crowd.mover].lift?);
    let sides = carrier.berths(game.base(passenger).at(toward)).into_iter().skip(1);
    let room = sides.filter(|&at| {
        crowd.judge_spot(passenger, at).is_ok() && crowd.judge_step(passenger, end, at).is_ok()
    });
    room.min_by_key(|&at| (dangerous(at), !game.plot(at).conceals))
}

pub(super) fn load_up(
    game: &mut Tafelblitz,
    unit: UnitId,
    passenger: UnitId,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    game.act(passenger, umpire);
    let way = [passenger, unit].map(|each| game.centre(each));
    if game.state[passenger].on_table() && game.step_through_mines(passenger, way, umpire)? {
        game.leave_works(passenger);
        game.embark(unit, passenger);
        umpire.tell(OwnEvent::Loaded { unit, passenger });
    }
    Ok(())
}

/// Sets the passenger down and gives it, unless an enemy that was hidden has taken the place.
pub(super) fn unload(
    game: &mut Tafelblitz,
    unit: UnitId,
    at: Point,
    umpire: &mut Umpire,
) -> Result<Option<UnitId>, Throw> {
    let (Some(passenger), carrier) = (game.state[unit].lift, game.centre(unit)) else {
        return Ok(None);
    };
    let crowd = Crowd::in_sight(game, passenger);
    let walks = |to| to == at || crowd.judge_step(passenger, carrier, to).is_ok();
    let places = crowd.places_near(game.state[passenger].footprint.at(at), game.table(), 2);
    let Some(at) = places.map(|place| place.centre).find(|&to| walks(to)) else {
        return Ok(None);
    };
    game.state[unit].lift = None;
    umpire.tell(OwnEvent::Unloaded { unit, passenger, at });
    get_down(game, passenger, at);
    game.state[passenger].set_down = false;
    game.step_through_mines(passenger, [carrier, at], umpire)?;
    game.settle(passenger, umpire)?;
    game.leave_by_exit(passenger, umpire);
    if game.state[passenger].on_table() && hidden::hides_on_landing(game, passenger, carrier, at) {
        game.hide_here(passenger, true, umpire);
    }
    Ok(Some(passenger))
}

fn get_down(game: &mut Tafelblitz, unit: UnitId, at: Point) {
    let body = &mut game.state[unit];
    (body.presence, body.footprint.centre, body.lift) = (Presence::OnTable, at, None);
    (body.acted, body.done, body.set_down) = (true, true, true);
}

/// The passenger of a carrier that was destroyed at `wreck` rolls to survive.
pub(super) fn bail_out(
    game: &mut Tafelblitz,
    unit: UnitId,
    wreck: Point,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let roll = game.roll(BAILING_OUT, unit, umpire)?;
    let survives = roll >= game.fixed.chart.survive_from;
    let has_weapon = survives && game.class(unit) != Class::Infantry;
    let weapon = has_weapon.then(|| game.roll(WEAPON, unit, umpire)).transpose()?;
    let fit = survives && weapon.is_none_or(|roll| roll % 2 == 0);
    let at = fit.then(|| Crowd::in_sight(game, unit).room_in_reach(wreck)).flatten();
    umpire.tell(OwnEvent::BailedOut { unit, roll, weapon, at });
    match at {
        Some(at) => {
            get_down(game, unit, at);
            game.settle(unit, umpire)?;
        }
        None => game.write_off(unit, umpire),
    }
    Ok(())
}
