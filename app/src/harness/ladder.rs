//! `sandtable ladder`.

use super::{BotLimits, progress, seed};
use crate::failure::Failure;
use crate::output::{Output, table};
use crate::output_file::Replace;
use crate::report::interval;
use clap::value_parser;
use sandtable_engine::{Error, Side, printable};
use sandtable_eval::Entrant;
use sandtable_eval::ladder::{self, Game, Part, Rung};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The agent
    agent: Entrant,
    /// What to call it in the results
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// The pairs against each anchor on each battle. Four times as many halve the interval
    #[arg(long, default_value_t = 5, value_name = "N", value_parser = value_parser!(u32).range(2..=10_000))]
    pairs: u32,
    /// The seed of the dice and the agents
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = seed)]
    seed: u64,
    /// Write the results and the records of the worst games here
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: BotLimits,
    #[command(flatten)]
    replace: Replace,
}

/// The command that plays a game again.
fn again(agent: &str, game: &Game) -> String {
    let agent = shlex::try_quote(agent).unwrap_or_default();
    let [first, second] =
        Side::BOTH.map(|side| if side == game.side { &agent } else { game.opponent });
    format!(
        "sandtable battle {} {first} {second} --seed {} --record game.json",
        game.scenario, game.seed
    )
}

fn in_words(rung: &Rung, worst: &[String]) -> String {
    let rated = |part: &Part, is_fixed: bool| {
        let rating = part
            .rating
            .map(|it| if is_fixed { format!("{:.0}", it.mean) } else { interval(it, 0) });
        [part.name.into(), rating.unwrap_or_default(), interval(part.score, 2)]
    };
    let puzzles =
        rung.puzzles.iter().map(|it| [it.name.into(), interval(it.score, 2), it.failed.join(", ")]);
    let Rung { name, rating, low, high, suite, games, forfeits, .. } = rung;
    let mut parts = vec![
        format!(
            "{name} rates {rating:.0} ({low:.0} to {high:.0}) on the suite {suite}, in {games} games."
        ),
        table(["rule set", "rating", "score"], rung.rule_sets.iter().map(|it| rated(it, false))),
        table(
            ["anchor", "its rating", "score against it"],
            rung.anchors.iter().map(|it| rated(it, true)),
        ),
        table(["puzzles", "score", "failed"], puzzles),
    ];
    parts.extend(rung.first_forfeit.iter().map(|why| {
        format!("{forfeits} games were forfeited, and count as lost. The first: {why}")
    }));
    if !worst.is_empty() {
        parts.push(format!("The worst games:\n  {}", worst.join("\n  ")));
    }
    parts.join("\n\n")
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let command = args.agent.name().to_owned();
    let agent = args
        .agent
        .limits(args.limits.limits()?)
        .named(printable(args.name.as_ref().unwrap_or(&command)));
    agent.check()?;
    let mut results = None;
    if let Some(folder) = &args.out {
        std::fs::create_dir_all(folder).map_err(|error| Error::Write(folder.clone(), error))?;
        results = Some(args.replace.vacant(&folder.join("ladder.json"))?);
    }
    let bar = progress(Some(ladder::games(args.pairs) as u64));
    let rung = ladder::climb(&agent, args.pairs, args.seed, || bar.inc(1))?;
    drop(bar);
    let mut worst = Vec::new();
    for (number, game) in (1..).zip(&rung.worst) {
        worst.push(match &args.out {
            Some(folder) => {
                let path = folder.join(format!("worst-{number}.json"));
                args.replace.target(&path)?.write_bytes(&game.record)?;
                format!(
                    "sandtable replay {}",
                    shlex::try_quote(&path.to_string_lossy()).unwrap_or_default()
                )
            }
            None => again(&command, game),
        });
    }
    if let Some(file) = results {
        file.write(
            |to| Ok(serde_json::to_writer_pretty(to, &rung).map_err(std::io::Error::from)?),
        )?;
    }
    out.result(&rung, || in_words(&rung, &worst))
}
