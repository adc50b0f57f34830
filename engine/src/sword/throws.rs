//! Throwing dice and turning cards.

use super::event::{OwnEvent, Test};
use super::parts::{Sword, Umpire};
use super::state::Phase;
use crate::mechanisms::handful::MOST_DICE;
use crate::{Card, Deck, Purpose, Throw, UnitId};

pub(super) const ACTION: Purpose = Purpose::new(1, "who acts");
pub(super) const CASUALTY: Purpose = Purpose::new(2, "a casualty").casualty();
pub(super) const MOVEMENT: Purpose = Purpose::new(3, "movement");
pub(super) const FIRE: Purpose = Purpose::new(4, "fire");
pub(super) const MELEE: Purpose = Purpose::new(5, "close combat").duel();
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

/// Throws one die for each of `faces`.
#[inline]
pub(super) fn roll(
    game: &mut Sword,
    unit: UnitId,
    purpose: Purpose,
    sides: u8,
    faces: &mut [u8],
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    umpire.dice.roll(game.next_throw(unit, purpose, sides, faces.len() as u8), faces)
}

/// The total of up to [`MOST_DICE`] dice.
pub(super) fn sum(
    game: &mut Sword,
    unit: UnitId,
    purpose: Purpose,
    (dice, sides): (u8, u8),
    umpire: &mut Umpire,
) -> Result<u8, Throw> {
    let faces = &mut [0; MOST_DICE][..dice.into()];
    roll(game, unit, purpose, sides, faces, umpire).map(|()| faces.iter().sum())
}

/// One of `count` things, from 0. No die is thrown for a choice of one.
pub(super) fn pick(
    game: &mut Sword,
    unit: UnitId,
    count: u8,
    umpire: &mut Umpire,
) -> Result<u8, Throw> {
    if count > 1 { Ok(sum(game, unit, VICTIM, (1, count), umpire)? - 1) } else { Ok(0) }
}

/// Takes a test, and says whether it was passed.
pub(super) fn test(
    game: &mut Sword,
    unit: UnitId,
    test: Test,
    needs: i8,
    umpire: &mut Umpire,
) -> Result<bool, Throw> {
    let dice = match test {
        Test::Critical | Test::Major => (2, 6),
        Test::Steam => (1, game.chart().boats.fuel_die),
        _ => (1, 6),
    };
    let thrown = sum(game, unit, test.purpose(), dice, umpire)?;
    let passed = match test {
        Test::Sabotage | Test::Repair => thrown as i8 >= needs,
        _ => thrown as i8 <= needs,
    };
    umpire.tell(OwnEvent::Tested { unit, test, thrown, needs, passed });
    Ok(passed)
}

pub(super) fn full_deck(game: &Sword) -> Deck {
    if game.chart().house.joker { Deck::TWO_PACKS_AND_JOKER } else { Deck::ONE_PACK }
}

/// Turns one card. A joker reshuffles the deck, and ends a phase (14).
#[inline]
pub(super) fn turn_card(
    game: &mut Sword,
    purpose: Purpose,
    umpire: &mut Umpire,
) -> Result<Option<Card>, Throw> {
    let (full, turn, play) = (full_deck(game), game.state.turn, &mut game.state.play);
    let throw = Throw::new(purpose, turn, play.card, Card::JOKER.face());
    let throw = Throw { count: play.draws, card: true, side: game.fixed.red, ..throw };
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
    game: &mut Sword,
    purpose: Purpose,
    umpire: &mut Umpire,
) -> Result<Card, Throw> {
    loop {
        if let Some(card) = turn_card(game, purpose, umpire)? {
            return Ok(card);
        }
    }
}
