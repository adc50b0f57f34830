//! Faults that leave a scenario playable, but not as its author meant.

use super::{Form, RawPoint, crowding, unread_weights};
use crate::geometry::{Area, Distance, Point};
use crate::{Error, Goal, Presence, RuleSet, Side, Source, UnitId};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::VecDeque;
use toml::Spanned;

/// The side of a square of the search for a way. No barrier is narrower.
const STRIDE: i32 = 50;
/// Roads, good dice and a way measured square by square make no march longer than this many usual ones.
const FORCED_MARCH: i32 = 3;

/// What a rule set adds so that its scenarios can be described and audited.
pub(crate) trait Authored: RuleSet {
    /// Its keys, if users write its scenarios.
    fn form() -> Option<Form>;

    /// Whether the ground at a point would ever bear a unit.
    fn admits(&self, unit: UnitId, at: Point) -> bool;

    /// The zone that a unit has to itself.
    fn own_zone(&self, _unit: UnitId) -> Option<Area> {
        None
    }

    /// Whether a unit that comes on later would find no room, even now.
    fn is_shut_out(&self, _unit: UnitId) -> bool {
        false
    }
}

/// Where the things that are audited stand in the file.
#[derive(Deserialize)]
pub(super) struct Lines {
    #[serde(default)]
    objectives: Vec<Spanned<IgnoredAny>>,
    pub(super) sides: Vec<Spanned<Zoned>>,
}

#[derive(Deserialize)]
pub(super) struct Zoned {
    pub(super) zone: Option<Spanned<[RawPoint; 2]>>,
    #[serde(default)]
    pub(super) units: Vec<Zoned>,
}

pub(crate) fn audit<G: Authored>(game: &G, source: &Source) -> Vec<Error> {
    let (true, Ok(lines)) = (G::TABLETOP, source.toml::<Lines>()) else { return Vec::new() };
    let (board, mut faults) = (game.board(), crowding(game, source));
    faults.extend(unread_weights(G::NAME, source).into_iter().map(|weight| weight.fault));
    let marches = Side::BOTH.map(|side| marches(game, side));
    for (number, (objective, line)) in board.objectives.iter().zip(&lines.objectives).enumerate() {
        let (who, sides) = match objective.goal {
            Goal::Exit { side, .. } => {
                (format!("no unit of {}", board.sides[side].name), &[side][..])
            }
            Goal::Hold { .. } => ("nobody".into(), &Side::BOTH[..]),
        };
        let mut ways =
            sides.iter().filter_map(|&side| Some((side, marches[side][number]?))).peekable();
        let fix = match ways.peek().is_some() {
            false => ": the way is barred; move it, or add a ford, a bridge or a gate",
            true if ways.any(|(side, far)| far <= longest_march(game, side)) => continue,
            true => " in time; bring it nearer, or raise `turns`",
        };
        faults.push(source.fault(line.span(), format!("{who} can reach {}{fix}", objective.name)));
    }
    faults
}

fn longest_march<G: Authored>(game: &G, side: Side) -> i32 {
    let fastest = game.units(side).map(|unit| unit.pace.max(unit.rush)).max();
    fastest.unwrap_or(Distance::ZERO).0 * FORCED_MARCH * i32::from(game.board().turns)
}

/// How far a side must go to each objective, over ground that any of its units can cross.
fn marches<G: Authored>(game: &G, side: Side) -> Vec<Option<i32>> {
    let (board, units) = (game.board(), Vec::from_iter(game.units(side)));
    let table = board.terrain.table();
    let (columns, rows) = (table.max.x / STRIDE + 1, table.max.y / STRIDE + 1);
    let mut zones = Vec::from_iter(board.sides[side].zone);
    zones.extend(units.iter().filter_map(|unit| game.own_zone(unit.id)));
    zones.dedup();
    let placed = units.iter().filter(|unit| unit.presence != Presence::Waiting);
    let places = board.hiding_places.iter().filter(|place| place.side == side);
    let points = placed.map(|unit| unit.footprint.centre).chain(places.map(|place| place.at));
    zones.extend(points.map(|at| Area::spanning(at, at + Point::new(STRIDE, STRIDE))));

    let (mut seen, mut queue) = (vec![false; (columns * rows) as usize], VecDeque::new());
    let mut visit = |(x, y): (i32, i32), far: i32, queue: &mut VecDeque<_>| {
        let on_table = (0..columns).contains(&x) && (0..rows).contains(&y);
        if on_table && !std::mem::replace(&mut seen[(y * columns + x) as usize], true) {
            let at = Point::new(x * STRIDE, y * STRIDE);
            queue.extend(units.iter().any(|unit| game.admits(unit.id, at)).then_some((x, y, far)));
        }
    };
    for Area { min, max } in zones {
        for y in min.y / STRIDE..=max.y / STRIDE {
            (min.x / STRIDE..=max.x / STRIDE).for_each(|x| visit((x, y), 0, &mut queue));
        }
    }
    let mut marches = vec![None; board.objectives.len()];
    while let Some((x, y, far)) = queue.pop_front() {
        for (objective, march) in board.objectives.iter().zip(&mut marches) {
            *march =
                march.or(objective.contains(Point::new(x * STRIDE, y * STRIDE)).then_some(far));
        }
        for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            visit(next, far + STRIDE, &mut queue);
        }
    }
    marches
}
