//! A rule set's built-in numbers. Its `tables.toml` marks each one `source` or `reconstructed`.

use crate::{Edition, Error, Source};
use serde::Deserialize;
use std::collections::BTreeMap;

/// A table with fewer of its keys among the columns is no row of a chart.
const FEWEST_COLUMNS: usize = 3;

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

#[derive(Clone, Copy)]
pub(crate) struct Defaults {
    pub(crate) toml: &'static str,
    /// The order of the keys, where a scenario gives a table as a row of numbers.
    pub(crate) columns: &'static [&'static str],
}

impl Defaults {
    pub(crate) fn of(edition: &Edition) -> Self {
        Self { toml: edition.tables, columns: edition.columns }
    }

    pub(super) fn values(self) -> Result<TableValues, Error> {
        let marked: BTreeMap<String, Marked> = Source::new("tables.toml", self.toml).toml()?;
        let unmarked =
            |table: Marked| table.source.into_iter().chain(table.reconstructed).collect();
        Ok(marked.into_iter().map(|(name, table)| (name, unmarked(table))).collect())
    }

    /// The keys of a table, in the order of a row. There are none if it cannot be given as one.
    pub(super) fn columns_of(self, table: &BTreeMap<String, f64>) -> Vec<&'static str> {
        let columns = self.columns.iter().copied().filter(|&key| table.contains_key(key));
        Some(columns.collect::<Vec<_>>())
            .filter(|all| all.len() >= FEWEST_COLUMNS)
            .unwrap_or_default()
    }
}
