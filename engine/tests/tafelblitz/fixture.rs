//! A small battle to give typed orders to.
//!
//! The table is 36 by 36. The Soviets face north and set up in its southern half; the Germans face
//! south. Every base is 1.5 deep, so a range from south to north is 1.5 less than between centres.
//!
//! A unit is written `TYPE[+PASSENGER] [X,Y [MORE TOML]]`, with `-` for no place, and an order
//! `S1 fire G1`. Opportunity fire is a bare `G1 fire`. An `extra` is a key of the scenario, or a
//! rectangle of terrain written `KIND X,Y X,Y [MORE TOML]`.

use sandtable_engine::geometry::Point;
use sandtable_engine::tafelblitz::OwnEvent;
use sandtable_engine::tafelblitz::OwnOrder;
use sandtable_engine::tafelblitz::{Event, Fate, Order, Tafelblitz};
use sandtable_engine::{
    Dice, Error, Game, Menu, Presence, Refusal, Scenario, ScriptedDice, Side, Source, Throw,
    UnitId, UnitInfo,
};

pub const SOVIET: Side = Side::First;
pub const GERMAN: Side = Side::Second;
/// Armies that take no part.
pub const FAR_SOVIET: &[&str] = &["soviet-rifles 2,1"];
pub const FAR_GERMAN: &[&str] = &["german-smg 35,35"];

/// An attack, the defence against it, and what is added to the roll.
pub type Shot = (f64, f64, i8);

/// Dice that always read 9, the best for a target.
pub struct Calm;

impl Dice for Calm {
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw> {
        faces.fill(throw.sides.min(9));
        Ok(())
    }
}

fn unit(text: &str) -> String {
    let mut words = text.splitn(3, ' ');
    let kinds = ["type", "carries"].into_iter().zip(words.next().unwrap().split('+'));
    let mut keys: Vec<_> = kinds.map(|(key, kind)| format!("{key} = '{kind}'")).collect();
    keys.extend(words.next().filter(|&at| at != "-").map(|at| format!("at = [{at}]")));
    keys.extend(words.next().map(str::to_owned));
    format!("{{ {} }}", keys.join(", "))
}

/// The game before set-up. There are 9 turns unless `extra` says; a table of its own has no zones.
pub fn load(extra: &[&str], soviet: &[&str], german: &[&str]) -> Result<Tafelblitz, Error> {
    let (mut text, mut terrain) = ("format = 1\nrules = 'tafelblitz'\n".to_owned(), Vec::new());
    let given = |key: &str| extra.iter().any(|line| line.split(' ').next() == Some(key));
    let defaults = ["name = 't'", "turns = 9", "table = [36, 36]"];
    let defaults = defaults.iter().filter(|line| !given(line.split(' ').next().unwrap()));
    for line in defaults.chain(extra) {
        match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
            [kind, a, b, ref more @ ..] if a != "=" => {
                let keys = format!("kind = '{kind}', rectangle = [[{a}], [{b}]]");
                terrain.push(format!("{{ {} }}", [&[&*keys], more].concat().join(", ")));
            }
            _ => text += &format!("{line}\n"),
        }
    }
    text += &format!("terrain = [{}]\n", terrain.join(", "));
    for (name, facing, y, units) in
        [("Soviet", "north", 0, soviet), ("German", "south", 18, german)]
    {
        let units = units.iter().map(|text| unit(text)).collect::<Vec<_>>().join(", ");
        text += &format!("[[sides]]\nname = '{name}'\nfacing = '{facing}'\nunits = [{units}]\n");
        if !given("table") {
            text += &format!("zone = [[0, {y}], [36, {}]]\n", y + 18);
        }
    }
    Scenario::parse(&Source::new("test", &text))?.game()
}

#[derive(Clone)]
pub struct Battle {
    pub game: Tafelblitz,
    /// What the latest call brought about.
    pub events: Vec<Event>,
    /// For every step so far, the state and the events as the Soviets know them.
    pub soviet_diary: Vec<(<Tafelblitz as Game>::State, Vec<Event>)>,
}

impl Battle {
    /// A bare table, at the first decision of the first turn.
    pub fn new(soviet: &[&str], german: &[&str]) -> Self {
        Self::with(&[], soviet, german)
    }

    pub fn with(extra: &[&str], soviet: &[&str], german: &[&str]) -> Self {
        Self::set_up(extra, soviet, german, &[])
    }

    /// As [`with`](Self::with), after these orders of set-up.
    #[track_caller]
    pub fn set_up(extra: &[&str], soviet: &[&str], german: &[&str], orders: &[&str]) -> Self {
        let mut battle = Self::before_set_up(extra, soviet, german);
        battle.calm_turn(orders);
        battle
    }

    #[track_caller]
    pub fn before_set_up(extra: &[&str], soviet: &[&str], german: &[&str]) -> Self {
        let game = load(extra, soviet, german).unwrap();
        Self { game, events: Vec::new(), soviet_diary: Vec::new() }
    }

    #[track_caller]
    pub fn step(&mut self, order: Order, dice: &mut impl Dice) {
        let known = self.events.len();
        assert_eq!(self.game.step(&order, dice, &mut self.events), Ok(()), "{:?}", self.events);
        assert_eq!(self.game.validate(), Ok(()));
        let seen = self.events[known..].iter().filter_map(|event| self.game.witness(event, SOVIET));
        self.soviet_diary.push((self.game.state(Some(SOVIET)), seen.collect()));
    }

    /// Reads an order such as `S1 fire G1`, if it makes sense at this moment.
    pub fn read(&self, text: &str) -> Option<Order> {
        let (tag, words) = text.split_once(' ').unwrap();
        let view = self.game.view(if tag.starts_with('S') { SOVIET } else { GERMAN });
        let order = view.read_order(self.id(tag), words).ok()?;
        (words == "fire" || !matches!(order, Order::Own(OwnOrder::Opportunity { .. })))
            .then_some(order)
    }

    pub fn menu(&self) -> Menu<Order> {
        let mut menu = Menu::new();
        self.game.menu(&mut menu);
        menu
    }

    pub fn turn_in_play(&self) -> Option<u16> {
        self.game.to_act().map(|side| self.game.view(side).standing().turn)
    }

    /// Gives each order as soon as it is legal, and holds with everybody else.
    #[track_caller]
    pub fn drive(&mut self, orders: &[&str], dice: &mut impl Dice, to_the_end: bool) {
        self.events.clear();
        let (turn, mut refusals) = (self.turn_in_play(), Vec::new());
        let mut orders = orders.iter().peekable();
        while self.turn_in_play() == turn && (to_the_end || orders.peek().is_some()) {
            let order = orders.peek().and_then(|text| self.read(text));
            match order.map(|order| self.game.check(&order).map(|()| order)) {
                Some(Ok(order)) => {
                    orders.next();
                    self.step(order, dice);
                }
                refused => {
                    refusals.extend(refused);
                    self.step(self.menu()[0].order, dice);
                }
            }
        }
        assert_eq!(orders.next(), None, "this order was never legal: {refusals:?}");
    }

    /// Gives the orders with calm dice, and stops after the last.
    #[track_caller]
    pub fn give(&mut self, orders: &[&str]) {
        self.drive(orders, &mut Calm, false);
    }

    /// Plays out the turn with calm dice.
    #[track_caller]
    pub fn calm_turn(&mut self, orders: &[&str]) {
        self.drive(orders, &mut Calm, true);
    }

    /// Plays out the turn, which must make exactly these rolls. A 0 is the die's tenth face.
    #[track_caller]
    pub fn turn(&mut self, orders: &[&str], rolls: &[u8]) {
        let faces: Vec<_> = rolls.iter().map(|&roll| if roll == 0 { 10 } else { roll }).collect();
        let mut dice = ScriptedDice::new(&faces);
        self.drive(orders, &mut dice, true);
        assert!(dice.left().is_empty(), "dice are left over: {:?}", self.events);
    }

    /// A copy on which the turn has been played out.
    #[track_caller]
    pub fn after(&self, orders: &[&str], rolls: &[u8]) -> Self {
        let mut copy = self.clone();
        copy.turn(orders, rolls);
        copy
    }

    /// The attacks that these orders would bring about in the rest of the turn.
    #[track_caller]
    pub fn shots_of(&self, orders: &[&str]) -> Vec<Shot> {
        let mut copy = self.clone();
        copy.calm_turn(orders);
        copy.shots()
    }

    /// The moments left in this turn while everybody holds.
    pub fn moments(&self) -> impl Iterator<Item = Self> {
        let next = |before: &Self| {
            let mut copy = before.clone();
            copy.step(copy.menu()[0].order, &mut Calm);
            Some(copy).filter(|copy| copy.turn_in_play() == before.turn_in_play())
        };
        std::iter::successors(Some(self.clone()), next)
    }

    fn verdicts(&self, text: &str) -> Vec<Result<(), Refusal>> {
        self.moments().filter_map(|now| Some(now.game.check(&now.read(text)?))).collect()
    }

    /// Whether the order can be given at some point in the rest of this turn.
    pub fn allows(&self, text: &str) -> bool {
        self.verdicts(text).iter().any(Result::is_ok)
    }

    /// Asserts that the order is never allowed this turn, for this clause and reason.
    #[track_caller]
    pub fn assert_refused(&self, text: &str, clause: u8, reason: &str) {
        let verdicts = self.verdicts(text);
        assert!(verdicts.iter().all(Result::is_err), "`{text}` is allowed");
        let expected =
            |refusal: Refusal| refusal.clause == clause && refusal.reason.contains(reason);
        assert!(verdicts.iter().any(|v| v.is_err_and(expected)), "`{text}`: {verdicts:?}");
    }

    pub fn id(&self, tag: &str) -> UnitId {
        self.game.view(SOVIET).board().unit(tag).unwrap()
    }

    /// A unit as its own side sees it, if it is in play.
    pub fn info(&self, tag: &str) -> Option<UnitInfo> {
        let side = if tag.starts_with('S') { SOVIET } else { GERMAN };
        self.game.view(side).units().find(|unit| unit.id == self.id(tag))
    }

    pub fn presence(&self, tag: &str) -> Presence {
        self.info(tag).map_or(Presence::Absent, |unit| unit.presence)
    }

    /// A unit's centre, in inches.
    pub fn at(&self, tag: &str) -> (f64, f64) {
        let Point { x, y } = self.info(tag).unwrap().footprint.centre;
        (f64::from(x) / 100.0, f64::from(y) / 100.0)
    }

    pub fn points(&self) -> [i32; 2] {
        self.game.view(SOVIET).standing().points
    }

    /// What the latest call did to a unit.
    pub fn fate(&self, tag: &str) -> Fate {
        let fates = self.pick(|event| match event {
            Event::Own(OwnEvent::Pinned { unit }) if unit == self.id(tag) => Some(Fate::Pinned),
            Event::Own(OwnEvent::Destroyed { unit, .. }) if unit == self.id(tag) => {
                Some(Fate::Destroyed)
            }
            _ => None,
        });
        fates.into_iter().max().unwrap_or(Fate::Unharmed)
    }

    /// The attacks of the latest call. One that was too weak to roll for has no modifier.
    pub fn shots(&self) -> Vec<Shot> {
        let shots = self.pick(|event| match event {
            Event::Own(OwnEvent::Attacked { attack, defence, modifier, .. }) => {
                Some((attack, defence, modifier))
            }
            Event::Own(OwnEvent::TooWeak { attack, defence, .. }) => Some((attack, defence, 0)),
            _ => None,
        });
        let whole = |hundredths| f64::from(hundredths) / 100.0;
        shots.into_iter().map(|(a, d, modifier)| (whole(a), whole(d), modifier)).collect()
    }

    pub fn pick<T>(&self, pick: impl Fn(Event) -> Option<T>) -> Vec<T> {
        self.events.iter().copied().filter_map(pick).collect()
    }
}
