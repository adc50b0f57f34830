//! The lobby's files, as `web/workers/shelf.js` keeps them. No other tab writes while the lobby runs.

use sandtable_engine::files::{Stamp, Unwritten};
use sandtable_engine::{Error, Source};
use sandtable_lobby::Store;
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./shelf.js")]
extern "C" {
    fn paths() -> Vec<String>;
    /// A file's length, and when it was written in milliseconds since 1970.
    fn stamp(path: &str) -> Option<Vec<f64>>;
    fn read(path: &str) -> Option<Vec<u8>>;
    fn write(path: &str, bytes: Option<Vec<u8>>);
}

pub(crate) struct Shelf;

impl Store for Shelf {
    fn names(&self, folder: &Path) -> Vec<String> {
        let within =
            |path: String| Some(Path::new(&path).strip_prefix(folder).ok()?.to_str()?.into());
        paths().into_iter().filter_map(within).collect()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let [bytes, written] = stamp(path.to_str()?)?[..] else { return None };
        Some(Stamp {
            bytes: bytes as u64,
            written: UNIX_EPOCH + Duration::from_millis(written as u64),
        })
    }

    fn lacks(&self, path: &Path) -> bool {
        self.stamp(path).is_none()
    }

    /// All that is here has come through the lobby, and so is UTF-8 within its limits.
    fn read(&self, path: &Path, _megabytes: u64) -> Result<Vec<u8>, Error> {
        path.to_str()
            .and_then(read)
            .ok_or_else(|| Error::Read(path.into(), ErrorKind::NotFound.into()))
    }

    fn decode(&self, path: &Path, bytes: &[u8]) -> Result<Source, Error> {
        Ok(Source::new(path.to_string_lossy(), &String::from_utf8_lossy(bytes)))
    }

    fn claim(&self, path: &Path) -> Result<bool, Error> {
        Ok(self.lacks(path))
    }

    fn write(&self, path: &Path, text: &str) -> Result<(), Error> {
        write(&path.to_string_lossy(), Some(text.into()));
        Ok(())
    }

    fn write_over(&self, path: &Path, text: &str, earlier: &[u8]) -> Result<(), Unwritten> {
        match path.to_str().and_then(read) {
            Some(there) if there != earlier && there != text.as_bytes() => {
                Err(Unwritten::Taken(path.into()))
            }
            _ => Ok(self.write(path, text)?),
        }
    }

    fn remove(&self, path: &Path) -> std::io::Result<()> {
        write(&path.to_string_lossy(), None);
        Ok(())
    }
}
