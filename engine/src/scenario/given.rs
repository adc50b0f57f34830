//! A value from a scenario file, with its place there.

use super::Place;
use crate::names;
use std::ops::{Deref, RangeInclusive};

/// What a file gave for a key. It derefs to its [`Place`], where a fault is reported.
///
/// It has no value if the key was left out, or could not be read. A value that was out of range is
/// the nearest that would do, and is not sound.
#[derive(Clone)]
pub struct Given<T> {
    pub(super) value: Option<T>,
    pub(super) written: bool,
    pub(super) place: Place,
}

impl<T> Deref for Given<T> {
    type Target = Place;

    fn deref(&self) -> &Place {
        &self.place
    }
}

impl<T> Given<T> {
    /// Whether the file has the key, whatever it says.
    pub fn is_given(&self) -> bool {
        self.written
    }

    /// Its value.
    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// A value that the file did not give, whose faults are reported here.
    pub(crate) fn standing_for<U>(&self, value: U) -> Given<U> {
        Given { value: Some(value), written: false, place: self.place.clone() }
    }

    /// A copy of its value, or else `usual`.
    pub fn or(&self, usual: T) -> T
    where
        T: Clone,
    {
        self.value.clone().unwrap_or(usual)
    }
}

impl<T> Given<Vec<T>> {
    /// The items of a list, which may have been left out.
    pub fn items(&self) -> &[T] {
        self.value.as_deref().unwrap_or_default()
    }
}

impl<T> Given<Vec<Given<T>>> {
    /// Those that could be read, each with its place.
    pub fn each(&self) -> impl Iterator<Item = (&T, &Place)> {
        self.items().iter().filter_map(|item| Some((item.get()?, &item.place)))
    }
}

impl Given<f64> {
    /// It as a whole number in a range, which may depend on other keys.
    pub fn whole<T: Copy + Into<i32> + TryFrom<i32>>(&self, range: RangeInclusive<T>) -> Option<T> {
        let (value, least, most) = (self.value?, (*range.start()).into(), (*range.end()).into());
        let (fit, key) = ((value as i32).min(most).max(least), self.key());
        if f64::from(fit) != value || least > most {
            self.fault(format_args!("`{key}` must be a whole number from {least} to {most}"));
        }
        T::try_from(fit).ok()
    }
}

impl Given<String> {
    /// The choice that it names. `what` says what kind of thing that is. A plain slip is reported,
    /// and taken for what it was meant to be.
    pub fn choose<N: AsRef<str>, T>(
        &self,
        what: &'static str,
        choices: impl IntoIterator<Item = (N, T)>,
    ) -> Option<T> {
        self.choose_among(what, choices, true)
    }

    /// The same, but unless the list is `whole`, a fault elsewhere may have cost it a choice, and an
    /// unknown name is not reported.
    pub fn choose_among<N: AsRef<str>, T>(
        &self,
        what: &'static str,
        choices: impl IntoIterator<Item = (N, T)>,
        whole: bool,
    ) -> Option<T> {
        let (word, mut choices) = (self.get()?, Vec::from_iter(choices));
        let unknown = match names::find(what, word, choices.iter().map(|(name, _)| name).zip(0..)) {
            Ok(index) => return Some(choices.swap_remove(index).1),
            Err(unknown) => unknown,
        };
        if !whole || self.is_overrun() {
            self.doubt();
            return None;
        }
        self.note(Some(self.span()), &unknown);
        let meant = unknown.nearest().filter(|meant| names::is_slip(word, meant));
        let choice = choices.into_iter().find(|(name, _)| Some(name.as_ref()) == meant);
        if choice.is_none() {
            self.doubt();
        }
        choice.map(|(_, value)| value)
    }
}
