//! The rule set as a whole: its name and its scenarios.

use super::odds;
use super::parts::SwordRules;
use crate::battlefield::Clauses;
use crate::battlefield::Rules;
use crate::{Edition, Error, Morale, Odds, OddsQuery, Presentation};

/// These rules.
pub static EDITION: Edition = Edition {
    name: "sword",
    revision: 2,
    title: "Card-driven colonial skirmish",
    presentation: Presentation {
        heading: Some("Colonial skirmishes by cards"),
        blurb: "The Landwehr house rules and David Helber’s Bungstarter Station: cards say who acts, and dice how far.",
        without_turns: Some(
            "Without turns, each card lets its side move one unit, fire one, or fight one close combat.",
        ),
        ..Presentation::PLAIN
    },
    strength: "figure",
    size_key: Some("figures"),
    sequence: &[
        "Movement: turn a card. Its colour says which side moves one unit, as far as its D6 allow.",
        "A charger throws to close, and its target to stand.",
        "Fire: turn a card for each unit again. Each figure that bears throws a D20.",
        "Turn a card for each hit: a heart kills, an ace picks a leader and a court card a key figure.",
        "Close combat: figures pair off, at most two on one, and each throws a D6. The rest step in.",
        "Units below half strength test their morale. Objectives pay their holders.",
    ],
    morale: &[Morale::Shaken, Morale::Pinned],
    clauses: Clauses {
        formations: 3,
        ground: 4,
        moves: 4,
        hiding: 40,
        victory: 54,
        ..Clauses::NONE
    },
    scenarios: &[
        ("sword-skirmish", include_str!("scenarios/skirmish.toml")),
        ("sword-column", include_str!("scenarios/column.toml")),
        ("sword-pass", include_str!("scenarios/pass.toml")),
        ("sword-convoy", include_str!("scenarios/convoy.toml")),
        ("sword-square", include_str!("scenarios/square.toml")),
        ("bungstarter", include_str!("scenarios/bungstarter.toml")),
        ("sword-rorkes-drift", include_str!("scenarios/rorkes-drift.toml")),
        ("sword-saran-sar", include_str!("scenarios/saran-sar.toml")),
    ],
    armies: include_str!("armies.toml"),
    tables: include_str!("tables.toml"),
    #[rustfmt::skip]
    columns: &[
        "range", "i", "ii", "iii", "iv", "far_range", "far_i", "far_ii", "far_iii", "far_iv",
        "close", "close_alone", "stand", "stand_alone", "rally", "rally_alone", "major", "critical",
        "points",
    ],
    terrain: include_str!("terrain.toml"),
    book: None,
};

impl Rules for SwordRules {
    fn odds(_: &'static Edition, shot: &OddsQuery) -> Result<Odds, Error> {
        odds::of(shot)
    }
}
