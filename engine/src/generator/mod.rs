//! Generated battles: a mission, a table and two armies, all from one seed.
//!
//! The result is the text of a scenario file, so a generated battle is checked, saved and edited
//! like any other. The first side always holds the south. A rule set supplies only an
//! `armies.toml`, and this is a whole one:
//!
//! ```toml
//! budget = [40, 80]
//!
//! [troops.foot]
//! units = [{ type = "pikes", cost = 10 }, { type = "muskets", cost = 12 }]
//!
//! [[campaigns]]
//! sides = [{ name = "King", troops = ["foot"] }, { name = "Parliament", troops = ["foot"] }]
//! ```
//!
//! `armies.rs` describes the other keys.

mod armies;
mod army;
mod country;
mod layout;
mod missions;
mod muster;

pub use muster::Army;
pub(crate) use muster::{armies, muster};

use crate::Rng;
use armies::Armies;
use army::Levy;
use layout::{Layout, inline, list};
use serde::Deserialize;
use std::ops::Range;
use toml::Value;
use toml::de::ValueDeserializer;

/// The most turns that a scenario may have.
const MOST_TURNS: i32 = 200;

/// What is wrong with some armies, if anything, and where if that is one place.
pub(crate) fn fault_in(armies: ValueDeserializer) -> Option<(String, Option<Range<usize>>)> {
    match Armies::deserialize(armies) {
        Ok(armies) => armies.completed().err().map(|fault| (fault.to_string(), None)),
        Err(fault) => Some((fault.message().into(), fault.span())),
    }
}

/// The TOML of the battle `random:RULES:SEED`, given what a scenario calls the rule set, its name and
/// its armies.
///
/// # Panics
///
/// If `armies` is faulty, as those of no built-in rule set or sound book are. The message says how.
pub(crate) fn battle([rules, name]: [&str; 2], armies: &str, seed: u64) -> String {
    let armies = Armies::read(armies).unwrap_or_else(|fault| panic!("{fault}"));
    let mut rng = Rng::new(seed);
    let campaign = rng.weighted(&armies.campaigns, |campaign| campaign.share);
    let (&mission, terms) = *rng.pick(&Vec::from_iter(&armies.missions));
    let mut sides = campaign.sides.each_ref();
    if campaign.either_way && rng.one_in(2) {
        sides.reverse();
    }
    let names = sides.map(|side| &*side.name);

    let mut layout = Layout::new(rng, &armies.table);
    let orders = mission.lay_out(&mut layout, &armies, terms, names);
    country::fill(&mut layout, &armies.table, campaign.country.as_ref());

    let budget = layout.rng.between(armies.budget[0], armies.budget[1]);
    let (mut forces, mut hiding_places, mut units) = (String::new(), Vec::new(), 0);
    for (index, side) in sides.into_iter().enumerate() {
        let (name, (near, far)) = (&side.name, orders.zones[index]);
        let lairs = layout.lairs_of(index);
        let (army, _) = Levy {
            troops: Vec::from_iter(side.troops.iter().map(|name| &armies.troops[name])),
            mission,
            role: orders.roles[index],
            // With twice as many places as units, the enemy cannot tell which are used.
            most_hidden: lairs.len() / 2,
            front: layout.band(if index == 0 { (far, far + 6) } else { (near - 6, near) }),
        }
        .raise(budget * terms.odds[index] / 100, &mut layout.rng);
        if army.iter().any(|unit| unit.contains_key("may_hide")) {
            hiding_places.extend((1..).zip(lairs).map(|(number, lair)| lair.written(name, number)));
        }
        units += army.len();
        forces += &format!(
            "\n[[sides]]\nname = {}\nzone = {}\nfacing = {:?}\n{}",
            Value::from(&**name),
            layout.band((near, far)),
            ["north", "south"][index],
            list("units", &Vec::from_iter(army.iter().map(inline))),
        );
    }

    let (mut turns, mut options) = (terms.turns.unwrap_or(orders.turns), toml::Table::new());
    for variant in armies.variants.iter().filter(|variant| layout.rng.one_in(variant.one_in)) {
        options.extend(variant.options.clone());
        if let Some(each) = variant.turns_for_each_unit {
            turns = (f64::from(turns) * each * units as f64) as i32;
        }
    }
    let options = match options.is_empty() {
        true => String::new(),
        false => format!("options = {{ {} }}\n", inline(&options)),
    };
    format!(
        "format = 1\nrules = {}\nname = \"random:{name}:{seed}\"\ntitle = {}\n\
         briefing = {}\nturns = {}\ntable = [{}, {}]\n{options}{}{}{}{forces}",
        Value::from(rules),
        Value::from(orders.title),
        Value::from(orders.briefing),
        turns.clamp(1, MOST_TURNS),
        layout.width,
        layout.depth,
        list("terrain", &layout.terrain),
        list("objectives", &layout.objectives),
        list("hiding_places", &hiding_places),
    )
}
