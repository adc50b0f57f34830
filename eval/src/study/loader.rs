//! Making one cell of a study: its scenario and its agents, with some values changed.

use super::bounds::Bounds;
use super::design::Cell;
use super::edit::{self, Place, overlap};
use super::measure::{Gauge, RawMeasure};
use crate::Entrant;
use sandtable_agents::{Spec, idle_weight};
use sandtable_engine::{DoctrineSettings, Error, Scenario, Side, Source, names};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use toml::{Spanned, Table, Value};

/// A value for a path, and where the file gives it.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) path: String,
    pub(super) value: Value,
    pub(super) span: Range<usize>,
    /// The number of the factor that makes it, unless it holds for the whole study.
    pub(super) factor: Option<usize>,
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
pub(super) struct Loader<'a> {
    source: &'a Source,
    folder: Option<&'a Path>,
    measures: &'a [Spanned<RawMeasure>],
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

/// The side that a path begins with, by its number or its name, and the rest of the path.
fn side_of<'a>(scenario: &Scenario, path: &'a str) -> Result<(Side, Option<&'a str>), String> {
    let side = |name: &str| match ["1", "2"].iter().position(|&number| number == name) {
        Some(place) => Ok(Side::BOTH[place]),
        None => scenario.board().side(name).map_err(|why| why.to_string()),
    };
    match (side(path), path.split_once('.')) {
        (Err(_), Some((name, rest))) => Ok((side(name)?, Some(rest))),
        (whole, _) => Ok((whole?, None)),
    }
}

impl<'s> Loader<'s> {
    pub(super) fn new(
        source: &'s Source,
        folder: Option<&'s Path>,
        measures: &'s [Spanned<RawMeasure>],
    ) -> Self {
        let (bases, scenarios, entrants, weights) = Default::default();
        Self { source, folder, measures, bases, scenarios, entrants, weights }
    }

    /// Refuses a weight that a factor has set in vain, in all the cells so far.
    pub(super) fn judge_weights(&self) -> Result<(), Error> {
        self.weights.iter().try_for_each(|(&[side, role, term], (change, scenarios))| {
            idle_weight(scenarios, Side::BOTH[side], [role, term])
                .map_or(Ok(()), |why| Err(change.fault(self.source, why)))
        })
    }

    pub(super) fn cell(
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
        let (mut agents, mut plans) = (Vec::new(), Vec::new());
        for &change in changes {
            let places = match change.path.strip_prefix("agents.") {
                Some(side) => {
                    agents.push((side, change));
                    continue;
                }
                None if change.path.starts_with("plans.") => {
                    plans.push(change);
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
        let mut agents = self.agents(&scenario, &agents, &mut taken)?;
        let edits = self.edit_plans(&scenario, &plans, &mut agents, &mut taken)?;
        let gauge = |raw: &Spanned<RawMeasure>| {
            Gauge::new(raw.get_ref(), &scenario, &file).map_err(|why| source.fault(raw.span(), why))
        };
        let gauges = self.measures.iter().map(gauge).collect::<Result<_, _>>()?;
        let bounds = Bounds::of(&scenario);
        Ok(Cell { levels, base: base.into(), label, bounds, scenario, agents, edits, gauges })
    }

    /// Changes values inside the agents' plans, and gives the texts of those that it changed.
    fn edit_plans<'a>(
        &self,
        scenario: &Scenario,
        changes: &[&'a Change],
        agents: &mut [Entrant; 2],
        taken: &mut Taken<'a>,
    ) -> Result<String, Error> {
        let (source, mut plans) = (self.source, [None, None]);
        for &change in changes {
            let fault = |why: String| change.fault(source, why);
            let (side, path) = side_of(scenario, &change.path["plans.".len()..]).map_err(fault)?;
            let path = path.ok_or_else(|| {
                fault("name a value in the plan; `agents` gives a side a whole plan".into())
            })?;
            let no_plan = || {
                fault(format!(
                    "`{}` has no plan; make it `plan:FILE` or `commander:plan=FILE`",
                    agents[side].name()
                ))
            };
            let (mut plan, _) = match plans[side].take() {
                Some(edited) => edited,
                None => (
                    Source::new("the plan", agents[side].plan_text().ok_or_else(no_plan)?)
                        .toml()?,
                    change,
                ),
            };
            let places = edit::set(&mut plan, path, &change.value).map_err(fault)?;
            let whole = |place| [vec!["plans".into(), (side as usize).to_string()], place].concat();
            taken.add(source, places.into_iter().map(whole).collect(), change)?;
            plans[side] = Some((plan, change));
        }
        let mut texts = String::new();
        for (side, (plan, change)) in
            Side::BOTH.into_iter().zip(plans).filter_map(|(side, it)| Some((side, it?)))
        {
            let text = toml::to_string(&plan).unwrap_or_default();
            let spec =
                Spec::read(agents[side].name(), &|_| Ok(Source::new("the changed plan", &text)));
            agents[side] = spec.map_err(|why| change.fault(source, why))?.into();
            agents[side].check_on(scenario, side).map_err(|why| change.fault(source, why))?;
            texts += &text;
        }
        Ok(texts)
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
        taken: &mut Taken<'a>,
    ) -> Result<[Entrant; 2], Error> {
        let (source, folder) = (self.source, self.folder.unwrap_or(Path::new("")));
        let mut entrants =
            Side::BOTH.map(|_| "doctrine".parse::<Entrant>().unwrap_or_else(|_| Entrant::new("")));
        let read = |&(path, change): &(_, &'a Change)| {
            Ok((side_of(scenario, path).map_err(|why| change.fault(source, why))?, change))
        };
        let mut changes = changes.iter().map(read).collect::<Result<Vec<_>, Error>>()?;
        // An agent is named before its settings are changed.
        changes.sort_by_key(|((_, setting), _)| setting.is_some());
        for ((side, setting), change) in changes {
            let (number, so_far) = ((side as usize).to_string(), entrants[side].name());
            let (name, mut places) = match setting {
                None => (change.name(source)?.to_owned(), vec![vec!["agents".into(), number]]),
                Some(_) if entrants[side].bot_limits().is_some() => {
                    return Err(
                        change.fault(source, "a bot has no settings; vary its whole command")
                    );
                }
                Some(key) => {
                    let joint = if so_far.contains(':') { ',' } else { ':' };
                    let value = change
                        .value
                        .as_str()
                        .map_or_else(|| change.value.to_string(), String::from);
                    (
                        format!("{so_far}{joint}{key}={value}"),
                        vec![vec!["settings".into(), number, names::fold(key)]],
                    )
                }
            };
            let parse = || Entrant::read_in(&name, folder).map_err(|why| change.fault(source, why));
            entrants[side] = once(&mut self.entrants, &name, parse)?;
            entrants[side].check_on(scenario, side).map_err(|why| change.fault(source, why))?;
            // An agent that names its doctrine outranks the one that the scenario names.
            if setting.is_none() && name.starts_with("doctrine:") {
                places.push(place_in(side, &["doctrine"]));
            }
            taken.add(source, places, change)?;
        }
        Ok(entrants)
    }
}
