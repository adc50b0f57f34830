//! A bot's time limits.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How long a bot may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// For each decision.
    pub decision: Duration,
    /// On top of that for its first, in which to start up.
    pub start: Duration,
}

impl Limits {
    /// These limits.
    pub fn new(decision: Duration, start: Duration) -> Self {
        Self { decision, start }
    }
}

/// Ten seconds for each decision, the first included.
impl Default for Limits {
    fn default() -> Self {
        Self::new(Duration::from_secs(10), Duration::ZERO)
    }
}
