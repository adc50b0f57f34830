//! Places worth taking cover in: the edges of woods and buildings, either side of a wall, and the
//! crests of hills.

use super::{Shape, Terrain, TerrainKind};
use crate::geometry::{Distance, Facing, Point};

/// Spots along an outline stand about this far apart.
const SPACING: i32 = 500;
/// Near enough to the edge to see out.
const INSIDE_EDGE: Distance = Distance(65);
/// Room for a two-deep line.
const BEHIND_WALL: Distance = Distance(130);
/// Past the slope, and on the top.
const ON_CREST: Distance = Distance(170);
/// The nearest spot is looked up on a chart of squares this wide.
const SQUARE: i32 = 256;
const MOST_SPOTS: usize = 1024;

/// The spots of one table.
#[derive(Debug)]
pub(crate) struct CoverSpots {
    spots: Vec<Point>,
    columns: i32,
    nearest: Vec<u16>,
}

impl CoverSpots {
    pub(crate) fn new(terrain: &Terrain, gives_cover: impl Fn(TerrainKind) -> bool) -> Self {
        let mut spots = Vec::new();
        for feature in terrain.features().iter().filter(|feature| gives_cover(feature.kind)) {
            let wall = feature.kind == TerrainKind::Wall;
            let offset = match feature.kind {
                TerrainKind::Wall => BEHIND_WALL,
                TerrainKind::Hill => ON_CREST,
                _ => INSIDE_EDGE,
            };
            let candidates = beside_outline(&feature.shape, offset);
            spots.extend(candidates.into_iter().filter(|&point| {
                let ground = terrain.at(point);
                terrain.table().contains(point)
                    && if wall { ground != TerrainKind::River } else { gives_cover(ground) }
            }));
        }
        let spots: Vec<_> = spots.iter().copied().step_by(spots.len() / MOST_SPOTS + 1).collect();
        let corner = terrain.table().max;
        let (columns, rows) = (corner.x / SQUARE + 1, corner.y / SQUARE + 1);
        let nearest = (0..columns * rows).filter_map(|square| {
            let middle = |index| index * SQUARE + SQUARE / 2;
            let point = Point::new(middle(square % columns), middle(square / columns));
            (0..spots.len() as u16)
                .min_by_key(|&spot| point.distance_squared(spots[usize::from(spot)]))
        });
        Self { nearest: nearest.collect(), spots, columns }
    }

    pub(crate) fn all(&self) -> &[Point] {
        &self.spots
    }

    /// The number and place of a spot near `point`, which is on the table.
    #[inline]
    pub(crate) fn near(&self, point: Point) -> Option<(u16, Point)> {
        let &spot =
            self.nearest.get((point.y / SQUARE * self.columns + point.x / SQUARE) as usize)?;
        Some((spot, self.spots[usize::from(spot)]))
    }
}

/// Points `offset` to either side of the edge of a shape.
fn beside_outline(shape: &Shape, offset: Distance) -> Vec<Point> {
    let across = match *shape {
        Shape::Circle { centre, radius } => {
            let count = (radius.0 * 6 / SPACING).max(4);
            let bearing = |spot| Facing::from(360 * spot / count);
            return (0..count)
                .map(|spot| centre + bearing(spot).offset(Distance::ZERO, radius - offset))
                .collect();
        }
        Shape::Line { width, .. } if width > Distance::ZERO => width / 2 - offset,
        _ => offset,
    };
    let along = shape.edges().flat_map(|(a, b)| {
        let count = a.distance(b).0 / SPACING + 1;
        let aside = Facing::between(a, b).offset(across, Distance::ZERO);
        let on_edge =
            (0..count).map(move |spot| a + (b - a).scaled((spot as f32 + 0.5) / count as f32));
        on_edge.flat_map(move |point| [point + aside, point - aside])
    });
    along.collect()
}
