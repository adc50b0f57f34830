//! The one way that Sandtable writes a file: whole or not at all, and synced.

use crate::Error;
use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file that is being written. Nothing at its path changes until it is committed, and on Linux it
/// has no name until then, so even a killed program leaves nothing behind.
pub struct Draft {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    File(AtomicWriteFile),
    /// A pipe or a device, which a rename would replace.
    Stream(File),
}

impl Draft {
    /// Begins the file that `path` leads to.
    pub fn new(path: &Path) -> Result<Self, Error> {
        let sink = match path.metadata() {
            Ok(other) if !other.is_file() => File::create(path).map(Sink::Stream),
            // A link stays a link.
            _ => AtomicWriteFile::options()
                .read(true)
                .open(path.canonicalize().unwrap_or_else(|_| path.into()))
                .map(Sink::File),
        };
        Ok(Self { path: path.into(), sink: sink.map_err(|why| Error::Write(path.into(), why))? })
    }

    /// What has been written so far, and where to write more.
    pub fn file(&self) -> &File {
        match &self.sink {
            Sink::File(file) => file.as_file(),
            Sink::Stream(file) => file,
        }
    }

    /// Puts it in place of whatever is at its path.
    pub fn commit(self) -> Result<(), Error> {
        match self.sink {
            Sink::File(file) => file.commit().map_err(|why| Error::Write(self.path, why)),
            Sink::Stream(_) => Ok(()),
        }
    }
}

/// Writes a whole file, in place of whatever is at `path`.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let draft = Draft::new(path)?;
    draft.file().write_all(bytes).map_err(|why: io::Error| Error::Write(path.into(), why))?;
    draft.commit()
}
