//! Objectives, zones, hiding places and marks: what lies on the terrain, and can change.

use super::{At, Text, caption, slab};
use crate::table::Ground;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{Board, Goal, Mark, MarkKind, Side};
use std::fmt::Write;

fn side_class(side: Option<Side>) -> String {
    side.map_or("nobody".into(), |side| format!("side{}", side as u8))
}

/// The flag of the first side is square, and that of the second swallow-tailed.
fn flag(side: Option<Side>) -> &'static str {
    match side {
        Some(Side::First) => "M0-150H110V-75H0Z",
        Some(Side::Second) => "M0-150H125L85-112 125-75H0Z",
        None => "M0-150 100-112 0-75Z",
    }
}

fn mark(board: &Board, mark: &Mark) -> String {
    let (class, words) = match mark.kind {
        MarkKind::Minefield => {
            ("mines", mark.id.map_or("mines".into(), |id| board.tag(id).to_string()))
        }
        MarkKind::Smoke => ("smoke", "smoke".into()),
        MarkKind::WeakBridge => ("weak", "weakened".into()),
        MarkKind::BrokenBridge => ("broken", "blown".into()),
        MarkKind::Works => ("works", "trenches".into()),
        MarkKind::Fort => ("stronghold", String::new()),
        MarkKind::Suspect => ("suspect", String::new()),
        MarkKind::Station => ("post", "station, cut off".into()),
        MarkKind::RelievedStation => ("post", "station, relieved".into()),
        MarkKind::Landing => ("post", "landing".into()),
        MarkKind::Woodlot => ("logs", format!("woodlot: {} logs", mark.amount)),
        MarkKind::Load => ("logs", format!("load: {} points", mark.amount)),
        MarkKind::Gate if mark.amount > 0 => ("barred", "gate held".into()),
        MarkKind::Gate if mark.side.is_some() => ("barred", "gate shut".into()),
        MarkKind::SmashedGate => ("broken", "gate smashed".into()),
        _ => return String::new(),
    };
    let (mut area, least) = (mark.footprint, Distance(if class == "smoke" { 55 } else { 30 }));
    (area.half_width, area.half_depth) = (area.half_width.max(least), area.half_depth.max(least));
    let round = if ["smoke", "post"].contains(&class) { area.half_depth.0 } else { 10 };
    let unknown =
        if class == "suspect" { r#"<text class="caption query faint">?</text>"# } else { "" };
    let body = format!(
        r#"<g class="{}" transform="translate({})"><g transform="rotate({})">{}</g>{unknown}</g>"#,
        side_class(mark.side),
        At(area.centre),
        area.facing.degrees(),
        slab(&format!("mark {class}"), &area, round),
    );
    let above = area.centre + Point::new(0, area.half_depth.0 + 60);
    if words.is_empty() { body } else { body + &caption("note", above, &words) }
}

pub(crate) fn ground(board: &Board, ground: &Ground) -> String {
    let mut svg = String::new();
    for (side, zone) in Side::BOTH.into_iter().filter_map(|side| Some((side, ground.zones[side]?)))
    {
        let size = zone.max - zone.min;
        let _ = write!(
            svg,
            r#"<rect class="zone {}" x="{}" y="{}" width="{}" height="{}"/>"#,
            side_class(Some(side)),
            zone.min.x,
            -zone.max.y,
            size.x,
            size.y
        );
        let words = format!("{} set-up", board.sides[side].name);
        svg += &caption("note", Point::new(zone.centre().x, zone.max.y - 70), &words);
    }
    for (objective, &holder) in board.objectives.iter().zip(&ground.holders) {
        let (owner, class, worth) = match objective.goal {
            Goal::Exit { side, .. } => (Some(side), "exit", "exit".to_owned()),
            Goal::Hold { at_end, each_turn: 0, .. } => (holder, "hold", at_end.to_string()),
            Goal::Hold { at_end, each_turn, .. } => {
                (holder, "hold", format!("{at_end}, +{each_turn} a turn"))
            }
            _ => continue,
        };
        let (corner, radius) = (board.terrain.table().max, objective.radius.0);
        let low = objective.at.y + radius + 260 > corner.y;
        let post = Point::new(
            objective.at.x.min(corner.x - 400).max(400),
            objective.at.y + if low { -radius - 40 } else { radius },
        );
        let _ = write!(
            svg,
            r#"<g class="objective {class} {}"><circle clip-path="url(#table)" cx="{}" cy="{}" r="{radius}"/><g transform="translate({})"><g class="label"><path class="pole" d="M0 0V-150"/><path class="flag" d="{}"/><text y="62">{} · {worth}</text></g></g></g>"#,
            side_class(owner),
            objective.at.x,
            -objective.at.y,
            At(post),
            flag(owner),
            Text(&objective.name)
        );
    }
    for place in ground.hiding_places.iter().map(|&number| &board.hiding_places[number]) {
        let _ = write!(
            svg,
            r#"<g class="lair {}" transform="translate({})"><title>May hide troops: {}</title><circle r="{}"/><text class="query">?</text></g>"#,
            side_class(Some(place.side)),
            At(place.at),
            Text(&place.name),
            place.radius.0.max(90)
        );
    }
    // Loads that fell together are one heap.
    let mut marks: Vec<Mark> = Vec::new();
    for &next in &ground.marks {
        let heap = |mark: &&mut Mark| {
            [mark.kind, next.kind] == [MarkKind::Load; 2]
                && mark.footprint.centre.within(next.footprint.centre, Distance(150))
        };
        match marks.iter_mut().find(heap) {
            Some(heap) => heap.amount = heap.amount.saturating_add(next.amount),
            None => marks.push(next),
        }
    }
    svg + &marks.iter().map(|each| mark(board, each)).collect::<String>()
}
