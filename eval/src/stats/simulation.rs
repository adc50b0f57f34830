//! Do the intervals and the test keep their word? Agents of known strength play seeded pairs.
//!
//! `cargo test -p sandtable-eval simulation -- --nocapture` prints the shares.

use super::{Counts, ELO_PER_LOGIT, Meeting, Model, Sprt, Verdict, rate};
use rayon::prelude::*;
use sandtable_engine::{Rng, derive_seed};

const SEED: u64 = 1879;

fn chance(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

/// The scores, in halves, of an agent that leads by `lead`, with the first side and with the second.
/// Half the pairs share their luck, which goes with the side, and some games are drawn.
fn pair(lead: f64, advantage: f64, rng: &mut Rng) -> [usize; 2] {
    let mut uniform = || (rng.bits() >> 11) as f64 / (1_u64 << 53) as f64;
    let first = uniform();
    let second = if uniform() < 0.5 { 1.0 - first } else { uniform() };
    [(first, lead + advantage), (second, lead - advantage)].map(|(luck, elo)| {
        let drawn = 0.2 * chance(elo) * chance(-elo);
        usize::from(luck < chance(elo) - drawn) + usize::from(luck < chance(elo) + drawn)
    })
}

/// The mean of `trial` over that many seeds.
fn share(what: &str, trials: u64, trial: impl Fn(&mut Rng) -> f64 + Sync) -> f64 {
    let each = (0..trials).into_par_iter().map(|run| trial(&mut Rng::new(derive_seed(SEED, run))));
    let share = each.collect::<Vec<_>>().iter().sum::<f64>() / trials as f64;
    println!("{what}: {:.1}% of {trials}", 100.0 * share);
    share
}

#[test]
fn a_scores_interval_covers_the_truth() {
    let cases = [(0.0, 0.0, 30), (50.0, 100.0, 100), (300.0, 0.0, 100), (20.0, 300.0, 1000)];
    for (lead, advantage, pairs) in cases {
        let truth = chance(lead + advantage).midpoint(chance(lead - advantage));
        let what = format!("score covered, lead {lead}, side {advantage}, {pairs} pairs");
        let covered = share(&what, 10_000, |rng| {
            let mut penta = [0; 5];
            (0..pairs).for_each(|_| penta[pair(lead, advantage, rng).iter().sum::<usize>()] += 1);
            let estimate = Counts::Pairs(penta).estimate();
            (estimate.score_low..=estimate.score_high).contains(&truth).into()
        });
        // The added win and loss make a short run's interval cautious.
        assert!(covered >= 0.93 && covered <= if pairs < 100 { 0.98 } else { 0.97 }, "{what}");
    }
}

#[test]
fn the_intervals_of_ratings_and_of_side_advantages_cover_the_truth() {
    let (strengths, advantages) = ([-200.0, -50.0, 0.0, 30.0, 220.0], [150.0, -40.0]);
    let names = |count: usize| Vec::from_iter((0..count).map(|number| number.to_string()));
    for (pairs, of_sides) in [(20, false), (20, true), (200, false), (200, true)] {
        let what = format!("{} covered, {pairs} pairs", if of_sides { "side" } else { "rating" });
        let covered = share(&what, 2000, |rng| {
            let mut meetings = Vec::new();
            // Two of them never meet, so their ratings rest on the others.
            for (a, b) in (0..5)
                .flat_map(|b| (0..b).map(move |a| (a, b)))
                .filter(|&meeting| meeting != (0, 4))
            {
                for (scenario, &advantage) in advantages.iter().enumerate() {
                    let mut meeting =
                        Meeting { agents: [a, b], scenario: Some(scenario), ..Meeting::default() };
                    for _ in 0..pairs {
                        let [first, second] = pair(strengths[a] - strengths[b], advantage, rng);
                        meeting.pairs[first][second] += 1;
                    }
                    meetings.push(meeting);
                }
            }
            let standings = rate(&names(5), &names(2), &meetings);
            let held = |truths: &[f64], name: &str, low: f64, high: f64| {
                f64::from((low..=high).contains(&truths[name.parse::<usize>().unwrap()]))
                    / truths.len() as f64
            };
            if of_sides {
                standings
                    .advantages
                    .iter()
                    .map(|one| held(&advantages, &one.scenario, one.low, one.high))
                    .sum()
            } else {
                standings
                    .ratings
                    .iter()
                    .map(|one| held(&strengths, &one.agent, one.low, one.high))
                    .sum()
            }
        });
        assert!((0.93..=0.97).contains(&covered), "{what}");
    }
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    const LEAD: f64 = 60.0;
    let (mut penta, rng) = ([0; 5], &mut Rng::new(1));
    (0..2_000_000).for_each(|_| penta[pair(LEAD, 0.0, rng).iter().sum::<usize>()] += 1);
    let normalized = Counts::Pairs(penta).estimate().normalized_elo;
    for (model, upper) in [(Model::Logistic, LEAD), (Model::Normalized, normalized)] {
        let test = Sprt::new(0.0, upper, model).unwrap();
        for (truth, error) in [(0.0, Verdict::H1), (LEAD, Verdict::H0)] {
            let what = format!("{model:?} test accepts {error:?} wrongly");
            let wrong = share(&what, 6000, |rng| {
                let (mut penta, mut verdict) = ([0; 5], Verdict::Undecided);
                while verdict == Verdict::Undecided {
                    penta[pair(truth, 0.0, rng).iter().sum::<usize>()] += 1;
                    verdict = test.verdict(test.llr(&Counts::Pairs(penta)));
                }
                (verdict == error).into()
            });
            // The stated 5% is exact only for long tests, and these take some fifty pairs.
            assert!((0.025..=0.06).contains(&wrong), "{what}");
        }
    }
}
