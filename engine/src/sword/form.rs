//! These rules' part of a scenario file, described.

use super::chart;
use super::house::House;
use super::parts::{Sword, SwordRules};
use super::troops::Troop;
use crate::UnitId;
use crate::battlefield::{Formation, Parts};
use crate::geometry::Point;
use crate::scenario::{Authored, Form, Key, Kind, key};

impl Authored for Sword {
    fn form() -> Option<Form> {
        Some(Form {
            hiding: vec!["ambush"],
            types: Troop::named().map(|(name, _)| name).collect(),
            stores: &[],
            options: options(),
            unit: unit(),
            defaults: chart::DEFAULTS,
        })
    }

    fn admits(&self, unit: UnitId, at: Point) -> bool {
        // A river's bank bears neither a boat nor a man, but those who have a boat can land.
        let afloat = self.troop(unit).is_boat() && !self.fare(unit).admits(at);
        let wet = || self.fixed.board.terrain.at(at) == crate::terrain::TerrainKind::River;
        if afloat { wet() } else { self.fare(unit).admits(at) }
    }
}

fn options() -> Vec<Key> {
    let switches = House::ABOUT.iter().map(|&(name, about)| key(name, Kind::Flag(true), about));
    let woodlot = vec![
        key("at", Kind::Point, "Where it is.").required(),
        key("logs", Kind::Number, "12 unless given."),
    ];
    let rescue = vec![
        key("station", Kind::Point, "Where the hunters wait.").required(),
        key("radius", Kind::Length, "The station's size: 2 unless given."),
        key("landing", Kind::Point, "Where they must take ship.").required(),
    ];
    vec![
        key(
            "turnless",
            Kind::Flag(false),
            "Play by single cards, which `turns` then counts (rule 34).",
        ),
        key("spears", Kind::Flag(false), "All spearmen may throw (rule 41)."),
        key("few_volleys", Kind::Flag(false), "Every unit's ammunition is counted (rule 42)."),
        key(
            "figure_scale",
            Kind::Choice(vec!["25mm", "15mm"]),
            "The size of the figures (rule 19).",
        ),
        key("woodlot", Kind::Table(woodlot), "Fuel for a launch (rule 46)."),
        key(
            "rescue",
            Kind::Table(rescue),
            "A rescue. One side needs hunters, a launch and sailors (rule 39).",
        ),
        key(
            "house_rules",
            Kind::Table(switches.collect()),
            "The Landwehr rules. Each is true unless given.",
        ),
    ]
}

fn unit() -> Vec<Key> {
    use Kind::*;
    vec![
        key("figures", Number, "Up to 60."),
        key("leaders", Number, "How many of its figures lead it: up to 2."),
        key("key_figures", Text.list(), "A name for each key figure."),
        key("formation", Kind::choice(Formation::named(SwordRules::FORMATIONS)), "How it begins."),
        key("at", Point, "A fixed place. A boat must have one."),
        key("facing", Bearing, "A compass point, or degrees from north."),
        key("aboard", Text, "The name of the boat that it begins in."),
        key("may_hide", Flag(false), "It may set up in a hiding place."),
        key("points", Number, "What each of its figures pays the enemy."),
        key("command", Text, "The name of its command."),
        key("commander", Flag(false), "The army's commander is with it."),
        key("white_shields", Flag(false), "Zulu veterans (rule 30)."),
        key("throwing_spears", Flag(false), "Zulus with spears to throw (rule 29)."),
        key("marksmen", Flag(false), "For one Arab unit (rule 33)."),
        key("animals", Number, "The size of a pack train: 6 unless given."),
        key("with", Text, "The name of the unit on whose card a nurse moves."),
        key("canoes", Number, "How many keep together, from 1 to 4."),
        key("logs", Number, "A launch's fuel."),
        key("bearers", Number, "For the hunters of a rescue: up to 16."),
        key("loads", Choice(vec!["tree", "tusks", "bundle"]).list(), "What the bearers carry."),
    ]
}
