//! What is printed for a real table: the set-up map, and the play sheet.

use crate::drawing::position;
use crate::measure::{SQUARE, TapeMeasure, bearing, square_of};
use crate::picture::{Picture, Piece, Viewer};
use crate::table::Table;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sandtable_engine::geometry::{Area, Distance, Measure, Places, Point};
use sandtable_engine::story::Synopsis;
use sandtable_engine::terrain::{Feature, Shape, TerrainKind};
use sandtable_engine::{Board, Listing, Posture, Presence, RuleSet, Side, UnitId};

const STYLE: &str = include_str!("sheet.css");
/// What a player may type, and what it is for.
const TYPING: [(&str, &str); 5] = [
    ("B1 move F4 · B1 move 6 north · B1 fire Z2", "your order; or drag the unit"),
    ("4 2 6 · 7 hits · QH · black red · roll", "the dice, their result, cards, or let it roll"),
    ("place Z2 F4 facing east · strength Z2 9", "put a unit right"),
    ("range B1 Z2 14 · sight B1 Z2 no · cover Z2 woods", "overrule what it measures"),
    ("B1 fire Z2 anyway · undo", "overrule a refusal, or take back a slip"),
];

fn rows(heading: &[&str], rows: impl Iterator<Item: IntoIterator<Item = String>>) -> Markup {
    let rows = Vec::from_iter(rows);
    html! {
        @if !rows.is_empty() {
            table {
                tr { @for cell in heading { th { (cell) } } }
                @for row in rows { tr { @for cell in row { td { (cell) } } } }
            }
        }
    }
}

fn spot(measure: Measure, point: Point) -> String {
    format!("({}, {})", measure.number(Distance(point.x)), measure.number(Distance(point.y)))
}

fn piece_of_terrain(measure: Measure, feature: &Feature) -> Markup {
    let (bounds, kind) = (feature.shape.bounds(), feature.kind.name());
    let (size, middle) = (bounds.max - bounds.min, bounds.centre());
    let place = match &feature.shape {
        Shape::Line { points, width } => {
            let points: Vec<_> = points.iter().map(|&point| spot(measure, point)).collect();
            let wide = if feature.kind.is_line() {
                String::new()
            } else {
                format!("{} wide, ", measure.length(*width))
            };
            format!("{wide}through {}", points.join(" · "))
        }
        _ => format!(
            "{} by {}, centred on {} in {}",
            measure.number(Distance(size.x)),
            measure.length(Distance(size.y)),
            spot(measure, middle),
            square_of(middle)
        ),
    };
    let name = feature.name.as_ref().map_or(kind.into(), |name| format!("{name} ({kind})"));
    html! { li { b { (name) } ": " (place) } }
}

/// Units under what they have in common, in the order that each group first appears.
fn alike<T: PartialEq>(units: impl Iterator<Item = (UnitId, T)>) -> Vec<(Vec<UnitId>, T)> {
    let mut groups: Vec<(Vec<UnitId>, T)> = Vec::new();
    for (unit, shared) in units {
        match groups.iter_mut().find(|(_, other)| *other == shared) {
            Some((units, _)) => units.push(unit),
            None => groups.push((vec![unit], shared)),
        }
    }
    groups
}

/// Their tags, with a run of them as `G1–G5`.
fn tags(board: &Board, units: &[UnitId]) -> String {
    let runs = units.chunk_by(|a, b| a.0 + 1 == b.0).map(|run| match *run {
        [first, _, .., last] => format!("{}–{}", board.tag(first), board.tag(last)),
        _ => Vec::from_iter(run.iter().map(|&unit| board.tag(unit))).join(", "),
    });
    Vec::from_iter(runs).join(", ")
}

/// A side's units and stores, each with its piece if it has one.
fn listings<'a, G: RuleSet>(
    start: &'a G,
    picture: &'a Picture,
    side: Side,
) -> impl Iterator<Item = (UnitId, Option<&'a Piece>, Listing)> {
    let pieces = picture.pieces.iter().filter(move |piece| piece.info.side == side);
    let stores = start.board().sides[side].stores.iter().map(|&store| (store, None));
    let all = pieces.map(|piece| (piece.info.id, Some(piece))).chain(stores);
    all.filter_map(|(unit, piece)| Some((unit, piece, start.listing(unit)?)))
}

/// Where each of a side's units stands, or may set up.
fn set_up<G: RuleSet>(start: &G, picture: &Picture, side: Side, measure: Measure) -> Markup {
    let board = start.board();
    let place = |at| format!("{} in square {}", spot(measure, at), square_of(at));
    let zone =
        |Area { min, max }| format!("within {} to {}", spot(measure, min), spot(measure, max));
    let places = listings(start, picture, side).map(|(unit, piece, listing)| {
        let stands = piece.map(|piece| piece.info).and_then(|info| match info.presence {
            Presence::Aboard => Some(format!("aboard {}", board.tag(info.lift?))),
            _ if !piece?.located => None,
            _ if info.posture == Posture::Dispersed => {
                Some(format!("at {}", place(info.footprint.centre)))
            }
            _ => Some(format!(
                "at {}, facing {}",
                place(info.footprint.centre),
                bearing(info.footprint.facing)
            )),
        });
        let words = stands.or(listing.zone.map(zone)).into_iter().chain(listing.terms);
        (unit, Vec::from_iter(words).join("; "))
    });
    let lairs = board.hiding_places.iter().filter(|lair| lair.side == side);
    html! {
        section {
            h2 { (board.sides[side].name) " set-up" }
            ul.places {
                @for (units, words) in alike(places.filter(|(_, words)| !words.is_empty())) {
                    li { b { (tags(board, &units)) } ": " (words) }
                }
                @for lair in lairs { li { b { "? " (lair.name) } ": a hiding place at " (place(lair.at)) } }
            }
        }
    }
}

/// One line for each kind of unit, with the tags of all that are alike.
fn force<G: RuleSet>(start: &G, picture: &Picture, side: Side) -> Markup {
    let board = start.board();
    let kinds = alike(listings(start, picture, side).map(|(unit, piece, listing)| {
        let kind = start.badge(unit, !side).map(|badge| badge.kind).unwrap_or_default();
        let size = piece.map(|piece| piece.info.strength).filter(|&size| size > 0);
        (unit, (kind, size, listing.rates))
    }));
    let sized = kinds.iter().any(|(_, (_, size, _))| *size > Some(1));
    let mut columns = Vec::new();
    for (column, value) in kinds.iter().flat_map(|(_, (.., rates))| rates) {
        if !value.is_empty() && !columns.contains(column) {
            columns.push(*column);
        }
    }
    let lines = kinds.iter().map(|(units, (kind, size, rates))| {
        let named = units.len() <= 2 && units.iter().any(|&unit| board.bare_name(unit) != kind);
        let names = Vec::from_iter(units.iter().map(|&unit| board.unit_name(unit))).join(", ");
        let size = sized.then(|| size.map_or("–".into(), |size| size.to_string()));
        let rate = |column: &&str| {
            let rate = rates.iter().find(|(name, value)| name == column && !value.is_empty());
            rate.map_or("–".into(), |(_, value)| value.clone())
        };
        let line = [if named { names } else { tags(board, units) }, kind.clone()];
        Vec::from_iter(line.into_iter().chain(size).chain(columns.iter().map(rate)))
    });
    let heading = [&["units", "type", "size"][..2 + usize::from(sized)], &columns].concat();
    html! { h2 { (board.sides[side].name) } (rows(&heading, lines)) }
}

/// The ways to win and the events, without how they stand.
fn story(Synopsis { weather, events, aims, .. }: &Synopsis) -> Markup {
    let secret = |secret: bool| if secret { " This is secret." } else { "" };
    html! {
        @if !aims.is_empty() {
            h2 { "Ways to win" }
            ul.places {
                @for aim in aims {
                    li { @if let Some(name) = &aim.name { b { (name) } ": " } (aim.words) (secret(aim.secret)) }
                }
            }
        }
        @if !events.is_empty() {
            h2 { "Events" }
            ul.places {
                @for event in events {
                    li {
                        b { (event.name) } ": " (event.words) (secret(event.secret))
                        @if event.happened.is_some() { " (" (event.standing) ")" }
                    }
                }
            }
        }
        @if let Some(weather) = weather { p { "Weather: " (weather) "." } }
    }
}

/// Both pages, as one HTML file. The map is that of the start, until an event changes the table. They
/// show only what both sides know, but for the events and aims of a person who plays alone.
pub(crate) fn play_sheet<G: RuleSet>(table: &Table<G>) -> Markup {
    table.scale(Places::Squares).apply(|| pages(table))
}

fn pages<G: RuleSet>(table: &Table<G>) -> Markup {
    let (start, now, viewer) = (table.record().start(), table.shown(), table.table_viewer());
    let (board, measure) = (now.board(), table.settings().measure);
    let (picture, is_changed) =
        (Picture::of(start, Viewer::Public), !std::ptr::eq(board, start.board()));
    // The forces include all who are known to be on their way.
    let [armies, as_known] =
        Side::BOTH.map(|side| now.mustered(viewer.side().unwrap_or(side), start));
    let mut forces = Picture::of(&armies, Viewer::Public);
    forces.pieces.retain(|piece| as_known.unit(piece.info.side, piece.info.id).is_some());
    let features = board.terrain.features().iter().filter(|it| it.kind != TerrainKind::Open);
    let (corner, title) = (board.terrain.table().max, &board.title);

    let objectives = board.fought_for().map(|(_, objective)| {
        let place = format!(
            "within {} of {} in {}",
            measure.length(objective.radius),
            spot(measure, objective.at),
            square_of(objective.at)
        );
        [objective.name.clone(), place, objective.goal.describe(board)]
    });
    let steps = board
        .rules
        .sequence
        .iter()
        .copied()
        .chain(board.rules.presentation.without_turns.filter(|_| board.turnless));
    let (briefing, square) = (table.briefing(), Distance(SQUARE));
    let (width, depth) = (measure.number(Distance(corner.x)), measure.length(Distance(corner.y)));
    html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            title { (title) }
            style { (PreEscaped(STYLE)) }
            article {
                h1 {
                    (title)
                    @if is_changed {
                        ": the table on " (board.turn_word()) " " (now.standing().turn)
                    } @else { ": set-up" }
                }
                p {
                    "The table is " (width) " by " (depth) ", with north at the top. Squares are "
                    (square) " across. A point is its distance from the west edge, then from the "
                    "south, in " (measure.name()) ". A " b { "?" } " may hide troops."
                }
                (position(if is_changed { now } else { start }, Viewer::Public))
                ul.pieces {
                    @for piece in features { (piece_of_terrain(measure, piece)) }
                }
                @if !is_changed {
                    .halves { @for side in Side::BOTH { (set_up(start, &picture, side, measure)) } }
                }
                @for paragraph in briefing.split("\n\n") { p.briefing { (paragraph) } }
            }
            article {
                h1 { (title) ": play sheet" }
                p {
                    (board.rules.title) ". The battle lasts " (board.turns)
                    @if board.turnless { " cards" } @else { " turns" }
                    ". Points come from objectives and from enemy losses. "
                    @if forces.pieces.iter().any(|piece| piece.info.strength > 1) {
                        "Sizes are in " (board.rules.strength) "s. "
                    }
                }
                (rows(&["objective", "where", "points"], objectives))
                (story(&viewer.synopsis(now)))
                @for side in Side::BOTH { (force(&armies, &forces, side)) }
                ul.reminders { @for reminder in start.reminders() { li { (reminder) } } }
                .halves {
                    section { h2 { "A turn" } ol { @for step in steps { li { (step) } } } }
                    section {
                        h2 { "Telling the computer" }
                        dl { @for (words, purpose) in TYPING { dt { (words) } dd { (purpose) } } }
                        p {
                            "It asks for each throw, says what is needed, and tells you what to "
                            "move and remove."
                        }
                    }
                }
            }
        }
    }
}
