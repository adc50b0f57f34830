//! The coverage of all that `study` and `balance` print. See `stats/coverage.rs`.

use super::balance::search;
use super::observe::{Seen, observe};
use super::{Findings, Mean, Study};
use crate::Entrant;
use crate::stats::coverage::{Aim, Held, misses, seed};
use sandtable_engine::{Rng, Scenario, Side, Source};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

const PLANS: &str = "
[[vary]]
set = 'agents.2'
values = ['doctrine', 'doctrine:rush']
[[vary]]
set = 'turns'
values = [8, 12]";

const RULE_SETS: &str = "
[[vary]]
set = 'scenario'
values = ['scruby-outpost', 'tafelblitz-crossroads', 'sword-skirmish']
[[vary]]
set = 'agents.1'
values = ['doctrine', 'greedy']
[[vary]]
set = 'agents.2'
values = ['doctrine', 'greedy']";

fn pool(scenario: &Scenario, agents: &[Entrant; 2], games: u32) -> Seen {
    observe((scenario, &[]), agents, seed(), 0..games, (&Arc::default(), &|| ())).unwrap()
}

fn draw(games: u32, pool: u32, rng: &mut Rng) -> Vec<usize> {
    (0..games).map(|_| rng.below(pool as usize)).collect()
}

/// These games of a pool. As in play, a cause that none of them had is not listed.
fn pick(pool: &Seen, games: &[usize]) -> Seen {
    let losses = pool.losses.each_ref().map(|causes| {
        let each = causes.iter().map(|(cause, lost)| {
            let lost = games.iter().map(|&game| lost.get(game).copied().unwrap_or(0));
            (cause.clone(), Vec::from_iter(lost))
        });
        each.filter(|(_, lost)| lost.iter().any(|&lost| lost > 0)).collect()
    });
    Seen { games: games.iter().map(|&game| pool.games[game]).collect(), losses, ..Seen::default() }
}

fn ends(mean: Mean) -> [f64; 2] {
    [mean.low, mean.high]
}

fn note(found: &Findings, truth: &Findings, held: &mut Held) {
    for (cell, truth) in found.cells.iter().zip(&truth.cells) {
        held.score("cell's score", truth.score.mean, ends(cell.score));
        held.note("cell's lead", truth.lead.mean, ends(cell.lead));
        for loss in &cell.losses {
            let truth = truth
                .losses
                .iter()
                .find(|one| (&one.side, &one.cause) == (&loss.side, &loss.cause));
            held.note("loss by cause", truth.unwrap().strength.mean, ends(loss.strength));
        }
    }
    for (effect, truth) in found.effects.iter().zip(&truth.effects) {
        let [score, lead] = match effect.within {
            None => ["effect on the score", "effect on the lead"],
            Some(_) => {
                ["effect on the score, within a level", "effect on the lead, within a level"]
            }
        };
        held.note(score, truth.score.mean, ends(effect.score));
        held.note(lead, truth.lead.mean, ends(effect.lead));
    }
}

/// Experiments of each size, with its aim, from a pool of `seeds`.
fn studies(factors: &str, seeds: u32, sizes: &[(u32, Aim)], runs: u64) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("study.toml");
    std::fs::write(&file, format!("format = 1\nscenario = 'scruby-outpost'{factors}")).unwrap();
    let mut study = Study::open(&file).unwrap().games_each(seeds);
    let pools =
        Vec::from_iter(study.0.cells.iter().map(|cell| pool(&cell.scenario, &cell.agents, seeds)));
    let findings = |study: &Study, games: &[usize]| {
        let seen = pools.iter().map(|pool| pick(pool, games)).collect();
        study.findings(seen, &vec![Vec::new(); pools.len()]).unwrap()
    };
    let (truth, mut missed) = (findings(&study, &Vec::from_iter(0..seeds as usize)), Vec::new());
    for &(games, aim) in sizes {
        study = study.games_each(games);
        missed.extend(misses(
            &format!("{} cells, {games} games", pools.len()),
            aim,
            runs,
            |rng, held| {
                note(&findings(&study, &draw(games, seeds, rng)), &truth, held);
            },
        ));
    }
    missed
}

/// Searches in which each size of force has a pool of `seeds`, played when it is first tried.
fn balances(seeds: u32, games: u32, runs: u64) -> Vec<String> {
    let (scenario, side) = (Scenario::load("scruby-outpost").unwrap(), Side::Second);
    let agents = Side::BOTH.map(|_| "doctrine".parse().unwrap());
    // The pools have threads of their own, since those of the experiments may all be waiting for one.
    let played = |text: &str| {
        let sized = Scenario::for_new_game(&Source::new("sized", text)).ok()?;
        let threads = rayon::ThreadPoolBuilder::new().build().unwrap();
        let play = || threads.install(|| pool(&sized, &agents, seeds));
        Some((std::thread::scope(|scope| scope.spawn(play).join().unwrap()), sized))
    };
    let sizes = Mutex::new(BTreeMap::<String, Arc<OnceLock<_>>>::new());
    let size = |text: &str| {
        let size = Arc::clone(sizes.lock().unwrap().entry(text.into()).or_default());
        size.get_or_init(|| played(text).map(Arc::new)).clone()
    };
    misses(&format!("balance, {games} games"), Aim::Band, runs, |rng, held| {
        let load = |text: &str| {
            let full = || sandtable_engine::Error::Invalid("no room".into());
            size(text).map(|size| size.1.clone()).ok_or_else(full)
        };
        let play = |sized: &Scenario, seed| {
            Ok(pick(&size(sized.toml()).unwrap().0, &draw(games, seeds, &mut Rng::new(seed))))
        };
        let found = search(&scenario, side, rng.bits(), load, play).unwrap();
        let probes = found.probes.iter().map(|probe| ("score of a size", probe));
        for (kind, probe) in probes.chain([("score of the nearest size", &found.nearest)]) {
            let size =
                size(&super::resize::resized(&scenario, side, probe.percent).unwrap()).unwrap();
            let truth =
                size.0.games.iter().map(|game| 1.0 - game[0]).sum::<f64>() / f64::from(seeds);
            held.score(kind, truth, ends(probe.score));
        }
    })
}

#[test]
fn cells_effects_and_losses_are_covered() {
    assert_eq!(studies(PLANS, 200, &[(40, Aim::Band)], 300), [""; 0]);
}

#[test]
#[ignore = "plays 12,000 games"]
fn every_interval_of_a_study_covers() {
    let sizes = [(5, Aim::AtLeast), (20, Aim::Band), (60, Aim::Band), (400, Aim::Band)];
    assert_eq!(studies(RULE_SETS, 1000, &sizes, 1000), [""; 0]);
}

#[test]
#[ignore = "plays some 20,000 games"]
fn every_interval_of_a_search_for_balance_covers() {
    assert_eq!(balances(1000, 400, 1500), [""; 0]);
}
