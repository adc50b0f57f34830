//! From a study's file to cells that all load.

use super::bounds::Bounds;
use super::loader::{Change, Loader};
use super::measure::{self, Gauge, RawMeasure};
use super::sample::{self, Span};
use super::search::{RawSearch, Search};
use crate::Entrant;
use sandtable_engine::{Error, Scenario, Source, derive_seed, printable};
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use toml::{Spanned, Table, Value};

const FORMAT: i64 = 1;
const MOST_CELLS: usize = 500;
const FEWEST_SAMPLES: u32 = 20;
pub(super) const MOST_GAMES: u32 = 1_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawStudy {
    format: Spanned<i64>,
    title: Option<String>,
    #[serde(default)]
    question: String,
    scenario: Option<Spanned<String>>,
    agents: Option<Spanned<Vec<String>>>,
    games: Option<Spanned<i64>>,
    seed: Option<u64>,
    #[serde(default)]
    vary: Vec<Spanned<RawFactor>>,
    samples: Option<Spanned<i64>>,
    #[serde(default)]
    measures: Vec<Spanned<RawMeasure>>,
    search: Option<Spanned<RawSearch>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawFactor {
    name: Option<String>,
    set: Option<String>,
    values: Option<Vec<Value>>,
    levels: Option<Vec<RawLevel>>,
    range: Option<Vec<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawLevel {
    name: String,
    #[serde(default)]
    set: Table,
}

/// One thing that is varied.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Factor {
    /// Its name.
    pub name: String,
    /// The names of its levels.
    pub levels: Vec<String>,
    /// They are numbers, evenly spaced through a range.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_range: bool,
}

pub(super) struct Design {
    pub(super) title: String,
    pub(super) question: String,
    pub(super) games: u32,
    pub(super) seed: u64,
    pub(super) factors: Vec<Factor>,
    /// Its cells are a sample of the factors' combinations, and not all of them.
    pub(super) is_sampled: bool,
    /// The names of what is measured, besides the score and the lead.
    pub(super) measures: Vec<String>,
    /// What is searched for in each cell, and where the file says so.
    pub(super) search: Option<(Search, Range<usize>)>,
    pub(super) cells: Vec<Cell>,
    source: Source,
    folder: PathBuf,
    always: Vec<Change>,
    /// For each level of each factor.
    changes: Vec<Vec<Vec<Change>>>,
    raw_measures: Vec<Spanned<RawMeasure>>,
}

pub(super) struct Cell {
    /// The number of its level of each factor.
    pub(super) levels: Vec<usize>,
    /// The name of the scenario that it changes.
    pub(super) base: String,
    /// What errors call it.
    pub(super) label: String,
    pub(super) scenario: Scenario,
    pub(super) bounds: Bounds,
    pub(super) agents: [Entrant; 2],
    /// The texts of the agents' plans, where it has changed them.
    pub(super) edits: String,
    /// One for each measure.
    pub(super) gauges: Vec<Gauge>,
}

/// The paths of nested tables, so that `a.b = 1` and `"a.b" = 1` mean the same.
fn flatten(prefix: &str, table: &Table) -> Vec<(String, Value)> {
    let each = table.iter().flat_map(|(key, value)| match value {
        Value::Table(inner) => flatten(&format!("{prefix}{key}."), inner),
        _ => vec![(format!("{prefix}{key}"), value.clone())],
    });
    each.collect()
}

impl RawFactor {
    fn size(&self) -> usize {
        self.values
            .as_ref()
            .map(Vec::len)
            .or(self.levels.as_ref().map(Vec::len))
            .unwrap_or(1)
            .max(1)
    }
}

/// A factor, and the changes that each of its levels makes.
fn factor(
    source: &Source,
    (number, raw): (usize, &Spanned<RawFactor>),
    (samples, seed): (usize, u64),
    has_fractions: bool,
) -> Result<(Factor, Vec<Vec<Change>>), Error> {
    let (span, RawFactor { name, set, values, levels, range }) = (raw.span(), raw.get_ref());
    let spread = |ends: &Vec<Value>| {
        let ends = Span::new(ends).filter(|_| values.is_none());
        let ends = ends.map(|ends| Span { is_whole: ends.is_whole && !has_fractions, ..ends });
        let usage = "a `range` is two numbers, the lower first, in place of `values`";
        ends.map(|ends| ends.strata(samples, derive_seed(seed, number as u64)))
            .ok_or_else(|| source.fault(span.clone(), usage))
    };
    let spread = range.as_ref().map(spread).transpose()?;
    let values = spread.as_ref().or(values.as_ref());
    let change = |(path, value)| Change { path, value, span: span.clone(), factor: Some(number) };
    let (name, levels): (_, Vec<_>) = match (name, set, values, levels) {
        (_, Some(path), Some(values), None) => {
            let level = |value: &Value| {
                let change = change((path.clone(), value.clone()));
                (value.as_str().map_or_else(|| value.to_string(), String::from), vec![change])
            };
            (name.as_ref().unwrap_or(path), values.iter().map(level).collect())
        }
        (Some(name), None, None, Some(levels)) => (
            name,
            levels
                .iter()
                .map(|level| {
                    (level.name.clone(), flatten("", &level.set).into_iter().map(change).collect())
                })
                .collect(),
        ),
        _ => {
            return Err(
                source.fault(span, "give `set` and `values` or a `range`, or `name` and `levels`")
            );
        }
    };
    let (levels, changes): (Vec<_>, Vec<_>) =
        levels.into_iter().map(|(name, changes)| (printable(&name), changes)).unzip();
    if levels.is_empty() || (1..levels.len()).any(|at| levels[..at].contains(&levels[at])) {
        return Err(
            source.fault(span, "a factor needs at least one level, and no two with one name")
        );
    }
    Ok((Factor { name: printable(name), levels, is_range: range.is_some() }, changes))
}

impl Design {
    /// Files that it names are found in `folder`.
    pub(super) fn read(source: Source, folder: &Path) -> Result<Self, Error> {
        let raw: RawStudy = source.toml()?;
        if *raw.format.get_ref() != FORMAT {
            let why = format!("this version of Sandtable reads `format = {FORMAT}`");
            return Err(source.fault(raw.format.span(), why));
        }
        let is_sampled =
            raw.samples.is_some() || raw.vary.iter().any(|it| it.get_ref().range.is_some());
        let games = count(
            &source,
            ("games", &raw.games),
            if is_sampled { 20 } else { 400 },
            2..=MOST_GAMES,
        )?;
        let samples =
            count(&source, ("samples", &raw.samples), 100, FEWEST_SAMPLES..=MOST_CELLS as u32)?;
        let (seed, samples) = (raw.seed.unwrap_or(1), is_sampled.then_some(samples as usize));
        let sizes = raw.vary.iter().map(|factor| factor.get_ref().size());
        let count = samples.unwrap_or_else(|| sizes.fold(1, usize::saturating_mul));
        if count > MOST_CELLS {
            return Err(Error::Invalid(format!(
                "{} has a grid of {count} cells; the limit is {MOST_CELLS}. With `samples`, only so many are played",
                source.name()
            )));
        }
        let factors = raw
            .vary
            .iter()
            .enumerate()
            .map(|(at, raw)| factor(&source, (at, raw), (count, seed), false));
        let (factors, changes): (Vec<_>, Vec<_>) = factors.collect::<Result<_, _>>()?;
        let measures = measure::names(&source, &raw.measures)?;
        let search = raw.search.as_ref().map(|search| {
            let made = Search::new(search.get_ref(), &measures).filter(|_| !is_sampled);
            let usage = "a `search` has a path to `set`, two numbers to look `between`, and perhaps the `measure` \
                         to bring to a `target`. It goes with a grid, and not with samples";
            made.map(|made| (made, search.span())).ok_or_else(|| source.fault(search.span(), usage))
        });
        let stem =
            || Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy().into();
        let mut design = Self {
            title: printable(&raw.title.clone().unwrap_or_else(stem)),
            question: printable(&raw.question),
            always: always(&source, &raw)?,
            search: search.transpose()?,
            raw_measures: raw.measures,
            folder: folder.into(),
            cells: Vec::new(),
            games,
            seed,
            is_sampled,
            factors,
            measures,
            changes,
            source,
        };
        design.admit_fractions(&raw.vary, count)?;
        let sizes = Vec::from_iter(design.changes.iter().map(Vec::len));
        let levels = if is_sampled { sample::hypercube(&sizes, count, seed) } else { grid(&sizes) };
        let mut loader = design.loader();
        let ends = design.search.as_ref().map(|(search, _)| search.between);
        let cell = |levels: Vec<usize>| {
            ends.iter().try_for_each(|ends| {
                design.cell(&mut loader, &levels, Some(ends.at(1.0))).map(drop)
            })?;
            design.cell(&mut loader, &levels, ends.map(|ends| ends.at(0.0)))
        };
        let cells = levels.into_iter().map(cell).collect::<Result<_, _>>()?;
        loader.judge_weights()?;
        design.cells = cells;
        Ok(design)
    }

    /// Two whole ends may bound a count or a chance, so a range has fractions if what it sets will take one.
    fn admit_fractions(
        &mut self,
        vary: &[Spanned<RawFactor>],
        samples: usize,
    ) -> Result<(), Error> {
        let firsts = vec![0; vary.len()];
        let between = self.search.as_ref().map(|(search, _)| search.between);
        if let Some(half) = between.map(|it| it.ends[0] + 0.5)
            && self.cell(&mut self.loader(), &firsts, Some(half.into())).is_ok()
        {
            self.search.iter_mut().for_each(|(search, _)| search.between.is_whole = false);
        }
        for (at, raw) in vary.iter().enumerate().filter(|it| it.1.get_ref().range.is_some()) {
            let (fine, changes) = factor(&self.source, (at, raw), (samples, self.seed), true)?;
            let is_fraction =
                |it: &&Change| it.value.as_float().is_some_and(|it| it.fract() != 0.0);
            let others = self.factors.iter().zip(&self.changes).filter(|(it, _)| !it.is_range);
            let others = self.always.iter().chain(others.flat_map(|(_, levels)| &levels[0]));
            let trial = Vec::from_iter(others.chain(changes.iter().flatten().find(is_fraction)));
            if self.loader().cell(String::new(), firsts.clone(), &trial).is_ok() {
                (self.factors[at], self.changes[at]) = (fine, changes);
            }
        }
        Ok(())
    }

    pub(super) fn loader(&self) -> Loader<'_> {
        Loader::new(&self.source, Some(&self.folder), &self.raw_measures)
    }

    /// The cell with these levels, and this value of what is searched for.
    pub(super) fn cell(
        &self,
        loader: &mut Loader,
        levels: &[usize],
        sought: Option<Value>,
    ) -> Result<Cell, Error> {
        let sought = self.search.as_ref().zip(sought).map(|((search, span), value)| Change {
            path: search.path.clone(),
            value,
            span: span.clone(),
            factor: Some(levels.len()),
        });
        let made = self.changes.iter().zip(levels).flat_map(|(all, &level)| &all[level]);
        let names = self
            .factors
            .iter()
            .zip(levels)
            .map(|(factor, &level)| format!(", {} = {}", factor.name, factor.levels[level]));
        let names = names.chain(sought.iter().map(|it| format!(", {} = {}", it.path, it.value)));
        let label = format!("the scenario of {}{}", self.source.name(), names.collect::<String>());
        loader.cell(
            label,
            levels.into(),
            &Vec::from_iter(self.always.iter().chain(made).chain(&sought)),
        )
    }

    /// The seed of a cell's games. Those of a grid share their luck, and samples do not.
    pub(super) fn seed_of(&self, cell: usize) -> u64 {
        if self.is_sampled { derive_seed(self.seed, !(cell as u64)) } else { self.seed }
    }
}

fn count(
    source: &Source,
    (key, given): (&str, &Option<Spanned<i64>>),
    usual: u32,
    range: RangeInclusive<u32>,
) -> Result<u32, Error> {
    given.as_ref().map_or(Ok(usual), |given| {
        let number = u32::try_from(*given.get_ref()).ok().filter(|number| range.contains(number));
        let why = || format!("`{key}` must be from {} to {}", range.start(), range.end());
        number.ok_or_else(|| source.fault(given.span(), why()))
    })
}

/// The changes that hold for the whole study.
fn always(source: &Source, raw: &RawStudy) -> Result<Vec<Change>, Error> {
    let change = |path: &str, name: &String, span| Change {
        path: path.into(),
        value: name.clone().into(),
        span,
        factor: None,
    };
    let mut always = Vec::from_iter(
        raw.scenario.iter().map(|name| change("scenario", name.get_ref(), name.span())),
    );
    if let Some(agents) = &raw.agents {
        let [first, second] = &agents.get_ref()[..] else {
            return Err(
                source.fault(agents.span(), "give two agents: the first side's, and the second's")
            );
        };
        always.extend(
            [("agents.1", first), ("agents.2", second)]
                .map(|(path, name)| change(path, name, agents.span())),
        );
    }
    Ok(always)
}

/// Every combination of so many levels. The last factor changes fastest.
fn grid(sizes: &[usize]) -> Vec<Vec<usize>> {
    let cell = |mut number: usize| {
        let mut levels = vec![0; sizes.len()];
        for (level, size) in levels.iter_mut().zip(sizes).rev() {
            (*level, number) = (number % size, number / size);
        }
        levels
    };
    (0..sizes.iter().product()).map(cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn design(keys: &str) -> Design {
        let text = format!("format = 1\nscenario = 'musket-farm'\n{keys}");
        Design::read(Source::new("study.toml", &text), Path::new("")).unwrap()
    }

    #[test]
    fn whole_ends_have_fractions_between_them_if_the_key_takes_those() {
        for (path, levels) in [("book.troops.battery.shots", 20), ("turns", 3)] {
            let sampled =
                design(&format!("samples = 20\n[[vary]]\nset = '{path}'\nrange = [2.0, 4]"));
            assert_eq!(sampled.factors[0].levels.len(), levels, "{path}");
            let (search, _) =
                design(&format!("[search]\nset = '{path}'\nbetween = [2.0, 4]")).search.unwrap();
            assert_eq!(search.between.is_whole, levels == 3, "{path}");
        }
    }
}
