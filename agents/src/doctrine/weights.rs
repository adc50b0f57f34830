//! Doctrines as data: the weights file, checked.

use super::role::Role;
use super::situation::Family;
use super::terms::{Term, Terms};
use sandtable_engine::{DoctrineSettings, Error, Source, names};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const FORMAT: u32 = 1;
const HEAVIEST: f32 = DoctrineSettings::HEAVIEST;

type RawWeights = BTreeMap<String, BTreeMap<String, f32>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawBook {
    format: u32,
    base: RawWeights,
    #[serde(default)]
    by_cards: RawWeights,
    /// For each doctrine, what a term's weight is multiplied by in every role.
    #[serde(default)]
    stress: RawWeights,
    #[serde(default)]
    stress_by_cards: RawWeights,
    doctrines: Vec<RawStyle>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawStyle {
    name: String,
    about: String,
    needs: Vec<String>,
    army: Option<String>,
    mission: Option<Mission>,
    add: RawWeights,
    #[serde(default)]
    add_by_cards: RawWeights,
}

/// One doctrine.
#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub(crate) name: String,
    pub(crate) about: String,
    /// It suits a side that has troops in one of these roles.
    pub(super) needs: Vec<Role>,
    /// The army that it belongs to, if it suits no other.
    pub(super) army: Option<String>,
    /// It is about a rescue: making one, or preventing it.
    pub(super) mission: Option<Mission>,
    /// For play by turns, and for play by cards.
    weights: [Weights; 2],
}

pub(super) type Weights = [Terms; Role::ALL.len()];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mission {
    Rescue,
    Prevent,
}

impl Style {
    #[inline]
    pub(super) fn weights(&self, family: Family) -> &Weights {
        &self.weights[usize::from(family == Family::Carded)]
    }

    /// The same doctrine, with the weights that a scenario gives its side.
    pub(super) fn with(&self, settings: &DoctrineSettings) -> Self {
        let mut style = self.clone();
        for &([role, term], weight) in &settings.weights {
            style.weights.iter_mut().for_each(|weights| weights[role].0[term] = weight);
        }
        style
    }
}

/// The doctrines that come with Sandtable.
pub(crate) static BUILT_IN: LazyLock<Vec<Style>> = LazyLock::new(|| {
    parse(&Source::new("doctrines.toml", include_str!("doctrines.toml")))
        .expect("tested to be sound")
});

pub(super) fn parse(source: &Source) -> Result<Vec<Style>, Error> {
    let book: RawBook = source.toml()?;
    if book.format != FORMAT {
        return Err(Error::Invalid(format!(
            "this version of Sandtable reads doctrines of format {FORMAT}"
        )));
    }
    for name in book.stress.keys().chain(book.stress_by_cards.keys()) {
        if !book.doctrines.iter().any(|raw| raw.name == *name) {
            return Err(Error::Invalid(format!(
                "there is a stress for `{name}`, but no such doctrine"
            )));
        }
    }
    let style = |raw: RawStyle| {
        let mut weights = [[Terms::default(); Role::ALL.len()]; 2];
        for (weights, base) in weights.iter_mut().zip([&book.base, &book.by_cards]) {
            add(weights, base)?;
            add(weights, &raw.add)?;
        }
        add(&mut weights[1], &raw.add_by_cards)?;
        for (weights, table) in weights.iter_mut().zip([&book.stress, &book.stress_by_cards]) {
            for (term, &factor) in table.get(&raw.name).into_iter().flatten() {
                let term = checked(term, factor, &raw.name)?;
                weights.iter_mut().for_each(|role| role[term] *= factor);
            }
        }
        let needs = raw.needs.iter().map(|role| names::find("role", role, Role::ALL));
        Ok(Style {
            needs: needs.collect::<Result<_, _>>()?,
            army: raw.army,
            name: raw.name,
            about: raw.about,
            mission: raw.mission,
            weights,
        })
    };
    book.doctrines.into_iter().map(style).collect()
}

fn add(weights: &mut [Terms], raw: &RawWeights) -> Result<(), Error> {
    for (role, terms) in raw {
        let own = &mut weights[names::find("role", role, Role::ALL)? as usize];
        for (term, &weight) in terms {
            own[checked(term, weight, role)?] += weight;
        }
    }
    Ok(())
}

fn checked(term: &str, weight: f32, owner: &str) -> Result<Term, Error> {
    if !(-HEAVIEST..=HEAVIEST).contains(&weight) {
        let why = format!("the weight `{term}` of `{owner}` must be within ±{HEAVIEST}");
        return Err(Error::Invalid(why));
    }
    let exact = Term::ALL.iter().find(|(name, _)| *name == term).map(|&(_, term)| term);
    Ok(exact.map_or_else(|| names::find("weight", term, Term::ALL.iter().copied()), Ok)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scenarios_know_every_doctrine_role_and_term_by_its_place() {
        assert_eq!(
            Vec::from_iter(BUILT_IN.iter().map(|style| &style.name)),
            DoctrineSettings::DOCTRINES
        );
        assert_eq!(Role::ALL.map(|(name, _)| name), DoctrineSettings::ROLES);
        assert_eq!(
            Vec::from_iter(Term::ALL.iter().map(|&(name, _)| name)),
            DoctrineSettings::TERMS
        );
    }
}
