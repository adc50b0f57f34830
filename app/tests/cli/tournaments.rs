//! Tournaments that are stored, stopped, split, merged and exported.

use crate::Desk;
use serde_json::{Value, json};
use std::time::Duration;

const SMALL: &str = "tournament --scenario scenario-1.toml --agent doctrine --agent greedy --agent random --pairs 5";

/// The numbers of the games in a database.
fn stored(desk: &Desk, file: &str) -> Vec<u64> {
    if desk.run(&format!("export {file} --jsonl games.jsonl --force")).status != 0 {
        return Vec::new();
    }
    let number = |line| serde_json::from_str::<Value>(line).unwrap()["game"].as_u64().unwrap();
    desk.read("games.jsonl").lines().map(number).collect()
}

#[test]
fn twenty_kills_lose_no_finished_game_and_repeat_none() {
    let desk = Desk::with_samples();
    let line = "tournament --scenario scruby-outpost --agent doctrine --agent greedy --pairs 1500";
    let (mut kept, mut rng) = (Vec::new(), sandtable_engine::Rng::new(5));
    for kill in 0..20 {
        let mut child = desk.command(&format!("{line} --out t.db")).spawn().unwrap();
        // The first kills fall while the file is being made, and the rest among the games.
        while kill >= 5 && stored(&desk, "t.db").len() == kept.len() && kept.len() < 3000 {}
        std::thread::sleep(Duration::from_micros(rng.below(20_000) as u64));
        let seen = if kill % 2 == 0 { stored(&desk, "t.db") } else { kept };
        child.kill().unwrap();
        child.wait().unwrap();
        kept = stored(&desk, "t.db");
        assert!(seen.iter().all(|game| kept.binary_search(game).is_ok()), "kill {kill}");
    }
    assert_eq!(desk.json(&format!("{line} --out t.db")), desk.json(line));
    assert_eq!(stored(&desk, "t.db"), Vec::from_iter(0..3000));
}

#[test]
fn a_file_that_is_not_this_tournaments_is_refused_and_left_whole() {
    let desk = Desk::with_samples();
    desk.json(&format!("{SMALL} --out t.db"));
    let before = std::fs::read(desk.path("t.db")).unwrap();
    desk.refuses(&format!("{SMALL} --out t.db --seed 2"), 2, "another seed");
    desk.refuses(&format!("{SMALL} --out t.db --agent stand"), 2, "other agents");
    desk.refuses(&format!("{SMALL} --out t.db --shard 1/2"), 2, "another shard");
    desk.refuses(&format!("{SMALL} --report t.db"), 2, "already exists");
    desk.refuses(&format!("{SMALL} --out new.db --report ./new.db"), 2, "two purposes");
    desk.refuses("export t.db --csv t.db", 2, "two purposes");
    desk.write("scenario-1.toml", desk.read("scenario-1.toml").replace("turns = 4", "turns = 5"));
    desk.refuses(&format!("{SMALL} --out t.db"), 2, "other versions of them");
    assert_eq!(std::fs::read(desk.path("t.db")).unwrap(), before);
    desk.refuses(&format!("{SMALL} --out save-1.json"), 2, "is not a result database");
    desk.write("cut.db", &before[..before.len() / 2]);
    desk.refuses("rate cut.db", 2, "cut.db is damaged");
}

#[test]
fn shards_merge_into_the_single_run() {
    let desk = Desk::with_samples();
    for shard in 1..=3 {
        let part = desk.json(&format!("{SMALL} --shard {shard}/3 --out {shard}.db"));
        assert_eq!(part["complete"], false);
    }
    desk.refuses("merge 1.db 3.db 3.db --out all.db", 2, "missing: shard 2/3");
    assert_eq!(desk.json("merge 3.db 1.db 2.db 1.db --out all.db"), desk.json(SMALL));
    assert_eq!(desk.json("rate all.db")["games"], 30);
    desk.json(&format!("{SMALL} --shard 2/3 --seed 2 --out other.db"));
    desk.refuses("merge 1.db other.db 3.db --out mixed.db", 2, "another seed");
}

#[test]
fn a_gauntlet_pairs_only_the_first_agent() {
    let report = Desk::with_samples().json(&format!("{SMALL} --gauntlet"));
    let pairings =
        report["pairings"].as_array().unwrap().iter().map(|one| json!([one["a"], one["b"]]));
    assert_eq!(
        Vec::from_iter(pairings),
        [json!(["doctrine", "greedy"]), json!(["doctrine", "random"])]
    );
}

#[test]
fn a_sequential_test_stops_at_the_same_pair_however_it_is_run() {
    let desk = Desk::with_samples();
    let line = "tournament --scenario scruby-outpost --agent doctrine --agent random --sprt 0,50";
    let report = desk.json(&format!("{line} --threads 1"));
    assert!(report["sprt"]["verdict"] == "h1" && report["games"].as_u64().unwrap() < 100);
    assert_eq!(desk.json(&format!("{line} --threads 4 --out t.db")), report);
    assert_eq!(desk.json("rate t.db"), report);
    desk.write("t.toml", "format = 1\nmodel = \"Normalised\"");
    assert_eq!(desk.json(&format!("{line} t.toml"))["sprt"]["model"], "normalized");
    desk.refuses(&format!("{SMALL} --sprt 0,5"), 2, "between two agents");
}

#[test]
fn stats_does_the_same_sums_from_counts() {
    let desk = Desk::new();
    let near = |value: &Value, to: f64| (value.as_f64().unwrap() - to).abs() < 0.01;
    let figures =
        desk.json("stats --penta 365,16618,36229,16974,390 --sprt 0,2 --model normalized");
    assert!(near(&figures["llr"], 2.25));
    // 0.75 is odds of three to one.
    assert!(near(&desk.json("stats --wdl 70,10,20")["elo"], 190.85));
    for counts in ["9,0,0", "0,9,0", "0,0,9"] {
        let figures = desk.json(&format!("stats --wdl {counts} --sprt -1e9,1e300"));
        assert!(["elo", "low", "high", "los", "llr"].iter().all(|key| figures[key].is_f64()));
    }
    desk.refuses("stats --wdl 0,0,0", 2, "no games");
    desk.refuses("stats --wdl 1,2,3 --sprt 5,0", 2, "the lower first");
}

/// The database was written by the first release. If a rule is corrected, its games stop playing
/// out, but it must still be rated and exported.
#[test]
fn the_samples_of_format_1_still_open() {
    let desk = Desk::with_samples();
    let played = desk.json("tournament tournament-1.toml");
    assert_eq!((&played["games"], &played["seed"]), (&json!(36), &json!("7")));
    assert_eq!(desk.json("tournament tournament-1.toml --pairs 1")["games"], 18);
    let rated = desk.json("rate results-1.db");
    assert_eq!((&rated["games"], &rated["digest"]), (&json!(36), &json!("a7c43f1cebacac54")));
    desk.json("export results-1.db --jsonl games.jsonl --moves");
    assert_eq!(desk.read("games.jsonl").matches(r#""orders":[{"#).count(), 36);
}

#[test]
fn a_whole_number_in_a_file_may_have_a_decimal_point() {
    let desk = Desk::with_samples();
    for (command, key) in [("tournament", "digest"), ("study", "cells")] {
        let clean = format!("{command}-1.toml");
        let text = desk.read(&clean).replace("= 1\n", "= 1.0\n").replace("= 7\n", "= 7.00\n");
        desk.write("points.toml", text.replace("= 2\n", "= 2.0\n").replace("= 60\n", "= 60.0\n"));
        let [clean, pointed] = [&*clean, "points.toml"]
            .map(|file| desk.json(&format!("{command} {file}"))[key].take());
        assert!(!clean.is_null() && clean == pointed, "{command}");
    }
}

#[test]
fn any_game_can_be_pulled_out_or_played_again_from_its_seed() {
    let desk = Desk::with_samples();
    desk.json("tournament tournament-1.toml --out t.db");
    desk.json("export t.db --jsonl games.jsonl --csv games.csv");
    let (lines, files) = (desk.read("games.jsonl"), ["", "tafelblitz-", "sword-"]);
    for number in [1, 8, 35] {
        let game: Value = serde_json::from_str(lines.lines().nth(number).unwrap()).unwrap();
        desk.json(&format!("export t.db --game {number} --record game.json --force"));
        assert_eq!(desk.json("replay game.json --verify")["digest"], game["digest"]);
        let [a, b, seed] = ["a", "b", "seed"].map(|key| game[key].as_str().unwrap());
        let again =
            format!("battle {}scenario-1.toml {a} {b} --seed {seed}", files[number % 18 / 6]);
        assert_eq!(desk.json(&again)["digest"], game["digest"]);
    }
    // As a spreadsheet would, take whatever looks like a number for one.
    let sheet = desk.read("games.csv");
    let rows = Vec::from_iter(sheet.lines().skip(1).map(|row| Vec::from_iter(row.split(','))));
    assert!(rows.iter().all(|row| row[9..=10].iter().all(|cell| cell.parse::<f64>().is_err())));
    let [a, b, seed, digest] = [3, 4, 9, 10].map(|column| rows[0][column]);
    let again = desk.json(&format!("battle scenario-1.toml {a} {b} --seed {seed}"));
    assert_eq!(again["digest"], digest.replace('_', ""));
    desk.refuses("battle pig random random --seed 6.23807E+18", 2, "a spreadsheet has rounded");
    desk.write("big.toml", "format = 1\nseed = 18_446_744_073_709_551_615");
    let big = desk.json("tournament big.toml --scenario pig --agent random --agent greedy");
    assert_eq!(big["seed"], u64::MAX.to_string());
    assert_eq!(desk.json("rate games.csv")["games"], 36);
    desk.refuses("export t.db --game 36 --record game.json", 2, "no game 36");
}

#[test]
fn results_are_read_as_spreadsheets_save_them() {
    let desk = Desk::new();
    desk.write("clean.csv", "a,b,result\nZoë,Bo,1\nBo,Cy,0.5\nCy,Zoë,0\nBo,Zoë,1\n");
    let clean = desk.json("rate clean.csv");
    assert_eq!((&clean["games"], &clean["ratings"][2]["agent"]), (&json!(4), &json!("Cy")));
    let tabs = "\u{feff}Result\tA\tB\n1\tZoë\tBo\n½\tBo\tCy\n0\tCy\tZoë\n1.0\tBo\tZoë\n";
    let variants: [Vec<u8>; 4] = [
        "\u{feff}Club night;;\r\n\r\nA;B;Result\r\nZoë;Bo;1-0\r\nBO;Cy;0,5\r\n;;\r\ncy; zoë ;0-1\r\nBo;Zoë;1".into(),
        "a,b,result\nZoë,Bo,1\nBo,Cy,1/2-1/2\nCy,Zoe\u{308},\"0,0\"\nBo,Zoë,1\n".into(),
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "a,b,result\nZoë,Bo,1\nBo,Cy,0,5\nCy,Zoë,0\nBo,Zoë,1\n".into(),
    ];
    for (number, variant) in variants.iter().enumerate() {
        desk.write("variant.csv", variant);
        assert_eq!(desk.json("rate variant.csv"), clean, "{number}");
    }
    desk.write("bad.csv", "a,b,result\nAl,Bo,1\nAl,Bo,01-Jan\n");
    desk.refuses("rate bad.csv", 2, "line 3");
    desk.write("quote.csv", "a,b,result,note\nAl,Bo,1,\"oops\nAl,Bo,0,\n");
    desk.refuses("rate quote.csv", 2, "not closed");
    desk.write("apart.csv", "a,b,result\nAl,Bo,1\nCy,Di,0\n");
    assert!(desk.run("rate apart.csv").out.contains("not all connected"));
}

#[test]
fn names_stay_text_in_reports_and_spreadsheets() {
    let desk = Desk::with_samples();
    let hostile = desk.read("scenario-1.toml").replace("\"sample\"", "\"=<script>x</script>\"");
    desk.write("scenario-1.toml", hostile);
    desk.json(&format!("{SMALL} --out t.db --report t.html"));
    desk.json("export t.db --csv games.csv");
    let page = desk.read("t.html");
    assert!(page.contains("=&lt;script&gt;x") && page.contains("<svg"));
    assert!(!page.contains("<script") && !page.contains("http"));
    assert!(desk.read("games.csv").contains("\n0,0,'=<script>x</script>,doctrine,greedy,"));
    assert_eq!(desk.json("rate games.csv")["advantages"][0]["scenario"], "=<script>x</script>");
}

#[test]
fn a_stored_game_may_be_won_against_the_points() {
    let desk = Desk::with_samples();
    // Nobody is rescued, so the relief is lost at 0 to 0.
    let games = "--scenario sword-scenario-1.toml --agent stand --agent stand --pairs 1";
    desk.json(&format!("tournament {games} --out t.db"));
    assert_eq!(desk.json("rate t.db")["pairings"][0]["side_wins"], json!([0.0, 1.0]));
    desk.json("export t.db --jsonl games.jsonl");
    assert!(desk.read("games.jsonl").contains(r#""a_points":0,"b_points":0"#));
}
