//! `sandtable plans`.

use super::{BotLimits, progress, seed};
use crate::failure::Failure;
use crate::output::{Output, columns};
use crate::output_file::Replace;
use crate::report::{self, Sketch, plan_rows, verdict_on_the_mix};
use clap::value_parser;
use sandtable_agents::{Spec, staff};
use sandtable_engine::plan::Plan;
use sandtable_engine::{Error, Record, RuleSet, Scenario, Side, Visitor};
use sandtable_eval::plans::{Found, Search};
use sandtable_eval::{Entrant, take_turn};
use sandtable_session::drawing;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The scenario
    scenario: String,
    /// The side whose plans are wanted
    #[arg(long, value_name = "NAME")]
    side: String,
    /// The enemy [default: the best plans that can be found for him]
    #[arg(long, value_name = "AGENT")]
    against: Option<Entrant>,
    /// The games of one search for a reply. The whole takes up to twenty times as many
    #[arg(long, default_value_t = 2000, value_name = "N", value_parser = value_parser!(u32).range(100..=1_000_000))]
    games: u32,
    /// The seed of the ideas and the dice
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = seed)]
    seed: u64,
    /// Write the plans, their maps and the report here [default: plans, in this folder]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: BotLimits,
    #[command(flatten)]
    replace: Replace,
}

/// The map of a side's plan, once the troops have set up for it.
struct Map<'a>(Side, &'a Plan);

impl Visitor for Map<'_> {
    type Output = String;

    fn visit<G: RuleSet>(self, start: &G) -> String {
        let (Self(side, plan), mut record) = (self, Record::new(start, Default::default(), 1));
        let doctrine = "doctrine".parse::<Spec>().ok().map(|spec| spec.agent(start, !side));
        if let Some(agents) = staff(start, side).map(|staff| staff.executor(plan)).zip(doctrine) {
            let mut agents = <[_; 2]>::from(agents);
            while let Some(actor) =
                record.game().to_act().filter(|_| record.game().standing().turn == 0)
                && take_turn(&mut record, &mut *agents[usize::from(actor != side)]).is_some()
            {
            }
        }
        drawing::planned(record.game(), side, plan).into_string()
    }
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let (scenario, limits) = (Scenario::load(&args.scenario)?, args.limits.limits()?);
    let (board, folder) = (scenario.board(), args.out.unwrap_or("plans".into()));
    let mut search = Search::new(board.side(&args.side)?);
    (search.games, search.seed) = (args.games, args.seed);
    search.against = args.against.map(|agent| agent.limits(limits));
    std::fs::create_dir_all(&folder).map_err(|error| Error::Write(folder.clone(), error))?;
    let page = args.replace.vacant(&folder.join("report.html"))?;
    for name in ["plan-1.toml", "reply-1.toml", "exploit.toml"] {
        args.replace.vacant(&folder.join(name))?;
    }
    let bar = progress(None);
    let findings = search.run(&scenario, || bar.inc(1))?;
    drop(bar);

    let mut value = json!(findings);
    let write = |stem: String, side: Side, found: &Found, keys: &mut serde_json::Value| {
        let [file, map] = ["toml", "svg"].map(|ending| folder.join(format!("{stem}.{ending}")));
        let svg = scenario.visit(Map(side, &found.plan));
        args.replace.target(&file)?.write_bytes(found.plan.to_toml(board))?;
        args.replace.target(&map)?.write_bytes(&svg)?;
        (keys["file"], keys["map"]) = (file.to_string_lossy().into(), map.to_string_lossy().into());
        Ok::<_, Failure>(Sketch { stem, found: found.clone(), svg })
    };
    let mut sketches = [Vec::new(), Vec::new()];
    let lists = [
        ("plan", "plans", &findings.plans, search.side),
        ("reply", "replies", &findings.replies, !search.side),
    ];
    for (sketches, (word, key, list, side)) in sketches.iter_mut().zip(lists) {
        for (place, found) in list.iter().enumerate() {
            sketches.push(write(
                format!("{word}-{}", place + 1),
                side,
                found,
                &mut value[key][place],
            )?);
        }
    }
    sketches[1].push(write(
        "exploit".into(),
        !search.side,
        &findings.exploit,
        &mut value["exploit"],
    )?);
    page.write_bytes(report::plans(board, &search, &findings, &sketches))?;
    out.result(&value, || {
        let summaries = sketches[0]
            .iter()
            .map(|it| textwrap::fill(&format!("{}: {}", it.stem, it.found.summary), 100));
        format!(
            "{}\n\n{}\n\n{}\n\nThe plans, their maps and the report are in {}.",
            columns(&plan_rows(&search, &findings)),
            Vec::from_iter(summaries).join("\n\n"),
            textwrap::fill(&verdict_on_the_mix(&findings), 100),
            folder.display()
        )
    })
}
