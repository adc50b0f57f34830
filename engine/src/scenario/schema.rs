//! The JSON Schema of scenario files. `x-kind` and `x-order` tell the editor how to lay out a form.

use super::{Form, Key, Kind};
use crate::DoctrineSettings;
use crate::tables::Defaults;
use crate::terrain::TerrainKind;
use serde_json::{Map, Value, json};

/// The schema for these rule sets. Each has a definition under its name.
pub(crate) fn schema(forms: &[(&'static str, Form)]) -> Value {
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
        "numbers": { "type": "object", "additionalProperties": shared("number") },
        "row": { "anyOf": [shared("numbers"), { "type": "array", "items": shared("number") }] },
        "terms": { "type": "object", "properties": terms },
        "weights": { "type": "object", "properties": roles },
        // Names are read in any letter case and with any separator. Only the plainest can be listed.
        "respelt": { "type": "string", "pattern": "[A-Z_\\s]" },
    });
    let mut cases = Vec::new();
    for (rules, form) in forms {
        definitions[rules] = table(&form.keys(rules));
        let is = json!({ "properties": { "rules": { "const": rules } }, "required": ["rules"] });
        cases.push(json!({ "if": is, "then": shared(rules) }));
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Sandtable scenario",
        "description": "Format 1. `sandtable check` finds the faults that a schema cannot.",
        "type": "object",
        "required": ["format", "rules"],
        "properties": { "rules": of(&Kind::Choice(forms.iter().map(|form| form.0).collect())) },
        "allOf": cases,
        "definitions": definitions,
    })
}

fn shared(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn of(kind: &Kind) -> Value {
    let like = |name| json!({ "allOf": [shared(name)] });
    let text = json!({ "type": "string" });
    let (name, mut schema) = match kind {
        Kind::Text => ("text", text),
        Kind::Prose => ("prose", text),
        Kind::Side => ("side", text),
        Kind::Number => ("number", like("number")),
        Kind::Length => ("length", like("number")),
        Kind::Flag(default) => ("flag", json!({ "type": "boolean", "default": default })),
        Kind::Point => ("point", like("point")),
        Kind::Area => ("area", json!({ "allOf": [shared("points")], "maxItems": 2 })),
        Kind::Points => ("points", like("points")),
        Kind::Bearing => ("bearing", json!({ "type": ["number", "string"] })),
        Kind::Choice(names) => {
            ("choice", json!({ "anyOf": [{ "enum": names }, shared("respelt")] }))
        }
        Kind::Ground => {
            let names = Vec::from_iter(TerrainKind::all().map(TerrainKind::name));
            let all = TerrainKind::NAMES[1..].iter();
            let aliases =
                Vec::from_iter(all.map(|(name, _)| name).filter(|name| !names.contains(name)));
            (
                "choice",
                json!({ "anyOf": [{ "enum": names }, { "enum": aliases }, shared("respelt")] }),
            )
        }
        Kind::Type(names) => ("type", json!({ "anyOf": [{ "enum": names }, text] })),
        Kind::Numbers => ("numbers", like("numbers")),
        Kind::Tables(defaults) => ("tables", tables(*defaults)),
        Kind::Weights => ("weights", like("weights")),
        Kind::List(item) => ("list", json!({ "type": "array", "items": of(item) })),
        Kind::Table(keys) => ("table", table(keys)),
    };
    schema["x-kind"] = name.into();
    schema
}

fn table(keys: &[Key]) -> Value {
    let described = |key: &Key| {
        let mut schema = of(&key.kind);
        schema["description"] = key.about.into();
        (key.name.to_owned(), schema)
    };
    json!({
        "type": "object",
        "properties": Map::from_iter(keys.iter().map(described)),
        "required": Vec::from_iter(keys.iter().filter(|key| key.required).map(|key| key.name)),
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
