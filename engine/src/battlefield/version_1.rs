//! States that were stored in version 1 of the record format, when each rule set had a layout of its own.
//! Nothing past this file knows of them.

use super::{Battle, Parts};
use crate::UnitId;
use crate::bits::set_bits;
use serde_json::{Map, Value, json};

type Fields = Map<String, Value>;

fn rename(fields: &mut Fields, old: &str, new: &str) {
    if let Some(value) = fields.remove(old) {
        fields.insert(new.into(), value);
    }
}

fn objects<'a>(state: &'a mut Fields, key: &str) -> impl Iterator<Item = &'a mut Fields> + use<'a> {
    state
        .get_mut(key)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter_map(Value::as_object_mut)
}

/// The same state as version 2 holds it, given the game at its start. What is damaged is left so, for
/// the reader to refuse.
pub(super) fn upgrade<R: Parts>(start: &Battle<R>, state: Value) -> Value {
    let Value::Object(mut state) = state else { return state };
    for key in ["turn", "points"] {
        let value =
            state.get_mut("play").and_then(Value::as_object_mut).and_then(|play| play.remove(key));
        state.extend(value.map(|value| (key.to_owned(), value)));
    }
    rename(&mut state, "bodies", "units");
    state.entry("contacts").or_insert(json!([]));
    objects(&mut state, "contacts").for_each(|contact| rename(contact, "palisade", "across"));
    let chargers = Vec::from_iter(
        objects(&mut state, "contacts").filter_map(|contact| contact.get("attacker").cloned()),
    );
    let (suspect, phase) = (state.get("suspect").cloned(), state.get("phase").cloned());
    // Under revision 1 of Tafelblitz, opportunity fire cost a unit its move too.
    let moving = state
        .get("side")
        .filter(|_| phase.is_some_and(|phase| phase == "air" || phase == "movement"))
        .cloned();
    for (id, unit) in start.ids().zip(objects(&mut state, "units")) {
        if moving == Some(json!(start.side(id))) {
            unit.insert("spent".into(), false.into());
        }
        // Revision 1 of Scruby's game did not mark its chargers.
        if unit.contains_key("stands")
            && chargers.contains(&json!(id))
            && unit.get("locked") == Some(&json!(false))
        {
            unit.insert("charged".into(), true.into());
        }
        lay_out(start, id, unit);
        gather_secret(start, id, unit, suspect.as_ref());
    }
    state.into()
}

/// Gives a unit the fields that all have.
fn lay_out<R: Parts>(start: &Battle<R>, id: UnitId, unit: &mut Fields) {
    if unit.contains_key("fit") {
        rename(unit, "locked", "engaged");
    }
    [("stands", "strength"), ("fit", "strength"), ("boat", "lift")]
        .into_iter()
        .for_each(|(old, new)| rename(unit, old, new));
    if let Some((centre, facing)) = unit.remove("at").zip(unit.remove("facing")) {
        let mut footprint = json!(start.state[id].footprint);
        (footprint["centre"], footprint["facing"]) = (centre, facing);
        let strength = u8::from(unit.get("presence").is_some_and(|presence| presence != "absent"));
        let formation = json!(start.state[id].formation);
        unit.extend([
            ("footprint".into(), footprint),
            ("strength".into(), strength.into()),
            ("formation".into(), formation),
        ]);
    }
}

/// Searches of a whole zone are forgotten: they are only a guide to samples, and the sites have moved.
fn gather_secret<R: Parts>(
    start: &Battle<R>,
    id: UnitId,
    unit: &mut Fields,
    suspect: Option<&Value>,
) {
    let taken =
        ["place", "sites", "crept", "trail"].map(|key| Some((key.to_owned(), unit.remove(key)?)));
    if unit.get("presence").is_none_or(|presence| presence != "hidden") {
        return;
    }
    let (mut secret, sites) = (Fields::from_iter(taken.into_iter().flatten()), &start.fixed.sites);
    let places = set_bits(sites.places[start.side(id)]);
    let possible = match suspect.and_then(Value::as_array) {
        Some(suspect) => {
            Vec::from_iter(places.clone().filter(|&place| suspect.contains(&place.into())))
        }
        None => set_bits(if secret.contains_key("trail") { 0 } else { sites.every(id) }).collect(),
    };
    secret.entry("sites").or_insert(possible.into());
    if secret.get("crept") == Some(&json!(false)) {
        let centre = unit.get("footprint").map(|footprint| &footprint["centre"]);
        let place = places.into_iter().find(|&place| centre == Some(&json!(sites.point(place))));
        secret.insert("place".into(), json!(place));
    }
    unit.insert("secret".into(), secret.into());
}
