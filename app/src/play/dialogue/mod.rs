//! The dialogue of a game in the terminal. All that it shows comes through the player's view.

mod saving;
mod shortcuts;

use super::{briefing, map};
use crate::battle::Summary;
use crate::failure::Failure;
use crate::output::Output;
use sandtable_agents::Agent;
use sandtable_engine::{Action, Forfeit, Intent, Menu, Record, RuleSet, Side, UnitId, View, names};
use sandtable_eval::{Luck, take_turn};
use std::io::{BufRead, Read};
use std::path::PathBuf;

/// Of a longer line, the rest is dropped.
const LONGEST_LINE: u64 = 4096;

/// More units than this are listed only once a turn, unless the player asks.
const LONG_ROSTER: usize = 24;

const HELP: &str = "\
NUMBER                                        give that order from the list
UNIT                                          look at a unit and measure to it; take one of yours first
look X,Y                                      see what ground is there, and which enemies can see it
done                                          every unit left in this step holds; at a mover, until your turn
auto                                          a doctrine gives your orders for the rest of this step
map                                           show the table and the units again
briefing                                      show the briefing again
save [FILE]                                   the game is saved after every decision; FILE moves the save
quit                                          stop; go on later with --resume
concede                                       give up the battle";

#[derive(Clone, Copy)]
enum Command {
    Help,
    Map,
    Briefing,
    Look,
    Done,
    Auto,
    Save,
    Quit,
    Concede,
}

const COMMANDS: [(&str, Command); 9] = [
    ("help", Command::Help),
    ("map", Command::Map),
    ("briefing", Command::Briefing),
    ("look", Command::Look),
    ("done", Command::Done),
    ("auto", Command::Auto),
    ("save", Command::Save),
    ("quit", Command::Quit),
    ("concede", Command::Concede),
];

/// What to do once a line has been dealt with.
enum Next {
    Ask,
    List,
    PlayOn,
    Stop,
}

pub(super) struct Dialogue<'a, G: RuleSet> {
    record: Record<G>,
    side: Side,
    opponent: Box<dyn Agent<G>>,
    path: PathBuf,
    out: &'a mut Output,
    menu: Menu<G::Order>,
    /// The steps whose events have been told.
    told: usize,
    /// How many steps there were at the last save, and after the last order that the player chose.
    saved: usize,
    ordered: usize,
    /// The player has asked to let every mover go, until their own turn.
    quiet: bool,
    /// The turn and prompt for which the map was last drawn.
    drawn: Option<(u16, String)>,
    /// The map as it was then.
    map: String,
    /// `auto` or `done`, and the step that it was given for. The enemy's cards do not end it.
    standing_order: Option<(Command, (u16, String))>,
}

impl<'a, G: RuleSet> Dialogue<'a, G> {
    pub(super) fn new(
        record: Record<G>,
        side: Side,
        opponent: Box<dyn Agent<G>>,
        path: PathBuf,
        out: &'a mut Output,
    ) -> Self {
        // On resuming, the player is reminded of what has happened since their last order.
        let told = record.steps().iter().rposition(|step| step.side == side).unwrap_or(0);
        let saved = record.steps().len();
        Self {
            record,
            side,
            opponent,
            path,
            out,
            menu: Menu::new(),
            told,
            saved,
            ordered: 0,
            quiet: false,
            drawn: None,
            map: String::new(),
            standing_order: None,
        }
    }

    fn view(&self) -> View<'_, G> {
        self.record.game().view(self.side)
    }

    pub(super) fn run(mut self) -> Result<(), Failure> {
        self.brief()?;
        self.out.line(format_args!(
            "The game is saved as you go. However you stop, go on with: sandtable play --text --resume {}\nType `help` for all you can do.\n", self.quoted_path()
        ))?;
        while self.record.outcome().is_none() {
            self.tell()?;
            if !self.view().is_to_act() {
                self.save_now_and_then();
                take_turn(&mut self.record, &mut *self.opponent);
            } else if let Some(order) = self.only_a_pass() {
                self.give(order)?;
            } else if let Some((command, _)) =
                self.standing_order.clone().filter(|(_, step)| *step == self.step())
            {
                self.command(command, "")?;
            } else if !self.decide()? {
                self.record.save(&self.path)?;
                return self.out.line(format_args!(
                    "Saved. To go on: sandtable play --text --resume {}",
                    self.quoted_path()
                ));
            }
        }
        self.tell()?;
        self.show(true)?;
        self.out.line(format_args!("\n{}", Summary::of(&self.record).verdict()))?;
        self.record.save(&self.path)?;
        self.out.line(format_args!(
            "To see it all again, secrets included: sandtable replay --reasons {}",
            self.quoted_path()
        ))
    }

    fn brief(&mut self) -> Result<(), Failure> {
        self.out.line(briefing::briefing(
            self.record.game().board(),
            self.side,
            &self.record.players()[!self.side],
        ))
    }

    fn tell(&mut self) -> Result<(), Failure> {
        let view = self.record.game().view(self.side);
        let events = self.record.steps()[self.told..].iter().flat_map(|step| &step.events);
        self.told = self.record.steps().len();
        events.filter_map(|event| view.narrate(event)).try_for_each(|line| self.out.line(line))
    }

    fn show(&mut self, rosters: bool) -> Result<(), Failure> {
        self.map = map::draw(self.view());
        let text = format!("\n{}\n{}", self.map, briefing::situation(self.view(), rosters));
        self.out.line(text)
    }

    /// Where the sides take turns card by card, the map is drawn whenever somebody has moved.
    fn show_changes(&mut self) -> Result<(), Failure> {
        let map = map::draw(self.view());
        if map == self.map {
            return Ok(());
        }
        self.map = map;
        let text = format!("\n{}\n{}", self.map, briefing::roster(self.view(), !self.side));
        self.out.line(text)
    }

    /// Talks with the player until an order has been carried out. Says whether to go on.
    fn decide(&mut self) -> Result<bool, Failure> {
        if self.saved < self.record.steps().len() {
            self.save()?;
        }
        self.record.game().view(self.side).menu(&mut self.menu);
        let moment = Some(self.step());
        // Fire that follows movement moves nobody, and a reaction comes in the middle of a move. So
        // the map is drawn only as the other steps begin.
        let firing = self.menu.iter().any(|action| action.key.intent == Intent::Fire);
        let moves_next =
            self.view().units().any(|unit| Some(unit.id) == self.unit() && unit.yet_to_move);
        if self.drawn.is_some() && self.view().board().by_cards {
            self.show_changes()?;
        } else if self.drawn.is_none() || (self.drawn != moment && (!firing || moves_next)) {
            let turn = self.view().standing().turn;
            let listed = self.drawn.as_ref().is_some_and(|drawn| drawn.0 == turn);
            self.show(!listed || self.view().units().count() <= LONG_ROSTER)?;
            self.drawn = moment;
        }
        self.quiet &= self.is_reacting();
        let mut next = Next::List;
        loop {
            match next {
                Next::List => self.list()?,
                Next::Ask => {}
                Next::PlayOn => {
                    self.ordered = self.record.steps().len();
                    return Ok(true);
                }
                Next::Stop => return Ok(false),
            }
            self.out.prompt("> ")?;
            next = match read_line()? {
                Some(line) => self.obey(line.trim())?,
                None => self.out.line("").map(|()| Next::Stop)?,
            };
        }
    }

    fn unit(&self) -> Option<UnitId> {
        self.menu.first().filter(|action| action.key.intent != Intent::Activate)?.key.unit
    }

    fn list(&mut self) -> Result<(), Failure> {
        let view = self.view();
        let turn = match view.standing().turn {
            0 => String::new(),
            card if view.board().turnless => format!("Card {card} of {}. ", view.board().turns),
            turn => format!("Turn {turn} of {}. ", view.board().turns),
        };
        let mut lines = vec![format!("\n{turn}{}", view.prompt())];
        lines.extend(self.unit().and_then(|unit| view.report(unit)));
        lines.extend(
            (1..)
                .zip(self.menu.iter())
                .map(|(number, action)| format!("{number:>3}. {}", view.describe(action))),
        );
        self.out.line(lines.join("\n"))
    }

    fn obey(&mut self, line: &str) -> Result<Next, Failure> {
        let (word, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        if line.is_empty() {
            if self.view().board().by_cards {
                self.record.game().view(self.side).menu(&mut self.menu);
            }
            return Ok(Next::List);
        }
        if line.trim_matches(['-', '.']).chars().all(|c| c.is_ascii_digit()) {
            let number = line.trim_end_matches('.').parse::<usize>().ok();
            return match number.and_then(|number| self.menu.get(number.checked_sub(1)?)) {
                Some(&action) => self.choose(action),
                None => self.refuse(format!("Choose a number from 1 to {}.", self.menu.len())),
            };
        }
        let word = if word == "?" { "help" } else { word };
        if let Ok(command) = names::find("command", word, COMMANDS) {
            return self.command(command, rest);
        }
        let board = self.view().board();
        if let Ok(unit) = board.unit(line) {
            return self.select(unit);
        }
        let is_tag = word.chars().nth(1).is_some_and(|c| c.is_ascii_digit());
        if let (true, Err(unknown)) = (is_tag, board.unit(word)) {
            return self.refuse(unknown.to_string());
        }
        // An order may begin with the unit that it is for.
        let (unit, order) = board.unit(word).map_or((self.unit(), line), |unit| (Some(unit), rest));
        let verb = order.split_whitespace().next().unwrap_or_default();
        let verbs = G::ORDER_WORDS.iter().copied().chain(COMMANDS.map(|(name, _)| name));
        if let Err(unknown) = names::find("order", verb, verbs.map(|verb| (verb, ()))) {
            return self.refuse(format!("{unknown} Or give a number from the list."));
        }
        match unit.map(|unit| self.view().read_order(unit, order)) {
            Some(Ok(order)) => self.give(order),
            Some(Err(why)) => self.refuse(format!("Not understood: {why}")),
            None => match (&self.menu[..], &*verb.to_lowercase()) {
                ([first, ..], "hold" | "pass") if first.key.intent == Intent::Hold => {
                    self.give(first.order)
                }
                ([_, only], "fire") if self.is_reacting() => self.give(only.order),
                _ => self
                    .refuse("Give a number from the list, or begin the order with a unit.".into()),
            },
        }
    }

    fn refuse(&mut self, why: String) -> Result<Next, Failure> {
        self.out.line(why).map(|()| Next::Ask)
    }

    fn give(&mut self, order: G::Order) -> Result<Next, Failure> {
        match self.record.play(order, String::new(), &mut Luck::new(self.record.seed()).dice()) {
            Ok(_) => Ok(Next::PlayOn),
            Err(refusal) => self.refuse(format!("Not allowed: {refusal}.")),
        }
    }

    /// A unit that is picked for a card is only looked at, until it is given an order.
    fn choose(&mut self, action: Action<G::Order>) -> Result<Next, Failure> {
        let mut menu = Menu::new();
        if let (Intent::Activate, Some(unit)) = (action.key.intent, action.key.unit) {
            self.view().menu_for(unit, &mut menu);
        }
        if menu.is_empty() {
            return self.give(action.order);
        }
        self.menu = menu;
        Ok(Next::List)
    }

    fn select(&mut self, unit: UnitId) -> Result<Next, Failure> {
        let mut menu = Menu::new();
        self.view().menu_for(unit, &mut menu);
        let details = briefing::details(self.view(), unit, self.unit());
        self.out.line(details)?;
        if menu.is_empty() {
            return Ok(Next::Ask);
        }
        self.menu = menu;
        Ok(Next::List)
    }

    fn command(&mut self, command: Command, rest: &str) -> Result<Next, Failure> {
        let lasts =
            matches!(command, Command::Done | Command::Auto) && self.view().board().by_cards;
        if lasts && self.view().standing().turn > 0 {
            self.standing_order = Some((command, self.step()));
        }
        match command {
            Command::Help => self
                .out
                .line(format_args!("{HELP}\n\nOr give your own order:\n{}", G::ORDER_HELP))
                .map(|()| Next::Ask),
            Command::Map => self.show(true).map(|()| Next::List),
            Command::Briefing => self.brief().map(|()| Next::Ask),
            Command::Look => self.refuse(
                briefing::ground(self.view(), rest)
                    .unwrap_or_else(|| "Give a point on the table, as `look 20,14`.".into()),
            ),
            Command::Done => self.hold_the_rest(),
            Command::Auto => self.delegate(),
            Command::Save => self.save_as(rest.trim_matches(['"', '\''])),
            Command::Quit => match self.record.save(&self.path) {
                Ok(()) => Ok(Next::Stop),
                Err(error) => self.refuse(format!(
                    "Not saved: {error}. Type `save FILE`, or end the input to leave anyway."
                )),
            },
            Command::Concede => {
                self.record.end_by(Forfeit::new(self.side, "conceded"));
                Ok(Next::PlayOn)
            }
        }
    }
}

/// The next line, or `None` at the end of the input.
fn read_line() -> Result<Option<String>, Failure> {
    let (mut input, mut bytes) = (std::io::stdin().lock(), Vec::new());
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 == LONGEST_LINE
        && !bytes.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    let line =
        String::from_utf8_lossy(&bytes).replace(|c: char| c.is_control() || c == '\u{feff}', " ");
    Ok((!bytes.is_empty()).then_some(line))
}
