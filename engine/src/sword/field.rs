//! The table as these rules find it: the going, the station and the river's banks.

use super::chart::Chart;
use crate::Board;
use crate::geometry::{Distance, Facing, Point};
use crate::terrain::{Cover, Detail, Gait, Ground, Rates, Surface, lattice};

/// The classes of movers.
pub(super) const REGULAR: usize = 0;
pub(super) const NATIVE: usize = 1;
pub(super) const AFLOAT: usize = 2;
/// What routes charge regulars for rough ground: about what the loss of a die costs.
const HARD_GOING: u32 = Rates::OPEN * 20 / 12;
/// Menus offer landing places about this far apart, and no more than so many.
const QUAY_SPACING: Distance = Distance::inches(7);
const MOST_QUAYS: usize = 200;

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

/// The class of target, from 0, that cover gives (6).
#[inline]
pub(super) fn cover_class(cover: Cover) -> u8 {
    [0, 2, 3][cover as usize]
}

#[derive(Debug)]
pub(super) struct Field {
    /// Some ground is impassable on foot.
    pub(super) obstructed: bool,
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
        ground: &Ground,
        chart: &Chart,
        station: Option<Station>,
        woodlot: Option<Point>,
        has_boats: bool,
    ) -> Self {
        let wet = |point| ground.at(point).is_navigable();
        let deep = board
            .terrain
            .features()
            .iter()
            .any(|feature| ground.rows[feature.kind].surface == Surface::Deep);
        Self {
            obstructed: station.is_some() || ground.has_fences() || deep,
            quays: if has_boats { quays(board, &wet) } else { Vec::new() },
            offing: station.map_or(Vec::new(), |station| {
                offing(board, station.landing, chart.rescue.clear, &wet)
            }),
            station,
            woodlot,
        }
    }

    /// Each class of movers. Routes over a table with nothing impassable on it need not be fine.
    pub(super) fn gaits(&self, board: &Board, has_boats: bool) -> Vec<Gait> {
        let ends = self.station.iter().flat_map(|station| [station.door(), station.landing]);
        let landmarks = Vec::from_iter(
            board.landmarks().into_iter().chain(ends.map(|at| board.terrain.table().clamp(at))),
        );
        let land = [HARD_GOING, Rates::OPEN].map(|hard| Gait {
            detail: if self.obstructed { Detail::FINE } else { Detail::COARSE },
            keeps_out_of: self.station.map(|station| (station.at, station.radius)),
            ..Gait::new(Rates::on_land(hard), landmarks.clone())
        });
        let moorings = self.offing.iter().chain(&self.quays).copied().take(40).collect();
        land.into_iter().chain(has_boats.then(|| Gait::new(Rates::AFLOAT, moorings))).collect()
    }
}

fn all_round(point: Point, reach: i32) -> impl Iterator<Item = Point> {
    (0..8).map(move |way| point + Facing::from(45 * way).offset(Distance::ZERO, Distance(reach)))
}

fn quays(board: &Board, wet: &impl Fn(Point) -> bool) -> Vec<Point> {
    let mut quays: Vec<Point> = Vec::new();
    for point in lattice(board.terrain.table(), 100).filter(|&point| wet(point)) {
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
    let mut points: Vec<_> = lattice(board.terrain.table(), 100).filter(open_water).collect();
    if points.is_empty() {
        points.extend(
            lattice(board.terrain.table(), 100)
                .filter(|&point| !point.within(landing, clear) && wet(point)),
        );
    }
    points.sort_by_key(|&point| point.distance_squared(landing));
    let first = points.first().copied();
    let other =
        points.iter().copied().find(|&point| first.is_some_and(|first| !point.within(first, far)));
    first.into_iter().chain(other).collect()
}
