//! Does the sequential test keep its word? Agents of known strength play seeded pairs.
//!
//! `cargo test -p sandtable-eval simulation -- --nocapture` prints the shares.

use super::{Counts, ELO_PER_LOGIT, Model, Sprt, Verdict};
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
