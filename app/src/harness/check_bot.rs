//! `sandtable check-bot`.

use super::BotLimits;
use crate::failure::Failure;
use crate::list;
use crate::output::Output;
use sandtable_engine::Side;
use sandtable_eval::Entrant;
use sandtable_eval::bot::{Checkup, PROTOCOL, check};
use serde_json::json;

const SCENARIOS: [&str; 3] = ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot's command, in quotes, with or without `exec:`
    command: String,
    /// A scenario to try it on; repeat for more [default: a small one of each rule set]
    #[arg(long = "scenario", value_name = "SCENARIO")]
    scenarios: Vec<String>,
    #[command(flatten)]
    limits: BotLimits,
}

fn in_words(checkup: &Checkup) -> String {
    let Checkup { scenario, side, decisions, slowest, .. } = checkup;
    match &checkup.fault {
        Some(fault) => {
            format!("FAILED  {scenario} as {side}, at decision {decisions}: the bot {fault}")
        }
        None => format!(
            "ok      {scenario} as {side}: {decisions} decisions, the slowest in {slowest:.2} seconds{}",
            if checkup.repeats {
                ""
            } else {
                "; but it did not repeat. Draw on `seed` alone for chance"
            }
        ),
    }
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let command = args.command.strip_prefix("exec:").unwrap_or(&args.command);
    let bot = format!("exec:{command}").parse::<Entrant>()?.limits(args.limits.limits()?);
    bot.check()?;
    let names =
        if args.scenarios.is_empty() { SCENARIOS.map(String::from).into() } else { args.scenarios };
    let mut checkups = Vec::new();
    'games: for scenario in list::scenarios(&names)? {
        for side in Side::BOTH {
            let checkup = check(&bot, &scenario, side)?;
            if !out.json {
                out.line(in_words(&checkup))?;
            }
            // The first fault is the one to put right, and the rest may be the same.
            let failed = checkup.fault.is_some();
            checkups.push(checkup);
            if failed {
                break 'games;
            }
        }
    }
    let sound = checkups.iter().all(|checkup| checkup.fault.is_none());
    if out.json || sound {
        out.result(&json!({ "ok": sound, "protocol": PROTOCOL, "games": checkups }), || {
            format!("The bot speaks protocol {PROTOCOL}.")
        })?;
    }
    if sound { Ok(()) } else { Err(Failure::Failed("the bot would forfeit".into())) }
}
