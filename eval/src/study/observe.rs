//! Playing one cell's games, and noting where units stood and fell, and why.

use super::Mean;
use super::measure::{Gauge, Log};
use crate::{Entrant, take_turn};
use rayon::prelude::*;
use sandtable_engine::geometry::Point;
use sandtable_engine::{
    Board, Digest, Error, Gist, Happening, Presence, Record, RuleSet, Scenario, Side, UnitId,
    Visitor, derive_seed, printable,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Games are played this many at a time and noted in order, so memory stays bounded.
const BATCH: u32 = 512;

/// Strength summed over the squares of a grid.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Heat(BTreeMap<i16, BTreeMap<i16, u64>>);

impl Heat {
    /// The side of a square, in hundredths of an inch.
    pub const SQUARE: i32 = 200;

    fn add(&mut self, at: Point, strength: u64) {
        let [x, y] = [at.x, at.y].map(|along| (along / Self::SQUARE) as i16);
        let sum = self.0.entry(x).or_default().entry(y).or_default();
        *sum = sum.saturating_add(strength);
    }

    /// The south-west corner of each square that has any, and how much.
    pub fn squares(&self) -> impl Iterator<Item = (Point, u64)> {
        let edge = |square: &i16| i32::from(*square) * Self::SQUARE;
        self.0.iter().flat_map(move |(x, column)| {
            column.iter().map(move |(y, &sum)| (Point::new(edge(x), edge(y)), sum))
        })
    }
}

/// What one side loses to one cause, in stands, units or figures.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The side's name.
    pub side: String,
    /// The kind of fighting.
    pub cause: String,
    /// The loss in a game.
    #[serde(flatten)]
    pub strength: Mean,
}

/// One game.
#[derive(Default)]
struct Notes {
    /// The first side's score, and its lead in points.
    result: [f64; 2],
    measures: Vec<f64>,
    digest: Digest,
    forfeited: bool,
    left_out: Vec<String>,
    stood: Vec<(Side, Point, u8)>,
    fell: Vec<(Side, Option<Point>, u8, &'static str)>,
}

/// Some games of one cell, in order.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Seen {
    /// The first side's score and its lead in points, seed by seed.
    pub(super) games: Vec<[f64; 2]>,
    /// The same for the study's own measures, if it has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) measures: Vec<Vec<f64>>,
    pub(super) digests: Vec<Digest>,
    pub(super) forfeits: u32,
    /// The units that found no room in the first game that left any out. Play stops soon after it.
    #[serde(skip)]
    pub(super) left_out: Vec<String>,
    pub(super) stood: [Heat; 2],
    pub(super) fell: [Heat; 2],
    /// For each side and cause, the loss in each game as far as the last that had any.
    pub(super) losses: [BTreeMap<String, Vec<u32>>; 2],
}

impl Seen {
    /// Whether it has all of so many games, with so many measures.
    pub(super) fn is_whole(&self, games: usize, measures: usize) -> bool {
        let is_measured = self.measures.len() == games * measures.min(1)
            && self.measures.iter().all(|it| it.len() == measures);
        self.games.len() == games && self.digests.len() == games && is_measured
    }

    /// The score, the lead or a measure in one game, by its place among those.
    pub(super) fn figure(&self, game: usize, figure: usize) -> f64 {
        self.games[game].get(figure).copied().unwrap_or_else(|| self.measures[game][figure - 2])
    }

    pub(super) fn losses(&self, board: &Board, strength: [f64; 2]) -> Vec<Loss> {
        let loss = |side: Side, (cause, losses): (&String, &Vec<u32>)| {
            let each =
                (0..self.games.len()).map(|game| f64::from(losses.get(game).copied().unwrap_or(0)));
            Loss {
                side: board.sides[side].name.clone(),
                cause: printable(cause),
                strength: Mean::of(each, [0.0, strength[side]]),
            }
        };
        let of_side = |side: Side| self.losses[side].iter().map(move |each| loss(side, each));
        Side::BOTH.into_iter().flat_map(of_side).collect()
    }

    /// Refuses games that some troops missed. `name` is what to call their scenario.
    pub(super) fn with_everyone(self, name: &str) -> Result<Self, Error> {
        if self.left_out.is_empty() {
            return Ok(self);
        }
        Err(Error::Invalid(format!(
            "{name}: a zone is too small for its troops as the agents set them up: {} found no room; make it larger",
            self.left_out.join(", ")
        )))
    }

    fn add(&mut self, notes: Notes) {
        if self.left_out.is_empty() {
            self.left_out = notes.left_out;
        }
        self.games.push(notes.result);
        self.measures.extend(Some(notes.measures).filter(|it| !it.is_empty()));
        self.digests.push(notes.digest);
        self.forfeits += u32::from(notes.forfeited);
        for (side, at, strength) in notes.stood {
            self.stood[side].add(at, strength.into());
        }
        for (side, at, strength, cause) in notes.fell {
            at.into_iter().for_each(|at| self.fell[side].add(at, strength.into()));
            let losses = self.losses[side].entry(cause.into()).or_default();
            losses.resize(self.games.len(), 0);
            losses[self.games.len() - 1] += u32::from(strength);
        }
    }

    /// Takes in the games that come next.
    pub(super) fn extend(&mut self, later: Self) {
        for side in Side::BOTH {
            later.stood[side].squares().for_each(|(at, sum)| self.stood[side].add(at, sum));
            later.fell[side].squares().for_each(|(at, sum)| self.fell[side].add(at, sum));
            for (cause, theirs) in &later.losses[side] {
                let losses = self.losses[side].entry(cause.clone()).or_default();
                losses.resize(self.games.len(), 0);
                losses.extend(theirs);
            }
        }
        self.games.extend(later.games);
        self.measures.extend(later.measures);
        self.digests.extend(later.digests);
        self.forfeits = self.forfeits.saturating_add(later.forfeits);
    }
}

fn stopped() -> Error {
    Error::Invalid("the study was stopped".into())
}

pub(super) fn observe(
    (scenario, gauges): (&Scenario, &[Gauge]),
    agents: &[Entrant; 2],
    seed: u64,
    games: Range<u32>,
    (stop, on_game): (&Arc<AtomicBool>, &(dyn Fn() + Sync)),
) -> Result<Seen, Error> {
    let mut seen = Seen::default();
    for first in games.clone().step_by(BATCH as usize) {
        let play = |game: u32| {
            let watch = Watch(agents, derive_seed(seed, game.into()), stop, gauges);
            scenario.visit(watch).inspect(|_| on_game())
        };
        let batch: Result<Vec<_>, _> = (first..games.end.min(first + BATCH))
            .into_par_iter()
            .with_max_len(1)
            .map(play)
            .collect();
        if stop.load(Relaxed) {
            return Err(stopped());
        }
        batch?.into_iter().for_each(|notes| seen.add(notes));
        if !seen.left_out.is_empty() {
            break;
        }
    }
    Ok(seen)
}

/// Follows a game's events, to tell what each loss was due to.
#[derive(Default)]
struct Causes {
    attacked_by: BTreeMap<UnitId, &'static str>,
    last: Option<&'static str>,
}

impl Causes {
    /// A unit that is lost with its carrier or its garrison shares that one's cause.
    fn of(&mut self, gist: &Gist, unit: UnitId) -> &'static str {
        self.attacked_by.extend(gist.target.zip(gist.cause));
        // Rules that count a bombardment's losses themselves do so just after it has been told.
        if gist.kind == Happening::Loss && gist.lost == 0 && gist.target.is_none() {
            self.attacked_by.extend(gist.cause.map(|cause| (unit, cause)));
        }
        let attack = || self.attacked_by.get(&unit).copied().filter(|_| gist.lost > 0);
        self.last = gist.cause.or_else(attack).or(self.last);
        self.last.unwrap_or("other")
    }
}

/// The names of the units that were waiting to set up, and are gone now that it is over. The `gists` of
/// its last step tell of those that the first turn's events have taken away.
fn left_out<G: RuleSet>(start: &G, game: &G, gists: &[Gist]) -> Vec<String> {
    let of_side = |side: Side| {
        let taken = gists.iter().skip_while(|gist| gist.kind != Happening::Story);
        let there = game.units(side).map(|unit| unit.id).chain(taken.filter_map(|gist| gist.unit));
        let there = BTreeSet::from_iter(there);
        start.units(side).filter(move |unit| {
            unit.side == side && unit.presence == Presence::Waiting && !there.contains(&unit.id)
        })
    };
    Side::BOTH.into_iter().flat_map(of_side).map(|unit| start.board().unit_name(unit.id)).collect()
}

struct Watch<'a>(&'a [Entrant; 2], u64, &'a Arc<AtomicBool>, &'a [Gauge]);

impl Visitor for Watch<'_> {
    type Output = Result<Notes, Error>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let Self(entrants, seed, stop, gauges) = self;
        let enlist = |side: Side| {
            entrants[side].enlist(start, side).map_err(|why| Error::Invalid(why.to_string()))
        };
        let mut agents = [enlist(Side::First)?, enlist(Side::Second)?];
        agents.iter_mut().for_each(|agent| agent.heed(stop));
        let (mut record, mut notes) =
            (Record::new(start, Default::default(), seed), Notes::default());
        // Where each unit last was.
        let mut places: BTreeMap<UnitId, Option<Point>> = BTreeMap::new();
        let (mut causes, mut turn, mut log) = (Causes::default(), 0, Log::default());
        log.follow(start, 0);
        while let Some(side) = record.game().to_act().filter(|_| !stop.load(Relaxed)) {
            let Some(step) = take_turn(&mut record, &mut *agents[side]) else { break };
            let gists: Vec<_> = step.events.iter().map(|event| start.gist(event)).collect();
            let game = record.game();
            log.follow(game, turn.max(1));
            if turn == 0 && (game.standing().turn > 0 || game.to_act().is_none()) {
                notes.left_out = left_out(start, game, &gists);
            }
            let turn_ended = std::mem::replace(&mut turn, game.standing().turn) != turn
                || game.to_act().is_none();
            let before = std::mem::take(&mut places);
            for side in Side::BOTH {
                for unit in game.units(side).filter(|unit| unit.side == side) {
                    let at = (unit.presence != Presence::Waiting).then_some(unit.footprint.centre);
                    places.insert(unit.id, at);
                    notes
                        .stood
                        .extend(at.filter(|_| turn_ended).map(|at| (side, at, unit.strength)));
                }
            }
            // A body that splits off and is lost at once falls where its side was last mentioned.
            let mut mentioned = [None; 2];
            for (gist, unit) in gists.iter().filter_map(|gist| Some((gist, gist.unit?))) {
                let (board, cause) = (start.board(), causes.of(gist, unit));
                let side = board.side_of(unit);
                mentioned[side] =
                    *places.get(&unit).or(before.get(&unit)).unwrap_or(&mentioned[side]);
                // Aircraft fall nowhere.
                let at = mentioned[side].filter(|_| !board.sides[side].stores.contains(&unit));
                notes.fell.extend((gist.lost > 0).then_some((side, at, gist.lost, cause)));
            }
        }
        let outcome = record.outcome().ok_or_else(stopped)?;
        agents.iter_mut().for_each(|agent| agent.finish(outcome));
        notes.result =
            [outcome.score(Side::First), f64::from(outcome.points[0] - outcome.points[1])];
        notes.fell.iter().for_each(|&(side, _, lost, _)| log.lost[side] += u32::from(lost));
        notes.measures = gauges.iter().map(|gauge| gauge.read(record.game(), &log)).collect();
        Ok(Notes { digest: record.digest(), forfeited: record.forfeit().is_some(), ..notes })
    }
}
