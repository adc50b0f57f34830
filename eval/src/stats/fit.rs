//! The Bradley–Terry fit, and how far it can be trusted.

use super::{Matchup, Tally, Z};
use nalgebra::{DMatrix, DVector};

/// Each agent is given about this much of a win and of a loss, which keep a perfect score finite.
const PRIOR: f64 = 0.5;
/// A slight pull toward zero settles an advantage that the games cannot tell from strength, as when
/// an agent always had the same side.
const RIDGE: f64 = 1e-3;
/// Games that went all one way, or all but one, set next to no limit on a lead. Its interval then goes
/// this many logits farther that way: odds a thousand times as long.
const BEYOND_A_SWEEP: f64 = 6.9;

struct Fit<'a> {
    tally: &'a Tally,
    /// Each matchup with its games, the first agent's total, and its share of the prior.
    results: Vec<(Matchup, [f64; 3])>,
    /// The strengths and then the advantages, in logits.
    values: DVector<f64>,
}

/// The strengths and then the advantages, in logits, each with how far its 95% interval reaches
/// below it and above.
/// `groups` gives each agent the number of those that games link it to.
pub(super) fn fit(tally: &Tally, groups: &[usize]) -> Vec<[f64; 3]> {
    let (results, mut met) = (tally.results(), vec![0.0_f64; tally.agents]);
    results.keys().flat_map(|matchup| matchup.agents).for_each(|agent| met[agent] += 1.0);
    let results = results.into_iter().map(|(matchup, (games, total))| {
        let [a, b] = matchup.agents;
        (matchup, [games, total, PRIOR / met[a].min(met[b])])
    });
    let mut fit = Fit { tally, results: results.collect(), values: DVector::zeros(tally.terms) };
    let Some(inverse) = fit.climb(groups) else {
        return fit.values.iter().map(|&value| [value, f64::INFINITY, f64::INFINITY]).collect();
    };
    let figure = |(term, margin): (usize, f64)| {
        let fading = fit.fading(inverse.column(term).as_slice());
        [fit.values[term], reach(margin, -fading), reach(margin, fading)]
    };
    fit.margins(&inverse).into_iter().enumerate().map(figure).collect()
}

/// How far a `margin` goes in a direction in which the games' information fades at this rate. Upsets
/// that are few could as well have been far fewer, so the margin is laid off on the scale on which
/// their spread is even, that of their square root. The other way the gain levels off, and half of it is taken.
fn reach(margin: f64, fading: f64) -> f64 {
    let rate = fading / if fading > 0.0 { 2.0 } else { 4.0 };
    if rate.abs() < 1e-12 || margin.is_infinite() {
        return margin;
    }
    (-libm::log1p(-(rate * margin).min(1.0)) / rate).min(margin + BEYOND_A_SWEEP)
}

/// The quantile of Student's t that leaves 2.5% on each side, by Fisher's series.
fn student(freedom: f64) -> f64 {
    let terms = [0.0, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    Z + terms.iter().rev().fold(0.0, |sum, term| sum / freedom + term)
}

impl Fit<'_> {
    fn expected(&self, matchup: Matchup) -> f64 {
        1.0 / (1.0 + libm::exp(-matchup.lead(self.tally.agents, self.values.as_slice())))
    }

    /// Adds `weight` for each two terms of a matchup.
    fn add(&self, matrix: &mut DMatrix<f64>, matchup: Matchup, weight: f64) {
        let terms = matchup.terms(self.tally.agents);
        for (row, sign) in terms.clone() {
            for (column, other) in terms.clone() {
                matrix[(row, column)] += weight * sign * other;
            }
        }
    }

    fn ridge(&self, row: usize, column: usize) -> f64 {
        RIDGE * f64::from(row == column && row >= self.tally.agents)
    }

    /// Newton's method. Gives the inverse of the curvature at the top.
    fn climb(&mut self, groups: &[usize]) -> Option<DMatrix<f64>> {
        let Tally { agents, terms, .. } = *self.tally;
        let mut rounds = 0..200;
        loop {
            // The constant pins each group's mean at zero.
            let pin = |a: usize, b: usize| f64::from(a.max(b) < agents && groups[a] == groups[b]);
            let mut curvature = DMatrix::from_fn(terms, terms, |a, b| pin(a, b) + self.ridge(a, b));
            let mut slope = DVector::from_fn(terms, |at, _| -self.ridge(at, at) * self.values[at]);
            for &(matchup, [games, total, prior]) in &self.results {
                let (expected, games) = (self.expected(matchup), games + 2.0 * prior);
                for (term, sign) in matchup.terms(agents) {
                    slope[term] += sign * (total + prior - games * expected);
                }
                self.add(&mut curvature, matchup, games * expected * (1.0 - expected));
            }
            let factors = curvature.cholesky()?;
            let step = factors.solve(&slope);
            self.values += &step / step.amax().max(1.0);
            if step.amax() < 1e-9 || rounds.next().is_none() {
                return Some(factors.inverse());
            }
        }
    }

    /// For each two terms, the product of a seed's surprises, summed over the seeds. A surprise is
    /// what a term scored beyond what was expected.
    fn spread_of_seeds(&self) -> DMatrix<f64> {
        let tally = self.tally;
        let mut spread = DMatrix::from_row_slice(tally.terms, tally.terms, &tally.products);
        for (matchups, seeds) in &tally.seeds {
            let scored = tally.totals(matchups.iter().copied().zip(seeds.scores.iter().copied()));
            let expected = tally.totals(matchups.iter().map(|&one| (one, self.expected(one))));
            let both = || scored.iter().zip(&expected);
            for (&(row, scored), &(_, due)) in both() {
                for (&(column, other), &(_, other_due)) in both() {
                    spread[(row, column)] +=
                        seeds.count * due * other_due - scored * other_due - due * other;
                }
            }
        }
        spread
    }

    /// The same for the prior's wins and losses.
    fn spread_of_prior(&self) -> DMatrix<f64> {
        let terms = self.tally.terms;
        let mut spread = DMatrix::from_fn(terms, terms, |a, b| self.ridge(a, b));
        for &(matchup, [.., prior]) in &self.results {
            let expected = self.expected(matchup);
            self.add(&mut spread, matchup, prior * (1.0 - 2.0 * expected * (1.0 - expected)));
        }
        spread
    }

    /// The share of the information on a term that is lost for each logit that it rises, with the
    /// others following it by their `pulls`.
    fn fading(&self, pulls: &[f64]) -> f64 {
        let agents = self.tally.agents;
        let (mut variance, mut lost) =
            (pulls[agents..].iter().map(|pull| RIDGE * pull * pull).sum::<f64>(), 0.0);
        for &(matchup, [games, _, prior]) in &self.results {
            let (expected, pull) = (self.expected(matchup), matchup.lead(agents, pulls));
            let part = (games + 2.0 * prior) * expected * (1.0 - expected) * pull * pull;
            (variance, lost) = (variance + part, lost + part * pull * (2.0 * expected - 1.0));
        }
        if variance > 0.0 { lost / (variance * variance) } else { 0.0 }
    }

    /// Half the width of each term's interval, were it symmetrical.
    ///
    /// It is a sandwich estimate over seeds. The fit follows each seed a little, and so hides some of the
    /// spread: all of it, where one game is the only link between two pools. That part is put back
    /// as it would be in independent games without draws, or more if the rest shows more.
    fn margins(&self, inverse: &DMatrix<f64>) -> Vec<f64> {
        let (agents, spreads) =
            (self.tally.agents, [self.spread_of_seeds(), self.spread_of_prior()]);
        // A game's variance by the model, and the share of its surprise that the fit follows.
        let game = |&matchup: &Matchup| {
            let variance = self.expected(matchup) * (1.0 - self.expected(matchup));
            let pull = |(term, sign): (usize, f64)| {
                sign * matchup.lead(agents, inverse.column(term).as_slice())
            };
            (matchup, variance, variance * matchup.terms(agents).map(pull).sum::<f64>())
        };
        let layouts = self.tally.seeds.iter();
        let layouts = Vec::from_iter(
            layouts
                .map(|(matchups, seeds)| (seeds.count, Vec::from_iter(matchups.iter().map(game)))),
        );
        let margin = |term: usize| {
            let pulls = inverse.column(term);
            // Products are summed column by column, so that no processor's kernel changes the bits.
            let [seen, prior] =
                spreads.each_ref().map(|spread| pulls.dot(&(spread * pulls)).max(0.0));
            // What one seed of each layout adds to the variance by the model, and how much of that is hidden.
            let parts = Vec::from_iter(layouts.iter().map(|(_, games)| {
                games.iter().fold((0.0, 0.0), |(part, hidden), &(matchup, variance, followed)| {
                    let pull = matchup.lead(agents, pulls.as_slice());
                    (part + pull * pull * variance, hidden + pull * pull * variance * followed)
                })
            }));
            let each = || layouts.iter().zip(&parts);
            let whole: f64 = each().map(|((count, _), (part, _))| count * part).sum();
            if whole <= 0.0 {
                return f64::INFINITY;
            }
            let (mut hidden, mut squares) = (0.0, 0.0);
            for ((count, games), &(part, followed)) in each() {
                hidden += count * f64::max(followed, part * part / whole);
                // Only where games share a seed is the spread unknown, and learned from few seeds.
                squares += count * part * part * f64::from(games.len() > 1);
            }
            let excess = (seen / (whole - hidden).max(whole / 2.0)).max(1.0);
            let freedom = (whole * whole / squares - 1.0).max(1.0);
            student(freedom) * (seen + hidden * excess + prior).sqrt()
        };
        (0..self.tally.terms).map(margin).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_quantiles_are_those_of_the_tables() {
        for (freedom, quantile) in [(4.0, 2.776), (19.0, 2.093), (f64::INFINITY, 1.960)] {
            assert!((student(freedom) - quantile).abs() < 0.002, "{freedom}");
        }
    }
}
