//! Reads a unit in a question about odds, which is written `TYPE[:FORMATION][*COUNT]`.

use super::{Battle, Enlisting, MOST_STRENGTH, UnitKeys};
use crate::scenario::MOST_UNITS;
use crate::{Edition, Error, names};

/// A type, with its stance and count if they were given.
type Queried<T, S> = (T, Option<S>, Option<u16>);

impl<R: Enlisting> Battle<R> {
    /// The type, the stance and the count that `text` gives. `stances` lists those that a type may
    /// take, and `what` is the rules' word for one.
    pub fn unit_in_query<S, I: IntoIterator<Item = (&'static str, S)>>(
        edition: &'static Edition,
        text: &str,
        what: &'static str,
        stances: impl FnOnce(R::Type) -> I,
    ) -> Result<Queried<R::Type, S>, Error> {
        let split = |text, mark| {
            str::split_once(text, mark).map_or((text, None), |(head, tail)| (head, Some(tail)))
        };
        let (kind, count) = split(text, '*');
        let (kind, stance) = split(kind, ':');
        let kind = names::find("unit type", kind, UnitKeys::<R>::troop_types(edition))?;
        let stance = stance.map(|name| names::find(what, name, stances(kind))).transpose()?;
        let (noun, most) =
            edition.size_key.map_or(("units", MOST_UNITS), |key| (key, MOST_STRENGTH.into()));
        let count = count.map(|count| {
            count.trim().parse().ok().filter(|count| (1..=most).contains(count)).ok_or_else(|| {
                let text = text.escape_debug();
                Error::Invalid(format!("in `{text}`, the count must be from 1 to {most} {noun}"))
            })
        });
        Ok((kind, stance, count.transpose()?))
    }
}
