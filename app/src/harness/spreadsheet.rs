//! Writing CSV for spreadsheets.

use crate::failure::Failure;
use std::io::{self, Write};

/// A name as a cell, which no spreadsheet will take for a formula.
pub(super) fn text_cell(name: &str) -> String {
    let risky =
        name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    if risky { format!("'{name}") } else { name.into() }
}

/// A seed as a cell. A spreadsheet keeps 15 digits of a number, and `_` makes it text.
pub(super) fn seed_cell(digits: &str) -> String {
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join("_")
}

/// A digest as a cell. One that is all digits, or has a single `e` among them, would be a number too.
pub(super) fn digest_cell(mut digest: String) -> String {
    if digest.parse::<f64>().is_ok() {
        digest.insert(digest.len() / 2, '_');
    }
    digest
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_and_digests_are_never_numbers() {
        assert_eq!(seed_cell("18446744073709551615"), "18_446_744_073_709_551_615");
        let digests = ["0123456789012345", "123456789012e456", "a7c43f1cebacac54"];
        let cells = ["01234567_89012345", "12345678_9012e456", "a7c43f1cebacac54"];
        assert_eq!(digests.map(|digest| digest_cell(digest.into())), cells);
    }
}
