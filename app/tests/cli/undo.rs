//! Whatever has told the player something cannot be taken back in a counted game.

use crate::Desk;

const MINES: &str = r#"
format = 1
rules = "tafelblitz"
name = "mines"
turns = 4
table = [36, 36]
[[sides]]
name = "German"
zone = [[2, 2], [34, 10]]
units = [{ type = "puma", at = [18, 9] }, { type = "puma", at = [8, 4] }]
[[sides]]
name = "Soviet"
zone = [[2, 12], [34, 34]]
units = [{ type = "soviet-smg", at = [30, 33] }, { type = "minefield" }]
"#;

fn play(desk: &Desk, scenario: &str, flags: &str, input: &str) -> String {
    desk.write("battle.toml", scenario);
    let run =
        desk.typing(&format!("play battle.toml --text --seed 1 --opponent stand {flags}"), input);
    assert_eq!(run.status, 0, "{}", run.err);
    run.out
}

#[test]
fn a_move_and_an_undo_do_not_sweep_for_mines() {
    let desk = Desk::new();
    let told = play(&desk, MINES, "", "done\nG2 move 10 north\nundo\n");
    assert!(told.contains("Ground has been searched") && !told.contains("Taken back"), "{told}");
    let told = play(
        &desk,
        &MINES.replace(r#", { type = "minefield" }"#, ""),
        "",
        "done\ndone\nG2 move 10 north\nundo\n",
    );
    assert!(told.contains("Taken back"), "{told}");
}

#[test]
fn at_a_real_table_the_sweep_is_taken_back_and_the_game_stops_counting() {
    let desk = Desk::new();
    let flags = "--real-table --dice computer --save game.json";
    let told = play(&desk, MINES, flags, "done\nG2 move 10 north\nundo\n");
    assert!(told.contains("Taken back.\nThat move searched ground"), "{told}");
    assert!(desk.read("game.json").contains("\"counts\": false"));
}
