//! Writing CSV for spreadsheets.

use crate::failure::Failure;
use std::io::{self, Write};

/// A name as a cell, which no spreadsheet will take for a formula.
pub(super) fn text_cell(name: &str) -> String {
    let risky =
        name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    if risky { format!("'{name}") } else { name.into() }
}

pub(super) struct Sheet<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> Sheet<'a> {
    pub(super) fn new(to: &'a mut dyn Write) -> Self {
        Self(csv::Writer::from_writer(to))
    }

    pub(super) fn row(
        &mut self,
        cells: impl IntoIterator<Item = impl AsRef<[u8]>>,
    ) -> Result<(), Failure> {
        Ok(self.0.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?)
    }

    pub(super) fn finish(mut self) -> Result<(), Failure> {
        Ok(self.0.flush()?)
    }
}
