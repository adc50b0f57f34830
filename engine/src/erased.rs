//! Dice and sinks with their types erased.
//!
//! [`Game::step`](crate::Game::step) is generic over both. A rule set hands them on as these, so that
//! its rules are compiled once, here, and not for every pair of types in every crate that steps.

use crate::{Card, Deck, Dice, Sink, Throw};

pub(crate) struct AnyDice<'a>(pub(crate) &'a mut dyn Dice);

impl Dice for AnyDice<'_> {
    #[inline]
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw> {
        self.0.roll(throw, faces)
    }

    #[inline]
    fn roll_one(&mut self, throw: Throw) -> Result<u8, Throw> {
        self.0.roll_one(throw)
    }

    #[inline]
    fn draw(&mut self, throw: Throw, deck: &Deck) -> Result<Card, Throw> {
        self.0.draw(throw, deck)
    }
}

pub(crate) struct AnySink<'a, E>(Option<&'a mut dyn Sink<E>>);

impl<'a, E> AnySink<'a, E> {
    #[inline]
    pub(crate) fn new(sink: &'a mut impl Sink<E>) -> Self {
        Self(if sink.listens() { Some(sink) } else { None })
    }
}

impl<E> Sink<E> for AnySink<'_, E> {
    #[inline]
    fn emit(&mut self, event: E) {
        if let Some(sink) = &mut self.0 {
            sink.emit(event);
        }
    }
}
