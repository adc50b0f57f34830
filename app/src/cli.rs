//! The command line. Each command's own flags stand beside its code.

use crate::harness::{
    balance, check_bot, export, ladder, merge, plans, rate, stats, study, tournament,
};
use crate::{author, battle, bench, books, list, odds, play, replay, train};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

/// A computer opponent and research framework for tabletop miniatures wargames.
///
/// A SCENARIO is a built-in name, the path of a TOML file, or random:RULES:SEED. An AGENT is a name
/// from `sandtable list agents`, or exec:COMMAND for a bot of your own.
#[derive(Parser)]
#[command(name = "sandtable", version, after_help = examples(&["play", "new scruby-outpost > my-battle.toml", "help tournament"]))]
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
    #[command(after_help = examples(&["play", "play scruby-column --side Hehe --opponent secret", "play my-battle.toml --real-table --units cm", "play bungstarter --text"]))]
    Play(play::Args),
    /// List the scenarios, the campaigns or the agents
    #[command(subcommand)]
    #[command(after_help = examples(&["list scenarios", "list agents --scenario sword-pass"]))]
    List(list::What),
    /// Print a scenario as commented TOML, to begin your own from
    #[command(after_help = examples(&["new scruby-outpost > my-battle.toml", "new random:tafelblitz:7 > my-battle.toml"]))]
    New(author::New),
    /// Print an army of so many points, for either side of a scenario
    #[command(after_help = examples(&["army tafelblitz", "army tafelblitz Soviet --points 300"]))]
    Army(author::Army),
    /// Report every fault in a scenario, a campaign, a rule book or a plan, with its line and a likely fix
    #[command(after_help = examples(&["check my-battle.toml", "check left-hook.toml --scenario scruby-outpost --side Zulu"]))]
    Check(author::Check),
    /// Print a rule book as commented TOML, to begin your own from
    #[command(after_help = examples(&["rules musket > my-rules.toml", "rules my-rules.toml --page > my-rules.md"]))]
    Rules(books::Rules),
    /// Estimate by play what each of a rule book's types of troops is worth
    #[command(after_help = examples(&["points shieldwall", "points my-rules.toml --pairs 2000"]))]
    Points(books::Points),
    /// Print the JSON Schema of scenario files, for your text editor
    #[command(after_help = examples(&["schema > scenario.schema.json"]))]
    Schema,
    /// Have two agents fight one battle
    #[command(after_help = examples(&["battle scruby-outpost doctrine policy --record game.json"]))]
    Battle(Box<battle::Args>),
    /// Watch a recorded battle, draw a position from it, or check it
    #[command(after_help = examples(&["replay game.json", "replay game.json --svg position.svg", "replay game.json --turn 3 --png position.png"]))]
    Replay(replay::Args),
    /// Write a finished battle up as one HTML page, to show a club
    #[command(after_help = examples(&["report game.json --out report.html"]))]
    Report(crate::battle_report::Args),
    /// Fight a campaign: in the browser, or between two agents
    #[command(after_help = examples(&["campaign scruby-highlands", "campaign random:sword:7 --agent commander --agent doctrine --seed 3 --out war"]))]
    Campaign(crate::campaign::Args),
    /// Play a round robin, a gauntlet or a sequential test, on all cores
    #[command(after_help = examples(&["tournament --scenario scruby-outpost --agent policy --agent doctrine --pairs 200", "tournament --scenario sword-skirmish --agent 'exec:python3 bot.py' --agent greedy --out games.db"]))]
    Tournament(tournament::Args),
    /// Join the shards of a tournament
    #[command(after_help = examples(&["merge one.db two.db --out games.db"]))]
    Merge(merge::Args),
    /// Rate the agents in a result database or a CSV
    #[command(after_help = examples(&["rate games.db"]))]
    Rate(rate::Args),
    /// Write a result database as CSV or JSON lines, its games turn by turn, or one as a record
    #[command(after_help = examples(&["export games.db --csv games.csv", "export games.db --turns turns.csv --losses losses.csv"]))]
    Export(export::Args),
    /// Work out an interval and a sequential test from counts
    #[command(after_help = examples(&["stats --penta 12,40,96,55,21"]))]
    Stats(stats::Args),
    /// Try an external bot, and say what is wrong with it
    #[command(after_help = examples(&["check-bot 'python3 bot.py'"]))]
    CheckBot(check_bot::Args),
    /// Rate an agent against a fixed suite, so that anyone's rating can be set beside it
    #[command(after_help = examples(&["ladder 'exec:python3 bot.py' --name my-bot", "ladder commander --pairs 20 --out worst"]))]
    Ladder(ladder::Args),
    /// Search for a side's best plans, and the best mix of them
    #[command(after_help = examples(&["plans scruby-outpost --side Zulu", "plans my-battle.toml --side British --against greedy --out plans"]))]
    Plans(plans::Args),
    /// Fight one battle in many variations, and report the effects
    #[command(after_help = examples(&["study spearmen.toml --out findings"]))]
    Study(study::Args),
    /// Find the size of force at which a scenario is even
    #[command(after_help = examples(&["balance my-battle.toml --side Zulu --out even.toml"]))]
    Balance(balance::Args),
    /// Train a network, or fine-tune the shipped one
    #[command(after_help = examples(&["train --from shipped --scenario my-battle.toml --out mine", "train --from shipped --rules my-book.toml --out mine", "train --rules all --out run"]))]
    Train(Box<train::Args>),
    /// Give the exact odds of one shot or charge
    #[command(after_help = examples(&["odds scruby --by 'regulars:closed*8' --at 'spearmen*12' --range 10"]))]
    Odds(odds::Args),
    /// Measure the speed of the engine
    #[command(after_help = examples(&["bench --scenario scruby-outpost"]))]
    Bench(bench::Args),
    /// Print a script that completes commands and flags in your shell
    #[command(after_help = examples(&["completions bash > ~/.local/share/bash-completion/completions/sandtable", "completions fish > ~/.config/fish/completions/sandtable.fish"]))]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// End the bots of a harness that was killed. The harness starts this itself
    #[command(hide = true)]
    Reap,
}

fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".into(), |text, line| format!("{text}\n  sandtable {line}"))
}

pub(crate) fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sandtable", &mut script);
    String::from_utf8_lossy(&script).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_that_it_accepts() {
        for command in Cli::command().get_subcommands().filter(|command| !command.is_hide_set()) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.lines().count() > 1, "{} has no example", command.get_name());
            for line in help.lines().skip(1) {
                let words = shlex::split(line.split(" > ").next().unwrap()).unwrap();
                assert_eq!(words[1], command.get_name());
                Cli::try_parse_from(words)
                    .map(drop)
                    .unwrap_or_else(|error| panic!("{line}: {error}"));
            }
        }
    }
}
