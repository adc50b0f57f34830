//! A rule book of one's own, through every command that takes one.

use crate::Desk;
use serde_json::json;

const SAMPLE: &str = include_str!("../../../engine/tests/samples/book-1.toml");

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("own.toml", SAMPLE);
    desk.write("battle.toml", desk.run("new random:own.toml:4").out);
    desk
}

#[test]
fn a_printed_book_plays_as_the_built_in_one_however_it_is_saved() {
    let desk = Desk::new();
    let text = desk.run("rules patrol").out;
    assert!(text.starts_with("# Patrol"));
    desk.write("my rules.toml", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    desk.write(
        "mine.toml",
        desk.run("new patrol-hamlet").out.replace("\"patrol\"", "'my rules.toml'"),
    );
    let digest = |name| desk.json(&format!("battle {name} doctrine greedy"))["digest"].clone();
    assert_eq!(digest("mine.toml"), digest("patrol-hamlet"));
    desk.refuses("rules sword", 2, "written in Rust");
}

#[test]
fn check_takes_a_book_and_gives_its_faults_through_a_scenario_too() {
    let desk = desk();
    assert_eq!(desk.json("check own.toml")["troops"][2]["name"], "archers");
    assert_eq!(desk.json("check musket")["name"], "musket");
    desk.write("own.toml", SAMPLE.replace("hits_on = \"aim\"", "hits_on = \"aimm\""));
    for line in ["check own.toml", "check battle.toml", "battle battle.toml random random"] {
        desk.refuses(line, 2, "own.toml, line 53");
    }
}

#[test]
fn a_record_and_a_database_stand_without_the_book() {
    let desk = desk();
    let played = desk.json("battle battle.toml commander:level=1 mcts:sims=8 --record game.json");
    desk.json("tournament --scenario battle.toml --agent doctrine --agent greedy --pairs 2 --out games.db");
    std::fs::remove_file(desk.path("own.toml")).unwrap();
    assert_eq!(desk.json("replay game.json --verify")["digest"], played["digest"]);
    desk.json("report game.json --out report.html");
    assert!(desk.read("report.html").contains("Retinue"));
    desk.json("export games.db --game 1 --record one.json");
    desk.json("replay one.json --verify");
}

#[test]
fn a_study_varies_a_mechanism() {
    let desk = desk();
    let study = "format = 1\ntitle = 'Bows'\nscenario = 'battle.toml'\ngames = 6\n[[vary]]\nname = 'fire'\n\
        levels = [{ name = 'as written' }, { name = 'deadly', set = { 'book.fire.one-die' = { add = 6 } } }]";
    desk.write("study.toml", study);
    desk.json("study study.toml --out found");
    let losses = desk.read("found/losses.csv");
    let shot = |level: &str| -> f64 {
        let rows = losses.lines().filter(|line| line.ends_with(level));
        let rows = rows.map(|line| Vec::from_iter(line.split(',')));
        rows.filter(|row| row[2] == "fire").map(|row| row[3].parse::<f64>().unwrap()).sum()
    };
    assert!(shot("deadly") > 2.0 * shot("as written"), "{losses}");
}

#[test]
fn the_odds_of_a_charge_are_exact() {
    // 3 and 2 for the charge, against 4 and 1 for spear points: 7 throws of 36 win by 2 or 3.
    let odds = Desk::new().json("odds shieldwall --by knights --at spears --melee");
    assert!((odds["kills"][1].as_f64().unwrap() - 7.0 / 36.0).abs() < 1e-9, "{odds}");
}

#[test]
fn play_gives_better_troops_more_points() {
    let desk = Desk::new();
    let book = "format = 1\nname = 'two'\n[usual]\nmove = 8\nrange = 14\n[troops.good]\naim = 3\n[troops.poor]\naim = 6\n\
        [turn]\nsteps = [{ do = 'move' }, { do = 'fire', together = true }]\n[fire]\nhandfuls = { hits_on = 'aim', dice = 0.5 }";
    desk.write("two.toml", book);
    let troops = &desk.json("points two.toml --pairs 40")["troops"];
    assert_eq!([&troops[0]["name"], &troops[0]["points"]], [&json!("good"), &json!(1)]);
    assert!(troops[0]["low"].as_f64() > troops[1]["high"].as_f64(), "{troops}");
}
