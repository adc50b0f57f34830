//! Writing reports and spreadsheets.

use crate::failure::Failure;
use crate::play::holds_something;
use sandtable_engine::Error;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file that a command may write: a new one, or an earlier one of the same kind.
pub(crate) struct Target(PathBuf);

impl Target {
    /// `start` is what every file of the kind begins with. Ask for it before the work, which may be long.
    pub(super) fn new(path: &Path, start: &str, kind: &str) -> Result<Self, Failure> {
        let mut first = vec![0; start.len()];
        if holds_something(path)
            && (File::open(path).and_then(|mut file| file.read_exact(&mut first)).is_err()
                || first != start.as_bytes())
        {
            return Err(Failure::BadInput(format!(
                "{} already exists, and is not {kind}",
                path.display()
            )));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if path.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
            return Err(Failure::BadInput(format!(
                "{} is a folder, or in one that does not exist",
                path.display()
            )));
        }
        Ok(Self(path.into()))
    }

    pub(crate) fn report(path: &Path) -> Result<Self, Failure> {
        Self::new(path, crate::report::START, "a report")
    }

    /// An earlier file is replaced only once the new one is whole.
    pub(super) fn write(
        &self,
        work: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let failed = |error| Error::Write(self.0.clone(), error);
        let fill = |file: &File| {
            let mut file = BufWriter::new(file);
            work(&mut file)?;
            Ok(file.flush().map_err(failed)?)
        };
        if !holds_something(&self.0) {
            return fill(&File::create(&self.0).map_err(failed)?);
        }
        let old = self.0.canonicalize().map_err(failed)?;
        let new = NamedTempFile::new_in(old.parent().unwrap_or(&old)).map_err(failed)?;
        fill(new.as_file())?;
        old.metadata()
            .and_then(|old| new.as_file().set_permissions(old.permissions()))
            .map_err(failed)?;
        Ok(new.persist(old).map(drop).map_err(|error| failed(error.error))?)
    }

    pub(crate) fn write_text(&self, text: &str) -> Result<(), Failure> {
        self.write(|file| Ok(file.write_all(text.as_bytes())?))
    }
}

/// Refuses paths of which two lead to one file, however they are spelt, and whether or not it exists yet.
pub(super) fn all_different(paths: &[Option<&Path>]) -> Result<(), Failure> {
    let mut seen = Vec::new();
    for path in paths.iter().flatten() {
        let to_be = || {
            Some(
                std::path::absolute(path)
                    .ok()?
                    .parent()?
                    .canonicalize()
                    .ok()?
                    .join(path.file_name()?),
            )
        };
        let file = path.canonicalize().ok().or_else(to_be).unwrap_or(path.into());
        if seen.contains(&file) {
            return Err(Failure::BadInput(format!(
                "{} is named for two purposes; each needs a file of its own",
                path.display()
            )));
        }
        seen.push(file);
    }
    Ok(())
}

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
