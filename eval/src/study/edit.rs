//! Changing one value of a scenario, by its path.

use sandtable_engine::names;
use toml::Value;

/// Sets the value at a dotted path. An item of a list goes by its `name`, its `type`, its number from
/// 1, or `*` for all. A key that is not there is added, and the scenario's own checks then judge it.
pub(super) fn set(root: &mut Value, path: &str, value: &Value) -> Result<(), String> {
    let (step, rest) = path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)));
    let go = |next: &mut Value| match rest {
        Some(rest) => set(next, rest, value),
        None => {
            next.clone_from(value);
            Ok(())
        }
    };
    match root {
        Value::Table(table) => go(table.entry(step).or_insert_with(|| toml::Table::new().into())),
        Value::Array(items) if step == "*" => items.iter_mut().try_for_each(go),
        Value::Array(items) => {
            let labels = |(place, item): (usize, &Value)| {
                let named =
                    ["name", "type", "kind"].into_iter().filter_map(|key| item.get(key)?.as_str());
                Vec::from_iter(named.map(String::from).chain([(place + 1).to_string()]))
            };
            let labels: Vec<_> = items.iter().enumerate().map(labels).collect();
            let known = labels.iter().flatten().map(|label| (label, label));
            let label = names::find("item", step, known).map_err(|unknown| unknown.to_string())?;
            items
                .iter_mut()
                .zip(&labels)
                .filter(|(_, labels)| labels.contains(label))
                .try_for_each(|(item, _)| go(item))
        }
        _ => Err(format!("there is a single value before `{step}`")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_reaches_items_by_name_type_or_number() {
        let file = |text: &str| Value::Table(text.parse().unwrap());
        let mut scenario = file(
            "units = [{ name = 'A Company', type = 'foot' }, { type = 'foot' }, { type = 'gun' }]",
        );
        for (path, value) in
            [("units.foot.a", 1), ("units.a company.b", 2), ("units.3.c", 3), ("new.key", 4)]
        {
            set(&mut scenario, path, &value.into()).unwrap();
        }
        let units = "[{ name = 'A Company', type = 'foot', a = 1, b = 2 }, { type = 'foot', a = 1 }, { type = 'gun', c = 3 }]";
        assert_eq!(scenario, file(&format!("new = {{ key = 4 }}\nunits = {units}")));
        assert!(set(&mut scenario, "units.fot.a", &1.into()).unwrap_err().contains("`foot`"));
    }
}
