//! Telling a bot's author what is wrong with it.

use crate::clocked::Clocked;
use crate::{Entrant, battle};
use sandtable_agents::{Agent, Spec};
use sandtable_engine::{RuleSet, Scenario, Side, Visitor};
use serde::Serialize;

/// How a bot did with one side of one scenario, against `random`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checkup {
    /// The scenario's name.
    pub scenario: String,
    /// The side's name.
    pub side: String,
    /// The decisions that it was asked for.
    pub decisions: u32,
    /// The seconds that the slowest took.
    pub slowest: f64,
    /// Why it forfeited, if it did.
    pub fault: Option<String>,
    /// Whether it played the same game again, given the same messages.
    pub repeats: bool,
}

/// Plays `bot` on one side of a scenario, and then again on the same seed.
pub fn check(bot: &Entrant, scenario: &Scenario, side: Side) -> Checkup {
    scenario.visit(Check(bot, side))
}

struct Check<'a>(&'a Entrant, Side);

impl Visitor for Check<'_> {
    type Output = Checkup;

    fn visit<G: RuleSet>(self, start: &G) -> Checkup {
        let Self(bot, side) = self;
        let play = || {
            let mut timed = Clocked::new(bot.agent(start, side)?);
            let mut random = "random".parse::<Spec>().ok()?.agent(start, !side);
            let mut agents: [&mut dyn Agent<G>; 2] = [&mut timed, &mut *random];
            agents.rotate_left(side as usize);
            let game = battle(start, agents, 1);
            Some((game, timed.seconds().count() as u32, timed.seconds().fold(0.0, f64::max)))
        };
        let (board, first) = (start.board(), play());
        let fault =
            first.as_ref().map_or(Some("does not play this rule set".into()), |(game, ..)| {
                game.forfeit.as_ref().map(|forfeit| forfeit.reason.clone())
            });
        let (digest, decisions, slowest) =
            first.map(|(game, count, time)| (game.digest, count, time)).unwrap_or_default();
        Checkup {
            scenario: board.name.clone(),
            side: board.sides[side].name.clone(),
            decisions,
            slowest,
            repeats: fault.is_none() && play().is_some_and(|(again, ..)| again.digest == digest),
            fault,
        }
    }
}
