//! One worker's part: it opens the save in a brief, and does the work that a thread would.
//!
//! It goes on with its copy of the game, so that a run of the opponent's decisions reads the save only once.

use crate::scenarios::NO_TABLE;
use crate::work::{self, Brief, Job, Minds, Outcome, Subject, Task};
use crate::{balance, refusal};
use sandtable_engine::{Digest, RecordFile, RuleSet, Scenario, Source, Visitor};
use sandtable_session::{Due, Fault, Objection, Session, Table};
use std::any::Any;
use std::cell::Cell;
use std::sync::Arc;

/// It does what it is briefed to, and remembers its last game.
#[derive(Default)]
pub struct Thinker(Option<(u32, Box<dyn Replica>)>);

/// A copy of a game of any rule set, with its agents.
trait Replica: Any {
    /// Whether the game has that digest, and the computer is to decide.
    fn awaits(&self, digest: Digest) -> bool;
    fn perform(&mut self, task: Task, tell: &dyn Fn(Outcome)) -> Result<(), Fault>;
}

struct Game<G: RuleSet>(Session<G>, Arc<Minds<G>>);

impl<G: RuleSet> Replica for Game<G> {
    fn awaits(&self, digest: Digest) -> bool {
        let table = self.0.table();
        table.record().digest() == digest && matches!(table.due(), Due::Computer(_))
    }

    fn perform(&mut self, task: Task, tell: &dyn Fn(Outcome)) -> Result<(), Fault> {
        let (Self(session, minds), told) = (self, Cell::new(None));
        let question = matches!(task, Task::Decide).then(|| session.play_on()).flatten();
        let question = question.map(Arc::new);
        let job = match task {
            Task::Decide => Job::Decide(question.clone().ok_or(Fault::Stale)?),
            Task::Hint(side, unit) => Job::Hint(session.hint(side, unit).into()),
            Task::Review => Job::Review,
        };
        minds.clone().work(session, job)?(&|outcome| {
            told.set(outcome.clone().ok());
            tell(outcome)
        });
        if let Some(question) = question
            && let Some(Ok(reply)) = told.take().map(serde_json::from_value)
        {
            session.reply(&question, reply);
            session.play_on();
        }
        Ok(())
    }
}

impl Thinker {
    /// Does the work, and hands `tell` each outcome.
    pub fn think(&mut self, Brief(subject): Brief, tell: &dyn Fn(Outcome)) {
        if let Err(fault) = self.work_on(subject, tell) {
            tell(Err(Objection::from(fault).text))
        }
    }

    fn work_on(&mut self, subject: Subject, tell: &dyn Fn(Outcome)) -> Result<(), Fault> {
        match subject {
            Subject::Balance { scenario } => {
                tell(balance::of(&Scenario::parse(&Source::new("the draft", &scenario))?));
                Ok(())
            }
            Subject::Game { name, digest, save, task } => {
                let last = self.0.take().filter(|last| last.0 == name).map(|last| last.1);
                let game = match (last, task) {
                    (Some(game), Task::Decide) if game.awaits(digest) => game,
                    (last, _) => {
                        let file = RecordFile::parse(Source::new("the save", &save))?;
                        file.scenario().visit(Open { file: &file, name, last })?
                    }
                };
                self.0.insert((name, game)).1.perform(task, tell)
            }
        }
    }
}

struct Open<'a> {
    file: &'a RecordFile,
    name: u32,
    /// The same game at another moment, whose agents are kept.
    last: Option<Box<dyn Replica>>,
}

impl Visitor for Open<'_> {
    type Output = Result<Box<dyn Replica>, Fault>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        if !G::TABLETOP {
            return Err(refusal(NO_TABLE));
        }
        let last = self.last.and_then(|last| (last as Box<dyn Any>).downcast::<Game<G>>().ok());
        let session = work::session(Table::resume(self.file.record()?)?, self.name, false);
        Ok(Box::new(Game(session, last.map_or_else(Minds::<G>::new, |last| last.1))))
    }
}
