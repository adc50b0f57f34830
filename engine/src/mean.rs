//! The mean of bounded values, with its 95% interval.
//!
//! The interval is a score interval. It holds each mean that the values would not refute, judged by
//! the spread of the likeliest distribution that has that mean. For wins and losses it is Wilson's,
//! and for differences between paired games Tango's. That distribution may hold values that never
//! came up, so values that all agree leave a doubt.

use serde::Serialize;

/// The normal quantile that leaves 2.5% on each side.
pub const Z: f64 = 1.959_963_984_540_054;

/// This many of the values are held back, as Student's t allows for a spread that is only estimated.
/// With it, a run of wins has the lower end of the exact binomial interval, to within 0.012.
const HELD_BACK: f64 = 1.5;

/// With one, two or three rare values, the least that 95% confidence leaves of their rate, by Poisson.
const LEAST_OF_RARE: [f64; 3] = [0.0513, 0.3554 / 2.0, 0.8177 / 3.0];

/// A mean, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// The mean.
    pub mean: f64,
    /// The lower end of its interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Mean {
    /// One whose interval was found in another way.
    #[doc(hidden)]
    pub fn new(mean: f64, low: f64, high: f64) -> Self {
        Self { mean, low, high }
    }

    /// Of independent values, at least one, that the rules keep within `bounds`.
    ///
    /// Such bounds are far wider than most games come near. The more kinds of value there have been,
    /// the nearer to them the unseen ones are taken to lie.
    #[doc(hidden)]
    pub fn of(values: impl IntoIterator<Item = f64>, [floor, ceiling]: [f64; 2]) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        let counted =
            Vec::from_iter(values.chunk_by(f64::eq).map(|alike| (alike[0], alike.len() as f64)));
        let [least, most] = [values.first(), values.last()].map(|end| end.copied().unwrap_or(0.0));
        let kinds = counted.len() as f64;
        let beyond = (2.0 * (most - least) + (ceiling - floor) / (kinds * kinds)) / kinds;
        let bounds =
            [(least - beyond).max(floor).min(least), (most + beyond).min(ceiling).max(most)];
        Self::counted(&counted, bounds, Z)
    }

    /// Of the scores of single games: 0, ½ or 1.
    #[doc(hidden)]
    pub fn of_games(scores: impl IntoIterator<Item = f64>) -> Self {
        let mut counted = [(0.0, 0.0), (0.5, 0.0), (1.0, 0.0)];
        scores.into_iter().for_each(|score| counted[((2.0 * score) as usize).min(2)].1 += 1.0);
        Self::counted(&counted, [0.0, 1.0], Z)
    }

    /// Of values that each came up so many times, with an interval of `z` standard errors.
    #[doc(hidden)]
    pub fn counted(counted: &[(f64, f64)], bounds: [f64; 2], z: f64) -> Self {
        let number: f64 = counted.iter().map(|(_, count)| count).sum();
        if number == 0.0 {
            return Self { mean: bounds[0].midpoint(bounds[1]), low: bounds[0], high: bounds[1] };
        }
        let mean = counted.iter().map(|(value, count)| value * count).sum::<f64>() / number;
        // What Pearson's statistic may come to, for each value.
        let allowed = z * z / (number - HELD_BACK);
        let [low, high] = bounds.map(|bound| {
            if number < HELD_BACK || bound == mean {
                return bound;
            }
            // The likeliest distributions weigh each value by one over its distance from a pole,
            // which lies at the bound or beyond it. `nearness` is one over the pole's distance from the mean.
            let statistic = |nearness: f64| {
                let each =
                    counted.iter().filter(|(_, count)| *count > 0.0).map(|(value, count)| {
                        let part = nearness * (value - mean);
                        count * part * part / (1.0 - part).max(0.0)
                    });
                each.sum::<f64>() / number
            };
            let nearness = bisect(0.0, 1.0 / (bound - mean), |at| statistic(at) <= allowed);
            let reach = allowed / (1.0 + allowed) / nearness;
            // A score interval is too sure of the rate of something that came up only once or twice.
            let rare: f64 =
                counted.iter().filter(|(value, _)| *value != bound).map(|(_, count)| count).sum();
            let least = LEAST_OF_RARE.get((rare.ceil() as usize).saturating_sub(1));
            let least = least.filter(|_| 10.0 * rare <= number);
            let poisson = least.map_or(0.0, |least| (bound - mean) * (1.0 - least));
            mean + if poisson.abs() > reach.abs() { poisson } else { reach }
        });
        Self { mean, low, high }
    }
}

/// The point on the way from `from` to `to` at which `holds` stops being true.
pub fn bisect(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..56 {
        let middle = from.midpoint(to);
        *(if holds(middle) { &mut from } else { &mut to }) = middle;
    }
    to
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_that_all_agree_leave_a_doubt() {
        // What has not come up in 60 games may yet come up in 3.84 of 58.5 + 3.84, which is 6.16%.
        let Mean { mean, low, high } = Mean::of([10.0; 60], [-40.0, 110.0]);
        assert!(mean == 10.0 && (low - 6.92).abs() < 0.01 && (high - 16.16).abs() < 0.01);
        assert_eq!(Mean::of([3.0], [0.0, 8.0]), Mean { mean: 3.0, low: 0.0, high: 8.0 });
    }

    #[test]
    fn one_loss_in_a_hundred_may_have_been_a_rare_one() {
        // A loss that comes 0.0513 times in a hundred games shows in one run of twenty.
        let mean = Mean::counted(&[(0.0, 1.0), (1.0, 99.0)], [0.0, 1.0], Z);
        assert!((mean.high - 0.999_487).abs() < 1e-6);
    }

    #[test]
    fn many_values_have_the_normal_interval_however_wide_the_bounds() {
        // The numbers 0 to 99 have a variance of 833.25, so 10,000 of them have an error of 0.2887.
        let mean = Mean::of((0..10_000).map(|at| f64::from(at % 100)), [-1e4, 1e4]);
        assert!((mean.low - 48.934).abs() < 0.001 && (mean.high - 50.066).abs() < 0.001);
    }
}
