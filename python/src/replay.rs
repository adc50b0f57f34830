//! A recorded game: any of its positions, and its tables.

use crate::any_game::{AnyPlay, Play};
use crate::convert::{bad, engine_error, json};
use crate::game::Game;
use crate::harness::harness_error;
use crate::interrupt::{Stop, interruptibly};
use crate::scenario::Scenario;
use pyo3::prelude::*;
use sandtable_engine::{Entry, Error, Record, RecordFile, RuleSet, Source, Visitor, names};
use sandtable_eval::{Database, Replayer, StoredGame, TournamentError};
use sandtable_session::report::Rows;
use sandtable_session::{Table, Viewer};
use serde_json::Value;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

trait AnyRecord: Send + Sync {
    fn steps(&self) -> usize;
    fn after(&self, steps: usize) -> Result<Box<dyn AnyPlay>, String>;
    fn rows(&self, table: Rows) -> Result<Vec<Vec<Value>>, String>;
}

impl<G: RuleSet> AnyRecord for (Arc<G>, Record<G>) {
    fn steps(&self) -> usize {
        self.1.steps().len()
    }

    fn after(&self, steps: usize) -> Result<Box<dyn AnyPlay>, String> {
        let mut later = self.1.entries().enumerate().filter(|(_, it)| matches!(it, Entry::Step(_)));
        // The last position is stored, so it is known even if the rules have changed since.
        let earlier = later.nth(steps).map(|(entries, _)| self.1.until(entries)).transpose();
        let earlier = earlier
            .map_err(|why| format!("the rules no longer play this game as it went: {why}"))?;
        Ok(Box::new(Play::recorded(&self.0, earlier.as_ref().unwrap_or(&self.1))))
    }

    fn rows(&self, table: Rows) -> Result<Vec<Vec<Value>>, String> {
        table.of(&self.1)
    }
}

struct Open<'a>(&'a RecordFile);

impl Visitor for Open<'_> {
    type Output = Result<Box<dyn AnyRecord>, Error>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let table = Table::<G>::resume(self.0.record()?)?;
        if table.onlooker() != Viewer::Umpire {
            let why = "this game is not over, and a replay would tell its secrets; `Session.resume` opens it";
            return Err(Error::Invalid(why.into()));
        }
        Ok(Box::new((Arc::new(start.clone()), self.0.record::<G>()?)))
    }
}

#[pyclass(frozen, module = "sandtable._core")]
pub(crate) struct Replay(RecordFile, Box<dyn AnyRecord>);

#[pymethods]
impl Replay {
    /// A record or, given a `game`, that game of a database.
    #[new]
    #[pyo3(signature = (path, game))]
    fn new(py: Python, path: PathBuf, game: Option<u64>) -> PyResult<Self> {
        py.detach(|| {
            let file = match game {
                Some(game) => {
                    let text = Database::open(&path)
                        .and_then(|it| it.record(game))
                        .map_err(harness_error)?;
                    RecordFile::parse(Source::new(format!("game {game}"), &text))
                }
                None if Database::is_at(&path) => {
                    return Err(bad("that is a database, so give the number of a game"));
                }
                None => RecordFile::open(&path),
            };
            let file = file.map_err(engine_error)?;
            let record = file.scenario().visit(Open(&file)).map_err(engine_error)?;
            Ok(Self(file, record))
        })
    }

    fn scenario(&self) -> Scenario {
        Scenario(self.0.scenario().clone())
    }

    fn players(&self) -> (String, String) {
        self.0.players().clone().into()
    }

    fn steps(&self) -> usize {
        self.1.steps()
    }

    fn after(&self, steps: usize) -> PyResult<Game> {
        self.1.after(steps).map(Game).map_err(bad)
    }

    /// Its columns and its rows, as JSON.
    fn table(&self, py: Python, name: &str) -> PyResult<String> {
        let table = names::find("table", name, Rows::ALL).map_err(bad)?;
        json(&(Vec::from_iter(table.columns()), py.detach(|| self.1.rows(table)).map_err(bad)?))
    }
}

/// One table of game after game, as lines of JSON.
struct Gather<'a>(Rows, Vec<String>, &'a Stop);

impl Replayer for Gather<'_> {
    type Error = TournamentError;

    fn take<G: RuleSet>(
        &mut self,
        game: &StoredGame,
        record: &Record<G>,
    ) -> Result<(), TournamentError> {
        let names: [Value; 4] =
            [game.game.into(), game.scenario.into(), game.a.into(), game.b.into()];
        let rows = self.0.of(record).map_err(TournamentError::Invalid)?;
        self.1.extend(
            rows.into_iter().map(|row| Value::from([names.to_vec(), row].concat()).to_string()),
        );
        if self.2.load(Relaxed) { Err(TournamentError::Stopped(game.game)) } else { Ok(()) }
    }
}

/// The columns and the rows of one table for all the games of a database, as JSON.
#[pyfunction]
pub(crate) fn stored_table(py: Python, path: PathBuf, name: &str) -> PyResult<String> {
    let (table, stop) = (names::find("table", name, Rows::ALL).map_err(bad)?, Stop::default());
    let mut gather = Gather(table, Vec::new(), &stop);
    let read = || Database::open(&path)?.replay(0..=u64::MAX, &mut gather);
    interruptibly(py, &stop, read)?.map_err(harness_error)?;
    let columns = Vec::from_iter(["game", "scenario", "a", "b"].into_iter().chain(table.columns()));
    Ok(format!("[{},[{}]]", json(&columns)?, gather.1.join(",")))
}
