//! Jungle and groves (49).

use crate::fixture::*;
use crate::melee::{PRIVATE, WARRIOR};

const JUNGLE: [&str; 1] = ["jungle 0,16 48,40"];

#[test]
fn in_jungle_regulars_drop_their_highest_die_and_cannot_form_square() {
    let battle =
        Battle::with(&JUNGLE, &["askari 10,20 open", "british 30,12 square"], &["zulu 40,38"]);
    let after =
        battle.dice(MOVEMENT, &[6, 1, 2, 6, 1, 2]).play(&["B1 move 10,39", "W1 move 40,17"]);
    assert_eq!(after.moves(), [(3, 1, 3), (3, 0, 9)]);
    battle.assert_refused(&["B1 form square"], 49);
    battle.assert_refused(&["B2 move 30,20"], 49);
}

#[test]
fn fire_in_jungle_reaches_three_inches_except_outward_from_its_edge() {
    let fires = |british, y: f64| {
        let warriors = format!("zulu-rifles 24,{y} figures=1");
        Battle::with(&JUNGLE, &[british], &[&warriors]).allows(&["W1 fire B1"])
    };
    assert_eq!([23.7, 23.9].map(|y| fires(PRIVATE, y)), [true, false]);
    assert_eq!([16.5, 18.0].map(|y| fires(LINE, y)), [true, false]);
}

#[test]
fn warriors_win_ties_in_jungle_even_in_open_order() {
    let battle = Battle::with(&JUNGLE, &[PRIVATE], &[&format!("{WARRIOR} open")]);
    assert_eq!(battle.dice(MELEE, &[4, 4]).play(&["W1 charge B1"]).duels()[0].1, BRITISH);
}

#[test]
fn a_grove_blocks_fire() {
    assert!(!Battle::with(&["woods 22,14 26,17"], &[LINE], &[IMPI]).allows(&["B1 fire W1"]));
}
