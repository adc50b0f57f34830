//! What each square costs one class of movers, and the price of a straight leg.
//!
//! Every cost is in inches of the mover's ordinary move, so one path may cross any mixture of ground.

use super::grid::{Grid, SQUARE, strides};
use super::{Plot, Surface};
use crate::geometry::{Area, Distance, Point};
use std::ops::ControlFlow::{Break, Continue};

/// What one class of movers pays for an inch of each surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rates {
    /// For each surface, firm and soft.
    by_surface: [[u32; 2]; Surface::ALL.len()],
    /// What it pays for each contour climbed.
    pub climb: Distance,
    /// What a move wholly on the road adds to its allowance.
    pub road_bonus: Distance,
    /// It keeps to the water, and passes under bridges.
    pub floats: bool,
}

impl Rates {
    /// The rate of open ground. Twelfths and tenths of it are exact.
    pub const OPEN: u32 = 3600;
    /// The rate of ground that cannot be entered.
    pub const BARRED: u32 = 0;
    /// A boat's.
    pub const AFLOAT: Self = Self {
        by_surface: [[Self::OPEN; 2]; Surface::ALL.len()],
        climb: Distance::ZERO,
        road_bonus: Distance::ZERO,
        floats: true,
    };

    /// From the `rate` of each surface, firm or soft.
    pub fn new(rate: impl Fn(Surface, bool) -> u32) -> Self {
        let by_surface = Surface::ALL.map(|surface| [false, true].map(|soft| rate(surface, soft)));
        Self { by_surface, floats: false, ..Self::AFLOAT }
    }

    /// For troops who cannot cross deep water, and pay this rate for `hard` going.
    pub fn on_land(hard: u32) -> Self {
        Self::new(|surface, _| match surface {
            Surface::Deep => Self::BARRED,
            _ if surface.is_hard() => hard,
            _ => Self::OPEN,
        })
    }

    /// The rate of a surface.
    pub fn on(&self, surface: Surface, soft: bool) -> u32 {
        self.by_surface[surface as usize][usize::from(soft)]
    }

    /// The rate of a square.
    pub fn of(&self, plot: &Plot) -> u32 {
        if self.floats && !plot.is_navigable() {
            Self::BARRED
        } else {
            self.on(plot.surface, plot.soft)
        }
    }
}

/// All that a square does to one class of movers. What makes no difference to them is left out, so
/// that walks stride over it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Square {
    pub(super) rate: u32,
    pub(super) contours: u8,
    /// The bit of the bridge that it needs, or 0.
    pub(super) bridge: u8,
    pub(super) road: bool,
}

/// What is closed to a mover for now.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Closed {
    /// A bit for each bridge.
    pub(super) bridges: u8,
    pub(super) all_but_roads: bool,
}

/// The cost of each square.
#[derive(Debug)]
pub(super) struct Costs {
    /// Each square's place in the palette.
    grid: Grid<u16>,
    palette: Vec<Square>,
    climb: Distance,
    /// The lowest rate on the table.
    pub(super) best: u32,
}

impl Costs {
    pub(super) fn new(table: Area, climb: Distance, square: impl Fn(Point) -> Square) -> Self {
        let mut palette = Vec::new();
        let grid = Grid::new(table, |point| {
            let square = square(point);
            palette.iter().position(|known| *known == square).unwrap_or_else(|| {
                palette.push(square);
                palette.len() - 1
            }) as u16
        });
        let rates = palette.iter().map(|square| square.rate).filter(|&rate| rate != Rates::BARRED);
        Self { best: rates.min().unwrap_or(Rates::OPEN), grid, palette, climb }
    }

    /// Each square's rate, row by row.
    pub(super) fn rates(&self) -> impl Iterator<Item = u32> {
        self.grid.values().map(|number| self.palette[usize::from(number)].rate)
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.palette.iter().all(|square| square.rate == self.best)
    }

    /// The rate and the contours of a square of the palette.
    #[inline]
    fn read(&self, number: u16, closed: Closed) -> (u32, u8) {
        let Square { rate, contours, bridge, road } = self.palette[usize::from(number)];
        let shut = (bridge & closed.bridges != 0) | (closed.all_but_roads & !road);
        (if shut { Rates::BARRED } else { rate }, contours)
    }

    #[inline]
    pub(super) fn rate(&self, point: Point, closed: Closed) -> u32 {
        self.read(self.grid.at(point), closed).0
    }

    /// How far the ground is surely open in every direction from `point`.
    #[inline]
    pub(super) fn open_around(&self, point: Point, closed: Closed) -> Distance {
        let (number, rings) = self.grid.probe(point);
        Distance(if self.read(number, closed).0 == Rates::OPEN { rings * SQUARE } else { -1 })
    }

    /// The cost of a straight leg, or `None` if it is barred.
    #[inline]
    pub(super) fn leg(&self, from: Point, to: Point, closed: Closed) -> Option<Distance> {
        let (length, strides) = (from.distance(to), strides(from, to));
        let (number, reach) = self.grid.probe_toward(from, to);
        let (rate, mut height) = self.read(number, closed);
        if reach >= strides {
            let cost = length.0 as u64 * u64::from(rate) / u64::from(Rates::OPEN);
            return (rate != Rates::BARRED).then_some(Distance(cost as i32));
        }
        let (mut total, mut climbed) = (0, 0);
        let walk = self.grid.walk(from, to, strides, |number, run| {
            let (rate, contours) = self.read(number, closed);
            total += i64::from(rate) * i64::from(run);
            climbed += i32::from(contours.saturating_sub(std::mem::replace(&mut height, contours)));
            if rate == Rates::BARRED { Break(()) } else { Continue(()) }
        });
        (walk.is_continue() && self.rate(to, closed) != Rates::BARRED).then(|| {
            let level =
                f64::from(length.0) * total as f64 / f64::from(strides * Rates::OPEN as i32);
            Distance(level as i32) + self.climb * climbed
        })
    }

    /// The part of the way from `from` to `to` that `budget` pays for, short of anything barred.
    fn affordable(&self, from: Point, to: Point, budget: Distance, closed: Closed) -> f32 {
        let strides = strides(from, to).max(1);
        let per_twelfth = from.distance(to).0 as f32 / (strides * 12) as f32;
        let (mut left, mut covered) = (budget.0 as f32, 0.0);
        let mut height = self.read(self.grid.at(from), closed).1;
        let _ = self.grid.walk(from, to, strides, |number, run| {
            let (rate, contours) = self.read(number, closed);
            let climbed = contours.saturating_sub(std::mem::replace(&mut height, contours));
            left -= (self.climb.0 * i32::from(climbed)) as f32;
            if rate == Rates::BARRED || left < 0.0 {
                return Break(());
            }
            let price = per_twelfth * (rate as f32 / (Rates::OPEN / 12) as f32);
            covered += (left / price).min(run as f32);
            left -= price * run as f32;
            if left > 0.0 { Continue(()) } else { Break(()) }
        });
        covered / strides as f32
    }

    /// How far `budget` could go over the best ground.
    #[inline]
    pub(super) fn reach(&self, budget: Distance) -> Distance {
        match self.best {
            Rates::OPEN => budget,
            best => {
                Distance((f64::from(budget.0) * f64::from(Rates::OPEN) / f64::from(best)) as i32)
            }
        }
    }

    /// How far `budget` goes straight toward `goal`, and at what cost.
    #[inline]
    pub(super) fn straight(
        &self,
        from: Point,
        goal: Point,
        budget: Distance,
        closed: Closed,
    ) -> (Point, Distance) {
        let reach = self.reach(budget);
        let mut to = if from.within(goal, reach) { goal } else { from.toward(goal, reach) };
        // A shorter leg is sampled at other places, so each guess is priced again.
        for caution in [0.99, 0.9, 0.75, 0.5] {
            match self.leg(from, to, closed) {
                Some(cost) if cost <= budget => return (to, cost),
                _ => {
                    to = from
                        + (to - from).scaled(self.affordable(from, to, budget, closed) * caution)
                }
            }
        }
        (from, Distance::ZERO)
    }
}
