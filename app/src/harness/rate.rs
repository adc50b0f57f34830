//! `sandtable rate`.

use super::text;
use crate::failure::Failure;
use crate::output::Output;
use crate::output_file::{Replace, all_different};
use crate::report;
use sandtable_eval::Database;
use sandtable_eval::stats::rate_csv;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A result database, or a CSV with the columns a, b and result, and perhaps scenario and pair
    file: PathBuf,
    /// Write a report with plots, as one HTML file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    replace: Replace,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    all_different(&[Some(&args.file), args.report.as_deref()])?;
    let page = args.report.as_deref().map(|path| args.replace.target(path)).transpose()?;
    let draw = |standings, games| {
        page.iter().try_for_each(|page| page.write_bytes(report::tournament(standings, games)))
    };
    if Database::is_at(&args.file) {
        let report = Database::open(&args.file)?.report()?;
        draw(&report.standings, Some(&report))?;
        out.result(&report, || text::report(&report))
    } else {
        let standings = rate_csv(&args.file)?;
        draw(&standings, None)?;
        out.result(&standings, || {
            format!("{}\n\n{} games.", text::standings(&standings), standings.games)
        })
    }
}
