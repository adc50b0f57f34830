//! The commands of `sandtable`.
//!
//! Results go to standard output, and progress to standard error. The exit status is 0 when done,
//! 1 on failure, 2 for bad usage or bad input, and 130 when stopped by Ctrl-C.

mod author;
mod battle;
mod battle_report;
mod bench;
mod books;
mod campaign;
mod cli;
mod failure;
mod harness;
mod list;
mod machine;
mod odds;
mod output;
mod output_file;
mod play;
mod png;
mod replay;
mod report;
mod server;
mod train;

pub use machine::MACHINE;
pub use png::pixels;

use clap::Parser;
use cli::{Cli, Command};
use output::Output;

use std::ffi::OsString;
use std::io::Write;

/// Runs a command line, program name first, and gives its exit status.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let out = &mut Output::new(cli.json);
    let done = match cli.command {
        Command::Play(args) => play::run(args, out),
        Command::List(what) => list::run(what, out),
        Command::Report(args) => battle_report::run(&args, out),
        Command::Campaign(args) => campaign::run(&args, out),
        Command::New(args) => author::new(&args, out),
        Command::Army(args) => author::army(&args, out),
        Command::Check(args) => author::check(&args, out),
        Command::Rules(args) => books::rules(&args, out),
        Command::Points(args) => books::points(args, out),
        Command::Schema => out.line(sandtable_engine::Scenario::schema()),
        Command::Completions { shell } => out.text("script", &cli::completions(shell)),
        Command::Battle(args) => battle::run(*args, out),
        Command::Replay(args) => replay::run(args, out),
        Command::Tournament(args) => harness::tournament::run(args, out),
        Command::Merge(args) => harness::merge::run(args, out),
        Command::Rate(args) => harness::rate::run(args, out),
        Command::Export(args) => harness::export::run(args, out),
        Command::Stats(args) => harness::stats::run(args, out),
        Command::CheckBot(args) => harness::check_bot::run(args, out),
        Command::Ladder(args) => harness::ladder::run(args, out),
        Command::Plans(args) => harness::plans::run(args, out),
        Command::Study(args) => harness::study::run(args, out),
        Command::Balance(args) => harness::balance::run(args, out),
        Command::Reap => {
            sandtable_eval::bot::reap(std::io::stdin().lock());
            Ok(())
        }
        Command::Train(args) => train::run(*args, out),
        Command::Odds(args) => odds::run(args, out),
        Command::Bench(args) => bench::run(args, out),
    };
    done.map_or_else(
        |failure| {
            if failure.status() != 0 {
                let _ = writeln!(std::io::stderr(), "error: {failure}");
            }
            failure.status()
        },
        |()| 0,
    )
}
