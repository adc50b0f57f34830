//! A rule set's numbers, as data.
//!
//! The built-in file marks each number `source` or `reconstructed`. A scenario may override any of
//! them, and a record keeps them all.

use crate::geometry::Distance;
use crate::scenario::{Number, RawScenario, RawTable, Reader};
use crate::{Error, Source, names};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use toml::Spanned;

/// A table with fewer of its keys among the columns is no row of a chart.
const FEWEST_COLUMNS: usize = 3;
const MOST_TYPES: usize = 100;

/// Numbers by table and key.
pub type TableValues = BTreeMap<String, BTreeMap<String, f64>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Marked {
    #[serde(default)]
    source: BTreeMap<String, f64>,
    #[serde(default)]
    reconstructed: BTreeMap<String, f64>,
}

/// A rule set's built-in numbers.
#[derive(Clone, Copy)]
pub(crate) struct Defaults {
    pub(crate) toml: &'static str,
    /// The order of the keys, where a scenario gives a table as a row of numbers.
    pub(crate) columns: &'static [&'static str],
}

impl Defaults {
    pub(crate) fn values(self) -> Result<TableValues, Error> {
        let marked: BTreeMap<String, Marked> = Source::new("tables.toml", self.toml).toml()?;
        let unmarked =
            |table: Marked| table.source.into_iter().chain(table.reconstructed).collect();
        Ok(marked.into_iter().map(|(name, table)| (name, unmarked(table))).collect())
    }

    /// The keys of a table, in the order of a row. There are none if it cannot be given as one.
    pub(crate) fn columns_of(self, table: &BTreeMap<String, f64>) -> Vec<&'static str> {
        let columns = self.columns.iter().copied().filter(|&key| table.contains_key(key));
        Some(columns.collect::<Vec<_>>())
            .filter(|all| all.len() >= FEWEST_COLUMNS)
            .unwrap_or_default()
    }
}

/// A type of unit that a scenario adds.
#[derive(Clone, Debug)]
pub(crate) struct OwnType<T> {
    /// As its tables are named.
    pub(crate) name: String,
    /// As the file spells it.
    pub(crate) title: String,
    /// The built-in type whose rules it follows.
    pub(crate) like: T,
}

/// The numbers in force, with the line of each that a scenario set.
pub(crate) struct Tables<'a> {
    defaults: Defaults,
    values: TableValues,
    spans: BTreeMap<(String, String), Range<usize>>,
    source: &'a Source,
}

impl<'a> Tables<'a> {
    pub(crate) fn built_in(defaults: Defaults) -> Result<Self, Error> {
        let (values, spans) = (defaults.values()?, BTreeMap::new());
        Ok(Self { defaults, values, spans, source: Source::NONE })
    }

    /// The built-in numbers, then a scenario's, then those that a record `stored`. Each type that the
    /// scenario adds is like one of the `built_in` ones, and has the tables that `copy` gives it.
    pub(crate) fn of_scenario<U, O, T: Copy>(
        defaults: Defaults,
        (reader, raw): (&Reader<'a>, &RawScenario<U, O>),
        stored: Option<&TableValues>,
        built_in: &[(&str, T)],
        copy: impl Fn(&TableValues, &OwnType<T>) -> TableValues,
    ) -> Result<(Self, Vec<OwnType<T>>), Error> {
        let mut tables = Self { source: reader.source, ..Self::built_in(defaults)? };
        // The copies begin as the scenario has changed their originals.
        let (originals, copies): (Vec<_>, Vec<_>) = (raw.tables.iter())
            .partition(|(name, _)| tables.values.contains_key(&names::fold(name.get_ref())));
        let mut seen = std::collections::BTreeSet::new();
        if let Some(name) = raw.tables.keys().find(|name| !seen.insert(names::fold(name.get_ref())))
        {
            return Err(reader.fault(name.span(), "this table is given twice"));
        }
        originals.into_iter().try_for_each(|(name, table)| tables.replace(name, table))?;
        if let Some(extra) = raw.types.get(MOST_TYPES) {
            return Err(reader.fault(extra.span(), format!("the limit is {MOST_TYPES} types")));
        }
        let mut types: Vec<OwnType<T>> = Vec::new();
        for raw in raw.types.iter().map(Spanned::get_ref) {
            let title = reader.name(&raw.name)?;
            let like = reader.choice("unit type", &raw.like, built_in.iter().copied())?;
            let own = OwnType { name: names::fold(&title), title, like };
            let added = copy(&tables.values, &own);
            let mut taken =
                built_in.iter().map(|kind| kind.0).chain(types.iter().map(|t| &*t.name));
            if taken.any(|name| name == own.name)
                || added.keys().any(|name| tables.values.contains_key(name))
            {
                let message = "a type or a table has this name already; choose another";
                return Err(reader.fault(raw.name.span(), message));
            }
            tables.values.extend(added.clone());
            tables.set_keys(&Vec::from_iter(added.into_keys()), &raw.numbers)?;
            types.push(own);
        }
        copies.into_iter().try_for_each(|(name, table)| tables.replace(name, table))?;
        for (name, entries) in stored.into_iter().flatten() {
            tables.values.entry(name.clone()).or_default().extend(entries.clone());
        }
        Ok((tables, types))
    }

    fn replace(&mut self, given: &Spanned<String>, raw: &RawTable) -> Result<(), Error> {
        let name = self.source.choice("table", given, self.values.keys().map(|name| (name, name)));
        let name = name?.clone();
        let row = match raw {
            RawTable::Keys(numbers) => return self.set_keys(&[name], numbers),
            RawTable::Row(row) => row,
        };
        let (table, count) = (&self.values[&name], row.len());
        let columns = self.defaults.columns_of(table);
        let fault = match columns.len() {
            0 => {
                let keys = Vec::from_iter(table.keys().cloned()).join(", ");
                format!("`{name}` is no row of a chart; give its numbers by key: {keys}")
            }
            wanted if wanted != count => {
                let columns = columns.join(", ");
                format!("the row `{name}` has {count} numbers, and needs {wanted}: {columns}")
            }
            _ => {
                columns.into_iter().zip(row).for_each(|(key, number)| self.set(&name, key, number));
                return Ok(());
            }
        };
        Err(self.source.fault(given.span(), fault))
    }

    /// Sets each key in all of these tables that have it.
    fn set_keys(
        &mut self,
        tables: &[String],
        numbers: &BTreeMap<Spanned<String>, Spanned<Number>>,
    ) -> Result<(), Error> {
        let mut known =
            Vec::from_iter(tables.iter().flat_map(|name| self.values[name].clone().into_keys()));
        known.sort();
        known.dedup();
        let mut given = Vec::new();
        for (raw, number) in numbers {
            let key = self.source.choice("key", raw, known.iter().map(|key| (key, key)))?;
            if given.contains(&key) {
                return Err(self.source.fault(raw.span(), format!("`{key}` is given twice")));
            }
            given.push(key);
            tables.iter().for_each(|table| self.set(table, key, number));
        }
        Ok(())
    }

    fn set(&mut self, table: &str, key: &str, number: &Spanned<Number>) {
        if let Some(slot) = self.values.get_mut(table).and_then(|table| table.get_mut(key)) {
            *slot = number.get_ref().0;
            self.spans.insert((table.to_owned(), key.to_owned()), number.span());
        }
    }

    /// `fit` is a number that would do.
    fn fault(&self, table: &str, key: &str, rule: String, fit: f64) -> Error {
        let message = format!("`{key}` in the table `{table}` {rule}");
        match self.spans.get(&(table.to_owned(), key.to_owned())) {
            Some(span) => self.source.fault_meaning(span.clone(), message, Some(fit.to_string())),
            None => Error::Invalid(message),
        }
    }

    pub(crate) fn number(
        &self,
        table: &str,
        key: &str,
        range: RangeInclusive<f64>,
    ) -> Result<f64, Error> {
        let value = self.values.get(table).and_then(|table| table.get(key)).copied();
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let (least, most) = (*range.start(), *range.end());
            let fit = value.unwrap_or(least).max(least).min(most);
            self.fault(table, key, format!("must be from {least} to {most}"), fit)
        })
    }

    pub(crate) fn whole(
        &self,
        table: &str,
        key: &str,
        range: RangeInclusive<u8>,
    ) -> Result<u8, Error> {
        Ok(self.integer(table, key, (*range.start()).into()..=(*range.end()).into())? as u8)
    }

    pub(crate) fn integer(
        &self,
        table: &str,
        key: &str,
        range: RangeInclusive<i32>,
    ) -> Result<i32, Error> {
        let value = self.number(table, key, f64::from(*range.start())..=f64::from(*range.end()))?;
        if value.fract() != 0.0 {
            return Err(self.fault(table, key, "must be a whole number".into(), value.round()));
        }
        Ok(value as i32)
    }

    pub(crate) fn has(&self, table: &str, key: &str) -> bool {
        self.values.get(table).is_some_and(|table| table.contains_key(key))
    }

    pub(crate) fn distance(&self, table: &str, key: &str, most: f64) -> Result<Distance, Error> {
        Ok(Distance::from_inches(self.number(table, key, 0.0..=most)?).unwrap_or_default())
    }

    pub(crate) fn into_values(self) -> TableValues {
        self.values
    }
}
