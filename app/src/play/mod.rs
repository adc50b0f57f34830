//! `sandtable play`: a person against an agent, in the terminal.

mod briefing;
mod dialogue;
mod map;

use crate::failure::Failure;
use crate::output::Output;
use dialogue::Dialogue;
use sandtable_agents::Spec;
use sandtable_engine::{Record, RecordFile, RuleSet, Scenario, Side, Visitor};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

/// The name that a record gives to a person.
pub(crate) const HUMAN: &str = "human";
const FIRST_SCENARIO: &str = "scruby-outpost";
/// The opponent for a battle of up to this many units. A larger one has more decisions to think
/// about, and each takes longer.
const OPPONENTS: [(usize, &str); 3] =
    [(24, "mcts"), (48, "mcts:sims=64"), (usize::MAX, "doctrine")];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The scenario [default: scruby-outpost]
    #[arg(conflicts_with = "resume")]
    scenario: Option<String>,
    /// The side that you command [default: the scenario's first]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// The agent that commands the other [default: mcts; in a large battle, a quicker agent]
    #[arg(long, value_name = "AGENT")]
    opponent: Option<Spec>,
    /// The seed of the dice and the opponent [default: a fresh one]
    #[arg(long, value_name = "N", conflicts_with = "resume")]
    seed: Option<u64>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Save here after every decision [default: the resumed file, or a new one in this folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show a millimetre for each inch, for very small models
    #[arg(long)]
    millimetres: bool,
    /// Play in the terminal
    #[arg(long)]
    text: bool,
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    if out.json {
        return Err(Failure::BadInput("`play` is for people, and has no --json".into()));
    }
    let file = args.resume.as_deref().map(RecordFile::open).transpose()?;
    let scenario = match &file {
        Some(file) => file.scenario().clone(),
        None => Scenario::load(args.scenario.as_deref().unwrap_or(FIRST_SCENARIO))?,
    };
    scenario.visit(Play(args, file, out))
}

struct Play<'a>(Args, Option<RecordFile>, &'a mut Output);

impl Visitor for Play<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let Self(args, file, out) = self;
        let fresh_seed = || RandomState::new().hash_one(std::time::SystemTime::now());
        out.millimetres = args.millimetres || start.board().millimetres;
        let units: usize = start.board().sides.iter().map(|side| side.units).sum();
        let usual = OPPONENTS
            .into_iter()
            .find(|&(most, _)| units <= most)
            .map_or("mcts", |(_, agent)| agent);
        let mut record = match file {
            Some(file) => file.record()?,
            None => Record::new(
                start,
                [HUMAN, usual].map(String::from),
                args.seed.unwrap_or_else(fresh_seed),
            ),
        };
        let players = record.players().clone();
        let before =
            Side::BOTH.into_iter().find(|&side| players[side] == HUMAN).unwrap_or(Side::First);
        let side = args.side.map_or(Ok(before), |name| start.board().side(&name))?;
        if args.resume.is_some() && players[before] == HUMAN && side != before {
            let own = &start.board().sides[before].name;
            return Err(Failure::BadInput(format!(
                "in this game you command the side {own}, and cannot change sides"
            )));
        }
        let opponent = match args.opponent {
            Some(opponent) => opponent,
            None => players[!before].parse().map_err(|error| {
                Failure::BadInput(format!("name an --opponent, as the saved one is gone: {error}"))
            })?,
        };
        if record.outcome().is_none() {
            record.set_player(side, HUMAN.into());
            record.set_player(!side, opponent.to_string());
        }
        let path = match (args.save, args.resume) {
            (Some(path), resumed) if Some(&path) != resumed.as_ref() && holds_something(&path) => {
                let name = path.display();
                return Err(Failure::BadInput(format!(
                    "{name} already exists: go on with it by --resume, or save under another name"
                )));
            }
            (save, resumed) => save.or(resumed).unwrap_or_else(|| unused_name(&start.board().name)),
        };
        // Until the first order there is nothing to lose, so this is the time to find a bad path.
        record.save(&path)?;
        Dialogue::new(record, side, opponent.agent(start, !side), path, out).run()
    }
}

/// Whether writing to `path` would destroy anything.
pub(crate) fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// `SCENARIO-1.json`, or the next number that is free.
fn unused_name(scenario: &str) -> PathBuf {
    let stem: String =
        scenario.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let names = (1_u32..)
        .map(|number| PathBuf::from(format!("{}-{number}.json", stem.trim_start_matches('-'))));
    names.into_iter().find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
