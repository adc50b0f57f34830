//! A whole map, as a file that stands alone.

use super::counters::counter_at;
use super::ground::ground;
use super::spacing::spaced;
use super::svg::{MARGIN, moved_to};
use super::terrain::terrain;
use crate::picture::{Picture, Viewer};
use maud::{Markup, PreEscaped, html};
use sandtable_engine::plan::Plan;
use sandtable_engine::{Board, Cloth, RuleSet, Scenario, Side, Standing, Visitor};

/// The style sheet of every drawing.
pub const STYLE: &str = include_str!("map.css");

/// The class for the sides' colours. The first is blue and the second red, unless its army is the red one.
pub fn palette(board: &Board) -> &'static str {
    let red = board.rules.presentation.red_army;
    if red.is_some() && board.sides[0].army == red { "reversed" } else { "" }
}

/// The class for the colour of the table.
pub(crate) fn cloth(board: &Board) -> &'static str {
    if board.rules.presentation.cloth == Cloth::Grass { "grass" } else { "sand" }
}

/// The title, the turn, the weather and the score, in a band above the table.
fn headline(board: &Board, picture: &Picture, height: i32) -> Markup {
    let Standing { turn, points, .. } = picture.standing;
    let (corner, what) = (board.terrain.table().max, board.turn_word());
    let sky = String::from_iter(picture.ground.weather.iter().map(|it| format!(", {}", it.name())));
    let score =
        Side::BOTH.map(|side| format!("{} {}", board.sides[side].name, points[side])).join(", ");
    let words = format!("{} · {what} {turn} of {}{sky} · {score}", board.title, board.turns);
    let size = (height / 2).min(corner.x * 2 / words.chars().count() as i32);
    let (top, width) = (-corner.y - MARGIN - height, corner.x + 2 * MARGIN);
    html! {
        rect.frame x=(-MARGIN) y=(top) width=(width) height=(height + MARGIN) rx="70" {}
        text.index style={ "font-size:" (size) "px" } x=(corner.x / 2) y=(top + height * 3 / 5) {
            (words)
        }
    }
}

/// The table with `body` drawn on it. `band` is room above for a headline.
fn file(board: &Board, band: i32, lettering: f64, body: Markup) -> Markup {
    let corner = board.terrain.table().max;
    let (width, height) = (corner.x + 2 * MARGIN, corner.y + 2 * MARGIN + band);
    let lettering = (f64::from(width.max(height)) / 5200.0).clamp(0.5, 3.0) * lettering;
    let (body, lettering) = spaced(&body.0, corner, lettering);
    let view = format!("{} {} {width} {height}", -MARGIN, -corner.y - MARGIN - band);
    let svg = html! {
        svg.map.(cloth(board)).(palette(board)) xmlns="http://www.w3.org/2000/svg" viewBox=(view)
            width=(width / 6) height=(height / 6) {
            title { (board.title) }
            style { (STYLE) (format!(".caption,.label{{transform:scale({lettering:.2})}}")) }
            (PreEscaped(body))
        }
    };
    // XML has no way to write these at all.
    let is_barred = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    PreEscaped(svg.0.replace(is_barred, " "))
}

/// The bare terrain under some drawing.
pub fn overlaid(scenario: &Scenario, drawing: Markup) -> Markup {
    scenario.visit(Overlay(drawing))
}

struct Overlay(Markup);

impl Visitor for Overlay {
    type Output = Markup;

    fn visit<G: RuleSet>(self, start: &G) -> Markup {
        file(start.board(), 0, 1.0, html! { (terrain(start.board())) (self.0) })
    }
}

/// A game as a viewer knows it.
pub fn position<G: RuleSet>(game: &G, viewer: Viewer) -> Markup {
    position_under(game, viewer, Markup::default())
}

/// The same, with the arrows of `plans` on top.
pub fn position_under<G: RuleSet>(game: &G, viewer: Viewer, plans: Markup) -> Markup {
    let (board, picture) = (game.board(), Picture::of(game, viewer));
    let band = if picture.standing.turn > 0 { board.terrain.table().max.x / 20 } else { 0 };
    let body = html! {
        @if band > 0 { (headline(board, &picture, band)) }
        (terrain(board))
        (ground(board, &picture.ground))
        g clip-path="url(#table)" {
            @for piece in picture.pieces.iter().filter(|piece| piece.located) {
                @let at = piece.info.footprint.centre;
                g transform=(moved_to(at)) { (counter_at(board, piece, at)) }
            }
        }
        (plans)
    };
    file(board, band, if picture.pieces.len() > 48 { 0.55 } else { 1.0 }, body)
}

/// A battle as SVG: as `side` knows it or, for `None`, with every secret.
pub fn draw<G: RuleSet>(game: &G, side: Option<Side>) -> String {
    position(game, side.map_or(Viewer::Umpire, Viewer::Side)).into_string()
}

/// A game as one side knows it, with the arrows of a plan of that side's.
pub fn planned<G: RuleSet>(game: &G, side: Side, plan: &Plan) -> Markup {
    let arrows = crate::arrows::arrows(game, side, plan);
    position_under(
        game,
        Viewer::Side(side),
        super::plan(game.board(), side, arrows.iter().flatten()),
    )
}
