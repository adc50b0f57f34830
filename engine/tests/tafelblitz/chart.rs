//! The statistics, the multipliers and the survival table, cell by cell.

use crate::fixture::Battle;
use sandtable_engine::tafelblitz::OwnEvent;
use sandtable_engine::tafelblitz::{Event, Fate};

/// Type, class, attack, type of fire, range, defence, move, move in mud, points.
const STATISTICS: &str = "\
    panzer-4           afv       14 A 16  8 16 12  6
    panther            afv       16 A 24 12 20 16  8
    tiger-1            afv       15 A 24 12 16 11  8
    tiger-2            afv       20 A 24 16 12  8 10
    stug-3             afv       12 A 16 12 16 12  6
    hetzer             afv       12 A 16 12 12 11  5
    jagdpanther        afv       20 A 24 15 18 16  9
    jagdtiger          afv       22 A 24 18 10  8 10
    puma               afv        6 A 10  3 14  4  3
    sp-105             afv       40 H 64  5 16 12  9
    german-rifles      infantry   3 I 12  8  4  2  2
    german-smg         infantry   6 I  6  6  4  2  2
    german-engineers   infantry   3 I  8 10  4  2  3
    german-mg          mg         6 I 12  6  3  2  2
    mortar-81          weapon     3 H 24  3  3  2  2
    german-mortar-120  weapon    15 H 40  2  2  2  4
    pak-50             weapon     8 A 10  3  1  0  2
    pak-75             weapon    13 A 12  2  1  0  3
    flak-88            weapon    20 A 40  1  1  0  5
    flak-20            weapon     4 H 20  1  1  0  2
    german-halftrack   carrier    2 I  8  4 20 12  2
    t34-c              afv       12 A 12  9 22 20  5
    t34-85             afv       15 A 16 10 22 16  6
    su-85              afv       14 A 16 12 22 16  7
    su-100             afv       16 A 16 15 16 12  8
    js-2               afv       18 A 16 12 16 12  8
    js-3               afv       18 A 24 14 16 12  9
    soviet-rifles      infantry   5 I  8 16  4  2  3
    soviet-guards      infantry   6 I 10 18  4  2  3
    soviet-smg         infantry   8 I  2 12  4  2  3
    soviet-engineers   infantry   3 I  4  8  4  2  3
    soviet-mg          mg         6 I 12  2  3  2  2
    mortar-82          weapon     3 H 24  3  3  2  2
    soviet-mortar-120  weapon    24 H 40  2  2  2  5
    at-45              weapon     7 A  6  3  1  0  2
    at-57              weapon     9 A  8  3  1  0  2
    gun-76             weapon    12 A 10  2  1  0  4
    gun-76             weapon     3 H 20  2  1  0  4
    soviet-halftrack   carrier    2 I  2  2 20 12  2
    truck              carrier    0 -  0  1 12  1  1";

struct Row {
    kind: &'static str,
    class: &'static str,
    attack: f64,
    fire: &'static str,
    range: f64,
    defence: f64,
    pace: f64,
    mud: f64,
    points: f64,
}

fn rows() -> impl Iterator<Item = Row> {
    STATISTICS.lines().map(|line| {
        let cells: Vec<_> = line.split_whitespace().collect();
        let [attack, range, defence, pace, mud, points] =
            [2, 4, 5, 6, 7, 8].map(|cell| cells[cell].parse().unwrap());
        let (kind, class, fire) = (cells[0], cells[1], cells[3]);
        Row { kind, class, attack, fire, range, defence, pace, mud, points }
    })
}

/// A unit of this type at the southern end of a long table.
fn on_the_range(extra: &str, kind: &str, german: &[&str]) -> Battle {
    Battle::with(&["table = [12, 72]", extra], &[&format!("{kind} 6,1"), "at-45 2,71"], german)
}

#[test]
fn every_type_fires_its_attack_to_its_range() {
    for Row { kind, attack, fire, range, .. } in rows().filter(|row| row.attack > 0.0) {
        let near = format!("german-rifles 5.2,{}", 2.5 + range);
        let far = format!("german-rifles 6.8,{}", 2.51 + range);
        let battle = on_the_range("", kind, &[&near, &far]);
        let attack = if fire == "A" { attack / 2.0 } else { attack };
        assert_eq!(battle.shots_of(&[&format!("S1 fire G1 {fire}")]), [(attack, 8.0, 0)], "{kind}");
        battle.assert_refused(&format!("S1 fire G2 {fire}"), 13, "out of range");
    }
    assert!(!on_the_range("", "truck", &["german-rifles 6,2.5"]).allows("S1 fire G1"));
}

#[test]
fn every_type_has_its_defence_and_points_and_only_afvs_halve_shellfire() {
    for Row { kind, class, defence, points, .. } in rows() {
        let battle = on_the_range("", kind, &["sp-105 6,20"]).after(&["G1 fire S1"], &[0]);
        let attack = if class == "afv" { 20.0 } else { 40.0 }; // never below 1:2, where a 0 kills
        assert_eq!(battle.shots(), [(attack, defence, 0)], "{kind}");
        assert_eq!(battle.points(), [0, points as i32], "{kind}");
    }
}

#[test]
fn every_type_moves_its_distance_on_firm_ground_and_in_mud() {
    for Row { kind, pace, mud, .. } in rows() {
        // A gun has no move in mud, but any unit may go 1.
        for (extra, inches) in [("", pace), ("options.mud = true", mud.max(1.0))] {
            let battle = on_the_range(extra, kind, &["german-smg 11,71"]);
            assert!(battle.allows(&format!("S1 move 6,{}", 1.0 + inches)), "{kind} {extra}");
            battle.assert_refused(&format!("S1 move 6,{}", 1.02 + inches), 2, "farther");
        }
    }
}

#[test]
fn every_type_rides_as_its_class_does() {
    for Row { kind, class, .. } in rows() {
        let soviet = [&format!("{kind} 6,6"), "truck 6,4.5", "t34-c 6,7.5"];
        let battle = Battle::with(&["table = [12, 12]"], &soviet, &["german-smg 11,11"]);
        let rides = ["S2 load S1", "S3 load S1"].map(|order| battle.allows(order));
        let on_tanks = matches!(class, "infantry" | "mg");
        assert_eq!(rides, [on_tanks || class == "weapon", on_tanks], "{kind}");
    }
}

/// The attack of one type on another, if it can make one.
pub fn attack(by: &str, at: &str, range: f64) -> Option<f64> {
    let german = [&format!("{at} 6,{}", 2.5 + range), "german-smg 11,71"];
    let battle = on_the_range("", by, &german);
    battle.allows("S1 fire G1").then(|| battle.shots_of(&["S1 fire G1"])[0].0)
}

#[test]
fn small_arms_treble_against_an_afv_under_three_and_do_nothing_farther() {
    let attacks =
        [0.0, 2.99, 3.0, 5.99, 6.0, 12.0].map(|range| attack("german-rifles", "su-85", range));
    assert_eq!(attacks, [Some(9.0), Some(9.0), None, None, None, None]);
}

#[test]
fn every_anti_tank_gun_beats_every_machine_gun_against_armour() {
    let close = |by| attack(by, "panzer-4", 2.0).unwrap();
    assert_eq!(["german-mg", "soviet-mg"].map(close), [6.0; 2]); // 2 × 3
    let guns = ["at-45", "pak-50", "at-57", "gun-76", "pak-75", "flak-88"];
    assert_eq!(guns.map(close), [14.0, 16.0, 18.0, 24.0, 26.0, 40.0]);
}

#[test]
fn armour_piercing_doubles_under_three_and_halves_from_half_range() {
    let attacks = [2.99, 3.0, 7.99, 8.0, 16.0].map(|range| attack("panzer-4", "su-85", range));
    assert_eq!(attacks, [28.0, 14.0, 14.0, 7.0, 7.0].map(Some));
}

#[test]
fn high_explosive_halves_against_an_afv_from_three() {
    let attacks = [2.99, 3.0, 31.99, 32.0, 64.0].map(|range| attack("sp-105", "su-85", range));
    assert_eq!(attacks, [40.0, 20.0, 20.0, 20.0, 20.0].map(Some));
}

#[test]
fn only_armour_piercing_is_halved_against_other_targets_at_any_range() {
    for at in ["soviet-rifles", "at-57", "soviet-halftrack", "truck"] {
        for range in [1.0, 4.0, 12.0] {
            let attacks = ["german-mg", "panzer-4", "sp-105"].map(|by| attack(by, at, range));
            assert_eq!(attacks, [6.0, 7.0, 40.0].map(Some), "{at} at {range}");
        }
    }
}

/// Infantry with this attack, an inch from a defence of 12.
fn against_twelve(attack: u8) -> Battle {
    let attack = format!("tables.soviet-rifles.attack = {attack}");
    let extra = ["table = [12, 12]", &attack, "tables.german-rifles.defence = 12"];
    Battle::with(&extra, &["soviet-rifles 6,2"], &["german-rifles 6,4.5"])
}

/// What each roll from 0 to 9 does to G1: `D` for destroyed, `P` for pinned.
pub fn fates(battle: &Battle, orders: &[&str]) -> String {
    let letter = |roll| match battle.after(orders, &[roll]).fate("G1") {
        Fate::Destroyed => 'D',
        Fate::Pinned => 'P',
        _ => '.',
    };
    (0..10).map(letter).collect()
}

#[test]
fn every_column_of_the_survival_table_gives_its_results() {
    // A close assault takes 2 off the roll, and so shows the rows below 0.
    let columns = [
        (3, "P.........", "DPP......."),
        (4, "PPP.......", "DDPPP....."),
        (6, "DPPP......", "DDDPPP...."),
        (12, "DDPPPP....", "DDDDPPPP.."),
        (24, "DDDDPPPP..", "DDDDDDPPPP"),
        (36, "DDDDDDPPP.", "DDDDDDDDPP"),
        (48, "DDDDDDDDPP", "DDDDDDDDDD"),
    ];
    for (attack, fire, close) in columns {
        let battle = against_twelve(attack);
        assert_eq!(fates(&battle, &["S1 fire G1"]), fire, "{attack} against 12");
        assert_eq!(fates(&battle, &["S1 close G1"]), close, "{attack} against 12");
    }
}

#[test]
fn odds_round_in_the_defenders_favour() {
    let columns = [
        (3, "1:4"),
        (4, "1:3"),
        (5, "1:3"),
        (6, "1:2"),
        (11, "1:2"),
        (12, "1:1"),
        (23, "1:1"),
        (24, "2:1"),
        (35, "2:1"),
        (36, "3:1"),
        (47, "3:1"),
        (48, "4:1"),
        (200, "4:1"),
    ];
    for (attack, odds) in columns {
        let rolled =
            against_twelve(attack).after(&["S1 fire G1"], &[9]).pick(|event| match event {
                Event::Own(OwnEvent::Attacked { column, .. }) => Some(column.to_string()),
                _ => None,
            });
        assert_eq!(rolled, [odds], "{attack} against 12");
    }
}

#[test]
fn below_one_to_four_no_die_is_rolled() {
    for order in ["S1 fire G1", "S1 close G1"] {
        assert_eq!(against_twelve(2).after(&[order], &[]).fate("G1"), Fate::Unharmed);
    }
}
