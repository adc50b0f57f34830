//! Saving as the game goes.

use super::{Dialogue, Next};
use crate::failure::Failure;
use sandtable_engine::RuleSet;

impl<G: RuleSet> Dialogue<'_, G> {
    pub(super) fn quoted_path(&self) -> String {
        let path = self.path.display().to_string();
        let plain = path.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
        if plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
    }

    /// A failed save is no reason to end the game: the player can name another file.
    pub(super) fn save(&mut self) -> Result<(), Failure> {
        self.saved = self.record.steps().len();
        self.record.save(&self.path).or_else(|error| {
            self.out.line(format_args!("Not saved: {error}. Type `save FILE` to save elsewhere."))
        })
    }

    /// Saves before the opponent thinks, if the player has given an order since the last save. The
    /// opponent's own orders follow from the seed. A failure is told at the player's next decision.
    pub(super) fn save_now_and_then(&mut self) {
        if self.saved < self.ordered {
            self.saved = self.record.steps().len();
            let _ = self.record.save(&self.path);
        }
    }

    pub(super) fn save_as(&mut self, name: &str) -> Result<Next, Failure> {
        let path = match name.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None if name.is_empty() => self.path.clone(),
            None => name.into(),
        };
        if path != self.path && crate::play::holds_something(&path) {
            return self.refuse(format!("{name} already exists; choose another name."));
        }
        if let Err(error) = self.record.save(&path) {
            return self.refuse(format!("Not saved: {error}."));
        }
        self.path = path;
        self.out
            .line(format_args!("Saved in {}, and from now on too.", self.path.display()))
            .map(|()| Next::Ask)
    }
}
