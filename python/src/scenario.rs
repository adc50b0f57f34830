//! Scenarios, and the lists of what is built in.

use crate::convert::{bad, engine_error, json};
use crate::observation::Shape;
use pyo3::prelude::*;
use sandtable_engine::{self as engine, RuleSet, Source, Visitor};
use serde_json::{Value, json};

#[pyclass(frozen, module = "sandtable._core")]
pub(crate) struct Scenario(pub(crate) engine::Scenario);

struct About;

impl Visitor for About {
    type Output = Value;

    fn visit<G: RuleSet>(self, start: &G) -> Value {
        let (board, shape) = (start.board(), Shape::of(start));
        json!({
            "name": board.name,
            "rules": start.rules().name,
            "sides": board.sides.each_ref().map(|side| &side.name),
            "turns": board.turns,
            "toml": board.toml(),
            "seen": engine::Side::BOTH.map(|side| start.scenario_for(side)),
            "tables": start.tables(),
            "shape": [shape.facts, shape.units, shape.objectives],
        })
    }
}

#[pymethods]
impl Scenario {
    #[new]
    #[pyo3(signature = (name, text, tables))]
    fn new(py: Python, name: &str, text: &str, tables: Option<&str>) -> PyResult<Self> {
        let tables = tables.map(serde_json::from_str).transpose().map_err(bad)?;
        let source = Source::new(name, text);
        let scenario = py.detach(|| match &tables {
            // Only a pickle has tables, and what was stored must open.
            Some(tables) => engine::Scenario::with_tables(&source, Some(tables)),
            None => engine::Scenario::for_new_game(&source),
        });
        scenario.map(Self).map_err(engine_error)
    }

    /// The text of a built-in scenario, a file or a generated battle, unchecked.
    #[staticmethod]
    fn toml_of(name: &str) -> PyResult<String> {
        Ok(engine::Scenario::toml_of(name, None).map_err(engine_error)?.text().into())
    }

    fn about(&self) -> String {
        self.0.visit(About).to_string()
    }
}

#[pyfunction]
pub(crate) fn scenarios() -> Vec<&'static str> {
    engine::Scenario::built_in().collect()
}

#[pyfunction]
#[pyo3(signature = (scenario))]
pub(crate) fn agents(scenario: Option<&Scenario>) -> PyResult<String> {
    json(&sandtable_agents::catalogue(scenario.map(|scenario| &scenario.0)))
}
