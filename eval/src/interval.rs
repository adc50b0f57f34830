//! The mean score of a run of pairs, with its 95% interval.

/// The normal quantile that leaves 2.5% on each side.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// How many pairs had each total score: 0, ½, 1, 1½ and 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pentanomial(pub(crate) [u64; 5]);

impl Pentanomial {
    pub(crate) fn add(&mut self, total: f64) {
        self.0[(2.0 * total) as usize] += 1;
    }

    pub(crate) fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(crate) fn mean(&self) -> f64 {
        moments(self.0.map(|count| count as f64)).1
    }

    /// A normal interval over pairs, after adding one pair lost and one won in the manner of
    /// Agresti and Coull. Without them a short or lopsided run would claim to be certain.
    pub(crate) fn interval(&self) -> (f64, f64) {
        let mut counts = self.0.map(|count| count as f64);
        counts[0] += 1.0;
        counts[4] += 1.0;
        let (pairs, mean, variance) = moments(counts);
        let margin = Z * (variance / (pairs - 1.0)).sqrt();
        ((mean - margin).clamp(0.0, self.mean()), (mean + margin).clamp(self.mean(), 1.0))
    }
}

/// The number, mean and variance of the pairs' mean scores.
fn moments(counts: [f64; 5]) -> (f64, f64, f64) {
    let pairs: f64 = counts.iter().sum();
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        (0..5).map(|total| counts[total] * value(total as f64 / 4.0)).sum::<f64>() / pairs
    };
    let mean = mean_of(&|score| score);
    (pairs, mean, mean_of(&|score| (score - mean) * (score - mean)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_engine::Rng;

    #[test]
    fn a_worked_interval() {
        // With the two added pairs: 20 at 0, 40 at ½ and 40 at 1. Mean 0.6, variance 0.14.
        let counts = Pentanomial([19, 0, 40, 0, 39]);
        let (low, high) = counts.interval();
        assert!((counts.mean() - 59.0 / 98.0).abs() < 1e-12);
        assert!((low - 0.526_30).abs() < 1e-4 && (high - 0.673_70).abs() < 1e-4);
    }

    #[test]
    fn a_perfect_score_is_not_certain() {
        let (low, high) = Pentanomial([0, 0, 0, 0, 10]).interval();
        assert!(low < 0.8 && high == 1.0);
    }

    #[test]
    fn intervals_cover_the_truth_about_95_times_in_100() {
        let mut rng = Rng::new(1);
        let covered = (0..4000).filter(|_| {
            let mut counts = Pentanomial::default();
            // It wins 80% of the time with one side and 50% with the other.
            (0..100).for_each(|_| {
                counts.add(f64::from(rng.fraction() < 0.8) + f64::from(rng.fraction() < 0.5))
            });
            let (low, high) = counts.interval();
            (low..=high).contains(&0.65)
        });
        assert!((3720..=3880).contains(&covered.count()));
    }
}
