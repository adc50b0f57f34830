//! `sandtable bench`.

use crate::failure::Failure;
use crate::list;
use crate::output::{Output, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario to time; repeat for more [default: all the built-in ones]
    #[arg(long = "scenario", value_name = "SCENARIO")]
    scenarios: Vec<String>,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let bench = sandtable_eval::bench(&list::scenarios(&args.scenarios)?);
    out.result(&bench, || {
        let rows = bench.scenarios.iter().map(|speed| {
            [
                speed.name.clone(),
                format!("{:.0}", speed.steps_per_s),
                format!("{:.0}", speed.games_per_s),
                format!("{:.1}", speed.mean_menu),
                format!("{:.0}%", 100.0 * speed.forced_share),
                format!("{:.0}", speed.clone_ns),
                speed.state_bytes.to_string(),
                format!("{:.0}", speed.sims_per_s),
            ]
        });
        let heading = [
            "scenario",
            "steps/s",
            "games/s",
            "mean menu",
            "forced",
            "clone ns",
            "state bytes",
            "sims/s",
        ];
        format!("{}\n\nSignature {}.", table(heading, rows), bench.signature)
    })
}
