//! `sandtable new`, `sandtable army` and `sandtable check`.

use crate::campaign::{self, refusal};
use crate::failure::Failure;
use crate::output::Output;
use crate::{books, list};
use sandtable_agents::idle_weight;
use sandtable_engine::plan::Plan;
use sandtable_engine::{Book, Edition, RuleSet, Scenario, Side, Source, Visitor};
use sandtable_session::campaign::Campaign;
use serde_json::json;
use std::path::Path;

#[derive(clap::Args)]
pub(crate) struct New {
    /// The scenario or the built-in campaign to begin from
    scenario: String,
    /// Take random:RULES:SEED for a campaign
    #[arg(long)]
    campaign: bool,
}

#[derive(clap::Args)]
pub(crate) struct Army {
    /// The rule set, or the path of a rule book
    rules: String,
    /// Which of its armies [default: list them]
    name: Option<String>,
    /// The most that it may cost
    #[arg(long, value_name = "N", default_value_t = 100)]
    points: i32,
    /// Another seed gives another mix
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(clap::Args)]
pub(crate) struct Check {
    /// A scenario, a campaign, a rule book or a plan
    #[arg(value_name = "SCENARIO|CAMPAIGN|BOOK|PLAN")]
    file: String,
    /// The scenario that the plan is for
    #[arg(long, value_name = "SCENARIO")]
    scenario: Option<String>,
    /// The side that the plan is for [default: whichever it fits]
    #[arg(long, value_name = "NAME", requires = "scenario")]
    side: Option<String>,
}

pub(crate) fn new(args: &New, out: &mut Output) -> Result<(), Failure> {
    if args.campaign || campaign::is_built_in(&args.scenario) {
        return out.text("toml", campaign::load(&args.scenario)?.toml());
    }
    out.text("toml", &Scenario::load(&args.scenario)?.commented())
}

pub(crate) fn army(args: &Army, out: &mut Output) -> Result<(), Failure> {
    let Some(name) = &args.name else {
        let names = sandtable_engine::armies(&args.rules)?;
        return out.result(&json!(names), || names.join("\n"));
    };
    let army = sandtable_engine::army(&args.rules, name, args.points, args.seed)?;
    let text = || format!("# {}: {} points\n{}", army.name, army.cost, army.to_toml().trim_end());
    out.result(&json!(army), text)
}

pub(crate) fn check(args: &Check, out: &mut Output) -> Result<(), Failure> {
    if let Some(scenario) = &args.scenario {
        let scenario = Scenario::load(scenario)?;
        let side = args.side.as_ref().map(|name| scenario.board().side(name)).transpose()?;
        let source = Source::read(Path::new(&args.file), Plan::MAX_MEGABYTES)?;
        return scenario.visit(CheckPlan(&source, side, out));
    }
    if campaign::is_built_in(&args.file) {
        let text = Source::new(&args.file, campaign::load(&args.file)?.toml());
        return summarise(&args.file, &campaign::check(&text)?, out);
    }
    if let Some(rules) = Edition::named(&args.file).ok().filter(|it| it.book.is_some()) {
        return books::summarise(&args.file, rules, out);
    }
    let source = Scenario::toml_of(&args.file, None)?;
    if Book::is_in(&source) {
        let rules = Book::check(Path::new(&args.file));
        return books::summarise(
            &args.file,
            rules.map_err(|it| refusal(&source, it.errors()))?,
            out,
        );
    }
    if Campaign::is_in(&source) {
        return summarise(source.name(), &campaign::check(&source)?, out);
    }
    if Plan::is_in(&source) {
        let name = source.name();
        return Err(Failure::BadInput(format!(
            "{name} is a plan: name its battle with --scenario"
        )));
    }
    let scenario = Scenario::check(&source).map_err(|faults| refusal(&source, faults.errors()))?;
    let mut weights = Side::BOTH.into_iter().flat_map(|side| {
        scenario.board().sides[side].doctrine.weights.iter().map(move |&(weight, _)| (side, weight))
    });
    if let Some(why) = weights
        .find_map(|(side, weight)| idle_weight(std::slice::from_ref(&scenario), side, weight))
    {
        return Err(Failure::BadInput(format!("{}: {why}", source.name())));
    }
    out.result(&list::entry(&scenario), || {
        let sides =
            scenario.board().sides.each_ref().map(|side| format!("{} ({})", side.name, side.units));
        format!(
            "{} has no faults: {}, under `{}`.",
            source.name(),
            sides.join(" v "),
            scenario.rules()
        )
    })
}

fn summarise(source: &str, campaign: &Campaign, out: &mut Output) -> Result<(), Failure> {
    let entry = list::CampaignEntry::of(campaign);
    out.result(&entry, || {
        let (sides, length, rules) =
            (campaign.sides().join(" v "), entry.length(), campaign.rules());
        format!("{source} has no faults: {sides}, in {length}, under `{rules}`.")
    })
}

struct CheckPlan<'a>(&'a Source, Option<Side>, &'a mut Output);

impl Visitor for CheckPlan<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let (Self(source, side, out), board) = (self, start.board());
        let read = match side {
            Some(side) => Plan::read(source, start, side).map(|plan| vec![(side, plan)]),
            None => Plan::read_for_either(source, start),
        };
        let plans = read.map_err(|faults| refusal(source, faults.errors()))?;
        let sides = Vec::from_iter(plans.iter().map(|&(side, _)| &*board.sides[side].name));
        let (side, plan) = &plans[0];
        let tags = |units: &[_]| Vec::from_iter(units.iter().map(|&unit| board.tag(unit)));
        let groups = plan.groups.iter().map(|it| (&it.name, tags(&it.units), it.describe(board)));
        let left_out = tags(&plan.left_out(board, *side));
        let told = |(name, units, tasks)| json!({ "name": name, "units": units, "tasks": tasks });
        let value = json!({
            "name": plan.name,
            "sides": sides,
            "groups": Vec::from_iter(groups.clone().map(told)),
            "left_out": left_out,
        });
        out.result(&value, || {
            let (name, whose) = (source.name(), sides.join(" or "));
            let mut text =
                format!("{name} has no faults, as a plan for {whose} in {}.", board.name);
            text.extend((sides.len() > 1).then(|| format!(" For {}:", sides[0])));
            for (name, units, tasks) in groups {
                text += &format!("\n  {name} ({}): {tasks}", units.join(", "));
            }
            if !left_out.is_empty() {
                text += &format!("\n  In no group: {}.", left_out.join(", "));
            }
            text
        })
    }
}
