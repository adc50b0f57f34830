//! Hiding, and being found (29).

use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET};
use sandtable_engine::Presence::{Hidden, OnTable};

/// G1 is hidden at 18,20.5, in the edge of a ruin that tanks can drive through.
fn ambush(soviet: &[&str], kind: &str) -> Battle {
    Battle::set_up(&["building 10,20 26,22"], soviet, &[kind, FAR_GERMAN[0]], &["G1 hide 18,20.5"])
}

#[test]
fn a_unit_set_up_in_cover_is_hidden() {
    let grounds = [
        ("woods 10,20 26,24", Hidden),
        ("building 10,20 26,24", Hidden),
        ("rough 10,20 26,24", Hidden),
        ("fort 10,20 26,24 held_by = 'German'", Hidden),
        ("hill 10,20 26,24", OnTable),
        ("mud 10,20 26,24", OnTable),
    ];
    for (ground, presence) in grounds {
        let battle = Battle::set_up(&[ground], FAR_SOVIET, &["german-smg"], &["G1 deploy 18,22"]);
        assert_eq!(battle.presence("G1"), presence, "{ground}");
    }
}

#[test]
fn a_unit_that_walks_into_cover_is_not_hidden() {
    let battle = Battle::with(&["woods 10,20 26,24"], FAR_SOVIET, &["german-smg 22,26"]);
    assert_eq!(battle.after(&["G1 move 22,22"], &[]).presence("G1"), OnTable);
}

#[test]
fn a_hidden_unit_cannot_be_attacked_until_it_fires() {
    let mut battle = ambush(&["t34-85 18,14"], "pak-75");
    battle.assert_refused("S1 fire G1", 13, "on the table");
    battle.turn(&["G1 fire S1"], &[9]);
    assert_eq!(battle.shots_of(&["S1 fire G1"]), [(7.5, 4.0, 0)]);
    battle.calm_turn(&[]);
    assert_eq!(battle.presence("G1"), OnTable);
}

#[test]
fn smoke_and_opportunity_fire_reveal_a_unit_too() {
    let battle = ambush(&["t34-85 18,10"], "pak-75");
    assert_eq!(battle.after(&["G1 smoke 18,15"], &[9]).presence("G1"), OnTable);
    assert_eq!(battle.after(&["S1 move 18,14", "G1 fire"], &[9]).presence("G1"), OnTable);
    assert_eq!(battle.after(&["S1 move 18,14"], &[]).presence("G1"), Hidden);
}

#[test]
fn a_hidden_unit_moves_and_digs_unseen_until_it_enters_the_open() {
    let battle = ambush(FAR_SOVIET, "german-smg");
    let crept = battle.after(&["G1 move 21,21"], &[]);
    assert_eq!((crept.presence("G1"), crept.at("G1")), (Hidden, (21.0, 21.0)));
    assert_eq!(battle.after(&["G1 dig"], &[]).presence("G1"), Hidden);
    assert_eq!(battle.after(&["G1 move 18,19"], &[]).presence("G1"), OnTable);
    assert_eq!(battle.after(&["G1 move 19,20.5 via 18,19.5"], &[]).presence("G1"), OnTable);
}

#[test]
fn an_enemy_that_comes_within_an_inch_finds_a_hidden_unit_and_halts() {
    let battle = ambush(&["t34-85 18,10"], "pak-75");
    assert_eq!(battle.after(&["S1 move 18,17.99"], &[]).presence("G1"), Hidden);
    let battle = battle.after(&["S1 move 18,30"], &[]);
    assert_eq!((battle.presence("G1"), battle.at("S1")), (OnTable, (18.0, 18.0)));
}

#[test]
fn a_mover_does_not_drive_through_a_hidden_enemy_that_fires_and_misses() {
    let battle = ambush(&["t34-85 18,10"], "pak-75").after(&["S1 move 18,30", "G1 fire"], &[9]);
    assert!(battle.at("S1").1 <= 19.0, "it got to {:?}", battle.at("S1"));
}

#[test]
fn a_hidden_unit_that_creeps_up_to_an_enemy_is_seen() {
    let battle = ambush(&["soviet-smg 23,20.5"], "german-smg");
    assert_eq!(battle.after(&["G1 move 19.9,20.5"], &[]).presence("G1"), Hidden);
    assert_eq!(battle.after(&["G1 move 20,20.5"], &[]).presence("G1"), OnTable);
}

#[test]
fn a_truck_finds_nobody_and_whoever_it_stops_on_comes_out_beside_it() {
    let mut battle = ambush(&["truck 18,14", FAR_SOVIET[0]], "german-mg");
    battle.turn(&["S1 move 18,20.5"], &[]);
    assert_eq!((battle.presence("G1"), battle.at("S1")), (Hidden, (18.0, 20.5)));
    battle.calm_turn(&["G1 fire S1"]);
    assert_ne!(battle.at("G1"), (18.0, 20.5));
}

#[test]
fn troops_that_get_down_beside_a_hidden_unit_find_it() {
    let battle = ambush(&["truck+soviet-smg 18,17"], "german-mg");
    assert_eq!(battle.after(&["S1 unload facing north"], &[]).presence("G1"), OnTable);
}

#[test]
fn a_hidden_unit_spots_for_mortars_and_stays_hidden() {
    let german = ["german-smg", "mortar-81 18,30"];
    let battle =
        Battle::set_up(&["woods 10,20 26,26"], &["at-57 18,10"], &german, &["G1 hide 18,20.5"]);
    let battle = battle.after(&["G2 fire S1"], &[9]);
    assert_eq!((battle.shots(), battle.presence("G1")), (vec![(3.0, 3.0, 1)], Hidden));
}
