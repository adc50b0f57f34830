//! `sandtable export`.

use super::spreadsheet::{Sheet, digest_cell, seed_cell, text_cell};
use crate::failure::Failure;
use crate::output::Output;
use crate::output_file::{Replace, all_different};
use sandtable_eval::Database;
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;

const COLUMNS: &str = "game,pair,scenario,a,b,result,a_points,b_points,steps,seed,digest,forfeit";

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true).args(["csv", "jsonl", "record"]))]
pub(crate) struct Args {
    /// A result database
    file: PathBuf,
    /// Write one row for each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write one line of JSON for each game
    #[arg(long, value_name = "FILE")]
    jsonl: Option<PathBuf>,
    /// Put each game's orders and dice in its line
    #[arg(long, requires = "jsonl")]
    moves: bool,
    /// The number of a game, from 0, as the exports give it
    #[arg(long, value_name = "N", requires = "record")]
    game: Option<u64>,
    /// Write that game as a record, for `replay`
    #[arg(long, value_name = "FILE", requires = "game")]
    record: Option<PathBuf>,
    #[command(flatten)]
    replace: Replace,
}

fn csv(database: &Database, to: &mut dyn Write) -> Result<(), Failure> {
    let mut sheet = Sheet::new(to);
    sheet.row(COLUMNS.split(','))?;
    database.games(false, |game| {
        let [scenario, a, b, forfeit] =
            [game.scenario, game.a, game.b, game.forfeit.as_deref().unwrap_or_default()]
                .map(text_cell);
        let [a_points, b_points] = [game.a_points, game.b_points].map(|points| points.to_string());
        let (number, pair, result) =
            (game.game.to_string(), game.pair.to_string(), game.result.to_string());
        sheet.row([
            number,
            pair,
            scenario,
            a,
            b,
            result,
            a_points,
            b_points,
            game.steps.to_string(),
            seed_cell(&game.seed),
            digest_cell(game.digest.to_string()),
            forfeit,
        ])
    })?;
    sheet.finish()
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let outputs = [&args.csv, &args.jsonl, &args.record].map(Option::as_deref);
    all_different(&[&[Some(&*args.file)], &outputs[..]].concat())?;
    let database = Database::open(&args.file)?;
    if let Some(path) = &args.csv {
        args.replace.target(path)?.write(|to| csv(&database, to))?;
    }
    if let Some(path) = &args.jsonl {
        args.replace.target(path)?.write(|to| {
            database.games(args.moves, |game| {
                serde_json::to_writer(&mut *to, &game).map_err(io::Error::from)?;
                Ok(writeln!(to)?)
            })
        })?;
    }
    if let Some((game, path)) = args.game.zip(args.record.as_ref()) {
        args.replace.target(path)?.write_bytes(database.record(game)?)?;
    }
    let files: Vec<_> = [args.csv, args.jsonl, args.record]
        .into_iter()
        .flatten()
        .map(|path| path.display().to_string())
        .collect();
    out.result(&json!({ "files": files }), || format!("Wrote {}.", files.join(" and ")))
}
