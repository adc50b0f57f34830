//! Agents by name: `name` or `name:key=value,key=value`.

use crate::Agent;
use crate::commander::{Commander, Follower, Thought};
use crate::doctrine::{BUILT_IN, Doctrine, Style};
use crate::greedy::Greedy;
use crate::mcts::Effort;
use crate::network::{Model, ModelError, Network};
use crate::policy::Policy;
use crate::random::Random;
use crate::search::Budget;
use crate::stand::Stand;
use sandtable_engine::names::{self, UnknownName};
use sandtable_engine::{
    Digest, Game, Menu, Rng, RuleSet, Scenario, Side, View, Visitor, printable,
};
use std::any::Any;
use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

/// A bare `mcts`.
const USUAL: Effort = Effort::new(Budget::Simulations(256));
/// The simulations of `mcts:level=1` to `5`. One is too few to search with, and level 1 is hasty too.
const LEVELS: [u32; 5] = [1, 1, 8, 96, 1024];
/// Each name of a method, and whether it is plain UCT. The other is sequential halving.
const METHODS: [(&str, bool); 3] = [("halving", false), ("race", false), ("uct", true)];
const MOST_SIMS: u32 = 100_000_000;
const MOST_MS: u32 = 3_600_000;
const MOST_THREADS: u32 = 1024;
const MOST_MEGABYTES: u32 = 65_536;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Random,
    Greedy,
    Stand,
    Doctrine(Option<&'static Style>),
    Mcts(Effort),
    Policy,
    Zero(Effort),
    Commander(Thought),
}

pub(crate) const KINDS: [(&str, Kind, &str); 8] = [
    (
        "commander",
        Kind::Commander(Thought::USUAL),
        "Studies the ground, plans, and searches within its plan: the strongest.",
    ),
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
    ("policy", Kind::Policy, "The trained network alone, with no search. Also policy:model=FILE."),
    (
        "zero",
        Kind::Zero(USUAL),
        "Search guided by the network: the strongest. It takes the settings of mcts and policy.",
    ),
];

/// A built-in agent with its settings, read from a name such as `mcts:sims=64`.
#[derive(Clone, Debug)]
pub struct Spec {
    name: String,
    kind: Kind,
    /// Its own model, in place of the shipped one.
    model: Option<Arc<Model>>,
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
    /// A model that cannot be read, or is not for the game.
    #[error("{0}")]
    Model(String),
}

/// An agent that has been entered in a game that it cannot play.
struct Unfit(SpecError);

impl<G: Game> Agent<G> for Unfit {
    fn choose(&mut self, _: View<G>, menu: &Menu<G::Order>, _: &mut Rng) -> G::Order {
        menu[0].order
    }

    fn fault(&self) -> Option<String> {
        Some(self.0.to_string())
    }
}

impl Spec {
    /// The same agent, thinking for no longer than `most` about any decision. Its games repeat only
    /// while it never runs out of time.
    pub fn within(mut self, most: Duration) -> Self {
        if let Kind::Mcts(effort) | Kind::Zero(effort) = &mut self.kind {
            effort.budget = effort.budget.within(most);
        }
        self
    }

    /// The same agent with another model, if it has a network.
    #[doc(hidden)]
    pub fn with_model(self, model: Arc<Model>) -> Self {
        Self { model: Some(model), ..self }
    }

    /// Whether it searches, so that one decision may take a long time.
    pub fn searches(&self) -> bool {
        matches!(self.kind, Kind::Mcts(_) | Kind::Zero(_) | Kind::Commander(_))
    }

    /// A hash of its own model, if it has one. Its name tells only where that was found.
    pub fn model_digest(&self) -> Option<Digest> {
        let (bytes, mut digest) = (self.model.as_ref()?.to_bytes(), Digest::default());
        bytes.into_iter().for_each(|byte| digest.add(byte.into()));
        Some(digest)
    }

    /// Finds out whether it can play the rule set called `rules`.
    pub fn check(&self, rules: &str) -> Result<(), SpecError> {
        match self.kind {
            Kind::Policy | Kind::Zero(_) => self.model(rules).map(drop),
            _ => Ok(()),
        }
    }

    fn model(&self, rules: &str) -> Result<Arc<Model>, SpecError> {
        let why = match self.model.clone().or_else(|| Model::shipped(rules)) {
            Some(model) if model.rules() == rules => return Ok(model),
            Some(model) => format!("its model was trained for `{}`", printable(model.rules())),
            None => "there is no network for that".into(),
        };
        Err(SpecError::Model(format!("`{self}` cannot play `{rules}`: {why}")))
    }

    /// An agent to play `side` in a game that begins at `start`. If [`check`](Self::check) refuses
    /// the rule set, the agent forfeits at its first decision. So it does if the rule set is not one
    /// that comes with Sandtable: use [`build`](Self::build) for those.
    pub fn agent<G: RuleSet>(&self, start: &G, side: Side) -> Box<dyn Agent<G>> {
        let made = Scenario::of(start).and_then(|game| self.any_agent(&game, side).downcast().ok());
        let unknown = || {
            SpecError::Model(format!(
                "`{}` is not a registered rule set; use `Spec::build`",
                G::NAME
            ))
        };
        made.map_or_else(|| Box::new(Unfit(unknown())) as _, |agent| *agent)
    }

    /// This is not generic, so the agents are compiled once, and not in each crate that uses them.
    #[inline(never)]
    fn any_agent(&self, scenario: &Scenario, side: Side) -> Box<dyn Any> {
        struct Make<'a>(&'a Spec, Side);

        impl Visitor for Make<'_> {
            type Output = Box<dyn Any>;

            fn visit<G: RuleSet>(self, start: &G) -> Box<dyn Any> {
                Box::new(self.0.build(start, self.1))
            }
        }

        scenario.visit(Make(self, side))
    }

    /// As [`agent`](Self::agent), for any rule set, such as one of your own. The agents are then
    /// compiled for it in the crate that calls this.
    pub fn build<G: RuleSet>(&self, start: &G, side: Side) -> Box<dyn Agent<G>> {
        match self.kind {
            Kind::Random => Box::new(Random),
            Kind::Stand => Box::new(Stand),
            Kind::Doctrine(style) if G::TABLETOP => {
                let (view, doctrine) =
                    (start.view(side), Doctrine::of_side(start.view(side), style));
                match style.and_then(|style| style.shape).filter(|_| view.mission().is_none()) {
                    Some(shape) => Box::new(Follower::of_doctrine(view, doctrine, shape)),
                    None => Box::new(doctrine),
                }
            }
            Kind::Commander(thought) if G::TABLETOP => {
                Box::new(Commander::new(start.view(side), thought, None))
            }
            // With no table there is no ground to study.
            Kind::Commander(_) => USUAL.agent(start),
            // The rule of thumb in a game with no table is its immediate gain.
            Kind::Greedy | Kind::Doctrine(_) => Box::new(Greedy::default()),
            Kind::Mcts(effort) => effort.agent(start),
            Kind::Policy | Kind::Zero(_) => match (self.network(start), self.kind) {
                (Ok(network), Kind::Zero(effort)) if G::TABLETOP => effort.advised(start, network),
                (Ok(network), _) => Box::new(Policy::new(network)),
                (Err(why), _) => Box::new(Unfit(why)),
            },
        }
    }

    fn network<G: RuleSet>(&self, start: &G) -> Result<Network<G>, SpecError> {
        let model = self.model(G::NAME)?;
        let network = G::TABLETOP.then(|| Network::new(model, start));
        network.ok_or_else(|| SpecError::Model("a network plays only battles".into()))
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
        let mut model = None;
        let kind = match (kind, settings) {
            (_, None) => kind,
            (Kind::Doctrine(_), Some(name)) => Kind::Doctrine(Some(style(name)?)),
            (Kind::Commander(_), Some(level)) => {
                Kind::Commander(Thought::level(level[6..].parse().unwrap()))
            }
            (Kind::Mcts(_), Some(settings)) => {
                Kind::Mcts(read("mcts", settings, &SETTINGS[..6])?.0)
            }
            (Kind::Policy, Some(settings)) => {
                model = read("policy", settings, &SETTINGS[6..])?.1;
                Kind::Policy
            }
            (Kind::Zero(_), Some(settings)) => {
                let effort;
                (effort, model) = read("zero", settings, &SETTINGS)?;
                if effort.uct {
                    return Err(SpecError::Setting(
                        "plain UCT has no use for a network; use `mcts:method=uct`".into(),
                    ));
                }
                Kind::Zero(effort)
            }
            _ => {
                return Err(SpecError::Setting(format!(
                    "the agent `{}` has no settings",
                    name.trim()
                )));
            }
        };
        Ok(Self { name: text.trim().to_owned(), kind, model })
    }
}

/// The name as it was given.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

fn style(name: &str) -> Result<&'static Style, UnknownName> {
    names::find("doctrine", name, BUILT_IN.styles.iter().map(|style| (&style.name, style)))
}

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Sims,
    Ms,
    Level,
    Threads,
    Megabytes,
    Method,
    Model,
}

const SETTINGS: [(&str, Setting); 7] = [
    ("sims", Setting::Sims),
    ("ms", Setting::Ms),
    ("level", Setting::Level),
    ("threads", Setting::Threads),
    ("mb", Setting::Megabytes),
    ("method", Setting::Method),
    ("model", Setting::Model),
];

/// Reads the settings of `agent`, which takes those that are `known`.
fn read(
    agent: &str,
    settings: &str,
    known: &[(&str, Setting)],
) -> Result<(Effort, Option<Arc<Model>>), SpecError> {
    let fault = |why: &str| SpecError::Setting(why.into());
    let (mut effort, mut model, mut given) = (USUAL, None, Vec::new());
    for setting in split(settings) {
        let example = if agent == "policy" { "model=FILE" } else { "sims=256" };
        let usage = || fault(&format!("write a setting as key=value, such as `{agent}:{example}`"));
        let (key, value) = setting.split_once('=').ok_or_else(usage)?;
        let (key, setting) = (key.trim(), names::find("setting", key, known.iter().copied())?);
        let up_to = |most: u32| {
            let number = value.trim().parse().ok().filter(|number| (1..=most).contains(number));
            number.ok_or_else(|| fault(&format!("`{key}` must be a whole number from 1 to {most}")))
        };
        let is_budget = |setting| matches!(setting, Setting::Sims | Setting::Ms | Setting::Level);
        if is_budget(setting) && given.iter().copied().any(is_budget) {
            return Err(fault(&format!("give {agent} just one of `sims`, `ms` and `level`")));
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
                effort.uct = names::find("method", value, METHODS)?;
            }
            Setting::Model if value.trim().is_empty() => return Err(fault("`model` needs a file")),
            Setting::Model => {
                let named = |error: ModelError| SpecError::Model(error.to_string());
                model = Some(Arc::new(Model::load(Path::new(value.trim())).map_err(named)?));
            }
        }
        given.push(setting);
    }
    Ok((effort, model))
}

/// The settings between commas. A model's path may have commas of its own.
fn split(settings: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for part in settings.split(',') {
        let is_path = |last: &&mut String| last.trim_start().to_lowercase().starts_with("model");
        match parts.last_mut().filter(is_path) {
            Some(path) if !part.contains('=') => *path += &format!(",{part}"),
            _ => parts.push(part.into()),
        }
    }
    parts
}
