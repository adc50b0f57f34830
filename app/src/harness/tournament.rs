//! `sandtable tournament`.

use super::settings::{BotLimits, Scale, Test};
use super::{progress, text};
use crate::failure::Failure;
use crate::output::Output;
use crate::output_file::{Replace, all_different};
use crate::report;
use clap::value_parser;
use sandtable_engine::{Scenario, Source};
use sandtable_eval::{Entrant, Tournament, TournamentError};
use serde::Deserialize;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml::Spanned;

const FORMAT: i64 = 1;
const USUAL_PAIRS: u32 = 100;
/// A sequential test goes on until it is decided, or for this many pairs.
const PAIRS_OF_A_TEST: u32 = 100_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file of these settings. Flags outrank it
    file: Option<PathBuf>,
    /// A scenario to play; repeat for more
    #[arg(long = "scenario", required_unless_present = "file", value_name = "SCENARIO")]
    scenarios: Vec<String>,
    /// An agent to enter; give at least two, or one twice
    #[arg(long = "agent", required_unless_present = "file", value_name = "AGENT")]
    agents: Vec<Entrant>,
    /// Have the first agent meet each of the others, and they not meet
    #[arg(long)]
    gauntlet: bool,
    /// The pairs for each two agents on each scenario. A pair is one seed, played with each side
    /// [default: 100; with --sprt, until it is decided]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pairs: Option<u32>,
    /// The seed of the dice and the agents [default: 1]
    #[arg(long, value_name = "N", value_parser = crate::harness::seed)]
    seed: Option<u64>,
    /// The threads to use, which changes only the time taken [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Keep the games in this SQLite file. The same command then resumes a run that was stopped
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on although a player's files have changed, and count its old games with its new ones
    #[arg(long)]
    allow_changed_players: bool,
    /// Play only share I of N, for `merge`
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<[u32; 2]>,
    /// Write a report with plots, as one HTML file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    test: Test,
    #[command(flatten)]
    limits: BotLimits,
    #[command(flatten)]
    replace: Replace,
}

pub(crate) fn shard(text: &str) -> Result<[u32; 2], &'static str> {
    let (number, count) = text.split_once('/').unwrap_or_default();
    let both = number.trim().parse().ok().zip(count.trim().parse().ok());
    both.filter(|&(number, count)| (1..=count).contains(&number))
        .map(Into::into)
        .ok_or("write I/N, with I from 1 to N")
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: Spanned<i64>,
    #[serde(default)]
    scenarios: Vec<Spanned<String>>,
    #[serde(default)]
    agents: Vec<Spanned<String>>,
    #[serde(default)]
    gauntlet: bool,
    pairs: Option<u32>,
    seed: Option<u64>,
    out: Option<PathBuf>,
    report: Option<PathBuf>,
    sprt: Option<Spanned<Vec<f64>>>,
    model: Option<Scale>,
    alpha: Option<f64>,
    beta: Option<f64>,
    time_limit: Option<f64>,
    start_limit: Option<f64>,
}

impl Args {
    /// Takes from a file whatever the flags leave open, and gives its scenarios if the flags name none.
    /// The files that it names are found beside it.
    fn fill_from(&mut self, path: &Path) -> Result<Vec<Scenario>, Failure> {
        let source = Source::read(path, 1)?;
        let (file, folder): (File, _) = (source.toml()?, path.parent().unwrap_or(Path::new("")));
        if *file.format.get_ref() != FORMAT {
            return Err(source
                .fault(
                    file.format.span(),
                    format!("this version of Sandtable reads `format = {FORMAT}`"),
                )
                .into());
        }
        if self.agents.is_empty() {
            let agent = |name: &Spanned<String>| {
                Entrant::read_in(name.get_ref(), folder)
                    .map_err(|why| source.fault(name.span(), why))
            };
            self.agents = file.agents.iter().map(agent).collect::<Result<_, _>>()?;
        }
        let bounds = file.sprt.map(|bounds| {
            bounds.get_ref()[..]
                .try_into()
                .map_err(|_| source.fault(bounds.span(), "give two bounds"))
        });
        self.gauntlet |= file.gauntlet;
        (self.pairs, self.seed) = (self.pairs.or(file.pairs), self.seed.or(file.seed));
        self.out = self.out.take().or(file.out.map(|out| folder.join(out)));
        self.report = self.report.take().or(file.report.map(|report| folder.join(report)));
        self.test = Test {
            sprt: self.test.sprt.or(bounds.transpose()?),
            model: self.test.model.or(file.model),
            alpha: self.test.alpha.or(file.alpha),
            beta: self.test.beta.or(file.beta),
        };
        let BotLimits { time_limit, start_limit } = self.limits;
        self.limits = BotLimits {
            time_limit: time_limit.or(file.time_limit),
            start_limit: start_limit.or(file.start_limit),
        };
        let scenario = |name: &Spanned<String>| {
            let text = Scenario::toml_of(name.get_ref(), Some(folder))
                .map_err(|error| source.fault(name.span(), error))?;
            Scenario::for_new_game(&text)
        };
        Ok(file
            .scenarios
            .iter()
            .filter(|_| self.scenarios.is_empty())
            .map(scenario)
            .collect::<Result<_, _>>()?)
    }

    fn tournament(&mut self) -> Result<Tournament, Failure> {
        let mut scenarios =
            self.file.clone().map_or(Ok(Vec::new()), |path| self.fill_from(&path))?;
        scenarios.extend(
            self.scenarios
                .iter()
                .map(|name| Scenario::load(name))
                .collect::<Result<Vec<_>, _>>()?,
        );
        let (limits, sprt) = (self.limits.limits()?, self.test.sprt()?);
        let entrants = self.agents.iter().map(|entrant| entrant.clone().limits(limits)).collect();
        let pairs =
            self.pairs.unwrap_or(if sprt.is_some() { PAIRS_OF_A_TEST } else { USUAL_PAIRS });
        let [number, count] = self.shard.unwrap_or([1, 1]);
        let mut tournament = Tournament::new(scenarios, entrants)
            .pairs(pairs)
            .seed(self.seed.unwrap_or(1))
            .shard(number, count);
        if self.gauntlet {
            tournament = tournament.gauntlet();
        }
        if let Some(sprt) = sprt {
            tournament = tournament.sprt(sprt);
        }
        if let Some(out) = &self.out {
            tournament = tournament.out(out);
        }
        if self.allow_changed_players {
            tournament = tournament.allow_changed_players();
        }
        Ok(tournament.threads(self.threads.unwrap_or(0).into()))
    }
}

pub(crate) fn run(mut args: Args, out: &mut Output) -> Result<(), Failure> {
    let tournament = args.tournament()?;
    all_different(&[args.file.as_deref(), args.out.as_deref(), args.report.as_deref()])?;
    // With a database, the games are kept whatever becomes of the report.
    let target = if args.out.is_some() { Replace::target } else { Replace::vacant };
    let page = args.report.as_deref().map(|path| target(args.replace, path)).transpose()?;
    // A hang-up is left as it was inherited, since `nohup` works by having it ignored. A signal with
    // no handler still ends the program, and every finished game is in the file.
    let stop = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        let _ = signal_hook::flag::register(signal, Arc::clone(&stop));
    }
    for caveat in tournament.caveats() {
        let _ = writeln!(std::io::stderr(), "Note: {caveat}.");
    }
    let bar = progress(args.test.sprt.is_none().then(|| tournament.games()));
    let report = tournament.run_with(&stop, |done| bar.set_position(done));
    bar.finish_and_clear();
    let report = report.map_err(|error| match (&error, &args.out) {
        (TournamentError::Stopped(_), Some(_)) => {
            Failure::Stopped(format!("{error}; the same command goes on from there"))
        }
        (TournamentError::Stopped(_), None) => {
            Failure::Stopped(format!("{error}; with --out they would have been kept"))
        }
        _ => error.into(),
    })?;
    let written =
        page.map(|page| page.write_bytes(report::tournament(&report.standings, Some(&report))));
    let printed = out.result(&report, || text::report(&report));
    written.transpose().and(printed)
}
