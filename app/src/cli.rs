//! The command line. Each command's own flags stand beside its code.

use crate::{battle, bench, list, odds, play, replay, tournament};
use clap::{Parser, Subcommand};

/// A computer opponent and research framework for tabletop miniatures wargames.
///
/// A SCENARIO is a built-in name, the path of a TOML file, or random:RULES:SEED. An AGENT is a name
/// from `sandtable list agents`.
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
    /// Play a round robin of agents, on all cores
    Tournament(tournament::Args),
    /// Give the exact odds of one shot
    Odds(odds::Args),
    /// Measure the speed of the engine
    Bench(bench::Args),
}
