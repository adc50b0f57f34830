//! Smoke screens (28).

use crate::fixture::{Battle, FAR_GERMAN};
use sandtable_engine::Game;
use sandtable_engine::geometry::Path;
use sandtable_engine::tafelblitz::OwnOrder;
use sandtable_engine::tafelblitz::{Fate, Order};

/// It lies from 8.5,15 to 11.5,15.
const SMOKE: &str = "S1 smoke 10,15 facing north";

fn lane(x: f64, soviet: &str, german: &str) -> Battle {
    Battle::new(&["mortar-82 25,5", &format!("{soviet} {x},11")], &[&format!("{german} {x},19")])
}

#[test]
fn a_screen_is_three_long_and_adds_three_to_either_sides_rolls() {
    for (x, modifier) in [(8.4, 0), (8.6, 3), (11.4, 3), (11.6, 0)] {
        let shots =
            lane(x, "soviet-rifles", "german-mg").shots_of(&[SMOKE, "S2 fire G1", "G1 fire S2"]);
        assert_eq!(shots, [(5.0, 6.0, modifier), (6.0, 16.0, modifier)], "{x}");
    }
}

#[test]
fn smoke_lifts_a_roll_off_the_top_of_the_table() {
    let battle = lane(10.0, "soviet-mg", "flak-88"); // 6 against 1
    let fate = |roll| battle.after(&[SMOKE, "S2 fire G1"], &[9, roll]).fate("G1");
    assert_eq!(
        [4, 5, 6, 7].map(fate),
        [Fate::Destroyed, Fate::Pinned, Fate::Pinned, Fate::Unharmed]
    );
}

#[test]
fn afvs_cannot_attack_through_smoke_but_guns_and_halftracks_can() {
    for (kind, fires) in
        [("panther", false), ("sp-105", false), ("pak-75", true), ("german-halftrack", true)]
    {
        let mut battle = lane(10.0, "soviet-rifles", kind);
        battle.give(&[SMOKE]);
        assert_eq!(battle.allows("G1 fire S2"), fires, "{kind}");
    }
}

#[test]
fn an_afv_cannot_overrun_across_a_screen() {
    let mut battle = Battle::new(&["mortar-82 25,5", "soviet-rifles 10,14.5"], &["panther 10,19"]);
    battle.give(&[SMOKE]);
    let (unit, target) = (battle.id("G1"), battle.id("S2"));
    let path = Path::to([1000, 1600].into());
    let order = Order::Own(OwnOrder::Overrun { unit, path, target, riders: false });
    let clauses = battle.moments().map(|now| now.game.check(&order));
    assert_eq!(clauses.last().unwrap().unwrap_err().clause, 28);
}

#[test]
fn smoke_lasts_until_its_side_has_moved_in_the_next_turn() {
    let mut battle = lane(10.0, "soviet-rifles", "german-mg");
    battle.calm_turn(&[SMOKE]);
    assert_eq!(battle.shots_of(&["S2 move 10,12", "G1 fire"]), [(6.0, 16.0, 3)]);
    assert_eq!(battle.shots_of(&["S2 fire G1", "G1 fire S2"]), [(5.0, 6.0, 3), (6.0, 16.0, 0)]);
}

#[test]
fn the_second_sides_smoke_covers_the_whole_of_the_next_turn() {
    let mut battle = Battle::new(&["soviet-rifles 10,11"], &["german-mg 10,19", "mortar-81 25,25"]);
    battle.calm_turn(&["G2 smoke 10,15 facing north"]);
    battle.calm_turn(&["S1 fire G1", "G1 fire S1"]);
    assert_eq!(battle.shots(), [(5.0, 6.0, 3), (6.0, 16.0, 3)]);
    assert_eq!(battle.shots_of(&["S1 fire G1"]), [(5.0, 6.0, 0)]);
}

#[test]
fn fire_declared_before_a_screen_is_laid_is_not_hindered() {
    let shots = lane(10.0, "t34-85", "panzer-4").shots_of(&["S2 fire G1", SMOKE]);
    assert_eq!(shots, [(15.0, 8.0, 0)]);
}

#[test]
fn the_wind_wastes_smoke_on_a_nought() {
    let battle = lane(10.0, "soviet-rifles", "german-mg");
    let modifier = |roll| battle.after(&[SMOKE, "S2 fire G1"], &[roll, 9]).shots()[0].2;
    assert_eq!([0, 1].map(modifier), [0, 3]);
}

#[test]
fn an_afv_has_one_round_of_smoke_and_mortars_and_guns_have_no_limit() {
    for (kind, again) in [("t34-c", false), ("sp-105", false), ("mortar-82", true), ("at-45", true)]
    {
        let mut battle = Battle::new(&[&format!("{kind} 10,10")], &["german-rifles 10,17"]);
        battle.turn(&[SMOKE], &[0]);
        assert_eq!(battle.allows(SMOKE), again, "{kind}");
    }
}

#[test]
fn smoke_replaces_the_fire_and_the_move_of_a_unit_with_type_a_or_h() {
    let mut battle = Battle::new(&["t34-c 14,10", "soviet-mg 10,10"], &["german-rifles 14,17"]);
    battle.assert_refused("S2 smoke 10,15", 28, "type A or H");
    battle.give(&[SMOKE]);
    assert!(!battle.allows("S1 fire G1") && !battle.allows("S1 move 14,9"));
}

#[test]
fn smoke_needs_range_and_all_but_mortars_need_sight() {
    let battle = Battle::with(&["woods 0,12 8,14"], &["t34-c 4,10", "mortar-82 4,5"], FAR_GERMAN);
    assert!(battle.allows("S1 smoke 17.25,10") && battle.allows("S2 smoke 4,16"));
    battle.assert_refused("S1 smoke 17.3,10", 13, "out of range");
    battle.assert_refused("S1 smoke 4,16", 13, "line of sight");
}
