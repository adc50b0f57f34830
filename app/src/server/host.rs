//! One open game: its table behind a lock, and the thread on which its opponent thinks.

use super::lobby::{Again, Lobby, lock};
use super::routes::{Fault, Known, read};
use crate::drawing;
use crate::measure::{Places, Wording};
use crate::save_file::SaveFile;
use crate::table::{
    Chronicle, Due, Picture, Review, TIME_IS_UP, Table, Viewer, fresh_seed, review, usual_opponent,
};
use sandtable_agents::{Agent, Spec};
use sandtable_engine::{RecordFile, RuleSet, Scenario, Side};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// The opponent has this long for a step of its whole army, and these bounds for one decision.
const THINKING: Duration = Duration::from_secs(30);
const ONE_DECISION: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(4));
/// It stops thinking when no page has looked for this long.
const ABANDONED: Duration = Duration::from_secs(90);
/// A game in play may be closed when no page has looked for this long.
const PUT_AWAY: Duration = Duration::from_secs(12 * 3600);
/// Its own orders follow from the seed, so they need saving only now and then.
const SAVE_EVERY: Duration = Duration::from_secs(2);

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
    fn position(&self, entries: Option<usize>) -> Result<String, Fault>;
    fn again(&self, again: &Again, lobby: &Lobby) -> Result<Arc<dyn Hosted>, Fault>;
}

/// A `read_only` game is only shown: nobody moves, and its file is never written.
pub(crate) fn host<G: RuleSet>(
    table: Table<G>,
    scenario: Scenario,
    file: SaveFile,
    read_only: bool,
) -> Arc<dyn Hosted> {
    let path = file.path().into();
    let sitting = Mutex::new(Sitting::new(table, read_only, file));
    Arc::new(Host { sitting, scenario, path, hinting: Mutex::new(()) })
}

struct Host<G: RuleSet> {
    sitting: Mutex<Sitting<G>>,
    scenario: Scenario,
    path: PathBuf,
    /// Held while a hint is worked out, so that there is one at a time.
    hinting: Mutex<()>,
}

/// A table, and who is at it.
pub(super) struct Sitting<G: RuleSet> {
    pub(super) table: Table<G>,
    pub(super) read_only: bool,
    /// Of two people, the one who has the screen.
    pub(super) seat: Option<Side>,
    /// Tells this sitting from any other of the same game. It owes nothing to the game's seed.
    pub(super) name: u32,
    /// What the players have done in it.
    pub(super) acts: u32,
    pub(super) chronicles: HashMap<Viewer, Chronicle<G>>,
    /// Why the game is not saved, if it is not.
    pub(super) unsaved: Option<String>,
    review: Option<Arc<Mutex<Review>>>,
    thinking: bool,
    watched: Instant,
    /// When the clock of a timed move was last run on.
    pub(super) timed: Instant,
    file: SaveFile,
}

impl<G: RuleSet> Sitting<G> {
    fn new(table: Table<G>, read_only: bool, file: SaveFile) -> Self {
        Self {
            table,
            read_only,
            seat: None,
            name: fresh_seed() as u32,
            acts: 0,
            chronicles: HashMap::new(),
            unsaved: None,
            review: None,
            thinking: false,
            watched: Instant::now(),
            timed: Instant::now(),
            file,
        }
    }

    /// What a page must send back with a click, to show that it saw the game as it is.
    pub(super) fn version(&self) -> String {
        format!("{:x}-{}", self.name, self.acts)
    }

    pub(super) fn wording(&self) -> Wording {
        self.table.wording(Places::Squares)
    }

    pub(super) fn is_shared(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self.table.is_human(side))
    }

    pub(super) fn viewer(&self) -> Viewer {
        match self.seat {
            _ if self.is_shared() && !self.read_only && self.table.due() != Due::Over => {
                self.seat.map_or(Viewer::Public, Viewer::Side)
            }
            _ => self.table.onlooker(),
        }
    }

    /// Two people need not pass the screen while neither has anything to hide.
    fn share_the_screen(&mut self) {
        let game = self.table.record().game();
        let open = !Side::BOTH.into_iter().any(|side| game.has_secrets(side));
        match self.table.due() {
            Due::Person(side) if open && game.standing().turn > 0 => self.seat = Some(side),
            Due::Throw if open => self.seat = self.seat.or(game.to_act()),
            _ => {}
        }
    }

    fn save(&mut self) {
        let saved = self.file.save(self.table.save());
        self.unsaved = saved.err().map(|error| format!("Not saved: {error}"));
    }
}

impl<G: RuleSet> Host<G> {
    /// The sitting, read again if another program has gone on with the game.
    fn sitting(&self) -> std::sync::MutexGuard<'_, Sitting<G>> {
        let mut sitting = lock(&self.sitting);
        if !sitting.read_only && sitting.file.is_rewritten() {
            let file = SaveFile::at(self.path.clone());
            let read = RecordFile::open(&self.path).and_then(|file| Table::resume(file.record()?));
            if let Ok(table) = read {
                *sitting =
                    Sitting { thinking: sitting.thinking, ..Sitting::new(table, false, file) };
            }
        }
        sitting
    }

    /// Plays on as far as needs no thought, and sets the opponent thinking if it is due.
    fn play_on(self: &Arc<Self>, sitting: &mut Sitting<G>) {
        sitting.watched = Instant::now();
        if sitting.read_only {
            return;
        }
        if matches!(sitting.table.settle(), Due::Computer(_)) && !sitting.thinking {
            let host = Arc::clone(self);
            sitting.thinking = std::thread::Builder::new().spawn(move || host.think()).is_ok();
        }
        sitting.share_the_screen();
    }

    fn opponent(table: &Table<G>, side: Side) -> Option<Box<dyn Agent<G>>> {
        let (record, board) = (table.record(), table.record().game().board());
        let spec =
            record.players()[side].parse().or_else(|_| usual_opponent(board).parse::<Spec>());
        let time = THINKING / board.sides[side].units.max(1) as u32;
        Some(
            spec.ok()?
                .within(time.clamp(ONE_DECISION.0, ONE_DECISION.1))
                .agent(record.start(), side),
        )
    }

    fn think(&self) {
        let (mut sitting, mut saved) = (self.sitting(), Instant::now());
        while let Due::Computer(side) = sitting.table.settle()
            && sitting.watched.elapsed() < ABANDONED
            && let Some(mut agent) = Self::opponent(&sitting.table, side)
        {
            if saved.elapsed() > SAVE_EVERY {
                sitting.save();
                saved = Instant::now();
            }
            let (question, name) = (sitting.table.question(side), sitting.name);
            drop(sitting);
            let answer = question.put_to(&mut *agent);
            sitting = self.sitting();
            if sitting.name == name {
                sitting.table.answer(&question, answer);
            }
        }
        sitting.save();
        sitting.thinking = false;
    }

    fn finished(&self) -> Result<std::sync::MutexGuard<'_, Sitting<G>>, Fault> {
        let sitting = self.sitting();
        let open = sitting.viewer() == Viewer::Umpire;
        open.then_some(sitting)
            .ok_or(Fault::Refused("That must wait until the battle is over.".into()))
    }
}

impl<G: RuleSet> Hosted for Host<G> {
    fn path(&self) -> &Path {
        &self.path
    }

    fn is_read_only(&self) -> bool {
        lock(&self.sitting).read_only
    }

    fn is_deleted(&self) -> bool {
        let sitting = lock(&self.sitting);
        !sitting.read_only && sitting.file.is_deleted()
    }

    fn is_at_rest(&self) -> bool {
        let sitting = lock(&self.sitting);
        let (table, idle) = (&sitting.table, sitting.watched.elapsed());
        let left = if table.due() == Due::Over { idle > ABANDONED } else { idle > PUT_AWAY };
        left && sitting.unsaved.is_none() && !table.has_bot()
    }

    fn board(&self) -> Value {
        let sitting = self.sitting();
        let board = sitting.table.record().game().board();
        json!({
            "title": board.title,
            "briefing": board.briefing,
            "reserves": sitting.table.reserves_briefing().map(|text| sitting.wording().of(text)),
            "rules": G::NAME,
            "palette": drawing::palette(board),
            "game": G::TITLE,
            "strength": G::STRENGTH,
            "turns": board.turns,
            "turnless": board.turnless,
            "size": board.terrain.table().max,
            "sides": board.sides.each_ref().map(|side| &side.name),
            "terrain": drawing::terrain(board),
            "orders": G::ORDER_HELP,
            "corrections": crate::table::CORRECTION_HELP,
        })
    }

    fn scene(self: Arc<Self>, known: &Known) -> Value {
        let mut sitting = self.sitting();
        let late = sitting.run_clock(known);
        self.play_on(&mut sitting);
        if late {
            sitting.save();
        }
        let mut scene = sitting.scene(known);
        if late {
            scene["remark"] = json!(TIME_IS_UP);
        }
        scene
    }

    fn act(self: Arc<Self>, body: &[u8], known: &Known) -> Result<Value, Fault> {
        let (click, mut sitting) = (read(body)?, self.sitting());
        sitting.run_clock(known);
        let remark = sitting.act(click)?;
        sitting.review = None;
        self.play_on(&mut sitting);
        sitting.save();
        let mut scene = sitting.scene(known);
        scene["remark"] = json!(remark);
        Ok(scene)
    }

    fn ask(&self, body: &[u8]) -> Result<Value, Fault> {
        let (inquiry, sitting) = (read(body)?, self.sitting());
        let Some((unit, side)) = sitting.hint_asked(&inquiry)? else {
            return sitting.answer(&inquiry);
        };
        let (game, start) =
            (sitting.table.record().game().clone(), sitting.table.record().start().clone());
        let wording = sitting.wording();
        drop(sitting);
        let _one_at_a_time = self
            .hinting
            .try_lock()
            .map_err(|_| Fault::Refused("A hint is already on its way.".into()))?;
        Ok(super::inquiries::hint(&start, game.view(side), unit, &wording))
    }

    fn review(&self) -> Result<Value, Fault> {
        let mut sitting = self.finished()?;
        let (record, wording) = (sitting.table.record(), sitting.wording());
        let record = sitting.review.is_none().then(|| record.clone());
        let shared = Arc::clone(sitting.review.get_or_insert_default());
        let so_far = json!(*lock(&shared));
        if let Some(record) = record {
            let work =
                move || review(&record, &wording, &|review| lock(&shared).clone_from(review));
            std::thread::Builder::new()
                .spawn(work)
                .map_err(|error| Fault::Refused(error.to_string().into()))?;
        }
        Ok(so_far)
    }

    fn sheet(&self) -> String {
        drawing::sheet(&self.sitting().table)
    }

    fn position(&self, entries: Option<usize>) -> Result<String, Fault> {
        let sitting = if entries.is_some() { self.finished()? } else { self.sitting() };
        let earlier = entries.map(|entries| sitting.table.earlier(entries)).transpose()?;
        let game = earlier.as_ref().map_or(sitting.table.shown(), |record| record.game());
        Ok(drawing::position(game.board(), G::NAME, &Picture::of(game, sitting.viewer())))
    }

    fn again(&self, again: &Again, lobby: &Lobby) -> Result<Arc<dyn Hosted>, Fault> {
        let side = *Side::BOTH
            .get(usize::from(again.side))
            .ok_or(Fault::Malformed("A side is 0 or 1.".into()))?;
        let sitting = self.finished()?;
        let (table, scenario) = match again.entries {
            Some(entries) => (sitting.table.branch(entries, side)?, self.scenario.clone()),
            None => {
                let terms = sitting.table.rematch(side, &self.scenario)?;
                (Table::<G>::begin(&terms)?, terms.scenario)
            }
        };
        // The lobby looks at every open game, this one too.
        drop(sitting);
        Ok(lobby.shelve(table, &scenario)?)
    }
}
