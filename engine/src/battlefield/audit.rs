//! Faults that leave a scenario playable, but not as its author meant.

use super::room::report_crowding;
use super::{Battle, Rules};
use crate::geometry::{Area, Distance, Point};
use crate::plan::Site;
use crate::scenario::{Audits, Authored, Key, Place, Reading};
use crate::story::{Effect, Means, report_impossible};
use crate::terrain::TerrainKind;
use crate::{Edition, Error, Goal, Presence, Side, Source, TableValues, UnitId, Wargame};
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
    fn keys(edition: &'static Edition) -> Option<Vec<Key>> {
        Some(Self::keys_of(edition))
    }

    fn reading(source: &Source, stored: Option<&TableValues>, audits: Audits) -> Reading<Self> {
        Self::read(source, stored, |game, file, objectives| {
            // An audit of a battle that lacks some of its ground or troops would blame the wrong thing.
            let ground: [&Place; 7] = [
                &file.events,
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
                let ways = Ways::of(game);
                report_unreachable(&ways, objectives);
                if file.victory.is_sound() && file.objectives.is_sound() {
                    let events = Vec::from_iter(file.events.each().map(|(_, place)| place));
                    let victories = Vec::from_iter(file.victory.each().map(|(_, place)| place));
                    report_impossible(
                        (game.board(), &game.fixed.story),
                        &ways,
                        [&events, &victories],
                    );
                }
            }
        })
    }
}

/// How far each side has to go to each square that it can get to, with all its troops on the table.
struct Ways<R: Rules> {
    game: Battle<R>,
    squares: [Vec<(Point, i32)>; 2],
    /// The most that each can cover in a turn.
    pace: [i32; 2],
}

impl<R: Rules> Ways<R> {
    fn of(start: &Battle<R>) -> Self {
        let mut game = start.clone();
        start.fixed.awaited.iter().for_each(|&(unit, _)| game.make_whole(unit));
        let fastest = |side| game.units(side).map(|unit| unit.pace.max(unit.rush)).max();
        let pace = Side::BOTH.map(|side| fastest(side).unwrap_or(Distance::ZERO).0 * FORCED_MARCH);
        Self { squares: Side::BOTH.map(|side| marches(&game, side)), pace, game }
    }

    fn far(&self, side: Side, site: Site) -> Option<i32> {
        let board = self.game.board();
        let (middle, radius) = site.circle(board);
        // A zone may be narrower than a square, and an objective is on the table only once it appears.
        let is_there = |at: Point| match site {
            Site::Feature(_) => site.contains(board, at),
            Site::Zone(zone) => zone.clamp(at).within(at, Distance(STRIDE)),
            _ => middle.within(at, radius),
        };
        self.squares[side].iter().find(|&&(at, _)| is_there(at)).map(|&(_, far)| far)
    }
}

impl<R: Rules> Means for Ways<R> {
    fn soonest(&self, side: Side, site: Site) -> Option<u16> {
        let turns = (self.far(side, site)? as u32).div_ceil(self.pace[side].max(1) as u32);
        turns.try_into().ok()
    }

    fn can_wreck(&self, feature: usize) -> bool {
        let kind = self.game.board().terrain.features()[feature].kind;
        let has_engineers =
            Side::BOTH.into_iter().any(|it| self.game.units(it).any(|it| it.engineer));
        R::WRECKS.contains(&kind) && (kind != TerrainKind::Bridge || has_engineers)
    }
}

fn report_unreachable<R: Rules>(ways: &Ways<R>, places: &[Place]) {
    let board = ways.game.board();
    for (number, (objective, place)) in board.objectives.iter().zip(places).enumerate() {
        let (who, sides) = match objective.goal {
            Goal::Exit { side, .. } | Goal::Latent { exit_for: Some(side) } => {
                (format!("no unit of {}", board.sides[side].name), &[side][..])
            }
            _ => ("nobody".into(), &Side::BOTH[..]),
        };
        let site = Site::Objective(number);
        let in_time =
            |&side: &Side| ways.soonest(side, site).is_some_and(|turn| turn <= board.turns);
        let fix = match sides.iter().any(|&side| ways.far(side, site).is_some()) {
            false => ": the way is barred; move it, or add a ford, a bridge or a gate",
            true if sides.iter().any(in_time) => continue,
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

/// How far a side must go to each square, the nearest first, over ground that any of its units can cross or
/// that an event may change.
fn marches<R: Rules>(game: &Battle<R>, side: Side) -> Vec<(Point, i32)> {
    let (board, units) = (game.board(), Vec::from_iter(game.units(side)));
    let table = board.terrain.table();
    let (columns, rows) = (table.max.x / STRIDE + 1, table.max.y / STRIDE + 1);
    let mut zones = Vec::from_iter(board.sides[side].zone);
    zones.extend(units.iter().filter_map(|unit| game.profile(unit.id).zone));
    let effects = Vec::from_iter(game.fixed.story.events.iter().flat_map(|event| &event.effects));
    for effect in &effects {
        match effect {
            Effect::Arrive(arrival) if arrival.side == side => {
                zones.extend(arrival.places.iter().map(|site| site.area(board)));
            }
            Effect::Defect(pairs) if pairs.iter().any(|&[_, twin]| game.owns(side, twin)) => {
                zones.push(table)
            }
            _ => {}
        }
    }
    zones.dedup();
    let may_change =
        |at| effects.iter().any(|it| matches!(it, Effect::Ground(it) if it.at.contains(board, at)));
    let placed = units.iter().filter(|unit| unit.presence != Presence::Waiting);
    let places = board.hiding_places.iter().filter(|place| place.side == side);
    let points = placed.map(|unit| unit.footprint.centre).chain(places.map(|place| place.at));
    zones.extend(points.map(|at| Area::spanning(at, at + Point::new(STRIDE, STRIDE))));

    let (mut seen, mut queue) = (vec![false; (columns * rows) as usize], VecDeque::new());
    let mut visit = |(x, y): (i32, i32), far: i32, queue: &mut VecDeque<_>| {
        let on_table = (0..columns).contains(&x) && (0..rows).contains(&y);
        if on_table && !std::mem::replace(&mut seen[(y * columns + x) as usize], true) {
            let at = Point::new(x * STRIDE, y * STRIDE);
            let is_open = units.iter().any(|unit| admits(game, unit.id, at)) || may_change(at);
            queue.extend(is_open.then_some((x, y, far)));
        }
    };
    for Area { min, max } in zones {
        for y in min.y / STRIDE..=max.y / STRIDE {
            (min.x / STRIDE..=max.x / STRIDE).for_each(|x| visit((x, y), 0, &mut queue));
        }
    }
    let mut marches = Vec::new();
    while let Some((x, y, far)) = queue.pop_front() {
        marches.push((Point::new(x * STRIDE, y * STRIDE), far));
        for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            visit(next, far + STRIDE, &mut queue);
        }
    }
    marches
}
