//! The words that say which units a rule is about. Each is one bit, so a unit is matched in a few sums.

use super::condition::Asks;
use super::losses::Counting;
use super::troops::{ARMS, FORMATIONS, MOST_TAGS, MOST_TYPES, Muster, Troop};
use crate::Arm;
use crate::battlefield::{Formation, Tables, UnitType};
use crate::book::intern;
use crate::scenario::Field;
use crate::scenario::values::text;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

/// A bit for each word that is true of a unit.
pub(in crate::book) type Traits = u128;

const FIRST_ARM: usize = MOST_TYPES + MOST_TAGS;
const FIRST_FORMATION: usize = FIRST_ARM + 8;
const FIRST_STATE: usize = FIRST_FORMATION + Formation::COUNT;
const FIRST_STEP: usize = FIRST_STATE + 16;
/// The most words and alternatives in one description.
const MOST_WORDS: usize = 16;

/// Something that can come to be true of a unit in play.
#[derive(Clone, Copy)]
pub(in crate::book) enum Trait {
    Shaken,
    Pinned,
    Moved,
    Fired,
    Charging,
    Attacking,
    Engaged,
    Outflanked,
    Weakened,
    Led,
    Supported,
}

impl Trait {
    const STATES: [&str; 11] = [
        "shaken",
        "pinned",
        "moved",
        "fired",
        "charging",
        "attacking",
        "engaged",
        "outflanked",
        "weakened",
        "led",
        "supported",
    ];

    /// Its bit, if it `holds`.
    #[inline]
    pub(in crate::book) fn when(self, holds: bool) -> Traits {
        Traits::from(holds) << (FIRST_STATE + self as usize)
    }

    #[inline]
    pub(in crate::book) fn bit(self) -> Traits {
        self.when(true)
    }

    pub(super) fn of_type(number: usize) -> Traits {
        1 << number
    }

    pub(super) fn of_tag(number: usize) -> Traits {
        1 << (MOST_TYPES + number)
    }

    pub(super) fn of_arm(arm: Arm) -> Traits {
        1 << (FIRST_ARM + arm as usize)
    }

    pub(super) fn of_formation(formation: Formation) -> Traits {
        1 << (FIRST_FORMATION + formation as usize)
    }

    #[inline]
    pub(in crate::book) fn of_step(number: usize) -> Traits {
        1 << (FIRST_STEP + number)
    }

    /// The words that every book has.
    pub(super) fn named() -> impl Iterator<Item = (&'static str, Traits)> {
        let arms = ARMS.into_iter().map(|(name, arm)| (name, Self::of_arm(arm)));
        let formations =
            Formation::named(FORMATIONS).map(|(name, it)| (name, Self::of_formation(it)));
        let states =
            Self::STATES.into_iter().zip(FIRST_STATE..).map(|(name, bit)| (name, 1 << bit));
        arms.chain(formations).chain(states).chain([("all", 0)])
    }

    /// Whether a word is that of an arm.
    pub(super) fn is_a_kind(word: &str) -> bool {
        ARMS.iter().any(|&(name, _)| name == word)
    }
}

/// Some units: those that have all the traits of any one term, and lack the others.
#[derive(Clone, Debug, Default)]
pub(in crate::book) struct Who {
    terms: Vec<[Traits; 2]>,
    /// As the book has it.
    pub(in crate::book) words: &'static str,
}

impl Who {
    pub(super) fn everyone() -> Self {
        Self { terms: vec![[0, 0]], words: "all" }
    }

    #[inline]
    pub(in crate::book) fn has(&self, traits: Traits) -> bool {
        self.terms.iter().any(|&[all, none]| traits & (all | none) == all && all & none == 0)
    }

    pub(super) fn speaks_of(&self, traits: Traits) -> bool {
        self.terms.iter().flatten().any(|bits| bits & traits != 0)
    }

    pub(in crate::book) fn is_nobody(&self) -> bool {
        self.terms.is_empty()
    }
}

/// A type in one formation.
pub(super) struct Line {
    /// The name of its table.
    pub(super) table: String,
    pub(super) kind: usize,
    pub(super) troop: Troop,
    pub(super) formation: Formation,
    pub(super) traits: Traits,
}

/// What the names in one book stand for, and which of them it has used.
pub(super) struct Glossary<'a> {
    pub(super) counting: Counting,
    pub(super) tables: &'a Tables,
    pub(super) types: &'a [UnitType<Troop>],
    pub(super) lines: Vec<Line>,
    pub(super) muster: &'a Muster,
    words: Vec<(String, Traits)>,
    /// Each number that a rule has named: `KEY` for a type's, and `TABLE.KEY` for any other.
    pub(super) used: RefCell<BTreeSet<String>>,
    pub(super) asks: Cell<Asks>,
}

impl<'a> Glossary<'a> {
    pub(super) fn new(
        (muster, steps): (&'a Muster, &[&'static str]),
        tables: &'a Tables,
        types: &'a [UnitType<Troop>],
    ) -> Self {
        let own = muster
            .troops
            .iter()
            .zip(0..)
            .map(|(it, number)| (it.name.into(), Trait::of_type(number)));
        let tags =
            muster.tags.iter().zip(0..).map(|(it, number)| (it.clone(), Trait::of_tag(number)));
        let steps = steps.iter().zip(0..).map(|(&it, number)| (it.into(), Trait::of_step(number)));
        let common = Trait::named().map(|(name, bit)| (name.into(), bit));
        let mut lines = Vec::new();
        for (kind, UnitType { name, like: troop, .. }) in types.iter().enumerate() {
            lines.extend(Formation::named(troop.formations).map(|(word, formation)| Line {
                table: format!("{name}:{word}"),
                kind,
                troop: *troop,
                formation,
                traits: troop.traits | Trait::of_formation(formation),
            }));
        }
        let words = own.chain(tags).chain(steps).chain(common).collect();
        let (used, asks) = Default::default();
        Self { counting: muster.counting, tables, types, lines, muster, words, used, asks }
    }

    /// Units in any state: a list of descriptions, such as `["charging horse", "not foot"]`.
    pub(super) fn units(&self, field: &Field) -> Who {
        let (mut terms, mut texts) = (Vec::new(), Vec::new());
        for item in field.items(MOST_WORDS, "descriptions") {
            let Some(text) = item.read(text()).get().cloned() else { continue };
            let words = Vec::from_iter(text.split_whitespace().take(MOST_WORDS + 1));
            let (mut term, mut is_denied) = ([0, 0], false);
            for word in &words {
                if word.eq_ignore_ascii_case("not") {
                    is_denied = !is_denied;
                    continue;
                }
                let known = self.words.iter().map(|(name, bit)| (name, *bit));
                let bit =
                    item.word(word).choose_among("word for troops", known, self.muster.is_whole);
                term[usize::from(std::mem::take(&mut is_denied))] |= bit.unwrap_or(0);
            }
            let is_bad = is_denied || !(1..=MOST_WORDS).contains(&words.len());
            item.faults([(
                is_bad,
                "describe troops in a few words, such as \"horse\" or \"foot not shaken\"",
            )]);
            let asks = self.asks.get();
            self.asks.set(Asks { traits: asks.traits | term[0] | term[1], ..asks });
            terms.push(term);
            texts.push(words.join(" ").to_lowercase());
        }
        Who { terms, words: intern::text(&texts.join(" or ")) }
    }

    /// The same for a rule that goes by type and formation alone. It is nobody unless given.
    pub(super) fn kinds(&self, field: &Field) -> Who {
        let who = self.units(field);
        let has_state = who.terms.iter().flatten().any(|bits| bits >> FIRST_STATE != 0);
        field.faults([(
            has_state,
            "this takes types, tags, arms and formations, and not what changes in play",
        )]);
        who
    }

    /// The same, but everyone unless given.
    pub(super) fn kinds_or_all(&self, field: &Field) -> Who {
        if field.is_given() { self.kinds(field) } else { Who::everyone() }
    }

    /// Each number of the types' that only the book's own rules know, with its value in each row.
    pub(super) fn own_numbers(&self) -> Vec<(&'static str, Vec<Option<f64>>)> {
        const KNOWN: [&str; 7] = ["move", "move_dice", "range", "deep", "wide", "width", "depth"];
        let own =
            self.muster.numbers.iter().filter(|it| it.0.contains(':') && !KNOWN.contains(&&*it.1));
        let mut own = Vec::from_iter(own);
        own.sort_by_key(|(.., number)| number.span().start);
        let mut seen = BTreeSet::new();
        let column = |key: &String| {
            let value = |line: &Line| self.tables.values().get(&line.table)?.get(key).copied();
            (intern::text(&key.replace('_', " ")), self.lines.iter().map(value).collect())
        };
        own.into_iter().filter(|it| seen.insert(&it.1)).map(|it| column(&it.1)).collect()
    }

    /// A number that no rule names is most likely a slip. Those of a book beneath `top` are let be.
    pub(super) fn report_unused(&self, muster: &Muster, top: usize) {
        let used = self.used.borrow();
        for (table, key, number) in muster.numbers.iter().filter(|it| it.0 != "points") {
            let name = if table.contains(':') { key.clone() } else { format!("{table}.{key}") };
            if !used.contains(&name) && number.span().start >= top {
                let known = used.iter().map(String::as_str).chain(["size", "points"]);
                let unknown = crate::names::find("number", &name, known.map(|it| (it, ()))).err();
                let nearest = unknown.as_ref().and_then(|it| it.nearest()).unwrap_or_default();
                number.fault(format_args!("no rule uses `{name}`; did you mean `{nearest}`?"));
            }
        }
    }
}
