//! The race of plans: asynchronous successive halving (Li and others, 2020), in which new entrants are
//! mutants of the leaders.
//!
//! Every plan plays the same games in the same order: the same enemy, secrets and dice. It starts with a
//! few, and the best third of those who have played so many go on to three times as many.

use super::arena::{Arena, Played};
use super::brief::{Brief, Piece};
use super::enemy::Opposition;
use super::{Allowance, Ground};
use crate::agent::{best, gumbel};
use crate::executor::Course;
use crate::network::Use;
use crate::search::share_out;
use sandtable_engine::plan::Plan;
use sandtable_engine::{Rng, View, Wargame, derive_seed};
use web_time::Instant;

/// The games of the first rung, and how many times more each later one has.
const FIRST_RUNG: usize = 3;
const RISE: usize = 3;

/// What a game costs besides its decisions, in decisions: its sample, and its share of making the plan.
const OVERHEAD: u64 = 25;

/// What it costs a plan that all its troops go by the letter. Those with a free hand gain more from search,
/// and these games have no search in them.
const HANDICAP: f32 = 0.05;

/// A race may end once it has spent this part of its allowance, if the plan in hand scores this much.
const EARLIEST_END: f32 = 0.15;
const FAIR_CHANCE: f32 = 0.35;

/// A plan that scores this much is doing well.
const COMFORT: f32 = 0.5;

/// A game of fewer decisions than this costs next to nothing.
const TINY: u64 = 250;

/// The last rung has at most one in this many of all the games.
const TOP_SHARE: usize = 8;

/// The entrants of one round.
const INTAKE: usize = 6;

/// What each task, and each instruction in one, costs a plan. Of two that do as well, the simpler wins.
const FUSS: f32 = 0.0015;

pub(super) struct Entrant {
    pub(super) course: Course,
    pub(super) games: Vec<Played>,
    fuss: f32,
    /// The part of its troops who go by the letter.
    pub(super) bound: f32,
    /// It has played just like a simpler plan.
    is_twin: bool,
}

impl Entrant {
    /// Its mean value in the first so many games, less its fuss.
    pub(super) fn merit(&self, games: usize) -> f32 {
        self.games.iter().take(games).map(|game| game.value).sum::<f32>()
            / games.min(self.games.len()).max(1) as f32
            - self.fuss
    }

    pub(super) fn score(&self) -> f32 {
        self.games.iter().map(|game| game.score).sum::<f32>() / self.games.len().max(1) as f32
    }

    /// How far it is ahead of another in the games that both have played from the `first` on, and the
    /// standard error of that.
    pub(super) fn lead_over(&self, other: &Self, first: usize) -> (f32, f32) {
        let gaps =
            || self.games.iter().zip(&other.games).skip(first).map(|(a, b)| a.value - b.value);
        let count = gaps().count().max(1) as f32;
        let mean = gaps().sum::<f32>() / count;
        let scatter =
            gaps().map(|gap| (gap - mean) * (gap - mean)).sum::<f32>() / (count - 1.0).max(1.0);
        (mean - self.fuss + other.fuss, (scatter / count).sqrt())
    }
}

/// What a plan is docked for its instructions, and for the part of its troops who are `bound` to the letter.
fn fuss(plan: &Plan, bound: f32) -> f32 {
    let tasks = plan.groups.iter().flat_map(|group| &group.tasks);
    let parts = tasks.flat_map(|task| {
        let (ranges, flags) = ([task.fire_within, task.engage_within], [task.together, task.ride]);
        let given = [true, task.when.is_some(), task.formation.is_some(), task.nerve.is_some()];
        given.into_iter().chain(ranges.map(|it| it.is_some())).chain(flags.map(|it| it.is_some()))
    });
    FUSS * parts.filter(|&given| given).count() as f32 / (plan.groups.len().max(1) as f32).sqrt()
        + HANDICAP * bound
}

/// Games that the network is to judge are played for this many moves.
const CUT: f32 = 3.0;

/// The noise on the promise of a plan, when those to race are drawn.
const PROMISE_NOISE: f32 = 0.015;

/// The turn at whose start a race's games are cut short, if they are.
pub(super) fn horizon<G: Wargame>(brief: &Brief<G>, arena: &mut Arena<G>) -> u16 {
    let turn = brief.turn_after(CUT);
    if arena.network(Use::Games).is_some() && turn < brief.turns[1] { turn } else { u16::MAX }
}

pub(super) struct Race<'a, G: Wargame> {
    /// The games are sampled from this view, whichever side's plans are racing.
    view: View<'a, G>,
    brief: &'a Brief<'a, G>,
    ground: &'a Ground<G>,
    opposition: &'a Opposition,
    arenas: &'a mut [Arena<G>],
    seed: u64,
    /// No game is begun after this.
    deadline: Option<Instant>,
    pub(super) entrants: Vec<Entrant>,
    pub(super) games: u32,
    pub(super) work: u64,
}

impl<'a, G: Wargame> Race<'a, G> {
    pub(super) fn new(
        (view, brief): (View<'a, G>, &'a Brief<'a, G>),
        (ground, arenas): (&'a Ground<G>, &'a mut [Arena<G>]),
        opposition: &'a Opposition,
        (seed, deadline): (u64, Option<Instant>),
    ) -> Self {
        Self {
            view,
            brief,
            ground,
            opposition,
            arenas,
            seed,
            deadline,
            entrants: Vec::new(),
            games: 0,
            work: 0,
        }
    }

    /// Enters a plan, unless it is there already.
    pub(super) fn admit(&mut self, plan: Plan) -> Option<usize> {
        let plan = self.brief.tidy(plan);
        self.entrants.iter().all(|entrant| entrant.course.scheme.plan.groups != plan.groups).then(
            || {
                let bound = self.bound(&plan);
                let (fuss, course) =
                    (fuss(&plan, bound), self.ground.course(plan, self.brief.view.side()));
                self.entrants.push(Entrant {
                    course,
                    games: Vec::new(),
                    fuss,
                    bound,
                    is_twin: false,
                });
                self.entrants.len() - 1
            },
        )
    }

    pub(super) fn has_a_prior(&mut self) -> bool {
        self.arenas[0].network(Use::Plans).is_some()
            && !self.is_tiny()
            && self.view.side() == self.brief.view.side()
    }

    /// What the network expects of a plan, less its handicaps.
    fn promise(&mut self, plan: &Plan) -> f32 {
        let plan = self.brief.tidy(plan.clone());
        let handicap = fuss(&plan, self.bound(&plan));
        let course = self.ground.course(plan, self.brief.view.side());
        self.arenas[0].network(Use::Plans).map_or(0.0, |it| it.merit(self.brief.view, &course))
            - handicap
    }

    /// This `part` of some plans, drawn by their promise.
    pub(super) fn likeliest(&mut self, plans: Vec<Plan>, part: f32, rng: &mut Rng) -> Vec<Plan> {
        let kept = ((plans.len() as f32 * part) as usize).max(4);
        let lot = |plan| (self.promise(&plan) + PROMISE_NOISE * gumbel(rng), plan);
        let mut lots = Vec::from_iter(plans.into_iter().map(lot));
        lots.sort_by(|a, b| b.0.total_cmp(&a.0));
        lots.into_iter().take(kept).map(|(_, plan)| plan).collect()
    }

    /// A change to a plan: the most promising of a few, if there is a prior.
    fn mutant(&mut self, plan: &Plan, rng: &mut Rng) -> Plan {
        if !self.has_a_prior() {
            return self.brief.mutate(plan, rng);
        }
        let litter = [(); 3].map(|()| self.brief.mutate(plan, rng));
        litter[best(litter.iter().map(|plan| self.promise(plan)))].clone()
    }

    /// The part of a plan's troops who go by the letter.
    fn bound(&self, plan: &Plan) -> f32 {
        let (fighters, has_mission) = (self.brief.fighters(), self.brief.view.mission().is_some());
        let is_bound = |piece: &&Piece| {
            let group = plan.groups.iter().find(|group| group.units.contains(&piece.id));
            !has_mission
                && !group.and_then(|group| group.tasks.last()).is_some_and(|task| task.free_hand)
        };
        fighters.iter().filter(is_bound).count() as f32 / fighters.len().max(1) as f32
    }

    fn is_tiny(&self) -> bool {
        self.ground.length < TINY
    }

    /// Tries the first entrant, and says whether it wins so often that there is no need to look far for another.
    pub(super) fn is_calm(&mut self) -> bool {
        !self.is_tiny() && {
            self.play(&[(0, FIRST_RUNG * RISE)]);
            self.entrants[0].score() >= COMFORT
        }
    }

    /// Whether more thought is unlikely to pay: the leader wins nearly every game, or else the first entrant
    /// has a fair chance and nothing looks better.
    fn is_settled(&self) -> bool {
        let (games, first) = (self.most_games(), &self.entrants[0]);
        let Some(&leader) = self.table(games).first().filter(|_| games >= FIRST_RUNG * RISE) else {
            return false;
        };
        let (lead, error) = self.entrants[leader].lead_over(first, 0);
        self.entrants[leader].score() > 0.97
            || (first.score() >= FAIR_CHANCE && lead <= 1.5 * error && !self.is_tiny())
    }

    /// Has each of some entrants play on until it has so many games.
    fn play(&mut self, wanted: &[(usize, usize)]) {
        let until = horizon(self.brief, &mut self.arenas[0]);
        let Self { view, entrants, opposition, seed, .. } = self;
        let jobs = wanted.iter().flat_map(|&(number, games)| {
            (entrants[number].games.len()..games).map(move |game| (number, game))
        });
        let mut jobs: Vec<_> = jobs.collect();
        // If the time runs out, all are cut short alike.
        jobs.sort_by_key(|&(_, game)| game);
        let rivals = opposition.schedule(wanted.iter().map(|&(_, games)| games).max().unwrap_or(0));
        let results = share_out(self.arenas, &jobs, self.deadline, |arena, &(number, game)| {
            let course = &entrants[number].course;
            let end = arena.run(
                *view,
                [course, rivals[game]],
                None,
                until,
                derive_seed(*seed, game as u64),
            );
            arena.judge(&end, course.scheme.side)
        });
        for (&(number, _), (_, played)) in jobs.iter().zip(results) {
            (self.games, self.work) = (self.games + 1, self.work + u64::from(played.work));
            self.entrants[number].games.push(played);
        }
    }

    /// Those who have played at least so many games, the best in those first.
    pub(super) fn table(&self, games: usize) -> Vec<usize> {
        let played = self
            .entrants
            .iter()
            .enumerate()
            .filter(|(_, it)| it.games.len() >= games && !it.is_twin);
        let mut table: Vec<_> = played.map(|(number, it)| (it.merit(games), number)).collect();
        table.sort_by(|a, b| b.0.total_cmp(&a.0));
        table.into_iter().map(|(_, number)| number).collect()
    }

    /// The games of those who have gone farthest.
    pub(super) fn most_games(&self) -> usize {
        self.entrants.iter().map(|entrant| entrant.games.len()).max().unwrap_or(0)
    }

    /// The few that seem best, allowing for how little is known of some.
    fn leaders(&self) -> Vec<usize> {
        let most = self.most_games();
        let Some(&leader) = self.table(most).first() else { return Vec::new() };
        let known = self
            .entrants
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.is_twin && it.games.len() >= most.min(FIRST_RUNG * RISE));
        let hope = |(number, entrant): (usize, &Entrant)| {
            let (lead, error) = entrant.lead_over(&self.entrants[leader], 0);
            (lead - 0.5 * error, number)
        };
        let mut known: Vec<_> = known.map(hope).collect();
        known.sort_by(|a, b| b.0.total_cmp(&a.0));
        known.into_iter().take(6).map(|(_, number)| number).collect()
    }

    fn mark_twins(&mut self, newcomers: &[usize]) {
        for &number in newcomers {
            let entrant = &self.entrants[number];
            let alike = |other: &Entrant| {
                other.fuss <= entrant.fuss
                    && other.games.iter().zip(&entrant.games).all(|(a, b)| a.trace == b.trace)
            };
            self.entrants[number].is_twin = self.entrants[..number].iter().any(alike);
        }
    }

    /// Races the plans that have been admitted, the `proposals`, and as many mutants as there is time for.
    /// The best few, and those that were admitted beforehand, end with the same number of games.
    pub(super) fn run(
        &mut self,
        proposals: &[Plan],
        allowance: &Allowance,
        mutates: bool,
        rng: &mut Rng,
    ) {
        let seeded: Vec<_> = (0..self.entrants.len()).collect();
        let (mut waiting, mut rungs) = (proposals.iter().cloned(), vec![FIRST_RUNG]);
        let mut wanted: Vec<_> = seeded.iter().map(|&number| (number, FIRST_RUNG)).collect();
        loop {
            let (leaders, mut newcomers) = (self.leaders(), Vec::new());
            for _ in 0..4 * INTAKE {
                let plan = match waiting.next() {
                    Some(plan) => plan,
                    None if !mutates || leaders.is_empty() => break,
                    // A fresh start now and then gets out of a rut.
                    None if rng.below(5) == 0 => {
                        self.mutant(&proposals[rng.below(proposals.len())], rng)
                    }
                    None => {
                        let rank = rng.below(leaders.len()) * rng.below(2);
                        self.mutant(&self.entrants[leaders[rank]].course.scheme.plan.clone(), rng)
                    }
                };
                newcomers.extend(self.admit(plan));
                if newcomers.len() == INTAKE {
                    break;
                }
            }
            wanted.extend(newcomers.iter().map(|&number| (number, FIRST_RUNG)));
            if wanted.is_empty() {
                break;
            }
            self.play(&std::mem::take(&mut wanted));
            self.mark_twins(&newcomers);
            // The games that the allowance pays for, at the rate so far.
            // Where games cost next to nothing, it looks longer for a way to win.
            let is_lost =
                || self.leaders().first().is_some_and(|&it| self.entrants[it].score() < 0.6);
            let patience = if self.is_tiny() && allowance.is_first && is_lost() { 3 } else { 1 };
            let spent = allowance.spent((self.work + u64::from(self.games) * OVERHEAD) / patience);
            let games = self.games as f32 / spent.max(1e-3);
            let top = rungs[rungs.len() - 1];
            if (top * RISE * TOP_SHARE) as f32 <= games || top == FIRST_RUNG {
                rungs.push(top * RISE);
            }
            if spent + (2 * rungs[rungs.len() - 1]) as f32 / games >= 1.0 {
                break;
            }
            if spent >= EARLIEST_END && waiting.len() == 0 && self.is_settled() {
                rungs.retain(|&games| games <= self.most_games());
                break;
            }
            for pair in rungs.windows(2) {
                let table = self.table(pair[0]);
                let rising = table
                    .iter()
                    .take(table.len() / RISE)
                    .filter(|&&it| self.entrants[it].games.len() < pair[1]);
                wanted.extend(rising.take(2).map(|&number| (number, pair[1])));
            }
            // Those who were there first keep up with the leaders.
            let most = wanted.iter().map(|&(_, games)| games).max().unwrap_or(0);
            wanted.retain(|(number, _)| !seeded.contains(number));
            wanted.extend(
                seeded
                    .iter()
                    .filter(|&&it| self.entrants[it].games.len() < most)
                    .map(|&number| (number, most)),
            );
        }
        for pair in rungs.windows(2).filter(|_| !allowance.is_stopped()) {
            let mut rising: Vec<_> =
                self.table(pair[0]).into_iter().take(2).chain(seeded.iter().copied()).collect();
            rising.sort_unstable();
            rising.dedup();
            self.play(&Vec::from_iter(rising.into_iter().map(|number| (number, pair[1]))));
        }
    }
}
