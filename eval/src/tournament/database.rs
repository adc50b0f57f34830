//! Reading a result database, and merging the shards of one.

use super::TournamentError::{self, Invalid};
use super::ledger::{Ledger, Report};
use super::store::{Store, is_sqlite};
use crate::Summary;
use sandtable_agents::Moves;
use sandtable_engine::plan::Notes;
use sandtable_engine::{Digest, Record, RuleSet, Scenario, ScriptedDice, Side, Source, Visitor};
use serde::Serialize;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// The scenarios that stay loaded while games are played again.
const MOST_KEPT: usize = 64;

/// Work to be done on stored games, whatever their rule sets.
pub trait Replayer {
    /// Why it may fail.
    type Error: From<TournamentError>;

    /// Takes one game.
    fn take<G: RuleSet>(
        &mut self,
        game: &StoredGame,
        record: &Record<G>,
    ) -> Result<(), Self::Error>;
}

/// The games of a tournament, or of one shard of it.
pub struct Database(Store);

/// One game of a database.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoredGame<'a> {
    /// Its number, from 0. An even number and the next are a pair.
    pub game: u64,
    /// The number of its seed, which all pairings share.
    pub pair: u64,
    /// The scenario's name.
    pub scenario: &'a str,
    /// The agent of the first side.
    pub a: &'a str,
    /// The agent of the second.
    pub b: &'a str,
    /// The score of `a`.
    pub result: f64,
    /// The victory points of `a`.
    pub a_points: i32,
    /// Those of `b`.
    pub b_points: i32,
    /// The decisions taken.
    pub steps: usize,
    /// The seed that `battle` plays it from, as text.
    pub seed: String,
    /// The hash of its orders and throws.
    pub digest: Digest,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<String>,
    /// Its `orders` and `dice`, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<serde_json::Value>,
}

impl Database {
    /// Whether a file is an SQLite database at all.
    pub fn is_at(path: &Path) -> bool {
        is_sqlite(path)
    }

    /// Opens one. A tournament may be writing to it.
    pub fn open(path: &Path) -> Result<Self, TournamentError> {
        Store::open(path).map(Self)
    }

    /// The results of the games that it holds.
    pub fn report(&self) -> Result<Report, TournamentError> {
        let mut ledger = Ledger::new(&self.0.plan, self.0.shard);
        self.0.tally(&mut ledger).map(|()| ledger.report())
    }

    /// Hands over each game, in order.
    pub fn games<E: From<TournamentError>>(
        &self,
        with_moves: bool,
        mut take: impl FnMut(StoredGame) -> Result<(), E>,
    ) -> Result<(), E> {
        self.0.each(0..=u64::MAX, with_moves, |number, game, moves| {
            let moves = with_moves.then(|| self.0.unpack(moves)).transpose()?;
            take(StoredGame { moves, ..self.stored(number, &game) })
        })
    }

    fn stored(&self, number: u64, game: &Summary) -> StoredGame<'_> {
        let (plan, fixture) = (&self.0.plan, self.0.plan.fixture(number));
        StoredGame {
            game: number,
            pair: fixture.round,
            scenario: &plan.scenarios[fixture.scenario].name,
            a: &plan.agents[fixture.agents[0]],
            b: &plan.agents[fixture.agents[1]],
            result: game.outcome.score(Side::First),
            a_points: game.outcome.points[0],
            b_points: game.outcome.points[1],
            steps: game.steps,
            seed: fixture.seed.to_string(),
            digest: game.digest,
            forfeit: game.forfeit.clone().map(|forfeit| forfeit.reason),
            moves: None,
        }
    }

    /// Plays these games again from their stored orders and dice, and hands over one record at a time.
    pub fn replay<R: Replayer>(
        &self,
        numbers: RangeInclusive<u64>,
        to: &mut R,
    ) -> Result<(), R::Error> {
        let (plan, mut loaded) = (&self.0.plan, None::<(usize, Scenario)>);
        let mut kept = BTreeMap::new();
        self.0.each(numbers, true, |number, game, moves| {
            let place = plan.fixture(number).scenario;
            let scenario = match kept
                .get(&place)
                .or(loaded.as_ref().filter(|it| it.0 == place).map(|it| &it.1))
            {
                Some(scenario) => Scenario::clone(scenario),
                None => {
                    let ground = &plan.scenarios[place];
                    let source = Source::new(&ground.name, &ground.toml);
                    let scenario = Scenario::with_tables(&source, Some(&ground.tables));
                    scenario.map_err(|error| Invalid(error.to_string()))?
                }
            };
            if kept.len() < MOST_KEPT {
                kept.insert(place, scenario.clone());
            }
            let extract = Extract { store: &self.0, number, game, moves };
            let done = scenario.visit(Replay(extract, self, &mut *to));
            loaded = Some((place, scenario));
            done
        })
    }

    /// The text of one game's record.
    pub fn record(&self, number: u64) -> Result<String, TournamentError> {
        let mut text = Text(None);
        self.replay(number..=number, &mut text)?;
        text.0.ok_or_else(|| Invalid(format!("the database has no game {number}")))
    }

    /// Joins the shards of one tournament in `out`. One that is given twice counts once.
    pub fn merge(shards: &[PathBuf], out: &Path) -> Result<Report, TournamentError> {
        Self::join(shards, out, false)
    }

    /// The same, even if a player is different from one shard to another.
    pub fn merge_changed_players(
        shards: &[PathBuf],
        out: &Path,
    ) -> Result<Report, TournamentError> {
        Self::join(shards, out, true)
    }

    fn join(shards: &[PathBuf], out: &Path, may_change: bool) -> Result<Report, TournamentError> {
        let first = Store::open(shards.first().ok_or(TournamentError::TooSmall)?)?;
        let (plan, count) = (&first.plan, first.shard[1]);
        // For each shard, a file that holds all of it or, failing that, what the best of them lacks.
        let mut found: BTreeMap<u32, Result<&PathBuf, (u64, &PathBuf)>> = BTreeMap::new();
        for path in shards {
            let (store, name) = (Store::open(path)?, path.display());
            if let Some(what) = plan
                .difference(&store.plan)
                .or((store.shard[1] != count).then_some("another number of shards"))
            {
                return Err(Invalid(format!(
                    "{name} is not of the same tournament as {}: it has {what}",
                    shards[0].display()
                )));
            }
            if let Some(change) = plan.changed_player(&store.plan).filter(|_| !may_change) {
                let first = shards[0].display();
                let why = format!("{first} and {name} hold the games of other players: {change}");
                return Err(TournamentError::ChangedPlayer(why));
            }
            let mut ledger = Ledger::new(plan, store.shard);
            store.tally(&mut ledger)?;
            let state = if ledger.is_finished() {
                Ok(path)
            } else {
                Err((plan.games_in(store.shard) - ledger.done(), path))
            };
            found
                .entry(store.shard[0])
                .and_modify(|best| *best = state.min(*best))
                .or_insert(state);
        }
        let missing = (1..=count).filter(|shard| !found.contains_key(shard)).take(20);
        let missing: Vec<_> = missing.map(|shard| format!("{shard}/{count}")).collect();
        if !missing.is_empty() {
            return Err(Invalid(format!("missing: shard {}", missing.join(", shard "))));
        }
        let whole = found.into_iter().map(|(shard, state)| {
            state.map_err(|(lacks, path)| {
                Invalid(format!("shard {shard}/{count} is unfinished: {} lacks {lacks} games; run its command again", path.display()))
            })
        });
        let whole: Vec<_> = whole.collect::<Result<_, _>>()?;
        let mut merged = Store::for_plan(out, plan, [1, 1])?;
        if !may_change {
            merged.admit_players(plan)?;
        }
        merged.begin()?;
        for path in
            whole.into_iter().filter(|path| path.canonicalize().ok() != out.canonicalize().ok())
        {
            let shard = Store::open(path)?;
            merged.at_once(|merged| {
                shard.each(0..=u64::MAX, true, |number, game, moves| {
                    merged.add(number, &game, moves).map(drop)
                })
            })?;
        }
        let merged = Self(merged);
        let report = merged.report();
        drop(first);
        merged.0.close().and(report)
    }
}

struct Text(Option<String>);

impl Replayer for Text {
    type Error = TournamentError;

    fn take<G: RuleSet>(
        &mut self,
        _: &StoredGame,
        record: &Record<G>,
    ) -> Result<(), TournamentError> {
        self.0 = Some(record.to_json());
        Ok(())
    }
}

struct Replay<'a, R>(Extract<'a>, &'a Database, &'a mut R);

impl<R: Replayer> Visitor for Replay<'_, R> {
    type Output = Result<(), R::Error>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let Self(extract, database, to) = self;
        let stored = database.stored(extract.number, &extract.game);
        to.take(&stored, &extract.record(start)?)
    }
}

struct Extract<'a> {
    store: &'a Store,
    number: u64,
    game: Summary,
    moves: &'a [u8],
}

impl Extract<'_> {
    fn record<G: RuleSet>(self, start: &G) -> Result<Record<G>, TournamentError> {
        let Self { store, number, game, moves } = self;
        let fixture = store.plan.fixture(number);
        // The same orders and dice may be legal under other rules, and yet make another game.
        let revision = store.plan.scenarios[fixture.scenario].revision;
        if revision != start.rules().revision {
            return Err(Invalid(format!(
                "game {number} was played under revision {revision} of `{}`, and this Sandtable plays revision {}. \
                 The version that played it can make its record; this one can export its result, orders and dice",
                start.rules().name,
                start.rules().revision
            )));
        }
        let Moves { orders, dice, plans } = store.unpack::<Moves<G::Order>>(moves)?;
        let mut plans = BTreeMap::from_iter(plans);
        let players = fixture.agents.map(|agent| store.plan.agents[agent].clone());
        let (mut record, dice) =
            (Record::new(start, players, fixture.seed), &mut ScriptedDice::new(&dice));
        let played = orders.into_iter().enumerate().all(|(step, order)| {
            let fits = |mut notes: Notes| {
                notes.vet(start.board(), record.game().to_act()?).ok().map(|()| notes)
            };
            let notes = plans.remove(&step).and_then(fits);
            record.play_noted(order, String::new(), notes, dice).is_ok()
        });
        game.forfeit.into_iter().for_each(|forfeit| record.end_by(forfeit));
        if !played || record.digest() != game.digest || record.outcome() != Some(game.outcome) {
            return Err(Invalid(format!("game {number} does not play out as it was stored")));
        }
        Ok(record)
    }
}
