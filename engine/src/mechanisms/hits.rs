//! A handful of dice that are counted for hits.

use crate::{Dice, Throw};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;

/// The faces of the largest die.
pub(crate) const MOST_SIDES: u8 = 20;

/// How some dice fell, in no order. In JSON it is a list of their faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<u8>", into = "Vec<u8>")]
pub struct Faces([u8; MOST_SIDES as usize]);

impl Faces {
    /// Makes a throw.
    #[inline]
    pub(crate) fn throw(dice: &mut dyn Dice, throw: Throw) -> Result<Self, Throw> {
        let faces = &mut [0; u8::MAX as usize][..throw.dice.into()];
        dice.roll(throw, faces)?;
        Ok(Self::of(faces))
    }

    #[inline]
    fn of(faces: &[u8]) -> Self {
        let mut tally = Self::default();
        for &face in faces {
            let count = &mut tally.0[usize::from(face.clamp(1, MOST_SIDES)) - 1];
            *count = count.saturating_add(1);
        }
        tally
    }

    /// How many dice show one of these faces.
    #[inline]
    pub fn count(&self, faces: RangeInclusive<u8>) -> u8 {
        let counts = (1..).zip(self.0).filter(|(face, _)| faces.contains(face));
        counts.fold(0, |sum, (_, count)| sum.saturating_add(count))
    }

    /// Their sum.
    #[inline]
    pub fn total(&self) -> i32 {
        (1..).zip(self.0).map(|(face, count)| face * i32::from(count)).sum()
    }
}

impl From<Vec<u8>> for Faces {
    fn from(faces: Vec<u8>) -> Self {
        Self::of(&faces)
    }
}

impl From<Faces> for Vec<u8> {
    fn from(Faces(counts): Faces) -> Self {
        let faces = (1..=MOST_SIDES).zip(counts).rev();
        faces.flat_map(|(face, count)| std::iter::repeat_n(face, count.into())).collect()
    }
}

/// The highest first.
impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(Vec::from(*self).iter().map(u8::to_string)).join(" "))
    }
}

/// The chance that none of so many dice hits.
#[inline]
pub(crate) fn none_of(dice: u8, hit: f64) -> f64 {
    (0..dice).fold(1.0, |chance, _| chance * (1.0 - hit))
}

/// The chance of each number of hits, from none to one for every die.
#[inline]
pub(crate) fn binomial(dice: u8, hit: f64) -> impl Iterator<Item = f64> {
    let mut chance = none_of(dice, hit);
    (0..=dice).map(move |hits| {
        if hit >= 1.0 {
            return f64::from(hits == dice);
        }
        let next = chance * f64::from(dice - hits) / (f64::from(hits) + 1.0) * hit / (1.0 - hit);
        std::mem::replace(&mut chance, next)
    })
}

/// The chance of each sum of two counts, given the chance of each value of either.
pub(crate) fn together(first: &[f64], second: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; first.len() + second.len() - 1];
    for (one, chance) in first.iter().enumerate() {
        sums[one..].iter_mut().zip(second).for_each(|(sum, other)| *sum += chance * other);
    }
    sums
}
