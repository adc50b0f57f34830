//! A named way of making agents: a built-in one, an external bot, or a researcher's own.

use crate::EntrantError;
use crate::bot::{Bot, Limits, Program};
use crate::fingerprint::{Fingerprint, PLAN, hash, hash_file};
use sandtable_agents::{Agent, Spec};
use sandtable_engine::{Digest, RuleSet, Scenario, Side, Wargame};
use std::any::Any;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

type Maker<G> = Box<dyn Fn(&G, Side) -> Box<dyn Agent<G>> + Send + Sync>;

/// A competitor in a tournament. Parse one from an agent's name, `exec:COMMAND` included, or make
/// one with [`new`](Self::new) and [`playing`](Self::playing).
#[derive(Clone)]
pub struct Entrant {
    name: String,
    built_in: Option<Spec>,
    program: Option<Program>,
    /// A `Maker<G>` for each rule set that it plays.
    makers: Vec<Arc<dyn Any + Send + Sync>>,
    /// What it was said to be [made of](Self::made_of).
    parts: Fingerprint,
}

impl Entrant {
    /// An entrant that plays nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        let (built_in, program, makers, parts) = Default::default();
        Self { name: name.into(), built_in, program, makers, parts }
    }

    /// Reads a name that is in a file in `folder`. A plan is looked for there first.
    pub fn read_in(name: &str, folder: &Path) -> Result<Self, EntrantError> {
        let (kind, command) = name.split_once(':').unwrap_or((name, ""));
        if !kind.trim().eq_ignore_ascii_case("exec") {
            return Ok(Spec::read_in(name, folder)?.into());
        }
        let program = Program::parse(command).map_err(EntrantError::Command)?;
        Ok(Self { program: Some(program), ..Self::new(name.trim()) })
    }

    /// Plays the rule set `G` with whatever `make` returns. It is called for every game, with the
    /// game at its start, when nothing is secret, and the side to be played.
    pub fn playing<G: Wargame, A: Agent<G> + 'static>(
        mut self,
        make: impl Fn(&G, Side) -> A + Send + Sync + 'static,
    ) -> Self {
        let maker: Maker<G> = Box::new(move |start, side| Box::new(make(start, side)));
        self.makers.insert(0, Arc::new(maker));
        self
    }

    /// Names one thing that decides its play, such as its weights. A stored tournament is neither
    /// resumed nor merged once the `contents` of that `part` are different.
    pub fn made_of(mut self, part: impl Into<String>, contents: impl AsRef<[u8]>) -> Self {
        self.parts.0.insert(part.into(), hash(contents.as_ref()).unwrap_or_default());
        self
    }

    /// The same entrant under another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets the time limits, if it is an external bot.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.program.iter_mut().for_each(|program| program.limits = limits);
        self
    }

    /// Bounds its thinking about one decision, if it is a built-in search. See [`Spec::within`].
    pub fn within(self, most: Duration) -> Self {
        Self { built_in: self.built_in.map(|spec| spec.within(most)), ..self }
    }

    /// See [`Spec::on_both_sides`].
    pub(crate) fn on_both_sides(self) -> Self {
        Self { built_in: self.built_in.map(Spec::on_both_sides), ..self }
    }

    /// See [`Spec::caveat`].
    pub(crate) fn caveat(&self, scenario: &Scenario) -> Option<String> {
        self.built_in.as_ref()?.caveat(scenario)
    }

    /// Whether its games are far slower than a doctrine's: it searches, or is a bot.
    pub(crate) fn is_slow(&self) -> bool {
        self.built_in.as_ref().is_none_or(Spec::searches)
    }

    /// See [`Spec::plan_text`].
    pub(crate) fn plan_text(&self) -> Option<&str> {
        self.built_in.as_ref()?.plan_text()
    }

    /// Its name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its time limits, if it is an external bot.
    pub fn bot_limits(&self) -> Option<Limits> {
        self.program.as_ref().map(|program| program.limits)
    }

    /// A hash of its own model, if it has one.
    pub(crate) fn model_digest(&self) -> Option<Digest> {
        self.built_in.as_ref()?.model_digest()
    }

    /// The files that its command names, if it is an external bot.
    pub(crate) fn files(&self) -> BTreeMap<String, PathBuf> {
        self.program.as_ref().map(Program::files).unwrap_or_default()
    }

    /// Those files as they are now, and the parts that it is made of.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let files = self.files().into_iter();
        let files = files.filter_map(|(name, path)| Some((name, hash_file(&path)?)));
        let plan = self.built_in.as_ref().and_then(Spec::plan_digest).map(|it| (PLAN.into(), it));
        Fingerprint(files.chain(plan).chain(self.parts.0.clone()).collect())
    }

    /// Finds out whether its command can be started, if it has one.
    pub fn check(&self) -> Result<(), EntrantError> {
        self.program.as_ref().map_or(Ok(()), Program::can_start)
    }

    /// The same, and whether it has a model for the rule set called `rules`, if it needs one.
    pub fn check_for(&self, rules: &str) -> Result<(), EntrantError> {
        self.built_in.as_ref().map_or(Ok(()), |spec| spec.check(rules))?;
        self.check()
    }

    /// The same for one side of a scenario, which its plan must fit if it has one.
    pub fn check_on(&self, scenario: &Scenario, side: Side) -> Result<(), EntrantError> {
        self.built_in.as_ref().map_or(Ok(()), |spec| spec.check_on(scenario, side))?;
        self.check()
    }

    /// A fresh agent for one game. This starts a bot's process.
    pub fn enlist<G: RuleSet>(
        &self,
        start: &G,
        side: Side,
    ) -> Result<Box<dyn Agent<G>>, EntrantError> {
        let own = self.makers.iter().find_map(|maker| maker.downcast_ref::<Maker<G>>());
        match (own, &self.built_in, &self.program) {
            (Some(make), ..) => Ok(make(start, side)),
            (_, Some(spec), _) => {
                spec.check(start.rules().name)?;
                let planned = spec.plan_text().and_then(|_| Scenario::of(start));
                planned.iter().try_for_each(|scenario| spec.check_on(scenario, side))?;
                Ok(spec.agent(start, side))
            }
            (.., Some(program)) => Ok(Box::new(Bot::new(program, start, side)?)),
            _ => Err(EntrantError::CannotPlay(self.name.clone(), start.rules().name)),
        }
    }
}

impl From<Spec> for Entrant {
    fn from(spec: Spec) -> Self {
        Self { built_in: Some(spec.clone()), ..Self::new(spec.to_string()) }
    }
}

impl FromStr for Entrant {
    type Err = EntrantError;

    fn from_str(name: &str) -> Result<Self, EntrantError> {
        Self::read_in(name, Path::new(""))
    }
}
