//! The streams of chance that one seed gives a game.

use crate::{Rng, SeededDice, Side, derive_seed};

/// All the chance in one game, from one seed. The dice and each side's agent get unrelated streams.
#[derive(Clone, Copy, Debug)]
pub struct Luck(u64);

impl Luck {
    /// The luck that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The dice.
    pub fn dice(self) -> SeededDice {
        SeededDice::new(derive_seed(self.0, 0))
    }

    /// The generator for one step. It owes nothing to earlier steps, so a resumed game plays on
    /// just as an unbroken one would.
    pub fn rng(self, side: Side, step: usize) -> Rng {
        Rng::new(derive_seed(derive_seed(self.0, 1 + side as u64), step as u64))
    }
}
