//! Air support and flak (27).

use super::defence::Volley;
use super::fire::NO_TARGET;
use super::state::Attack;
use super::survival::{Column, Contest, Fate};
use super::types::{Shell, Trait};
use super::{Event, Manner, Tafelblitz};
use crate::{Dice, Purpose, Refusal, Sink, Throw, UnitId};

const FLAK: Purpose = Purpose::new(3, "anti-aircraft fire");

const NO_SUCH_LOAD: Refusal = Refusal::new(27, "an aircraft carries type A or type H");

impl Tafelblitz {
    pub(super) fn judge_strike(
        &self,
        unit: UnitId,
        target: UnitId,
        shell: Shell,
    ) -> Result<(), Refusal> {
        NO_SUCH_LOAD.when(shell == Shell::I)?;
        NO_TARGET.when(!self.is_target(unit, target))
    }

    /// An aircraft attacks one unit, alone, and against its plain defence.
    pub(super) fn air_contest(&self, unit: UnitId, target: UnitId, shell: Shell) -> Contest {
        let chart = &self.fixed.chart;
        let attack = Attack::plain(
            unit,
            target,
            chart.air_attack(shell, self.class(target)),
            Manner::Air,
            shell,
        );
        let screened = self.class(target) == super::Class::Afv && self.is_screened(target);
        Volley::NONE.with(&attack).against(chart, [self.muster(target).stats.defence; 2], screened)
    }

    /// Whether a unit fires at aircraft. That costs it nothing, so it always does.
    pub(super) fn is_flak(&self, unit: UnitId) -> bool {
        let body = &self.state[unit];
        self.muster(unit).kind.is(Trait::AntiAircraft) && body.is_placed() && body.pinned == 0
    }

    pub(super) fn strike(
        &mut self,
        aircraft: UnitId,
        target: UnitId,
        shell: Shell,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        let body = &mut self.state[aircraft];
        (body.done, body.rounds) = (true, body.rounds - 1);
        events.emit(Event::Declared { unit: aircraft, target, manner: Manner::Air, shell });
        let mut worst = Fate::Unharmed;
        for unit in self.troops(!self.side(aircraft)) {
            if worst < Fate::Destroyed && self.is_flak(unit) {
                self.reveal(unit, events);
                let roll = self.roll(FLAK, aircraft, dice)?;
                let fate = self.fixed.chart.survival.fate(Column::Flak, roll as i8);
                events.emit(Event::Flak { unit, aircraft, roll, fate });
                worst = worst.max(fate);
            }
        }
        match worst {
            Fate::Destroyed => self.write_off(aircraft, events),
            Fate::Pinned => {}
            Fate::Unharmed => {
                let contest = self.air_contest(aircraft, target, shell);
                let fate = self.roll_for(target, self.state[target].at, contest, dice, events)?;
                self.befall(target, fate, dice, events)?;
            }
        }
        Ok(())
    }
}
