//! From a study's file to a grid of scenarios that all load.

use super::{Factor, edit};
use crate::Entrant;
use sandtable_engine::{Error, Scenario, Side, Source, printable};
use serde::Deserialize;
use std::ops::Range;
use std::path::Path;
use toml::{Spanned, Table, Value};

const FORMAT: i64 = 1;
const MOST_CELLS: usize = 500;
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
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawFactor {
    name: Option<String>,
    set: Option<String>,
    values: Option<Vec<Value>>,
    levels: Option<Vec<RawLevel>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawLevel {
    name: String,
    #[serde(default)]
    set: Table,
}

/// A value for a path, and where the file gives it.
#[derive(Clone)]
struct Change {
    path: String,
    value: Value,
    span: Range<usize>,
}

pub(super) struct Design {
    pub(super) title: String,
    pub(super) question: String,
    pub(super) games: u32,
    pub(super) seed: u64,
    pub(super) factors: Vec<Factor>,
    pub(super) cells: Vec<Cell>,
}

pub(super) struct Cell {
    /// The number of its level of each factor.
    pub(super) levels: Vec<usize>,
    /// The name of the scenario that it changes.
    pub(super) base: String,
    pub(super) scenario: Scenario,
    pub(super) agents: [Entrant; 2],
}

/// The paths of nested tables, so that `a.b = 1` and `"a.b" = 1` mean the same.
fn flatten(prefix: &str, table: &Table, span: &Range<usize>) -> Vec<Change> {
    let each = table.iter().flat_map(|(key, value)| match value {
        Value::Table(inner) => flatten(&format!("{prefix}{key}."), inner, span),
        _ => vec![Change {
            path: format!("{prefix}{key}"),
            value: value.clone(),
            span: span.clone(),
        }],
    });
    each.collect()
}

/// A factor, and the changes that each of its levels makes.
fn factor(source: &Source, raw: &Spanned<RawFactor>) -> Result<(Factor, Vec<Vec<Change>>), Error> {
    let (span, RawFactor { name, set, values, levels }) = (raw.span(), raw.get_ref());
    let (name, levels): (_, Vec<_>) = match (name, set, values, levels) {
        (_, Some(path), Some(values), None) => {
            let level = |value: &Value| {
                let change =
                    Change { path: path.clone(), value: value.clone(), span: span.clone() };
                (value.as_str().map_or_else(|| value.to_string(), String::from), vec![change])
            };
            (name.as_ref().unwrap_or(path), values.iter().map(level).collect())
        }
        (Some(name), None, None, Some(levels)) => (
            name,
            levels
                .iter()
                .map(|level| (level.name.clone(), flatten("", &level.set, &span)))
                .collect(),
        ),
        _ => return Err(source.fault(span, "give `set` and `values`, or `name` and `levels`")),
    };
    let (levels, changes): (Vec<_>, Vec<_>) =
        levels.into_iter().map(|(name, changes)| (printable(&name), changes)).unzip();
    if levels.is_empty() || (1..levels.len()).any(|at| levels[..at].contains(&levels[at])) {
        return Err(
            source.fault(span, "a factor needs at least one level, and no two with one name")
        );
    }
    Ok((Factor { name: printable(name), levels }, changes))
}

impl Design {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let source = Source::read(path, 1)?;
        let raw: RawStudy = source.toml()?;
        if *raw.format.get_ref() != FORMAT {
            return Err(source.fault(
                raw.format.span(),
                format!("this version of Sandtable reads `format = {FORMAT}`"),
            ));
        }
        let games = raw.games.as_ref().map_or(Ok(400), |games| {
            let number = u32::try_from(*games.get_ref())
                .ok()
                .filter(|number| (2..=MOST_GAMES).contains(number));
            number.ok_or_else(|| {
                source.fault(games.span(), format!("`games` must be from 2 to {MOST_GAMES}"))
            })
        })?;
        let (factors, changes): (Vec<_>, Vec<_>) =
            raw.vary.iter().map(|raw| factor(&source, raw)).collect::<Result<_, _>>()?;
        for (number, levels) in changes.iter().enumerate() {
            let earlier = || changes[..number].iter().flatten().flatten();
            if let Some(again) = levels
                .iter()
                .flatten()
                .find(|change| earlier().any(|other| other.path.eq_ignore_ascii_case(&change.path)))
            {
                return Err(source.fault(
                    again.span.clone(),
                    format!("an earlier factor sets `{}` too", again.path),
                ));
            }
        }
        let count =
            changes.iter().fold(1_usize, |cells, levels| cells.saturating_mul(levels.len()));
        if count > MOST_CELLS {
            return Err(Error::Invalid(format!(
                "{} has a grid of {count} cells; the limit is {MOST_CELLS}",
                source.name()
            )));
        }
        let change = |path: &str, value: Value, span| Change { path: path.into(), value, span };
        let mut always = Vec::from_iter(
            raw.scenario
                .iter()
                .map(|name| change("scenario", name.get_ref().clone().into(), name.span())),
        );
        if let Some(agents) = &raw.agents {
            let [first, second] = &agents.get_ref()[..] else {
                return Err(source
                    .fault(agents.span(), "give two agents: the first side's, and the second's"));
            };
            always.extend(
                [("agents.1", first), ("agents.2", second)]
                    .map(|(path, name)| change(path, name.clone().into(), agents.span())),
            );
        }
        let cell = |mut number: usize| {
            let mut levels = vec![0; factors.len()];
            for (level, all) in levels.iter_mut().zip(&changes).rev() {
                (*level, number) = (number % all.len(), number / all.len());
            }
            let made = changes.iter().zip(&levels).flat_map(|(all, &level)| &all[level]);
            let names = factors
                .iter()
                .zip(&levels)
                .map(|(factor, &level)| format!(", {} = {}", factor.name, factor.levels[level]));
            let label = format!("the scenario of {}{}", source.name(), names.collect::<String>());
            Cell::new(
                &source,
                path,
                &label,
                levels.clone(),
                &Vec::from_iter(always.iter().chain(made)),
            )
        };
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into();
        let cells = (0..count).map(cell).collect::<Result<_, _>>()?;
        let (title, question) =
            (printable(&raw.title.unwrap_or_else(stem)), printable(&raw.question));
        Ok(Self { title, question, games, seed: raw.seed.unwrap_or(1), factors, cells })
    }
}

impl Cell {
    fn new(
        source: &Source,
        file: &Path,
        label: &str,
        levels: Vec<usize>,
        changes: &[&Change],
    ) -> Result<Self, Error> {
        let fault = |change: &Change, why: String| {
            source.fault(change.span.clone(), format!("`{}`: {why}", change.path))
        };
        let text = |change: &Change| {
            change
                .value
                .as_str()
                .map(String::from)
                .ok_or_else(|| fault(change, "this must be a name".into()))
        };
        let named = changes.iter().rfind(|change| change.path == "scenario");
        let named = named
            .ok_or_else(|| Error::Invalid(format!("{} names no `scenario`", source.name())))?;
        let name = text(named)?;
        let base = Scenario::toml_of(&name, file.parent())
            .map_err(|error| fault(named, error.to_string()))?;
        let (mut scenario, mut agents) = (Value::Table(base.toml()?), Vec::new());
        for &change in changes.iter().filter(|change| change.path != "scenario") {
            match change.path.strip_prefix("agents.") {
                Some(side) => agents.push((side, change)),
                None => edit::set(&mut scenario, &change.path, &change.value)
                    .map_err(|why| fault(change, why))?,
            }
        }
        let scenario =
            Scenario::parse(&Source::new(label, &toml::to_string(&scenario).unwrap_or_default()))?;
        let mut entrants =
            Side::BOTH.map(|_| "doctrine".parse::<Entrant>().unwrap_or_else(|_| Entrant::new("")));
        for (side, change) in agents {
            let numbered =
                ["1", "2"].iter().position(|&number| number == side).map(|at| Ok(Side::BOTH[at]));
            let side = numbered
                .unwrap_or_else(|| scenario.board().side(side))
                .map_err(|error| fault(change, error.to_string()))?;
            let entrant = text(change)?
                .parse::<Entrant>()
                .and_then(|entrant| entrant.check_for(scenario.rules()).map(|()| entrant));
            entrants[side] = entrant.map_err(|error| fault(change, error.to_string()))?;
        }
        Ok(Self { levels, base: name, scenario, agents: entrants })
    }
}
