//! The table as these rules find it: footing, routes, palisades and the river's banks.

use super::chart::Chart;
use crate::Board;
use crate::geometry::{Distance, Facing, Path, Point};
use crate::terrain::{CoverSpots, Detail, Going, Grid, Rate, TerrainKind, strides};
use std::ops::ControlFlow::{Break, Continue};

pub(super) const TERRAIN: [TerrainKind; 11] = {
    use TerrainKind::*;
    [Hill, Rough, Woods, Jungle, Building, Road, River, Ford, Wall, Palisade, Gate]
};

/// Nobody's centre comes this near a palisade, so that no stride can cross it.
const STAKES: Distance = Distance(55);
/// The room that a gate leaves clear of that.
const GATEWAY: Distance = Distance(130);
/// What routes charge regulars for rough ground: about what the loss of a die costs.
const HARD_GOING: Rate = Rate(20);
/// Routes over a table with nothing impassable on it need not be fine.
const COARSE: Detail = Detail { most_nodes: 900.0, hub_spacing: 4 };
/// Menus offer landing places about this far apart, and no more than so many.
const QUAY_SPACING: Distance = Distance::inches(7);
const MOST_QUAYS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Open,
    Road,
    Rough,
    Jungle,
}

impl Footing {
    fn of(kind: TerrainKind) -> Self {
        use TerrainKind::*;
        match kind {
            Road => Self::Road,
            Rough | Woods | Building | Ford => Self::Rough,
            Jungle => Self::Jungle,
            _ => Self::Open,
        }
    }

    #[inline]
    pub(super) fn is_hard(self) -> bool {
        matches!(self, Self::Rough | Self::Jungle)
    }
}

/// The class of target, from 0, that standing in or behind this terrain gives (6).
#[inline]
pub(super) fn cover_class(kind: TerrainKind) -> u8 {
    use TerrainKind::*;
    match kind {
        Building | Wall => 3,
        Rough | Woods | Jungle | Palisade | Gate => 2,
        _ => 0,
    }
}

/// A post that cannot be attacked, and the landing from which its people must be carried (39).
#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub(super) at: Point,
    pub(super) radius: Distance,
    pub(super) landing: Point,
}

impl Station {
    /// Where its people come out.
    pub(super) fn door(&self) -> Point {
        self.at.toward(self.landing, self.radius + Distance::inches(1))
    }
}

#[derive(Debug)]
pub(super) struct Field {
    /// For regulars, and for the rest.
    pub(super) land: [Going; 2],
    pub(super) water: Going,
    /// Some ground is impassable on foot.
    pub(super) obstructed: bool,
    footing: Grid<Footing>,
    /// Palisades and their gates.
    fences: Vec<(Point, Point)>,
    pub(super) gates: Vec<(Point, Point)>,
    pub(super) cover: CoverSpots,
    /// Places in the water, beside a bank.
    pub(super) quays: Vec<Point>,
    /// The nearest places up and down the river at which a launch is clear of the landing.
    pub(super) offing: Vec<Point>,
    pub(super) station: Option<Station>,
    pub(super) woodlot: Option<Point>,
}

impl Field {
    pub(super) fn new(
        board: &Board,
        chart: &Chart,
        station: Option<Station>,
        woodlot: Option<Point>,
        has_boats: bool,
    ) -> Self {
        let (terrain, table) = (&board.terrain, board.terrain.table());
        let gates: Vec<_> = terrain.lines(TerrainKind::Gate).collect();
        let fences: Vec<_> = terrain.lines(TerrainKind::Palisade).chain(gates.clone()).collect();
        let barred = |point: Point| {
            let in_gateway = |&(a, b): &(Point, Point)| {
                let inset = STAKES.min(a.distance(b) / 2);
                point.within(
                    point.nearest_on(
                        a.toward(b, inset + GATEWAY / 2),
                        b.toward(a, inset + GATEWAY / 2),
                    ),
                    GATEWAY * 3 / 4,
                )
            };
            terrain.at(point) == TerrainKind::River
                || station.is_some_and(|station| point.within(station.at, station.radius))
                || (is_near(&fences, point, STAKES) && !gates.iter().any(in_gateway))
        };
        let has = |kind| terrain.features().iter().any(|feature| feature.kind == kind);
        let obstructed = station.is_some() || !fences.is_empty() || has(TerrainKind::River);
        let uneven = terrain.features().iter().any(|feature| Footing::of(feature.kind).is_hard());
        let objectives = board.objectives.iter().map(|objective| objective.at);
        let ends = station.iter().flat_map(|station| [station.door(), station.landing]);
        let landmarks: Vec<_> = objectives.chain(ends).map(|at| table.clamp(at)).collect();
        let land =
            [HARD_GOING, Rate::NORMAL].map(|hard| {
                let routed = obstructed || (uneven && hard != Rate::NORMAL);
                let detail = if obstructed { Detail::FINE } else { COARSE };
                Going::from_rates(table, routed.then_some(&landmarks), detail, |point| {
                    match Footing::of(terrain.at(point)) {
                        _ if barred(point) => Rate::IMPASSABLE,
                        footing if footing.is_hard() => hard,
                        _ => Rate::NORMAL,
                    }
                })
            });
        let wet = |point| matches!(terrain.at(point), TerrainKind::River | TerrainKind::Ford);
        let quays = if has_boats { quays(board, &wet) } else { Vec::new() };
        let offing = station
            .map_or(Vec::new(), |station| offing(board, station.landing, chart.rescue.clear, &wet));
        let moorings: Vec<_> = offing.iter().chain(&quays).copied().take(40).collect();
        let water =
            Going::from_rates(table, has_boats.then_some(&moorings), Detail::FINE, |point| {
                if wet(point) { Rate::NORMAL } else { Rate::IMPASSABLE }
            });
        Self {
            land,
            water,
            obstructed,
            footing: Grid::new(table, |point| Footing::of(terrain.at(point))),
            cover: CoverSpots::new(terrain, |kind| {
                matches!(kind, TerrainKind::Wall | TerrainKind::Hill)
                    || (cover_class(kind) > 0 && !kind.is_line())
            }),
            fences,
            gates,
            quays,
            offing,
            station,
            woodlot,
        }
    }

    #[inline]
    pub(super) fn footing(&self, point: Point) -> Footing {
        self.footing.at(point)
    }

    /// How far along a path the footing is first of this sort.
    #[inline]
    pub(super) fn first(
        &self,
        start: Point,
        path: &Path,
        sort: impl Fn(Footing) -> bool,
    ) -> Option<Distance> {
        if sort(self.footing(start)) {
            return Some(Distance::ZERO);
        }
        let mut gone = Distance::ZERO;
        for (from, to) in path.legs(start) {
            let (length, strides, mut taken) = (from.distance(to), strides(from, to), 0);
            let walk = self.footing.walk(from, to, strides, |footing, run| {
                if sort(footing) {
                    return Break(());
                }
                taken += run;
                Continue(())
            });
            if walk.is_break() {
                return Some(gone + length * taken / strides);
            }
            gone = gone + length;
        }
        None
    }

    /// Where the line between two points meets a palisade or a gate.
    #[inline]
    pub(super) fn fence_between(&self, from: Point, to: Point) -> impl Iterator<Item = Point> {
        self.fences.iter().filter_map(move |&(a, b)| from.crossing(to, a, b))
    }

    pub(super) fn gate_middle(&self, gate: u8) -> Point {
        let (a, b) = self.gates[usize::from(gate)];
        a + (b - a).scaled(0.5)
    }
}

fn is_near(lines: &[(Point, Point)], point: Point, reach: Distance) -> bool {
    lines.iter().any(|&(a, b)| point.within(point.nearest_on(a, b), reach))
}

/// Points all over the table, `spacing` apart.
pub(super) fn lattice(board: &Board, spacing: i32) -> impl Iterator<Item = Point> + use<> {
    let (corner, first) = (board.terrain.table().max, spacing / 2);
    let row = move |y| (first..corner.x).step_by(spacing as usize).map(move |x| Point::new(x, y));
    (first..corner.y).step_by(spacing as usize).flat_map(row)
}

fn all_round(point: Point, reach: i32) -> impl Iterator<Item = Point> {
    (0..8).map(move |way| point + Facing::from(45 * way).offset(Distance::ZERO, Distance(reach)))
}

fn quays(board: &Board, wet: &impl Fn(Point) -> bool) -> Vec<Point> {
    let mut quays: Vec<Point> = Vec::new();
    for point in lattice(board, 100).filter(|&point| wet(point)) {
        let beside_bank = all_round(point, 50).all(wet) && !all_round(point, 160).all(wet);
        // Two that face each other across the river are both wanted, however near.
        let bank = |quay: Point| all_round(quay, 160).position(|point| !wet(point));
        let crowded = |&quay: &Point| {
            point.within(quay, QUAY_SPACING)
                && bank(quay)
                    .zip(bank(point))
                    .is_some_and(|(a, b)| !(3..=5).contains(&a.abs_diff(b)))
        };
        if beside_bank && quays.len() < MOST_QUAYS && !quays.iter().any(crowded) {
            quays.push(point);
        }
    }
    quays
}

fn offing(
    board: &Board,
    landing: Point,
    clear: Distance,
    wet: &impl Fn(Point) -> bool,
) -> Vec<Point> {
    let far = clear + Distance::inches(3);
    let open_water = |&point: &Point| {
        !point.within(landing, far) && wet(point) && all_round(point, 140).all(wet)
    };
    let mut points: Vec<_> = lattice(board, 100).filter(open_water).collect();
    if points.is_empty() {
        points.extend(
            lattice(board, 100).filter(|&point| !point.within(landing, clear) && wet(point)),
        );
    }
    points.sort_by_key(|&point| point.distance_squared(landing));
    let first = points.first().copied();
    let other =
        points.iter().copied().find(|&point| first.is_some_and(|first| !point.within(first, far)));
    first.into_iter().chain(other).collect()
}
