//! A scenario's own numbers.

use crate::chart::fates;
use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET, load};
use crate::scenario::assert_fault;

#[test]
fn a_scenario_replaces_the_statistics_of_a_type() {
    let extra = [
        "tables.t34-85 = { attack = 20, range = 30, defence = 11, move = 5, attack_h = 9, range_h = 30 }",
        "tables.panzer-4.points = 20",
    ];
    let battle = Battle::with(&extra, &["t34-85 10,5"], &["panzer-4 10,20", "german-smg 10,35"]);
    assert_eq!(battle.shots_of(&["S1 fire G1", "G1 fire S1"]), [(20.0, 8.0, 0), (7.0, 11.0, 0)]);
    assert_eq!(battle.shots_of(&["S1 fire G2 h"]), [(9.0, 6.0, 0)]);
    assert_eq!(battle.after(&["S1 fire G1"], &[0]).points(), [20, 0]);
    assert!(battle.allows("S1 move 10,10") && !battle.allows("S1 move 10,10.1"));
}

#[test]
fn a_scenario_replaces_the_survival_table() {
    let extra = ["tables.destroyed.'1:1' = 4", "tables.pinned.'1:1' = 6"];
    let battle = Battle::with(&extra, &["soviet-mg 10,5"], &["german-smg 10,10"]);
    assert_eq!(fates(&battle, &["S1 fire G1"]), "DDDDDPP...");
}

#[test]
fn a_scenario_replaces_multipliers_and_modifiers() {
    let extra = [
        "woods 5,9 15,11",
        "tables.multipliers.forest = 1.5",
        "tables.fire-i.other = 2",
        "tables.modifiers.close_assault = -4",
    ];
    let battle = Battle::with(&extra, &["soviet-smg 10,8"], &["german-smg 10,10"]);
    assert_eq!(battle.shots_of(&["S1 close G1"]), [(8.0, 9.0, -4)]);
    assert_eq!(battle.shots_of(&["S1 fire G1"]), [(16.0, 9.0, 0)]);
}

#[test]
fn a_bad_number_is_reported_with_its_line_even_for_a_type_that_is_absent() {
    let faults = [
        ("tables.t-35.attack = 9", "table"),
        ("tables.js-3.armour = 9", "key"),
        ("tables.js-3.defence = 0", "from 1 to 200"),
        ("tables.js-3.attack = 1.5", "whole number"),
        ("tables.js-3.move = 0", "from 1 to 60"),
        ("tables.destroyed.flak = 99", "from -20 to 20"),
        ("tables.works.digging_turns = 0", "from 1 to 50"),
        ("tables.movement.stream = -1", "from 1 to 10"),
    ];
    for (extra, fault) in faults {
        assert_fault(load(&[extra], FAR_SOVIET, FAR_GERMAN), fault);
    }
}
