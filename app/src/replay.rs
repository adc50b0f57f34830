//! `sandtable replay`.

use crate::battle::Summary;
use crate::failure::Failure;
use crate::output::Output;
use sandtable_engine::{Record, RecordFile, RuleSet, Side, Visitor};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A record or a save
    file: PathBuf,
    /// Play every order again with its dice, and fail unless the game comes out the same
    #[arg(long)]
    verify: bool,
    /// Give each agent's reason for its orders
    #[arg(long)]
    reasons: bool,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let file = RecordFile::open(&args.file)?;
    file.scenario().visit(Replay(&file, args, out))
}

struct Replay<'a>(&'a RecordFile, Args, &'a mut Output);

#[derive(Serialize)]
struct Replayed<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    verified: bool,
    revision: u32,
}

impl Visitor for Replay<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        let Self(file, args, out) = self;
        let record = file.record::<G>()?;
        out.millimetres = record.game().board().millimetres;
        let revision = record.revision();
        let revised = match revision == G::REVISION {
            true => String::new(),
            false => format!(
                " The revision of the rules differs: it was played under {revision}, and this is {}.",
                G::REVISION
            ),
        };
        if args.verify {
            let fails = |fault| {
                Failure::Failed(format!(
                    "{} does not verify: {fault}.{revised}",
                    args.file.display()
                ))
            };
            record.replay().map_err(fails)?;
        } else if !out.json {
            tell(&record, args.reasons, out)?;
        }
        let result = Replayed { summary: Summary::of(&record), verified: args.verify, revision };
        let verified = if args.verify {
            format!("\nVerified: every order and throw plays out the same.{revised}")
        } else {
            String::new()
        };
        out.result(&result, || result.summary.in_words() + &verified)
    }
}

/// Tells the game from its stored events. A person's unfinished game keeps the enemy's secrets.
fn tell<G: RuleSet>(record: &Record<G>, reasons: bool, out: &mut Output) -> Result<(), Failure> {
    let game = record.game();
    let still_playing =
        |&side: &Side| record.players()[side] == crate::play::HUMAN && record.outcome().is_none();
    let player = Side::BOTH.into_iter().find(still_playing);
    out.line(format_args!("{}\n", game.board().title))?;
    for step in record.steps() {
        if reasons && player.is_none() && !step.reason.is_empty() {
            let who = G::unit_of(&step.order)
                .map_or(&*game.board().sides[step.side].name, |unit| game.board().tag(unit));
            let holds = if step.events.is_empty() { " holds" } else { "" };
            out.line(format_args!("  [{who}{holds}] {}", step.reason))?;
        }
        for event in &step.events {
            let line = player
                .map_or_else(|| Some(game.narrate(event)), |side| game.view(side).narrate(event));
            line.filter(|line| !line.is_empty()).map(|line| out.line(line)).transpose()?;
        }
    }
    out.line("")
}
