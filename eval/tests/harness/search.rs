//! Search in battles: puzzles, threads, memory, levels and manners.

use crate::habits::Watch;
use crate::puzzle::Puzzle;
use crate::{recorded, start};
use rayon::prelude::*;
use sandtable_agents::Spec;
use sandtable_engine::calibration::Calibration;
use sandtable_engine::scruby::Scruby;
use sandtable_engine::{Game, Menu, Rng, Scenario, Side, Source};
use sandtable_eval::{Tournament, pace};
use std::collections::BTreeSet;

const SMALL: [&str; 3] = ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"];

#[test]
fn search_solves_the_puzzles_and_chance_does_not() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/puzzles")).unwrap();
    let paths: BTreeSet<_> = folder.map(|file| file.unwrap().path()).collect();
    assert_eq!(paths.len(), 12);
    let unsolved = paths.iter().filter(|path| {
        let puzzle = Puzzle::load(path.to_str().unwrap());
        let [search, doctrine, random] = ["mcts:sims=1024", "doctrine", "random"].map(|agent| {
            (100..120).into_par_iter().filter(|&seed| puzzle.attempt(agent, seed).0).count()
        });
        println!(
            "{:?}: of 20, search {search}, doctrine {doctrine}, random {random}",
            path.file_stem()
        );
        search < 16 || random > 12
    });
    assert_eq!(Vec::from_iter(unsolved), Vec::<&std::path::PathBuf>::new());
}

#[test]
fn threads_change_nothing_but_the_time() {
    for name in SMALL.into_iter().chain(["connect-four", "pig"]) {
        let scenario = Scenario::load(name).unwrap();
        let [one, two] = ["mcts:sims=80", "mcts:sims=80,threads=2"]
            .map(|agent| pace(&scenario, &agent.parse().unwrap()));
        assert_eq!((one.digest, one.simulations), (two.digest, two.simulations), "{name}");
        assert!(one.simulations > 100);
    }
}

#[test]
fn the_tree_keeps_under_its_cap_and_search_goes_on() {
    let (game, mut menu) = (start::<Calibration>("connect-four"), Menu::new());
    game.menu(&mut menu);
    let peak = |agent: &str| {
        let mut agent = agent.parse::<Spec>().unwrap().agent(&game, Side::First);
        let search =
            || drop(Box::new(agent.choose(game.view(Side::First), &menu, &mut Rng::new(1))));
        let bytes = allocation_counter::measure(search).bytes_max;
        assert_eq!(agent.simulations(), 200_000);
        bytes
    };
    assert!(peak("mcts:sims=200000,method=uct,mb=2") < 2 << 20);
    assert!(peak("mcts:sims=200000,method=uct") > 8 << 20);
}

#[test]
#[ignore = "searches for a minute"]
fn each_of_the_lower_levels_beats_the_one_below() {
    let scenarios = SMALL.map(|name| Scenario::load(name).unwrap()).to_vec();
    for (pair, pairs) in [([2, 1], 100), ([3, 2], 40), ([4, 3], 12)] {
        let entrants = pair.map(|level| format!("mcts:level={level},threads=1").parse().unwrap());
        let report =
            Tournament::new(scenarios.clone(), entrants.to_vec()).pairs(pairs).run().unwrap();
        let score = report.pairings.iter().map(|pairing| pairing.score).sum::<f64>() / 3.0;
        assert!(score > 0.55, "{pair:?}: {score}");
    }
}

#[test]
#[ignore = "searches for half a minute"]
fn it_neither_shuffles_nor_idles_and_its_set_ups_vary() {
    let mut poor = Vec::new();
    for name in SMALL {
        let scenario = Scenario::load(name).unwrap();
        for agent in [
            "mcts:level=1",
            "mcts:level=2",
            "mcts:level=4,threads=1",
            "zero:level=2",
            "zero:level=3,threads=1",
        ] {
            let games: Vec<_> =
                (0..10).into_par_iter().map(|seed| scenario.visit(Watch(agent, seed))).collect();
            let turns: u32 = games.iter().map(|game| game.turns).sum();
            let to_and_fro: u32 = games.iter().map(|game| game.to_and_fro).sum();
            let idle: u32 = games.iter().map(|game| game.idle).sum();
            let set_ups = Side::BOTH
                .map(|side| BTreeSet::from_iter(games.iter().map(|game| &game.set_up[side])).len());
            println!(
                "{name}, {agent}: of {turns} turns, {to_and_fro} to and fro and {idle} idle; {set_ups:?} set-ups"
            );
            let steady = turns > 100 && 20 * to_and_fro < turns && 20 * idle < turns;
            if !steady || set_ups.iter().any(|&different| different < 8) {
                poor.push((name, agent));
            }
        }
    }
    assert_eq!(poor, []);
}

#[test]
fn it_still_fights_for_points_when_the_result_is_certain() {
    for holder in ["British", "Zulu"] {
        // Nobody can reach the fort, and it outweighs all else. The well is there for the taking.
        let text = format!(
            r#"format = 1
            rules = "scruby"
            name = "decided"
            turns = 2
            table = [96, 48]
            objectives = [
              {{ name = "the Fort", at = [92, 44], radius = 2, points = 60, held_by = "{holder}" }},
              {{ name = "the Well", at = [14, 14], radius = 3, points = 12, held_by = "Zulu" }},
            ]
            [[sides]]
            name = "British"
            units = [{{ type = "regulars", stands = 40, at = [24, 14], formation = "column" }}]
            [[sides]]
            name = "Zulu"
            units = [{{ type = "riflemen", stands = 40, at = [60, 44] }}]"#
        );
        let game: Scruby = Scenario::parse(&Source::new("decided", &text)).unwrap().game().unwrap();
        for seed in 0..5 {
            let points = recorded(&game, ["mcts", "stand"], seed).outcome().unwrap().points;
            assert_eq!(points, if holder == "British" { [72, 0] } else { [12, 60] });
        }
    }
}
