//! A rule set's numbers, as data.
//!
//! The built-in file marks each number `source` or `reconstructed`. A scenario may override any of
//! them, and a record keeps them all.

use crate::geometry::Distance;
use crate::scenario::Number;
use crate::{Error, Source, names};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use toml::Spanned;

/// Numbers by table and key.
pub type TableValues = BTreeMap<String, BTreeMap<String, f64>>;

/// The `[tables]` of a scenario file.
pub(crate) type Overrides = BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, Spanned<Number>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Marked {
    #[serde(default)]
    source: BTreeMap<String, f64>,
    #[serde(default)]
    reconstructed: BTreeMap<String, f64>,
}

/// The numbers in force, with the line of each that a scenario set.
pub(crate) struct Tables<'a> {
    values: TableValues,
    spans: BTreeMap<(String, String), Range<usize>>,
    source: &'a Source,
}

impl<'a> Tables<'a> {
    /// The built-in `defaults`, then a scenario's `overrides`, then what a record `stored`.
    pub(crate) fn new(
        defaults: &str,
        source: &'a Source,
        overrides: &Overrides,
        stored: Option<&TableValues>,
    ) -> Result<Self, Error> {
        let marked: BTreeMap<String, Marked> = Source::new("tables.toml", defaults).toml()?;
        let unmarked =
            |table: Marked| table.source.into_iter().chain(table.reconstructed).collect();
        let mut values: TableValues =
            marked.into_iter().map(|(name, table)| (name, unmarked(table))).collect();
        let mut spans = BTreeMap::new();
        for (name, entries) in overrides {
            let tables = values.iter_mut().map(|(name, table)| (name, (name, table)));
            let (name, table) = names::find("table", name.get_ref(), tables)
                .map_err(|error| source.fault(name.span(), error))?;
            for (key, number) in entries {
                let slots = table.iter_mut().map(|(key, slot)| (key, (key, slot)));
                let (key, slot) = names::find("key", key.get_ref(), slots)
                    .map_err(|error| source.fault(key.span(), error))?;
                *slot = number.get_ref().0;
                spans.insert((name.clone(), key.clone()), number.span());
            }
        }
        for (name, entries) in stored.into_iter().flatten() {
            values.entry(name.clone()).or_default().extend(entries.clone());
        }
        Ok(Self { values, spans, source })
    }

    fn fault(&self, table: &str, key: &str, rule: String) -> Error {
        let message = format!("`{key}` in the table `{table}` {rule}");
        match self.spans.get(&(table.to_owned(), key.to_owned())) {
            Some(span) => self.source.fault(span.clone(), message),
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
            self.fault(table, key, format!("must be from {} to {}", range.start(), range.end()))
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
            return Err(self.fault(table, key, "must be a whole number".into()));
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
