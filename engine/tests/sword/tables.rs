//! A scenario's own numbers.

use crate::fire::needs;
use crate::fixture::*;
use crate::scenario::assert_fault;
use sandtable_engine::sword::Test;

#[test]
fn a_scenario_replaces_a_weapons_range_and_numbers() {
    let rifle = ["tables.'fire:british-rifle' = { range = 30, i = 9 }"];
    assert_eq!([1, 2].map(|class| needs(&rifle, "british", 30.0, class)), [Some(9), Some(6)]);
    assert_eq!(needs(&rifle, "askari", 30.0, 1), None);
}

#[test]
fn a_scenario_replaces_movement_morale_and_close_combat() {
    let tables = "[tables.movement]\nnative_charge = 5\n[tables.'troops:zulu']\nclose = 2\n[tables.melee]\nbritish = 3\n";
    let text = text(&[], &["british 24,10 figures=1"], &["zulu 24,22 figures=1"]) + tables;
    let after = Battle::of(&text).play(&["W1 charge B1"]);
    assert_eq!((after.moves()[0].0, after.needs(Test::Close), after.added()), (5, vec![3], [4, 2]));
}

#[test]
fn a_bad_number_is_reported_with_its_line() {
    let faults = [
        ("tables.'fire:bow'.i = 3", "table"),
        ("tables.melee.luck = 1", "key"),
        ("tables.'fire:musket'.i = 21", "from 0 to 20"),
        ("tables.movement.close = 7", "from 1 to 6"),
        ("tables.'troops:arab'.major = 7.5", "whole number"),
    ];
    for (line, fault) in faults {
        assert_fault(&text(&[line], &[LINE], &[IMPI]), line, fault);
    }
}
