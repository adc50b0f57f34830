//! Orders as a player types them.

use super::crowd::Neighbours;
use super::planner::Planner;
use super::state::{Errand, Phase};
use super::types::{Class, Shell};
use super::{Order, Tafelblitz};
use crate::geometry::{Facing, Path, Point};
use crate::{Game, Presence, UnitId, names, typing};

pub(super) const HELP: &str = "\
move X,Y [via X,Y], or move INCHES WAY        go to any point; in set-up, `deploy` there
fire UNIT [a|h]                               such as: fire G2. At a mover: S4 fire
close UNIT                                    infantry close assault an enemy beside them
smoke X,Y [facing WAY], or smoke UNIT         lay a screen there, or in front of that enemy
load UNIT                                     drive to a friend and pick it up
unload [X,Y] [facing WAY]                     drive there, and set the passenger down on that side
overrun UNIT [riders|alone]                   drive up to troops in the open and attack
assault UNIT                                  infantry go up to a building's garrison and attack
dig                                           dig in
demolish UNIT, blow [BRIDGE], clear [FIELD]   the work of engineers
lay X,Y [a|h] [facing WAY]                    lay a minefield
strike UNIT [a|h]                             attack with an aircraft
hold, stand or pass                           do nothing in this step
A move goes round the mines that you know of, unless it has a `via` or ends with `through mines`.
WAY is a compass point, degrees from north, or a unit to look toward.";

const MINED: &str = "it cannot get there this turn without entering a minefield; \
    to do so, end the order with `through mines`";

/// A unit that is given an order, and whether that says to go through mines.
#[derive(Clone, Copy)]
struct Mover {
    unit: UnitId,
    heedless: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Move,
    Fire,
    Close,
    Smoke,
    Load,
    Unload,
    Overrun,
    Assault,
    Dig,
    Demolish,
    Blow,
    Clear,
    Lay,
    Strike,
    Hold,
}

pub(super) const WORDS: [&str; 19] = [
    "move", "deploy", "hide", "fire", "close", "smoke", "load", "unload", "overrun", "assault",
    "dig", "demolish", "blow", "clear", "lay", "strike", "hold", "stand", "pass",
];

/// What each of the [`WORDS`] means.
const VERBS: [Verb; WORDS.len()] = {
    use Verb::*;
    [
        Move, Move, Move, Fire, Close, Smoke, Load, Unload, Overrun, Assault, Dig, Demolish, Blow,
        Clear, Lay, Strike, Hold, Hold, Hold,
    ]
};

/// Takes out the first of `words` that is one of `choices`.
fn take<T: Copy>(words: &mut Vec<&str>, choices: &[(&str, T)]) -> Option<T> {
    let chosen =
        |word: &&str| choices.iter().find(|(name, _)| name == word).map(|&(_, value)| value);
    let (index, value) =
        words.iter().enumerate().find_map(|(index, word)| Some((index, chosen(word)?)))?;
    words.remove(index);
    Some(value)
}

impl Tafelblitz {
    pub(super) fn typed_order(&self, unit: UnitId, text: &str) -> Result<Order, String> {
        if self.to_act().is_none_or(|side| !self.fixed.sides[side].owns(unit)) {
            return Err("that unit is not yours to command".into());
        }
        let (verb, rest) = typing::verb(text, WORDS.into_iter().zip(VERBS))?;
        let plain = typing::plain(rest);
        let mut words = typing::words(&plain);
        let other = |words: &[&str]| typing::unit(&self.fixed.board, rest, words);
        let shell = matches!(verb, Verb::Fire | Verb::Strike | Verb::Lay)
            .then(|| take(&mut words, &Shell::NAMES))
            .flatten();
        let marching = self.state.march.map(|march| march.unit);
        let heedless = words.ends_with(&["through", "mines"]);
        words.truncate(words.len() - 2 * usize::from(heedless));
        let (mover, drawn) = (Mover { unit, heedless }, words.contains(&"via"));
        let order = match verb {
            Verb::Hold | Verb::Dig
                if !words.is_empty() && (verb, &words[..]) != (Verb::Hold, &["fire"]) =>
            {
                Err(format!("`{}` does not belong in that order", words.join(" ")))
            }
            Verb::Hold => Ok(if marching.is_some() { Order::Pass } else { Order::Hold { unit } }),
            Verb::Dig => Ok(Order::Dig { unit }),
            Verb::Fire if marching.is_some() => {
                match words.is_empty() || Some(other(&words)?) == marching {
                    true => Ok(Order::Opportunity { unit }),
                    false => Err("opportunity fire is at the unit that is moving".into()),
                }
            }
            Verb::Blow => self.typed_bridge(unit, rest).map(|bridge| Order::Blow { unit, bridge }),
            Verb::Clear if words.is_empty() => {
                let known =
                    self.ranged(self.state[unit].at, self.fields_known_to(self.side(unit))).min();
                Ok(Order::Clear { unit, field: known.ok_or("you know of no minefield")?.1 })
            }
            Verb::Unload => self.typed_unload(mover, words),
            _ if words.is_empty() => {
                Err("that order needs more; type `help` to see how it goes".into())
            }
            Verb::Move => self.typed_move(mover, &words),
            Verb::Fire => {
                let target = other(&words)?;
                let best = self.judge_fire(unit, target, None).ok().map(|attack| attack.shell);
                let longest = self
                    .muster(unit)
                    .stats
                    .weapons()
                    .max_by_key(|weapon| weapon.range)
                    .map(|weapon| weapon.shell);
                Ok(Order::Fire {
                    unit,
                    target,
                    shell: shell.or(best).or(longest).unwrap_or_default(),
                })
            }
            Verb::Close => {
                take(&mut words, &[("assault", ())]);
                Ok(Order::CloseAssault { unit, target: other(&words)? })
            }
            Verb::Demolish => self.typed_demolition(mover, other(&words)?),
            Verb::Clear => Ok(Order::Clear { unit, field: other(&words)? }),
            Verb::Strike => {
                let target = other(&words)?;
                Ok(Order::Strike { unit, target, shell: shell.unwrap_or(self.best_load(target)) })
            }
            Verb::Smoke => match other(&words) {
                Ok(enemy) if self.is_target(unit, enemy) => Ok(self.screen_against(unit, enemy)),
                Ok(_) => {
                    Err("smoke is laid at a point, or in front of an enemy on the table".into())
                }
                Err(_) => {
                    let (at, facing) = self.typed_place(unit, words)?;
                    Ok(Order::Smoke {
                        unit,
                        at,
                        facing: facing.unwrap_or(Facing::between(self.state[unit].at, at)),
                    })
                }
            },
            Verb::Lay => {
                let (at, facing) = self.typed_place(unit, words)?;
                let facing = facing.unwrap_or(self.fixed.board.sides[self.side(unit)].facing);
                let only = self
                    .mines_in_hand(unit)
                    .next()
                    .map_or(self.muster(unit).shell, |field| self.muster(field).shell);
                Ok(Order::Lay { unit, at, facing, shell: shell.or(only).unwrap_or_default() })
            }
            Verb::Load => {
                let passenger = other(&words)?;
                Ok(self.typed_errand(mover, passenger, Errand::Load { passenger }))
            }
            Verb::Assault => {
                let target = other(&words)?;
                Ok(self.typed_errand(mover, target, Errand::Assault { target }))
            }
            Verb::Overrun => {
                take(&mut words, &[("with", ())]);
                let infantry =
                    self.state[unit].lift.is_some_and(|rider| self.class(rider) == Class::Infantry);
                let riders =
                    take(&mut words, &[("riders", true), ("alone", false)]).unwrap_or(infantry);
                let target = other(&words)?;
                Ok(self.typed_errand(mover, target, Errand::Overrun { target, riders }))
            }
        }?;
        let blunders = |planner: &Planner| {
            order.path().filter(|&path| self.check(&order).is_ok() && !planner.is_unmined(path))
        };
        match heedless || drawn || self.planned(mover, blunders).is_none() {
            true => Ok(order),
            false => Err(MINED.into()),
        }
    }

    fn way(&self, unit: UnitId, from: Point, words: &[&str]) -> Result<Facing, String> {
        let place = |other| {
            let body = self.known_to(self.side(unit), other);
            (body.on_table() || (body.is_hidden() && self.side(other) == self.side(unit)))
                .then_some(body.at)
        };
        typing::way(&self.fixed.board, from, words, place)
    }

    fn typed_path(&self, unit: UnitId, words: &[&str]) -> Result<Path, String> {
        let body = &self.state[unit];
        typing::path(body.at, words, |words| match body.is_placed() {
            true => self.way(unit, body.at, words),
            false => Err("it is not on the table yet, so give a point: X,Y".into()),
        })
    }

    /// `X,Y [facing WAY]`; with no point, where the unit stands.
    fn typed_place(
        &self,
        unit: UnitId,
        mut words: Vec<&str>,
    ) -> Result<(Point, Option<Facing>), String> {
        let look = words.iter().position(|&word| word == "facing").map(|at| words.split_off(at));
        let at = match words[..] {
            [] if self.state[unit].is_placed() => self.state[unit].at,
            _ => match *self.typed_path(unit, &words)?.points() {
                [at] => at,
                _ => return Err("give one point: X,Y".into()),
            },
        };
        Ok((at, look.map(|look| self.way(unit, at, &look[1..])).transpose()?))
    }

    /// Plans with `plan`, if the unit is one that can move at all.
    fn planned<T>(
        &self,
        Mover { unit, heedless }: Mover,
        plan: impl FnOnce(&Planner) -> Option<T>,
    ) -> Option<T> {
        let mobile = self.class(unit).is_troops() && self.state[unit].is_placed();
        mobile.then(|| {
            plan(&Planner { heedless, ..Planner::new(self, unit, &mut Neighbours::default()) })
        })?
    }

    fn typed_move(&self, mover: Mover, words: &[&str]) -> Result<Order, String> {
        let unit = mover.unit;
        if self.class(unit) == Class::Minefield {
            return Err("a minefield is laid: lay X,Y".into());
        }
        let path = self.typed_path(unit, words)?;
        if self.state[unit].presence == Presence::Waiting {
            return Ok(Order::Deploy { unit, at: path.end() });
        }
        // If the straight line will not do, the best route may.
        let routed = |planner: &Planner| {
            planner.exactly(path.end(), Errand::Move).ok().filter(|_| path.points().len() == 1)
        };
        Ok(self.planned(mover, routed).map_or(Order::Move { unit, path }, |trip| trip.order()))
    }

    /// The order that goes up to `other`; if there is no way, one that is refused with the reason.
    fn typed_errand(&self, mover: Mover, other: UnitId, errand: Errand) -> Order {
        let unit = mover.unit;
        let (base, known) =
            (self.base(unit), self.side(other) == self.side(unit) || self.state[other].on_table());
        let trip =
            self.planned(mover, |planner| known.then(|| planner.up_to(other, errand).ok())?);
        let nearest = if known { self.base(other).berths(base)[0] } else { base.centre };
        errand.order(unit, trip.map_or(Path::to(nearest), |trip| trip.path))
    }

    /// In movement, engineers go up to the target. At any other time they must touch it already.
    fn typed_demolition(&self, mover: Mover, target: UnitId) -> Result<Order, String> {
        let unit = mover.unit;
        let goes = self.state.phase == Phase::Movement
            && self.is_primed(unit)
            && self.is_target(unit, target);
        if !goes {
            return Ok(Order::Demolish { unit, target });
        }
        let order = self.typed_errand(mover, target, Errand::Move);
        match order
            .path()
            .is_some_and(|path| self.touched(unit, path.end()).any(|one| one == target))
        {
            true => Ok(order),
            false => Err("they cannot get to it".into()),
        }
    }

    fn typed_unload(&self, mover: Mover, words: Vec<&str>) -> Result<Order, String> {
        let unit = mover.unit;
        let (end, facing) = self.typed_place(unit, words)?;
        let facing = facing.unwrap_or(self.fixed.board.sides[self.side(unit)].facing);
        let toward = end
            + facing.offset(crate::geometry::Distance::ZERO, crate::geometry::Distance::inches(10));
        let plan = |planner: &Planner| {
            let errand = planner.setting_down(self.table().clamp(end), toward);
            Some(
                planner
                    .exactly(end, errand)
                    .map_or(errand.order(unit, Path::to(end)), |trip| trip.order()),
            )
        };
        Ok(self.planned(mover, plan).unwrap_or(Order::Unload {
            unit,
            path: Path::to(end),
            at: end,
        }))
    }

    fn typed_bridge(&self, unit: UnitId, name: &str) -> Result<u8, String> {
        let bridges = (0..).zip(&self.fixed.ground.bridges);
        if ["", "bridge", "the-bridge"].contains(&&*names::fold(name)) {
            let nearest = bridges.min_by_key(|(_, bridge)| bridge.bounds.gap(self.base(unit)));
            return Ok(nearest.ok_or("there is no bridge on this table")?.0);
        }
        names::find("bridge", name, bridges.map(|(number, bridge)| (&bridge.name, number)))
            .map_err(|error| error.to_string())
    }
}
