//! `sandtable rate`.

use super::files::Target;
use super::words;
use crate::failure::Failure;
use crate::output::Output;
use crate::report;
use sandtable_eval::Database;
use sandtable_eval::stats::rate_csv;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A result database, or a CSV with the columns a, b and result
    file: PathBuf,
    /// Write a report with plots, as one HTML file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let page = args.report.as_deref().map(Target::report).transpose()?;
    let (standings, report) = if Database::is_at(&args.file) {
        let report = Database::open(&args.file)?.report()?;
        out.result(&report, || words::report(&report))?;
        (report.standings.clone(), Some(report))
    } else {
        let standings = rate_csv(&args.file)?;
        out.result(&standings, || {
            format!("{}\n\n{} games.", words::standings(&standings), standings.games)
        })?;
        (standings, None)
    };
    page.map_or(Ok(()), |page| page.write_text(&report::tournament(&standings, report.as_ref())))
}
