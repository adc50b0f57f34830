//! The report of a search for plans.

use super::layout::{page, picture, section, table};
use super::tables::interval;
use maud::{Markup, html};
use sandtable_engine::Board;
use sandtable_eval::plans::{Findings, Found, Search};

/// A plan, the stem of its files' names, and its map.
pub(crate) struct Sketch {
    pub(crate) stem: String,
    pub(crate) found: Found,
    pub(crate) svg: String,
}

fn score(found: &Found) -> String {
    format!("{:.2} ({:.2} to {:.2})", found.score, found.low, found.high)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Each plan's score and share, and its score against each reply.
pub(crate) fn plan_rows(search: &Search, findings: &Findings) -> Vec<Vec<String>> {
    let enemy = search.against.as_ref().map_or("his mix", |agent| agent.name());
    let replies = (1..)
        .zip(&findings.replies)
        .map(|(number, it)| format!("reply-{number} ({})", percent(it.share)));
    let heading = ["plan".into(), "name".into(), format!("against {enemy}"), "share".into()];
    let rows =
        (1..).zip(findings.plans.iter().zip(&findings.table)).map(|(number, (plan, row))| {
            let start =
                [format!("plan-{number}"), plan.name.clone(), score(plan), percent(plan.share)];
            start
                .into_iter()
                .chain(row.iter().take(findings.replies.len()).map(|it| format!("{:.2}", it.mean)))
                .collect()
        });
    [heading.into_iter().chain(replies).collect()].into_iter().chain(rows).collect()
}

pub(crate) fn verdict_on_the_mix(findings: &Findings) -> String {
    let end = match (findings.replies.is_empty(), findings.settled) {
        (true, _) => String::new(),
        (_, true) => format!(" Neither side gained in round {}.", findings.rounds),
        _ => format!(" Replies were still gaining after {} rounds.", findings.rounds),
    };
    format!(
        "The mix scores {}. The best answer that one more search found takes {} off that.{end}",
        interval(findings.value, 2),
        interval(findings.exploitability, 2),
    )
}

fn sketched(sketch: &Sketch) -> Markup {
    let Sketch { stem, found, svg } = sketch;
    html! {
        h3 { (stem) ": " (found.name) }
        p { "It scores " (score(found)) ", and is " (percent(found.share)) " of the mix. " (found.summary) }
        .maps { (picture(stem, svg)) }
    }
}

/// `sketches` are the side's, and the enemy's.
pub(crate) fn plans(
    board: &Board,
    search: &Search,
    findings: &Findings,
    sketches: &[Vec<Sketch>; 2],
) -> String {
    let [own, enemy] = [search.side, !search.side].map(|side| &board.sides[side].name);
    let mut cells = plan_rows(search, findings);
    for (cells, row) in cells[1..].iter_mut().zip(&findings.table) {
        cells[4..].iter_mut().zip(row).for_each(|(cell, &mean)| *cell = interval(mean, 2));
    }
    let [ours, theirs] = sketches.each_ref().map(|all| Vec::from_iter(all.iter().map(sketched)));
    let body = html! {
        p { (verdict_on_the_mix(findings)) }
        p {
            (findings.games) " games. Seed " (search.seed) "; Sandtable " (env!("CARGO_PKG_VERSION"))
            ". Brackets are 95% intervals."
        }
        (section("Plan against plan", &format!("Each score is for {own}. The shares come from this table, and the scores against the mix from other seeds."), &[table(&cells)]))
        (section(&format!("The plans for {own}"), "Each is carried out with no search, as by plan:FILE.", &ours))
        (section(&format!("The answers of {enemy}"), "Each score is his own, against the mix.", &theirs))
    };
    page(&format!("Plans for {own}: {}", board.title), body)
}
