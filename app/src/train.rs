//! `sandtable train`.

use crate::failure::Failure;
use crate::harness::tournament::shard;
use crate::output::{Output, columns};
use crate::report::{self, generation_rows};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sandtable_engine::{files, is_rule_set};
use sandtable_training::{Device, Plan, Run, Stage, TrainError};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A rule set, a book's file, or `all` [default: those of the scenarios]
    #[arg(long)]
    rules: Option<String>,
    /// With `--rules all`, more books to generate battles under. Together they count as one rule set
    #[arg(long, value_name = "FILE", num_args = 1..)]
    books: Vec<String>,
    /// Keep the run here. The same command then resumes it, and flags that are left out stay as they were
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Fine-tune this model: a file, or `shipped` [default: start by imitating the commander]
    #[arg(long, value_name = "MODEL")]
    from: Option<String>,
    /// A scenario to train on; repeat for more [default: the rule set's built-in ones]
    #[arg(long = "scenario", value_name = "SCENARIO")]
    scenarios: Vec<String>,
    /// A built-in scenario or rule set to leave out, for testing on; repeat for more
    #[arg(long, value_name = "NAME", conflicts_with = "scenarios")]
    hold_out: Vec<String>,
    /// The part of the battles that are generated afresh, from 0 to 1 [default: 0.4; 0.85 for all rules, 1 for a book, 0 with --scenario]
    #[arg(long, value_name = "PART")]
    generated: Option<f32>,
    /// Stop when the run has this many generations; 0 only writes the plan, for shards [default: 20]
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
    /// The battles in a generation, each of about 6,000 decisions [default: 20]
    #[arg(long, value_name = "N")]
    battles: Option<u32>,
    /// The simulations for each decision that is searched [default: 8]
    #[arg(long, value_name = "N")]
    sims: Option<u32>,
    /// The pairs in the match that decides a promotion; large battles count for several [default: 200]
    #[arg(long, value_name = "N")]
    pairs: Option<u32>,
    /// The learning rate [default: 0.002]
    #[arg(long)]
    rate: Option<f64>,
    /// The width of a new network: 32, 64, 128 or 256 [default: 64]
    #[arg(long, value_name = "N", conflicts_with = "from")]
    width: Option<usize>,
    /// The seed of the battles, the dice and the learner [default: 1]
    #[arg(long, value_name = "N", value_parser = crate::harness::seed)]
    seed: Option<u64>,
    /// The threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Where to learn: auto, cpu, cuda, cuda:N or mps. `auto` is cuda if there is one, or else cpu
    #[arg(long, default_value = "auto")]
    device: Device,
    /// Only play share I of N of the next generation's battles. This needs no libtorch
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<[u32; 2]>,
}

impl Args {
    /// The plan of the run in the folder, or the usual one, as the flags change it.
    fn plan(&self) -> Result<Plan, Failure> {
        let earlier = Run::plan_in(&self.out)?;
        let usual = match (&self.rules, &earlier) {
            (Some(rules), _) => Plan::new(rules)?,
            (None, Some(earlier)) => earlier.clone(),
            (None, None) if !self.scenarios.is_empty() => Plan::for_scenarios(&self.scenarios)?,
            (None, None) => {
                return Err(
                    TrainError::Input("give `--rules` or `--scenario` to train on".into()).into()
                );
            }
        };
        let mut plan = earlier.unwrap_or(usual.clone());
        if !self.hold_out.is_empty() {
            let whole = Plan::new(&usual.rules)?;
            plan.books.retain(|book| !is_rule_set(book));
            plan.books.splice(..0, whole.books);
            plan.scenarios = whole.scenarios;
        }
        self.hold_out.iter().try_for_each(|name| plan.hold_out(name))?;
        if !self.books.is_empty() {
            plan.books.retain(|book| is_rule_set(book));
            plan.books.extend_from_slice(&self.books);
        }
        if !self.scenarios.is_empty() && self.scenarios != plan.scenarios {
            (plan.scenarios, plan.generated) = (self.scenarios.clone(), 0.0);
        }
        plan.rules = usual.rules;
        plan.from = self.from.clone().or(plan.from);
        plan.generated = self.generated.unwrap_or(plan.generated);
        plan.generations = self.generations.unwrap_or(plan.generations);
        plan.battles = self.battles.unwrap_or(plan.battles);
        plan.simulations = self.sims.unwrap_or(plan.simulations);
        plan.pairs = self.pairs.unwrap_or(plan.pairs);
        plan.rate = self.rate.unwrap_or(plan.rate);
        plan.width = self.width.unwrap_or(plan.width);
        plan.seed = self.seed.unwrap_or(plan.seed);
        Ok(plan)
    }
}

/// Shows the stages of one generation on standard error, if that is a terminal.
fn watcher(generation: usize) -> impl Fn(Stage, u32, u32) + Sync {
    let style = ProgressStyle::with_template("{msg:26} {wide_bar} {pos}/{len}");
    let bar = ProgressBar::new(0)
        .with_style(style.unwrap_or(ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    move |stage, done, all| {
        bar.set_message(format!(
            "generation {generation}: {}",
            format!("{stage:?}").to_lowercase()
        ));
        bar.set_length(all.into());
        bar.set_position(done.into());
    }
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let mut run = Run::open(&args.out, args.plan()?)?.on(args.device);
    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into());
    let threads = threads.build().map_err(|why| Failure::Failed(why.to_string()))?;
    if let Some([number, count]) = args.shard {
        let generation = run.generations().len() + 1;
        let battles = threads.install(|| run.play((number, count), &watcher(generation)))?;
        return out.result(&json!({ "generation": generation, "battles": battles }), || {
            format!("Played {battles} battles of generation {generation}.")
        });
    }
    let curves = args.out.join("curves.html");
    let draw = |run: &Run| files::write(&curves, report::training(run).as_bytes());
    while !run.is_finished() {
        let generation = run.generations().len() + 1;
        threads.install(|| run.advance(&watcher(generation)).map(drop))?;
        draw(&run)?;
        let rows = generation_rows(&run.generations()[generation - 1..]);
        let cells = rows[0].iter().zip(&rows[1]).map(|(name, cell)| format!("{name} {cell}"));
        let _ = writeln!(std::io::stderr(), "{}", Vec::from_iter(cells).join(", "));
    }
    run.store()?;
    if run.generations().is_empty() {
        let text = || format!("The plan is in {}.", args.out.display());
        return out.result(&json!({ "generations": [] }), text);
    }
    draw(&run)?;
    let (model, generations) = (run.best().display().to_string(), run.generations());
    let value =
        json!({ "model": model, "curves": curves.to_string_lossy(), "generations": generations });
    out.result(&value, || {
        format!(
            "{}\n\nThe learning curves are in {}. The best model plays as zero:model={model}",
            columns(&generation_rows(generations)),
            curves.display()
        )
    })
}
