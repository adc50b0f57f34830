//! `sandtable tournament`.

use crate::failure::Failure;
use crate::list;
use crate::output::{Output, table};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use sandtable_agents::Spec;
use sandtable_eval::{Entrant, Report, Tournament};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario to play; repeat for more
    #[arg(long = "scenario", required = true, value_name = "SCENARIO")]
    scenarios: Vec<String>,
    /// An agent to enter; give at least two, or one twice
    #[arg(long = "agent", required = true, value_name = "AGENT")]
    agents: Vec<Spec>,
    /// The pairs for each two agents on each scenario. A pair is one seed, played with each side
    #[arg(long, default_value_t = 100, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pairs: u32,
    /// The seed of the dice and the agents
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// The threads to use, which changes only the time taken [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let entrants = args.agents.into_iter().map(Entrant::from).collect();
    let mut tournament = Tournament::new(list::scenarios(&args.scenarios)?, entrants)
        .pairs(args.pairs)
        .seed(args.seed);
    if let Some(threads) = args.threads {
        tournament = tournament.threads(threads.into());
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    let bar = ProgressBar::new(tournament.games())
        .with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let report = tournament.run_with(|| bar.inc(1));
    bar.finish_and_clear();
    let report = report?;
    out.result(&report, || in_words(&report))
}

fn in_words(report: &Report) -> String {
    let pairings = report.pairings.iter().map(|pairing| {
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        [
            pairing.scenario.clone(),
            pairing.a.clone(),
            pairing.b.clone(),
            pairing.pairs.to_string(),
            format!("{:.3}", pairing.score),
            format!("{:.3} to {:.3}", pairing.low, pairing.high),
            pairing.score_by_side.map(|score| format!("{score:.2}")).join(" / "),
            pairing.side_wins.map(percent).join(" / "),
        ]
    });
    let heading = [
        "scenario",
        "a",
        "b",
        "pairs",
        "a scores",
        "95% interval",
        "a as 1st / 2nd",
        "1st / 2nd side wins",
    ];
    let elo = |elo: f64| format!("{:+}", elo.round() as i64);
    let ratings = report.ratings.iter().map(|rating| {
        [
            rating.agent.clone(),
            elo(rating.elo),
            format!("{} to {}", elo(rating.low), elo(rating.high)),
        ]
    });
    format!(
        "{}\n\n{}\n\n{} games, {} forfeits; digest {}.",
        table(heading, pairings),
        table(["agent", "Elo", "95% interval"], ratings),
        report.games,
        report.forfeits,
        report.digest,
    )
}
