//! The requests and replies that only real dice and miniatures need.

use super::{Asked, Correction, Item, Objection, Table};
use sandtable_engine::{Morale, RuleSet, Side};
use serde::{Deserialize, Serialize};

/// What a player reports from their table.
#[derive(Deserialize)]
#[serde(tag = "act", rename_all = "kebab-case")]
pub enum TableAct {
    /// The table differs from the game.
    Correct {
        /// How.
        correction: Correction,
    },
    /// Items of the checklist have been done.
    Tick {
        /// The text of each.
        items: Vec<String>,
    },
    /// One was ticked off by mistake.
    Untick {
        /// Its text.
        item: String,
    },
}

/// The part of a scene that is about the player's table.
#[derive(Serialize)]
pub(crate) struct AtTable {
    throw: Option<Asked>,
    checklist: Vec<Item>,
    /// The states of morale that can be corrected.
    morale: &'static [Morale],
}

impl<G: RuleSet> Table<G> {
    pub(crate) fn report(
        &mut self,
        side: Side,
        act: TableAct,
    ) -> Result<Option<String>, Objection> {
        match act {
            TableAct::Correct { correction } => self.correct(side, correction),
            TableAct::Tick { items } => self.tick(items).map(|()| None),
            TableAct::Untick { item } => self.untick(&item).map(|()| None),
        }
    }

    /// Whoever has the screen may be `throwing`.
    pub(crate) fn at_table(&self, throwing: bool) -> AtTable {
        let throw = throwing.then(|| self.asked()).flatten();
        AtTable { throw, checklist: self.checklist(), morale: self.shown().rules().morale }
    }
}
