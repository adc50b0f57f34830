//! The games of a study so far, kept so that one which is stopped can resume.
//!
//! Each line is a run of games, under a hash of all that decided them. A line that was cut short is passed over.

use super::observe::Seen;
use sandtable_engine::{Digest, Error};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct Journal {
    file: Option<(PathBuf, File)>,
    kept: BTreeMap<String, Seen>,
}

impl Journal {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let failed = |why| Error::Write(path.into(), why);
        let file =
            File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        let lines = BufReader::new(&file).split(b'\n').map_while(Result::ok);
        let kept = lines.filter_map(|line| serde_json::from_slice(&line).ok()).collect();
        Ok(Self { file: Some((path.into(), file)), kept })
    }

    /// The games that were kept under a key.
    pub(super) fn take(&mut self, key: Digest) -> Option<Seen> {
        self.kept.remove(&key.to_string())
    }

    pub(super) fn keep(&mut self, key: Digest, seen: &Seen) -> Result<(), Error> {
        if let Some((path, file)) = &mut self.file {
            let line = serde_json::to_string(&(key.to_string(), seen)).unwrap_or_default();
            file.write_all(format!("\n{line}").as_bytes())
                .map_err(|why| Error::Write(path.clone(), why))?;
        }
        Ok(())
    }
}
