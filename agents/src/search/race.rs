//! Sequential halving: a race among candidates, in which each lap deals all of them the same luck.
//!
//! An impatient race also drops a runner as soon as it has no real hope of being better than the
//! leader, and ends when one is left. So an easy decision takes a small part of its budget.

use super::{Budget, Verdict};
use sandtable_engine::MENU_CAP;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A batch holds at least this many simulations, and at most that many. Its size owes nothing to
/// the number of threads, so neither does the result.
const BATCH: (u32, u32) = (16, 512);
/// How much a unit of the guide's logit counts against the results of one lap.
const PRIOR_WEIGHT: f64 = 0.03;
/// A runner is given the benefit of this many standard errors, for each doubling of the budget.
const CAUTION: f64 = 0.25;
/// Even so it must stand to gain this much, over the root of the budget.
const WORTHWHILE: f64 = 0.02;
/// Two runners that have always tied might yet differ by this much in one lap.
const LEAST_SWING: f64 = 0.05;

/// One simulation.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub(super) candidate: usize,
    /// Its luck must follow from this alone.
    pub(super) lap: u32,
}

#[derive(Clone, Copy)]
struct Runner {
    candidate: usize,
    /// Its place at the start.
    lane: usize,
    logit: f64,
    total: f64,
}

pub(super) struct Race {
    /// The candidates still in the running, best first.
    field: Vec<Runner>,
    /// For each two lanes, the sum of the squares of their differences, lap by lap.
    gaps: Vec<Vec<f64>>,
    /// For each two lanes, the sum of their differences.
    leads: Vec<Vec<f64>>,
    /// The candidate in each lane.
    lanes: Vec<usize>,
    /// The sum of the squares of each value's distance from the mean of its lap.
    swings: f64,
    visits: Vec<u32>,
    laps: u32,
    budget: Budget,
    impatient: bool,
    started: Instant,
}

impl Race {
    /// The likeliest candidates enter: more, the more there is to spend.
    pub(super) fn new(logits: &[f32], budget: Budget, impatient: bool) -> Self {
        Self::among(logits, budget.scale().isqrt() as usize, budget, impatient)
    }

    /// A race among this many of the likeliest.
    pub(super) fn among(logits: &[f32], entrants: usize, budget: Budget, impatient: bool) -> Self {
        let mut order: Vec<_> = (0..logits.len()).collect();
        order.sort_by(|&a, &b| logits[b].total_cmp(&logits[a]));
        order.truncate(entrants.clamp(2, MENU_CAP));
        let runner = |(lane, &candidate)| Runner {
            candidate,
            lane,
            logit: f64::from(logits[candidate]),
            total: 0.0,
        };
        Self {
            field: order.iter().enumerate().map(runner).collect(),
            gaps: vec![vec![0.0; order.len()]; order.len()],
            leads: vec![vec![0.0; order.len()]; order.len()],
            lanes: order,
            swings: 0.0,
            visits: vec![0; logits.len()],
            laps: 0,
            budget,
            impatient,
            started: Instant::now(),
        }
    }

    /// `simulate` gives the value of each trial in order, but may stop short after the deadline.
    pub(super) fn run(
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
        while self.field.len() > 1 {
            // Each round that is left gets an equal share of the budget that is left.
            let (runners, rounds) =
                (self.field.len(), self.field.len().next_power_of_two().ilog2());
            let last_lap = simulations.map_or(u32::MAX, |most| {
                let laps_left = (most - self.simulations()) / runners as u32;
                self.laps + (laps_left / rounds).max(1).min(laps_left)
            });
            let round_ends = time
                .map(|most| started.elapsed() + most.saturating_sub(started.elapsed()) / rounds);
            let survivors = runners.div_ceil(2);
            while self.laps < last_lap && self.field.len() > survivors && !is_past(round_ends) {
                let runners = self.field.len() as u32;
                let batch = (self.laps / 4).clamp(BATCH.0.div_ceil(runners), BATCH.1 / runners);
                trials.clear();
                for lap in self.laps..last_lap.min(self.laps + batch) {
                    trials.extend(
                        self.field.iter().map(|runner| Trial { candidate: runner.candidate, lap }),
                    );
                }
                // A lap cut short counts for nobody.
                simulate(&trials, deadline)
                    .chunks_exact(self.field.len())
                    .for_each(|lap| self.add(lap));
                self.rank();
                if self.impatient {
                    self.drop_the_hopeless();
                }
            }
            self.field.truncate(survivors);
        }
        self.verdict()
    }

    fn simulations(&self) -> u32 {
        self.visits.iter().sum()
    }

    fn add(&mut self, values: &[f32]) {
        for (runner, &value) in self.field.iter().zip(values) {
            for (rival, &theirs) in self.field.iter().zip(values) {
                self.gaps[runner.lane][rival.lane] += f64::from(value - theirs).powi(2);
                self.leads[runner.lane][rival.lane] += f64::from(value - theirs);
            }
        }
        for (runner, &value) in self.field.iter_mut().zip(values) {
            runner.total += f64::from(value);
            self.visits[runner.candidate] += 1;
        }
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        self.swings += values.iter().map(|value| f64::from(value - mean).powi(2)).sum::<f64>();
        self.laps += 1;
    }

    /// A runner's mean value, with the guide's opinion, which counts for less as evidence grows.
    fn standing(&self, runner: &Runner) -> f64 {
        let laps = f64::from(self.laps.max(1));
        runner.total / laps + PRIOR_WEIGHT * runner.logit / laps.sqrt()
    }

    fn rank(&mut self) {
        let mut field = self.field.clone();
        field.sort_by(|a, b| self.standing(b).total_cmp(&self.standing(a)));
        self.field = field;
    }

    fn drop_the_hopeless(&mut self) {
        let (leader, laps) = (self.field[0], f64::from(self.laps.max(1)));
        let caution = CAUTION * f64::from(self.budget.scale().max(64).ilog2());
        let worthwhile = WORTHWHILE / f64::from(self.budget.scale()).sqrt();
        // A few laps may miss what is rare, so each gap is presumed to have had one usual swing more.
        let usual = self.swings / f64::from(self.simulations().max(1));
        let floor = LEAST_SWING * LEAST_SWING + 2.0 * usual;
        let hopeful = |runner: &&Runner| {
            let apart = (runner.total - leader.total).powi(2) / laps;
            let scatter = (self.gaps[runner.lane][leader.lane] - apart).max(0.0) + floor;
            let error = (scatter / laps / (laps - 1.0).max(0.1)).sqrt();
            self.standing(runner) - self.standing(&leader) + caution * error > worthwhile
        };
        self.field =
            self.field[..1].iter().chain(self.field[1..].iter().filter(hopeful)).copied().collect();
    }

    fn verdict(&self) -> Verdict {
        let Some(winner) = self.field.first() else { return Verdict::new(0, 0.5, &self.visits) };
        let value = if self.laps == 0 { 0.5 } else { (winner.total / f64::from(self.laps)) as f32 };
        let mut verdict = Verdict::new(winner.candidate, value, &self.visits);
        for (leads, &candidate) in self.leads.iter().zip(&self.lanes) {
            let laps = self.visits[candidate];
            verdict.values[candidate] =
                (laps > 0).then(|| value + (leads[winner.lane] / f64::from(laps)) as f32);
        }
        verdict
    }
}
