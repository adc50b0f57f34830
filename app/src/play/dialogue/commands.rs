//! What a typed line does: a command, a number from the list, a unit to look at, or an order.

use super::{Dialogue, Next};
use crate::failure::Failure;
use crate::play::briefing;
use crate::play::input::numbered;
use sandtable_engine::{Action, Intent, MENU_CAP, Menu, RuleSet, UnitId, names};
use sandtable_session::{Act, Adviser, CORRECTION_HELP, Due, Reaction, Rest, is_reaction};

const HELP: &str = "\
NUMBER                                        give that order from the list
UNIT                                          look at a unit and measure to it; take one of yours first
look X,Y                                      see what ground is there, and which enemies can see it
done                                          every unit left in this step holds; at a mover, until your turn
auto                                          a doctrine gives your orders for the rest of this step
react [UNIT] ask|hold|fire|good-odds          a standing order for fire at a moving enemy
hint                                          the commander's order and plan, and your winning chances
undo                                          take back your last order
map                                           show the table and the units again
briefing                                      show the briefing again, with the events and the ways to win
sheet [FILE]                                  write a set-up map and a play sheet, to print
save [FILE]                                   the game is saved after every decision; FILE moves the save
quit                                          stop; go on later with --resume
concede                                       give up the battle";

const PLACES: &str =
    "A point may also be a square or a landmark: `move F4`, `move 6 toward the ford`.";
const DICE: &str = "\
For a throw, type the faces (`4 2 6`), the result (`7 hits`), a card (`QH`), `roll` or `roll all`.
Throws that are asked together may be given in one line, in order: `4 2, black red`.";

#[derive(Clone, Copy)]
enum Command {
    Help,
    Map,
    Briefing,
    Look,
    Finish(Rest),
    React,
    Hint,
    Undo,
    Sheet,
    Save,
    Quit,
    Concede,
}

const ALL: [(&str, Command); 13] = [
    ("help", Command::Help),
    ("map", Command::Map),
    ("briefing", Command::Briefing),
    ("look", Command::Look),
    ("done", Command::Finish(Rest::Hold)),
    ("auto", Command::Finish(Rest::Auto)),
    ("react", Command::React),
    ("hint", Command::Hint),
    ("undo", Command::Undo),
    ("sheet", Command::Sheet),
    ("save", Command::Save),
    ("quit", Command::Quit),
    ("concede", Command::Concede),
];

impl<G: RuleSet> Dialogue<'_, G> {
    pub(super) fn obey(&mut self, line: &str) -> Result<Next, Failure> {
        let (word, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        if let Ok(command) = names::find("command", if word == "?" { "help" } else { word }, ALL) {
            return self.command(command, rest);
        }
        if self.session.table().due() == Due::Throw {
            return if line.is_empty() { Ok(Next::List) } else { self.say(line) };
        }
        if line.is_empty() {
            if self.view().board().by_cards {
                self.session.table().view(self.side).menu(&mut self.menu);
            }
            return Ok(Next::List);
        }
        if let Some(chosen) = numbered(&self.menu, line) {
            return match chosen {
                Ok(action) => self.choose(action),
                Err(why) => self.refuse(why),
            };
        }
        if let Ok(unit) = self.view().board().unit(line) {
            let details = briefing::details(self.view(), unit, self.unit());
            self.out.line(details)?;
            return Ok(if self.select(unit) { Next::List } else { Next::Ask });
        }
        match &self.menu[..] {
            &[_, only]
                if word.eq_ignore_ascii_case("fire") && is_reaction(self.view(), &self.menu) =>
            {
                self.choose(only)
            }
            _ => self.say(line),
        }
    }

    /// A unit that is picked for a card is only looked at, until it is given an order.
    fn choose(&mut self, action: Action<G::Order>) -> Result<Next, Failure> {
        if action.key.intent == Intent::Activate
            && action.key.unit.is_some_and(|unit| self.select(unit))
        {
            return Ok(Next::List);
        }
        self.act(Act::Order { order: action.order, overrule: false })
    }

    /// Lists a unit's orders from now on, if it has any.
    fn select(&mut self, unit: UnitId) -> bool {
        let mut menu = Menu::new();
        self.session.table().view(self.side).menu_for(unit, &mut menu);
        let has_orders = !menu.is_empty();
        if has_orders {
            self.menu = menu;
        }
        has_orders
    }

    fn command(&mut self, command: Command, rest: &str) -> Result<Next, Failure> {
        let act = match command {
            Command::Help => return self.help(),
            Command::Map => {
                return self.show(true).and_then(|()| self.tell_standing()).map(|()| Next::List);
            }
            Command::Briefing => return self.brief().map(|()| Next::Ask),
            Command::Look => {
                let point = self
                    .session
                    .table()
                    .place_named(rest)
                    .and_then(|at| briefing::ground(self.view(), at));
                return self.refuse(
                    point.unwrap_or("Give a point on the table, or a square such as F4.".into()),
                );
            }
            Command::Hint => return self.hint(),
            Command::Sheet => return self.write_sheet(rest),
            Command::Save => return self.save_as(rest),
            Command::Quit => {
                return match self.keep()? {
                    Ok(()) => Ok(Next::Stop),
                    Err(error) => self.refuse(format!(
                        "Not saved: {error}. Type `save FILE`, or end the input to leave anyway."
                    )),
                };
            }
            Command::Finish(Rest::Hold) => return self.say("done"),
            Command::Finish(how) => Act::Finish { how },
            Command::React => match self.reaction(rest) {
                Ok(act) => act,
                Err(why) => return self.refuse(why),
            },
            Command::Undo => Act::Undo,
            Command::Concede => Act::Concede,
        };
        self.act(act)
    }

    fn help(&mut self) -> Result<Next, Failure> {
        self.out.line(format_args!(
            "{HELP}\n\nOr give your own order:\n{}\n{PLACES}",
            self.session.table().record().start().order_help()
        ))?;
        if self.session.table().settings().real_table {
            self.out.line(format_args!("\nYour table is the truth:\n{CORRECTION_HELP}\n{DICE}"))?;
        }
        Ok(Next::Ask)
    }

    fn reaction(&self, words: &str) -> Result<Act<G::Order>, String> {
        let (unit, order) =
            words.rsplit_once(' ').map_or((None, words), |(unit, order)| (Some(unit), order));
        let reaction = names::find("standing order", order, Reaction::NAMES)
            .map_err(|error| error.to_string())?;
        let unit = unit
            .map(|unit| self.view().board().unit(unit))
            .transpose()
            .map_err(|error| error.to_string())?;
        Ok(Act::React { unit, reaction })
    }

    fn hint(&mut self) -> Result<Next, Failure> {
        if self.menu.is_empty() {
            return self.refuse("The dice come first.".into());
        }
        let (view, unit) = (self.session.table().view(self.side), self.unit());
        let adviser = self.adviser.get_or_insert_with(|| {
            Adviser::new(self.session.table().record().start(), sandtable_lobby::WATCH)
        });
        let told = adviser.hints(view, unit);
        let mut text = format!(
            "{}\nWinning chances, as the network puts them between equal players:",
            told.plan.in_words(view.board()),
        );
        // An order that is not on the list joins it, so that it has a number.
        let new = told.hints.iter().map(|hint| hint.action);
        let new =
            Vec::from_iter(new.filter(|new| self.menu.iter().all(|it| it.order != new.order)));
        let listed = std::mem::take(&mut self.menu);
        let actions = listed.iter().take(MENU_CAP - new.len()).chain(&new);
        actions.for_each(|action| self.menu.offer(action.key, action.order));
        for (rank, hint) in told.hints.iter().enumerate() {
            let Some(place) = self.menu.iter().position(|it| it.order == hint.action.order) else {
                continue;
            };
            let (chance, order) = (100.0 * hint.chance, view.describe(&hint.action));
            text += &format!("\n{:>3}. {chance:.0}%: {order}", place + 1);
            text.extend(
                (rank == 0).then(|| format!("\n     The commander's choice: {}.", told.reason)),
            );
        }
        self.refuse(text)
    }
}
