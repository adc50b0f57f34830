//! The mean score of a run of games or pairs, with its 95% interval.

use super::bisect;
use super::{ELO_PER_LOGIT, FARTHEST_ELO, Mean, Z};
use serde::Serialize;

/// How often each score came up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counts {
    /// Single games: lost, drawn and won.
    Games([u64; 3]),
    /// Pairs, by their total score: 0, ½, 1, 1½ and 2.
    Pairs([u64; 5]),
}

/// What a run says of one agent against another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean score.
    pub score: f64,
    /// The lower end of its 95% interval.
    pub score_low: f64,
    /// The upper end.
    pub score_high: f64,
    /// The same as a difference of rating. A perfect score counts as half a game short of one.
    pub elo: f64,
    /// The lower end of its interval. Where the games set no limit, an end is at [`FARTHEST_ELO`].
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The likelihood of superiority: the chance that the true score is above a half.
    pub los: f64,
    /// The lead in units of the scores' own spread, as chess testers scale it.
    pub normalized_elo: f64,
}

/// The number, mean and variance of scores that are spaced evenly from 0 to 1.
pub(super) fn moments(counts: &[f64]) -> (f64, f64, f64) {
    let (number, top): (f64, _) = (counts.iter().sum(), (counts.len() - 1) as f64);
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        (0..).zip(counts).map(|(place, count)| count * value(f64::from(place) / top)).sum::<f64>()
            / number
    };
    let mean = mean_of(&|score| score);
    (number, mean, mean_of(&|score| (score - mean) * (score - mean)))
}

impl Counts {
    pub(super) fn weights(&self) -> Vec<f64> {
        let counts: &[u64] = match self {
            Self::Games(counts) => counts,
            Self::Pairs(counts) => counts,
        };
        counts.iter().map(|&count| count as f64).collect()
    }

    /// The games in each thing that is counted.
    pub(super) fn games_each(&self) -> f64 {
        if matches!(self, Self::Pairs(_)) { 2.0 } else { 1.0 }
    }

    fn score_within(&self, z: f64) -> Mean {
        let weights = self.weights();
        let scores = (0..).map(|place| f64::from(place) / (weights.len() - 1) as f64);
        Mean::counted(&Vec::from_iter(scores.zip(weights.iter().copied())), [0.0, 1.0], z)
    }

    /// The mean score, with its interval.
    pub(crate) fn score(&self) -> Mean {
        self.score_within(Z)
    }

    /// The mean score with its interval, which no short or lopsided run makes certain, and what follows from them.
    pub fn estimate(&self) -> Estimate {
        let (Mean { mean: score, low, high, .. }, mut weights) = (self.score(), self.weights());
        let games = weights.iter().sum::<f64>() * self.games_each();
        let least = (0.5 / (games + 1.0)).clamp(1e-15, 0.25);
        let elo = |score: f64| {
            (ELO_PER_LOGIT * libm::log(score / (1.0 - score))).clamp(-FARTHEST_ELO, FARTHEST_ELO)
        };
        // How many standard errors it is from an even match.
        let errors = bisect(0.0, 10.0, |z| {
            let Mean { low, high, .. } = self.score_within(z);
            !(low..=high).contains(&0.5)
        });
        // One more win and one more loss give a spread to scores that have none.
        for end in [0, weights.len() - 1] {
            weights[end] += 1.0;
        }
        let (_, centre, variance) = moments(&weights);
        Estimate {
            score,
            score_low: low,
            score_high: high,
            elo: elo(score.clamp(least, 1.0 - least)),
            low: elo(low),
            high: elo(high),
            los: 0.5 * libm::erfc(errors.copysign(0.5 - score) * std::f64::consts::FRAC_1_SQRT_2),
            normalized_elo: 2.0 * ELO_PER_LOGIT * (centre - 0.5)
                / (variance * self.games_each()).sqrt(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worked_interval() {
        // Wilson's for 0.6 with k = 1.96² / 98.5 = 0.039: (0.6 + k/2 ± √(0.24k + k²/4)) / (1 + k).
        let estimate = Counts::Games([40, 0, 60]).estimate();
        assert!((estimate.score_low - 0.501_26).abs() < 1e-4, "{estimate:?}");
        assert!((estimate.score_high - 0.691_23).abs() < 1e-4);
        // 0.1 is 0.2 √98.5 = 1.985 of the standard errors of an even match.
        assert!((estimate.los - 0.976_42).abs() < 1e-4 && (estimate.elo - 70.44).abs() < 0.01);
    }

    #[test]
    fn a_run_of_wins_is_as_uncertain_as_the_exact_interval_says() {
        // Equals make four wins running one time in 16, and six one time in 64.
        for wins in 3..200 {
            let estimate = Counts::Games([0, 0, wins]).estimate();
            assert!((estimate.score_low - 0.025_f64.powf(1.0 / wins as f64)).abs() < 0.012);
            assert_eq!((estimate.low < 0.0, estimate.los < 0.975), (wins < 6, wins < 6));
            assert!(estimate.elo < 1100.0 && estimate.high == FARTHEST_ELO);
        }
    }

    #[test]
    fn nothing_but_draws_is_not_certain_either() {
        let estimate = Counts::Pairs([0, 0, 20, 0, 0]).estimate();
        // 17.2% of pairs might be won outright, which would add half of that.
        assert!((estimate.score_high - 0.586).abs() < 1e-3 && (estimate.los - 0.5).abs() < 1e-9);
    }
}
