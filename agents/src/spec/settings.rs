//! What follows the colon in an agent's name.

use super::{Open, SpecError};
use crate::commander::Thought;
use crate::mcts::Effort;
use crate::network::{Model, ModelError, Uses};
use crate::search::Budget;
use sandtable_engine::{DoctrineSettings, Source, names};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// A bare `mcts`.
pub(super) const USUAL: Effort = Effort::new(Budget::Simulations(256));
/// The simulations of `mcts:level=1` to `5`. One is too few to search with, and level 1 is hasty too.
const LEVELS: [u32; 5] = [1, 1, 8, 96, 1024];
/// Each name of a method, and whether it is plain UCT. The other is sequential halving.
const METHODS: [(&str, bool); 3] = [("halving", false), ("race", false), ("uct", true)];
const MOST_SIMS: u32 = 100_000_000;
const MOST_GAMES: u32 = 10_000_000;
const MOST_MS: u32 = 3_600_000;
const MOST_THREADS: u32 = 1024;
const MOST_MEGABYTES: u32 = 65_536;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Sims,
    Games,
    Ms,
    Level,
    Threads,
    Megabytes,
    Method,
    Model,
    Network,
    Plan,
}

impl Key {
    fn is_budget(self) -> bool {
        matches!(self, Self::Sims | Self::Games | Self::Ms | Self::Level)
    }

    /// The greatest value of one that is a number.
    fn most(self) -> Option<u32> {
        match self {
            Self::Sims => Some(MOST_SIMS),
            Self::Games => Some(MOST_GAMES),
            Self::Ms => Some(MOST_MS),
            Self::Level => Some(LEVELS.len() as u32),
            Self::Threads => Some(MOST_THREADS),
            Self::Megabytes => Some(MOST_MEGABYTES),
            Self::Method | Self::Model | Self::Network | Self::Plan => None,
        }
    }
}

pub(super) const OF_ZERO: &[(&str, Key)] = &[
    ("sims", Key::Sims),
    ("ms", Key::Ms),
    ("level", Key::Level),
    ("threads", Key::Threads),
    ("mb", Key::Megabytes),
    ("method", Key::Method),
    ("model", Key::Model),
];
pub(super) const OF_MCTS: &[(&str, Key)] = OF_ZERO.split_at(6).0;
pub(super) const OF_POLICY: &[(&str, Key)] = OF_ZERO.split_at(6).1;
pub(super) const OF_COMMANDER: &[(&str, Key)] = &[
    ("games", Key::Games),
    ("ms", Key::Ms),
    ("level", Key::Level),
    ("threads", Key::Threads),
    ("plan", Key::Plan),
    ("model", Key::Model),
    ("network", Key::Network),
];

fn fault(why: impl Into<String>) -> SpecError {
    SpecError::Setting(why.into())
}

/// An agent's settings. No key is there twice, and each number is in its range.
pub(super) struct Settings(Vec<(Key, String)>);

impl Settings {
    /// Reads the settings of `agent`, which takes those that are `known`.
    pub(super) fn read(agent: &str, text: &str, known: &[(&str, Key)]) -> Result<Self, SpecError> {
        let mut given: Vec<(Key, String)> = Vec::new();
        for setting in split(text) {
            let example = match known[0].1 {
                Key::Model => "model=FILE",
                Key::Games => "level=3",
                _ => "sims=256",
            };
            let usage =
                || fault(format!("write a setting as key=value, such as `{agent}:{example}`"));
            let (name, value) = setting.split_once('=').ok_or_else(usage)?;
            let key = names::find("setting", name, known.iter().copied())?;
            let (name, value) = (name.trim(), value.trim());
            if key.is_budget() && given.iter().any(|(other, _)| other.is_budget()) {
                let first = known[0].0;
                return Err(fault(format!("give {agent} just one of `{first}`, `ms` and `level`")));
            } else if given.iter().any(|(other, _)| *other == key) {
                return Err(fault(format!("`{name}` is given twice")));
            }
            match key.most() {
                Some(most) if !value.parse().is_ok_and(|it| (1..=most).contains(&it)) => {
                    return Err(fault(format!("`{name}` must be a whole number from 1 to {most}")));
                }
                None if matches!(key, Key::Model | Key::Plan) && value.is_empty() => {
                    return Err(fault(format!("`{name}` needs a file")));
                }
                _ => given.push((key, value.into())),
            }
        }
        Ok(Self(given))
    }

    fn text(&self, key: Key) -> Option<&str> {
        self.0.iter().find(|(given, _)| *given == key).map(|(_, value)| &**value)
    }

    fn number(&self, key: Key) -> Option<u32> {
        self.text(key)?.parse().ok()
    }

    fn time(&self) -> Option<Duration> {
        self.number(Key::Ms).map(|ms| Duration::from_millis(ms.into()))
    }

    fn threads(&self) -> Option<usize> {
        self.number(Key::Threads).map(|threads| threads as usize)
    }

    pub(super) fn effort(&self) -> Result<Effort, SpecError> {
        let (mut effort, level) = (USUAL, self.number(Key::Level));
        let simulations = self.number(Key::Sims).or(level.map(|level| LEVELS[level as usize - 1]));
        let budget = simulations.map(Budget::Simulations).or(self.time().map(Budget::Time));
        effort.budget = budget.unwrap_or(effort.budget);
        effort.hasty = level == Some(1);
        effort.threads = self.threads().or(level.map(|_| usize::MAX)).unwrap_or(effort.threads);
        effort.megabytes = self.number(Key::Megabytes).map_or(effort.megabytes, |mb| mb as usize);
        if let Some(method) = self.text(Key::Method) {
            effort.uct = names::find("method", method, METHODS)?;
        }
        Ok(effort)
    }

    pub(super) fn thought(&self) -> Result<Thought, SpecError> {
        let (games, time) = (self.number(Key::Games), self.time());
        let thought = match self.number(Key::Level) {
            Some(level) => Thought::level(level as u8),
            None if games.is_none() && time.is_none() => Thought::USUAL,
            None => Thought { games, time, level: None, threads: 1, ..Thought::USUAL },
        };
        let uses = self.text(Key::Network).map_or(Ok(thought.uses), Uses::read)?;
        if self.text(Key::Model).is_some() && uses == Uses::NONE {
            return Err(fault("with `network=off` it has no use for a `model`"));
        }
        Ok(Thought { threads: self.threads().unwrap_or(thought.threads), uses, ..thought })
    }

    pub(super) fn model(&self) -> Result<Option<Arc<Model>>, SpecError> {
        let named = |error: ModelError| SpecError::Model(error.to_string());
        let load = |path: &str| Model::load(Path::new(path)).map(Arc::new).map_err(named);
        self.text(Key::Model).map(load).transpose()
    }

    pub(super) fn plan(&self, open: Open) -> Result<Option<Arc<Source>>, SpecError> {
        self.text(Key::Plan).map(|path| plan(path, open)).transpose()
    }
}

pub(super) fn plan(path: &str, open: Open) -> Result<Arc<Source>, SpecError> {
    open(Path::new(path)).map(Arc::new).map_err(|error| SpecError::Plan(error.to_string()))
}

/// Whether some settings have one for a model's file.
pub(super) fn has_model(settings: &str) -> bool {
    let is_model = |key: &str| names::find("setting", key.trim(), [("model", ())]).is_ok();
    split(settings).iter().filter_map(|part| part.split('=').next()).any(is_model)
}

/// The settings between commas. A file's path may have commas of its own.
fn split(settings: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for part in settings.split(',') {
        let is_path = |last: &&mut String| {
            ["model", "plan"].iter().any(|key| last.trim_start().to_lowercase().starts_with(key))
        };
        match parts.last_mut().filter(is_path) {
            Some(path) if !part.contains('=') => *path += &format!(",{part}"),
            _ => parts.push(part.into()),
        }
    }
    parts
}

/// A doctrine's new weights, from each `TERM=X` or `ROLE.TERM=X`. One for a role outranks one for all.
pub(super) fn weights<'a>(
    settings: impl Iterator<Item = &'a str>,
) -> Result<Vec<([usize; 2], f32)>, SpecError> {
    let (roles, most) = (DoctrineSettings::ROLES, DoctrineSettings::HEAVIEST);
    let find = |what, name, all: &[&str]| names::find(what, name, all.iter().zip(0..));
    let mut given: Vec<(Option<usize>, usize, f32)> = Vec::new();
    for setting in settings {
        let usage = || fault("write a weight as TERM=X, such as `doctrine:horns,envelop=0.5`");
        let (name, value) = setting.split_once('=').ok_or_else(usage)?;
        let (role, term) = name.split_once('.').map_or((None, name), |(role, it)| (Some(role), it));
        let role = role.map(|role| find("role", role, roles)).transpose()?;
        let (term, name) = (find("weight", term, DoctrineSettings::TERMS)?, name.trim());
        if given.iter().any(|other| (other.0, other.1) == (role, term)) {
            return Err(fault(format!("`{name}` is given twice")));
        }
        let weight = value.trim().parse().ok().filter(|weight| (-most..=most).contains(weight));
        let range = || fault(format!("`{name}` must be a number within ±{most}"));
        given.push((role, term, weight.ok_or_else(range)?));
    }
    given.sort_by_key(|(role, ..)| role.is_some());
    let spread = given.into_iter().flat_map(|(role, term, weight)| {
        let roles = role.map_or(0..roles.len(), |role| role..role + 1);
        roles.map(move |role| ([role, term], weight))
    });
    Ok(spread.collect())
}
