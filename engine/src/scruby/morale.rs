//! Morale: the natives' tests under fire (11, 15, 16), and the comparison after a fight (10).

use super::chart::Chart;
use super::state::Attack;
use super::troops::Troop;
use super::{Cause, Event, Formation, Scruby};
use crate::geometry::Point;
use crate::{Arm, Dice, Purpose, Side, Sink, Throw, UnitId};

const STANDING: Purpose = Purpose::new(5, "standing under fire");
const AFTER_FIRE: Purpose = Purpose::new(6, "morale after a fire fight");
const AFTER_MELEE: Purpose = Purpose::new(7, "morale after a melee");

/// The mark of an attack that counts in no comparison.
const NO_FIGHT: u16 = u16::MAX;
/// The mark of the first attack that calls on its target to test.
const TO_TEST: u16 = u16::MAX - 1;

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

    /// Whether fire between these two can make a fire fight (10, 16).
    #[inline]
    pub(super) fn evenly_matched(&self, a: UnitId, b: UnitId) -> bool {
        let (a, b) = (self.troop(a), self.troop(b));
        a.is_native() == b.is_native() && a != Troop::NativeCavalry && b != Troop::NativeCavalry
    }

    pub(super) fn morale_after_fire(
        &mut self,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        if self.state.attacks.is_empty() {
            return Ok(());
        }
        for index in 0..self.state.attacks.len() {
            let Attack { by, at, .. } = self.state.attacks[index];
            let tests = self.troop(at).is_native()
                && !self.troop(by).is_native()
                && self.state[at].on_table();
            let first =
                || self.state.attacks[..index].iter().all(|a| a.at != at || a.fight != TO_TEST);
            self.state.attacks[index].fight = match self.evenly_matched(by, at) {
                true => 0,
                false if tests && first() => TO_TEST,
                false => NO_FIGHT,
            };
        }
        while let Some(attack) =
            self.state.attacks.iter_mut().find(|attack| attack.fight == TO_TEST)
        {
            attack.fight = NO_FIGHT;
            let unit = attack.at;
            self.test_under_fire(unit, dice, events)?;
        }
        self.compare_morale(Cause::Fire, dice, events)
    }

    /// Leaves a body out of this turn's fire fights.
    pub(super) fn forget_fights_of(&mut self, unit: UnitId) {
        let involved = self.state.attacks.iter_mut().filter(|a| a.by == unit || a.at == unit);
        involved
            .filter(|attack| attack.fight != TO_TEST)
            .for_each(|attack| attack.fight = NO_FIGHT);
    }

    /// A native unit's own test, which takes the place of any comparison.
    fn test_under_fire(
        &mut self,
        unit: UnitId,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        self.forget_fights_of(unit);
        let (troop, stands) = (self.troop(unit), self.state[unit].stands);
        let throw = Throw::new(STANDING, self.state.turn, self.side(unit), 6);
        let die = dice.roll_one(Throw { unit: Some(unit), ..throw })?;
        let stood = self.fixed.chart.stands_on(troop).is_none_or(|faces| faces.contains(&die));
        let fright = self.fright_of(unit).unwrap_or_default();
        let running = running(troop, stands, self.stands_fired(unit), fright);
        events.emit(Event::Tested { unit, die, stood, running });
        if !stood && running > 0 {
            let threat = self.threat_to(unit, |a| a.at == unit && !self.troop(a.by).is_native());
            self.run(unit, running, threat, events);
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
            if self.state[enemy].on_table() {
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
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        self.group_into_fights();
        for fight in 0..self.state.attacks.len() as u16 {
            if self.state.attacks[usize::from(fight)].fight == fight {
                self.judge_fight(fight, cause, dice, events)?;
            }
        }
        self.state.attacks.clear();
        Ok(())
    }

    fn survived(&self, unit: UnitId, fight: u16) -> bool {
        self.state[unit].on_table()
            && self.state.attacks.iter().any(|a| a.fight == fight && (a.by == unit || a.at == unit))
    }

    fn judge_fight(
        &mut self,
        fight: u16,
        cause: Cause,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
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
        let value = |unit| {
            let row = self.row(unit);
            let morale = if after_melee { row.melee_morale } else { row.fire_morale };
            u32::from(self.state[unit].stands) * u32::from(morale)
        };
        let values: [u32; 2] = Side::BOTH.map(|side| survivors(side).map(value).sum());
        let purpose = if after_melee { AFTER_MELEE } else { AFTER_FIRE };
        let mut throw = |side| {
            let throw = Throw::new(purpose, self.state.turn, side, 6);
            dice.roll_one(Throw { unit: Some(leaders[side]), ..throw })
        };
        let faces = [throw(Side::First)?, throw(Side::Second)?];
        let multiplier =
            |side| self.fixed.chart.multipliers[usize::from(faces[side]).clamp(1, 6) - 1];
        let totals = Side::BOTH.map(|side| values[side] * u32::from(multiplier(side)));
        events.emit(Event::Morale { cause, leaders, values, dice: faces, totals });
        if let Some(loser) = Side::BOTH.into_iter().find(|&side| totals[side] < totals[!side]) {
            for unit in self.ids_of(loser) {
                if self.survived(unit, fight) {
                    let threat = self.threat_to(unit, |attack| attack.fight == fight);
                    self.retire(unit, threat, false, events);
                }
            }
        }
        Ok(())
    }
}
