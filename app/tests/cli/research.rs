//! Finding plans, seeing why a game went as it did, and the ladder.

use crate::Desk;
use serde_json::Value;
use std::collections::BTreeMap;

fn rows(desk: &Desk, name: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(desk.read(name).as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_tables_of_a_database_agree_with_one_another_in_every_rule_set() {
    let desk = Desk::new();
    for name in ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish", "patrol-hamlet"] {
        desk.json(&format!("tournament --scenario {name} --agent commander:level=1 --agent greedy --pairs 2 --out {name}.db"));
        desk.json(&format!("export {name}.db --force --csv g.csv --turns t.csv --losses l.csv --orders o.csv --events e.csv"));
        let [games, turns, losses, orders, events] =
            ["g.csv", "t.csv", "l.csv", "o.csv", "e.csv"].map(|it| rows(&desk, it));
        for game in &games {
            let of = |table: &[BTreeMap<String, String>]| {
                Vec::from_iter(table.iter().filter(|it| it["game"] == game["game"]).cloned())
            };
            let lost =
                |table| of(table).iter().map(|it| it["lost"].parse::<u32>().unwrap()).sum::<u32>();
            assert_eq!(
                (lost(&losses), of(&orders).len().to_string()),
                (lost(&events), game["steps"].clone()),
                "{name}"
            );
            let mut keys = Vec::from_iter(
                of(&turns).into_iter().map(|it| (it["turn"].clone(), it["unit"].clone())),
            );
            let count = keys.len();
            keys.sort();
            keys.dedup();
            assert!(count > 20 && keys.len() == count, "{name}");
        }
        assert!(
            turns.iter().any(|it| it["task"].starts_with("seize") && !it["x"].is_empty()),
            "{name}"
        );
        let shots =
            losses.iter().filter(|it| it["range"].parse::<f64>().is_ok_and(|range| range > 1.0));
        assert!(
            shots.clone().count() > 0
                && shots.clone().all(|it| it["by_tag"][..1] != it["tag"][..1]),
            "{name}"
        );
    }
}

#[test]
fn a_record_has_the_tables_of_its_stored_game_and_names_stay_text() {
    let desk = Desk::new();
    desk.write(
        "battle.toml",
        desk.run("new patrol-hamlet").out.replace("\"Lieutenant\"", "\"=1+1\""),
    );
    desk.json("tournament --scenario battle.toml --agent doctrine:rush --agent greedy --pairs 1 --out games.db");
    desk.json("export games.db --game 0 --record game.json --turns stored.csv");
    desk.json("export game.json --turns recorded.csv");
    assert_eq!(desk.read("stored.csv"), desk.read("recorded.csv"));
    assert_eq!(rows(&desk, "stored.csv")[0]["name"], "'=1+1");
    desk.refuses("export games.db --game 9 --losses none.csv", 2, "no game 9");
    desk.refuses("export games.db --game 1 --turns stored.csv", 2, "--force");
}

/// The raider wins by reaching a well that the guard has not. Each can reach just one, and nobody can fight.
const WELLS: &str = r#"format = 1
rules = "race.toml"
name = "wells"
turns = 3
table = [60, 48]
objectives = [
  { name = "West", at = [10, 24], radius = 3, points = 10, held_by = "Guard" },
  { name = "East", at = [50, 24], radius = 3, points = 10, held_by = "Guard" },
]
[[victory]]
side = "Raider"
when = { any = [{ holds = "West" }, { holds = "East" }] }
[[sides]]
name = "Raider"
zone = [[28, 6], [32, 10]]
units = [{ type = "runner", at = [30, 8] }]
[[sides]]
name = "Guard"
zone = [[28, 38], [32, 42]]
units = [{ type = "runner", at = [30, 40] }]
"#;

#[test]
fn a_guessing_game_is_solved_by_an_even_mix() {
    let desk = Desk::new();
    desk.write("race.toml", "format = 1\nname = 'race'\n[troops.runner]\nsize = 1\nmove = 8.5\n[turn]\nfirst = 'fixed'\nsteps = [{ do = 'move' }]");
    desk.write("wells.toml", WELLS);
    let found = desk.json("plans wells.toml --side Raider --games 400");
    for well in ["West", "East"] {
        desk.write(
            "guard.toml",
            format!(
                "format = 1\n[[groups]]\nunits = 'rest'\ntasks = [{{ do = 'hold', at = '{well}', free_hand = true }}]"
            ),
        );
        let worth = found["plans"].as_array().unwrap().iter().map(|plan| {
            let game = desk.json(&format!(
                "battle wells.toml plan:{} plan:guard.toml",
                plan["file"].as_str().unwrap()
            ));
            number(&plan["share"]) * number(&game["score"][0])
        });
        assert!((worth.sum::<f64>() - 0.5).abs() < 0.02, "{found}");
    }
    assert!(
        (number(&found["value"]["low"])..number(&found["value"]["high"])).contains(&0.5),
        "{found}"
    );
    assert!(number(&found["exploitability"]["low"]) <= 0.0 && found["settled"] == true, "{found}");
}

#[test]
fn plans_against_an_agent_are_files_that_score_what_was_said() {
    let desk = Desk::new();
    let line = "plans scruby-outpost --side zulu --against greedy --games 300 --out found";
    let found = desk.json(line);
    let plans = found["plans"].as_array().unwrap();
    assert!(
        plans.len() > 1
            && (plans.iter().map(|it| number(&it["share"])).sum::<f64>() - 1.0).abs() < 1e-9
    );
    assert!(
        plans[0]["summary"].as_str().unwrap().contains("Z1")
            && desk.read("found/plan-1.svg").starts_with("<svg")
    );
    desk.write("study.toml", "format = 1\nscenario = 'scruby-outpost'\nagents = ['greedy', 'plan:found/plan-1.toml']\ngames = 200");
    let score = 1.0 - number(&desk.json("study study.toml")["cells"][0]["score"]["mean"]);
    assert!(
        (number(&plans[0]["low"]) - 0.05..number(&plans[0]["high"]) + 0.05).contains(&score),
        "{score} {found}"
    );
    assert!(desk.read("found/report.html").contains("Plan against plan"));
    desk.refuses(line, 2, "--force");
    assert_eq!(desk.json(&format!("{line} --force")), found);
    desk.refuses("plans pig --side 1", 2, "");
    desk.refuses("plans scruby-outpost --side Zulus2", 2, "Zulu");
}

#[test]
fn an_anchor_rates_as_it_is_said_to_and_its_worst_game_replays() {
    let desk = Desk::new();
    let rung = desk.json("ladder greedy --name mine --pairs 2 --out found");
    assert!((number(&rung["rating"]) - 1000.0).abs() < 150.0, "{rung}");
    assert_eq!(
        (&rung["suite"], &rung["name"], &rung["forfeits"]),
        (&"sandtable-1".into(), &"mine".into(), &0.into())
    );
    assert!(
        rung["rule_sets"].as_array().unwrap().len() == 6 && rung["puzzles"][0]["name"] == "routes"
    );
    let (worst, game) = (&rung["worst"][0], desk.json("replay found/worst-1.json --verify"));
    let agents = ["greedy", worst["opponent"].as_str().unwrap()];
    let [first, second] = if worst["side"] == "first" { agents } else { [agents[1], agents[0]] };
    let [scenario, seed] = ["scenario", "seed"].map(|key| worst[key].as_str().unwrap());
    assert_eq!(
        desk.json(&format!("battle {scenario} {first} {second} --seed {seed}"))["digest"],
        game["digest"]
    );
    let sample: Value = serde_json::from_str(include_str!("../samples/ladder-1.json")).unwrap();
    assert!(sample.as_object().unwrap().keys().eq(rung.as_object().unwrap().keys()));
    desk.refuses("ladder exec:./nobody", 2, "nobody");
}
