//! The search for the value at which the chances are even, or at which a measure reaches a target.

use super::Mean;
use super::sample::Span;
use sandtable_engine::{Error, names, printable};
use serde::{Deserialize, Serialize};
use toml::Value;

/// The times that the range is halved, at most; and that each side of the answer is, to narrow its interval.
const HALVINGS: [usize; 2] = [7, 3];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RawSearch {
    name: Option<String>,
    set: String,
    between: Vec<Value>,
    measure: Option<String>,
    target: Option<f64>,
}

#[derive(Debug)]
pub(super) struct Search {
    pub(super) name: String,
    pub(super) path: String,
    pub(super) between: Span,
    /// The place of the figure that it goes by: the score, the lead, or a measure.
    pub(super) figure: usize,
    pub(super) target: f64,
}

/// What a search found in one cell.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Crossing {
    /// The value that came nearest to the target. The cell's figures are from other seeds, at this value.
    pub value: f64,
    /// Whether the two ends of the range lay on different sides of the target.
    pub found: bool,
    /// The nearest values below and above that were clearly on one side of it, if any were.
    pub low: Option<f64>,
    /// See `low`.
    pub high: Option<f64>,
    /// Each value that was tried, the lowest first, with its figure. All were played on the same seeds.
    pub probes: Vec<(f64, Mean)>,
}

impl Search {
    pub(super) fn new(raw: &RawSearch, measures: &[String]) -> Option<Self> {
        let all = ["score", "lead"].into_iter().chain(measures.iter().map(String::as_str));
        let figure =
            names::find("measure", raw.measure.as_deref().unwrap_or("score"), all.zip(0..)).ok()?;
        Some(Self {
            name: printable(raw.name.as_ref().unwrap_or(&raw.set)),
            path: raw.set.clone(),
            between: Span::new(&raw.between)?,
            figure,
            target: raw.target.or([0.5, 0.0].get(figure).copied()).filter(|it| it.is_finite())?,
        })
    }

    /// Halves the range, on the assumption that the figure only rises or only falls along it.
    pub(super) fn run(
        &self,
        mut play: impl FnMut(f64) -> Result<Mean, Error>,
    ) -> Result<Crossing, Error> {
        let mut probes = Vec::new();
        for end in self.between.ends {
            probes.push((end, play(end)?));
        }
        let is_above = |figure: &Mean| figure.mean >= self.target;
        let (starts_above, ends_above) = (is_above(&probes[0].1), is_above(&probes[1].1));
        let is_clear = |figure: &Mean, above: bool| {
            if above { figure.low > self.target } else { figure.high < self.target }
        };
        // The first looks for the crossing, and the others for where the doubt begins and ends.
        let tests: [&dyn Fn(&Mean) -> bool; 3] =
            [&|it| is_above(it) == starts_above, &|it| is_clear(it, starts_above), &|it| {
                !is_clear(it, ends_above)
            }];
        for (number, is_before) in
            tests.into_iter().enumerate().filter(|_| starts_above != ends_above)
        {
            for _ in 0..HALVINGS[number.min(1)] {
                let after =
                    probes.iter().position(|(_, figure)| !is_before(figure)).filter(|&it| it > 0);
                let Some(after) = after else { break };
                let middle = self.between.rounded(probes[after - 1].0.midpoint(probes[after].0));
                if probes.iter().any(|probe| probe.0 == middle) {
                    break;
                }
                probes.insert(after, (middle, play(middle)?));
            }
        }
        let miss = |probe: &&(f64, Mean)| (probe.1.mean - self.target).abs();
        let value =
            probes.iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).map_or(0.0, |probe| probe.0);
        let found = starts_above != ends_above;
        let low = probes.iter().take_while(|it| found && is_clear(&it.1, starts_above)).last();
        let high = probes.iter().rev().take_while(|it| found && is_clear(&it.1, ends_above)).last();
        Ok(Crossing { value, found, low: low.map(|it| it.0), high: high.map(|it| it.0), probes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_engine::Rng;

    fn search(between: [Value; 2]) -> Search {
        let raw = RawSearch {
            name: None,
            set: "x".into(),
            between: between.into(),
            measure: None,
            target: None,
        };
        Search::new(&raw, &[]).unwrap()
    }

    fn play(luck: &[f64], chance: f64) -> Result<Mean, Error> {
        Ok(Mean::of_games(luck.iter().map(|&it| f64::from(it < chance))))
    }

    #[test]
    fn its_interval_holds_a_known_crossing_whichever_way_the_score_goes() {
        let (mut rng, mut held) = (Rng::new(4), 0);
        for trial in 0..200 {
            let luck = Vec::from_iter((0..400).map(|_| f64::from(rng.fraction())));
            let slope = if trial % 2 == 0 { 0.2 } else { -0.2 };
            let found = search([0.0.into(), 100.0.into()])
                .run(|at| play(&luck, 1.0 / (1.0 + (slope * (at - 37.3)).exp())))
                .unwrap();
            let (low, high) = (found.low.unwrap(), found.high.unwrap());
            assert!(
                found.found && high - low < 5.0 && (low..=high).contains(&found.value),
                "{found:?}"
            );
            held += u32::from((low..=high).contains(&37.3));
        }
        assert!(held >= 186, "{held} of 200");
    }

    #[test]
    fn a_range_that_is_never_even_is_said_to_be() {
        let luck = Vec::from_iter((0..100).map(|it| f64::from(it) / 100.0));
        let found = search([1.into(), 4.into()]).run(|at| play(&luck, at / 10.0)).unwrap();
        assert_eq!(
            (found.found, found.value, found.low, found.probes.len()),
            (false, 4.0, None, 2)
        );
    }
}
