//! The file that a game in play is kept in. It is rewritten only while it holds what this game
//! last put there, so another program's moves are never wiped, and a deleted save stays deleted.

use sandtable_engine::{Error, files};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Why a game was not saved.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unsaved {
    #[error("{} has been deleted", .0.display())]
    Deleted(PathBuf),
    #[error("another program has written {}", .0.display())]
    Rewritten(PathBuf),
    #[error(transparent)]
    Failed(#[from] Error),
}

pub(crate) struct SaveFile {
    path: PathBuf,
    /// What the file held when it was last read or written.
    kept: Vec<u8>,
    stamp: Option<(SystemTime, u64)>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    Some((file.modified().ok()?, file.len()))
}

/// What a file holds. A pipe or a device holds nothing.
fn contents(path: &Path) -> Vec<u8> {
    path.is_file().then(|| std::fs::read(path).ok()).flatten().unwrap_or_default()
}

impl SaveFile {
    /// Takes over whatever is at `path` now.
    pub(crate) fn at(path: PathBuf) -> Self {
        Self { stamp: stamp(&path), kept: contents(&path), path }
    }

    /// Saves in `NAME-1.json` in a folder, or under the next number that is free.
    pub(crate) fn create(folder: &Path, name: &str, game: String) -> Result<Self, Error> {
        let stem: String =
            name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let mut number = 0_u64;
        let path = loop {
            number += 1;
            let path = folder.join(format!("{stem}-{number}.json").trim_start_matches('-'));
            match std::fs::File::create_new(&path) {
                Ok(_) => break path,
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Error::Write(path, error)),
            }
        };
        Self::write(path.clone(), game).inspect_err(|_| drop(std::fs::remove_file(path)))
    }

    /// Saves in place of whatever is at `path`.
    pub(crate) fn write(path: PathBuf, game: String) -> Result<Self, Error> {
        if contents(&path) != game.as_bytes() {
            files::write(&path, game.as_bytes())?;
        }
        Ok(Self { stamp: stamp(&path), kept: game.into(), path })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// A file whose whole folder is missing may only be on a disk that is unplugged.
    pub(crate) fn is_deleted(&self) -> bool {
        let gone = self.stamp.is_some() && self.path.try_exists().is_ok_and(|exists| !exists);
        gone && self.folder().join(".").is_dir()
    }

    /// Whether another program has written it since.
    pub(crate) fn is_rewritten(&self) -> bool {
        stamp(&self.path).is_some_and(|now| Some(now) != self.stamp)
            && contents(&self.path) != self.kept
    }

    pub(crate) fn save(&mut self, game: String) -> Result<(), Unsaved> {
        if self.is_deleted() {
            return Err(Unsaved::Deleted(self.path.clone()));
        }
        if game.as_bytes() == self.kept {
            return Ok(());
        }
        if self.is_rewritten() && contents(&self.path) != game.as_bytes() {
            return Err(Unsaved::Rewritten(self.path.clone()));
        }
        *self = Self::write(self.path.clone(), game)?;
        Ok(())
    }
}
