//! Overruns, and assaults on buildings (17, 18). Those on one target combine, and are resolved when
//! the movement phase ends.

use super::event::Method;
use super::fire::{CARRYING, NO_TARGET, SMOKE_BARS};
use super::movement::OVER_THE_RIVER;
use super::parts::{Crowd, Tafelblitz, Umpire};
use super::state::Attack;
use super::types::{Class, Shell};
use crate::geometry::{Path, Point};
use crate::{Refusal, Throw, UnitId};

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
        CANNOT_OVERRUN.when(!charges || !self.profile(unit).stats.is_armed())?;
        NO_TARGET.when(!self.is_enemy(unit, target))?;
        let soft = matches!(self.class(target), Class::Infantry | Class::MachineGun);
        WRONG_TARGET.when(!soft || self.plot(self.centre(target)).conceals)
    }

    #[inline]
    pub(super) fn may_assault(&self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        CANNOT_ASSAULT.when(self.class(unit) != Class::Infantry)?;
        NO_TARGET.when(!self.is_enemy(unit, target))?;
        let plot = self.plot(self.centre(target));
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
        let there = self.centre(target);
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
            .when(self.river_between(end, self.centre(target)))
            .or_else(self.state.rulings.waive(unit))
    }

    /// A unit's part in an overrun or assault, from where it would end.
    pub(super) fn charge(
        &self,
        (unit, from): (UnitId, Point),
        target: UnitId,
        manner: Method,
    ) -> Attack {
        let times = &self.fixed.chart.times;
        let times = if manner == Method::Overrun { times.overrun } else { times.assault };
        let shell = self.profile(unit).kind.shell.unwrap_or(Shell::I);
        let attack =
            Attack::plain(unit, target, times.of(self.profile(unit).stats.attack()), manner, shell);
        Attack { through_smoke: self.smoke_between(from, self.centre(target)), ..attack }
    }

    pub(super) fn overrun(
        &mut self,
        unit: UnitId,
        target: UnitId,
        riders: bool,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let end = self.centre(unit);
        self.declare(self.charge((unit, end), target, Method::Overrun), umpire);
        let landing =
            riders.then(|| self.landing(&Crowd::in_sight(self, unit), end, self.centre(target)));
        if let Some(at) = landing.flatten()
            && let Some(rider) = self.unload(unit, at, umpire)?
            && self.state[rider].is_placed()
            && self.state[rider].pinned == 0
            && self.state[target].on_table()
        {
            self.declare(self.charge((rider, end), target, Method::Overrun), umpire);
        }
        Ok(())
    }

    pub(super) fn assault(&mut self, unit: UnitId, target: UnitId, umpire: &mut Umpire) {
        // Engineers may have destroyed the whole garrison as they came up.
        if self.garrison(target).next().is_some() {
            self.declare(self.charge((unit, self.centre(unit)), target, Method::Assault), umpire);
        }
    }
}
