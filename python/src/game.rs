//! Games and agents, as Python sees them.

use crate::any_game::{AnyPlay, Begin, Chances, Choice, Kept};
use crate::convert::{bad, side};
use crate::interrupt::{Stop, interruptibly};
use crate::observation::{NO_ROOM, Shape};
use crate::pool::{stand_in, within};
use crate::scenario::Scenario;
use numpy::PyArray1;
use pyo3::prelude::*;
use sandtable_agents::Spec;

#[pyclass(module = "sandtable._core")]
pub(crate) struct Game(pub(crate) Box<dyn AnyPlay>);

#[pyclass(frozen, module = "sandtable._core")]
pub(crate) struct Agent(pub(crate) Spec, Kept);

/// A place on the menu, the action, a reason, and notes.
type Reply = (usize, String, String, Option<String>);

#[pymethods]
impl Agent {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        if name.trim_start().to_lowercase().starts_with("exec:") {
            return Err(bad("an external bot plays only in a tournament or a study"));
        }
        name.parse().map(|spec| Self(spec, Kept::default())).map_err(bad)
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(scenario: &Scenario, seed: u64) -> Self {
        Self(scenario.0.visit(Begin(seed)))
    }

    fn copy(&self) -> Self {
        Self(self.0.boxed())
    }

    fn to_act(&self) -> Option<usize> {
        self.0.to_act().map(|side| side as usize)
    }

    fn scores(&self) -> Option<(f64, f64)> {
        let outcome = self.0.outcome()?;
        Some(sandtable_engine::Side::BOTH.map(|side| outcome.score(side)).into())
    }

    fn standing(&self) -> (u16, (i32, i32)) {
        let standing = self.0.standing();
        (standing.turn, standing.points.into())
    }

    fn progress(&self) -> (usize, String) {
        let (steps, digest) = self.0.progress();
        (steps, digest.to_string())
    }

    fn memory(&self, viewer: usize) -> PyResult<u64> {
        Ok(self.0.memory(side(viewer)?))
    }

    fn lot(&self, viewer: usize) -> PyResult<u64> {
        Ok(self.0.lot(side(viewer)?))
    }

    fn choices(&self) -> usize {
        self.0.choices()
    }

    fn actions(&self) -> String {
        self.0.actions().to_string()
    }

    fn describe(&self, place: usize) -> Option<String> {
        self.0.describe(place)
    }

    fn picture(&self, viewer: usize) -> PyResult<String> {
        Ok(self.0.picture(side(viewer)?).to_string())
    }

    #[pyo3(signature = (viewer))]
    fn synopsis(&self, viewer: Option<usize>) -> PyResult<String> {
        Ok(self.0.synopsis(viewer.map(side).transpose()?).to_string())
    }

    #[pyo3(signature = (viewer))]
    fn state(&self, viewer: Option<usize>) -> PyResult<String> {
        self.0.state(viewer.map(side).transpose()?)
    }

    fn observe<'py>(
        &self,
        py: Python<'py>,
        viewer: usize,
        shape: Shape,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let numbers = self.0.observe(side(viewer)?, shape).ok_or_else(|| bad(NO_ROOM))?;
        Ok(PyArray1::from_vec(py, numbers))
    }

    #[pyo3(signature = (viewer))]
    fn draw(&self, viewer: Option<usize>) -> PyResult<Option<String>> {
        Ok(self.0.draw(viewer.map(side).transpose()?))
    }

    fn step(&mut self, choice: Choice) -> PyResult<()> {
        self.0.step(&choice)
    }

    fn begin(&mut self, choice: Choice) -> PyResult<()> {
        self.0.begin(&choice)
    }

    fn chances(&self) -> Chances {
        self.0.chances()
    }

    fn throw(&mut self, face: u8) -> PyResult<()> {
        self.0.throw(face)
    }

    #[pyo3(signature = (viewer))]
    fn story(&self, viewer: Option<usize>) -> PyResult<Vec<String>> {
        Ok(self.0.story(viewer.map(side).transpose()?))
    }

    fn sample(&self, viewer: usize, seed: u64) -> PyResult<Self> {
        Ok(Self(self.0.sample(side(viewer)?, seed)))
    }

    #[pyo3(signature = (agent, seed, notes))]
    fn ask(
        &self,
        py: Python,
        agent: &Agent,
        seed: Option<u64>,
        notes: Option<Vec<String>>,
    ) -> PyResult<Reply> {
        let stop = Stop::default();
        let ask = || {
            let answer = self.0.ask((&agent.0, &agent.1), seed, notes.as_deref(), &stop)?;
            Ok((answer.place, answer.action, answer.reason, answer.notes))
        };
        if !agent.0.searches() {
            return ask();
        }
        let pool = stand_in(py)?;
        interruptibly(py, &stop, || within(pool.as_deref(), ask))?
    }

    fn record(&self, players: [String; 2]) -> PyResult<String> {
        self.0.record(players)
    }

    fn dump(&self) -> PyResult<String> {
        self.0.dump()
    }

    fn restore(&self, dump: &str, format: u32) -> PyResult<Self> {
        self.0.restore(dump, format).map(Self)
    }
}
