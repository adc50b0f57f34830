//! Putting a decision to an agent, away from the table, and carrying out its reply.

use super::notes::Pending;
use super::trial_step::Deed;
use super::{Due, Table};
use sandtable_agents::Agent;
use sandtable_engine::Luck;
use sandtable_engine::geometry::Scale;
use sandtable_engine::{Forfeit, Game, Menu, RuleSet, Side, plan};
use std::sync::{Arc, Mutex, PoisonError};

/// An external bot that plays the computer's side. A command that a save names is never run, so only
/// the command line seats one.
pub(super) type Bot<G> = Arc<Mutex<Box<dyn Agent<G>>>>;

/// A decision that is the computer's to take.
pub struct Question<G: Game> {
    game: G,
    /// Whose it is.
    pub side: Side,
    seed: u64,
    steps: usize,
    /// What the side's agent has noted on the way here.
    notes: Vec<plan::Notes>,
    /// What a bot has yet to hear.
    news: Vec<G::Event>,
    moment: (u32, usize),
    bot: Option<Bot<G>>,
}

/// An order with its reason and notes, or why the agent forfeits.
pub type Reply<G> = Result<(<G as Game>::Order, String, Option<plan::Notes>), String>;

impl<G: RuleSet> Question<G> {
    /// What the table's bot or else `agent` replies, just as it would in a battle between agents.
    pub fn put_to(&self, agent: &mut dyn Agent<G>) -> Reply<G> {
        let mut bot =
            self.bot.as_ref().map(|bot| bot.lock().unwrap_or_else(PoisonError::into_inner));
        let agent: &mut dyn Agent<G> = match &mut bot {
            Some(bot) => &mut ***bot,
            None => agent,
        };
        let (view, mut menu) = (self.game.view(self.side), Menu::new());
        view.menu(&mut menu);
        // A bot's messages and a record's reasons are in inches, whatever the players measure in.
        Scale::default().apply(|| {
            agent.recall(&Vec::from_iter(&self.notes));
            agent.hear(self.news.clone());
            let order =
                agent.choose(view, &menu, &mut Luck::new(self.seed).rng(self.side, self.steps));
            agent.fault().map_or_else(|| Ok((order, agent.reason(), agent.notes())), Err)
        })
    }
}

impl<G: RuleSet> Table<G> {
    /// All that an agent needs to take the next decision, away from the table.
    pub(crate) fn question(&self, side: Side) -> Question<G> {
        let (game, seed) = (self.record.game().clone(), self.record.seed());
        let (steps, bot) =
            (self.record.steps().len(), self.bot.clone().filter(|_| !self.is_human(side)));
        let notes = self.record.notes_of(side).into_iter().cloned().collect();
        let news = bot.as_ref().map_or(Vec::new(), |_| self.record.news_for(side));
        Question { game, side, seed, steps, notes, news, moment: self.moment(), bot }
    }

    /// Carries out an agent's order, unless the game has changed while it thought.
    pub(crate) fn answer(&mut self, question: &Question<G>, reply: Reply<G>) {
        if question.moment != self.moment() || self.due() != Due::Computer(question.side) {
            return;
        }
        let illegal = |refusal| format!("gave an illegal order: {refusal}");
        let carry_out = |(order, reason, notes)| {
            self.perform(Pending { reason, notes, ..Pending::of(Deed::Order(order)) })
                .map_err(illegal)
        };
        if let Err(fault) = reply.and_then(carry_out) {
            self.record.end_by(Forfeit::new(question.side, fault));
        }
    }
}
