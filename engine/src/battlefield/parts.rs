//! What a rule set adds to the battlefield's types, and the few facts that shape all the rest.

use super::Formation;
use crate::Side;
use crate::geometry::Distance;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt::Debug;
use std::hash::Hash;

/// Plain data that can be stored.
pub trait Value: Copy + Debug + Eq + Send + Sync + Serialize + DeserializeOwned + 'static {}

impl<T: Copy + Debug + Eq + Send + Sync + Serialize + DeserializeOwned + 'static> Value for T {}

/// A rule set's own parts of a battle. It is implemented by an empty type that stands for the rules.
pub trait Parts: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// What it works out when a scenario loads, such as its charts.
    type Fixed: Debug + Send + Sync;
    /// What else never changes about a unit.
    type Kind: Debug + Send + Sync;
    /// What is left of a unit.
    type Strength: Strength;
    /// What else can change about one.
    type Status: Value + Default;
    /// What else can change in a game, such as the step of the turn. Cloning it into another must not
    /// allocate: see [`flat!`](crate::flat).
    type State: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned;
    /// Its own orders.
    type Order: Value;
    /// What an order to move, charge or fire may add.
    type Manner: Manner;
    /// Its own events.
    type Event: Value + Hash;

    /// Whether units face a way. If not, their bases lie square to the table.
    const FACING: bool = true;
    /// Whether a move names a destination and dice say how far it gets, so that it stops short and
    /// is never refused for length or for a unit in the way.
    const THROWN_MOVES: bool = false;
    /// Whether a unit hides at any point of cover, and takes up room there. If not, it begins in one
    /// of the scenario's hiding places.
    const HIDES_ANYWHERE: bool = false;
    /// How far from an enemy the line that a unit's centre takes must pass.
    const BERTH: Distance = Distance(45);
    /// The names of its orders. Their places in this list are part of the record format.
    const ORDERS: &'static [&'static str] = &["begin", "deploy", "hold", "move", "charge", "fire"];
    /// Its formations, likewise.
    const FORMATIONS: &'static [Formation] = &Formation::NAMED;

    /// The side that must decide, or `None` once the game is over.
    fn to_act(state: &Self::State) -> Option<Side>;

    /// The bytes that a state's lists hold.
    fn bytes(_state: &Self::State) -> usize {
        0
    }
}

/// Clauses of a rule set's page, or 0 where it has none.
#[derive(Clone, Copy, Debug)]
pub struct Clauses {
    /// On formations.
    pub formations: u8,
    /// On the ground that admits a unit.
    pub ground: u8,
    /// On moves.
    pub moves: u8,
    /// On what slows or stops one.
    pub going: u8,
    /// On charges.
    pub charges: u8,
    /// On hiding.
    pub hiding: u8,
    /// On victory.
    pub victory: u8,
}

impl Clauses {
    /// For rules with no page.
    pub const NONE: Self =
        Self { formations: 0, ground: 0, moves: 0, going: 0, charges: 0, hiding: 0, victory: 0 };
}

/// The stands or figures of a unit. The default is none.
pub trait Strength: Value + Default {
    /// How many there are.
    fn total(self) -> u8;
}

impl Strength for u8 {
    #[inline]
    fn total(self) -> u8 {
        self
    }
}

/// What an order to move, charge or fire may add, such as lying prone. Its fields stand beside the
/// order's own in JSON.
pub trait Manner: Value + Default {
    /// The manner that a player's words ask for.
    fn from_words(words: &[String]) -> Self;

    /// A number below 64 for it, with the low three bits clear if the game has formations. It is
    /// part of the record format.
    fn code(self) -> u8;
}

/// For a rule set that has nothing to add to a status or an order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plain {}

impl Manner for Plain {
    fn from_words(_: &[String]) -> Self {
        Self {}
    }

    #[inline]
    fn code(self) -> u8 {
        0
    }
}

/// For a rule set that has no orders or events of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Nothing {}

/// Implements `Clone` for a state with [`Bounded`](crate::battlefield::Bounded) lists, so that
/// `clone_from` allocates nothing, and gives it `bytes`. Name its plain fields, then its lists.
#[macro_export]
macro_rules! flat {
    ($name:ty { $($plain:ident),* ; $($list:ident),* }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($plain: self.$plain,)* $($list: self.$list.clone(),)* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$plain = source.$plain;)*
                $(self.$list.clone_from(&source.$list);)*
            }
        }

        impl $name {
            pub(crate) fn bytes(&self) -> usize {
                0 $(+ self.$list.bytes())*
            }
        }
    };
}
