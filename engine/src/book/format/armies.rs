//! `[armies]`: what generated battles are made of. A book without it has two like armies of all its types.

use super::chart::Chart;
use super::troops::Muster;
use crate::scenario::Field;
use crate::{Arm, generator};
use serde::Deserialize;
use toml::de::{DeValue, ValueDeserializer};

/// The units of an army that a book has not described.
const USUAL_UNITS: [i32; 2] = [5, 8];

/// The armies, as the generator takes them.
pub(super) fn read(field: &Field, muster: &Muster, chart: &Chart) -> String {
    let Some(toml) = field.toml() else { return usual(muster, chart) };
    let value =
        || ValueDeserializer::from(toml::Spanned::<DeValue>::new(field.span(), toml.clone()));
    match generator::fault_in(value()) {
        Some((fault, Some(span))) => field.item(span).fault(fault),
        Some((fault, None)) => field.fault(format_args!("in `[armies]`: {fault}")),
        None => {}
    }
    toml::Table::deserialize(value()).unwrap_or_default().to_string()
}

fn usual(muster: &Muster, chart: &Chart) -> String {
    let worth = |(troop, kind): (&super::Troop, &super::Kind)| {
        i32::from(troop.size) * i32::from(kind.points.max(1))
    };
    let all = Vec::from_iter(muster.troops.iter().zip(&chart.kinds).map(|it| (it.0, worth(it))));
    let fighters = Vec::from_iter(all.iter().filter(|(troop, _)| troop.arm != Arm::Carrier));
    let bought = if fighters.is_empty() { all.iter().collect() } else { fighters };
    let mean = (bought.iter().map(|it| it.1).sum::<i32>() / bought.len() as i32).max(1);
    // Costs are scaled so that the usual unit costs 20, and kept near enough to that for the zones to hold them.
    let offer = |&&(troop, worth): &&(&super::Troop, i32)| {
        format!("{{ type = '{}', cost = {} }}", troop.name, (20 * worth / mean).clamp(12, 60))
    };
    let ([least, most], stakes) = (USUAL_UNITS.map(|units| 20 * units), (3 * mean).clamp(4, 2000));
    format!(
        "budget = [{least}, {most}]\nstakes = {stakes}\n\
         missions = {{ meeting = {{}}, wells = {{}}, position = {{ odds = [90, 110] }} }}\n\
         table = {{ width = [60, 72], depth = [48, 54], pieces = [6, 12] }}\n\
         troops.all = {{ least = 2, units = [{}] }}\n\
         campaigns = [{{ sides = [{{ name = \"South\", troops = [\"all\"] }}, {{ name = \"North\", troops = [\"all\"] }}] }}]\n",
        Vec::from_iter(bought.iter().map(offer)).join(", ")
    )
}
