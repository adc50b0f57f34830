//! These rules' own invariants.

use super::event::Method;
use super::parts::{Tafelblitz, TafelblitzRules};
use super::state::{Attack, Errand, March, Phase, Smoke};
use super::types::{Class, Shell};
use super::works::most_works;
use super::{movement, transport, turn};
use crate::battlefield::{Validating, ensure};
use crate::geometry::{Base, Distance, Facing, Point};
use crate::{Presence, UnitId};

const MOST_FACTOR: u32 = 200_000;

impl Validating for TafelblitzRules {
    fn check_ranges(game: &Tafelblitz) -> Result<(), String> {
        let (state, fixed) = (&game.state, &game.fixed);
        ensure(
            state.bridges.len() == fixed.ground.bridges.len(),
            "its bridges are not the scenario's",
        )?;
        ensure((state.turn == 0) == (state.phase == Phase::SetUp), "the turn is impossible")?;
        let timed = |minutes| (1..=6).contains(&minutes) && state.phase == Phase::Movement;
        ensure(state.minutes.is_none_or(timed), "the time limit is impossible")?;
        let forts = state.captured.checked_shr(fixed.ground.forts.len() as u32);
        ensure(forts.is_none_or(|rest| rest == 0), "there is no such fort")?;
        let around = game
            .table()
            .shrunk(Point::new(-fixed.chart.smoke_length.0, -fixed.chart.smoke_length.0));
        let smoke = |smoke: &Smoke| {
            smoke.turn <= state.turn && smoke.ends().iter().all(|&end| around.contains(end))
        };
        ensure(state.smoke.iter().all(smoke), "a smoke screen is impossible")?;
        let works = state.works.iter().all(|works| game.table().contains(works.at));
        ensure(
            works && state.works.len() <= most_works(&fixed.roster),
            "some trenches are impossible",
        )
    }

    fn check_unit(game: &Tafelblitz, unit: UnitId) -> Result<(), String> {
        let (body, profile, chart) = (&game.state[unit], game.profile(unit), &game.fixed.chart);
        ensure(body.pinned <= 2 && (body.pinned == 0 || !body.is_hidden()), "cannot be so pinned")?;
        ensure(
            (Distance::ZERO..=Distance::inches(500)).contains(&{ body.used }),
            "cannot have moved so far",
        )?;
        let most_work = match profile.class {
            Class::Minefield => chart.clearing_turns - u8::from(body.in_play()),
            class => {
                if class.is_foot() {
                    chart.digging_turns
                } else {
                    0
                }
            }
        };
        ensure(
            body.work <= most_work && body.presence != Presence::Sheltered,
            "cannot be so sheltered",
        )?;
        let square = body.footprint.facing == Facing::NORTH || profile.class == Class::Minefield;
        ensure(square && Base::of(&body.footprint).half == profile.half, "has the wrong base")?;
        if !profile.class.is_troops() {
            let possible =
                !body.is_placed() || (profile.class == Class::Minefield && body.shell != Shell::I);
            return ensure(
                possible && body.lift.is_none() && body.secret.trail().is_none(),
                "cannot be so",
            );
        }
        let hides = |at| {
            game.base(unit).at(at).lies_in(game.table())
                && game.plot(at).conceals
                && game.fare(unit).admits(at)
        };
        let hid = body.secret.trail().is_none_or(|trail| hides(trail.at));
        ensure(!body.is_hidden() || (hides(body.at()) && hid), "cannot have hidden there")?;
        ensure(
            body.presence != Presence::Waiting || profile.zone.is_some(),
            "has nowhere to set up",
        )?;
        let Some(other) = body.lift else { return Ok(()) };
        let (carrier, passenger) =
            if body.presence == Presence::Aboard { (other, unit) } else { (unit, other) };
        let paired = game.side(other) == profile.side
            && game.state[other].lift == Some(unit)
            && game.class(carrier).carries(game.class(passenger))
            && game.state[passenger].presence == Presence::Aboard
            && game.state[carrier].in_play();
        ensure(paired, "has an impossible carrier or passenger")
    }

    fn check_play(game: &Tafelblitz) -> Result<(), String> {
        let state = &game.state;
        check_attacks(game)?;
        state.march.as_ref().map_or(Ok(()), |march| check_march(game, march))?;
        let sound = match state.next {
            // In a save from an earlier revision, the next to fire may have lost its target.
            Some(unit) => {
                let may_hold = || state.phase == Phase::Fire && turn::may_decide(game, unit);
                game.owns(state.side, unit)
                    && (state.march.is_some() || turn::has_choice(game, unit) || may_hold())
            }
            None if state.phase == Phase::SetUp => {
                !game.ids().any(|unit| turn::has_choice(game, unit))
            }
            None => state.phase == Phase::Over,
        };
        ensure(sound && state.contacts.is_empty(), "the side to act has no such decision")
    }
}

fn check_attacks(game: &Tafelblitz) -> Result<(), String> {
    let (state, sides) = (&game.state, &game.fixed.troops);
    let possible = |attack: &Attack| {
        let reacts = attack.manner == Method::Opportunity;
        let side = if reacts { !state.side } else { state.side };
        sides[side].contains(&attack.by.0)
            && sides[!side].contains(&attack.at.0)
            && attack.factor <= MOST_FACTOR
            && (!reacts || state.march.is_some_and(|march| march.unit == attack.at))
    };
    let fighting = matches!(state.phase, Phase::Fire | Phase::Movement) || state.attacks.is_empty();
    ensure(
        fighting && state.attacks.len() <= state.units.len() && state.attacks.iter().all(possible),
        "an attack is impossible",
    )
}

fn check_march(game: &Tafelblitz, march: &March) -> Result<(), String> {
    let (state, sides) = (&game.state, &game.fixed.troops);
    let moving = state.phase == Phase::Movement
        && sides[state.side].contains(&march.unit.0)
        && state[march.unit].on_table()
        && march.path.points().iter().all(|&point| game.table().contains(point));
    let stops = || march.stops_at.is_none_or(|stage| stage <= movement::course(game, march).stages);
    ensure(moving && stops(), "the move under way is impossible")?;
    let possible = match march.errand {
        Errand::Move => true,
        Errand::Load { passenger } => transport::may_board(game, march.unit, passenger).is_ok(),
        Errand::Unload { at } => game.table().contains(at),
        Errand::Overrun { target, .. } | Errand::Assault { target } => {
            game.is_enemy(march.unit, target)
        }
    };
    ensure(possible, "the move under way has an impossible purpose")
}
