//! `sandtable new` and `sandtable check`.

use crate::failure::Failure;
use crate::list;
use crate::output::Output;
use sandtable_engine::Scenario;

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
