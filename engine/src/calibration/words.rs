//! The calibration games as the commands need them: loaded, and put into words.

use super::kuhn::card_name;
use super::{Calibration, Event, Order, Position, Snapshot};
use crate::scenario::values::{choice, text};
use crate::scenario::{Audits, Authored, Given, Key, Reading, format};
use crate::{
    Action, Badge, Board, Edition, Error, Game, Gist, Menu, Odds, OddsQuery, RuleSet, Side, Source,
    TableValues, UnitId, keys, names,
};
use std::sync::Arc;

keys! {
    struct File {
        /// The version of this file's format.
        format: Given<f64> = format(),
        /// The rule set.
        rules: Given<()> = choice("rule set", [(EDITION.name, ())]).required(),
        /// Which game it is.
        name: Given<String> = text().required(),
    }
}

impl Order {
    fn word(self) -> String {
        match self {
            Self::Drop { column } => format!("column {column}"),
            other => format!("{other:?}").to_lowercase(),
        }
    }
}

impl Authored for Calibration {
    fn keys(_: &Edition) -> Option<Vec<Key>> {
        None
    }

    fn reading(source: &Source, _: Option<&TableValues>, _: Audits) -> Reading<Self> {
        let players = ["First", "Second"];
        let games = [
            (Position::ConnectFour(Default::default()), "Connect Four", ["Red", "Yellow"], 21),
            (Position::Pig(Default::default()), "Pig, to 100", players, 0),
            (Position::KuhnPoker(Default::default()), "Kuhn poker, one hand", players, 1),
        ];
        let games =
            EDITION.scenarios.iter().zip(games).map(|(&(name, _), game)| (name, (name, game)));
        Reading::of(source, |file: File, _| {
            let (name, (position, title, sides, turns)) =
                file.name.choose("calibration game", games)?;
            Some(Self { board: Arc::new(Board::bare(source, name, title, sides, turns)), position })
        })
    }
}

/// The calibration games.
pub static EDITION: Edition = Edition {
    name: "calibration",
    title: "Calibration games",
    strength: "point",
    size_key: None,
    scenarios: &[
        ("connect-four", "format = 1\nrules = \"calibration\"\nname = \"connect-four\"\n"),
        ("pig", "format = 1\nrules = \"calibration\"\nname = \"pig\"\n"),
        ("kuhn-poker", "format = 1\nrules = \"calibration\"\nname = \"kuhn-poker\"\n"),
    ],
    ..Edition::PLAIN
};

impl RuleSet for Calibration {
    fn load(source: &Source, _: Option<&TableValues>) -> Result<Self, Error> {
        Self::reading(source, None, Audits::None).sound()
    }

    fn tables(&self) -> &TableValues {
        static NONE: TableValues = TableValues::new();
        &NONE
    }

    fn restore(&self, Snapshot(position): Snapshot) -> Result<Self, String> {
        let same = std::mem::discriminant(&position) == std::mem::discriminant(&self.position);
        crate::battlefield::ensure(same, "the state is that of another game")?;
        let game = Self { position, ..self.clone() };
        game.validate().map(|()| game)
    }

    fn state_bytes(&self) -> usize {
        size_of::<Self>()
    }

    fn odds(_: &Edition, _: &OddsQuery) -> Result<Odds, Error> {
        Err(Error::Invalid("nobody fires in the calibration games".into()))
    }

    fn unit_of(_: &Order) -> Option<UnitId> {
        None
    }

    fn prompt(&self) -> String {
        match (&self.position, self.to_act()) {
            (_, None) => String::new(),
            (Position::ConnectFour(game), _) => game.picture(),
            (Position::Pig(game), _) => game.picture(),
            (Position::KuhnPoker(game), Some(side)) => game.picture(side),
        }
    }

    fn describe(&self, action: &Action<Order>) -> String {
        action.order.word()
    }

    fn particulars(&self, _: UnitId, _: Side) -> Option<String> {
        None
    }

    fn narrate(&self, event: &Event) -> String {
        let name = |side: Side| &self.board.sides[side].name;
        match *event {
            Event::Dropped { side, column } => format!("{} plays column {column}.", name(side)),
            Event::Rolled { side, face: 1 } => {
                format!("{} rolls 1, and loses the turn's total.", name(side))
            }
            Event::Rolled { side, face } => format!("{} rolls {face}.", name(side)),
            Event::Banked { side, total } => format!("{} holds, and has {total}.", name(side)),
            Event::Dealt { side, card } => format!("{} is dealt {}.", name(side), card_name(card)),
            Event::Said { side, order } => format!("{} {}s.", name(side), order.word()),
            Event::Showed { cards } => {
                let [first, second] = Side::BOTH.map(|side| (name(side), card_name(cards[side])));
                format!("{} shows {}, and {} {}.", first.0, first.1, second.0, second.1)
            }
        }
    }

    fn badge(&self, _: UnitId, _: Side) -> Option<Badge> {
        None
    }

    fn gist(&self, _: &Event) -> Gist {
        Gist::default()
    }

    fn read_order(&self, _: UnitId, text: &str) -> Result<Order, String> {
        let mut menu = Menu::new();
        self.menu(&mut menu);
        let orders = menu.iter().map(|action| (action.order.word(), action.order));
        names::find("move", text, orders).map_err(|error| error.to_string())
    }
}
