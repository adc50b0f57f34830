//! The schema describes exactly the keys that are read, and generated battles pass `check`.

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
        for (keys, mut file) in found {
            (file["format"], file["rules"]) = (json!(1), json!(rules));
            let text = toml::to_string(&file).unwrap();
            let fault =
                |text: &str| Scenario::parse(&Source::new("", text)).err().unwrap().to_string();
            for key in keys.iter().filter(|key| !["format", "rules"].contains(&key.as_str())) {
                assert!(
                    !fault(&text.replace("strange", key)).contains("unknown key"),
                    "{rules}: {key}"
                );
            }
            // The reader lists its keys, unless they are many.
            let fault = fault(&text);
            assert!(fault.contains("unknown key `strange`"), "{fault}");
            let listed =
                fault.split_once("Choose from: ").map(|(_, rest)| rest.lines().next().unwrap());
            for key in listed.iter().flat_map(|listed| listed.split(", ")) {
                // These are read only to say that they belong to another rule set.
                let foreign = ["hiding_places", "held_by"].contains(&key);
                assert!(foreign || keys.iter().any(|own| own == key), "{rules}: {key}");
            }
        }
    }
}

#[test]
fn generated_battles_have_no_faults() {
    for rules in rule_sets() {
        for seed in 1..=15 {
            let source = Scenario::toml_of(&format!("random:{rules}:{seed}"), None).unwrap();
            assert_eq!(Scenario::check(&source).err().map(|faults| faults.to_string()), None);
        }
    }
}
