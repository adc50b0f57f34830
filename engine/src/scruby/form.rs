//! These rules' part of a scenario file, described.

use super::chart::{self, Remainders};
use super::troops::Troop;
use super::{Formation, Scruby};
use crate::geometry::Point;
use crate::scenario::{Authored, Form, Kind, key};
use crate::{Hiding, UnitId};

impl Authored for Scruby {
    fn form() -> Option<Form> {
        let mut formations = Vec::from_iter(
            Troop::ALL.iter().flat_map(|(_, troop)| Formation::named(troop.formations())),
        );
        formations.sort_by_key(|&(name, _)| name);
        formations.dedup();
        Some(Form {
            hiding: Hiding::NAMES.map(|(name, _)| name).into(),
            types: Troop::ALL.map(|(name, _)| name).into(),
            stores: &[],
            options: vec![key(
                "remainders",
                Kind::choice(Remainders::NAMES),
                "What becomes of points too few for a kill (rule 7).",
            )],
            unit: vec![
                key("stands", Kind::Number, "8, or one gun, unless given."),
                key("formation", Kind::choice(formations), "How it begins."),
                key("at", Kind::Point, "A fixed place, rather than one that the player chooses."),
                key("facing", Kind::Bearing, "A compass point, or degrees from north."),
                key("points", Kind::Number, "What the enemy earns for each stand lost."),
                key("may_hide", Kind::Flag(false), "Spearmen may use a hiding place."),
                key("fixed", Kind::Flag(false), "A gun cannot move."),
            ],
            defaults: chart::DEFAULTS,
        })
    }

    fn admits(&self, unit: UnitId, at: Point) -> bool {
        self.fare(unit).admits(at)
    }
}
