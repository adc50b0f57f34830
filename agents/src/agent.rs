//! What it takes to play.

use sandtable_engine::plan::Notes;
use sandtable_engine::{Game, Menu, Outcome, Rng, View};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A player of games of type `G`. One is made for each side of each game.
pub trait Agent<G: Game>: Send {
    /// Gives an order: one from `menu`, which is never empty, or any other that is legal. An
    /// illegal order forfeits the game. Draw on `rng` alone for chance, and games will repeat.
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order;

    /// Why it gave its last order, in a line.
    fn reason(&self) -> String {
        String::new()
    }

    /// What it wants kept beside its last order, if anything.
    fn notes(&self) -> Option<Notes> {
        None
    }

    /// Has it forget the game so far, and take up from the notes that it left on the way to the present
    /// position, the earliest first. It then plays on as if there had been no break and no undo.
    fn recall(&mut self, _notes: &[&Notes]) {}

    /// Whether it wants to [`hear`](Self::hear) what happens. Gathering that takes time.
    fn listens(&self) -> bool {
        false
    }

    /// Before each decision, tells it what its side has seen happen since it last had to decide.
    fn hear(&mut self, _events: Vec<G::Event>) {}

    /// Why it could not decide, if it could not. It then forfeits, whatever order it gave.
    fn fault(&self) -> Option<String> {
        None
    }

    /// Hands it a flag that is set when its orders are no longer wanted. It should then stop
    /// thinking, and give any legal order.
    fn heed(&mut self, _stop: &Arc<AtomicBool>) {}

    /// Tells it how the game ended.
    fn finish(&mut self, _outcome: Outcome) {}

    /// The simulations that it ran for its last order, if it searches.
    fn simulations(&self) -> u32 {
        0
    }
}

/// The place of the greatest score; the first, if several tie.
pub(crate) fn best(scores: impl IntoIterator<Item = f32>) -> usize {
    let ahead = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    scores.into_iter().enumerate().fold((0, f32::NEG_INFINITY), ahead).0
}

/// Noise that turns the best of some scores into a draw from their softmax.
pub(crate) fn gumbel(rng: &mut Rng) -> f32 {
    -libm::logf(-libm::logf(rng.fraction().max(1e-9)))
}
