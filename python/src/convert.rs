//! Errors, sides and JSON, as they cross between Rust and Python.

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use sandtable_engine::Side;

pyo3::create_exception!(sandtable, Error, PyValueError, "Bad input. The message names the cause.");
pyo3::create_exception!(sandtable, IllegalAction, Error, "An action that the rules refuse.");

pub(crate) fn bad(why: impl ToString) -> PyErr {
    Error::new_err(why.to_string())
}

pub(crate) fn engine_error(error: sandtable_engine::Error) -> PyErr {
    match error {
        sandtable_engine::Error::Write(..) => PyOSError::new_err(error.to_string()),
        _ => bad(error),
    }
}

pub(crate) fn json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(bad)
}

pub(crate) fn side(number: usize) -> PyResult<Side> {
    Side::BOTH.get(number).copied().ok_or_else(|| bad("a side is 0 or 1"))
}
