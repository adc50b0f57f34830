//! Tallying games in their own order, whatever order they end in. Its memory does not grow with them.

use super::plan::Plan;
use crate::Summary;
use crate::stats::{Counts, Matchup, Rating, Sprt, Standings, Tally, Verdict, rate};
use sandtable_engine::{Digest, Side};
use serde::Serialize;
use std::collections::BTreeMap;

#[cfg(test)]
mod coverage;

/// The course of a sequential test is kept at between half this many points and this many.
const TRACE: usize = 400;
/// A sequential test stops when luck has carried it to a limit, so its score errs that way. Each end
/// of an interval is moved back by this share of its reach. In a random walk between such limits,
/// that brings the worst coverage from 89% to 93%, and leaves the best at 96%.
const SET_BACK: f64 = 0.17;

/// The results of a tournament.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The games, the ratings and the side advantages.
    #[serde(flatten)]
    pub standings: Standings,
    /// The games lost by an illegal order, or by a bot's fault.
    pub forfeits: u64,
    /// The hash of every game, in order.
    pub digest: Digest,
    /// Each two entrants on each scenario.
    pub pairings: Vec<Pairing>,
    /// The sequential test, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtReport>,
    /// Whether these are all the tournament's games, and not a shard or a run that was cut short.
    pub complete: bool,
    /// Its seed, as text.
    pub seed: String,
    /// The version of Sandtable that played it.
    pub version: String,
}

/// How a sequential test of the first entrant against the second stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtReport {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// What it decides.
    pub verdict: Verdict,
    /// The pairs on all scenarios, by total score.
    pub penta: [u64; 5],
    /// The ratio as it went: the pairs so far, and its value then.
    #[serde(skip)]
    pub trace: Vec<(u64, f64)>,
}

/// The results of two entrants on one scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The scenario's name.
    pub scenario: String,
    /// The entrant named earlier.
    pub a: String,
    /// The other one.
    pub b: String,
    /// The pairs played.
    pub pairs: u64,
    /// The mean score of `a`.
    pub score: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The mean score of the scenario's first side, whoever played it.
    pub first_side_score: f64,
    /// The mean score of `a` as the first side, and as the second.
    pub score_by_side: [f64; 2],
    /// The share of games won by the first side and by the second. The rest were drawn.
    pub side_wins: [f64; 2],
    /// How many pairs gave `a` each total score, from 0 up to 2.
    pub penta: [u64; 5],
    /// The first forfeit, if there was one: who, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_forfeit: Option<String>,
}

pub(super) struct Ledger<'a> {
    plan: &'a Plan,
    shard: [u32; 2],
    /// The place, among the shard's games, of the first that has not been tallied.
    next: u64,
    /// Later ones that have ended.
    waiting: BTreeMap<u64, Summary>,
    /// For each pairing, its pairs by the halves that `a` scored with the first side and with the second.
    pairs: Vec<[[u64; 3]; 3]>,
    /// The games of the seed that is being tallied, and those of the seeds before it.
    round: Vec<(Matchup, f64)>,
    rounds: Tally,
    first_forfeits: BTreeMap<usize, String>,
    forfeits: u64,
    digest: Digest,
    sprt: Option<SprtReport>,
    /// The pairs between the points of the trace.
    stride: u64,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(plan: &'a Plan, shard: [u32; 2]) -> Self {
        let test = |test| SprtReport {
            test,
            llr: 0.0,
            verdict: Verdict::Undecided,
            penta: [0; 5],
            trace: Vec::new(),
        };
        Self {
            plan,
            shard,
            next: 0,
            waiting: BTreeMap::new(),
            pairs: vec![Default::default(); plan.pairings()],
            round: Vec::new(),
            rounds: Tally::new(plan.agents.len(), plan.scenarios.len()),
            first_forfeits: BTreeMap::new(),
            forfeits: 0,
            digest: Digest::default(),
            sprt: plan.sprt.map(test),
            stride: 1,
        }
    }

    /// The games that it has taken in.
    pub(super) fn done(&self) -> u64 {
        self.next + self.waiting.len() as u64
    }

    /// The first place that may be still to play, and those after it that are not.
    pub(super) fn left(&self) -> (u64, Vec<u64>) {
        (self.next, self.waiting.keys().copied().collect())
    }

    fn is_decided(&self) -> bool {
        self.sprt.as_ref().is_some_and(|sprt| sprt.verdict != Verdict::Undecided)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.is_decided() || self.next == self.plan.games_in(self.shard)
    }

    /// Games after the end of a sequential test count for nothing, as on one thread they would not
    /// have been played.
    pub(super) fn add(&mut self, place: u64, game: Summary) {
        if !self.is_decided() {
            self.waiting.insert(place, game);
        }
        while !self.is_decided() && self.tally(self.next) {
            self.next += 2;
        }
    }

    /// Takes in the pair that begins at `place`, if both its games have ended.
    fn tally(&mut self, place: u64) -> bool {
        let (Some(first), Some(second)) =
            (self.waiting.get(&place), self.waiting.get(&(place + 1)))
        else {
            return false;
        };
        let (fixture, mut halves) =
            (self.plan.fixture(self.plan.game_at(place, self.shard)), [0; 2]);
        for (side, game) in Side::BOTH.into_iter().zip([first, second]) {
            self.digest.merge(game.digest);
            halves[side] = (2.0 * game.outcome.score(side)) as usize;
            let mut agents = fixture.agents;
            agents.rotate_left(side as usize);
            let matchup = Matchup { agents, scenario: Some(fixture.scenario) };
            self.round.push((matchup, game.outcome.score(Side::First)));
            if let Some(forfeit) = &game.forfeit {
                let name = &self.plan.agents[fixture.agents[usize::from(forfeit.side != side)]];
                self.forfeits += 1;
                self.first_forfeits
                    .entry(fixture.pairing)
                    .or_insert_with(|| format!("{name}: {}", forfeit.reason));
            }
        }
        self.pairs[fixture.pairing][halves[0]][halves[1]] += 1;
        if fixture.pairing + 1 == self.pairs.len() {
            self.rounds.add(std::mem::take(&mut self.round));
        }
        if let Some(sprt) = &mut self.sprt {
            sprt.penta[halves[0] + halves[1]] += 1;
            sprt.llr = sprt.test.llr(&Counts::Pairs(sprt.penta));
            sprt.verdict = sprt.test.verdict(sprt.llr);
            let pairs: u64 = sprt.penta.iter().sum();
            sprt.trace.extend(pairs.is_multiple_of(self.stride).then_some((pairs, sprt.llr)));
            if sprt.trace.len() == TRACE {
                self.stride *= 2;
                sprt.trace.retain(|(pairs, _)| pairs.is_multiple_of(self.stride));
            }
        }
        self.waiting.remove(&place);
        self.waiting.remove(&(place + 1));
        true
    }

    /// Of a run that was cut short, only the pairs before the first gap count: those after it are
    /// the ones that ended soonest, which is no fair sample.
    pub(super) fn report(mut self) -> Report {
        self.rounds.add(std::mem::take(&mut self.round));
        let scenarios: Vec<_> =
            self.plan.scenarios.iter().map(|ground| ground.name.clone()).collect();
        let favour = match self.sprt.as_ref().map(|sprt| sprt.verdict) {
            Some(Verdict::H1) => SET_BACK,
            Some(Verdict::H0) => -SET_BACK,
            _ => 0.0,
        };
        let set_back = |end: f64, middle: f64, favour: f64| end - favour * (end - middle).abs();
        let mut standings = rate(&self.plan.agents, &scenarios, &self.rounds);
        for Rating { agent, elo, low, high, .. } in &mut standings.ratings {
            let favour = if *agent == self.plan.agents[0] { favour } else { -favour };
            [*low, *high] = [*low, *high].map(|end| set_back(end, *elo, favour));
        }
        // Each scenario had only a part in stopping it.
        let favour = favour / (scenarios.len() as f64).sqrt();
        let pairing = |(number, counts): (usize, &[[u64; 3]; 3])| {
            let (mut penta, mut by_side, mut wins) = ([0; 5], [0.0; 2], [0.0; 2]);
            let pairs: u64 = counts.iter().flatten().sum();
            for (first, second) in (0..9).map(|at| (at / 3, at % 3)) {
                let count = counts[first][second];
                penta[first + second] += count;
                for (side, halves) in [first, second].into_iter().enumerate() {
                    by_side[side] += (count * halves as u64) as f64;
                    if halves != 1 {
                        wins[if halves == 2 { side } else { 1 - side }] += count as f64;
                    }
                }
            }
            let [by_side, wins] =
                [by_side, wins].map(|totals| totals.map(|total| total / (2 * pairs) as f64));
            let (score, fixture) =
                (Counts::Pairs(penta).score(), self.plan.fixture(2 * number as u64));
            let [a, b] = fixture.agents;
            let [low, high] = [score.low, score.high]
                .map(|end| set_back(end, score.mean, favour).clamp(0.0, 1.0));
            (pairs > 0).then(|| Pairing {
                scenario: scenarios[fixture.scenario].clone(),
                a: self.plan.agents[a].clone(),
                b: self.plan.agents[b].clone(),
                pairs,
                score: score.mean,
                low,
                high,
                first_side_score: (by_side[0] + 1.0 - by_side[1]) / 2.0,
                score_by_side: by_side,
                side_wins: wins,
                penta,
                first_forfeit: self.first_forfeits.remove(&number),
            })
        };
        Report {
            pairings: self.pairs.iter().enumerate().filter_map(pairing).collect(),
            standings,
            forfeits: self.forfeits,
            digest: self.digest,
            complete: self.is_finished() && self.shard[1] == 1,
            sprt: self.sprt,
            seed: self.plan.seed.to_string(),
            version: self.plan.version.clone(),
        }
    }
}
