//! Throwing dice and turning cards, and the odds of a movement throw.

use super::event::{OwnEvent, Test};
use super::parts::{Sword, Umpire};
use super::state::Phase;
use crate::geometry::Distance;
use crate::{Card, Deck, Purpose, Throw, UnitId};
use arrayvec::ArrayVec;
use std::sync::LazyLock;

/// The most D6 in one movement throw.
pub(super) const MOST_DICE: usize = 6;
const MOST_INCHES: usize = 6 * MOST_DICE;

pub(super) const ACTION: Purpose = Purpose::new(1, "who acts");
pub(super) const CASUALTY: Purpose = Purpose::new(2, "a casualty");
pub(super) const MOVEMENT: Purpose = Purpose::new(3, "movement");
pub(super) const FIRE: Purpose = Purpose::new(4, "fire");
pub(super) const MELEE: Purpose = Purpose::new(5, "close combat");
pub(super) const VICTIM: Purpose = Purpose::new(6, "which figure is hit");
pub(super) const SUPPLY: Purpose = Purpose::new(7, "ammunition");
pub(super) const GATE: Purpose = Purpose::new(8, "the gate");

impl Test {
    fn purpose(self) -> Purpose {
        let text = match self {
            Self::Obey => "moving with no leader",
            Self::Close => "closing",
            Self::Stand => "standing",
            Self::Rally => "rallying",
            Self::Critical => "critical morale",
            Self::Major => "major morale",
            Self::Unjam => "clearing a jam",
            Self::Steam => "steam",
            Self::Sabotage => "sabotage",
            Self::Repair => "a repair",
            Self::Smash => "smashing the gate",
        };
        Purpose::new(16 + self as u8, text)
    }
}

/// Some D6, less the highest few and perhaps the lowest. One die always remains.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handful {
    pub(super) dice: u8,
    pub(super) high: u8,
    pub(super) low: bool,
}

/// For one handful: the chance of each total or more, and the mean total.
type Spread = ([f32; MOST_INCHES + 1], Distance);

static SPREADS: LazyLock<[[[Spread; 2]; MOST_DICE]; MOST_DICE]> = LazyLock::new(|| {
    std::array::from_fn(|fewer| {
        std::array::from_fn(|high| {
            [false, true]
                .map(|low| Handful { dice: fewer as u8 + 1, high: high as u8, low }.count())
        })
    })
});

impl Handful {
    #[inline]
    pub(super) fn of(dice: u8) -> Self {
        Self { dice, high: 0, low: false }
    }

    #[inline]
    pub(super) fn less_highest(self) -> Self {
        Self { high: self.high + 1, ..self }
    }

    #[inline]
    pub(super) fn kept(self) -> u8 {
        self.dice.saturating_sub(self.high + u8::from(self.low)).max(1)
    }

    /// The total of the dice that are kept, from faces in rising order.
    #[inline]
    pub(super) fn total(self, sorted: &[u8]) -> u8 {
        let skipped = u8::from(self.low).min(self.dice - self.kept());
        sorted.iter().skip(skipped.into()).take(self.kept().into()).sum()
    }

    #[inline]
    pub(super) fn most(self) -> Distance {
        Distance::inches(6 * i32::from(self.kept()))
    }

    fn count(self) -> Spread {
        /// Tallies every throw that begins with `faces`, in rising order, by the `orders` that it can fall in.
        fn tally(
            handful: Handful,
            faces: &mut ArrayVec<u8, MOST_DICE>,
            orders: u32,
            ways: &mut [u32],
        ) {
            if faces.len() == usize::from(handful.dice) {
                return ways[usize::from(handful.total(faces))] += orders;
            }
            for face in faces.last().copied().unwrap_or(1)..=6 {
                faces.push(face);
                let alike = faces.iter().filter(|&&other| other == face).count();
                tally(handful, faces, orders * faces.len() as u32 / alike as u32, ways);
                faces.pop();
            }
        }
        let (all, mut ways) = (6_u32.pow(self.dice.into()), [0; MOST_INCHES + 1]);
        tally(self, &mut ArrayVec::new(), 1, &mut ways);
        let at_least: [f32; MOST_INCHES + 1] =
            std::array::from_fn(|total| ways[total..].iter().sum::<u32>() as f32 / all as f32);
        (at_least, Distance((100.0 * at_least[1..].iter().sum::<f32>()) as i32))
    }

    #[inline]
    fn spread(self) -> &'static Spread {
        let high = usize::from(self.high).min(MOST_DICE - 1);
        &SPREADS[usize::from(self.dice) - 1][high][usize::from(self.low)]
    }

    /// The chance that it covers `distance`.
    #[inline]
    pub(super) fn chance(self, distance: Distance) -> f32 {
        self.spread().0.get((distance.0.max(0) as usize).div_ceil(100)).copied().unwrap_or(0.0)
    }

    #[inline]
    pub(super) fn mean(self) -> Distance {
        self.spread().1
    }
}

/// The chance that a D6 is at most `needs`.
#[inline]
pub(super) fn chance_of(needs: i8) -> f32 {
    f32::from(needs.clamp(0, 6)) / 6.0
}

impl Sword {
    /// Throws one die for each of `faces`.
    #[inline]
    pub(super) fn roll(
        &mut self,
        unit: UnitId,
        purpose: Purpose,
        sides: u8,
        faces: &mut [u8],
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        umpire.dice.roll(self.next_throw(unit, purpose, sides, faces.len() as u8), faces)
    }

    /// The total of up to [`MOST_DICE`] dice.
    pub(super) fn sum(
        &mut self,
        unit: UnitId,
        purpose: Purpose,
        (dice, sides): (u8, u8),
        umpire: &mut Umpire,
    ) -> Result<u8, Throw> {
        let faces = &mut [0; MOST_DICE][..dice.into()];
        self.roll(unit, purpose, sides, faces, umpire).map(|()| faces.iter().sum())
    }

    /// One of `count` things, from 0. No die is thrown for a choice of one.
    pub(super) fn pick(
        &mut self,
        unit: UnitId,
        count: u8,
        umpire: &mut Umpire,
    ) -> Result<u8, Throw> {
        if count > 1 { Ok(self.sum(unit, VICTIM, (1, count), umpire)? - 1) } else { Ok(0) }
    }

    /// Takes a test, and says whether it was passed.
    pub(super) fn test(
        &mut self,
        unit: UnitId,
        test: Test,
        needs: i8,
        umpire: &mut Umpire,
    ) -> Result<bool, Throw> {
        let dice = match test {
            Test::Critical | Test::Major => (2, 6),
            Test::Steam => (1, self.chart().boats.fuel_die),
            _ => (1, 6),
        };
        let thrown = self.sum(unit, test.purpose(), dice, umpire)?;
        let passed = match test {
            Test::Sabotage | Test::Repair => thrown as i8 >= needs,
            _ => thrown as i8 <= needs,
        };
        umpire.tell(OwnEvent::Tested { unit, test, thrown, needs, passed });
        Ok(passed)
    }

    pub(super) fn full_deck(&self) -> Deck {
        if self.chart().house.joker { Deck::TWO_PACKS_AND_JOKER } else { Deck::ONE_PACK }
    }

    /// Turns one card. A joker reshuffles the deck, and ends a phase (14).
    #[inline]
    pub(super) fn turn_card(
        &mut self,
        purpose: Purpose,
        umpire: &mut Umpire,
    ) -> Result<Option<Card>, Throw> {
        let (full, turn, play) = (self.full_deck(), self.state.turn, &mut self.state.play);
        let throw = Throw::new(purpose, turn, play.card, Card::JOKER.face());
        let throw = Throw { count: play.draws, card: true, side: self.fixed.red, ..throw };
        let card = umpire.dice.draw(throw, &play.deck)?;
        play.draws = play.draws.wrapping_add(1);
        play.deck.take(card);
        if card == Card::JOKER || play.deck.left() == 0 {
            play.deck = full;
        }
        if card == Card::JOKER {
            play.joker = play.phase != Phase::Turnless;
            umpire.tell(OwnEvent::Joker { ends_phase: play.joker });
        }
        Ok(Some(card).filter(|&card| card != Card::JOKER))
    }

    /// Turns cards until one is not a joker.
    #[inline]
    pub(super) fn next_real_card(
        &mut self,
        purpose: Purpose,
        umpire: &mut Umpire,
    ) -> Result<Card, Throw> {
        loop {
            if let Some(card) = self.turn_card(purpose, umpire)? {
                return Ok(card);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_of_a_throw_are_those_counted_by_hand() {
        assert_eq!(Handful::of(2).chance(Distance(1050)), 3.0 / 36.0);
        assert_eq!(Handful::of(3).chance(Distance::inches(11)), 0.5);
        assert_eq!(Handful::of(2).less_highest().chance(Distance::inches(5)), 4.0 / 36.0);
        assert_eq!(
            Handful { low: true, ..Handful::of(2) }.chance(Distance::inches(6)),
            11.0 / 36.0
        );
        assert!((Handful::of(6).mean().0 - 2100).abs() <= 1);
    }
}
