//! Morale: the natives' tests under fire (11, 15, 16), and the comparison after a fight (10).

use super::chart::Chart;
use super::event::{Cause, OwnEvent};
use super::parts::{Scruby, Umpire};
use super::state::Attack;
use super::troops::Troop;
use crate::battlefield::Formation;
use crate::geometry::Point;
use crate::{Arm, Purpose, Side, Throw, UnitId};

const STANDING: Purpose = Purpose::new(5, "standing under fire");
const AFTER_FIRE: Purpose = Purpose::new(6, "morale after a fire fight");
const AFTER_MELEE: Purpose = Purpose::new(7, "morale after a melee");

/// The mark of an attack that counts in no comparison.
const NO_FIGHT: u16 = u16::MAX;

impl Chart {
    /// How many stands of `target` one unit's fire would put to flight, before rounding (11, 16).
    #[inline]
    pub(super) fn fright(
        &self,
        (troop, formation): (Troop, Formation),
        stands: u8,
        target: Troop,
    ) -> f64 {
        f64::from(stands)
            * match (troop.arm(), formation) {
                _ if troop.is_native() => 0.0,
                (Arm::Gun, _) => self.run_for_gun,
                (_, Formation::Open) if target == Troop::Spearmen => self.run_for_open_stand,
                _ => self.run_for_stand,
            }
    }

    /// Each number of stands that may run from a test, with its chance. With no `fright` there is
    /// no test.
    #[inline]
    pub(super) fn flights(
        &self,
        troop: Troop,
        stands: u8,
        fired: u8,
        fright: Option<f64>,
    ) -> impl Iterator<Item = (u8, f32)> + Clone + use<> {
        let fails = fright.map_or(0.0, |_| f32::from(self.runs_in_six(troop)) / 6.0);
        let run = running(troop, stands, fired, fright.unwrap_or_default());
        [(0, 1.0 - fails), (run, fails)].into_iter().filter(|&(_, odds)| odds > 0.0)
    }

    /// The chances that the first of two morale values wins the comparison, and that it loses.
    pub(super) fn morale_odds(&self, ours: u32, theirs: u32) -> (f32, f32) {
        let (low, high) = (u32::from(self.multipliers[0]), u32::from(self.multipliers[5]));
        let lows = self.multipliers.iter().filter(|&&m| u32::from(m) == low).count() as f32 / 6.0;
        let (mut wins, mut loses) = (0.0, 0.0);
        for (own, own_odds) in [(low, lows), (high, 1.0 - lows)] {
            for (other, other_odds) in [(low, lows), (high, 1.0 - lows)] {
                wins += f32::from(ours * own > theirs * other) * own_odds * other_odds;
                loses += f32::from(ours * own < theirs * other) * own_odds * other_odds;
            }
        }
        (wins, loses)
    }
}

/// The stands that run if the test is failed: `fired` is how many of them fired themselves.
#[inline]
pub(super) fn running(troop: Troop, stands: u8, fired: u8, fright: f64) -> u8 {
    stands.min(match troop {
        Troop::Riflemen => stands,
        Troop::NativeCavalry if fired > 0 => fired,
        _ => fright as u8,
    })
}

/// Whether troops retire for losing a fire fight. Against drilled troops natives go by their own
/// test instead (11, 15), and native cavalry go by nothing else (16).
#[inline]
pub(super) fn heeds_fire_fight(troop: Troop, fights_natives: bool, fright: Option<f64>) -> bool {
    !troop.is_native() || (fights_natives && fright.is_none() && troop != Troop::NativeCavalry)
}

impl Scruby {
    /// The fright that the disciplined fire declared so far gives a unit; `None` if there is none.
    #[inline]
    pub(super) fn fright_of(&self, unit: UnitId) -> Option<f64> {
        let fire =
            self.state.attacks.iter().filter(|a| a.at == unit && !self.troop(a.by).is_native());
        fire.map(|attack| self.fright_from(attack)).reduce(|sum, fright| sum + fright)
    }

    #[inline]
    pub(super) fn fright_from(&self, attack: &Attack) -> f64 {
        let firer = (self.troop(attack.by), self.state[attack.by].formation);
        self.fixed.chart.fright(firer, attack.stands, self.troop(attack.at))
    }

    /// The stands of a unit that have fired this turn.
    #[inline]
    pub(super) fn stands_fired(&self, unit: UnitId) -> u8 {
        self.state.attacks.iter().find(|attack| attack.by == unit).map_or(0, |attack| attack.stands)
    }

    /// Whether fire can be part of a fire fight. The fire that a charge gives and takes is not: the
    /// charge goes home, and morale is judged after the melee (14).
    #[inline]
    pub(super) fn in_fire_fight(&self, attack: &Attack) -> bool {
        !self.state[attack.by].charged && !self.state[attack.at].charged
    }

    /// Whether a unit has given or taken a fire fight's fire with natives.
    #[inline]
    pub(super) fn fights_natives(&self, unit: UnitId) -> bool {
        self.state.attacks.iter().any(|a| {
            let enemy = if a.by == unit { a.at } else { a.by };
            (a.by == unit || a.at == unit) && self.troop(enemy).is_native() && self.in_fire_fight(a)
        })
    }

    pub(super) fn morale_after_fire(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        if self.state.attacks.is_empty() {
            return Ok(());
        }
        for index in 0..self.state.attacks.len() {
            let attack @ Attack { by, at, .. } = self.state.attacks[index];
            let tests = self.troop(at).is_native()
                && !self.troop(by).is_native()
                && self.state[at].on_table()
                && self.state.attacks[..index].iter().all(|a| a.at != at || !a.tests);
            let fight = if self.in_fire_fight(&attack) { 0 } else { NO_FIGHT };
            self.state.attacks[index] = Attack { fight, tests, ..attack };
        }
        for index in 0..self.state.attacks.len() {
            let Attack { at, tests, .. } = self.state.attacks[index];
            if tests {
                self.test_under_fire(at, umpire)?;
            }
        }
        self.compare_morale(Cause::Fire, umpire)
    }

    /// A native unit's own test.
    fn test_under_fire(&mut self, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
        let (troop, stands) = (self.troop(unit), self.state[unit].strength);
        let throw = Throw::new(STANDING, self.state.turn, self.side(unit), 6);
        let die = umpire.roll(Throw { unit: Some(unit), ..throw })?;
        let stood = self.fixed.chart.stands_on(troop).is_none_or(|faces| faces.contains(&die));
        let fright = self.fright_of(unit).unwrap_or_default();
        let running = running(troop, stands, self.stands_fired(unit), fright);
        umpire.tell(OwnEvent::Tested { unit, die, stood, running });
        if !stood && running > 0 {
            let threat = self.threat_to(unit, |a| a.at == unit && !self.troop(a.by).is_native());
            self.run(unit, running, threat, umpire);
        }
        Ok(())
    }

    /// The middle of the enemies that these attacks set against a unit; failing any, its front.
    fn threat_to(&self, unit: UnitId, counts: impl Fn(&Attack) -> bool) -> Point {
        let (mut sum, mut count) = (Point::default(), 0);
        for attack in
            self.state.attacks.iter().filter(|a| (a.by == unit || a.at == unit) && counts(a))
        {
            let enemy = if attack.by == unit { attack.at } else { attack.by };
            if self.state[enemy].holds_its_ground() {
                (sum, count) = (sum + self.centre(enemy), count + 1);
            }
        }
        if count == 0 {
            self.state[unit].footprint.front()
        } else {
            Point::new(sum.x / count, sum.y / count)
        }
    }

    /// Gives the same number to all attacks that are linked through a common unit.
    fn group_into_fights(&mut self) {
        let attacks = &mut self.state.attacks;
        for (number, attack) in (0..).zip(attacks.iter_mut()).filter(|(_, a)| a.fight != NO_FIGHT) {
            attack.fight = number;
        }
        for later in 0..attacks.len() {
            for earlier in 0..later {
                let (a, b) = (attacks[earlier], attacks[later]);
                let linked = [a.by, a.at].iter().any(|unit| [b.by, b.at].contains(unit));
                if linked && a.fight != b.fight && a.fight.max(b.fight) != NO_FIGHT {
                    let absorbed = attacks.iter_mut().filter(|c| c.fight == a.fight.max(b.fight));
                    absorbed.for_each(|attack| attack.fight = a.fight.min(b.fight));
                }
            }
        }
    }

    /// Judges each fight that the waiting attacks make up, then forgets them (10).
    pub(super) fn compare_morale(
        &mut self,
        cause: Cause,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        self.group_into_fights();
        for fight in 0..self.state.attacks.len() as u16 {
            if self.state.attacks[usize::from(fight)].fight == fight {
                self.judge_fight(fight, cause, umpire)?;
            }
        }
        self.state.attacks.clear();
        Ok(())
    }

    /// Whether a unit was in a fight, and has neither fallen nor run.
    fn survived(&self, unit: UnitId, fight: u16) -> bool {
        self.state[unit].holds_its_ground()
            && self.state.attacks.iter().any(|a| a.fight == fight && (a.by == unit || a.at == unit))
    }

    fn heeds_fire(&self, unit: UnitId) -> bool {
        heeds_fire_fight(self.troop(unit), self.fights_natives(unit), self.fright_of(unit))
    }

    fn judge_fight(&mut self, fight: u16, cause: Cause, umpire: &mut Umpire) -> Result<(), Throw> {
        let attacked =
            |side| self.state.attacks.iter().any(|a| a.fight == fight && self.side(a.by) == side);
        if !Side::BOTH.into_iter().all(attacked) {
            return Ok(());
        }
        let survivors = |side| self.ids_of(side).filter(|&unit| self.survived(unit, fight));
        let [Some(first), Some(second)] = Side::BOTH.map(|side| survivors(side).next()) else {
            return Ok(());
        };
        let (leaders, after_melee) = ([first, second], cause == Cause::Melee);
        if !after_melee && !self.ids().any(|u| self.survived(u, fight) && self.heeds_fire(u)) {
            return Ok(());
        }
        let value = |unit| {
            let row = self.row(unit);
            let morale = if after_melee { row.melee_morale } else { row.fire_morale };
            u32::from(self.state[unit].strength) * u32::from(morale)
        };
        let values: [u32; 2] = Side::BOTH.map(|side| survivors(side).map(value).sum());
        let purpose = if after_melee { AFTER_MELEE } else { AFTER_FIRE };
        let mut throw = |side| {
            let throw = Throw::new(purpose, self.state.turn, side, 6);
            umpire.roll(Throw { unit: Some(leaders[side]), ..throw })
        };
        let faces = [throw(Side::First)?, throw(Side::Second)?];
        let multiplier =
            |side| self.fixed.chart.multipliers[usize::from(faces[side]).clamp(1, 6) - 1];
        let totals = Side::BOTH.map(|side| values[side] * u32::from(multiplier(side)));
        umpire.tell(OwnEvent::Morale { cause, leaders, values, dice: faces, totals });
        if let Some(loser) = Side::BOTH.into_iter().find(|&side| totals[side] < totals[!side]) {
            for unit in self.ids_of(loser) {
                if !self.survived(unit, fight) {
                    continue;
                }
                if after_melee || self.heeds_fire(unit) {
                    let threat = self.threat_to(unit, |attack| attack.fight == fight);
                    self.retire(unit, threat, false, umpire);
                } else {
                    umpire.tell(OwnEvent::Stayed { unit });
                }
            }
        }
        Ok(())
    }
}
