//! Results as text.

use crate::output::columns;
use crate::report::{advantage_rows, cross_rows, pairing_rows, rating_rows, verdict, warnings};
use sandtable_eval::Report;
use sandtable_eval::stats::Standings;

/// A cross table of more agents than this is too wide for a terminal.
const MOST_COLUMNS: usize = 16;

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
    parts.extend(report.sprt.as_ref().map(|sprt| verdict(&sprt.test, sprt.llr)));
    parts.push(format!(
        "{} games, {} forfeits; digest {}.",
        report.standings.games, report.forfeits, report.digest
    ));
    parts.join("\n\n")
}
