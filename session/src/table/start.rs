//! Beginning a game: from a scenario, or from a moment of another game.

use super::notes::{Notes, Reserves, Secrets, Settings};
use super::reserves::with_reserves;
use super::{HUMAN, SECRET, Table, usual_opponent};
use sandtable_agents::suited_doctrines;
use sandtable_engine::{Entry, Error, Record, Rng, RuleSet, Scenario, Side, Source, derive_seed};

/// A stream of the seed that neither the dice nor the agents use.
const DOCTRINE_STREAM: u64 = 3;

/// All that is chosen before a game.
#[derive(Clone)]
pub struct Setup {
    /// The battle.
    pub scenario: Scenario,
    /// For each side: an agent's name, [`HUMAN`] or [`SECRET`].
    pub players: [String; 2],
    /// The text of the plan that each agent's name gives it.
    pub plans: [Option<String>; 2],
    /// That of the dice and the agents.
    pub seed: u64,
    /// How it is played.
    pub settings: Settings,
    /// Those of the computer's reserves.
    pub secrets: Secrets,
}

impl Setup {
    fn draw_doctrine(&self, side: Side) -> String {
        let suited = suited_doctrines(&self.scenario, side);
        let mut rng = Rng::new(derive_seed(self.seed, DOCTRINE_STREAM));
        suited.get(rng.below(suited.len())).map_or("doctrine".into(), String::clone)
    }
}

impl<G: RuleSet> Table<G> {
    /// A new game.
    pub fn begin(setup: &Setup) -> Result<Self, Error> {
        let players = Side::BOTH.map(|side| match &*setup.players[side] {
            SECRET => setup.draw_doctrine(side),
            named => named.into(),
        });
        let secret_opponent = setup.players.iter().any(|player| player == SECRET);
        let settings = Settings { secret_opponent, ..setup.settings };
        let solo =
            Side::BOTH.into_iter().find(|&side| players[side] != HUMAN && players[!side] == HUMAN);
        let enemy = match solo {
            _ if setup.secrets == Secrets::default() => None,
            None => {
                return Err(Error::Invalid(
                    "secret reserves are for one player against the computer".into(),
                ));
            }
            enemy => enemy,
        };
        let (Setup { scenario, secrets, .. }, plans) = (setup, setup.plans.clone());
        let enlarged =
            enemy.map(|side| with_reserves::<G>(scenario, side, *secrets)).transpose()?;
        let start: G = enlarged.as_ref().unwrap_or(scenario).game()?;
        let reserves =
            enemy.map(|_| Reserves { secrets: *secrets, scenario: scenario.toml().into() });
        let notes = Notes { plans, reserves, ..Notes::new(settings) };
        Ok(Self::new(Record::new(&start, players, setup.seed), notes))
    }

    /// The players of a new game in which a person takes `side`, and their plans. Two people stay two people.
    fn players_with(&self, side: Side) -> ([String; 2], [Option<String>; 2]) {
        let (before, board) = (self.record.players(), self.record.game().board());
        // A doctrine or a plan that served one army may not suit the other.
        let swapped = self.saved_agent(side).ok().filter(|agent| {
            agent.plan_text().is_none() && !agent.to_string().starts_with("doctrine:")
        });
        let (mut players, mut plans) = ([HUMAN; 2].map(String::from), [None, None]);
        match self.saved_agent(!side).ok().or(swapped) {
            _ if *before == players => {}
            Some(agent) => {
                (players[!side], plans[!side]) =
                    (agent.to_string(), agent.plan_text().map(String::from));
            }
            None => players[!side] = usual_opponent(board).into(),
        }
        (players, plans)
    }

    /// The setup for the same battle again, with fresh dice and a person on `side`.
    pub(crate) fn rematch(
        &self,
        side: Side,
        scenario: &Scenario,
        seed: u64,
    ) -> Result<Setup, Error> {
        let ((mut players, plans), reserves) =
            (self.players_with(side), self.notes.reserves.as_ref());
        if self.settings().secret_opponent {
            players[!side] = SECRET.into();
        }
        let original =
            |plan: &Reserves| Scenario::parse(&Source::new("the scenario", &plan.scenario));
        Ok(Setup {
            scenario: reserves.map_or(Ok(scenario.clone()), original)?,
            players,
            plans,
            seed,
            settings: Settings { guided: false, practice: false, ..self.settings() },
            secrets: reserves.map(|plan| plan.secrets).unwrap_or_default(),
        })
    }

    /// A game that goes on from this many entries into this one, with fresh dice and a person on
    /// `side`.
    pub(crate) fn branch(&self, entries: usize, side: Side, seed: u64) -> Result<Self, Error> {
        let earlier = self.earlier(entries).map_err(|objection| Error::Invalid(objection.text))?;
        if earlier.outcome().is_some() {
            return Err(Error::Invalid("the battle is over at that moment".into()));
        }
        let mut record = Record::new(earlier.start(), earlier.players().clone(), seed);
        for entry in earlier.entries() {
            let done = match entry {
                Entry::Step(step) => record.repeat(step).map(drop),
                Entry::Ruled(ruled) => record.rule_again(ruled).map(drop),
            };
            done.map_err(|error| Error::Invalid(error.to_string()))?;
        }
        let (players, plans) = self.players_with(side);
        for (each, player) in Side::BOTH.into_iter().zip(players) {
            record.set_player(each, player);
        }
        let settings =
            Settings { practice: true, guided: false, secret_opponent: false, ..self.settings() };
        let Notes { reserves, scheduled, postscript, .. } = self.notes.clone();
        let notes = Notes { reserves, scheduled, postscript, plans, ..Notes::new(settings) };
        Ok(Self::new(record, notes))
    }
}
