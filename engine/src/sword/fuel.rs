//! Carrying logs from the woodlot to the launches (46).

use super::event::OwnEvent;
use super::parts::{Sword, Umpire};
use super::troops::Class;
use super::wounded::BUSY;
use crate::{Refusal, UnitId};

const NO_WOODLOT: Refusal =
    Refusal::new(46, "it must have stopped at the woodlot, ashore and steady");
const TOO_MANY: Refusal =
    Refusal::new(46, "each man with his hands free takes one log, while they last");
const NO_LAUNCH: Refusal =
    Refusal::new(46, "it must be alongside a launch of its own side, with no enemy aboard");
const NO_LOGS: Refusal = Refusal::new(46, "it is carrying no logs, or fewer than that");

impl Sword {
    pub(super) fn launches_of(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        let boats = self.fixed.boats.iter().copied();
        boats.filter(move |&boat| {
            self.troop(boat).class == Class::Launch && self.side(boat) == self.side(unit)
        })
    }

    /// The logs that a body could take, were it at the woodlot.
    pub(super) fn logs_within_reach(&self, unit: UnitId) -> u8 {
        let willing = self.troop(unit).is_infantry() && self.launches_of(unit).next().is_some();
        if willing { self.free_hands(unit).min(self.state.play.woodlot) } else { 0 }
    }

    pub(super) fn judge_take_logs(&self, unit: UnitId, logs: u8) -> Result<(), Refusal> {
        let body = &self.state[unit];
        let at_pile = self
            .fixed
            .field
            .woodlot
            .is_some_and(|pile| body.footprint.within(pile, self.chart().ground.touch));
        NO_WOODLOT.when(!at_pile || !body.on_table() || body.shaken)?;
        BUSY.when(body.worked)?;
        TOO_MANY.when(!(1..=self.logs_within_reach(unit)).contains(&logs))
    }

    pub(super) fn take_logs(&mut self, unit: UnitId, logs: u8, umpire: &mut Umpire) {
        self.state.play.woodlot -= logs;
        let body = &mut self.state[unit];
        (body.logs, body.worked) = (body.logs + logs, true);
        umpire.tell(OwnEvent::TookLogs { unit, logs });
    }

    pub(super) fn judge_stoke(
        &self,
        unit: UnitId,
        launch: UnitId,
        logs: u8,
    ) -> Result<(), Refusal> {
        let body = &self.state[unit];
        NO_LOGS.when(!(1..=body.logs).contains(&logs) || self.troop(unit).is_boat())?;
        BUSY.when(body.worked)?;
        let friendly = || self.passengers(launch).all(|other| self.side(other) == self.side(unit));
        NO_LAUNCH.when(
            !(self.launches_of(unit).any(|own| own == launch)
                && self.is_alongside(unit, launch)
                && friendly()),
        )
    }

    pub(super) fn stoke(&mut self, unit: UnitId, launch: UnitId, logs: u8, umpire: &mut Umpire) {
        self.state[unit].logs -= logs;
        self.state[launch].logs += logs;
        umpire.tell(OwnEvent::Stoked { unit, launch, logs, fuel: self.state[launch].logs });
    }

    /// Logs that are carried aboard a launch are loaded.
    pub(super) fn stow_logs(&mut self, unit: UnitId, boat: UnitId, umpire: &mut Umpire) {
        if self.state[unit].logs > 0 && self.troop(boat).class == Class::Launch {
            self.stoke(unit, boat, self.state[unit].logs, umpire);
        }
    }

    pub(super) fn lose_logs(&mut self, unit: UnitId, logs: u8, umpire: &mut Umpire) {
        if logs > 0 {
            self.state[unit].logs -= logs;
            umpire.tell(OwnEvent::LostLogs { unit, logs });
        }
    }
}
