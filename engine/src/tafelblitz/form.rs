//! These rules' part of a scenario file, described.

use super::types::{GROUPS, Shell, troop_types};
use super::{Tafelblitz, chart};
use crate::UnitId;
use crate::geometry::{Area, Point};
use crate::scenario::{Authored, Form, Kind, key};

impl Authored for Tafelblitz {
    fn form() -> Option<Form> {
        let types = Vec::from_iter(troop_types().map(|(name, _)| name));
        let admitted = Kind::Type([&GROUPS[..], &types].concat()).list();
        Some(Form {
            hiding: Vec::new(),
            stores: &["aircraft", "minefield"],
            options: vec![
                key("first", Kind::Side, "Who moves first: the Soviet side unless given (rule 2)."),
                key("mud", Kind::Flag(false), "All the ground is mud (rule 26)."),
                key("time_limit", Kind::Flag(false), "The optional time limit (rule 12)."),
                key("millimetres", Kind::Flag(false), "Show a millimetre for each inch (rule 31)."),
                key("forests_admit", admitted.clone(), "Who may enter woods (rule 6)."),
                key("rough_admits", admitted, "Who may enter rough ground (rule 6)."),
            ],
            unit: vec![
                key("at", Kind::Point, "A fixed place, known to both sides."),
                key("zone", Kind::Area, "Where it sets up or comes on, if not in its side's zone."),
                key(
                    "arrives",
                    Kind::Number,
                    "The turn from which a reinforcement or an aircraft is available.",
                ),
                key("carries", Kind::Type(types.clone()), "The type of its passenger."),
                key("points", Kind::Number, "What its loss is worth."),
                key("dug_in", Kind::Flag(false), "It starts in trenches."),
                key("sorties", Kind::Number, "How many attacks an aircraft has."),
                key("fire", Kind::choice(Shell::NAMES), "A minefield's type."),
                key("laid_in_play", Kind::Flag(false), "Engineers must lay the minefield."),
            ],
            types,
            defaults: chart::DEFAULTS,
        })
    }

    fn admits(&self, unit: UnitId, at: Point) -> bool {
        self.fixed.goings[self.profile(unit).gait].fare(0).admits(at)
    }

    fn own_zone(&self, unit: UnitId) -> Option<Area> {
        self.profile(unit).zone
    }

    fn is_shut_out(&self, unit: UnitId) -> bool {
        self.profile(unit).arrives > 0 && self.any_room(unit).is_none()
    }
}
