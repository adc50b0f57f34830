//! Thrown movement (4, 5, 18).

use crate::fixture::*;
use sandtable_engine::sword::Test;

#[test]
fn each_kind_of_unit_throws_its_dice_to_move_and_to_charge() {
    let units = [
        ("british close", 2, Some(3)),
        ("british square", 2, Some(3)),
        ("british column", 3, Some(4)),
        ("british open", 3, Some(4)),
        ("zulu", 3, Some(4)),
        ("pathan", 3, Some(4)),
        ("british-cavalry", 4, Some(5)),
        ("dervish-cavalry", 4, Some(5)),
        ("field-gun", 3, None),
        ("pack-animals", 4, None),
        ("wagon", 3, None),
    ];
    for (unit, dice, charge) in units {
        let battle = Battle::new(&[&format!("{unit} 24,10")], &[IMPI]);
        assert_eq!(battle.play(&["B1 move 1 north"]).moves()[0].0, dice, "{unit}");
        match charge {
            Some(dice) => assert_eq!(battle.give(&["B1 charge W1"]).moves()[0].0, dice, "{unit}"),
            None => battle.assert_refused(&["B1 charge W1"], 10),
        }
    }
}

#[test]
fn the_dice_say_how_far_a_unit_gets_toward_its_destination() {
    let battle = Battle::new(&[LINE], &[FAR_WARRIORS]).dice(MOVEMENT, &[2, 5]);
    assert_eq!(battle.play(&["B1 move 24,40"]).at("B1"), (24.0, 17.0));
    assert_eq!(battle.play(&["B1 move 24,13"]).at("B1"), (24.0, 13.0));
    assert_eq!(battle.play(&["B1 move 40,14 via 24,14"]).at("B1"), (27.0, 14.0));
}

#[test]
fn a_column_wholly_on_a_road_throws_four_dice_and_the_prone_crawl_with_one() {
    let battle = Battle::with(&["road 24,0 24,48"], &["british 24,10 column"], &[FAR_WARRIORS]);
    assert_eq!(battle.play(&["B1 move 24,40"]).moves(), [(4, 0, 12)]);
    assert_eq!(battle.play(&["B1 move 40,10"]).moves(), [(3, 0, 9)]);
    assert_eq!(battle.play(&["B1 form prone", "B1 move 24,40 prone"]).moves(), [(1, 0, 3)]);
}

#[test]
fn regulars_drop_their_highest_die_in_rough_ground_but_reach_its_edge() {
    let ends = |unit, dice: &[u8]| {
        let battle = Battle::with(&["rough 0,16 48,40"], &[unit], &[FAR_WARRIORS]);
        battle.dice(MOVEMENT, dice).play(&["B1 move 24,44"]).at("B1").1
    };
    assert_eq!(ends("british 24,20 open", &[6, 2, 3]), 25.0);
    assert_eq!(ends("zulu 24,20", &[6, 2, 3]), 31.0);
    assert_eq!(ends("british 24,10 open", &[1, 1, 3]), 15.0);
    assert!((15.5..=16.5).contains(&ends("british 24,10 open", &[6, 1, 1])));
}

#[test]
fn a_gun_fires_after_a_move_of_two_dice_but_not_of_three() {
    let battle = Battle::new(&["field-gun 24,10"], &["zulu 24,40"]);
    assert_eq!(battle.play(&["B1 move 20 north ready"]).moves(), [(2, 0, 6)]);
    assert!(battle.allows(&["B1 move 20 north ready", "B1 fire W1"]));
    assert!(!battle.allows(&["B1 move 1 north", "B1 fire W1"]));
}

#[test]
fn a_unit_passes_through_friends_but_stops_short_of_enemies_and_ends_on_nobody() {
    let battle = Battle::new(&[LINE, "british 24,14"], &["zulu 24,20"]);
    let ends = |dice: &[u8]| battle.dice(MOVEMENT, dice).play(&["B1 move 24,40"]).at("B1").1;
    assert_eq!(ends(&[3, 3]), 16.0);
    assert!((12.0..=12.5).contains(&ends(&[2, 2])));
    assert!((17.0..=17.75).contains(&ends(&[6, 6])));
}

#[test]
fn a_unit_with_no_leader_moves_only_on_five_or_less_if_british_and_four_if_not() {
    for (kind, needs) in [("british", 5), ("askari", 4), ("zulu", 4)] {
        let battle = Battle::new(&[&format!("{kind} 24,10 leaders=0")], &[FAR_WARRIORS]);
        let ends = [needs, needs + 1].map(|die| {
            battle.dice("moving with no leader", &[die]).play(&["B1 move 24,12"]).at("B1").1
        });
        assert_eq!(ends, [12.0, 10.0], "{kind}");
    }
}

#[test]
fn a_leader_commands_the_parts_of_his_unit_within_six_inches() {
    let battle = Battle::new(&[LINE], &[FAR_WARRIORS]).wound("B1", "leaders", 1);
    let near = battle.play(&["B1 detach half", "B1h move 24,20"]);
    assert_eq!(near.needs(Test::Obey), [0; 0]);
    let far = near.dice(MOVEMENT, &[6, 6]).play(&["B1h move 24,24"]);
    assert_eq!(far.play(&["B1h move 24,30"]).needs(Test::Obey), [5]);
}

#[test]
fn pack_turns_cost_a_die_each_and_are_limited_to_two_of_forty_five_degrees() {
    let [on, off] = Battle::on_and_off("pack_turns", &[], &["pack-animals 10,5"], &[FAR_WARRIORS])
        .map(|battle| battle.play(&["B1 move 10,10"]));
    let throw =
        |battle: &Battle, order| battle.dice(MOVEMENT, &[1, 6, 2, 5]).play(&[order]).moves();
    assert_eq!(throw(&on, "B1 move 10,40"), [(4, 0, 14)]);
    assert_eq!(throw(&on, "B1 move 30,30"), [(4, 1, 8)]);
    assert_eq!(throw(&on, "B1 move 30,11 via 11,11"), [(4, 2, 3)]);
    assert_eq!(throw(&off, "B1 move 30,11 via 11,11"), [(4, 0, 14)]);
    for order in ["B1 move 30,10", "B1 move 11,11 13,11 20,4"] {
        on.assert_refused(&[order], 18);
        assert!(off.allows(&[order]));
    }
}

#[test]
fn a_train_that_has_stood_or_has_a_driver_for_each_animal_turns_freely() {
    let moved = |unit| Battle::new(&[unit], &[FAR_WARRIORS]).play(&["B1 move 10,10"]);
    let stood = moved("pack-animals 10,5").play(&[]);
    for battle in [stood, moved("pack-animals 10,5 animals=2")] {
        assert_eq!(battle.play(&["B1 move 30,10"]).moves(), [(4, 0, 12)]);
    }
}
