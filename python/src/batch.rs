//! Many games against a built-in opponent, stepped together on Rust's threads.

use crate::any_game::{AnyPlay, Play};
use crate::convert::{bad, side};
use crate::game::{Agent, Game};
use crate::interrupt::{Stop, interruptibly};
use crate::observation::Observer;
use crate::pool::{Pool, stand_in, within};
use crate::scenario::Scenario;
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use rayon::ThreadPool;
use rayon::prelude::*;
use sandtable_agents::{self as agents, Spec};
use sandtable_engine::{MENU_CAP, Menu, Rng, RuleSet, Side, Visitor, derive_seed};
use sandtable_eval::Luck;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

/// What one step of one game gave.
#[derive(Clone, Copy, Default)]
struct Gain {
    reward: f32,
    over: bool,
    illegal: bool,
    choices: usize,
}

/// One game after another.
trait AnySeat: Send {
    fn seed(&mut self, seed: u64);
    /// With no action, or after a game has ended, it begins another.
    fn step(&mut self, action: Option<i64>, observation: &mut [f32]) -> Gain;
    /// The learner's side, and a game that agrees with its view.
    fn view(&self) -> (Side, Box<dyn AnyPlay>);
}

/// What all the games share.
#[derive(Clone)]
struct Terms {
    opponent: Spec,
    /// With none, it is drawn by lot for each game.
    side: Option<Side>,
    shaping: f32,
    stop: Stop,
}

struct Seat<G: RuleSet> {
    terms: Terms,
    start: Arc<G>,
    game: G,
    menu: Menu<G::Order>,
    observer: Observer,
    opponent: Box<dyn agents::Agent<G>>,
    side: Side,
    seeds: Rng,
    luck: Luck,
    steps: usize,
    over: bool,
}

impl<G: RuleSet> Seat<G> {
    fn begin(&mut self) {
        (self.luck, self.steps) = (Luck::new(self.seeds.bits()), 0);
        self.side = self.terms.side.unwrap_or(Side::BOTH[self.seeds.below(2)]);
        self.opponent = self.terms.opponent.agent(&*self.start, !self.side);
        self.opponent.heed(&self.terms.stop);
        self.game.clone_from(&self.start);
    }

    fn carry_out(&mut self, order: G::Order) {
        self.steps += 1;
        self.game.step(&order, &mut self.luck.dice(), &mut ()).expect("the order is legal");
    }

    /// Plays on to the learner's next decision.
    fn wait(&mut self) {
        while let Some(side) = self.game.to_act() {
            self.game.menu(&mut self.menu);
            if side == self.side {
                return;
            }
            let rng = &mut self.luck.rng(side, self.steps);
            let order = self.opponent.choose(self.game.view(side), &self.menu, rng);
            self.carry_out(order);
        }
    }
}

impl<G: RuleSet> AnySeat for Seat<G> {
    fn seed(&mut self, seed: u64) {
        self.seeds = Rng::new(seed);
    }

    fn step(&mut self, action: Option<i64>, observation: &mut [f32]) -> Gain {
        let mut gain = Gain::default();
        let action = action.filter(|_| !self.over);
        match action.map(|place| usize::try_from(place).ok().and_then(|place| self.menu.get(place)))
        {
            None => {
                self.begin();
                self.wait();
            }
            Some(None) => gain = Gain { reward: -1.0, illegal: true, ..gain },
            Some(Some(action)) => {
                let (order, lead) = (action.order, self.observer.lead(self.game.view(self.side)));
                self.carry_out(order);
                self.wait();
                let result =
                    self.game.outcome().map_or(0.0, |end| 2.0 * end.score(self.side) - 1.0);
                let gained = self.observer.lead(self.game.view(self.side)) - lead;
                gain.reward = result as f32 + self.terms.shaping * gained;
            }
        }
        self.over = gain.illegal || self.game.to_act().is_none();
        let menu = if self.over { &[] } else { &self.menu[..] };
        observation.fill(0.0);
        self.observer.write(self.game.view(self.side), menu, observation);
        Gain { over: self.over, choices: menu.len(), ..gain }
    }

    fn view(&self) -> (Side, Box<dyn AnyPlay>) {
        (self.side, Box::new(Play::drawn(&self.start, self.game.view(self.side), 0)))
    }
}

struct Seats(Terms, usize);

impl Visitor for Seats {
    /// The seats, and the size of an observation.
    type Output = (Vec<Box<dyn AnySeat>>, usize);

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let (Self(terms, count), shared) = (self, Arc::new(start.clone()));
        let seat = |_| {
            Box::new(Seat {
                terms: terms.clone(),
                start: shared.clone(),
                game: start.clone(),
                menu: Menu::new(),
                observer: Observer::new(start),
                opponent: terms.opponent.agent(start, Side::Second),
                side: Side::First,
                seeds: Rng::new(0),
                luck: Luck::new(0),
                steps: 0,
                over: true,
            }) as _
        };
        ((0..count).map(seat).collect(), Observer::new(start).shape.size())
    }
}

#[pyclass(frozen, module = "sandtable._core")]
pub(crate) struct Batch {
    seats: Mutex<Vec<Box<dyn AnySeat>>>,
    count: usize,
    size: usize,
    /// With none, one thread steps the games in turn.
    pool: Option<Pool>,
    terms: Terms,
}

/// Observations, masks, rewards, which games are over, and which by an illegal action.
type Arrays<'py> = (
    Bound<'py, PyArray2<f32>>,
    Bound<'py, PyArray2<bool>>,
    Bound<'py, PyArray1<f32>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<bool>>,
);

impl Batch {
    fn seats(&self) -> std::sync::MutexGuard<'_, Vec<Box<dyn AnySeat>>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The threads that step the games or, if one does that, those that its opponent searches on.
    fn threads(&self, py: Python) -> PyResult<Option<Arc<ThreadPool>>> {
        match &self.pool {
            Some(pool) => pool.threads(py).map(Some),
            None if self.terms.opponent.searches() => stand_in(py),
            None => Ok(None),
        }
    }

    fn advance(
        &self,
        threads: Option<&ThreadPool>,
        actions: Option<&[i64]>,
        observations: &mut [f32],
    ) -> Vec<Gain> {
        let step = |(number, (seat, row)): (usize, (&mut Box<dyn AnySeat>, &mut [f32]))| {
            seat.step(actions.map(|actions| actions[number]), row)
        };
        let seats = &mut self.seats()[..];
        within(threads, || match self.pool {
            Some(_) => {
                let rows = observations.par_chunks_mut(self.size);
                seats.par_iter_mut().zip(rows).enumerate().map(step).collect()
            }
            None => seats
                .iter_mut()
                .zip(observations.chunks_mut(self.size))
                .enumerate()
                .map(step)
                .collect(),
        })
    }
}

/// After a game has ended, any action will do, and a mask must allow one.
fn mask(gains: &[Gain], masks: &mut [bool]) {
    for (gain, mask) in gains.iter().zip(masks.chunks_mut(MENU_CAP)) {
        let (legal, rest) = mask.split_at_mut(gain.choices.max(1));
        legal.fill(true);
        rest.fill(false);
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (scenario, opponent, count, learner, shaping, threads))]
    fn new(
        scenario: &Scenario,
        opponent: &Agent,
        count: usize,
        learner: Option<usize>,
        shaping: f32,
        threads: usize,
    ) -> PyResult<Self> {
        if !shaping.is_finite() {
            return Err(bad("`shaping` must be a finite number"));
        }
        let side = learner.map(side).transpose()?;
        for own in Side::BOTH.into_iter().filter(|&own| side != Some(own)) {
            opponent.0.check_on(&scenario.0, own).map_err(bad)?;
        }
        let terms = Terms { opponent: opponent.0.clone(), side, shaping, stop: Stop::default() };
        let (seats, size) = scenario.0.visit(Seats(terms.clone(), count));
        let pool = (threads != 1 && count > 1).then(|| Pool::new(threads));
        Ok(Self { seats: Mutex::new(seats), count, size, pool, terms })
    }

    fn seed(&self, seed: u64) {
        (0..)
            .zip(&mut *self.seats())
            .for_each(|(number, seat)| seat.seed(derive_seed(seed, number)));
    }

    /// With no actions, every game begins afresh.
    #[pyo3(signature = (actions, into))]
    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: Option<PyReadonlyArray1<i64>>,
        into: Bound<'py, PyArray2<f32>>,
    ) -> PyResult<Arrays<'py>> {
        let actions = actions.as_ref().map(|actions| actions.as_slice()).transpose()?;
        let mut observations = into.try_readwrite()?;
        let rows = observations.as_slice_mut()?;
        if actions.is_some_and(|actions| actions.len() != self.count)
            || rows.len() != self.count * self.size
        {
            return Err(bad(format!("give one action for each of the {} games", self.count)));
        }
        let (threads, stop) = (self.threads(py)?, &self.terms.stop);
        let advance = || self.advance(threads.as_deref(), actions, rows);
        stop.store(false, Relaxed);
        let gains = if self.terms.opponent.searches() {
            interruptibly(py, stop, advance)?
        } else {
            py.detach(advance)
        };
        drop(observations);
        let masks = PyArray2::zeros(py, [self.count, MENU_CAP], false);
        mask(&gains, masks.readwrite().as_slice_mut()?);
        Ok((
            into,
            masks,
            PyArray1::from_iter(py, gains.iter().map(|gain| gain.reward)),
            PyArray1::from_iter(py, gains.iter().map(|gain| gain.over)),
            PyArray1::from_iter(py, gains.iter().map(|gain| gain.illegal)),
        ))
    }

    fn view(&self, number: usize) -> PyResult<(usize, Game)> {
        let (side, play) =
            self.seats().get(number).ok_or_else(|| bad("there is no such game"))?.view();
        Ok((side as usize, Game(play)))
    }

    /// The benchmark's yardstick: so many steps of random actions, with no Python and no new arrays.
    fn plain_loop(&self, py: Python, steps: usize) -> PyResult<()> {
        let threads = self.threads(py)?;
        let threads = threads.as_deref();
        py.detach(|| {
            let (mut rows, mut rng) = (vec![0.0; self.count * self.size], Rng::new(1));
            let (mut gains, mut masks) =
                (self.advance(threads, None, &mut rows), vec![false; self.count * MENU_CAP]);
            for _ in 0..steps {
                let actions = gains.iter().map(|gain| rng.below(gain.choices.max(1)) as i64);
                gains = self.advance(threads, Some(&actions.collect::<Vec<_>>()), &mut rows);
                mask(&gains, &mut masks);
            }
        });
        Ok(())
    }
}
