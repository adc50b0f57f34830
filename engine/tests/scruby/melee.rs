//! Who fights (1), melees that last, and mounted infantry against horse (9).

use crate::fixture::Battle;
use sandtable_engine::scruby::OwnEvent;
use sandtable_engine::scruby::{Cause, Event};

#[test]
fn the_files_in_contact_fight_with_one_more_on_each_side() {
    // A column touches 2 files of 10: (2 + 2) × 2 in the middle, (2 + 1) × 2 at the end.
    for (x, fighting) in [(24, 8), (28, 6)] {
        let mut battle = Battle::new(&[&format!("regulars:column {x},40")], &["regulars*20 24,46"]);
        battle.calm_turn(&["A1 charge B1"]);
        assert_eq!(battle.attacks("B1", Cause::Melee), [fighting], "at {x}");
    }
}

#[test]
fn spearmen_catch_only_a_few_files_of_open_order() {
    let mut battle = Battle::new(&["spearmen*16 24,40"], &["regulars:open 24,50"]);
    battle.turn(&["A1 charge B1"], &[51, 1, 6]);
    assert_eq!(battle.attacks("B1", Cause::Melee), [4]); // 2 touch, and 2 more
    assert_eq!(battle.morale(), [([16, 4], [32, 12])]); // 16/4 kills 4; 4/8 misses
}

#[test]
fn a_unit_struck_in_flank_counts_one_rank_to_its_front_too() {
    let mut battle = Battle::new(&["regulars 24,40"], &["spearmen*8 24,48", "spearmen*8 32,40"]);
    battle.calm_turn(&["B1 charge A1", "B2 charge A1"]);
    assert_eq!(battle.attacks("A1", Cause::Melee), [4, 2]);
    assert_eq!(battle.due("A1", Cause::Melee), 400); // (8 + 8) / 4
}

#[test]
fn no_stand_strikes_twice() {
    let mut battle =
        Battle::new(&["regulars:square 24,40"], &["spearmen*8 24,48", "spearmen*8 32,40"]);
    battle.calm_turn(&["B1 charge A1", "B2 charge A1"]);
    assert_eq!(battle.attacks("A1", Cause::Melee), [6, 2]); // 3 files × 2, and the rest
}

#[test]
fn a_tied_melee_goes_on_with_no_moving_or_firing() {
    let ours = ["regulars 24,40", "regulars 34,36"];
    let mut battle = Battle::new(&ours, &["regulars 24,45", "regulars 40,52"]);
    battle.turn(&["A1 charge B1"], &[1, 3]); // each loses 8/4 = 2; 12 × 2 each
    battle.assert_refused("A1 move 24,40", 2, "nothing more to do");
    battle.assert_refused("A1 fire B1", 2, "nothing more to do");
    battle.assert_refused("A2 fire B1", 2, "nobody fires into a melee");
    battle.turn(&[], &[50, 51, 1, 1]); // 6/4 = 1.5 each
    assert_eq!(battle.morale(), [([10, 8], [20, 16])]);
}

#[test]
fn a_gatling_is_one_stand_in_melee() {
    let mut battle = Battle::new(&["spearmen*4 24,40"], &["gatling 24,50"]);
    battle.turn(&["A1 charge B1"], &[13]); // 4/4 kills it; its 1/8 is 13%
    assert_eq!((battle.stands("A1"), battle.stands("B1")), (3, 0));
}

#[test]
fn mounted_infantry_take_their_losses_and_run_from_cavalry() {
    let mut battle = Battle::new(&["cavalry*6 24,40"], &["mounted-infantry 24,50"]);
    battle.turn(&["A1 charge B1"], &[]); // 6/3 = 2; no blow back, and no morale dice
    assert!(battle.events.contains(&Event::Own(OwnEvent::Broke { unit: battle.id("B1") })));
    assert_eq!((battle.stands("A1"), battle.stands("B1"), battle.at("B1")), (6, 6, (24.0, 74.0)));
    assert!(battle.info("B1").unwrap().shaken);
}

#[test]
fn mounted_infantry_fight_other_horse_normally() {
    // 6/6 kills 1 each way against native cavalry; askari cavalry do 6/4, and count 2.
    for (horse, values) in [("native-cavalry", [5, 5]), ("askari-cavalry", [10, 5])] {
        let mut battle = Battle::new(&[&format!("{horse}*6 24,40")], &["mounted-infantry*6 24,50"]);
        battle.calm_turn(&["A1 charge B1"]);
        assert_eq!(battle.morale()[0].0, values, "{horse}");
    }
}

#[test]
fn mounted_infantry_that_charge_cavalry_fight_them() {
    let mut battle = Battle::new(&["mounted-infantry*6 24,40"], &["cavalry*6 24,50"]);
    battle.turn(&["A1 charge B1"], &[6, 1]); // 6/6 = 1 and 6/3 = 2
    assert_eq!(battle.morale(), [([4, 15], [12, 30])]);
}
