//! Air support and flak (27).

use super::defence::Volley;
use super::event::{Method, OwnEvent};
use super::fire::NO_TARGET;
use super::parts::{Tafelblitz, Umpire};
use super::state::Attack;
use super::survival::{Column, Contest, Fate};
use super::types::{Class, Shell, Trait};
use super::{defence, hidden, losses};
use crate::{Purpose, Refusal, Throw, UnitId};

const FLAK: Purpose = Purpose::new(3, "anti-aircraft fire");

const NO_SUCH_LOAD: Refusal = Refusal::new(27, "an aircraft carries type A or type H");

pub(super) fn judge_strike(
    game: &Tafelblitz,
    unit: UnitId,
    target: UnitId,
    shell: Shell,
) -> Result<(), Refusal> {
    NO_SUCH_LOAD.when(shell == Shell::I)?;
    NO_TARGET.when(!game.is_enemy(unit, target))
}

/// An aircraft attacks one unit, alone, and against its plain defence.
pub(super) fn air_contest(
    game: &Tafelblitz,
    unit: UnitId,
    target: UnitId,
    shell: Shell,
) -> Contest {
    let chart = &game.fixed.chart;
    let attack = Attack::plain(
        unit,
        target,
        chart.air_attack(shell, game.class(target)),
        Method::Air,
        shell,
    );
    let screened = game.class(target) == Class::Afv && defence::is_screened(game, target);
    Volley::NONE.with(&attack).against(chart, [game.profile(target).stats.defence; 2], screened)
}

/// Whether a unit fires at aircraft. That costs it nothing, so it always does.
pub(super) fn is_flak(game: &Tafelblitz, unit: UnitId) -> bool {
    let body = &game.state[unit];
    game.profile(unit).kind.is(Trait::AntiAircraft) && body.is_placed() && body.pinned == 0
}

pub(super) fn strike(
    game: &mut Tafelblitz,
    aircraft: UnitId,
    target: UnitId,
    shell: Shell,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let body = &mut game.state[aircraft];
    (body.done, body.rounds) = (true, body.rounds - 1);
    umpire.tell(OwnEvent::Declared { unit: aircraft, target, manner: Method::Air, shell });
    let mut worst = Fate::Unharmed;
    for unit in game.ids_of(!game.side(aircraft)) {
        if worst < Fate::Destroyed && is_flak(game, unit) {
            hidden::reveal(game, unit, umpire);
            let roll = game.roll(FLAK, aircraft, umpire)?;
            let fate = game.fixed.chart.survival.fate(Column::Flak, roll as i8);
            umpire.tell(OwnEvent::Flak { unit, aircraft, roll, fate });
            worst = worst.max(fate);
        }
    }
    match worst {
        Fate::Destroyed => game.write_off(aircraft, umpire),
        Fate::Pinned => {}
        Fate::Unharmed => {
            let contest = air_contest(game, aircraft, target, shell);
            let fate = losses::roll_for(game, target, game.centre(target), contest, umpire)?;
            losses::befall(game, target, fate, umpire)?;
        }
    }
    Ok(())
}
