//! Counted volleys (25, 29, 42).

use crate::fixture::*;

/// Fires for as long as it is allowed, but no more than 12 times.
fn fire_away(battle: &Battle, order: &str) -> (usize, Battle) {
    let (mut battle, mut volleys) = (battle.clone(), 0);
    while volleys < 12 && battle.allows(&[order]) {
        (battle, volleys) = (battle.play(&[order]), volleys + 1);
    }
    (volleys, battle)
}

#[test]
fn a_british_unit_cut_off_from_its_animals_has_two_dice_of_fire_and_a_gun_three() {
    let volleys = |unit, train| {
        Battle::on_and_off("cut_off", &[], &[unit, train], &["zulu 24,40"])
            .map(|battle| fire_away(&battle, "B1 fire W1").0)
    };
    // Each die shows 1. The line's rear is at 19.25, and the train is 4.5 long.
    assert_eq!(volleys("british 24,20", "pack-animals 24,4.9"), [2, 12]);
    assert_eq!(volleys("british 24,20", "pack-animals 24,5.1"), [12, 12]);
    assert_eq!(volleys("field-gun 24,20", "pack-animals 24,3"), [3, 12]);
    assert_eq!(volleys("askari 24,20", "pack-animals 24,3"), [12, 12]);
}

#[test]
fn a_unit_that_has_been_back_with_its_animals_throws_afresh_when_next_cut_off() {
    let battle = Battle::new(&["british 24,20", "pack-animals 24,3"], &["zulu 24,40"]);
    let (_, empty) = fire_away(&battle, "B1 fire W1");
    let back = empty.play(&["B1 move 24,16", "B1 move 24,20"]);
    assert_eq!(fire_away(&back, "B1 fire W1").0, 2);
}

#[test]
fn throwing_spears_number_one_two_or_three_by_a_die() {
    let [on, off] =
        Battle::on_and_off("throwing_spears", &[], &[LINE], &["zulu 24,15 throwing_spears"]);
    let spears =
        [1, 2, 3, 4, 5, 6].map(|die| fire_away(&on.dice("ammunition", &[die]), "W1 fire B1").0);
    assert_eq!((spears, fire_away(&off, "W1 fire B1").0), ([1, 1, 2, 2, 3, 3], 0));
}

#[test]
fn few_volleys_gives_regulars_five_and_others_three_with_turns_and_without() {
    for system in BOTH_SYSTEMS {
        for (kind, volleys) in [
            ("british", 5),
            ("askari", 5),
            ("hunters", 5),
            ("sailors", 5),
            ("zulu-rifles", 3),
            ("zulu", 3),
        ] {
            let extra = [system, "few_volleys", "spears"];
            let battle = Battle::with(&extra, &[&format!("{kind} 24,17")], &[IMPI]);
            assert_eq!(fire_away(&battle, "B1 fire W1").0, volleys, "{kind} {system}");
        }
    }
}

#[test]
fn any_firing_on_one_card_spends_one_volley_for_the_whole_unit() {
    let battle = Battle::with(&["turnless", "few_volleys"], &[LINE], &["zulu 24,30"]);
    let out = battle.play(&["B1 detach scouts", "B1s move 30,12"]);
    assert_eq!(out.play(&["B1s fire W1"]).body("B1")["volleys"], 4);
    assert_eq!(out.play(&["B1s fire W1", "B1 fire W1"]).body("B1")["volleys"], 4);
    let charged = Battle::with(&["few_volleys"], &[LINE], &[IMPI]).play(&["W1 charge B1"]);
    assert_eq!(charged.body("B1")["volleys"], 4);
}
