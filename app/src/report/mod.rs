//! Reports of tournaments, studies and training: single HTML files, with no script and nothing to fetch.

mod plots;
mod study;
mod tables;
mod tournament;
mod training;

pub(crate) use study::study;
pub(crate) use tables::{
    advantage_rows, cell_rows, cross_rows, effect_rows, interval, pairing_rows, rating_rows,
    warnings,
};
pub(crate) use tournament::tournament;
pub(crate) use training::{generation_rows, training};

use crate::drawing::Text;

fn page(title: &str, body: &str) -> String {
    format!(
        r#"<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title><style>{}</style><h1>{title}</h1>{body}</html>"#,
        include_str!("../../web/report.css"),
        title = Text(title),
    )
}

fn section(heading: &str, note: &str, body: &str) -> String {
    if body.is_empty() {
        String::new()
    } else {
        format!("<h2>{heading}</h2><p>{}</p>{body}", Text(note))
    }
}

/// Rows under their heading. `style` may colour a cell, by its row and column.
fn shaded_table(rows: &[Vec<String>], style: impl Fn(usize, usize) -> String) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        let cells = cells.iter().enumerate().map(|(column, cell)| {
            format!("<{tag}{}>{}</{tag}>", style(number, column), Text(cell))
        });
        format!("<tr>{}</tr>", cells.collect::<String>())
    };
    if rows.len() < 2 {
        String::new()
    } else {
        format!(
            r#"<div class="wide"><table>{}</table></div>"#,
            rows.iter().enumerate().map(row).collect::<String>()
        )
    }
}

fn table(rows: &[Vec<String>]) -> String {
    shaded_table(rows, |_, _| String::new())
}
