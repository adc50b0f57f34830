//! What a wargame must add to be loaded, saved and put into words.

use crate::geometry::Distance;
use crate::story::Synopsis;
use crate::terrain::TerrainKind;
use crate::{
    Action, Badge, Edition, Error, Gesture, Gist, Listing, Models, Side, Source, TableValues,
    UnitId, Usage, Wargame,
};
use serde::Serialize;

/// A wargame that the commands can work with.
pub trait RuleSet: Wargame {
    /// Its name, its words and its built-in data.
    fn rules(&self) -> &'static Edition {
        self.board().rules
    }

    /// The start of a scenario. The `tables` of a record outrank the scenario's own.
    fn load(source: &Source, tables: Option<&TableValues>) -> Result<Self, Error>;

    /// Every number in force.
    fn tables(&self) -> &TableValues;

    /// The same scenario at a saved `state`, if that state is sound.
    fn restore(&self, state: Self::State) -> Result<Self, String>;

    /// A state that version 1 of the record format stored, as the present version holds it. `self` is the
    /// game at its start.
    fn upgrade_state(&self, version_1: serde_json::Value) -> serde_json::Value {
        version_1
    }

    /// The bytes that a clone copies.
    fn state_bytes(&self) -> usize;

    /// The exact odds of one shot, under one of its editions.
    fn odds(edition: &'static Edition, shot: &OddsQuery) -> Result<Odds, Error>;

    /// The unit that an order is given to, unless it is for the whole side.
    fn unit_of(order: &Self::Order) -> Option<UnitId>;

    /// Whether an order may leave its unit as it is. One that only picks a unit, or a side, does not.
    fn may_be_a_hold(_order: &Self::Order) -> bool {
        true
    }

    /// What the side to act must decide.
    fn prompt(&self) -> String;

    /// The side that is moving against the clock, if one is, and the minutes that it was given.
    /// The engine has no clock: whoever seats a person keeps it.
    fn minutes_to_move(&self) -> Option<(Side, u8)> {
        None
    }

    /// A legal action in plain words, with its odds.
    fn describe(&self, action: &Action<Self::Order>) -> String;

    /// A unit's type, strength and state in plain words, as `side` knows them; nothing if it has no
    /// part in the game.
    fn particulars(&self, unit: UnitId, side: Side) -> Option<String>;

    /// The same, after its name.
    fn report(&self, unit: UnitId, side: Side) -> Option<String> {
        Some(format!("{}: {}", self.board().unit_name(unit), self.particulars(unit, side)?))
    }

    /// An event in plain words; nothing for a detail that a later event sums up. It reads only the
    /// scenario, so any moment of the game will do.
    fn narrate(&self, event: &Self::Event) -> String;

    /// What the counter of a unit shows to `side`; nothing if there is no such unit.
    fn badge(&self, unit: UnitId, side: Side) -> Option<Badge>;

    /// What else shows in the miniatures of a unit that is not hidden.
    fn models(&self, _unit: UnitId) -> Models {
        Models::default()
    }

    /// A unit's line on a play sheet; nothing if there is no such unit.
    fn listing(&self, _unit: UnitId) -> Option<Listing> {
        None
    }

    /// Whether the side with more points always wins this battle.
    fn points_decide(&self) -> bool {
        true
    }

    /// The story, for a viewer who has the eyes of these `sides`. With both it is told everything, and with
    /// neither only what both know.
    fn synopsis(&self, _sides: [bool; 2]) -> Synopsis {
        Synopsis::default()
    }

    /// The scenario's TOML without the events, aims and orders that are kept from a side.
    fn scenario_for(&self, _side: Side) -> String {
        self.board().toml().into()
    }

    /// How those lines are read, and the rules that a player needs in every turn.
    fn reminders(&self) -> Vec<String> {
        Vec::new()
    }

    /// What kind of thing an event is, and whom it concerns. It reads only the scenario.
    fn gist(&self, event: &Self::Event) -> Gist;

    /// What a player can tell a unit.
    fn verbs() -> Vec<Usage> {
        Vec::new()
    }

    /// How the verb that goes by this word is used.
    fn verb(word: &str) -> Option<Usage> {
        Self::verbs().into_iter().find(|usage| usage.words.contains(&word))
    }

    /// How to type orders, for a player's help.
    fn order_help(&self) -> String {
        String::new()
    }

    /// The order that a gesture of the side to act stands for. It may still be refused.
    fn order_for(&self, _unit: UnitId, _gesture: &Gesture) -> Result<Self::Order, String> {
        Err("this game has no units".into())
    }

    /// Reads an order that the side to act typed for `unit`.
    fn read_order(&self, unit: UnitId, text: &str) -> Result<Self::Order, String>;
}

/// A question about fire. Units are written `TYPE[:FORMATION][*COUNT]`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OddsQuery {
    /// The units that fire.
    pub by: Vec<String>,
    /// Their target.
    pub at: String,
    /// The range.
    pub range: Distance,
    /// The terrain that the target is in or behind.
    pub cover: TerrainKind,
    /// They charge, and do not fire. Only a rule book answers that.
    pub melee: bool,
}

impl OddsQuery {
    /// Fire at a target in the open.
    pub fn new(by: Vec<String>, at: String, range: Distance) -> Self {
        Self { by, at, range, cover: TerrainKind::Open, melee: false }
    }
}

/// The answer to an [`OddsQuery`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The rule set's own figures, by name.
    #[serde(flatten)]
    pub figures: serde_json::Map<String, serde_json::Value>,
    /// The same in plain words.
    #[serde(skip)]
    pub text: String,
}

impl Odds {
    pub(crate) fn new(
        figures: impl IntoIterator<Item = (&'static str, serde_json::Value)>,
        text: String,
    ) -> Self {
        Self {
            figures: figures.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
            text,
        }
    }
}
