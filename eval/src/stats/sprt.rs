//! The sequential probability ratio test, in the exact form of Michel Van den Bergh: each hypothesis
//! is given the likeliest distribution of scores that agrees with it.

use super::counts::moments;
use super::{Counts, ELO_PER_LOGIT, FARTHEST_ELO};
use serde::{Deserialize, Serialize};

/// A score that has never come up counts as this much of one, so that every hypothesis is possible.
const UNSEEN: f64 = 1e-3;

/// The scale of the bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Model {
    /// Ordinary Elo, which fixes the mean score.
    #[default]
    Logistic,
    /// The lead in units of the scores' spread, so that the length of a test depends on its bounds alone.
    Normalized,
}

/// What a test has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// The lower bound is accepted.
    H0,
    /// The upper bound is accepted.
    H1,
    /// More games are needed.
    Undecided,
}

/// A test of whether one agent leads another by `elo1` rather than by `elo0`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The lower bound.
    pub elo0: f64,
    /// The upper bound.
    pub elo1: f64,
    /// Their scale.
    pub model: Model,
    /// The chance of accepting the upper bound when the lower is true.
    pub alpha: f64,
    /// The chance of the reverse.
    pub beta: f64,
}

impl Sprt {
    /// A test with both error rates at 5%.
    pub fn new(elo0: f64, elo1: f64, model: Model) -> Result<Self, &'static str> {
        let sound = elo0.is_finite() && elo1.is_finite() && elo0 < elo1;
        let test = Self { elo0, elo1, model, alpha: 0.05, beta: 0.05 };
        sound.then_some(test).ok_or("the bounds of a test are two numbers, the lower first")
    }

    /// Sets the error rates.
    pub fn errors(self, alpha: f64, beta: f64) -> Result<Self, &'static str> {
        let sound = [alpha, beta].iter().all(|&rate| (1e-12..0.5).contains(&rate));
        sound
            .then_some(Self { alpha, beta, ..self })
            .ok_or("an error rate is above 0 and below 0.5")
    }

    /// The values of the log-likelihood ratio at which the test stops.
    pub fn limits(&self) -> [f64; 2] {
        [libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha)]
    }

    /// What a log-likelihood ratio decides.
    pub fn verdict(&self, llr: f64) -> Verdict {
        match self.limits() {
            [lower, _] if llr <= lower => Verdict::H0,
            [_, upper] if llr >= upper => Verdict::H1,
            _ => Verdict::Undecided,
        }
    }

    /// The log-likelihood ratio of the upper bound to the lower. It is always finite.
    pub fn llr(&self, counts: &Counts) -> f64 {
        let weights = counts.weights();
        if weights.iter().all(|&weight| weight == 0.0) {
            return 0.0;
        }
        let weights: Vec<_> = weights.into_iter().map(|weight| weight.max(UNSEEN)).collect();
        let number: f64 = weights.iter().sum();
        let seen: Vec<_> = weights.iter().map(|weight| weight / number).collect();
        let [lower, upper] = [self.elo0, self.elo1].map(|elo| {
            let logit = elo.clamp(-FARTHEST_ELO, FARTHEST_ELO) / ELO_PER_LOGIT;
            match self.model {
                Model::Logistic => with_mean(&seen, 1.0 / (1.0 + libm::exp(-logit))),
                Model::Normalized => with_lead(&seen, logit / 2.0 * counts.games_each().sqrt()),
            }
        });
        (0..seen.len()).map(|at| weights[at] * libm::log(upper[at] / lower[at])).sum()
    }
}

fn scores(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |place| place as f64 / (count - 1) as f64)
}

/// The distribution nearest to `seen` under which `excess` has a mean of zero, if there is one.
fn tilted(seen: &[f64], excess: &[f64]) -> Option<Vec<f64>> {
    let least = excess.iter().copied().fold(f64::INFINITY, f64::min);
    let most = excess.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let (mut low, mut high) = (least < 0.0 && most > 0.0).then(|| (-1.0 / most, -1.0 / least))?;
    let shares = |tilt: f64| {
        seen.iter().zip(excess).map(move |(seen, excess)| seen / (1.0 + tilt * excess).max(1e-300))
    };
    for _ in 0..200 {
        let middle = low.midpoint(high);
        if high - low < 1e-15 * middle.abs().max(1.0) {
            break;
        }
        let mean: f64 = shares(middle).zip(excess).map(|(share, excess)| share * excess).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = middle;
    }
    let total: f64 = shares(low.midpoint(high)).sum();
    Some(shares(low.midpoint(high)).map(|share| (share / total).max(1e-150)).collect())
}

fn with_mean(seen: &[f64], mean: f64) -> Vec<f64> {
    let excess: Vec<_> = scores(seen.len()).map(|score| score - mean).collect();
    tilted(seen, &excess).unwrap_or_else(|| seen.into())
}

/// The likeliest distribution whose mean is `lead` standard deviations above a half. That is not
/// linear, so it is solved about one guess after another, from one that has this lead.
fn with_lead(seen: &[f64], lead: f64) -> Vec<f64> {
    let (count, wins) = (seen.len(), 0.5 + lead / (2.0 * lead.hypot(1.0)));
    let mut guess = vec![1e-9; count];
    (guess[0], guess[count - 1]) = (1.0 - wins, wins);
    for _ in 0..50 {
        let (_, mean, variance) = moments(&guess);
        let spread =
            |score: f64| (variance + (score - mean) * (score - mean)) / (2.0 * variance.sqrt());
        let excess: Vec<_> =
            scores(count).map(|score| score - 0.5 - lead * spread(score)).collect();
        let Some(next) = tilted(seen, &excess) else { break };
        let settled = next.iter().zip(&guess).all(|(new, old)| (new - old).abs() < 1e-12);
        guess = next;
        if settled {
            break;
        }
    }
    guess
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_fastchess() {
        let counts = Counts::Pairs([365, 16618, 36229, 16974, 390]);
        assert!(
            (Sprt::new(0.0, 2.0, Model::Normalized).unwrap().llr(&counts) - 2.25).abs() < 0.005
        );
    }

    #[test]
    fn without_draws_it_is_walds_test_of_a_coin() {
        // A lead of 400 log 3 is odds of three to one.
        let test = Sprt::new(0.0, 400.0 * 3.0_f64.log10(), Model::Logistic).unwrap();
        let by_hand = 70.0 * 1.5_f64.ln() + 30.0 * 0.5_f64.ln();
        assert!((test.llr(&Counts::Games([30, 0, 70])) - by_hand).abs() < 0.01);
    }

    #[test]
    fn extreme_counts_and_absurd_bounds_get_a_finite_answer() {
        let runs =
            [[0; 5], [9, 0, 0, 0, 0], [0, 0, 500, 0, 0], [0, 0, 0, 0, u64::MAX], [1, 2, 3, 4, 5]];
        let bounds =
            [(0.0, 5.0), (-1e300, 1e300), (900.0, 9000.0), (0.0, 1e-300), (-700.0, -699.0)];
        for (counts, (elo0, elo1)) in
            runs.into_iter().flat_map(|run| bounds.map(|bound| (run, bound)))
        {
            for model in [Model::Logistic, Model::Normalized] {
                let llr = Sprt::new(elo0, elo1, model).unwrap().llr(&Counts::Pairs(counts));
                assert!(llr.is_finite(), "{counts:?} {elo0} {elo1} {model:?}");
            }
        }
        for model in [Model::Logistic, Model::Normalized] {
            let llr = |counts| Sprt::new(0.0, 5.0, model).unwrap().llr(&Counts::Pairs(counts));
            assert!(llr([0, 0, 0, 0, 500]) > 2.95 && llr([500, 0, 0, 0, 0]) < -2.95);
            assert!(llr([0, 0, 500, 0, 0]) < 0.0);
        }
    }
}
