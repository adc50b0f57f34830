//! What a page is told once, as it never changes.

use crate::drawing;
use crate::session::Session;
use crate::table::CORRECTION_HELP;
use sandtable_engine::geometry::Point;
use sandtable_engine::plan::Duty;
use sandtable_engine::{RuleSet, Side};
use serde::Serialize;

/// The battle, its ground at the start and its rules' words.
#[derive(Serialize)]
pub struct Setting {
    title: String,
    briefing: String,
    rules: &'static str,
    palette: &'static str,
    cloth: &'static str,
    game: &'static str,
    strength: &'static str,
    turns: u16,
    turnless: bool,
    size: Point,
    sides: [String; 2],
    /// SVG.
    terrain: String,
    /// The verbs of the tasks that each side can give.
    duties: [Vec<Verb>; 2],
    orders: String,
    corrections: &'static str,
}

#[derive(Serialize)]
struct Verb {
    name: Duty,
    needs_a_place: bool,
}

impl<G: RuleSet> Session<G> {
    /// What never changes.
    pub fn board(&self) -> Setting {
        let board = self.table.record().start().board();
        let verb = |name: Duty| Verb { name, needs_a_place: name.needs_a_site() };
        Setting {
            title: board.title.clone(),
            briefing: self.table.briefing(),
            rules: board.rules.name,
            palette: drawing::palette(board),
            cloth: drawing::cloth(board),
            game: board.rules.title,
            strength: board.rules.strength,
            turns: board.turns,
            turnless: board.turnless,
            size: board.terrain.table().max,
            sides: board.sides.each_ref().map(|side| side.name.clone()),
            terrain: drawing::terrain(board).into_string(),
            duties: Side::BOTH.map(|side| self.table.duties(side).into_iter().map(verb).collect()),
            orders: self.table.record().start().order_help(),
            corrections: CORRECTION_HELP,
        }
    }
}
