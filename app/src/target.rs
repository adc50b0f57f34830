//! The files that commands write, under one rule: what is there already is never replaced unasked.

use crate::failure::Failure;
use sandtable_engine::Error;
use sandtable_engine::files::Draft;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Replace {
    /// Replace output files that exist already
    #[arg(long)]
    pub(crate) force: bool,
}

impl Replace {
    /// A file for results that are quick to come by again. One that holds the same already will do.
    pub(crate) fn target(self, path: &Path) -> Result<Target, Failure> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if path.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
            return Err(Failure::BadInput(format!(
                "{} is a folder, or in one that does not exist",
                path.display()
            )));
        }
        Ok(Target { path: path.into(), force: self.force })
    }

    /// A file for the results of long work, which is refused before the work if it is taken.
    pub(crate) fn vacant(self, path: &Path) -> Result<Target, Failure> {
        let target = self.target(path)?;
        if target.is_taken() { Err(target.refusal()) } else { Ok(target) }
    }
}

/// A file that a command is to write.
pub(crate) struct Target {
    path: PathBuf,
    force: bool,
}

impl Target {
    fn is_taken(&self) -> bool {
        !self.force && holds_something(&self.path)
    }

    fn refusal(&self) -> Failure {
        let name = self.path.display();
        Failure::BadInput(format!(
            "{name} already exists: write elsewhere, or replace it with --force"
        ))
    }

    pub(crate) fn write(
        &self,
        work: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (draft, failed) = (Draft::new(&self.path)?, |why| Error::Write(self.path.clone(), why));
        let mut file = BufWriter::new(draft.file());
        work(&mut file)?;
        file.flush().map_err(failed)?;
        drop(file);
        match self.is_taken() {
            false => Ok(draft.commit()?),
            true if holds_the_same(&self.path, draft.file()).unwrap_or(false) => Ok(()),
            true => Err(self.refusal()),
        }
    }

    pub(crate) fn write_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.write(|file| Ok(file.write_all(bytes.as_ref())?))
    }
}

/// Whether writing to `path` would destroy anything.
pub(crate) fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn holds_the_same(path: &Path, mut draft: &File) -> io::Result<bool> {
    draft.rewind()?;
    let (mut old, mut new) = (BufReader::new(File::open(path)?), BufReader::new(draft));
    loop {
        let (left, right) = (old.fill_buf()?, new.fill_buf()?);
        let common = left.len().min(right.len());
        if common == 0 || left[..common] != right[..common] {
            return Ok(left.is_empty() && right.is_empty());
        }
        old.consume(common);
        new.consume(common);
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
