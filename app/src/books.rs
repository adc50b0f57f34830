//! `sandtable rules`, `sandtable points`, and what `sandtable check` says of a rule book.

use crate::failure::Failure;
use crate::harness::{self, progress};
use crate::output::{Output, table};
use clap::value_parser;
use sandtable_engine::{Book, Edition};
use sandtable_eval::{Entrant, Valuation};
use serde_json::json;

#[derive(clap::Args)]
pub(crate) struct Rules {
    /// A built-in rule book, or the path of one
    name: String,
    /// Print its rules in words instead, as Markdown
    #[arg(long)]
    page: bool,
}

#[derive(clap::Args)]
pub(crate) struct Points {
    /// A built-in rule book, or the path of one
    book: String,
    /// How many pairs of armies meet. Each pair fights 20 times
    #[arg(long, default_value_t = 400, value_name = "N", value_parser = value_parser!(u32).range(30..=1_000_000))]
    pairs: u32,
    /// The agent for both sides
    #[arg(long, value_name = "AGENT", default_value = "doctrine")]
    agent: Entrant,
    /// The seed of the armies, the dice and the agents
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = harness::seed)]
    seed: u64,
}

fn open(name: &str) -> Result<&'static Book, Failure> {
    Edition::open(name)?.book.ok_or_else(|| {
        let books = sandtable_engine::rule_sets()
            .filter(|name| Edition::named(name).is_ok_and(|rules| rules.book.is_some()));
        let books = Vec::from_iter(books).join(", ");
        Failure::BadInput(format!("`{name}` is written in Rust. The built-in books are {books}"))
    })
}

pub(crate) fn rules(args: &Rules, out: &mut Output) -> Result<(), Failure> {
    let book = open(&args.name)?;
    if args.page { out.text("markdown", book.page()) } else { out.text("toml", book.text()) }
}

pub(crate) fn summarise(source: &str, rules: &Edition, out: &mut Output) -> Result<(), Failure> {
    let troops = rules.book.map(Book::troops).unwrap_or_default();
    let value = json!({ "name": rules.name, "title": rules.title, "troops": troops, "sequence": rules.sequence });
    out.result(&value, || {
        let names = Vec::from_iter(troops.iter().map(|troop| troop.name)).join(", ");
        let steps = String::from_iter(rules.sequence.iter().map(|step| format!("\n  {step}")));
        format!("{source} has no faults: {}, with {names}. Its turn:{steps}", rules.title)
    })
}

pub(crate) fn points(args: Points, out: &mut Output) -> Result<(), Failure> {
    open(&args.book)?;
    let bar = progress(Some(args.pairs.into()));
    let values = Valuation::by_play(&args.book, &args.agent, args.pairs, args.seed, || bar.inc(1));
    bar.finish_and_clear();
    let values = values?;
    out.result(&json!({ "pairs": args.pairs, "troops": values }), || {
        let heading = ["Type", "Size", "Points", "By play", "95% interval", "For a unit"];
        let rows = values.iter().map(|it| {
            [
                it.name.into(),
                it.size.to_string(),
                it.points.to_string(),
                format!("{:.1}", it.estimate),
                format!("{:.1} to {:.1}", it.low, it.high),
                format!("{:.0}", it.estimate * f64::from(it.size)),
            ]
        });
        let (agent, pairs) = (args.agent.name(), args.pairs);
        format!(
            "{}\n\nFrom {pairs} pairs of mixed armies, led by `{agent}`. One unit of each type costs as much in all as before.",
            table(heading, rows)
        )
    })
}
