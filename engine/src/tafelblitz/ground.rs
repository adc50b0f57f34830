//! What lies under each half-inch square: contours, buildings, forts and bridges.

use super::base::Base;
use crate::Side;
use crate::geometry::{Area, Distance, Point};
use crate::terrain::{Feature, Grid, SQUARE, Terrain, TerrainKind};

pub(super) const MOST_BRIDGES: usize = 8;
pub(super) const MOST_FORTS: usize = 64;

/// One square. Features are numbered among those of their kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Plot {
    /// What troops move over: never a hill, mud or a fort.
    pub(super) kind: TerrainKind,
    pub(super) soft: bool,
    /// How many hills it lies inside.
    pub(super) contours: u8,
    /// It is within an inch of its highest contour.
    pub(super) slope: bool,
    /// The largest hill that it lies inside.
    hill: Option<u16>,
    pub(super) building: Option<u16>,
    pub(super) fort: Option<u8>,
    /// Set only where the bridge is over the river.
    pub(super) bridge: Option<u8>,
}

impl Plot {
    /// A square of one kind of terrain.
    pub(super) fn of(kind: TerrainKind) -> Self {
        use TerrainKind::*;
        Self {
            kind: if matches!(kind, Hill | Mud | Fort) { Open } else { kind },
            soft: kind == Mud,
            contours: (kind == Hill).into(),
            slope: false,
            hill: None,
            building: (kind == Building).then_some(0),
            fort: (kind == Fort).then_some(0),
            bridge: None,
        }
    }

    /// Whether it hides a unit (29), and keeps it from being overrun (17).
    #[inline]
    pub(super) fn conceals(&self) -> bool {
        use TerrainKind::*;
        matches!(self.kind, Woods | Building | Rough) || self.fort.is_some()
    }

    /// Whether this is the top of a hill, and `other` a slope of it below (15).
    #[inline]
    pub(super) fn commands(&self, other: &Self) -> bool {
        other.slope && !self.slope && self.hill == other.hill && self.contours >= other.contours
    }
}

#[derive(Debug)]
pub(super) struct Bridge {
    pub(super) name: String,
    /// A box round the part that is over the river.
    pub(super) bounds: Base,
    /// The middle of each square of that part.
    squares: Vec<Point>,
}

impl Bridge {
    /// The distance from a base to the nearest part over the river.
    pub(super) fn gap(&self, base: Base) -> Distance {
        let square = |&centre| Base::point(centre).grown(Distance(SQUARE / 2)).gap(base);
        self.squares.iter().map(square).min().unwrap_or_default()
    }

    pub(super) fn spans_water(&self) -> bool {
        !self.squares.is_empty()
    }
}

#[derive(Debug)]
pub(super) struct Fort {
    pub(super) side: Side,
    pub(super) bounds: Base,
}

#[derive(Debug)]
pub(super) struct Ground {
    plots: Grid<Plot>,
    pub(super) all_mud: bool,
    pub(super) bridges: Vec<Bridge>,
    pub(super) forts: Vec<Fort>,
}

/// The features of one kind, each with a box round it.
pub(super) fn outlines(terrain: &Terrain, kind: TerrainKind) -> Vec<(Base, &Feature)> {
    let features = terrain.features().iter().filter(|feature| feature.kind == kind);
    features.map(|feature| (Base::round(feature.shape.bounds()), feature)).collect()
}

/// The numbers of the outlines that `point` lies inside.
fn inside(outlines: &[(Base, &Feature)], point: Point) -> impl Iterator<Item = usize> {
    (0..outlines.len()).filter(move |&number| {
        let (bounds, feature) = outlines[number];
        bounds.grown(Distance(1)).area().contains(point) && feature.shape.contains(point)
    })
}

impl Ground {
    /// With `all_mud`, the whole table is soft.
    pub(super) fn new(terrain: &Terrain, all_mud: bool) -> Self {
        use TerrainKind::*;
        let [hills, mud, buildings, forts, bridges, rivers] =
            [Hill, Mud, Building, Fort, Bridge, River].map(|kind| outlines(terrain, kind));
        let table = terrain.table();
        let heights = Grid::new(table, |point| inside(&hills, point).count().min(255) as u8);
        let plots = Grid::new(table, |point| {
            let (drawn, contours) = (terrain.at(point), heights.at(point));
            let first = |outlines| inside(outlines, point).next();
            let size =
                |&hill: &usize| i64::from(hills[hill].0.half.x) * i64::from(hills[hill].0.half.y);
            let lower = |offset: Point| heights.at(point + offset) < contours;
            let paved = matches!(drawn, Road | Bridge | Building);
            Plot {
                kind: if drawn == Bridge { Road } else { Plot::of(drawn).kind },
                soft: !paved && (all_mud || first(&mud).is_some()),
                contours,
                slope: contours > 0 && Terrain::within_an_inch().any(lower),
                hill: inside(&hills, point).max_by_key(size).map(|hill| hill as u16),
                building: first(&buildings)
                    .filter(|_| drawn == Building)
                    .map(|number| number as u16),
                fort: first(&forts).map(|number| number as u8),
                bridge: first(&bridges)
                    .filter(|_| first(&rivers).is_some())
                    .map(|number| number as u8),
            }
        });
        let bridge = |(number, (bounds, feature)): (u8, &(Base, &Feature))| {
            let over_water = |&point: &Point| plots.at(point).bridge == Some(number);
            let squares: Vec<_> = squares(bounds.area(), table).filter(over_water).collect();
            let bounds = crate::terrain::Shape::Polygon(squares.clone()).bounds();
            self::Bridge {
                name: feature.name.clone().unwrap_or_else(|| format!("bridge {}", number + 1)),
                bounds: Base::round(bounds).grown(Distance(SQUARE / 2)),
                squares,
            }
        };
        let fort = |&(bounds, feature): &(Base, &Feature)| self::Fort {
            side: feature.held_by.unwrap_or(Side::First),
            bounds,
        };
        Self {
            bridges: (0..).zip(&bridges).map(bridge).collect(),
            forts: forts.iter().map(fort).collect(),
            plots,
            all_mud,
        }
    }

    #[inline]
    pub(super) fn at(&self, point: Point) -> Plot {
        self.plots.at(point)
    }
}

/// The middle of each square that `area` touches, within `limits`.
pub(super) fn squares(area: Area, limits: Area) -> impl Iterator<Item = Point> {
    let (min, max) = (limits.clamp(area.min), limits.clamp(area.max));
    let middles =
        |least: i32, most: i32| (least / SQUARE..=most / SQUARE).map(|at| at * SQUARE + SQUARE / 2);
    middles(min.y, max.y)
        .flat_map(move |y| middles(min.x, max.x).map(move |x| limits.clamp(Point::new(x, y))))
}
