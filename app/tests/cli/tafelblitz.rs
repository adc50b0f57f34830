//! `tafelblitz` in the terminal.

use crate::Desk;
use serde_json::json;

const PLAY: &str = "play tafelblitz-scenario-1.toml --text --seed 1 --opponent doctrine";

#[test]
fn a_gun_on_a_hilltop_fires() {
    let desk = Desk::new();
    desk.write("hilltop.toml", include_str!("hilltop.toml"));
    desk.run("battle hilltop.toml stand stand --record game.json");
    let told = desk.run("replay game.json").out;
    assert!(told.contains("88 mm Flak (G1) fires at SMG company (S1)."), "{told}");
}

#[test]
fn an_order_that_comes_after_the_time_limit_is_not_carried_out() {
    let desk = Desk::new();
    desk.write("timed.toml", include_str!("timed.toml"));
    let first = desk.typing(
        "play timed.toml --text --seed 1 --opponent stand --save game.json",
        "1\nS1 move 5,10\nquit\n",
    );
    let mut save: serde_json::Value = serde_json::from_str(&desk.read("game.json")).unwrap();
    let minutes = save["state"]["minutes"].as_u64().unwrap();
    assert!(first.out.contains(&format!("[{minutes}:00 left] > ")), "{}", first.out);
    assert!(first.out.contains("(S1) moves 5\" to 5,10") && !first.out.contains("Time is up"));

    // The player has thought for all but a nanosecond of it.
    save["notes"]["clocks"][0]["used"] = json!({ "secs": 60 * minutes - 1, "nanos": 999_999_999 });
    desk.write("game.json", save.to_string());
    let told = desk.typing("play --text --resume game.json", "S2 move 10,10\nS2 move 10,12\n").out;
    let (late, next_turn) = told.split_once("--- Turn 2 of 3 ---").unwrap();
    assert!(late.contains("Time is up") && !late.contains("(S2) moves"), "{told}");
    assert!(next_turn.contains("(S2) moves 7\" to 10,12"), "{told}");
}

#[test]
fn a_player_hides_a_gun_and_lays_mines_anywhere_and_is_not_asked_what_it_cannot_answer() {
    let input = format!("lay 18,16.5\nmove 10,29\n{}", "1\n".repeat(60));
    let told = Desk::with_samples().typing(PLAY, &input).out;
    assert!(told.contains("Minefield (Sm1) is hidden at 18,16.5."), "{told}");
    assert!(told.contains("57 mm AT guns (S1) is hidden at 10,29."), "{told}");
    assert!(told.contains("minutes for the move") && told.contains("The battle is over"));
    assert!(!told.contains("1. Let it go\n>"), "a reaction with no firer was put to the player");
}

#[test]
fn the_attacker_is_told_nothing_of_hidden_places() {
    let desk = Desk::with_samples();
    let told = desk.typing(&format!("{PLAY} --side German --save game.json"), "quit\n").out;
    assert!(
        told.contains("Minefield (Sm1) is hidden somewhere.")
            && told.contains("Minefield (Sm1): hidden"),
        "{told}"
    );
    assert!(!told.contains("hidden at") && !told.contains("! mines"));
    assert!(!desk.run("replay game.json").out.contains("hidden at"));
}

#[test]
fn millimetres_stand_for_inches_by_flag_or_by_scenario() {
    let desk = Desk::with_samples();
    let inches = desk.typing(PLAY, "quit\n").out;
    assert!(inches.contains("9A to 8\", defence 3, move 1\";"), "{inches}");
    let by_flag = desk.typing(&format!("{PLAY} --millimetres"), "quit\n").out;
    let scenario = desk.read("tafelblitz-scenario-1.toml");
    desk.write(
        "tafelblitz-scenario-1.toml",
        scenario.replace("millimetres = false", "millimetres = true"),
    );
    for told in [by_flag, desk.typing(PLAY, "quit\n").out] {
        assert!(told.contains("9A to 8 mm, defence 3, move 1 mm;"), "{told}");
    }
}

#[test]
fn look_tells_the_ground_and_auto_sets_an_army_up() {
    let told = Desk::with_samples().typing(PLAY, "look 10,28\nlook 99,1\ndone\nauto\nquit\n").out;
    assert!(told.contains("At 10,28: woods, in sight of no enemy on the table."), "{told}");
    assert!(told.contains("Give a point on the table") && told.contains("Type `auto`"));
    assert!(told.contains("Minefield (Sm1) is hidden at") && told.contains("--- Turn 1 of 3 ---"));
}
