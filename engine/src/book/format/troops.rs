//! `[troops]`, `[usual]` and `[numbers]`: the types, and every number that a scenario may change.

use super::glossary::{Trait, Traits};
use super::losses::Counting;
use crate::battlefield::{Formation, MOST_STRENGTH, UnitType};
use crate::book::intern;
use crate::scenario::values::{choice, text, whole};
use crate::scenario::{Field, Given, Sheet};
use crate::{Arm, Symbol, TableValues, names};
use std::collections::BTreeMap;

pub(super) const MOST_TYPES: usize = 40;
pub(super) const MOST_TAGS: usize = 32;
const MOST_NUMBERS: usize = 32;
const LONGEST_WORD: usize = 40;

/// Their places in this list are part of the record format.
pub(in crate::book) const FORMATIONS: &[Formation] = {
    use Formation::*;
    &[Closed, Open, Square, Column, Line, Mass]
};

pub(super) const ARMS: [(&str, Arm); 5] = [
    ("foot", Arm::Foot),
    ("horse", Arm::Horse),
    ("gun", Arm::Gun),
    ("armour", Arm::Armour),
    ("carrier", Arm::Carrier),
];

/// A type of troops.
#[derive(Clone, Copy, Debug)]
pub struct Troop {
    pub(in crate::book) name: &'static str,
    pub(in crate::book) arm: Arm,
    /// The usual strength of a unit.
    pub(in crate::book) size: u8,
    /// Its usual one first.
    pub(in crate::book) formations: &'static [Formation],
    pub(in crate::book) symbol: Option<Symbol>,
    pub(in crate::book) tags: &'static str,
    /// Its type, its tags and its arm.
    pub(super) traits: Traits,
}

impl Troop {
    pub(in crate::book) fn arm_name(&self) -> &'static str {
        ARMS.iter().find(|&&(_, arm)| arm == self.arm).map_or("", |&(name, _)| name)
    }

    pub(super) fn as_type(&self, number: u8) -> UnitType<Self> {
        UnitType { name: self.name.into(), title: self.name.replace('-', " "), like: *self, number }
    }
}

type Numbers = BTreeMap<String, Given<f64>>;

/// All that a book says of its troops.
pub(super) struct Muster {
    pub(super) counting: Counting,
    pub(super) troops: Vec<Troop>,
    /// The name of each, as the file has it.
    pub(super) names: Vec<Given<String>>,
    pub(super) tags: Vec<String>,
    /// Each with its table and key. A type has a table for each formation, called `TYPE:FORMATION`.
    pub(super) numbers: Vec<(String, String, Given<f64>)>,
    /// The order of the numbers, where a scenario gives a row of them.
    pub(super) columns: Vec<&'static str>,
    /// No type or tag was lost to a fault.
    pub(super) is_whole: bool,
}

/// A name that conditions can use: one word, which means nothing else.
pub(super) fn word(given: &Given<String>, is_taken: impl Fn(&str) -> bool) -> Option<String> {
    let word = names::fold(given.get()?);
    let is_plain = (1..=LONGEST_WORD).contains(&word.len())
        && word.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
    let is_taken = word == "not" || Trait::named().any(|(name, _)| name == word) || is_taken(&word);
    given.faults([
        (!is_plain, "such a name is up to 40 letters, digits and hyphens"),
        (is_taken, &format!("`{word}` already means something else here; choose another name")),
    ]);
    (is_plain && !is_taken).then_some(word)
}

/// The rest of a table, and what it marks as `reconstructed`.
fn numbers(sheet: &mut Sheet) -> Numbers {
    let marked = sheet.key("reconstructed").entries(MOST_NUMBERS, "numbers");
    let mut numbers = Numbers::new();
    for (key, field) in sheet.rest(MOST_NUMBERS, "numbers").into_iter().chain(marked) {
        let name = names::fold(&key.or(String::new())).replace('-', "_");
        let is_plain = (1..=LONGEST_WORD).contains(&name.len())
            && name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let is_no_number = field.toml().is_some_and(|toml| toml.is_array() || toml.is_table())
            || field
                .toml()
                .and_then(|toml| toml.as_str())
                .is_some_and(|it| it.starts_with(char::is_alphabetic));
        if is_no_number && sheet.suggest(&key) {
            continue;
        }
        key.faults([
            (!is_plain, "a number's name is a word of up to 40 letters, digits and underscores"),
            (
                super::amount::Tally::NAMES.iter().any(|it| it.0 == name),
                "that name is kept for a count made in play; choose another",
            ),
            (numbers.insert(name, field.number()).is_some(), "this number is given twice"),
        ]);
    }
    numbers
}

impl Muster {
    /// A book that counts in `steps` has units of that strength.
    pub(super) fn read(book: &mut Sheet, (counting, steps): (Counting, usize)) -> Self {
        let usual = book.key("usual").table(numbers);
        let field = book.need("troops");
        let entries = field.entries(MOST_TYPES, "types of troops");
        let (troops, names, tags, all, columns) = Default::default();
        let mut muster =
            Self { counting, troops, names, tags, numbers: all, columns, is_whole: true };
        let types =
            Vec::from_iter(entries.iter().filter_map(|(name, _)| Some(names::fold(name.get()?))));
        for (name, field) in entries {
            let is_taken = |word: &str| muster.troops.iter().any(|troop| troop.name == word);
            // A type may be called after its arm or formation, and then has the word to itself.
            let plain = name
                .get()
                .map(|it| names::fold(it))
                .filter(|it| Trait::is_a_kind(it) && !is_taken(it));
            match plain.or_else(|| word(&name, is_taken)) {
                Some(own) => {
                    field.table(|sheet| muster.enrol((&own, name), sheet, (&usual, &types, steps)))
                }
                None => muster.is_whole = false,
            }
        }
        for (name, field) in book.key("numbers").entries(MOST_NUMBERS, "tables of numbers") {
            let Some(table) = word(&name, |it| {
                ["points", "target", "enemy"].contains(&it) || types.iter().any(|own| own == it)
            }) else {
                continue;
            };
            let own = field.table(numbers).into_iter();
            muster.numbers.extend(own.map(|(key, number)| (table.clone(), key, number)));
        }
        let known =
            Vec::from_iter(muster.numbers.iter().filter(|it| it.0.contains(':')).map(|it| &it.1));
        for column in book.key("columns").items(MOST_NUMBERS, "columns") {
            let column = column.read(text()).choose("number", known.iter().map(|&it| (it, it)));
            muster.columns.extend(column.map(|column| intern::text(column)));
        }
        muster.is_whole &= field.is_sound();
        muster
    }

    fn enrol(
        &mut self,
        (name, given): (&str, Given<String>),
        sheet: &mut Sheet,
        (usual, types, steps): (&Numbers, &[String], usize),
    ) {
        let arm = sheet.key("arm").read(choice("arm", ARMS)).or(Arm::Foot);
        let (mut traits, mut tags) =
            (Trait::of_type(self.troops.len()) | Trait::of_arm(arm), Vec::new());
        for tag in sheet.key("tags").items(MOST_TAGS, "tags") {
            let Some(own) = word(&tag.read(text()), |it| types.iter().any(|own| own == it)) else {
                continue;
            };
            let number =
                self.tags.iter().position(|known| *known == own).unwrap_or(self.tags.len());
            if number == MOST_TAGS {
                tag.fault(format_args!("the limit is {MOST_TAGS} tags"));
                continue;
            }
            self.tags.extend((number == self.tags.len()).then(|| own.clone()));
            traits |= Trait::of_tag(number);
            tags.push(own);
        }
        let size = sheet.key("size").read(whole(1..=MOST_STRENGTH));
        size.faults([(
            size.is_given() && steps > 0,
            "a unit has one of each of the `steps`; remove this",
        )]);
        let is_one =
            matches!(arm, Arm::Gun | Arm::Armour | Arm::Carrier) && self.counting.has_ranks();
        let size = if steps > 0 { steps as u8 } else { size.or(if is_one { 1 } else { 8 }) };
        let symbols = [("machine-gun", Symbol::MachineGun), ("truck", Symbol::Truck)];
        let symbol = sheet.key("symbol").read(choice("symbol", symbols)).get().copied();
        let points = Some(sheet.key("points").number()).filter(Given::is_given);
        let points =
            points.or(usual.get("points").cloned()).unwrap_or_else(|| given.standing_for(1.0));
        self.numbers.push(("points".into(), name.into(), points));

        let formations = sheet.key("formations");
        let own = numbers(sheet);
        let formations = self.rows(name, &formations, [usual, &own]);
        let tags = intern::text(&tags.join(", "));
        self.troops.push(Troop {
            name: intern::text(name),
            arm,
            size,
            formations,
            symbol,
            tags,
            traits,
        });
        self.names.push(given);
    }

    /// Gives a type a table for each formation, which begins with the numbers that are `common` to all.
    fn rows(&mut self, name: &str, field: &Field, common: [&Numbers; 2]) -> &'static [Formation] {
        let mut rows = Vec::new();
        let mut add = |word: Given<String>, own: Numbers| {
            let formation = word.choose("formation", Formation::named(FORMATIONS));
            word.faults([(
                rows.iter().any(|(other, _)| Some(*other) == formation),
                "this formation is given twice",
            )]);
            rows.extend(formation.map(|formation| (formation, own)));
        };
        if field.toml().is_some_and(|toml| toml.is_table()) {
            let entries = field.entries(FORMATIONS.len(), "formations");
            entries.into_iter().for_each(|(word, own)| add(word, own.table(numbers)));
        } else {
            let items = field.items(FORMATIONS.len(), "formations");
            items.iter().for_each(|word| add(word.read(text()), Numbers::new()));
        }
        if rows.is_empty() {
            rows.push((Formation::Line, Numbers::new()));
        }
        for (formation, own) in &rows {
            let all = common.into_iter().chain([own]).flatten().filter(|(key, _)| *key != "points");
            let table = format!("{name}:{}", formation.name());
            let all = BTreeMap::from_iter(all).into_iter();
            self.numbers
                .extend(all.map(|(key, number)| (table.clone(), key.clone(), number.clone())));
        }
        intern::formations(&Vec::from_iter(rows.iter().map(|&(formation, _)| formation)))
    }
}

/// A book's numbers, in the form that [`Edition::tables`](crate::Edition::tables) has.
pub(super) fn written(values: &TableValues) -> String {
    let marked =
        values.iter().map(|(table, numbers)| (table, BTreeMap::from([("source", numbers)])));
    toml::to_string(&BTreeMap::from_iter(marked)).unwrap_or_default()
}
