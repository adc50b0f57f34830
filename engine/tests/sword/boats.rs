//! Launches and canoes (44–48), each in a scenario with no other special rule.

use crate::fixture::*;
use sandtable_engine::Wargame;
use sandtable_engine::sword::Test;
use serde_json::json;

/// The water reaches from the table's edge to y = 8.
pub const RIVER: [&str; 2] = ["table = [36, 24]", "river 0,4 36,4"];
/// It covers y = 5.5 to 7.5.
pub const LAUNCH: &str = "launch 10,6.5 facing=east";
pub const CREW: &str = "sailors aboard=launch";
pub const INLAND: &str = "zulu 34,22 figures=2";
const CANOE: &str = "canoe 10,7 facing=east";
const WOODLOT: &str = "options.woodlot = { at = [10, 18] }";
const SAIL: [&str; 1] = ["B1 move 34,6.5"];

/// The battle with turns, and without.
fn afloat(extra: &str, british: &[&str], warriors: &[&str]) -> [Battle; 2] {
    BOTH_SYSTEMS.map(|system| Battle::with(&[RIVER[0], RIVER[1], system, extra], british, warriors))
}

#[test]
fn a_launch_with_a_sailor_moves_one_die_from_a_stop_and_then_two() {
    for battle in afloat("", &[LAUNCH, CREW], &[INLAND]) {
        let under_way = battle.play(&[SAIL[0], SAIL[0]]);
        assert_eq!(under_way.moves(), [(1, 0, 3), (2, 0, 6)]);
        assert_eq!([under_way.at("B1"), under_way.at("B2")], [(19.0, 6.5); 2]);
        assert_eq!(under_way.play(&["B1 hold", SAIL[0]]).moves(), [(1, 0, 3)]);
        battle.assert_refused(&["B1 move 10,12"], 44);
    }
    for battle in afloat("", &[LAUNCH, "british aboard=launch", "askari 24,14"], &[INLAND]) {
        battle.assert_refused(&SAIL, 44);
    }
}

#[test]
fn figures_stop_at_the_gunwale_and_go_aboard_on_their_next_move() {
    for battle in afloat("", &[LAUNCH, CREW, "british 12,14 figures=10"], &[INLAND]) {
        let alongside = battle.play(&["B3 board B1"]);
        assert!(alongside.is("B3", "on-table") && alongside.at("B3").1 < 10.0);
        let aboard = alongside.play(&["B3 board B1"]);
        assert!(aboard.is("B3", "aboard"));
        // The move ashore is measured from the bank, at 8.5.
        assert_eq!(aboard.play(&["B3 move 10,22"]).at("B3"), (10.0, 14.5));
    }
}

#[test]
fn a_launch_holds_thirty_and_is_left_only_at_a_bank() {
    let british = [LAUNCH, CREW, "british 5.5,9 figures=28", "british 17,9 figures=29"];
    for battle in afloat("", &british, &[INLAND]) {
        battle.assert_refused(&["B4 board B1"], 48);
        battle.play(&["B3 board B1", "B1 move 10,4"]).assert_refused(&["B3 move 10,12"], 44);
    }
}

#[test]
fn a_launch_is_charged_from_the_bank_and_all_aboard_fight() {
    for battle in
        afloat("", &[LAUNCH, CREW, "british aboard=launch figures=4"], &["zulu 10,16 figures=4"])
    {
        let after = battle.assault("W1 charge B1");
        assert_eq!((after.melees(), after.volleys().len()), (vec![[6, 4]], 2));
    }
}

#[test]
fn all_in_a_launch_are_one_target_of_class_three_or_four_if_prone() {
    let british = [LAUNCH, CREW, "british aboard=launch figures=4"];
    for battle in afloat("", &british, &["zulu-rifles 10,16 figures=4"]) {
        assert_eq!(battle.volley(&["W1 fire B1"]), Some((4, 0, 3, 2)));
        // Of the six aboard, the first two are sailors.
        let hit = battle.hits("2H 3H").dice("which figure is hit", &[3, 2]).play(&["W1 fire B1"]);
        assert_eq!((hit.figures("B2").0, hit.figures("B3").0), (1, 3));
        let prone = battle.play(&["B2 form prone", "B3 form prone"]);
        assert_eq!(prone.volley(&["W1 fire B1"]), Some((4, 0, 4, 1)));
        assert!(battle.allows(&["B3 fire W1"]) && !prone.allows(&["B3 fire W1"]));
    }
}

#[test]
fn a_launch_blocks_fire_at_those_beyond_it() {
    let warriors = ["canoe 10,2 facing=east", "zulu aboard=canoe figures=5"];
    for battle in afloat("", &[LAUNCH, CREW, "british 10,12 facing=south"], &warriors) {
        assert!(!battle.allows(&["B3 fire W2"]));
        assert!(battle.dice(MOVEMENT, &[6]).play(&SAIL).allows(&["B3 fire W2"]));
    }
}

#[test]
fn the_three_log_example_moves_a_launch_on_one_two_or_three_of_a_d10() {
    for battle in afloat(WOODLOT, &[&format!("{LAUNCH} logs=3"), CREW], &[INLAND]) {
        for die in 1..=10 {
            let after = battle.dice("steam", &[die]).play(&SAIL);
            assert_eq!(after.needs(Test::Steam), [3]);
            assert_eq!(after.at("B1").0, if die <= 3 { 13.0 } else { 10.0 });
            assert_eq!(after.body("B1")["logs"], 3);
        }
    }
}

#[test]
fn men_stop_at_the_woodlot_and_then_carry_a_log_each_with_two_dice() {
    for battle in afloat(WOODLOT, &[LAUNCH, CREW, "british 10,14 open figures=5"], &[INLAND]) {
        battle.assert_refused(&SAIL, 46);
        battle.assert_refused(&["B3 take 1"], 46);
        let at_pile = battle.play(&["B3 move 10,17"]);
        at_pile.assert_refused(&["B3 take 6"], 46);
        let carried = at_pile.dice(MOVEMENT, &[4, 4]).play(&["B3 take", "B3 move 10,9"]);
        assert_eq!(
            (carried.moves(), &carried.state()["play"]["woodlot"]),
            (vec![(2, 0, 8)], &json!(7))
        );
        assert_eq!(carried.play(&["B3 stoke B1", SAIL[0]]).needs(Test::Steam), [5]);
    }
}

#[test]
fn each_warrior_in_a_launch_sabotages_it_on_a_six_up_to_three_times() {
    for battle in afloat("", &[LAUNCH, "sailors 30,12"], &["zulu 10,10 figures=4"]) {
        battle.assert_refused(&["W1 sabotage"], 47);
        let aboard = battle.play(&["W1 board B1"]);
        aboard.set("W1", json!({ "shaken": true })).assert_refused(&["W1 sabotage"], 47);
        let twice = aboard.dice("sabotage", &[6, 5, 1, 6]).play(&["W1 sabotage"]);
        assert_eq!(
            (twice.needs(Test::Sabotage), &twice.body("B1")["damage"]),
            (vec![6; 4], &json!(2))
        );
        let wrecked = twice.dice("sabotage", &[2, 6]).play(&["W1 sabotage"]);
        assert_eq!(
            (wrecked.needs(Test::Sabotage).len(), &wrecked.body("B1")["damage"]),
            (2, &json!(3))
        );
        wrecked.assert_refused(&["W1 sabotage"], 47);
    }
}

#[test]
fn each_sailor_and_nobody_else_repairs_one_act_on_five_or_six_and_the_launch_waits_for_all() {
    for battle in afloat("", &[LAUNCH, CREW, "british aboard=launch figures=4"], &[INLAND]) {
        let damaged = battle.set("B1", json!({ "damage": 3 }));
        damaged.assert_refused(&["B3 repair"], 47);
        let half_mended = damaged.dice("a repair", &[4, 5]).play(&["B2 repair"]);
        half_mended.assert_refused(&SAIL, 47);
        assert!(half_mended.dice("a repair", &[6, 5]).play(&["B2 repair"]).allows(&SAIL));
    }
}

#[test]
fn the_forecast_of_sabotage_or_repair_is_the_chance_that_any_figure_succeeds() {
    let [_, raid] = afloat("", &[LAUNCH, "sailors 30,12"], &["zulu 10,10 figures=4"]);
    let [_, crewed] = afloat("", &[LAUNCH, CREW], &[INLAND]);
    let cases = [
        (raid.give(&["W1 board B1"]), "W1 sabotage", 1.0 - 625.0 / 1296.0),
        (
            crewed.set("B1", json!({ "damage": 1 })).give(&["B2 pass"]),
            "B2 repair",
            1.0 - 16.0 / 36.0,
        ),
    ];
    for (battle, order, chance) in cases {
        assert!((battle.game.forecast(&battle.read(order).unwrap()).wins - chance).abs() < 1e-6);
    }
}

#[test]
fn a_canoe_holds_five_and_moves_a_die_and_an_inch_for_each_rower() {
    let warriors = [CANOE, "zulu 10,14 figures=5", "zulu 14,10 figures=6"];
    for battle in afloat("", &["british 30,22 figures=2"], &warriors) {
        battle.assert_refused(&["W3 board W1"], 48);
        battle.assert_refused(&["W1 move 34,7"], 48);
        let aboard = battle.play(&["W2 board W1"]);
        assert!(aboard.is("W2", "aboard"));
        assert_eq!(aboard.dice(MOVEMENT, &[2]).play(&["W1 move 34,7"]).at("W2"), (17.0, 7.0));
    }
}

#[test]
fn a_canoes_crew_are_class_two_and_those_who_fire_do_not_row_on_its_next_move() {
    let warriors =
        [CANOE, "zulu-rifles aboard=canoe figures=2", "zulu-rifles aboard=canoe figures=3"];
    for battle in afloat("", &["british 10,16 facing=south"], &warriors) {
        assert_eq!(battle.volley(&["B1 fire W1"]).unwrap().2, 2);
        let row = |battle: &Battle| battle.play(&["W1 move 34,7"]);
        let two_fired = row(&battle.play(&["W2 fire B1"]));
        assert_eq!([two_fired.at("W1").0, row(&two_fired).at("W1").0], [16.0, 24.0]);
        assert_eq!(row(&battle.play(&["W2 fire B1", "W3 fire B1"])).at("W1").0, 13.0);
    }
}

#[test]
fn a_launch_steers_round_a_boat_that_lies_in_its_way() {
    // The two lie an inch apart, and a throw of 3 would end with one on the other.
    for battle in afloat("", &[LAUNCH, CREW, "launch 18,6.5 facing=east"], &[INLAND]) {
        let (x, y) = battle.play(&SAIL).at("B1");
        assert!(x > 11.5 && y <= 4.6, "{x},{y}");
    }
}
