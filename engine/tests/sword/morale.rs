//! Morale (12, 30), and each people's numbers.

use crate::fixture::*;
use sandtable_engine::sword::Test;
use serde_json::json;

/// What a unit of ten needs to close, stand and rally, and for critical and major morale.
fn numbers(extra: &str, unit: &str) -> [i8; 5] {
    let british = [&format!("{unit} 24,20 figures=10"), "british 2,2 figures=1"];
    let battle = Battle::with(
        &["off wagons", extra],
        &british,
        &["zulu 24,26", "zulu-rifles 2,6 figures=1"],
    );
    let shaken = battle.set("B1", json!({ "shaken": true }));
    [
        battle.give(&["B1 charge W1"]).needs(Test::Close)[0],
        battle.give(&["W1 charge B1"]).needs(Test::Stand)[0],
        shaken.give(&["B1 rally"]).needs(Test::Rally)[0],
        battle.wound("B1", "rankers", 6).play(&[]).needs(Test::Critical)[0],
        battle.hits("2H").play(&["W2 fire B2"]).needs(Test::Major)[0],
    ]
}

#[test]
fn every_people_has_its_numbers_with_a_leader_and_without() {
    // A column changes nothing, and a mass adds 1 to close.
    let peoples = [
        ("british column", [5, 5, 5, 9, 10], [4, 4, 4, 7]),
        ("legion column", [5, 5, 5, 9, 10], [4, 4, 4, 7]),
        ("askari column", [5, 5, 4, 7, 9], [3, 3, 3, 5]),
        ("indian column", [5, 5, 4, 7, 9], [3, 3, 3, 5]),
        ("egyptian column", [3, 4, 3, 7, 9], [2, 2, 2, 5]),
        ("zulu mass", [6, 5, 4, 7, 8], [4, 3, 3, 5]),
        ("dervish mass", [6, 5, 4, 7, 8], [5, 4, 3, 5]),
        ("pathan mass", [5, 4, 4, 6, 7], [4, 2, 2, 4]),
        ("arab mass", [6, 4, 4, 6, 7], [5, 3, 3, 4]),
    ];
    for (unit, led, alone) in peoples {
        assert_eq!(numbers("", unit), led, "{unit}");
        assert_eq!(numbers("", &format!("{unit} leaders=0"))[..4], alone, "{unit}");
    }
}

#[test]
fn white_shields_are_one_better_on_every_morale_throw() {
    assert_eq!(numbers("", "zulu white_shields"), [7, 6, 5, 8, 9]);
    assert_eq!(numbers("off white_shields", "zulu white_shields"), [6, 5, 4, 7, 8]);
}

#[test]
fn a_unit_below_half_strength_tests_each_turn_and_runs_if_it_fails() {
    let battle = Battle::new(&[LINE], &[IMPI]);
    assert_eq!(battle.wound("W1", "rankers", 10).play(&[]).needs(Test::Critical), [0; 0]);
    let passed = battle.wound("W1", "rankers", 11).dice("critical morale", &[3, 4]).play(&[]);
    assert_eq!((passed.at("W1"), passed.is("W1", "shaken")), ((24.0, 22.0), false));
    let failed = passed.dice("critical morale", &[4, 4]).play(&[]);
    assert_eq!((failed.at("W1"), failed.is("W1", "shaken")), ((24.0, 34.0), true));
}

#[test]
fn an_army_tests_once_on_losing_half_its_units_and_failure_shakes_them_all() {
    let three = ["zulu 24,22 figures=1", "zulu 10,40", "zulu 40,40"];
    let lose_one = |warriors| Battle::new(&[LINE], warriors).hits("2H");
    assert_eq!(lose_one(&three).play(&["B1 fire W1"]).needs(Test::Major), [0; 0]);
    let shaken = [[4, 4], [4, 5]].map(|dice| {
        let after = lose_one(&three[..2]).dice("major morale", &dice).play(&["B1 fire W1"]);
        assert_eq!(after.play(&[]).needs(Test::Major), [0; 0]);
        after.is("W2", "shaken")
    });
    assert_eq!(shaken, [false, true]);
}

#[test]
fn an_army_that_loses_its_commander_tests_at_minus_two() {
    let battle = Battle::new(&[LINE], &["zulu 24,22 commander", FAR_WARRIORS]);
    assert_eq!(battle.hits("AS").play(&["B1 fire W1"]).needs(Test::Major), [6]);
}
