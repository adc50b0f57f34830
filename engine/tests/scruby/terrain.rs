//! Sight, going, cover and rivers (20).

use crate::fixture::{Battle, FAR_OFF};
use sandtable_engine::scruby::Cause;

/// A patch of this terrain from 20,46 to 28,56.
fn patch(kind: &str) -> String {
    format!("terrain = [{{ kind = '{kind}', rectangle = [[20, 46], [28, 56]] }}]")
}

const RIVER: &str = "terrain = [
  { kind = 'river', line = [[0, 54], [48, 54]] }, { kind = 'ford', at = [8, 54], radius = 3 },
]";
const WALL: &str = "terrain = [{ kind = 'wall', line = [[14, 48], [34, 48]] }]";

#[test]
fn hills_woods_and_buildings_block_sight() {
    for (kind, gun) in [("hill", 55.5), ("woods", 49.5), ("building", 49.5)] {
        let gun = format!("gatling 24,{gun}");
        let battle = Battle::with(&patch(kind), &["askari-cavalry 24,45"], &[&gun]);
        battle.assert_refused("A1 charge B1", 20, "hides the target");
        let battle =
            Battle::with(&patch(kind), &["regulars 24,40"], &["gatling 24,58", "gatling 30,46"]);
        battle.assert_refused("A1 fire B1", 20, "hides the target");
    }
    assert!(
        Battle::with(&patch("rough"), &["regulars 24,40"], &["gatling 24,58"]).allows("A1 fire B1")
    );
}

#[test]
fn a_unit_within_an_inch_of_the_edge_sees_out_and_is_seen() {
    for kind in ["woods", "building"] {
        for (y, seen) in [(46.9, true), (47.1, false)] {
            let battle =
                Battle::with(&patch(kind), &["regulars 24,36"], &[&format!("regulars 24,{y}")]);
            assert_eq!(
                [battle.allows("A1 fire B1"), battle.allows("B1 fire A1")],
                [seen; 2],
                "{kind}"
            );
        }
    }
}

#[test]
fn a_unit_anywhere_on_a_hilltop_sees_out_and_is_seen() {
    // The top runs from 47 to 55; beyond it is the far slope.
    for (y, seen) in [(46.5, true), (47.5, true), (51.0, true), (54.5, true), (55.5, false)] {
        let battle =
            Battle::with(&patch("hill"), &["regulars 24,40"], &[&format!("regulars 24,{y}")]);
        assert_eq!([battle.allows("A1 fire B1"), battle.allows("B1 fire A1")], [seen; 2], "{y}");
    }
}

#[test]
fn fire_to_or_from_a_hill_passes_over_friends_below() {
    let (ours, theirs) =
        (["regulars 24,36", "regulars 24,39"], ["regulars 24,52", "regulars 24,44"]);
    let battle = Battle::with(&patch("hill"), &ours, &theirs);
    assert!(battle.allows("A1 fire B1") && battle.allows("B1 fire A1"));
    battle.assert_refused("A1 fire B2", 20, "friends are in the line of fire");
    let level = Battle::with(&patch("hill"), &ours, &["regulars 24,52", "regulars 24,49"]);
    assert!(!level.allows("B1 fire A1") && level.allows("B2 fire A1"));
}

#[test]
fn a_menu_offers_the_high_ground() {
    let high = |battle: &Battle| battle.menu("A1").iter().any(|line| line.contains("high ground"));
    assert!(high(&Battle::with(&patch("hill"), &["askaris 19,44"], FAR_OFF)));
    assert!(!high(&Battle::with(&patch("hill"), &["askaris 24,50"], FAR_OFF)));
}

#[test]
fn a_wall_is_no_cover_from_a_hill_above_it() {
    let ground = "terrain = [
      { kind = 'hill', rectangle = [[20, 46], [28, 56]] }, { kind = 'wall', line = [[14, 40], [34, 40]] },
    ]";
    for (y, left) in [(44, 7), (50, 6)] {
        let mut battle =
            Battle::with(ground, &["regulars 24,38.5"], &[&format!("regulars 24,{y}")]);
        battle.turn(&["B1 fire A1"], &[]);
        assert_eq!(battle.stands("A1"), left, "from {y}"); // 8/4, halved on the level
    }
}

#[test]
fn sight_runs_from_centre_to_centre() {
    // A wing of the line stands clear of the wood, but its centre is behind it.
    let battle = Battle::with(&patch("woods"), &["regulars 26,40"], &["regulars:open 26,58"]);
    assert!(!battle.allows("A1 fire B1"));
}

#[test]
fn units_within_two_inches_see_each_other_even_in_a_wood() {
    for (y, seen) in [(53.0, true), (53.1, false)] {
        let battle =
            Battle::with(&patch("woods"), &["regulars 24,49"], &[&format!("regulars 24,{y}")]);
        assert_eq!(battle.allows("A1 fire B1"), seen);
    }
}

#[test]
fn woods_and_rough_ground_halve_the_move_of_all_but_native_foot() {
    for kind in ["woods", "rough"] {
        let ground = format!("terrain = [{{ kind = '{kind}', rectangle = [[0, 30], [48, 70]] }}]");
        let ours = ["askaris 6,40", "native-cavalry 16,40", "spearmen 26,40", "riflemen 36,40"];
        let battle = Battle::with(&ground, &ours, FAR_OFF);
        for order in ["A1 move 6,43", "A2 move 16,47.5", "A3 move 26,50", "A4 move 36,50"] {
            assert!(battle.allows(order), "{order} in {kind}");
        }
        battle.assert_refused("A1 move 6,43.1", 20, "slow the unit");
        battle.assert_refused("A2 move 16,47.6", 20, "slow the unit");
    }
}

#[test]
fn only_the_inches_in_hard_going_cost_double() {
    let battle = Battle::with(&patch("woods"), &["cavalry 24,40"], FAR_OFF);
    assert!(battle.allows("A1 move 24,48.7")); // 6 + 2 × 2.7, read to the half inch
    battle.assert_refused("A1 move 24,49.3", 20, "slow the unit");
}

#[test]
fn hills_buildings_and_walls_do_not_slow_a_move() {
    for ground in [patch("hill"), patch("building"), WALL.to_owned()] {
        assert!(
            Battle::with(&ground, &["cavalry 24,40"], FAR_OFF).allows("A1 move 24,52"),
            "{ground}"
        );
    }
}

#[test]
fn woods_and_buildings_halve_losses_from_fire() {
    for (kind, left) in [("woods", 7), ("building", 7), ("hill", 6), ("rough", 6)] {
        let mut battle = Battle::with(&patch(kind), &["regulars 24,36"], &["regulars 24,46.5"]);
        battle.turn(&["A1 fire B1"], &[]);
        assert_eq!(battle.stands("B1"), left, "{kind}");
    }
}

#[test]
fn cover_and_open_order_together_quarter_artillery() {
    let mut battle =
        Battle::with(&patch("woods"), &["artillery 24,20"], &["regulars:open 24,46.5"]);
    battle.calm_turn(&["A1 fire B1"]);
    assert_eq!(battle.due("B1", Cause::Artillery), 25);
}

#[test]
fn cover_does_not_lessen_the_number_that_run() {
    let mut battle = Battle::with(&patch("woods"), &["regulars 24,36"], &["spearmen*16 24,46.5"]);
    battle.turn(&["A1 fire B1"], &[1]);
    assert_eq!((battle.stands("B1"), battle.stands("B1r")), (7, 8));
}

#[test]
fn a_wall_shelters_those_close_behind_it() {
    let shots = [("24,40", 51.0, 100), ("24,40", 51.2, 200), ("24,60 facing = 180", 50.0, 200)];
    for (from, y, due) in shots {
        let mut battle =
            Battle::with(WALL, &[&format!("regulars {from}")], &[&format!("regulars 24,{y}")]);
        battle.turn(&["A1 fire B1"], &[]);
        assert_eq!(battle.due("B1", Cause::Fire), due, "from {from} at {y}");
    }
}

#[test]
fn a_wall_does_not_shelter_the_enemy_from_its_own_defenders() {
    let mut battle = Battle::with(WALL, &["regulars 24,45.5"], &["regulars 24,49.5"]);
    battle.calm_turn(&["A1 fire B1", "B1 fire A1"]);
    assert_eq!((battle.due("B1", Cause::Fire), battle.due("A1", Cause::Fire)), (100, 200));
}

#[test]
fn a_wall_helps_its_defenders_against_spears_but_not_in_melee() {
    let mut battle = Battle::with(WALL, &["spearmen*16 24,40"], &["regulars 24,49.5"]);
    battle.calm_turn(&["A1 charge B1", "A1 fire B1", "B1 fire A1"]);
    assert_eq!((battle.due("B1", Cause::Fire), battle.due("A1", Cause::Fire)), (40, 200));
    assert_eq!(battle.due("B1", Cause::Melee), 350); // 14 / 4
}

#[test]
fn rivers_are_crossed_at_fords() {
    let battle = Battle::with(RIVER, &["spearmen 30,49", "spearmen 8,49"], &["regulars 30,60"]);
    for order in ["A1 move 30,54", "A1 move 36,57", "A1 charge B1"] {
        battle.assert_refused(order, 20, "only at fords");
    }
    assert!(battle.allows("A2 move 8,59"));
}

#[test]
fn a_retiring_unit_stops_at_a_river() {
    let mut battle = Battle::with(RIVER, &["regulars 24,40"], &["riflemen 24,48"]);
    battle.turn(&["A1 fire B1"], &[1]);
    assert!((52.0..53.0).contains(&battle.at("B1").1), "{:?}", battle.at("B1"));
}
