use super::cover::CoverSpots;
use super::*;
use crate::Rng;
use crate::geometry::Path;
use crate::geometry::{Area, Distance, Footprint, Point};
use TerrainKind::*;

fn table(features: Vec<(TerrainKind, Shape)>) -> Terrain {
    let features = features.into_iter().map(|(kind, shape)| Feature {
        kind,
        name: None,
        shape,
        held_by: None,
    });
    Terrain::new(Area::spanning(Point::default(), Point::inches(48, 48)), features.collect())
}

fn block(west: i32, south: i32, east: i32, north: i32) -> Shape {
    let corners = [(west, south), (east, south), (east, north), (west, north)];
    Shape::Polygon(corners.map(|(x, y)| Point::inches(x, y)).to_vec())
}

fn going(terrain: &Terrain) -> Going {
    let rates = Rates::new(|surface, _| match surface {
        Surface::Deep => Rates::BARRED,
        Surface::Woods => 2 * Rates::OPEN,
        _ => Rates::OPEN,
    });
    Going::for_each(
        &Ground::new(terrain, Rows::common().clone(), false),
        &[Gait::new(rates, Vec::new())],
    )
    .remove(0)
}

fn river_country() -> Terrain {
    let points = [(0, 14), (20, 26), (48, 20)].map(|(x, y)| Point::inches(x, y)).to_vec();
    table(vec![
        (River, Shape::Line { points, width: Distance(200) }),
        (Ford, Shape::Circle { centre: Point::inches(34, 23), radius: Distance(200) }),
        (Woods, block(8, 30, 20, 38)),
        (Hill, block(30, 4, 40, 12)),
    ])
}

#[test]
fn woods_and_buildings_block_sight_but_their_edge_sees_out() {
    for kind in [Woods, Building] {
        let terrain = table(vec![(kind, block(10, 10, 20, 20))]);
        let south = Point::inches(15, 2);
        assert!(!terrain.sees(south, Point::inches(15, 30)));
        assert!(terrain.sees(south, Point::new(1500, 1090)));
        assert!(!terrain.sees(south, Point::new(1500, 1110)));
        assert!(!terrain.sees(south, Point::new(1500, 1950)), "the far edge looks the other way");
        assert!(terrain.sees(south, Point::inches(30, 12)));
    }
}

#[test]
fn a_thin_hedge_of_trees_blocks_sight_through_it() {
    let terrain = table(vec![(Woods, block(10, 10, 20, 11))]);
    assert!(!terrain.sees(Point::inches(15, 2), Point::inches(15, 30)));
}

/// Whether two units see each other along the line x = 15, given how far north each is.
fn sees_along(terrain: &Terrain, a: f64, b: f64) -> bool {
    let [a, b] = [a, b].map(|y| Point::new(1500, (y * 100.0) as i32));
    assert_eq!(terrain.sees(a, b), terrain.sees(b, a));
    terrain.sees(a, b)
}

#[test]
fn a_hill_hides_those_on_either_side_and_its_top_sees_them_all() {
    let terrain = table(vec![(Hill, block(10, 10, 20, 20))]);
    let [south, near_slope, far_slope, north] = [2.0, 10.5, 19.5, 30.0];
    for top in [11.2, 15.0, 18.8] {
        for other in [south, near_slope, 12.0, far_slope, 20.2, north] {
            assert!(sees_along(&terrain, top, other), "{top} and {other}");
        }
    }
    assert!(sees_along(&terrain, south, near_slope) && sees_along(&terrain, far_slope, north));
    for (a, b) in [(south, north), (south, far_slope), (near_slope, far_slope)] {
        assert!(!sees_along(&terrain, a, b), "{a} and {b}");
    }
}

#[test]
fn every_point_of_a_lone_top_sees_the_whole_table() {
    let ridge = [(4, 6), (44, 17), (42, 23), (3, 11)].map(|(x, y)| Point::inches(x, y));
    let knoll = Shape::Circle { centre: Point::inches(24, 24), radius: Distance(400) };
    for shape in [Shape::Polygon(ridge.to_vec()), knoll] {
        let (terrain, mut rng) = (table(vec![(Hill, shape)]), Rng::new(4));
        let mut point = || Point::new(rng.between(0, 4800), rng.between(0, 4800));
        let pairs = std::iter::repeat_with(|| (point(), point()));
        for (top, other) in pairs.filter(|&(top, _)| terrain.height(top) == 2).take(4000) {
            assert!(terrain.sees(top, other), "{top} and {other}");
        }
    }
}

#[test]
fn a_higher_contour_hides_a_unit_on_the_lower_one() {
    let terrain = table(vec![(Hill, block(5, 10, 25, 30)), (Hill, block(10, 17, 20, 23))]);
    let heights = [5.0, 10.5, 13.0, 17.5, 20.0].map(|y| Point::new(1500, (y * 100.0) as i32));
    assert_eq!(heights.map(|point| terrain.height(point)), [0, 1, 2, 3, 4]);
    assert!(sees_along(&terrain, 13.0, 2.0));
    assert!(!sees_along(&terrain, 13.0, 27.0) && !sees_along(&terrain, 13.0, 40.0));
    assert!([2.0, 13.0, 27.0, 40.0].iter().all(|&other| sees_along(&terrain, 20.0, other)));
}

#[test]
fn a_hilltop_sees_other_tops_but_not_what_lies_behind_them() {
    let hills = [4, 18, 32].map(|south| (Hill, block(10, south, 20, south + 8)));
    let terrain = table(hills.to_vec());
    for (other, seen) in [(18.5, true), (22.0, true), (25.5, false), (29.0, false), (36.0, true)] {
        assert_eq!(sees_along(&terrain, 8.0, other), seen, "{other}");
    }
}

#[test]
fn woods_block_sight_from_a_hill_and_on_it() {
    let terrain = table(vec![(Hill, block(10, 10, 20, 20)), (Woods, block(10, 24, 20, 28))]);
    assert!(sees_along(&terrain, 15.0, 24.5) && !sees_along(&terrain, 15.0, 32.0));
    let terrain = table(vec![(Hill, block(10, 10, 20, 20)), (Woods, block(12, 13, 18, 17))]);
    assert!(sees_along(&terrain, 13.5, 2.0) && !sees_along(&terrain, 15.0, 2.0));
}

#[test]
fn a_line_to_or_from_a_hill_passes_over_troops_below_but_not_on_it() {
    let terrain = table(vec![(Hill, block(10, 10, 20, 20))]);
    let [top, crest, foot, plain] = [15, 12, 8, 2].map(|y| Point::inches(15, y));
    assert!(terrain.passes_over(top, plain, foot) && terrain.passes_over(plain, top, foot));
    assert!(!terrain.passes_over(top, plain, crest));
    assert!(!terrain.passes_over(Point::inches(15, 9), plain, foot));
}

#[test]
fn a_wall_shields_nobody_from_a_hill_above_it() {
    let wall = |y| {
        let points = vec![Point::inches(10, y), Point::inches(20, y)];
        (Wall, Shape::Line { points, width: Distance::ZERO })
    };
    let terrain = table(vec![(Hill, block(10, 10, 20, 20)), wall(4), wall(11)]);
    let shields = |firer, target| {
        let (centre, half) = (Point::inches(15, target), Distance(50));
        let facing = crate::geometry::Facing::NORTH;
        let target = Footprint { centre, facing, half_width: half, half_depth: half };
        terrain.wall_shields(Point::inches(15, firer), &target, Distance::inches(1))
    };
    assert!(shields(8, 3) && !shields(15, 3));
    assert!(shields(8, 12), "a breastwork on the crest");
}

#[test]
fn the_spots_of_a_hill_are_on_its_top() {
    let knoll = Shape::Circle { centre: Point::inches(36, 36), radius: Distance(400) };
    let terrain = table(vec![(Hill, block(10, 10, 20, 20)), (Hill, knoll)]);
    let spots = CoverSpots::new(&terrain, |kind| kind == Hill);
    assert!(spots.all().len() >= 8 && spots.all().iter().all(|&spot| terrain.height(spot) == 2));
}

#[test]
fn sight_is_mutual() {
    let (terrain, mut rng) = (river_country(), Rng::new(3));
    let mut point = || Point::new(rng.between(0, 4800), rng.between(0, 4800));
    let pairs: Vec<_> = (0..3000).map(|_| (point(), point())).collect();
    assert!(pairs.iter().all(|&(a, b)| terrain.sees(a, b) == terrain.sees(b, a)));
    assert!(pairs.iter().filter(|&&(a, b)| !terrain.sees(a, b)).count() > 300);
}

#[test]
fn each_inch_costs_what_its_ground_asks() {
    let going = going(&table(vec![(Woods, block(10, 10, 20, 20))]));
    let cost = going.fare(0).cost(Point::new(1500, 599), &Path::to(Point::new(1500, 1299)));
    assert_eq!(cost, Some(Distance::inches(4 + 2 * 3)));
}

#[test]
fn routes_reach_any_dry_goal_within_each_moves_allowance() {
    let (going, mut rng) = (going(&river_country()), Rng::new(5));
    let allowance = Distance::inches(6);
    let mut dry_point = || loop {
        let point = Point::new(rng.between(0, 4800), rng.between(0, 4800));
        if going.fare(0).admits(point) {
            return point;
        }
    };
    for _ in 0..2000 {
        let (start, goal) = (dry_point(), dry_point());
        let mut at = start;
        for _ in 0..20 {
            let path = going.fare(0).advance(at, goal, allowance);
            assert!(going.fare(0).cost(at, &path).is_some_and(|cost| cost <= allowance));
            at = path.end();
        }
        assert!(at.within(goal, Distance::inches(2)), "from {start} to {goal}: stuck at {at}");
    }
}

#[test]
fn routes_go_round_a_wood_when_that_is_quicker() {
    let going = going(&table(vec![(Woods, block(22, 14, 26, 34))]));
    let (start, goal) = (Point::inches(24, 10), Point::inches(24, 38));
    let path = going.fare(0).advance(start, goal, Distance::inches(40));
    assert_eq!(path.end(), goal);
    assert!(going.fare(0).cost(start, &path).unwrap() < Distance::inches(33), "straight costs 48");
}
