//! A game in play, with its rule set's type hidden.

use crate::convert::{IllegalAction, bad};
use crate::interrupt::Stop;
use crate::observation::{Observer, Shape};
use pyo3::prelude::*;
use sandtable_agents::{Agent, Spec};
use sandtable_engine::plan::Notes;
use sandtable_engine::{
    Action, Board, Card, Deck, Dice, Digest, Menu, Outcome, Record, Rng, RuleSet, ScriptedDice,
    Side, Standing, StepError, Throw, View, Visitor,
};
use sandtable_eval::Luck;
use sandtable_eval::bot::protocol;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

/// An agent keeps its place on this many sides of games.
const MOST_KEPT: usize = 4;

/// A place on the menu, an order in JSON, or that and its [`Noted`] in JSON.
#[derive(FromPyObject)]
pub(crate) enum Choice {
    Place(i64),
    Order(String),
    Noted(String, String),
}

/// What an agent that plans left beside an order. It is handed back only to an agent of the same name.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Noted {
    agent: String,
    notes: Notes,
}

impl Noted {
    pub(crate) fn read(text: &str, board: &Board, side: Side) -> Result<Arc<Self>, String> {
        let mut noted: Self = serde_json::from_str(text).map_err(|why| why.to_string())?;
        noted.notes.vet(board, side).map(|()| Arc::new(noted))
    }
}

/// An agent's order.
pub(crate) struct Answer {
    /// Its place on the menu or, if it is not listed, that of the nearest that is.
    pub(crate) place: usize,
    /// Its action in JSON.
    pub(crate) action: String,
    pub(crate) reason: String,
    /// Its [`Noted`] in JSON.
    pub(crate) notes: Option<String>,
}

/// An agent that is kept between decisions, so that it studies the ground only once.
pub(crate) type Kept = Mutex<Vec<Box<dyn Any + Send>>>;

struct Seated<G: RuleSet> {
    start: Arc<G>,
    side: Side,
    agent: Box<dyn Agent<G>>,
}

/// Each face that a die or a card may show, with its chance.
pub(crate) type Chances = Vec<(u8, f64)>;

pub(crate) trait AnyPlay: Send + Sync {
    fn boxed(&self) -> Box<dyn AnyPlay>;
    fn to_act(&self) -> Option<Side>;
    fn outcome(&self) -> Option<Outcome>;
    fn standing(&self) -> Standing;
    /// The decisions so far, and their hash.
    fn progress(&self) -> (usize, Digest);
    /// A hash of all that the side has done and seen.
    fn memory(&self, side: Side) -> u64;
    /// The seed that a Python function would be given for its own chance.
    fn lot(&self, side: Side) -> u64;
    fn choices(&self) -> usize;
    fn actions(&self) -> Value;
    fn describe(&self, place: usize) -> Option<String>;
    fn picture(&self, side: Side) -> Value;
    /// The events and the ways to win: those that one side knows of, or all.
    fn synopsis(&self, side: Option<Side>) -> Value;
    fn state(&self, side: Option<Side>) -> PyResult<String>;
    /// Nothing, if the `shape` has no room for the battle.
    fn observe(&self, side: Side, shape: Shape) -> Option<Vec<f32>>;
    fn draw(&self, side: Option<Side>) -> Option<String>;
    /// Carries out a choice with the seed's dice.
    fn step(&mut self, choice: &Choice) -> PyResult<()>;
    /// Begins a choice, whose dice will come one by one from [`throw`](Self::throw).
    fn begin(&mut self, choice: &Choice) -> PyResult<()>;
    /// What the next die or card may show, if one is awaited.
    fn chances(&self) -> Chances;
    fn throw(&mut self, face: u8) -> PyResult<()>;
    /// The last step in words, as one side saw it or as it was.
    fn story(&self, side: Option<Side>) -> Vec<String>;
    fn sample(&self, side: Side, seed: u64) -> Box<dyn AnyPlay>;
    /// With no seed, the agent thinks as it would in a battle. It recalls the `notes`, if any are given,
    /// and otherwise those that came with its side's orders.
    fn ask(
        &self,
        agent: (&Spec, &Kept),
        seed: Option<u64>,
        notes: Option<&[String]>,
        stop: &Stop,
    ) -> PyResult<Answer>;
    /// The text of its record.
    fn record(&self, players: [String; 2]) -> PyResult<String>;
    fn dump(&self) -> PyResult<String>;
    /// The game in a pickle of this format, whose state is laid out as in a record of that format.
    fn restore(&self, dump: &str, format: u32) -> PyResult<Box<dyn AnyPlay>>;
}

/// All but the state. This is pickled, so a new field needs a default.
#[derive(Clone, Deserialize, Serialize)]
#[serde(bound = "")]
struct Past<G: RuleSet> {
    seed: u64,
    steps: usize,
    digest: Digest,
    memories: [u64; 2],
    /// Every order and face, unless it is a sample, whose past is not known.
    moves: Option<(Vec<G::Order>, Vec<u8>)>,
    /// An order that waits for dice, and the faces so far.
    pending: Option<(G::Order, Vec<u8>)>,
    events: Vec<G::Event>,
    /// What came with each side's orders, by the number of the step.
    #[serde(default)]
    notes: [Vec<(usize, Arc<Noted>)>; 2],
}

#[derive(Clone)]
pub(crate) struct Play<G: RuleSet> {
    start: Arc<G>,
    game: G,
    past: Past<G>,
    chances: Chances,
    menu: Menu<G::Order>,
}

/// Makes a game at its start, from a seed.
pub(crate) struct Begin(pub(crate) u64);

impl Visitor for Begin {
    type Output = Box<dyn AnyPlay>;

    fn visit<G: RuleSet>(self, start: &G) -> Box<dyn AnyPlay> {
        let mut play = Play::at(Arc::new(start.clone()), start.clone(), self.0);
        play.past.moves = Some(Default::default());
        Box::new(play)
    }
}

/// Dice that note each face, and the deck that they could not draw from.
struct Noting<D> {
    dice: D,
    faces: Vec<u8>,
    deck: Option<Deck>,
}

impl<D: Dice> Dice for Noting<D> {
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw> {
        self.dice.roll(throw, faces).map(|()| self.faces.extend(&*faces))
    }

    fn draw(&mut self, throw: Throw, deck: &Deck) -> Result<Card, Throw> {
        let card = self.dice.draw(throw, deck).inspect_err(|_| self.deck = Some(*deck))?;
        self.faces.push(card.face());
        Ok(card)
    }
}

/// A seed with too few bits to work the dice's seed back from.
pub(crate) fn lot(rng: &mut Rng) -> u64 {
    rng.bits() >> 40
}

pub(crate) fn order_of<G: RuleSet>(
    choice: &Choice,
    menu: &Menu<G::Order>,
    rules: &str,
) -> Result<G::Order, String> {
    match choice {
        Choice::Place(place) => {
            let action = usize::try_from(*place).ok().and_then(|place| menu.get(place));
            let range = || format!("there is no action {place}: the menu has {}", menu.len());
            action.map(|action| action.order).ok_or_else(range)
        }
        Choice::Order(text) | Choice::Noted(text, _) => serde_json::from_str(text)
            .map_err(|why| format!("that is no order of `{rules}`: {why}")),
    }
}

fn described<G: RuleSet>(view: View<G>, action: &Action<G::Order>) -> Value {
    let mut fields = protocol::action(view, action);
    fields["text"] = view.describe(action).into();
    fields
}

fn misplaced(why: String) -> PyErr {
    IllegalAction::new_err(format!("the agent's notes are not for this side of this game: {why}"))
}

impl<G: RuleSet> Play<G> {
    fn at(start: Arc<G>, game: G, seed: u64) -> Self {
        let (steps, digest, memories, moves, pending, events, chances, menu) = Default::default();
        let notes = Default::default();
        let past = Past { seed, steps, digest, memories, moves, pending, events, notes };
        let mut play = Self { start, game, past, chances, menu };
        play.list();
        play
    }

    /// The game that a record has come to. It can be saved again unless an umpire has ruled in it.
    pub(crate) fn recorded(start: &Arc<G>, record: &Record<G>) -> Self {
        let (mut play, steps) =
            (Self::at(start.clone(), record.game().clone(), record.seed()), record.steps());
        let moves = || {
            (
                steps.iter().map(|it| it.order).collect(),
                steps.iter().flat_map(|it| it.dice.clone()).collect(),
            )
        };
        (play.past.steps, play.past.digest) = (steps.len(), record.digest());
        play.past.moves = record.rulings().is_empty().then(moves);
        play.past.events = steps.last().map_or(Vec::new(), |step| step.events.clone());
        play
    }

    /// A game that agrees with a view. It holds none of the enemy's secrets, nor the true seed.
    pub(crate) fn drawn(start: &Arc<G>, view: View<G>, seed: u64) -> Self {
        Self::at(start.clone(), view.sample(&mut Rng::new(seed)), seed)
    }

    /// The same game, in which `side` has these notes from before its first step.
    pub(crate) fn noted<'a>(
        mut self,
        side: Side,
        notes: impl Iterator<Item = &'a Arc<Noted>>,
    ) -> Self {
        self.past.notes[side] = notes.map(|noted| (0, noted.clone())).collect();
        self
    }

    /// Begins a choice, and keeps its notes unless it is refused.
    fn take(&mut self, choice: &Choice, dice: impl Dice) -> PyResult<()> {
        let (order, step) = (self.order(choice)?, self.past.steps);
        let noted = match (choice, self.game.to_act()) {
            (Choice::Noted(_, text), Some(side)) => {
                Some((side, Noted::read(text, self.game.board(), side).map_err(misplaced)?))
            }
            _ => None,
        };
        self.attempt(order, dice)?;
        noted.into_iter().for_each(|(side, noted)| self.past.notes[side].push((step, noted)));
        Ok(())
    }

    /// The kept agent for this side of this game, or else a new one.
    fn seat(&self, (spec, kept): (&Spec, &Kept), side: Side) -> Seated<G> {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = |it: &Seated<G>| it.side == side && Arc::ptr_eq(&it.start, &self.start);
        let place = kept.iter().position(|any| any.downcast_ref().is_some_and(fits));
        let found = place.and_then(|place| kept.remove(place).downcast().ok());
        drop(kept);
        let new =
            || Seated { start: self.start.clone(), side, agent: spec.agent(&*self.start, side) };
        found.map_or_else(new, |seated| *seated)
    }

    /// The place of the action that is most like an order: for the same unit and target, and ending nearest.
    fn nearest(&self, view: View<G>, order: &G::Order) -> usize {
        let end = |order| view.forecast(order).after.map(|unit| unit.footprint.centre);
        let (target, wanted) = (view.forecast(order).target, end(order));
        let unlikeness = |place: &usize| {
            let other = &self.menu[*place].order;
            let apart = wanted.zip(end(other)).map_or(i32::MAX, |(a, b)| a.distance(b).0);
            (G::unit_of(other) != G::unit_of(order), view.forecast(other).target != target, apart)
        };
        (0..self.menu.len()).min_by_key(unlikeness).unwrap_or(0)
    }

    fn list(&mut self) {
        match self.game.to_act() {
            Some(_) if self.past.pending.is_none() => self.game.menu(&mut self.menu),
            _ => self.menu.clear(),
        }
    }

    fn order(&self, choice: &Choice) -> PyResult<G::Order> {
        let order = match self.game.to_act() {
            None => Err("the game is over".into()),
            Some(_) if self.past.pending.is_some() => Err("an order is waiting for dice".into()),
            Some(_) => order_of::<G>(choice, &self.menu, self.game.rules().name),
        };
        order.map_err(IllegalAction::new_err)
    }

    /// Carries out an order or, if the dice run out, notes what is needed and changes nothing else.
    fn attempt(&mut self, order: G::Order, dice: impl Dice) -> PyResult<()> {
        let (mut game, mut events) = (self.game.clone(), Vec::new());
        let (mut dice, past) = (Noting { dice, faces: Vec::new(), deck: None }, &mut self.past);
        match past.digest.step(&mut game, &order, &mut dice, &mut events) {
            Ok(()) => {}
            Err(StepError::NeedsDice(throw)) => {
                let of_deck = |deck: Deck| {
                    let cards =
                        (1..).map_while(Card::from_face).filter(|&card| deck.copies(card) > 0);
                    let chance = |card| f64::from(deck.copies(card)) / f64::from(deck.left());
                    cards.map(|card| (card.face(), chance(card))).collect()
                };
                let of_die =
                    || (1..=throw.sides).map(|face| (face, 1.0 / f64::from(throw.sides))).collect();
                self.chances = dice.deck.map_or_else(of_die, of_deck);
                past.pending.get_or_insert((order, Vec::new()));
                self.menu.clear();
                return Ok(());
            }
            Err(refusal) => return Err(IllegalAction::new_err(refusal.to_string())),
        }
        for side in Side::BOTH {
            let mut remember = |thing: &dyn Fn(&mut DefaultHasher)| {
                let mut hasher = DefaultHasher::new();
                hasher.write_u64(past.memories[side]);
                thing(&mut hasher);
                past.memories[side] = hasher.finish();
            };
            if self.game.to_act() == Some(side) {
                let mut own = Digest::default();
                G::digest(&order, &mut own);
                remember(&|hasher| own.to_string().hash(hasher));
            }
            for seen in events.iter().filter_map(|event| game.witness(event, side)) {
                remember(&|hasher| seen.hash(hasher));
            }
        }
        if let Some((orders, faces)) = &mut past.moves {
            orders.push(order);
            faces.extend(dice.faces);
        }
        (past.steps, past.pending, past.events) = (past.steps + 1, None, events);
        (self.game, self.chances) = (game, Vec::new());
        self.list();
        Ok(())
    }

    fn resume(&mut self) -> PyResult<()> {
        let pending = self.past.pending.clone();
        pending.map_or(Ok(()), |(order, faces)| self.attempt(order, ScriptedDice::new(&faces)))
    }
}

impl<G: RuleSet> AnyPlay for Play<G> {
    fn boxed(&self) -> Box<dyn AnyPlay> {
        Box::new(self.clone())
    }

    fn to_act(&self) -> Option<Side> {
        self.game.to_act()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn standing(&self) -> Standing {
        self.game.standing()
    }

    fn progress(&self) -> (usize, Digest) {
        (self.past.steps, self.past.digest)
    }

    fn memory(&self, side: Side) -> u64 {
        self.past.memories[side]
    }

    fn lot(&self, side: Side) -> u64 {
        lot(&mut Luck::new(self.past.seed).rng(side, self.past.steps))
    }

    fn choices(&self) -> usize {
        self.menu.len()
    }

    fn actions(&self) -> Value {
        let Some(view) = self.game.to_act().map(|side| self.game.view(side)) else {
            return json!([]);
        };
        self.menu.iter().map(|action| described(view, action)).collect()
    }

    fn describe(&self, place: usize) -> Option<String> {
        self.menu.get(place).map(|action| self.game.describe(action))
    }

    fn picture(&self, side: Side) -> Value {
        let view = self.game.view(side);
        let objectives = view.board().fought_for().map(|(number, objective)| {
            let mut fields = protocol::objective(number, objective);
            fields["holder"] = json!(view.holder(number));
            fields
        });
        json!({
            "prompt": view.prompt(),
            "objectives": Vec::from_iter(objectives),
            "units": Vec::from_iter(view.units().map(|unit| protocol::unit(view, unit))),
        })
    }

    fn synopsis(&self, side: Option<Side>) -> Value {
        json!(self.game.synopsis(Side::BOTH.map(|each| side.is_none_or(|side| side == each))))
    }

    fn state(&self, side: Option<Side>) -> PyResult<String> {
        crate::convert::json(&self.game.state(side))
    }

    fn observe(&self, side: Side, shape: Shape) -> Option<Vec<f32>> {
        let mut observer = shape.holds(&*self.start).then(|| Observer::new(&*self.start, shape))?;
        let mut numbers = vec![0.0; observer.shape.size()];
        let menu = if self.game.to_act() == Some(side) { &self.menu[..] } else { &[] };
        observer.write(self.game.view(side), menu, &mut numbers);
        Some(numbers)
    }

    fn draw(&self, side: Option<Side>) -> Option<String> {
        if G::TABLETOP { Some(sandtable_session::drawing::draw(&self.game, side)) } else { None }
    }

    fn step(&mut self, choice: &Choice) -> PyResult<()> {
        self.take(choice, Luck::new(self.past.seed).dice())
    }

    fn begin(&mut self, choice: &Choice) -> PyResult<()> {
        self.take(choice, ScriptedDice::new(&[]))
    }

    fn chances(&self) -> Chances {
        self.chances.clone()
    }

    fn throw(&mut self, face: u8) -> PyResult<()> {
        let is_possible = self.chances.iter().any(|&(possible, _)| possible == face);
        let pending = self.past.pending.as_mut().filter(|_| is_possible);
        pending
            .ok_or_else(|| IllegalAction::new_err(format!("no {face} can come up now")))?
            .1
            .push(face);
        self.resume()
    }

    fn story(&self, side: Option<Side>) -> Vec<String> {
        let told = self.past.events.iter().filter_map(|event| match side {
            Some(side) => self.game.view(side).narrate(event),
            None => Some(self.game.narrate(event)),
        });
        told.filter(|line| !line.is_empty()).collect()
    }

    fn sample(&self, side: Side, seed: u64) -> Box<dyn AnyPlay> {
        let mut sample = Self::drawn(&self.start, self.game.view(side), seed);
        sample.past.memories[side] = self.past.memories[side];
        Box::new(sample.noted(side, self.past.notes[side].iter().map(|(_, noted)| noted)))
    }

    fn ask(
        &self,
        (spec, kept): (&Spec, &Kept),
        seed: Option<u64>,
        notes: Option<&[String]>,
        stop: &Stop,
    ) -> PyResult<Answer> {
        spec.check(self.game.rules().name).map_err(bad)?;
        let side = self.game.to_act().filter(|_| !self.menu.is_empty());
        let side = side.ok_or_else(|| IllegalAction::new_err("there is nothing to decide"))?;
        let (view, name) = (self.game.view(side), spec.to_string());
        let read = |text: &String| Noted::read(text, view.board(), side).map_err(misplaced);
        let notes = match notes {
            Some(texts) => texts.iter().map(read).collect::<PyResult<_>>()?,
            None => Vec::from_iter(self.past.notes[side].iter().map(|(_, noted)| noted.clone())),
        };
        let own = notes.iter().filter(|noted| noted.agent == name).map(|noted| &noted.notes);
        let in_battle = || Luck::new(self.past.seed).rng(side, self.past.steps);
        let (mut seated, mut rng) =
            (self.seat((spec, kept), side), seed.map_or_else(in_battle, Rng::new));
        let agent = &mut seated.agent;
        agent.heed(stop);
        agent.recall(&Vec::from_iter(own));
        let order = agent.choose(view, &self.menu, &mut rng);
        agent.fault().map_or(Ok(()), |fault| Err(bad(fault)))?;
        let listed = self.menu.iter().position(|action| action.order == order);
        let place = listed.unwrap_or_else(|| self.nearest(view, &order));
        let mut action = described(view, &sandtable_session::as_action::<G>(&self.menu, order));
        action["key"]["intent"] = json!(self.menu[place].key.intent);
        let answer = Answer {
            place,
            action: action.to_string(),
            reason: agent.reason(),
            notes: agent.notes().map(|notes| json!(Noted { agent: name, notes }).to_string()),
        };
        if answer.notes.is_some() || !notes.is_empty() {
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            kept.insert(0, Box::new(seated));
            kept.truncate(MOST_KEPT);
        }
        Ok(answer)
    }

    fn record(&self, players: [String; 2]) -> PyResult<String> {
        let unknown = || bad("a sampled game has no known past, so it cannot be a record");
        let (orders, faces) = self.past.moves.as_ref().ok_or_else(unknown)?;
        let (mut record, mut dice) =
            (Record::new(&*self.start, players, self.past.seed), ScriptedDice::new(faces));
        let played = orders.iter().enumerate().all(|(step, &order)| {
            let noted = self.past.notes.iter().flatten().find(|(number, _)| *number == step);
            let notes = noted.map(|(_, noted)| noted.notes.clone());
            record.play_noted(order, String::new(), notes, &mut dice).is_ok()
        });
        if !played || crate::convert::json(&record.game().state(None))? != self.state(None)? {
            return Err(bad(
                "this game began under rules that no longer play it as it went, so it cannot be a record",
            ));
        }
        Ok(record.to_json())
    }

    fn dump(&self) -> PyResult<String> {
        crate::convert::json(&(self.game.state(None), &self.past))
    }

    fn restore(&self, dump: &str, format: u32) -> PyResult<Box<dyn AnyPlay>> {
        let damaged = |why: String| bad(format!("the pickled game is damaged: {why}"));
        let (state, past) = serde_json::from_str(dump).map_err(|why| damaged(why.to_string()))?;
        let state = if format == 1 { self.start.upgrade_state(state) } else { state };
        let state = serde_json::from_value(state).map_err(|why| damaged(why.to_string()))?;
        let game = self.start.restore(state).map_err(damaged)?;
        let mut play = Self { past, ..Self::at(self.start.clone(), game, 0) };
        for side in Side::BOTH {
            for (_, noted) in &mut play.past.notes[side] {
                Arc::make_mut(noted).notes.vet(self.start.board(), side).map_err(damaged)?;
            }
        }
        play.resume().map(|()| Box::new(play) as _)
    }
}
