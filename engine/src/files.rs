//! The one way that Sandtable writes a file: whole or not at all, and synced. And the one rule for
//! writing it unasked: nothing is replaced but the same contents, or the writer's own earlier ones.

use crate::Error;
use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Why a file that was to destroy nothing was not written.
#[derive(Debug, thiserror::Error)]
pub enum Unwritten {
    /// Something else is there.
    #[error("{} already exists", .0.display())]
    Taken(PathBuf),
    /// The system refused.
    #[error(transparent)]
    Failed(#[from] Error),
}

/// A file's length and time of change, which are cheaper to compare than its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Its length.
    pub bytes: u64,
    /// When it was last written.
    pub written: SystemTime,
}

impl Stamp {
    /// Nothing, unless a plain file is there.
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
        Some(Self { bytes: file.len(), written: file.modified().ok()? })
    }
}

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

    /// Puts it at its path, unless that holds something other than the writer's `earlier` contents.
    /// A file that holds the same already is left as it is.
    pub fn commit_over(self, earlier: &[u8]) -> Result<(), Unwritten> {
        if !holds_something(&self.path) || holds(&self.path, earlier).unwrap_or(false) {
            return Ok(self.commit()?);
        }
        let mut draft = self.file();
        match draft.rewind().and_then(|()| holds(&self.path, draft)) {
            Ok(true) => Ok(()),
            _ => Err(Unwritten::Taken(self.path)),
        }
    }

    fn holding(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let draft = Self::new(path)?;
        draft.file().write_all(bytes).map_err(|why| Error::Write(path.into(), why))?;
        Ok(draft)
    }
}

/// Reads a whole file of at most `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> Result<Vec<u8>, Error> {
    let (name, limit, mut bytes) = (path.display(), megabytes << 20, Vec::new());
    let failed = |error| Error::Read(path.to_owned(), error);
    let file = File::open(path).map_err(failed)?;
    // A pipe has no length until it has been read.
    if file.metadata().map_err(failed)?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)? as u64 > limit
    {
        return Err(Error::Invalid(format!("{name} is larger than the limit of {megabytes} MB")));
    }
    Ok(bytes)
}

/// Writes a whole file, in place of whatever is at `path`.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Draft::holding(path, bytes)?.commit()
}

/// Writes a whole file, by the rule of [`Draft::commit_over`].
pub fn write_over(path: &Path, bytes: &[u8], earlier: &[u8]) -> Result<(), Unwritten> {
    Draft::holding(path, bytes)?.commit_over(earlier)
}

/// Whether writing to `path` would destroy anything.
pub fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn holds(path: &Path, contents: impl Read) -> io::Result<bool> {
    let (mut old, mut new) = (BufReader::new(File::open(path)?), BufReader::new(contents));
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
