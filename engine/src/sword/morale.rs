//! Morale: closing and standing (10), running and rallying (11), critical and major (12, 30).

use super::chart::Nerve;
use super::event::{OwnEvent, Test};
use super::parts::{Sword, Umpire};
use crate::battlefield::Formation;
use crate::geometry::{Distance, Path, Point};
use crate::{Presence, Refusal, Side, Throw, UnitId};

pub(super) const SHAKEN: Refusal = Refusal::new(11, "a shaken unit may only retire or rally");
const STEADY: Refusal = Refusal::new(11, "it is neither shaken nor pinned");

impl Sword {
    #[inline]
    fn zeal(&self, unit: UnitId) -> i8 {
        if self.profile(unit).white_shields { self.chart().morale.white_shields } else { 0 }
    }

    #[inline]
    fn needs(&self, unit: UnitId, pair: impl Fn(&Nerve) -> [i8; 2]) -> i8 {
        pair(self.chart().nerve(self.troop(unit)))[usize::from(!self.has_leader(unit))]
            + self.zeal(unit)
    }

    pub(super) fn needs_to_close(&self, unit: UnitId, formation: Formation) -> i8 {
        let massed = if formation == Formation::Mass { self.chart().morale.mass_close } else { 0 };
        self.needs(unit, |nerve| nerve.close) + massed
    }

    pub(super) fn needs_to_stand(&self, unit: UnitId, formation: Formation) -> i8 {
        let (morale, formed) =
            (&self.chart().morale, self.troop(unit).charges() && self.state[unit].lift.is_none());
        self.needs(unit, |nerve| nerve.stand)
            + i8::from(self.state[unit].shaken) * morale.shaken_stand
            + match formation {
                Formation::Open if formed => morale.open_stand,
                Formation::Close | Formation::Square if formed => morale.close_stand,
                _ => 0,
            }
    }

    pub(super) fn needs_to_rally(&self, unit: UnitId) -> i8 {
        self.needs(unit, |nerve| nerve.rally)
    }

    pub(super) fn judge_rally(&self, unit: UnitId) -> Result<(), Refusal> {
        STEADY.when(!self.state[unit].shaken && !self.state[unit].pinned)
    }

    pub(super) fn rally(&mut self, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
        if self.test(unit, Test::Rally, self.needs_to_rally(unit), umpire)? {
            (self.state[unit].shaken, self.state[unit].pinned) = (false, false);
        }
        Ok(())
    }

    /// A body is shaken and, if it is ashore and in view, runs a charge throw directly away.
    pub(super) fn run(
        &mut self,
        unit: UnitId,
        threat: Point,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        (self.state[unit].shaken, self.state[unit].stood) = (true, false);
        let body = self.state[unit];
        if !body.on_table() {
            return Ok(());
        }
        let from = body.footprint.centre;
        let threat = if threat == from { body.footprint.front() } else { threat };
        let away = Path::to(from.toward(threat, Distance::inches(-40)));
        let stride =
            self.stride(unit, self.dice(unit, body.formation, true), body.prone, from, &away);
        let (reach, _) = self.throw_for(unit, &stride, umpire)?;
        let (end, _) = self.afoot().straight(from, away.end(), reach);
        let end = self.short_of_gates(unit, from, Path::to(end)).end();
        if !self.table().contains(end) && !self.is_barred(unit, from, end) {
            self.flee(unit, umpire);
            return Ok(());
        }
        let shape = self.footprint(unit, from, body.footprint.facing, body.formation);
        let path = self.clear_part(unit, from, Path::to(end), &shape);
        self.step_off(unit, path.is_some_and(|path| path.end() != from), umpire);
        self.state[unit].prone = false;
        let to = path.map_or(from, |path| path.end());
        umpire.tell(OwnEvent::Ran { unit, from, to });
        self.tell_if_short(unit, to, from.toward(away.end(), reach), umpire);
        if let Some(path) = path {
            self.place(unit, shape.at(path.end()), body.formation);
            self.arrive(unit, from, &path, umpire);
        }
        Ok(())
    }

    pub(super) fn flee(&mut self, unit: UnitId, umpire: &mut Umpire) {
        umpire.tell(OwnEvent::Fled { unit, figures: self.state[unit].strength.total() });
        self.lose(unit, umpire);
    }

    /// The fit figures of a whole unit, and the leaders among them.
    #[inline]
    fn roll_call(&self, unit: UnitId) -> (u8, u8) {
        let fit = self.kin(unit).map(|body| self.state[body].strength);
        fit.fold((0, 0), |(all, leaders), fit| (all + fit.total(), leaders + fit.leaders))
    }

    /// The number for a whole unit's throw of two dice.
    fn needs_on_two_dice(&self, unit: UnitId, number: i8, led: bool) -> i8 {
        let morale = &self.chart().morale;
        let abandoned = if self.state[unit].abandoned { morale.abandoned } else { 0 };
        number + self.zeal(unit) + abandoned + if led { 0 } else { morale.no_leader }
    }

    /// What a unit needs for critical morale, if it is below half strength.
    #[inline]
    pub(super) fn needs_critical(&self, unit: UnitId) -> Option<i8> {
        let (profile, (fit, leaders)) = (self.profile(unit), self.roll_call(unit));
        let critical = fit > 0 && 2 * (fit + self.state[unit].away) < profile.full.total();
        critical.then(|| {
            self.needs_on_two_dice(unit, self.chart().nerve(&profile.troop).critical, leaders > 0)
        })
    }

    /// Tests a unit that is below half strength. Those of it that are not locked run if it fails.
    #[inline]
    pub(super) fn passes_critical(
        &mut self,
        unit: UnitId,
        umpire: &mut Umpire,
    ) -> Result<bool, Throw> {
        let Some(needs) = self.needs_critical(unit) else { return Ok(true) };
        if self.test(unit, Test::Critical, needs, umpire)? {
            return Ok(true);
        }
        for body in self.kin(unit) {
            if self.state[body].in_play() && !self.state[body].engaged {
                let here = self.centre(body);
                let threat =
                    self.nearest_enemy(body, here).map_or(here, |enemy| self.centre(enemy));
                self.run(body, threat, umpire)?;
            }
        }
        Ok(false)
    }

    /// An army tests once, on losing half its units or its commander.
    fn test_major(&mut self, side: Side, umpire: &mut Umpire) -> Result<(), Throw> {
        let army = || {
            self.fixed.units[side]
                .iter()
                .copied()
                .filter(|&unit| self.troop(unit).is_fighting_unit())
        };
        let present = |unit: UnitId| self.state[unit].away == 0;
        let lost = army().filter(|&unit| self.roll_call(unit).0 == 0 && present(unit)).count();
        let commander = army().find(|&unit| self.profile(unit).commander);
        let headless = commander.is_some_and(|unit| self.roll_call(unit).1 == 0 && present(unit));
        let Some(unit) = commander.or_else(|| army().next()) else { return Ok(()) };
        let left = self.units_of(side).any(|(_, body)| body.strength.total() > 0);
        if self.state.play.tested[side] || !left || !(headless || 2 * lost >= army().count()) {
            return Ok(());
        }
        self.state.play.tested[side] = true;
        let needs =
            self.needs_on_two_dice(unit, self.chart().nerve(self.troop(unit)).major, !headless);
        if !self.test(unit, Test::Major, needs, umpire)? {
            for unit in self.ids_of(side) {
                let body = &mut self.state[unit];
                body.shaken |= body.strength.total() > 0 && body.presence != Presence::Sheltered;
            }
        }
        Ok(())
    }

    pub(super) fn morale_phase(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        for side in Side::BOTH {
            for index in 0..self.fixed.units[side].len() {
                self.passes_critical(self.fixed.units[side][index], umpire)?;
            }
        }
        Side::BOTH.into_iter().try_for_each(|side| self.test_major(side, umpire))
    }

    /// Without turns, a unit answers for its losses as soon as it is out of close combat (34).
    pub(super) fn morale_at_once(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        for unit in self.ids() {
            if self.state[unit].hurt && !self.kin(unit).any(|body| self.state[body].engaged) {
                self.passes_critical(unit, umpire)?;
                self.state[unit].hurt = false;
                self.test_major(self.side(unit), umpire)?;
            }
        }
        Ok(())
    }
}
