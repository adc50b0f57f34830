//! Telling whether a player is the one that played before. Its name says only where to find it.

use sandtable_engine::Digest;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, BufReader, Read};
use std::path::Path;

/// The part that is the plan which an agent was given.
pub(crate) const PLAN: &str = "the plan";

/// The hash of each part of a player, such as a file, by the name that its user knows it by.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint(pub(crate) BTreeMap<String, Digest>);

impl Fingerprint {
    /// A part that is different in `later`, or gone from it. A part that only `later` has is one
    /// that the player has made for itself, such as a log or a cache.
    pub(crate) fn change(&self, later: &Self) -> Option<String> {
        let changed = self.0.iter().find(|&(part, hash)| later.0.get(part) != Some(hash));
        changed.map(|(part, _)| if part == PLAN { part.clone() } else { format!("`{part}`") })
    }
}

pub(crate) fn hash(mut contents: impl Read) -> io::Result<Digest> {
    let (mut digest, mut block) = (Digest::default(), Vec::new());
    while contents.by_ref().take(1 << 16).read_to_end(&mut block)? > 0 {
        digest.add(block.len() as u64);
        block.resize(block.len().next_multiple_of(8), 0);
        block.as_chunks().0.iter().for_each(|&word| digest.add(u64::from_le_bytes(word)));
        block.clear();
    }
    Ok(digest)
}

/// Nothing, if the file cannot be read.
pub(crate) fn hash_file(path: &Path) -> Option<Digest> {
    hash(BufReader::new(std::fs::File::open(path).ok()?)).ok()
}
