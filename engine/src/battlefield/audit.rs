//! Faults that leave a scenario playable, but not as its author meant.

use super::room::report_crowding;
use super::{Battle, Rules};
use crate::geometry::{Area, Distance, Point};
use crate::scenario::{Audits, Authored, File, Key, Keys, Place, Reading};
use crate::terrain::TerrainKind;
use crate::{Error, Goal, Presence, Side, Source, TableValues, UnitId, Wargame};
use std::collections::VecDeque;

/// The side of a square of the search for a way. No barrier is narrower.
const STRIDE: i32 = 50;
/// Roads, good dice and a way measured square by square make no march longer than this many usual ones.
const FORCED_MARCH: i32 = 3;

impl<R: Rules> Battle<R> {
    /// Every fault of a scenario, as [`Scenario::check`](crate::Scenario::check) finds them under a
    /// rule set that is registered.
    pub fn faults(source: &Source) -> Vec<Error> {
        Self::reading(source, None, Audits::All).faults
    }
}

impl<R: Rules> Authored for Battle<R> {
    fn keys() -> Option<Vec<Key>> {
        Some(Keys::listed::<File<Self>>())
    }

    fn reading(source: &Source, stored: Option<&TableValues>, audits: Audits) -> Reading<Self> {
        Self::read(source, stored, |game, file, objectives| {
            // An audit of a battle that lacks some of its ground or troops would blame the wrong thing.
            let ground: [&Place; 6] = [
                &file.options,
                &file.terrain,
                &file.table,
                &file.turns,
                &file.tables,
                &file.hiding_places,
            ];
            let sides = Vec::from_iter(file.sides.each().map(|(side, _)| side));
            let forces = sides.iter().all(|side| side.units.is_sound() && side.zone.is_sound());
            if !(ground.iter().all(|place| place.is_sound()) && forces && sides.len() == 2) {
                return;
            }
            if audits >= Audits::Room {
                report_crowding(game, file);
            }
            if audits == Audits::All {
                report_unreachable(game, objectives);
            }
        })
    }
}

fn report_unreachable<R: Rules>(game: &Battle<R>, places: &[Place]) {
    let (board, marches) = (game.board(), Side::BOTH.map(|side| marches(game, side)));
    for (number, (objective, place)) in board.objectives.iter().zip(places).enumerate() {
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
        place.fault_given(&[place], format!("{who} can reach {}{fix}", objective.name));
    }
}

/// Whether the ground at a point would ever bear a unit.
fn admits<R: Rules>(game: &Battle<R>, unit: UnitId, at: Point) -> bool {
    let fare = game.fixed.goings[game.profile(unit).gait].fare(0);
    // A river's bank bears neither a boat nor a man, but those who have a boat can land.
    fare.admits(at) || fare.rates().floats && game.board().terrain.at(at) == TerrainKind::River
}

fn longest_march<R: Rules>(game: &Battle<R>, side: Side) -> i32 {
    let fastest = game.units(side).map(|unit| unit.pace.max(unit.rush)).max();
    fastest.unwrap_or(Distance::ZERO).0 * FORCED_MARCH * i32::from(game.board().turns)
}

/// How far a side must go to each objective, over ground that any of its units can cross.
fn marches<R: Rules>(game: &Battle<R>, side: Side) -> Vec<Option<i32>> {
    let (board, units) = (game.board(), Vec::from_iter(game.units(side)));
    let table = board.terrain.table();
    let (columns, rows) = (table.max.x / STRIDE + 1, table.max.y / STRIDE + 1);
    let mut zones = Vec::from_iter(board.sides[side].zone);
    zones.extend(units.iter().filter_map(|unit| game.profile(unit.id).zone));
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
            queue.extend(units.iter().any(|unit| admits(game, unit.id, at)).then_some((x, y, far)));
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
