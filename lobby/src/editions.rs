//! Tells a built-in battle, of this version or an earlier one, from an edited copy of it.

use sandtable_engine::{Digest, Scenario, Source};
use serde_json::Value;
use std::sync::LazyLock;

/// A line for each form in which a built-in battle has been released: its digest, and its name.
const EDITIONS: &str = include_str!("editions.txt");

fn values(scenario: &str) -> Option<Value> {
    Source::new("a scenario", scenario).toml().ok()
}

/// Comments, layout and the order of keys make no difference to it.
fn digest(scenario: &str) -> Option<String> {
    let (mut digest, mut values) = (Digest::default(), values(scenario)?);
    values.sort_all_objects();
    values.to_string().bytes().for_each(|byte| digest.add(byte.into()));
    Some(digest.to_string())
}

/// Whether a scenario has the title of a built-in battle, and values that none has had.
pub(crate) fn is_edited(title: &str, scenario: &str) -> bool {
    static TITLES: LazyLock<Vec<Value>> = LazyLock::new(|| {
        let files = Scenario::battles().filter_map(Scenario::built_in_toml).filter_map(values);
        files.map(|mut file| file["title"].take()).collect()
    });
    TITLES.iter().any(|known| known == title)
        && !digest(scenario).is_some_and(|digest| EDITIONS.contains(&digest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_battle_is_listed() {
        let line = |name| {
            let digest = Scenario::built_in_toml(name).and_then(digest).unwrap();
            (!EDITIONS.contains(&digest)).then(|| format!("{digest} {name}\n"))
        };
        let missing = String::from_iter(Scenario::battles().filter_map(line));
        assert!(missing.is_empty(), "add these lines to editions.txt:\n{missing}");
    }
}
