//! Clearing mines, and demolitions (21, 22).

use crate::fixture::{Battle, FAR_GERMAN, GERMAN};
use crate::mines::{fields_known, mined};
use sandtable_engine::tafelblitz::Fate;

/// S1 has been lost in finding the field. S2 and S3 are engineers an inch from it, and S4 is not.
fn at_the_field() -> Battle {
    let soviet = [
        "t34-c 18,10",
        "soviet-engineers 16.5,19.75",
        "soviet-engineers 19.5,19.75",
        "soviet-engineers 18,24.3",
        "t34-c 18,7",
    ];
    mined("a", &soviet).after(&["S1 move 18,22"], &[0])
}

#[test]
fn engineers_clear_a_minefield_in_two_turns() {
    let mut battle = at_the_field();
    battle.give(&["S2 clear"]);
    battle.assert_refused("S3 clear", 21, "this turn");
    assert_eq!(battle.shots_of(&["S5 move 18,22 through mines"]).len(), 1);
    battle.calm_turn(&[]);
    battle.turn(&["S3 clear", "S5 move 18,22 through mines"], &[]);
    assert_eq!(fields_known(&battle, GERMAN), 0);
}

#[test]
fn only_engineers_within_an_inch_of_a_known_field_clear_it() {
    let battle = at_the_field();
    battle.assert_refused("S4 clear", 21, "too far");
    battle.assert_refused("S5 clear", 21, "only engineers");
    mined("a", &["soviet-engineers 18,20"]).assert_refused("S1 clear Gm1", 21, "know of");
}

#[test]
fn engineers_destroy_what_they_touch_three_times_with_no_roll() {
    let german = ["jagdtiger 10,11.75", "tiger-2 10,8.5", "pak-75 12,10", "german-smg 8,10"];
    let mut battle = Battle::new(&["soviet-engineers 10,10"], &german);
    for tag in ["G1", "G2", "G3"] {
        battle.turn(&[&format!("S1 demolish {tag}")], &[]);
        assert_eq!(battle.fate(tag), Fate::Destroyed);
    }
    battle.assert_refused("S1 demolish G4", 21, "all their charges");
}

#[test]
fn a_demolition_takes_one_unit_of_a_garrison() {
    let german = ["german-rifles 8,20.5", "pak-75 12,20.5"];
    let battle = Battle::with(&["building 6,20 16,22"], &["soviet-engineers 8,19"], &german);
    let battle = battle.after(&["S1 demolish G1"], &[]);
    assert_eq!([battle.fate("G1"), battle.fate("G2")], [Fate::Destroyed, Fate::Unharmed]);
}

pub const BRIDGE: [&str; 2] = ["river 0,16 36,20", "bridge 16,15 20,21"];

/// Whether a unit can step on to the bridge after engineers have rolled to blow it.
fn crosses(kind: &str, roll: u8) -> bool {
    let soviet = ["soviet-engineers 18,20.75", &format!("{kind} 18,15.5")];
    let battle = Battle::with(&BRIDGE, &soviet, FAR_GERMAN);
    battle.after(&["S1 blow"], &[roll]).allows("S2 move 18,16.5")
}

#[test]
fn a_bridge_falls_on_five_or_less_is_weakened_on_six_or_seven_and_otherwise_stands() {
    for roll in 0..10 {
        assert_eq!([crosses("soviet-smg", roll), crosses("t34-c", roll)], [roll > 5, roll > 7]);
    }
}

#[test]
fn a_weakened_bridge_bears_infantry_machine_guns_and_medium_mortars() {
    for kind in ["soviet-guards", "soviet-mg", "german-mg", "mortar-81", "mortar-82"] {
        assert!(crosses(kind, 6), "{kind}");
    }
    for kind in ["soviet-mortar-120", "at-45", "flak-20", "truck", "soviet-halftrack", "puma"] {
        assert!(!crosses(kind, 6), "{kind}");
    }
}

#[test]
fn engineers_blow_a_bridge_from_the_bank_beside_it() {
    let soviet = ["soviet-engineers 18,21.01", "soviet-engineers 18,18", "soviet-smg 18,15.25"];
    let battle = Battle::with(&BRIDGE, &soviet, &["german-smg 18,25"]);
    battle.assert_refused("S1 blow", 22, "water's edge");
    battle.assert_refused("S2 blow", 22, "from the bank");
    battle.assert_refused("S3 blow", 22, "only engineers");
}

#[test]
fn engineers_may_try_again_and_it_takes_no_charge() {
    let extra = [BRIDGE[0], BRIDGE[1], "tables.engineers.charges = 0"];
    let mut battle = Battle::with(&extra, &["soviet-engineers 18,21", "t34-c 18,12"], FAR_GERMAN);
    for roll in [9, 7, 8] {
        battle.turn(&["S1 blow"], &[roll]);
    }
    assert!(!battle.allows("S2 move 18,17"));
    battle.after(&["S1 blow"], &[5]).assert_refused("S1 blow", 22, "no such bridge");
}

#[test]
fn whoever_a_bridge_no_longer_bears_is_lost_with_it() {
    let german = ["panther 17,17", "german-smg 19,17", FAR_GERMAN[0]];
    let battle = Battle::with(&BRIDGE, &["soviet-engineers 18,20.75"], &german);
    let points = [5, 6, 8].map(|roll| battle.after(&["S1 blow"], &[roll]).points()[0]);
    assert_eq!(points, [10, 8, 0]);
}
