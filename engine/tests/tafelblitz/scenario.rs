//! Scenario files: the suggested armies, options and faults (30, 31).

use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET, GERMAN, SOVIET, load};
use sandtable_engine::tafelblitz::Tafelblitz;
use sandtable_engine::{Error, Game, Scenario};
use std::collections::BTreeMap;

#[test]
fn the_kampfgruppe_scenario_has_the_suggested_armies() {
    let german = "3 panzer-4, 3 panther, 1 stug-3, 1 puma, 13 german-rifles, 1 german-engineers, \
        2 mortar-81, 1 german-mortar-120, 1 pak-50, 1 pak-75, 1 sp-105, 7 german-halftrack, 12 truck";
    let soviet = "6 t34-c, 6 t34-85, 2 su-85, 6 soviet-rifles, 1 soviet-engineers, 2 mortar-82, \
        1 soviet-mortar-120, 2 at-57, 1 gun-76, 2 soviet-halftrack, 10 truck";
    let scenario = Scenario::load("tafelblitz-kampfgruppe").unwrap();
    let file: toml::Value = toml::from_str(scenario.toml()).unwrap();
    for (name, army, units) in [("German", german, 47), ("Soviet", soviet, 39)] {
        let side = scenario.board().side(name).unwrap();
        let mut found = BTreeMap::new();
        for entry in file["sides"][side as usize]["units"].as_array().unwrap() {
            let count = entry.get("count").map_or(1, |count| count.as_integer().unwrap());
            for kind in ["type", "carries"].into_iter().filter_map(|key| entry.get(key)) {
                *found.entry(kind.as_str().unwrap()).or_insert(0) += count;
            }
        }
        let entries = army.split(", ").map(|entry| entry.split_once(' ').unwrap());
        assert_eq!(found, entries.map(|(count, kind)| (kind, count.parse().unwrap())).collect());
        assert_eq!(scenario.board().sides[side].units, units);
    }
}

#[test]
fn millimetres_change_the_display_and_not_the_rules() {
    for (extra, shown) in [("", false), ("options.millimetres = true", true)] {
        let battle = Battle::with(&[extra], FAR_SOVIET, FAR_GERMAN);
        assert_eq!(battle.game.view(SOVIET).board().millimetres, shown);
        assert!(battle.allows("S1 move 4 mm north") && !battle.allows("S1 move 4.1 mm north"));
    }
}

#[test]
fn units_are_counted_named_and_tagged_with_aircraft_and_minefields_apart() {
    let soviet = ["minefield", "truck+at-57 - count = 2, name = 'Tow'", "aircraft - count = 2"];
    let battle = Battle::before_set_up(&[], &soviet, FAR_GERMAN);
    let board = battle.game.view(SOVIET).board();
    let names = ["S1", "S3", "Sa2", "Sm1"].map(|tag| board.unit_name(battle.id(tag)));
    assert_eq!(names, ["Tow 1 (S1)", "Tow 2 (S3)", "Aircraft (Sa2)", "Minefield (Sm1)"]);
    assert_eq!((board.sides[SOVIET].units, board.sides[SOVIET].stores.len()), (4, 3));
    assert_eq!(
        [SOVIET, GERMAN].map(|side| board.sides[side].army),
        [Some("soviet"), Some("german")]
    );
}

#[track_caller]
pub fn assert_fault(loaded: Result<Tafelblitz, Error>, expected: &str) {
    match loaded.map(drop) {
        Err(Error::Line { message, .. }) => assert!(message.contains(expected), "{message}"),
        other => panic!("expected a fault at a line, with `{expected}`: {other:?}"),
    }
}

#[test]
fn a_bad_unit_is_reported_with_its_line() {
    let faults = [
        ("t-35 9,9", "unit type"),
        ("truck+aircraft 9,9", "unit type"),
        ("t34-c 9,9 speed = 3", "speed"),
        ("aircraft 9,9", "have no `at`"),
        ("minefield 9,9", "have no `at`"),
        ("t34-c 9,9 arrives = 2", "has no `zone` or `arrives`"),
        ("t34-c 9,9 zone = [[0, 0], [9, 9]]", "has no `zone` or `arrives`"),
        ("aircraft - zone = [[0, 0], [9, 9]]", "takes no `zone`"),
        ("minefield - laid_in_play = true, zone = [[0, 0], [9, 9]]", "takes no `zone`"),
        ("t34-c+at-57 9,9", "AFVs infantry or MGs"),
        ("truck+t34-c 9,9", "carry infantry or weapons"),
        ("soviet-smg+soviet-mg 9,9", "carry infantry or weapons"),
        ("t34-c 9,9 dug_in = true", "can be `dug_in`"),
        ("at-57 - dug_in = true, arrives = 2", "can be `dug_in`"),
        ("t34-c 9,9 sorties = 2", "only aircraft"),
        ("aircraft - sorties = 0", "`sorties` must be"),
        ("t34-c 9,9 fire = 'a'", "only a minefield"),
        ("t34-c - laid_in_play = true", "only a minefield"),
        ("minefield - fire = 'i'", "type of fire"),
        ("minefield - arrives = 2", "no `arrives` or `points`"),
        ("minefield - points = 2", "no `arrives` or `points`"),
        ("t34-c - arrives = 10", "from 1 to 9"),
        ("t34-c - points = 101", "from 0 to 100"),
        ("t34-c - count = 0", "`count` must be"),
        ("t34-c 9,9 count = 2", "from 1 to 1"),
        ("truck+at-57 - count = 250", "the limit is 500 units"),
        ("t34-c 9,9 name = ''", "a name has"),
        ("t34-c 40,9", "on the table"),
        ("t34-c 1,9", "stay on the table"),
        ("t34-c 3,1", "another unit"),
        ("t34-c 25,5", "does not admit"),
    ];
    for (unit, fault) in faults {
        assert_fault(load(&["woods 20,0 30,10"], &[FAR_SOVIET[0], unit], FAR_GERMAN), fault);
    }
}

#[test]
fn a_side_needs_troops_and_somewhere_to_put_them() {
    assert_fault(load(&[], &[], FAR_GERMAN), "no units that can fight");
    assert_fault(load(&[], &["truck", "aircraft"], FAR_GERMAN), "no units that can fight");
    assert_fault(load(&["table = [36, 36]"], &["t34-c"], FAR_GERMAN), "needs `at` or a `zone`");
    let crowd = ["at-45 5,11", "at-45 9,11", "at-45 13,11"];
    assert_fault(load(&["building 2,10 20,14"], &crowd, FAR_GERMAN), "holds no more");
}

#[test]
fn bad_options_and_terrain_are_reported_with_their_lines() {
    let place = "hiding_places = [{ name = 'a', side = 'German', kind = 'ambush', at = [9, 9] }]";
    let faults = [
        ("options.first = 'Finnish'", "side"),
        ("options.fog = true", "fog"),
        ("options.forests_admit = ['horses']", "group or unit type"),
        ("options.rough_admits = ['aircraft']", "group or unit type"),
        (place, "no hiding places"),
        ("lava 9,9 12,12", "terrain"),
        ("bridge 9,9 12,12", "not over a river"),
        ("fort 9,9 12,12", "a fort needs `held_by`"),
    ];
    for (extra, fault) in faults {
        assert_fault(load(&[extra], FAR_SOVIET, FAR_GERMAN), fault);
    }
}

#[test]
fn bridges_forts_and_zones_have_limits() {
    fn texts(lines: &[String]) -> Vec<&str> {
        lines.iter().map(String::as_str).collect()
    }
    let bridges = |count| {
        let bridges = (0..count).map(|n| format!("bridge {},15 {},21", 3 * n, 3 * n + 2));
        let extra: Vec<_> = bridges.chain(["river 0,16 36,20".to_owned()]).collect();
        load(&texts(&extra), FAR_SOVIET, FAR_GERMAN)
    };
    let forts =
        |count| load(&vec!["fort 9,9 12,12 held_by = 'Soviet'"; count], FAR_SOVIET, FAR_GERMAN);
    let zones = |count| {
        let units: Vec<_> =
            (0..count).map(|n| format!("at-45 - zone = [[{n}, 0], [30, 9]]")).collect();
        load(&[], &texts(&units), FAR_GERMAN)
    };
    assert!(bridges(8).is_ok() && forts(64).is_ok() && zones(16).is_ok());
    assert_fault(bridges(9), "the limit is 8 bridges");
    assert_fault(forts(65), "the limit is 64 forts");
    assert_fault(zones(17), "the limit is 16 different zones");
}
