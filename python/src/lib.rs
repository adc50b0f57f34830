//! `sandtable._core`, which `python/sandtable` wraps. Whatever has many fields crosses as JSON.

mod batch;
mod game;
mod harness;
mod observation;
mod patience;
mod play;
mod pool;
mod scenario;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use sandtable_engine::Side;

pyo3::create_exception!(sandtable, Error, PyValueError, "Bad input. The message names the cause.");
pyo3::create_exception!(sandtable, IllegalAction, Error, "An action that the rules refuse.");

fn bad(why: impl ToString) -> PyErr {
    Error::new_err(why.to_string())
}

fn engine_error(error: sandtable_engine::Error) -> PyErr {
    match error {
        sandtable_engine::Error::Write(..) => PyOSError::new_err(error.to_string()),
        _ => bad(error),
    }
}

fn json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(bad)
}

fn side(number: usize) -> PyResult<Side> {
    Side::BOTH.get(number).copied().ok_or_else(|| bad("a side is 0 or 1"))
}

/// Runs a command line, program name first, and gives its exit status.
#[pyfunction]
fn main(py: Python, args: Vec<std::ffi::OsString>) -> PyResult<u8> {
    let pool = pool::stand_in(py)?;
    Ok(py.detach(|| pool::within(pool.as_deref(), || sandtable::run(args))))
}

/// Writes a file whole or not at all, in place of whatever is there.
#[pyfunction]
fn write(py: Python, path: std::path::PathBuf, contents: &[u8]) -> PyResult<()> {
    py.detach(|| sandtable_engine::files::write(&path, contents)).map_err(engine_error)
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
        pixels,
        scenario::{Scenario, agents, scenarios},
        watch_with, write,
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
