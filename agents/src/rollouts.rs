//! What guides search in a battle: doctrine priors, and doctrine rollouts to the end of the turn,
//! where the position is appraised.

use crate::adviser::Adviser;
use crate::appraisal::Appraiser;
use crate::doctrine::{Doctrine, SET_UP_NOISE, TEMPERATURE};
use crate::experience::Experience;
use crate::search::Guide;
use crate::value::Value;
use sandtable_engine::{Action, IntentKind, Menu, Presence, Rng, SeededDice, Side, View, Wargame};

/// Where there are no turns, a rollout looks this many cards ahead.
const CARDS_AHEAD: u16 = 4;
/// Hiding pays later, so a hidden unit looks this many units' turns farther, in at most that many
/// turns.
const PATIENCE: (usize, usize) = (24, 2);
/// In a battle of hundreds of units, even one turn is too far.
const LONGEST_ROLLOUT: usize = 300;

/// The guide of `mcts`.
#[derive(Clone)]
pub(crate) struct Rollouts<G: Wargame> {
    doctrines: [Doctrine; 2],
    menu: Menu<G::Order>,
    /// Rollouts stop when this turn begins.
    pub(crate) horizon: u16,
    appraiser: Appraiser,
}

/// The turn at whose start rollouts from `root` should stop.
pub(crate) fn horizon<G: Wargame>(root: View<G>, menu: &[Action<G::Order>]) -> u16 {
    let hidden = root.units().filter(|unit| unit.presence == Presence::Hidden);
    let hidden: Vec<_> = hidden.map(|unit| Some(unit.id)).collect();
    let lurks = |action: &Action<G::Order>| {
        action.key.intent.kind() == IntentKind::Hide || hidden.contains(&action.key.unit)
    };
    let patience = (PATIENCE.0 / root.units().count().max(1)).min(PATIENCE.1) as u16;
    root.standing().turn.max(1)
        + 1
        + if root.board().turnless { CARDS_AHEAD } else { 0 }
        + if menu.iter().any(lurks) { patience } else { 0 }
}

impl<G: Wargame> Rollouts<G> {
    /// A guide to the game that begins at `start`.
    pub(crate) fn new(start: &G) -> Self {
        Self {
            doctrines: Side::BOTH.map(|side| Doctrine::of_side(start.view(side), None)),
            menu: Menu::new(),
            horizon: 0,
            appraiser: Appraiser::new(start),
        }
    }

    /// Has the doctrines play to the horizon, or for the `most` decisions.
    #[inline]
    pub(crate) fn play_on(
        &mut self,
        game: &mut G,
        most: usize,
        dice: &mut SeededDice,
        rng: &mut Rng,
    ) {
        let until = self.horizon;
        for _ in 0..most {
            let Some(actor) = game.to_act().filter(|_| game.standing().turn < until) else { break };
            game.menu(&mut self.menu);
            let choice = self.doctrines[actor].pick(game.view(actor), &self.menu, rng);
            if game.step(&self.menu[choice].order, dice, &mut ()).is_err() {
                break;
            }
        }
    }

    /// How the game should end for `side`, or how it did. It reads both sides' secrets.
    pub(crate) fn value(&mut self, game: &G, side: Side) -> Value {
        self.appraiser.value(game, side, Experience::built_in(game.is_general()))
    }

    /// The lead in victory points that `side` should end with. It reads both sides' secrets.
    pub(crate) fn lead(&mut self, game: &G, side: Side) -> f32 {
        self.appraiser.lead(game, side, Experience::built_in(game.is_general()))
    }
}

impl<G: Wargame> Guide<G> for Rollouts<G> {
    const RELIABLE: bool = true;

    fn prepare(&mut self, root: View<G>, menu: &[Action<G::Order>]) {
        self.horizon = horizon(root, menu);
    }

    fn logits(&mut self, view: View<G>, menu: &[Action<G::Order>], into: &mut [f32]) {
        self.doctrines[view.side()].score(view, menu, into);
        into.iter_mut().for_each(|logit| *logit /= TEMPERATURE);
    }

    fn evaluate(&mut self, leaf: &mut G, side: Side, dice: &mut SeededDice, rng: &mut Rng) -> f32 {
        self.play_on(leaf, LONGEST_ROLLOUT, dice, rng);
        self.value(leaf, side).worth()
    }
}

impl<G: Wargame> Adviser<G> for Rollouts<G> {
    const NAME: &str = "doctrine";
    const SET_UP_NOISE: f32 = SET_UP_NOISE / TEMPERATURE;

    fn excuse_for(&mut self, side: Side, place: usize) -> &'static str {
        self.doctrines[side].excuse_for(place)
    }
}
