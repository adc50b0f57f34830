//! One learner's seat in an environment: game after game, each with its battle, its side and its opponent.

use crate::any_game::{AnyPlay, Play};
use crate::function::{Function, Line};
use crate::observation::{Observer, Shape};
use pyo3::prelude::*;
use sandtable_agents::{Agent, Spec};
use sandtable_engine::{Menu, Rng, RuleSet, Scenario, Side, Visitor};
use sandtable_eval::Luck;
use std::sync::Arc;

/// Generated battles have seeds from here up, so those with small seeds are never trained on.
const FIRST_SEED: u64 = 1 << 32;
/// So many are tried for one that fits the layout.
const MOST_DRAWS: usize = 200;

/// What one step of one game gave.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gain {
    pub(crate) reward: f32,
    pub(crate) over: bool,
    pub(crate) illegal: bool,
    pub(crate) choices: usize,
    /// Whose view the observation is.
    pub(crate) side: u8,
}

pub(crate) enum Opponent {
    BuiltIn(Spec),
    /// Given a battle and its key, it gives the function that plays there.
    Function(Py<PyAny>),
    /// The learner takes both sides' decisions.
    Itself,
}

/// What all the games share.
pub(crate) struct Terms {
    pub(crate) battles: Vec<Scenario>,
    /// Each game has a new battle, under the rules of the first.
    pub(crate) generates: bool,
    pub(crate) shape: Shape,
    pub(crate) opponents: Vec<Opponent>,
    /// With none, it is drawn by lot for each game.
    pub(crate) side: Option<Side>,
    pub(crate) shaping: f32,
    pub(crate) line: Arc<Line>,
}

pub(crate) struct Fits(pub(crate) Shape);

impl Visitor for Fits {
    type Output = bool;

    fn visit<G: RuleSet>(self, start: &G) -> bool {
        self.0.holds(start)
    }
}

impl Terms {
    /// A battle, and its key: its place in the list, or its seed.
    fn battle(&self, seeds: &mut Rng, draws: usize) -> Option<(u64, Scenario)> {
        if !self.generates {
            let place = if self.battles.len() > 1 { seeds.below(self.battles.len()) } else { 0 };
            return Some((place as u64, self.battles[place].clone()));
        }
        (0..draws).find_map(|_| {
            let seed = (seeds.bits() >> 16) | FIRST_SEED;
            let battle = Scenario::for_new_game(&self.battles[0].generated(seed)).ok()?;
            battle.visit(Fits(self.shape)).then_some((seed, battle))
        })
    }
}

/// Games of one battle.
trait AnyBout: Send {
    fn begin(&mut self, terms: &Terms, opponent: &Opponent, lot: (Luck, Side));
    fn step(&mut self, terms: &Terms, action: i64) -> Gain;
    fn observe(&mut self, gain: Gain, observation: &mut [f32]) -> Gain;
    fn view(&self) -> (Side, Box<dyn AnyPlay>);
}

struct Bout<G: RuleSet> {
    battle: (u64, Scenario),
    start: Arc<G>,
    game: G,
    menu: Menu<G::Order>,
    observer: Observer,
    opponent: Option<Box<dyn Agent<G>>>,
    /// The opponent has given an illegal action.
    is_forfeited: bool,
    side: Side,
    luck: Luck,
    steps: usize,
}

struct Lay((u64, Scenario), Shape);

impl Visitor for Lay {
    type Output = Box<dyn AnyBout>;

    fn visit<G: RuleSet>(self, start: &G) -> Box<dyn AnyBout> {
        Box::new(Bout {
            battle: self.0,
            start: Arc::new(start.clone()),
            game: start.clone(),
            menu: Menu::new(),
            observer: Observer::new(start, self.1),
            opponent: None,
            is_forfeited: false,
            side: Side::First,
            luck: Luck::new(0),
            steps: 0,
        })
    }
}

impl<G: RuleSet> Bout<G> {
    fn carry_out(&mut self, order: G::Order) -> bool {
        self.steps += 1;
        self.game.step(&order, &mut self.luck.dice(), &mut ()).is_ok()
    }

    /// Plays on to the learner's next decision.
    fn wait(&mut self) {
        while let Some(side) = self.game.to_act().filter(|_| !self.is_forfeited) {
            self.game.menu(&mut self.menu);
            let Some(opponent) = self.opponent.as_mut().filter(|_| side != self.side) else {
                self.side = side;
                return;
            };
            let order = opponent.choose(
                self.game.view(side),
                &self.menu,
                &mut self.luck.rng(side, self.steps),
            );
            self.is_forfeited = opponent.fault().is_some() || !self.carry_out(order);
        }
    }

    fn enlist(&self, terms: &Terms, opponent: &Opponent) -> Option<Box<dyn Agent<G>>> {
        match opponent {
            Opponent::BuiltIn(spec) => Some(spec.agent(&*self.start, !self.side)),
            Opponent::Function(bind) => {
                let (key, battle) =
                    (self.battle.0, crate::scenario::Scenario(self.battle.1.clone()));
                let function = Python::try_attach(|py| bind.call1(py, (key, battle)))?;
                let function = function.map_err(|error| terms.line.raise(error)).ok()?;
                Some(Box::new(Function::new(Arc::new(function), &terms.line, self.start.clone())))
            }
            Opponent::Itself => None,
        }
    }
}

impl<G: RuleSet> AnyBout for Bout<G> {
    fn begin(&mut self, terms: &Terms, opponent: &Opponent, (luck, side): (Luck, Side)) {
        (self.luck, self.side, self.steps, self.is_forfeited) = (luck, side, 0, false);
        self.opponent = self.enlist(terms, opponent);
        self.opponent.iter_mut().for_each(|opponent| opponent.heed(&terms.line.stop));
        self.game.clone_from(&self.start);
        self.wait();
    }

    fn step(&mut self, terms: &Terms, action: i64) -> Gain {
        if self.is_forfeited {
            return Gain { reward: 1.0, over: true, ..Gain::default() };
        }
        let Some(action) = usize::try_from(action).ok().and_then(|place| self.menu.get(place))
        else {
            return Gain { reward: -1.0, over: true, illegal: true, ..Gain::default() };
        };
        let (order, side) = (action.order, self.side);
        let lead = self.observer.lead(self.game.view(side));
        assert!(self.carry_out(order), "an order on the menu is legal");
        self.wait();
        let result =
            self.game.outcome().map_or(self.is_forfeited.into(), |end| 2.0 * end.score(side) - 1.0);
        let gained = self.observer.lead(self.game.view(side)) - lead;
        Gain {
            reward: result as f32 + terms.shaping * gained,
            over: self.is_forfeited,
            ..Gain::default()
        }
    }

    fn observe(&mut self, gain: Gain, observation: &mut [f32]) -> Gain {
        let over = gain.over || self.game.to_act().is_none();
        let menu = if over || self.is_forfeited { &[] } else { &self.menu[..] };
        observation.fill(0.0);
        self.observer.write(self.game.view(self.side), menu, observation);
        Gain { over, choices: menu.len(), side: self.side as u8, ..gain }
    }

    fn view(&self) -> (Side, Box<dyn AnyPlay>) {
        (self.side, Box::new(Play::drawn(&self.start, self.game.view(self.side), 0)))
    }
}

pub(crate) struct Seat {
    pub(crate) seeds: Rng,
    pub(crate) battle: (u64, Scenario),
    bout: Box<dyn AnyBout>,
    over: bool,
}

impl Seat {
    /// It has no game until its first step.
    pub(crate) fn new(terms: &Terms, battle: (u64, Scenario)) -> Self {
        let bout = battle.1.visit(Lay(battle.clone(), terms.shape));
        Self { seeds: Rng::new(0), battle, bout, over: true }
    }

    /// A battle that the seats can begin with, if a fair share of them fit the layout.
    pub(crate) fn first_battle(terms: &Terms) -> Option<(u64, Scenario)> {
        terms.battle(&mut Rng::new(0), MOST_DRAWS / 10)
    }

    fn begin(&mut self, terms: &Terms) {
        let (luck, side) = (Luck::new(self.seeds.bits()), Side::BOTH[self.seeds.below(2)]);
        let varies = terms.generates || terms.battles.len() > 1;
        if let Some(battle) = varies.then(|| terms.battle(&mut self.seeds, MOST_DRAWS)).flatten() {
            (self.bout, self.battle) = (battle.1.visit(Lay(battle.clone(), terms.shape)), battle);
        }
        let place =
            if terms.opponents.len() > 1 { self.seeds.below(terms.opponents.len()) } else { 0 };
        self.bout.begin(terms, &terms.opponents[place], (luck, terms.side.unwrap_or(side)));
    }

    /// With no action, or after a game has ended, it begins another.
    pub(crate) fn step(
        &mut self,
        terms: &Terms,
        action: Option<i64>,
        observation: &mut [f32],
    ) -> Gain {
        let gain = match action.filter(|_| !self.over) {
            Some(action) => self.bout.step(terms, action),
            None => {
                self.begin(terms);
                Gain::default()
            }
        };
        let gain = self.bout.observe(gain, observation);
        self.over = gain.over;
        gain
    }

    /// The learner's side, and a game that agrees with its view.
    pub(crate) fn view(&self) -> (Side, Box<dyn AnyPlay>) {
        self.bout.view()
    }
}
