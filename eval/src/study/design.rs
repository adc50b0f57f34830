//! From a study's file to a grid of scenarios that all load.

use super::bounds::Bounds;
use super::edit::{self, Place, overlap};
use crate::Entrant;
use sandtable_agents::idle_weight;
use sandtable_engine::{DoctrineSettings, Error, Scenario, Side, Source, names, printable};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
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
    /// The number of the factor that makes it, unless it holds for the whole study.
    factor: Option<usize>,
}

/// One thing that is varied.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Factor {
    /// Its name.
    pub name: String,
    /// The names of its levels.
    pub levels: Vec<String>,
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
    /// What errors call it.
    pub(super) label: String,
    pub(super) scenario: Scenario,
    pub(super) bounds: Bounds,
    pub(super) agents: [Entrant; 2],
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
    number: usize,
    raw: &Spanned<RawFactor>,
) -> Result<(Factor, Vec<Vec<Change>>), Error> {
    let (span, RawFactor { name, set, values, levels }) = (raw.span(), raw.get_ref());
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
        let sizes = raw.vary.iter().map(|factor| factor.get_ref().size());
        let count = sizes.fold(1, usize::saturating_mul);
        if count > MOST_CELLS {
            return Err(Error::Invalid(format!(
                "{} has a grid of {count} cells; the limit is {MOST_CELLS}",
                source.name()
            )));
        }
        let factors = raw.vary.iter().enumerate().map(|(at, raw)| factor(&source, at, raw));
        let (factors, changes): (Vec<_>, Vec<_>) = factors.collect::<Result<_, _>>()?;
        let change = |path: &str, value: Value, span| Change {
            path: path.into(),
            value,
            span,
            factor: None,
        };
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
        let mut loader = Loader {
            source: &source,
            folder: path.parent(),
            bases: BTreeMap::new(),
            scenarios: BTreeMap::new(),
            entrants: BTreeMap::new(),
            weights: BTreeMap::new(),
        };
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
            loader.cell(label, levels.clone(), &Vec::from_iter(always.iter().chain(made)))
        };
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into();
        let cells = (0..count).map(cell).collect::<Result<_, _>>()?;
        for (&[side, role, term], (change, scenarios)) in &loader.weights {
            if let Some(why) = idle_weight(scenarios, Side::BOTH[side], [role, term]) {
                return Err(change.fault(&source, why));
            }
        }
        let (title, question) =
            (printable(&raw.title.unwrap_or_else(stem)), printable(&raw.question));
        Ok(Self { title, question, games, seed: raw.seed.unwrap_or(1), factors, cells })
    }
}

impl Change {
    fn fault(&self, source: &Source, why: impl std::fmt::Display) -> Error {
        source.fault(self.span.clone(), format!("`{}`: {why}", self.path))
    }

    fn name(&self, source: &Source) -> Result<&str, Error> {
        self.value.as_str().ok_or_else(|| self.fault(source, "this must be a name"))
    }
}

/// Makes cells. What they have in common is read once, and shared.
struct Loader<'a> {
    source: &'a Source,
    folder: Option<&'a Path>,
    bases: BTreeMap<String, Table>,
    /// By their text.
    scenarios: BTreeMap<String, Scenario>,
    entrants: BTreeMap<String, Entrant>,
    /// Each weight that a factor sets, by its side, role and term: a change that does, and the scenarios.
    weights: BTreeMap<[usize; 3], (Change, Vec<Scenario>)>,
}

fn once<T: Clone>(
    known: &mut BTreeMap<String, T>,
    key: &str,
    make: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    if !known.contains_key(key) {
        known.insert(key.into(), make()?);
    }
    Ok(known[key].clone())
}

/// The places that a cell's factors have set.
#[derive(Default)]
struct Taken<'a>(Vec<(Place, &'a Change)>);

impl<'a> Taken<'a> {
    /// The later of two factors that set one thing would undo the earlier.
    fn add(
        &mut self,
        source: &Source,
        places: Vec<Place>,
        change: &'a Change,
    ) -> Result<(), Error> {
        let clashes = |(taken, other): &&(Place, &Change)| {
            other.factor != change.factor && places.iter().any(|place| overlap(place, taken))
        };
        if change.factor.is_none() {
            return Ok(());
        }
        if let Some(&(_, other)) = self.0.iter().find(clashes) {
            let [earlier, later] =
                if other.factor < change.factor { [other, change] } else { [change, other] };
            let why = format!(
                "an earlier factor sets this too, as `{}`; make them the levels of one factor",
                earlier.path
            );
            return Err(later.fault(source, why));
        }
        self.0.extend(places.into_iter().map(|place| (place, change)));
        Ok(())
    }
}

fn place_in(side: Side, keys: &[&str]) -> Place {
    let keys = keys.iter().map(|key| names::fold(key));
    ["sides".into(), (side as usize + 1).to_string()].into_iter().chain(keys).collect()
}

impl Loader<'_> {
    fn cell(
        &mut self,
        label: String,
        levels: Vec<usize>,
        changes: &[&Change],
    ) -> Result<Cell, Error> {
        let (source, mut taken) = (self.source, Taken::default());
        let named = changes.iter().rfind(|change| change.path == "scenario");
        let named = named
            .ok_or_else(|| Error::Invalid(format!("{} names no `scenario`", source.name())))?;
        let base = named.name(source)?;
        let read = || Scenario::toml_of(base, self.folder).map_err(|why| named.fault(source, why));
        let mut file = Value::Table(once(&mut self.bases, base, || read()?.toml())?);
        let mut agents = Vec::new();
        for &change in changes {
            let places = match change.path.strip_prefix("agents.") {
                Some(side) => {
                    agents.push((side, change));
                    continue;
                }
                None if change.path == "scenario" => vec![vec![change.path.clone()]],
                None => edit::set(&mut file, &change.path, &change.value)
                    .map_err(|why| change.fault(source, why))?,
            };
            taken.add(source, places, change)?;
        }
        let text = toml::to_string(&file).unwrap_or_default();
        let load = || Scenario::for_new_game(&Source::new(&label, &text));
        let scenario = once(&mut self.scenarios, &text, load)?;
        self.note_weights(&scenario, &taken);
        let agents = self.agents(&scenario, &agents, taken)?;
        Ok(Cell {
            levels,
            base: base.into(),
            label,
            bounds: Bounds::of(&scenario),
            scenario,
            agents,
        })
    }

    fn note_weights(&mut self, scenario: &Scenario, taken: &Taken) {
        for side in Side::BOTH {
            for &([role, term], _) in &scenario.board().sides[side].doctrine.weights {
                let place = place_in(
                    side,
                    &["weights", DoctrineSettings::ROLES[role], DoctrineSettings::TERMS[term]],
                );
                if let Some(&(_, change)) = taken.0.iter().find(|(taken, _)| overlap(taken, &place))
                {
                    let entry = self.weights.entry([side as usize, role, term]);
                    entry.or_insert_with(|| (change.clone(), Vec::new())).1.push(scenario.clone());
                }
            }
        }
    }

    /// `changes` name each side as the study does.
    fn agents<'a>(
        &mut self,
        scenario: &Scenario,
        changes: &[(&str, &'a Change)],
        mut taken: Taken<'a>,
    ) -> Result<[Entrant; 2], Error> {
        let (source, folder) = (self.source, self.folder.unwrap_or(Path::new("")));
        let mut entrants =
            Side::BOTH.map(|_| "doctrine".parse::<Entrant>().unwrap_or_else(|_| Entrant::new("")));
        for &(side, change) in changes {
            let numbered =
                ["1", "2"].iter().position(|&number| number == side).map(|at| Ok(Side::BOTH[at]));
            let side = numbered
                .unwrap_or_else(|| scenario.board().side(side))
                .map_err(|why| change.fault(source, why))?;
            let name = change.name(source)?;
            let parse = || Entrant::read_in(name, folder).map_err(|why| change.fault(source, why));
            entrants[side] = once(&mut self.entrants, name, parse)?;
            entrants[side].check_on(scenario, side).map_err(|why| change.fault(source, why))?;
            let mut places = vec![vec!["agents".into(), (side as usize).to_string()]];
            // An agent that names its doctrine outranks the one that the scenario names.
            if entrants[side].name().starts_with("doctrine:") {
                places.push(place_in(side, &["doctrine"]));
            }
            taken.add(source, places, change)?;
        }
        Ok(entrants)
    }
}
