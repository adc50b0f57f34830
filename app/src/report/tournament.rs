//! The report of a tournament, or of results from elsewhere.

use super::plots::{Series, intervals, lines};
use super::{
    advantage_rows, cross_rows, page, pairing_rows, rating_rows, section, shaded_table, table,
    warnings,
};
use crate::drawing::Text;
use sandtable_eval::Report;
use sandtable_eval::stats::Standings;

/// More agents or pairings than this get no cross table or plot.
const MOST_DRAWN: usize = 200;

fn cross_table(standings: &Standings) -> String {
    let shade = |row: usize, column: usize| {
        let score = standings.ratings.get(row.checked_sub(1)?)?.scores[column.checked_sub(1)?]?;
        let colour = if score > 0.5 { "0,114,178" } else { "213,94,0" };
        Some(format!(r#" style="background:rgba({colour},{:.2})""#, (score - 0.5).abs()))
    };
    shaded_table(&cross_rows(standings), |row, column| shade(row, column).unwrap_or_default())
}

fn games(report: &Report) -> String {
    let pairings = report.pairings.iter().filter(|_| report.pairings.len() <= MOST_DRAWN);
    let scores: Vec<_> = pairings
        .map(|one| {
            (format!("{} v {}, {}", one.a, one.b, one.scenario), [one.score, one.low, one.high])
        })
        .collect();
    let note = "A pair is one seed, played twice with the sides swapped. Intervals are over pairs.";
    let mut html = section(
        "Pairings",
        note,
        &(intervals("score of the agent named first", &scores, 0.5)
            + &table(&pairing_rows(report))),
    );
    if let Some(sprt) = &report.sprt {
        let last = (sprt.penta.iter().sum(), sprt.llr);
        let points = [(0, 0.0)]
            .iter()
            .chain(&sprt.trace)
            .chain([&last])
            .map(|&(pairs, llr)| (pairs as f64, [llr; 3]));
        let series = [Series { name: String::new(), points: points.collect() }];
        let plot = lines(["pairs", "log-likelihood ratio"], &series, &[], &sprt.test.limits());
        html += &section(
            "Sequential test",
            &crate::harness::test_in_words(&sprt.test, sprt.llr),
            &plot,
        );
    }
    html
}

pub(crate) fn tournament(standings: &Standings, report: Option<&Report>) -> String {
    let facts = report.map_or(String::new(), |report| {
        format!(
            ", {} forfeits. Seed {}; digest {}; Sandtable {}",
            report.forfeits, report.seed, report.digest, report.version
        )
    });
    let mut html = format!("<p>{} games{}.</p>", standings.games, Text(&facts));
    html.extend(
        warnings(standings, report)
            .iter()
            .map(|line| format!(r#"<p class="warning">{}</p>"#, Text(line))),
    );
    let ratings: Vec<_> = standings
        .ratings
        .iter()
        .map(|one| (one.agent.clone(), [one.elo, one.low, one.high]))
        .collect();
    let note = "A Bradley–Terry fit, with 95% intervals, against the mean of the field. The equilibrium mix is the blend of agents that no single one beats.";
    html += &section(
        "Ratings",
        note,
        &(intervals("Elo", &ratings, 0.0) + &table(&rating_rows(standings))),
    );
    if ratings.len() <= MOST_DRAWN {
        html += &section(
            "Cross table",
            "The mean score of each row against each column, on all scenarios.",
            &cross_table(standings),
        );
    }
    html += &section(
        "Sides",
        "What it is worth, in Elo, to have each scenario's first side.",
        &table(&advantage_rows(standings)),
    );
    page("Tournament", &(html + &report.map_or(String::new(), games)))
}
