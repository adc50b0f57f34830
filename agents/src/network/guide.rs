//! A model at work on one game: it scores menus, values views, and guides search.

use super::{Model, Pass, Position, Reader, Value};
use crate::adviser::Adviser;
use crate::agent::best;
use crate::rollouts::horizon;
use crate::search::Guide;
use sandtable_engine::{Action, MENU_CAP, Menu, Rng, SeededDice, Side, View, Wargame};
use std::sync::Arc;

/// The network plays on for at most this many decisions before it values a leaf. Its value cannot
/// tell what one order will bring as well as playing that out can.
const ROLLOUT: usize = 12;
/// Its scores are divided by this, to be priors for search.
const HEAT: f32 = 3.0;

/// A model, with all that it needs to play one game.
#[derive(Clone)]
pub struct Network<G: Wargame> {
    model: Arc<Model>,
    reader: Reader,
    position: Position,
    pass: Pass,
    menu: Menu<G::Order>,
    /// Rollouts stop when this turn begins.
    horizon: u16,
}

impl<G: Wargame> Network<G> {
    /// `model` in the game that begins at `start`.
    pub fn new(model: Arc<Model>, start: &G) -> Self {
        let (position, pass, menu) = Default::default();
        Self { model, reader: Reader::new(start), position, pass, menu, horizon: 0 }
    }

    /// Writes a log-probability, up to a constant, for each action, and gives the view's value.
    pub fn judge(&mut self, view: View<G>, menu: &[Action<G::Order>], scores: &mut [f32]) -> Value {
        self.reader.read(view, menu, &mut self.position);
        self.pass.run(&self.model, &self.position, scores)
    }

    /// How the game should end for `side`, by what it knows; or how it did.
    pub fn value(&mut self, game: &G, side: Side) -> Value {
        match game.outcome() {
            Some(outcome) => Value {
                lead: self.reader.stake((outcome.points[side] - outcome.points[!side]) as f32),
                score: outcome.score(side) as f32,
            },
            None => self.judge(game.view(side), &[], &mut []),
        }
    }

    /// Takes the next decision as it thinks best. Says whether there was one.
    pub(crate) fn take_turn(&mut self, game: &mut G, dice: &mut SeededDice) -> bool {
        let Some(actor) = game.to_act() else { return false };
        game.menu(&mut self.menu);
        let scores = &mut [0.0; MENU_CAP][..self.menu.len()];
        if scores.len() > 1 {
            self.reader.read(game.view(actor), &self.menu, &mut self.position);
            self.pass.scores(&self.model, &self.position, scores);
        }
        game.step(&self.menu[best(scores.iter().copied())].order, dice, &mut ()).is_ok()
    }
}

impl<G: Wargame> Guide<G> for Network<G> {
    const RELIABLE: bool = true;

    fn prepare(&mut self, root: View<G>, menu: &[Action<G::Order>]) {
        self.horizon = horizon(root, menu);
    }

    fn logits(&mut self, view: View<G>, menu: &[Action<G::Order>], logits: &mut [f32]) {
        self.reader.read(view, menu, &mut self.position);
        self.pass.scores(&self.model, &self.position, logits);
        logits.iter_mut().for_each(|logit| *logit /= HEAT);
    }

    fn evaluate(&mut self, leaf: &mut G, side: Side, dice: &mut SeededDice, _: &mut Rng) -> f32 {
        for _ in 0..ROLLOUT {
            if leaf.standing().turn >= self.horizon || !self.take_turn(leaf, dice) {
                break;
            }
        }
        self.value(leaf, side).worth()
    }
}

impl<G: Wargame> Adviser<G> for Network<G> {
    const NAME: &str = "the network";
    const SET_UP_NOISE: f32 = 0.55;

    fn excuse_for(&mut self, side: Side, place: usize) -> &'static str {
        self.reader.doctrines[side].excuse_for(place)
    }
}
