//! A side's best plans: against one agent, or against the enemy's best replies.
//!
//! The second is a double oracle (McMahan and others, 2003). Each side has a list of plans. The table of plan
//! against plan gives each its best mix, and each then searches for a reply to the other's, until neither gains.
//! Every game is one that `plan:FILE` would play, and every figure comes from seeds that chose nothing.

mod field;
mod finals;
mod oracle;
mod reply;

use crate::Entrant;
use crate::stats::Mean;
use sandtable_engine::plan::Plan;
use sandtable_engine::{Error, RuleSet, Scenario, Side, Visitor};
use serde::Serialize;

/// What to search for.
#[derive(Clone)]
#[non_exhaustive]
pub struct Search {
    /// Whose plans.
    pub side: Side,
    /// The enemy, if it is not to be the best plans that can be found for him.
    pub against: Option<Entrant>,
    /// The games of one search for a reply. The whole takes up to twenty times as many.
    pub games: u32,
    /// The seed of the ideas and the dice.
    pub seed: u64,
}

/// A plan that was found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// What it is called.
    pub name: String,
    /// Who does what.
    pub summary: String,
    /// Its score against the enemy's best mix, or against the agent.
    pub score: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Its part in the best mix.
    pub share: f64,
    /// The plan.
    #[serde(skip)]
    pub plan: Plan,
}

/// What a search found. Each score is that of the side whose plan it is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The side's plans, the best first.
    pub plans: Vec<Found>,
    /// The enemy's, unless he was an agent.
    pub replies: Vec<Found>,
    /// The side's score with each plan, against each reply or the agent.
    pub table: Vec<Vec<Mean>>,
    /// Its score with the mix.
    pub value: Mean,
    /// The best answer to the mix that one more search found. Its score is the enemy's.
    pub exploit: Found,
    /// What that answer takes off the mix's score. A longer search might find a better one.
    pub exploitability: Mean,
    /// The rounds of replies.
    pub rounds: u32,
    /// Whether they ended because neither side gained.
    pub settled: bool,
    /// All the games that were played.
    pub games: u64,
}

impl Search {
    /// For a side, against the best replies.
    pub fn new(side: Side) -> Self {
        Self { side, against: None, games: 2000, seed: 1 }
    }

    /// Searches on all cores, and calls `on_game` as each game ends. One seed gives one result.
    pub fn run(&self, scenario: &Scenario, on_game: impl Fn() + Sync) -> Result<Findings, Error> {
        if let Some(enemy) = &self.against {
            enemy.check_on(scenario, !self.side).map_err(|why| Error::Invalid(why.to_string()))?;
        }
        scenario.visit(Run(self, &on_game))
    }
}

struct Run<'a>(&'a Search, &'a (dyn Fn() + Sync));

impl Visitor for Run<'_> {
    type Output = Result<Findings, Error>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let no_table =
            || Error::Invalid(format!("{} has no troops to follow a plan", start.board().name));
        let battle = field::Battle::new(start, self.1).ok_or_else(no_table)?;
        oracle::search(&battle, self.0)
    }
}
