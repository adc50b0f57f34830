//! The ground: what lies where, what it costs to cross, and what can be seen over it.
//!
//! Features are drawn as outlines and resolved to half-inch squares. Walls stay exact lines. What
//! a kind of terrain does to troops is each rule set's business.

mod atlas;
mod cover;
mod going;
mod grid;
mod routes;
mod shape;
mod sight;

pub(crate) use cover::CoverSpots;
pub(crate) use going::{Going, Rate, Tariff};
pub(crate) use grid::{Grid, SQUARE, strides};
pub(crate) use routes::Detail;
pub use shape::Shape;

use crate::Side;
use crate::geometry::{Area, Distance, Footprint, Obstacles, Point};
use crate::names::{self, UnknownName};
use serde::{Deserialize, Serialize};

/// A kind of terrain. Where two overlap, the one later in this list counts, but a hill lies under
/// whatever stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TerrainKind {
    /// Bare, level ground.
    Open,
    /// High ground with a flat top. One drawn inside another is a second contour.
    Hill,
    /// Soft ground.
    Mud,
    /// Rocks, dongas, soft sand.
    Rough,
    /// A permanent work. Drawn over a building, it fortifies it.
    Fort,
    /// Trees or thick bush.
    Woods,
    /// Forest so dense that troops lose sight of each other in it.
    Jungle,
    /// A house or a cluster of huts.
    Building,
    /// Shallow water.
    Stream,
    /// A road or track.
    Road,
    /// Deep water.
    River,
    /// A place where a river can be crossed.
    Ford,
    /// A bridge over a river.
    Bridge,
    /// A wall, breastwork or thorn fence.
    Wall,
    /// A fence of tall stakes, which nobody can climb.
    Palisade,
    /// The way through a palisade.
    Gate,
}

impl TerrainKind {
    /// Each kind's own name in the order above, then other spellings.
    pub(crate) const NAMES: [(&str, Self); 21] = [
        ("open", Self::Open),
        ("hill", Self::Hill),
        ("mud", Self::Mud),
        ("rough", Self::Rough),
        ("fort", Self::Fort),
        ("woods", Self::Woods),
        ("jungle", Self::Jungle),
        ("building", Self::Building),
        ("stream", Self::Stream),
        ("road", Self::Road),
        ("river", Self::River),
        ("ford", Self::Ford),
        ("bridge", Self::Bridge),
        ("wall", Self::Wall),
        ("palisade", Self::Palisade),
        ("gate", Self::Gate),
        ("wood", Self::Woods),
        ("forest", Self::Woods),
        ("buildings", Self::Building),
        ("walls", Self::Wall),
        ("ruins", Self::Building),
    ];

    /// The kind with this name.
    pub fn parse(name: &str) -> Result<Self, UnknownName> {
        names::find("terrain", name, Self::NAMES)
    }

    /// Its name in a scenario file.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Whether it is a line, with no area.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Wall | Self::Palisade | Self::Gate)
    }
}

/// One piece of terrain.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Feature {
    /// What it is.
    pub kind: TerrainKind,
    /// What the scenario calls it, if anything.
    pub name: Option<String>,
    /// Where it lies.
    pub shape: Shape,
    /// The side that a fort belongs to.
    pub held_by: Option<Side>,
}

/// The whole table. It never changes during a game.
#[derive(Debug)]
pub struct Terrain {
    table: Area,
    features: Vec<Feature>,
    ground: Grid<TerrainKind>,
    screens: Grid<sight::Screen>,
    /// A box round each feature that blocks sight, unless there are too many.
    screen_boxes: Option<Obstacles>,
    walls: Vec<(Point, Point)>,
    /// A box round all the walls.
    walled: Area,
    pub(crate) serial: u64,
}

impl Terrain {
    pub(crate) fn new(table: Area, features: Vec<Feature>) -> Self {
        let is_wall = |feature: &&Feature| feature.kind == TerrainKind::Wall;
        let walls: Vec<_> =
            features.iter().filter(is_wall).flat_map(|wall| wall.shape.edges()).collect();
        let areas: Vec<_> =
            features.iter().filter(|f| !f.kind.is_line()).map(|f| (f.shape.bounds(), f)).collect();
        let kinds_at = |point: Point| {
            let here = areas.iter().filter(move |(bounds, feature)| {
                bounds.contains(point) && feature.shape.contains(point)
            });
            here.map(|(_, feature)| feature.kind)
        };
        let ground = Grid::new(table, |point| kinds_at(point).max().unwrap_or(TerrainKind::Open));
        let contours = Grid::new(table, |point| {
            kinds_at(point).filter(|&kind| kind == TerrainKind::Hill).count().min(255) as u8
        });
        let screens = sight::screens(table, &ground, &contours);
        let screen_boxes = sight::screen_boxes(table, &features);
        let walled = Shape::Polygon(walls.iter().flat_map(|&(a, b)| [a, b]).collect()).bounds();
        Self {
            table,
            features,
            ground,
            screens,
            screen_boxes,
            walls,
            walled,
            serial: crate::memo::next_serial(),
        }
    }

    /// The table's edges.
    #[inline]
    pub fn table(&self) -> Area {
        self.table
    }

    /// Every feature, as the scenario drew it.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// Both ends of each straight piece of wall.
    pub fn walls(&self) -> &[(Point, Point)] {
        &self.walls
    }

    /// Both ends of each straight piece of one kind of line.
    pub fn lines(&self, kind: TerrainKind) -> impl Iterator<Item = (Point, Point)> {
        let features = self.features.iter().filter(move |feature| feature.kind == kind);
        features.flat_map(|feature| feature.shape.edges())
    }

    /// The ground at `point`. Lines have no area, so it is never one of them.
    #[inline]
    pub fn at(&self, point: Point) -> TerrainKind {
        self.ground.at(point)
    }

    /// Whether the line from `firer` to `target` crosses a wall that is the target's own: within
    /// `reach` of it, and nearer to it than to the firer. A firer on higher ground than both the
    /// wall and the target looks down over it.
    #[inline]
    pub(crate) fn wall_shields(&self, firer: Point, target: &Footprint, reach: Distance) -> bool {
        let margin = (target.radius() + reach).0;
        let around =
            Area::spanning(target.centre, target.centre).shrunk(Point::new(-margin, -margin));
        let near = |&&(a, b): &&(Point, Point)| around.meets(Area::spanning(a, b));
        around.meets(self.walled)
            && self.walls.iter().filter(near).any(|&(a, b)| {
                firer.crossing(target.centre, a, b).is_some_and(|at| {
                    target.within(at, reach)
                        && at.distance_squared(target.centre) <= at.distance_squared(firer)
                        && self.height(firer) <= self.height(at).max(self.height(target.centre))
                })
            })
    }

    /// Points of the roads, a few inches apart, that lie in `area`.
    pub(crate) fn road_points(&self, area: Area) -> impl Iterator<Item = Point> {
        let roads = self.features.iter().filter(|feature| feature.kind == TerrainKind::Road);
        let along = |(a, b): (Point, Point)| {
            (0..=a.distance(b).0 / 400).map(move |step| a.toward(b, Distance(400 * step)))
        };
        roads
            .flat_map(|road| road.shape.edges())
            .flat_map(along)
            .filter(move |&point| area.contains(point))
    }

    /// The road that `point` lies on, as its ends and bends.
    pub(crate) fn road_at(&self, point: Point) -> Option<&[Point]> {
        if self.at(point) != TerrainKind::Road {
            return None;
        }
        self.features.iter().find_map(|feature| match &feature.shape {
            Shape::Line { points, .. }
                if feature.kind == TerrainKind::Road && feature.shape.contains(point) =>
            {
                Some(&points[..])
            }
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests;
