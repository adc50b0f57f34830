//! Overruns, and assaults on buildings (17, 18). Those on one target combine, and are resolved when
//! the movement phase ends.

use super::event::Method;
use super::fire::{CARRYING, NO_TARGET, SMOKE_BARS};
use super::movement::OVER_THE_RIVER;
use super::parts::{Crowd, Tafelblitz, Umpire};
use super::state::Attack;
use super::types::{Class, Shell};
use super::{defence, fire, movement, transport};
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
    pub(super) fn judge_overrun(
        &self,
        crowd: &Crowd,
        path: &Path,
        target: UnitId,
        riders: bool,
    ) -> Result<(), Refusal> {
        let (unit, end) = (crowd.mover, path.end());
        may_overrun(self, unit, target)?;
        judge_contact(self, unit, end, target)?;
        judge_bank(self, unit, end, target)?;
        CARRYING.when(!riders && fire::is_encumbered(self, unit))?;
        let there = self.centre(target);
        if riders {
            let infantry = self.state[unit].lift.is_some_and(|rider| may_jump_off(self, rider));
            NO_RIDERS.when(!infantry || transport::landing(self, crowd, end, there).is_none())?;
        }
        SMOKE_BARS.when(self.class(unit) == Class::Afv && self.smoke_between(end, there))
    }

    pub(super) fn judge_assault(
        &self,
        unit: UnitId,
        end: Point,
        target: UnitId,
    ) -> Result<(), Refusal> {
        may_assault(self, unit, target)?;
        Refusal { clause: 18, ..NOT_UP }.when(judge_contact(self, unit, end, target).is_err())?;
        judge_bank(self, unit, end, target)
    }

    pub(super) fn overrun(
        &mut self,
        unit: UnitId,
        target: UnitId,
        riders: bool,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let end = self.centre(unit);
        fire::declare(self, charge(self, (unit, end), target, Method::Overrun), umpire);
        let landing = riders.then(|| {
            transport::landing(self, &Crowd::in_sight(self, unit), end, self.centre(target))
        });
        if let Some(at) = landing.flatten()
            && let Some(rider) = transport::unload(self, unit, at, umpire)?
            && self.state[rider].is_placed()
            && self.state[rider].pinned == 0
            && self.state[target].on_table()
        {
            fire::declare(self, charge(self, (rider, end), target, Method::Overrun), umpire);
        }
        Ok(())
    }

    pub(super) fn assault(&mut self, unit: UnitId, target: UnitId, umpire: &mut Umpire) {
        // Engineers may have destroyed the whole garrison as they came up.
        if defence::garrison(self, target).next().is_some() {
            fire::declare(
                self,
                charge(self, (unit, self.centre(unit)), target, Method::Assault),
                umpire,
            );
        }
    }
}

#[inline]
pub(super) fn may_overrun(game: &Tafelblitz, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
    let charges = matches!(game.class(unit), Class::Afv | Class::Halftrack);
    CANNOT_OVERRUN.when(!charges || !game.profile(unit).stats.is_armed())?;
    NO_TARGET.when(!game.is_enemy(unit, target))?;
    let soft = matches!(game.class(target), Class::Infantry | Class::MachineGun);
    WRONG_TARGET.when(!soft || game.plot(game.centre(target)).conceals)
}

#[inline]
pub(super) fn may_assault(game: &Tafelblitz, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
    CANNOT_ASSAULT.when(game.class(unit) != Class::Infantry)?;
    NO_TARGET.when(!game.is_enemy(unit, target))?;
    let plot = game.plot(game.centre(target));
    NO_BUILDING
        .when(!game.class(target).is_foot() || (plot.building.is_none() && plot.fort.is_none()))
}

fn judge_contact(
    game: &Tafelblitz,
    unit: UnitId,
    end: Point,
    target: UnitId,
) -> Result<(), Refusal> {
    NOT_UP.when_over(game.base(unit).at(end).gap(game.base(target)), game.fixed.chart.touch)
}

fn may_jump_off(game: &Tafelblitz, rider: UnitId) -> bool {
    game.class(rider) == Class::Infantry && game.state[rider].pinned == 0
}

fn judge_bank(game: &Tafelblitz, unit: UnitId, end: Point, target: UnitId) -> Result<(), Refusal> {
    OVER_THE_RIVER
        .when(movement::river_between(game, end, game.centre(target)))
        .or_else(game.state.rulings.waive(unit))
}

/// A unit's part in an overrun or assault, from where it would end.
pub(super) fn charge(
    game: &Tafelblitz,
    (unit, from): (UnitId, Point),
    target: UnitId,
    manner: Method,
) -> Attack {
    let times = &game.fixed.chart.times;
    let times = if manner == Method::Overrun { times.overrun } else { times.assault };
    let shell = game.profile(unit).kind.shell.unwrap_or(Shell::I);
    let attack =
        Attack::plain(unit, target, times.of(game.profile(unit).stats.attack()), manner, shell);
    Attack { through_smoke: game.smoke_between(from, game.centre(target)), ..attack }
}
