//! `sandtable._core`, which `python/sandtable` wraps. Whatever has many fields crosses as JSON.

mod any_game;
mod batch;
mod convert;
mod function;
mod game;
mod ground;
mod harness;
mod interrupt;
mod observation;
mod pool;
mod replay;
mod scenario;
mod seat;
mod session;

use convert::{Error, IllegalAction, bad, engine_error};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyFileExistsError;
use pyo3::prelude::*;
use sandtable_engine::files::{self, Unwritten};

/// Runs a command line, program name first, and gives its exit status.
#[pyfunction]
fn main(py: Python, args: Vec<std::ffi::OsString>) -> PyResult<u8> {
    let pool = pool::stand_in(py)?;
    Ok(py.detach(|| pool::within(pool.as_deref(), || sandtable::run(args))))
}

/// The text of a file, however it was saved.
#[pyfunction]
fn read_text(path: std::path::PathBuf) -> PyResult<String> {
    Ok(sandtable_engine::Source::read(&path, 8).map_err(engine_error)?.text().into())
}

/// Writes a file whole or not at all, in place of whatever is there.
#[pyfunction]
fn write(py: Python, path: std::path::PathBuf, contents: &[u8]) -> PyResult<()> {
    py.detach(|| files::write(&path, contents)).map_err(engine_error)
}

/// The same, in place of nothing but the writer's `earlier` contents.
#[pyfunction]
fn write_over(
    py: Python,
    path: std::path::PathBuf,
    contents: &[u8],
    earlier: &[u8],
) -> PyResult<()> {
    py.detach(|| files::write_over(&path, contents, earlier)).map_err(|error| match error {
        Unwritten::Taken(_) => PyFileExistsError::new_err(format!(
            "{error}: write elsewhere, or replace it with `force=True`"
        )),
        Unwritten::Failed(error) => engine_error(error),
    })
}

/// A drawing as rows of RGB pixels, with `size` of them along its longer side.
#[pyfunction]
fn pixels<'py>(py: Python<'py>, svg: &str, size: u16) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let ([width, height], rgb) = py.detach(|| sandtable::pixels(svg, size)).map_err(bad)?;
    PyArray1::from_vec(py, rgb).reshape([height, width, 3])
}

/// Names the Python that ends external bots, if this process is killed.
#[pyfunction]
fn watch_with(python: std::path::PathBuf) {
    let mut reaper = std::process::Command::new(python);
    reaper.args(["-P", "-m", "sandtable", "reap"]);
    sandtable_eval::bot::watch_with(reaper);
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        Error, IllegalAction,
        batch::Batch,
        game::{Agent, Game},
        harness::{
            merge, read, self_play, stored_games, study, study_merge, study_names, study_shard,
            tournament,
        },
        main,
        observation::features,
        pixels, read_text,
        replay::{Replay, stored_table},
        scenario::{Scenario, agents, scenarios},
        session::Session,
        watch_with, write, write_over,
    };

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        std::sync::LazyLock::force(&super::pool::IMPORTER);
        Ok(())
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MENU_CAP: usize = sandtable_engine::MENU_CAP;
}
