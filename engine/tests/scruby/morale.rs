//! The comparison of morale after a fight, and retiring (10, 12).

use crate::fixture::Battle;
use sandtable_engine::scruby::Event;
use sandtable_engine::scruby::OwnEvent;

const EXCHANGE: [&str; 2] = ["A1 fire B1", "B1 fire A1"];

/// Each volley kills 8/4 = 2, which leaves a morale value of 6 × 2.
fn companies() -> Battle {
    Battle::new(&["regulars 24,40"], &["regulars 24,50"])
}

#[test]
fn morale_is_doubled_on_one_to_three_and_trebled_on_four_to_six() {
    let start = companies();
    for (die, total) in [(1, 24), (2, 24), (3, 24), (4, 36), (5, 36), (6, 36)] {
        let mut battle = start.clone();
        battle.turn(&EXCHANGE, &[die, 7 - die]);
        assert_eq!(battle.morale(), [([12, 12], [total, 60 - total])], "on {die}");
    }
}

#[test]
fn the_lower_total_retires_two_moves() {
    for (dice, a, b) in [([4, 3], 40.0, 56.0), ([3, 4], 34.0, 50.0)] {
        let mut battle = companies();
        battle.turn(&EXCHANGE, &dice);
        assert_eq!((battle.at("A1"), battle.at("B1")), ((24.0, a), (24.0, b)));
        assert_eq!(battle.info("B1").unwrap().footprint.facing.degrees(), 180);
    }
}

#[test]
fn on_a_tie_both_stay() {
    let mut battle = companies();
    battle.turn(&EXCHANGE, &[1, 3]);
    assert_eq!((battle.at("A1"), battle.at("B1")), ((24.0, 40.0), (24.0, 50.0)));
    assert!(battle.allows("A1 fire B1") && battle.allows("B1 fire A1"));
}

#[test]
fn the_loser_may_move_but_not_attack_for_one_turn() {
    let mut battle = companies();
    battle.turn(&EXCHANGE, &[4, 3]);
    battle.assert_refused("B1 charge A1", 10, "cannot attack");
    assert!(!battle.allows("B1 fire A1"));
    battle.turn(&["B1 move 24,53"], &[]);
    assert!(battle.allows("B1 fire A1"));
}

#[test]
fn shaken_troops_fire_only_at_those_who_charge_them() {
    let mut battle = Battle::new(&["regulars 24,40", "cavalry 30,46"], &["regulars 24,50"]);
    battle.turn(&EXCHANGE, &[4, 3]);
    battle.give(&["A2 charge B1"]);
    battle.assert_refused("B1 fire A1", 10, "only at those who charge it");
    assert!(battle.allows("B1 fire A2"));
}

#[test]
fn it_is_a_fire_fight_only_if_both_sides_fired() {
    let mut battle = companies();
    battle.turn(&["A1 fire B1"], &[]);
    assert_eq!((battle.morale(), battle.at("B1")), (vec![], (24.0, 50.0)));
}

#[test]
fn drilled_troops_retire_from_a_fire_fight_that_natives_win() {
    // 8/4 leaves 22 riflemen, who stand on 4; 24/8 leaves 5 regulars. 10 × 3 against 22 × 2.
    let mut battle = Battle::new(&["regulars 24,40"], &["riflemen*24 24,50"]);
    battle.turn(&EXCHANGE, &[4, 6, 1]);
    assert_eq!(battle.morale(), [([10, 22], [30, 44])]);
    assert_eq!((battle.at("A1"), battle.at("B1")), ((24.0, 34.0), (24.0, 50.0)));
    assert!(battle.info("A1").unwrap().shaken);
}

#[test]
fn every_drilled_type_compares_morale_with_every_native_type() {
    let drilled = ["regulars", "askaris", "mounted-infantry", "cavalry", "askari-cavalry"];
    for ours in drilled.iter().chain(&["gatling*4", "artillery*4"]) {
        for theirs in ["riflemen*24", "spearmen*48", "native-cavalry*40"] {
            let mut battle =
                Battle::new(&[&format!("{ours} 24,40")], &[&format!("{theirs} 24,48")]);
            battle.calm_turn(&EXCHANGE);
            assert!(battle.info("A1").unwrap().shaken, "{ours} against {theirs}");
        }
    }
}

#[test]
fn natives_who_have_run_count_for_nothing_in_a_fire_fight() {
    let mut battle = Battle::new(&["regulars 24,40"], &["riflemen*24 24,50"]);
    battle.turn(&EXCHANGE, &[3]);
    assert_eq!((battle.morale(), battle.at("A1")), (vec![], (24.0, 40.0)));
    // Of 20 spearmen 2 fall and 8 run; their 10/10 leaves 7 regulars.
    let mut battle = Battle::new(&["regulars 24,40"], &["spearmen*20 24,48"]);
    battle.turn(&EXCHANGE, &[1, 1, 6]);
    assert_eq!(battle.morale(), [([14, 10], [28, 30])]);
}

#[test]
fn a_fire_fight_goes_on_against_the_natives_who_stay() {
    // B1 is fired on and runs. B2's 16/8 leaves 6 regulars.
    let start = Battle::new(&["regulars 24,40"], &["riflemen 16,50", "riflemen*16 24,50"]);
    for (dice, totals, y) in [([1, 6, 1], [36, 32], 40.0), ([1, 6, 6], [36, 48], 34.0)] {
        let mut battle = start.clone();
        battle.turn(&["A1 fire B1", "B2 fire A1"], &dice);
        assert_eq!(battle.morale(), [([12, 16], totals)]);
        assert_eq!((battle.at("A1"), battle.at("B2")), ((24.0, y), (24.0, 50.0)));
    }
}

#[test]
fn units_linked_by_their_fire_are_one_fight() {
    let mut battle = Battle::new(&["regulars 20,40", "regulars 28,40"], &["regulars*20 24,50"]);
    // B loses 16/4 = 4 and A1 loses 20/4 = 5: (3 + 8) × 2 against 16 × 2.
    battle.turn(&["A1 fire B1", "A2 fire B1", "B1 fire A1"], &[1, 1]);
    assert_eq!(battle.morale(), [([22, 32], [44, 64])]);
    assert!(battle.at("A1").1 < 35.0 && battle.at("A2").1 < 35.0);
}

#[test]
fn separate_fights_are_judged_apart() {
    let mut battle =
        Battle::new(&["regulars 6,40", "regulars 42,40"], &["regulars 6,50", "regulars 42,50"]);
    battle.turn(&["A1 fire B1", "A2 fire B2", "B1 fire A1", "B2 fire A2"], &[6, 1, 1, 6]);
    assert_eq!(["A1", "A2", "B1", "B2"].map(|tag| battle.at(tag).1), [40.0, 34.0, 56.0, 50.0]);
}

#[test]
fn a_loser_retires_straight_away_from_the_enemy() {
    let mut battle = Battle::new(&["cavalry*6 14,50"], &["regulars 24,50"]);
    battle.calm_turn(&["A1 charge B1"]); // in the flank: 6 × 3 against 6 × 2
    assert_eq!(battle.at("B1"), (30.0, 50.0));
}

#[test]
fn a_retiring_unit_passes_friends_and_stops_short_of_enemies() {
    // B1 would go from 50 to 56. Whoever stands at 53 covers 52 to 54.
    let mut battle = Battle::new(&["regulars 24,40"], &["regulars 24,50", "regulars 24,53"]);
    battle.turn(&EXCHANGE, &[6, 1]);
    assert_eq!(battle.at("B1"), (24.0, 56.0));
    let mut battle = Battle::new(&["regulars 24,40", "regulars 24,53"], &["regulars 24,50"]);
    battle.turn(&EXCHANGE, &[6, 1]);
    assert_eq!(battle.at("B1"), (24.0, 51.0));
}

#[test]
fn a_retiring_unit_ends_on_nobody() {
    let mut battle = Battle::new(&["regulars 24,40"], &["regulars 24,50", "regulars 24,56"]);
    battle.turn(&EXCHANGE, &[6, 1]);
    assert_eq!(battle.at("B1"), (24.0, 54.0));
}

#[test]
fn a_unit_with_nowhere_to_retire_stays_where_it_is() {
    let mut battle = Battle::new(&["regulars 24,40", "regulars 24,52"], &["regulars 24,50"]);
    battle.turn(&EXCHANGE, &[6, 1]);
    assert_eq!((battle.at("B1"), battle.stands("B1")), ((24.0, 50.0), 6));
    assert!(battle.info("B1").unwrap().shaken);
}

#[test]
fn whoever_retires_off_the_table_is_lost() {
    let mut battle = Battle::new(&["regulars 24,81"], &["regulars 24,91"]);
    battle.turn(&EXCHANGE, &[6, 1]);
    assert!(
        battle.events.contains(&Event::Own(OwnEvent::Fled { unit: battle.id("B1"), stands: 6 }))
    );
    assert_eq!(battle.points(), [16, 4]); // 8 and 2 stands, at 2 each
}

#[test]
fn a_unit_whose_centre_would_stay_on_the_table_stops_at_the_edge() {
    let mut battle = Battle::new(&["regulars 24,80"], &["regulars 24,89.5"]);
    battle.turn(&EXCHANGE, &[6, 1]);
    assert_eq!(battle.at("B1"), (24.0, 95.0));
}
