//! `sandtable balance`.

use super::progress;
use crate::failure::Failure;
use crate::output::{Output, table};
use crate::output_file::{Replace, all_different};
use crate::report::interval;
use clap::value_parser;
use sandtable_engine::{Scenario, Side};
use sandtable_eval::Entrant;
use sandtable_eval::study::{Probe, balance};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The scenario
    scenario: String,
    /// The side whose force is made larger or smaller [default: the second]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// The agent for both sides or, given twice, for the first and the second
    #[arg(long = "agent", value_name = "AGENT", default_value = "doctrine")]
    agents: Vec<Entrant>,
    /// The games at each size
    #[arg(long, default_value_t = 400, value_name = "N", value_parser = value_parser!(u32).range(2..=1_000_000))]
    games: u32,
    /// The seed of the dice and the agents
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = crate::harness::seed)]
    seed: u64,
    /// Write the scenario at the size that is found, with its comments and layout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    replace: Replace,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let scenario = Scenario::load(&args.scenario)?;
    if !scenario.is_battle() {
        return Err(Failure::BadInput("a calibration game has no forces to balance".into()));
    }
    all_different(&[Some(args.scenario.as_ref()), args.out.as_deref()])?;
    let side = args.side.map_or(Ok(Side::Second), |name| scenario.board().side(&name))?;
    let agents = match &args.agents[..] {
        [both] => [both.clone(), both.clone()],
        [first, second] => [first.clone(), second.clone()],
        _ => {
            return Err(Failure::BadInput("give one agent for both sides, or one for each".into()));
        }
    };
    Side::BOTH.into_iter().try_for_each(|side| agents[side].check_on(&scenario, side))?;
    let target = args.out.map(|path| args.replace.vacant(&path)).transpose()?;
    let bar = progress(None);
    let found = balance(&scenario, side, &agents, args.games, args.seed, || bar.inc(1))?;
    bar.finish_and_clear();
    target.map(|target| target.write_bytes(&found.toml)).transpose()?;
    out.result(&found, || {
        let row = |probe: &Probe| {
            [format!("{}%", probe.percent), probe.strength.to_string(), interval(probe.score, 3)]
        };
        let Probe { percent, strength, score, .. } = found.nearest;
        format!(
            "{}\n\n{} {strength} {}s ({percent}%), where {} scores {} on fresh seeds.{}",
            table(
                ["size", &format!("{}s", found.unit), &format!("{} scores", found.side)],
                found.probes.iter().map(row)
            ),
            if found.found {
                "It is nearest to even at"
            } else {
                "No size that the scenario can hold makes it even. The nearest is"
            },
            found.unit,
            found.side,
            interval(score, 3),
            found
                .too_large
                .as_ref()
                .filter(|_| !found.found)
                .map_or(String::new(), |why| format!("\n{why}")),
        )
    })
}
