//! `sandtable stats`.

use super::settings::{Test, numbers};
use crate::failure::Failure;
use crate::output::Output;
use crate::report;
use sandtable_eval::stats::{Counts, Estimate, FARTHEST_ELO, Verdict};
use serde::Serialize;

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("counts").required(true).args(["wdl", "penta"]))]
pub(crate) struct Args {
    /// Games won, drawn and lost
    #[arg(long, value_name = "W,D,L", value_parser = numbers::<u64, 3>)]
    wdl: Option<[u64; 3]>,
    /// Pairs by their total score, from 0 up to 2
    #[arg(long, value_name = "N,N,N,N,N", value_parser = numbers::<u64, 5>)]
    penta: Option<[u64; 5]>,
    #[command(flatten)]
    test: Test,
}

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    estimate: Estimate,
    llr: Option<f64>,
    verdict: Option<Verdict>,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let counts = match (args.wdl, args.penta) {
        (Some([won, drawn, lost]), _) if [won, drawn, lost] != [0; 3] => {
            Counts::Games([lost, drawn, won])
        }
        (_, Some(pairs)) if pairs != [0; 5] => Counts::Pairs(pairs),
        _ => return Err(Failure::BadInput("there are no games in those counts".into())),
    };
    let (estimate, test) =
        (counts.estimate(), args.test.sprt()?.map(|test| (test, test.llr(&counts))));
    let figures = Figures {
        estimate,
        llr: test.map(|(_, llr)| llr),
        verdict: test.map(|(test, llr)| test.verdict(llr)),
    };
    out.result(&figures, || {
        let Estimate { score, score_low, score_high, elo, low, high, los, normalized_elo, .. } = estimate;
        let [low, high] = [low, high].map(|end| if end.abs() < FARTHEST_ELO { format!("{end:+.1}") } else { "no limit".into() });
        format!(
            "Score {score:.4} ({score_low:.4} to {score_high:.4}).\nElo {elo:+.1} ({low} to {high}); normalized, {normalized_elo:+.1}.\nLikelihood of superiority {:.1}%.{}",
            100.0 * los,
            test.map_or(String::new(), |(test, llr)| format!("\n{}", report::verdict(&test, llr))),
        )
    })
}
