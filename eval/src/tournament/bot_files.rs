//! Noticing that a bot is edited during a run. Each game starts it afresh, so the later games would
//! be another player's.

use super::TournamentError;
use super::plan::Plan;
use crate::Entrant;
use crate::fingerprint::hash_file;
use sandtable_engine::Digest;
use sandtable_engine::files::Stamp;
use std::path::PathBuf;

struct File {
    name: String,
    path: PathBuf,
    hash: Digest,
    stamp: Option<Stamp>,
}

impl File {
    fn is_unchanged(&mut self) -> bool {
        let now = Stamp::of(&self.path);
        let same = now.is_some() && now == self.stamp || hash_file(&self.path) == Some(self.hash);
        self.stamp = now.filter(|_| same);
        same
    }
}

/// The files of one entrant.
pub(super) struct Watch {
    agent: String,
    files: Vec<File>,
    has_played: bool,
}

impl Watch {
    pub(super) fn new(entrant: &Entrant, agent: &str, plan: &Plan) -> Self {
        let file = |(name, path)| {
            let hash = *plan.players.get(agent)?.0.get(&name)?;
            Some(File { name, path, hash, stamp: None })
        };
        let files = entrant.files().into_iter().filter_map(file).collect();
        Self { agent: agent.into(), files, has_played: false }
    }

    /// Refuses the game that has just ended, if a file has changed.
    pub(super) fn after_game(&mut self) -> Result<(), TournamentError> {
        // What changes within a bot's first game is taken to be its own output, such as a log.
        if !std::mem::replace(&mut self.has_played, true) {
            self.files.retain_mut(File::is_unchanged);
        }
        let changed = self.files.iter_mut().find_map(|file| (!file.is_unchanged()).then_some(file));
        changed.map_or(Ok(()), |File { name, .. }| {
            let why = format!("`{name}` changed while `{}` was playing", self.agent);
            Err(TournamentError::ChangedPlayer(why))
        })
    }
}
