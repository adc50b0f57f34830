//! `sandtable play`: a battle in the browser, or in the terminal.

mod briefing;
mod calibration;
mod dialogue;
mod flags;
mod input;
mod map;

use crate::battle::enlist;
use crate::failure::Failure;
use crate::harness::BotLimits;
use crate::machine::Disk;
use crate::output::Output;
use crate::server;
use dialogue::Dialogue;
use sandtable_agents::Spec;
use sandtable_engine::files::holds_something;
use sandtable_engine::geometry::Measure;
use sandtable_engine::{RecordFile, RuleSet, Scenario, Side, Visitor};
use sandtable_eval::{Entrant, EntrantError};
use sandtable_lobby::{SaveFile, fresh_seed};
use sandtable_session::{
    HUMAN, SECRET, Secrets, Settings, Setup, Table, Thrower, usual_measure, usual_opponent,
};
use std::path::{Path, PathBuf};

const FIRST_SCENARIO: &str = "scruby-outpost";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Secret {
    /// How many of them come
    Strength,
    /// Where they come on
    Entry,
    /// When they come
    Arrival,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The scenario [default: chosen in the browser; otherwise scruby-outpost]
    #[arg(conflicts_with = "resume")]
    scenario: Option<String>,
    /// The side that you command [default: the scenario's first]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// The agent that commands the other, or `secret` for a doctrine drawn in secret [default:
    /// commander:level=4; in a huge battle, a lower level]
    #[arg(long, value_name = "AGENT", value_parser = opponent)]
    opponent: Option<String>,
    /// Give the enemy reserves, and keep these things about them secret
    #[arg(long, value_name = "WHAT", value_delimiter = ',', conflicts_with = "resume")]
    secret: Vec<Secret>,
    /// The seed of the dice and the opponent [default: a fresh one]
    #[arg(long, value_name = "N", conflicts_with = "resume", value_parser = crate::harness::seed)]
    seed: Option<u64>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Save here after every decision [default: the resumed file, or a new one]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play in the terminal
    #[arg(long, conflicts_with_all = ["port", "no_open", "lan"])]
    text: bool,
    /// Play with miniatures: the computer gives orders for a tape, and your table is the truth
    #[arg(long, help_heading = "At a real table")]
    real_table: bool,
    /// Who throws the dice [default: all at a real table; otherwise computer]
    #[arg(long, value_name = "WHO", value_parser = flags::dice(), help_heading = "At a real table")]
    dice: Option<Thrower>,
    /// What lengths are measured in [default: inches]
    #[arg(long, value_name = "UNITS", value_parser = flags::units(), help_heading = "At a real table")]
    units: Option<Measure>,
    /// The same as --units mm-per-inch
    #[arg(long, conflicts_with = "units", help_heading = "At a real table")]
    millimetres: bool,
    #[command(flatten)]
    serving: server::Args,
    #[command(flatten)]
    limits: BotLimits,
}

fn opponent(name: &str) -> Result<String, EntrantError> {
    if name.trim().eq_ignore_ascii_case(SECRET) {
        Ok(SECRET.into())
    } else {
        Ok(name.parse::<Entrant>()?.name().into())
    }
}

/// Refuses an opponent whose model or plan is for another battle. Gives the text of its plan.
fn suits(opponent: &str, scenario: &Scenario, side: Side) -> Result<Option<String>, EntrantError> {
    if opponent == SECRET || external(opponent).is_some() {
        return Ok(None);
    }
    let spec: Spec = opponent.parse()?;
    spec.check_on(scenario, side)?;
    Ok(spec.plan_text().map(String::from))
}

fn external(name: &str) -> Option<Entrant> {
    let is_command = name.split(':').next()?.trim().eq_ignore_ascii_case("exec");
    is_command.then(|| name.parse().ok())?
}

impl Args {
    /// Whether the flags have made the choices that the browser would otherwise ask about.
    fn skips_the_lobby(&self) -> bool {
        let named = self.side.is_some()
            || self.opponent.is_some()
            || self.seed.is_some()
            || self.save.is_some();
        named
            || !self.secret.is_empty()
            || self.resume.is_some()
            || self.settings(Settings::default()) != Settings::default()
    }

    fn settings(&self, before: Settings) -> Settings {
        let newly_real = self.real_table && !before.real_table;
        Settings {
            real_table: self.real_table || before.real_table,
            dice: self.dice.unwrap_or(if newly_real { Thrower::All } else { before.dice }),
            measure: self
                .units
                .or(self.millimetres.then_some(Measure::MmPerInch))
                .unwrap_or(before.measure),
            ..before
        }
    }

    fn begin<G: RuleSet>(&self, scenario: &Scenario) -> Result<Table<G>, Failure> {
        let board = scenario.board();
        let side = self.side.as_ref().map_or(Ok(Side::First), |name| board.side(name))?;
        let opponent = self.opponent.as_deref().unwrap_or(usual_opponent(board));
        let plan = suits(opponent, scenario, !side)?;
        let kept = |secret| self.secret.contains(&secret);
        Ok(Table::begin(&Setup {
            scenario: scenario.clone(),
            players: Side::BOTH.map(|each| if each == side { HUMAN } else { opponent }.into()),
            plans: Side::BOTH.map(|each| plan.clone().filter(|_| each != side)),
            seed: self.seed.unwrap_or_else(fresh_seed),
            settings: self
                .settings(Settings { measure: usual_measure(board), ..Settings::default() }),
            secrets: Secrets {
                strength: kept(Secret::Strength),
                entry: kept(Secret::Entry),
                arrival: kept(Secret::Arrival),
            },
        })?)
    }

    fn resume<G: RuleSet>(&self, file: &RecordFile) -> Result<Table<G>, Failure> {
        let (mut table, board) = (Table::<G>::resume(file.record()?)?, file.scenario().board());
        let bad = |why: String| Err(Failure::BadInput(why));
        table.set_settings(self.settings(table.settings()));
        let people: Vec<_> = Side::BOTH.into_iter().filter(|&side| table.is_human(side)).collect();
        let side = self.side.as_ref().map(|name| board.side(name)).transpose()?;
        let side = match (&people[..], side) {
            (&[own], Some(other)) if own != other => {
                let own = &board.sides[own].name;
                return bad(format!(
                    "in this game you command the side {own}, and cannot change sides"
                ));
            }
            ([_, _], _) if self.text && self.opponent.is_none() => {
                return bad(
                    "two people play this game, which takes the browser: leave out --text".into()
                );
            }
            _ => side.or(people.first().copied()).unwrap_or(Side::First),
        };
        match (&self.opponent, &*file.players()[!side]) {
            _ if table.record().outcome().is_some() => return Ok(table),
            (Some(agent), _) if agent == SECRET => {
                return bad("a secret doctrine is drawn only for a new game".into());
            }
            (Some(agent), _) => {
                let plan = suits(agent, file.scenario(), !side)?;
                table.set_player(!side, agent.clone(), plan);
            }
            (None, HUMAN) => {}
            (None, saved) => {
                if external(saved).is_some() {
                    return bad(format!(
                        "a bot's command is never run from a save: give --opponent again, as it was `{saved}`"
                    ));
                }
                if let Err(error) = table.saved_agent(!side) {
                    return bad(format!("name an --opponent, as the saved one is gone: {error}"));
                }
            }
        }
        table.set_player(side, HUMAN.into(), None);
        Ok(table)
    }

    fn play_calibration_game<G: RuleSet>(
        &self,
        start: &G,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let kept = self.resume.is_some() || self.save.is_some() || !self.secret.is_empty();
        let served = self.serving.port.is_some() || self.serving.no_open || self.serving.lan;
        if kept || served || self.settings(Settings::default()) != Settings::default() {
            return Err(Failure::BadInput(format!(
                "{} is a calibration game, played in the terminal with no table and no save; it takes --side, --opponent and --seed",
                start.board().name
            )));
        }
        let side = self.side.as_ref().map_or(Ok(Side::First), |name| start.board().side(name))?;
        let opponent = self.opponent.as_deref().unwrap_or("mcts:level=5").parse::<Entrant>();
        let opponent = opponent.map_err(|error| Failure::BadInput(error.to_string()))?;
        let opponent = opponent.limits(self.limits.limits()?);
        calibration::play(start, (side, &opponent), self.seed.unwrap_or_else(fresh_seed), out)
    }

    /// Saves in the file that the flags name, if they name one.
    fn save<G: RuleSet>(
        &self,
        table: &mut Table<G>,
        resumed: Option<SaveFile>,
    ) -> Result<Option<SaveFile>, Failure> {
        match (self.save.as_ref().filter(|&path| self.resume.as_ref() != Some(path)), resumed) {
            (Some(path), _) if holds_something(path) => Err(Failure::BadInput(format!(
                "{} already exists: go on with it by --resume, or save under another name",
                path.display()
            ))),
            (Some(path), _) => Ok(Some(SaveFile::write(&Disk, path.clone(), table.save())?)),
            (None, Some(mut file)) => {
                file.save(table.save()).map_err(|why| Failure::Failed(why.to_string()))?;
                Ok(Some(file))
            }
            (None, None) => Ok(None),
        }
    }
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    if out.json {
        return Err(Failure::BadInput("`play` is for people, and has no --json".into()));
    }
    let (resumed, file) =
        args.resume.clone().map(|path| SaveFile::open(&Disk, path)).transpose()?.unzip();
    let named = args.scenario.as_deref().map(Scenario::load).transpose()?;
    if !args.text && !args.skips_the_lobby() && named.as_ref().is_none_or(Scenario::is_battle) {
        let lobby = args.serving.lobby(named)?.named(args.scenario.as_deref());
        let page = lobby.first_page();
        return args.serving.listen()?.run(lobby, &page, out);
    }
    let scenario = match file.as_ref().map(|file| file.scenario().clone()).or(named) {
        Some(scenario) => scenario,
        None => Scenario::load(FIRST_SCENARIO)?,
    };
    scenario.visit(Play { args, resumed, file, scenario: &scenario, out })
}

struct Play<'a> {
    args: Args,
    resumed: Option<SaveFile>,
    file: Option<RecordFile>,
    scenario: &'a Scenario,
    out: &'a mut Output,
}

impl Visitor for Play<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let Self { args, resumed, file, scenario, out } = self;
        if !G::TABLETOP {
            return args.play_calibration_game(start, out);
        }
        let mut table =
            file.as_ref().map_or_else(|| args.begin::<G>(scenario), |file| args.resume(file))?;
        if let Some(bot) = args.opponent.as_deref().and_then(external) {
            let side = if table.is_human(Side::First) { Side::Second } else { Side::First };
            table.seat_bot(enlist(
                &bot.limits(args.limits.limits()?),
                table.record().start(),
                side,
            )?);
        }

        // Until the first order there is nothing to lose, so this is the time to find a bad path.
        if args.text {
            let save = match args.save(&mut table, resumed)? {
                Some(save) => save,
                None => SaveFile::create(&Disk, Path::new(""), &start.board().name, table.save())?,
            };
            return Dialogue::play(table, save, out);
        }
        let lobby = args
            .serving
            .lobby(file.is_none().then(|| scenario.clone()))?
            .named(args.scenario.as_deref());
        let server = args.serving.listen()?;
        let save = args.save(&mut table, resumed)?;
        let page = lobby.admit(table, scenario, save, false)?;
        server.run(lobby, &page, out)
    }
}
