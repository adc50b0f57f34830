//! `sandtable replay`: a record in the browser, in words, or as a drawing.

use crate::battle::{Summary, headline};
use crate::failure::Failure;
use crate::machine::Disk;
use crate::output::Output;
use crate::output_file::{Replace, all_different};
use crate::server;
use sandtable_engine::geometry::Places;
use sandtable_engine::{Entry, Happening, RecordFile, RuleSet, Visitor};
use sandtable_lobby::SaveFile;
use sandtable_session::{Adopted, Table, Viewer, drawing};
use serde::Serialize;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("drawing").multiple(true).args(["svg", "png"]).conflicts_with_all(["port", "no_open", "lan", "text", "reasons"]))]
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
    /// Draw a position in this file, as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw a position in this file, as PNG
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// The position to draw: as this turn begins [default: the last]
    #[arg(long, value_name = "N", requires = "drawing", conflicts_with = "step")]
    turn: Option<u16>,
    /// The position to draw: after this many decisions
    #[arg(long, value_name = "N", requires = "drawing")]
    step: Option<usize>,
    /// Leave the arrows of the computer's plans out of the drawing
    #[arg(long, requires = "drawing")]
    no_plans: bool,
    #[command(flatten)]
    serving: server::Args,
    #[command(flatten)]
    replace: Replace,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    all_different(&[Some(&args.file), args.svg.as_deref(), args.png.as_deref()])?;
    named_as(args.svg.as_deref(), "svg")?;
    named_as(args.png.as_deref(), "png")?;
    let (save, file) = SaveFile::open(&Disk, args.file.clone())?;
    file.scenario().visit(Replay(&file, save, args, out))
}

/// Refuses a name that would tell other programs that the file is another kind of picture.
fn named_as(path: Option<&Path>, kind: &str) -> Result<(), Failure> {
    let pictures =
        ["svg", "svgz", "png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf"];
    match path.and_then(Path::extension).map(|ending| ending.to_string_lossy().to_lowercase()) {
        Some(ending) if ending != kind && pictures.contains(&&*ending) => {
            Err(Failure::BadInput(format!(
                "--{kind} does not write a .{ending} file: use --svg FILE.svg or --png FILE.png"
            )))
        }
        _ => Ok(()),
    }
}

struct Replay<'a>(&'a RecordFile, SaveFile, Args, &'a mut Output);

#[derive(Serialize)]
struct Replayed<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    verified: bool,
    revision: u32,
    plans: Vec<Adopted>,
}

impl Visitor for Replay<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        let Self(file, save, args, out) = self;
        let table = Table::<G>::resume(file.record()?)?;
        let asked = args.serving.port.is_some() || args.serving.no_open || args.serving.lan;
        let drawn = args.svg.is_some() || args.png.is_some();
        let printed = out.json || args.text || args.verify || args.reasons || drawn;
        if !G::TABLETOP && (asked || drawn) {
            return Err(Failure::BadInput("a calibration game has no table to show".into()));
        }
        if G::TABLETOP && !printed && (asked || std::io::stdout().is_terminal()) {
            let lobby = args.serving.lobby(None)?;
            let page = lobby.admit(table, file.scenario(), Some(save), true)?;
            return args.serving.listen()?.run(lobby, &page, out);
        }

        let (record, revision) = (table.record(), table.record().revision());
        let revised = match revision == record.start().rules().revision {
            true => String::new(),
            false => format!(
                " The revision of the rules differs: it was played under {revision}, and this is {}.",
                record.start().rules().revision
            ),
        };
        if args.verify {
            let name = args.file.display();
            record.replay().map_err(|fault| {
                Failure::Failed(format!("{name} does not verify: {fault}.{revised}"))
            })?;
        }
        if drawn {
            draw(&table, &args)?;
        } else if !out.json && !args.verify {
            table.scale(Places::Numbers).apply(|| tell(&table, args.reasons, out))?;
        }
        let mut summary = Summary::of(record);
        summary.players = sandtable_engine::Side::BOTH.map(|side| table.player(side));
        let plans = if out.json { table.plans().0 } else { Vec::new() };
        let result = Replayed { summary, verified: args.verify, revision, plans };
        let verified = if args.verify {
            format!("\nVerified: every order and throw plays out the same.{revised}")
        } else {
            String::new()
        };
        out.result(&result, || result.summary.in_words() + &verified)
    }
}

fn draw<G: RuleSet>(table: &Table<G>, args: &Args) -> Result<(), Failure> {
    let (record, bad) = (table.record(), Failure::BadInput);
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
    let entries = earlier.as_ref().unwrap_or(record).entries().count();
    let in_force = |plan: &Adopted| match args.turn.zip(plan.turn) {
        _ if args.no_plans => false,
        Some((turn, since)) => since <= turn,
        None => plan.entries <= entries,
    };
    let arrows = table.plans().drawing(game.board(), in_force);
    let svg = drawing::position_under(game, table.onlooker(), arrows).into_string();
    if let Some(path) = &args.png {
        args.replace.target(path)?.write_bytes(crate::png::png(&svg).map_err(Failure::Failed)?)?;
    }
    args.svg.iter().try_for_each(|path| args.replace.target(path)?.write_bytes(&svg))
}

/// Tells the game from its stored events. A person's unfinished game keeps its secrets.
fn tell<G: RuleSet>(table: &Table<G>, reasons: bool, out: &mut Output) -> Result<(), Failure> {
    let (game, viewer) = (table.record().game(), table.onlooker());
    out.line(format_args!("{}\n", game.board().title))?;
    let mut plans = table.plans().0.into_iter().peekable();
    for (number, entry) in table.record().entries().enumerate() {
        if let Some(plan) = plans.next_if(|plan| plan.entries == number) {
            out.line(format_args!("\n{}\n", plan.in_words(game.board())))?;
        }
        match entry {
            Entry::Ruled(ruled) => out.line(ruled.ruling.narrate(game.board()))?,
            Entry::Step(step) if reasons && viewer == Viewer::Umpire && !step.reason.is_empty() => {
                let who = G::unit_of(&step.order)
                    .map_or(&*game.board().sides[step.side].name, |unit| game.board().tag(unit));
                let holds = step.events.is_empty() && G::may_be_a_hold(&step.order);
                let holds = if holds { " holds" } else { "" };
                out.line(format_args!("  [{who}{holds}] {}", step.reason))?;
            }
            Entry::Step(_) => {}
        }
        let seen = entry.events().iter().filter_map(|event| viewer.witness(game, event));
        let lines = seen.map(|event| match game.gist(&event).kind {
            Happening::Story => headline(&game.narrate(&event)),
            _ => game.narrate(&event),
        });
        let mut lines = lines.filter(|line| !line.is_empty());
        lines.try_for_each(|line| out.line(line))?;
    }
    out.line("")
}
