//! A word of bits, stored as a list of their numbers.

use serde::{Deserialize, Deserializer, Serializer, de::Error};

/// The numbers of the bits that are set.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

pub(crate) fn serialize<S: Serializer>(bits: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(set_bits(*bits))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let numbers = Vec::<u32>::deserialize(deserializer)?;
    let bits = numbers.iter().try_fold(0, |bits, &bit| Some(bits | 1_u64.checked_shl(bit)?));
    bits.ok_or_else(|| D::Error::custom("there is no such place"))
}
