//! Orders as a player types them.

use super::state::Phase;
use super::troops::Class;
use super::{Formation, Order, Part, Sword};
use crate::geometry::{Distance, Facing, Path, Point};
use crate::{UnitId, names, typing};

pub(super) const HELP: &str = "\
move X,Y [via X,Y] [HOW] [facing WAY]         make for any point; the dice say how far; in set-up, `deploy`
move PLACE [HOW]                              an objective, or the station, landing or woodlot
move INCHES WAY [HOW] [facing WAY]            such as: move 12 north-east column
face WAY, or form HOW [facing WAY]            on the spot; HOW is a formation, `prone` or `ready`
charge UNIT [FORMATION] [guarded]             `guarded` leaves the Legion's wounded behind
fire UNIT, unjam, rally, hold, pass           `pass` lets a card go, where there are no turns
fight, or back                                fight out a close combat; drop back from a palisade
detach half|scouts|party [FIGURES], rejoin    split a unit, or merge a part that is alongside
abandon, stow [WAGON], unstow                 the wounded
board BOAT, sabotage, repair, bar             `bar` holds a gate shut
take [LOGS], stoke LAUNCH [LOGS], pick, drop  logs from the woodlot; `pick` takes up fallen loads
hide PLACE                                    in set-up, by the place's name or mark
Begin with a unit's tag to give it the card: B2 charge Z1.
WAY is a compass point, degrees from north, or a unit to look toward.";

#[derive(Clone, Copy)]
enum Verb {
    Move,
    Face,
    Form,
    Charge,
    Fire,
    Detach,
    Stow,
    Board,
    Take,
    Stoke,
    Hide,
    /// An order that is one word.
    Bare(fn(UnitId) -> Order),
}

const VERBS: [(&str, Verb); 27] = {
    use Verb::*;
    [
        ("move", Move),
        ("deploy", Move),
        ("face", Face),
        ("form", Form),
        ("charge", Charge),
        ("fire", Fire),
        ("detach", Detach),
        ("stow", Stow),
        ("board", Board),
        ("take", Take),
        ("stoke", Stoke),
        ("hide", Hide),
        ("hold", Bare(|unit| Order::Hold { unit })),
        ("stand", Bare(|unit| Order::Hold { unit })),
        ("pass", Bare(|_| Order::Pass)),
        ("unjam", Bare(|unit| Order::Unjam { unit })),
        ("rally", Bare(|unit| Order::Rally { unit })),
        ("fight", Bare(|unit| Order::Resolve { unit })),
        ("back", Bare(|unit| Order::DropBack { unit })),
        ("rejoin", Bare(|unit| Order::Rejoin { unit })),
        ("abandon", Bare(|unit| Order::Abandon { unit })),
        ("unstow", Bare(|unit| Order::Unstow { unit })),
        ("sabotage", Bare(|unit| Order::Sabotage { unit })),
        ("repair", Bare(|unit| Order::Repair { unit })),
        ("pick", Bare(|unit| Order::PickUp { unit })),
        ("drop", Bare(|unit| Order::Drop { unit })),
        ("bar", Bare(|unit| Order::Bar { unit })),
    ]
};

pub(super) const WORDS: [&str; VERBS.len()] = {
    let (mut words, mut index) = ([""; VERBS.len()], 0);
    while index < VERBS.len() {
        words[index] = VERBS[index].0;
        index += 1;
    }
    words
};

/// Removes a word, and says whether it was there.
fn take_word(words: &mut Vec<&str>, word: &str) -> bool {
    words.iter().position(|&other| other == word).map(|index| words.remove(index)).is_some()
}

/// Any formation's name is taken, so that a wrong one is refused with the rule's reason.
fn take_formation(words: &mut Vec<&str>) -> Option<Formation> {
    let names = Formation::ALL
        .into_iter()
        .chain([("closed", Formation::Close), ("line", Formation::Close)]);
    names.into_iter().find(|(name, _)| take_word(words, name)).map(|(_, formation)| formation)
}

/// Removes a number from the end.
fn take_count(words: &mut Vec<&str>) -> Result<Option<u8>, String> {
    words.retain(|word| !["log", "logs", "figure", "figures", "men"].contains(word));
    let number = words.pop_if(|word| word.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
    number
        .map(|word| word.parse().map_err(|_| format!("`{word}` is not a whole number up to 255")))
        .transpose()
}

impl Sword {
    pub(super) fn typed_order(&self, unit: UnitId, text: &str) -> Result<Order, String> {
        if !self.fixed.sides[self.state.play.to_act].contains(&unit.0) {
            return Err("that unit is not yours to command".into());
        }
        let (verb, rest) = typing::verb(text, VERBS)?;
        let plain = typing::plain(rest);
        let mut words = typing::words(&plain);
        let named = |words: &[&str]| typing::unit(&self.fixed.board, rest, words);
        let only = |words: &[&str], order| match words {
            [] | ["fire" | "up" | "gate" | "wounded"] => Ok(order),
            _ => Err(format!("`{}` does not belong in that order", words.join(" "))),
        };
        match verb {
            Verb::Bare(order) => match order(unit) {
                Order::Resolve { .. } if self.judge(&Order::DropBack { unit }).is_ok() => {
                    only(&words, Order::Hold { unit })
                }
                Order::Drop { .. } if words == ["back"] => Ok(Order::DropBack { unit }),
                order => only(&words, order),
            },
            Verb::Take => {
                let logs = take_count(&mut words)?.unwrap_or(self.logs_within_reach(unit));
                only(&words, Order::TakeLogs { unit, logs })
            }
            Verb::Stow if words.is_empty() || words == ["wounded"] => {
                let mut wagons = self
                    .fixed
                    .trains
                    .iter()
                    .copied()
                    .filter(|&train| self.troop(train).class == Class::Wagon);
                let wagon = wagons
                    .clone()
                    .find(|&wagon| self.judge_stow(unit, wagon).is_ok())
                    .or_else(|| wagons.next());
                Ok(Order::Stow { unit, wagon: wagon.ok_or("there is no wagon")? })
            }
            _ if words.is_empty() => {
                Err("that order needs more; type `help` to see how it goes".into())
            }
            Verb::Stow => Ok(Order::Stow { unit, wagon: named(&words)? }),
            Verb::Board => Ok(Order::Board { unit, boat: named(&words)? }),
            Verb::Fire => Ok(Order::Fire { unit, target: self.occupant(named(&words)?) }),
            Verb::Stoke => {
                let logs = if named(&words).is_ok() { None } else { take_count(&mut words)? };
                Ok(Order::Stoke {
                    unit,
                    launch: named(&words)?,
                    logs: logs.unwrap_or(self.state[unit].logs),
                })
            }
            Verb::Charge => {
                let formation = take_formation(&mut words).unwrap_or(self.state[unit].formation);
                let leave_wounded = take_word(&mut words, "guarded");
                Ok(Order::Charge {
                    unit,
                    target: self.occupant(named(&words)?),
                    formation,
                    leave_wounded,
                })
            }
            Verb::Detach => {
                let figures = take_count(&mut words)?;
                let parts = Part::ALL.into_iter().chain([("platoon", Part::Half)]);
                let part = names::find("part", &words.join(" "), parts)
                    .map_err(|error| error.to_string())?;
                Ok(Order::Detach {
                    unit,
                    part,
                    figures: figures.or(self.usual_size(unit, part)).unwrap_or(1),
                })
            }
            Verb::Hide => {
                Ok(Order::Hide { unit, place: typing::hiding_place(&self.fixed.board, rest)? })
            }
            Verb::Face => self.typed_move(unit, [&["facing"], &words[..]].concat(), true),
            Verb::Form => self.typed_move(unit, words, true),
            Verb::Move => self.typed_move(unit, words, false),
        }
    }

    /// To name a boat is to name those who are in it.
    fn occupant(&self, target: UnitId) -> UnitId {
        self.passengers(target).next().unwrap_or(target)
    }

    /// The objective, station, landing or woodlot that some words name.
    fn landmark(&self, words: &[&str]) -> Option<Point> {
        let (field, bare) = (&self.fixed.field, |name: &str| {
            names::fold(name).trim_start_matches("the-").to_owned()
        });
        let objectives =
            self.fixed.board.objectives.iter().map(|objective| (&*objective.name, objective.at));
        let rescue = field
            .station
            .into_iter()
            .flat_map(|station| [("station", station.door()), ("landing", station.landing)]);
        let mut places = objectives.chain(rescue).chain(field.woodlot.map(|at| ("woodlot", at)));
        places.find(|(name, _)| bare(name) == bare(&words.join(" "))).map(|(_, at)| at)
    }

    fn way(&self, from: Point, words: &[&str]) -> Result<Facing, String> {
        let place = |unit| {
            (self.state[unit].on_table() || self.state[unit].is_exposed())
                .then(|| self.centre(unit))
        };
        typing::way(&self.fixed.board, from, words, place)
    }

    fn typed_move(
        &self,
        unit: UnitId,
        mut words: Vec<&str>,
        on_the_spot: bool,
    ) -> Result<Order, String> {
        let (body, setting_up) = (&self.state[unit], self.state.play.phase == Phase::SetUp);
        let turns_only = words.first() == Some(&"facing");
        let formation = take_formation(&mut words).unwrap_or(body.formation);
        let (prone, ready) = (
            take_word(&mut words, "prone") || (turns_only && body.prone),
            take_word(&mut words, "ready"),
        );
        let look = words
            .iter()
            .position(|word| ["facing", "face"].contains(word))
            .map(|at| words.split_off(at));
        let start = if on_the_spot {
            body.footprint.centre
        } else {
            self.origin(unit).unwrap_or(body.footprint.centre)
        };
        let path = match words[..] {
            _ if on_the_spot && setting_up => return Err("set the unit up first: move X,Y".into()),
            [] if on_the_spot => Path::to(start),
            _ if on_the_spot => return Err(format!("`{}` is not a formation", words.join(" "))),
            _ => match self.landmark(&words) {
                Some(point) => Path::to(point),
                None => typing::path(start, &words, |words| self.way(start, words))?,
            },
        };
        let end = path.end();
        let facing = match (look, self.nearest_enemy(unit, start)) {
            (Some(look), _) => self.way(end, &look[1..])?,
            _ if setting_up || end == start || self.troop(unit).is_boat() => body.footprint.facing,
            (None, Some(enemy)) => Facing::between(
                path.cut(start, self.info(unit, body).pace).end(),
                self.centre(enemy),
            ),
            (None, None) => Facing::between(start, end),
        };
        if setting_up {
            return Ok(Order::Deploy { unit, at: end, facing, formation });
        }
        // If the straight line will not do, the best route may.
        let legal = |path| self.judge_move(unit, path, facing, formation, prone, ready).is_ok();
        let on_table = self.fixed.board.terrain.table().contains(end);
        let routed = (on_table
            && path.points().len() == 1
            && !legal(path)
            && self.going(unit).passable(end)
            && self.going(unit).way(start, end).is_some())
        .then(|| self.going(unit).advance(start, end, Distance::inches(300)))
        .filter(|&routed| routed.end() != start && legal(routed));
        Ok(Order::Move { unit, path: routed.unwrap_or(path), facing, formation, prone, ready })
    }
}
