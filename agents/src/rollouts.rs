//! What guides search in a battle: doctrine priors, and doctrine rollouts to the end of the turn,
//! where the position is appraised.

use crate::appraisal::{Fit, Rows, Surveyor, telling_lead};
use crate::doctrine::{Doctrine, Family, Situation, Style, rescue_prospects};
use crate::search::Guide;
use sandtable_engine::{Action, Intent, Menu, Presence, Rng, SeededDice, Side, View, Wargame};

/// The difference in doctrine score that makes one action e times as likely as another.
pub(crate) const TEMPERATURE: f32 = 0.15;
/// Where there are no turns, a rollout looks this many cards ahead.
const CARDS_AHEAD: u16 = 4;
/// Hiding pays later, so a hidden unit looks this many units' turns farther, in at most that many
/// turns.
const PATIENCE: (usize, usize) = (24, 2);
/// In a battle of hundreds of units, even one turn is too far.
const LONGEST_ROLLOUT: usize = 300;
/// The part of a value that comes from the margin rather than the result, so that the agent plays
/// on sensibly when far ahead or behind.
const MARGIN_SHARE: f32 = 0.5;

#[derive(Clone)]
pub(crate) struct Rollouts<G: Wargame> {
    doctrines: [Doctrine; 2],
    menu: Menu<G::Order>,
    /// Rollouts stop when this turn begins.
    horizon: u16,
    telling_lead: f32,
    fit: &'static Fit,
    surveyor: Surveyor,
    rows: Rows,
    situation: Situation,
}

fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-x))
}

pub(crate) fn logits<G: Wargame>(
    doctrine: &mut Doctrine,
    view: View<G>,
    menu: &[Action<G::Order>],
    logits: &mut [f32],
) {
    doctrine.score(view, menu, logits);
    logits.iter_mut().for_each(|logit| *logit /= TEMPERATURE);
}

impl<G: Wargame> Rollouts<G> {
    pub(crate) fn new(start: &G) -> Self {
        Self {
            doctrines: Side::BOTH.map(|side| Doctrine::new(Style::strongest(start.view(side)))),
            menu: Menu::new(),
            horizon: 0,
            telling_lead: telling_lead(start),
            fit: Fit::built_in(Family::of(start.view(Side::First))),
            surveyor: Surveyor::default(),
            rows: Rows::default(),
            situation: Situation::default(),
        }
    }

    /// Has a doctrine take the next decision. Says whether there was one.
    #[inline]
    pub(crate) fn take_turn(&mut self, game: &mut G, dice: &mut SeededDice, rng: &mut Rng) -> bool {
        let Some(actor) = game.to_act() else { return false };
        game.menu(&mut self.menu);
        let choice = self.doctrines[actor].pick(game.view(actor), &self.menu, rng);
        game.step(&self.menu[choice].order, dice, &mut ()).is_ok()
    }

    /// The lead in points that `side` should end with.
    pub(crate) fn lead(&mut self, game: &G, side: Side) -> f32 {
        if let Some(outcome) = game.outcome() {
            return (outcome.points[side] - outcome.points[!side]) as f32;
        }
        self.surveyor.survey(game, &mut self.rows);
        let fitted = self.fit.lead(&self.rows) * if side == Side::First { 1.0 } else { -1.0 };
        fitted + rescue_prospects(game.view(side), &mut self.situation)
    }
}

impl<G: Wargame> Guide<G> for Rollouts<G> {
    const SEASONED: bool = true;

    fn prepare(&mut self, root: View<G>, menu: &[Action<G::Order>]) {
        let hidden = root.units().filter(|unit| unit.presence == Presence::Hidden);
        let hidden: Vec<_> = hidden.map(|unit| Some(unit.id)).collect();
        let lurks = |action: &Action<G::Order>| {
            action.key.intent == Intent::Hide || hidden.contains(&action.key.unit)
        };
        let patience = (PATIENCE.0 / root.units().count().max(1)).min(PATIENCE.1) as u16;
        self.horizon = root.standing().turn.max(1)
            + 1
            + if root.board().turnless { CARDS_AHEAD } else { 0 }
            + if menu.iter().any(lurks) { patience } else { 0 };
    }

    fn logits(&mut self, view: View<G>, menu: &[Action<G::Order>], into: &mut [f32]) {
        logits(&mut self.doctrines[view.side()], view, menu, into);
    }

    fn evaluate(&mut self, leaf: &mut G, side: Side, dice: &mut SeededDice, rng: &mut Rng) -> f32 {
        for _ in 0..LONGEST_ROLLOUT {
            if leaf.standing().turn >= self.horizon || !self.take_turn(leaf, dice, rng) {
                break;
            }
        }
        let lead = self.lead(leaf, side) / self.telling_lead;
        // The less of the game is left, the surer a lead is to last.
        let result = leaf.payoff(side).unwrap_or_else(|| logistic(lead / self.rows.left.sqrt()));
        MARGIN_SHARE * logistic(lead) + (1.0 - MARGIN_SHARE) * result
    }
}
