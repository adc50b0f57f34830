//! The planner: it proposes plans, changes the best, and judges each by whole games against the enemies
//! that it thinks likely.

mod aims;
mod arena;
mod brief;
mod enemy;
mod ground;
mod mutation;
mod naming;
mod proposals;
mod race;
mod staff;
mod styles;

pub(crate) use arena::Arena;
pub(crate) use brief::Brief;
pub(crate) use enemy::{Beliefs, Opposition};
pub(crate) use ground::Ground;
pub(crate) use proposals::freed;
pub use staff::{Staff, staff};

use crate::executor::Course;
use crate::network::{Model, Network, Uses};
use race::{Entrant, Race};
use sandtable_engine::plan::{Group, Plan};
use sandtable_engine::{Rng, Side, View, Wargame};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use web_time::Instant;

/// A new plan must be ahead of the old by this much, and by this many standard errors more.
const CLEARLY_BETTER: (f32, f32) = (0.012, 1.0);

/// Once battle is joined, a plan that takes the free hand from all the troops must be ahead by this much more.
/// Games without search make too little of a fight that is in hand.
const BREAKING_OFF: f32 = 0.1;

/// First plans that are this near to the best are drawn by lot.
const NEAR_EQUAL: f32 = 0.008;

/// With a plan in hand, this part of the plain ones is tried again, and the rest of the time goes on changes.
const BREADTH: f32 = 0.3;

/// With a prior over plans, it tries this part as many.
const LIKELIEST: f32 = 0.6;

/// The part of its allowance that it spends while the plan in hand is doing well.
const CALM: f32 = 0.3;

/// Fewer games than this could tell nothing, so they are not played.
const FEWEST_GAMES: u64 = 12;

/// A race that the clock has cut shorter than this, in games for each plan, changes nothing.
const FEWEST_TO_JUDGE: usize = 3;

/// A plan that wins nearly every game is changed only for this much more.
const WHEN_WINNING: f32 = 0.05;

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
    /// It is for the first plan of the battle.
    pub(crate) is_first: bool,
    /// The plan in hand is the scenario's. Only how its tasks are done may change.
    pub(crate) is_under_orders: bool,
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

    fn deadline(&self) -> Option<Instant> {
        self.time.and_then(|(began, time)| began.checked_add(time))
    }

    /// A part of it, from now, that ends no later than the whole.
    fn part(&self, share: f32) -> Self {
        let work = self.work.map(|work| (work as f32 * share) as u64);
        Self {
            work,
            time: self.time.map(|(began, time)| {
                (Instant::now(), time.mul_f32(share).min(time.saturating_sub(began.elapsed())))
            }),
            ..self.clone()
        }
    }
}

/// A new plan, and the grounds for it.
pub(crate) struct Decision {
    pub(crate) course: Course,
    pub(crate) grounds: Grounds,
}

pub(crate) enum Grounds {
    /// Nothing was clearly better than the usual plan.
    Usual,
    /// Its score in the games played ahead, that of the plan in hand, and the plans that were tried.
    Scores([f32; 2], usize),
}

pub(crate) struct Planner<G: Wargame> {
    pub(crate) ground: Ground<G>,
    pub(crate) arenas: Vec<Arena<G>>,
    /// The games that it has played ahead, since this was last cleared.
    pub(crate) games: u32,
}

impl<G: Wargame> Planner<G> {
    pub(crate) fn new(start: View<G>, threads: usize, help: Option<(Arc<Model>, Uses)>) -> Self {
        let mut ground = Ground::new(start);
        let mut arena = Arena::new(&ground.start, &ground.study, &ground.adaptive);
        let work = |seed| {
            arena.run(
                ground.start.view(start.side()),
                ground.adaptive.each_ref(),
                None,
                u16::MAX,
                seed,
            );
            u64::from(arena.work())
        };
        ground.length = ((0..2).map(work).sum::<u64>() / 2).max(1);
        arena.network = help.map(|(model, uses)| (Network::new(model, &ground.start), uses));
        let threads = if threads > 1 { threads.min(rayon::current_num_threads()) } else { 1 };
        Self { arenas: vec![arena; threads], ground, games: 0 }
    }

    /// A plan that no game has been played ahead for.
    pub(crate) fn novice(&self, view: View<G>, rng: &mut Rng) -> Course {
        let brief = Brief::new(view, &self.ground.study);
        self.ground.course(brief.named(brief.tidy(brief.novice(rng))), view.side())
    }

    /// The enemy's likely courses from here.
    pub(crate) fn opposition(&self, view: View<G>, beliefs: &Beliefs, rng: &mut Rng) -> Opposition {
        let sample = view.sample(rng);
        beliefs.opposition(&Brief::new(sample.view(!view.side()), &self.ground.study), &self.ground)
    }

    /// Thinks about the whole battle from here, and gives a plan if one is clearly better than that in hand.
    fn think(
        &mut self,
        view: View<G>,
        in_hand: Plan,
        opposition: &Opposition,
        (allowance, breadth): (&Allowance, f32),
        rng: &mut Rng,
    ) -> Option<Decision> {
        let Self { ground, arenas, games } = self;
        let (mut brief, side) = (Brief::new(view, &ground.study), view.side());
        brief.is_under_orders = allowance.is_under_orders;
        let until = race::horizon(&brief, &mut arenas[0]).min(brief.turns[1] + 1);
        let left = u64::from(until - brief.turns[0]) * ground.length / u64::from(brief.turns[1]);
        allowance.work.is_none_or(|work| work >= FEWEST_GAMES * left).then_some(())?;
        let mut race = Race::new(
            (view, &brief),
            (ground, arenas),
            opposition,
            (rng.bits(), allowance.deadline()),
        );
        let mut proposals = match (brief.is_under_orders, allowance.invents) {
            (true, _) => brief.readings_of(&in_hand),
            (false, true) => brief.ideas(rng),
            (false, false) => brief.proposals(rng),
        };
        // A plan of its own making would give up the errands that the rules set, and nothing else can win.
        let has_mission = view.mission().is_some();
        let invents = allowance.invents && !has_mission;
        if race.has_a_prior() {
            proposals = race.likeliest(proposals, breadth * LIKELIEST, rng);
        } else {
            let mut kept = (0..).map(|place| place < 4 || rng.fraction() < breadth);
            proposals.retain(|_| kept.next() == Some(true));
        }
        race.admit(in_hand);
        // A plan that is doing well is set only against those that share out the troops in another way.
        let is_calm = race.is_calm();
        let allowance = &allowance.part(if is_calm { CALM } else { 1.0 });
        proposals.retain(|plan| !is_calm || has_mission || freed(plan.clone()) == *plan);
        race.run(&proposals, allowance, invents && !is_calm, rng);
        *games += race.games;
        let old = &race.entrants[0];
        let rivals = race.entrants[1..].iter().map(|it| it.games.len());
        let last = rivals.max()?.min(old.games.len());
        let is_joined = view.standing().turn > 1;
        (last >= FEWEST_TO_JUDGE).then_some(())?;
        // The first third of the games chose the leaders, and would flatter them.
        let is_better = |entrant: &&Entrant| {
            let (lead, error) = entrant.lead_over(old, last / 3);
            lead > if old.score() > 0.95 { WHEN_WINNING } else { CLEARLY_BETTER.0 }
                + CLEARLY_BETTER.1 * error
                + if is_joined { BREAKING_OFF * (entrant.bound - old.bound).max(0.0) } else { 0.0 }
        };
        let better: Vec<_> = race
            .table(last)
            .into_iter()
            .map(|it| &race.entrants[it])
            .filter(is_better)
            .filter(|it| !has_mission || it.score() > old.score())
            .collect();
        let least =
            better.first()?.merit(last) - if view.standing().turn <= 1 { NEAR_EQUAL } else { 0.0 };
        let chosen = better[rng.below(better.iter().filter(|it| it.merit(last) >= least).count())];
        let plan = chosen.course.scheme.plan.clone();
        let course =
            ground.course(if brief.is_under_orders { plan } else { brief.named(plan) }, side);
        Some(Decision {
            course,
            grounds: Grounds::Scores([chosen.score(), old.score()], race.entrants.len()),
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
        let mut race =
            Race::new((view, &brief), (ground, arenas), &ours, (rng.bits(), allowance.deadline()));
        race.run(
            &brief.proposals(rng),
            &Allowance { is_first: false, ..allowance.clone() },
            view.mission().is_none(),
            rng,
        );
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
        if present.is_none() || allowance.is_some_and(|it| it.is_first) {
            let still = Side::BOTH.map(|side| self.ground.course(Plan::default(), side).inert());
            let end = self.arenas[0].run(view, still.each_ref(), None, u16::MAX, rng.bits());
            let has_exit = !Brief::new(view, &self.ground.study).exits[1].is_empty();
            let has_aim = view.victories().any(|victory| victory.winner() == Some(!view.side()));
            let wins_by_standing = end.outcome().is_some_and(|it| it.winner == Some(!view.side()));
            beliefs.presume(wins_by_standing, has_exit, has_aim);
        }
        beliefs.observe(view);
        let opposition = self.opposition(view, beliefs, rng);
        let decision = allowance.and_then(|allowance| {
            let mut brief = Brief::new(view, &self.ground.study);
            brief.is_under_orders = allowance.is_under_orders;
            let (usual, left) =
                (brief.tidy(brief.usual()), present.map(|course| brief.tidy(what_is_left(course))));
            let is_stale =
                left.as_ref().is_none_or(|left| beliefs.is_usual && !is_alike(left, &usual));
            let fresh = is_stale.then(|| Decision {
                course: self.ground.course(brief.named(usual.clone()), view.side()),
                grounds: Grounds::Usual,
            });
            let in_hand = left.filter(|_| !is_stale).unwrap_or(usual);
            let better = 'better: {
                match present {
                    None if allowance.invents => {
                        let first = self.think(
                            view,
                            in_hand,
                            &opposition,
                            (&allowance.part(0.5), 1.0),
                            rng,
                        );
                        // Only a plan of its own making needs to be tried against an enemy who has seen through it.
                        let Some(Decision {
                            course: ours,
                            grounds: Grounds::Scores([_, usual], tried),
                        }) = &first
                        else {
                            break 'better None;
                        };
                        beliefs.reply = self.reply(view, ours, &allowance.part(0.15), rng);
                        let wiser = self.opposition(view, beliefs, rng);
                        self.think(
                            view,
                            ours.scheme.plan.clone(),
                            &wiser,
                            (&allowance.part(0.35), BREADTH),
                            rng,
                        )
                        .map(|mut second| {
                            if let Grounds::Scores([_, other], plans) = &mut second.grounds {
                                (*other, *plans) = (*usual, *plans + tried);
                            }
                            second
                        })
                        .or(first)
                    }
                    _ => self.think(
                        view,
                        in_hand,
                        &opposition,
                        (allowance, present.map_or(1.0, |_| BREADTH)),
                        rng,
                    ),
                }
            };
            beliefs.is_usual = better.is_none() && (is_stale || beliefs.is_usual);
            better.or(fresh)
        });
        if let Some(ours) = decision.as_ref().map(|new| &new.course).or(present) {
            beliefs.expect(view, (&mut self.arenas[0], ours), &opposition, (next, rng));
        }
        decision
    }
}

fn is_alike(one: &Plan, other: &Plan) -> bool {
    let parts = |plan: &Plan| {
        Vec::from_iter(plan.groups.iter().map(|group| (group.units.clone(), group.tasks.clone())))
    };
    parts(one) == parts(other)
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
