//! `sandtable campaign`: between two agents, or in the browser.

use crate::battle::enlist;
use crate::failure::Failure;
use crate::harness::BotLimits;
use crate::output::Output;
use crate::output_file::{OutputFile, Replace};
use crate::server;
use sandtable_engine::{Error, Record, RuleSet, Scenario, Side, Source, Visitor, names};
use sandtable_eval::{Entrant, take_turn};
use sandtable_session::campaign::{Campaign, Chapter, Due, Progress};
use sandtable_session::{Objection, report};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A name from `sandtable list campaigns`, a TOML file, or random:RULES:SEED
    campaign: String,
    /// The agent for the first side, and again for the second [default: play it in the browser]
    #[arg(long = "agent", value_name = "AGENT", conflicts_with_all = ["port", "no_open", "lan"])]
    agents: Vec<Entrant>,
    /// The seed of the dice, the agents and the wounded
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = crate::harness::seed, requires = "agents")]
    seed: u64,
    /// Write each battle's record and the diary into this folder
    #[arg(long, value_name = "FOLDER", requires = "agents")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: BotLimits,
    #[command(flatten)]
    replace: Replace,
    #[command(flatten)]
    server: server::Args,
}

/// All the faults of a file.
pub(crate) fn refusal(source: &Source, faults: &[Error]) -> Failure {
    let lines = Vec::from_iter(faults.iter().map(Error::to_string)).join("\n");
    Failure::BadInput(match faults.len() {
        1 => lines,
        _ => format!("{} has these faults:\n{lines}", source.name()),
    })
}

pub(crate) fn is_built_in(name: &str) -> bool {
    Campaign::built_in().any(|own| own == names::fold(name))
}

/// Reads a campaign's file, with the scenarios beside it, and refuses it with all its faults.
pub(crate) fn check(source: &Source) -> Result<Campaign, Failure> {
    let folder = Path::new(source.name()).parent();
    Campaign::check(source, &|name| Scenario::toml_of(name, folder))
        .map_err(|faults| refusal(source, &faults))
}

pub(crate) fn load(name: &str) -> Result<Campaign, Failure> {
    if let Some(campaign) = Campaign::offered_with_books(name) {
        return Ok(campaign?);
    }
    let path = Path::new(name);
    if !path.exists() && path.extension().is_none() && path.components().count() < 2 {
        names::find("campaign", name, Campaign::built_in().map(|name| (name, ())))?;
    }
    let source = Source::read(path, Scenario::MAX_MEGABYTES)?;
    if !Campaign::is_in(&source) {
        return Err(Failure::BadInput(format!(
            "{name} is not a campaign: it has no `[[battles]]`"
        )));
    }
    check(&source)
}

pub(crate) fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    let campaign = load(&args.campaign)?;
    match &args.agents[..] {
        [first, second] => between([first, second], campaign, args, out),
        [] => {
            let lobby = args.server.lobby(None)?;
            let page = lobby.offer_campaign(campaign);
            args.server.listen()?.run(lobby, &page, out)
        }
        _ => Err(Failure::BadInput(
            "give --agent twice, once for each side, or leave it out to play in the browser".into(),
        )),
    }
}

/// The diary, and a record for each battle that there may be. A taken name is refused before any is fought.
fn targets(folder: &Path, battles: usize, replace: Replace) -> Result<Vec<OutputFile>, Failure> {
    std::fs::create_dir_all(folder).map_err(|error| Error::Write(folder.into(), error))?;
    let records = (1..=battles).map(|number| format!("battle-{number}.json"));
    let names = ["diary.html".into()].into_iter().chain(records);
    names.map(|name| replace.vacant(&folder.join(name))).collect()
}

fn between(
    entrants: [&Entrant; 2],
    campaign: Campaign,
    args: &Args,
    out: &mut Output,
) -> Result<(), Failure> {
    let limits = args.limits.limits()?;
    let entrants = entrants.map(|entrant| entrant.clone().limits(limits));
    entrants.iter().try_for_each(|entrant| entrant.check_for(campaign.rules()))?;
    let targets = args.out.as_ref().map(|it| targets(it, campaign.length()[1], args.replace));
    let targets = targets.transpose()?.unwrap_or_default();
    let players = entrants.each_ref().map(|entrant| entrant.name().into());
    let mut progress = Progress::begin(campaign, players, args.seed)?;
    while let Some(engagement) = progress.engagement() {
        let (scenario, seed) = (engagement.scenario()?, engagement.seed);
        let entrants = engagement.sides.map(|side| &entrants[side]);
        let target = targets.get(1 + progress.screen().course.len());
        scenario.visit(Fight { progress: &mut progress, entrants, seed, target })?;
    }
    targets.first().map(|diary| diary.write_bytes(progress.diary())).transpose()?;

    let (screen, campaign, digest) = (progress.screen(), progress.campaign(), progress.digest());
    let Due::Over { winner, result } = &screen.due else {
        return Err(Failure::Failed("the campaign waits for a person's choice".into()));
    };
    let name = |side: Option<usize>| side.map(|side| campaign.sides()[side]);
    let battle = |it: &Chapter| {
        let scenario = format!("{}-{}", campaign.name(), it.name);
        json!({ "name": it.name, "scenario": scenario, "title": it.title, "winner": name(it.winner) })
    };
    let value = json!({
        "winner": name(*winner),
        "digest": digest,
        "sides": campaign.sides(),
        "points": screen.points,
        "battles": Vec::from_iter(screen.course.iter().map(battle)),
    });
    out.result(&value, || {
        let line =
            |(number, it): (u8, &Chapter)| format!("{number}. {}. {}\n", it.title, it.result);
        let course = String::from_iter((1..).zip(&screen.course).map(line));
        format!("{}\n{course}{result}\nDigest: {digest}.", screen.title)
    })
}

struct Fight<'a> {
    progress: &'a mut Progress,
    entrants: [&'a Entrant; 2],
    seed: u64,
    target: Option<&'a OutputFile>,
}

impl Visitor for Fight<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let [first, second] = Side::BOTH.map(|side| enlist(self.entrants[side], start, side));
        let mut agents = [first?, second?];
        let mut record = Record::new(start, self.entrants.map(|it| it.name().into()), self.seed);
        while let Some(side) = record.game().to_act().filter(|_| record.outcome().is_none()) {
            take_turn(&mut record, &mut *agents[side]);
        }
        if let Some(outcome) = record.outcome() {
            agents.iter_mut().for_each(|agent| agent.finish(outcome));
        }
        self.target.map(|target| target.write_bytes(record.to_json())).transpose()?;
        let taken = self.progress.take_up(&record, self.target.map(|_| report::battle(&record)));
        taken.map_err(|fault| Failure::Failed(Objection::from(fault).text))
    }
}
