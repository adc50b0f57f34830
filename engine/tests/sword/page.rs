//! The rules page cites tests that exist, and cites some for every clause.

use crate::fixture::{Battle, IMPI, LINE, load, text};
use crate::rules_page::RulesPage;
use sandtable_engine::RuleSet;

/// Keys of a scenario file, which the page also names.
const SCENARIO_KEYS: [&str; 8] = [
    "few_volleys",
    "figure_scale",
    "house_rules",
    "key_figures",
    "may_hide",
    "hiding_places",
    "each_turn",
    "exit_for",
];

const HOUSE_RULES: &str = "joker commands even_squares open_spacing charge_range pack_turns \
    small_figures sheltered_gunners officers_in_square enfilade wounded_fight outnumbering \
    wide_arc pistol_cards cut_off diamonds dervish_range long_jezails throwing_spears \
    white_shields platoons wagons guards arab_fire arab_zeal";

#[test]
fn every_test_that_the_page_cites_exists() {
    let keys: Vec<_> = HOUSE_RULES.split(' ').chain(SCENARIO_KEYS).collect();
    RulesPage::of("sword").assert_names_exist(&keys, Battle::new(&[LINE], &[IMPI]).game.tables());
}

#[test]
fn every_clause_cites_a_test() {
    RulesPage::of("sword").assert_clauses_cite_tests(54);
}

#[test]
fn the_page_names_the_switch_of_every_house_rule() {
    let page = include_str!("../../../docs/rules/sword.md");
    for rule in HOUSE_RULES.split(' ') {
        assert!(load(&text(&[&format!("off {rule}")], &[LINE], &[IMPI])).is_ok(), "{rule}");
        assert!(page.contains(&format!("`{rule}`")), "{rule}");
    }
}
