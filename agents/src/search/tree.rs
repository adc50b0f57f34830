//! What search has learnt below the root: nodes and their edges, in two flat lists.
//!
//! A node is named by all that the side to act has done and witnessed since the root, and by the keys
//! of its menu; or by the position itself, if the game can name that. So it has one edge for each place on that menu.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// How readily an action with a good prior is tried against one with good results.
const PRIOR_PULL: f32 = 1.0;
/// An action not yet tried is presumed this much worse than those that have been.
const UNTRIED: f32 = 0.1;
/// The usual constant of UCT, the root of 2, halved for values that run from 0 to 1.
const UCT_PULL: f32 = 0.7;
/// A list that doubles holds its old room and its new at once.
const WHILE_GROWING: usize = 3;
/// What a node's entry takes in the table of names, when that is full.
const NAME_BYTES: usize = 20;

/// A running hash. Its value names a node and nothing else.
#[derive(Clone, Copy, Default)]
pub(super) struct History(pub(super) u64);

impl Hasher for History {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let wide = u128::from(self.0 ^ word ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
        self.0 = wide as u64 ^ (wide >> 64) as u64;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }
}

/// How a node weighs results against curiosity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// The prior widens the choice as visits grow.
    Puct,
    /// Every action is tried once, in the order of its prior, which then counts no more.
    Uct,
}

struct Node {
    name: u64,
    first: u32,
    visits: u32,
    mean: f32,
    /// What each edge's `bonus` is multiplied by.
    curiosity: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) visits: u32,
    /// For the side that chose it.
    pub(super) mean: f32,
    prior: f32,
    bonus: f32,
    /// The node that it led to last, which spares most look-ups.
    child: u32,
}

/// One choice that a simulation made.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    node: u32,
    edge: u32,
    /// The searcher made it.
    own: bool,
}

pub(super) struct Tree {
    pub(super) rule: Rule,
    pub(super) most_bytes: usize,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    names: HashMap<u64, u32, BuildHasherDefault<History>>,
}

impl Tree {
    pub(super) fn new(most_bytes: usize) -> Self {
        let (nodes, edges, names) = Default::default();
        Self { rule: Rule::Puct, most_bytes, nodes, edges, names }
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.names.clear();
    }

    #[inline]
    pub(super) fn find(&self, name: u64, from: Option<&Visit>) -> Option<u32> {
        let last = from.map_or(0, |visit| self.edges[visit.edge as usize].child);
        match self.nodes.get(last as usize) {
            Some(node) if node.name == name => Some(last),
            _ => self.names.get(&name).copied(),
        }
    }

    #[inline]
    pub(super) fn edges(&self, node: u32, count: usize) -> &[Edge] {
        &self.edges[self.nodes[node as usize].first as usize..][..count]
    }

    /// The place on the menu of the action to try, and whether it has been tried before.
    #[inline]
    pub(super) fn choose(&self, node: u32, count: usize) -> (usize, bool) {
        let (edges, node) = (self.edges(node, count), &self.nodes[node as usize]);
        let untried = if self.rule == Rule::Uct { 100.0 } else { node.mean - UNTRIED };
        let appeal = |edge: &Edge| {
            (if edge.visits == 0 { untried } else { edge.mean }) + node.curiosity * edge.bonus
        };
        let place = crate::agent::best(edges.iter().map(appeal));
        (place, edges[place].visits > 0)
    }

    #[inline]
    pub(super) fn visit(&self, node: u32, place: usize, own: bool) -> Visit {
        Visit { node, edge: self.nodes[node as usize].first + place as u32, own }
    }

    /// The node with this name, made now if need be and if there is room.
    #[inline]
    pub(super) fn grow(&mut self, name: u64, priors: &[f32]) -> Option<u32> {
        let bytes = (self.nodes.len() + 1) * (size_of::<Node>() + NAME_BYTES)
            + (self.edges.len() + priors.len()) * size_of::<Edge>();
        if bytes * WHILE_GROWING > self.most_bytes {
            return None;
        }
        Some(*self.names.entry(name).or_insert_with(|| {
            let first = self.edges.len() as u32;
            self.nodes.push(Node { name, first, visits: 0, mean: 0.0, curiosity: 1.0 });
            let edge = |&prior| Edge { visits: 0, mean: 0.0, prior, bonus: prior, child: 0 };
            self.edges.extend(priors.iter().map(edge));
            self.nodes.len() as u32 - 1
        }))
    }

    /// Credits a simulation's choices with `value`, which is for the searcher.
    #[inline]
    pub(super) fn back_up(&mut self, path: impl DoubleEndedIterator<Item = Visit>, value: f32) {
        let mut child = None;
        for visit in path.rev() {
            let value = if visit.own { value } else { 1.0 - value };
            let (node, edge) =
                (&mut self.nodes[visit.node as usize], &mut self.edges[visit.edge as usize]);
            (node.visits, edge.visits) = (node.visits + 1, edge.visits + 1);
            let (all, own) = (node.visits as f32, edge.visits as f32);
            let share = 1.0 / own;
            edge.mean += (value - edge.mean) * share;
            (node.curiosity, edge.bonus) = match self.rule {
                Rule::Uct => (UCT_PULL * logarithm(all).sqrt(), share.sqrt()),
                Rule::Puct => {
                    node.mean += (value - node.mean) / all;
                    (PRIOR_PULL * all.sqrt(), edge.prior / (1.0 + own))
                }
            };
            edge.child = child.replace(visit.node).unwrap_or(edge.child);
        }
    }
}

/// The natural logarithm of a number from 1 up, a little over and to within 0.06, read off its bits.
#[inline]
fn logarithm(number: f32) -> f32 {
    let doublings = (number.to_bits() - 1.0_f32.to_bits()) as f32 / (1 << 23) as f32;
    (doublings + 0.086) * std::f32::consts::LN_2
}
