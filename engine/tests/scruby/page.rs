//! The rules page cites tests that exist, and cites some for every clause.

use crate::fixture::{FAR_OFF, load};
use crate::rules_page::RulesPage;
use sandtable_engine::RuleSet;

/// Keys of a scenario file, which the page also names.
const SCENARIO_KEYS: [&str; 5] = ["may_hide", "hiding_places", "each_turn", "held_by", "exit_for"];

#[test]
fn every_test_that_the_page_cites_exists() {
    let game = load("", &["regulars"], FAR_OFF).unwrap();
    RulesPage::of("scruby").assert_names_exist(&SCENARIO_KEYS, game.tables());
}

#[test]
fn every_clause_cites_a_test() {
    RulesPage::of("scruby").assert_clauses_cite_tests(21);
}
