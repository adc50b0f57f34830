//! How stands are drawn up (1), and what each formation is good for (3–6).

use crate::fixture::{Battle, FAR_OFF};
use sandtable_engine::Posture;
use sandtable_engine::scruby::Cause;

#[test]
fn a_company_is_eight_stands_and_a_gun_is_one() {
    let battle = Battle::new(&["regulars 24,40", "artillery 34,40"], FAR_OFF);
    assert_eq!([battle.stands("A1"), battle.stands("A2"), battle.stands("B1")], [8, 1, 1]);
}

#[test]
fn each_formation_stands_in_its_own_ranks() {
    let sizes = [
        ("regulars:open*12", (23, 1)), // 12 stands and 11 gaps
        ("regulars:closed*12", (6, 2)),
        ("regulars:closed*7", (4, 2)),
        ("regulars:column*12", (2, 6)),
        ("regulars:square*12", (4, 4)),
        ("regulars:square*24", (5, 5)), // 25 less the middle one
        ("regulars:square*25", (6, 6)),
        ("spearmen*12", (3, 4)),
    ];
    for (unit, size) in sizes {
        assert_eq!(Battle::new(&[&format!("{unit} 24,40")], FAR_OFF).size("A1"), size, "{unit}");
    }
}

#[test]
fn a_unit_closes_up_on_its_centre_after_losses() {
    let mut battle = Battle::new(&["regulars 24,40"], &["regulars 24,50"]);
    battle.turn(&["A1 fire B1"], &[]);
    assert_eq!((battle.size("B1"), battle.at("B1")), ((3, 2), (24.0, 50.0)));
}

#[test]
fn open_order_halves_artillery_but_not_small_arms() {
    let shots = [
        ("artillery", Cause::Artillery, 50),
        ("gatling", Cause::Fire, 100),
        ("regulars", Cause::Fire, 200),
    ];
    for (firer, cause, due) in shots {
        let mut battle = Battle::new(&[&format!("{firer} 24,40")], &["regulars:open 24,50"]);
        battle.calm_turn(&["A1 fire B1"]);
        assert_eq!(battle.due("B1", cause), due, "{firer}");
    }
}

#[test]
fn closed_order_fires_twice_as_hard_as_open() {
    let mut battle = Battle::new(&["regulars:closed 24,40"], &["regulars:open 24,50"]);
    battle.turn(&["A1 fire B1", "B1 fire A1"], &[1, 6]);
    assert_eq!((battle.stands("A1"), battle.stands("B1")), (7, 6)); // 8/8 and 8/4
    assert_eq!(battle.morale(), [([14, 6], [28, 18])]); // 7 × 2 × 2 against 6 × 1 × 3
    assert_eq!(battle.at("B1"), (24.0, 62.0));
}

#[test]
fn regulars_move_three_between_closed_formations_and_otherwise_six() {
    for from in ["closed", "square", "open", "column"] {
        let battle = Battle::new(&[&format!("regulars:{from} 24,40")], FAR_OFF);
        for to in ["closed", "square", "open", "column"] {
            let slow = [from, to].iter().all(|name| ["closed", "square"].contains(name));
            let y = if slow { 43 } else { 46 };
            assert!(battle.allows(&format!("A1 move 24,{y} {to}")), "{from} to {to}");
            battle.assert_refused(&format!("A1 move 24,{y}.1 {to}"), 4, "more than");
        }
    }
}

#[test]
fn askaris_move_six_in_any_formation() {
    for from in ["closed", "square", "open", "column"] {
        let battle = Battle::new(&[&format!("askaris:{from} 24,40")], FAR_OFF);
        for to in ["closed", "square", "open", "column"] {
            assert!(battle.allows(&format!("A1 move 24,46 {to}")), "{from} to {to}");
            battle.assert_refused(&format!("A1 move 24,46.1 {to}"), 4, "more than");
        }
    }
}

#[test]
fn troops_take_only_their_own_formations() {
    let battle = Battle::new(&["spearmen 24,40", "cavalry 34,40"], &["regulars 24,48"]);
    for order in ["A1 form open", "A2 form square", "A1 charge B1 column"] {
        battle.assert_refused(order, 4, "no such formation");
    }
}

#[test]
fn each_face_of_a_square_fires_its_quarter_outward() {
    let all_round = ["regulars 24,50", "regulars 34,40", "regulars 24,30", "regulars 14,40"];
    let mut battle = Battle::new(&["regulars:square*14 24,40"], &all_round);
    battle.calm_turn(&["A1 fire B1", "A1 fire B2", "A1 fire B3", "A1 fire B4"]);
    assert_eq!(battle.attacks("A1", Cause::Fire), [4, 4, 3, 3]);
    assert_eq!(
        ["B1", "B2", "B3", "B4"].map(|tag| battle.due(tag, Cause::Fire)),
        [100, 100, 75, 75]
    );
}

#[test]
fn a_face_of_a_square_fires_once() {
    let enemy = ["regulars 24,50", "regulars 29,52", "regulars 34,40"];
    let mut battle = Battle::new(&["regulars:square 24,40"], &enemy);
    battle.give(&["A1 fire B1"]);
    battle.assert_refused("A1 fire B2", 4, "no fire left");
    assert!(battle.allows("A1 fire B3"));
}

#[test]
fn others_fire_within_forty_five_degrees_of_ahead() {
    // The front corners are at 22,41 and 26,41.
    let battle = Battle::new(&["regulars 24,40"], &["gatling 34,49", "gatling 14,48.9"]);
    assert!(battle.allows("A1 fire B1"));
    battle.assert_refused("A1 fire B2", 4, "45°");
}

#[test]
fn a_line_struck_in_flank_or_rear_counts_one_rank() {
    // Front: 4 files × 2. Flank: the 2 end stands. Rear: 4 files × 1.
    for (from, fighting) in [("24,48", 8), ("32,40", 2), ("16,40", 2), ("24,32", 4)] {
        let mut battle = Battle::new(&["regulars 24,40"], &[&format!("spearmen*16 {from}")]);
        battle.calm_turn(&["B1 charge A1"]);
        assert_eq!(battle.attacks("A1", Cause::Melee), [fighting], "from {from}");
    }
}

#[test]
fn a_square_has_no_flank() {
    for from in ["24,48", "32,40", "16,40", "24,32"] {
        let mut battle =
            Battle::new(&["regulars:square*16 24,40"], &[&format!("spearmen*16 {from}")]);
        battle.calm_turn(&["B1 charge A1", "A1 fire B1"]);
        assert_eq!(battle.attacks("A1", Cause::Fire), [4], "from {from}"); // 16 / 4
        assert_eq!(battle.attacks("A1", Cause::Melee), [8], "from {from}"); // 4 files × 2
    }
}

#[test]
fn columns_attack_three_deep() {
    for (unit, due) in [("regulars", 150), ("askaris", 150), ("cavalry", 200)] {
        let mut battle = Battle::new(&[&format!("{unit}:column*12 24,40")], &["regulars 24,50"]);
        battle.calm_turn(&["A1 charge B1"]); // 6 to the berth at 24,46
        assert_eq!(battle.attacks("A1", Cause::Melee), [6]); // 2 files × 3
        assert_eq!(battle.due("B1", Cause::Melee), due, "{unit}");
    }
}

#[test]
fn a_column_that_is_attacked_fights_two_deep() {
    for unit in ["regulars", "askaris", "cavalry"] {
        let mut battle = Battle::new(&["askaris 24,42"], &[&format!("{unit}:column*12 24,50")]);
        battle.calm_turn(&["A1 charge B1"]);
        assert_eq!(battle.attacks("B1", Cause::Melee), [4], "{unit}"); // 2 files × 2
    }
}

#[test]
fn a_square_charges_as_closed_order_does() {
    // It is 4 by 4, and its centre stops 3 short of the enemy's.
    let start = Battle::new(&["regulars:square*16 24,44"], &["spearmen*16 24,51"]);
    assert!(
        start
            .menu("A1")
            .iter()
            .any(|line| line.starts_with("Charge") && line.contains("in square"))
    );
    let mut battle = start.clone();
    battle.turn(&["A1 charge B1"], &[6, 1]); // 4 files × 2 kill 8/4; 16 spearmen kill 16/4
    assert_eq!(battle.info("A1").unwrap().posture, Posture::Square);
    assert_eq!((battle.at("A1"), battle.morale()), ((24.0, 47.0), vec![([24, 14], [72, 28])]));
    let far = Battle::new(&["regulars:square*16 24,43.9"], &["spearmen*16 24,51"]);
    far.assert_refused("A1 charge B1", 14, "more than one move away");
}

#[test]
fn spearmen_count_four_ranks_in_any_melee() {
    for from in ["24,46", "30,40", "18,40", "24,34"] {
        let mut battle = Battle::new(&["spearmen*16 24,40"], &[&format!("askaris {from}")]);
        battle.calm_turn(&["B1 charge A1"]);
        assert_eq!(battle.attacks("A1", Cause::Melee), [16], "from {from}");
    }
}
