//! A named way of making agents: a built-in one, or a researcher's own.

use sandtable_agents::{Agent, Spec, SpecError};
use sandtable_engine::{Side, Wargame};
use std::any::Any;
use std::str::FromStr;
use std::sync::Arc;

type Maker<G> = Box<dyn Fn(&G, Side) -> Box<dyn Agent<G>> + Send + Sync>;

/// A competitor in a tournament. Parse one from a built-in agent's name, or make one with
/// [`new`](Self::new) and [`playing`](Self::playing).
#[derive(Clone)]
pub struct Entrant {
    name: String,
    built_in: Option<Spec>,
    /// A `Maker<G>` for each rule set that it plays.
    makers: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Entrant {
    /// An entrant that plays nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), built_in: None, makers: Vec::new() }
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

    /// Its name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A fresh agent, if it plays this rule set.
    pub(crate) fn agent<G: Wargame>(&self, start: &G, side: Side) -> Option<Box<dyn Agent<G>>> {
        let own = self.makers.iter().find_map(|maker| maker.downcast_ref::<Maker<G>>());
        own.map(|make| make(start, side))
            .or_else(|| Some(self.built_in.as_ref()?.agent(start, side)))
    }
}

impl From<Spec> for Entrant {
    fn from(spec: Spec) -> Self {
        Self { name: spec.to_string(), built_in: Some(spec), makers: Vec::new() }
    }
}

impl FromStr for Entrant {
    type Err = SpecError;

    fn from_str(name: &str) -> Result<Self, SpecError> {
        name.parse::<Spec>().map(Self::from)
    }
}
