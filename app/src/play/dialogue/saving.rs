//! Saving as the game goes, and writing the sheets.

use super::{Dialogue, Next};
use crate::failure::Failure;
use crate::machine::Disk;
use sandtable_engine::RuleSet;
use sandtable_engine::files::{self, Unwritten, holds_something};
use sandtable_lobby::{SaveFile, Unsaved};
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
        let path = self.file.path().display().to_string();
        let plain = path.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
        if plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
    }

    /// Saves the game. If another program has gone on with the same file, this game moves to a new one.
    pub(super) fn keep(&mut self) -> Result<Result<(), Unsaved>, Failure> {
        self.unsaved = false;
        let clash = match self.file.save(self.session.save()) {
            Err(clash @ Unsaved::Rewritten(_)) => clash,
            other => return Ok(other),
        };
        let name = self.file.path().file_stem().unwrap_or_default().to_string_lossy();
        match SaveFile::create(&Disk, self.file.folder(), &name, self.session.save()) {
            Ok(file) => self.file = file,
            Err(error) => return Ok(Err(error.into())),
        }
        let path = self.quoted_path();
        self.out.line(format_args!("Since {clash}, this game is saved in {path} instead.")).map(Ok)
    }

    /// A failed save is no reason to end the game: the player can name another file.
    pub(super) fn save(&mut self) -> Result<(), Failure> {
        self.keep()?.or_else(|error| {
            self.out.line(format_args!("Not saved: {error}. Type `save FILE` to save elsewhere."))
        })
    }

    /// Saves before the opponent thinks, if the player has given an order since the last save. The
    /// opponent's own orders follow from the seed. A failure is told at the player's next decision.
    pub(super) fn save_now_and_then(&mut self) -> Result<(), Failure> {
        if self.unsaved { self.keep().map(drop) } else { Ok(()) }
    }

    /// Saves for the last time, and names the file after `command`.
    pub(super) fn leave(&mut self, command: &str) -> Result<(), Failure> {
        match self.keep()? {
            Ok(()) => self.out.line(format_args!("{command} {}", self.quoted_path())),
            Err(Unsaved::Failed(error)) => Err(error.into()),
            Err(why) => self.out.line(format_args!("Not saved: {why}.")),
        }
    }

    fn remark(&mut self, text: String) -> Result<Next, Failure> {
        self.out.line(text).map(|()| Next::Ask)
    }

    pub(super) fn save_as(&mut self, name: &str) -> Result<Next, Failure> {
        let path = typed_path(name).unwrap_or_else(|| self.file.path().into());
        let saved = if !holds_something(&path) {
            let written = SaveFile::write(&Disk, path, self.session.save());
            written.map(|file| self.file = file).map_err(Unsaved::from)
        } else if path == self.file.path() {
            self.keep()?
        } else {
            return self.remark(format!("{name} already exists; choose another name."));
        };
        self.remark(match saved {
            Ok(()) => format!("Saved in {}, and from now on too.", self.file.path().display()),
            Err(error) => format!("Not saved: {error}."),
        })
    }

    pub(super) fn write_sheet(&mut self, name: &str) -> Result<Next, Failure> {
        let path = typed_path(name).unwrap_or_else(|| self.file.path().with_extension("html"));
        let (sheet, name) = (self.session.sheet(), path.display());
        self.remark(match files::write_over(&path, sheet.as_bytes(), &[]) {
            Ok(()) => format!(
                "The set-up map and the play sheet are in {name}. Open it in a browser to print it."
            ),
            Err(Unwritten::Taken(_)) => {
                format!("{name} already exists; type `sheet FILE` with another name.")
            }
            Err(error) => format!("Not written: {error}."),
        })
    }
}
