//! A scenario's changes to the numbers.

use crate::fixture::{Battle, FAR_OFF, load};
use sandtable_engine::scruby::Cause;

#[test]
fn a_scenario_overrides_one_row_of_the_chart() {
    let row = "tables.'regulars:closed' = { move = 5, range = 24, fire_per_kill = 2, deep = 4 }";
    let mut battle =
        Battle::with(row, &["regulars 24,40", "askaris 34,40"], &["regulars*12 24,68"]);
    assert_eq!((battle.size("A1"), battle.size("A2")), ((2, 4), (4, 2)));
    assert!(battle.allows("A1 move 24,45"));
    battle.turn(&["A1 fire B1"], &[]);
    assert_eq!(battle.stands("B1"), 10); // 2 files × 2 ranks / 2
}

#[test]
fn a_scenario_overrides_morale() {
    let morale = "tables.morale = { low_up_to = 1, low = 1, high = 5, moves_retired = 3 }";
    let mut battle = Battle::with(morale, &["regulars 24,40"], &["regulars 24,50"]);
    battle.turn(&["A1 fire B1", "B1 fire A1"], &[2, 1]);
    assert_eq!((battle.morale(), battle.at("B1")), (vec![([12, 12], [60, 12])], (24.0, 59.0)));
}

#[test]
fn a_scenario_overrides_the_test_under_fire_and_the_points() {
    let tables = "tables.under-fire = { spearmen_from = 6, run_for_stand = 0.25 }\ntables.points.spearmen = 7";
    let mut battle = Battle::with(tables, &["regulars 24,40"], &["spearmen*16 24,55"]);
    battle.turn(&["A1 fire B1"], &[5]);
    assert_eq!((battle.stands("B1r"), battle.points()), (2, [14, 0]));
}

#[test]
fn a_scenario_overrides_shelter_and_going() {
    let extra = "terrain = [{ kind = 'woods', rectangle = [[0, 46], [48, 66]] }]
        tables.shelter.cover = 0.25
        tables.ground.hard_going = 3";
    let mut battle = Battle::with(extra, &["regulars 24,36"], &["askaris 24,46.5"]);
    assert!(battle.allows("B1 move 24,48.5"));
    battle.assert_refused("B1 move 24,48.6", 20, "slow the unit");
    battle.calm_turn(&["A1 fire B1"]);
    assert_eq!(battle.due("B1", Cause::Fire), 50);
}

#[test]
fn a_bad_override_is_reported_with_its_line() {
    let faults = [
        ("tables.'regulars:closed'.fire_per_kill = 0", "must be from 0.1 to 100"),
        ("tables.'regulars:closed'.fire_ranks = 1.5", "whole number"),
        ("tables.'regulars:closed'.rang = 20", "did you mean `range`"),
        ("tables.'regular:closed'.range = 20", "did you mean `regulars:closed`"),
        ("options.remainders = 'keep'", "unknown option"),
    ];
    for (extra, fault) in faults {
        let error = load(extra, &["regulars"], FAR_OFF).unwrap_err().to_string();
        assert!(error.contains(fault) && error.contains("line 6"), "{error}");
    }
}

#[test]
fn an_odd_rate_still_makes_whole_kills_when_remainders_are_dropped() {
    let extra = "options.remainders = 'drop'\ntables.'regulars:closed'.fire_per_kill = 13";
    let mut battle = Battle::with(extra, &["regulars*13 24,40"], &["regulars 24,50"]);
    battle.turn(&["A1 fire B1"], &[]);
    assert_eq!(battle.stands("B1"), 7); // 13 / 13
}
