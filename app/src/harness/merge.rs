//! `sandtable merge`.

use super::text;
use crate::failure::Failure;
use crate::output::Output;
use crate::output_file::{Replace, all_different};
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
    /// Join them although a player's files differ among them
    #[arg(long)]
    allow_changed_players: bool,
    /// Write a report with plots, as one HTML file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    replace: Replace,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    for database in args.shards.iter().chain([&args.out]) {
        all_different(&[Some(database), args.report.as_deref()])?;
    }
    let page = args.report.as_deref().map(|path| args.replace.target(path)).transpose()?;
    let merge =
        if args.allow_changed_players { Database::merge_changed_players } else { Database::merge };
    let report = merge(&args.shards, &args.out)?;
    let written =
        page.map(|page| page.write_bytes(report::tournament(&report.standings, Some(&report))));
    let printed = out.result(&report, || text::report(&report));
    written.transpose().and(printed)
}
