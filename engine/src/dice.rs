//! Chance, which always comes from outside the game.
//!
//! A state holds no generator, so no clone of it can foresee a roll.

use crate::rng::{derive_seed, scale};
use crate::{Card, Deck, Side, UnitId};
use std::fmt;

/// Why dice are thrown. A rule set numbers its own purposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purpose {
    code: u8,
    text: &'static str,
    casualty: bool,
    duel: bool,
    to_ten: bool,
    from_a_bag: bool,
}

impl Purpose {
    /// `code` feeds seeded dice, so it must never change; `text` completes "a throw for…".
    pub const fn new(code: u8, text: &'static str) -> Self {
        Self { code, text, casualty: false, duel: false, to_ten: false, from_a_bag: false }
    }

    /// The same, for a card that says whether a hit kills or wounds.
    pub const fn casualty(self) -> Self {
        Self { casualty: true, ..self }
    }

    /// Whether it is for such a card.
    pub fn is_casualty(self) -> bool {
        self.casualty
    }

    /// The same, for one figure's die in a fight that takes a great many, one after another.
    pub const fn duel(self) -> Self {
        Self { duel: true, ..self }
    }

    /// Whether it is for such a die.
    pub fn is_duel(self) -> bool {
        self.duel
    }

    /// The same, where a D10 is read from 1 to 10, and not from 0 to 9.
    pub const fn to_ten(self) -> Self {
        Self { to_ten: true, ..self }
    }

    /// Whether it is read so.
    pub fn is_read_to_ten(self) -> bool {
        self.to_ten
    }

    /// The same, where each face stands for a token in a bag.
    pub const fn drawn(self) -> Self {
        Self { from_a_bag: true, ..self }
    }

    /// Whether it is for such a token.
    pub fn is_drawn(self) -> bool {
        self.from_a_bag
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}

/// A request for a handful of like dice, or for one card. No two throws in a game are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Throw {
    /// What it decides.
    pub purpose: Purpose,
    /// The turn in which it falls.
    pub turn: u16,
    /// The side that throws.
    pub side: Side,
    /// The unit whose fate it decides, if any.
    pub unit: Option<UnitId>,
    /// Tells apart throws that agree in all the above.
    pub count: u16,
    /// How many dice.
    pub dice: u8,
    /// Each die reads from 1 to this.
    pub sides: u8,
    /// It is a [`Card`] that is wanted, and no die.
    pub card: bool,
    /// If the dice are counted for hits, each of this number or less is one.
    pub hits_on: Option<u8>,
    /// They are for the side arms of a unit that has just thrown for its other weapons.
    pub side_arms: bool,
    /// The number of the scenario's event that it is for, if any.
    pub event: Option<u8>,
    /// Nobody at the table may see it or know that it is made, so a program must make it.
    pub secret: bool,
}

impl Throw {
    /// One die.
    pub fn new(purpose: Purpose, turn: u16, side: Side, sides: u8) -> Self {
        Self {
            purpose,
            turn,
            side,
            unit: None,
            count: 0,
            dice: 1,
            sides,
            card: false,
            hits_on: None,
            side_arms: false,
            event: None,
            secret: false,
        }
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.card {
            write!(f, "a card for {}", self.purpose)
        } else {
            write!(f, "{}D{} for {}", self.dice, self.sides, self.purpose)
        }
    }
}

/// A source of throws.
pub trait Dice {
    /// Fills `faces`, one for each die. If it cannot, it hands back the throw that is needed.
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw>;

    /// Makes a throw of a single die.
    #[inline]
    fn roll_one(&mut self, throw: Throw) -> Result<u8, Throw> {
        let mut face = [0];
        self.roll(throw, &mut face)?;
        Ok(face[0])
    }

    /// Turns one of the cards that remain in `deck`, which is not empty.
    #[inline]
    fn draw(&mut self, throw: Throw, deck: &Deck) -> Result<Card, Throw> {
        let place = self.roll_one(Throw { sides: deck.left(), ..throw }).map_err(|_| throw)?;
        Ok(deck.nth(place - 1))
    }
}

/// Dice that follow from a seed and from what each throw is for, not from the order of throws.
/// Two games on one seed therefore keep sharing their luck after their orders differ.
#[derive(Clone, Copy, Debug)]
pub struct SeededDice(u64);

impl SeededDice {
    /// The dice that belong to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }
}

impl Dice for SeededDice {
    #[inline]
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw> {
        let key = u64::from(throw.turn) << 48
            | u64::from(throw.unit.map_or(u16::MAX, |unit| unit.0)) << 32
            | u64::from(throw.count) << 16
            | u64::from(throw.purpose.code) << 8
            | throw.side as u64;
        let mut bits = self.0;
        for face in faces {
            bits = derive_seed(bits, key);
            *face = 1 + scale(bits, throw.sides.into()) as u8;
        }
        Ok(())
    }
}

/// Dice read from a list: a test's, a record's, or those that a player has typed in so far.
///
/// When the list runs out, or its next face is not on the die or in the deck, the step stops and
/// reports the throw that it needs. Add the faces and try the step again, on a copy made before it.
#[derive(Clone, Debug)]
pub struct ScriptedDice<'a>(&'a [u8]);

impl<'a> ScriptedDice<'a> {
    /// Dice that show `faces` in order.
    pub fn new(faces: &'a [u8]) -> Self {
        Self(faces)
    }

    /// The faces not yet used.
    pub fn left(&self) -> &'a [u8] {
        self.0
    }
}

impl Dice for ScriptedDice<'_> {
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw> {
        let (next, rest) = self.0.split_at_checked(faces.len()).ok_or(throw)?;
        if !next.iter().all(|face| (1..=throw.sides).contains(face)) {
            return Err(throw);
        }
        faces.copy_from_slice(next);
        self.0 = rest;
        Ok(())
    }

    fn draw(&mut self, throw: Throw, deck: &Deck) -> Result<Card, Throw> {
        let (&face, rest) = self.0.split_first().ok_or(throw)?;
        let card = Card::from_face(face).filter(|&card| deck.copies(card) > 0).ok_or(throw)?;
        self.0 = rest;
        Ok(card)
    }
}

/// Passes throws on, and tells `watch` each face that comes up.
pub(crate) struct Watched<'a, D, F> {
    pub(crate) dice: &'a mut D,
    pub(crate) watch: F,
}

impl<D: Dice, F: FnMut(u8)> Dice for Watched<'_, D, F> {
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw> {
        self.dice.roll(throw, faces)?;
        faces.iter().copied().for_each(&mut self.watch);
        Ok(())
    }

    fn draw(&mut self, throw: Throw, deck: &Deck) -> Result<Card, Throw> {
        self.dice.draw(throw, deck).inspect(|card| (self.watch)(card.face()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn throw(turn: u16) -> Throw {
        Throw::new(Purpose::new(1, "a test"), turn, Side::First, 6)
    }

    #[test]
    fn a_seeded_throw_does_not_depend_on_earlier_ones() {
        let (mut forward, mut backward) = (SeededDice::new(9), SeededDice::new(9));
        let first: Vec<_> = (0..50).map(|turn| forward.roll_one(throw(turn))).collect();
        let mut second: Vec<_> = (0..50).rev().map(|turn| backward.roll_one(throw(turn))).collect();
        second.reverse();
        assert_eq!(first, second);
    }

    #[test]
    fn seeded_dice_are_fair_and_independent() {
        let mut pairs = [0.0_f64; 36];
        for seed in 0..36_000 {
            let face = |turn| SeededDice::new(seed).roll_one(throw(turn)).unwrap() as usize - 1;
            pairs[face(1) * 6 + face(2)] += 1.0;
        }
        let chi_squared: f64 = pairs.iter().map(|seen| (seen - 1000.0).powi(2) / 1000.0).sum();
        assert!(chi_squared < 66.6, "the 0.1% point for 35 degrees of freedom");
    }

    #[test]
    fn scripted_dice_ask_for_what_they_lack() {
        assert_eq!(ScriptedDice::new(&[]).roll_one(throw(1)), Err(throw(1)));
        assert_eq!(ScriptedDice::new(&[7]).roll_one(throw(1)), Err(throw(1)));
        assert_eq!(ScriptedDice::new(&[6]).roll_one(throw(1)), Ok(6));
    }
}
