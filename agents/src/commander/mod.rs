//! The commander: it studies the ground, plans, and searches within its plan.

mod counsel;
mod diary;
mod follower;
mod reasons;
mod tactics;

pub(crate) use counsel::Outlook;
pub use diary::Duties;
pub(crate) use follower::Follower;

use crate::agent::Agent;
use crate::executor::{Course, Executor};
use crate::network::{Model, Uses};
use crate::planner::{Allowance, Planner};
use crate::search::{Budget, with_workers};
use diary::Diary;
use sandtable_engine::plan::{Notes, Plan};
use sandtable_engine::{Menu, Rng, View, Wargame};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use tactics::{Search, Tactics};
use web_time::Instant;

/// The games of a level 4 commander.
const USUAL_GAMES: u32 = 384;

/// At a level, a game counts as at least this many decisions and at most that many. So a small battle
/// gets more games than the level says, and a large one fewer.
const LENGTHS: (u64, u64) = (500, 900);

/// What a later turn may spend on the plan, beside the first, while the whole battle is still ahead.
const LATER: f32 = 0.15;

/// How a commander thinks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thought {
    /// The games that it plays ahead for its first plan. Each later turn has a share of that.
    pub(crate) games: Option<u32>,
    /// The most time for one decision.
    pub(crate) time: Option<Duration>,
    pub(crate) level: Option<u8>,
    pub(crate) threads: usize,
    /// What it uses the network for.
    pub(crate) uses: Uses,
}

impl Thought {
    pub(crate) const USUAL: Self = Self::level(4);

    pub(crate) const fn level(level: u8) -> Self {
        let games = [1, USUAL_GAMES / 16, USUAL_GAMES / 4, USUAL_GAMES, USUAL_GAMES * 4]
            [level as usize - 1];
        Self {
            games: Some(games),
            time: None,
            level: Some(level),
            threads: usize::MAX,
            uses: Uses::ON,
        }
    }

    fn is_at_least(self, level: u8) -> bool {
        self.level.is_none_or(|own| own >= level)
    }
}

pub(crate) struct Commander<G: Wargame> {
    thought: Thought,
    /// The work that its games come to.
    work: Option<u64>,
    /// The most that it plays ahead for one order.
    trials: Option<u32>,
    /// The plan that it was told to keep to.
    given: Option<Plan>,
    /// The plans that the scenario gives it, of which it draws one and keeps to its spirit.
    orders: Vec<Plan>,
    planner: Planner<G>,
    executor: Executor<G>,
    tactics: Tactics<G>,
    diary: Diary,
    stop: Option<Arc<AtomicBool>>,
    reason: String,
}

impl<G: Wargame> Commander<G> {
    /// With no `model` it has the shipped one.
    pub(crate) fn new(
        start: View<G>,
        thought: Thought,
        given: Option<Plan>,
        model: Option<Arc<Model>>,
    ) -> Self {
        let help = (thought.uses != Uses::NONE && thought.is_at_least(2))
            .then(|| (model.unwrap_or_else(Model::shipped), thought.uses));
        let planner = Planner::new(start, thought.threads, help);
        let length = planner.ground.length;
        let counted =
            if thought.level.is_some() { length.clamp(LENGTHS.0, LENGTHS.1) } else { length };
        let ground = &planner.ground;
        let start = ground.start.view(start.side());
        Self {
            thought,
            work: thought.games.map(|games| u64::from(games) * counted),
            trials: thought.games.map(|games| {
                (u64::from(games) / 4 * counted.min(length) / length).max(u64::from(games) / 64)
                    as u32
            }),
            orders: start.orders().iter().filter(|_| given.is_none()).cloned().collect(),
            given,
            executor: Executor::new(
                start,
                &ground.study,
                ground.course(Plan::default(), start.side()),
            )
            .seasoned(),
            tactics: Tactics::new(&ground.start, &planner.arenas, length),
            planner,
            diary: Diary::default(),
            stop: None,
            reason: String::new(),
        }
    }

    pub(crate) fn course(&self) -> &Course {
        &self.executor.course
    }

    /// What it may spend on its plan, with this part of the battle left.
    fn allowance(&self, is_first: bool, left: f32) -> Allowance {
        let share = if is_first { 1.0 } else { LATER * (0.25 + 0.75 * left) };
        Allowance {
            work: self.work.map(|work| (work as f32 * share) as u64),
            time: self.thought.time.map(|time| (Instant::now(), time.mul_f32(0.7))),
            stop: self.stop.clone(),
            invents: self.thought.is_at_least(3),
            is_first,
            is_under_orders: !self.orders.is_empty(),
        }
    }

    /// What the search for one order may spend, in a decision that `began` then, if it searches at all.
    fn budget(&self, began: Option<Instant>) -> Option<Budget> {
        let time =
            self.thought.time.zip(began).map(|(time, began)| time.saturating_sub(began.elapsed()));
        let budget = self.trials.map(Budget::Simulations).or(time.map(Budget::Time))?;
        (self.trials.is_none_or(|trials| trials > 3))
            .then(|| time.map_or(budget, |time| budget.within(time)))
    }

    /// Thinks about its plan, at its first decision in each turn.
    fn review(&mut self, view: View<G>, rng: &mut Rng) {
        let (turn, study) = (view.standing().turn, self.planner.ground.study.clone());
        if self.diary.next_review.is_some_and(|next| turn < next) {
            return;
        }
        let is_first = self.diary.next_review.is_none();
        let stride = if turn == 0 { 1 } else { study.turns_a_move[view.side()].ceil() as u16 };
        if let Some(plan) = self.given.clone().filter(|_| is_first) {
            self.take_up(
                self.planner.ground.course(plan, view.side()),
                "It was given this plan.".into(),
            );
        }
        if is_first && !self.orders.is_empty() {
            let plan = self.orders[rng.below(self.orders.len())].clone();
            self.take_up(
                self.planner.ground.course(plan, view.side()),
                "These are its orders.".into(),
            );
        }
        // The lowest levels are slow to see that things have changed.
        let is_awake = is_first
            || (turn / stride)
                .is_multiple_of([3, 2, 1][usize::from(self.thought.level.unwrap_or(3).min(3)) - 1]);
        let rethinks = is_awake && self.given.is_none();
        if !self.thought.is_at_least(2) {
            if rethinks && self.orders.is_empty() {
                self.take_up(self.planner.novice(view, rng), "It is the obvious plan.".into());
            }
            return self.diary.reviewed(turn + stride, Default::default());
        }
        let allowance = self.allowance(
            is_first,
            1.0 - f32::from(turn) / f32::from(view.board().turns.max(turn).max(1)),
        );
        let allowance = Some(&allowance).filter(|_| rethinks);
        let is_told = self.given.is_some() || !self.orders.is_empty();
        let present = Some(&self.executor.course).filter(|_| !is_first || is_told);
        let mut beliefs = std::mem::take(&mut self.diary.beliefs);
        let decision = with_workers(self.planner.arenas.len(), || {
            self.planner.review(view, (present, &mut beliefs), allowance, turn + stride, rng)
        });
        self.diary.reviewed(turn + stride, beliefs);
        if let Some(decision) = decision {
            let plans = [&self.executor.course, &decision.course].map(|course| &course.scheme.plan);
            let why = reasons::for_a_plan(view.board(), plans, &decision.grounds, is_first);
            self.take_up(decision.course, why);
        }
    }

    /// Studies the battle again, if an event has made that necessary.
    fn keep_up(&mut self, view: View<G>) {
        let Planner { ground, arenas, .. } = &mut self.planner;
        if ground.keep_up(view, &mut self.executor) {
            arenas.iter_mut().chain(self.tactics.arenas()).for_each(|it| it.restudy(&ground.study));
        }
    }

    fn take_up(&mut self, course: Course, why: String) {
        self.diary.took_up(&course.scheme.plan, why);
        self.executor.course = course;
    }
}

impl<G: Wargame> Agent<G> for Commander<G> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        self.planner.games = 0;
        let began = self.thought.time.map(|_| Instant::now());
        self.keep_up(view);
        self.diary.turn_the_page(&self.executor.course);
        self.review(view, rng);
        self.executor.forget();
        let planned = self.executor.decide(view, rng);
        let planned = if view.check(&planned).is_ok() { planned } else { menu[0].order };
        self.reason = reasons::for_an_order(view, &self.executor);
        let mut order = planned;
        if let Some(budget) = self.budget(began) {
            let opposition = self.diary.beliefs.at_hand(&self.planner.ground, !view.side());
            let search = Search { view, menu, opposition, budget, stop: self.stop.as_deref() };
            let (departure, games) = with_workers(self.planner.arenas.len(), || {
                self.tactics.improve(
                    &search,
                    (&mut self.executor, planned),
                    &mut self.planner.arenas,
                    rng,
                )
            });
            self.planner.games += games;
            if let Some(departure) = departure {
                order = departure;
                self.reason = reasons::for_a_departure(view, &self.executor, menu, &order);
            }
        }
        self.diary.close(&self.executor.course);
        order
    }

    fn reason(&self) -> String {
        self.reason.clone()
    }

    fn notes(&self) -> Option<Notes> {
        self.diary.notes()
    }

    fn recall(&mut self, notes: &[&Notes]) {
        let side = self.executor.course.scheme.side;
        (self.diary, self.executor.course) = Diary::read(notes, &self.planner.ground, side);
    }

    fn heed(&mut self, stop: &Arc<AtomicBool>) {
        self.stop = Some(stop.clone());
    }

    fn simulations(&self) -> u32 {
        self.planner.games
    }
}
