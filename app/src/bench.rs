//! `sandtable bench`.

use crate::failure::Failure;
use crate::list;
use crate::output::{Output, table};
use sandtable_agents::Spec;
use sandtable_engine::{Scenario, Side};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario to time; repeat for more [default: all the built-in ones]
    #[arg(long = "scenario", value_name = "SCENARIO")]
    scenarios: Vec<String>,
    /// Time this agent's thinking instead, in one game against itself; repeat for more
    #[arg(long = "agent", value_name = "AGENT")]
    agents: Vec<Spec>,
}

fn pace(scenarios: &[Scenario], agents: &[Spec], out: &mut Output) -> Result<(), Failure> {
    let agents = &Vec::from_iter(agents.iter().cloned().map(Spec::on_both_sides));
    for scenario in scenarios {
        let fit = agents.iter().try_for_each(|agent| agent.check_on(scenario, Side::First));
        fit.map_err(sandtable_eval::EntrantError::from)?;
    }
    let each = |scenario| agents.iter().map(move |agent| sandtable_eval::pace(scenario, agent));
    let paces: Vec<_> = scenarios.iter().flat_map(each).collect();
    out.result(&serde_json::json!({ "paces": paces }), || {
        let rows = paces.iter().map(|pace| {
            [
                pace.scenario.clone(),
                pace.agent.clone(),
                format!("{:.2}", pace.seconds),
                format!("{:.0}", pace.simulations as f64 / pace.seconds.max(1e-9)),
                format!("{:.3}", pace.slowest_decision),
                format!("{:.2}", pace.slowest_turn),
                pace.digest.to_string(),
            ]
        });
        table(
            [
                "scenario",
                "agent",
                "seconds",
                "sims/s",
                "slowest decision",
                "slowest turn",
                "digest",
            ],
            rows,
        )
    })
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let scenarios = list::scenarios(&args.scenarios)?;
    if !args.agents.is_empty() {
        return pace(&scenarios, &args.agents, out);
    }
    let bench = sandtable_eval::bench(&scenarios);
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
                speed.executor.map_or("".into(), |rate| format!("{:.0}", rate.games_per_s)),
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
            "executor games/s",
        ];
        let moved = bench.scenarios.iter().filter(|speed| speed.as_stored == Some(false));
        let verdict = match Vec::from_iter(moved.map(|speed| &*speed.name)).join(", ") {
            _ if bench.scenarios.iter().all(|speed| speed.as_stored.is_none()) => String::new(),
            moved if moved.is_empty() => " The built-in scenarios play as stored.".into(),
            moved => format!(" These do not play as stored in eval/signatures.txt: {moved}."),
        };
        format!("{}\n\nSignature {}.{verdict}", table(heading, rows), bench.signature)
    })
}
