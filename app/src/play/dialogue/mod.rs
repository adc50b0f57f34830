//! The dialogue of a game in the terminal. All that it shows comes through the player's view.

mod clock;
mod commands;
mod saving;

use super::{briefing, map};
use crate::battle::{Summary, headline};
use crate::failure::Failure;
use crate::output::Output;
use sandtable_agents::Agent;
use sandtable_engine::geometry::Places;
use sandtable_engine::{Intent, Menu, RuleSet, Side, UnitId, View};
use sandtable_lobby::SaveFile;
use sandtable_session::{
    Act, Adviser, Ask, Chronicle, Due, Item, Objection, Opening, Session, Table, TableAct, Viewer,
};

/// More units than this are listed only once a turn, unless the player asks.
const LONG_ROSTER: usize = 24;

/// What to do once a line has been dealt with.
enum Next {
    Ask,
    List,
    PlayOn,
    Stop,
}

pub(super) struct Dialogue<'a, G: RuleSet> {
    session: Session<G>,
    side: Side,
    opponent: Box<dyn Agent<G>>,
    adviser: Option<Adviser<G>>,
    file: SaveFile,
    out: &'a mut Output,
    menu: Menu<G::Order>,
    chronicle: Chronicle<G>,
    /// How many of its beats have been told.
    told: usize,
    /// The player has done something since the last save.
    unsaved: bool,
    /// The turn and prompt for which the map was last drawn.
    drawn: Option<(u16, String)>,
    /// The map as it was then.
    map: String,
    /// The turn on which the weather and the ways to win were last told, and what was said.
    standing: (u16, Vec<String>),
}

impl<'a, G: RuleSet> Dialogue<'a, G> {
    /// Plays until the game ends or the player stops, and tells every length in their measure.
    pub(super) fn play(
        table: Table<G>,
        file: SaveFile,
        out: &'a mut Output,
    ) -> Result<(), Failure> {
        let places = if table.settings().real_table { Places::Both } else { Places::Numbers };
        let session = Session::new(table, Opening { name: 0, read_only: false, places });
        session.scale().apply(|| Self::new(session, file, out)?.run())
    }

    fn new(session: Session<G>, file: SaveFile, out: &'a mut Output) -> Result<Self, Failure> {
        let table = session.table();
        let side = Side::BOTH.into_iter().find(|&side| table.is_human(side)).unwrap_or(Side::First);
        let record = table.record();
        let opponent = table.agent(!side).map_err(|error| Failure::BadInput(error.to_string()))?;

        let chronicle = Chronicle::new(table, Viewer::Side(side));
        // On resuming, the player is reminded of what has happened since their last order.
        let own = chronicle.beats().iter().rposition(|beat| beat.by == Some(side as u8));
        Ok(Self {
            opponent: opponent.agent(record.start(), !side),
            adviser: None,
            told: own.unwrap_or(0),
            session,
            side,
            file,
            out,
            menu: Menu::new(),
            chronicle,
            unsaved: false,
            drawn: None,
            map: String::new(),
            standing: Default::default(),
        })
    }

    fn view(&self) -> View<'_, G> {
        self.session.table().shown().view(self.side)
    }

    fn run(mut self) -> Result<(), Failure> {
        self.brief()?;
        self.out.line(format_args!(
 "The game is saved as you go. However you stop, go on with: sandtable play --text --resume {}\nType `help` for all you can do.\n", self.quoted_path()
        ))?;
        if self.told > 0 {
            self.out.line("Since your last order:")?;
        }
        loop {
            let question = self.session.play_on();
            self.tell()?;
            match question {
                Some(question) => {
                    self.save_now_and_then()?;
                    self.session.reply(&question, question.put_to(&mut *self.opponent));
                }
                None if self.session.table().due() == Due::Over => break,
                None if self.converse()? => self.unsaved = true,
                _ => {
                    return self.leave("Saved. To go on: sandtable play --text --resume");
                }
            }
        }
        self.instruct()?;
        self.show(true)?;
        self.tell_standing()?;
        self.tell_plans()?;
        self.out
            .line(format_args!("\n{}", Summary::of(self.session.table().record()).verdict()))?;
        self.leave("To see it all again, secrets included: sandtable replay")
    }

    fn brief(&mut self) -> Result<(), Failure> {
        let text = briefing::briefing(
            self.view().board(),
            self.side,
            self.session.table().player(!self.side),
        );
        self.out
            .line(briefing::story(&self.view().board().title, &self.session.table().briefing()))?;
        self.out.line(text)?;
        briefing::events(self.view()).iter().try_for_each(|line| self.out.line(line))?;
        self.tell_standing()?;
        if self.session.table().settings().real_table {
            self.out.line("Type `sheet` for a set-up map and a play sheet to print. Carry out the lines marked >> before you go on.")?;
        }
        Ok(())
    }

    fn tell_standing(&mut self) -> Result<(), Failure> {
        self.standing = (self.view().standing().turn, briefing::standing(self.view()));
        self.standing.1.iter().try_for_each(|line| self.out.line(line))
    }

    /// Tells what has happened since it was last called.
    fn tell(&mut self) -> Result<(), Failure> {
        if let Some(new) = self.chronicle.revise(self.session.table()) {
            new.iter().try_for_each(|line| self.out.line(line))?;
            self.told = self.chronicle.beats().len();
        }
        self.chronicle.follow(self.session.table());
        let real = self.session.table().settings().real_table;
        // The checklist will say all that such a line does.
        let listed = Vec::from_iter(self.to_do().filter_map(|item| item.unit));
        let lines = self.chronicle.beats().iter().skip(self.told).flat_map(|beat| &beat.lines);
        lines
            .filter(|line| real || !line.minor)
            .filter(|line| line.mover().is_none_or(|unit| !listed.contains(&unit)))
            .map(|line| if line.is_news() { headline(&line.text) } else { line.text.clone() })
            .try_for_each(|line| self.out.line(line))?;
        self.told = self.chronicle.beats().len();
        Ok(())
    }

    fn to_do(&self) -> impl Iterator<Item = Item> + use<G> {
        self.session.table().checklist().into_iter().filter(|item| !item.done)
    }

    /// Tells what to do with the miniatures.
    fn instruct(&mut self) -> Result<(), Failure> {
        self.to_do().try_for_each(|item| self.out.line(format_args!(">> {}", item.text)))
    }

    /// The enemy's plans, once the game is over, with a map of the first.
    fn tell_plans(&mut self) -> Result<(), Failure> {
        let (start, measure) =
            (self.session.table().record().start(), self.session.table().settings().measure);
        for (number, plan) in self.session.table().plans().0.iter().enumerate() {
            self.out.line(format_args!("\n{}", plan.in_words(start.board())))?;
            if number == 0 {
                self.out.line(map::draw_plan(start.board(), plan, measure))?;
            }
        }
        Ok(())
    }

    fn draw_map(&self) -> String {
        map::draw(self.session.table().shown(), self.side, self.session.table().settings().measure)
    }

    fn show(&mut self, rosters: bool) -> Result<(), Failure> {
        self.map = self.draw_map();
        self.out.line(format_args!("\n{}", self.map))?;
        let text = briefing::situation(self.view(), rosters);
        self.out.line(text)
    }

    /// Fire that follows movement moves nobody, and a reaction comes in the middle of a move. So the
    /// map is drawn only as the other steps begin or, with cards, whenever somebody has moved.
    fn show_when_due(&mut self) -> Result<(), Failure> {
        let view = self.view();
        let moment = Some((view.standing().turn, view.prompt()));
        let firing = self.menu.iter().any(|action| action.key.intent == Intent::Fire);
        let moves_next = view.units().any(|unit| Some(unit.id) == self.unit() && unit.yet_to_move);
        if self.drawn.is_some() && self.session.table().settings().real_table {
            // The player has the table itself to look at.
        } else if self.drawn.is_some() && view.board().by_cards {
            let (map, roster) = (self.draw_map(), briefing::roster(view, !self.side));
            if map != std::mem::replace(&mut self.map, map.clone()) {
                self.out.line(format_args!("\n{map}"))?;
                self.out.line(roster)?;
            }
        } else if self.drawn.is_none() || (self.drawn != moment && (!firing || moves_next)) {
            let listed = self.drawn.as_ref().is_some_and(|drawn| drawn.0 == view.standing().turn);
            self.show(!listed || view.units().count() <= LONG_ROSTER)?;
            self.drawn = moment;
        }
        Ok(())
    }

    /// Talks with the player until something has been done. Says whether to go on.
    fn converse(&mut self) -> Result<bool, Failure> {
        self.save()?;
        self.instruct()?;
        self.menu.clear();
        if self.session.table().due() != Due::Throw {
            self.session.table().view(self.side).menu(&mut self.menu);
            self.show_when_due()?;
            let (turn, standing) = (self.view().standing().turn, briefing::standing(self.view()));
            if turn != self.standing.0 && standing != self.standing.1 {
                self.tell_standing()?;
            }
        }
        let mut next = Next::List;
        loop {
            match next {
                Next::List => self.list()?,
                Next::Ask => {}
                Next::PlayOn => return Ok(true),
                Next::Stop => return Ok(false),
            }
            next = self.hear()?;
        }
    }

    fn unit(&self) -> Option<UnitId> {
        self.menu.first().filter(|action| action.key.intent != Intent::Activate)?.key.unit
    }

    fn list(&mut self) -> Result<(), Failure> {
        if let Some(asked) = self.session.table().asked() {
            let request = |ask: &Ask| {
                let faces = ask.results.iter();
                let faces =
                    faces.filter_map(|it| Some(format!(" {}: {}.", it.on.as_ref()?, it.name)));
                format!("{}{}", ask.text, String::from_iter(faces))
            };
            let requests = Vec::from_iter(asked.all().map(request)).join("\n  then: ");
            return self.out.line(format_args!("{requests}\n  [{}; or `roll`]", asked.example));
        }
        let view = self.view();
        let turn = match view.standing().turn {
            0 => String::new(),
            card if view.board().turnless => format!("Card {card} of {}. ", view.board().turns),
            turn => format!("Turn {turn} of {}. ", view.board().turns),
        };
        let mut lines = vec![format!("\n{turn}{}", view.prompt())];
        lines.extend(self.unit().and_then(|unit| view.report(unit)));
        let actions = (1..).zip(self.menu.iter());
        lines.extend(
            actions.map(|(number, action)| format!("{number:>3}. {}", view.describe(action))),
        );
        self.out.line(lines.join("\n"))
    }

    fn say(&mut self, line: &str) -> Result<Next, Failure> {
        self.act(Act::Say { text: line.into(), unit: self.unit() })
    }

    fn act(&mut self, act: Act<G::Order>) -> Result<Next, Failure> {
        let undoes = matches!(act, Act::Undo);
        // What was marked for the player has been done by the time that they type something.
        let items = Vec::from_iter(self.to_do().map(|item| item.text));
        if !items.is_empty() {
            let _ = self.session.act(Act::AtTable(TableAct::Tick { items }));
        }
        match self.session.act(act) {
            Ok(remark) => {
                let mut lines = undoes.then(|| "Taken back.".into()).into_iter().chain(remark);
                lines.try_for_each(|line| self.out.line(line)).map(|()| Next::PlayOn)
            }
            Err(Objection { text, can_overrule: true, .. }) => {
                self.refuse(text + " If your table says otherwise, end the order with `anyway`.")
            }
            Err(objection) => self.refuse(objection.text),
        }
    }

    fn refuse(&mut self, why: String) -> Result<Next, Failure> {
        self.out.line(why).map(|()| Next::Ask)
    }
}
