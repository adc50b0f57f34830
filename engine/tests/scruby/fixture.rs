//! A small battle to give typed orders to.
//!
//! The table is 48 by 96. Side A faces north and moves first; side B faces south. A unit is written
//! `TYPE[:FORMATION][*STANDS] [X,Y [MORE TOML]]`, with `-` for no place, and an order `A1 fire B1`.

use sandtable_engine::geometry::Point;
use sandtable_engine::scruby::OwnEvent;
use sandtable_engine::scruby::OwnOrder;
use sandtable_engine::scruby::{Cause, Event, Order, Scruby};
use sandtable_engine::{
    Dice, Error, Game, Menu, Refusal, RuleSet, Scenario, ScriptedDice, Side, Source, Throw, UnitId,
    UnitInfo, Wargame,
};

/// An enemy that takes no part.
pub const FAR_OFF: &[&str] = &["gatling 2,95"];

/// Dice that add nothing: no remainder kills, every native stands, and both multipliers are 3.
pub struct Calm;

impl Dice for Calm {
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw> {
        faces.fill(if throw.sides == 100 { 100 } else { [5, 4][throw.side] });
        Ok(())
    }
}

fn unit(text: &str) -> String {
    let mut words = text.splitn(3, ' ');
    let mut kind = words.next().unwrap();
    let mut keys = Vec::new();
    if let Some((rest, stands)) = kind.split_once('*') {
        keys.push(format!("stands = {stands}"));
        kind = rest;
    }
    if let Some((rest, formation)) = kind.split_once(':') {
        keys.push(format!("formation = '{formation}'"));
        kind = rest;
    }
    keys.push(format!("type = '{kind}'"));
    keys.extend(words.next().filter(|&at| at != "-").map(|at| format!("at = [{at}]")));
    keys.extend(words.next().map(str::to_owned));
    format!("{{ {} }}", keys.join(", "))
}

/// The game before set-up. `extra` is more of the scenario file; there are 9 turns unless it says.
pub fn load(extra: &str, a: &[&str], b: &[&str]) -> Result<Scruby, Error> {
    let turns = if extra.contains("turns =") { "" } else { "turns = 9" };
    let mut text =
        format!("format = 1\nrules = 'scruby'\nname = 't'\ntable = [48, 96]\n{turns}\n{extra}\n");
    for (name, facing, y, units) in [("A", "north", 0, a), ("B", "south", 86, b)] {
        let units = units.iter().map(|text| unit(text)).collect::<Vec<_>>().join(", ");
        text += &format!("[[sides]]\nname = '{name}'\nfacing = '{facing}'\nunits = [{units}]\n");
        text += &format!("zone = [[0, {y}], [48, {}]]\n", y + 10);
    }
    Scenario::parse(&Source::new("test", &text))?.game()
}

#[derive(Clone)]
pub struct Battle {
    pub game: Scruby,
    /// What the latest call brought about.
    pub events: Vec<Event>,
}

impl Battle {
    /// A bare table, at A's first move.
    pub fn new(a: &[&str], b: &[&str]) -> Self {
        Self::with("", a, b)
    }

    pub fn with(extra: &str, a: &[&str], b: &[&str]) -> Self {
        let mut battle = Self::before_set_up(extra, a, b);
        battle.step(Order::Begin, &mut Calm);
        battle.step(Order::Own(OwnOrder::Initiative { first: true }), &mut Calm);
        battle
    }

    pub fn before_set_up(extra: &str, a: &[&str], b: &[&str]) -> Self {
        Self { game: load(extra, a, b).unwrap(), events: Vec::new() }
    }

    #[track_caller]
    pub fn step(&mut self, order: Order, dice: &mut impl Dice) {
        assert_eq!(self.game.step(&order, dice, &mut self.events), Ok(()), "{:?}", self.events);
        assert_eq!(self.game.validate(), Ok(()));
    }

    /// Reads an order such as `A1 fire B1`, if its side is to act.
    pub fn read(&self, text: &str) -> Option<Order> {
        let (tag, words) = text.split_once(' ').unwrap();
        let view = self.game.view(if tag.starts_with('A') { Side::First } else { Side::Second });
        view.is_to_act().then(|| view.read_order(self.id(tag), words).unwrap())
    }

    fn hold(&mut self, dice: &mut impl Dice) {
        let mut menu = Menu::new();
        self.game.menu(&mut menu);
        self.step(Order::Hold { unit: menu[0].key.unit.unwrap() }, dice);
    }

    fn turn_in_play(&self) -> Option<u16> {
        self.game.to_act().map(|side| self.game.view(side).standing().turn)
    }

    /// Gives each order as soon as it is legal, and holds with everybody else.
    #[track_caller]
    pub fn drive(&mut self, orders: &[&str], dice: &mut impl Dice, to_the_end: bool) {
        self.events.clear();
        let turn = self.turn_in_play();
        let mut orders = orders.iter().peekable();
        while self.turn_in_play() == turn && (to_the_end || orders.peek().is_some()) {
            let order = orders.peek().and_then(|text| self.read(text));
            if let Some(order) = order.filter(|order| self.game.check(order).is_ok()) {
                orders.next();
                self.step(order, dice);
            } else {
                self.hold(dice);
            }
        }
        assert_eq!(orders.next(), None, "this order was never legal");
        if self.turn_in_play() > turn {
            let first = self.game.to_act() == Some(Side::First);
            self.step(Order::Own(OwnOrder::Initiative { first }), dice);
        }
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

    /// Plays out the turn, which must throw exactly these dice: remainders target by target, then
    /// tests under fire, then A's morale die and B's; then the same for melee.
    #[track_caller]
    pub fn turn(&mut self, orders: &[&str], faces: &[u8]) {
        let initiative = [6, 1];
        let faces = [faces, &initiative].concat();
        let mut dice = ScriptedDice::new(&faces);
        self.drive(orders, &mut dice, true);
        let spare = if self.game.to_act().is_some() { &[][..] } else { &initiative };
        assert_eq!(dice.left(), spare, "dice are left over: {:?}", self.events);
    }

    /// The answers that an order gets through the rest of this turn, while everybody holds.
    fn verdicts(&self, text: &str) -> Vec<Result<(), Refusal>> {
        let (mut copy, mut verdicts) = (self.clone(), Vec::new());
        while copy.turn_in_play() == self.turn_in_play() {
            verdicts.extend(copy.read(text).map(|order| copy.game.check(&order)));
            copy.hold(&mut Calm);
        }
        verdicts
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

    /// Asserts that the order is refused at this very moment, for this clause and reason.
    #[track_caller]
    pub fn assert_refused_now(&self, order: Order, clause: u8, reason: &str) {
        let refusal = self.game.check(&order).unwrap_err();
        assert!(refusal.clause == clause && refusal.reason.contains(reason), "{refusal}");
    }

    /// A unit's menu at this very moment, in words.
    pub fn menu(&self, tag: &str) -> Vec<String> {
        let mut menu = Menu::new();
        self.game.menu_for(self.id(tag), &mut menu);
        menu.iter().map(|action| self.game.describe(action)).collect()
    }

    pub fn id(&self, tag: &str) -> UnitId {
        self.game.view(Side::First).board().unit(tag).unwrap()
    }

    /// A unit as A sees it, if it is in play.
    pub fn info(&self, tag: &str) -> Option<UnitInfo> {
        self.game.view(Side::First).units().find(|unit| unit.id == self.id(tag))
    }

    pub fn stands(&self, tag: &str) -> u8 {
        self.info(tag).map_or(0, |unit| unit.strength)
    }

    /// A unit's centre, in inches.
    pub fn at(&self, tag: &str) -> (f64, f64) {
        let Point { x, y } = self.info(tag).unwrap().footprint.centre;
        (f64::from(x) / 100.0, f64::from(y) / 100.0)
    }

    /// A unit's width and depth, in whole inches.
    pub fn size(&self, tag: &str) -> (i32, i32) {
        let footprint = self.info(tag).unwrap().footprint;
        (footprint.half_width.0 / 50, footprint.half_depth.0 / 50)
    }

    pub fn points(&self) -> [i32; 2] {
        self.game.view(Side::First).standing().points
    }

    /// The stands that counted in each of a unit's attacks of this kind.
    pub fn attacks(&self, tag: &str, kind: Cause) -> Vec<u8> {
        let wanted = (self.id(tag), kind);
        self.pick(|event| match event {
            Event::Own(OwnEvent::Attacked { unit, cause, stands, .. })
                if (unit, cause) == wanted =>
            {
                Some(stands)
            }
            _ => None,
        })
    }

    /// The kills due on a unit, in hundredths, before the remainder was diced for.
    pub fn due(&self, tag: &str, kind: Cause) -> u32 {
        let wanted = (self.id(tag), kind);
        let due = self.pick(|event| match event {
            Event::Own(OwnEvent::Losses { unit, cause, sure, chance, .. })
                if (unit, cause) == wanted =>
            {
                Some(u32::from(sure) * 100 + u32::from(chance))
            }
            _ => None,
        });
        due.iter().sum()
    }

    /// The values and the totals of each comparison of morale.
    pub fn morale(&self) -> Vec<([u32; 2], [u32; 2])> {
        self.pick(|event| match event {
            Event::Own(OwnEvent::Morale { values, totals, .. }) => Some((values, totals)),
            _ => None,
        })
    }

    pub fn pick<T>(&self, pick: impl Fn(Event) -> Option<T>) -> Vec<T> {
        self.events.iter().copied().filter_map(pick).collect()
    }
}
