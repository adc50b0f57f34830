//! An open game of any rule set behind a lock, and the thread on which its opponent thinks.

use super::fault::read;
use super::open_game::OpenGame;
use crate::machine::{WATCH, fresh_seed};
use crate::save_file::SaveFile;
use sandtable_agents::Agent;
use sandtable_engine::{Edition, Error, RuleSet, Scenario, Side};
use sandtable_session::{Adviser, Answer, Due, Fault, Known, TIME_IS_UP, Table, review};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The commander has this long for a plan. Any other search has it for a step of its whole army, and
/// these bounds for one decision.
const THINKING: Duration = Duration::from_secs(30);
const ONE_DECISION: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(4));
/// It stops thinking when no page has looked for this long.
const ABANDONED: Duration = Duration::from_secs(90);
/// A game in play may be closed when no page has looked for this long.
const PUT_AWAY: Duration = Duration::from_secs(12 * 3600);

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The same battle again or, given `entries`, a game from that moment of it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Again {
    pub(super) ticket: String,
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
    fn ask(&self, body: &[u8]) -> Result<Value, Fault>;
    fn review(&self) -> Result<Value, Fault>;
    fn sheet(&self) -> String;
    /// With `plans`, it has the arrows of those that were taken up before that many entries.
    fn position(&self, entries: Option<usize>, plans: Option<usize>) -> Result<String, Fault>;
    fn again(&self, again: &Again, folder: &Path) -> Result<Arc<dyn Hosted>, Fault>;
}

/// A `read_only` game is only shown: nobody moves, and its file is never written.
pub(crate) fn host<G: RuleSet>(
    table: Table<G>,
    scenario: Scenario,
    file: SaveFile,
    read_only: bool,
) -> Arc<dyn Hosted> {
    let path = file.path().into();
    let open = Mutex::new(OpenGame::new(table, read_only, file));
    Arc::new(Host { open, scenario, path, adviser: Mutex::new(None) })
}

/// Saves a new game in a folder, and hosts it.
pub(crate) fn host_new<G: RuleSet>(
    mut table: Table<G>,
    scenario: &Scenario,
    folder: &Path,
) -> Result<Arc<dyn Hosted>, Error> {
    std::fs::create_dir_all(folder).map_err(|error| Error::Write(folder.into(), error))?;
    let file = SaveFile::create(folder, &scenario.board().name, table.save())?;
    Ok(host(table, scenario.clone(), file, false))
}

struct Host<G: RuleSet> {
    open: Mutex<OpenGame<G>>,
    scenario: Scenario,
    path: PathBuf,
    /// Held while a hint is worked out, so that there is one at a time.
    adviser: Mutex<Option<Adviser<G>>>,
}

impl<G: RuleSet> Host<G> {
    /// The game, read again if another program has gone on with the game.
    fn open(&self) -> MutexGuard<'_, OpenGame<G>> {
        let mut open = lock(&self.open);
        if !open.session.is_read_only()
            && let Some((file, read)) = open.file.rewritten()
            && let Ok(table) = read.record().and_then(Table::resume)
        {
            *open = OpenGame { thinking: open.thinking, ..OpenGame::new(table, false, file) };
        }
        open
    }

    /// Plays on as far as needs no thought, and sets the opponent thinking if it is due.
    fn play_on(self: &Arc<Self>, open: &mut OpenGame<G>) {
        if open.session.play_on().is_some() && !open.thinking {
            let host = Arc::clone(self);
            open.thinking = std::thread::Builder::new().spawn(move || host.think()).is_ok();
        }
    }

    fn opponent(table: &Table<G>, side: Side) -> Option<Box<dyn Agent<G>>> {
        let (start, spec) = (table.record().start(), table.agent(side).ok()?);
        let share = THINKING / start.board().sides[side].units.max(1) as u32;
        let time =
            if spec.plans() { THINKING } else { share.clamp(ONE_DECISION.0, ONE_DECISION.1) };
        Some(spec.within(time).agent(start, side))
    }

    fn think(&self) {
        let mut open = self.open();
        while let Some(question) = open.session.play_on()
            && let side = question.side
            && open.watched.elapsed() < ABANDONED
            && let Some(mut agent) =
                open.planners[side].take().or_else(|| Self::opponent(open.session.table(), side))
        {
            let name = open.name;
            drop(open);
            let answer = question.put_to(&mut *agent);
            open = self.open();
            if open.name == name {
                open.session.reply(&question, answer);
                let plans = !open.session.table().record().notes_of(side).is_empty();
                open.planners[side] = Some(agent).filter(|_| plans);
            }
        }
        open.save();
        open.thinking = false;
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

    fn ask(&self, body: &[u8]) -> Result<Value, Fault> {
        let answer = self.open().session.ask(&read(body)?)?;
        let Answer::Hint(asked) = answer else { return Ok(json!(answer)) };
        let busy = |_| Fault::Refused("A hint is already on its way.".into());
        Ok(json!(asked.put_to(&mut *self.adviser.try_lock().map_err(busy)?, WATCH)))
    }

    fn review(&self) -> Result<Value, Fault> {
        let mut open = self.open();
        let (record, scale) = (open.session.finished()?, open.session.scale());
        let record = open.review.is_none().then(|| record.clone());
        let shared = Arc::clone(open.review.get_or_insert_default());
        let so_far = json!(*lock(&shared));
        if let Some(record) = record {
            let work = move || {
                scale.apply(|| review(&record, WATCH, &|review| lock(&shared).clone_from(review)))
            };
            std::thread::Builder::new()
                .spawn(work)
                .map_err(|error| Fault::Refused(error.to_string().into()))?;
        }
        Ok(so_far)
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
        Ok(host_new(table, &scenario, folder)?)
    }
}
