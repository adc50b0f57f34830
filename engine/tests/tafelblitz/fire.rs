//! Sight, fire over obstacles, and combining (13, 14, 16).

use crate::chart::attack;
use crate::fixture::Battle;

#[test]
fn range_is_between_the_nearest_edges_of_the_bases() {
    // 6 across and 8 up is 10, and the bases add 2 and 1.5.
    let guards = ["soviet-guards 5,5", "mortar-82 30,5"];
    assert!(Battle::new(&guards, &["german-smg 13,14.5"]).allows("S1 fire G1"));
    Battle::new(&guards, &["german-smg 13,14.6"]).assert_refused("S1 fire G1", 13, "out of range");
}

#[test]
fn hills_woods_and_buildings_block_sight() {
    for (ground, blocks) in [("hill", true), ("woods", true), ("building", true), ("rough", false)]
    {
        let extra = [&*format!("{ground} 5,9 15,11")];
        let battle = Battle::with(&extra, &["t34-85 10,5"], &["panzer-4 10,15"]);
        assert_eq!(battle.allows("S1 fire G1"), !blocks, "{ground}");
    }
}

#[test]
fn a_unit_within_an_inch_of_the_edge_sees_out_and_is_seen() {
    for ground in ["woods", "building"] {
        for (y, seen) in [(10.9, true), (11.1, false)] {
            let (extra, german) = (format!("{ground} 5,10 15,20"), format!("german-mg 10,{y}"));
            let battle = Battle::with(&[&extra], &["soviet-mg 10,5"], &[&german]);
            let fire = ["S1 fire G1", "G1 fire S1"].map(|order| battle.allows(order));
            assert_eq!(fire, [seen; 2], "{ground} at {y}");
        }
    }
}

#[test]
fn units_block_no_sight() {
    let battle = Battle::new(&["t34-85 10,5", "js-3 10,8"], &["panzer-4 10,15", "tiger-2 10,12"]);
    assert!(battle.allows("S1 fire G1"));
}

#[test]
fn only_an_enemy_is_a_target() {
    let battle = Battle::new(&["t34-85 10,5", "js-3 10,8"], &["panzer-4 10,15"]);
    battle.assert_refused("S1 fire S2", 13, "enemy");
    battle.assert_refused("S1 fire G1 h", 13, "no weapon");
}

/// S1 has a wood between it and G1, which S2 can see.
fn behind_a_wood(firer: &str, friend: &str) -> Battle {
    let soviet = [&*format!("{firer} 10,5"), &format!("{friend} 30,15")];
    Battle::with(&["woods 5,9 15,11"], &soviet, &["german-rifles 10,15"])
}

#[test]
fn mortars_and_the_sp_105_fire_over_obstacles_at_plus_one() {
    let firers = [
        ("mortar-81", 3.0),
        ("mortar-82", 3.0),
        ("german-mortar-120", 15.0),
        ("soviet-mortar-120", 24.0),
        ("sp-105", 40.0),
    ];
    for (firer, attack) in firers {
        let shots = behind_a_wood(firer, "soviet-smg").shots_of(&["S1 fire G1"]);
        assert_eq!(shots, [(attack, 8.0, 1)], "{firer}");
    }
}

#[test]
fn soviet_guns_and_flak_do_not_fire_over_obstacles() {
    for firer in ["gun-76", "flak-20", "flak-88"] {
        behind_a_wood(firer, "soviet-smg").assert_refused("S1 fire G1", 13, "line of sight");
    }
}

#[test]
fn a_truck_does_not_spot_even_with_troops_aboard() {
    for friend in ["truck", "truck+soviet-smg"] {
        behind_a_wood("mortar-82", friend).assert_refused("S1 fire G1", 13, "no friend");
    }
    assert!(behind_a_wood("mortar-82", "soviet-halftrack").allows("S1 fire G1"));
}

#[test]
fn the_76_mm_gun_takes_the_better_shell_unless_told() {
    let battle = Battle::new(
        &["gun-76 10,5"],
        &["panzer-4 10,10", "german-rifles 13,10", "german-smg 10,20"],
    );
    assert_eq!(battle.shots_of(&["S1 fire G1"]), [(12.0, 8.0, 0)]);
    assert_eq!(battle.shots_of(&["S1 fire G1 h"]), [(1.5, 8.0, 0)]);
    assert_eq!(battle.shots_of(&["S1 fire G2"]), [(6.0, 8.0, 0)]);
    assert_eq!(battle.shots_of(&["S1 fire G2 h"]), [(3.0, 8.0, 0)]);
    assert_eq!(battle.shots_of(&["S1 fire G3"]), [(3.0, 6.0, 0)]); // beyond the range of type A
}

#[test]
fn all_the_fire_at_a_target_is_one_attack() {
    let soviet = ["t34-85 10,5", "t34-85 14,5", "soviet-rifles 10,9", "soviet-mg 20,15"];
    let mut battle = Battle::new(&soviet, &["german-rifles 10,15", "german-smg 20,20"]);
    battle.turn(&["S1 fire G1", "S4 fire G2", "S2 fire G1", "S3 fire G1"], &[9, 9]);
    assert_eq!(battle.shots(), [(20.0, 8.0, 0), (6.0, 6.0, 0)]); // 7.5 + 7.5 + 5
}

#[test]
fn attacks_too_weak_alone_count_together() {
    let soviet = ["mortar-82 8,11", "mortar-82 12,11"];
    let battle = Battle::new(&soviet, &["soviet-rifles 10,15"]);
    battle.after(&["S1 fire G1"], &[]);
    battle.after(&["S1 fire G1", "S2 fire G1"], &[9]); // 6 against 16
}

#[test]
fn one_firers_penalty_falls_on_the_whole_attack() {
    let soviet = ["mortar-82 10,5", "soviet-mg 20,15"];
    let battle = Battle::with(&["woods 5,9 15,11"], &soviet, &["german-rifles 10,15"]);
    assert_eq!(battle.shots_of(&["S1 fire G1", "S2 fire G1"]), [(9.0, 8.0, 1)]);
}

#[test]
fn soviet_infantry_attack_afvs_with_two_and_guards_with_three() {
    let firers = ["soviet-rifles", "soviet-smg", "soviet-engineers", "soviet-guards"];
    assert_eq!(firers.map(|by| attack(by, "panzer-4", 2.0)), [6.0, 6.0, 6.0, 9.0].map(Some));
    assert_eq!(attack("soviet-rifles", "german-halftrack", 2.0), Some(5.0));
}

#[test]
fn german_infantry_keep_their_attack_against_afvs() {
    assert_eq!(attack("german-smg", "t34-c", 2.0), Some(18.0));
}
