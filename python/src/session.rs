//! A game with people in it, whose requests and replies cross as JSON. The computer thinks within the call.

use crate::convert::{IllegalAction, bad, engine_error, json};
use crate::pool::{stand_in, within};
use crate::scenario::Scenario;
use pyo3::prelude::*;
use sandtable_agents::{Agent, Spec};
use sandtable_engine::geometry::Places;
use sandtable_engine::{RecordFile, RuleSet, Side, Visitor};
use sandtable_lobby::{WATCH, fresh_seed};
use sandtable_session as session;
use session::{Adviser, Answer, Fault, HUMAN, Known, Objection, Opening, Settings, Setup, Table};
use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};

#[pyclass(frozen, module = "sandtable._core")]
pub(crate) struct Session(Mutex<Box<dyn AnySession>>);

trait AnySession: Send {
    fn request(&mut self, what: &str, body: &str) -> PyResult<String>;
}

struct Seated<G: RuleSet> {
    session: session::Session<G>,
    agents: [Option<Box<dyn Agent<G>>>; 2],
    adviser: Option<Adviser<G>>,
}

fn refused(fault: Fault) -> PyErr {
    match fault {
        Fault::Refused(objection) => IllegalAction::new_err(objection.text),
        _ => bad(Objection::from(fault).text),
    }
}

fn read<T: serde::de::DeserializeOwned>(body: &str) -> PyResult<T> {
    serde_json::from_str(body).map_err(bad)
}

impl<G: RuleSet> Seated<G> {
    fn open(table: Table<G>) -> PyResult<Box<dyn AnySession>> {
        if !G::TABLETOP {
            return Err(bad("a calibration game has no table to sit at"));
        }
        let agent = |side| {
            let spec = (!table.is_human(side)).then(|| table.saved_agent(side));
            Ok::<_, PyErr>(
                spec.transpose().map_err(bad)?.map(|it| it.agent(table.record().start(), side)),
            )
        };
        let agents = [agent(Side::First)?, agent(Side::Second)?];
        let opening = Opening { name: fresh_seed() as u32, read_only: false, places: Places::Both };
        Ok(Box::new(Self { session: session::Session::new(table, opening), agents, adviser: None }))
    }

    fn play_on(&mut self) {
        while let Some(question) = self.session.play_on()
            && let Some(agent) = &mut self.agents[question.side]
        {
            self.session.reply(&question, question.put_to(&mut **agent));
        }
    }
}

impl<G: RuleSet> AnySession for Seated<G> {
    fn request(&mut self, what: &str, body: &str) -> PyResult<String> {
        self.play_on();
        match what {
            "board" => json(&self.session.board()),
            "scene" => json(&self.session.scene(&Known::default(), None)),
            "act" => {
                let remark = self.session.click(read(body)?).map_err(refused)?;
                self.play_on();
                json(&self.session.scene(&Known::default(), remark))
            }
            "ask" => match self.session.ask(&read(body)?).map_err(refused)? {
                Answer::Hint(asked) => json(&asked.put_to(&mut self.adviser, WATCH)),
                answer => json(&answer),
            },
            "review" => {
                let (record, last) =
                    (self.session.finished().map_err(refused)?, RefCell::default());
                let keep = |review: &session::Review| drop(last.replace(review.clone()));
                self.session.scale().apply(|| session::review(record, WATCH, &keep));
                json(&last.into_inner())
            }
            "position" => self.session.position(None, None).map_err(refused),
            "sheet" => Ok(self.session.sheet()),
            "save" => Ok(self.session.save()),
            _ => Err(bad(format!("there is no request `{what}`"))),
        }
    }
}

enum Open<'a> {
    Begin(&'a Setup),
    Resume(&'a RecordFile),
}

impl Visitor for Open<'_> {
    type Output = PyResult<Box<dyn AnySession>>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        let table = match self {
            Self::Begin(setup) => Table::<G>::begin(setup),
            Self::Resume(file) => file.record().and_then(Table::resume),
        };
        Seated::open(table.map_err(engine_error)?)
    }
}

impl Session {
    fn open(py: Python, scenario: &sandtable_engine::Scenario, open: Open) -> PyResult<Self> {
        let pool = stand_in(py)?;
        py.detach(|| within(pool.as_deref(), || scenario.visit(open))).map(Mutex::new).map(Self)
    }
}

#[pymethods]
impl Session {
    #[new]
    #[pyo3(signature = (scenario, players, seed, settings))]
    fn new(
        py: Python,
        scenario: &Scenario,
        mut players: [String; 2],
        seed: Option<u64>,
        settings: &str,
    ) -> PyResult<Self> {
        let (scenario, mut plans) = (scenario.0.clone(), [None, None]);
        for side in Side::BOTH {
            if players[side] != HUMAN {
                let spec: Spec = players[side].parse().map_err(bad)?;
                spec.check_on(&scenario, side).map_err(bad)?;
                (players[side], plans[side]) =
                    (spec.to_string(), spec.plan_text().map(String::from));
            }
        }
        let mut settings: serde_json::Map<_, _> = read(settings)?;
        settings
            .entry("measure")
            .or_insert(serde_json::json!(session::usual_measure(scenario.board())));
        let settings: Settings = serde_json::from_value(settings.into()).map_err(bad)?;
        let seed = seed.unwrap_or_else(fresh_seed);
        let setup = Setup { scenario, players, plans, seed, settings, secrets: Default::default() };
        Self::open(py, &setup.scenario, Open::Begin(&setup))
    }

    #[staticmethod]
    fn resume(py: Python, path: std::path::PathBuf) -> PyResult<Self> {
        let file = RecordFile::open(&path).map_err(engine_error)?;
        Self::open(py, file.scenario(), Open::Resume(&file))
    }

    fn request(&self, py: Python, what: &str, body: &str) -> PyResult<String> {
        let pool = stand_in(py)?;
        let serve = || self.0.lock().unwrap_or_else(PoisonError::into_inner).request(what, body);
        py.detach(|| within(pool.as_deref(), serve))
    }
}
