//! A book as a whole: its odds, its victory and its verbs.

use super::order::OwnOrder;
use super::parts::{BookGame, BookRules, Order, Umpire};
use super::{OwnEvent, odds, transport};
use crate::battlefield::{Commanding, Formation, Rules, Scoring, Verb};
use crate::book::format::FORMATIONS;
use crate::{Edition, Error, Intent, Odds, OddsQuery, Outcome, Side, Takes, UnitId};

impl Rules for BookRules {
    fn odds(edition: &'static Edition, shot: &OddsQuery) -> Result<Odds, Error> {
        odds::of(edition, shot)
    }
}

impl BookGame {
    /// Whether a side has lost as much as an army can.
    fn is_broken(&self, side: Side) -> bool {
        self.chart().morale.breaking_point.is_some_and(|most| self.share_lost(side) >= most)
    }
}

impl Scoring for BookRules {
    fn points_decide(game: &BookGame) -> bool {
        game.chart().morale.breaking_point.is_none()
    }

    fn fights(game: &BookGame, unit: UnitId) -> bool {
        game.state[unit].strength > 0 && game.row(unit).arm != crate::Arm::Carrier
    }

    fn takes_ground(game: &BookGame, unit: UnitId) -> bool {
        game.state[unit].holds_its_ground() && Self::fights(game, unit)
    }

    fn in_play(game: &BookGame) -> [bool; 2] {
        let fights = |side| game.ids_of(side).any(|unit| Self::fights(game, unit));
        Side::BOTH.map(|side| fights(side) && !game.is_broken(side))
    }

    fn settle(game: &mut BookGame, umpire: &mut Umpire) {
        let broken = Side::BOTH.into_iter().filter(|&side| game.is_broken(side));
        broken.for_each(|side| umpire.tell(OwnEvent::ArmyBroke { side }));
    }

    /// An army that breaks has lost, unless both do.
    fn outcome(game: &BookGame) -> Outcome {
        let mut outcome = Outcome::on_points(game.state.points);
        let broken = Side::BOTH.map(|side| game.is_broken(side));
        outcome.winner =
            Side::BOTH.into_iter().find(|&it| broken[!it] && !broken[it]).or(outcome.winner);
        outcome
    }
}

impl Commanding for BookRules {
    const VERBS: &[Verb<Self>] = &[
        Verb::MOVE,
        Verb::FACE,
        Verb::FORM,
        Verb::CHARGE,
        Verb::FIRE,
        Verb::REJOIN,
        Verb::new(&["rally"], Takes::Nothing, |_, unit, _| {
            Ok(Order::Own(OwnOrder::Rally { unit }))
        })
        .help("rally", "throw to steady the unit"),
        Verb::new(&["load"], Takes::Unit, transport::load_for)
            .help("load UNIT", "drive to a friend and pick it up"),
        Verb::new(&["unload"], Takes::Place, transport::unload_for)
            .tool(Intent::Unload)
            .help("unload [X,Y]", "drive there, and set the passenger down"),
        Verb::new(&["pass"], Takes::Nothing, |_, _, _| Ok(Order::Pass))
            .help("pass", "let an enemy that has moved go by"),
        Verb::HIDE,
        Verb::HOLD,
    ];

    fn help(game: &BookGame) -> String {
        let has = |formation: &&Formation| {
            game.fixed
                .roster
                .iter()
                .any(|it| it.formations.len() > 1 && it.formations.contains(formation))
        };
        match Vec::from_iter(FORMATIONS.iter().filter(has).map(|it| it.name())).split_last() {
            Some((last, others)) => format!("FORMATION is {} or {last}.\n", others.join(", ")),
            None => String::new(),
        }
    }

    fn has_verb(game: &BookGame, word: &str) -> bool {
        let chart = game.chart();
        match word {
            "form" => !Self::help(game).is_empty(),
            "charge" => chart.melee.is_given,
            "fire" => chart.fire.is_given,
            "rejoin" => chart.kinds.iter().any(|kind| kind.splits),
            "rally" => !chart.rallies_freely,
            "load" | "unload" => !chart.movement.carriers.is_nobody(),
            "pass" => chart.fire.reaction.is_some(),
            "hide" => !chart.hiders.is_nobody(),
            _ => true,
        }
    }
}
