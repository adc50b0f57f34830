//! The wounded, wagons, guards and the nurse (8, 32, 43).

use crate::fixture::*;
use crate::scenario::assert_fault;
use sandtable_engine::sword::Test;

const LEGION: [&str; 2] = ["legion 24,10", "wagon 24,6"];

#[test]
fn each_wounded_regular_takes_a_bearer_out_of_the_firing_line_and_the_fight() {
    let battle = Battle::with(&["off wounded_fight"], &["british 24,10 figures=10"], &[IMPI]);
    let battle = battle.wound("B1", "rankers", 2);
    // Of 8 fit, 2 carry and 2 are officers.
    assert_eq!(battle.volley(&["B1 fire W1"]).unwrap().0, 4);
    assert_eq!(battle.play(&["W1 charge B1"]).melees()[0][0], 6);
    assert_eq!(battle.play(&["B1 move 2 south"]).figures("B1"), (8, 2));
}

#[test]
fn abandoning_the_wounded_costs_regulars_two_on_morale_and_others_nothing() {
    let battle =
        Battle::new(&[LINE], &[IMPI]).wound("B1", "rankers", 11).wound("W1", "rankers", 11);
    assert_eq!(battle.play(&[]).needs(Test::Critical), [9, 7]);
    let after = battle.play(&["B1 abandon", "W1 move 1 north"]);
    assert_eq!((after.figures("B1"), after.figures("W1")), ((9, 0), (9, 0)));
    assert_eq!(after.needs(Test::Critical), [7, 7]);
    // Nine men can carry only nine.
    let after = battle.play(&["B1 move 1 south"]);
    assert_eq!((after.figures("B1"), after.needs(Test::Critical)[0]), ((9, 9), 7));
}

#[test]
fn a_wagon_takes_six_wounded_and_loading_or_unloading_drops_the_lowest_die() {
    let [on, off] = Battle::on_and_off("wagons", &[], &LEGION, &[FAR_WARRIORS])
        .map(|battle| battle.wound("B1", "rankers", 7));
    let loaded = on.dice(MOVEMENT, &[5, 2]).play(&["B1 stow", "B1 move 24,10.5"]);
    assert_eq!((loaded.figures("B1"), loaded.moves()), ((13, 1), vec![(2, 1, 5)]));
    loaded.assert_refused(&["B1 stow"], 32);
    let unloaded = loaded.dice(MOVEMENT, &[1, 4]).play(&["B1 unstow", "B1 move 24,30"]);
    assert_eq!((unloaded.figures("B1"), unloaded.moves()), ((13, 7), vec![(2, 1, 4)]));
    off.assert_refused(&["B1 stow"], 32);
}

#[test]
fn the_legion_must_have_a_wagon_unless_the_rule_is_off() {
    assert_fault(&text(&[], &LEGION[..1], &[IMPI]), "name = 'British'", "needs a `wagon`");
    assert!(load(&text(&["off wagons"], &LEGION[..1], &[IMPI])).is_ok());
}

#[test]
fn guards_stay_with_the_wounded_of_a_charging_legion_one_for_every_ten() {
    let [on, off] = Battle::on_and_off("guards", &[], &LEGION, &[IMPI]);
    for (wounded, guards) in [(10, 1), (11, 2)] {
        let after = on.wound("B1", "rankers", wounded).give(&["B1 charge W1 guarded"]);
        assert_eq!(after.figures("B1p"), (guards, wounded));
        assert_eq!(after.figures("B1"), (20 - wounded - guards, 0));
        assert!(!after.is("B1", "abandoned"));
    }
    let unsafe_place = Battle::new(&LEGION, &["zulu 24,18"]);
    for battle in [off, unsafe_place, Battle::new(&[LINE], &[IMPI])] {
        battle.wound("B1", "rankers", 3).assert_refused(&["B1 charge W1 guarded"], 32);
    }
}

#[test]
fn the_nurse_returns_two_wounded_on_a_movement_card_with_turns_and_without() {
    for system in BOTH_SYSTEMS {
        let figures = |nurse| {
            let battle = Battle::with(&[system], &[LINE, nurse], &["zulu-rifles 24,22"]);
            battle.hits("2S 3S 4S").play(&["W1 fire B1"]).give(&["B1 move 1 north"]).figures("B1")
        };
        assert_eq!(["nurse 24,8.5", "nurse 24,7"].map(figures), [(19, 1), (17, 3)], "{system}");
    }
    let battle = Battle::with(&["turnless"], &[LINE, "nurse 24,8.5"], &[IMPI]);
    assert_eq!(battle.wound("B1", "rankers", 3).play(&["B1 fire W1"]).figures("B1"), (17, 3));
}

#[test]
fn the_nurse_never_fires_and_fights_at_minus_two() {
    let battle = Battle::with(&["turnless"], &["nurse 24,10"], &["zulu 24,14 figures=1 leaders=0"]);
    battle.assert_refused(&["B1 fire W1"], 6);
    assert_eq!(battle.assault("W1 charge B1").added(), [-2, 1]);
}

#[test]
fn a_nurse_who_goes_with_a_unit_moves_on_its_card() {
    let battle = Battle::with(&["turnless"], &[LINE, "nurse 24,8.5 with=british"], &[IMPI]);
    assert_eq!(battle.give(&["B1 move 1 north", "B2 move 1 north"]).turn(), Some(2));
}
