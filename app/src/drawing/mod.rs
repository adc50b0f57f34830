//! The map as SVG. The page, the print-outs and `replay --svg` all use these same drawings.
//!
//! One unit of the drawing is a hundredth of an inch. North is up, so a point is drawn at `x, -y`.

mod counters;
mod ground;
mod png;
mod sheet;
mod terrain;

pub(crate) use counters::counter;
pub(crate) use ground::ground;
pub use png::pixels;
pub(crate) use png::png;
pub(crate) use sheet::sheet;
pub(crate) use terrain::terrain;

use crate::table::Picture;
use sandtable_engine::geometry::{Footprint, Point};
use sandtable_engine::{Board, Side, Standing};
use std::fmt;

const STYLE: &str = include_str!("../../web/map.css");
/// The frame round the table, which holds the squares' letters and numbers.
const MARGIN: i32 = 220;

/// Text from a scenario, made safe for SVG and HTML.
pub(crate) struct Text<'a>(pub(crate) &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            '\u{fffe}' | '\u{ffff}' => f.write_str(" "),
            _ if c.is_control() => f.write_str(" "),
            _ => write!(f, "{c}"),
        })
    }
}

/// A point, as it is drawn.
struct At(Point);

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0.x, -self.0.y)
    }
}

/// A rectangle about the origin.
fn slab(class: &str, footprint: &Footprint, radius: i32) -> String {
    let (w, d) = (footprint.half_width.0, footprint.half_depth.0);
    format!(
        r#"<rect class="{class}" x="{}" y="{}" width="{}" height="{}" rx="{radius}"/>"#,
        -w,
        -d,
        2 * w,
        2 * d
    )
}

/// Words that keep their size on the screen, whatever the zoom.
fn caption(class: &str, at: Point, words: &str) -> String {
    let (at, words) = (At(at), Text(words));
    format!(r#"<g transform="translate({at})"><text class="caption {class}">{words}</text></g>"#)
}

/// The first side is blue and the second red, but the Red Army is always red.
pub(crate) fn palette(board: &Board) -> &'static str {
    if board.sides[0].army == Some("soviet") { "reversed" } else { "" }
}

/// The title, the turn and the score, in a band above the table.
fn headline(board: &Board, Standing { turn, points, .. }: Standing, height: i32) -> String {
    let (corner, what) = (board.terrain.table().max, if board.turnless { "card" } else { "turn" });
    let score =
        Side::BOTH.map(|side| format!("{} {}", board.sides[side].name, points[side])).join(", ");
    let words = format!("{} · {what} {turn} of {} · {score}", board.title, board.turns);
    let size = (height / 2).min(corner.x * 2 / words.chars().count() as i32);
    let top = -corner.y - MARGIN - height;
    format!(
        r#"<rect class="frame" x="{}" y="{top}" width="{}" height="{}" rx="70"/><text class="index" style="font-size:{size}px" x="{}" y="{}">{}</text>"#,
        -MARGIN,
        corner.x + 2 * MARGIN,
        height + MARGIN,
        corner.x / 2,
        top + height * 3 / 5,
        Text(&words)
    )
}

/// The table with `body` drawn on it, as a file that stands alone. `band` is room above for a headline.
fn file(board: &Board, rules: &str, band: i32, lettering: f64, body: &str) -> String {
    let corner = board.terrain.table().max;
    let (width, height) = (corner.x + 2 * MARGIN, corner.y + 2 * MARGIN + band);
    let lettering = (f64::from(width.max(height)) / 5200.0).clamp(0.5, 3.0) * lettering;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="map {rules} {}" viewBox="{} {} {width} {height}" width="{}" height="{}"><title>{}</title><style>{STYLE}.caption,.label{{transform:scale({lettering:.2})}}</style>{body}</svg>"#,
        palette(board),
        -MARGIN,
        -corner.y - MARGIN - band,
        width / 6,
        height / 6,
        Text(&board.title),
    )
}

/// The bare terrain under some drawing.
pub(crate) fn overlaid(board: &Board, rules: &str, drawing: &str) -> String {
    file(board, rules, 0, 1.0, &(terrain(board) + drawing))
}

/// A whole position.
pub(crate) fn position(board: &Board, rules: &str, picture: &Picture) -> String {
    let band = if picture.standing.turn > 0 { board.terrain.table().max.x / 20 } else { 0 };
    let mut body = if band > 0 { headline(board, picture.standing, band) } else { String::new() };
    body += &(terrain(board) + &ground(board, &picture.ground));
    body.extend(picture.pieces.iter().filter(|piece| piece.located).map(|piece| {
        let at = At(piece.info.footprint.centre);
        format!(r#"<g transform="translate({at})">{}</g>"#, counter(board, piece))
    }));
    file(board, rules, band, if picture.pieces.len() > 48 { 0.55 } else { 1.0 }, &body)
}
