//! What the ground costs each type of unit (4 to 8, 22, 26).
//!
//! Every cost is in inches of the unit's ordinary move, so an inch of mud costs its move divided by
//! its mud move, and one path may cross any mixture of ground.

use super::chart::{Chart, Stats};
use super::ground::{Ground, Plot};
use super::types::{Class, Trait, Type};
use crate::geometry::{Area, Distance, Path, Point};
use crate::terrain::{Grid, Tariff, TerrainKind, strides};
use std::ops::ControlFlow::{Break, Continue};

/// The rate of open ground. Halves and thirds of it are exact.
pub(super) const OPEN: u32 = 3600;
pub(super) const BARRED: u32 = 0;
/// The rate of mud for a gun that it stops. Only the least move gets through it.
const BOGGED: u32 = 200 * OPEN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Surface {
    Open,
    Road,
    Woods,
    Rough,
    Stream,
    River,
}

/// All that a square does to movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Footing {
    surface: Surface,
    soft: bool,
    contours: u8,
    /// The bit of the bridge that it needs, or 0.
    bridge: u8,
}

impl Footing {
    pub(super) fn of(plot: Plot) -> Self {
        let surface = match plot.kind {
            TerrainKind::Road => Surface::Road,
            TerrainKind::Woods => Surface::Woods,
            TerrainKind::Rough => Surface::Rough,
            TerrainKind::Stream | TerrainKind::Ford => Surface::Stream,
            TerrainKind::River => Surface::River,
            _ => Surface::Open,
        };
        let bridge = plot.bridge.map_or(0, |number| 1 << number);
        Self { surface, soft: plot.soft, contours: plot.contours, bridge }
    }

    pub(super) fn grid(table: Area, ground: &Ground) -> Grid<Self> {
        Grid::new(table, |point| Self::of(ground.at(point)))
    }
}

/// What one type pays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rates {
    /// For each surface, firm and soft.
    by_surface: [[u32; 2]; 6],
    /// For each contour climbed.
    pub(super) climb: Distance,
    /// What a move wholly on the road adds.
    pub(super) road_bonus: Distance,
}

impl Rates {
    /// `admitted` says whether forests, and rough ground, admit the type.
    pub(super) fn new(chart: &Chart, kind: &Type, stats: &Stats, admitted: [bool; 2]) -> Self {
        let (movement, open) = (&chart.movement, f64::from(OPEN));
        let tracked = kind.class == Class::Afv && !kind.is(Trait::Wheeled);
        let road = match kind.is(Trait::Wheeled) {
            true => movement.road_wheeled,
            false if tracked => 1.0,
            false => movement.road,
        };
        let mud = (OPEN * stats.pace.0 as u32).checked_div(stats.mud.0 as u32).unwrap_or(BOGGED);
        let mud = mud.clamp(OPEN / 10, BOGGED);
        let stream = (open * movement.stream) as u32;
        let [woods, rough] = admitted.map(|admits| if admits { [OPEN, mud] } else { [BARRED; 2] });
        let climb = (f64::from(stats.pace.0) / movement.contour) as i32;
        Self {
            by_surface: [
                [OPEN, mud],
                [(open / road) as u32; 2],
                woods,
                rough,
                [stream, stream.max(mud)],
                [BARRED; 2],
            ],
            climb: Distance(if kind.class == Class::Infantry { 0 } else { climb }),
            road_bonus: if tracked { movement.road_bonus } else { Distance::ZERO },
        }
    }

    /// The rate of a square, when the bits of `closed` are the bridges that cannot be crossed.
    #[inline]
    pub(super) fn of(&self, footing: Footing, closed: u8) -> u32 {
        if footing.bridge & closed != 0 {
            return BARRED;
        }
        self.by_surface[footing.surface as usize][usize::from(footing.soft)]
    }

    /// The lowest rate that it pays anywhere.
    pub(super) fn best(&self) -> u32 {
        self.by_surface[Surface::Road as usize][0].min(self.by_surface[0][1])
    }
}

/// The ground as one unit finds it now.
#[derive(Clone, Copy)]
pub(super) struct Fare<'a> {
    pub(super) footings: &'a Grid<Footing>,
    pub(super) rates: &'a Rates,
    pub(super) closed: u8,
    /// Everything but the road is barred.
    pub(super) road_only: bool,
}

impl Fare<'_> {
    #[inline]
    fn rate(&self, footing: Footing) -> u32 {
        let strays = self.road_only && footing.surface != Surface::Road;
        if strays { BARRED } else { self.rates.of(footing, self.closed) }
    }

    #[inline]
    pub(super) fn admits(&self, point: Point) -> bool {
        self.rate(self.footings.at(point)) != BARRED
    }

    pub(super) fn on_the_road(self) -> Self {
        Self { road_only: true, ..self }
    }

    #[inline]
    pub(super) fn cost(&self, start: Point, path: &Path) -> Option<Distance> {
        path.legs(start)
            .try_fold(Distance::ZERO, |sum, (from, to)| Some(sum + self.price(from, to)?))
    }

    /// The cost of a leg or, if it is barred or over `budget`, the part of it that can be paid for.
    #[inline]
    fn pay(&self, from: Point, to: Point, budget: Distance) -> Result<Distance, f32> {
        let (length, strides) = (i64::from(from.distance(to).0), strides(from, to).max(1));
        // Sums are kept multiplied by `unit`, so that nothing is rounded until the end.
        let unit = i64::from(strides) * i64::from(OPEN);
        let limit = (i64::from(budget.0) + 1) * unit - 1;
        let (mut height, mut total, mut covered) = (self.footings.at(from).contours, 0, 0.0);
        let walk = self.footings.walk(from, to, strides, |footing, run| {
            let rate = self.rate(footing);
            let climbed = footing.contours.saturating_sub(height);
            total += i64::from(climbed) * i64::from(self.rates.climb.0) * unit;
            height = footing.contours;
            if rate == BARRED || total > limit {
                return Break(());
            }
            let price = length * i64::from(rate);
            if total + price * i64::from(run) > limit {
                covered += (limit - total) as f32 / price as f32;
                return Break(());
            }
            (total, covered) = (total + price * i64::from(run), covered + run as f32);
            Continue(())
        });
        match walk.is_continue() && self.admits(to) {
            true => Ok(Distance((total / unit) as i32)),
            false => Err(covered / strides as f32),
        }
    }
}

impl Tariff for Fare<'_> {
    #[inline]
    fn price(&self, from: Point, to: Point) -> Option<Distance> {
        self.pay(from, to, Distance(i32::MAX / 8)).ok()
    }

    #[inline]
    fn straight(&self, from: Point, goal: Point, budget: Distance) -> (Point, Distance) {
        let mut to = goal;
        // A shorter leg is sampled at other places, so each guess is priced again.
        for caution in [0.995, 0.96, 0.85, 0.5, 0.0] {
            match self.pay(from, to, budget) {
                Ok(cost) => return (to, cost),
                Err(part) => to = from + (to - from).scaled(part * caution),
            }
        }
        (from, Distance::ZERO)
    }

    #[inline]
    fn goes_direct(&self, from: Point, goal: Point, budget: Distance) -> bool {
        from.within(goal, budget) && self.pay(from, goal, budget).is_ok()
    }

    fn is_slow(&self, _: Point, _: Point, _: Distance) -> bool {
        false
    }
}
