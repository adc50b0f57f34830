//! What an agent that searches asks of its guide, beyond what search does.

use crate::search::Guide;
use sandtable_engine::{Side, Wargame};

/// A guide that can also play by itself, and say why.
pub(crate) trait Adviser<G: Wargame>: Guide<G> + 'static {
    const NAME: &str;
    /// How loosely set-up follows its logits when there is no search.
    const SET_UP_NOISE: f32;

    /// What the action at this place is for, on the menu that it last weighed for `side`.
    fn excuse_for(&mut self, side: Side, place: usize) -> &'static str;
}
