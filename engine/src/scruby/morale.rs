//! Morale: the natives' tests under fire (11, 15, 16), and the comparison after a fight (10).

use super::chart::Chart;
use super::event::{Cause, OwnEvent};
use super::parts::{Scruby, Umpire};
use super::runners;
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
    /// Judges each fight that the waiting attacks make up, then forgets them (10).
    pub(super) fn compare_morale(
        &mut self,
        cause: Cause,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        group_into_fights(self);
        for fight in 0..self.state.attacks.len() as u16 {
            if self.state.attacks[usize::from(fight)].fight == fight {
                judge_fight(self, fight, cause, umpire)?;
            }
        }
        self.state.attacks.clear();
        Ok(())
    }
}

/// The fright that the disciplined fire declared so far gives a unit; `None` if there is none.
#[inline]
pub(super) fn fright_of(game: &Scruby, unit: UnitId) -> Option<f64> {
    let fire = game.state.attacks.iter().filter(|a| a.at == unit && !game.troop(a.by).is_native());
    fire.map(|attack| fright_from(game, attack)).reduce(|sum, fright| sum + fright)
}

#[inline]
pub(super) fn fright_from(game: &Scruby, attack: &Attack) -> f64 {
    let firer = (game.troop(attack.by), game.state[attack.by].formation);
    game.fixed.chart.fright(firer, attack.stands, game.troop(attack.at))
}

/// The stands of a unit that have fired this turn.
#[inline]
pub(super) fn stands_fired(game: &Scruby, unit: UnitId) -> u8 {
    game.state.attacks.iter().find(|attack| attack.by == unit).map_or(0, |attack| attack.stands)
}

/// Whether fire can be part of a fire fight. The fire that a charge gives and takes is not: the
/// charge goes home, and morale is judged after the melee (14).
#[inline]
pub(super) fn in_fire_fight(game: &Scruby, attack: &Attack) -> bool {
    !game.state[attack.by].charged && !game.state[attack.at].charged
}

/// Whether a unit has given or taken a fire fight's fire with natives.
#[inline]
pub(super) fn fights_natives(game: &Scruby, unit: UnitId) -> bool {
    game.state.attacks.iter().any(|a| {
        let enemy = if a.by == unit { a.at } else { a.by };
        (a.by == unit || a.at == unit) && game.troop(enemy).is_native() && in_fire_fight(game, a)
    })
}

pub(super) fn morale_after_fire(game: &mut Scruby, umpire: &mut Umpire) -> Result<(), Throw> {
    if game.state.attacks.is_empty() {
        return Ok(());
    }
    for index in 0..game.state.attacks.len() {
        let attack @ Attack { by, at, .. } = game.state.attacks[index];
        let tests = game.troop(at).is_native()
            && !game.troop(by).is_native()
            && game.state[at].on_table()
            && game.state.attacks[..index].iter().all(|a| a.at != at || !a.tests);
        let fight = if in_fire_fight(game, &attack) { 0 } else { NO_FIGHT };
        game.state.attacks[index] = Attack { fight, tests, ..attack };
    }
    for index in 0..game.state.attacks.len() {
        let Attack { at, tests, .. } = game.state.attacks[index];
        if tests {
            test_under_fire(game, at, umpire)?;
        }
    }
    game.compare_morale(Cause::Fire, umpire)
}

/// A native unit's own test.
fn test_under_fire(game: &mut Scruby, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
    let (troop, stands) = (game.troop(unit), game.state[unit].strength);
    let throw = Throw::new(STANDING, game.state.turn, game.side(unit), 6);
    let die = umpire.roll(Throw { unit: Some(unit), ..throw })?;
    let stood = game.fixed.chart.stands_on(troop).is_none_or(|faces| faces.contains(&die));
    let fright = fright_of(game, unit).unwrap_or_default();
    let running = running(troop, stands, stands_fired(game, unit), fright);
    umpire.tell(OwnEvent::Tested { unit, die, stood, running });
    if !stood && running > 0 {
        let threat = threat_to(game, unit, |a| a.at == unit && !game.troop(a.by).is_native());
        runners::run(game, unit, running, threat, umpire);
    }
    Ok(())
}

/// The middle of the enemies that these attacks set against a unit; failing any, its front.
fn threat_to(game: &Scruby, unit: UnitId, counts: impl Fn(&Attack) -> bool) -> Point {
    let (mut sum, mut count) = (Point::default(), 0);
    for attack in game.state.attacks.iter().filter(|a| (a.by == unit || a.at == unit) && counts(a))
    {
        let enemy = if attack.by == unit { attack.at } else { attack.by };
        if game.state[enemy].holds_its_ground() {
            (sum, count) = (sum + game.centre(enemy), count + 1);
        }
    }
    if count == 0 {
        game.state[unit].footprint.front()
    } else {
        Point::new(sum.x / count, sum.y / count)
    }
}

/// Gives the same number to all attacks that are linked through a common unit.
fn group_into_fights(game: &mut Scruby) {
    let attacks = &mut game.state.attacks;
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

/// Whether a unit was in a fight, and has neither fallen nor run.
fn survived(game: &Scruby, unit: UnitId, fight: u16) -> bool {
    game.state[unit].holds_its_ground()
        && game.state.attacks.iter().any(|a| a.fight == fight && (a.by == unit || a.at == unit))
}

fn heeds_fire(game: &Scruby, unit: UnitId) -> bool {
    heeds_fire_fight(game.troop(unit), fights_natives(game, unit), fright_of(game, unit))
}

fn judge_fight(
    game: &mut Scruby,
    fight: u16,
    cause: Cause,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let attacked =
        |side| game.state.attacks.iter().any(|a| a.fight == fight && game.side(a.by) == side);
    if !Side::BOTH.into_iter().all(attacked) {
        return Ok(());
    }
    let survivors = |side| game.ids_of(side).filter(|&unit| survived(game, unit, fight));
    let [Some(first), Some(second)] = Side::BOTH.map(|side| survivors(side).next()) else {
        return Ok(());
    };
    let (leaders, after_melee) = ([first, second], cause == Cause::Melee);
    if !after_melee && !game.ids().any(|u| survived(game, u, fight) && heeds_fire(game, u)) {
        return Ok(());
    }
    let value = |unit| {
        let row = game.row(unit);
        let morale = if after_melee { row.melee_morale } else { row.fire_morale };
        u32::from(game.state[unit].strength) * u32::from(morale)
    };
    let values: [u32; 2] = Side::BOTH.map(|side| survivors(side).map(value).sum());
    let purpose = if after_melee { AFTER_MELEE } else { AFTER_FIRE };
    let mut throw = |side| {
        let throw = Throw::new(purpose, game.state.turn, side, 6);
        umpire.roll(Throw { unit: Some(leaders[side]), ..throw })
    };
    let faces = [throw(Side::First)?, throw(Side::Second)?];
    let multiplier = |side| game.fixed.chart.multipliers[usize::from(faces[side]).clamp(1, 6) - 1];
    let totals = Side::BOTH.map(|side| values[side] * u32::from(multiplier(side)));
    umpire.tell(OwnEvent::Morale { cause, leaders, values, dice: faces, totals });
    if let Some(loser) = Side::BOTH.into_iter().find(|&side| totals[side] < totals[!side]) {
        for unit in game.ids_of(loser) {
            if !survived(game, unit, fight) {
                continue;
            }
            if after_melee || heeds_fire(game, unit) {
                let threat = threat_to(game, unit, |attack| attack.fight == fight);
                game.retire(unit, threat, false, umpire);
            } else {
                umpire.tell(OwnEvent::Stayed { unit });
            }
        }
    }
    Ok(())
}
