//! Repeatable random numbers.
//!
//! Only the generator's raw output is borrowed. Ranges are derived here, because a library's
//! distributions may change between versions and one seed must always give one game.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// A seed for one `purpose` under `seed`, unrelated to those for other purposes.
#[inline]
pub fn derive_seed(seed: u64, purpose: u64) -> u64 {
    let first = |seed: u64| rand_xoshiro::SplitMix64::seed_from_u64(seed).next_u64();
    first(first(seed) ^ purpose)
}

/// Maps 64 random bits onto `0..bound`, with a bias below one part in 2^32.
#[inline]
pub(crate) fn scale(bits: u64, bound: u32) -> u32 {
    ((u128::from(bits) * u128::from(bound)) >> 64) as u32
}

/// The generator that agents, samples and generated battles draw from.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The stream that belongs to `seed`.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// An index into a list of `len` things; 0 if there are none.
    #[inline]
    pub fn below(&mut self, len: usize) -> usize {
        scale(self.bits(), len as u32) as usize
    }

    /// A number from 0 up to, but short of, 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// A whole number from `low` to `high` inclusive.
    pub(crate) fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1).max(1) as usize) as i32
    }

    /// True one time in `times`, and never if that is 0.
    pub(crate) fn one_in(&mut self, times: u32) -> bool {
        times > 0 && self.below(times as usize) == 0
    }

    /// One of `choices`, which is not empty.
    pub(crate) fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    /// One of `choices`, which is not empty, each as often as its `share`.
    pub(crate) fn weighted<'a, T>(&mut self, choices: &'a [T], share: impl Fn(&T) -> i32) -> &'a T {
        let mut left = self.between(1, choices.iter().map(&share).sum());
        let drawn = choices.iter().find(|choice| {
            left -= share(choice);
            left <= 0
        });
        drawn.unwrap_or(&choices[0])
    }
}
