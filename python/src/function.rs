//! A Python function as an agent.

use crate::any_game::{Choice, Noted, Play, lot, order_of};
use crate::game::Game;
use crate::interrupt::Stop;
use pyo3::prelude::*;
use sandtable_agents::Agent;
use sandtable_engine::{Menu, Rng, RuleSet, View};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// What a tournament or an environment shares with the Python functions in it.
#[derive(Default)]
pub(crate) struct Line {
    /// The first exception that one of them raised, which stops the work.
    raised: Mutex<Option<PyErr>>,
    pub(crate) stop: Stop,
    /// Nothing is left to close, so a function that has raised need not wait.
    pub(crate) closed: AtomicBool,
}

impl Line {
    pub(crate) fn raise(&self, error: PyErr) {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
    }

    /// Fails with the exception, if there has been one since the last time.
    pub(crate) fn check(&self) -> PyResult<()> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

/// A Python function that takes a game, a side and a seed, and gives a choice.
pub(crate) struct Function<G> {
    function: Arc<Py<PyAny>>,
    line: Arc<Line>,
    start: Arc<G>,
    fault: Option<String>,
    /// Those that came with its orders, if it has them from an agent that plans.
    notes: Vec<Arc<Noted>>,
}

impl<G: RuleSet> Function<G> {
    pub(crate) fn new(function: Arc<Py<PyAny>>, line: &Arc<Line>, start: Arc<G>) -> Self {
        Self { function, line: line.clone(), start, fault: None, notes: Vec::new() }
    }

    fn ask(&self, view: View<G>, seed: u64) -> Option<Choice> {
        let game = Play::drawn(&self.start, view, 0).noted(view.side(), self.notes.iter());
        let (game, line) = (Game(Box::new(game)), &self.line);
        let call =
            |py: Python| self.function.call1(py, (game, view.side() as usize, seed))?.extract(py);
        match (!line.stop.load(Relaxed)).then(|| Python::try_attach(call)).flatten() {
            Some(Ok(choice)) => return Some(choice),
            Some(Err(error)) => line.raise(error),
            None => {}
        }
        // This game must not be stored as a forfeit, so it waits until the database is closed.
        line.stop.store(true, Relaxed);
        while !line.closed.load(Relaxed) {
            std::thread::sleep(Duration::from_millis(5));
        }
        None
    }
}

impl<G: RuleSet> Agent<G> for Function<G> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        let choice = self.ask(view, lot(rng)).ok_or_else(|| "it was stopped".to_owned());
        if let Ok(Choice::Noted(_, text)) = &choice {
            self.notes.extend(Noted::read(text, view.board(), view.side()));
        }
        choice
            .and_then(|choice| order_of::<G>(&choice, menu, view.board().rules.name))
            .unwrap_or_else(|why| {
                self.fault = Some(format!("gave an illegal action: {why}"));
                menu[0].order
            })
    }

    fn fault(&self) -> Option<String> {
        self.fault.clone()
    }
}
