//! Shares a batch of simulations among threads.

use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use web_time::Instant;

/// Runs `work` among the threads that [`share_out`] will use, so that they stay awake for it.
pub(crate) fn with_workers<T: Send>(workers: usize, work: impl FnOnce() -> T + Send) -> T {
    if workers > 1 { rayon::scope(|_| work()) } else { work() }
}

/// Has each worker take the next job until none is left or the deadline has passed. Gives the results
/// of the jobs that were begun, in order, each with the number of the worker that did it.
pub(crate) fn share_out<W: Send, J: Sync, T: Send>(
    workers: &mut [W],
    jobs: &[J],
    deadline: Option<Instant>,
    work: impl Fn(&mut W, &J) -> T + Sync,
) -> Vec<(usize, T)> {
    let next = AtomicUsize::new(0);
    let shift = |(number, worker): (usize, &mut W)| {
        let mut done = Vec::with_capacity(jobs.len());
        while deadline.is_none_or(|deadline| Instant::now() < deadline)
            && let place = next.fetch_add(1, Relaxed)
            && let Some(job) = jobs.get(place)
        {
            done.push((place, number, work(worker, job)));
        }
        done
    };
    let mut done: Vec<_> = match workers {
        [only] => shift((0, only)),
        _ => workers.par_iter_mut().enumerate().flat_map_iter(shift).collect(),
    };
    done.sort_unstable_by_key(|&(place, ..)| place);
    done.into_iter().map(|(_, number, result)| (number, result)).collect()
}
