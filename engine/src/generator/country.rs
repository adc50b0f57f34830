//! The country round a mission's objectives: water, woods, hills, and places to hide.

use super::armies::Table;
use super::layout::{Lair, Layout};

/// A river across the table, with a crossing on the road and `fords` more.
pub(super) fn river(layout: &mut Layout, table: &Table, y: i32, fords: usize) {
    let (width, road) = (layout.width, layout.road);
    // It is straight where the road crosses, so that a bridge spans it.
    let mut bend = |x| (x, y + layout.rng.between(-1, 1));
    let bends = [bend(0), bend(road / 2), (road - 3, y), (road + 3, y), bend(width)];
    layout.line("river", &bends);
    match table.bridges {
        true => layout.line("bridge", &[(road, y - 1), (road, y + 1)]),
        false => layout.circle("ford", (road, y), 4),
    }
    layout.landmarks.push(((road, y), 5));
    let mut others = [layout.rng.between(5, road - 11), layout.rng.between(road + 11, width - 5)];
    others.rotate_left(layout.rng.below(2));
    for &x in &others[..fords] {
        layout.circle("ford", (x, y), 4);
        layout.landmarks.push(((x, y), 5));
    }
    layout.river = Some(y);
}

/// Scatters terrain of these `kinds`, or else of the table's, wherever there is room.
pub(super) fn fill(layout: &mut Layout, table: &Table, kinds: Option<&Vec<String>>) {
    let (width, depth, road) = (layout.width, layout.depth, layout.road);
    layout.line("road", &[(road, 0), (road, depth)]);
    if layout.river.is_none() && layout.rng.one_in(table.stream) {
        let x = road + layout.rng.pick(&[-8, 7]);
        layout.line("stream", &[(x, 0), (x + 1, depth)]);
        layout.with("width = 1");
    }
    let edge = table.zone + table.margin;
    for _ in 0..layout.rng.between(table.pieces[0], table.pieces[1]) {
        let rng = &mut layout.rng;
        let kind = rng.pick(kinds.unwrap_or(&table.country));
        let radius = rng.between(table.radius[0], table.radius[1]);
        let radius = if kind == "building" { 2 } else { radius };
        let (x, y) = (rng.between(5, width - 5), rng.between(edge, depth - edge));
        let river = layout.river;
        let wet = |y: i32, margin| river.is_some_and(|river| (y - river).abs() < margin);
        let crowds = |&((a, b), room): &((i32, i32), i32)| {
            (a - x).pow(2) + (b - y).pow(2) < (radius + room).pow(2)
        };
        if layout.landmarks.iter().any(crowds) || wet(y, radius + 2) {
            continue;
        }
        layout.circle(kind, (x, y), radius);
        layout.landmarks.push(((x, y), 5));
        // Troops wait behind a hill, and at the forward edge of anything else.
        let rearward = if layout.is_northern(y) { 1 } else { -1 };
        let y = y + rearward * if kind == "hill" { radius + 2 } else { 1 - radius };
        let hiding = table.hiding.get(kind).filter(|_| !wet(y, 3));
        layout.lairs.extend(hiding.map(|kind| Lair { at: (x, y), kind: kind.clone() }));
    }
}
