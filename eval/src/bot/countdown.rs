//! A time limit that stands still while the harness does.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// The longest single wait.
const TICK: Duration = Duration::from_millis(10);
/// A wait that ends this much too late was cut into: by Ctrl-Z, by sleep, or by want of a core.
const LATE: Duration = Duration::from_millis(50);

/// The time that is left.
pub(super) struct Countdown(pub(super) Duration);

impl Countdown {
    /// Calls `attempt` with a time that it may wait for, until it gives something or time is up.
    pub(super) fn until<T>(mut self, mut attempt: impl FnMut(Duration) -> Option<T>) -> Option<T> {
        while !self.0.is_zero() {
            let (wait, began) = (self.0.min(TICK), Instant::now());
            if let Some(found) = attempt(wait) {
                return Some(found);
            }
            if began.elapsed() < wait + LATE {
                self.0 = self.0.saturating_sub(began.elapsed().min(wait));
            }
        }
        None
    }

    pub(super) fn receive<T>(self, from: &Receiver<T>) -> Result<T, RecvTimeoutError> {
        let heard = |wait| match from.recv_timeout(wait) {
            Err(RecvTimeoutError::Timeout) => None,
            other => Some(other),
        };
        self.until(heard).unwrap_or(Err(RecvTimeoutError::Timeout))
    }
}
