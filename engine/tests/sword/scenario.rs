//! Scenario files: setting up, and faults.

use crate::boats::{CREW, INLAND, LAUNCH, RIVER};
use crate::fixture::*;
use sandtable_engine::Game;

/// Asserts that the file is refused for this `fault`, at the line that has `marker` in it.
#[track_caller]
pub fn assert_fault(text: &str, marker: &str, fault: &str) {
    let line = 1 + text.lines().position(|line| line.contains(marker)).unwrap();
    let error = load(text).expect_err(fault).to_string();
    assert!(
        error.contains(&format!("test, line {line}:")) && error.contains(fault),
        "line {line}: {error}"
    );
}

#[test]
fn a_unit_with_no_fixed_place_sets_up_wholly_in_its_zone() {
    let text =
        text(&[], &["british"], &[IMPI]).replace("'north'", "'north'\nzone = [[0, 0], [48, 8]]");
    let battle = Battle::of(&text);
    assert!(battle.game.check(&battle.read("B1 deploy 24,7.5").unwrap()).is_err());
    assert_eq!(battle.give(&["B1 deploy 24,7 open"]).size("B1"), (14.2, 1.5));
}

#[test]
fn a_bad_unit_is_reported_with_its_line() {
    let faults = [
        ("hussars 9,9", "unit type"),
        ("askari 9,9 morale=3", "morale"),
        ("askari 9,9 mass", "formation"),
        ("askari 9,9 figures=61", "from 1 to 60"),
        ("askari 9,9 leaders=3", "from 0 to 2"),
        ("askari 9,9 count=2", "count"),
        ("askari 9,9 figures=2 key_figures=['Bugler']", "more leaders and key figures"),
        ("askari", "needs `at`"),
        ("askari 24,10", "on top of another unit"),
        ("askari may_hide", "hiding_places"),
        ("askari aboard=Victoria", "boat"),
        ("askari 9,9 white_shields", "only Zulus"),
        ("askari 9,9 marksmen", "only Arabs"),
        ("askari 9,9 throwing_spears", "throwing_spears"),
        ("askari 9,9 animals=3", "only pack-animals"),
        ("askari 9,9 logs=3", "only a launch"),
        ("hunters 9,9 bearers=2", "`rescue`"),
        ("launch 9,9", "river"),
    ];
    for (unit, fault) in faults {
        assert_fault(&text(&[], &[unit, LINE], &[IMPI]), unit.split(' ').next().unwrap(), fault);
    }
    let two_chiefs = text(&[], &[LINE], &["zulu 9,40 commander", "dervish 30,40 commander"]);
    assert_fault(&two_chiefs, "dervish", "one commander");
}

#[test]
fn bad_options_and_terrain_are_reported_with_their_lines() {
    let faults = [
        ("off jokers", "jokers", "house rule"),
        ("night", "night", "night"),
        ("options.figure_scale = '54mm'", "54mm", "figure scale"),
        ("options.woodlot = { at = [9, 4] }", "woodlot", "in a river"),
        ("options.woodlot = { at = [9, 14], logs = 101 }", "woodlot", "from 0 to 100"),
        ("options.rescue = { station = [26, 18], landing = [10, 9] }", "rescue", "needs `hunters`"),
        ("gate 10,14 12,14", "gate", "at least"),
        ("swamp 10,14 14,18", "swamp", "terrain"),
    ];
    for (line, marker, fault) in faults {
        assert_fault(&text(&[RIVER[0], RIVER[1], line], &[LAUNCH, CREW], &[INLAND]), marker, fault);
    }
    let crowded = text(&RIVER, &[LAUNCH, "british aboard=launch figures=31"], &[INLAND]);
    assert_fault(&crowded, "british", "overloaded");
}
