//! The knowledge of a game that search borrows: priors and evaluations.

use sandtable_engine::{Action, Game, Rng, SeededDice, Side, View};

/// What search must be told about a game. Each thread has a clone.
pub trait Guide<G: Game>: Clone + Send {
    /// Whether it plays so well that the tree will hardly change what an action seems to be worth.
    /// Only then may search drop an action on its first results, and stop early.
    const RELIABLE: bool = false;

    /// Is told of the position that is about to be searched.
    fn prepare(&mut self, _root: View<G>, _menu: &[Action<G::Order>]) {}

    /// Writes a log-probability, up to a constant, for each action.
    fn logits(&mut self, view: View<G>, menu: &[Action<G::Order>], logits: &mut [f32]);

    /// The worth of a leaf to `side`, from 0 to 1. It may play the game on to find out.
    fn evaluate(&mut self, leaf: &mut G, side: Side, dice: &mut SeededDice, rng: &mut Rng) -> f32;
}
