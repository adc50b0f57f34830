//! The built-in agents with their settings, and making one for a game.

mod name;
mod plans;
mod settings;

use crate::Agent;
use crate::commander::{Commander, Follower, Thought};
use crate::doctrine::{Doctrine, Style};
use crate::greedy::Greedy;
use crate::mcts::Effort;
use crate::network::{Model, Network};
use crate::policy::Policy;
use crate::random::Random;
use crate::stand::Stand;
use sandtable_engine::names::UnknownName;
use sandtable_engine::{
    Digest, Edition, Error, Game, Menu, Rng, RuleSet, Scenario, Side, Source, View, Visitor,
    is_rule_set, printable,
};
use settings::USUAL;
use std::any::Any;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Gives the text of a plan's file.
type Open<'a> = &'a dyn Fn(&Path) -> Result<Source, Error>;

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
    Plan,
}

pub(crate) const KINDS: [(&str, Kind, &str); 8] = [
    (
        "commander",
        Kind::Commander(Thought::USUAL),
        "Studies the ground, plans, and searches within its plan: the usual opponent. Also commander:level=1..5, commander:games=N, commander:ms=N, commander:network=off and commander:plan=FILE; plan:FILE follows a plan with no search.",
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
        "The strongest doctrine known for the side's troops and task. Also doctrine:NAME,TERM=X.",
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
        "Search guided by the network. It takes the settings of mcts and policy.",
    ),
];

/// A built-in agent with its settings, read from a name such as `mcts:sims=64`.
#[derive(Clone, Debug)]
pub struct Spec {
    name: String,
    kind: Kind,
    /// Its own model, in place of the shipped one.
    model: Option<Arc<Model>>,
    /// The file of the plan that it is to keep to.
    plan: Option<Arc<Source>>,
    /// A doctrine's changed weights, by the places of their roles and terms.
    weights: Vec<([usize; 2], f32)>,
    /// See [`Self::on_both_sides`].
    both_sides: bool,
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
    /// A plan that cannot be read, or is not for the side and the battle.
    #[error("{0}")]
    Plan(String),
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
        match &mut self.kind {
            Kind::Mcts(effort) | Kind::Zero(effort) => effort.budget = effort.budget.within(most),
            Kind::Commander(thought) => thought.time = Some(thought.time.unwrap_or(most).min(most)),
            _ => {}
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

    /// Whether reading this name would open a model's file.
    pub fn names_a_model(name: &str) -> bool {
        name.split_once(':').is_some_and(|(_, given)| settings::has_model(given))
    }

    /// Whether it makes plans, so that it thinks long at the start of a turn, and little in the rest.
    pub fn plans(&self) -> bool {
        matches!(self.kind, Kind::Commander(_))
    }

    /// A hash of its own model, if it has one. Its name tells only where that was found.
    pub fn model_digest(&self) -> Option<Digest> {
        self.model.as_deref().map(Model::digest)
    }

    /// Finds out whether it can play the rule set called `rules`.
    pub fn check(&self, rules: &str) -> Result<(), SpecError> {
        match self.kind {
            Kind::Policy | Kind::Zero(_) => self.model(rules).map(drop),
            Kind::Commander(_) if self.model.is_some() => self.model(rules).map(drop),
            _ => Ok(()),
        }
    }

    fn model(&self, rules: &str) -> Result<Arc<Model>, SpecError> {
        let model = self.model.clone().unwrap_or_else(Model::shipped);
        let why = if Edition::named(rules).is_ok() && !is_rule_set(rules) {
            "there is no network for that".into()
        } else if model.plays(rules) {
            return Ok(model);
        } else {
            format!("its model was trained for `{}`", printable(model.rules()))
        };
        Err(SpecError::Model(format!("`{self}` cannot play `{rules}`: {why}")))
    }

    /// An agent to play `side` in a game that begins at `start`. If [`check_on`](Self::check_on)
    /// refuses it, the agent forfeits at its first decision. So it does if the rule set is not one
    /// that comes with Sandtable: use [`build`](Self::build) for those.
    pub fn agent<G: RuleSet>(&self, start: &G, side: Side) -> Box<dyn Agent<G>> {
        let made = Scenario::of(start).and_then(|game| self.any_agent(&game, side).downcast().ok());
        let unknown = || {
            SpecError::Model(format!(
                "`{}` is not a registered rule set; use `Spec::build`",
                start.rules().name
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
        let plan = match self.plan(start, side) {
            Ok(plan) => plan,
            Err(why) => return Box::new(Unfit(why)),
        };
        let view = start.view(side);
        match (self.kind, plan) {
            (Kind::Random, _) => Box::new(Random),
            (Kind::Stand, _) => Box::new(Stand),
            (Kind::Doctrine(style), _) if G::TABLETOP => {
                let named = view.board().sides[side].doctrine.doctrine;
                let style = style.or_else(|| name::style(named?).ok());
                let mut doctrine = Doctrine::of_side(view, style);
                self.weights.iter().for_each(|&(place, weight)| doctrine.reweigh(place, weight));
                Self::doctrine(view, style, doctrine)
            }
            (Kind::Plan, Some(plan)) if G::TABLETOP => Box::new(Follower::new(view, |_| plan)),
            (Kind::Plan, None) if G::TABLETOP => Box::new(Doctrine::of_side(view, None)),
            (Kind::Commander(thought), plan) if G::TABLETOP => {
                match self.check(start.rules().name) {
                    Ok(()) => Box::new(Commander::new(view, thought, plan, self.model.clone())),
                    Err(why) => Box::new(Unfit(why)),
                }
            }
            // With no table there is no ground to study.
            (Kind::Commander(_), _) => USUAL.agent(start),
            // The rule of thumb in a game with no table is its immediate gain.
            (Kind::Greedy | Kind::Doctrine(_) | Kind::Plan, _) => Box::new(Greedy::default()),
            (Kind::Mcts(effort), _) => effort.agent(start),
            (Kind::Policy | Kind::Zero(_), _) => match (self.network(start), self.kind) {
                (Ok(network), Kind::Zero(effort)) if G::TABLETOP => effort.advised(start, network),
                (Ok(network), _) => Box::new(Policy::new(network)),
                (Err(why), _) => Box::new(Unfit(why)),
            },
        }
    }

    /// A doctrine, with the plan of its style if that has one.
    pub(crate) fn doctrine<G: RuleSet>(
        view: View<G>,
        style: Option<&Style>,
        doctrine: Doctrine,
    ) -> Box<dyn Agent<G>> {
        match style.and_then(|style| style.shape).filter(|_| view.mission().is_none()) {
            Some(shape) => Box::new(Follower::of_doctrine(view, doctrine, shape)),
            None => Box::new(doctrine),
        }
    }

    fn network<G: RuleSet>(&self, start: &G) -> Result<Network<G>, SpecError> {
        let model = self.model(start.rules().name)?;
        let network = G::TABLETOP.then(|| Network::new(model, start));
        network.ok_or_else(|| SpecError::Model("a network plays only battles".into()))
    }
}
