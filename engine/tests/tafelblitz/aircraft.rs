//! Air support and flak (27).

use crate::fixture::{Battle, FAR_SOVIET};
use sandtable_engine::Presence;
use sandtable_engine::tafelblitz::OwnEvent;
use sandtable_engine::tafelblitz::{Event, Fate};

fn raid(extra: &[&str], german: &[&str]) -> Battle {
    Battle::with(extra, &["soviet-mortar-120 30,2", "aircraft", "aircraft"], german)
}

#[test]
fn an_aircraft_attacks_with_the_factor_of_its_load_and_its_target() {
    let battle = raid(&[], &["panther 10,30", "german-rifles 20,30", "german-halftrack 30,30"]);
    let strikes = [
        ("G1 a", 25.0, 12.0),
        ("G1 h", 10.0, 12.0),
        ("G2 a", 5.0, 8.0),
        ("G2 h", 30.0, 8.0),
        ("G3 h", 30.0, 4.0),
    ];
    for (order, attack, defence) in strikes {
        assert_eq!(battle.shots_of(&[&format!("Sa1 strike {order}")]), [(attack, defence, 0)]);
    }
    battle.assert_refused("Sa1 strike G1 i", 27, "type A or type H");
}

#[test]
fn an_aircraft_attacks_one_unit_anywhere_against_its_plain_defence() {
    let german = ["german-rifles 10,20.5 dug_in = true", "german-smg 13,20.5"];
    for ground in ["woods 5,20 20,30", "building 5,20 20,30"] {
        let battle = raid(&[ground], &german).after(&["Sa1 strike G1 h"], &[5]);
        assert_eq!(battle.shots(), [(30.0, 8.0, 0)]);
        assert_eq!([battle.fate("G1"), battle.fate("G2")], [Fate::Destroyed, Fate::Unharmed]);
    }
}

#[test]
fn aircraft_attack_singly_after_fire_and_before_movement() {
    let battle = raid(&[], &["panther 10,30"]);
    let shots = battle.shots_of(&["S1 fire G1", "Sa1 strike G1", "Sa2 strike G1"]);
    assert_eq!(shots, [(12.0, 12.0, 0), (25.0, 12.0, 0), (25.0, 12.0, 0)]);
    let (mut struck, mut moved) = (battle.clone(), battle);
    struck.give(&["Sa1 strike G1"]);
    assert!(!struck.allows("S1 fire G1") && struck.allows("S1 move 30,3"));
    moved.give(&["S1 move 30,3"]);
    assert!(!moved.allows("Sa1 strike G1"));
}

#[test]
fn flak_at_any_range_downs_on_nought_and_drives_off_on_one_or_two() {
    for flak in ["flak-88", "flak-20", "soviet-mg"] {
        let battle = raid(&[], &["panther 2,2", &format!("{flak} 34,35")]);
        let strike = |rolls: &[u8]| {
            let battle = battle.after(&["Sa1 strike G1"], rolls);
            (battle.shots().len(), battle.points())
        };
        assert_eq!(strike(&[0]), (0, [0, 5]));
        assert_eq!([strike(&[1]), strike(&[2])], [(0, [0, 0]); 2]);
        assert_eq!(strike(&[3, 9]), (1, [0, 0]));
    }
}

#[test]
fn every_anti_aircraft_unit_fires_until_the_aircraft_is_down_and_keeps_its_turn() {
    let battle = raid(&[], &["flak-88 10,30", "flak-20 20,30", "german-mg 30,30"]);
    assert_eq!(battle.after(&["Sa1 strike G3"], &[2, 0]).fate("Sa1"), Fate::Destroyed);
    assert_eq!(battle.after(&["Sa1 strike G3"], &[0]).fate("Sa1"), Fate::Destroyed);
    assert_eq!(battle.after(&["Sa1 strike G3", "G1 fire S1"], &[2, 9, 9]).shots().len(), 1);
}

#[test]
fn flak_that_is_pinned_or_aboard_does_not_fire() {
    let battle = raid(&[], &["flak-88 10,30", "truck+flak-20 20,30"]);
    let battle = battle.after(&["S1 fire G1", "Sa1 strike G2"], &[9, 9]);
    assert!(!battle.events.iter().any(|event| matches!(event, Event::Own(OwnEvent::Flak { .. }))));
}

#[test]
fn hidden_flak_fires_and_so_shows_itself() {
    let (soviet, german) = ([FAR_SOVIET[0], "aircraft"], ["flak-20", "puma 30,30"]);
    let battle = Battle::set_up(&["woods 5,20 15,30"], &soviet, &german, &["G1 hide 10,25"]);
    battle.assert_refused("Sa1 strike G1", 13, "on the table");
    assert_eq!(battle.after(&["Sa1 strike G2"], &[1]).presence("G1"), Presence::OnTable);
}

#[test]
fn an_aircraft_flies_once_a_turn_from_its_arrival_for_its_sorties() {
    let soviet = [FAR_SOVIET[0], "aircraft - arrives = 2, sorties = 2"];
    let mut battle = Battle::new(&soviet, &["tiger-2 10,30"]);
    for flies in [false, true, true, false] {
        assert_eq!(battle.allows("Sa1 strike G1"), flies);
        if flies {
            battle.give(&["Sa1 strike G1"]);
            assert!(!battle.allows("Sa1 strike G1"));
        }
        battle.calm_turn(&[]);
    }
}
