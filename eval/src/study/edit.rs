//! Changing one value of a scenario, by its path.

use sandtable_engine::names;
use toml::Value;

/// Where a value is, in one spelling: keys folded, and items by their numbers from 1.
pub(super) type Place = Vec<String>;

/// Whether they are one place, or one is inside the other.
pub(super) fn overlap(one: &Place, other: &Place) -> bool {
    one.iter().zip(other).all(|(one, other)| one == other)
}

/// Sets the value at a dotted path, and gives each place that it set. An item of a list goes by its
/// `name`, its `type`, its number from 1, or `*` for all. A key that is not there is added, and the
/// scenario's own checks then judge it.
pub(super) fn set(root: &mut Value, path: &str, value: &Value) -> Result<Vec<Place>, String> {
    let (step, rest) = path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)));
    let reached: Vec<(String, &mut Value)> = match root {
        Value::Table(table) => {
            // A second spelling of a key would stand beside the first, and might lose to it.
            let known = table.keys().find(|key| names::fold(key) == names::fold(step));
            let key = known.cloned().unwrap_or_else(|| step.into());
            vec![(names::fold(step), table.entry(key).or_insert_with(|| toml::Table::new().into()))]
        }
        Value::Array(items) => {
            let labels = |(place, item): (usize, &Value)| {
                let named =
                    ["name", "type", "kind"].into_iter().filter_map(|key| item.get(key)?.as_str());
                Vec::from_iter(named.map(String::from).chain([(place + 1).to_string()]))
            };
            let labels: Vec<_> = items.iter().enumerate().map(labels).collect();
            let known = labels.iter().flatten().map(|label| (label, label.clone()));
            let label = (step != "*" || items.is_empty()).then(|| names::find("item", step, known));
            let label = label.transpose().map_err(|unknown| unknown.to_string())?;
            let is_meant = |own: &String| label.as_ref().is_none_or(|label| label == own);
            let meant =
                (1_u32..).zip(items).zip(labels).filter(|(_, own)| own.iter().any(is_meant));
            meant.map(|((number, item), _)| (number.to_string(), item)).collect()
        }
        _ => return Err(format!("there is a single value before `{step}`")),
    };
    let mut places = Vec::new();
    for (name, next) in reached {
        let inside = match rest {
            Some(rest) => set(next, rest, value)?,
            None => {
                next.clone_from(value);
                vec![Place::new()]
            }
        };
        places.extend(inside.into_iter().map(|inside| [vec![name.clone()], inside].concat()));
    }
    Ok(places)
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
