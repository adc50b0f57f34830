//! A model at work on one game: it scores menus, values views, weighs plans, and guides search.

use super::{Hands, Model, Pass, Position, Reader, Value};
use crate::adviser::Adviser;
use crate::executor::Course;
use crate::rollouts::Rollouts;
use crate::search::Guide;
use sandtable_engine::{Action, Rng, SeededDice, Side, View, Wargame};
use std::sync::Arc;

/// In a large battle, the doctrines play on for no more than this many decisions.
const ROLLOUT: usize = 48;
/// Its scores are divided by this, to be priors for search.
pub(crate) const HEAT: f32 = 3.0;

/// A model, with all that it needs to play one game.
#[derive(Clone)]
pub(crate) struct Network<G: Wargame> {
    model: Arc<Model>,
    pub(crate) reader: Reader,
    /// What it was last shown.
    pub(crate) position: Position,
    pass: Pass,
    pub(crate) rollouts: Rollouts<G>,
}

impl<G: Wargame> Network<G> {
    /// `model` in the game that begins at `start`.
    pub(crate) fn new(model: Arc<Model>, start: &G) -> Self {
        let (position, pass) = Default::default();
        Self { model, reader: Reader::new(start), position, pass, rollouts: Rollouts::new(start) }
    }

    /// Writes a log-probability, up to a constant, for each action.
    pub(crate) fn score(&mut self, view: View<G>, menu: &[Action<G::Order>], scores: &mut [f32]) {
        self.reader.read(view, menu, &mut self.position);
        self.pass.scores(&self.model, &self.position, scores);
    }

    /// The same, and gives the view's value.
    pub(crate) fn judge(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        scores: &mut [f32],
    ) -> Value {
        self.reader.read(view, menu, &mut self.position);
        self.pass.run(&self.model, &self.position, scores)
    }

    /// How the game should end for `side`, by what it knows; or how it did.
    pub(crate) fn value(&mut self, game: &G, side: Side) -> Value {
        self.reader.result(game, side).unwrap_or_else(|| self.judge(game.view(side), &[], &mut []))
    }

    /// How much more than a plan drawn by lot a course should bring, in the planner's games.
    pub(crate) fn merit(&mut self, view: View<G>, course: &Course) -> f32 {
        self.reader.follow(Some((course, Hands::Executors)));
        self.judge(view, &[], &mut []);
        self.pass.merit() / super::MERIT
    }

    /// Has the doctrines play on to their horizon. The value cannot tell what one order will bring as
    /// well as playing that out can, and the doctrines play several times as fast as the network.
    pub(crate) fn play_on(&mut self, game: &mut G, dice: &mut SeededDice, rng: &mut Rng) {
        self.rollouts.play_on(game, ROLLOUT, dice, rng);
    }
}

impl<G: Wargame> Guide<G> for Network<G> {
    const RELIABLE: bool = true;

    fn prepare(&mut self, root: View<G>, menu: &[Action<G::Order>]) {
        self.rollouts.prepare(root, menu);
    }

    fn logits(&mut self, view: View<G>, menu: &[Action<G::Order>], logits: &mut [f32]) {
        self.score(view, menu, logits);
        logits.iter_mut().for_each(|logit| *logit /= HEAT);
    }

    fn evaluate(&mut self, leaf: &mut G, side: Side, dice: &mut SeededDice, rng: &mut Rng) -> f32 {
        self.play_on(leaf, dice, rng);
        // Search seeks out a judge's errors, and those of two judges partly cancel.
        self.value(leaf, side).worth().midpoint(self.rollouts.value(leaf, side).worth())
    }
}

impl<G: Wargame> Adviser<G> for Network<G> {
    const NAME: &str = "the network";
    const SET_UP_NOISE: f32 = 0.55;

    fn excuse_for(&mut self, side: Side, place: usize) -> &'static str {
        self.reader.doctrines[side].excuse_for(place)
    }
}
