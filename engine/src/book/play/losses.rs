//! Turning pooled shares into strength removed.

use super::event::{Cause, OwnEvent};
use super::parts::{BookGame, BookRules, Umpire};
use super::transport;
use crate::battlefield::Placing;
use crate::book::format::{Kills, Trigger};
use crate::{Purpose, Throw, UnitId};

impl Cause {
    fn purpose(self) -> Purpose {
        match self {
            Self::Artillery => Purpose::new(1, "the remainder of artillery fire"),
            Self::Fire => Purpose::new(2, "the remainder of fire"),
            Self::Melee | Self::Rout => Purpose::new(3, "the remainder of a melee"),
            Self::Ambush => Purpose::new(4, "the remainder of an ambush"),
        }
    }
}

impl BookGame {
    /// Tells a unit's throw from its others this turn, in a book where it may have several for one purpose.
    #[inline]
    pub(super) fn count_for(&mut self, unit: UnitId) -> u16 {
        let (count, repeats) = (self.state[unit].throws, self.chart().repeats);
        self.state[unit].throws = count.wrapping_add(repeats.into());
        if repeats { count } else { 0 }
    }
}

/// The parts of a kill that wait to fall on a unit.
#[inline]
pub(super) fn pooled_on(game: &BookGame, target: UnitId) -> u64 {
    game.state.attacks.iter().filter(|a| a.at == target).map(|a| u64::from(a.share)).sum()
}

/// Lets every waiting attack fall, target by target in the order of first declaration.
pub(super) fn inflict(game: &mut BookGame, cause: Cause, umpire: &mut Umpire) -> Result<(), Throw> {
    let chart = game.chart();
    let counts = !chart.morale.tests.is_empty() || chart.has_winners();
    for index in 0..game.state.attacks.len() {
        let first = game.state.attacks[index];
        if first.share == 0 {
            continue;
        }
        let (unit, stands) = (first.at, game.state[first.at].strength);
        let Kills { sure, chance } = game.chart().kills(pooled_on(game, unit), stands);
        game.state.attacks.iter_mut().filter(|a| a.at == unit).for_each(|a| a.share = 0);
        let die = if chance > 0 {
            let count = if cause == Cause::Ambush { first.by.0 } else { game.count_for(unit) };
            let throw = Throw::new(cause.purpose(), game.state.turn, !game.side(unit), 100);
            Some(umpire.roll(Throw { unit: Some(unit), count, ..throw })?)
        } else {
            None
        };
        let lost = sure + u8::from(die.is_some_and(|die| die <= chance));
        umpire.tell(OwnEvent::Losses { unit, cause, sure, chance, die, lost, left: stands - lost });
        game.state.attacks[index].lost = if counts { lost } else { 0 };
        lose(game, unit, lost, umpire);
    }
    Ok(())
}

/// Removes strength, and gives the enemy its points.
pub(super) fn lose(game: &mut BookGame, unit: UnitId, stands: u8, umpire: &mut Umpire) {
    game.pay_for_losses(unit, stands.into());
    match game.state[unit].strength - stands {
        0 => destroy(game, unit, umpire),
        left => game.set_stands(unit, left),
    }
}

/// Its friends see it go, and any passenger must get down.
pub(super) fn destroy(game: &mut BookGame, unit: UnitId, umpire: &mut Umpire) {
    let (body, morale) = (game.state[unit], &game.chart().morale);
    let near = Some(morale.near)
        .filter(|_| morale.triggers & Trigger::FriendLost.when(body.on_table()) != 0);
    BookRules::remove(game, unit);
    for friend in game.ids_of(game.side(unit)).take(near.map_or(0, |_| usize::MAX)) {
        let there = &mut game.state[friend];
        there.own.alarmed |= there.on_table() && Some(there.footprint.gap(&body.footprint)) <= near;
    }
    if let Some(other) = body.lift {
        transport::part_from(game, other, body.footprint, umpire);
    }
}
