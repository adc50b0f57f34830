//! Saving as the game goes, and writing the sheets.

use super::{Dialogue, Next};
use crate::failure::Failure;
use crate::play::holds_something;
use sandtable_engine::RuleSet;
use std::path::PathBuf;

/// The file that a player named, if they named one.
fn typed_path(name: &str) -> Option<PathBuf> {
    let name = name.trim_matches(['"', '\'']);
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => Some(home.join(rest)),
        None => (!name.is_empty()).then(|| name.into()),
    }
}

impl<G: RuleSet> Dialogue<'_, G> {
    pub(super) fn quoted_path(&self) -> String {
        let path = self.path.display().to_string();
        let plain = path.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
        if plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
    }

    /// A failed save is no reason to end the game: the player can name another file.
    pub(super) fn save(&mut self) -> Result<(), Failure> {
        self.unsaved = false;
        self.table.save(&self.path).or_else(|error| {
            self.out
                .verbatim(format_args!("Not saved: {error}. Type `save FILE` to save elsewhere."))
        })
    }

    /// Saves before the opponent thinks, if the player has given an order since the last save. The
    /// opponent's own orders follow from the seed. A failure is told at the player's next decision.
    pub(super) fn save_now_and_then(&mut self) {
        if std::mem::take(&mut self.unsaved) {
            let _ = self.table.save(&self.path);
        }
    }

    fn remark(&mut self, text: String) -> Result<Next, Failure> {
        self.out.verbatim(text).map(|()| Next::Ask)
    }

    pub(super) fn save_as(&mut self, name: &str) -> Result<Next, Failure> {
        let path = typed_path(name).unwrap_or_else(|| self.path.clone());
        if path != self.path && holds_something(&path) {
            return self.remark(format!("{name} already exists; choose another name."));
        }
        if let Err(error) = self.table.save(&path) {
            return self.remark(format!("Not saved: {error}."));
        }
        self.path = path;
        self.remark(format!("Saved in {}, and from now on too.", self.path.display()))
    }

    pub(super) fn write_sheet(&mut self, name: &str) -> Result<Next, Failure> {
        let path = typed_path(name).unwrap_or_else(|| self.path.with_extension("html"));
        let (sheet, name) = (crate::drawing::sheet(&self.table), path.display());
        if holds_something(&path) && std::fs::read_to_string(&path).ok().as_ref() != Some(&sheet) {
            return self
                .remark(format!("{name} already exists; type `sheet FILE` with another name."));
        }
        self.remark(match std::fs::write(&path, sheet) {
            Ok(()) => format!(
                "The set-up map and the play sheet are in {name}. Open it in a browser to print it."
            ),
            Err(error) => format!("Cannot write {name}: {error}."),
        })
    }
}
