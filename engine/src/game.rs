//! What search and the harness need of any game.

use crate::story::Grade;
use crate::{Dice, Digest, Menu, Refusal, Rng, Ruling, SeededDice, Side, Throw};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt::Debug;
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

    /// What one game is worth to `side` if it is played on by a rule of thumb. Only a game with no dice and no
    /// secrets gives that, and search then needs no rounds of shared luck.
    #[inline]
    fn quick_result(&self, _side: Side, _rng: &mut Rng) -> Option<f32> {
        None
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

    /// Whether anything of `side`'s is kept from its enemy. The enemy may not know even that.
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
        View { game: self, side }
    }
}

pub(crate) const NOT_YOUR_DECISION: Refusal = Refusal::new(0, "it is not this side's decision");

/// A borrowed mask over a game. Two games that differ only in the enemy's secrets give the same
/// answer to every question that can be put to it.
///
/// ```
/// use sandtable_engine::{Game, Rng, Scenario, Side, tafelblitz::Tafelblitz};
///
/// let game: Tafelblitz = Scenario::load("tafelblitz-crossroads")?.game()?;
/// let view = game.view(Side::First);
/// let guess = view.sample(&mut Rng::new(1));
/// assert_eq!(guess.view(Side::First).state(), view.state());
/// # Ok::<(), sandtable_engine::Error>(())
/// ```
pub struct View<'a, G> {
    pub(crate) game: &'a G,
    pub(crate) side: Side,
}

impl<G> Clone for View<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for View<'_, G> {}

impl<G: Game> View<'_, G> {
    /// Whose view it is.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Whether this side must decide now.
    pub fn is_to_act(&self) -> bool {
        self.game.to_act() == Some(self.side)
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    /// The state as named fields, with the enemy's secrets left out.
    pub fn state(&self) -> G::State {
        self.game.state(Some(self.side))
    }

    /// Lists this side's choices; none while the enemy decides.
    pub fn menu(&self, menu: &mut Menu<G::Order>) {
        if self.is_to_act() { self.game.menu(menu) } else { menu.clear() }
    }

    /// Judges an order of this side's.
    pub fn check(&self, order: &G::Order) -> Result<(), Refusal> {
        NOT_YOUR_DECISION.when(!self.is_to_act())?;
        self.game.check(order)
    }

    /// A whole game that agrees with everything this side has seen.
    pub fn sample(&self, rng: &mut Rng) -> G {
        let mut game = self.game.clone();
        game.redraw_secrets(self.side, rng);
        game
    }

    /// As [`sample`](Self::sample), reusing the memory of `game`.
    pub fn sample_into(&self, game: &mut G, rng: &mut Rng) {
        game.clone_from(self.game);
        game.redraw_secrets(self.side, rng);
    }

    /// A sample in which `order` has been given, with the dice and the lots to play on by. All come from
    /// `seed`. An order that the sample refuses changes nothing.
    pub fn suppose(&self, order: Option<&G::Order>, seed: u64) -> (G, SeededDice, Rng) {
        let mut rng = Rng::new(seed);
        let (mut dice, mut game) = (SeededDice::new(rng.bits()), self.sample(&mut rng));
        if let Some(order) = order {
            let _ = game.step(order, &mut dice, &mut ());
        }
        (game, dice, rng)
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
    /// How great a victory it was, if the scenario says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<Grade>,
}

impl Outcome {
    /// The side with more points wins.
    #[inline]
    pub fn on_points(points: [i32; 2]) -> Self {
        let winner = Side::BOTH.into_iter().find(|&side| points[side] > points[!side]);
        Self { winner, points, grade: None }
    }

    /// `loser` gives up or forfeits, and no points are counted.
    pub fn forfeited_by(loser: Side) -> Self {
        Self { winner: Some(!loser), points: [0, 0], grade: None }
    }

    /// 1 for a win, a half for a draw, 0 for a loss.
    #[inline]
    pub fn score(&self, side: Side) -> f64 {
        self.winner.map_or(0.5, |winner| if winner == side { 1.0 } else { 0.0 })
    }
}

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
