//! `sandtable merge`.

use super::files::{Target, all_different};
use super::words;
use crate::failure::Failure;
use crate::output::Output;
use crate::report;
use sandtable_eval::Database;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The database of each shard
    #[arg(required = true, value_name = "FILE")]
    shards: Vec<PathBuf>,
    /// The database of the whole tournament
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write a report with plots, as one HTML file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    all_different(&[Some(&args.out), args.report.as_deref()])?;
    let page = args.report.as_deref().map(Target::report).transpose()?;
    let report = Database::merge(&args.shards, &args.out)?;
    out.result(&report, || words::report(&report))?;
    page.map_or(Ok(()), |page| {
        page.write_text(&report::tournament(&report.standings, Some(&report)))
    })
}
