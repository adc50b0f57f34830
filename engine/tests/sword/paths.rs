//! Running, landing and rejoining follow a way that the body could take (4).

use crate::boats::{CREW, LAUNCH, RIVER};
use crate::fixture::*;

#[test]
fn runners_stop_at_a_river_a_palisade_a_shut_gate_and_the_enemy() {
    let gate = ["palisade 0,5 48,5", "gate 22,5 26,5", "place 24,2"];
    let barriers: [(&[&str], &str); 4] = [
        (&["river 0,1 48,1"], FAR_WARRIORS),
        (&gate[..1], FAR_WARRIORS),
        (&gate, FAR_WARRIORS),
        (&[], "zulu 24,4 open"),
    ];
    for (ground, other) in barriers {
        // Three sixes would carry it off the table.
        let battle = Battle::with(ground, &["egyptian 24,10"], &[IMPI, other]);
        let battle = battle.dice("standing", &[6]).dice(MOVEMENT, &[3, 3, 3, 3, 6, 6, 6]);
        let (_, y) = battle.give(&["W1 charge B1"]).at("B1");
        assert!((5.0..7.0).contains(&y), "{ground:?}: {y}");
    }
}

#[test]
fn nobody_lands_through_an_enemy_who_lines_the_bank() {
    let british = [LAUNCH, CREW, "british aboard=launch figures=2"];
    let battle = Battle::with(&RIVER, &british, &["zulu 10,8.8 open"]);
    assert!(battle.play(&["B3 move 10,20"]).is("B3", "aboard"));
    let gap = Battle::with(&RIVER, &british, &["zulu 10,8.8 figures=2"]);
    let ashore = gap.play(&["B3 move 14,20"]);
    assert!(ashore.is("B3", "on-table") && ashore.at("B3").0 > 13.0);
}

#[test]
fn nobody_boards_or_lands_across_a_palisade() {
    let ground = [RIVER[0], RIVER[1], "palisade 0,8.2 36,8.2"];
    let british = [LAUNCH, CREW, "british 10,9.2 figures=2"];
    let battle = Battle::with(&ground, &british, &["zulu 34,22 figures=2"]);
    battle.assert_refused(&["B3 board B1"], 44);
    battle.assert_refused(&["B2 move 10,20"], 44);
}
