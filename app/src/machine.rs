//! What the binary gives a lobby: files, and threads.

use sandtable_engine::files::{self, Stamp, Unwritten};
use sandtable_engine::{Error, Source};
use sandtable_lobby::{Labour, Machine, Store};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

/// This machine's files and threads, for a lobby.
pub const MACHINE: Machine = Machine { store: &Disk, labour: Labour::Threads };

pub(crate) struct Disk;

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

impl Store for Disk {
    fn names(&self, folder: &Path) -> Vec<String> {
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().into_string().ok()).collect()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        Stamp::of(path)
    }

    /// A file whose whole folder is missing may only be on a disk that is unplugged.
    fn lacks(&self, path: &Path) -> bool {
        path.try_exists().is_ok_and(|exists| !exists) && folder_of(path).join(".").is_dir()
    }

    fn read(&self, path: &Path, megabytes: u64) -> Result<Vec<u8>, Error> {
        files::read(path, megabytes)
    }

    fn decode(&self, path: &Path, bytes: &[u8]) -> Result<Source, Error> {
        Source::decode(path.display().to_string(), bytes)
    }

    fn claim(&self, path: &Path) -> Result<bool, Error> {
        let folder = folder_of(path);
        fs::create_dir_all(folder).map_err(|error| Error::Write(folder.into(), error))?;
        match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            made => made.map(|_| true).map_err(|error| Error::Write(path.into(), error)),
        }
    }

    fn write(&self, path: &Path, text: &str) -> Result<(), Error> {
        files::write(path, text.as_bytes())
    }

    fn write_over(&self, path: &Path, text: &str, earlier: &[u8]) -> Result<(), Unwritten> {
        files::write_over(path, text.as_bytes(), earlier)
    }

    fn remove(&self, path: &Path) -> std::io::Result<()> {
        fs::remove_file(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_lobby::{SaveFile, Unsaved};

    #[test]
    fn a_file_that_was_only_touched_is_still_this_games() {
        let folder = tempfile::tempdir().unwrap();
        let mut save = SaveFile::create(&Disk, folder.path(), "game", "one".into()).unwrap();
        let file = std::fs::File::options().write(true).open(save.path()).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        save.save("two".into()).unwrap();
        std::fs::write(save.path(), "another's").unwrap();
        assert!(save.rewritten().is_none(), "it is no record");
        assert!(matches!(save.save("three".into()), Err(Unsaved::Rewritten(_))));
        assert_eq!(std::fs::read_to_string(save.path()).unwrap(), "another's");
    }
}
