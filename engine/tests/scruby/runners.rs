//! The stands that run from a unit, and how they come back (12).

use crate::fixture::Battle;
use sandtable_engine::scruby::Event;

/// 2 of 24 fall, 8 run to 24,75 as B1r, and 14 stay at 24,55.
fn after_a_volley(ours: &[&str]) -> Battle {
    let mut battle = Battle::new(ours, &["spearmen*24 24,55"]);
    battle.turn(&["A1 fire B1"], &[1]);
    battle
}

#[test]
fn runners_form_a_body_of_their_own() {
    let mut battle = after_a_volley(&["regulars 24,40"]);
    battle.turn(&["B1 move 20,55", "B1r move 28,75"], &[]);
    assert_eq!((battle.stands("B1"), battle.at("B1")), (14, (20.0, 55.0)));
    assert_eq!((battle.stands("B1r"), battle.at("B1r")), (8, (28.0, 75.0)));
}

#[test]
fn later_runners_join_the_same_body() {
    let mut battle = after_a_volley(&["regulars 24,40"]);
    battle.turn(&["A1 fire B1"], &[2]);
    assert_eq!((battle.stands("B1"), battle.stands("B1r")), (4, 16)); // 14 - 2 - 8
    assert!(battle.info("B1r").unwrap().shaken);
}

#[test]
fn runners_rejoin_by_touching_their_unit() {
    let mut battle = after_a_volley(&["regulars 24,40"]);
    battle.assert_refused("B1 rejoin", 12, "more than one move away");
    battle.turn(&["B1 move 24,65"], &[]);
    // Both are 4 deep, so they touch when their centres are 4 apart.
    for order in ["B1r rejoin", "B1r move 24,69"] {
        let mut battle = battle.clone();
        battle.turn(&[order], &[]);
        assert_eq!(
            (battle.stands("B1"), battle.at("B1"), battle.stands("B1r")),
            (22, (24.0, 65.0), 0)
        );
    }
    battle.turn(&["B1r move 24,69.5"], &[]);
    assert_eq!(battle.stands("B1r"), 8);
}

#[test]
fn a_unit_that_takes_back_shaken_runners_is_shaken() {
    let mut battle = Battle::with(
        "tables.morale.moves_retired = 1",
        &["regulars 24,40"],
        &["spearmen*24 24,55", "gatling 2,95"],
    );
    battle.turn(&["A1 fire B1"], &[1]);
    battle.give(&["B1 rejoin"]);
    assert_eq!((battle.stands("B1"), battle.at("B1")), (22, (24.0, 65.0)));
    assert!(battle.info("B1").unwrap().shaken);
}

#[test]
fn rejoining_needs_another_body_that_is_free_and_has_room() {
    let whole = Battle::new(&["spearmen 24,40"], &["regulars 24,60"]);
    whole.assert_refused("A1 rejoin", 12, "no other body");

    let mut fighting = after_a_volley(&["regulars 24,40", "cavalry 34,55"]);
    fighting.give(&["A2 charge B1"]);
    fighting.assert_refused("B1r rejoin", 12, "in a melee");

    let mut crowded = Battle::new(&["regulars 24,40"], &["spearmen*24 24,55", "riflemen*20 24,69"]);
    crowded.turn(&["A1 fire B1"], &[1]);
    crowded.turn(&["B1 move 24,65 facing south"], &[]);
    crowded.assert_refused("B1r rejoin", 12, "no room beside");
}

#[test]
fn runners_who_leave_the_table_are_lost_and_the_rest_stay() {
    let mut battle = Battle::new(&["regulars 24,65"], &["spearmen*16 24,80"]);
    battle.turn(&["A1 fire B1"], &[1]);
    assert!(battle.events.contains(&Event::Fled { unit: battle.id("B1r"), stands: 8 }));
    assert_eq!((battle.stands("B1"), battle.points()), (6, [10, 0]));
}

#[test]
fn only_the_stands_due_run_wherever_the_earlier_runners_are() {
    let mut battle = after_a_volley(&["regulars 24,40", "gatling 34,70 facing = 214"]);
    battle.turn(&["A2 fire B1"], &[1]);
    assert_eq!((battle.stands("B1"), battle.at("B1")), (9, (24.0, 55.0))); // 14 - 1 - 4
}

#[test]
fn new_runners_do_not_test_for_fire_at_the_old_ones() {
    let mut battle =
        Battle::new(&["regulars*1 24,40", "gatling 34,75 facing = 270"], &["spearmen*16 24,55"]);
    battle.turn(&["A1 fire B1"], &[100, 1]); // one stand runs
    battle.turn(&["A1 fire B1", "A2 fire B1r"], &[100, 1]); // it is killed, and another runs
    assert_eq!((battle.stands("B1r"), battle.at("B1r")), (1, (24.0, 75.0)));
}
