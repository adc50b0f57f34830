//! Decisions that the player need not take one by one.

use super::{Dialogue, Next};
use crate::failure::Failure;
use sandtable_agents::Spec;
use sandtable_engine::{Action, Intent, Menu, RuleSet};
use sandtable_eval::take_turn;

impl<G: RuleSet> Dialogue<'_, G> {
    /// Whether the menu is that of a reaction: to pass, or to have some unit fire.
    pub(super) fn is_reacting(&self) -> bool {
        let passes = |action: &Action<G::Order>| {
            action.key.unit.is_none() && action.key.intent == Intent::Hold
        };
        let view = self.view();
        self.menu.first().is_some_and(passes) && view.standing().turn > 0 && !view.board().by_cards
    }

    /// The order to pass, if the player has no use for the question: a hidden unit has nothing to
    /// fire at, or all who could fire at a mover would do nothing to it together. The rules ask so
    /// that the enemy learns nothing.
    pub(super) fn only_a_pass(&mut self) -> Option<G::Order> {
        self.record.game().view(self.side).menu(&mut self.menu);
        let (view, (first, shots)) = (self.view(), self.menu.split_first()?);
        let pointless = if self.is_reacting() {
            let forecasts = shots.iter().map(|action| view.forecast(&action.order));
            let (declared, weight) =
                forecasts.fold((0.0, 0.0), |(_, sum), shot| (shot.declared, sum + shot.weight));
            self.quiet || view.toll(declared + weight) == view.toll(0.0)
        } else {
            shots.is_empty()
                && first.key.intent == Intent::Hold
                && view.units().any(|unit| Some(unit.id) == first.key.unit && unit.yet_to_fire)
        };
        pointless.then_some(first.order)
    }

    /// Has the usual doctrine give the player's orders, until the step changes.
    pub(super) fn delegate(&mut self) -> Result<Next, Failure> {
        let Ok(doctrine) = "doctrine".parse::<Spec>() else { return Ok(Next::Ask) };
        let (mut deputy, step) = (doctrine.agent(self.record.game(), self.side), self.step());
        while self.view().is_to_act() && self.record.outcome().is_none() && self.step() == step {
            take_turn(&mut self.record, &mut *deputy);
        }
        Ok(Next::PlayOn)
    }

    /// What tells one step of the game from the next.
    pub(super) fn step(&self) -> (u16, String) {
        (self.view().standing().turn, self.view().prompt())
    }

    /// Holds with every unit, until the step changes or a decision has no such choice.
    pub(super) fn hold_the_rest(&mut self) -> Result<Next, Failure> {
        self.quiet = self.is_reacting();
        let (mut menu, before, step) = (Menu::new(), self.record.steps().len(), self.step());
        while self.step() == step {
            self.view().menu(&mut menu);
            // Where a card must be used, it goes to the next unit, which then holds.
            let with = |intent| menu.iter().find(|action| action.key.intent == intent);
            let Some(hold) = with(Intent::Hold).or(with(Intent::Activate)) else {
                break;
            };
            if !matches!(self.give(hold.order)?, Next::PlayOn) {
                break;
            }
        }
        if self.record.steps().len() == before {
            self.standing_order = None;
            self.refuse(
                "This decision cannot be passed. Type `auto` to have it made for you.".into(),
            )
        } else {
            Ok(Next::PlayOn)
        }
    }
}
