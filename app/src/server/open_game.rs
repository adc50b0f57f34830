//! A game that the server has open: its table, who has the screen, and its file.

use crate::picture::Viewer;
use crate::save_file::SaveFile;
use crate::table::{Chronicle, Due, Review, Table, fresh_seed};
use sandtable_agents::Agent;
use sandtable_engine::geometry::{Places, Scale};
use sandtable_engine::{RuleSet, Side};
use serde::Serialize;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// What the page is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Status {
    Decide,
    Throw,
    Thinking,
    /// The player must leave the screen to the other.
    Leave,
    /// The other has yet to take it.
    Curtain,
    Over,
    /// It is the replay of an unfinished game.
    Stopped,
}

/// A table, and who is at it.
pub(super) struct OpenGame<G: RuleSet> {
    pub(super) table: Table<G>,
    pub(super) read_only: bool,
    /// Of two people, the one who has the screen.
    pub(super) seat: Option<Side>,
    /// Tells this opening of the game from any other. It owes nothing to the game's seed.
    pub(super) name: u32,
    /// What the players have done in it.
    pub(super) acts: u32,
    pub(super) chronicles: HashMap<Viewer, Chronicle<G>>,
    /// Why the game is not saved, if it is not.
    pub(super) unsaved: Option<String>,
    pub(super) review: Option<Arc<Mutex<Review>>>,
    /// An agent with a plan is kept between decisions, so that it studies the ground only once.
    pub(super) planners: [Option<Box<dyn Agent<G>>>; 2],
    pub(super) thinking: bool,
    pub(super) watched: Instant,
    /// When the clock of a timed move was last run on.
    pub(super) timed: Instant,
    pub(super) file: SaveFile,
}

impl<G: RuleSet> OpenGame<G> {
    pub(super) fn new(table: Table<G>, read_only: bool, file: SaveFile) -> Self {
        Self {
            table,
            read_only,
            seat: None,
            name: fresh_seed() as u32,
            acts: 0,
            chronicles: HashMap::new(),
            unsaved: None,
            review: None,
            planners: [None, None],
            thinking: false,
            watched: Instant::now(),
            timed: Instant::now(),
            file,
        }
    }

    /// What a page must send back with a click, to show that it saw the game as it is.
    pub(super) fn version(&self) -> String {
        format!("{:x}-{}", self.name, self.acts)
    }

    pub(super) fn scale(&self) -> Scale {
        self.table.scale(Places::Squares)
    }

    pub(super) fn is_shared(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self.table.is_human(side))
    }

    pub(super) fn viewer(&self) -> Viewer {
        match self.seat {
            _ if self.is_shared() && !self.read_only && self.table.due() != Due::Over => {
                self.seat.map_or(Viewer::Public, Viewer::Side)
            }
            _ => self.table.onlooker(),
        }
    }

    pub(super) fn status(&self) -> Status {
        let away = self.is_shared() && self.seat.is_none();
        match self.table.due() {
            Due::Over => Status::Over,
            _ if self.read_only => Status::Stopped,
            _ if away => Status::Curtain,
            Due::Throw => Status::Throw,
            Due::Computer(_) => Status::Thinking,
            Due::Person(side) if self.viewer() == Viewer::Side(side) => Status::Decide,
            Due::Person(_) => Status::Leave,
        }
    }

    /// Two people need not pass the screen while neither has anything to hide.
    pub(super) fn share_the_screen(&mut self) {
        let game = self.table.record().game();
        let open = !Side::BOTH.into_iter().any(|side| game.has_secrets(side));
        match self.table.due() {
            Due::Person(side) if open && game.standing().turn > 0 => self.seat = Some(side),
            Due::Throw if open => self.seat = self.seat.or(game.to_act()),
            _ => {}
        }
    }

    pub(super) fn save(&mut self) {
        let saved = self.file.save(self.table.save());
        self.unsaved = saved.err().map(|error| format!("Not saved: {error}"));
    }
}
