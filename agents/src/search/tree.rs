//! The tree below the root.
//!
//! A node is everything that the side to act has done and witnessed since the root, so a choice may
//! depend on dice already thrown but never on a secret. The searcher's own secrets are the same in
//! every sample, and an enemy that learnt from the tree would soon sidestep them: so while the
//! searcher has any, the enemy follows the guide on its own view and learns nothing.

use super::Guide;
use crate::agent::best;
use sandtable_engine::{Action, Game, Key, MENU_CAP, Menu, SeededDice, Side, derive_seed};
use std::collections::HashMap;
use std::hash::{Hash, Hasher};

/// How readily an action with a good prior is tried against one with good results.
const EXPLORATION: f32 = 1.0;
/// An action not yet tried is presumed this much worse than those that have been.
const UNTRIED: f32 = 0.1;
/// The tree stops growing here, at about 100 MB.
const MOST_NODES: usize = 500_000;

/// A side's history since the root, boiled down. Its value names a node and nothing else.
#[derive(Clone, Copy)]
struct History(u64);

impl Hasher for History {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.0 = derive_seed(
                self.0,
                chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
            );
        }
    }
}

struct Edge {
    key: Key,
    visits: f32,
    /// For the side that chose it.
    total: f32,
}

pub(super) struct Tree<G: Game> {
    searcher: Side,
    /// Only actions that have been tried have edges.
    nodes: Vec<Vec<Edge>>,
    by_history: HashMap<u64, usize>,
    histories: [History; 2],
    /// The node, edge and side of each choice in this simulation.
    path: Vec<(usize, usize, Side)>,
    menu: Menu<G::Order>,
    events: Vec<G::Event>,
}

impl<G: Game> Tree<G> {
    pub(super) fn new(searcher: Side) -> Self {
        Self {
            searcher,
            nodes: Vec::new(),
            by_history: HashMap::new(),
            histories: [History(0); 2],
            path: Vec::new(),
            menu: Menu::new(),
            events: Vec::new(),
        }
    }

    /// Plays `first`, then follows the tree until it has added a node. `game` is left at the leaf.
    pub(super) fn descend(
        &mut self,
        game: &mut G,
        first: &Action<G::Order>,
        guide: &mut impl Guide<G>,
        dice: &mut SeededDice,
    ) {
        self.histories = [History(1), History(2)];
        self.path.clear();
        let (mut side, mut action, mut grown) = (self.searcher, *first, false);
        while self.play(game, side, &action, dice) && !grown {
            let Some(next) = game.to_act() else { return };
            side = next;
            game.menu(&mut self.menu);
            let logits = &mut [0.0; MENU_CAP][..self.menu.len()];
            guide.logits(game.view(side), &self.menu, logits);
            if side != self.searcher && game.has_secrets(self.searcher) {
                action = self.menu[best(logits.iter().copied())];
                continue;
            }
            let known = self.nodes.len();
            let node = match self.by_history.get(&self.histories[side].0) {
                Some(&node) => node,
                None if known == MOST_NODES => return,
                None => {
                    self.by_history.insert(self.histories[side].0, known);
                    self.nodes.push(Vec::new());
                    grown = true;
                    known
                }
            };
            action = self.choose(node, side, logits);
        }
    }

    fn play(
        &mut self,
        game: &mut G,
        side: Side,
        action: &Action<G::Order>,
        dice: &mut SeededDice,
    ) -> bool {
        self.events.clear();
        let played = game.step(&action.order, dice, &mut self.events).is_ok();
        action.key.hash(&mut self.histories[side]);
        for side in Side::BOTH {
            let witnessed = self.events.iter().filter_map(|event| game.witness(event, side));
            witnessed.for_each(|event| event.hash(&mut self.histories[side]));
        }
        played
    }

    /// PUCT. The prior widens the choice as visits grow.
    fn choose(&mut self, node: usize, side: Side, logits: &mut [f32]) -> Action<G::Order> {
        let top = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        logits.iter_mut().for_each(|logit| *logit = libm::expf(*logit - top));
        let edges = &mut self.nodes[node];
        let (visits, total) =
            edges.iter().fold((0.0, 0.0), |sum, edge| (sum.0 + edge.visits, sum.1 + edge.total));
        let untried = total / f32::max(visits, 1.0) - UNTRIED;
        let curiosity = EXPLORATION * f32::max(visits, 1.0).sqrt() / logits.iter().sum::<f32>();
        let edge_of = |edges: &[Edge], key| edges.iter().position(|edge| edge.key == key);
        let appeal = self.menu.iter().zip(&*logits).map(|(action, prior)| {
            match edge_of(edges, action.key) {
                Some(edge) => {
                    edges[edge].total / edges[edge].visits.max(1.0)
                        + curiosity * prior / (1.0 + edges[edge].visits)
                }
                None => untried + curiosity * prior,
            }
        });
        let action = self.menu[best(appeal)];
        let edge = edge_of(edges, action.key).unwrap_or_else(|| {
            edges.push(Edge { key: action.key, visits: 0.0, total: 0.0 });
            edges.len() - 1
        });
        self.path.push((node, edge, side));
        action
    }

    /// Credits the last descent with `value`, which is for the searcher.
    pub(super) fn back_up(&mut self, value: f32) {
        for &(node, edge, side) in &self.path {
            let edge = &mut self.nodes[node][edge];
            edge.visits += 1.0;
            edge.total += if side == self.searcher { value } else { 1.0 - value };
        }
    }
}
