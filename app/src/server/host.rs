//! An open game of any rule set behind a lock, and the thread on which its opponent thinks.

use super::fault::{Fault, read};
use super::open_game::OpenGame;
use super::scene::Known;
use crate::drawing;
use crate::play_sheet::play_sheet;

use crate::picture::Viewer;
use crate::save_file::SaveFile;
use crate::table::{Adviser, Due, TIME_IS_UP, Table, review};
use sandtable_agents::Agent;
use sandtable_engine::{Error, RuleSet, Scenario, Side};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The commander has this long for a plan. Any other search has it for a step of its whole army, and
/// these bounds for one decision.
const THINKING: Duration = Duration::from_secs(30);
const ONE_DECISION: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(4));
/// It stops thinking when no page has looked for this long.
const ABANDONED: Duration = Duration::from_secs(90);
/// A game in play may be closed when no page has looked for this long.
const PUT_AWAY: Duration = Duration::from_secs(12 * 3600);
/// Its own orders follow from the seed, so they need saving only now and then.
const SAVE_EVERY: Duration = Duration::from_secs(2);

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
        if !open.read_only
            && let Some((file, read)) = open.file.rewritten()
            && let Ok(table) = read.record().and_then(Table::resume)
        {
            *open = OpenGame { thinking: open.thinking, ..OpenGame::new(table, false, file) };
        }
        open
    }

    /// Plays on as far as needs no thought, and sets the opponent thinking if it is due.
    fn play_on(self: &Arc<Self>, open: &mut OpenGame<G>) {
        open.watched = Instant::now();
        if open.read_only {
            return;
        }
        if matches!(open.table.settle(), Due::Computer(_)) && !open.thinking {
            let host = Arc::clone(self);
            open.thinking = std::thread::Builder::new().spawn(move || host.think()).is_ok();
        }
        open.share_the_screen();
    }

    fn opponent(table: &Table<G>, side: Side) -> Option<Box<dyn Agent<G>>> {
        let (start, spec) = (table.record().start(), table.agent(side).ok()?);
        let share = THINKING / start.board().sides[side].units.max(1) as u32;
        let time =
            if spec.plans() { THINKING } else { share.clamp(ONE_DECISION.0, ONE_DECISION.1) };
        Some(spec.within(time).agent(start, side))
    }

    fn think(&self) {
        let (mut open, mut saved) = (self.open(), Instant::now());
        while let Due::Computer(side) = open.table.settle()
            && open.watched.elapsed() < ABANDONED
            && let Some(mut agent) =
                open.planners[side].take().or_else(|| Self::opponent(&open.table, side))
        {
            if saved.elapsed() > SAVE_EVERY {
                open.save();
                saved = Instant::now();
            }
            let (question, name) = (open.table.question(side), open.name);
            drop(open);
            let answer = question.put_to(&mut *agent);
            open = self.open();
            if open.name == name {
                open.table.answer(&question, answer);
                let plans = !open.table.record().notes_of(side).is_empty();
                open.planners[side] = Some(agent).filter(|_| plans);
            }
        }
        open.save();
        open.thinking = false;
    }

    fn finished(&self) -> Result<MutexGuard<'_, OpenGame<G>>, Fault> {
        let open = self.open();
        (open.viewer() == Viewer::Umpire)
            .then_some(open)
            .ok_or(Fault::Refused("That must wait until the battle is over.".into()))
    }
}

impl<G: RuleSet> Hosted for Host<G> {
    fn path(&self) -> &Path {
        &self.path
    }

    fn is_read_only(&self) -> bool {
        lock(&self.open).read_only
    }

    fn is_deleted(&self) -> bool {
        let open = lock(&self.open);
        !open.read_only && open.file.is_deleted()
    }

    fn is_at_rest(&self) -> bool {
        let open = lock(&self.open);
        let (table, idle) = (&open.table, open.watched.elapsed());
        let left = if table.due() == Due::Over { idle > ABANDONED } else { idle > PUT_AWAY };
        left && open.unsaved.is_none() && !table.has_bot()
    }

    fn board(&self) -> Value {
        let open = self.open();
        let board = open.table.record().game().board();
        json!({
            "title": board.title,
            "briefing": board.briefing,
            "reserves": open.scale().apply(|| open.table.reserves_briefing()),
            "rules": G::NAME,
            "palette": drawing::palette::<G>(board),
            "cloth": drawing::cloth::<G>(),
            "game": G::TITLE,
            "strength": G::STRENGTH,
            "turns": board.turns,
            "turnless": board.turnless,
            "size": board.terrain.table().max,
            "sides": board.sides.each_ref().map(|side| &side.name),
            "terrain": drawing::terrain(board).into_string(),
            "orders": G::order_help(),
            "corrections": crate::table::CORRECTION_HELP,
        })
    }

    fn scene(self: Arc<Self>, known: &Known) -> Value {
        let mut open = self.open();
        let late = open.run_clock(known);
        self.play_on(&mut open);
        if late {
            open.save();
        }
        let mut scene = open.scale().apply(|| open.scene(known));
        if late {
            scene["remark"] = json!(TIME_IS_UP);
        }
        scene
    }

    fn act(self: Arc<Self>, body: &[u8], known: &Known) -> Result<Value, Fault> {
        let (click, mut open) = (read(body)?, self.open());
        open.run_clock(known);
        let remark = open.act(click)?;
        open.review = None;
        self.play_on(&mut open);
        open.save();
        let mut scene = open.scale().apply(|| open.scene(known));
        scene["remark"] = json!(remark);
        Ok(scene)
    }

    fn ask(&self, body: &[u8]) -> Result<Value, Fault> {
        let (query, open) = (read(body)?, self.open());
        let Some((unit, side)) = open.hint_asked(&query)? else {
            return open.scale().apply(|| open.answer(&query));
        };
        let (game, start) =
            (open.table.record().game().clone(), open.table.record().start().clone());
        let scale = open.scale();
        drop(open);
        let mut adviser = self
            .adviser
            .try_lock()
            .map_err(|_| Fault::Refused("A hint is already on its way.".into()))?;
        let adviser = adviser.get_or_insert_with(|| Adviser::new(&start));
        Ok(scale.apply(|| super::queries::hint(adviser, game.view(side), unit)))
    }

    fn review(&self) -> Result<Value, Fault> {
        let mut open = self.finished()?;
        let (record, scale) = (open.table.record(), open.scale());
        let record = open.review.is_none().then(|| record.clone());
        let shared = Arc::clone(open.review.get_or_insert_default());
        let so_far = json!(*lock(&shared));
        if let Some(record) = record {
            let work =
                move || scale.apply(|| review(&record, &|review| lock(&shared).clone_from(review)));
            std::thread::Builder::new()
                .spawn(work)
                .map_err(|error| Fault::Refused(error.to_string().into()))?;
        }
        Ok(so_far)
    }

    fn sheet(&self) -> String {
        play_sheet(&self.open().table).into_string()
    }

    fn position(&self, entries: Option<usize>, plans: Option<usize>) -> Result<String, Fault> {
        let open = if entries.is_some() { self.finished()? } else { self.open() };
        let earlier = entries.map(|entries| open.table.earlier(entries)).transpose()?;
        let game = earlier.as_ref().map_or(open.table.shown(), |record| record.game());
        let arrows = |before| open.table.plans().drawing(game.board(), |it| it.entries < before);
        let arrows = plans.map(arrows).unwrap_or_default();
        Ok(drawing::position_under(game, open.viewer(), arrows).into_string())
    }

    fn again(&self, again: &Again, folder: &Path) -> Result<Arc<dyn Hosted>, Fault> {
        let side = *Side::BOTH
            .get(usize::from(again.side))
            .ok_or(Fault::Malformed("A side is 0 or 1.".into()))?;
        let open = self.finished()?;
        let (table, scenario) = match again.entries {
            Some(entries) => (open.table.branch(entries, side)?, self.scenario.clone()),
            None => {
                let setup = open.table.rematch(side, &self.scenario)?;
                (Table::<G>::begin(&setup)?, setup.scenario)
            }
        };
        Ok(host_new(table, &scenario, folder)?)
    }
}
