//! `sandtable replay`: a record in the browser, in words, or as a drawing.

use crate::battle::Summary;
use crate::drawing;
use crate::failure::Failure;
use crate::measure::Wording;
use crate::output::Output;
use crate::play::holds_something;
use crate::server::{self, Lobby, host};
use crate::table::{Picture, Table, Viewer};
use sandtable_engine::{Entry, Error, RecordFile, RuleSet, Visitor};
use serde::Serialize;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A record or a save
    file: PathBuf,
    /// Tell it in words [default when the output is not a terminal]
    #[arg(long, conflicts_with_all = ["port", "no_open", "lan"])]
    text: bool,
    /// Play every order again with its dice, and fail unless the game comes out the same
    #[arg(long, conflicts_with_all = ["port", "no_open", "lan"])]
    verify: bool,
    /// Tell it in words, with each agent's reason for its orders
    #[arg(long, conflicts_with_all = ["port", "no_open", "lan"])]
    reasons: bool,
    /// Draw a position in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["port", "no_open", "lan", "text", "reasons"])]
    svg: Option<PathBuf>,
    /// The position to draw: as this turn begins [default: the last]
    #[arg(long, value_name = "N", requires = "svg", conflicts_with = "step")]
    turn: Option<u16>,
    /// The position to draw: after this many decisions
    #[arg(long, value_name = "N", requires = "svg")]
    step: Option<usize>,
    #[command(flatten)]
    serving: server::Args,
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
        let table = Table::<G>::resume(file.record()?)?;
        let asked = args.serving.port.is_some() || args.serving.no_open || args.serving.lan;
        let printed = out.json || args.text || args.verify || args.reasons || args.svg.is_some();
        if !G::TABLETOP && (asked || args.svg.is_some()) {
            return Err(Failure::BadInput("a calibration game has no table to show".into()));
        }
        if G::TABLETOP && !printed && (asked || std::io::stdout().is_terminal()) {
            let lobby = Lobby::new(args.serving.folder()?, None);
            let id = lobby.admit(host(table, file.scenario().clone(), args.file, true));
            return args.serving.listen()?.run(lobby, &format!("/game/{id}"), out);
        }
        out.wording = Wording { measure: table.settings().measure, ..Wording::default() };
        let (record, revision) = (table.record(), table.record().revision());
        let revised = match revision == G::REVISION {
            true => String::new(),
            false => format!(
                " The revision of the rules differs: it was played under {revision}, and this is {}.",
                G::REVISION
            ),
        };
        if args.verify {
            let name = args.file.display();
            record.replay().map_err(|fault| {
                Failure::Failed(format!("{name} does not verify: {fault}.{revised}"))
            })?;
        }
        match &args.svg {
            Some(path) => draw(&table, &args, path)?,
            None if !out.json && !args.verify => tell(&table, args.reasons, out)?,
            None => {}
        }
        let mut summary = Summary::of(record);
        summary.players = sandtable_engine::Side::BOTH.map(|side| table.player(side));
        let result = Replayed { summary, verified: args.verify, revision };
        let verified = if args.verify {
            format!("\nVerified: every order and throw plays out the same.{revised}")
        } else {
            String::new()
        };
        out.result(&result, || result.summary.in_words() + &verified)
    }
}

fn draw<G: RuleSet>(table: &Table<G>, args: &Args, path: &Path) -> Result<(), Failure> {
    let (record, bad) = (table.record(), Failure::BadInput);
    if holds_something(path) && !std::fs::read(path).is_ok_and(|old| old.starts_with(b"<svg")) {
        return Err(bad(format!("{} already exists, and is not a drawing", path.display())));
    }
    let until =
        |entries| table.earlier(entries).map_err(|objection| Failure::Failed(objection.text));
    let (steps, turns) = (record.steps().len(), record.game().standing().turn);
    let earlier = match (args.step, args.turn) {
        (Some(step), _) if step > steps => {
            return Err(bad(format!("the record has only {steps} decisions")));
        }
        (_, Some(turn)) if turn > turns => {
            return Err(bad(format!("the record goes only as far as turn {turns}")));
        }
        (Some(step), _) => {
            Some(until(step + record.rulings().iter().filter(|ruled| ruled.after <= step).count())?)
        }
        (_, Some(turn)) => {
            let moments: Vec<_> = (0..record.entries().count()).collect();
            let before = |&entries: &usize| {
                until(entries).is_ok_and(|then| then.game().standing().turn < turn)
            };
            Some(until(moments.partition_point(before))?)
        }
        (None, None) => None,
    };
    let game = earlier.as_ref().unwrap_or(record).game();
    let svg = drawing::position(game.board(), G::NAME, &Picture::of(game, table.onlooker()));
    Ok(std::fs::write(path, svg).map_err(|error| Error::Write(path.into(), error))?)
}

/// Tells the game from its stored events. A person's unfinished game keeps its secrets.
fn tell<G: RuleSet>(table: &Table<G>, reasons: bool, out: &mut Output) -> Result<(), Failure> {
    let (game, viewer) = (table.record().game(), table.onlooker());
    out.line(format_args!("{}\n", game.board().title))?;
    for entry in table.record().entries() {
        match entry {
            Entry::Ruled(ruled) => out.line(ruled.ruling.narrate(game.board()))?,
            Entry::Step(step) if reasons && viewer == Viewer::Umpire && !step.reason.is_empty() => {
                let who = G::unit_of(&step.order)
                    .map_or(&*game.board().sides[step.side].name, |unit| game.board().tag(unit));
                let holds = if step.events.is_empty() { " holds" } else { "" };
                out.line(format_args!("  [{who}{holds}] {}", step.reason))?;
            }
            Entry::Step(_) => {}
        }
        let seen = entry.events().iter().filter_map(|event| viewer.witness(game, event));
        let mut lines = seen.map(|event| game.narrate(&event)).filter(|line| !line.is_empty());
        lines.try_for_each(|line| out.line(line))?;
    }
    out.line("")
}
