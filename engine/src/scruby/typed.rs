//! Orders as a player types them.

use super::crowd::Crowd;
use super::state::Phase;
use super::{Formation, Order, Scruby};
use crate::geometry::{Facing, Path, Point};
use crate::{UnitId, typing};

pub(super) const HELP: &str = "\
move X,Y [via X,Y] [FORMATION] [facing WAY]   go to any point; in set-up, `deploy` there
move INCHES WAY [FORMATION] [facing WAY]      such as: move 6 north-east column
face WAY                                      turn on the spot
form FORMATION [facing WAY]                   closed, open, square, column or line
charge UNIT [FORMATION]                       such as: charge Z2
fire UNIT                                     such as: fire Z2
rejoin                                        go back to the rest of the unit
hide PLACE                                    in set-up, by the place's name or mark
hold, or stand                                stand, stay hidden or hold fire
WAY is a compass point, degrees from north, or a unit to look toward.";

#[derive(Clone, Copy)]
enum Verb {
    Move,
    Face,
    Form,
    Charge,
    Fire,
    Rejoin,
    Hide,
    Hold,
}

pub(super) const WORDS: [&str; 10] =
    ["move", "deploy", "face", "form", "charge", "fire", "rejoin", "hide", "hold", "stand"];

/// What each of the [`WORDS`] means.
const VERBS: [Verb; WORDS.len()] = {
    use Verb::*;
    [Move, Move, Face, Form, Charge, Fire, Rejoin, Hide, Hold, Hold]
};

impl Scruby {
    pub(super) fn typed_order(&self, unit: UnitId, text: &str) -> Result<Order, String> {
        if !self.fixed.sides[self.state.to_act].contains(&unit.0) {
            return Err("that unit is not yours to command".into());
        }
        let (verb, rest) = typing::verb(text, WORDS.into_iter().zip(VERBS))?;
        let plain = typing::plain(rest);
        let mut words = typing::words(&plain);
        let enemy = |words: &[&str]| typing::unit(&self.fixed.board, rest, words);
        match verb {
            Verb::Hold | Verb::Rejoin if !words.is_empty() && words != ["fire"] => {
                Err(format!("`{}` does not belong in that order", words.join(" ")))
            }
            Verb::Hold => Ok(Order::Hold { unit }),
            Verb::Rejoin => Ok(Order::Rejoin { unit }),
            _ if words.is_empty() => {
                Err("that order needs more; type `help` to see how it goes".into())
            }
            Verb::Fire => Ok(Order::Fire { unit, target: enemy(&words)? }),
            Verb::Charge => {
                let formation =
                    self.take_formation(unit, &mut words).unwrap_or(self.state[unit].formation);
                Ok(Order::Charge { unit, target: enemy(&words)?, formation })
            }
            Verb::Hide => {
                Ok(Order::Hide { unit, place: typing::hiding_place(&self.fixed.board, rest)? })
            }
            Verb::Face => self.typed_move(unit, [&["facing"], &words[..]].concat(), true),
            Verb::Form => self.typed_move(unit, words, true),
            Verb::Move => self.typed_move(unit, words, false),
        }
    }

    /// Any formation's name is taken, so that a wrong one is refused with the rule's reason.
    fn take_formation(&self, unit: UnitId, words: &mut Vec<&str>) -> Option<Formation> {
        let all = super::Troop::ALL.into_iter().flat_map(|(_, troop)| troop.named_formations());
        let named = |word: &&str| {
            all.clone().find(|(name, _)| name == word).map(|(_, formation)| formation)
        };
        let (index, formation) =
            words.iter().enumerate().find_map(|(index, word)| Some((index, named(word)?)))?;
        words.remove(index);
        let line_of_foot = formation == Formation::Line && self.troop(unit).is_drilled_foot();
        Some(if line_of_foot { Formation::Closed } else { formation })
    }

    fn way(&self, from: Point, words: &[&str]) -> Result<Facing, String> {
        let place = |unit| self.state[unit].on_table().then(|| self.centre(unit));
        typing::way(&self.fixed.board, from, words, place)
    }

    fn typed_move(
        &self,
        unit: UnitId,
        mut words: Vec<&str>,
        on_the_spot: bool,
    ) -> Result<Order, String> {
        let (body, setting_up) = (&self.state[unit], self.state.phase == Phase::SetUp);
        let formation = self.take_formation(unit, &mut words).unwrap_or(body.formation);
        let look = words
            .iter()
            .position(|word| ["facing", "face"].contains(word))
            .map(|at| words.split_off(at));
        let start = body.footprint.centre;
        let path = match words[..] {
            [] if on_the_spot && !setting_up => Path::to(start),
            _ if on_the_spot && setting_up => return Err("set the unit up first: move X,Y".into()),
            _ if on_the_spot => return Err(format!("`{}` is not a formation", words.join(" "))),
            _ => typing::path(start, &words, |words| self.way(start, words))?,
        };
        let end = path.end();
        let facing = match (look, self.nearest_enemy(unit)) {
            (Some(look), _) => self.way(end, &look[1..])?,
            _ if setting_up || end == start => body.footprint.facing,
            (None, Some(enemy)) => Facing::between(end, self.centre(enemy)),
            (None, None) => Facing::between(start, end),
        };
        if setting_up {
            return Ok(Order::Deploy { unit, at: end, facing, formation });
        }
        // If the straight line will not do, the best route may.
        let legal =
            |path| self.judge_move(&Crowd::everyone(self, unit), path, facing, formation).is_ok();
        let on_table = self.fixed.board.terrain.table().contains(end);
        let routed = (on_table && path.points().len() == 1 && !legal(path))
            .then(|| self.going(unit).advance(start, end, self.allowance(unit, formation)))
            .filter(|&routed| routed.end() == end && legal(routed));
        Ok(Order::Move { unit, path: routed.unwrap_or(path), facing, formation })
    }
}
