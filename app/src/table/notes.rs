//! What a game with people keeps in its record, besides the game itself.

use super::Table;
use super::clock::Clock;
use super::cup::{Answer, Deed};
use super::reserves::Reserves;
use super::standing::Standing;
use crate::measure::Measure;
use sandtable_engine::{Error, Record, RuleSet, Side};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Who throws the dice and turns the cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Thrower {
    /// The computer rolls everything
    #[default]
    Computer,
    /// You throw your own dice and turn the cards
    Own,
    /// You throw for both sides
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// The game is played with miniatures, and the table is the truth.
    pub(crate) real_table: bool,
    pub(crate) measure: Measure,
    pub(crate) dice: Thrower,
    /// The opponent's doctrine is not told until the end.
    pub(crate) secret_opponent: bool,
    /// It is the battle that teaches the game.
    pub(crate) guided: bool,
    /// It was taken up from the middle of another, or a search in it was taken back.
    pub(crate) practice: bool,
}

impl Settings {
    /// Whether the game goes into the results.
    pub(super) fn counts(self) -> bool {
        !self.guided && !self.practice
    }
}

/// An order or a ruling that has been given, and waits for real dice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pending<O> {
    pub(super) deed: Deed<O>,
    pub(super) reason: String,
    pub(super) answers: Vec<Answer>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(deserialize = "O: DeserializeOwned"))]
pub(super) struct Notes<O> {
    #[serde(default)]
    pub(super) settings: Settings,
    #[serde(default)]
    pub(super) standing: [Standing; 2],
    #[serde(default)]
    pub(super) clocks: [Option<Clock>; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reserves: Option<Reserves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pending: Option<Pending<O>>,
    pub(super) summary: Option<Summary>,
}

impl<O: DeserializeOwned> Notes<O> {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings,
            standing: Default::default(),
            clocks: [None; 2],
            reserves: None,
            pending: None,
            summary: None,
        }
    }

    pub(super) fn of<G: RuleSet<Order = O>>(record: &Record<G>) -> Result<Self, Error> {
        if record.notes().is_null() {
            let measure = Measure::usual(record.game().board());
            return Ok(Self::new(Settings { measure, ..Settings::default() }));
        }
        Self::deserialize(record.notes())
            .map_err(|error| Error::Invalid(format!("the record's `notes` are damaged: {error}")))
    }
}

/// How a game stands, for listing saves without loading them. It holds no secret.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) title: String,
    pub(crate) sides: [String; 2],
    pub(crate) players: [String; 2],
    pub(crate) turn: u16,
    pub(crate) turns: u16,
    pub(crate) points: [i32; 2],
    /// 1, ½ or 0 for each side, once the game is over.
    pub(crate) score: Option<[f64; 2]>,
    /// Whether it goes into the results.
    pub(crate) counts: bool,
}

impl Summary {
    pub(super) fn of<G: RuleSet>(table: &Table<G>) -> Self {
        let (board, standing) = (table.record.game().board(), table.record.game().standing());
        Self {
            title: board.title.clone(),
            sides: board.sides.each_ref().map(|side| side.name.clone()),
            players: Side::BOTH.map(|side| table.player(side).into()),
            turn: standing.turn,
            turns: board.turns,
            points: standing.points,
            score: table.record.outcome().map(|end| Side::BOTH.map(|side| end.score(side))),
            counts: table.settings().counts(),
        }
    }
}
