//! Orders as a player types them.

use super::crowd::Crowd;
use super::state::Phase;
use super::{Formation, Order, Scruby};
use crate::geometry::{Distance, Facing, Path, Point};
use crate::{UnitId, names};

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

/// Words that make an order read well and change nothing.
const FILLERS: [&str; 7] = ["to", "at", "in", "on", "order", "inches", "inch"];

fn inches(word: &str) -> Option<Distance> {
    Distance::from_inches(word.trim_end_matches('"').parse().ok()?)
}

impl Scruby {
    pub(super) fn typed_order(&self, unit: UnitId, text: &str) -> Result<Order, String> {
        if !self.fixed.sides[self.state.to_act].contains(&unit.0) {
            return Err("that unit is not yours to command".into());
        }
        let (verb, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        let verb = names::find("order", verb, WORDS.into_iter().zip(VERBS))
            .map_err(|error| error.to_string())?;
        let lower = rest.to_lowercase().replace([',', '(', ')'], " ");
        let mut words: Vec<_> =
            lower.split_whitespace().filter(|word| !FILLERS.contains(word)).collect();
        let enemy = |words: &[&str]| {
            let board = &self.fixed.board;
            board
                .unit(rest)
                .or_else(|_| board.unit(&words.join(" ")))
                .map_err(|error| error.to_string())
        };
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
                let formation = self.take_formation(unit, &mut words).unwrap_or(
                    match self.state[unit].formation {
                        Formation::Square => Formation::Closed,
                        formation => formation,
                    },
                );
                Ok(Order::Charge { unit, target: enemy(&words)?, formation })
            }
            Verb::Hide => {
                let places = (0..).zip(&self.fixed.board.hiding_places);
                let marks = places.clone().map(|(number, _)| (format!("?{}", number + 1), number));
                let named = places.map(|(number, place)| (place.name.clone(), number));
                let place = names::find("hiding place", rest, named.chain(marks))
                    .map_err(|error| error.to_string())?;
                Ok(Order::Hide { unit, place })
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
        let text = words.join(" ");
        let toward = self.fixed.board.unit(&text).ok().filter(|&unit| self.state[unit].on_table());
        Facing::parse(&text)
            .or(toward.map(|unit| Facing::between(from, self.centre(unit))))
            .ok_or_else(|| {
                format!(
                    "`{text}` is not a compass point, a number of degrees or a unit on the table"
                )
            })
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
            _ => self.typed_path(start, &words)?,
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

    fn typed_path(&self, start: Point, words: &[&str]) -> Result<Path, String> {
        let usage = || "say where, as `move 20,14` or `move 6 north`".to_owned();
        let (first, way) = words.split_first().ok_or_else(usage)?;
        let length = inches(first).ok_or_else(usage)?;
        if way.first().is_some_and(|word| inches(word).is_none()) {
            // Rounding must not carry a full move past its allowance.
            let far = start + self.way(start, way)?.offset(Distance::ZERO, Distance::inches(500));
            return Ok(Path::to(start.toward(far, length)));
        }
        let numbers: Option<Vec<_>> =
            words.iter().filter(|&&word| word != "via").map(|word| inches(word)).collect();
        let numbers = numbers.filter(|numbers| numbers.len() % 2 == 0).ok_or_else(usage)?;
        let mut points: Vec<_> =
            numbers.chunks(2).map(|pair| Point::new(pair[0].0, pair[1].0)).collect();
        if words.contains(&"via") {
            points.rotate_left(1);
        }
        Ok(Path::try_from(points)?)
    }
}
