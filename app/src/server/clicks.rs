//! What a click can do to a game.

use super::fault::Fault;
use super::open_game::OpenGame;
use crate::table::{Correction, Due, Objection, Reaction, Rest, Settings, Thrower, fresh_seed};
use sandtable_engine::geometry::Measure;
use sandtable_engine::geometry::Point;
use sandtable_engine::{RuleSet, UnitId};
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Click<O> {
    /// The version of the scene that was clicked on.
    version: String,
    #[serde(flatten)]
    act: Act<O>,
}

#[derive(Deserialize)]
#[serde(tag = "act", rename_all = "kebab-case")]
enum Act<O> {
    Order {
        order: O,
        #[serde(default)]
        overrule: bool,
    },
    Group {
        units: Vec<UnitId>,
        by: Point,
    },
    Finish {
        how: Rest,
    },
    /// Dice, a correction or an order, in words. An order that names no unit is for `unit`.
    Say {
        text: String,
        unit: Option<UnitId>,
    },
    Correct {
        correction: Correction,
    },
    Undo,
    Concede,
    /// Leave the screen to the other person, and then take it.
    Leave,
    Sit,
    React {
        unit: Option<UnitId>,
        reaction: Reaction,
    },
    Settings {
        measure: Measure,
        dice: Thrower,
    },
}

impl<G: RuleSet> OpenGame<G> {
    /// Does what was clicked, unless the scene has changed since. May give a remark for the player.
    pub(super) fn act(&mut self, click: Click<G::Order>) -> Result<Option<String>, Fault> {
        if click.version != self.version() {
            return Err(Fault::Stale);
        }
        if self.read_only {
            return Err(Fault::Refused("This is a replay.".into()));
        }
        let remark = self.scale().apply(|| self.carry_out(click.act))?;
        self.acts += 1;
        Ok(remark)
    }

    fn carry_out(&mut self, act: Act<G::Order>) -> Result<Option<String>, Objection> {
        let (shared, to_act) = (self.is_shared(), self.table.record().game().to_act());
        let person =
            sandtable_engine::Side::BOTH.into_iter().find(|&side| self.table.is_human(side));
        let side = if shared { self.seat } else { person }.ok_or(match self.table.due() {
            Due::Over => "The battle is over.",
            _ => "Nobody has the screen.",
        });
        let table = &mut self.table;
        match act {
            Act::Order { order, overrule: false } => table.give(side?, order)?,
            Act::Order { order, overrule: true } => table.overrule(side?, order)?,
            Act::Group { units, by } => table.move_group(side?, &units, by)?,
            Act::Finish { how } => table.finish(side?, how)?,
            Act::Say { text, unit } => return table.say(side?, &text, unit),
            Act::Correct { correction } => return table.correct(side?, correction),
            Act::Undo => return Ok(table.undo(side?)?.map(String::from)),
            Act::Concede => table.concede(side?)?,
            Act::Leave => self.seat = None,
            Act::Sit if self.seat.is_some() => {
                return Err("The other player still has the screen.".into());
            }
            Act::Sit => self.seat = to_act,
            Act::React { unit, reaction } => table.set_reaction(side?, unit, reaction)?,
            Act::Settings { measure, dice } => {
                let dice = if person.is_some() { dice } else { Thrower::Computer };
                table.set_settings(Settings { measure, dice, ..table.settings() });
                // Everything is told again, in the new terms.
                (self.chronicles, self.name) = (Default::default(), fresh_seed() as u32);
            }
        }
        Ok(None)
    }
}
