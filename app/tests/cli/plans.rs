//! Plans: checking one, fighting by one, and seeing the computer's after the game.

use crate::Desk;
use serde_json::json;

const HOOK: &str = include_str!("../../../engine/tests/samples/plan-1.toml");

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("hook.toml", HOOK);
    desk
}

#[test]
fn a_sound_plan_is_told_in_words() {
    let desk = desk();
    let told = desk.run("check hook.toml --scenario scruby-outpost").out;
    assert!(told.starts_with("hook.toml has no faults, as a plan for Zulu"), "{told}");
    assert!(told.contains("the chest (Z3): Lie in ambush at the thorn bush"), "{told}");
    desk.write("one.toml", "format = 1\n[[groups]]\nunits = 'B2'\ntasks = { do = 'hold' }");
    let checked = desk.json("check one.toml --scenario scruby-outpost --side british");
    assert_eq!(checked["sides"], json!(["British"]));
    assert_eq!(checked["left_out"], json!(["B1", "B3", "B4"]));
}

#[test]
fn every_fault_of_a_plan_is_reported_with_its_line() {
    let desk = desk();
    desk.write("slips.toml", HOOK.replace("Marksmen", "Marksman").replace("ambush", "ambuhs"));
    for words in ["line 7: ", "did you mean `Marksmen`?", "line 26: ", "did you mean `ambush`?"] {
        desk.refuses("check slips.toml --scenario scruby-outpost", 2, words);
    }
    desk.refuses("check hook.toml", 2, "name its battle with --scenario");
    desk.refuses("check hook.toml --scenario scruby-outpost --side British", 2, "is for Zulu");
    desk.refuses("check hook.toml --scenario pig", 2, "no troops");
    desk.refuses("check gone.toml --scenario scruby-outpost", 2, "gone.toml");
}
