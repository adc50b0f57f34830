//! Names and lists from books, kept for as long as the program runs, as those of the rule sets in Rust are.
//! Each is kept once, however often its book is read.

use crate::battlefield::Formation;
use std::collections::HashSet;
use std::hash::Hash;
use std::sync::{LazyLock, Mutex, PoisonError};

type Pool<T> = LazyLock<Mutex<HashSet<&'static T>>>;

fn keep<T: ?Sized + Eq + Hash>(pool: &Pool<T>, value: &T) -> &'static T
where
    Box<T>: for<'a> From<&'a T>,
{
    let mut pool = pool.lock().unwrap_or_else(PoisonError::into_inner);
    pool.get(value).copied().unwrap_or_else(|| {
        let kept = &*Box::leak(Box::from(value));
        pool.insert(kept);
        kept
    })
}

pub(super) fn text(text: &str) -> &'static str {
    static TEXTS: Pool<str> = LazyLock::new(Default::default);
    keep(&TEXTS, text)
}

pub(super) fn formations(formations: &[Formation]) -> &'static [Formation] {
    static LISTS: Pool<[Formation]> = LazyLock::new(Default::default);
    keep(&LISTS, formations)
}
