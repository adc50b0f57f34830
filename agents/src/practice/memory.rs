//! The latest games of one table, from which the appraisal learns again and again.

use crate::appraisal::Rows;
use crate::experience::Experience;
use sandtable_engine::Rng;
use std::collections::VecDeque;

/// The games that are kept, and those that are gone over in each step.
const KEPT: usize = 400;
const RECALLED: usize = 4;

/// The part of a position's lesson that comes from later positions than the next: the λ of TD(λ).
const LAMBDA: f32 = 0.75;

/// Some positions of a game, and how it ended.
pub(super) struct Played {
    pub(super) positions: Vec<Rows>,
    /// The first side's lead.
    pub(super) lead: f32,
    pub(super) telling_lead: f32,
}

#[derive(Default)]
pub(super) struct Memory(VecDeque<Played>);

impl Memory {
    pub(super) fn keep(&mut self, game: Played) {
        self.0.truncate(KEPT - 1);
        self.0.push_front(game);
    }

    /// Adds the slopes of a few games.
    pub(super) fn recall(&self, experience: &Experience, slopes: &mut Experience, rng: &mut Rng) {
        for _ in 0..RECALLED.min(self.0.len() / RECALLED) {
            let Played { positions, lead, telling_lead } = &self.0[rng.below(self.0.len())];
            let mut target = *lead;
            for rows in positions.iter().rev() {
                let lead = rows.final_lead(experience);
                let pull = ((lead - target) / telling_lead).clamp(-2.0, 2.0) / telling_lead;
                rows.learn(experience, pull, slopes);
                target = LAMBDA * target + (1.0 - LAMBDA) * lead;
            }
        }
    }
}
