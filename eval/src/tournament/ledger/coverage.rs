//! The coverage of all that `tournament`, `rate` and `stats` print. See `stats/coverage.rs`.

use super::{Ledger, Plan, Report};
use crate::stats::coverage::{Aim, Held, misses, seed};
use crate::stats::{Counts, Model, Sprt, Standings, rate_text};
use crate::{Database, Summary, Tournament, TournamentError};
use sandtable_engine::{Digest, Outcome, Rng, Scenario, Source};

const DOCTRINES: [&str; 7] = [
    "doctrine",
    "doctrine:horns",
    "doctrine:rush",
    "doctrine:ambush",
    "doctrine:firing-line",
    "doctrine:square",
    "doctrine:flying-column",
];

struct Pool {
    name: String,
    plan: Plan,
    /// For each seed, the first side's score in each game.
    rounds: Vec<Vec<f64>>,
    truth: Report,
}

impl Pool {
    fn play(scenarios: &[&str], agents: &[&str], seeds: u32) -> Self {
        let name = format!("{} agents on {}", agents.len(), scenarios.join(" and "));
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("pool.db");
        let tournament = Tournament::new(
            scenarios.iter().map(|name| Scenario::load(name).unwrap()).collect(),
            agents.iter().map(|name| name.parse().unwrap()).collect(),
        );
        let tournament = tournament.pairs(seeds).seed(seed()).out(&file);
        let (truth, mut rounds) = (tournament.run().unwrap(), vec![Vec::new(); seeds as usize]);
        let read = Database::open(&file).unwrap().games(false, |game| {
            rounds[game.pair as usize].push(game.result);
            Ok::<_, TournamentError>(())
        });
        read.unwrap();
        Self { name, plan: Plan::of(&tournament).unwrap(), rounds, truth }
    }

    fn draw(&self, rng: &mut Rng) -> &[f64] {
        &self.rounds[rng.below(self.rounds.len())]
    }

    fn tournament(&self, plan: &Plan, rng: &mut Rng) -> Report {
        let (mut ledger, mut places) = (Ledger::new(plan, [1, 1]), 0..);
        while !ledger.is_finished() {
            for (&score, place) in self.draw(rng).iter().zip(&mut places) {
                let outcome = Outcome::on_points([(2.0 * score) as i32, 1]);
                ledger.add(place, Summary::new(outcome, 0, Digest::default(), None));
            }
        }
        ledger.report()
    }

    /// Rounds as a CSV. Without `shared` seeds, each game has one of its own.
    fn csv(&self, rounds: u32, shared: bool, rng: &mut Rng) -> Standings {
        let mut text = String::from("scenario,a,b,result,pair\n");
        for number in 0..rounds {
            for (game, &score) in self.draw(rng).iter().enumerate() {
                let fixture = self.plan.fixture(game as u64);
                let [a, b] = fixture.agents.map(|agent| &self.plan.agents[agent]);
                let (score, pair) = if shared {
                    (score, number.to_string())
                } else {
                    (self.draw(rng)[game], String::new())
                };
                text += &format!(
                    "{},{a},{b},{score},{pair}\n",
                    self.plan.scenarios[fixture.scenario].name
                );
            }
        }
        rate_text(&Source::new("games.csv", &text)).unwrap()
    }

    fn note_standings(
        &self,
        found: &Standings,
        [rating, side]: [&'static str; 2],
        held: &mut Held,
    ) {
        let truth = &self.truth.standings;
        for one in &found.ratings {
            let truth = truth.ratings.iter().find(|other| other.agent == one.agent).unwrap();
            held.note(rating, truth.elo, [one.low, one.high]);
        }
        for (one, truth) in found.advantages.iter().zip(&truth.advantages) {
            held.note(side, truth.elo, [one.low, one.high]);
        }
    }

    fn tournaments(&self, pairs: u32, aim: Aim, runs: u64) -> Vec<String> {
        let plan = Plan { pairs, ..self.plan.clone() };
        misses(&format!("{}, {pairs} pairs", self.name), aim, runs, |rng, held| {
            let report = self.tournament(&plan, rng);
            self.note_standings(&report.standings, ["rating", "side advantage"], held);
            for (one, truth) in report.pairings.iter().zip(&self.truth.pairings) {
                held.score("pairing's score", truth.score, [one.low, one.high]);
            }
            let at = rng.below(report.pairings.len());
            let [found, truth] = [&report, &self.truth]
                .map(|report| Counts::Pairs(report.pairings[at].penta).estimate());
            held.note("Elo of `stats`", truth.elo, [found.low, found.high]);
        })
    }

    fn spreadsheets(&self, pairs: u32, runs: u64) -> Vec<String> {
        misses(&format!("{}, {pairs} pairs", self.name), Aim::Band, runs, |rng, held| {
            let kinds = ["rating from a CSV with `pair`", "side advantage from a CSV with `pair`"];
            self.note_standings(&self.csv(pairs, true, rng), kinds, held);
            let kinds = ["rating from unrelated games", "side advantage from unrelated games"];
            self.note_standings(&self.csv(pairs, false, rng), kinds, held);
        })
    }

    /// Sequential tests whose bounds are `apart`, with the lower at each offset from the true lead.
    fn sequential_tests(&self, apart: f64, offsets: &[f64], runs: u64) -> Vec<String> {
        let ratings = &self.truth.standings.ratings;
        let first = ratings.iter().find(|one| one.agent == self.plan.agents[0]).unwrap();
        let score = first.scores.iter().flatten().sum::<f64>();
        let lead = 400.0 * (score / (1.0 - score)).log10();
        let each = offsets.iter().flat_map(|offset| {
            let test = Sprt::new(lead + offset, lead + offset + apart, Model::Logistic).unwrap();
            let plan = Plan { pairs: 100_000, sprt: Some(test), ..self.plan.clone() };
            let about = format!("{}, a test of {offset:+} against {:+}", self.name, offset + apart);
            misses(&about, Aim::Band, runs, |rng, held| {
                let report = self.tournament(&plan, rng);
                self.note_standings(&report.standings, ["rating", "side advantage"], held);
                for (one, truth) in report.pairings.iter().zip(&self.truth.pairings) {
                    held.score("pairing's score", truth.score, [one.low, one.high]);
                }
            })
        });
        each.collect()
    }
}

#[test]
fn ratings_and_sides_are_covered_when_pairings_share_their_seeds() {
    let pool = Pool::play(&["scruby-outpost"], &DOCTRINES[..4], 100);
    assert_eq!(pool.tournaments(20, Aim::Band, 300), [""; 0]);
}

#[test]
fn a_test_that_stops_early_does_not_flatter_the_winner() {
    let pool = Pool::play(&["scruby-outpost"], &["doctrine", "doctrine:square"], 300);
    assert_eq!(pool.sequential_tests(40.0, &[-20.0], 1000), [""; 0]);
}

#[test]
#[ignore = "plays 60,000 games"]
fn every_interval_of_a_tournament_covers() {
    let doctrines = Pool::play(&["scruby-outpost"], &DOCTRINES, 600);
    let battles = ["scruby-rivals", "tafelblitz-crossroads", "sword-skirmish"];
    let rule_sets = Pool::play(&battles, &["doctrine", "greedy"], 1000);
    let lopsided = Pool::play(&["scruby-outpost"], &["doctrine", "greedy", "random"], 2000);
    let two = Pool::play(&["scruby-outpost"], &["doctrine", "doctrine:square"], 2000);
    let mut missed = Vec::new();
    for pool in [&doctrines, &rule_sets] {
        missed.extend(pool.tournaments(5, Aim::AtLeast, 1000));
        missed.extend(
            [20, 100].into_iter().flat_map(|pairs| pool.tournaments(pairs, Aim::Band, 2000)),
        );
        missed.extend(pool.spreadsheets(20, 1000));
    }
    missed.extend(
        [20, 100].into_iter().flat_map(|pairs| lopsided.tournaments(pairs, Aim::AtLeast, 1000)),
    );
    missed.extend(two.sequential_tests(40.0, &[-80.0, -40.0, -20.0, 0.0], 1000));
    assert_eq!(missed, [""; 0]);
}
