//! Threads that are still there after a fork.
//!
//! A forked child has its parent's pools but none of their threads, so work that is sent to one
//! waits for ever. Each pool is therefore kept with the process that made it.

use crate::convert::bad;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// The process that imported the package. Only it has the threads of rayon's global pool.
pub(crate) static IMPORTER: LazyLock<u32> = LazyLock::new(std::process::id);

pub(crate) struct Pool {
    /// 0 for every core.
    threads: usize,
    made: Mutex<Option<(u32, Arc<ThreadPool>)>>,
}

impl Pool {
    pub(crate) const fn new(threads: usize) -> Self {
        Self { threads, made: Mutex::new(None) }
    }

    /// The threads of this process. The GIL keeps a fork from falling while the lock is held.
    pub(crate) fn threads(&self, _: Python) -> PyResult<Arc<ThreadPool>> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        forget_inherited(&mut made);
        if let Some((_, pool)) = &*made {
            return Ok(pool.clone());
        }
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build().map_err(bad)?;
        Ok(made.insert((std::process::id(), Arc::new(pool))).1.clone())
    }
}

/// Dropping such a pool would take locks that its lost threads may have held.
fn forget_inherited(made: &mut Option<(u32, Arc<ThreadPool>)>) {
    std::mem::forget(made.take_if(|(maker, _)| *maker != std::process::id()));
}

impl Drop for Pool {
    fn drop(&mut self) {
        forget_inherited(self.made.get_mut().unwrap_or_else(PoisonError::into_inner));
    }
}

/// In a forked process, the pool that stands in for rayon's global one.
pub(crate) fn stand_in(py: Python) -> PyResult<Option<Arc<ThreadPool>>> {
    static STAND_IN: Pool = Pool::new(0);
    (*IMPORTER != std::process::id()).then(|| STAND_IN.threads(py)).transpose()
}

/// Does `work` in `pool`, if there is one.
pub(crate) fn within<T: Send>(pool: Option<&ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
