//! One thread's simulations: down the tree, which it only reads, and on to an evaluation.
//!
//! A choice may depend on dice already thrown, but never on a secret. The searcher's own secrets are
//! the same in every sample, and an enemy that learnt from the tree would soon sidestep them; the
//! enemy's differ from one sample to the next, and a node cannot tell them apart. So while there are
//! any secrets, the enemy follows the guide on its own view and learns nothing.

use super::guide::Guide;
use super::tree::{History, Rule, Tree, Visit};
use crate::agent::best;
use sandtable_engine::{Action, Game, Menu, Rng, SeededDice, Side, View};
use std::hash::{Hash, Hasher};
use std::ops::Range;

const AT_THE_ROOT: [History; 2] = [History(1), History(2)];

/// A simulation that the tree has yet to be told of.
pub(super) struct Trace {
    pub(super) value: f32,
    visits: Range<usize>,
    expansion: Option<Expansion>,
}

/// A choice made where there is no node yet.
struct Expansion {
    name: u64,
    priors: Range<usize>,
    place: usize,
    own: bool,
}

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Simulator<G: Game, U> {
    pub(super) guide: U,
    game: G,
    menu: Menu<G::Order>,
    events: Vec<G::Event>,
    histories: [History; 2],
    /// The choices and the new priors of all the traces since the last `forget`.
    visits: Vec<Visit>,
    priors: Vec<f32>,
}

impl<G: Game, U: Guide<G>> Simulator<G, U> {
    pub(super) fn new(game: G, guide: U) -> Self {
        let (menu, events, histories, visits, priors) = Default::default();
        Self { guide, game, menu, events, histories, visits, priors }
    }

    pub(super) fn duplicate(&self) -> Self {
        Self::new(self.game.clone(), self.guide.clone())
    }

    /// Draws the secrets and the dice, plays `first` if there is one, and follows the tree to an
    /// action that has not been tried.
    #[inline]
    pub(super) fn simulate(
        &mut self,
        view: View<G>,
        first: Option<&Action<G::Order>>,
        tree: &Tree,
        rng: &mut Rng,
    ) -> Trace {
        let (searcher, start) = (view.side(), self.visits.len());
        let mut dice = SeededDice::new(rng.bits());
        view.sample_into(&mut self.game, rng);
        self.histories = AT_THE_ROOT;
        let (mut going, mut expansion) =
            (first.is_none_or(|action| self.play(searcher, *action, &mut dice)), None);
        while going && let Some(side) = self.game.to_act() {
            self.game.menu(&mut self.menu);
            let (own, count) = (side == searcher, self.menu.len());
            let place = if count == 1 {
                0
            } else if !own && Side::BOTH.into_iter().any(|side| self.game.has_secrets(side)) {
                let known = self.priors.len();
                let place = best(self.logits(side).iter().copied());
                self.priors.truncate(known);
                place
            } else {
                let pooled = self.game.fingerprint().filter(|_| tree.rule == Rule::Puct);
                let name = name(pooled.map_or(self.histories[side], History), &self.menu);
                if let Some(node) = tree.find(name, self.visits[start..].last()) {
                    let place;
                    (place, going) = tree.choose(node, count);
                    self.visits.push(tree.visit(node, place, own));
                    place
                } else {
                    let priors = self.weigh(side, tree.rule, rng);
                    let place = best(self.priors[priors.clone()].iter().copied());
                    (going, expansion) = (false, Some(Expansion { name, priors, place, own }));
                    place
                }
            };
            let safe = U::RELIABLE || own || self.game.has_secrets(side);
            going &= self.play(side, self.menu[place], &mut dice);
            // With no firm priors, two nodes try their actions in step. So if the enemy's node has
            // just made a secret, the searcher's next would seem to have guessed it.
            going &= safe || !self.game.has_secrets(side);
        }
        let value = self.guide.evaluate(&mut self.game, searcher, &mut dice, rng);
        Trace { value, visits: start..self.visits.len(), expansion }
    }

    #[inline]
    fn play(&mut self, side: Side, action: Action<G::Order>, dice: &mut SeededDice) -> bool {
        self.events.clear();
        let played = self.game.step(&action.order, dice, &mut self.events).is_ok();
        self.histories[side].write_u64(action.key.packed());
        for event in &self.events {
            for side in Side::BOTH {
                if let Some(witnessed) = self.game.witness(event, side) {
                    witnessed.hash(&mut self.histories[side]);
                }
            }
        }
        played
    }

    /// Puts the guide's logits for the menu at the end of `priors`.
    fn logits(&mut self, side: Side) -> &mut [f32] {
        let known = self.priors.len();
        self.priors.resize(known + self.menu.len(), 0.0);
        self.guide.logits(self.game.view(side), &self.menu, &mut self.priors[known..]);
        &mut self.priors[known..]
    }

    /// Puts the priors of a new node at the end of `priors`.
    #[inline]
    fn weigh(&mut self, side: Side, rule: Rule, rng: &mut Rng) -> Range<usize> {
        let known = self.priors.len();
        if rule == Rule::Uct {
            self.priors.extend(self.menu.iter().map(|_| rng.fraction()));
        } else {
            let logits = self.logits(side);
            let top = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
            logits.iter_mut().for_each(|logit| *logit = libm::expf(*logit - top));
            let total: f32 = logits.iter().sum();
            logits.iter_mut().for_each(|weight| *weight /= total);
        }
        known..self.priors.len()
    }

    /// Tells the tree of one of its own traces.
    #[inline]
    pub(super) fn report(&self, trace: &Trace, tree: &mut Tree) {
        let grown = trace.expansion.as_ref().and_then(|expansion| {
            let node = tree.grow(expansion.name, &self.priors[expansion.priors.clone()])?;
            Some(tree.visit(node, expansion.place, expansion.own))
        });
        tree.back_up(self.visits[trace.visits.clone()].iter().copied().chain(grown), trace.value);
    }

    #[inline]
    pub(super) fn forget(&mut self) {
        self.visits.clear();
        self.priors.clear();
    }
}

pub(super) fn root_name<O>(searcher: Side, menu: &[Action<O>]) -> u64 {
    name(AT_THE_ROOT[searcher], menu)
}

#[inline]
fn name<O>(mut history: History, menu: &[Action<O>]) -> u64 {
    let keys =
        |keys: u64, action: &Action<O>| keys.rotate_left(11).wrapping_add(action.key.packed());
    history.write_u64(menu.iter().fold(menu.len() as u64, keys));
    history.0
}
