//! The natives' own tests under fire (11, 15, 16).

use crate::fixture::Battle;
use sandtable_engine::scruby::Event;
use sandtable_engine::scruby::OwnEvent;

const EXCHANGE: [&str; 2] = ["A1 fire B1", "B1 fire A1"];

#[test]
fn natives_run_on_one_or_two() {
    let start = Battle::new(&["regulars 24,40"], &["spearmen*16 24,55"]);
    for die in 1..=6 {
        let mut battle = start.clone();
        battle.turn(&["A1 fire B1"], &[die]);
        // 8/4 = 2 fall; 8 fired, so 8 run.
        let expected = if die <= 2 { (6, 8) } else { (14, 0) };
        assert_eq!((battle.stands("B1"), battle.stands("B1r")), expected, "on {die}");
    }
}

#[test]
fn the_number_that_run_depends_on_who_fired() {
    let volleys = [
        ("askaris*5", &[1][..], 5),
        ("regulars:open*8", &[1], 4),
        ("regulars:open*7", &[100, 1], 3), // 3.5, rounded down
        ("regulars:open*1", &[100, 1], 0),
        ("gatling", &[1], 4),
        ("artillery*2", &[1], 8),
        ("mounted-infantry*8", &[1], 4), // one rank fires
        ("cavalry*8", &[1], 8),
        ("askari-cavalry*8", &[1], 8),
    ];
    for (firer, dice, run) in volleys {
        let mut battle = Battle::new(&[&format!("{firer} 24,40")], &["spearmen*16 24,52"]);
        battle.turn(&["A1 fire B1"], dice);
        assert_eq!(battle.stands("B1r"), run, "{firer}");
    }
}

#[test]
fn all_the_fire_of_a_turn_makes_one_test() {
    let mut battle = Battle::new(&["artillery 20,40", "regulars*4 28,40"], &["spearmen*16 24,55"]);
    battle.turn(&["A1 fire B1", "A2 fire B1"], &[2]);
    assert_eq!((battle.stands("B1"), battle.stands("B1r")), (6, 8)); // 2 fall; 4 + 4 run
}

#[test]
fn runners_retire_two_moves_and_next_move_neither_advance_nor_attack() {
    let mut battle = Battle::new(&["regulars 24,40"], &["spearmen*16 24,55"]);
    battle.turn(&["A1 fire B1"], &[1]);
    assert_eq!((battle.at("B1"), battle.at("B1r")), ((24.0, 55.0), (24.0, 75.0)));
    battle.assert_refused("B1r move 24,74", 11, "cannot advance");
    battle.assert_refused("B1r charge A1", 10, "cannot attack");
    assert!(battle.allows("B1r move 30,75"));
    assert!(battle.allows("B1 move 24,50"), "those who stayed are not shaken");
    battle.turn(&[], &[]);
    assert!(battle.allows("B1r move 24,65"));
}

#[test]
fn natives_who_pass_their_test_stay_though_their_total_is_the_lower() {
    // 8/4 leaves 6 riflemen, who stand on 4; 8/8 leaves 7 regulars. 14 × 2 against 6 × 3.
    let mut battle = Battle::new(&["regulars 24,40"], &["riflemen 24,50"]);
    battle.turn(&EXCHANGE, &[4, 1, 6]);
    assert_eq!((battle.morale(), battle.at("B1")), (vec![([14, 6], [28, 18])], (24.0, 50.0)));
    assert!(battle.events.contains(&Event::Own(OwnEvent::Stayed { unit: battle.id("B1") })));
}

#[test]
fn fire_from_natives_causes_no_test() {
    for target in ["spearmen", "riflemen", "native-cavalry"] {
        let mut battle = Battle::new(&["riflemen 24,40"], &[&format!("{target} 24,50")]);
        battle.turn(&["A1 fire B1"], &[]);
        assert_eq!((battle.stands("B1"), battle.at("B1")), (7, (24.0, 50.0)), "{target}");
    }
}

#[test]
fn riflemen_stand_on_four_to_six_whether_or_not_they_replied() {
    let start = Battle::new(&["regulars*4 24,40"], &["riflemen 24,50"]);
    for orders in [&EXCHANGE[..], &EXCHANGE[..1]] {
        for die in 1..=6 {
            let mut battle = start.clone();
            // Those who stand and reply go on to a comparison, which cannot move them.
            let dice = [die, 6, 1];
            battle.turn(orders, &dice[..if die >= 4 && orders.len() == 2 { 3 } else { 1 }]);
            // Only 4 fired at them, but all 7 go.
            let y = if die >= 4 { 50.0 } else { 70.0 };
            assert_eq!((battle.stands("B1"), battle.at("B1")), (7, (24.0, y)), "on {die}");
        }
    }
}

#[test]
fn riflemen_who_ran_may_advance_but_not_fire() {
    let mut battle = Battle::new(&["regulars 24,40"], &["riflemen 24,46"]);
    battle.turn(&EXCHANGE, &[3]);
    battle.give(&["B1 move 24,56"]);
    assert!(!battle.allows("B1 fire A1"));
}

#[test]
fn riflemen_who_are_not_fired_on_take_no_test() {
    let mut battle = Battle::new(&["regulars 24,40"], &["riflemen 24,50"]);
    battle.turn(&["B1 fire A1"], &[]);
    assert_eq!((battle.stands("A1"), battle.at("B1")), (7, (24.0, 50.0)));
}

#[test]
fn riflemen_count_one_a_stand_against_other_natives() {
    let mut battle = Battle::new(&["riflemen*16 24,40"], &["riflemen 24,50"]);
    battle.turn(&EXCHANGE, &[1, 6]);
    assert_eq!(battle.morale(), [([15, 6], [30, 18])]);
    assert_eq!(battle.at("B1"), (24.0, 70.0));
}

#[test]
fn native_cavalry_stand_only_on_four_or_five() {
    let start = Battle::new(&["regulars*4 24,40"], &["native-cavalry*12 24,50"]);
    for (die, run) in [(1, 4), (2, 4), (3, 4), (4, 0), (5, 0), (6, 4)] {
        let mut battle = start.clone();
        battle.turn(&["A1 fire B1"], &[die]);
        assert_eq!((battle.stands("B1"), battle.stands("B1r")), (11 - run, run), "on {die}");
    }
}

#[test]
fn native_cavalry_who_fired_are_the_ones_that_retire() {
    let mut battle = Battle::new(&["regulars*4 24,40"], &["native-cavalry*12 24,50"]);
    battle.turn(&EXCHANGE, &[100, 6, 1, 1]); // their front rank of 6 fired
    assert_eq!((battle.stands("B1"), battle.stands("B1r"), battle.at("B1r")), (5, 6, (24.0, 80.0)));
    battle.assert_refused("B1r move 24,79", 11, "cannot advance");
}

#[test]
fn native_cavalry_who_did_not_fire_lose_one_for_each_firer() {
    for (firer, run) in [("regulars:open*8", 8), ("gatling", 4)] {
        let mut battle = Battle::new(&[&format!("{firer} 24,40")], &["native-cavalry*12 24,50"]);
        battle.turn(&["A1 fire B1"], &[1]);
        assert_eq!(battle.stands("B1r"), run, "{firer}");
    }
}

#[test]
fn native_cavalry_never_retire_from_the_fire_of_natives() {
    let start = Battle::new(&["riflemen*16 24,40"], &["native-cavalry*20 24,50"]);
    // 16/8 and 10/10 leave 15 against 18.
    for (dice, riflemen) in [([6, 1], 40.0), ([1, 1], 20.0)] {
        let mut battle = start.clone();
        battle.turn(&EXCHANGE, &dice);
        assert_eq!((battle.at("A1"), battle.at("B1")), ((24.0, riflemen), (24.0, 50.0)));
    }
    let mut battle = Battle::new(&["native-cavalry*20 24,40"], &["native-cavalry*20 24,50"]);
    battle.turn(&EXCHANGE, &[]); // nobody could retire, so nobody throws
}
