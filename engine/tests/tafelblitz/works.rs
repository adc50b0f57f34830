//! Trenches and forts (25).

use crate::fixture::{Battle, FAR_GERMAN};

/// The defence of S1 against G1's fire.
fn defence(battle: &Battle) -> f64 {
    battle.shots_of(&["G1 fire S1"])[0].1
}

const GUN: &[&str] = &["sp-105 10,30"];

#[test]
fn five_turns_of_digging_double_the_defence() {
    for (kind, plain) in [("soviet-rifles 10,10", 16.0), ("at-57 10,10", 3.0)] {
        let mut battle = Battle::new(&[kind], GUN);
        for _ in 0..5 {
            assert_eq!(defence(&battle), plain);
            battle.turn(&["S1 dig"], &[]);
        }
        assert_eq!(defence(&battle), 2.0 * plain);
        battle.assert_refused("S1 dig", 25, "already");
    }
}

#[test]
fn trenches_treble_in_a_forest_and_add_nothing_to_a_building() {
    for (ground, expected) in [("woods 5,9 15,11", 48.0), ("building 5,9 15,11", 32.0)] {
        let battle = Battle::with(&[ground], &["soviet-rifles 10,10.5 dug_in = true"], GUN);
        assert_eq!(defence(&battle), expected, "{ground}");
    }
}

#[test]
fn vehicles_do_not_dig_and_nobody_digs_in_water() {
    let soviet = ["t34-c 5,5", "truck 10,5", "soviet-smg 10,10"];
    let battle = Battle::with(&["stream 0,9 36,11"], &soviet, FAR_GERMAN);
    battle.assert_refused("S1 dig", 25, "only infantry and weapons");
    battle.assert_refused("S2 dig", 25, "only infantry and weapons");
    battle.assert_refused("S3 dig", 25, "water");
}

#[test]
fn digging_takes_the_turn_and_survives_a_pause_but_not_a_move() {
    let left = |battle: &Battle| battle.info("S1").unwrap().digging_left;
    let mut battle = Battle::new(&["soviet-mg 10,10"], &["german-rifles 10,20", FAR_GERMAN[0]]);
    battle.give(&["S1 dig", "G1 move 10,19"]);
    assert!(battle.allows("S1 fire"), "digging is no move");
    battle.calm_turn(&[]);
    battle.calm_turn(&["S1 fire G1"]);
    assert_eq!(left(&battle.after(&["S1 dig"], &[])), Some(3));
    assert_eq!(left(&battle.after(&["S1 move 10,9"], &[])), Some(5));
}

#[test]
fn empty_trenches_serve_a_friend_until_an_enemy_stands_in_them() {
    let soviet = ["soviet-rifles 10,14", "soviet-rifles 10,10 dug_in = true"];
    let left = Battle::new(&soviet, &["panther 10,28"]).after(&["S2 move 10,6"], &[]);
    assert_eq!(defence(&left.after(&["S1 move 10,10"], &[])), 32.0);
    let mut battle = left.after(&["G1 move 10,10 via 13,14"], &[]);
    battle.turn(&["G1 move 20,10"], &[]);
    assert_eq!(defence(&battle.after(&["S1 move 10,10"], &[])), 16.0);
}

const FORT: &str = "fort 8,9 16,11 held_by = 'Soviet'";

#[test]
fn a_fort_or_a_fortified_building_trebles_the_defence_of_its_own_foot() {
    let pair = ["soviet-rifles 10,10.5", "at-57 14,10.5"];
    assert_eq!(defence(&Battle::with(&[FORT], &pair, GUN)), 48.0);
    assert_eq!(defence(&Battle::with(&[FORT, "building 8,9 16,11"], &pair, GUN)), 57.0);
    assert_eq!(defence(&Battle::with(&[FORT], &["t34-85 10,10"], GUN)), 10.0);
    assert_eq!(defence(&Battle::with(&["fort 8,9 16,11 held_by = 'German'"], &pair, GUN)), 16.0);
}

#[test]
fn a_fort_is_destroyed_by_an_enemy_who_finds_it_empty_unless_that_is_a_truck() {
    for (visitor, expected) in [("puma 10,20", 16.0), ("truck 10,20", 48.0)] {
        let mut battle = Battle::with(&[FORT], &["soviet-rifles 10,6"], &[GUN[0], visitor]);
        battle.turn(&["G2 move 10,10"], &[]);
        battle.turn(&["G2 move 18,14"], &[]);
        assert_eq!(defence(&battle.after(&["S1 move 10,10"], &[])), expected, "{visitor}");
    }
}

#[test]
fn a_fort_is_not_captured_while_a_defender_is_in_it() {
    let battle = Battle::with(&[FORT], &["soviet-rifles 10,10"], &[GUN[0], "puma 15,20"]);
    assert_eq!(defence(&battle.after(&["G2 move 15,10"], &[])), 48.0);
}
