//! The rule set as a whole: its name, its scenarios, and its victory (1, 32).

use super::event::BridgeState;
use super::hidden;
use super::odds;
use super::parts::{Tafelblitz, TafelblitzRules};
use crate::battlefield::Clauses;
use crate::battlefield::{Rules, Scoring};
use crate::terrain::TerrainKind;
use crate::{Cloth, Edition, Error, Morale, Odds, OddsQuery, Presentation, UnitId};

/// These rules.
pub static EDITION: Edition = Edition {
    name: "tafelblitz",
    revision: 2,
    title: "Paul A. Koch's Tafelblitz",
    presentation: Presentation {
        heading: Some("Tafelblitz: the Eastern Front"),
        blurb: "From The Courier, 2002: tanks, guns and infantry, up to a brigade a side.",
        cloth: Cloth::Grass,
        red_army: Some("soviet"),
        ..Presentation::PLAIN
    },
    strength: "unit",
    size_key: None,
    sequence: &[
        "One side takes its half of the turn, then the other.",
        "Fire is declared. Attacks on one target combine, and each target rolls a D10, read 0 to 9.",
        "Aircraft attack.",
        "Units that did not fire may move, load, unload, dig, overrun or assault.",
        "An enemy unit that did not move may fire at a mover, and loses its next fire phase.",
        "Overruns and assaults are rolled, and the side's pins wear off.",
        "After both halves, objectives pay their holders.",
    ],
    morale: &[Morale::Pinned],
    clauses: Clauses { ground: 6, hiding: 29, victory: 32, ..Clauses::NONE },
    scenarios: &[
        ("tafelblitz-crossroads", include_str!("scenarios/crossroads.toml")),
        ("tafelblitz-kampfgruppe", include_str!("scenarios/kampfgruppe.toml")),
        ("tafelblitz-breakthrough", include_str!("scenarios/breakthrough.toml")),
        ("tafelblitz-river", include_str!("scenarios/river.toml")),
        ("tafelblitz-ponyri", include_str!("scenarios/ponyri.toml")),
        ("tafelblitz-korsun", include_str!("scenarios/korsun.toml")),
    ],
    armies: include_str!("armies.toml"),
    tables: include_str!("tables.toml"),
    #[rustfmt::skip]
    columns: &[
        "attack", "range", "defence", "move", "mud", "points",
        "1:4", "1:3", "1:2", "1:1", "2:1", "3:1", "4:1", "flak",
        "point_blank", "near", "far", "other",
    ],
    terrain: include_str!("terrain.toml"),
    book: None,
};

impl Rules for TafelblitzRules {
    fn odds(_: &'static Edition, shot: &OddsQuery) -> Result<Odds, Error> {
        odds::of(shot)
    }
}

/// Trucks count for nothing.
impl Scoring for TafelblitzRules {
    const WRECKS: &[TerrainKind] = &[TerrainKind::Bridge];

    fn is_wrecked(game: &Tafelblitz, _: TerrainKind, number: usize) -> bool {
        game.state.bridges.get(number) == Some(&BridgeState::Blown)
    }

    fn fights(game: &Tafelblitz, unit: UnitId) -> bool {
        hidden::spots(game, unit)
    }

    fn takes_ground(game: &Tafelblitz, unit: UnitId) -> bool {
        hidden::spots(game, unit)
    }

    fn exit_points(game: &Tafelblitz, unit: UnitId, each: i32) -> i32 {
        if hidden::spots(game, unit) { each } else { 0 }
    }
}
