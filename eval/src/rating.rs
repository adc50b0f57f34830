//! Bradley–Terry ratings on the Elo scale, fitted to pairs.

use crate::interval::{Pentanomial, Z};
use nalgebra::{DMatrix, DVector};
use serde::Serialize;

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// An agent's strength, relative to the mean of the field.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The agent's name.
    pub agent: String,
    /// Its rating. A lead of 400 is odds of ten to one.
    pub elo: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// Two agents by number, and the first one's results against the second.
pub(crate) type Meeting = (usize, usize, Pentanomial);

/// Ratings in the order of `names`. Every agent must be linked to the rest by meetings.
///
/// Each meeting gets half a pair lost and half a pair won on top of its own, which keeps a perfect
/// score finite. Intervals use the spread of the pairs themselves (a sandwich estimate), since the
/// two games of a pair are not independent.
pub(crate) fn rate(names: &[String], meetings: &[Meeting]) -> Vec<Rating> {
    let count = names.len();
    let mut strengths = DVector::<f64>::zeros(count);
    let mut variances = DVector::zeros(count);
    for _ in 0..100 {
        // The constant term pins the mean at zero, which the results alone leave free.
        let mut curvature = DMatrix::from_element(count, count, 1.0);
        let (mut spread, mut slope) = (DMatrix::zeros(count, count), DVector::zeros(count));
        for &(a, b, Pentanomial(counts)) in meetings {
            let expected = 1.0 / (1.0 + libm::exp(strengths[b] - strengths[a]));
            let (mut information, mut scatter) = (0.0, 0.0);
            for (total, pairs) in counts.into_iter().enumerate() {
                let pairs = pairs as f64 + if total % 4 == 0 { 0.5 } else { 0.0 };
                let surprise = total as f64 / 4.0 - expected;
                slope[a] += pairs * surprise;
                slope[b] -= pairs * surprise;
                information += pairs * expected * (1.0 - expected);
                scatter += pairs * surprise * surprise;
            }
            for (cell, sign) in [((a, a), 1.0), ((b, b), 1.0), ((a, b), -1.0), ((b, a), -1.0)] {
                curvature[cell] += sign * information;
                spread[cell] += sign * scatter;
            }
        }
        let Some(inverse) = curvature.try_inverse() else { break };
        // Products are summed column by column, so that no processor's kernel changes the bits.
        for agent in 0..count {
            let row = inverse.row(agent).transpose();
            variances[agent] = row.dot(&(&spread * &row));
        }
        let step = inverse * slope;
        strengths += &step / step.amax().max(1.0);
        if step.amax() < 1e-10 {
            break;
        }
    }
    let rating = |(index, agent): (usize, &String)| {
        let (elo, margin) =
            (strengths[index] * ELO_PER_LOGIT, Z * variances[index].sqrt() * ELO_PER_LOGIT);
        Rating { agent: agent.clone(), elo, low: elo - margin, high: elo + margin }
    };
    names.iter().enumerate().map(rating).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(count: usize) -> Vec<String> {
        (0..count).map(|number| number.to_string()).collect()
    }

    #[test]
    fn three_to_one_is_191_elo() {
        // Scores of ½ and 1, equally often: the mean is ¾, with a standard error of 0.0025.
        let ratings = rate(&names(2), &[(0, 1, Pentanomial([0, 0, 5000, 0, 5000]))]);
        assert!((ratings[0].elo - 190.85 / 2.0).abs() < 0.1, "{ratings:?}");
        assert!((ratings[0].elo + ratings[1].elo).abs() < 1e-6);
        let margin = Z * 0.0025 / (0.75 * 0.25) * ELO_PER_LOGIT / 2.0;
        assert!((ratings[0].high - ratings[0].elo - margin).abs() < 0.01, "{ratings:?}");
    }

    #[test]
    fn perfect_scores_stay_finite_and_in_order() {
        let sweep = Pentanomial([0, 0, 0, 0, 100_000]);
        let ratings = rate(&names(3), &[(0, 1, sweep), (0, 2, sweep), (1, 2, sweep)]);
        assert!(ratings.iter().all(|rating| rating.low.is_finite() && rating.low < rating.high));
        assert!(ratings[0].elo > ratings[1].elo && ratings[1].elo > ratings[2].elo);
    }
}
