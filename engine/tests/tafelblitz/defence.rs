//! Cover, garrisons, slopes and supporting screens (15, 24).

use crate::fixture::Battle;
use sandtable_engine::Presence;
use sandtable_engine::tafelblitz::Fate;

const HOUSE: &str = "building 6,20 16,22";

#[test]
fn a_forest_doubles_each_units_defence_and_rough_ground_does_not() {
    for (ground, defence) in [("woods 6,20 16,22", 16.0), ("rough 6,20 16,22", 8.0)] {
        let german = ["german-rifles 8,20.5", "german-smg 12,20.5"];
        let battle = Battle::with(&[ground], &["soviet-mortar-120 10,5"], &german);
        let battle = battle.after(&["S1 fire G1"], &[0]);
        assert_eq!(battle.shots(), [(24.0, defence, 0)]);
        assert_eq!([battle.fate("G1"), battle.fate("G2")], [Fate::Destroyed, Fate::Unharmed]);
    }
}

#[test]
fn a_garrison_adds_its_defence_doubles_it_and_shares_one_result() {
    let soviet = ["soviet-mortar-120 8,5", "soviet-mortar-120 12,5"];
    let battle = Battle::with(&[HOUSE], &soviet, &["german-rifles 8,20.5", "pak-75 12,20.5"]);
    for (roll, fate) in [(3, Fate::Destroyed), (7, Fate::Pinned), (8, Fate::Unharmed)] {
        let battle = battle.after(&["S1 fire G1", "S2 fire G2"], &[roll]);
        assert_eq!(battle.shots(), [(48.0, 20.0, 0)]); // (8 + 2) × 2
        assert_eq!([battle.fate("G1"), battle.fate("G2")], [fate; 2]);
    }
}

#[test]
fn each_building_has_its_own_garrison() {
    let german = ["german-rifles 15,20.5", "pak-75 18,20.5"];
    let battle =
        Battle::with(&[HOUSE, "building 17,20 20,22"], &["soviet-mortar-120 10,5"], &german);
    assert_eq!(battle.shots_of(&["S1 fire G1"]), [(24.0, 16.0, 0)]);
}

#[test]
fn a_vehicle_in_a_building_is_doubled_but_is_no_part_of_the_garrison() {
    let german = ["german-rifles 8,20.5", "panzer-4 12,20.5"];
    let battle = Battle::with(&[HOUSE], &["soviet-mortar-120 8,5", "js-2 12,15"], &german);
    let shots = battle.shots_of(&["S1 fire G1", "S2 fire G2"]);
    assert_eq!(shots, [(24.0, 16.0, 0), (18.0, 16.0, 0)]);
}

#[test]
fn fire_at_a_garrison_finds_its_hidden_members() {
    let german = ["german-rifles 8,20.5", "pak-75"];
    let mut battle =
        Battle::set_up(&[HOUSE], &["soviet-mortar-120 8,5"], &german, &["G2 hide 12,21"]);
    battle.turn(&["S1 fire G1"], &[9]);
    assert_eq!((battle.shots(), battle.presence("G2")), (vec![(24.0, 20.0, 0)], Presence::OnTable));
}

#[test]
fn a_slope_halves_defence_against_fire_wholly_from_its_hilltop() {
    // On the top, on the plain, and on the same slope.
    let german = ["german-mg 20,16", "german-mg 20,5", "german-mg 14,10.5"];
    let battle = Battle::with(&["hill 10,10 30,30"], &["soviet-rifles 20,10.5"], &german);
    assert_eq!(battle.shots_of(&["G1 fire S1"]), [(6.0, 8.0, 0)]);
    assert_eq!(battle.shots_of(&["G2 fire S1"]), [(6.0, 16.0, 0)]);
    assert_eq!(battle.shots_of(&["G3 fire S1"]), [(6.0, 16.0, 0)]);
    assert_eq!(battle.shots_of(&["G1 fire S1", "G2 fire S1"]), [(12.0, 16.0, 0)]);
    assert_eq!(battle.shots_of(&["S1 fire G1"]), [(5.0, 6.0, 0)]);
}

#[test]
fn the_slope_is_the_outer_inch_and_halves_what_cover_gives() {
    let shots = |soviet| {
        Battle::with(&["hill 10,10 30,30"], &[soviet], &["german-mg 20,16"])
            .shots_of(&["G1 fire S1"])
    };
    assert_eq!(shots("soviet-rifles 20,11.1"), [(6.0, 16.0, 0)]);
    assert_eq!(shots("soviet-rifles 20,10.9 dug_in = true"), [(6.0, 16.0, 0)]); // 16 × 2 / 2
}

/// G1 stands with a friend behind it, `gap` away. S1, S2 and S3 can all reach it.
fn screen(front: &str, behind: &str, gap: f64) -> Battle {
    let german = [&*format!("{front} 10,20"), &format!("{behind} 10,{}", 21.5 + gap)];
    Battle::new(&["soviet-guards 10,17.5", "t34-85 14,14", "soviet-mortar-120 10,5"], &german)
}

#[test]
fn infantry_beside_an_afv_cannot_be_pinned_but_can_be_destroyed() {
    let fate = |battle: Battle, roll| battle.after(&["S3 fire G1"], &[roll]).fate("G1"); // 3:1
    assert_eq!(fate(screen("german-rifles", "panzer-4", 0.25), 6), Fate::Unharmed);
    assert_eq!(fate(screen("german-rifles", "panzer-4", 0.25), 5), Fate::Destroyed);
    assert_eq!(fate(screen("german-rifles", "panzer-4", 0.26), 6), Fate::Pinned);
    assert_eq!(fate(screen("german-rifles", "german-halftrack", 0.0), 6), Fate::Pinned);
    assert_eq!(fate(screen("german-mg", "panzer-4", 0.0), 8), Fate::Pinned); // 4:1
}

#[test]
fn an_afv_beside_infantry_or_weapons_cannot_be_close_assaulted() {
    for friend in ["german-rifles", "german-mg", "pak-75"] {
        screen("panzer-4", friend, 0.25).assert_refused("S1 close G1", 24, "screen");
    }
    assert!(screen("panzer-4", "german-rifles", 0.26).allows("S1 close G1"));
    assert!(screen("panzer-4", "panzer-4", 0.0).allows("S1 close G1"));
}

#[test]
fn only_type_a_fire_at_a_screened_afv_rolls_plus_one() {
    let battle = screen("panzer-4", "german-rifles", 0.0);
    assert_eq!(battle.shots_of(&["S2 fire G1"]), [(15.0, 8.0, 1)]);
    assert_eq!(battle.shots_of(&["S1 fire G1"]), [(9.0, 8.0, 0)]);
    assert_eq!(battle.shots_of(&["S3 fire G1"]), [(12.0, 8.0, 0)]);
    assert_eq!(battle.shots_of(&["S2 fire G2"]), [(7.5, 8.0, 0)]);
    assert_eq!(battle.after(&["S2 fire G1"], &[1]).fate("G1"), Fate::Pinned);
}
