//! The files that commands write, under one rule: what is there already is never replaced unasked.

use crate::failure::Failure;
use sandtable_engine::Error;
use sandtable_engine::files::{Draft, Unwritten, holds_something};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Replace {
    /// Replace output files that exist already
    #[arg(long)]
    pub(crate) force: bool,
}

impl Replace {
    /// A file for results that are quick to come by again. One that holds the same already will do.
    pub(crate) fn target(self, path: &Path) -> Result<OutputFile, Failure> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if path.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
            return Err(Failure::BadInput(format!(
                "{} is a folder, or in one that does not exist",
                path.display()
            )));
        }
        Ok(OutputFile { path: path.into(), force: self.force })
    }

    /// A file for the results of long work, which is refused before the work if it is taken.
    pub(crate) fn vacant(self, path: &Path) -> Result<OutputFile, Failure> {
        let target = self.target(path)?;
        if !self.force && holds_something(path) {
            Err(Unwritten::Taken(path.into()).into())
        } else {
            Ok(target)
        }
    }
}

/// A file that a command is to write.
pub(crate) struct OutputFile {
    path: PathBuf,
    force: bool,
}

impl OutputFile {
    pub(crate) fn write(
        &self,
        work: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (draft, failed) = (Draft::new(&self.path)?, |why| Error::Write(self.path.clone(), why));
        let mut file = BufWriter::new(draft.file());
        work(&mut file)?;
        file.flush().map_err(failed)?;
        drop(file);
        if self.force { Ok(draft.commit()?) } else { Ok(draft.commit_over(&[])?) }
    }

    pub(crate) fn write_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.write(|file| Ok(file.write_all(bytes.as_ref())?))
    }
}

/// Refuses paths of which two lead to one file, however they are spelt, and whether or not it exists yet.
pub(crate) fn all_different(paths: &[Option<&Path>]) -> Result<(), Failure> {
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
