//! `sandtable list`.

use crate::failure::Failure;
use crate::output::{Output, table};
use rayon::prelude::*;
use sandtable_agents::catalogue;
use sandtable_engine::{Error, Scenario};
use sandtable_session::campaign::Campaign;
use serde::Serialize;

#[derive(clap::Subcommand)]
pub(crate) enum What {
    /// The built-in scenarios
    Scenarios,
    /// The built-in campaigns
    Campaigns,
    /// The built-in agents
    Agents {
        /// Leave out doctrines that suit neither side of this scenario
        #[arg(long)]
        scenario: Option<String>,
    },
}

#[derive(Serialize)]
pub(crate) struct Entry<'a> {
    name: &'a str,
    rules: &'a str,
    sides: [&'a str; 2],
    units: [usize; 2],
    title: &'a str,
    turns: u16,
    /// `turns` counts cards.
    turnless: bool,
}

#[derive(Serialize)]
pub(crate) struct CampaignEntry<'a> {
    name: &'a str,
    rules: &'a str,
    title: &'a str,
    sides: [&'a str; 2],
    /// The most that one playing of it has, and the fewest.
    battles: usize,
    fewest_battles: usize,
}

impl<'a> CampaignEntry<'a> {
    pub(crate) fn of(campaign: &'a Campaign) -> Self {
        let (name, rules, title) = (campaign.name(), campaign.rules(), campaign.title());
        let [fewest_battles, battles] = campaign.length();
        Self { name, rules, title, sides: campaign.sides(), battles, fewest_battles }
    }

    pub(crate) fn length(&self) -> String {
        match (self.fewest_battles, self.battles) {
            (_, 1) => "1 battle".into(),
            (fewest, most) if fewest == most => format!("{most} battles"),
            (fewest, most) => format!("{fewest} to {most} battles"),
        }
    }
}

/// The scenarios with these names or, given none, all the built-in ones.
pub(crate) fn scenarios(names: &[String]) -> Result<Vec<Scenario>, Error> {
    match names {
        [] => Vec::from_iter(Scenario::built_in()).into_par_iter().map(Scenario::load).collect(),
        _ => names.iter().map(|name| Scenario::load(name)).collect(),
    }
}

pub(crate) fn run(what: What, out: &mut Output) -> Result<(), Failure> {
    match what {
        What::Scenarios => {
            let scenarios = scenarios(&[])?;
            let entries: Vec<_> = scenarios.iter().map(entry).collect();
            out.result(&entries, || {
                let row = |entry: &Entry| {
                    let side =
                        |side: usize| format!("{} ({})", entry.sides[side], entry.units[side]);
                    let sides = format!("{} v {}", side(0), side(1));
                    let turns = match entry.turns {
                        0 => "no limit".into(),
                        turns => format!("{turns}{}", if entry.turnless { " cards" } else { "" }),
                    };
                    [entry.name.into(), entry.title.into(), sides, turns]
                };
                let table =
                    table(["scenario", "title", "sides (units)", "turns"], entries.iter().map(row));
                table + "\n\nrandom:RULES:SEED generates a battle, such as random:scruby:7."
            })
        }
        What::Campaigns => {
            let campaigns = Campaign::built_in().filter_map(Campaign::offered);
            let campaigns = campaigns.collect::<Result<Vec<_>, _>>()?;
            let entries = Vec::from_iter(campaigns.iter().map(CampaignEntry::of));
            out.result(&entries, || {
                let row = |it: &CampaignEntry| {
                    [it.name.into(), it.title.into(), it.sides.join(" v "), it.length()]
                };
                table(["campaign", "title", "sides", "length"], entries.iter().map(row))
                    + "\n\nrandom:RULES:SEED generates a campaign, such as random:sword:7."
            })
        }
        What::Agents { scenario } => {
            let agents = catalogue(scenario.as_deref().map(Scenario::load).transpose()?.as_ref());
            out.result(&agents, || {
                let rows = agents.iter().map(|agent| match &agent.suits[..] {
                    [side] => [agent.name.clone(), format!("{} Suits: {side}.", agent.about)],
                    _ => [agent.name.clone(), agent.about.clone()],
                });
                table(["agent", "how it plays"], rows)
            })
        }
    }
}

pub(crate) fn entry(scenario: &Scenario) -> Entry<'_> {
    let board = scenario.board();
    Entry {
        name: &board.name,
        rules: scenario.rules(),
        sides: board.sides.each_ref().map(|side| &*side.name),
        units: board.sides.each_ref().map(|side| side.units),
        title: &board.title,
        turns: board.turns,
        turnless: board.turnless,
    }
}
