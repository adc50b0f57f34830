//! A bot as an agent: one process, asked for each decision of one game.

use super::process::Process;
use super::{Limits, Program, protocol};
use crate::EntrantError;
use sandtable_agents::Agent;
use sandtable_engine::{Menu, Outcome, Rng, RuleSet, Side, View, printable};

pub(crate) struct Bot {
    limits: Limits,
    side: Side,
    /// The `start` message, until it has been sent.
    greeting: Option<String>,
    process: Option<Process>,
    decisions: u64,
    reason: String,
    fault: Option<String>,
}

impl Bot {
    /// Its process starts before the game does, so that a failure to start cannot be a forfeit.
    pub(crate) fn new<G: RuleSet>(
        program: &Program,
        start: &G,
        side: Side,
    ) -> Result<Self, EntrantError> {
        Ok(Self {
            limits: program.limits,
            side,
            greeting: Some(protocol::start(start, side, program.limits)),
            process: Some(program.start()?),
            decisions: 0,
            reason: String::new(),
            fault: None,
        })
    }

    fn decide<G: RuleSet>(
        &mut self,
        view: View<G>,
        menu: &Menu<G::Order>,
        rng: &mut Rng,
    ) -> Result<G::Order, String> {
        let process = self.process.as_mut().ok_or("has stopped")?;
        let mut limit = self.limits.decision;
        if let Some(greeting) = self.greeting.take() {
            process.send(greeting);
            limit = limit.saturating_add(self.limits.start);
        }
        self.decisions += 1;
        // Too few bits to work the dice's seed back from.
        let line =
            process.ask(protocol::decide(self.decisions, view, menu, rng.bits() >> 40), limit)?;
        let (order, reason) =
            protocol::answer::<G>(&line, self.decisions, menu, view.board().rules.name)?;
        self.reason = reason;
        let text = serde_json::to_string(&order).unwrap_or_default();
        view.check(&order)
            .map(|()| order)
            .map_err(|refusal| format!("gave the illegal order {text}: {refusal}"))
    }
}

impl<G: RuleSet> Agent<G> for Bot {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        self.decide(view, menu, rng).unwrap_or_else(|fault| {
            let said = self.process.take().map(Process::last_words).unwrap_or_default();
            let said =
                if said.is_empty() { said } else { format!(". Its standard error ended: {said}") };
            self.fault = Some(printable(&(fault + &said)));
            menu[0].order
        })
    }

    fn reason(&self) -> String {
        self.reason.clone()
    }

    fn fault(&self) -> Option<String> {
        self.fault.clone()
    }

    fn finish(&mut self, outcome: Outcome) {
        if let Some(process) = self.process.take().filter(|_| self.greeting.is_none()) {
            process.dismiss(protocol::end(outcome, self.side));
        }
    }
}
