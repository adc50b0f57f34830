//! What a lobby takes from its host.

use crate::work::{Brief, Hear};
use sandtable_engine::files::{Stamp, Unwritten};
use sandtable_engine::{Error, Source};
use sandtable_session::Watch;
use std::path::Path;
use std::sync::LazyLock;
use web_time::Instant;

/// Somewhere to keep saves, and somewhere to think.
#[derive(Clone, Copy)]
pub struct Machine {
    /// The former.
    pub store: &'static dyn Store,
    /// The latter.
    pub labour: Labour,
}

/// Where work is done that a page should not wait for.
#[derive(Clone, Copy)]
pub enum Labour {
    /// On threads, which share the lobby's memory.
    Threads,
    /// By workers that share none. This sends one a brief, and hands on each of its outcomes. It must
    /// return before the first.
    Workers(fn(Brief, Hear)),
}

/// Files, which other programs may be writing too. Each is written whole or not at all.
pub trait Store: Send + Sync {
    /// The names of those in a folder.
    fn names(&self, folder: &Path) -> Vec<String>;

    /// Nothing, unless a file is there.
    fn stamp(&self, path: &Path) -> Option<Stamp>;

    /// Whether a file is surely not there, and not merely out of reach.
    fn lacks(&self, path: &Path) -> bool;

    /// One of at most `megabytes`.
    fn read(&self, path: &Path, megabytes: u64) -> Result<Vec<u8>, Error>;

    /// Makes an empty one, unless the name is taken. Says whether it did.
    fn claim(&self, path: &Path) -> Result<bool, Error>;

    /// Writes one, in place of whatever is there.
    fn write(&self, path: &Path, text: &str) -> Result<(), Error>;

    /// The same, unless that is neither this text nor the writer's `earlier` one.
    fn write_over(&self, path: &Path, text: &str, earlier: &[u8]) -> Result<(), Unwritten>;

    /// Deletes one.
    fn remove(&self, path: &Path) -> std::io::Result<()>;

    /// The text that one's bytes stand for.
    fn decode(&self, path: &Path, bytes: &[u8]) -> Result<Source, Error>;

    /// Reads one as text.
    fn source(&self, path: &Path, megabytes: u64) -> Result<Source, Error> {
        self.decode(path, &self.read(path, megabytes)?)
    }
}

/// The machine's clock.
pub const WATCH: Watch = Watch(|| {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    STARTED.elapsed()
});

/// A seed that no earlier call gave.
pub fn fresh_seed() -> u64 {
    getrandom::u64().expect("every system that Sandtable runs on has random numbers")
}
