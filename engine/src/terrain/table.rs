//! The features of one table, and what lies at each point of it.

use super::grid::Grid;
use super::rows::Rows;
use super::sight::Sight;
use super::{Feature, Shape, TerrainKind};
use crate::geometry::{Area, Distance, Footprint, Point};

/// The whole table. It never changes during a game.
#[derive(Debug)]
pub struct Terrain {
    table: Area,
    features: Vec<Feature>,
    ground: Grid<TerrainKind>,
    sight: Sight,
    walls: Vec<(Point, Point)>,
    /// A box round all the walls.
    walled: Area,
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
        let rows = Rows::common();
        let contours = Grid::new(table, |point| {
            kinds_at(point).fold(0_u8, |sum, kind| sum.saturating_add(rows[kind].height))
        });
        let sight = Sight::new(table, &features, &ground, &contours);
        let walled = Shape::Polygon(walls.iter().flat_map(|&(a, b)| [a, b]).collect()).bounds();
        Self { table, features, ground, sight, walls, walled }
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

    /// How high the ground is at `point`, in half contours: 0 on the plain, 1 on a hill's slope, 2
    /// on its top, 3 on the slope of a second contour, and so on.
    #[inline]
    pub fn height(&self, point: Point) -> u8 {
        self.sight.height(point)
    }

    /// Whether the line between units at `a` and `b` passes over the heads of troops that stand
    /// between them at `below`: it does if either unit is on higher ground than they are.
    #[inline]
    pub fn passes_over(&self, a: Point, b: Point, below: Point) -> bool {
        self.height(a).max(self.height(b)) > self.height(below)
    }

    /// Whether units at `a` and `b` see each other.
    #[inline]
    pub fn sees(&self, a: Point, b: Point) -> bool {
        self.sight.sees(self.table.clamp(a), self.table.clamp(b))
    }

    /// Whether the line from `firer` to `target` crosses a wall that is the target's own: within
    /// `reach` of it, and nearer to it than to the firer. A firer on higher ground than both the
    /// wall and the target looks down over it.
    #[inline]
    pub fn wall_shields(&self, firer: Point, target: &Footprint, reach: Distance) -> bool {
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
