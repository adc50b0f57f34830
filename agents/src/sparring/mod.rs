//! Sparring: the games that the network learns from, and the lessons in them.
//!
//! It is open only for the trainer, and is no part of the crate's interface.

mod imitation;
mod league;
mod notebook;
mod plans;
mod self_play;

use crate::network::{Model, Position, Value};
use sandtable_engine::{Rng, RuleSet, Scenario, Visitor};
use std::sync::Arc;

/// How bad a hopeless action is does not matter.
pub const LEAST_LOGIT: f32 = -20.0;

/// The decisions in a small battle.
const DECISIONS: f32 = 6_000.0;

/// One position, and what to learn from it.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// What the network is shown.
    pub position: Position,
    /// How the game should end.
    pub value: Option<Value>,
    /// How much better than others the position's plan did.
    pub merit: Option<f32>,
    /// For each action: its logit, and what it gains. That is 0 for one that was not tried.
    pub advice: Vec<[f32; 2]>,
}

/// What one battle taught.
#[derive(Debug, Default)]
pub struct Harvest {
    /// In no order.
    pub lessons: Vec<Lesson>,
    /// The games, not counting those that were played ahead.
    pub games: u64,
    /// The decisions in them that were searched.
    pub searched: u64,
}

/// The work of one battle.
pub struct Sparring<'a> {
    /// The pupil, and then its past selves. With none, the commander is imitated.
    pub models: &'a [Arc<Model>],
    /// The games that are played ahead for a decision that is searched.
    pub simulations: u32,
    /// About what one decision costs, where 1 is that of a small battle.
    pub cost: f32,
    /// All chance follows from this.
    pub rng: Rng,
}

impl Sparring<'_> {
    /// Fights a battle again and again. This is not generic, so the agents are compiled once.
    #[inline(never)]
    pub fn on(self, battle: &Scenario) -> Harvest {
        battle.visit(Visit(self))
    }
}

struct Visit<'a>(Sparring<'a>);

impl Visitor for Visit<'_> {
    type Output = Harvest;

    fn visit<G: RuleSet>(self, start: &G) -> Harvest {
        let Self(mut work) = self;
        if !G::TABLETOP {
            return Harvest::default();
        }
        let mut notebook = notebook::Notebook::new(start, &mut work);
        match work.models {
            [] => imitation::play(start, &mut notebook, &mut work),
            _ => self_play::play(start, &mut notebook, &mut work),
        }
        for (game, side) in std::mem::take(&mut notebook.moments) {
            plans::race(start, game.view(side), &mut notebook, &mut work.rng);
        }
        notebook.harvest
    }
}
