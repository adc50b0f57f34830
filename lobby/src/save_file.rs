//! The file that a game in play is kept in. It is rewritten only while it holds what this game
//! last put there, so another program's moves are never wiped, and a deleted save stays deleted.

use crate::machine::Store;
use sandtable_engine::files::{Stamp, Unwritten};
use sandtable_engine::{Error, RecordFile};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

/// The saves that this program has deleted. No new game takes one's name, under which a page or an
/// opponent may still be playing. It is held while saving, so that no save brings one back.
static DELETED: RwLock<BTreeSet<PathBuf>> = RwLock::new(BTreeSet::new());

/// Why a game was not saved.
#[derive(Debug, thiserror::Error)]
pub enum Unsaved {
    /// Its file is gone.
    #[error("{} has been deleted", .0.display())]
    Deleted(PathBuf),
    /// Its file holds another game now.
    #[error("another program has written {}", .0.display())]
    Rewritten(PathBuf),
    /// The system refused.
    #[error(transparent)]
    Failed(#[from] Error),
}

impl From<Unwritten> for Unsaved {
    fn from(error: Unwritten) -> Self {
        match error {
            Unwritten::Taken(path) => Self::Rewritten(path),
            Unwritten::Failed(error) => Self::Failed(error),
        }
    }
}

/// The file of one game.
pub struct SaveFile {
    store: &'static dyn Store,
    path: PathBuf,
    /// What the file held when it was last read or written.
    kept: String,
    stamp: Option<Stamp>,
    /// The stamp that it had when it was last [read again](Self::rewritten).
    examined: Option<Stamp>,
}

impl SaveFile {
    /// Reads a save, and takes its file over.
    pub fn open(store: &'static dyn Store, path: PathBuf) -> Result<(Self, RecordFile), Error> {
        let stamp = store.stamp(&path);
        let file = RecordFile::parse(store.source(&path, RecordFile::MAX_MEGABYTES)?)?;
        Ok((Self { store, path, kept: file.text().into(), stamp, examined: stamp }, file))
    }

    /// Saves in `NAME-1.json` in a folder, or under the next number that is free.
    pub fn create(
        store: &'static dyn Store,
        folder: &Path,
        name: &str,
        game: String,
    ) -> Result<Self, Error> {
        Self::numbered(store, folder, name, ".json", game)
    }

    pub(crate) fn numbered(
        store: &'static dyn Store,
        folder: &Path,
        name: &str,
        ending: &str,
        text: String,
    ) -> Result<Self, Error> {
        let stem: String =
            name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let (deleted, mut number) = (DELETED.read().unwrap_or_else(PoisonError::into_inner), 0_u64);
        let path = loop {
            number += 1;
            let path = folder.join(format!("{stem}-{number}{ending}").trim_start_matches('-'));
            if !deleted.contains(&path) && store.claim(&path)? {
                break path;
            }
        };
        Self::write(store, path.clone(), text).inspect_err(|_| drop(store.remove(&path)))
    }

    /// Saves in place of whatever is at `path`.
    pub fn write(store: &'static dyn Store, path: PathBuf, game: String) -> Result<Self, Error> {
        store.write(&path, &game)?;
        Ok(Self::holding(store, path, game))
    }

    /// Deletes a save, whether or not its game is open.
    pub(crate) fn delete(store: &dyn Store, path: &Path) -> std::io::Result<()> {
        let mut deleted = DELETED.write().unwrap_or_else(PoisonError::into_inner);
        store.remove(path)?;
        deleted.insert(path.into());
        Ok(())
    }

    fn holding(store: &'static dyn Store, path: PathBuf, kept: String) -> Self {
        let stamp = store.stamp(&path);
        Self { store, path, kept, stamp, examined: stamp }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that it is in.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Whether it was there, and is gone.
    pub fn is_deleted(&self) -> bool {
        self.stamp.is_some() && self.store.lacks(&self.path)
    }

    /// The file as it is now, if another program has written it since. Each change is read once.
    pub fn rewritten(&mut self) -> Option<(Self, RecordFile)> {
        self.examined =
            Some(self.store.stamp(&self.path).filter(|&now| Some(now) != self.examined)?);
        Self::open(self.store, self.path.clone()).ok().filter(|(now, _)| now.kept != self.kept)
    }

    /// Writes the game as it is now.
    pub fn save(&mut self, game: String) -> Result<(), Unsaved> {
        let _deleting = DELETED.read().unwrap_or_else(PoisonError::into_inner);
        if self.is_deleted() {
            return Err(Unsaved::Deleted(self.path.clone()));
        }
        if game == self.kept {
            return Ok(());
        }
        // A file that nobody has touched need not be read.
        match self.store.stamp(&self.path) == self.stamp {
            true => self.store.write(&self.path, &game)?,
            false => self.store.write_over(&self.path, &game, self.kept.as_bytes())?,
        }
        *self = Self::holding(self.store, self.path.clone(), game);
        Ok(())
    }
}
