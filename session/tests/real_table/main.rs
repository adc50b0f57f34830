//! A game at a real table, played through a session as a page would play it.

mod checklist;
mod departures;
mod dice;
mod entries;
mod miniatures;
mod sheet;
mod story;

use sandtable_engine::geometry::Places;
use sandtable_engine::{Record, RecordFile, Rng, RuleSet, Scenario, Side};
use sandtable_session::{
    Act, Ask, Due, HUMAN, Kind, Opening, Rest, Secrets, Session, Settings, Setup, Table, Thrower,
};

/// A person on the first side, against a doctrine.
struct Sitting<G: RuleSet> {
    session: Session<G>,
}

impl<G: RuleSet> Sitting<G> {
    fn begin(scenario: &str, seed: u64, dice: Thrower) -> Self {
        let setup = Setup {
            scenario: Scenario::load(scenario).unwrap(),
            players: [HUMAN, "doctrine"].map(String::from),
            plans: [None, None],
            seed,
            settings: Settings { real_table: true, dice, ..Settings::default() },
            secrets: Secrets::default(),
        };
        Self::at(Table::begin(&setup).unwrap())
    }

    fn at(table: Table<G>) -> Self {
        let opening = Opening { name: 0, read_only: false, places: Places::Squares };
        let mut sitting = Self { session: Session::new(table, opening) };
        sitting.play_on();
        sitting
    }

    /// Closes the game, and opens its save.
    fn restart(&mut self) {
        let file = tempfile::NamedTempFile::new().unwrap();
        sandtable_engine::files::write(file.path(), self.session.save().as_bytes()).unwrap();
        *self = Self::at(
            Table::resume(RecordFile::open(file.path()).unwrap().record().unwrap()).unwrap(),
        );
    }

    fn table(&self) -> &Table<G> {
        self.session.table()
    }

    fn record(&self) -> &Record<G> {
        self.table().record()
    }

    fn play_on(&mut self) {
        while let Some(question) = self.session.play_on() {
            let spec = self.table().agent(question.side).unwrap();
            let reply = question.put_to(&mut *spec.agent(self.record().start(), question.side));
            self.session.reply(&question, reply);
        }
    }

    /// Gives the remark, or the objection.
    fn act(&mut self, act: Act<G::Order>) -> Result<String, String> {
        let remark = self.session.act(act).map_err(|objection| objection.text)?;
        self.play_on();
        Ok(remark.unwrap_or_default())
    }

    fn say(&mut self, text: &str) -> Result<String, String> {
        self.act(Act::Say { text: text.into(), unit: None })
    }

    /// Types each line of a script.
    #[track_caller]
    fn types(&mut self, script: &str) {
        for line in script.lines() {
            self.say(line).unwrap_or_else(|why| panic!("`{line}`: {why}"));
        }
    }

    /// Leaves orders to a doctrine and dice to the computer, until the throws that are asked fit.
    fn play_to(&mut self, fits: impl Fn(&[&Ask]) -> bool) -> bool {
        loop {
            match self.table().asked() {
                Some(asked) if fits(&Vec::from_iter(asked.all())) => return true,
                Some(_) => self.types("roll"),
                None if self.table().due() == Due::Over => return false,
                None => drop(self.act(Act::Finish { how: Rest::Auto }).unwrap()),
            }
        }
    }

    /// The first game of a scenario that comes to such throws, as it waits for them.
    fn reaching(scenario: &str, fits: impl Fn(&[&Ask]) -> bool) -> Self {
        let mut games = (0..20).map(|seed| Self::begin(scenario, seed, Thrower::All));
        games
            .find_map(|mut game| game.play_to(&fits).then_some(game))
            .expect("no game comes to that")
    }

    /// The texts of the items that are still to do.
    fn to_do(&self) -> Vec<String> {
        let items = self.table().checklist().into_iter();
        items.filter(|item| !item.done).map(|item| item.text).collect()
    }

    /// Throws all that is asked, and types it in one line. Of a rare line that runs past the end of a
    /// step, only the first throw is given. Says how many lines that took.
    fn throws(&mut self, rng: &mut Rng) -> usize {
        let asked = self.table().asked().unwrap();
        let mut answers = Vec::from_iter(asked.all().map(|ask| fall(ask, rng)));
        // There is a card for each hit.
        if let Some(cards) = asked.all().position(|ask| ask.dice == 0) {
            let hits = Vec::from_iter(asked.all().zip(&answers).take(cards).map(|(ask, faces)| {
                let needs = ask.text.split("hitting on ").nth(1).map_or(0, number);
                faces.split(' ').filter(|face| number(face) <= needs).count()
            }));
            answers[cards] = Vec::from_iter((0..hits.iter().sum()).map(|_| fate(rng))).join(" ");
        }
        if self.say(&answers.join(", ")).is_ok() {
            return 1;
        }
        answers.truncate(1);
        if self.say(&answers[0]).is_err() {
            self.types("roll");
        }
        2
    }
}

fn number(words: &str) -> u8 {
    words.split(' ').next().unwrap().parse().unwrap()
}

fn fate(rng: &mut Rng) -> &'static str {
    if rng.below(4) == 0 { "killed" } else { "wounded" }
}

/// How one throw falls, as it is typed.
fn fall(ask: &Ask, rng: &mut Rng) -> String {
    let own = if ask.text.contains("first black") { "black" } else { "red" };
    let mut words = Vec::new();
    while words.len() < ask.dice.into()
        || ask.text.contains("up to the first") && words.last().unwrap() != own
    {
        words.push(match ask.kind {
            Kind::Actions => ["red", "black"][rng.below(2)].to_owned(),
            Kind::Casualties => fate(rng).to_owned(),
            _ if ask.sides == 100 => format!("{} {}", rng.below(10), rng.below(10)),
            _ => (1 + rng.below(ask.sides.into())).to_string(),
        });
    }
    words.join(" ")
}

const PLAYER: Side = Side::First;
