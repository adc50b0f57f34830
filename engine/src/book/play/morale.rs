//! A book's tests of morale, and rallying.

use super::event::OwnEvent;
use super::parts::{BookGame, Rule, Umpire};
use super::{activation, aftermath, blows};
use crate::book::format::{Chart, Clash, Harm, Test, Topic, Trigger};
use crate::geometry::Point;
use crate::{Purpose, Refusal, Throw, UnitId};
use std::ops::Range;

const TEST: Purpose = Purpose::new(16, "its morale").to_ten();
const RALLY: Purpose = Purpose::new(17, "rallying").to_ten();

/// About what each pin takes from a unit, by a book's modifiers.
const PIN: f32 = 0.2;

const STEADY: Rule = (Topic::Rally, "this unit has nothing to rally from");
const FIGHTING: Rule = (Topic::Rally, "a unit cannot rally in a melee");

impl Chart {
    /// The first test that any of these `triggers` calls for, with its number.
    #[inline]
    fn test_for(&self, triggers: u8, clash: &Clash) -> Option<(usize, &Test)> {
        self.morale
            .tests
            .iter()
            .enumerate()
            .find(|(_, it)| it.triggers & triggers != 0 && it.when.holds(clash))
    }

    /// The part of a unit that such a test can be expected to put out of the fight.
    #[inline]
    pub(super) fn risk_of_test(&self, triggers: u8, clash: impl FnOnce() -> Clash) -> f32 {
        if self.morale.triggers & triggers == 0 {
            return 0.0;
        }
        let clash = clash();
        let Some((_, test)) = self.test_for(triggers, &clash) else { return 0.0 };
        let (needed, open) = (test.check.needed(None, &clash), test.results.open_to(&clash));
        let weigh = |(total, chance): (i32, f64)| match needed.failure(total) {
            0 => 0.0,
            margin => {
                let harm: Harm = test.results.result(open, margin, false, 0);
                let lost = f32::from(harm.loses) / f32::from(clash.own.strength.max(1));
                chance as f32 * (harm.setback() + lost).min(1.0)
            }
        };
        test.check.roll.totals().map(weigh).sum()
    }
}

/// Has a unit take the test that any of these `triggers` calls for, when it has just `lost` so much.
pub(super) fn test(
    game: &mut BookGame,
    unit: UnitId,
    (triggers, lost): (u8, u8),
    (enemy, threat): (Option<UnitId>, Point),
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    if game.chart().morale.triggers & triggers == 0 || !game.state[unit].on_table() {
        return Ok(());
    }
    let enemy = enemy.filter(|&enemy| game.state[enemy].on_table());
    let mut clash =
        enemy.map_or_else(|| game.alone(unit), |enemy| game.clash(enemy, unit).reversed());
    clash.own.losses = lost;
    let Some((number, test)) = game.chart().test_for(triggers, &clash) else { return Ok(()) };
    let (needed, roll) = (test.check.needed(None, &clash), test.check.roll.size());
    let dice = blows::throw(game, unit, TEST, roll, umpire)?;
    let (margin, needs, why) = (needed.failure(dice.total()), needed.total as i16, needed.applied);
    umpire.tell(OwnEvent::Checked {
        unit,
        test: number as u8,
        dice,
        needs,
        why,
        fails_by: margin as u16,
    });
    if margin > 0 {
        let harm = game.chart().morale.tests[number].results.by(margin, &clash);
        aftermath::suffer(game, unit, harm, threat, umpire);
    }
    Ok(())
}

/// The same where no one enemy is the cause. A unit that gives ground does so from the nearest.
fn test_alone(
    game: &mut BookGame,
    unit: UnitId,
    trigger: Trigger,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let nearest = game.nearest_enemy(unit, game.centre(unit));
    let threat = nearest.map_or(game.state[unit].footprint.front(), |enemy| game.centre(enemy));
    test(game, unit, (trigger.when(true), 0), (None, threat), umpire)
}

/// Tests all who have seen a friend destroyed, and all who see them destroyed in turn.
#[inline]
pub(super) fn after_alarms(game: &mut BookGame, umpire: &mut Umpire) -> Result<(), Throw> {
    while game.chart().morale.triggers & Trigger::FriendLost.when(true) != 0
        && let Some(unit) = game.ids().find(|&unit| game.state[unit].alarmed)
    {
        game.state[unit].alarmed = false;
        test_alone(game, unit, Trigger::FriendLost, umpire)?;
    }
    Ok(())
}

/// As their turn begins, some `units` rally or lose a pin, and then take any test that is due.
pub(super) fn as_turn_begins(
    game: &mut BookGame,
    units: Range<u16>,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let chart = game.chart();
    let (has_rally, is_free) = (chart.morale.rally.is_some(), chart.rallies_freely);
    let tests = chart.morale.triggers & Trigger::Turn.when(true) != 0;
    for unit in units.map(UnitId) {
        if !has_rally {
            game.state[unit].pins = game.state[unit].pins.saturating_sub(1);
        } else if is_free && judge_rally(game, unit).is_ok() {
            rally(game, unit, umpire)?;
        }
        if tests {
            test_alone(game, unit, Trigger::Turn, umpire)?;
        }
    }
    after_alarms(game, umpire)
}

/// The strength that a rally would give back.
pub(super) fn restored(game: &BookGame, unit: UnitId) -> u8 {
    let restores = game.chart().morale.rally.as_ref().map_or(0, |rally| rally.restores);
    restores.min(game.profile(unit).full - game.state[unit].strength)
}

#[inline]
pub(super) fn judge_rally(game: &BookGame, unit: UnitId) -> Result<(), Refusal> {
    let body = &game.state[unit];
    game.refuse(
        STEADY,
        !body.on_table() || (body.shaken == 0 && body.pins == 0 && restored(game, unit) == 0),
    )?;
    game.refuse(FIGHTING, body.engaged)
}

/// The part of its use that a unit has lost by being shaken or pinned.
pub(super) fn impairment(game: &BookGame, unit: UnitId) -> f32 {
    let body = &game.state[unit];
    let pinned = 1.0 - activation::chance_to_move(game, unit) / (1.0 + PIN * f32::from(body.pins));
    if body.shaken > 0 { 1.0 } else { pinned * f32::from(body.pins > 0) }
}

pub(super) fn chance_to_rally(game: &BookGame, unit: UnitId) -> f32 {
    let rally = game.chart().morale.rally.as_ref();
    rally.map_or(0.0, |rally| rally.check.chance(rally.check.needed(None, &game.alone(unit))))
}

pub(super) fn rally(game: &mut BookGame, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
    let Some(rally) = &game.chart().morale.rally else { return Ok(()) };
    let (needed, roll) = (rally.check.needed(None, &game.alone(unit)), rally.check.roll.size());
    let dice = blows::throw(game, unit, RALLY, roll, umpire)?;
    let rallies = needed.failure(dice.total()) == 0;
    let restored = if rallies { restored(game, unit) } else { 0 };
    umpire.tell(OwnEvent::Rallied {
        unit,
        dice,
        needs: needed.total as i16,
        why: needed.applied,
        rallies,
        restored,
    });
    if rallies {
        game.pay_for_losses(unit, -i32::from(restored));
        let body = &mut game.state[unit];
        (body.own.shaken, body.own.cowed, body.own.pins) = (0, false, 0);
        body.strength += restored;
    }
    Ok(())
}
