//! Air support and flak (27).

use super::defence::Volley;
use super::event::{Method, OwnEvent};
use super::fire::NO_TARGET;
use super::parts::{Tafelblitz, Umpire};
use super::state::Attack;
use super::survival::{Column, Contest, Fate};
use super::types::{Class, Shell, Trait};
use crate::{Purpose, Refusal, Throw, UnitId};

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
        NO_TARGET.when(!self.is_enemy(unit, target))
    }

    /// An aircraft attacks one unit, alone, and against its plain defence.
    pub(super) fn air_contest(&self, unit: UnitId, target: UnitId, shell: Shell) -> Contest {
        let chart = &self.fixed.chart;
        let attack = Attack::plain(
            unit,
            target,
            chart.air_attack(shell, self.class(target)),
            Method::Air,
            shell,
        );
        let screened = self.class(target) == Class::Afv && self.is_screened(target);
        Volley::NONE.with(&attack).against(chart, [self.profile(target).stats.defence; 2], screened)
    }

    /// Whether a unit fires at aircraft. That costs it nothing, so it always does.
    pub(super) fn is_flak(&self, unit: UnitId) -> bool {
        let body = &self.state[unit];
        self.profile(unit).kind.is(Trait::AntiAircraft) && body.is_placed() && body.pinned == 0
    }

    pub(super) fn strike(
        &mut self,
        aircraft: UnitId,
        target: UnitId,
        shell: Shell,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let body = &mut self.state[aircraft];
        (body.done, body.rounds) = (true, body.rounds - 1);
        umpire.tell(OwnEvent::Declared { unit: aircraft, target, manner: Method::Air, shell });
        let mut worst = Fate::Unharmed;
        for unit in self.ids_of(!self.side(aircraft)) {
            if worst < Fate::Destroyed && self.is_flak(unit) {
                self.reveal(unit, umpire);
                let roll = self.roll(FLAK, aircraft, umpire)?;
                let fate = self.fixed.chart.survival.fate(Column::Flak, roll as i8);
                umpire.tell(OwnEvent::Flak { unit, aircraft, roll, fate });
                worst = worst.max(fate);
            }
        }
        match worst {
            Fate::Destroyed => self.write_off(aircraft, umpire),
            Fate::Pinned => {}
            Fate::Unharmed => {
                let contest = self.air_contest(aircraft, target, shell);
                let fate = self.roll_for(target, self.centre(target), contest, umpire)?;
                self.befall(target, fate, umpire)?;
            }
        }
        Ok(())
    }
}
