//! Carrying out an order or a ruling, with whatever real dice and cards it has been given.

use super::notes::{Pending, Reported, Thrower};
use super::trial_step::{Answer, Deed, Supply, Trial};
use super::{Table, cards, foresight};
use sandtable_engine::Luck;
use sandtable_engine::story::Incident;
use sandtable_engine::{
    Card, Deck, Presence, Refusal, RuleSet, ScriptedDice, Side, StepError, Throw,
};

/// Typed throws can be taken back one by one in this many of the latest entries that had any.
const MOST_REPORTED: usize = 16;

impl<G: RuleSet> Table<G> {
    /// Takes a deed as far as the dice allow: into the record, or up to a throw that a person makes.
    pub(super) fn perform(&mut self, mut pending: Pending<G::Order>) -> Result<(), Refusal> {
        let trial = loop {
            let trial = self.attempt(&pending)?;
            match trial.needs {
                Some((throw, _)) if self.is_secret(&trial.game, &throw) => {
                    pending.answers.push(Answer::rolled(&throw));
                }
                Some((throw, Some(deck))) if foresight::is_for_action(&throw) => {
                    let Some(card) = self.card_in_hand(&deck) else { break trial };
                    pending.answers.push(Answer::new(&throw, vec![card.face()]).following());
                }
                _ => break trial,
            }
        };
        if trial.needs.is_some() {
            (self.notes.pending, self.half_done) = (Some(pending), Some(trial));
            return Ok(());
        }
        (self.notes.pending, self.half_done) = (None, None);
        if self.settings().real_table && pending.answers.iter().any(Answer::is_typed) {
            let (entry, reported) = (self.entries(), &mut self.notes.reported);
            reported.drain(..reported.len().saturating_sub(MOST_REPORTED - 1));
            reported.push(Reported { entry, answers: pending.answers });
        }
        let faces: Vec<_> = trial.thrown.iter().flat_map(|thrown| &thrown.faces).copied().collect();
        let dice = &mut ScriptedDice::new(&faces);
        let done = match pending.deed {
            Deed::Order(order) => {
                self.record.play_noted(order, pending.reason, pending.notes, dice).map(drop)
            }
            Deed::Ruling(ruling) => self.record.rule(ruling, dice).map(drop),
        };
        done.map_err(|error| match error {
            StepError::Refused(refusal) => refusal,
            _ => Refusal::new(0, "the dice do not fit the order"),
        })
    }

    /// The next of the cards that were turned ahead. A shuffle puts them all back.
    fn card_in_hand(&mut self, deck: &Deck) -> Option<Card> {
        let hand = &mut self.notes.hand;
        if cards::is_whole(deck) {
            hand.clear();
        }
        (!hand.is_empty()).then(|| hand.remove(0))?.or_its_colour(deck)
    }

    pub(super) fn attempt(&self, pending: &Pending<G::Order>) -> Result<Trial<G>, Refusal> {
        let dice = Luck::new(self.record.seed()).dice();
        let mut handfuls = Side::BOTH.map(|side| Answer::handfuls(&pending.answers, side));
        Trial::of(self.record.game(), &pending.deed, dice, &mut |throw| {
            let answer = pending.answers.iter().rfind(|answer| answer.is_for(throw));
            let mut in_hand =
                || throw.purpose.is_duel().then(|| handfuls[throw.side].next()).flatten();
            let given =
                answer.map(Answer::supply).or_else(|| Some(Supply::Faces(vec![in_hand()?])));
            given.unwrap_or(if self.is_by_hand(throw) { Supply::Ask } else { Supply::Roll })
        })
    }

    pub(super) fn is_by_hand(&self, throw: &Throw) -> bool {
        let is_nobodys = || self.event_of(throw).is_some_and(|event| event.side.is_none());
        match self.notes.settings.dice {
            _ if throw.secret => false,
            Thrower::Computer => false,
            Thrower::Own => throw.card || self.is_human(throw.side) || is_nobodys(),
            Thrower::All => true,
        }
    }

    /// The event that a throw is for, if the side that throws knows of it.
    pub(super) fn event_of(&self, throw: &Throw) -> Option<&Incident> {
        let (number, mut known) = (throw.event?, self.record.game().prospects(throw.side));
        known.find(|it| it.progress.event == number).map(|it| it.event)
    }

    /// Whether a throw is for a unit that the computer has in hiding.
    pub(super) fn is_secret(&self, game: &G, throw: &Throw) -> bool {
        game.units(throw.side).any(|unit| {
            Some(unit.id) == throw.unit
                && unit.presence == Presence::Hidden
                && !self.is_human(unit.side)
        })
    }
}
