//! Stored games: orders and dice, with the events and positions that follow from them.
//!
//! They pin the rules, and not the menus. When a rule is corrected on purpose, run this test with
//! `SANDTABLE_BLESS=1` and read the diff. That also turns any record in `games/`, as written by
//! `sandtable battle --record`, into a playthrough.

use sandtable_engine::{
    RuleSet, Scenario, ScriptedDice, Side, Source, UnitId, UnitInfo, Visitor, rule_sets,
};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

/// Parts a playthrough's scenario from its steps.
const RULE: &str = "\n=====\n";

/// Each order as JSON, with the faces that it threw.
struct Script(Vec<(Value, Vec<u8>)>);

impl Script {
    fn of_steps(steps: &str) -> Self {
        let step = |line: &str| serde_json::from_str(line.strip_prefix("> ")?).ok();
        Self(steps.lines().filter_map(step).collect())
    }

    fn of_record(record: &Value) -> Self {
        let step = |step: &Value| {
            (step["order"].clone(), serde_json::from_value(step["dice"].clone()).unwrap())
        };
        Self(record["steps"].as_array().unwrap().iter().map(step).collect())
    }
}

/// Every unit as its own side knows it.
fn positions<G: RuleSet>(game: &G) -> BTreeMap<UnitId, String> {
    let own = |side| game.units(side).filter(move |unit| unit.side == side);
    let line = |UnitInfo { id, side, presence, footprint, strength, .. }| {
        let (badge, at) = (game.badge(id, side).unwrap(), footprint.centre);
        let size = (footprint.half_width.0, footprint.half_depth.0);
        let status = badge.status.into_iter().map(|status| status.name());
        let words = Vec::from_iter(
            badge.formation.map(|formation| formation.name()).into_iter().chain(status),
        )
        .join(" ");
        let facing = footprint.facing.degrees();
        (id, format!("{presence:?} {},{} {facing} {size:?} x{strength} {words}", at.x, at.y))
    };
    Side::BOTH.into_iter().flat_map(own).map(line).collect()
}

impl Visitor for Script {
    type Output = String;

    /// The steps as they play out now.
    fn visit<G: RuleSet>(self, start: &G) -> String {
        let (mut game, mut text) = (start.clone(), String::new());
        let (mut before, mut points) = (BTreeMap::new(), [0, 0]);
        for (order, faces) in self.0 {
            let order: G::Order = serde_json::from_value(order).unwrap();
            writeln!(text, "> {}", serde_json::to_string(&(order, &faces)).unwrap()).unwrap();
            let (mut dice, mut events) = (ScriptedDice::new(&faces), Vec::new());
            if let Err(error) = game.step(&order, &mut dice, &mut events) {
                return text + &format!("stopped: {error}\n");
            }
            for event in events {
                writeln!(text, "{}", serde_json::to_value(event).unwrap()).unwrap();
            }
            let after = positions(&game);
            for unit in (0..game.board().most_units() as u16).map(UnitId) {
                if before.get(&unit) != after.get(&unit) {
                    let place = after.get(&unit).map_or("out of play", |line| line.trim_end());
                    writeln!(text, "{}: {place}", game.board().tag(unit)).unwrap();
                }
            }
            if points != game.standing().points {
                writeln!(text, "points: {:?}", game.standing().points).unwrap();
            }
            (before, points) = (after, game.standing().points);
        }
        text + &format!("outcome: {:?}\n", game.outcome().map(|outcome| outcome.winner))
    }
}

fn play(scenario: &str, script: Script) -> String {
    let steps = Scenario::parse(&Source::new("playthrough", scenario)).unwrap().visit(script);
    format!("{scenario}{RULE}{steps}")
}

/// The files whose names end so, in `games/` or in the folder `SANDTABLE_PLAYTHROUGHS`.
fn files(extension: &str) -> Vec<PathBuf> {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/playthroughs/games");
    let folder = std::env::var_os("SANDTABLE_PLAYTHROUGHS").map_or(stored, PathBuf::from);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

#[test]
fn stored_games_play_out_as_they_did() {
    let bless = std::env::var_os("SANDTABLE_BLESS").is_some();
    let mut differences = Vec::new();
    for path in files("txt") {
        let stored = Source::read(&path, 16).unwrap();
        let (scenario, steps) = stored.text().split_once(RULE).unwrap();
        let now = play(scenario, Script::of_steps(steps));
        let mut lines = (1..).zip(stored.text().lines().zip(now.lines()));
        if bless {
            fs::write(&path, &now).unwrap();
        } else if let Some((number, (was, is))) = lines.find(|(_, (was, is))| was != is) {
            differences.push(format!("{}:{number}\n- {was}\n+ {is}", path.display()));
        }
    }
    for path in files("json").into_iter().filter(|_| bless) {
        let record: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let text = play(record["scenario"].as_str().unwrap(), Script::of_record(&record));
        fs::write(path.with_extension("txt"), text).unwrap();
        fs::remove_file(path).unwrap();
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn every_built_in_battle_and_some_generated_ones_are_stored_to_their_ends() {
    let generated = rule_sets().map(|rules| format!("random-{rules}"));
    for name in Scenario::battles().map(String::from).chain(generated) {
        let is_its =
            |path: &PathBuf| path.file_name().unwrap().to_str().unwrap().starts_with(&name);
        let texts = files("txt").into_iter().filter(is_its).map(fs::read_to_string);
        let ended = texts.filter(|text| text.as_ref().unwrap().contains("\noutcome: Some("));
        assert!(ended.count() > 0, "{name}");
    }
}
