//! The command line. Each command's own flags stand beside its code.

use crate::harness::{balance, check_bot, export, merge, rate, stats, study, tournament};
use crate::{battle, bench, list, odds, play, replay, train};
use clap::{Parser, Subcommand};

/// A computer opponent and research framework for tabletop miniatures wargames.
///
/// A SCENARIO is a built-in name, the path of a TOML file, or random:RULES:SEED. An AGENT is a name
/// from `sandtable list agents`, or exec:COMMAND for a bot of your own.
#[derive(Parser)]
#[command(name = "sandtable", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Print one JSON value and nothing else
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play a battle: in the browser, in the terminal, or at a real table
    Play(play::Args),
    /// List the scenarios or the agents
    #[command(subcommand)]
    List(list::What),
    /// Have two agents fight one battle
    Battle(battle::Args),
    /// Watch a recorded battle, draw a position from it, or check it
    Replay(replay::Args),
    /// Play a round robin, a gauntlet or a sequential test, on all cores
    Tournament(tournament::Args),
    /// Join the shards of a tournament
    Merge(merge::Args),
    /// Rate the agents in a result database or a CSV
    Rate(rate::Args),
    /// Write a result database as CSV or JSON lines, or one of its games as a record
    Export(export::Args),
    /// Work out an interval and a sequential test from counts
    Stats(stats::Args),
    /// Try an external bot, and say what is wrong with it
    CheckBot(check_bot::Args),
    /// Fight one battle over a grid of variations, and report the effects
    Study(study::Args),
    /// Find the size of force at which a scenario is even
    Balance(balance::Args),
    /// Train a network for `policy` and `zero`, or fine-tune a shipped one
    Train(Box<train::Args>),
    /// Give the exact odds of one shot
    Odds(odds::Args),
    /// Measure the speed of the engine
    Bench(bench::Args),
    /// End the bots of a harness that was killed. The harness starts this itself
    #[command(hide = true)]
    Reap,
}
