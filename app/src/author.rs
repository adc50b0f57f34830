//! `sandtable new` and `sandtable check`.

use crate::failure::Failure;
use crate::list;
use crate::output::Output;
use sandtable_agents::idle_weight;
use sandtable_engine::Scenario;
use sandtable_engine::Side;

#[derive(clap::Args)]
pub(crate) struct New {
    /// The scenario to begin from
    scenario: String,
}

#[derive(clap::Args)]
pub(crate) struct Check {
    /// The scenario
    scenario: String,
}

pub(crate) fn new(args: &New, out: &mut Output) -> Result<(), Failure> {
    out.text("toml", &Scenario::load(&args.scenario)?.commented())
}

pub(crate) fn check(args: &Check, out: &mut Output) -> Result<(), Failure> {
    let source = Scenario::toml_of(&args.scenario, None)?;
    let scenario = Scenario::check(&source).map_err(|faults| {
        Failure::BadInput(match faults.errors().len() {
            1 => faults.to_string(),
            _ => format!("{} has these faults:\n{faults}", source.name()),
        })
    })?;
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
