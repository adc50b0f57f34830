//! Changes to one value of a TOML file, which leave its comments and layout alone.

use serde::Deserialize;
use serde_json::Value as Json;
use toml_edit::{Array, DocumentMut, InlineTable, Item, RawString, Table, Value};

/// No value of a scenario lies deeper.
const LONGEST_PATH: usize = 8;

#[derive(Deserialize)]
#[serde(untagged)]
enum Step {
    /// Any beyond the end of a list adds to it.
    Index(usize),
    Key(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Edit {
    path: Vec<Step>,
    /// `null` removes what is there.
    value: Json,
}

impl Edit {
    /// Fails if the file has something else where the path needs a table or a list.
    pub(super) fn apply(&self, file: &mut DocumentMut) -> Option<()> {
        let fits = self.path.len() <= LONGEST_PATH;
        fits.then(|| set(file.as_item_mut(), &self.path, toml(&self.value), true))?
    }
}

fn toml(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or(number.as_f64()?.into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().filter_map(toml).collect(),
        Json::Object(entries) => {
            let mut entries =
                Vec::from_iter(entries.iter().filter_map(|(key, value)| Some((key, toml(value)?))));
            entries.sort_by_key(|(key, _)| !["kind", "type", "name"].contains(&key.as_str()));
            entries.into_iter().collect()
        }
    })
}

fn set(item: &mut Item, path: &[Step], new: Option<Value>, top: bool) -> Option<()> {
    let (step, rest) = path.split_first()?;
    let there = match step {
        Step::Key(key) => item.as_table_like()?.contains_key(key),
        Step::Index(index) => item.get(*index).is_some(),
    };
    match (step, rest.first()) {
        _ if !there && new.is_none() => return Some(()),
        (Step::Key(key), Some(next)) => {
            let empty = match next {
                Step::Index(_) => Item::Value(Array::new().into()),
                Step::Key(_) if top => Item::Table(Table::new()),
                Step::Key(_) => Item::Value(InlineTable::new().into()),
            };
            set(item.as_table_like_mut()?.entry(key).or_insert(empty), rest, new, false)?;
        }
        (Step::Index(index), Some(_)) => set(item.get_mut(*index)?, rest, new, false)?,
        (Step::Key(key), None) => {
            let table = item.as_table_like_mut()?;
            match (table.get_mut(key), new) {
                (Some(Item::Value(old)), Some(new)) => replace(old, new),
                (_, Some(new)) => drop(table.insert(key, Item::Value(new))),
                (_, None) => drop(table.remove(key)),
            }
        }
        (Step::Index(index), None) => set_item(item, there.then_some(*index), new)?,
    }
    // A key that comes or goes leaves the spaces between braces uneven.
    if let Some(table) =
        item.as_inline_table_mut().filter(|table| !table.to_string().trim().contains('\n'))
    {
        table.fmt();
    }
    Some(())
}

fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// With no `index`, the item is added.
fn set_item(list: &mut Item, index: Option<usize>, new: Option<Value>) -> Option<()> {
    if let Some(tables) = list.as_array_of_tables_mut() {
        match (index, new) {
            (Some(index), None) => drop(tables.remove(index)),
            (Some(index), Some(Value::InlineTable(new))) => {
                *tables.get_mut(index)? = new.into_table()
            }
            (None, Some(Value::InlineTable(new))) => tables.push(new.into_table()),
            _ => return None,
        }
        // A list of no tables could not be written at all.
        if tables.is_empty() {
            *list = Item::Value(Array::new().into());
        }
        return Some(());
    }
    let list = list.as_array_mut()?;
    let text =
        |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    match (index, new) {
        (Some(index), Some(new)) => replace(list.get_mut(index)?, new),
        (Some(index), None) => {
            // What stands before an item may be the comment on the line above.
            let kept = text(list.remove(index).decor().prefix()).trim_end().to_owned();
            match list.get_mut(index) {
                _ if kept.is_empty() => {}
                Some(next) => {
                    let own = text(next.decor().prefix());
                    next.decor_mut().set_prefix(on_new_line(&kept, &own));
                }
                None => list.set_trailing(on_new_line(&kept, &text(Some(list.trailing())))),
            }
        }
        (None, Some(new)) if new.is_inline_table() => {
            let comment = text(Some(list.trailing()));
            list.push_formatted(new.decorated(on_new_line(comment.trim_end(), "  "), ""));
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
        (None, new) => list.extend(new),
    }
    Some(())
}

fn on_new_line(first: &str, second: &str) -> String {
    format!("{first}\n{}", second.strip_prefix('\n').unwrap_or(second))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    const FILE: &str = "# Mine\nturns = 6 # short\nterrain = [\n  { kind = 'hill', radius = '15 cm' }, # the kop\n  { kind = 'woods' },\n]\n\n[[sides]]\nname = 'A'\n";

    fn edited(path: Json, value: Json) -> Option<String> {
        let mut file: DocumentMut = FILE.parse().unwrap();
        let edit: Edit = serde_json::from_value(json!({ "path": path, "value": value })).unwrap();
        edit.apply(&mut file).map(|()| file.to_string())
    }

    #[test]
    fn an_edit_changes_its_own_value_and_no_other_byte() {
        let cases = [
            (json!(["turns"]), json!(8), "turns = 6", "turns = 8"),
            (json!(["terrain", 0, "at"]), json!([1, 2.5]), "cm' }", "cm', at = [1, 2.5] }"),
            (json!(["terrain", 0, "radius"]), json!(null), ", radius = '15 cm'", ""),
            (json!(["terrain", 1]), json!(null), "  { kind = 'woods' },\n", ""),
            (
                json!(["terrain", 9]),
                json!({ "kind": "road" }),
                "},\n]",
                "},\n  { kind = \"road\" },\n]",
            ),
            (json!(["sides", 0, "name"]), json!("B"), "'A'", "\"B\""),
            (json!(["options", "mud"]), json!(true), "'A'\n", "'A'\n\n[options]\nmud = true\n"),
            (json!(["options", "mud"]), json!(null), "", ""),
        ];
        for (path, value, old, new) in cases {
            assert_eq!(edited(path, value).unwrap(), FILE.replacen(old, new, 1));
        }
    }

    #[test]
    fn a_path_through_the_wrong_kind_of_value_is_refused() {
        for path in [json!([]), json!(["turns", "x"]), json!(["terrain", 7, "kind"]), json!([0])] {
            assert_eq!(edited(path, json!(1)), None);
        }
    }
}
