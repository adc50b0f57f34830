//! The agent that carries out one plan with no search: a plan from a file, or a doctrine's.

use super::diary::Diary;
use super::reasons;
use crate::agent::Agent;
use crate::doctrine::{Doctrine, Shape};
use crate::executor::Executor;
use crate::planner::{Beliefs, Brief, Ground, freed};
use sandtable_engine::plan::{Notes, Plan};
use sandtable_engine::{Menu, Rng, Side, View, Wargame};

pub(crate) struct Follower<G: Wargame> {
    plan: Plan,
    /// The name of the doctrine that it fights by, if it has one.
    doctrine: Option<String>,
    ground: Ground<G>,
    executor: Executor<G>,
    diary: Diary,
    reason: String,
}

impl<G: Wargame> Follower<G> {
    pub(crate) fn new(start: View<G>, plan: impl FnOnce(&Brief<G>) -> Plan) -> Self {
        let (ground, side) = (Ground::new(start), start.side());
        let plan = plan(&Brief::new(ground.start.view(side), &ground.study));
        Self::on(ground, side, plan)
    }

    /// On ground that has been studied already.
    pub(crate) fn on(ground: Ground<G>, side: Side, plan: Plan) -> Self {
        let executor = Executor::new(
            ground.start.view(side),
            &ground.study,
            ground.course(plan.clone(), side),
        )
        .seasoned();
        Self {
            plan,
            doctrine: None,
            ground,
            executor,
            diary: Diary::default(),
            reason: String::new(),
        }
    }

    /// It manoeuvres in a doctrine's shape, and fights by its weights.
    pub(crate) fn of_doctrine(start: View<G>, doctrine: Doctrine, shape: Shape) -> Self {
        let name = doctrine.name().to_owned();
        let mut follower = Self::new(start, |brief| Plan {
            name: name.clone(),
            ..brief.with_names(brief.tidy(freed(brief.style(shape))))
        });
        (follower.executor.doctrine, follower.executor.fights_by_doctrine) = (doctrine, true);
        Self { doctrine: Some(name), ..follower }
    }
}

impl<G: Wargame> Agent<G> for Follower<G> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        self.ground.keep_up(view, &mut self.executor);
        self.diary.turn_the_page(&self.executor.course);
        if self.diary.next_review.is_none() {
            let why = if self.doctrine.is_some() {
                "It is the doctrine's plan."
            } else {
                "It was given this plan."
            };
            self.executor.course = self.ground.course(self.plan.clone(), view.side());
            self.diary.took_up(&self.plan, why.into());
            self.diary.reviewed(u16::MAX, Beliefs::default());
        }
        self.executor.forget();
        let order = self.executor.decide(view, rng);
        let order = if view.check(&order).is_ok() { order } else { menu[0].order };
        self.reason = reasons::for_an_order(view, &self.executor);
        self.diary.close(&self.executor.course);
        order
    }

    fn reason(&self) -> String {
        self.doctrine
            .as_ref()
            .map_or_else(|| self.reason.clone(), |name| format!("{name}: {}", self.reason))
    }

    fn notes(&self) -> Option<Notes> {
        self.diary.notes()
    }

    fn recall(&mut self, notes: &[&Notes]) {
        (self.diary, self.executor.course) =
            Diary::read(notes, &self.ground, self.executor.course.scheme.side);
    }
}
