//! What search and the harness need of any game.

use crate::geometry::Distance;
use crate::{Dice, Digest, Menu, Rng, Ruling, Side, Throw, View};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Debug};
use std::hash::Hash;

/// A game for two sides, with dice and secrets.
///
/// A value is the true state. Agents never hold one: they get a [`View`]. `clone_from` is a plain
/// copy, and neither it, `menu` nor `step` allocates.
pub trait Game: Clone + Send + Sync + 'static {
    /// One decision, in full.
    type Order: Copy + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned;
    /// Something that happened.
    type Event: Clone + Debug + PartialEq + Hash + Send + Sync + Serialize + DeserializeOwned;
    /// Everything that changes in play, as named fields.
    type State: Clone + Debug + PartialEq + Serialize + DeserializeOwned;

    /// The side that must decide, or `None` once the game is over.
    fn to_act(&self) -> Option<Side>;

    /// Replaces the contents of `menu` with the choices for the next decision. There is at least
    /// one until the game is over.
    fn menu(&self, menu: &mut Menu<Self::Order>);

    /// A uniform choice from the menu. A game that has a quicker way need not fill `menu`.
    #[inline]
    fn random_order(&self, menu: &mut Menu<Self::Order>, rng: &mut Rng) -> Option<Self::Order> {
        self.menu(menu);
        menu.get(rng.below(menu.len())).map(|action| action.order)
    }

    /// Judges any order, from the menu or not, by what its side knows.
    fn check(&self, order: &Self::Order) -> Result<(), Refusal>;

    /// Carries out an order and plays on to the next decision.
    fn step(
        &mut self,
        order: &Self::Order,
        dice: &mut impl Dice,
        events: &mut impl Sink<Self::Event>,
    ) -> Result<(), StepError>;

    /// Heeds an umpire's ruling, and plays on if it leaves nothing to decide. After any error,
    /// discard the game: [`Record::rule`](crate::Record::rule) works on a copy.
    fn rule(
        &mut self,
        _ruling: &Ruling,
        _dice: &mut impl Dice,
        _events: &mut impl Sink<Self::Event>,
    ) -> Result<(), StepError> {
        Err(Refusal::new(0, "this game takes no rulings").into())
    }

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// What a finished game is worth to `side`, from 0 to 1: its score, unless there are stakes.
    #[inline]
    fn payoff(&self, side: Side) -> Option<f32> {
        self.outcome().map(|outcome| outcome.score(side) as f32)
    }

    /// A number that names the position, if it holds no secrets and many lines of play lead to it.
    /// Search then pools what it learns there.
    #[inline]
    fn fingerprint(&self) -> Option<u64> {
        None
    }

    /// The state as `side` knows it, or the whole truth for `None`.
    fn state(&self, side: Option<Side>) -> Self::State;

    /// Draws the enemy's secrets anew, to agree with all that `side` has seen. The result depends
    /// on `rng` and on what `side` knows, never on the secrets that it replaces.
    fn redraw_secrets(&mut self, side: Side, rng: &mut Rng);

    /// Whether `side` knows something that its enemy does not. Both sides know the answer.
    fn has_secrets(&self, side: Side) -> bool;

    /// What `side` is told of an event.
    fn witness(&self, event: &Self::Event, side: Side) -> Option<Self::Event>;

    /// Whether an event brings a secret into the open.
    fn reveals(event: &Self::Event) -> bool;

    /// Feeds an order to a digest.
    fn digest(order: &Self::Order, digest: &mut Digest);

    /// Checks the invariants of the state, and names the first that is broken.
    fn validate(&self) -> Result<(), String>;

    /// The game as `side` knows it.
    fn view(&self, side: Side) -> View<'_, Self> {
        View::new(self, side)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// Each side's victory points.
    pub points: [i32; 2],
}

impl Outcome {
    /// The side with more points wins.
    #[inline]
    pub fn on_points(points: [i32; 2]) -> Self {
        Self { winner: Side::BOTH.into_iter().find(|&side| points[side] > points[!side]), points }
    }

    /// `loser` gives up or forfeits, and no points are counted.
    pub fn forfeited_by(loser: Side) -> Self {
        Self { winner: Some(!loser), points: [0, 0] }
    }

    /// 1 for a win, a half for a draw, 0 for a loss.
    #[inline]
    pub fn score(&self, side: Side) -> f64 {
        self.winner.map_or(0.5, |winner| if winner == side { 1.0 } else { 0.0 })
    }
}

/// Why an order is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The clause of the rules, or 0 where none is to blame.
    pub clause: u8,
    /// The reason, in a sentence.
    pub reason: &'static str,
    /// For an order that reaches too far: what it needs, and what is allowed.
    pub measured: Option<(Distance, Distance)>,
}

impl Refusal {
    /// A refusal under `clause`.
    pub const fn new(clause: u8, reason: &'static str) -> Self {
        Self { clause, reason, measured: None }
    }

    /// Refuses if `broken`.
    #[inline]
    pub fn when(self, broken: bool) -> Result<(), Self> {
        if broken { Err(self) } else { Ok(()) }
    }

    /// Refuses, with the figures, if `needed` is more than `allowed`.
    #[inline]
    pub fn when_over(self, needed: Distance, allowed: Distance) -> Result<(), Self> {
        Self { measured: Some((needed, allowed)), ..self }.when(needed > allowed)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.reason)?;
        if let Some((needed, allowed)) = self.measured {
            write!(f, ": it needs {needed} and has {allowed}")?;
        }
        if self.clause > 0 { write!(f, " (rule {})", self.clause) } else { Ok(()) }
    }
}

impl std::error::Error for Refusal {}

/// Why a step did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The order broke a rule. Nothing has changed.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The dice ran out part way. Discard the game and its events, and try again on a copy.
    #[error("a throw is needed: {0}")]
    NeedsDice(Throw),
}

/// Where events go. `()` discards them, and a `Vec` keeps them.
pub trait Sink<E> {
    /// Takes one event.
    fn emit(&mut self, event: E);

    /// Whether it has any use for them.
    #[inline]
    fn listens(&self) -> bool {
        true
    }
}

impl<E> Sink<E> for () {
    #[inline]
    fn emit(&mut self, _: E) {}

    #[inline]
    fn listens(&self) -> bool {
        false
    }
}

impl<E> Sink<E> for Vec<E> {
    fn emit(&mut self, event: E) {
        self.push(event);
    }
}
