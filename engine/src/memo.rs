//! Remembers the latest answers of a pure function, for each thread apart.
//!
//! Search asks the same questions of the same ground again and again. A key holds the whole question,
//! so a memo changes nothing but the time.

use crate::geometry::Point;
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Room for `N` answers to questions of `K` words. Keep one in a `thread_local!`.
pub(crate) struct Memo<V, const K: usize, const N: usize>([Slot<V, K>; N]);

type Slot<V, const K: usize> = Cell<Option<([u64; K], V)>>;

impl<V: Copy, const K: usize, const N: usize> Memo<V, K, N> {
    pub(crate) const fn new() -> Self {
        Self([const { Cell::new(None) }; N])
    }

    #[inline]
    pub(crate) fn get_or(&self, key: [u64; K], answer: impl FnOnce() -> V) -> V {
        let mix = |hash: u64, word: &u64| {
            (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let slot = &self.0[(key.iter().fold(0, mix) >> 48) as usize % N];
        match slot.get() {
            Some((known, value)) if known.iter().zip(key).all(|(&a, b)| a == b) => value,
            _ => {
                let value = answer();
                slot.set(Some((key, value)));
                value
            }
        }
    }
}

/// A number for a new table, by which keys tell it from any other.
pub(crate) fn next_serial() -> u64 {
    static TABLES: AtomicU64 = AtomicU64::new(0);
    TABLES.fetch_add(1, Relaxed)
}

/// A point as one word of a key.
#[inline]
pub(crate) fn word(point: Point) -> u64 {
    u64::from(point.x as u32) << 32 | u64::from(point.y as u32)
}
