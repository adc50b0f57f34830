//! The mean score of a run of games or pairs, with its 95% interval.

use super::{ELO_PER_LOGIT, Z};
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
    /// The lower end of its interval.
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

    /// The interval is a normal one, after adding one loss and one win in the manner of Agresti and
    /// Coull. Without them a short or lopsided run would claim to be certain.
    pub fn estimate(&self) -> Estimate {
        let mut weights = self.weights();
        let (number, mean, _) = moments(&weights);
        let score = if number > 0.0 { mean } else { 0.5 };
        for end in [0, weights.len() - 1] {
            weights[end] += 1.0;
        }
        let (padded, centre, variance) = moments(&weights);
        let error = (variance / (padded - 1.0)).sqrt();
        let (low, high) =
            ((centre - Z * error).clamp(0.0, score), (centre + Z * error).clamp(score, 1.0));
        let least = (0.5 / (number * self.games_each() + 1.0)).clamp(1e-15, 0.25);
        let elo = |score: f64| {
            let score = score.clamp(least, 1.0 - least);
            ELO_PER_LOGIT * libm::log(score / (1.0 - score))
        };
        Estimate {
            score,
            score_low: low,
            score_high: high,
            elo: elo(score),
            low: elo(low),
            high: elo(high),
            los: 0.5 * libm::erfc((0.5 - centre) / error * std::f64::consts::FRAC_1_SQRT_2),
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
        // With the two added pairs: 20 at 0, 40 at ½ and 40 at 1. Mean 0.6, variance 0.14.
        let estimate = Counts::Pairs([19, 0, 40, 0, 39]).estimate();
        assert!((estimate.score - 59.0 / 98.0).abs() < 1e-12);
        assert!((estimate.score_low - 0.526_30).abs() < 1e-4);
        assert!((estimate.score_high - 0.673_70).abs() < 1e-4);
        // 0.1 is 2.659 standard errors.
        assert!((estimate.los - 0.996_08).abs() < 1e-4 && (estimate.elo - 71.91).abs() < 0.01);
    }

    #[test]
    fn a_perfect_score_is_finite_and_not_certain() {
        let estimate = Counts::Pairs([0, 0, 0, 0, 10]).estimate();
        assert!(estimate.score_low < 0.8 && estimate.score_high == 1.0);
        assert!(estimate.low < estimate.elo && estimate.high.is_finite());
    }
}
