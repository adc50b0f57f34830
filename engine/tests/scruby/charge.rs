//! Charges, fire and charge (14), and riflemen who will not wait for one (15).

use crate::fixture::Battle;
use sandtable_engine::scruby::Cause;

const FIRE_AND_CHARGE: [&str; 3] = ["A1 charge B1", "A1 fire B1", "B1 fire A1"];

#[test]
fn spearmen_throw_take_fire_test_and_charge_home() {
    let mut battle = Battle::new(&["spearmen*16 24,40"], &["regulars 24,53"]);
    // Spears: 8/10, and 80 kills. Volley: 8/4 = 2, and they stand on 3. Melee: 14/4 = 3.5, and 51
    // misses; 7/4 = 1.75, and 75 kills. Morale: 12 × 2 against 4 × 2 × 2.
    battle.turn(&FIRE_AND_CHARGE, &[80, 3, 51, 75, 1, 1]);
    assert_eq!(battle.attacks("A1", Cause::Melee), [14]);
    assert_eq!(battle.morale(), [([12, 8], [24, 16])]);
    assert_eq!((battle.at("A1"), battle.at("B1")), ((24.0, 50.0), (24.0, 59.0)));
}

#[test]
fn those_who_do_not_run_charge_home() {
    let mut battle = Battle::new(&["spearmen*16 24,40"], &["regulars 24,53"]);
    // 2 fall and 8 run. The 6 left do 6/4 = 1.5 and take 8/4 = 2. Morale: 4 × 3 against 7 × 2 × 2.
    battle.turn(&FIRE_AND_CHARGE, &[81, 2, 51, 6, 1]);
    assert_eq!(battle.attacks("A1", Cause::Melee), [6]);
    assert_eq!(battle.stands("A1r"), 8);
    assert_eq!(battle.morale(), [([4, 14], [12, 28])]);
}

#[test]
fn there_is_no_melee_when_all_the_chargers_run() {
    let mut battle = Battle::new(&["spearmen*10 24,40"], &["regulars 24,53"]);
    battle.turn(&["A1 charge B1", "B1 fire A1"], &[1]); // 2 fall, and the other 8 run from 24,50
    assert_eq!((battle.stands("A1"), battle.at("A1"), battle.stands("B1")), (8, (24.0, 30.0), 8));
}

#[test]
fn spearmen_may_fire_and_charge_cavalry() {
    let mut battle = Battle::new(&["spearmen*16 24,40"], &["cavalry 24,53"]);
    battle.calm_turn(&FIRE_AND_CHARGE);
    assert_eq!((battle.due("B1", Cause::Fire), battle.due("B1", Cause::Melee)), (80, 375)); // 15/4
}

#[test]
fn the_whole_charge_is_one_move() {
    // The centre stops 3 short of the enemy's.
    assert!(Battle::new(&["spearmen*16 24,40"], &["regulars 24,53"]).allows("A1 charge B1"));
    let battle = Battle::new(&["spearmen*16 24,40"], &["regulars 24,53.1"]);
    battle.assert_refused("A1 charge B1", 14, "more than one move away");
}

#[test]
fn a_charger_ends_square_against_the_nearest_face() {
    // B1 covers 22 to 26 and 49 to 51.
    for (from, to, facing) in
        [("21,42", (23.0, 48.0), 0), ("33,52", (27.0, 50.0), 270), ("24,58", (24.0, 52.0), 180)]
    {
        let theirs = ["regulars*8 24,50", "gatling 2,95"];
        let mut battle = Battle::new(&[&format!("cavalry*4 {from}")], &theirs);
        battle.give(&["A1 charge B1"]);
        assert_eq!(battle.at("A1"), to, "from {from}");
        assert_eq!(battle.info("A1").unwrap().footprint.facing.degrees(), facing);
    }
}

#[test]
fn a_second_charger_needs_room_against_the_face() {
    let mut battle = Battle::new(&["cavalry*12 24,42", "cavalry 24,39"], &["regulars 24,50"]);
    battle.give(&["A1 charge B1"]);
    battle.assert_refused("A2 charge B1", 14, "no room");
}

#[test]
fn a_charged_unit_cannot_move_away() {
    let mut battle = Battle::new(&["cavalry 24,40"], &["regulars 24,50", "gatling 2,95"]);
    battle.give(&["A1 charge B1"]);
    battle.assert_refused("B1 move 24,53", 2, "nothing more to do");
}

#[test]
fn charging_spearmen_throw_only_at_their_target() {
    let mut battle = Battle::new(&["spearmen 24,40"], &["regulars 24,50", "regulars 29,53"]);
    battle.give(&["A1 charge B1"]);
    battle.assert_refused("A1 fire B2", 14, "only at the enemy it charges");
    assert!(battle.allows("A1 fire B1"));
}

#[test]
fn only_spearmen_fire_and_charge() {
    let others =
        ["regulars", "askaris", "mounted-infantry", "cavalry", "askari-cavalry", "native-cavalry"];
    // The riflemen fall back out of contact, and stay in range.
    for (charger, target) in
        others.iter().flat_map(|&unit| [(unit, "regulars"), (unit, "riflemen")])
    {
        let mut battle = Battle::new(&[&format!("{charger} 24,45")], &[&format!("{target} 24,50")]);
        assert!(battle.allows("A1 fire B1"));
        battle.give(&["A1 charge B1"]);
        assert!(!battle.allows("A1 fire B1"), "{charger} on {target}");
        assert!(battle.allows("B1 fire A1"), "{charger} on {target}");
    }
}

#[test]
fn a_charger_may_fire_again_next_turn() {
    let mut battle = Battle::new(&["askaris 24,45"], &["riflemen 24,50"]);
    battle.turn(&["A1 charge B1"], &[]);
    assert!(battle.allows("A1 fire B1"));
}

#[test]
fn the_fire_of_a_charge_is_no_fire_fight() {
    // Each kills 8/10, which misses, and then 16/4. Morale is compared once, after the melee.
    let mut battle = Battle::new(&["spearmen*16 24,40"], &["spearmen*16 24,50"]);
    battle.turn(&FIRE_AND_CHARGE, &[100, 100, 6, 1]);
    assert_eq!(battle.morale(), [([12, 12], [36, 24])]);
}

#[test]
fn anyone_may_fire_at_a_charger() {
    let mut battle =
        Battle::new(&["spearmen*16 24,40"], &["regulars 24,53", "regulars 36,50 facing = 270"]);
    battle.calm_turn(&["A1 charge B1", "B1 fire A1", "B2 fire A1"]);
    assert_eq!(battle.attacks("A1", Cause::Melee), [12]); // 16 - 16/4
}

#[test]
fn a_line_charged_in_flank_cannot_fire_at_the_charger() {
    let mut battle = Battle::new(&["spearmen*16 34,50", "gatling 24,40"], &["regulars 24,50"]);
    battle.give(&["A1 charge B1"]);
    battle.assert_refused("B1 fire A1", 4, "45°");
}

#[test]
fn guns_and_riflemen_do_not_charge() {
    let ours = ["regulars 24,45", "gatling 20,48", "artillery 28,48", "riflemen 24,56"];
    let battle = Battle::new(&ours, &["regulars 24,50"]);
    assert!(battle.allows("A1 charge B1"));
    battle.assert_refused("A2 charge B1", 13, "guns cannot charge");
    battle.assert_refused("A3 charge B1", 13, "guns cannot charge");
    battle.assert_refused("A4 charge B1", 15, "never charge");
}

#[test]
fn charged_riflemen_fall_back_a_move() {
    let mut battle = Battle::new(&["cavalry 24,40"], &["riflemen 24,50"]);
    battle.give(&["A1 charge B1"]);
    assert_eq!((battle.at("A1"), battle.at("B1")), ((24.0, 48.0), (24.0, 60.0)));
    assert!(!battle.allows("B1 move 24,62"), "that was their move");
    battle.turn(&["B1 fire A1"], &[]);
    assert_eq!((battle.stands("A1"), battle.stands("B1")), (7, 8));
}

#[test]
fn riflemen_who_cannot_get_clear_fight_as_one_rank() {
    // Their backs are 2, then 1.5, from the table's edge.
    let mut battle = Battle::new(&["cavalry 24,85"], &["riflemen 24,93"]);
    battle.turn(&["A1 charge B1"], &[]);
    assert_eq!(battle.at("B1"), (24.0, 95.0));
    let mut battle = Battle::new(&["cavalry 24,85"], &["riflemen 24,93.5"]);
    battle.calm_turn(&["A1 charge B1"]);
    assert_eq!(battle.due("A1", Cause::Melee), 40); // 4 / 10
}
