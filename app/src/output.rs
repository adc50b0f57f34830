//! Standard output, as JSON or as text and tables.

use crate::failure::Failure;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, Write};

pub(crate) struct Output {
    pub(crate) json: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    pub(crate) fn line(&mut self, text: impl Display) -> Result<(), Failure> {
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    /// The whole text of a file or, if JSON was asked for, an object that has it under `key`.
    pub(crate) fn text(&mut self, key: &str, text: &str) -> Result<(), Failure> {
        match self.json {
            true => self.line(serde_json::json!({ key: text })),
            false => self.line(text.trim_end()),
        }
    }

    /// Text with no line end, shown at once.
    pub(crate) fn prompt(&mut self, text: impl Display) -> Result<(), Failure> {
        write!(io::stdout(), "{text}")?;
        Ok(io::stdout().flush()?)
    }

    /// A command's result: `value` if JSON was asked for, and otherwise `text`.
    pub(crate) fn result(
        &mut self,
        value: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        let text = if self.json {
            serde_json::to_string_pretty(value).map_err(io::Error::from)?
        } else {
            text()
        };
        self.line(text)
    }
}

/// Columns padded to line up, under a heading.
pub(crate) fn table<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    columns(&Vec::from_iter([heading.map(String::from)].into_iter().chain(rows).map(Vec::from)))
}

/// Rows of one length, padded to line up.
pub(crate) fn columns(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
