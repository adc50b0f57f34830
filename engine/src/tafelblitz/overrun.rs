//! Overruns, and assaults on buildings (17, 18). Those on one target combine, and are resolved when
//! the movement phase ends.

use super::crowd::Crowd;
use super::fire::{CARRYING, NO_TARGET, SMOKE_BARS};
use super::movement::OVER_THE_RIVER;
use super::state::Attack;
use super::types::{Class, Shell};
use super::{Event, Manner, Tafelblitz};
use crate::geometry::{Path, Point};
use crate::{Dice, Refusal, Sink, Throw, UnitId};

const CANNOT_OVERRUN: Refusal = Refusal::new(17, "only an armed AFV or halftrack can overrun");
const WRONG_TARGET: Refusal = Refusal::new(17, "only infantry or an MG in the open can be overrun");
const NO_RIDERS: Refusal =
    Refusal::new(17, "it has no infantry aboard, or they have no room to jump off");
const NOT_UP: Refusal = Refusal::new(17, "the attacker must end its move touching the target");
const CANNOT_ASSAULT: Refusal = Refusal::new(18, "only infantry on foot can assault");
const NO_BUILDING: Refusal =
    Refusal::new(18, "the target must be infantry or weapons in a building or fort");

impl Tafelblitz {
    #[inline]
    pub(super) fn may_overrun(&self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        let charges = matches!(self.class(unit), Class::Afv | Class::Halftrack);
        CANNOT_OVERRUN.when(!charges || !self.muster(unit).stats.is_armed())?;
        NO_TARGET.when(!self.is_target(unit, target))?;
        let soft = matches!(self.class(target), Class::Infantry | Class::MachineGun);
        WRONG_TARGET.when(!soft || self.plot(self.state[target].at).conceals())
    }

    #[inline]
    pub(super) fn may_assault(&self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        CANNOT_ASSAULT.when(self.class(unit) != Class::Infantry)?;
        NO_TARGET.when(!self.is_target(unit, target))?;
        let plot = self.plot(self.state[target].at);
        NO_BUILDING
            .when(!self.class(target).is_foot() || (plot.building.is_none() && plot.fort.is_none()))
    }

    fn judge_contact(&self, unit: UnitId, end: Point, target: UnitId) -> Result<(), Refusal> {
        NOT_UP.when_over(self.base(unit).at(end).gap(self.base(target)), self.fixed.chart.touch)
    }

    pub(super) fn judge_overrun(
        &self,
        crowd: &Crowd,
        path: &Path,
        target: UnitId,
        riders: bool,
    ) -> Result<(), Refusal> {
        let (unit, end) = (crowd.mover, path.end());
        self.may_overrun(unit, target)?;
        self.judge_contact(unit, end, target)?;
        self.judge_bank(unit, end, target)?;
        CARRYING.when(!riders && self.is_encumbered(unit))?;
        let there = self.state[target].at;
        if riders {
            let infantry = self.state[unit].lift.is_some_and(|rider| self.may_jump_off(rider));
            NO_RIDERS.when(!infantry || self.landing(crowd, end, there).is_none())?;
        }
        SMOKE_BARS.when(self.class(unit) == Class::Afv && self.smoke_between(end, there))
    }

    fn may_jump_off(&self, rider: UnitId) -> bool {
        self.class(rider) == Class::Infantry && self.state[rider].pinned == 0
    }

    pub(super) fn judge_assault(
        &self,
        unit: UnitId,
        end: Point,
        target: UnitId,
    ) -> Result<(), Refusal> {
        self.may_assault(unit, target)?;
        Refusal { clause: 18, ..NOT_UP }.when(self.judge_contact(unit, end, target).is_err())?;
        self.judge_bank(unit, end, target)
    }

    fn judge_bank(&self, unit: UnitId, end: Point, target: UnitId) -> Result<(), Refusal> {
        OVER_THE_RIVER
            .when(self.river_between(end, self.state[target].at))
            .or_else(self.state.rulings.waive(unit))
    }

    /// A unit's part in an overrun or assault, from where it would end.
    pub(super) fn charge(
        &self,
        (unit, from): (UnitId, Point),
        target: UnitId,
        manner: Manner,
    ) -> Attack {
        let times = &self.fixed.chart.times;
        let times = if manner == Manner::Overrun { times.overrun } else { times.assault };
        let shell = self.muster(unit).kind.shell.unwrap_or(Shell::I);
        let attack =
            Attack::plain(unit, target, times.of(self.muster(unit).stats.attack()), manner, shell);
        Attack { through_smoke: self.smoke_between(from, self.state[target].at), ..attack }
    }

    pub(super) fn overrun(
        &mut self,
        unit: UnitId,
        target: UnitId,
        riders: bool,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        let end = self.state[unit].at;
        self.declare(self.charge((unit, end), target, Manner::Overrun), events);
        let landing =
            riders.then(|| self.landing(&Crowd::in_sight(self, unit), end, self.state[target].at));
        if let Some(at) = landing.flatten()
            && let Some(rider) = self.unload(unit, at, dice, events)?
            && self.state[rider].is_placed()
            && self.state[rider].pinned == 0
            && self.state[target].on_table()
        {
            self.declare(self.charge((rider, end), target, Manner::Overrun), events);
        }
        Ok(())
    }

    pub(super) fn assault(&mut self, unit: UnitId, target: UnitId, events: &mut impl Sink<Event>) {
        // Engineers may have destroyed the whole garrison as they came up.
        if self.garrison(target).next().is_some() {
            self.declare(self.charge((unit, self.state[unit].at), target, Manner::Assault), events);
        }
    }
}
