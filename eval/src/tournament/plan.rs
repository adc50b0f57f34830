//! All that decides a tournament's games, and the order of them.
//!
//! Games are numbered round by round. A round is one seed: a pair for each two entrants on each
//! scenario. So a tournament that is cut short is still even, and a shard takes whole rounds.

use super::{Tournament, TournamentError};
use crate::Entrant;
use crate::bot::Limits;
use crate::fingerprint::{Fingerprint, PLAN};
use crate::stats::Sprt;
use sandtable_engine::{
    Digest, RuleSet, Scenario, Source, TableValues, Visitor, derive_seed, printable,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MOST_PAIRINGS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    /// The version of Sandtable, whose agents are part of the result.
    pub(super) version: String,
    pub(super) scenarios: Vec<StoredScenario>,
    pub(super) agents: Vec<String>,
    pub(super) pairs: u32,
    #[serde(with = "as_text")]
    pub(super) seed: u64,
    pub(super) gauntlet: bool,
    pub(super) sprt: Option<Sprt>,
    /// For each agent that is an external bot.
    pub(super) limits: Vec<Option<Limits>>,
    /// The hashes of the models that agents name by their files, which training may overwrite.
    #[serde(default)]
    pub(super) models: Vec<Digest>,
    /// For each agent that has files or other parts. The first release kept none.
    #[serde(default)]
    pub(super) players: BTreeMap<String, Fingerprint>,
}

/// A scenario, whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredScenario {
    pub(super) name: String,
    pub(super) rules: String,
    pub(super) revision: u32,
    pub(super) toml: String,
    pub(super) tables: TableValues,
}

impl StoredScenario {
    /// Whether a side can win it with no more points than its enemy, as when a rescue saves nobody.
    pub(super) fn can_defy_the_points(&self) -> bool {
        struct Ask;

        impl Visitor for Ask {
            type Output = bool;

            fn visit<G: RuleSet>(self, start: &G) -> bool {
                !start.points_decide()
            }
        }

        let source = Source::new(&self.name, &self.toml);
        Scenario::with_tables(&source, Some(&self.tables)).is_ok_and(|loaded| loaded.visit(Ask))
    }
}

/// Neither SQLite nor JavaScript holds 64 bits in a number.
mod as_text {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(number: &u64, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(number)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<u64, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

/// Who plays one game, and where.
#[derive(Clone, Copy)]
pub(super) struct Fixture {
    pub(super) pairing: usize,
    pub(super) scenario: usize,
    /// The agents of the first side and of the second.
    pub(super) agents: [usize; 2],
    pub(super) round: u64,
    pub(super) seed: u64,
}

/// One that is given again is told apart as `name#2`.
fn told_apart<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = std::collections::BTreeSet::new();
    let label = |name: &str| {
        let mut labels =
            (1..).map(|number| if number == 1 { name.into() } else { format!("{name}#{number}") });
        labels.find(|label: &String| taken.insert(label.to_lowercase())).unwrap_or_default()
    };
    names.map(label).collect()
}

struct Describe(String);

impl Visitor for Describe {
    type Output = StoredScenario;

    fn visit<G: RuleSet>(self, start: &G) -> StoredScenario {
        let (toml, tables) = (start.board().toml().into(), start.tables().clone());
        StoredScenario {
            name: self.0,
            rules: start.rules().name.into(),
            revision: start.rules().revision,
            toml,
            tables,
        }
    }
}

impl Plan {
    pub(super) fn of(tournament: &Tournament) -> Result<Self, TournamentError> {
        let Tournament { scenarios, entrants, pairs, seed, gauntlet, sprt, shard, .. } = tournament;
        let names = told_apart(scenarios.iter().map(|scenario| &*scenario.board().name));
        let plan = Self {
            version: env!("CARGO_PKG_VERSION").into(),
            scenarios: scenarios
                .iter()
                .zip(names)
                .map(|(one, name)| one.visit(Describe(name)))
                .collect(),
            agents: told_apart(entrants.iter().map(|entrant| entrant.name())),
            pairs: *pairs,
            seed: *seed,
            gauntlet: *gauntlet && entrants.len() > 2,
            sprt: *sprt,
            limits: entrants.iter().map(|entrant| entrant.bot_limits()).collect(),
            models: entrants.iter().filter_map(|entrant| entrant.model_digest()).collect(),
            players: BTreeMap::new(),
        };
        plan.check(*shard).map(|()| plan)
    }

    /// Adds the players' fingerprints, for which their files are read.
    pub(super) fn with_players(self, entrants: &[Entrant]) -> Self {
        let each = self.agents.iter().cloned().zip(entrants.iter().map(Entrant::fingerprint));
        Self { players: each.filter(|(_, parts)| !parts.0.is_empty()).collect(), ..self }
    }

    pub(super) fn check(&self, [number, count]: [u32; 2]) -> Result<(), TournamentError> {
        let invalid = |why: &str| Err(TournamentError::Invalid(why.into()));
        match self.agents.len() {
            _ if self.scenarios.is_empty() || self.pairs == 0 => Err(TournamentError::TooSmall),
            0 | 1 => Err(TournamentError::TooSmall),
            agents if agents + self.scenarios.len() > 1000 || self.pairings() > MOST_PAIRINGS => {
                invalid("the limits are 1,000 agents and scenarios, and a million pairings")
            }
            3.. if self.sprt.is_some() => invalid("a sequential test is between two agents"),
            _ if !(1..=count).contains(&number) => invalid("a shard is I/N, with I from 1 to N"),
            _ if count > 1 && self.sprt.is_some() => invalid(
                "a sequential test reads its pairs in order, so it cannot be split into shards",
            ),
            _ => Ok(()),
        }
    }

    /// What is different about another plan, if anything is but the players themselves.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        let revised = |(one, other): (&StoredScenario, &StoredScenario)| {
            one.rules == other.rules && one.revision != other.revision
        };
        let is_revised = self.scenarios.iter().zip(&other.scenarios).any(revised);
        // An agent with a plan is the same wherever its file lies.
        let orders = |plan: &Self, agent| plan.players.get(agent)?.0.get(PLAN).copied();
        let is_same = |(one, two)| {
            one == two || orders(self, one).is_some_and(|it| orders(other, two) == Some(it))
        };
        let same_agents = self.agents.len() == other.agents.len()
            && self.agents.iter().zip(&other.agents).all(is_same);
        let parts = [
            (same_agents, "other agents"),
            (!is_revised, "another revision of the rules"),
            (self.scenarios == other.scenarios, "other scenarios, or other versions of them"),
            (self.pairs == other.pairs, "another number of pairs"),
            (self.seed == other.seed, "another seed"),
            (self.gauntlet == other.gauntlet, "other pairings"),
            (self.sprt == other.sprt, "another sequential test"),
            (self.limits == other.limits, "other time limits"),
            (self.version == other.version, "another version of Sandtable"),
        ];
        parts.into_iter().find_map(|(same, what)| (!same).then_some(what))
    }

    /// How a player is different in a `later` plan of the same tournament, if one is.
    pub(super) fn changed_player(&self, later: &Self) -> Option<String> {
        let change = |(agent, now)| match (self.players.get(agent), later.players.get(now)) {
            (None, None) => None,
            (Some(old), Some(new)) => {
                old.change(new).map(|part| format!("{part} of the player `{agent}` is different"))
            }
            _ => Some(format!("nothing shows that the player `{agent}` is the same")),
        };
        let model = || "the model in a file that an agent names is different".into();
        let change = self.agents.iter().zip(&later.agents).find_map(change);
        let change = change.as_deref().map(printable);
        change.or_else(|| (self.models != later.models).then(model))
    }

    fn meetings(&self) -> usize {
        let count = self.agents.len();
        if self.gauntlet { count - 1 } else { count * (count - 1) / 2 }
    }

    pub(super) fn pairings(&self) -> usize {
        self.scenarios.len() * self.meetings()
    }

    pub(super) fn round(&self) -> u64 {
        2 * self.pairings() as u64
    }

    pub(super) fn games_in(&self, [number, count]: [u32; 2]) -> u64 {
        u64::from(self.pairs.saturating_sub(number - 1).div_ceil(count)) * self.round()
    }

    /// The number of the game at this place among a shard's.
    pub(super) fn game_at(&self, place: u64, [number, count]: [u32; 2]) -> u64 {
        (place / self.round() * u64::from(count) + u64::from(number - 1)) * self.round()
            + place % self.round()
    }

    /// The place of a game among a shard's, if it is one of them.
    pub(super) fn place_of(&self, game: u64, shard: [u32; 2]) -> Option<u64> {
        let place = game / self.round() / u64::from(shard[1]) * self.round() + game % self.round();
        (place < self.games_in(shard) && self.game_at(place, shard) == game).then_some(place)
    }

    /// In the first game of a pair, the agent that was named earlier has the first side.
    pub(super) fn fixture(&self, game: u64) -> Fixture {
        let (round, pairing) = (game / self.round(), (game % self.round() / 2) as usize);
        let (mut a, mut rest) = (0, pairing % self.meetings());
        while rest >= self.agents.len() - 1 - a {
            (a, rest) = (a + 1, rest - (self.agents.len() - 1 - a));
        }
        let mut agents = [a, a + 1 + rest];
        agents.rotate_left(game as usize % 2);
        Fixture {
            pairing,
            scenario: pairing / self.meetings(),
            agents,
            round,
            seed: derive_seed(self.seed, round),
        }
    }
}
