//! The schema describes exactly the keys that are read.

mod faults;
mod generator;
mod room;

use sandtable_engine::{Scenario, Source, rule_sets};
use serde_json::{Value, json};

/// Each table of a schema, as its keys and the smallest file that puts a strange key in it.
fn tables(schema: &Value, wrap: &dyn Fn(Value) -> Value, found: &mut Vec<(Vec<String>, Value)>) {
    if schema["x-kind"] == "list" {
        return tables(&schema["items"], &|item| wrap(json!([item])), found);
    }
    let Some(order) = schema["x-order"].as_array() else { return };
    let keys = Vec::from_iter(order.iter().map(|key| key.as_str().unwrap().to_owned()));
    for key in &keys {
        tables(&schema["properties"][key], &|value| wrap(json!({ key: value })), found);
    }
    found.push((keys, wrap(json!({ "strange": true }))));
}

#[test]
fn the_schema_has_the_keys_that_are_read() {
    let schema: Value = serde_json::from_str(&Scenario::schema()).unwrap();
    for rules in rule_sets() {
        let mut found = Vec::new();
        tables(&schema["definitions"][rules], &|file| file, &mut found);
        assert!(found.len() >= 7);
        let bare = format!("rules = '{rules}'\ntable = [12, 12]");
        for (keys, part) in found {
            let mut file: toml::Table = bare.parse().unwrap();
            file.extend(toml::Table::try_from(part).unwrap());
            let text = file.to_string();
            let refusal = |key: &str| {
                let source = Source::new("", &text.replace("strange", key));
                let fault = Scenario::check(&source).err()?;
                let unknown = ["key", "house rule"].map(|what| format!("unknown {what} `{key}`"));
                let mut faults = fault.errors().iter().map(ToString::to_string);
                faults.find(|fault| unknown.iter().any(|words| fault.contains(words)))
            };
            for key in &keys {
                assert_eq!(refusal(key), None, "{rules}");
            }
            // The reader lists its keys, unless they are many.
            let fault = refusal("strange").unwrap_or_else(|| panic!("{rules}: {keys:?}"));
            let listed =
                fault.split_once("Choose from: ").map(|(_, rest)| rest.lines().next().unwrap());
            for key in listed.iter().flat_map(|listed| listed.split(", ")) {
                // These are read only to say that they belong to another rule set.
                let foreign =
                    ["hiding_places", "stands", "figures", "hit_points", "steps", "carries"]
                        .contains(&key);
                assert!(foreign || keys.iter().any(|own| own == key), "{rules}: {key}");
            }
        }
    }
}
