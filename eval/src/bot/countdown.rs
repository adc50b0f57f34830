//! A time limit that stands still while the harness does.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// The longest single wait.
const TICK: Duration = Duration::from_millis(10);
/// A wait that ends this much too late was cut into: by Ctrl-Z, by sleep, or by want of a core.
const LATE: Duration = Duration::from_millis(50);

/// The most that one piece of work is charged.
const PIECE: Duration = Duration::from_millis(500);

/// The time that is left.
pub(super) struct Countdown(pub(super) Duration);

impl Countdown {
    /// Calls `attempt` with a time that it may wait for, until it gives something or time is up.
    pub(super) fn until<T>(&mut self, mut attempt: impl FnMut(Duration) -> Option<T>) -> Option<T> {
        while !self.0.is_zero() {
            let (wait, began) = (self.0.min(TICK), Instant::now());
            let found = attempt(wait);
            if began.elapsed() < wait + LATE {
                self.0 = self.0.saturating_sub(began.elapsed().min(wait));
            }
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// Does a short piece of work for a bot, in its time. A pause of the harness costs it at most [`PIECE`].
    pub(super) fn spend<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let done = work();
        self.0 = self.0.saturating_sub(began.elapsed().min(PIECE));
        done
    }

    pub(super) fn receive<T>(&mut self, from: &Receiver<T>) -> Result<T, RecvTimeoutError> {
        let heard = |wait| match from.recv_timeout(wait) {
            Err(RecvTimeoutError::Timeout) => None,
            other => Some(other),
        };
        self.until(heard).unwrap_or(Err(RecvTimeoutError::Timeout))
    }
}
