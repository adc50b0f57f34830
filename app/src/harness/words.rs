//! Results as text.

use crate::output::columns;
use crate::report::{advantage_rows, cross_rows, pairing_rows, rating_rows, warnings};
use sandtable_eval::Report;
use sandtable_eval::stats::{Model, Sprt, Standings, Verdict};

/// A cross table of more agents than this is too wide for a terminal.
const MOST_COLUMNS: usize = 16;

pub(crate) fn test(test: &Sprt, llr: f64) -> String {
    let ([lower, upper], Sprt { elo0, elo1, .. }) = (test.limits(), test);
    let verdict = match test.verdict(llr) {
        Verdict::H0 => format!("H0 is accepted: the lead is {elo0} rather than {elo1}"),
        Verdict::H1 => format!("H1 is accepted: the lead is {elo1} rather than {elo0}"),
        _ => format!("{elo0} against {elo1} is undecided"),
    };
    let scale = if test.model == Model::Normalized { "normalized " } else { "" };
    format!("LLR {llr:.2} ({lower:.2}, {upper:.2}). {verdict}, in {scale}Elo.")
}

pub(super) fn standings(standings: &Standings) -> String {
    let cross =
        (3..=MOST_COLUMNS).contains(&standings.ratings.len()).then(|| cross_rows(standings));
    let tables = [Some(rating_rows(standings)), cross, Some(advantage_rows(standings))];
    let tables =
        tables.into_iter().flatten().filter(|rows| rows.len() > 1).map(|rows| columns(&rows));
    tables.collect::<Vec<_>>().join("\n\n")
        + &warnings(standings, None).iter().map(|line| format!("\n\n{line}")).collect::<String>()
}

pub(super) fn report(report: &Report) -> String {
    let mut parts = vec![columns(&pairing_rows(report)), standings(&report.standings)];
    parts.extend(
        warnings(&report.standings, Some(report))
            .into_iter()
            .skip(usize::from(!report.standings.connected)),
    );
    parts.extend(report.sprt.as_ref().map(|sprt| test(&sprt.test, sprt.llr)));
    parts.push(format!(
        "{} games, {} forfeits; digest {}.",
        report.standings.games, report.forfeits, report.digest
    ));
    parts.join("\n\n")
}
