//! The report of a study.

use super::layout::{page, picture, section, table};
use super::plots::{Figure, Series, intervals, lines};
use super::tables::{cell_rows, effect_rows, interval, share_rows};
use maud::{Markup, html};
use sandtable_eval::study::{Cell, Findings, Heat, Mean};
use sandtable_session::drawing;
use std::collections::BTreeSet;
use std::fmt::Write;

/// Of a larger grid, an even choice of cells is mapped.
const MOST_MAPPED: usize = 12;
const MOST_LINES: usize = 14;
const BANDS: usize = 6;

fn figure(mean: Mean) -> Figure {
    [mean.mean, mean.low, mean.high]
}

/// The samples' mean score along one factor, in a few bands of its levels.
fn trend(findings: &Findings, number: usize) -> Markup {
    let factor = &findings.factors[number];
    let width = if factor.is_range { factor.levels.len().div_ceil(BANDS) } else { 1 };
    let band = |levels: &[String]| {
        let cells = findings.cells.iter().filter(|cell| levels.contains(&cell.levels[number]));
        let scores = Vec::from_iter(cells.map(|cell| cell.score.mean));
        let name = if let [first, .., last] = levels {
            format!("{first} to {last}")
        } else {
            levels.concat()
        };
        (!scores.is_empty())
            .then(|| (format!("{}: {name}", factor.name), figure(Mean::of(scores, [0.0, 1.0]))))
    };
    intervals(
        "the first side's score",
        &Vec::from_iter(factor.levels.chunks(width).filter_map(band)),
        0.5,
    )
}

/// One line for each combination of the other factors, along the last.
fn curves(findings: &Findings) -> Markup {
    if let Some(name) = &findings.search {
        let series = findings.cells.iter().take(MOST_LINES).map(|cell| {
            let probes = cell.crossing.iter().flat_map(|it| &it.probes);
            Series {
                name: cell.levels.join(", "),
                points: probes.map(|&(at, mean)| (at, figure(mean))).collect(),
            }
        });
        return lines(
            [name, "the figure that the search went by"],
            &Vec::from_iter(series),
            &[],
            &[],
        );
    }
    if !findings.shares.is_empty() {
        return html! { @for number in 0..findings.factors.len() { (trend(findings, number)) } };
    }
    let Some(last) = findings.factors.last().filter(|last| {
        last.levels.len() > 2 && findings.cells.len() <= MOST_LINES * last.levels.len()
    }) else {
        let rows: Vec<_> = findings
            .cells
            .iter()
            .map(|cell| (cell.levels.join(", "), figure(cell.score)))
            .collect();
        return intervals("the first side's score", &rows, 0.5);
    };
    let numbers: Option<Vec<f64>> = last
        .levels
        .iter()
        .map(|level| level.parse().ok().filter(|number: &f64| number.abs() < 1e9))
        .collect();
    let series = findings.cells.chunks(last.levels.len()).map(|cells| {
        let x = |place: usize| numbers.as_ref().map_or(place as f64, |numbers| numbers[place]);
        let mut points: Vec<_> =
            cells.iter().enumerate().map(|(place, cell)| (x(place), figure(cell.score))).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Series { name: cells[0].levels[..findings.factors.len() - 1].join(", "), points }
    });
    let marks = if numbers.is_some() { &[][..] } else { &last.levels };
    lines([&last.name, "the first side's score"], &series.collect::<Vec<_>>(), marks, &[0.5])
}

fn losses(findings: &Findings) -> Markup {
    let causes: BTreeSet<_> =
        findings.cells.iter().flat_map(|cell| &cell.losses).map(|loss| &*loss.cause).collect();
    let heading = findings
        .factors
        .iter()
        .map(|factor| &*factor.name)
        .chain(["side"])
        .chain(causes.iter().copied());
    let mut rows = vec![heading.map(String::from).collect()];
    for (cell, side) in
        findings.cells.iter().flat_map(|cell| cell.sides.iter().map(move |side| (cell, side)))
    {
        let lost = |&cause: &&str| {
            cell.losses.iter().find(|loss| (&loss.side, &*loss.cause) == (side, cause))
        };
        let each = causes
            .iter()
            .map(|cause| lost(cause).map_or("0".into(), |loss| interval(loss.strength, 1)));
        rows.push(cell.levels.iter().chain([side]).cloned().chain(each).collect());
    }
    table(&rows)
}

/// A square for each side in each square of the grid, whose area goes with its share of the most.
fn heat(heats: &[Heat; 2]) -> Markup {
    let most = heats.iter().flat_map(Heat::squares).map(|(_, sum)| sum).max().unwrap_or(1) as f64;
    let squares = |side: usize, heat: &Heat| {
        let mut d = String::new();
        for (corner, sum) in heat.squares() {
            let half = (f64::from(Heat::SQUARE) * (0.1 + 0.55 * (sum as f64 / most).sqrt())) as i32;
            let (x, y) = (corner.x + Heat::SQUARE / 2, -corner.y - Heat::SQUARE / 2);
            let _ = match side {
                _ if (sum as f64) < 0.003 * most => Ok(()),
                0 => write!(
                    d,
                    "M{} {}h{2}v{2}h-{2}z",
                    x - half * 3 / 4,
                    y - half * 3 / 4,
                    half * 3 / 2
                ),
                _ => write!(d, "M{} {y}l{half}-{half} {half} {half}-{half} {half}z", x - half),
            };
        }
        d
    };
    html! {
        @for (side, heat) in heats.iter().enumerate() {
            path class={ "heat side" (side) } d=(squares(side, heat)) {}
        }
    }
}

fn maps(cell: &Cell) -> Markup {
    let [first, second] = &cell.sides;
    let map = |what: &str, heats| picture(what, &drawing::overlaid(&cell.scenario, heat(heats)).0);
    html! {
        h3 { (cell.levels.join(", ")) " (squares: " (first) "; diamonds: " (second) ")" }
        .maps { (map("Where they stood", &cell.stood)) (map("Where they fell", &cell.fell)) }
    }
}

fn effects(findings: &Findings) -> Markup {
    let overall = findings.effects.iter().filter(|effect| effect.within.is_none());
    let effects: Vec<_> = overall
        .map(|one| (format!("{}: {} → {}", one.factor, one.against, one.level), figure(one.score)))
        .collect();
    section(
        "Effects",
        "Each level against the first of its factor, seed by seed, and averaged over the other factors. The intervals make no allowance for how many there are.",
        &[
            html! { @if !effects.is_empty() { (intervals("change in the first side's score", &effects, 0.0)) } },
            table(&effect_rows(findings)),
        ],
    )
}

pub(crate) fn study(findings: &Findings) -> String {
    let mapped = findings.cells.iter().step_by(findings.cells.len().div_ceil(MOST_MAPPED));
    let sections = [
        section(
            "What matters most",
            "The part of each figure's variance, from sample to sample, that one factor explains by itself.",
            &[table(&share_rows(findings))],
        ),
        section(
            "Results",
            "A game scores 1, a half or 0 for the scenario's first side.",
            &[curves(findings), table(&cell_rows(findings))],
        ),
        effects(findings),
        section(
            "Losses by cause",
            "The mean of a game, in stands, units or figures.",
            &[losses(findings)],
        ),
        section(
            "Maps",
            "Strength in each 2-inch square, at the end of every turn and as it was lost. Each map has its own scale.",
            &Vec::from_iter(mapped.map(maps)),
        ),
    ];
    let body = html! {
        p { (findings.question) }
        p {
            (findings.games) " games in each cell. Seed " (findings.seed)
            "; Sandtable " (env!("CARGO_PKG_VERSION")) ". Brackets and bands are 95% intervals."
        }
        @for section in sections { (section) }
    };
    page(&findings.title, body)
}
