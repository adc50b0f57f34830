//! The page, the sections and the tables that every report is laid out in.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

const STYLE: &str = include_str!("../../web/report.css");
/// What a data URL may not hold as it is, and what would be longer as an HTML entity.
const IN_A_URL: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'"').add(b'<').add(b'>');

/// The text of a whole file.
pub(super) fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(STYLE)) }
            h1 { (title) }
            (body)
        }
    };
    page.into_string()
}

/// Nothing, if its parts are all empty.
pub(super) fn section(heading: &str, note: &str, parts: &[Markup]) -> Markup {
    html! {
        @if parts.iter().any(|part| !part.0.is_empty()) {
            h2 { (heading) }
            p { (note) }
            @for part in parts { (part) }
        }
    }
}

/// Whether a cell has a word that may have to be broken, for its table to fit the page.
fn is_long(cell: &str) -> bool {
    cell.split_whitespace().any(|word| word.chars().count() > 14)
}

/// Rows under their heading. `style` may colour a cell, by its row and column below the heading.
pub(super) fn shaded_table(
    rows: &[Vec<String>],
    style: impl Fn(usize, usize) -> Option<String>,
) -> Markup {
    let [heading, rows @ ..] = rows else { return Markup::default() };
    html! {
        @if !rows.is_empty() {
            .wide { table {
                tr { @for cell in heading { th.long[is_long(cell)] { (cell) } } }
                @for (row, cells) in rows.iter().enumerate() {
                    tr {
                        @for (column, cell) in cells.iter().enumerate() {
                            td.long[is_long(cell)] style=[style(row, column)] { (cell) }
                        }
                    }
                }
            } }
        }
    }
}

pub(super) fn table(rows: &[Vec<String>]) -> Markup {
    shaded_table(rows, |_, _| None)
}

/// A drawing, with a caption. As an image, its style sheet and its ids stay its own.
pub(super) fn picture(what: &str, svg: &str) -> Markup {
    let url = format!("data:image/svg+xml,{}", utf8_percent_encode(svg, IN_A_URL));
    html! { figure { img alt=(what) src=(url); figcaption { (what) } } }
}
