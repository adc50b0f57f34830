//! States that were saved under revision 1 of the rules.

use super::Tafelblitz;
use super::state::{Phase, Search};
use crate::bounded::Bounded;

impl Tafelblitz {
    /// Brings such a state into line with these rules. Any other is left as it is.
    pub(super) fn upgrade(&mut self) {
        // Sites are chosen by what they see, and hills hid more then. A search is only a guide to
        // samples, so one that fits no site is forgotten.
        if self.state.searches.len() != self.fixed.sites.all.len() {
            self.state.searches =
                Bounded::filled(self.fixed.sites.all.iter().map(|_| Search::Untried));
        }
        // Opportunity fire cost a unit its move too.
        let whole = self.state.bodies.len() == self.fixed.roster.len();
        if whole && matches!(self.state.phase, Phase::Air | Phase::Movement) {
            self.troops(self.state.side).for_each(|unit| self.state[unit].spent = false);
        }
    }
}
