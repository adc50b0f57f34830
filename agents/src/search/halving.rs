//! Sequential halving (Karnin and others, 2013): each phase drops the worse half of the candidates.
//! A round simulates each of them once, and deals all the same luck.
//!
//! With early stopping, a candidate is also dropped as soon as it has no real hope of being better
//! than the leader. So an easy decision takes a small part of its budget.

use super::budget::Budget;
use super::verdict::Verdict;
use sandtable_engine::MENU_CAP;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use web_time::Instant;

/// A batch holds at least this many simulations, and at most that many. Its size owes nothing to
/// the number of threads, so neither does the result.
const BATCH: (u32, u32) = (16, 512);
/// How much a unit of the guide's logit counts against the results of one round.
const PRIOR_WEIGHT: f64 = 0.03;
/// A candidate is given the benefit of this many standard errors, for each doubling of the budget.
const CAUTION: f64 = 0.25;
/// Even so it must stand to gain this much, over the root of the budget.
const WORTHWHILE: f64 = 0.02;
/// Two candidates that have always tied might yet differ by this much in one round.
const LEAST_SWING: f64 = 0.05;

/// One simulation.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub(crate) action: usize,
    /// Its luck must follow from this alone.
    pub(crate) round: u32,
}

#[derive(Clone, Copy)]
struct Candidate {
    action: usize,
    /// Its rank at the start.
    index: usize,
    logit: f64,
    total: f64,
}

pub(crate) struct Halving {
    /// The candidates that are left, best first.
    left: Vec<Candidate>,
    /// For each two candidates, the sum of the squares of their differences, round by round.
    gaps: Vec<Vec<f64>>,
    /// For each two candidates, the sum of their differences.
    leads: Vec<Vec<f64>>,
    /// The action of each rank at the start.
    actions: Vec<usize>,
    /// The sum of the squares of each value's distance from the mean of its round.
    swings: f64,
    visits: Vec<u32>,
    rounds: u32,
    budget: Budget,
    stops_early: bool,
    started: Instant,
}

impl Halving {
    /// The likeliest candidates enter: more, the more there is to spend.
    pub(crate) fn new(logits: &[f32], budget: Budget, stops_early: bool) -> Self {
        let mut order: Vec<_> = (0..logits.len()).collect();
        order.sort_by(|&a, &b| logits[b].total_cmp(&logits[a]));
        order.truncate((budget.scale().isqrt() as usize).clamp(2, MENU_CAP));
        let candidate = |(index, &action)| Candidate {
            action,
            index,
            logit: f64::from(logits[action]),
            total: 0.0,
        };
        Self {
            left: order.iter().enumerate().map(candidate).collect(),
            gaps: vec![vec![0.0; order.len()]; order.len()],
            leads: vec![vec![0.0; order.len()]; order.len()],
            actions: order,
            swings: 0.0,
            visits: vec![0; logits.len()],
            rounds: 0,
            budget,
            stops_early,
            started: Instant::now(),
        }
    }

    /// `simulate` gives the value of each trial in order, but may stop short after the deadline.
    pub(crate) fn run(
        mut self,
        stop: Option<&AtomicBool>,
        mut simulate: impl FnMut(&[Trial], Option<Instant>) -> Vec<f32>,
    ) -> Verdict {
        let (simulations, time) = self.budget.limits();
        let (started, mut trials) = (self.started, Vec::new());
        let deadline = time.and_then(|time| started.checked_add(time));
        let is_past = |moment: Option<Duration>| {
            stop.is_some_and(|stop| stop.load(Relaxed))
                || moment.is_some_and(|at| started.elapsed() >= at)
        };
        while self.left.len() > 1 {
            // Each phase that is left gets an equal share of the budget that is left.
            let (candidates, phases) =
                (self.left.len(), self.left.len().next_power_of_two().ilog2());
            let last_round = simulations.map_or(u32::MAX, |most| {
                let rounds_left = (most - self.simulations()) / candidates as u32;
                self.rounds + (rounds_left / phases).max(1).min(rounds_left)
            });
            let phase_ends = time
                .map(|most| started.elapsed() + most.saturating_sub(started.elapsed()) / phases);
            let survivors = candidates.div_ceil(2);
            while self.rounds < last_round && self.left.len() > survivors && !is_past(phase_ends) {
                let candidates = self.left.len() as u32;
                let batch =
                    (self.rounds / 4).clamp(BATCH.0.div_ceil(candidates), BATCH.1 / candidates);
                trials.clear();
                for round in self.rounds..last_round.min(self.rounds + batch) {
                    trials.extend(
                        self.left.iter().map(|candidate| Trial { action: candidate.action, round }),
                    );
                }
                // A round cut short counts for nobody.
                simulate(&trials, deadline)
                    .chunks_exact(self.left.len())
                    .for_each(|round| self.add(round));
                self.rank();
                if self.stops_early {
                    self.drop_the_hopeless();
                }
            }
            self.left.truncate(survivors);
        }
        self.verdict()
    }

    fn simulations(&self) -> u32 {
        self.visits.iter().sum()
    }

    fn add(&mut self, values: &[f32]) {
        for (candidate, &value) in self.left.iter().zip(values) {
            for (rival, &theirs) in self.left.iter().zip(values) {
                self.gaps[candidate.index][rival.index] += f64::from(value - theirs).powi(2);
                self.leads[candidate.index][rival.index] += f64::from(value - theirs);
            }
        }
        for (candidate, &value) in self.left.iter_mut().zip(values) {
            candidate.total += f64::from(value);
            self.visits[candidate.action] += 1;
        }
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        self.swings += values.iter().map(|value| f64::from(value - mean).powi(2)).sum::<f64>();
        self.rounds += 1;
    }

    /// A candidate's mean value, with the guide's opinion, which counts for less as evidence grows.
    fn standing(&self, candidate: &Candidate) -> f64 {
        let rounds = f64::from(self.rounds.max(1));
        candidate.total / rounds + PRIOR_WEIGHT * candidate.logit / rounds.sqrt()
    }

    fn rank(&mut self) {
        let mut left = self.left.clone();
        left.sort_by(|a, b| self.standing(b).total_cmp(&self.standing(a)));
        self.left = left;
    }

    fn drop_the_hopeless(&mut self) {
        let (leader, rounds) = (self.left[0], f64::from(self.rounds.max(1)));
        let caution = CAUTION * f64::from(self.budget.scale().max(64).ilog2());
        let worthwhile = WORTHWHILE / f64::from(self.budget.scale()).sqrt();
        // A few rounds may miss what is rare, so each gap is presumed to have had one usual swing more.
        let usual = self.swings / f64::from(self.simulations().max(1));
        let floor = LEAST_SWING * LEAST_SWING + 2.0 * usual;
        let hopeful = |candidate: &&Candidate| {
            let apart = (candidate.total - leader.total).powi(2) / rounds;
            let scatter = (self.gaps[candidate.index][leader.index] - apart).max(0.0) + floor;
            let error = (scatter / rounds / (rounds - 1.0).max(0.1)).sqrt();
            self.standing(candidate) - self.standing(&leader) + caution * error > worthwhile
        };
        self.left =
            self.left[..1].iter().chain(self.left[1..].iter().filter(hopeful)).copied().collect();
    }

    fn verdict(&self) -> Verdict {
        let Some(winner) = self.left.first() else { return Verdict::new(0, 0.5, &self.visits) };
        let value =
            if self.rounds == 0 { 0.5 } else { (winner.total / f64::from(self.rounds)) as f32 };
        let mut verdict = Verdict::new(winner.action, value, &self.visits);
        for (leads, &action) in self.leads.iter().zip(&self.actions) {
            let rounds = self.visits[action];
            verdict.values[action] =
                (rounds > 0).then(|| value + (leads[winner.index] / f64::from(rounds)) as f32);
        }
        verdict
    }
}
