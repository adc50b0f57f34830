//! The rules page cites tests that exist, and cites some for every clause.

use crate::fixture::{FAR_OFF, load};
use sandtable_engine::RuleSet;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Keys of a scenario file, which the page also names.
const SCENARIO_KEYS: [&str; 5] = ["may_hide", "hiding_places", "each_turn", "held_by", "exit_for"];

fn page() -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/rules/scruby.md"))
        .unwrap()
}

fn tests() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scruby")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        for test in text.split("\n#[test]").skip(1) {
            let (_, signature) = test.split_once("\nfn ").unwrap();
            names.insert(signature.split_once('(').unwrap().0.to_owned());
        }
    }
    names
}

/// The snake-case names in backticks.
fn names(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |word: &&str| {
        word.contains('_') && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    text.split('`').skip(1).step_by(2).filter(is_name)
}

#[test]
fn every_test_that_the_page_cites_exists() {
    let (page, tests, game) = (page(), tests(), load("", &["regulars"], FAR_OFF).unwrap());
    let is_key = |name: &str| {
        SCENARIO_KEYS.contains(&name)
            || game.tables().values().any(|table| table.contains_key(name))
    };
    let unknown: Vec<_> =
        names(&page).filter(|&name| !tests.contains(name) && !is_key(name)).collect();
    assert!(unknown.is_empty(), "{unknown:?}");
}

#[test]
fn every_clause_cites_a_test() {
    let (page, tests) = (page(), tests());
    for clause in 1..=21 {
        let (_, rest) =
            page.split_once(&format!("\n### {clause}. ")).expect("a heading for each clause");
        let section = rest.split("\n#").next().unwrap();
        assert!(names(section).any(|name| tests.contains(name)), "clause {clause}");
    }
}
