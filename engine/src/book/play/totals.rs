//! Morale totals: after a fight each side multiplies what it has left by a die, and the lower retires.

use super::aftermath::threat_to;
use super::event::{Cause, OwnEvent};
use super::flight::fright_of;
use super::parts::{BookGame, Umpire};
use super::state::Attack;
use crate::book::format::{Chart, Row};
use crate::{Purpose, Side, Throw, UnitId};

const AFTER_FIRE: Purpose = Purpose::new(6, "morale after a fire fight");
const AFTER_MELEE: Purpose = Purpose::new(7, "morale after a melee");

/// The mark of an attack that counts in no comparison.
const NO_FIGHT: u16 = u16::MAX;

impl Chart {
    /// Whether troops retire for losing a fire fight. Those with a test under fire go by that instead,
    /// unless they fought others who have one and had none to take.
    #[inline]
    pub(super) fn heeds_fire_fight(
        &self,
        row: &Row,
        fights_its_like: bool,
        fright: Option<f64>,
    ) -> bool {
        (row.flight.is_none() || (fights_its_like && fright.is_none()))
            && !self.morale.totals.steadfast.has(row.traits)
    }

    /// The chances that the first of two morale values wins the comparison, and that it loses.
    pub(super) fn morale_odds(&self, ours: u32, theirs: u32) -> (f32, f32) {
        let multipliers = self.morale.totals.multipliers;
        let (low, high) = (u32::from(multipliers[0]), u32::from(multipliers[5]));
        let lows = multipliers.iter().filter(|&&m| u32::from(m) == low).count() as f32 / 6.0;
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

/// Judges each fight that the waiting attacks make up, if the book compares totals after their kind.
pub(super) fn compare(game: &mut BookGame, cause: Cause, umpire: &mut Umpire) -> Result<(), Throw> {
    let totals = &game.chart().morale.totals;
    if if cause == Cause::Melee { &totals.melee } else { &totals.fire }.is_none() {
        return Ok(());
    }
    group_into_fights(game);
    for fight in 0..game.state.attacks.len() as u16 {
        if game.state.attacks[usize::from(fight)].fight == fight {
            judge_fight(game, fight, cause, umpire)?;
        }
    }
    Ok(())
}

/// Whether fire can be part of a fire fight. The fire that a charge gives and takes is not: the
/// charge goes home, and morale is judged after the melee.
#[inline]
pub(super) fn in_fire_fight(game: &BookGame, attack: &Attack) -> bool {
    !game.state[attack.by].charged && !game.state[attack.at].charged
}

/// Whether a unit has given or taken a fire fight's fire with troops that have a test under fire.
#[inline]
pub(super) fn fights_testers(game: &BookGame, unit: UnitId) -> bool {
    game.state.attacks.iter().any(|a| {
        let enemy = if a.by == unit { a.at } else { a.by };
        (a.by == unit || a.at == unit) && game.row(enemy).flight.is_some() && in_fire_fight(game, a)
    })
}

/// Notes which fire counts, before anybody has run.
pub(super) fn mark_fire_fights(game: &mut BookGame) {
    for index in 0..game.state.attacks.len() {
        let counts = in_fire_fight(game, &game.state.attacks[index]);
        game.state.attacks[index].fight = if counts { 0 } else { NO_FIGHT };
    }
}

/// Gives the same number to all attacks that are linked through a common unit.
pub(super) fn group_into_fights(game: &mut BookGame) {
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
fn survived(game: &BookGame, unit: UnitId, fight: u16) -> bool {
    game.state[unit].holds_its_ground()
        && game.state.attacks.iter().any(|a| a.fight == fight && (a.by == unit || a.at == unit))
}

fn heeds_fire(game: &BookGame, unit: UnitId) -> bool {
    game.chart().heeds_fire_fight(game.row(unit), fights_testers(game, unit), fright_of(game, unit))
}

fn judge_fight(
    game: &mut BookGame,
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
        umpire.roll(Throw {
            unit: Some(leaders[side]),
            count: game.count_for(leaders[side]),
            ..throw
        })
    };
    let faces = [throw(Side::First)?, throw(Side::Second)?];
    let multiplier =
        |side| game.chart().morale.totals.multipliers[usize::from(faces[side]).clamp(1, 6) - 1];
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
