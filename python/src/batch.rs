//! Many games, stepped together on Rust's threads.

use crate::convert::{bad, side};
use crate::function::Line;
use crate::game::{Agent, Game};
use crate::interrupt::interruptibly;
use crate::observation::{NO_ROOM, Shape};
use crate::pool::{Pool, stand_in, within};
use crate::scenario::Scenario;
use crate::seat::{Fits, Gain, Opponent, Seat, Terms};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use rayon::ThreadPool;
use rayon::prelude::*;
use sandtable_engine::{MENU_CAP, Rng, Side, derive_seed};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings<'py> {
    battles: Vec<PyRef<'py, Scenario>>,
    generates: bool,
    layout: Shape,
    /// Each is an agent, a function that gives a function for a battle, or `None` for the learner itself.
    opponents: Vec<Option<Bound<'py, PyAny>>>,
    side: Option<usize>,
    shaping: f32,
}

impl Settings<'_> {
    fn terms(self) -> PyResult<Terms> {
        let Self { generates, layout: shape, shaping, .. } = self;
        let (battles, side) = (
            Vec::from_iter(self.battles.iter().map(|it| it.0.clone())),
            self.side.map(side).transpose()?,
        );
        if !shaping.is_finite() {
            return Err(bad("`shaping` must be a finite number"));
        } else if battles.is_empty() || self.opponents.is_empty() {
            return Err(bad("give at least one scenario and one opponent"));
        } else if !generates && !battles.iter().all(|battle| battle.visit(Fits(shape))) {
            return Err(bad(NO_ROOM));
        }
        let opponent = |given: Option<Bound<PyAny>>| {
            let Some(given) = given else { return Ok(Opponent::Itself) };
            let Ok(agent) = given.cast::<Agent>() else {
                return Ok(Opponent::Function(given.unbind()));
            };
            let spec = agent.get().0.clone();
            if generates && spec.plan_text().is_some() {
                return Err(bad(format!(
                    "`{spec}` has a plan for one battle, and cannot play generated ones"
                )));
            }
            for own in Side::BOTH.into_iter().filter(|&own| side != Some(own)) {
                battles.iter().try_for_each(|battle| spec.check_on(battle, own)).map_err(bad)?;
            }
            Ok(Opponent::BuiltIn(spec))
        };
        let opponents = self.opponents.into_iter().map(opponent).collect::<PyResult<_>>()?;
        let line = Arc::new(Line::default());
        line.closed.store(true, Relaxed);
        Ok(Terms { battles, generates, shape, opponents, side, shaping, line })
    }
}

#[pyclass(frozen, module = "sandtable._core")]
pub(crate) struct Batch {
    seats: Mutex<Vec<Seat>>,
    count: usize,
    size: usize,
    /// With none, one thread steps the games in turn.
    pool: Option<Pool>,
    terms: Terms,
}

/// Observations, masks, rewards, which games are over, which by an illegal action, and whose views they are.
type Arrays<'py> = (
    Bound<'py, PyArray2<f32>>,
    Bound<'py, PyArray2<bool>>,
    Bound<'py, PyArray1<f32>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<u8>>,
);

impl Batch {
    fn seats(&self) -> std::sync::MutexGuard<'_, Vec<Seat>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn searches(&self) -> bool {
        self.terms
            .opponents
            .iter()
            .any(|it| matches!(it, Opponent::BuiltIn(spec) if spec.searches()))
    }

    /// The threads that step the games or, if one does that, those that its opponent searches on.
    fn threads(&self, py: Python) -> PyResult<Option<Arc<ThreadPool>>> {
        match &self.pool {
            Some(pool) => pool.threads(py).map(Some),
            None if self.searches() => stand_in(py),
            None => Ok(None),
        }
    }

    fn advance(
        &self,
        threads: Option<&ThreadPool>,
        actions: Option<&[i64]>,
        observations: &mut [f32],
    ) -> Vec<Gain> {
        let step = |(number, (seat, row)): (usize, (&mut Seat, &mut [f32]))| {
            seat.step(&self.terms, actions.map(|actions| actions[number]), row)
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
    fn new(settings: Settings, count: usize, threads: usize) -> PyResult<Self> {
        let terms = settings.terms()?;
        let first = Seat::first_battle(&terms).ok_or_else(|| bad(NO_ROOM))?;
        let (seats, size) =
            ((0..count).map(|_| Seat::new(&terms, first.clone())).collect(), terms.shape.size());
        let pool = (threads != 1 && count > 1).then(|| Pool::new(threads));
        Ok(Self { seats: Mutex::new(seats), count, size, pool, terms })
    }

    fn seed(&self, seed: u64) {
        (0..)
            .zip(&mut *self.seats())
            .for_each(|(number, seat)| seat.seeds = Rng::new(derive_seed(seed, number)));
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
        let (threads, stop) = (self.threads(py)?, &self.terms.line.stop);
        let advance = || self.advance(threads.as_deref(), actions, rows);
        stop.store(false, Relaxed);
        let gains =
            if self.searches() { interruptibly(py, stop, advance)? } else { py.detach(advance) };
        drop(observations);
        self.terms.line.check()?;
        let masks = PyArray2::zeros(py, [self.count, MENU_CAP], false);
        mask(&gains, masks.readwrite().as_slice_mut()?);
        Ok((
            into,
            masks,
            PyArray1::from_iter(py, gains.iter().map(|gain| gain.reward)),
            PyArray1::from_iter(py, gains.iter().map(|gain| gain.over)),
            PyArray1::from_iter(py, gains.iter().map(|gain| gain.illegal)),
            PyArray1::from_iter(py, gains.iter().map(|gain| gain.side)),
        ))
    }

    /// The learner's side, a game that agrees with its view, and the battle with its key.
    fn view(&self, py: Python, number: usize) -> PyResult<(usize, Game, u64, Scenario)> {
        let seen =
            py.detach(|| self.seats().get(number).map(|seat| (seat.view(), seat.battle.clone())));
        let ((side, play), (key, battle)) = seen.ok_or_else(|| bad("there is no such game"))?;
        Ok((side as usize, Game(play), key, Scenario(battle)))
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
