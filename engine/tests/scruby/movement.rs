//! Moves among other units, split moves (8), and guns on the move (13, 18).

use crate::fixture::{Battle, FAR_OFF};

#[test]
fn a_move_with_bends_is_measured_along_its_legs() {
    let battle = Battle::new(&["askaris 24,40"], FAR_OFF);
    assert!(battle.allows("A1 move 27,43 via 24,43"));
    battle.assert_refused("A1 move 27.1,43 via 24,43", 4, "more than");
}

#[test]
fn turning_costs_nothing() {
    let mut battle = Battle::new(&["regulars 24,40"], FAR_OFF);
    battle.give(&["A1 move 24,43 facing south"]);
    assert_eq!(battle.info("A1").unwrap().footprint.facing.degrees(), 180);
}

#[test]
fn a_unit_passes_through_friends_but_does_not_stop_on_them() {
    let battle = Battle::new(&["cavalry 24,40", "regulars 24,45"], FAR_OFF);
    assert!(battle.allows("A1 move 24,47 facing north"));
    battle.assert_refused("A1 move 24,46.9 facing north", 20, "on top of another");
}

#[test]
fn a_unit_never_passes_through_an_enemy() {
    let battle = Battle::new(&["cavalry 24,40"], &["regulars 24,45"]);
    battle.assert_refused("A1 move 24,50", 20, "through the enemy");
    battle.assert_refused("A1 move 27,44 facing north", 20, "on top of another");
}

#[test]
fn a_unit_files_through_any_gap_that_admits_a_stand() {
    let gap =
        |x| Battle::new(&["cavalry 24,40"], &["regulars 21.5,45", &format!("regulars {x},45")]);
    assert!(gap(26.5).allows("A1 move 24,50"));
    gap(26.3).assert_refused("A1 move 24,50", 20, "through the enemy");
}

#[test]
fn the_whole_unit_stays_on_the_table() {
    let battle = Battle::new(&["askaris 4,40"], FAR_OFF);
    assert!(battle.allows("A1 move 2,40 facing north"));
    battle.assert_refused("A1 move 1.9,40 facing north", 0, "stay on the table");
    battle.assert_refused("A1 move -1,40", 0, "stay on the table");
}

fn mounted() -> Battle {
    Battle::new(&["mounted-infantry 24,40"], &["regulars 24,60"])
}

#[test]
fn mounted_infantry_move_half_fire_and_move_half() {
    for first in ["A1 move 24,46", "A1 move 24,41"] {
        let mut battle = mounted();
        battle.give(&[first, "A1 fire B1"]);
        let y = battle.at("A1").1 - 6.0;
        assert!(battle.allows(&format!("A1 move 24,{y}")));
        battle.assert_refused(&format!("A1 move 24,{}", y - 0.1), 4, "more than");
    }
}

#[test]
fn mounted_infantry_fire_and_then_move_in_full() {
    let mut battle = mounted();
    battle.give(&["A1 fire B1"]);
    battle.assert_refused("A1 move 24,27.9", 4, "more than");
    battle.turn(&["A1 move 24,28"], &[]);
    assert_eq!((battle.at("A1"), battle.stands("B1")), ((24.0, 28.0), 7));
}

#[test]
fn there_is_no_second_move_after_more_than_half_or_without_firing() {
    for orders in [&["A1 move 24,46.1", "A1 fire B1"][..], &["A1 move 24,46"]] {
        let mut battle = mounted();
        battle.give(orders);
        assert!(!battle.allows("A1 move 24,45"), "{orders:?}");
    }
}

#[test]
fn only_mounted_infantry_split_their_move() {
    let mut battle = Battle::new(&["cavalry 24,40"], &["regulars 24,52"]);
    battle.give(&["A1 fire B1"]);
    assert!(!battle.allows("A1 move 24,39"));
}

#[test]
fn the_second_move_is_no_charge() {
    let mut battle = Battle::new(&["mounted-infantry 24,40"], &["regulars 24,50"]);
    battle.give(&["A1 fire B1"]);
    battle.assert_refused("A1 charge B1", 2, "this step");
}

#[test]
fn mounted_infantry_that_retire_lose_their_second_move() {
    let mut battle = mounted();
    // 6 × 2 × 2 against 7 × 2 × 3. The turn ends with no further decision.
    battle.give(&["A1 fire B1", "B1 fire A1"]);
    assert_eq!(battle.at("A1"), (24.0, 16.0));
    assert!(battle.info("A1").unwrap().yet_to_move);
}

#[test]
fn a_gatling_moves_with_its_infantry() {
    // The gun's edge is at 24.5, so a company centred at 29.5 is just 3 away.
    let escorts = [
        ("regulars 29.5,40", 3),
        ("regulars:column 28,40", 6),
        ("askaris 28,40", 6),
        ("askaris 29.6,40", 2),
        ("cavalry 28,40", 2),
    ];
    for (escort, pace) in escorts {
        let battle = Battle::new(&["gatling 24,40", escort], FAR_OFF);
        assert!(battle.allows(&format!("A1 move 24,{}", 40 + pace)), "{escort}");
        battle.assert_refused(&format!("A1 move 24,{}.1", 40 + pace), 4, "more than");
    }
}

#[test]
fn artillery_is_slow_even_with_an_escort() {
    let battle = Battle::new(&["artillery 24,40", "askaris 28,40"], FAR_OFF);
    assert!(battle.allows("A1 move 24,42"));
    battle.assert_refused("A1 move 24,42.1", 4, "more than");
}

#[test]
fn a_fixed_gun_only_turns() {
    let mut battle = Battle::new(&["artillery 24,40 fixed = true"], &["regulars 44,40"]);
    battle.assert_refused("A1 move 24,40.5", 18, "fixed");
    battle.turn(&["A1 face east", "A1 fire B1"], &[]);
    assert_eq!(battle.stands("B1"), 7);
}

#[test]
fn a_fixed_gun_that_loses_a_fight_is_shaken_where_it_stands() {
    let mut battle = Battle::new(&["artillery 24,40 fixed = true"], &["askaris*4 24,50"]);
    battle.turn(&["A1 fire B1", "B1 fire A1"], &[100, 1, 1]); // 4 × 2 against 3 × 2 × 2
    assert_eq!(battle.at("A1"), (24.0, 40.0));
    assert!(battle.info("A1").unwrap().shaken);
}
