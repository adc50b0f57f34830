//! A game that the lobby has open: its session, its file, and when a page last looked.

use crate::machine::{Labour, fresh_seed};
use crate::save_file::SaveFile;
use crate::work::{self, Brief, Hear, Job, Minds, Subject, on_a_thread};
use sandtable_engine::RuleSet;
use sandtable_session::{Fault, Known, Session, Table};
use serde_json::Value;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use web_time::Instant;

/// A page looks every second or two. After a longer silence than this, it had been left.
const AWAY: Duration = Duration::from_secs(10);

pub(crate) struct OpenGame<G: RuleSet> {
    pub(crate) session: Session<G>,
    /// Tells this reading of the file from any other.
    pub(crate) name: u32,
    pub(crate) review: Option<Arc<Mutex<Value>>>,
    minds: Arc<Minds<G>>,
    pub(crate) thinking: bool,
    pub(crate) watched: Instant,
    pub(crate) file: SaveFile,
    /// How far the game had come when it was last saved.
    saved: (usize, usize),
}

fn progress<G: RuleSet>(session: &Session<G>) -> (usize, usize) {
    let record = session.table().record();
    (record.steps().len(), record.rulings().len())
}

impl<G: RuleSet> OpenGame<G> {
    pub(crate) fn new(table: Table<G>, read_only: bool, file: SaveFile) -> Self {
        let name = fresh_seed() as u32;
        let session = work::session(table, name, read_only);
        Self {
            saved: progress(&session),
            session,
            name,
            review: None,
            minds: Minds::new(),
            thinking: false,
            watched: Instant::now(),
            file,
        }
    }

    /// Sets work going. A worker is sent the save, so that is stored too.
    pub(crate) fn start(&mut self, labour: Labour, job: Job<G>, hear: Hear) -> Result<(), Fault> {
        match labour {
            Labour::Threads => on_a_thread(self.minds.clone().work(&self.session, job)?, hear)?,
            Labour::Workers(send) => {
                let (save, digest) = (self.session.save(), self.session.table().record().digest());
                self.store(save.clone());
                send(
                    Brief(Subject::Game { name: self.name, digest, save, task: job.task() }),
                    hear,
                );
            }
        }
        Ok(())
    }

    /// Notes a look. A timed move runs for as long as a page shows the player the decision, so this
    /// says whether the time since the last look has ended one.
    pub(crate) fn look(&mut self, known: &Known) -> bool {
        let since = std::mem::replace(&mut self.watched, Instant::now()).elapsed();
        !known.showing && since < AWAY && self.session.spend(since)
    }

    /// Whatever a page is shown must outlive the lobby, so this comes before each reply.
    pub(crate) fn save_new_moves(&mut self) {
        if self.saved != progress(&self.session) {
            self.save();
        }
    }

    pub(crate) fn save(&mut self) {
        let save = self.session.save();
        self.store(save);
    }

    fn store(&mut self, save: String) {
        self.saved = progress(&self.session);
        let saved = self.file.save(save);
        self.session.unsaved = saved.err().map(|error| format!("Not saved: {error}"));
    }
}
