use super::*;
use crate::Rng;
use crate::geometry::Path;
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
    Going::new(terrain, &[], |kind| match kind {
        River => Rate::IMPASSABLE,
        Woods => Rate(24),
        _ => Rate::NORMAL,
    })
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
fn hills_woods_and_buildings_block_sight_but_their_edge_sees_out() {
    for kind in [Hill, Woods, Building] {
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

#[test]
fn units_on_one_hill_see_each_other() {
    let terrain = table(vec![(Hill, block(10, 10, 20, 20))]);
    assert!(terrain.sees(Point::inches(12, 12), Point::inches(18, 18)));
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
    let cost = going.cost(Point::new(1500, 599), &Path::to(Point::new(1500, 1299)));
    assert_eq!(cost, Some(Distance::inches(4 + 2 * 3)));
}

#[test]
fn routes_reach_any_dry_goal_within_each_moves_allowance() {
    let (going, mut rng) = (going(&river_country()), Rng::new(5));
    let allowance = Distance::inches(6);
    let mut dry_point = || loop {
        let point = Point::new(rng.between(0, 4800), rng.between(0, 4800));
        if going.passable(point) {
            return point;
        }
    };
    for _ in 0..2000 {
        let (start, goal) = (dry_point(), dry_point());
        let mut at = start;
        for _ in 0..20 {
            let path = going.advance(at, goal, allowance);
            assert!(going.cost(at, &path).is_some_and(|cost| cost <= allowance));
            at = path.end();
        }
        assert!(at.within(goal, Distance::inches(2)), "from {start} to {goal}: stuck at {at}");
    }
}

#[test]
fn routes_go_round_a_wood_when_that_is_quicker() {
    let going = going(&table(vec![(Woods, block(22, 14, 26, 34))]));
    let (start, goal) = (Point::inches(24, 10), Point::inches(24, 38));
    let path = going.advance(start, goal, Distance::inches(40));
    assert_eq!(path.end(), goal);
    assert!(going.cost(start, &path).unwrap() < Distance::inches(33), "straight costs 48");
}
