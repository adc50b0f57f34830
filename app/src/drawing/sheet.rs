//! Two pages to print for a real table: the set-up map, and the play sheet.

use super::{Text, position};
use crate::measure::{Measure, Places, SQUARE, square_of};
use crate::table::{Picture, Table, Viewer};
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::terrain::{Feature, Shape};
use sandtable_engine::{Board, Goal, RuleSet, Side, UnitId};

const STYLE: &str = include_str!("../../web/sheet.css");

fn rows<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let row = |tag, cells: &mut dyn Iterator<Item = &str>| {
        format!(
            "<tr>{}</tr>",
            cells.map(|cell| format!("<{tag}>{}</{tag}>", Text(cell))).collect::<String>()
        )
    };
    let body: String = rows.map(|cells| row("td", &mut cells.iter().map(String::as_str))).collect();
    if body.is_empty() {
        body
    } else {
        format!("<table>{}{body}</table>", row("th", &mut heading.into_iter()))
    }
}

fn spot(measure: Measure, point: Point) -> String {
    format!("({}, {})", measure.number(Distance(point.x)), measure.number(Distance(point.y)))
}

fn piece_of_terrain(measure: Measure, feature: &Feature) -> String {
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
    format!("<li><b>{}</b>: {place}</li>", Text(&name))
}

/// One line for each kind of unit, with the tags of all that are alike.
fn force(board: &Board, picture: &Picture, side: Side, measure: Measure) -> String {
    let mut kinds: Vec<([String; 4], Vec<UnitId>)> = Vec::new();
    for piece in picture.pieces.iter().filter(|piece| piece.info.side == side) {
        let about = if board.by_cards { "about " } else { "" };
        let range = if piece.info.range.0 > 0 {
            measure.number(piece.info.range).to_string()
        } else {
            "–".into()
        };
        let pace = format!("{about}{}", measure.number(piece.info.pace));
        let (kind, tag) = (
            [piece.badge.kind.clone(), piece.info.strength.to_string(), pace, range],
            piece.info.id,
        );
        match kinds.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, tags)) => tags.push(tag),
            None => kinds.push((kind, vec![tag])),
        }
    }
    let line = |([kind, strength, pace, range], units): ([String; 4], Vec<UnitId>)| {
        let name = |&unit: &UnitId| {
            if units.len() > 2 || board.bare_name(unit) == kind {
                board.tag(unit).into()
            } else {
                board.unit_name(unit)
            }
        };
        [units.iter().map(name).collect::<Vec<_>>().join(", "), kind, strength, pace, range]
    };
    let table = rows(["units", "type", "size", "move", "range"], kinds.into_iter().map(line));
    format!("<section><h2>{}</h2>{table}</section>", Text(&board.sides[side].name))
}

/// Both pages, as one HTML file. They show only what both sides know at the start.
pub(crate) fn sheet<G: RuleSet>(table: &Table<G>) -> String {
    let (start, measure) = (table.record().start(), table.settings().measure);
    let (board, picture) = (start.board(), Picture::of(start, Viewer::Public));
    let (corner, title) = (board.terrain.table().max, Text(&board.title));
    let pieces: String =
        board.terrain.features().iter().map(|one| piece_of_terrain(measure, one)).collect();
    let objectives = board.objectives.iter().map(|objective| {
        let pays = match objective.goal {
            Goal::Hold { at_end, each_turn: 0, .. } => format!("{at_end} at the end"),
            Goal::Hold { at_end, each_turn, .. } => {
                format!("{at_end} at the end, {each_turn} each turn")
            }
            Goal::Exit { side, each, .. } => format!(
                "{each} for each {} that {} brings off",
                G::STRENGTH,
                board.sides[side].name
            ),
            _ => String::new(),
        };
        let place = format!(
            "within {} of {} in {}",
            measure.length(objective.radius),
            spot(measure, objective.at),
            square_of(objective.at)
        );
        [objective.name.clone(), place, pays]
    });
    let steps: String = G::SEQUENCE
        .iter()
        .filter(|step| board.turnless || !step.starts_with("Without turns"))
        .map(|step| format!("<li>{step}</li>"))
        .collect();
    let forces = Side::BOTH.map(|side| force(board, &picture, side, measure)).concat();
    let reserves = table.wording(Places::Squares).of(table.reserves_briefing().unwrap_or_default());
    format!(
        r#"<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title><style>{STYLE}</style>
<article><h1>{title}: set-up</h1>
<p>The table is {} by {}, with north at the top. Squares are {} across. A point is its distance from the west edge, then from the south, in {}. A <b>?</b> may hide troops.</p>
{}<ul class="pieces">{pieces}</ul></article>
<article><h1>{title}: play sheet</h1>
<p>{}. The battle lasts {} {}. Points come from objectives and from enemy losses. Sizes are in {}s, and lengths in {}. {}</p>
{}<div class="halves">{forces}</div>
<div class="halves"><section><h2>A turn</h2><ol>{steps}</ol></section>
<section><h2>Telling the computer</h2><dl>
<dt>B1 move F4 · B1 move 6 north · B1 fire Z2<dd>your order; or drag the unit
<dt>4 2 6 · 7 hits · QH · roll<dd>the dice, their result, a card, or let it roll
<dt>place Z2 F4 facing east · strength Z2 9<dd>put a position or a strength right
<dt>range B1 Z2 14 · sight B1 Z2 no · cover Z2 woods<dd>overrule what it measures
<dt>B1 fire Z2 anyway · undo<dd>overrule a refusal, or take back a slip
</dl><p>It asks for each throw, says what is needed, and tells you what to move and remove.</p></section></div></article></html>"#,
        measure.number(Distance(corner.x)),
        measure.length(Distance(corner.y)),
        table.wording(Places::Numbers).of(&Distance(SQUARE).to_string()),
        measure.name(),
        position(board, G::NAME, &picture),
        G::TITLE,
        board.turns,
        if board.turnless { "cards" } else { "turns" },
        G::STRENGTH,
        measure.name(),
        Text(&reserves),
        rows(["objective", "where", "points"], objectives),
    )
}
