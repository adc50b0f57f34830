//! Agents by name: `name` or `name:key=value,key=value`.

use crate::Agent;
use crate::doctrine::{BUILT_IN, Doctrine, Style};
use crate::greedy::Greedy;
use crate::mcts::Effort;
use crate::random::Random;
use crate::search::Budget;
use crate::stand::Stand;
use sandtable_engine::names::{self, UnknownName};
use sandtable_engine::{RuleSet, Scenario, Side, Visitor, Wargame};
use serde::Serialize;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// A bare `mcts`.
const USUAL: Effort = Effort::new(Budget::Simulations(256));
/// The simulations of `mcts:level=1` to `5`. One is too few to search with, and level 1 is hasty too.
const LEVELS: [u32; 5] = [1, 1, 8, 96, 1024];
const MOST_SIMS: u32 = 100_000_000;
const MOST_MS: u32 = 3_600_000;
const MOST_THREADS: u32 = 1024;
const MOST_MEGABYTES: u32 = 65_536;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Random,
    Greedy,
    Stand,
    Doctrine(Option<&'static Style>),
    Mcts(Effort),
}

const KINDS: [(&str, Kind, &str); 5] = [
    ("random", Kind::Random, "A uniform choice from the menu."),
    (
        "greedy",
        Kind::Greedy,
        "The best expected gain now; with none, it advances on the nearest objective.",
    ),
    (
        "stand",
        Kind::Stand,
        "Never moves or changes formation, and fires where it does most harm. For studies.",
    ),
    (
        "doctrine",
        Kind::Doctrine(None),
        "The strongest doctrine known for the side's troops and task.",
    ),
    (
        "mcts",
        Kind::Mcts(USUAL),
        "Tree search, at most 256 simulations a decision. Also mcts:sims=N, mcts:ms=N and mcts:level=1..5.",
    ),
];

/// A built-in agent with its settings, read from a name such as `mcts:sims=64`.
#[derive(Clone, Debug)]
pub struct Spec {
    name: String,
    kind: Kind,
}

/// Why a name is not an agent.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpecError {
    /// An unknown agent, doctrine or key.
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// A setting that is malformed or out of range.
    #[error("{0}")]
    Setting(String),
}

impl Spec {
    /// The same agent, thinking for no longer than `most` about any decision. Its games repeat only
    /// while it never runs out of time.
    pub fn within(mut self, most: Duration) -> Self {
        if let Kind::Mcts(effort) = &mut self.kind {
            effort.budget = effort.budget.within(most);
        }
        self
    }

    /// An agent to play `side` in a game that begins at `start`.
    pub fn agent<G: Wargame>(&self, start: &G, side: Side) -> Box<dyn Agent<G>> {
        match self.kind {
            Kind::Random => Box::new(Random),
            Kind::Stand => Box::new(Stand),
            Kind::Greedy => Box::new(Greedy::default()),
            // The rule of thumb in each calibration game is its immediate gain.
            Kind::Doctrine(_) if !G::TABLETOP => Box::new(Greedy::default()),
            Kind::Doctrine(style) => {
                Box::new(Doctrine::new(style.unwrap_or_else(|| Style::strongest(start.view(side)))))
            }
            Kind::Mcts(effort) => effort.agent(start, side),
        }
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (name, settings) =
            text.split_once(':').map_or((text, None), |(name, rest)| (name, Some(rest)));
        let kind = names::find("agent", name, KINDS.map(|(name, kind, _)| (name, kind)));
        let kind = kind.map_err(|unknown| match style(name) {
            Ok(style) => SpecError::Setting(format!(
                "`{0}` is a doctrine; did you mean `doctrine:{0}`?",
                style.name
            )),
            Err(_) => unknown.into(),
        })?;
        let kind = match (kind, settings) {
            (_, None) => kind,
            (Kind::Doctrine(_), Some(name)) => Kind::Doctrine(Some(style(name)?)),
            (Kind::Mcts(_), Some(settings)) => Kind::Mcts(effort(settings)?),
            _ => {
                return Err(SpecError::Setting(format!(
                    "the agent `{}` has no settings",
                    name.trim()
                )));
            }
        };
        Ok(Self { name: text.trim().to_owned(), kind })
    }
}

/// The name as it was given.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

fn style(name: &str) -> Result<&'static Style, UnknownName> {
    names::find("doctrine", name, BUILT_IN.iter().map(|style| (&style.name, style)))
}

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Sims,
    Ms,
    Level,
    Threads,
    Megabytes,
    Method,
}

const SETTINGS: [(&str, Setting); 6] = [
    ("sims", Setting::Sims),
    ("ms", Setting::Ms),
    ("level", Setting::Level),
    ("threads", Setting::Threads),
    ("mb", Setting::Megabytes),
    ("method", Setting::Method),
];

fn effort(settings: &str) -> Result<Effort, SpecError> {
    let fault = |why: &str| SpecError::Setting(why.into());
    let (mut effort, mut given) = (USUAL, Vec::new());
    for setting in settings.split(',') {
        let usage = || fault("write a setting as key=value, such as `mcts:sims=256`");
        let (key, value) = setting.split_once('=').ok_or_else(usage)?;
        let (key, setting) = (key.trim(), names::find("setting of mcts", key, SETTINGS)?);
        let up_to = |most: u32| {
            let number = value.trim().parse().ok().filter(|number| (1..=most).contains(number));
            number.ok_or_else(|| fault(&format!("`{key}` must be a whole number from 1 to {most}")))
        };
        let is_budget = |setting| matches!(setting, Setting::Sims | Setting::Ms | Setting::Level);
        if is_budget(setting) && given.iter().copied().any(is_budget) {
            return Err(fault("give mcts just one of `sims`, `ms` and `level`"));
        } else if given.contains(&setting) {
            return Err(fault(&format!("`{key}` is given twice")));
        }
        match setting {
            Setting::Sims => effort.budget = Budget::Simulations(up_to(MOST_SIMS)?),
            Setting::Ms => {
                effort.budget = Budget::Time(Duration::from_millis(up_to(MOST_MS)?.into()))
            }
            Setting::Level => {
                let level = up_to(LEVELS.len() as u32)? as usize;
                (effort.budget, effort.hasty) =
                    (Budget::Simulations(LEVELS[level - 1]), level == 1);
                if !given.contains(&Setting::Threads) {
                    effort.threads = usize::MAX;
                }
            }
            Setting::Threads => effort.threads = up_to(MOST_THREADS)? as usize,
            Setting::Megabytes => effort.megabytes = up_to(MOST_MEGABYTES)? as usize,
            Setting::Method => {
                effort.uct = names::find("method", value, [("race", false), ("uct", true)])?;
            }
        }
        given.push(setting);
    }
    Ok(effort)
}

/// One line of the list of agents.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// A valid name for a [`Spec`].
    pub name: String,
    /// How it plays.
    pub about: String,
    /// The sides of the scenario that it suits, if one was given.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suits: Vec<String>,
}

/// The built-in agents. Given a scenario, it leaves out doctrines that suit neither side.
pub fn catalogue(scenario: Option<&Scenario>) -> Vec<Listing> {
    struct Suited(Option<&'static Style>);

    impl Visitor for Suited {
        type Output = Vec<String>;

        fn visit<G: RuleSet>(self, start: &G) -> Vec<String> {
            let sides = Side::BOTH.into_iter();
            let suited =
                sides.filter(|&side| self.0.is_none_or(|style| style.suits(start.view(side))));
            suited.map(|side| start.board().sides[side].name.clone()).collect()
        }
    }

    let plain = KINDS.map(|(name, _, about)| (name.to_owned(), about, None));
    let doctrines = BUILT_IN
        .iter()
        .map(|style| (format!("doctrine:{}", style.name), &*style.about, Some(style)));
    let listings = plain.into_iter().chain(doctrines).map(|(name, about, style)| Listing {
        name,
        about: about.to_owned(),
        suits: scenario.map_or(Vec::new(), |scenario| scenario.visit(Suited(style))),
    });
    listings.filter(|listing| scenario.is_none() || !listing.suits.is_empty()).collect()
}
