//! The numbers in force: a rule set's own, a scenario's in the place of some, and a record's over all.

use super::defaults::{Defaults, TableValues};
use super::file::{File, Form, Numbers, Table};
use super::{Given, Place};
use crate::geometry::Distance;
use crate::{Edition, names};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// A type of unit that a file may name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnitType<T> {
    /// As its tables are named.
    pub name: String,
    /// What players call it.
    pub title: String,
    /// The built-in type whose rules it follows, which may be itself.
    pub like: T,
    /// Its place among the built-in types, and then the scenario's.
    pub number: u8,
}

/// The numbers in force. One that is out of range is reported at its line, and read as the nearest
/// that would do.
pub struct Tables {
    defaults: Defaults,
    values: TableValues,
    places: BTreeMap<(String, String), Place>,
    root: Place,
}

impl Tables {
    /// A rule set's own numbers.
    pub fn of(edition: &Edition) -> Self {
        Self::built_in(edition, &Place::root())
    }

    /// The numbers that a rule book gives, each under its table and key.
    pub(crate) fn of_book<'a>(
        numbers: impl IntoIterator<Item = &'a (String, String, Given<f64>)>,
        root: &Place,
    ) -> Self {
        let mut tables = Self::built_in(&Edition::PLAIN, root);
        for (table, key, number) in numbers {
            tables.values.entry(table.clone()).or_default().insert(key.clone(), number.or(0.0));
            tables.places.insert((table.clone(), key.clone()), Place::clone(number));
        }
        tables
    }

    pub(crate) fn values(&self) -> &TableValues {
        &self.values
    }

    /// Reports a fault of the numbers as a whole.
    pub(crate) fn note(&self, message: impl ToString) {
        self.root.note(None, message);
    }

    pub(crate) fn built_in(edition: &Edition, root: &Place) -> Self {
        let defaults = Defaults::of(edition);
        let values = defaults.values().map_err(|fault| root.note(None, fault)).unwrap_or_default();
        Self { defaults, values, places: BTreeMap::new(), root: root.clone() }
    }

    /// Takes up a scenario's tables, and adds its `types`. Each is like one of those with these `names`,
    /// and has the tables that `copy` gives it. Says whether no type was lost to a fault.
    pub(crate) fn adopt<F: Form, T: Copy>(
        &mut self,
        file: &File<F>,
        (types, names): (&mut Vec<UnitType<T>>, &[&str]),
        copy: fn(&TableValues, &UnitType<T>, &str) -> TableValues,
    ) -> bool {
        let mut seen = BTreeSet::new();
        let fold = |name: &Given<String>| names::fold(name.get().map_or("", |name| name));
        for (name, _) in file.tables.items() {
            name.faults([(!seen.insert(fold(name)), "this table is given twice")]);
        }
        // The copies begin as the scenario has changed their originals.
        let (originals, copies): (Vec<_>, Vec<_>) =
            file.tables.items().iter().partition(|(name, _)| self.values.contains_key(&fold(name)));
        originals.into_iter().for_each(|(name, table)| self.replace(name, table, true));
        let (mut models, built_in) = (types.clone(), types.len());
        models.retain(|model| names.contains(&&*model.name));
        for (keys, _) in file.types.each() {
            let like =
                keys.like.choose("unit type", models.iter().map(|model| (&model.name, model)));
            let Some((title, model)) = keys.name.get().cloned().zip(like) else { continue };
            let own = UnitType {
                name: fold(&keys.name),
                title,
                like: model.like,
                number: types.len() as u8,
            };
            let added = copy(&self.values, &own, &model.name);
            if types.iter().any(|other| other.name == own.name)
                || added.keys().any(|name| self.values.contains_key(name))
            {
                keys.name.fault("a type or a table has this name already; choose another");
                continue;
            }
            self.values.extend(added.clone());
            self.set_keys(&Vec::from_iter(added.into_keys()), &keys.numbers);
            types.push(own);
        }
        let whole = file.types.is_sound()
            || file.types.get().is_some_and(|all| built_in + all.len() == types.len());
        copies.into_iter().for_each(|(name, table)| self.replace(name, table, whole));
        whole
    }

    /// Takes up the numbers that a record kept.
    pub(crate) fn restore(&mut self, stored: &TableValues) {
        for (name, entries) in stored {
            self.values.entry(name.clone()).or_default().extend(entries.clone());
        }
    }

    fn replace(&mut self, given: &Given<String>, table: &Given<Table>, whole: bool) {
        let name = given.choose_among("table", self.values.keys().map(|name| (name, name)), whole);
        let (name, row) = match (name.cloned(), table.get()) {
            (Some(name), Some(Table::Keys(numbers))) => return self.set_keys(&[name], numbers),
            (Some(name), Some(Table::Row(row))) => (name, row),
            _ => return,
        };
        let (table, count) = (&self.values[&name], row.len());
        let columns = self.defaults.columns_of(table);
        match columns.len() {
            0 => {
                let keys = Vec::from_iter(table.keys().cloned()).join(", ");
                given.fault(format!(
                    "`{name}` is no row of a chart; give its numbers by key: {keys}"
                ));
            }
            wanted if wanted != count => {
                let columns = columns.join(", ");
                given.fault(format!(
                    "the row `{name}` has {count} numbers, and needs {wanted}: {columns}"
                ));
            }
            _ => {
                columns.into_iter().zip(row).for_each(|(key, number)| self.set(&name, key, number))
            }
        }
    }

    /// Sets each key in all of these tables that have it.
    fn set_keys(&mut self, tables: &[String], numbers: &Numbers) {
        let known = BTreeSet::from_iter(
            tables.iter().flat_map(|name| self.values[name].clone().into_keys()),
        );
        let mut seen = BTreeSet::new();
        for (given, number) in numbers.items() {
            let Some(key) = given.choose("key", known.iter().map(|key| (key, key))) else {
                continue;
            };
            if seen.insert(key) {
                tables.iter().for_each(|table| self.set(table, key, number));
            } else {
                given.fault(format_args!("`{key}` is given twice"));
            }
        }
    }

    fn set(&mut self, table: &str, key: &str, number: &Given<f64>) {
        let slot = self.values.get_mut(table).and_then(|table| table.get_mut(key));
        if let Some((slot, &value)) = slot.zip(number.get()) {
            *slot = value;
            self.places.insert((table.to_owned(), key.to_owned()), Place::clone(number));
        }
    }

    fn fault(&self, table: &str, key: &str, rule: std::fmt::Arguments) {
        let message = format!("`{key}` in the table `{table}` {rule}");
        match self.places.get(&(table.to_owned(), key.to_owned())) {
            Some(place) => place.fault(message),
            None => self.root.note(None, message),
        }
    }

    /// Whether a table has a key.
    pub fn has(&self, table: &str, key: &str) -> bool {
        self.values.get(table).is_some_and(|table| table.contains_key(key))
    }

    /// A number in a range.
    pub fn number(&self, table: &str, key: &str, range: RangeInclusive<f64>) -> f64 {
        let value = self.values.get(table).and_then(|table| table.get(key)).copied();
        value.filter(|value| range.contains(value)).unwrap_or_else(|| {
            let (least, most) = range.into_inner();
            self.fault(table, key, format_args!("must be from {least} to {most}"));
            value.unwrap_or(least).max(least).min(most)
        })
    }

    /// A whole number in a range.
    pub fn whole<T>(&self, table: &str, key: &str, range: RangeInclusive<T>) -> T
    where
        T: Copy + Into<f64> + TryFrom<i64>,
    {
        let (least, most) = range.into_inner();
        let value = self.number(table, key, least.into()..=most.into());
        if value.fract() != 0.0 {
            self.fault(table, key, format_args!("must be a whole number"));
        }
        T::try_from(value as i64).unwrap_or(least)
    }

    /// A length, whose range is in inches.
    pub fn distance(&self, table: &str, key: &str, range: RangeInclusive<f64>) -> Distance {
        Distance::from_inches(self.number(table, key, range)).unwrap_or_default()
    }

    pub(crate) fn into_values(self) -> TableValues {
        self.values
    }
}

/// Declares a struct for one of a rule set's tables, with a field for each key, and its range.
/// `read` fills it from the table of a given name.
///
/// ```
/// use sandtable_engine::geometry::Distance;
///
/// sandtable_engine::table! {
///     pub struct Musket { range: Distance 1.0..=60.0, hits_on: u8 1..=6, shelter: f64 0.0..=1.0 }
/// }
/// ```
#[macro_export]
macro_rules! table {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$about:meta])* $field:ident $(= $key:literal)?: $kind:ident $range:expr),+ $(,)?
    })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $vis struct $name {
            $($(#[$about])* $vis $field: $kind,)+
        }

        impl $name {
            $vis fn read(tables: &$crate::battlefield::Tables, table: &str) -> Self {
                Self {$(
                    $field: $crate::table!(@$kind tables, table, [$($key,)? stringify!($field)][0], $range),
                )+}
            }
        }
    )+};
    (@Distance $tables:ident, $($rest:tt)+) => { $tables.distance($($rest)+) };
    (@f64 $tables:ident, $($rest:tt)+) => { $tables.number($($rest)+) };
    (@$whole:ident $tables:ident, $($rest:tt)+) => { $tables.whole::<$whole>($($rest)+) };
}
