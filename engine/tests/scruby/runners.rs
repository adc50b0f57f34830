//! The stands that run from a unit, and how they come back (12).

use crate::fixture::Battle;
use sandtable_engine::scruby::Event;
use sandtable_engine::scruby::OwnEvent;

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
    assert!(
        battle.events.contains(&Event::Own(OwnEvent::Fled { unit: battle.id("B1r"), stands: 8 }))
    );
    assert_eq!((battle.stands("B1"), battle.points()), (6, [10, 0]));
}

#[test]
fn later_runners_join_only_a_body_that_their_retreat_would_reach() {
    // B1r covers 73 to 77, and two moves are 20. Of B1's 14, 2 fall and 8 must run.
    for (order, bodies) in [("B1 move 24,53", (4, 16)), ("B1 move 24,52.9", (12, 8))] {
        let mut battle = after_a_volley(&["regulars 24,40"]);
        battle.turn(&[order, "A1 fire B1"], &[2]);
        assert_eq!((battle.stands("B1"), battle.stands("B1r")), bodies, "{order}");
        assert_eq!(battle.info("B1").unwrap().shaken, bodies.0 == 12, "or the whole body retires");
    }
}

#[test]
fn later_runners_do_not_pass_through_an_enemy_or_toward_the_fire() {
    let mut battle = after_a_volley(&["regulars 24,40", "cavalry 34,65"]);
    battle.turn(&["A2 move 24,65 facing north", "A1 fire B1"], &[2]);
    // The cavalry cover 64 to 66, and B1 is 4 deep.
    assert_eq!((battle.stands("B1"), battle.at("B1"), battle.stands("B1r")), (12, (24.0, 62.0), 8));

    let mut battle = after_a_volley(&["regulars 24,40", "gatling 34,70 facing = 214"]);
    battle.turn(&["A2 fire B1"], &[1]);
    assert_eq!((battle.stands("B1"), battle.stands("B1r")), (13, 8));
    assert!(battle.at("B1").1 < 55.0);
}

#[test]
fn later_runners_do_not_cross_a_river() {
    let river = "terrain = [
      { kind = 'river', line = [[0, 65], [48, 65]] }, { kind = 'ford', at = [24, 65], radius = 2 },
    ]";
    let mut battle = Battle::with(river, &["regulars 24,40"], &["spearmen*24 24,55"]);
    battle.turn(&["A1 fire B1"], &[1]);
    assert_eq!(battle.at("B1r"), (24.0, 75.0), "the first go by the ford");
    battle.turn(&["B1 move 32,56", "A1 fire B1"], &[1]);
    assert_eq!((battle.stands("B1"), battle.stands("B1r")), (12, 8));
    assert!(battle.at("B1").1 < 65.0);
}

#[test]
fn runners_with_a_river_at_their_back_go_along_its_bank() {
    let river = "terrain = [{ kind = 'river', line = [[0, 56.5], [48, 56.5]], width = 2 }]";
    let mut battle = Battle::with(river, &["regulars 24,40"], &["spearmen*24 24,55"]);
    battle.turn(&["A1 fire B1"], &[1]);
    assert_eq!((battle.stands("B1"), battle.stands("B1r")), (14, 8));
    assert!(battle.at("B1r").1 < 55.5, "{:?}", battle.at("B1r"));
}

#[test]
fn runners_who_are_ringed_in_stay_with_the_rest() {
    let ring = [
        "regulars 24,52",
        "regulars 24,58",
        "regulars*16 21,55 facing = 90",
        "regulars*16 27,55 facing = 270",
    ];
    let mut battle = Battle::new(&ring, &["spearmen*16 24,55"]);
    battle.turn(&["A1 fire B1"], &[1]);
    assert_eq!((battle.stands("B1"), battle.at("B1"), battle.stands("B1r")), (14, (24.0, 55.0), 0));
    assert!(battle.info("B1").unwrap().shaken);
}

#[test]
fn new_runners_do_not_test_for_fire_at_the_old_ones() {
    let mut battle =
        Battle::new(&["regulars*1 24,40", "gatling 34,75 facing = 270"], &["spearmen*16 24,55"]);
    battle.turn(&["A1 fire B1"], &[100, 1]); // one stand runs
    battle.turn(&["A1 fire B1", "A2 fire B1r"], &[100, 1]); // it is killed, and another runs
    assert_eq!((battle.stands("B1r"), battle.at("B1r")), (1, (24.0, 75.0)));
}
