//! Checks a page of `docs/rules/` against the tests of its rule set.

use sandtable_engine::TableValues;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

pub struct RulesPage {
    text: String,
    tests: BTreeSet<String>,
}

/// The snake-case names in backticks.
fn names(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |word: &&str| {
        word.contains('_') && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    text.split('`').skip(1).step_by(2).filter(is_name)
}

impl RulesPage {
    pub fn of(rules: &str) -> Self {
        let (engine, mut tests) = (Path::new(env!("CARGO_MANIFEST_DIR")), BTreeSet::new());
        for file in fs::read_dir(engine.join("tests").join(rules)).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            for test in text.split("\n#[test]").skip(1) {
                let (_, signature) = test.split_once("\nfn ").unwrap();
                tests.insert(signature.split_once('(').unwrap().0.to_owned());
            }
        }
        let text = fs::read_to_string(engine.join(format!("../docs/rules/{rules}.md"))).unwrap();
        Self { text, tests }
    }

    /// Asserts that every name on the page is a test, a key of a scenario file or a key of a table.
    pub fn assert_names_exist(&self, scenario_keys: &[&str], tables: &TableValues) {
        let is_key = |name: &str| {
            scenario_keys.contains(&name) || tables.values().any(|table| table.contains_key(name))
        };
        let unknown: Vec<_> =
            names(&self.text).filter(|&name| !self.tests.contains(name) && !is_key(name)).collect();
        assert!(unknown.is_empty(), "{unknown:?}");
    }

    /// Asserts that each clause from 1 to `last` has a heading, and cites a test under it.
    pub fn assert_clauses_cite_tests(&self, last: u8) {
        for clause in 1..=last {
            let heading = format!("\n### {clause}. ");
            let (_, rest) = self.text.split_once(&heading).expect("a heading for each clause");
            let section = rest.split("\n#").next().unwrap();
            assert!(names(section).any(|name| self.tests.contains(name)), "clause {clause}");
        }
    }
}
