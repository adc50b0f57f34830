//! The calibration games, and search's settings, through the commands.

use crate::Desk;
use serde_json::json;

const GAMES: [&str; 3] = ["connect-four", "pig", "kuhn-poker"];

#[test]
fn every_listed_agent_plays_them_and_the_record_verifies() {
    let desk = Desk::new();
    for game in GAMES {
        for agent in desk.json(&format!("list agents --scenario {game}")).as_array().unwrap() {
            let name = agent["name"].as_str().unwrap();
            let played =
                desk.json(&format!("battle {game} {name} random --record game.json --force"));
            assert_eq!((&played["finished"], &played["forfeit"]), (&json!(true), &json!(null)));
            assert_eq!(desk.json("replay game.json --verify")["digest"], played["digest"]);
        }
    }
    assert!(desk.run("replay game.json").out.contains("is dealt the"));
    desk.refuses("replay game.json --svg game.svg", 2, "no table");
}

#[test]
fn a_stored_record_still_verifies() {
    assert_eq!(
        Desk::with_samples().json("replay calibration-record-1.json --verify")["verified"],
        true
    );
}

#[test]
fn search_wins_a_tournament_of_connect_four() {
    let line = "tournament --scenario connect-four --agent mcts --agent random --pairs 20";
    assert!(Desk::new().json(line)["pairings"][0]["score"].as_f64().unwrap() > 0.95);
}

#[test]
fn a_person_plays_them_in_the_terminal_and_is_not_shown_the_other_card() {
    let desk = Desk::new();
    let run = desk.typing("play connect-four --seed 1", &format!("9\n{}", "1\n".repeat(21)));
    assert!(run.out.contains("1 2 3 4 5 6 7") && run.out.contains("Winner: Yellow"), "{}", run.out);
    let run = desk.typing("play kuhn-poker --seed 1", "check\nfold\n");
    assert!(run.out.contains("Second is dealt a card.") && run.out.contains("First checks."));
    desk.refuses("balance pig", 2, "no forces");
    desk.refuses("play pig --save pig.json", 2, "no save");
}

#[test]
fn a_bad_setting_of_search_is_named() {
    let desk = Desk::new();
    for (settings, message) in [
        ("threads=0", "from 1 to"),
        ("mb=1,mb=2", "twice"),
        ("method=utc", "uct"),
        ("level=6", "1 to 5"),
    ] {
        desk.refuses(&format!("battle pig mcts:{settings} random"), 2, message);
    }
}

#[test]
fn bench_times_an_agents_thinking() {
    let paces = Desk::new().json("bench --scenario scruby-outpost --agent mcts:sims=8");
    let seconds = |key: &str| paces["paces"][0][key].as_f64().unwrap();
    assert!(0.0 < seconds("slowest_decision") && seconds("slowest_turn") < seconds("seconds"));
}
