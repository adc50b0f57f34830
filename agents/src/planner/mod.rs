//! The planner: it proposes plans, changes the best, and judges each by whole games against the enemies
//! that it thinks likely.

mod arena;
mod brief;
mod enemy;
mod mutation;
mod naming;
mod proposals;
mod race;
mod styles;

pub(crate) use arena::Arena;
pub(crate) use brief::Brief;
pub(crate) use enemy::{Beliefs, Opposition};

use crate::executor::Course;
use crate::knob;
use crate::study::Study;
use race::Race;
use sandtable_engine::plan::{Group, Plan};
use sandtable_engine::{Rng, Side, View, Wargame};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A new plan must be ahead of the old by this much, and by this many standard errors more.
const CLEARLY_BETTER: (f32, f32) = (0.004, 0.7);

/// First plans that are this near to the best are drawn by lot.
const NEAR_EQUAL: f32 = 0.008;

/// What a spell of thought may cost.
#[derive(Clone)]
pub(crate) struct Allowance {
    /// In the executor's decisions.
    pub(crate) work: Option<u64>,
    /// When it began, and how long it may last.
    pub(crate) time: Option<(Instant, Duration)>,
    pub(crate) stop: Option<Arc<AtomicBool>>,
    /// It may go beyond the plain plans.
    pub(crate) invents: bool,
}

impl Allowance {
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed))
            || self.time.is_some_and(|(began, time)| began.elapsed() > time)
    }

    /// The part that is gone, after this much work.
    fn spent(&self, work: u64) -> f32 {
        let by_work = self.work.map_or(0.0, |most| work as f32 / most.max(1) as f32);
        let by_time = self.time.map_or(0.0, |(began, time)| began.elapsed().div_duration_f32(time));
        by_work.max(by_time).max(f32::from(self.is_stopped()))
    }

    /// A part of it, from now.
    fn part(&self, share: f32) -> Self {
        let work = self.work.map(|work| (work as f32 * share) as u64);
        Self {
            work,
            time: self.time.map(|(_, time)| (Instant::now(), time.mul_f32(share))),
            ..self.clone()
        }
    }
}

/// The battle before it began, as one side knew it, and what was made of that.
pub(crate) struct Ground<G> {
    pub(crate) start: G,
    pub(crate) study: Arc<Study>,
    /// For each side, the course of having no plan but to go where the points are.
    pub(crate) adaptive: [Course; 2],
}

impl<G: Wargame> Ground<G> {
    pub(crate) fn new(view: View<G>) -> Self {
        let (start, study) = (view.sample(&mut Rng::new(0)), Arc::new(Study::of(view)));
        let adaptive = Side::BOTH.map(|side| {
            let brief = Brief::new(start.view(side), &study);
            Course::new(brief.rota(), brief.view, &study).roving()
        });
        Self { start, study, adaptive }
    }

    pub(crate) fn course(&self, plan: Plan, side: Side) -> Course {
        Course::new(plan, self.start.view(side), &self.study)
    }
}

/// A new plan, and the grounds for it.
pub(crate) struct Decision {
    pub(crate) course: Course,
    /// Its score in the games played ahead, and that of the plan that it replaces.
    pub(crate) scores: (f32, Option<f32>),
    /// The plans that were tried.
    pub(crate) plans: usize,
}

pub(crate) struct Planner<G: Wargame> {
    pub(crate) ground: Ground<G>,
    pub(crate) arenas: Vec<Arena<G>>,
    /// The games that it has played ahead, since this was last cleared.
    pub(crate) games: u32,
}

impl<G: Wargame> Planner<G> {
    pub(crate) fn new(start: View<G>, threads: usize) -> Self {
        let ground = Ground::new(start);
        let threads = if threads > 1 { threads.min(rayon::current_num_threads()) } else { 1 };
        Self {
            arenas: vec![Arena::new(&ground.start, &ground.study, &ground.adaptive); threads],
            ground,
            games: 0,
        }
    }

    /// The work of one whole game.
    pub(crate) fn length(&mut self, side: Side) -> u64 {
        let (arena, Ground { start, adaptive, .. }) = (&mut self.arenas[0], &self.ground);
        let work = |seed| {
            arena.run(start.view(side), adaptive.each_ref(), None, u16::MAX, seed);
            u64::from(arena.work())
        };
        (0..2).map(work).sum::<u64>() / 2
    }

    /// The enemy's likely courses from here.
    pub(crate) fn opposition(&self, view: View<G>, beliefs: &Beliefs, rng: &mut Rng) -> Opposition {
        let sample = view.sample(rng);
        beliefs.opposition(&Brief::new(sample.view(!view.side()), &self.ground.study), &self.ground)
    }

    /// Thinks about the whole battle from here, and gives a plan unless it would keep the one that it has.
    fn think(
        &mut self,
        view: View<G>,
        present: Option<&Course>,
        opposition: &Opposition,
        allowance: &Allowance,
        rng: &mut Rng,
    ) -> Option<Decision> {
        let Self { ground, arenas, games } = self;
        let (brief, side) = (Brief::new(view, &ground.study), view.side());
        let mut race = Race::new((view, &brief), (ground, arenas), opposition, rng.bits());
        let mut proposals = brief.proposals(rng);
        if allowance.invents {
            proposals.extend(brief.styles());
        }
        if let Some(present) = present {
            race.admit(what_is_left(present));
            // With a plan in hand the time goes on a few of the others, and on mending that one.
            let mut kept = (0..).map(|place| place < 3 || rng.fraction() < knob("KEEP", 0.3));
            proposals.retain(|_| kept.next() == Some(true));
        }
        if knob("NOPLAN", 0.0) > 0.0 {
            return present.is_none().then(|| Decision { course: ground.adaptive[side].clone(), scores: (0.0, None), plans: 0 });
        }
        race.run(&proposals, allowance, allowance.invents, rng);
        *games += race.games;
        let last = race.most_games();
        let (table, plans) = (race.table(last), race.entrants.len());
        let leader = &race.entrants[*table.first()?];
        let chosen = match present.map(|_| &race.entrants[0]) {
            // The first third of the games chose the leader, and would flatter it.
            Some(old) => {
                let (lead, error) = leader.lead_over(old, last / 3);
                (lead > CLEARLY_BETTER.0 + knob("CLEAR", CLEARLY_BETTER.1) * error)
                    .then_some(leader)?
            }
            None => {
                let equals = table.iter().take_while(|&&it| {
                    race.entrants[it].merit(last) + NEAR_EQUAL >= leader.merit(last)
                });
                &race.entrants[table[rng.below(equals.count().max(1))]]
            }
        };
        let scores = (chosen.score(), present.map(|_| race.entrants[0].score()));
        Some(Decision {
            course: ground.course(brief.named(chosen.course.scheme.plan.clone()), side),
            scores,
            plans,
        })
    }

    /// The enemy's best answer to a course of ours.
    fn reply(
        &mut self,
        view: View<G>,
        ours: &Course,
        allowance: &Allowance,
        rng: &mut Rng,
    ) -> Option<Plan> {
        let Self { ground, arenas, games } = self;
        let (sample, ours) = (view.sample(rng), Opposition(vec![(ours.clone(), 1.0)]));
        let brief = Brief::new(sample.view(!view.side()), &ground.study);
        let mut race = Race::new((view, &brief), (ground, arenas), &ours, rng.bits());
        race.run(&brief.proposals(rng), allowance, true, rng);
        *games += race.games;
        race.table(race.most_games())
            .first()
            .map(|&best| race.entrants[best].course.scheme.plan.clone())
    }

    /// Learns from what the enemy has done since the last time, plans if it has an allowance, and notes
    /// what to expect of him by the turn `next`.
    pub(crate) fn review(
        &mut self,
        view: View<G>,
        (present, beliefs): (Option<&Course>, &mut Beliefs),
        allowance: Option<&Allowance>,
        next: u16,
        rng: &mut Rng,
    ) -> Option<Decision> {
        beliefs.observe(view);
        let opposition = self.opposition(view, beliefs, rng);
        let decision = allowance.and_then(|allowance| match present {
            None if allowance.invents && knob("REPLY", 1.0) > 0.0 => {
                let first = self.think(view, None, &opposition, &allowance.part(0.45), rng)?;
                beliefs.reply = self.reply(view, &first.course, &allowance.part(0.15), rng);
                let wiser = self.opposition(view, beliefs, rng);
                Some(
                    match self.think(view, Some(&first.course), &wiser, &allowance.part(0.4), rng) {
                        Some(better) => Decision {
                            scores: (better.scores.0, None),
                            plans: first.plans + better.plans,
                            ..better
                        },
                        None => first,
                    },
                )
            }
            _ => self.think(view, present, &opposition, allowance, rng),
        });
        if let Some(ours) = decision.as_ref().map(|new| &new.course).or(present) {
            beliefs.expect(view, (&mut self.arenas[0], ours), &opposition, (next, rng));
        }
        decision
    }
}

/// A plan for what is left of a course. Units of one group that have come unequally far are parted.
fn what_is_left(course: &Course) -> Plan {
    let parts = course.scheme.plan.groups.iter().flat_map(|group| {
        group.units.iter().map(move |&unit| {
            let started = usize::from(course.progress[unit.index()]).min(group.tasks.len());
            let mut tasks = group.tasks[started.saturating_sub(1)..].to_vec();
            tasks.iter_mut().take(started.min(1)).for_each(|task| task.when = None);
            Group { units: vec![unit], tasks, ..group.clone() }
        })
    });
    Plan { groups: parts.collect(), name: course.scheme.plan.name.clone() }
}
