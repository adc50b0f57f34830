//! Overruns, assaults on buildings, and close assaults (17 to 19).

use crate::fixture::Battle;
use sandtable_engine::Presence;
use sandtable_engine::tafelblitz::Fate;

#[test]
fn an_overrun_trebles_the_attack_with_no_other_multiplier() {
    for (kind, attack) in [("t34-85", 45.0), ("soviet-halftrack", 6.0), ("sp-105", 120.0)] {
        let battle = Battle::new(&[&format!("{kind} 10,5")], &["german-rifles 10,15"]);
        let battle = battle.after(&["S1 overrun G1"], &[9]);
        assert_eq!(battle.shots(), [(attack, 8.0, 0)], "{kind}");
        assert!((13.25..=13.5).contains(&battle.at("S1").1));
    }
}

#[test]
fn only_infantry_and_machine_guns_in_the_open_are_overrun() {
    let overruns = |extra: &[&str], kind| {
        let german = [&format!("{kind} 10,15.5"), "puma 35,35"];
        Battle::with(extra, &["t34-85 10,5"], &german).allows("S1 overrun G1")
    };
    assert!(overruns(&[], "german-mg") && overruns(&["hill 5,15 15,25"], "german-smg"));
    for kind in ["mortar-81", "pak-50", "truck", "german-halftrack", "puma"] {
        assert!(!overruns(&[], kind), "{kind}");
    }
    for ground in ["woods", "building", "rough"] {
        assert!(!overruns(&[&format!("{ground} 5,15 15,25")], "german-smg"), "{ground}");
    }
}

#[test]
fn an_overrun_needs_an_afv_or_halftrack_with_the_move_to_get_there() {
    let soviet = ["truck+soviet-smg 10,25", "soviet-smg 14,28", "js-2 10,12"];
    let battle = Battle::new(&soviet, &["german-rifles 10,30"]);
    battle.assert_refused("S1 overrun G1", 17, "only an armed");
    battle.assert_refused("S3 overrun G1", 17, "only an armed");
    battle.assert_refused("S4 overrun G1", 2, "farther"); // 16.5 away
}

#[test]
fn trenches_are_no_help_against_an_overrun() {
    let battle = Battle::new(&["t34-c 10,5"], &["german-rifles 10,15 dug_in = true"]);
    assert_eq!(battle.shots_of(&["S1 overrun G1"]), [(36.0, 8.0, 0)]);
}

#[test]
fn riders_may_jump_off_and_add_their_attack_trebled() {
    let battle = Battle::new(&["t34-c+soviet-smg 10,5"], &["german-rifles 10,28"]); // 21.5 away
    let with = battle.after(&["S1 overrun G1 riders"], &[9]);
    assert_eq!((with.shots(), with.presence("S2")), (vec![(60.0, 8.0, 0)], Presence::OnTable));
    let alone = battle.after(&["S1 overrun G1 alone"], &[9]);
    assert_eq!((alone.shots(), alone.presence("S2")), (vec![(36.0, 8.0, 0)], Presence::Aboard));
}

#[test]
fn only_infantry_jump_off_and_a_german_afv_overruns_only_if_they_do() {
    let german = ["panzer-4+german-smg 10,15", "panzer-4+german-mg 14,15"];
    let battle = Battle::new(&["soviet-rifles 10,5"], &german);
    assert_eq!(battle.shots_of(&["G1 overrun S1 riders"]), [(60.0, 16.0, 0)]);
    battle.assert_refused("G1 overrun S1 alone", 10, "carries");
    battle.assert_refused("G3 overrun S1 riders", 17, "no infantry");
}

#[test]
fn overruns_on_one_target_combine_and_may_follow_fire_at_it() {
    let soviet = ["t34-c 10,5", "soviet-halftrack 20,15", "mortar-82 2,2"];
    let battle = Battle::new(&soviet, &["german-rifles 10,15"]);
    let shots = battle.shots_of(&["S3 fire G1", "S1 overrun G1", "S2 overrun G1"]);
    assert_eq!(shots, [(3.0, 8.0, 0), (42.0, 8.0, 0)]);
}

#[test]
fn an_overrun_that_is_pinned_on_the_way_in_makes_no_attack() {
    let battle = Battle::new(&["t34-c 10,5"], &["german-rifles 10,15"]);
    let battle = battle.after(&["S1 overrun G1", "G1 fire"], &[5]);
    assert_eq!((battle.shots(), battle.fate("S1")), (vec![(9.0, 9.0, 0)], Fate::Pinned));
}

const HOUSE: &str = "building 6,20 16,22";

#[test]
fn an_assault_doubles_infantry_against_the_garrisons_plain_defence() {
    let soviet = ["soviet-smg 8,16", "soviet-rifles 12,16"];
    let battle = Battle::with(&[HOUSE], &soviet, &["german-rifles 8,20.5", "pak-75 12,20.5"]);
    assert_eq!(battle.shots_of(&["S1 assault G1"]), [(16.0, 10.0, 0)]);
    let battle = battle.after(&["S1 assault G1", "S2 assault G2"], &[3]);
    assert_eq!(battle.shots(), [(26.0, 10.0, 0)]);
    assert_eq!([battle.fate("G1"), battle.fate("G2")], [Fate::Destroyed; 2]);
}

#[test]
fn only_infantry_on_foot_assault_and_only_troops_in_a_building() {
    let soviet = ["soviet-halftrack+soviet-smg 8,16", "soviet-mg 11,17", "soviet-smg 15,17"];
    let german = ["german-rifles 8,20.5", "puma 14,20.5", "german-rifles 18,20"];
    let battle = Battle::with(&[HOUSE], &soviet, &german);
    battle.assert_refused("S1 assault G1", 18, "only infantry");
    battle.assert_refused("S2 assault G1", 10, "passenger");
    battle.assert_refused("S3 assault G1", 18, "only infantry");
    battle.assert_refused("S4 assault G2", 18, "the target must be");
    battle.assert_refused("S4 assault G3", 18, "the target must be");
}

#[test]
fn a_fort_is_assaulted_as_a_building_is() {
    let fort = ["fort 6,20 16,22 held_by = 'German'"];
    let battle = Battle::with(&fort, &["soviet-smg 8,16"], &["german-rifles 8,20.5"]);
    assert_eq!(battle.shots_of(&["S1 assault G1"]), [(16.0, 8.0, 0)]);
}

#[test]
fn infantry_within_an_inch_close_assault_at_minus_two_instead_of_firing() {
    let soviet = ["soviet-smg 10,17.5", "soviet-smg 10,22.51", "soviet-mg 12.5,20"];
    let mut battle = Battle::new(&soviet, &["german-rifles 10,20"]);
    assert_eq!(battle.shots_of(&["S1 close G1"]), [(8.0, 8.0, -2)]);
    battle.assert_refused("S2 close G1", 19, "too far");
    battle.assert_refused("S3 close G1", 19, "only infantry");
    battle.give(&["S1 close G1"]);
    assert!(!battle.allows("S1 fire G1") && !battle.allows("S1 move 10,16"));
}

#[test]
fn a_close_assault_takes_no_multiplier_and_meets_cover() {
    for (kind, attack) in [("soviet-guards", 3.0), ("soviet-smg", 2.0), ("german-smg", 6.0)] {
        let tank = Battle::new(&[&format!("{kind} 10,18")], &["panzer-4 10,20"]);
        assert_eq!(tank.shots_of(&["S1 close G1"]), [(attack, 8.0, -2)], "{kind}");
        assert_eq!(tank.shots_of(&["S1 fire G1"]), [(3.0 * attack, 8.0, 0)], "{kind}");
    }
    let edge = Battle::with(&["woods 0,20 30,30"], &["soviet-smg 10,18"], &["german-smg 10,20.5"]);
    assert_eq!(edge.shots_of(&["S1 close G1"]), [(8.0, 12.0, -2)]);
}

#[test]
fn a_close_assault_needs_no_line_of_sight() {
    let wood = Battle::with(&["woods 0,10 30,30"], &["soviet-smg 10,18"], &["german-smg 10,20"]);
    assert_eq!(wood.shots_of(&["S1 close G1"]), [(8.0, 12.0, -2)]);
}

#[test]
fn a_close_assault_keeps_its_minus_two_only_if_nobody_fires_with_it() {
    let battle = Battle::new(&["soviet-smg 10,18", "soviet-smg 10,22"], &["german-rifles 10,20"]);
    assert_eq!(battle.shots_of(&["S1 close G1", "S2 close G1"]), [(16.0, 8.0, -2)]);
    assert_eq!(battle.shots_of(&["S1 close G1", "S2 fire G1"]), [(16.0, 8.0, 0)]);
}
