//! Turning pooled shares into stands removed (7).

use super::chart::{Chart, KILL, Remainders};
use super::event::{Cause, OwnEvent};
use super::parts::{Scruby, ScrubyRules, Umpire};
use crate::battlefield::Placing;
use crate::{Purpose, Throw, UnitId};

/// What a pool of shares does to a target: `sure` kills, and a `chance` in 100 of one more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kills {
    pub(super) sure: u8,
    pub(super) chance: u8,
}

impl Kills {
    #[inline]
    pub(super) fn mean(self) -> f32 {
        f32::from(self.sure) + f32::from(self.chance) * 0.01
    }

    /// Each number of kills that can come of it, with its probability.
    #[inline]
    pub(super) fn outcomes(self) -> impl Iterator<Item = (u8, f32)> + Clone {
        let more = f32::from(self.chance) * 0.01;
        [(self.sure, 1.0 - more), (self.sure + 1, more)].into_iter().filter(|&(_, odds)| odds > 0.0)
    }
}

impl Chart {
    /// What `share` parts of a kill do to a target of so many `stands`.
    #[inline]
    pub(super) fn kills(&self, share: u64, stands: u8) -> Kills {
        let kill = u64::from(KILL);
        let percent = match self.remainders {
            Remainders::Dice => (share * 100 + kill / 2) / kill,
            Remainders::Drop => share / kill * 100,
        };
        let percent = percent.min(u64::from(stands) * 100);
        Kills { sure: (percent / 100) as u8, chance: (percent % 100) as u8 }
    }
}

impl Cause {
    fn purpose(self) -> Purpose {
        match self {
            Self::Artillery => Purpose::new(1, "the remainder of artillery fire"),
            Self::Fire => Purpose::new(2, "the remainder of fire"),
            Self::Melee => Purpose::new(3, "the remainder of a melee"),
            Self::Ambush => Purpose::new(4, "the remainder of an ambush"),
        }
    }
}

/// The parts of a kill that wait to fall on a unit.
#[inline]
pub(super) fn pooled_on(game: &Scruby, target: UnitId) -> u64 {
    game.state.attacks.iter().filter(|a| a.at == target).map(|a| u64::from(a.share)).sum()
}

/// Lets every waiting attack fall, target by target in the order of first declaration.
pub(super) fn inflict(game: &mut Scruby, cause: Cause, umpire: &mut Umpire) -> Result<(), Throw> {
    for index in 0..game.state.attacks.len() {
        let first = game.state.attacks[index];
        if first.share == 0 {
            continue;
        }
        let (unit, stands) = (first.at, game.state[first.at].strength);
        let Kills { sure, chance } = game.fixed.chart.kills(pooled_on(game, unit), stands);
        game.state.attacks.iter_mut().filter(|a| a.at == unit).for_each(|a| a.share = 0);
        let throw = Throw {
            unit: Some(unit),
            count: if cause == Cause::Ambush { first.by.0 } else { 0 },
            ..Throw::new(cause.purpose(), game.state.turn, !game.side(unit), 100)
        };
        let die = if chance > 0 { Some(umpire.roll(throw)?) } else { None };
        let lost = sure + u8::from(die.is_some_and(|die| die <= chance));
        umpire.tell(OwnEvent::Losses { unit, cause, sure, chance, die, lost, left: stands - lost });
        lose(game, unit, lost);
    }
    Ok(())
}

/// Removes stands, and gives the enemy their points (21).
pub(super) fn lose(game: &mut Scruby, unit: UnitId, stands: u8) {
    game.pay_for_losses(unit, stands.into());
    match game.state[unit].strength - stands {
        0 => ScrubyRules::remove(game, unit),
        left => game.set_stands(unit, left),
    }
}
