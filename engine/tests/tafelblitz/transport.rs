//! Carriers and passengers (10, 11).

use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET};
use sandtable_engine::Presence;
use sandtable_engine::tafelblitz::Fate;

#[test]
fn loading_costs_the_carrier_four() {
    let mut battle = Battle::new(&["truck 10,5", "at-57 10,3.5"], FAR_GERMAN);
    battle.give(&["S1 load S2"]);
    assert_eq!(battle.presence("S2"), Presence::Aboard);
    assert!(battle.allows("S1 move 10,13")); // 12 − 4
    battle.assert_refused("S1 move 10,13.1", 2, "farther");
}

#[test]
fn a_carrier_drives_up_to_load_if_it_has_four_left() {
    let fetches = |y| Battle::new(&["truck 10,2", &format!("at-57 10,{y}")], FAR_GERMAN);
    assert!(fetches(11.5).allows("S1 load S2")); // 8 away
    fetches(11.8).assert_refused("S1 load S2", 2, "farther"); // touching is within 0.25
}

#[test]
fn unloading_costs_four_before_or_after_moving() {
    let mut battle = Battle::new(&["truck+at-57 10,5"], FAR_GERMAN);
    assert!(battle.allows("S1 unload 10,13"));
    battle.assert_refused("S1 unload 10,13.1", 2, "farther");
    battle.give(&["S1 unload facing south"]);
    assert_eq!(battle.presence("S2"), Presence::OnTable);
    assert!(battle.allows("S1 move 10,13") && !battle.allows("S1 move 10,13.1"));
}

#[test]
fn a_carrier_loads_moves_and_unloads_in_one_turn() {
    let mut battle = Battle::new(&["soviet-halftrack 10,5", "at-57 10,3.5"], FAR_GERMAN);
    battle.give(&["S1 load S2"]);
    assert!(!battle.allows("S1 unload 10,17.1"));
    battle.give(&["S1 unload 10,17 facing north"]); // 4 + 12 + 4
    assert!((18.5..=18.75).contains(&battle.at("S2").1));
    assert!(!battle.allows("S1 move 10,16"));
}

#[test]
fn in_mud_loading_takes_the_same_share_of_the_move() {
    let mut battle = Battle::with(&["options.mud = true"], &["js-2+soviet-smg 10,5"], FAR_GERMAN);
    battle.give(&["S1 unload facing south"]);
    assert!(battle.allows("S1 move 10,14") && !battle.allows("S1 move 10,14.1")); // 12 × 12 / 16
}

#[test]
fn a_carrier_takes_one_passenger_of_its_own_side() {
    let soviet = ["truck+at-57 10,5", "soviet-smg 10,3.5", "truck 20,5"];
    let battle = Battle::new(&soviet, &["german-smg 20,7"]);
    battle.assert_refused("S1 load S3", 10, "already has");
    battle.assert_refused("S4 load G1", 10, "your units");
    battle.assert_refused("S4 unload", 10, "no passenger");
}

#[test]
fn troops_that_moved_or_fired_cannot_board() {
    for order in ["S2 fire G1", "S2 move 11,6.5"] {
        let mut battle = Battle::new(&["truck 10,5", "soviet-mg 10,6.5"], &["german-smg 10,15"]);
        battle.give(&[order]);
        battle.assert_refused("S1 load S2", 10, "used its turn");
    }
}

#[test]
fn a_passenger_neither_fires_nor_is_fired_at() {
    let battle = Battle::new(&["soviet-halftrack+soviet-mg 10,5"], &["german-mg 10,10"]);
    battle.assert_refused("S2 fire G1", 10, "passenger");
    battle.assert_refused("G1 fire S2", 13, "on the table");
}

#[test]
fn a_passenger_does_nothing_more_in_the_turn_that_it_unloads() {
    let mut battle = Battle::new(&["truck+soviet-mg 10,5", "t34-c 20,5"], &["german-smg 10,15"]);
    battle.give(&["S1 unload"]);
    assert!(!battle.allows("S2 move 10,8") && !battle.allows("S2 dig"));
    assert!(!battle.allows("S3 load S2"));
    battle.give(&["G1 move 10,12"]);
    assert!(!battle.allows("S2 fire"));
    battle.calm_turn(&[]);
    assert!(battle.allows("S2 fire G1"));
}

#[test]
fn only_german_afvs_hold_their_fire_while_carrying() {
    let german = ["panzer-4+german-smg 10,12", "german-halftrack+german-smg 15,12"];
    let battle = Battle::new(&["t34-c+soviet-smg 10,5", "soviet-smg 15,5"], &german);
    assert!(battle.allows("S1 fire G1") && battle.allows("G3 fire S3"));
    battle.assert_refused("G1 fire S1", 10, "carries");
    battle.assert_refused("G1 smoke 10,9", 10, "carries");
    let mut moving = battle.clone();
    moving.give(&["S3 move 15,6"]);
    moving.assert_refused("G1 fire", 10, "carries");
    assert!(battle.after(&["G1 unload facing north"], &[]).allows("G1 fire S1"));
}

/// A truck is destroyed by the first roll, and its passenger makes the others.
fn wrecked(passenger: &str, rolls: &[u8]) -> Battle {
    let soviet = [&format!("truck+{passenger} 10,5"), FAR_SOVIET[0]];
    Battle::new(&soviet, &["german-mg 10,10"]).after(&["G1 fire S1"], &[&[0], rolls].concat())
}

#[test]
fn passengers_survive_their_carrier_on_eight_or_nine() {
    for roll in 0..8 {
        let battle = wrecked("soviet-guards", &[roll]);
        assert_eq!((battle.fate("S2"), battle.points()), (Fate::Destroyed, [0, 4])); // 1 + 3
    }
    for roll in [8, 9] {
        let battle = wrecked("soviet-guards", &[roll]);
        assert_eq!((battle.at("S2"), battle.points()), ((10.0, 5.0), [0, 1]));
        assert!(battle.allows("S2 fire G1"));
    }
}

#[test]
fn a_weapon_that_survives_needs_an_even_roll_too() {
    for weapon in ["soviet-mg", "mortar-82", "at-57"] {
        let fates = [0, 1, 8, 9].map(|roll| wrecked(weapon, &[8, roll]).fate("S2"));
        assert_eq!(fates, [Fate::Unharmed, Fate::Destroyed, Fate::Unharmed, Fate::Destroyed]);
        assert_eq!(wrecked(weapon, &[7]).fate("S2"), Fate::Destroyed);
    }
}

#[test]
fn a_pinned_carrier_cannot_unload() {
    let battle = Battle::new(&["truck+at-57 10,5", FAR_SOVIET[0]], &["german-mg 10,10"]);
    battle.after(&["G1 fire S1"], &[8]).assert_refused("S1 unload", 23, "pinned");
}
