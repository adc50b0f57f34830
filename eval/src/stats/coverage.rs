//! Do 95% intervals hold the truth 93 to 97 times in 100, on real games?
//!
//! A large pool of games is played once, and its figures are the truth. Many small experiments are
//! then drawn from it by seed, with replacement, and go through the code that reports real ones.
//! The experiments are in `tournament/ledger/coverage.rs` and `study/coverage.rs`.
//!
//! `cargo test --release --lib -p sandtable-eval coverage -- --ignored --nocapture` prints the shares.

use rayon::prelude::*;
use sandtable_engine::{Rng, derive_seed};
use std::collections::BTreeMap;

/// The seed of the pools and of the draws. `SANDTABLE_COVERAGE_SEED` gives another.
pub(crate) fn seed() -> u64 {
    std::env::var("SANDTABLE_COVERAGE_SEED").map_or(1879, |seed| seed.parse().unwrap())
}

/// A share may be outside the band by this many of its own standard errors.
const LEEWAY: f64 = 2.5;

/// Whether a kind of interval must also stay under 97%. One cannot where the result hardly varies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aim {
    Band,
    AtLeast,
}

/// For each kind, the intervals of one experiment, and how many of them held the truth.
#[derive(Default)]
pub(crate) struct Held(BTreeMap<(&'static str, Aim), [f64; 2]>);

impl Held {
    pub(crate) fn note(&mut self, kind: &'static str, truth: f64, ends: [f64; 2]) {
        self.aiming(Aim::Band, kind, truth, ends);
    }

    /// A score that is nearly always the same is counted apart.
    pub(crate) fn score(&mut self, kind: &'static str, truth: f64, ends: [f64; 2]) {
        let aim = if (0.05..=0.95).contains(&truth) { Aim::Band } else { Aim::AtLeast };
        self.aiming(aim, kind, truth, ends);
    }

    pub(crate) fn aiming(
        &mut self,
        aim: Aim,
        kind: &'static str,
        truth: f64,
        [low, high]: [f64; 2],
    ) {
        assert!(low < high, "{kind}: {low} to {high}");
        let [all, held] = self.0.entry((kind, aim)).or_default();
        (*all, *held) = (*all + 1.0, *held + f64::from((low..=high).contains(&truth)));
    }
}

/// Runs experiments, prints each kind's share, and gives the lines of those that miss their aim.
/// With `Aim::AtLeast`, that is the aim of every kind.
#[must_use]
pub(crate) fn misses(
    about: &str,
    aim: Aim,
    runs: u64,
    experiment: impl Fn(&mut Rng, &mut Held) + Sync,
) -> Vec<String> {
    let run = |number| {
        let mut held = Held::default();
        experiment(&mut Rng::new(derive_seed(!seed(), number)), &mut held);
        held.0
    };
    let mut kinds: BTreeMap<_, Vec<[f64; 2]>> = BTreeMap::new();
    for (kind, counts) in
        (0..runs).into_par_iter().map(run).collect::<Vec<_>>().into_iter().flatten()
    {
        kinds.entry(kind).or_default().push(counts);
    }
    assert!(!kinds.is_empty(), "{about}");
    let judge = |((kind, own), runs): ((&str, Aim), Vec<[f64; 2]>)| {
        let [all, held] = [0, 1].map(|part| runs.iter().map(|run| run[part]).sum::<f64>());
        let share = held / all;
        // The intervals of one experiment share its luck, so the error is taken over experiments.
        let error =
            runs.iter().map(|[all, held]| (held - share * all).powi(2)).sum::<f64>().sqrt() / all;
        let (most, note) =
            if aim.max(own) == Aim::Band { (0.97, "") } else { (1.0, " (no upper aim)") };
        let line = format!("{about}: {kind}{note}: {:.1}% ±{:.1}", 100.0 * share, 196.0 * error);
        println!("{line}");
        (!(0.93 - LEEWAY * error..=most + LEEWAY * error).contains(&share)).then_some(line)
    };
    kinds.into_iter().filter_map(judge).collect()
}

#[test]
fn intervals_that_are_too_narrow_or_too_wide_are_caught() {
    for (width, faults) in [(880.0, 1), (950.0, 0), (990.0, 1)] {
        let experiment = |rng: &mut Rng, held: &mut Held| {
            held.note("a check", rng.below(1000) as f64, [-1.0, width])
        };
        assert_eq!(misses("the judge", Aim::Band, 2000, experiment).len(), faults);
    }
}
