//! An open game of any rule set behind a lock, and its opponent's thinking.

use crate::machine::{Machine, fresh_seed};
use crate::open_game::OpenGame;
use crate::reply::Reply;
use crate::save_file::SaveFile;
use crate::work::{Job, Outcome};
use crate::{lock, read};
use sandtable_engine::{Edition, Error, RuleSet, Scenario, Side};
use sandtable_session::{Answer, Due, Fault, Known, Question, Review, TIME_IS_UP, Table};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

/// It stops thinking when no page has looked for this long.
const ABANDONED: Duration = Duration::from_secs(90);
/// A game in play may be closed when no page has looked for this long.
const PUT_AWAY: Duration = Duration::from_secs(12 * 3600);

/// The same battle again or, given `entries`, a game from that moment of it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Again {
    pub(crate) ticket: String,
    side: u8,
    entries: Option<usize>,
}

/// A game of any rule set, as the routes need it.
pub(crate) trait Hosted: Send + Sync {
    fn path(&self) -> &Path;
    fn is_read_only(&self) -> bool;
    fn is_deleted(&self) -> bool;
    /// Whether it could be closed, and read again from its file, without a player noticing.
    fn is_at_rest(&self) -> bool;
    fn rules(&self) -> &'static Edition;
    fn board(&self) -> Value;
    fn scene(self: Arc<Self>, known: &Known) -> Value;
    fn act(self: Arc<Self>, body: &[u8], known: &Known) -> Result<Value, Fault>;
    fn ask(&self, body: &[u8]) -> Result<Reply, Fault>;
    fn review(&self) -> Result<Value, Fault>;
    fn save(&self) -> String;
    fn sheet(&self) -> String;
    /// With `plans`, it has the arrows of those that were taken up before that many entries.
    fn position(&self, entries: Option<usize>, plans: Option<usize>) -> Result<String, Fault>;
    fn again(&self, again: &Again, folder: &Path) -> Result<Arc<dyn Hosted>, Fault>;
}

pub(crate) fn host<G: RuleSet>(
    machine: Machine,
    table: Table<G>,
    scenario: Scenario,
    file: SaveFile,
    read_only: bool,
) -> Arc<dyn Hosted> {
    let path = file.path().into();
    let open = Mutex::new(OpenGame::new(table, read_only, file));
    Arc::new(Host { machine, open, scenario, path })
}

/// Saves a new game in a folder, and hosts it.
pub(crate) fn host_new<G: RuleSet>(
    machine: Machine,
    mut table: Table<G>,
    scenario: &Scenario,
    folder: &Path,
) -> Result<Arc<dyn Hosted>, Error> {
    let file = SaveFile::create(machine.store, folder, &scenario.board().name, table.save())?;
    Ok(host(machine, table, scenario.clone(), file, false))
}

struct Host<G: RuleSet> {
    machine: Machine,
    open: Mutex<OpenGame<G>>,
    scenario: Scenario,
    path: PathBuf,
}

impl<G: RuleSet> Host<G> {
    /// The game, read again if another program has gone on with the game.
    fn open(&self) -> MutexGuard<'_, OpenGame<G>> {
        let mut open = lock(&self.open);
        if !open.session.is_read_only()
            && let Some((file, read)) = open.file.rewritten()
            && let Ok(table) = read.record().and_then(Table::resume)
        {
            let thinking = open.thinking;
            *open = OpenGame::new(table, false, file);
            open.thinking = thinking;
        }
        open
    }

    /// Plays on as far as needs no thought, and sets the opponent thinking if it is due.
    fn play_on(self: &Arc<Self>, open: &mut OpenGame<G>) {
        let is_watched = open.watched.elapsed() < ABANDONED;
        if let Some(question) = open.session.play_on().filter(|_| is_watched && !open.thinking) {
            let (host, name, question) = (Arc::clone(self), open.name, Arc::new(question));
            let job = Job::Decide(Arc::clone(&question));
            let hear = Box::new(move |outcome| host.hear(name, &question, outcome));
            open.thinking = open.start(self.machine.labour, job, hear).is_ok();
        }
    }

    /// Takes the reply to a question that was put in the reading of that `name`. If none came, the next
    /// look puts it again.
    fn hear(self: &Arc<Self>, name: u32, question: &Question<G>, outcome: Outcome) {
        let mut open = self.open();
        open.thinking = false;
        if let Ok(Ok(reply)) = outcome.map(serde_json::from_value) {
            if open.name == name {
                open.session.reply(question, reply);
            }
            self.play_on(&mut open);
        }
        if !open.thinking {
            open.save();
        }
    }
}

impl<G: RuleSet> Hosted for Host<G> {
    fn path(&self) -> &Path {
        &self.path
    }

    fn is_read_only(&self) -> bool {
        lock(&self.open).session.is_read_only()
    }

    fn is_deleted(&self) -> bool {
        let open = lock(&self.open);
        !open.session.is_read_only() && open.file.is_deleted()
    }

    fn is_at_rest(&self) -> bool {
        let open = lock(&self.open);
        let (table, idle) = (open.session.table(), open.watched.elapsed());
        let left = if table.due() == Due::Over { idle > ABANDONED } else { idle > PUT_AWAY };
        left && open.session.unsaved.is_none() && !table.has_bot()
    }

    fn rules(&self) -> &'static Edition {
        self.scenario.board().rules
    }

    fn board(&self) -> Value {
        json!(self.open().session.board())
    }

    fn scene(self: Arc<Self>, known: &Known) -> Value {
        let mut open = self.open();
        let late = open.look(known);
        self.play_on(&mut open);
        if late {
            open.save();
        }
        open.save_new_moves();
        json!(open.session.scene(known, late.then(|| TIME_IS_UP.into())))
    }

    fn act(self: Arc<Self>, body: &[u8], known: &Known) -> Result<Value, Fault> {
        let (click, mut open) = (read(body)?, self.open());
        open.look(known);
        let remark = open.session.click(click)?;
        open.review = None;
        self.play_on(&mut open);
        open.save();
        Ok(json!(open.session.scene(known, remark)))
    }

    fn ask(&self, body: &[u8]) -> Result<Reply, Fault> {
        let mut open = self.open();
        match open.session.ask(&read(body)?)? {
            Answer::Hint(asked) => {
                Reply::later(|hear| open.start(self.machine.labour, Job::Hint(asked), hear))
            }
            answer => Ok(json!(answer).into()),
        }
    }

    fn review(&self) -> Result<Value, Fault> {
        let mut open = self.open();
        open.session.finished()?;
        if let Some(so_far) = &open.review {
            return Ok(lock(so_far).clone());
        }
        let shared = Arc::new(Mutex::new(json!(Review::default())));
        let so_far = Arc::clone(&shared);
        let hear = move |outcome: Outcome| outcome.into_iter().for_each(|it| *lock(&shared) = it);
        open.start(self.machine.labour, Job::Review, Box::new(hear))?;
        open.review = Some(so_far);
        Ok(json!(Review::default()))
    }

    fn save(&self) -> String {
        self.open().session.save()
    }

    fn sheet(&self) -> String {
        self.open().session.sheet()
    }

    fn position(&self, entries: Option<usize>, plans: Option<usize>) -> Result<String, Fault> {
        self.open().session.position(entries, plans)
    }

    fn again(&self, again: &Again, folder: &Path) -> Result<Arc<dyn Hosted>, Fault> {
        let side = *Side::BOTH
            .get(usize::from(again.side))
            .ok_or(Fault::Malformed("A side is 0 or 1.".into()))?;
        let (table, scenario) =
            self.open().session.again(&self.scenario, side, again.entries, fresh_seed())?;
        Ok(host_new(self.machine, table, &scenario, folder)?)
    }
}
