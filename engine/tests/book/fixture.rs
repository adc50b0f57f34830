//! A plain book to add rules to, and small fights under it.

use sandtable_engine::book::{BookGame, Order};
use sandtable_engine::{
    Book, Edition, Faults, Game, IntentKind, Menu, Record, RuleSet, Scenario, ScriptedDice,
    SeededDice, Side, Source, UnitId, Wargame,
};

pub const PLAIN: &str = "format = 1
name = 'plain'

[troops.foot]
size = 4
move = 6
range = 12

[troops.horse]
arm = 'horse'
size = 4
move = 12
";

pub const IN_TURN: &str = "
[turn]
sides = 'in-turn'
steps = [{ do = ['move', 'charge', 'fire'] }]
";

/// Every fault of a book's text, or else the book.
pub fn read(text: &str) -> Result<&'static Edition, Faults> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("book.toml"), text).unwrap();
    Book::read(&folder.path().join("book.toml"))
}

/// Each side's units are given as `TYPE X Y`, with commas between them. South faces north.
pub fn battle(book: &str, sides: [&str; 2]) -> BookGame {
    let [south, north] = sides.map(|units| {
        let unit = |unit: &str| match Vec::from_iter(unit.split_whitespace())[..] {
            [kind, x, y] => format!("{{ type = '{kind}', at = [{x}, {y}] }}"),
            _ => panic!("{unit}"),
        };
        Vec::from_iter(units.split(',').map(unit)).join(", ")
    });
    let text = format!(
        "format = 1\nrules = 'book.toml'\nname = 'test'\nturns = 6\ntable = [48, 48]\n\
         [[sides]]\nname = 'South'\nfacing = 'north'\nunits = [{south}]\n\
         [[sides]]\nname = 'North'\nfacing = 'south'\nunits = [{north}]\n\
         [books]\n'book.toml' = {}\n",
        toml::Value::from(book)
    );
    let scenario = Scenario::parse(&Source::new("test", &text));
    scenario.unwrap_or_else(|fault| panic!("{fault}")).game().unwrap()
}

/// A game that is played with given dice, and its story so far.
pub struct Fight(pub Record<BookGame>);

impl Fight {
    /// Under the plain book with these `rules`, at its first order. `faces` are thrown before that.
    pub fn new(rules: &str, sides: [&str; 2], faces: &[u8]) -> Self {
        let start = battle(&format!("{PLAIN}{rules}"), sides);
        let mut record = Record::new(&start, ["a".into(), "b".into()], 1);
        record.play(Order::Begin, String::new(), &mut ScriptedDice::new(faces)).unwrap();
        Self(record)
    }

    /// Gives an order such as `S1 fire N1`, or `pass`, which must use up exactly these dice. A refusal is the error.
    pub fn attempt(&mut self, words: &str, faces: &[u8]) -> Result<(), String> {
        let (game, (tag, rest)) = (self.0.game(), words.split_once(' ').unwrap_or(("", words)));
        let order = match tag {
            "" => Order::Pass,
            _ => game.read_order(game.board().unit(tag).unwrap(), rest)?,
        };
        self.0.game().check(&order).map_err(|why| why.to_string())?;
        let step = self.0.play(order, String::new(), &mut ScriptedDice::new(faces));
        assert_eq!(
            step.unwrap_or_else(|why| panic!("{words}: {why}")).dice.len(),
            faces.len(),
            "{words}"
        );
        self.0.game().validate().unwrap();
        Ok(())
    }

    #[track_caller]
    pub fn order(&mut self, words: &str, faces: &[u8]) -> &mut Self {
        self.attempt(words, faces).unwrap_or_else(|why| panic!("{words}: {why}\n{}", self.log()));
        self
    }

    pub fn strength(&self, tag: &str) -> u8 {
        strength(self.0.game(), self.0.game().board().unit(tag).unwrap())
    }

    #[track_caller]
    pub fn tells(&self, words: &str) {
        assert!(self.log().contains(words), "{words}\n{}", self.log());
    }

    /// Why an order cannot be given.
    pub fn refusal(&mut self, words: &str) -> String {
        self.attempt(words, &[]).unwrap_err()
    }

    pub fn to_act(&self) -> Option<Side> {
        self.0.game().to_act()
    }

    pub fn log(&self) -> String {
        let events = self.0.entries().flat_map(|entry| entry.events());
        Vec::from_iter(events.map(|event| self.0.game().narrate(event))).join("\n")
    }
}

pub fn strength(game: &BookGame, unit: UnitId) -> u8 {
    game.unit(game.board().side_of(unit), unit).map_or(0, |unit| unit.strength)
}

/// The game after South's first attack of a kind, and all that follows before the next decision.
pub fn after_attack(start: &BookGame, kind: IntentKind, seed: u64) -> BookGame {
    let (mut game, mut menu, mut dice) = (start.clone(), Menu::new(), SeededDice::new(seed));
    loop {
        game.menu(&mut menu);
        let is_ours = game.to_act() == Some(Side::First);
        let attack = menu.iter().find(|it| is_ours && it.key.intent.kind() == kind);
        game.step(&attack.unwrap_or(&menu[0]).order, &mut dice, &mut ()).unwrap();
        if attack.is_some() {
            return game;
        }
    }
}
