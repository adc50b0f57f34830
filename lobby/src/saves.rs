//! The folder of saved games. Results are read from the games themselves, so there is no second
//! file to fall out of step.

use crate::editions::is_edited;
use crate::folder::{Folder, Seen};
use sandtable_engine::RecordFile;
use sandtable_session::{Fault, HUMAN, Summary};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub(crate) struct Saved {
    id: String,
    #[serde(flatten)]
    summary: Summary,
    /// It is a built-in battle with changes.
    edited: bool,
    /// When, in milliseconds since 1970.
    saved: u64,
}

/// One person's results with one side of a scenario, against one opponent.
#[derive(Default, Serialize)]
pub(crate) struct Tally {
    title: String,
    edited: bool,
    side: String,
    opponent: String,
    won: u32,
    drawn: u32,
    lost: u32,
}

/// The part of a record that says how it stands.
#[derive(Deserialize)]
struct Cover {
    scenario: String,
    notes: Blurb,
}

#[derive(Deserialize)]
struct Blurb {
    summary: Summary,
    reserves: Option<Reserves>,
}

#[derive(Deserialize)]
struct Reserves {
    /// As it was before they were added.
    scenario: String,
}

#[derive(Clone)]
pub(crate) struct Saves(pub(crate) Folder);

impl Saves {
    /// Nothing, if the file of that name is no save.
    fn game(&self, id: String, saved: u64) -> Option<Saved> {
        let text = self.0.store.source(&self.0.find(&id)?, RecordFile::MAX_MEGABYTES).ok()?;
        let Cover { scenario, notes: Blurb { summary, reserves } } =
            serde_json::from_str(text.text()).ok()?;
        let edited =
            is_edited(&summary.title, &reserves.map_or(scenario, |reserves| reserves.scenario));
        Some(Saved { id, summary, edited, saved })
    }

    /// The latest first. Other files are passed over.
    pub(crate) fn games(&self) -> Vec<Saved> {
        self.0.latest_first().into_iter().filter_map(|(id, saved)| self.game(id, saved)).collect()
    }

    pub(crate) fn delete(&self, id: &str, seen: Seen) -> Result<Value, Fault> {
        let path = self.game(id.into(), 0).and(self.0.find(id)).ok_or_else(unknown)?;
        self.0.delete(&path, seen, "That game has been played on since it was listed")
    }
}

pub(crate) fn unknown() -> Fault {
    Fault::Unknown("There is no such game among your saves. It may have been deleted.".into())
}

pub(crate) fn results(games: &[Saved]) -> Vec<Tally> {
    let mut tallies = BTreeMap::new();
    for &Saved { ref summary, edited, .. } in games.iter().filter(|game| game.summary.counts) {
        let solo = (0..2)
            .find(|&side| summary.players[side] == HUMAN && summary.players[1 - side] != HUMAN);
        let Some((side, score)) = solo.zip(summary.score) else { continue };
        let (title, own, opponent) =
            (&summary.title, &summary.sides[side], &summary.players[1 - side]);
        let tally = tallies.entry((title, edited, own, opponent)).or_insert_with(|| Tally {
            title: title.clone(),
            edited,
            side: own.clone(),
            opponent: opponent.clone(),
            ..Tally::default()
        });
        *match score[side] {
            1.0 => &mut tally.won,
            0.0 => &mut tally.lost,
            _ => &mut tally.drawn,
        } += 1;
    }
    tallies.into_values().collect()
}
