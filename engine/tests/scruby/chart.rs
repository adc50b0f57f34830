//! Every row of the chart, read back from play.

use crate::fixture::{Battle, FAR_OFF};
use sandtable_engine::scruby::Cause;

/// One unit of a row. Kills are in hundredths: the stands that count over the "per kill" number.
struct Row {
    unit: &'static str,
    size: (i32, i32),
    pace: i32,
    range: i32,
    fire: (u8, u32),
    /// When it is charged in front.
    melee: (u8, u32),
    /// After fire, and after melee.
    morale: (u32, u32),
    points: i32,
}

fn rows() -> [Row; 17] {
    [
        ("regulars:open*8", (15, 1), 6, 18, (8, 100), (8, 100), (1, 1), 2),
        ("regulars:closed*8", (4, 2), 3, 18, (8, 200), (8, 200), (2, 2), 2),
        ("regulars:square*8", (3, 3), 3, 18, (2, 50), (6, 150), (2, 2), 2),
        ("regulars:column*8", (2, 4), 6, 18, (4, 100), (4, 100), (2, 2), 2),
        ("askaris:open*8", (15, 1), 6, 18, (8, 80), (8, 100), (1, 1), 2),
        ("askaris:closed*8", (4, 2), 6, 18, (8, 160), (8, 200), (2, 2), 2),
        ("askaris:square*8", (3, 3), 6, 18, (2, 40), (6, 150), (2, 2), 2),
        ("askaris:column*8", (2, 4), 6, 18, (4, 80), (4, 100), (2, 2), 2),
        ("mounted-infantry*8", (4, 2), 12, 18, (4, 100), (8, 133), (2, 1), 3),
        ("cavalry:line*8", (4, 2), 12, 12, (8, 100), (8, 267), (1, 3), 3),
        ("cavalry:column*8", (2, 4), 12, 12, (4, 50), (4, 133), (1, 3), 3),
        ("askari-cavalry*8", (4, 2), 14, 12, (8, 100), (8, 200), (1, 2), 2),
        ("gatling*1", (1, 1), 2, 18, (1, 100), (1, 13), (4, 1), 8),
        ("artillery*1", (1, 1), 2, 36, (1, 100), (1, 13), (4, 1), 8),
        ("spearmen*16", (4, 4), 10, 8, (8, 80), (16, 400), (1, 1), 1),
        ("riflemen*8", (4, 2), 10, 18, (8, 100), (4, 40), (1, 1), 1),
        ("native-cavalry*8", (4, 2), 15, 12, (4, 40), (8, 133), (1, 1), 1),
    ]
    .map(|(unit, size, pace, range, fire, melee, morale, points)| Row {
        unit,
        size,
        pace,
        range,
        fire,
        melee,
        morale,
        points,
    })
}

#[test]
fn every_row_moves_its_distance_and_no_farther() {
    for Row { unit, size, pace, .. } in rows() {
        let battle = Battle::new(&[&format!("{unit} 24,40")], FAR_OFF);
        assert_eq!(battle.size("A1"), size, "{unit}");
        assert!(battle.allows(&format!("A1 move 24,{}", 40 + pace)), "{unit}");
        battle.assert_refused(
            &format!("A1 move 24,{}.01", 40 + pace),
            4,
            "more than the unit's move",
        );
    }
}

#[test]
fn every_row_fires_to_its_range_with_its_ranks_and_rate() {
    for Row { unit, size, range, fire, .. } in rows() {
        let y = 40.0 + f64::from(size.1) / 2.0 + f64::from(range) + 1.0;
        let mut battle = Battle::new(&[&format!("{unit} 24,40")], &[&format!("regulars 24,{y}")]);
        let mut beyond = battle.clone();
        beyond.give(&[&format!("B1 move 24,{}", y + 0.05)]);
        let cause = if unit.starts_with("artillery") { Cause::Artillery } else { Cause::Fire };
        assert!(!beyond.allows("A1 fire B1"), "{unit}");
        battle.calm_turn(&["A1 fire B1"]);
        assert_eq!((battle.attacks("A1", cause)[0], battle.due("B1", cause)), fire, "{unit}");
    }
}

#[test]
fn every_row_has_its_morale_after_fire() {
    for Row { unit, morale, .. } in rows() {
        // Four stands of either kind are worth less than a kill, and calm dice drop that.
        let native = ["spearmen", "riflemen", "native"].iter().any(|name| unit.starts_with(name));
        let enemy = if native { "riflemen*4 24,48" } else { "askaris:open*4 24,48" };
        let mut battle = Battle::new(&[&format!("{unit} 24,40")], &[enemy]);
        battle.calm_turn(&["A1 fire B1", "B1 fire A1"]);
        let value = battle.morale().first().map_or(0, |(values, _)| values[0]);
        assert_eq!(value, u32::from(battle.stands("A1")) * morale.0, "{unit}");
    }
}

#[test]
fn every_row_fights_with_its_ranks_rate_and_morale() {
    for Row { unit, size, melee, morale, .. } in rows() {
        // Backs to the edge, so that riflemen must fight. Seven in open order touch every file, and
        // their 7/8 of a kill is dropped by calm dice.
        let ours = format!("{unit} 24,{}", f64::from(size.1) / 2.0);
        let mut battle = Battle::new(&[&ours], &[&format!("askaris:open*7 24,{}", size.1 + 4)]);
        let stands = u32::from(battle.stands("A1"));
        battle.calm_turn(&["B1 charge A1"]);
        let blow = (battle.attacks("A1", Cause::Melee)[0], battle.due("B1", Cause::Melee));
        assert_eq!(blow, melee, "{unit}");
        assert_eq!(battle.morale()[0].0[0], stands * morale.1, "{unit}");
    }
}

#[test]
fn every_row_gives_the_enemy_its_points_for_a_stand() {
    for Row { unit, points, .. } in rows() {
        let mut battle = Battle::new(&[&format!("{unit} 24,40")], &["gatling 24,50"]);
        battle.calm_turn(&["B1 fire A1"]);
        assert_eq!(battle.points(), [0, points], "{unit}");
    }
}
