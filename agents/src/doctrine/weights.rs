//! Doctrines as data: the weights file, checked.

use super::role::Role;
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
    /// The weights that a role has where its row gives none.
    #[serde(default)]
    every_role: BTreeMap<String, f32>,
    base: RawWeights,
    #[serde(default, alias = "by_cards")]
    by_dice: RawWeights,
    #[serde(default)]
    general: RawWeights,
    /// For each doctrine, what a term's weight is multiplied by in every role.
    #[serde(default)]
    stress: RawWeights,
    #[serde(default, alias = "stress_by_cards")]
    stress_by_dice: RawWeights,
    #[serde(default)]
    usual: Vec<Choice>,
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
    shape: Option<Shape>,
    add: RawWeights,
    #[serde(default, alias = "add_by_cards")]
    add_by_dice: RawWeights,
}

/// The doctrines of one file.
pub(crate) struct Book {
    pub(crate) styles: Vec<Style>,
    /// A side that is given no doctrine takes the first of these that fits.
    pub(super) usual: Vec<Choice>,
}

impl Book {
    pub(super) fn style(&self, name: &str) -> Option<&Style> {
        self.styles.iter().find(|style| style.name == name)
    }
}

/// A doctrine, and all that must hold for it to be a side's usual one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Choice {
    pub(super) doctrine: String,
    #[serde(default)]
    pub(super) when: Vec<Circumstance>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Circumstance {
    /// The side holds ground.
    Defends,
    /// It holds none, and the enemy does.
    Attacks,
    /// The enemy must march past it to an exit.
    BarsTheWay,
    /// Its warriors do not outweigh its drilled foot.
    Drilled,
    /// It is mostly skirmishers.
    Riflemen,
    /// It has infantry on its tanks.
    Riders,
    /// Dice say how far it moves.
    ByDice,
    /// It goes by the general school.
    General,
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
    /// The shape of its plan, unless the rules' own errands give it one.
    pub(crate) shape: Option<Shape>,
    /// For each [`School`].
    weights: [Weights; 3],
}

/// Which table of weights a side goes by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum School {
    #[default]
    Base,
    ByDice,
    General,
}

pub(super) type Weights = [Terms; Role::ALL.len()];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mission {
    Rescue,
    Prevent,
}

/// What a doctrine's plan looks like on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    Horns,
    Rush,
    Ambush,
    Line,
    Square,
    Column,
    Skirmish,
    Thrust,
    Riders,
    GunLine,
    Wedge,
    Elastic,
}

impl Style {
    #[inline]
    pub(super) fn weights(&self, school: School) -> &Weights {
        &self.weights[school as usize]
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
pub(crate) static BUILT_IN: LazyLock<Book> = LazyLock::new(|| {
    parse(&Source::new("doctrines.toml", include_str!("doctrines.toml")))
        .expect("tested to be sound")
});

pub(super) fn parse(source: &Source) -> Result<Book, Error> {
    let book: RawBook = source.toml()?;
    if book.format != FORMAT {
        return Err(Error::Invalid(format!(
            "this version of Sandtable reads doctrines of format {FORMAT}"
        )));
    }
    for name in book.stress.keys().chain(book.stress_by_dice.keys()) {
        if !book.doctrines.iter().any(|raw| raw.name == *name) {
            return Err(Error::Invalid(format!(
                "there is a stress for `{name}`, but no such doctrine"
            )));
        }
    }
    // A role that another table leaves out keeps its base.
    let [by_dice, general] = [book.by_dice, book.general].map(|mut table| {
        for (role, terms) in &book.base {
            if !table.keys().any(|own| names::fold(own) == names::fold(role)) {
                table.insert(role.clone(), terms.clone());
            }
        }
        table
    });
    let style = |raw: RawStyle| {
        let mut weights = [[Terms::default(); Role::ALL.len()]; 3];
        for (weights, base) in weights.iter_mut().zip([&book.base, &by_dice, &general]) {
            add(weights, base)?;
            for (term, &weight) in &book.every_role {
                let term = checked(term, weight, "every_role")?;
                let unset = weights.iter_mut().filter(|role| role[term] == 0.0);
                unset.for_each(|role| role[term] = weight);
            }
            add(weights, &raw.add)?;
        }
        add(&mut weights[1], &raw.add_by_dice)?;
        for (weights, table) in weights.iter_mut().zip([&book.stress, &book.stress_by_dice]) {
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
            shape: raw.shape,
            weights,
        })
    };
    let styles = book.doctrines.into_iter().map(style).collect::<Result<_, Error>>()?;
    let book = Book { styles, usual: book.usual };
    match book.usual.iter().find(|choice| book.style(&choice.doctrine).is_none()) {
        Some(Choice { doctrine, .. }) => Err(Error::Invalid(format!(
            "`usual` names `{doctrine}`, but there is no such doctrine"
        ))),
        None => Ok(book),
    }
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
