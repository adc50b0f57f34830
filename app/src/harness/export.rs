//! `sandtable export`.

use super::spreadsheet::{Sheet, digest_cell, seed_cell, text_cell};
use crate::failure::Failure;
use crate::output::Output;
use crate::output_file::{Replace, all_different};
use sandtable_engine::{Record, RecordFile, RuleSet, Visitor};
use sandtable_eval::{Database, Replayer, StoredGame};
use sandtable_session::report::Rows;
use sandtable_session::{Table, Viewer};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;

const COLUMNS: &str = "game,pair,scenario,a,b,result,a_points,b_points,steps,seed,digest,forfeit";

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true).args(["csv", "jsonl", "record", "turns", "losses", "orders", "events"]))]
#[command(group = clap::ArgGroup::new("of_games").multiple(true).args(["record", "turns", "losses", "orders", "events"]))]
pub(crate) struct Args {
    /// A result database or, for the tables of a game, a record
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
    /// Write one row for each unit in each turn, as CSV
    #[arg(long, value_name = "FILE")]
    turns: Option<PathBuf>,
    /// Write one row for each loss
    #[arg(long, value_name = "FILE")]
    losses: Option<PathBuf>,
    /// Write one row for each order
    #[arg(long, value_name = "FILE")]
    orders: Option<PathBuf>,
    /// Write one row for each event
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// The number of one game, from 0, for those tables or a record
    #[arg(long, value_name = "N", requires = "of_games")]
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

/// Writes one table of game after game.
struct Tabulate<'a>(Rows, Sheet<'a>);

impl<'a> Tabulate<'a> {
    fn new(table: Rows, to: &'a mut dyn Write) -> Result<Self, Failure> {
        let mut sheet = Sheet::new(to);
        sheet.row(["game", "scenario", "a", "b"].into_iter().chain(table.columns()))?;
        Ok(Self(table, sheet))
    }

    fn add<G: RuleSet>(&mut self, game: u64, record: &Record<G>) -> Result<(), Failure> {
        let [a, b] = record.players();
        let names = [&record.start().board().name, a, b].map(|name| text_cell(name));
        for row in self.0.of(record).map_err(Failure::Failed)? {
            let cells = row.iter().map(|cell| match cell {
                Value::Null => String::new(),
                Value::String(text) => text_cell(text),
                other => other.to_string(),
            });
            self.1.row([game.to_string()].into_iter().chain(names.clone()).chain(cells))?;
        }
        Ok(())
    }
}

impl Replayer for Tabulate<'_> {
    type Error = Failure;

    fn take<G: RuleSet>(&mut self, game: &StoredGame, record: &Record<G>) -> Result<(), Failure> {
        self.add(game.game, record)
    }
}

struct OfRecord<'a, 'b>(&'a RecordFile, &'a mut Tabulate<'b>);

impl Visitor for OfRecord<'_, '_> {
    type Output = Result<(), Failure>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        let table = Table::<G>::resume(self.0.record()?)?;
        if table.onlooker() != Viewer::Umpire {
            return Err(Failure::BadInput(
                "this game is not over, and its tables would tell its secrets".into(),
            ));
        }
        self.1.add(0, table.record())
    }
}

/// Writes each table that was asked for, with the games that `fill` gives it.
fn tables(args: &Args, fill: impl Fn(&mut Tabulate) -> Result<(), Failure>) -> Result<(), Failure> {
    let paths = [&args.turns, &args.losses, &args.orders, &args.events];
    for ((_, table), path) in Rows::ALL.into_iter().zip(paths) {
        let Some(path) = path else { continue };
        args.replace.target(path)?.write(|to| {
            let mut tabulate = Tabulate::new(table, to)?;
            fill(&mut tabulate)?;
            tabulate.1.finish()
        })?;
    }
    Ok(())
}

fn of_database(args: &Args) -> Result<(), Failure> {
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
    if let Some(game) = args.game {
        let record = database.record(game)?;
        args.record.iter().try_for_each(|path| args.replace.target(path)?.write_bytes(&record))?;
    }
    let games = args.game.map_or(0..=u64::MAX, |game| game..=game);
    tables(args, |tabulate| database.replay(games.clone(), tabulate))
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let Args { csv, jsonl, record, turns, losses, orders, events, .. } = &args;
    let outputs = [csv, jsonl, record, turns, losses, orders, events].map(Option::as_deref);
    all_different(&[&[Some(&*args.file)], &outputs[..]].concat())?;
    if Database::is_at(&args.file) || outputs[..3].iter().any(Option::is_some) {
        of_database(&args)?;
    } else {
        let file = RecordFile::open(&args.file)?;
        tables(&args, |tabulate| file.scenario().visit(OfRecord(&file, tabulate)))?;
    }
    let files =
        Vec::from_iter(outputs.into_iter().flatten().map(|path| path.display().to_string()));
    out.result(&json!({ "files": files }), || format!("Wrote {}.", files.join(", ")))
}
