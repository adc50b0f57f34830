//! Carrying logs from the woodlot to the launches (46).

use super::event::OwnEvent;
use super::parts::{Sword, Umpire};
use super::troops::Class;
use super::wounded::BUSY;
use super::{room, wounded};
use crate::{Refusal, UnitId};

const NO_WOODLOT: Refusal =
    Refusal::new(46, "it must have stopped at the woodlot, ashore and steady");
const TOO_MANY: Refusal =
    Refusal::new(46, "each man with his hands free takes one log, while they last");
const NO_LAUNCH: Refusal =
    Refusal::new(46, "it must be alongside a launch of its own side, with no enemy aboard");
const NO_LOGS: Refusal = Refusal::new(46, "it is carrying no logs, or fewer than that");

pub(super) fn launches_of(game: &Sword, unit: UnitId) -> impl Iterator<Item = UnitId> {
    let boats = game.fixed.boats.iter().copied();
    boats.filter(move |&boat| {
        game.troop(boat).class == Class::Launch && game.side(boat) == game.side(unit)
    })
}

/// The logs that a body could take, were it at the woodlot.
pub(super) fn logs_within_reach(game: &Sword, unit: UnitId) -> u8 {
    let willing = game.troop(unit).is_infantry() && launches_of(game, unit).next().is_some();
    if willing { wounded::free_hands(game, unit).min(game.state.play.woodlot) } else { 0 }
}

pub(super) fn judge_take_logs(game: &Sword, unit: UnitId, logs: u8) -> Result<(), Refusal> {
    let body = &game.state[unit];
    let at_pile = game
        .fixed
        .field
        .woodlot
        .is_some_and(|pile| body.footprint.within(pile, game.chart().ground.touch));
    NO_WOODLOT.when(!at_pile || !body.on_table() || body.shaken)?;
    BUSY.when(body.worked)?;
    TOO_MANY.when(!(1..=logs_within_reach(game, unit)).contains(&logs))
}

pub(super) fn take_logs(game: &mut Sword, unit: UnitId, logs: u8, umpire: &mut Umpire) {
    game.state.play.woodlot -= logs;
    let body = &mut game.state[unit];
    (body.logs, body.worked) = (body.logs + logs, true);
    umpire.tell(OwnEvent::TookLogs { unit, logs });
}

pub(super) fn judge_stoke(
    game: &Sword,
    unit: UnitId,
    launch: UnitId,
    logs: u8,
) -> Result<(), Refusal> {
    let body = &game.state[unit];
    NO_LOGS.when(!(1..=body.logs).contains(&logs) || game.troop(unit).is_boat())?;
    BUSY.when(body.worked)?;
    let friendly = || game.passengers(launch).all(|other| game.side(other) == game.side(unit));
    NO_LAUNCH.when(
        !(launches_of(game, unit).any(|own| own == launch)
            && room::is_alongside(game, unit, launch)
            && friendly()),
    )
}

pub(super) fn stoke(game: &mut Sword, unit: UnitId, launch: UnitId, logs: u8, umpire: &mut Umpire) {
    game.state[unit].logs -= logs;
    game.state[launch].logs += logs;
    umpire.tell(OwnEvent::Stoked { unit, launch, logs, fuel: game.state[launch].logs });
}

/// Logs that are carried aboard a launch are loaded.
pub(super) fn stow_logs(game: &mut Sword, unit: UnitId, boat: UnitId, umpire: &mut Umpire) {
    if game.state[unit].logs > 0 && game.troop(boat).class == Class::Launch {
        stoke(game, unit, boat, game.state[unit].logs, umpire);
    }
}

pub(super) fn lose_logs(game: &mut Sword, unit: UnitId, logs: u8, umpire: &mut Umpire) {
    if logs > 0 {
        game.state[unit].logs -= logs;
        umpire.tell(OwnEvent::LostLogs { unit, logs });
    }
}
