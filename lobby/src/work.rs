//! Work that takes seconds: the opponent's decisions, hints, the review, and a test of balance.
//!
//! A thread is handed the work itself. A worker is sent a [`Brief`], and comes to the same work from there.

use crate::machine::{Labour, WATCH};
use crate::{balance, lock, refusal};
use sandtable_agents::{Agent, Spec};
use sandtable_engine::geometry::Places;
use sandtable_engine::{Digest, RuleSet, Scenario, Side, UnitId};
use sandtable_session::{Adviser, Fault, HintAsked, Opening, Question, Session, Table, review};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The commander has this long for a plan. Any other search has it for a step of its whole army, and
/// these bounds for one decision.
const THINKING: Duration = Duration::from_secs(30);
const ONE_DECISION: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(4));

/// What work has come to so far, or why it cannot be done.
pub type Outcome = Result<Value, String>;
/// What is told each outcome.
pub type Hear = Box<dyn Fn(Outcome) + Send>;
pub(crate) type Work = Box<dyn FnOnce(&dyn Fn(Outcome)) + Send>;

/// What there is to work out about a game.
pub(crate) enum Job<G: RuleSet> {
    Decide(Arc<Question<G>>),
    Hint(Box<HintAsked<G>>),
    Review,
}

impl<G: RuleSet> Job<G> {
    pub(crate) fn task(&self) -> Task {
        match self {
            Self::Decide(_) => Task::Decide,
            Self::Hint(asked) => Task::Hint(asked.side, asked.unit),
            Self::Review => Task::Review,
        }
    }
}

/// A job as a worker is told it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Task {
    Decide,
    Hint(Side, Option<UnitId>),
    Review,
}

/// All that a worker needs for one piece of work.
#[derive(Serialize, Deserialize)]
pub struct Brief(pub(crate) Subject);

#[derive(Serialize, Deserialize)]
pub(crate) enum Subject {
    Game { name: u32, digest: Digest, save: String, task: Task },
    Balance { scenario: String },
}

impl Brief {
    /// Briefs with one thread of thought are best sent to one worker, which remembers the earlier ones.
    pub fn thread(&self) -> String {
        match self.0 {
            Subject::Game { name, task: Task::Decide, .. } => format!("opponent {name}"),
            Subject::Game { name, .. } => format!("adviser {name}"),
            Subject::Balance { .. } => "balance".into(),
        }
    }
}

pub(crate) fn on_a_thread(work: Work, hear: Hear) -> Result<(), Fault> {
    std::thread::Builder::new().spawn(move || work(&hear)).map(drop).map_err(refusal)
}

impl Labour {
    pub(crate) fn test_balance(self, scenario: Scenario, hear: Hear) -> Result<(), Fault> {
        match self {
            Self::Threads => on_a_thread(Box::new(move |tell| tell(balance::of(&scenario))), hear)?,
            Self::Workers(send) => {
                send(Brief(Subject::Balance { scenario: scenario.toml().into() }), hear)
            }
        }
        Ok(())
    }
}

/// A game as a page shows it. `name` tells this reading of its save from any other.
pub(crate) fn session<G: RuleSet>(table: Table<G>, name: u32, read_only: bool) -> Session<G> {
    let mut session = Session::new(table, Opening { name, read_only, places: Places::Squares });
    session.passes_idle_fire = true;
    session
}

/// The agents that are kept from one piece of work to the next, so that they study the ground only once.
pub(crate) struct Minds<G: RuleSet> {
    planners: Mutex<[Option<Box<dyn Agent<G>>>; 2]>,
    adviser: Mutex<Option<Adviser<G>>>,
}

impl<G: RuleSet> Minds<G> {
    pub(crate) fn new() -> Arc<Self> {
        Arc::new(Self { planners: Mutex::new([None, None]), adviser: Mutex::new(None) })
    }

    fn opponent(spec: Spec, start: &G, side: Side) -> Box<dyn Agent<G>> {
        let share = THINKING / start.board().sides[side].units.max(1) as u32;
        let time =
            if spec.plans() { THINKING } else { share.clamp(ONE_DECISION.0, ONE_DECISION.1) };
        spec.within(time).agent(start, side)
    }

    /// Takes from the session all that a job needs, so that the game can go on meanwhile.
    pub(crate) fn work(self: Arc<Self>, game: &Session<G>, job: Job<G>) -> Result<Work, Fault> {
        Ok(match job {
            Job::Decide(question) => {
                let (side, table) = (question.side, game.table());
                let spec = table.agent(side).map_err(refusal)?;
                let (start, plans) = (table.record().start().clone(), spec.plans());
                Box::new(move |tell| {
                    let kept = lock(&self.planners)[side].take();
                    let mut agent = kept.unwrap_or_else(|| Self::opponent(spec, &start, side));
                    let reply = question.put_to(&mut *agent);
                    lock(&self.planners)[side] = Some(agent).filter(|_| plans);
                    tell(Ok(json!(reply)))
                })
            }
            Job::Hint(asked) => Box::new(move |tell| {
                let adviser = self.adviser.try_lock();
                let hints = adviser.map(|mut it| json!(asked.put_to(&mut it, WATCH)));
                tell(hints.map_err(|_| "A hint is already on its way.".into()))
            }),
            Job::Review => {
                let (record, scale) = (game.table().record().clone(), game.scale());
                Box::new(move |tell| {
                    scale.apply(|| review(&record, WATCH, &|review| tell(Ok(json!(review)))))
                })
            }
        })
    }
}
