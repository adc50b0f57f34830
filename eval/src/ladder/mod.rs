//! The ladder: one agent against a fixed suite, so that ratings from different people can be compared.

mod performance;
mod suite;

pub use suite::{ANCHORS, SUITE};

use crate::stats::Mean;
use crate::{Entrant, EntrantError, take_turn};
use performance::Cell;
use rayon::prelude::*;
use sandtable_engine::{Digest, Record, RuleSet, Scenario, Side, Source, Visitor, derive_seed};
use serde::Serialize;
use std::sync::{Mutex, PoisonError};
use suite::{BATTLES, PUZZLES};

/// The worst games that are reported.
const WORST: usize = 5;

/// How an agent did on the ladder.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// The version of these keys.
    pub format: u32,
    /// The suite's name, with its version.
    pub suite: &'static str,
    /// The agent's.
    pub name: String,
    /// Its rating, on a scale on which `greedy` has 1000. The puzzles have no part in it.
    pub rating: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The games behind it.
    pub games: usize,
    /// Its rating and score under each rule set.
    pub rule_sets: Vec<Part>,
    /// Each anchor's rating, and the score against it.
    pub anchors: Vec<Part>,
    /// Its score at each kind of puzzle.
    pub puzzles: Vec<Part>,
    /// The losses that were least to be expected.
    pub worst: Vec<Game>,
    /// The games and puzzles that it forfeited, or could not play. They count as lost.
    pub forfeits: usize,
    /// Why, for the first.
    pub first_forfeit: Option<String>,
    /// The hash of every game.
    pub digest: Digest,
}

/// A part of the ladder.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// Its name.
    pub name: &'static str,
    /// The agent's score.
    pub score: Mean,
    /// See [`Rung`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Mean>,
    /// The puzzles that it failed more often than not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failed: Vec<&'static str>,
}

/// One game of the ladder.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Game {
    /// The battle or the puzzle.
    pub scenario: &'static str,
    /// The agent's side.
    pub side: Side,
    /// Its enemy.
    pub opponent: &'static str,
    /// The seed that `battle` plays it from, as text.
    pub seed: String,
    /// The agent's lead in points.
    pub lead: i32,
    /// The text of its record.
    #[serde(skip)]
    pub record: String,
}

struct Fixture<'a> {
    scenario: (&'static str, &'a Scenario),
    side: Side,
    opponent: (&'static str, f64),
    seed: u64,
}

#[derive(Default)]
struct Played {
    score: f64,
    digest: Digest,
    forfeit: Option<String>,
}

/// The losses so far to the weakest opponents and by the most, each with its number.
type Worst = Mutex<Vec<((f64, i32, usize), Game)>>;

struct Play<'a>(&'a Entrant, &'a Fixture<'a>, Option<(usize, &'a Worst)>);

impl Visitor for Play<'_> {
    type Output = Result<Played, EntrantError>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let Self(agent, &Fixture { scenario, side, opponent, seed }, worst) = self;
        if let Err(why) = agent.check_on(scenario.1, side) {
            agent.check()?;
            return Ok(Played { forfeit: Some(why.to_string()), ..Played::default() });
        }
        let mut agents =
            [agent.enlist(start, side)?, opponent.0.parse::<Entrant>()?.enlist(start, !side)?];
        let names = Side::BOTH.map(|it| if it == side { agent.name() } else { opponent.0 }.into());
        let mut record = Record::new(start, names, seed);
        let outcome = loop {
            match (record.outcome(), record.game().to_act()) {
                (None, Some(actor)) => {
                    _ = take_turn(&mut record, &mut *agents[usize::from(actor != side)])
                }
                (outcome, _) => {
                    break outcome.unwrap_or(sandtable_engine::Outcome::on_points([0; 2]));
                }
            }
        };
        agents[0].finish(outcome);
        let (score, lead) = (outcome.score(side), outcome.points[side] - outcome.points[!side]);
        if let Some((number, worst)) = worst.filter(|_| score == 0.0) {
            let game = Game {
                scenario: scenario.0,
                side,
                opponent: opponent.0,
                seed: seed.to_string(),
                lead,
                record: record.to_json(),
            };
            let mut worst = worst.lock().unwrap_or_else(PoisonError::into_inner);
            worst.push(((opponent.1, lead, number), game));
            worst.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
            worst.truncate(WORST);
        }
        let forfeit = record
            .forfeit()
            .filter(|it| it.side == side)
            .map(|it| format!("in {} it {}", scenario.0, it.reason));
        Ok(Played { score, digest: record.digest(), forfeit })
    }
}

/// The games of each puzzle, in a run with so many pairs in each cell.
fn tries(pairs: u32) -> usize {
    pairs.div_ceil(3) as usize
}

/// All the games of such a run.
pub fn games(pairs: u32) -> usize {
    2 * pairs as usize * BATTLES.len() * ANCHORS.len() + tries(pairs) * PUZZLES.len()
}

/// Plays `pairs`, at least two, against each anchor on each battle, and then the puzzles.
pub fn climb(
    agent: &Entrant,
    pairs: u32,
    seed: u64,
    on_game: impl Fn() + Sync,
) -> Result<Rung, EntrantError> {
    let sound = "the suite is tested to be sound";
    let battles = BATTLES.map(|name| Scenario::load(name).expect(sound));
    let puzzles: Vec<_> = PUZZLES
        .par_iter()
        .map(|it| Scenario::parse(&Source::new(it.name, it.text)).expect(sound))
        .collect();
    let (pairs, mut fixtures) = (pairs.max(2), Vec::new());
    let cells =
        BATTLES.into_iter().zip(&battles).flat_map(|battle| ANCHORS.map(|anchor| (battle, anchor)));
    for (cell, (scenario, opponent)) in (0..).zip(cells) {
        for pair in 0..pairs.into() {
            let seed = derive_seed(derive_seed(seed, cell), pair);
            fixtures.extend(Side::BOTH.map(|side| Fixture { scenario, side, opponent, seed }));
        }
    }
    let rated = fixtures.len();
    for (number, (puzzle, scenario)) in (1000..).zip(PUZZLES.iter().zip(&puzzles)) {
        let ((side, enemy), scenario) = (puzzle.terms(), (puzzle.name, scenario));
        let seeds =
            (0..tries(pairs) as u64).map(|game| derive_seed(derive_seed(seed, number), game));
        fixtures.extend(seeds.map(|seed| Fixture { scenario, side, opponent: (enemy, 0.0), seed }));
    }
    let worst = Worst::default();
    let play = |(number, fixture): (usize, &Fixture)| {
        let kept = (number < rated).then_some((number, &worst));
        fixture.scenario.1.visit(Play(agent, fixture, kept)).inspect(|_| on_game())
    };
    let played: Vec<_> =
        fixtures.par_iter().enumerate().with_max_len(1).map(play).collect::<Result<_, _>>()?;

    let cell = |(games, anchor): (&[Played], &(_, f64))| {
        (anchor.1, games.chunks(2).map(|pair| pair[0].score.midpoint(pair[1].score)).collect())
    };
    let cells: Vec<Cell> =
        played[..rated].chunks(2 * pairs as usize).zip(ANCHORS.iter().cycle()).map(cell).collect();
    let rule_set = |(battle, cells): (&Scenario, &[Cell])| {
        let cells = Vec::from_iter(cells);
        let rating = Some(performance::rating(&cells));
        Part { name: battle.rules(), score: performance::score(&cells), rating, failed: Vec::new() }
    };
    let anchor = |(place, &(name, elo)): (usize, &(_, f64))| {
        let score =
            performance::score(&Vec::from_iter(cells.iter().skip(place).step_by(ANCHORS.len())));
        Part { name, score, rating: Some(Mean::new(elo, elo, elo)), failed: Vec::new() }
    };
    let tried = Vec::from_iter(PUZZLES.iter().zip(played[rated..].chunks(tries(pairs))));
    let kind = |all: &[(&suite::Puzzle, &[Played])]| {
        let failed = all
            .iter()
            .filter(|it| 2.0 * it.1.iter().map(|it| it.score).sum::<f64>() < it.1.len() as f64);
        let score = Mean::of_games(all.iter().flat_map(|it| it.1).map(|game| game.score));
        Part {
            name: all[0].0.kind,
            score,
            rating: None,
            failed: failed.map(|it| it.0.name).collect(),
        }
    };
    let (Mean { mean: rating, low, high, .. }, mut digest) =
        (performance::rating(&Vec::from_iter(&cells)), Digest::default());
    played.iter().for_each(|game| digest.merge(game.digest));
    let worst = worst.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter();
    let mut forfeits = played.iter().filter_map(|game| game.forfeit.clone());
    Ok(Rung {
        format: 1,
        suite: SUITE,
        name: agent.name().into(),
        rating,
        low,
        high,
        games: rated,
        rule_sets: battles.iter().zip(cells.chunks(ANCHORS.len())).map(rule_set).collect(),
        anchors: ANCHORS.iter().enumerate().map(anchor).collect(),
        puzzles: tried.chunk_by(|a, b| a.0.kind == b.0.kind).map(kind).collect(),
        worst: worst.map(|(_, game)| game).collect(),
        forfeits: forfeits.clone().count(),
        first_forfeit: forfeits.next(),
        digest,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If this fails, ratings are no longer those of the suite: give it a new name, and rate the anchors again.
    #[test]
    fn the_suite_is_as_it_was_when_its_anchors_were_rated() {
        let mut digest = Digest::default();
        for name in BATTLES {
            let battle = Scenario::load(name).unwrap();
            for (agent, opponent) in [(0, 1), (2, 3), (4, 1)] {
                let fixture = Fixture {
                    scenario: (name, &battle),
                    side: Side::First,
                    opponent: ANCHORS[opponent],
                    seed: 1,
                };
                digest.merge(
                    battle
                        .visit(Play(&ANCHORS[agent].0.parse().unwrap(), &fixture, None))
                        .unwrap()
                        .digest,
                );
            }
        }
        PUZZLES
            .iter()
            .flat_map(|it| it.text.lines())
            .flat_map(str::bytes)
            .for_each(|byte| digest.add(byte.into()));
        assert_eq!((SUITE, &*digest.to_string()), ("sandtable-1", "a2279f3293e8dbf2"));
        assert_eq!(PUZZLES.len(), std::fs::read_dir("puzzles").unwrap().count());
    }
}
