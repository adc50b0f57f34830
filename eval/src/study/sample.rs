//! Ranges, sampled by Latin hypercube (McKay and others, 1979), and each factor's share of the variance.

use super::{Factor, Mean};
use crate::stats::Z;
use nalgebra::{DMatrix, DVector};
use sandtable_engine::{Rng, derive_seed};
use toml::Value;

/// The degree of the curve that is fitted along a range.
const DEGREE: usize = 3;

/// The numbers from one to another, or only the whole ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) ends: [f64; 2],
    pub(super) is_whole: bool,
}

impl Span {
    pub(super) fn new(ends: &[Value]) -> Option<Self> {
        let number = |end: &Value| {
            end.as_float().or(end.as_integer().map(|it| it as f64)).filter(|it| it.abs() < 1e9)
        };
        let [low, high] = ends else { return None };
        let span = Self {
            ends: [number(low)?, number(high)?],
            is_whole: ends.iter().all(Value::is_integer),
        };
        (span.ends[0] < span.ends[1]).then_some(span)
    }

    /// The number that is nearest to this one and can be written shortly, to a thousandth of the span or so.
    pub(super) fn rounded(self, number: f64) -> f64 {
        let places = 3 - libm::log10(self.ends[1] - self.ends[0]).round() as i32;
        let scale = if self.is_whole { 1.0 } else { 10_f64.powi(places.max(0)) };
        ((number * scale).round() / scale).clamp(self.ends[0], self.ends[1])
    }

    pub(super) fn value(self, number: f64) -> Value {
        if self.is_whole { (number as i64).into() } else { number.into() }
    }

    /// That which lies a `part` of the way along.
    pub(super) fn at(self, part: f64) -> Value {
        self.value(self.rounded(self.ends[0] + part * (self.ends[1] - self.ends[0])))
    }

    /// A number from each of so many equal parts, in order and with none twice.
    pub(super) fn strata(self, count: usize, seed: u64) -> Vec<Value> {
        let (mut rng, margin) = (Rng::new(seed), if self.is_whole { 0.5 } else { 0.0 });
        let (low, width) = (self.ends[0] - margin, self.ends[1] - self.ends[0] + 2.0 * margin);
        let draw = |part: usize| {
            self.rounded(low + width * (part as f64 + f64::from(rng.fraction())) / count as f64)
        };
        let mut numbers = Vec::from_iter((0..count).map(draw));
        numbers.dedup();
        numbers.into_iter().map(|number| self.value(number)).collect()
    }
}

/// So many combinations of levels, in which each factor has all of its own about equally often.
pub(super) fn hypercube(sizes: &[usize], count: usize, seed: u64) -> Vec<Vec<usize>> {
    let mut cells = vec![Vec::new(); count];
    for (number, size) in (0_u64..).zip(sizes) {
        let (mut rng, mut levels) = (
            Rng::new(derive_seed(!seed, number)),
            Vec::from_iter((0..count).map(|at| at * size / count)),
        );
        cells.iter_mut().for_each(|cell| cell.push(levels.swap_remove(rng.below(levels.len()))));
    }
    cells
}

/// What one level of a factor puts in the columns of a regression.
fn columns(factor: &Factor, level: usize) -> Vec<f64> {
    let count = factor.levels.len();
    match factor.is_range && count > DEGREE + 1 {
        true => (1..=DEGREE as i32)
            .map(|power| (2.0 * level as f64 / (count - 1) as f64 - 1.0).powi(power))
            .collect(),
        false => (1..count).map(|other| f64::from(other == level)).collect(),
    }
}

/// The variance that a regression leaves unexplained: with every sample, and then without each in turn.
fn unexplained(rows: &[Vec<f64>], outcomes: &DVector<f64>) -> Option<Vec<f64>> {
    let (count, width) = (rows.len(), rows[0].len());
    let freedom = count.checked_sub(width).filter(|&it| it > count / 3)? as f64;
    let design = DMatrix::from_fn(count, width, |row, column| rows[row][column]);
    let inverse =
        (design.transpose() * &design + DMatrix::identity(width, width) * 1e-9).try_inverse()?;
    let misses = outcomes - &design * (&inverse * (design.transpose() * outcomes));
    let sum = misses.norm_squared();
    let without = (0..count).map(|row| {
        let leverage = (design.row(row) * &inverse).dot(&design.row(row));
        (sum - misses[row].powi(2) / (1.0 - leverage).max(1e-9)) / (freedom - 1.0)
    });
    Some([sum / freedom].into_iter().chain(without).collect())
}

/// Each factor's share of the variance of the cells' `outcomes`, and then the share that no one factor explains.
///
/// A share is what an additive regression loses without that factor, and its interval is the jackknife's.
/// There are none if nothing varies, or if the samples are too few for the factors.
pub(super) fn shares(
    factors: &[Factor],
    cells: &[&[usize]],
    outcomes: &[f64],
) -> Option<Vec<Mean>> {
    let outcomes = DVector::from_column_slice(outcomes);
    let fit = |is_in: &dyn Fn(usize) -> bool| {
        let row = |levels: &&[usize]| {
            let parts = (0..factors.len())
                .filter(|&it| is_in(it))
                .flat_map(|it| columns(&factors[it], levels[it]));
            [1.0].into_iter().chain(parts).collect()
        };
        unexplained(&Vec::from_iter(cells.iter().map(row)), &outcomes)
    };
    let (whole, left) = (fit(&|_| false).filter(|it| it[0] > 1e-12)?, fit(&|_| true)?);
    let share = |part: &dyn Fn(usize) -> f64| {
        let all = Vec::from_iter((0..whole.len()).map(|at| part(at) / whole[at].max(1e-12)));
        let count = cells.len() as f64;
        let centre = all[1..].iter().sum::<f64>() / count;
        let margin = Z
            * (all[1..].iter().map(|it| (it - centre).powi(2)).sum::<f64>() * (count - 1.0)
                / count)
                .sqrt();
        // A share that looks like none may be as large as chance could hide.
        let least = (DEGREE + 2) as f64 * left[0] / whole[0] / count;
        let [mean, low, high] = [all[0], all[0] - margin, all[0].max(0.0) + margin.max(least)]
            .map(|it| it.clamp(0.0, 1.0));
        Mean::new(mean, low, high)
    };
    let own = |number: usize| {
        fit(&|other| other != number).map(|without| share(&|at| without[at] - left[at]))
    };
    (0..factors.len()).map(own).chain([Some(share(&|at| left[at]))]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_a_range_is_sampled_once_and_whole_numbers_equally() {
        let fine = Span::new(&[0.into(), 10.0.into()]).unwrap().strata(20, 1);
        assert!(
            fine.iter().enumerate().all(|(at, it)| (it.as_float().unwrap() * 2.0
                - at as f64
                - 0.5)
                .abs()
                <= 0.5)
        );
        assert_eq!(
            Span::new(&[2.into(), 5.into()]).unwrap().strata(20, 1),
            [2, 3, 4, 5].map(Value::from)
        );
        let cells = hypercube(&[20, 4], 20, 1);
        assert!((0..20).all(|level| cells.iter().filter(|cell| cell[0] == level).count() == 1));
        assert!((0..4).all(|level| cells.iter().filter(|cell| cell[1] == level).count() == 5));
    }

    #[test]
    fn shares_cover_those_of_a_known_function_as_often_as_they_say() {
        let factor =
            Factor { name: String::new(), levels: vec![String::new(); 100], is_range: true };
        // The variances are 4/3 from the first, 4 × 4/45 from the second, none from the third, and 1/3 from luck.
        let truth = [4.0 / 3.0, 16.0 / 45.0, 0.0, 1.0 / 3.0].map(|it| it / (91.0 / 45.0));
        let (mut rng, mut held) = (Rng::new(2), [0; 4]);
        for seed in 0..200 {
            let cells = hypercube(&[100; 3], 100, seed);
            let outcomes = Vec::from_iter(cells.iter().map(|levels| {
                let [a, b] = [0, 1].map(|at| (levels[at] as f64 + 0.5) / 50.0 - 1.0);
                2.0 * a + 2.0 * b * b + f64::from(2.0 * rng.fraction() - 1.0)
            }));
            let found = shares(
                &vec![factor.clone(); 3],
                &Vec::from_iter(cells.iter().map(Vec::as_slice)),
                &outcomes,
            )
            .unwrap();
            (0..4).for_each(|at| {
                held[at] += u32::from((found[at].low..=found[at].high).contains(&truth[at]))
            });
            assert!(found[0].low > found[1].mean && found[2].high < 0.1, "{found:?}");
        }
        assert!(held.iter().all(|&held| held >= 182), "{held:?} of 200");
    }
}
