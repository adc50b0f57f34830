//! A move's time limit, which runs for as long as a page shows the player the decision.

use super::open_game::{OpenGame, Status};
use super::scene::Known;
use sandtable_engine::RuleSet;
use std::time::{Duration, Instant};

/// A page looks every second or two. After a longer silence than this, it had been left.
const AWAY: Duration = Duration::from_secs(10);

impl<G: RuleSet> OpenGame<G> {
    /// Charges the time since the last look. Says whether that has ended the move.
    pub(super) fn run_clock(&mut self, known: &Known) -> bool {
        let since = std::mem::replace(&mut self.timed, Instant::now()).elapsed();
        let deciding = self.status() == Status::Decide && !known.showing && since < AWAY;
        let late = deciding && self.table.spend(since);
        // A click that comes too late is stale.
        self.acts += u32::from(late);
        late
    }
}
