//! The table and its terrain, which never change.

use super::{At, MARGIN, caption};
use crate::measure::{SQUARE, column_name};
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::terrain::{Feature, Shape, TerrainKind};
use sandtable_engine::{Board, Objective, Rng};
use std::collections::BTreeSet;
use std::fmt::Write;

/// No table gets more trees and rocks than about this.
const MOST_PROPS: i64 = 1500;

const PROPS: &str = concat!(
    r#"<pattern id="grit" width="730" height="610" patternUnits="userSpaceOnUse"><path class="grit" d="M40 70h14M210 30h8M380 120h20M610 60h9M130 230h9M300 290h16M520 250h7M690 330h15M70 420h18M240 500h8M420 430h10M560 540h19M350 580h7"/></pattern>"#,
    r#"<radialGradient id="summit" cx=".42" cy=".38" r=".7"><stop class="top" offset="0"/><stop class="foot" offset="1"/></radialGradient>"#,
    r#"<g id="tree"><circle class="shade" cx="12" cy="16" r="58"/><circle class="crown" r="56"/><circle class="lit" cx="-14" cy="-16" r="30"/></g>"#,
    r#"<g id="palm"><circle class="shade" cx="10" cy="14" r="64"/><path class="frond" d="M0-72 18-24 68-22 28 9 42 58 0 30-42 58-28 9-68-22-18-24Z"/></g>"#,
    r#"<g id="rock"><path class="rock" d="M-34 14-22-16 4-24 30-6 34 16Z"/><path class="rock" d="M30 36 38 20 56 22 60 38Z"/></g>"#,
    r#"<path id="tuft" class="tuft" d="M-34 10H34M-16 10-24-18M0 10V-26M16 10 24-18"/>"#,
);

fn points(points: &[Point]) -> String {
    points.iter().map(|&point| format!("{} ", At(point))).collect()
}

/// A shape, made wider all round by `grown`.
fn outline(class: &str, shape: &Shape, grown: i32) -> String {
    match shape {
        Shape::Circle { centre, radius } => format!(
            r#"<circle class="area {class}" cx="{}" cy="{}" r="{}"/>"#,
            centre.x,
            -centre.y,
            radius.0 + grown
        ),
        Shape::Polygon(corners) => format!(
            r#"<polygon class="area {class}" points="{}" stroke-width="{}"/>"#,
            points(corners),
            2 * grown
        ),
        Shape::Line { points: along, width } => format!(
            r#"<polyline class="band {class}" points="{}" stroke-width="{}"/>"#,
            points(along),
            width.0 + 2 * grown
        ),
        _ => String::new(),
    }
}

fn line(class: &str, shape: &Shape) -> String {
    match shape {
        Shape::Line { points: along, .. } => {
            format!(r#"<polyline class="{class}" points="{}"/>"#, points(along))
        }
        Shape::Polygon(corners) => {
            format!(r#"<polygon class="{class}" points="{}"/>"#, points(corners))
        }
        _ => String::new(),
    }
}

/// A pitched roof over a building that is a plain rectangle.
fn roof(shape: &Shape) -> String {
    let (bounds, Shape::Polygon(corners)) = (shape.bounds(), shape) else { return String::new() };
    let (min, max, middle) = (bounds.min, bounds.max, bounds.centre());
    if corners.len() != 4 || !corners.contains(&min) || !corners.contains(&max) {
        return String::new();
    }
    let eave = (max.x - min.x).min(max.y - min.y) / 2;
    let (near, far) = (min + Point::new(eave, eave), max - Point::new(eave, eave));
    let (near, far) = if near == far { (middle, middle) } else { (near, far) };
    let (north_west, south_east) = (Point::new(min.x, max.y), Point::new(max.x, min.y));
    let wide = max.x - min.x >= max.y - min.y;
    let (upper, lower) = if wide { (near, far) } else { (far, near) };
    let shaded = points(&[min, near, far, max, south_east]);
    format!(
        r#"<polygon class="roof" points="{shaded}"/><path class="ridge" d="M{} {} {} {}M{} {}M{} {}"/>"#,
        At(min),
        At(near),
        At(far),
        At(max),
        At(north_west),
        At(upper),
        At(south_east),
        At(lower)
    )
}

/// Trees, rocks and reeds, on the ground that the rules count as theirs.
fn props(board: &Board) -> String {
    let (terrain, corner, mut rng) = (&board.terrain, board.terrain.table().max, Rng::new(1));
    let prop = |point| match terrain.at(point) {
        TerrainKind::Woods => Some("tree"),
        TerrainKind::Jungle => Some("palm"),
        TerrainKind::Rough => Some("rock"),
        TerrainKind::Mud => Some("tuft"),
        _ => None,
    };
    let lattice = |step: i32| {
        let row = move |y| {
            (step / 2 * (1 + y / step % 2)..corner.x)
                .step_by(step as usize)
                .map(move |x| Point::new(x, y))
        };
        (step / 2..corner.y).step_by(step as usize).flat_map(row)
    };
    let wanted = lattice(125).filter_map(prop).count() as i64;
    let step = 125 * ((wanted * 100 / MOST_PROPS).isqrt() as i32).max(10) / 10;
    let mut svg = String::new();
    for point in lattice(step) {
        let mut shake = || rng.below(step as usize / 2) as i32 - step / 4;
        let at = point + Point::new(shake(), shake());
        let size = 0.75 + 0.4 * rng.fraction();
        if let Some(name) = prop(at).filter(|&name| prop(point) == Some(name)) {
            let _ = write!(
                svg,
                r##"<use href="#{name}" transform="translate({}) scale({size:.2})"/>"##,
                At(at)
            );
        }
    }
    svg
}

fn squares(corner: Point) -> String {
    let (mut lines, mut names) = (String::new(), String::new());
    for (column, x) in (0..).zip((0..corner.x).step_by(SQUARE as usize)) {
        let (middle, name) = ((x + (x + SQUARE).min(corner.x)) / 2, column_name(column));
        let _ = write!(lines, "M{x} 0V{}", -corner.y);
        for y in [-MARGIN / 2, corner.y + MARGIN / 2] {
            let _ = write!(names, r#"<text class="index" x="{middle}" y="{}">{name}</text>"#, -y);
        }
    }
    for (row, y) in (1..).zip((0..corner.y).step_by(SQUARE as usize)) {
        let middle = (y + (y + SQUARE).min(corner.y)) / 2;
        let _ = write!(lines, "M0 {}H{}", -y, corner.x);
        for x in [-MARGIN / 2, corner.x + MARGIN / 2] {
            let _ = write!(names, r#"<text class="index" x="{x}" y="{}">{row}</text>"#, -middle);
        }
    }
    format!(r#"<path class="squares" d="{lines}"/>{names}"#)
}

/// Where a feature's name is written: below it, or at the middle of a line.
fn name_place(feature: &Feature) -> Point {
    let bounds = feature.shape.bounds();
    let large = !bounds.min.within(bounds.max, Distance::inches(14));
    match &feature.shape {
        Shape::Line { points, .. } if points.len() > 1 => {
            let (a, b) = (points[points.len() / 2 - 1], points[points.len() / 2]);
            a.toward(b, a.distance(b) / 2)
        }
        _ if feature.kind == TerrainKind::Hill => bounds.centre(),
        _ if large && !feature.kind.is_line() => {
            // The middle of a bent shape may lie outside it.
            let size = bounds.max - bounds.min;
            let lattice = (0..81).map(|at| {
                bounds.min + Point::new(size.x * (1 + at % 9) / 10, size.y * (1 + at / 9) / 10)
            });
            let deep = |&point: &Point| {
                [-200, 200]
                    .into_iter()
                    .all(|aside| feature.shape.contains(point + Point::new(aside, 0)))
            };
            lattice
                .filter(deep)
                .min_by_key(|point| point.distance(bounds.centre()))
                .unwrap_or(bounds.centre())
        }
        _ => Point::new(bounds.centre().x, bounds.min.y - 70),
    }
}

pub(crate) fn terrain(board: &Board) -> String {
    let (corner, mut body) = (board.terrain.table().max, String::new());
    let mut features: Vec<_> = board.terrain.features().iter().collect();
    features.sort_by_key(|feature| feature.kind);
    for like in features.chunk_by(|a, b| a.kind == b.kind) {
        let (kind, name) = (like[0].kind, like[0].kind.name());
        let each = |draw: &dyn Fn(&Shape) -> String| {
            like.iter().map(|one| draw(&one.shape)).collect::<String>()
        };
        let edge = |shape: &Shape| outline(&format!("{name} edge"), shape, 12);
        body += &match kind {
            _ if kind.is_line() => each(&|shape| {
                line(&format!("fence {name} edge"), shape) + &line(&format!("fence {name}"), shape)
            }),
            // A hill inside another is a second contour, so each keeps its edge.
            TerrainKind::Hill => each(&|shape| {
                outline("hill slope", shape, 45)
                    + &outline("hachures", shape, 0)
                    + &edge(shape)
                    + &outline("hill summit", shape, 0)
            }),
            TerrainKind::Building => {
                each(&|shape| edge(shape) + &outline(name, shape, 0) + &roof(shape))
            }
            TerrainKind::River => {
                each(&edge) + &each(&|shape| outline(name, shape, 0) + &line("current", shape))
            }
            _ => each(&edge) + &each(&|shape| outline(name, shape, 0)),
        };
    }
    let mut named = BTreeSet::new();
    let objective = |name: &str| {
        board.objectives.iter().any(|goal| goal.name.to_lowercase().ends_with(&name.to_lowercase()))
    };
    let names = features.iter().filter_map(|feature| {
        let name = feature.name.as_ref().filter(|name| !objective(name) && named.insert(*name))?;
        let beside = |goal: &Objective, at: Point| goal.at.within(at, goal.radius + Distance(50));
        let at = name_place(feature);
        let at = (!board.objectives.iter().any(|goal| beside(goal, at))).then_some(at)?;
        let inset = Distance::inches(1).0;
        Some(caption(
            "place",
            Point::new(
                at.x.min(corner.x - 3 * inset).max(3 * inset),
                at.y.min(corner.y - inset).max(inset),
            ),
            name,
        ))
    });
    let table = format!(r#"y="{}" width="{}" height="{}""#, -corner.y, corner.x, corner.y);
    format!(
        r##"<defs>{PROPS}<clipPath id="table"><rect {table}/></clipPath></defs><rect class="frame" x="{}" y="{}" width="{}" height="{}" rx="70"/><rect class="cloth" {table}/><rect fill="url(#grit)" {table}/><g clip-path="url(#table)">{body}{}</g>{}{}"##,
        -MARGIN,
        -corner.y - MARGIN,
        corner.x + 2 * MARGIN,
        corner.y + 2 * MARGIN,
        props(board),
        squares(corner),
        names.collect::<String>(),
    )
}
