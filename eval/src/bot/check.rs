//! Telling a bot's author what is wrong with it.

use crate::clocked::Clocked;
use crate::{Entrant, EntrantError, battle};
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
pub fn check(bot: &Entrant, scenario: &Scenario, side: Side) -> Result<Checkup, EntrantError> {
    scenario.visit(Check(bot, side))
}

struct Check<'a>(&'a Entrant, Side);

impl Visitor for Check<'_> {
    type Output = Result<Checkup, EntrantError>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let Self(bot, side) = self;
        let play = || {
            let mut timed = Clocked::new(bot.enlist(start, side)?);
            let mut random = "random".parse::<Spec>()?.agent(start, !side);
            let mut agents: [&mut dyn Agent<G>; 2] = [&mut timed, &mut *random];
            agents.rotate_left(side as usize);
            let game = battle(start, agents, 1);
            Ok::<_, EntrantError>((game, Vec::from_iter(timed.seconds())))
        };
        let (board, (game, seconds)) = (start.board(), play()?);
        Ok(Checkup {
            scenario: board.name.clone(),
            side: board.sides[side].name.clone(),
            decisions: seconds.len() as u32,
            slowest: seconds.into_iter().fold(0.0, f64::max),
            repeats: game.forfeit.is_none() && play()?.0.digest == game.digest,
            fault: game.forfeit.map(|forfeit| forfeit.reason),
        })
    }
}
