//! The JSON Schema of scenario files. `x-kind` and `x-order` tell the editor how to lay out a form,
//! and `x-armies` what a new battle begins with.

use super::defaults::Defaults;
use super::keys::{Key, Keys, Kind, Takes};
use crate::DoctrineSettings;
use crate::plan::ConditionKeys;
use serde_json::{Map, Value, json};

/// The schema for these rule sets, each with its name, its keys and the text of one of its scenarios.
/// Each has a definition under its name.
pub(crate) fn schema(forms: &[(&str, Vec<Key>, String)]) -> Value {
    let number = json!({ "type": ["number", "string"], "pattern": "^\\s*[-+]?[0-9.]" });
    let point = json!({ "type": "array", "items": shared("number"), "minItems": 2, "maxItems": 2 });
    let terms =
        Map::from_iter(DoctrineSettings::TERMS.iter().map(|&term| (term.into(), shared("number"))));
    let roles =
        Map::from_iter(DoctrineSettings::ROLES.iter().map(|&role| (role.into(), shared("terms"))));
    let mut definitions = json!({
        "number": number,
        "point": point,
        "points": { "type": "array", "items": shared("point"), "minItems": 2, "maxItems": 100 },
        "condition": table(&Keys::listed::<ConditionKeys>()),
        "numbers": { "type": "object", "additionalProperties": shared("number") },
        "row": { "anyOf": [shared("numbers"), { "type": "array", "items": shared("number") }] },
        "terms": { "type": "object", "properties": terms },
        "weights": { "type": "object", "properties": roles },
        // Names are read in any letter case and with any separator. Only the plainest can be listed.
        "respelt": { "type": "string", "pattern": "[A-Z_\\s]" },
    });
    let mut cases = Vec::new();
    for (rules, keys, example) in forms {
        definitions[rules] = table(keys);
        definitions[rules]["x-armies"] = armies(example).into();
        // The editor has no form for these, so they are not in the order of its keys.
        definitions[rules]["properties"]["book"] = json!({ "type": "object" });
        definitions[rules]["properties"]["books"] = json!({ "type": "object" });
        let is = json!({ "properties": { "rules": { "const": rules } }, "required": ["rules"] });
        cases.push(
            json!({ "if": is, "then": shared(&rules.replace('~', "~0").replace('/', "~1")) }),
        );
    }
    let mut rules = choice(&Vec::from_iter(forms.iter().map(|form| form.0)), &[]);
    let path = json!({ "type": "string", "pattern": "\\.toml$" });
    rules["anyOf"].as_array_mut().into_iter().for_each(|ways| ways.push(path.clone()));
    rules["x-kind"] = "choice".into();
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Sandtable scenario",
        "description": "Format 1. `sandtable check` finds the faults that a schema cannot.",
        "type": "object",
        "required": ["format", "rules"],
        "properties": { "rules": rules },
        "allOf": cases,
        "definitions": definitions,
    })
}

/// The name of each side of a scenario, and the type of its first unit.
fn armies(scenario: &str) -> Vec<Value> {
    let file: Value = toml::from_str(scenario).unwrap_or_default();
    let sides = file["sides"].as_array().into_iter().flatten();
    sides.map(|side| json!({ "name": side["name"], "type": side["units"][0]["type"] })).collect()
}

fn shared(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn choice(names: &[&str], others: &[&str]) -> Value {
    let lists = [names, others].into_iter().filter(|names| !names.is_empty());
    let lists = lists.map(|names| json!({ "enum": names }));
    json!({ "anyOf": Vec::from_iter(lists.chain([shared("respelt")])) })
}

fn of(takes: &Takes) -> Value {
    let like = |name| json!({ "allOf": [shared(name)] });
    let text = json!({ "type": "string" });
    let (name, mut schema) = match &takes.kind {
        Kind::Text => ("text", text),
        Kind::Prose => ("prose", text),
        Kind::Side => ("side", text),
        Kind::Unit => ("unit", text),
        Kind::Event => ("event", text),
        Kind::Place => ("place", json!({ "anyOf": [text, shared("point"), shared("points")] })),
        Kind::Condition => ("condition", like("condition")),
        Kind::OneOrMore(item) => {
            let list = json!({ "type": "array", "items": of(item) });
            ("one-or-more", json!({ "anyOf": [list, of(item)] }))
        }
        Kind::Number => ("number", like("number")),
        Kind::Length => ("length", like("number")),
        Kind::Flag => ("flag", json!({ "type": "boolean" })),
        Kind::Point => ("point", like("point")),
        Kind::Area => ("area", json!({ "allOf": [shared("points")], "maxItems": 2 })),
        Kind::Points => ("points", like("points")),
        Kind::Bearing => ("bearing", json!({ "type": ["number", "string"] })),
        Kind::Choice(names, others) => ("choice", choice(names, others)),
        Kind::Type(names) => ("type", json!({ "anyOf": [{ "enum": names }, text] })),
        Kind::Numbers => ("numbers", like("numbers")),
        Kind::Tables(defaults) => ("tables", tables(*defaults)),
        Kind::Weights => ("weights", like("weights")),
        Kind::List(item) => ("list", json!({ "type": "array", "items": of(item) })),
        Kind::Table(keys) => ("table", table(keys)),
    };
    schema["x-kind"] = name.into();
    if let Some([least, most]) = takes.range {
        (schema["minimum"], schema["maximum"]) = (least.into(), most.into());
    }
    if let Some(default) = &takes.default {
        schema["default"] = default.clone();
    }
    schema
}

fn table(keys: &[Key]) -> Value {
    let described = |key: &Key| {
        let mut schema = of(&key.takes);
        schema["description"] = key.help().into();
        (key.name.to_owned(), schema)
    };
    let required = keys.iter().filter(|key| key.takes.required);
    json!({
        "type": "object",
        "properties": Map::from_iter(keys.iter().map(described)),
        "required": Vec::from_iter(required.map(|key| key.name)),
        "additionalProperties": false,
        "x-order": Vec::from_iter(keys.iter().map(|key| key.name)),
    })
}

fn tables(defaults: Defaults) -> Value {
    let tables = defaults.values().unwrap_or_default().into_iter().map(|(name, numbers)| {
        let columns = defaults.columns_of(&numbers);
        (name, json!({ "allOf": [shared("row")], "default": numbers, "x-order": columns }))
    });
    json!({ "type": "object", "properties": Map::from_iter(tables), "additionalProperties": shared("row") })
}
