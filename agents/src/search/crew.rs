//! Shares a batch of simulations among threads.

use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// Runs `work` among the threads that [`share_out`] will use, so that they stay awake for it.
pub(super) fn with_crew<T: Send>(hands: usize, work: impl FnOnce() -> T + Send) -> T {
    if hands > 1 { rayon::scope(|_| work()) } else { work() }
}

/// Has each hand take the next job until none is left or the deadline has passed. Gives the results
/// of the jobs that were begun, in order, each with the number of the hand that did it.
pub(super) fn share_out<H: Send, J: Sync, T: Send>(
    hands: &mut [H],
    jobs: &[J],
    deadline: Option<Instant>,
    work: impl Fn(&mut H, &J) -> T + Sync,
) -> Vec<(usize, T)> {
    let next = AtomicUsize::new(0);
    let shift = |(number, hand): (usize, &mut H)| {
        let mut done = Vec::with_capacity(jobs.len());
        while deadline.is_none_or(|deadline| Instant::now() < deadline)
            && let place = next.fetch_add(1, Relaxed)
            && let Some(job) = jobs.get(place)
        {
            done.push((place, number, work(hand, job)));
        }
        done
    };
    let mut done: Vec<_> = match hands {
        [only] => shift((0, only)),
        _ => hands.par_iter_mut().enumerate().flat_map_iter(shift).collect(),
    };
    done.sort_unstable_by_key(|&(place, ..)| place);
    done.into_iter().map(|(_, number, result)| (number, result)).collect()
}
