//! A small battle to give typed orders to.
//!
//! The table is 48 by 48. The British (`B1`, `B2`) face north and the Warriors (`W1`) south. Twenty
//! figures in close order cover 7.5 by 1.5, in open order 14.25 by 1.5, and in a mass 3.75 by 3.
//!
//! A unit is written `TYPE [X,Y] [FORMATION] [FLAG] [KEY=VALUE]`, and an order `B1 fire W1`. An
//! `extra` is a line of TOML, an option that is on, `off HOUSE_RULE`, a hiding `place X,Y`, or
//! terrain written `KIND X,Y X,Y`.

use sandtable_engine::sword::OwnEvent;
use sandtable_engine::sword::OwnOrder;
use sandtable_engine::sword::{Event, Fate, Figure, Order, Sword, Test};
use sandtable_engine::{
    Card, Deck, Dice, Error, Game, Menu, Refusal, RuleSet, Ruling, Scenario, Side, Source, Throw,
    UnitId,
};
use serde_json::{Value, json};
use std::collections::{BTreeMap, VecDeque};

pub const BRITISH: Side = Side::First;
pub const WARRIORS: Side = Side::Second;
/// Twenty figures each, with 9.75 between them.
pub const LINE: &str = "british 24,10";
pub const IMPI: &str = "zulu 24,22";
/// Units that take no part.
pub const FAR_BRITISH: &str = "british 1,1 figures=2";
pub const FAR_WARRIORS: &str = "zulu 46,46 figures=2";
/// With turns, and without.
pub const BOTH_SYSTEMS: [&str; 2] = ["", "turnless"];

// What throws are for.
pub const ACTION: &str = "who acts";
pub const CASUALTY: &str = "a casualty";
pub const MOVEMENT: &str = "movement";
pub const FIRE: &str = "fire";
pub const MELEE: &str = "close combat";

/// Dice that are scripted by purpose. Otherwise movement dice show 3, fire misses, every throw for
/// a number or less succeeds, the British throw 6 in close combat and their enemy 3 or 4, casualty
/// cards are low and black, and the card to act is for the side whose order is wanted.
#[derive(Clone, Default)]
struct Luck {
    scripts: BTreeMap<String, VecDeque<u8>>,
    black_next: bool,
}

impl Luck {
    fn scripted(&mut self, throw: Throw) -> Option<u8> {
        self.scripts.get_mut(&throw.purpose.to_string())?.pop_front()
    }
}

impl Dice for Luck {
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw> {
        let usual = match &*throw.purpose.to_string() {
            MOVEMENT => 3,
            FIRE => 19,
            MELEE if throw.side == BRITISH => 6,
            MELEE => 3 + throw.count as u8 % 2,
            _ => 1,
        };
        faces.fill_with(|| self.scripted(throw).unwrap_or(usual));
        if faces.iter().all(|&face| face <= throw.sides) { Ok(()) } else { Err(throw) }
    }

    fn draw(&mut self, throw: Throw, deck: &Deck) -> Result<Card, Throw> {
        let left = |face| Card::from_face(face).filter(|&card| deck.copies(card) > 0);
        if let Some(face) = self.scripted(throw) {
            return left(face).ok_or(throw);
        }
        let acts = throw.purpose.to_string() == ACTION;
        let ace = if acts && !self.black_next { 1 } else { 27 };
        // If this card is discarded, the next is for the other side.
        self.black_next ^= acts;
        let low = (1..10).rev().flat_map(|rank| [ace + rank, ace + 13 + rank]);
        low.chain(1..=53).find_map(left).ok_or(throw)
    }
}

fn unit(text: &str) -> String {
    let mut words = text.split_whitespace();
    let mut keys = vec![format!("type = '{}'", words.next().unwrap())];
    keys.extend(words.map(|word| match word.split_once('=') {
        Some((key, value)) if value.starts_with(char::is_alphabetic) => {
            format!("{key} = '{value}'")
        }
        Some((key, value)) => format!("{key} = {value}"),
        None if word.contains(',') => format!("at = [{word}]"),
        None if ["close", "open", "square", "column", "mass"].contains(&word) => {
            format!("formation = '{word}'")
        }
        None => format!("{word} = true"),
    }));
    format!("  {{ {} }},\n", keys.join(", "))
}

/// The scenario file, with each unit on a line of its own.
pub fn text(extra: &[&str], british: &[&str], warriors: &[&str]) -> String {
    let mut text = "format = 1\nrules = 'sword'\nname = 't'\n".to_owned();
    let given = |line: &&str| extra.iter().any(|e| e.split(' ').next() == line.split(' ').next());
    let defaults = ["turns = 60", "table = [48, 48]"].into_iter().filter(|line| !given(line));
    let (mut terrain, mut places) = (String::new(), String::new());
    for (number, line) in defaults.chain(extra.iter().copied()).enumerate() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            [option] => text += &format!("options.{option} = true\n"),
            ["off", rule] => text += &format!("options.house_rules.{rule} = false\n"),
            ["place", at] => {
                let keys = format!("name = 'p{number}', side = 'Warriors', kind = 'ambush'");
                places += &format!("  {{ {keys}, at = [{at}] }},\n");
            }
            [kind, a, b] if a != "=" => {
                let shape = match kind {
                    "river" => "width = 8, line",
                    "road" => "width = 3, line",
                    "wall" | "palisade" | "gate" => "line",
                    _ => "rectangle",
                };
                terrain += &format!("  {{ kind = '{kind}', {shape} = [[{a}], [{b}]] }},\n");
            }
            _ => text += &format!("{line}\n"),
        }
    }
    if !places.is_empty() {
        text += &format!("hiding_places = [\n{places}]\n");
    }
    text += &format!("terrain = [\n{terrain}]\n");
    for (name, facing, units) in [("British", "north", british), ("Warriors", "south", warriors)] {
        let units: String = units.iter().map(|text| unit(text)).collect();
        text += &format!("[[sides]]\nname = '{name}'\nfacing = '{facing}'\nunits = [\n{units}]\n");
    }
    text
}

pub fn load(text: &str) -> Result<Sword, Error> {
    Scenario::parse(&Source::new("test", text))?.game()
}

fn side_of(order: &str) -> Side {
    if order.starts_with('B') { BRITISH } else { WARRIORS }
}

fn merge(into: &mut Value, from: Value) {
    match from {
        Value::Object(keys) => keys.into_iter().for_each(|(key, new)| merge(&mut into[key], new)),
        new => *into = new,
    }
}

/// The D20 of a volley, its pistols, the target's class, and the number that hits.
pub type Volley = (u8, u8, u8, u8);

/// Every method that plays does so on a copy, and returns it.
#[derive(Clone)]
pub struct Battle {
    pub game: Sword,
    /// What the latest call brought about.
    pub events: Vec<Event>,
    luck: Luck,
    turnless: bool,
}

impl Battle {
    /// A bare table, before the first card.
    #[track_caller]
    pub fn new(british: &[&str], warriors: &[&str]) -> Self {
        Self::with(&[], british, warriors)
    }

    #[track_caller]
    pub fn with(extra: &[&str], british: &[&str], warriors: &[&str]) -> Self {
        Self::of(&text(extra, british, warriors))
    }

    #[track_caller]
    pub fn of(text: &str) -> Self {
        let (game, turnless) = (load(text).unwrap(), text.contains("turnless"));
        Self { game, events: Vec::new(), luck: Luck::default(), turnless }
    }

    /// The same battle with a house rule on, and with it off.
    #[track_caller]
    pub fn on_and_off(rule: &str, extra: &[&str], ours: &[&str], theirs: &[&str]) -> [Self; 2] {
        let text = text(extra, ours, theirs);
        [text.clone(), format!("{text}[options.house_rules]\n{rule} = false\n")]
            .map(|text| Self::of(&text))
    }

    /// Scripts the next dice for a purpose.
    pub fn dice(&self, purpose: &str, faces: &[u8]) -> Self {
        let mut next = self.clone();
        next.luck.scripts.entry(purpose.into()).or_default().extend(faces);
        next
    }

    /// Scripts the next cards for a purpose, such as `QH 3S joker`.
    pub fn cards(&self, purpose: &str, cards: &str) -> Self {
        let faces = cards.split_whitespace().map(|card| Card::parse(card).unwrap().face());
        self.dice(purpose, &faces.collect::<Vec<_>>())
    }

    /// Scripts a hit for each of these casualty cards.
    pub fn hits(&self, cards: &str) -> Self {
        self.dice(FIRE, &vec![1; cards.split_whitespace().count()]).cards(CASUALTY, cards)
    }

    /// Restores the game with some fields of a body changed.
    #[track_caller]
    pub fn set(&self, tag: &str, fields: Value) -> Self {
        let mut state = self.state();
        merge(&mut state["units"][usize::from(self.id(tag).0)], fields);
        let game = self.game.restore(serde_json::from_value(state).unwrap()).unwrap();
        Self { game, ..self.clone() }
    }

    /// Makes wounded of some `rankers`, `leaders` or `keys`.
    #[track_caller]
    pub fn wound(&self, tag: &str, kind: &str, count: u64) -> Self {
        let fit = self.body(tag)["strength"][kind].as_u64().unwrap() - count;
        self.set(tag, json!({ "strength": { kind: fit }, "wounded": { kind: count } }))
    }

    #[track_caller]
    pub fn step(&mut self, order: Order, next: Side) {
        self.luck.black_next = next == WARRIORS;
        let stepped = self.game.step(&order, &mut self.luck, &mut self.events);
        assert_eq!(stepped, Ok(()), "{order:?} after {:?}", self.events);
        assert_eq!(self.game.validate(), Ok(()));
    }

    /// Heeds a ruling, or says why not.
    pub fn ruled(&self, ruling: Ruling) -> Result<Self, String> {
        let mut next = self.clone();
        let heeded = next.game.rule(&ruling, &mut next.luck, &mut next.events);
        heeded.map(|()| next).map_err(|error| error.to_string())
    }

    /// Reads an order, if it is its side's decision. `B kill` and `B wound` answer a diamond.
    pub fn read(&self, text: &str) -> Option<Order> {
        let (tag, words) = text.split_once(' ').unwrap();
        let view = self.game.view(side_of(tag));
        match words {
            _ if !view.is_to_act() => None,
            "kill" | "wound" => Some(Order::Own(OwnOrder::Casualty { kill: words == "kill" })),
            _ if view.standing().turn == 0 => view.read_order(self.id(tag), words).ok(),
            _ => Some(view.read_order(self.id(tag), words).unwrap()),
        }
    }

    pub fn menu(&self) -> Menu<Order> {
        let mut menu = Menu::new();
        self.game.menu(&mut menu);
        menu
    }

    /// The turn, or the number of the card, until the game is over.
    pub fn turn(&self) -> Option<u16> {
        self.game.to_act().map(|side| self.game.view(side).standing().turn.max(1))
    }

    /// Holds or passes, with a unit that none of the `waiting` orders is for if there is one.
    #[track_caller]
    fn idle(&mut self, waiting: &[&str]) {
        let wanted = |unit| waiting.iter().any(|text| text.starts_with(&*self.tag(unit)));
        let menu = self.menu();
        let mut orders = menu.iter().map(|action| action.order);
        let order = orders.find(
            |order| !matches!(*order, Order::Own(OwnOrder::Activate { unit }) if wanted(unit)),
        );
        self.step(order.unwrap_or(menu[0].order), waiting.first().map_or(BRITISH, |o| side_of(o)));
    }

    /// Gives each order as soon as it is legal, for so many turns or cards, holding with everybody
    /// else. Gives the turn of the last, or all the refusals of one that was never legal.
    #[track_caller]
    fn drive(&mut self, mut orders: &[&str], turns: u16) -> Result<Option<u16>, Vec<Refusal>> {
        self.events.clear();
        let (mut turn, mut refusals) = (self.turn(), Vec::new());
        let end = turn.unwrap_or(0) + turns;
        while let [text, rest @ ..] = orders {
            turn = self.turn();
            if turn.is_none_or(|turn| turn >= end) {
                return Err(refusals);
            }
            match self.read(text).map(|order| self.game.check(&order).map(|()| order)) {
                Some(Ok(order)) => {
                    self.step(order, side_of(rest.first().unwrap_or(text)));
                    (orders, refusals) = (rest, Vec::new());
                }
                refused => {
                    refusals.extend(refused.and_then(Result::err));
                    self.idle(orders);
                }
            }
        }
        Ok(turn)
    }

    /// Gives the orders, and stops at the decision after the last.
    #[track_caller]
    pub fn give(&self, orders: &[&str]) -> Self {
        let mut next = self.clone();
        next.drive(orders, 30).expect("an order was never legal");
        next
    }

    /// Gives the orders, and plays out the turn or the card of the last. All scripts must be used.
    #[track_caller]
    pub fn play(&self, orders: &[&str]) -> Self {
        let mut next = self.clone();
        let turn = next.drive(orders, 30).expect("an order was never legal");
        while turn.is_some() && next.turn() == turn {
            next.idle(&[]);
        }
        let scripts = &next.luck.scripts;
        assert!(scripts.values().all(VecDeque::is_empty), "{scripts:?} after {:?}", next.events);
        next
    }

    /// As [`play`](Self::play) for one charge, with a card to resolve it where there are no turns.
    #[track_caller]
    pub fn assault(&self, order: &str) -> Self {
        let fight = format!("{} fight", order.split(' ').next().unwrap());
        self.play(&[order, &fight][..1 + usize::from(self.turnless)])
    }

    /// The orders given within this turn; without turns, on the next few cards.
    fn attempt(&self, orders: &[&str]) -> Result<Self, Vec<Refusal>> {
        let mut next = self.clone();
        next.drive(orders, if self.turnless { 2 + orders.len() as u16 } else { 1 }).map(|_| next)
    }

    pub fn allows(&self, orders: &[&str]) -> bool {
        self.attempt(orders).is_ok()
    }

    /// Asserts that the last of the orders is never allowed, and is refused under this clause.
    #[track_caller]
    pub fn assert_refused(&self, orders: &[&str], clause: u8) {
        let refusals = self.attempt(orders).err().expect("the order is allowed");
        assert!(refusals.iter().any(|refusal| refusal.clause == clause), "{refusals:?}");
        assert!(self.allows(&orders[..orders.len() - 1]), "an earlier order is refused");
    }

    /// The volley that the last of the orders fires, if it is allowed.
    pub fn volley(&self, orders: &[&str]) -> Option<Volley> {
        self.attempt(orders).ok().map(|after| *after.volleys().last().unwrap())
    }

    pub fn id(&self, tag: &str) -> UnitId {
        self.game.view(BRITISH).board().unit(tag).unwrap()
    }

    fn tag(&self, unit: UnitId) -> String {
        let board = self.game.view(BRITISH).board();
        let mut tags = ["B", "W"].into_iter().flat_map(|s| (1..9).map(move |n| format!("{s}{n}")));
        tags.find(|tag| board.unit(tag).ok() == Some(unit)).unwrap()
    }

    pub fn state(&self) -> Value {
        serde_json::to_value(self.game.state(None)).unwrap()
    }

    pub fn body(&self, tag: &str) -> Value {
        self.state()["units"][usize::from(self.id(tag).0)].take()
    }

    /// A flag of a body's, such as `shaken`, or its presence, such as `hidden`.
    pub fn is(&self, tag: &str, state: &str) -> bool {
        self.body(tag)[state] == true || self.body(tag)["presence"] == state
    }

    /// A body's fit figures, and its wounded.
    pub fn figures(&self, tag: &str) -> (u64, u64) {
        let body = self.body(tag);
        let total = |key| body[key].as_object().unwrap().values().filter_map(Value::as_u64).sum();
        (total("strength"), total("wounded"))
    }

    fn footprint(&self, tag: &str) -> sandtable_engine::geometry::Footprint {
        self.game.view(side_of(tag)).units().find(|unit| unit.id == self.id(tag)).unwrap().footprint
    }

    /// A body's centre, in inches.
    pub fn at(&self, tag: &str) -> (f64, f64) {
        let centre = self.footprint(tag).centre;
        (f64::from(centre.x) / 100.0, f64::from(centre.y) / 100.0)
    }

    /// A body's width and depth, to the tenth of an inch below.
    pub fn size(&self, tag: &str) -> (f64, f64) {
        let footprint = self.footprint(tag);
        (f64::from(footprint.half_width.0 / 5) / 10.0, f64::from(footprint.half_depth.0 / 5) / 10.0)
    }

    pub fn points(&self) -> [i32; 2] {
        self.game.view(BRITISH).standing().points
    }

    pub fn pick<T>(&self, pick: impl Fn(Event) -> Option<T>) -> Vec<T> {
        self.events.iter().copied().filter_map(pick).collect()
    }

    pub fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    /// The throws for movement: the dice, those dropped, and the total.
    pub fn moves(&self) -> Vec<(u8, u8, u8)> {
        self.pick(|event| match event {
            Event::Own(OwnEvent::Threw { dice, dropped, total, .. }) => {
                Some((dice, dropped, total))
            }
            _ => None,
        })
    }

    pub fn volleys(&self) -> Vec<Volley> {
        self.pick(|event| match event {
            Event::Own(OwnEvent::Fired { dice, pistols, class, needs, .. }) => {
                Some((dice, pistols, class, needs))
            }
            _ => None,
        })
    }

    pub fn casualties(&self) -> Vec<(Figure, Fate)> {
        self.pick(|event| match event {
            Event::Own(OwnEvent::Casualty { figure, fate, .. }) => Some((figure, fate)),
            _ => None,
        })
    }

    /// The number that each throw of this kind needed.
    pub fn needs(&self, kind: Test) -> Vec<i8> {
        self.pick(|event| match event {
            Event::Own(OwnEvent::Tested { test, needs, .. }) if test == kind => Some(needs),
            _ => None,
        })
    }

    /// The figures on each side of each close combat.
    pub fn melees(&self) -> Vec<[u8; 2]> {
        self.pick(|event| {
            if let Event::Own(OwnEvent::Melee { figures }) = event { Some(figures) } else { None }
        })
    }

    /// For each duel, what the two sides added, who lost, and what became of him.
    pub fn duels(&self) -> Vec<([i8; 2], Side, Fate)> {
        self.pick(|event| match event {
            Event::Own(OwnEvent::Duel { added, loser, fate, .. }) => Some((added, loser, fate)),
            _ => None,
        })
    }

    /// What the two sides added in the first duel.
    #[track_caller]
    pub fn added(&self) -> [i8; 2] {
        self.duels()[0].0
    }
}
