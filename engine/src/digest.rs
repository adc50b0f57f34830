//! A running hash of orders and throws. Equal digests mean the same games.

use crate::geometry::Point;
use crate::rng::derive_seed;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A 64-bit hash, the same on every platform. It is written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Digest(u64);

impl Digest {
    /// Takes in one number.
    #[inline]
    pub fn add(&mut self, value: u64) {
        self.0 = derive_seed(self.0, value);
    }

    /// Takes in another digest.
    pub fn merge(&mut self, other: Self) {
        self.add(other.0);
    }

    pub(crate) fn add_point(&mut self, point: Point) {
        self.add(crate::memo::word(point));
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self).map_err(|_| "a digest is 16 hexadecimal digits")
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}
