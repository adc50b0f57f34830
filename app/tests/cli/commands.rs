//! Each command's JSON keys and plain output.

use crate::Desk;
use serde_json::{Value, json};

#[track_caller]
fn assert_keys(value: &Value, keys: &str) {
    for key in keys.split(' ') {
        assert!(value.get(key).is_some(), "no `{key}` in {value}");
    }
}

#[test]
fn scenarios_are_listed_with_their_sides() {
    let list = Desk::new().json("list scenarios");
    assert_eq!(list.as_array().unwrap().len(), 32);
    assert_eq!((&list[0]["name"], &list[0]["rules"]), (&json!("scruby-outpost"), &json!("scruby")));
    assert_eq!(
        (&list[0]["sides"], &list[0]["units"]),
        (&json!(["British", "Zulu"]), &json!([4, 4]))
    );
    assert_eq!(
        (&list[7]["name"], &list[7]["units"]),
        (&json!("tafelblitz-kampfgruppe"), &json!([47, 39]))
    );
}

#[test]
fn every_listed_agent_can_play() {
    let desk = Desk::with_samples();
    let list = desk.json("list agents");
    assert_eq!(list.as_array().unwrap().len(), 24);
    for agent in list.as_array().unwrap() {
        assert_keys(agent, "name about");
        for scenario in ["scenario-1.toml", "tafelblitz-scenario-1.toml", "sword-scenario-1.toml"] {
            // A short search is enough to show that it plays.
            let name = agent["name"].as_str().unwrap().replace("mcts", "mcts:sims=8");
            let name =
                name.replace("zero", "zero:sims=8").replace("commander", "commander:level=1");
            let game = desk.json(&format!("battle {scenario} {name} random"));
            assert_eq!((&game["finished"], &game["forfeit"]), (&json!(true), &Value::Null));
        }
    }
}

#[test]
fn only_doctrines_that_suit_are_listed_for_a_scenario() {
    let desk = Desk::with_samples();
    desk.write(
        "drilled.toml",
        desk.read("scenario-1.toml")
            .replace("spearmen\", stands = 16, may_hide = true", "askaris\""),
    );
    let list = desk.json("list agents --scenario drilled.toml").to_string();
    assert!(list.contains("doctrine:square") && !list.contains("doctrine:horns"));
    assert!(!list.contains("doctrine:deep-battle"));
    let list = desk.json("list agents --scenario tafelblitz-scenario-1.toml");
    let suits = |name| {
        list.as_array()
            .unwrap()
            .iter()
            .find(|agent| agent["name"] == name)
            .map(|agent| &agent["suits"])
    };
    assert_eq!(suits("doctrine:anti-tank-front"), Some(&json!(["Soviet"])));
    assert_eq!(
        (suits("doctrine:armoured-wedge"), suits("doctrine:square")),
        (Some(&json!(["German"])), None)
    );
}

#[test]
fn a_battle_repeats_with_its_seed() {
    let desk = Desk::new();
    let battle = |seed| desk.json(&format!("battle random:scruby:3 doctrine random --seed {seed}"));
    assert_eq!((&battle(1)["winner"], &battle(1)["score"]), (&json!("South"), &json!([1.0, 0.0])));
    assert_eq!(battle(1), battle(1));
    assert_ne!(battle(1)["digest"], battle(u64::MAX)["digest"]);
}

#[test]
fn a_tournament_reports_pairings_and_ratings() {
    let line = "tournament --scenario scruby-outpost --agent doctrine --agent random --pairs 5";
    let desk = Desk::new();
    let report = desk.json(&format!("{line} --threads 1"));
    assert_eq!(report, desk.json(&format!("{line} --threads 2")));
    assert_eq!((&report["games"], &report["forfeits"]), (&json!(10), &json!(0)));
    assert_keys(&report["pairings"][0], "scenario a b pairs score low high first_side_score");
    assert_keys(&report["ratings"][0], "agent elo low high");
    assert!(desk.run(line).out.contains(report["digest"].as_str().unwrap()));
}

#[test]
fn odds_are_exact() {
    let desk = Desk::new();
    // 8/4 + 5/10 is 2.5 kills, halved by the wall; spearmen run on 1 or 2.
    let odds = desk.json("odds scruby --by regulars:closed*8 --by askaris:open*5 --at spearmen*12 --range 10 --cover wall");
    assert_eq!((&odds["kills"], &odds["runs"]), (&json!([0.0, 0.75, 0.25]), &json!(1.0 / 3.0)));
    assert!(
        desk.run("odds scruby --by spearmen --at regulars --range 9")
            .out
            .contains("its range is 8\"")
    );
}

#[test]
fn tafelblitz_odds_are_exact() {
    // Two 15s are halved against infantry, whose 8 the forest doubles: 15 to 16 rounds to 1:2.
    let odds = Desk::new()
        .json("odds tafelblitz --by t34-85*2 --at german-rifles --range 6 --cover forest");
    assert_eq!(
        (&odds["odds"], &odds["destroyed"], &odds["pinned"]),
        (&json!("1:2"), &json!(0.1), &json!(0.3))
    );
}

#[test]
fn the_benchmark_has_a_steady_signature() {
    let desk = Desk::with_samples();
    let [first, second] = [(); 2].map(|()| desk.json("bench --scenario scenario-1.toml"));
    assert_eq!(first["signature"], second["signature"]);
    assert_eq!(first["scenarios"][0]["as_stored"], json!(null));
    assert!(desk.run("bench --scenario kuhn-poker").out.contains("scenarios play as stored"));
    for key in ["steps_per_s", "games_per_s", "mean_menu", "clone_ns", "state_bytes", "sims_per_s"]
    {
        assert!(first["scenarios"][0][key].as_f64().unwrap() > 0.0, "{key}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::new();
    let output = desk.command("list agents").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
