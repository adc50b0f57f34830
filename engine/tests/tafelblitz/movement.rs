//! Moving over each kind of ground (4 to 9, 26).

use crate::fixture::{Battle, FAR_GERMAN, load};

/// A unit of this type at 6,`y` on a table of 12 by 72.
fn starting(extra: &[&str], kind: &str, y: f64) -> Battle {
    let extra = [&["table = [12, 72]"], extra].concat();
    Battle::with(&extra, &[&format!("{kind} 6,{y}"), "at-45 2,71"], &["german-smg 11,71"])
}

/// Asserts that a unit going north from `y` gets this far, and not a tenth of an inch farther.
#[track_caller]
fn assert_reach(extra: &[&str], kind: &str, y: f64, inches: f64) {
    let battle = starting(extra, kind, y);
    assert!(battle.allows(&format!("S1 move 6,{}", y + inches)), "{kind} goes {inches}");
    battle.assert_refused(&format!("S1 move 6,{}", y + inches + 0.1), 2, "farther");
}

fn enters(extra: &[&str], kind: &str) -> bool {
    starting(extra, kind, 9.5).allows("S1 move 6,10.5")
}

#[test]
fn a_move_with_bends_is_measured_along_its_legs() {
    let battle = Battle::new(&["js-2 5,5"], FAR_GERMAN);
    assert!(battle.allows("S1 move 13,13 via 5,13")); // 8 + 8
    battle.assert_refused("S1 move 13.1,13 via 5,13", 2, "farther");
}

#[test]
fn a_unit_passes_through_friends_but_not_enemies_and_ends_on_nobody() {
    let battle = Battle::new(&["js-2 10,5", "js-2 10,10"], &["german-smg 20,5"]);
    assert!(battle.allows("S1 move 10,11.5"));
    battle.assert_refused("S1 move 10,11.49", 0, "another unit");
    battle.assert_refused("S1 move 25,5 via 15,5", 0, "through the enemy");
    assert!(battle.allows("S1 move 18,5"));
    battle.assert_refused("S1 move 18.01,5", 0, "another unit");
}

#[test]
fn the_whole_base_stays_on_the_table() {
    let battle = Battle::new(&["js-2 10,5"], FAR_GERMAN);
    assert!(battle.allows("S1 move 1.25,0.75"));
    battle.assert_refused("S1 move 1.24,5", 0, "on the table");
    battle.assert_refused("S1 move 5,5 via 8,-1", 0, "on the table");
}

#[test]
fn each_contour_climbed_costs_a_third_of_the_move() {
    let hills = ["hill 0,10 12,60", "hill 0,13 12,60"];
    assert_reach(&hills[..1], "jagdpanther", 9.0, 12.0); // 18 − 6
    assert_reach(&hills, "jagdpanther", 9.0, 6.0);
    assert_reach(&hills[..1], "soviet-mg", 9.0, 2.0); // 3 − 1
}

#[test]
fn infantry_climb_freely_and_everyone_comes_down_freely() {
    assert_reach(&["hill 0,10 12,60", "hill 0,12 12,60"], "soviet-rifles", 9.0, 4.0);
    assert_reach(&["hill 0,0 12,12", "hill 0,0 12,8"], "jagdpanther", 4.0, 18.0);
}

#[test]
fn an_inch_of_stream_costs_three() {
    assert_reach(&["stream 0,10 12,11"], "t34-85", 2.0, 20.0); // 19 + 3
    assert_reach(&["stream 0,10 12,12"], "t34-85", 2.0, 18.0); // 16 + 6
    assert_reach(&["stream 0,10 12,11"], "soviet-rifles", 9.25, 2.0); // 1 + 3
}

#[test]
fn a_river_is_crossed_only_at_a_ford_or_a_bridge() {
    let river = "river 0,10 12,12";
    starting(&[river], "t34-85", 2.0).assert_refused("S1 move 6,14", 5, "river");
    assert!(!enters(&[river], "soviet-rifles"));
    assert_reach(&[river, "ford 4,10 8,12"], "t34-85", 2.0, 18.0); // as a stream
    assert_reach(&[river, "bridge 4,10 8,12"], "t34-85", 2.0, 22.0);
}

#[test]
fn forests_admit_infantry_and_light_weapons_at_no_cost() {
    let forest = ["woods 0,10 12,20"];
    assert_reach(&forest, "soviet-rifles", 9.0, 4.0);
    assert_reach(&forest, "mortar-82", 9.0, 3.0);
    let light = "german-mg soviet-mg mortar-81 pak-50 pak-75 flak-20 at-45 at-57 gun-76";
    light.split(' ').for_each(|kind| assert!(enters(&forest, kind), "{kind}"));
    let heavy = "t34-c puma soviet-halftrack truck flak-88 german-mortar-120 soviet-mortar-120";
    heavy.split(' ').for_each(|kind| assert!(!enters(&forest, kind), "{kind}"));
    assert!(!starting(&["woods 0,10 12,12"], "t34-c", 2.0).allows("S1 move 6,20"));
}

#[test]
fn rough_ground_admits_only_infantry() {
    let rough = ["rough 0,10 12,20"];
    assert_reach(&rough, "soviet-rifles", 9.0, 4.0);
    for kind in ["soviet-mg", "at-45", "t34-c", "truck"] {
        assert!(!enters(&rough, kind), "{kind}");
    }
}

#[test]
fn a_scenario_says_who_enters_forests_and_rough_ground() {
    let kinds = ["soviet-smg", "at-45", "flak-88", "js-2", "soviet-halftrack", "truck"];
    let groups = [
        ("", "......"),
        ("'infantry'", "y....."),
        ("'light-weapons'", ".y...."),
        ("'weapons'", ".yy..."),
        ("'afvs', 'trucks'", "...y.y"),
        ("'halftracks', 'flak-88'", "..y.y."),
        ("'all'", "yyyyyy"),
    ];
    for (ground, key) in [("woods", "forests_admit"), ("rough", "rough_admits")] {
        for (group, admitted) in groups {
            let extra = [&*format!("{ground} 0,10 12,20"), &format!("options.{key} = [{group}]")];
            let found = kinds.map(|kind| if enters(&extra, kind) { "y" } else { "." });
            assert_eq!(found.concat(), admitted, "{key} = [{group}]");
        }
    }
}

#[test]
fn buildings_cost_nothing_to_cross() {
    assert_reach(&["building 0,10 12,14"], "t34-85", 2.0, 22.0);
    assert_reach(&["building 0,10 12,14"], "truck", 5.0, 12.0);
}

#[test]
fn a_building_holds_two_companies_or_three_platoons() {
    let soviet = ["soviet-smg 5,9", "soviet-smg 9,9", "soviet-smg 13,9", "t34-c 17,9"];
    let german = ["german-smg 5,27", "german-smg 9,27", "german-smg 13,27", "german-smg 17,27"];
    let mut battle =
        Battle::with(&["building 2,10 20,14", "building 2,22 20,26"], &soviet, &german);
    battle.give(&["S1 move 5,11", "S2 move 9,11"]);
    battle.assert_refused("S3 move 13,11", 7, "holds no more");
    battle.assert_refused("S4 move 17,11", 7, "holds no more");
    assert!(battle.allows("S4 move 17,16"));
    battle.give(&["G1 move 5,25", "G2 move 9,25", "G3 move 13,25"]);
    battle.assert_refused("G4 move 17,25", 7, "holds no more");
}

#[test]
fn the_buildings_of_a_village_stand_within_three_of_each_other() {
    let village = |second| {
        load(&["building 10,10 14,14 name = 'Wola'", second], &["at-45 2,2"], FAR_GERMAN).map(drop)
    };
    assert!(village("building 17,10 20,14 name = 'Wola'").is_ok());
    assert!(village("building 17.1,10 20.1,14 name = 'Mill'").is_ok());
    let fault = village("building 17.1,10 20.1,14 name = 'Wola'").unwrap_err().to_string();
    assert!(fault.contains("each building of Wola must stand within 3"), "{fault}");
}

const ROAD: &str = "road 4,0 8,72";

#[test]
fn a_road_doubles_the_move_of_foot_and_halftracks_and_trebles_wheels() {
    let moves = [
        ("soviet-rifles", 8.0),
        ("soviet-mg", 6.0),
        ("at-57", 2.0),
        ("soviet-halftrack", 40.0),
        ("truck", 36.0),
        ("puma", 42.0),
    ];
    moves.into_iter().for_each(|(kind, inches)| assert_reach(&[ROAD], kind, 2.0, inches));
}

#[test]
fn a_truck_pays_the_road_rate_for_the_part_of_its_move_on_the_road() {
    let battle = starting(&["road 4,0 8,14"], "truck", 2.0);
    assert!(battle.allows("S1 move 6,21.5")); // 12 / 3 + 7.5
    assert!(!battle.allows("S1 move 6,22.5"));
}

#[test]
fn a_tank_gains_six_only_if_it_never_leaves_the_road() {
    assert_reach(&[ROAD], "js-2", 2.0, 22.0);
    assert_reach(&["road 4,3 8,72"], "js-2", 2.0, 16.0);
    assert_reach(&["road 4,0 8,17"], "js-2", 2.0, 16.0);
    assert_reach(&[ROAD, "tables.movement.road_bonus = 17"], "js-2", 2.0, 33.0);
}

#[test]
fn a_road_carries_vehicles_through_forests_streams_and_mud() {
    let extra = [ROAD, "woods 0,5 12,10", "stream 0,12 12,14", "options.mud = true"];
    assert_reach(&extra, "truck", 2.0, 36.0);
}

#[test]
fn any_unit_moves_an_inch_whatever_it_costs() {
    for ground in ["stream 0,10 12,14", "hill 0,10 12,30", "mud 0,0 12,30"] {
        assert_reach(&[ground], "at-57", 9.5, 1.0);
    }
    assert_reach(&["stream 0,10 12,14"], "soviet-mortar-120", 11.0, 1.0);
}

#[test]
fn a_patch_of_mud_slows_only_the_inches_in_it() {
    // A Puma has 14, or 4 in mud, so 2 inches of it cost 7.
    let battle = starting(&["mud 0,10 12,12"], "puma", 5.0);
    assert!(battle.allows("S1 move 6,14") && !battle.allows("S1 move 6,14.5"));
}
