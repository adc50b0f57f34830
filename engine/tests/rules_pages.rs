//! The pages in `docs/rules/` have every clause, and name the keys that a scenario really has.

use sandtable_engine::{Edition, Scenario, rule_sets};
use serde_json::Value;
use std::collections::BTreeSet;

const CLAUSES: [(&str, u8); 3] = [("scruby", 21), ("tafelblitz", 32), ("sword", 54)];

fn page(rules: &str) -> String {
    let path = format!("{}/../docs/rules/{rules}.md", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().replace('\r', "")
}

fn in_backticks(page: &str) -> BTreeSet<&str> {
    page.split('`').skip(1).step_by(2).collect()
}

fn is_in_key(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The keys of every table called `name`, wherever the schema describes one.
fn keys_of<'a>(schema: &'a Value, name: &str) -> Vec<&'a String> {
    let here = schema[name]["properties"].as_object().into_iter().flat_map(|table| table.keys());
    let parts = schema.as_object().into_iter().flat_map(|table| table.values());
    here.chain(parts.flat_map(|part| keys_of(part, name))).collect()
}

/// The app's rule book shows a clause as the text from its heading, `### 7. `, to the next heading.
#[test]
fn every_clause_has_a_heading_and_text_under_it() {
    // Any other is a book, whose page is written from it.
    for rules in rule_sets().filter(|rules| CLAUSES.iter().all(|it| it.0 != *rules)) {
        assert!(Edition::named(rules).unwrap().book.is_some(), "{rules}");
    }
    for (rules, last) in CLAUSES {
        let page = page(rules);
        let clauses = page.split("\n#").filter_map(|section| {
            let (heading, text) = section.split_once('\n')?;
            let number: u8 = heading.strip_prefix("## ")?.split_once(". ")?.0.parse().ok()?;
            (!text.trim().is_empty()).then_some(number)
        });
        assert_eq!(Vec::from_iter(clauses), Vec::from_iter(1..=last), "{rules}");
    }
}

#[test]
fn every_key_on_a_page_is_in_the_schema_or_a_table() {
    for (rules, _) in CLAUSES {
        let battle = Scenario::load(&format!("random:{rules}:1")).unwrap();
        let known = Scenario::schema() + &battle.commented();
        let known = BTreeSet::from_iter(known.split(|letter| !is_in_key(letter)));
        let page = page(rules);
        let mut unknown = in_backticks(&page);
        unknown.retain(|name| name.contains('_') && name.chars().all(is_in_key));
        assert!(!unknown.is_empty(), "{rules} names no key");
        unknown.retain(|key| !known.contains(key));
        assert!(unknown.is_empty(), "{rules}: {unknown:?}");
    }
}

#[test]
fn the_sword_page_names_the_switch_of_every_house_rule() {
    let schema: Value = serde_json::from_str(&Scenario::schema()).unwrap();
    let switches = keys_of(&schema, "house_rules");
    assert!(!switches.is_empty());
    let page = page("sword");
    for switch in switches {
        assert!(in_backticks(&page).contains(switch.as_str()), "{switch}");
    }
}
