//! Long work that Ctrl-C can stop.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

const GLANCE: Duration = Duration::from_millis(50);

pub(crate) type Stop = Arc<AtomicBool>;

/// Does `work` on another thread, without the GIL. If a signal's handler raises an exception
/// meanwhile, this sets `stop`, waits for the work to heed that, and raises it.
pub(crate) fn interruptibly<T: Send>(
    py: Python,
    stop: &Stop,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, done) = channel();
            std::thread::Builder::new().spawn_scoped(scope, move || sender.send(work()).is_ok())?;
            loop {
                match done.recv_timeout(GLANCE) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| stop.store(true, Relaxed))?,
                    Err(_) => return Err(PyRuntimeError::new_err("a thread panicked")),
                }
            }
        })
    })
}
