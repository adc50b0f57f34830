//! Fills one rule set's own names into the keys of a scenario, for the schema and the comments of `new`.

use super::defaults::Defaults;
use super::keys::{Key, Kind, Takes};
use crate::Edition;

pub(crate) struct Vocabulary {
    pub(crate) edition: &'static Edition,
    pub(crate) types: Vec<&'static str>,
    /// The types that are not stores.
    pub(crate) troops: Vec<&'static str>,
    pub(crate) formations: Vec<&'static str>,
    /// Every key that was declared for a unit's strength. The edition uses one at most.
    pub(crate) size_keys: &'static [&'static str],
    pub(crate) passengers: bool,
}

impl Vocabulary {
    pub(crate) fn fill(&self, mut keys: Vec<Key>) -> Vec<Key> {
        if keys.iter().any(|key| matches!(key.takes.kind, Kind::Type(_))) {
            keys.retain(|key| match key.name {
                "carries" => self.passengers,
                name => !self.size_keys.contains(&name) || Some(name) == self.edition.size_key,
            });
            let formation = keys.iter_mut().find(|key| key.name == "formation");
            formation.into_iter().for_each(|key| key.takes.kind = choice(&self.formations));
        }
        keys.iter_mut().for_each(|key| self.fill_in(key.name, &mut key.takes));
        keys
    }

    fn fill_in(&self, name: &str, takes: &mut Takes) {
        match (name, &mut takes.kind) {
            ("rules", kind) => *kind = choice(&[self.edition.name]),
            ("like", kind) => *kind = choice(&self.troops),
            ("type", Kind::Type(names)) => names.clone_from(&self.types),
            (_, Kind::Type(names)) if names.is_empty() => names.clone_from(&self.troops),
            (_, Kind::Tables(defaults)) => *defaults = Defaults::of(self.edition),
            (_, Kind::List(item) | Kind::OneOrMore(item)) => self.fill_in(name, item),
            (_, Kind::Table(keys)) => *keys = self.fill(std::mem::take(keys)),
            _ => {}
        }
    }
}

fn choice(names: &[&'static str]) -> Kind {
    Kind::Choice(names.into(), Vec::new())
}
