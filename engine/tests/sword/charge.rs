//! Charges (10, 17), and the throws to close and to stand (3, 33).

use crate::fixture::*;
use sandtable_engine::sword::OwnEvent;
use sandtable_engine::sword::{Event, Test};

const CHARGE: [&str; 1] = ["W1 charge B1"];

#[test]
fn a_charge_that_falls_short_goes_as_far_as_its_dice_and_cannot_fire() {
    let battle = Battle::new(&[LINE], &["zulu-rifles 24,22 mass"]).dice(MOVEMENT, &[2, 2, 2, 3]);
    let after = battle.play(&CHARGE);
    assert_eq!((after.at("W1"), after.needs(Test::Close)), ((24.0, 13.0), vec![]));
    assert!(!battle.allows(&["W1 charge B1", "W1 fire B1"]));
}

#[test]
fn a_charger_that_fails_to_close_is_pinned_an_inch_short_until_it_rallies() {
    let after = Battle::new(&[LINE], &["zulu 24,22 leaders=0"]).dice("closing", &[5]).play(&CHARGE);
    assert_eq!(after.at("W1"), (24.0, 13.25)); // 10 + 0.75 + 1 + 1.5
    after.assert_refused(&CHARGE, 10);
    assert!(after.play(&["W1 rally"]).allows(&CHARGE));
}

#[test]
fn a_target_that_stands_fires_even_if_a_joker_ends_the_fire_phase() {
    let battle = Battle::new(&[LINE, "british 40,10"], &[IMPI, "zulu 40,22"]);
    let after = battle.cards(ACTION, "2S joker joker").hits("2H 3H").play(&CHARGE);
    assert_eq!((after.volleys(), after.casualties().len()), (vec![(18, 2, 1, 7)], 2));
    assert_eq!(after.melees().len(), 1);
}

#[test]
fn a_target_charged_in_flank_has_no_volley_unless_it_is_a_square() {
    let volleys = |unit| Battle::new(&[unit], &["zulu 36,10"]).play(&CHARGE).volleys().len();
    assert_eq!([LINE, "british 24,10 square"].map(volleys), [0, 1]);
}

#[test]
fn a_wall_shelters_those_who_line_it_and_not_the_chargers_who_come_over_it() {
    // The line's front is at 10.75, and a wall shelters within 2.
    for (y, class, added) in [(11.0, 4, 3), (12.0, 4, 3), (12.7, 4, 3), (12.9, 1, 2)] {
        let battle = Battle::with(&["spears", &format!("wall 10,{y} 40,{y}")], &[LINE], &[IMPI]);
        let after = battle.play(&CHARGE);
        let classes: Vec<_> = after.volleys().iter().map(|volley| volley.2).collect();
        assert_eq!((classes, after.added()[0]), (vec![1, class], added), "{y}");
    }
}

#[test]
fn a_target_that_fails_to_stand_runs_a_charge_throw_and_is_lost_if_it_leaves_the_table() {
    let battle =
        Battle::new(&["egyptian 24,10"], &[IMPI]).dice("standing", &[6]).dice(MOVEMENT, &[3; 4]);
    let ran = battle.dice(MOVEMENT, &[1, 2, 3]).play(&CHARGE);
    assert_eq!((ran.at("B1"), ran.is("B1", "shaken")), ((24.0, 4.0), true));
    assert!(ran.volleys().is_empty() && ran.melees().is_empty());
    let fled = battle.dice(MOVEMENT, &[4, 4, 3]).play(&CHARGE);
    assert_eq!((fled.figures("B1"), fled.points()), ((0, 0), [0, 40]));
}

#[test]
fn a_target_throws_to_stand_once_a_turn() {
    let battle =
        Battle::new(&[LINE], &["zulu 24,16 figures=6", "zulu 22,20"]).hits("2H 3H 4H 5H 6H 7H");
    let after = battle.play(&["W1 charge B1", "W2 charge B1"]);
    assert_eq!(after.count(|event| matches!(event, Event::Own(OwnEvent::Closed { .. }))), 2);
    assert_eq!((after.needs(Test::Stand).len(), after.volleys().len()), (1, 1));
}

#[test]
fn the_formation_changes_the_throws_to_stand_and_to_close() {
    for (formation, needs) in [("close", 6), ("square", 6), ("column", 5), ("open", 4)] {
        let battle = Battle::new(&[&format!("{LINE} {formation}")], &[IMPI]);
        assert_eq!(battle.play(&CHARGE).needs(Test::Stand), [needs], "{formation}");
    }
    let closes = |unit| Battle::new(&[LINE], &[unit]).play(&CHARGE).needs(Test::Close)[0];
    assert_eq!([IMPI, "zulu 24,22 open"].map(closes), [6, 5]);
}

#[test]
fn the_charge_range_is_the_most_that_the_dice_could_give() {
    let allowed = |unit, order| {
        Battle::on_and_off("charge_range", &[], &[LINE], &[unit])
            .map(|battle| battle.allows(&[order]))
    };
    // Four dice give 24, and three, after a change of formation, 18.
    assert_eq!(allowed("zulu 24,36.2", "W1 charge B1"), [true, true]);
    assert_eq!(allowed("zulu 24,36.4", "W1 charge B1"), [false, true]);
    assert_eq!(allowed("zulu 24,31 open", "W1 charge B1 mass"), [false, true]);
}

#[test]
fn arab_zeal_closes_on_five_with_a_leader_and_four_without() {
    let needs = |unit| {
        Battle::on_and_off("arab_zeal", &[], &[LINE], &[unit])
            .map(|b| b.play(&CHARGE).needs(Test::Close)[0])
    };
    assert_eq!(["arab 24,22", "arab 24,22 leaders=0"].map(needs), [[5, 4], [4, 3]]);
}
