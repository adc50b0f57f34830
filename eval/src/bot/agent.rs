//! A bot as an agent: one process, asked for each decision of one game.

use super::briefing::Briefing;
use super::countdown::Countdown;
use super::process::Process;
use super::protocol::{self, Line};
use super::questions::{Decision, Deputies};
use super::{Limits, Program};
use crate::EntrantError;
use crate::schema::Event;
use sandtable_agents::Agent;
use sandtable_engine::plan::Notes;
use sandtable_engine::{Menu, Outcome, Rng, RuleSet, Side, View, printable};

pub(crate) struct Bot<G: RuleSet> {
    limits: Limits,
    start: G,
    side: Side,
    /// The `start` message, until it has been sent.
    greeting: Option<String>,
    process: Option<Process>,
    decisions: u64,
    /// What it has yet to be told.
    news: Vec<G::Event>,
    deputies: Option<Deputies<G>>,
    briefing: Option<Briefing<G>>,
    reason: String,
    notes: Option<Notes>,
    fault: Option<String>,
}

impl<G: RuleSet> Bot<G> {
    /// Its process starts before the game does, so that a failure to start cannot be a forfeit.
    pub(crate) fn new(program: &Program, start: &G, side: Side) -> Result<Self, EntrantError> {
        Ok(Self {
            limits: program.limits,
            start: start.clone(),
            side,
            greeting: Some(protocol::start(start, side, program.limits)),
            process: Some(program.start()?),
            decisions: 0,
            news: Vec::new(),
            deputies: None,
            briefing: None,
            reason: String::new(),
            notes: None,
            fault: None,
        })
    }

    /// Sends a `decide`, replies to any questions, and gives the bot's answer.
    fn consult(
        &mut self,
        view: View<G>,
        menu: &Menu<G::Order>,
        rng: &mut Rng,
    ) -> Result<Vec<u8>, String> {
        let Self { process, deputies, start, side, .. } = self;
        let process = process.as_mut().ok_or("has stopped")?;
        let mut limit = self.limits.decision;
        if let Some(greeting) = self.greeting.take() {
            process.send(greeting)?;
            limit = limit.saturating_add(self.limits.start);
        }
        self.decisions += 1;
        let (id, mut left) = (self.decisions, Countdown(limit));
        // Words are made from a game that has none of the enemy's secrets.
        let known = view.sample(&mut Rng::new(0));
        let events = self.news.drain(..).map(|event| Event::of(&known, &event)).collect();
        // Too few bits to work the dice's seed back from.
        let seed = rng.bits() >> 40;
        process.send(protocol::decide(id, view, menu, events, seed))?;
        loop {
            let text = process.listen(&mut left, limit)?;
            let line = Line::read(&text, id)?;
            if line.get("ask").is_none() {
                return Ok(text);
            }
            process.send(
                Decision { id, start: start.view(*side), view, menu, seed }
                    .answer(&line, deputies, &mut left),
            )?;
            if left.0.is_zero() {
                return Err(format!("spent its {} seconds on questions", limit.as_secs_f64()));
            }
        }
    }

    fn decide(
        &mut self,
        view: View<G>,
        menu: &Menu<G::Order>,
        rng: &mut Rng,
    ) -> Result<G::Order, String> {
        let turn = view.standing().turn;
        let mut briefing = self.briefing.as_mut().filter(|it| it.turns.contains(&turn));
        if briefing.is_none() {
            let text = self.consult(view, menu, rng)?;
            let line = Line::read(&text, self.decisions)?;
            if line.get("plan").is_none() || line.get("choice").or(line.get("order")).is_some() {
                let order = line.order::<G>(menu, view.board().rules.name);
                let order = order.map_err(|what| line.fault(&what))?;
                (self.reason, self.notes) = (line.reason(), None);
                let text = serde_json::to_string(&order).unwrap_or_default();
                let illegal = |refusal| format!("gave the illegal order {text}: {refusal}");
                return view.check(&order).map(|()| order).map_err(illegal);
            }
            let new = Briefing::read(&line, self.briefing.take(), (&self.start, self.side), turn)?;
            briefing = Some(self.briefing.insert(new));
        }
        let executor = &mut briefing.ok_or("has no plan")?.executor;
        let order = executor.choose(view, menu, rng);
        (self.reason, self.notes) = (executor.reason(), executor.notes());
        Ok(order)
    }
}

impl<G: RuleSet> Agent<G> for Bot<G> {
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

    fn notes(&self) -> Option<Notes> {
        self.notes.clone()
    }

    fn recall(&mut self, notes: &[&Notes]) {
        self.briefing.iter_mut().for_each(|briefing| briefing.executor.recall(notes));
    }

    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, events: Vec<G::Event>) {
        self.news.extend(events);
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
