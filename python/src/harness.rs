//! Tournaments, studies and self-play.

use crate::convert::{bad, engine_error, json};
use crate::function::{Function, Line};
use crate::interrupt::{Stop, interruptibly};
use crate::pool::{stand_in, within};
use crate::scenario::Scenario;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use sandtable_engine::{RuleSet, Visitor};
use sandtable_eval::stats::{Model, Sprt};
use sandtable_eval::study::{Shard, Study};
use sandtable_eval::{Database, Entrant, EntrantError, Tournament, TournamentError};
use sandtable_training::Run;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) fn harness_error(error: TournamentError) -> PyErr {
    match error {
        TournamentError::Threads(_)
        | TournamentError::Storage(_)
        | TournamentError::Entrant(EntrantError::Shortage(..)) => {
            PyOSError::new_err(error.to_string())
        }
        TournamentError::ChangedPlayer(why) => bad(format!(
            "{why}. Begin a new database, or pass `allow_changed_players=True` to count them as one"
        )),
        _ => bad(error),
    }
}

/// Each scenario's text, and its own function.
type Functions = Arc<Vec<(String, Arc<Py<PyAny>>)>>;

/// Teaches an entrant a scenario's rule set.
struct Teach<'a>(Entrant, &'a Functions, &'a Arc<Line>);

impl Visitor for Teach<'_> {
    type Output = Entrant;

    fn visit<G: RuleSet>(self, _: &G) -> Entrant {
        let (functions, line) = (self.1.clone(), self.2.clone());
        self.0.playing(move |start: &G, _| {
            let found = functions.iter().find(|(toml, _)| toml == start.board().toml());
            let function = found.unwrap_or(&functions[0]).1.clone();
            Function::new(function, &line, Arc::new(start.clone()))
        })
    }
}

/// An agent's name, or a function for each scenario.
#[derive(FromPyObject)]
enum Player {
    Named(String),
    Functions(Vec<Py<PyAny>>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    /// Each with its name, and the parts that it is made of.
    agents: Vec<(String, Player, BTreeMap<String, Vec<u8>>)>,
    pairs: u32,
    seed: u64,
    gauntlet: bool,
    sprt: Option<[f64; 2]>,
    shard: [u32; 2],
    threads: usize,
    out: Option<PathBuf>,
    allow_changed_players: bool,
}

#[pyfunction]
pub(crate) fn tournament(
    py: Python,
    scenarios: Vec<PyRef<Scenario>>,
    settings: Settings,
) -> PyResult<String> {
    let Settings {
        agents,
        pairs,
        seed,
        gauntlet,
        sprt,
        shard,
        threads,
        out,
        allow_changed_players,
    } = settings;
    let scenarios: Vec<_> = scenarios.iter().map(|scenario| scenario.0.clone()).collect();
    let line = Arc::new(Line::default());
    let entrant = |(name, player, parts): (String, Player, BTreeMap<_, _>)| match player {
        Player::Named(agent) => Ok(agent.parse::<Entrant>().map_err(bad)?.named(name)),
        Player::Functions(functions) => {
            let texts = scenarios.iter().map(|scenario| scenario.toml().to_owned());
            let functions = Arc::new(texts.zip(functions.into_iter().map(Arc::new)).collect());
            let teach = |entrant, scenario: &sandtable_engine::Scenario| {
                scenario.visit(Teach(entrant, &functions, &line))
            };
            let made = |entrant: Entrant, (part, hash)| entrant.made_of(part, hash);
            Ok(scenarios.iter().fold(parts.into_iter().fold(Entrant::new(name), made), teach))
        }
    };
    let entrants = agents.into_iter().map(entrant).collect::<PyResult<_>>()?;
    let mut tournament = Tournament::new(scenarios, entrants)
        .pairs(pairs)
        .seed(seed)
        .shard(shard[0], shard[1])
        .threads(threads);
    if gauntlet {
        tournament = tournament.gauntlet();
    }
    if let Some([elo0, elo1]) = sprt {
        tournament = tournament.sprt(Sprt::new(elo0, elo1, Model::Logistic).map_err(bad)?);
    }
    if let Some(out) = out {
        tournament = tournament.out(out);
    }
    if allow_changed_players {
        tournament = tournament.allow_changed_players();
    }
    for caveat in tournament.caveats() {
        py.import("warnings")?.call_method1("warn", (caveat,))?;
    }
    let report = interruptibly(py, &line.stop, || tournament.run_with(&line.stop, |_| ()));
    [&line.stop, &line.closed].into_iter().for_each(|flag: &AtomicBool| flag.store(true, Relaxed));
    line.check()?;
    json(&report?.map_err(harness_error)?)
}

#[pyfunction]
pub(crate) fn read(py: Python, path: PathBuf) -> PyResult<String> {
    json(&py.detach(|| Database::open(&path)?.report()).map_err(harness_error)?)
}

#[pyfunction]
pub(crate) fn stored_games(py: Python, path: PathBuf) -> PyResult<String> {
    let (stop, mut games) = (Stop::default(), Vec::new());
    let read = || {
        Database::open(&path)?.games(false, |game| {
            games.push(serde_json::to_string(&game).unwrap_or_default());
            if stop.load(Relaxed) { Err(TournamentError::Stopped(game.game)) } else { Ok(()) }
        })
    };
    interruptibly(py, &stop, read)?.map_err(harness_error)?;
    Ok(format!("[{}]", games.join(",")))
}

#[pyfunction]
pub(crate) fn merge(
    py: Python,
    shards: Vec<PathBuf>,
    out: PathBuf,
    allow_changed_players: bool,
) -> PyResult<String> {
    let merge =
        if allow_changed_players { Database::merge_changed_players } else { Database::merge };
    json(&py.detach(|| merge(&shards, &out)).map_err(harness_error)?)
}

/// A study's file or, in a tuple of one, its keys as JSON.
#[derive(FromPyObject)]
pub(crate) enum Design {
    Keys((String,)),
    File(PathBuf),
}

fn open_study(py: Python, design: &Design, games: Option<u32>) -> PyResult<Study> {
    let open = || match design {
        Design::Keys((keys,)) => Study::from_json(keys, Path::new("")),
        Design::File(path) => Study::open(path),
    };
    let pool = stand_in(py)?;
    let study = py.detach(|| within(pool.as_deref(), open)).map_err(engine_error)?;
    Ok(games.into_iter().fold(study, Study::games_each))
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(bad)?.install(work))
}

fn play_study(py: Python, study: &Study, shard: [u32; 2], threads: usize) -> PyResult<Shard> {
    let stop = Stop::default();
    interruptibly(py, &stop, || on_threads(threads, || study.play(shard, &stop, || ())))??
        .map_err(engine_error)
}

#[pyfunction]
#[pyo3(signature = (path, games, threads))]
pub(crate) fn study(
    py: Python,
    path: Design,
    games: Option<u32>,
    threads: usize,
) -> PyResult<String> {
    let study = open_study(py, &path, games)?;
    let whole = vec![play_study(py, &study, [1, 1], threads)?];
    json(&study.merge_changed_players(whole).map_err(engine_error)?)
}

#[pyfunction]
#[pyo3(signature = (path, games, shard, threads))]
pub(crate) fn study_shard(
    py: Python,
    path: Design,
    games: Option<u32>,
    shard: [u32; 2],
    threads: usize,
) -> PyResult<String> {
    json(&play_study(py, &open_study(py, &path, games)?, shard, threads)?)
}

#[pyfunction]
#[pyo3(signature = (path, games, shards, allow_changed_players))]
pub(crate) fn study_merge(
    py: Python,
    path: Design,
    games: Option<u32>,
    shards: Vec<PathBuf>,
    allow_changed_players: bool,
) -> PyResult<String> {
    let join = if allow_changed_players { Study::merge_changed_players } else { Study::merge };
    let study = open_study(py, &path, games)?;
    let merge =
        || join(&study, shards.iter().map(|path| Shard::open(path)).collect::<Result<_, _>>()?);
    json(&py.detach(merge).map_err(engine_error)?)
}

/// The scenarios and the agents that a study names.
#[pyfunction]
pub(crate) fn study_names(py: Python, path: Design) -> PyResult<(Vec<String>, Vec<String>)> {
    Ok(open_study(py, &path, None)?.names())
}

/// Plays a share of the next generation of the run in `folder`. It is for Ray's workers.
#[pyfunction]
pub(crate) fn self_play(
    py: Python,
    folder: PathBuf,
    shard: (u32, u32),
    threads: usize,
) -> PyResult<u32> {
    let absent = || bad(format!("{} holds no run of training", folder.display()));
    let plan = Run::plan_in(&folder).map_err(bad)?.ok_or_else(absent)?;
    py.detach(|| on_threads(threads, || Run::open(&folder, plan)?.play(shard, &|_, _, _| ())))?
        .map_err(bad)
}
