//! Palisades and gates (50, 51), in a scenario with no other special rule.

use crate::fixture::*;
use sandtable_engine::sword::OwnEvent;
use sandtable_engine::sword::{Event, Test};

/// A palisade along y = 12 with a gate in its middle, with turns and without.
fn village(british: &[&str], warriors: &[&str]) -> [Battle; 2] {
    let ground = ["table = [24, 24]", "palisade 0,12 24,12", "gate 10,12 14,12"];
    BOTH_SYSTEMS.map(|system| Battle::with(&[&ground[..], &[system]].concat(), british, warriors))
}

fn held(attackers: u8, holders: u8) -> [Battle; 2] {
    let (british, warriors) = (
        format!("british 12,6 figures={attackers}"),
        format!("zulu-rifles 12,13 figures={holders}"),
    );
    village(&[&british], &[&warriors]).map(|battle| battle.play(&["W1 bar"]))
}

fn crashes(battle: &Battle) -> Vec<([i8; 2], bool)> {
    battle.pick(|event| match event {
        Event::Own(OwnEvent::Crashed { totals, broke_in, .. }) => Some((totals, broke_in)),
        _ => None,
    })
}

#[test]
fn a_palisade_makes_those_beyond_it_class_three_unless_the_firers_touch_it() {
    for battle in village(&["british 5,4 figures=4"], &["zulu-rifles 5,13 figures=2"]) {
        let classes = ["B1 fire W1", "W1 fire B1"].map(|order| battle.volley(&[order]).unwrap().2);
        assert_eq!(classes, [3, 1]);
    }
}

#[test]
fn a_fight_through_a_palisade_needs_no_throw_to_stand_and_either_side_may_drop_back() {
    for (battle, resolve) in village(&["british 5,6 figures=4"], &["zulu 5,13.5 figures=4"])
        .iter()
        .zip([None, Some("B1 fight")])
    {
        let orders: Vec<_> = ["B1 charge W1"].into_iter().chain(resolve).collect();
        let fought = battle.play(&orders);
        assert_eq!((fought.needs(Test::Stand), fought.melees().len()), (vec![], 1));
        for tag in ["B1", "W1"] {
            let after = battle.play(&[&orders[..], &[&format!("{tag} back")]].concat());
            assert!(
                after.melees().is_empty() && !after.is(tag, "shaken") && !after.is(tag, "engaged")
            );
        }
    }
}

#[test]
fn a_palisade_is_crossed_only_at_a_gate_that_the_enemy_is_not_holding() {
    for battle in village(&["british 12,8 figures=2"], &["zulu 14.5,13.5 figures=2"]) {
        battle.assert_refused(&["B1 move 5,16 via 5,9"], 4);
        battle.assert_refused(&["W1 bar"], 51);
        let held = battle.play(&["W1 move 13.5,13.5", "W1 bar"]).play(&["B1 move 12,15"]);
        assert!(held.at("B1").1 < 12.0 && crashes(&held).is_empty());
    }
}

#[test]
fn a_shut_gate_that_nobody_holds_must_be_crashed_by_all_but_its_own_side() {
    for battle in village(&["british 12,8 figures=2"], &["zulu 14.5,13.5 figures=2"]) {
        let out = battle.play(&["W1 move 8,10 via 12,12.6"]);
        assert!(out.at("W1").1 < 12.0 && crashes(&out).is_empty());
        // Two men are two in excess of nobody, and the gate adds 1.
        let tied = battle.dice("the gate", &[3, 4]).play(&["B1 move 12,14"]);
        assert_eq!((crashes(&tied), tied.at("B1").1 < 11.0), (vec![([5, 5], false)], true));
        tied.assert_refused(&["B1 bar"], 51);
        let broke = tied.dice("the gate", &[3, 3]).dice("smashing the gate", &[4]);
        let inside = broke.play(&["B1 move 12,14"]);
        assert_eq!((crashes(&inside), inside.at("B1")), (vec![([5, 4], true)], (12.0, 14.0)));
        assert!(crashes(&inside.play(&["B1 move 12,8"])).is_empty());
        // Shut again by its captors, it stays shut when they have gone.
        let taken = inside.play(&["B1 bar", "B1 move 12,20"]).dice("the gate", &[1, 6]);
        assert_eq!(crashes(&taken.play(&["W1 move 8,10 via 12,12.6"])), [([3, 7], false)]);
    }
}

#[test]
fn those_who_crash_a_gate_do_not_fire_and_no_charge_passes_a_shut_one() {
    let [battle, _] = village(&["british 12,7 figures=8"], &["zulu 12,16 figures=2"]);
    assert!(battle.allows(&["B1 move 12,9", "B1 fire W1"]));
    assert!(!battle.allows(&["B1 move 12,13", "B1 fire W1"]));
    battle.assert_refused(&["B1 charge W1"], 10);
    assert!(battle.allows(&["W1 charge B1"]));
}

#[test]
fn a_gate_begins_shut_by_the_side_within_its_palisade() {
    let text = text(&["gate 18,12 22,12"], &["british 20,9 figures=2"], &["zulu 20,28 figures=2"]);
    let text = text.replace(
        "terrain = [",
        "terrain = [{ kind = 'palisade', rectangle = [[10, 12], [30, 32]] },",
    );
    let begun = Battle::of(&text).give(&["B1 hold"]);
    assert!(begun.events.contains(&Event::Own(OwnEvent::Shut { gate: 0, side: WARRIORS })));
}

#[test]
fn the_four_against_two_example_adds_two_to_the_attackers_and_one_to_the_gate() {
    for battle in held(4, 2) {
        let crash = |dice: &[u8]| battle.dice("the gate", dice).play(&["B1 charge W1"]);
        let (broke, tied) = (crash(&[3, 3]), crash(&[3, 4]));
        assert_eq!((crashes(&broke), broke.melees()), (vec![([5, 4], true)], vec![[4, 2]]));
        assert_eq!((crashes(&tied), tied.melees()), (vec![([5, 5], false)], vec![]));
        assert!(broke.volleys().is_empty() && broke.needs(Test::Stand).is_empty());
    }
}

#[test]
fn every_excess_figure_counts_at_a_gate_and_holders_do_not_fire() {
    for battle in held(10, 2) {
        assert_eq!(crashes(&battle.play(&["B1 charge W1"]))[0].0, [9, 2]);
        assert!(!battle.allows(&["W1 fire B1"]));
    }
    assert_eq!(crashes(&held(2, 4)[0].play(&["B1 charge W1"]))[0].0, [1, 4]);
}

#[test]
fn a_crashed_gate_is_smashed_on_three_or_less_and_otherwise_can_be_shut_again() {
    for battle in held(4, 2) {
        let can_shut = [3, 4].map(|die| {
            let after =
                battle.dice("smashing the gate", &[die]).dice(MOVEMENT, &[3, 3, 3, 1, 1, 1, 1]);
            after.play(&["B1 charge W1"]).allows(&["B1 bar"])
        });
        assert_eq!(can_shut, [false, true]);
    }
}
