//! Files of one kind that a page can name. No name leads out of their folder.

use crate::machine::Store;
use crate::refusal;
use crate::save_file::SaveFile;
use sandtable_engine::Error;
use sandtable_session::Fault;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

#[derive(Clone)]
pub(crate) struct Folder {
    pub(crate) store: &'static dyn Store,
    pub(crate) path: PathBuf,
    /// What the files' names end in.
    pub(crate) ending: &'static str,
}

/// The date that a file had when it was listed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Seen {
    saved: u64,
}

impl Folder {
    /// Where the file of that name would be.
    pub(crate) fn path_of(&self, id: &str) -> Option<PathBuf> {
        let is_plain = !id.is_empty()
            && id.chars().all(|c| c.is_alphanumeric() || " -_.()".contains(c))
            && !id.starts_with('.');
        is_plain.then(|| self.path.join(format!("{id}{}", self.ending)))
    }

    /// Where it is, if it is there.
    pub(crate) fn find(&self, id: &str) -> Option<PathBuf> {
        self.path_of(id).filter(|path| self.store.stamp(path).is_some())
    }

    /// In milliseconds since 1970.
    fn date(&self, path: &Path) -> Option<u64> {
        let since = self.store.stamp(path)?.written.duration_since(UNIX_EPOCH);
        Some(since.unwrap_or_default().as_millis() as u64)
    }

    /// Each file's name and date.
    pub(crate) fn latest_first(&self) -> Vec<(String, u64)> {
        let dated = |name: String| {
            let id = name.strip_suffix(self.ending)?;
            Some((id.to_owned(), self.date(&self.path_of(id)?)?))
        };
        let mut files = Vec::from_iter(self.store.names(&self.path).into_iter().filter_map(dated));
        files.sort_by_key(|&(_, date)| std::cmp::Reverse(date));
        files
    }

    /// Stores a text under a free name like `name`, unless a file has just that text already. Gives its name.
    pub(crate) fn add(&self, name: &str, text: &str) -> Result<String, Error> {
        let is_same = |path: PathBuf| {
            self.store.stamp(&path).is_some_and(|stamp| stamp.bytes == text.len() as u64)
                && self.store.read(&path, u32::MAX.into()).is_ok_and(|it| it == text.as_bytes())
        };
        let mut ids = self.latest_first().into_iter().map(|(id, _)| id);
        ids.find(|id| self.path_of(id).is_some_and(is_same))
            .map_or_else(|| self.create(name, text), Ok)
    }

    /// The same, whatever is there.
    pub(crate) fn create(&self, name: &str, text: &str) -> Result<String, Error> {
        let file = SaveFile::numbered(self.store, &self.path, name, self.ending, text.into())?;
        Ok(file.path().file_stem().unwrap_or_default().to_string_lossy().into())
    }

    /// Deletes a file, if it is still the one that the player was shown. If not, it says that it `changed`.
    pub(crate) fn delete(&self, path: &Path, seen: Seen, changed: &str) -> Result<Value, Fault> {
        if self.date(path) != Some(seen.saved) {
            return Err(refusal(format!("{changed}, so it was not deleted.")));
        }
        let failed = |error| refusal(format!("Cannot delete {}: {error}", path.display()));
        SaveFile::delete(self.store, path).map(|()| json!({})).map_err(failed)
    }
}
