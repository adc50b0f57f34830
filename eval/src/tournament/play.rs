//! Playing a tournament's games on several threads.

use super::bot_files::Watch;
use super::ledger::{Ledger, Report};
use super::plan::{Fixture, Plan};
use super::store::{Packer, Store};
use super::{Tournament, TournamentError, resume};
use crate::{Entrant, Summary};
use sandtable_agents::{Moves, noted_battle};
use sandtable_engine::{RuleSet, Side, Visitor};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, TryRecvError, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// How often results are gathered, and a request to stop is noticed. Waking for each game would
/// take time from the games.
const GATHER: Duration = Duration::from_millis(5);
const MOST_UNGATHERED: usize = 4096;

/// A game, and its moves if there was a packer for them.
type Played = Result<(Summary, Vec<u8>), TournamentError>;
type Ended = Result<(u64, Summary), TournamentError>;

/// What the playing threads share.
struct Shared {
    tournament: Tournament,
    plan: Plan,
    next: AtomicU64,
    /// The places from `next` on that are in the database already.
    stored: Vec<u64>,
    over: Arc<AtomicBool>,
    /// One for each entrant, unless they may change.
    watches: Vec<Mutex<Watch>>,
    /// Taken away when the run ends, so that a game that was cut short is never written.
    store: Mutex<Option<Store>>,
}

pub(super) fn run(
    tournament: &Tournament,
    stop: &AtomicBool,
    progress: &dyn Fn(u64),
) -> Result<Report, TournamentError> {
    let (plan, shard) = (Plan::of(tournament)?, tournament.shard);
    for entrant in &tournament.entrants {
        tournament.scenarios.iter().try_for_each(|scenario| scenario.visit(Audition(entrant)))?;
    }
    let plan = plan.with_players(&tournament.entrants);
    let mut store =
        tournament.out.as_deref().map(|path| Store::for_plan(path, &plan, shard)).transpose()?;
    let (mut samples, mut watches) = (BTreeMap::new(), Vec::new());
    if !tournament.allow_changed_players {
        if let Some(store) = &mut store {
            store.admit_players(&plan)?;
            samples = resume::samples(store)?;
        }
        let each = tournament.entrants.iter().zip(&plan.agents);
        watches.extend(each.map(|(entrant, agent)| Mutex::new(Watch::new(entrant, agent, &plan))));
    }
    let mut ledger = Ledger::new(&plan, shard);
    store.iter().try_for_each(|store| store.tally(&mut ledger))?;
    let (next, stored) = ledger.left();
    let shared = Arc::new(Shared {
        tournament: tournament.clone(),
        plan: plan.clone(),
        next: next.into(),
        stored,
        over: Arc::default(),
        watches,
        store: Mutex::new(store),
    });
    let played = verify(&shared, samples, stop, ledger.done())
        .and_then(|()| gather(&shared, &mut ledger, stop, progress));
    // Agents play carelessly once it is over, so the store must go first.
    let store = shared.store.lock().unwrap_or_else(PoisonError::into_inner).take();
    shared.over.store(true, Relaxed);
    let closed = store.map_or(Ok(()), Store::close);
    played.and(closed).map(|()| ledger.report())
}

fn panicked() -> TournamentError {
    TournamentError::Threads("an agent panicked".into())
}

/// Starts `work` on `count` threads. A search among them shares itself with those of their pool that
/// are idle, and not with rayon's global pool, whose threads a forked process does not have.
fn spawn(count: usize, work: impl Fn() + Send + Sync + 'static) -> Result<(), TournamentError> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.max(cores())).panic_handler(drop);
    let pool = pool.build().map_err(|error| TournamentError::Threads(error.to_string()))?;
    // The pool outlives this handle, until its work is done.
    pool.spawn_broadcast(move |thread| {
        if thread.index() < count {
            work();
        }
    });
    Ok(())
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Plays the `samples` again, and waits for that only until it is told to stop.
fn verify(
    shared: &Arc<Shared>,
    samples: BTreeMap<u64, Summary>,
    stop: &AtomicBool,
    done: u64,
) -> Result<(), TournamentError> {
    if samples.is_empty() {
        return Ok(());
    }
    let (shared, (sender, verified)) = (Arc::clone(shared), channel());
    spawn(1, move || {
        let play = |number| match shared.over.load(Relaxed) {
            true => Err(TournamentError::Stopped(done)),
            false => Ok(shared.play(number, None)?.0),
        };
        let _ = sender.send(resume::verify(&shared.plan, &samples, play));
    })?;
    loop {
        match verified.recv_timeout(GATHER) {
            _ if stop.load(Relaxed) => return Err(TournamentError::Stopped(done)),
            Ok(verdict) => return verdict,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(panicked()),
        }
    }
}

fn gather(
    shared: &Arc<Shared>,
    ledger: &mut Ledger,
    stop: &AtomicBool,
    progress: &dyn Fn(u64),
) -> Result<(), TournamentError> {
    if ledger.is_finished() {
        return Ok(());
    }
    shared
        .store
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .iter()
        .try_for_each(Store::begin)?;
    let (workers, (sender, ended)) = (Arc::clone(shared), sync_channel(MOST_UNGATHERED));
    let threads = shared.tournament.threads.filter(|&threads| threads > 0).unwrap_or_else(cores);
    spawn(threads, move || workers.work(&sender))?;
    while !ledger.is_finished() {
        match ended.try_recv() {
            _ if stop.load(Relaxed) => return Err(TournamentError::Stopped(ledger.done())),
            Ok(game) => game.map(|(place, game)| ledger.add(place, game))?,
            Err(TryRecvError::Empty) => {
                progress(ledger.done());
                std::thread::sleep(GATHER);
            }
            Err(TryRecvError::Disconnected) => return Err(panicked()),
        }
    }
    Ok(())
}

impl Shared {
    fn work(&self, ended: &SyncSender<Ended>) {
        let (shard, mut packer) =
            (self.tournament.shard, self.tournament.out.as_ref().map(|_| Packer::default()));
        let places = std::iter::repeat_with(|| self.next.fetch_add(1, Relaxed));
        let places = places
            .take_while(|&place| place < self.plan.games_in(shard) && !self.over.load(Relaxed));
        for place in places.filter(|place| self.stored.binary_search(place).is_err()) {
            let game = self.play_and_store(self.plan.game_at(place, shard), packer.as_mut());
            let failed = game.is_err();
            if ended.send(game.map(|game| (place, game))).is_err() || failed {
                return;
            }
        }
    }

    fn play(&self, number: u64, packer: Option<&mut Packer>) -> Played {
        let fixture = self.plan.fixture(number);
        let play = Play {
            entrants: fixture.agents.map(|agent| &self.tournament.entrants[agent]),
            fixture,
            packer,
            over: &self.over,
        };
        self.tournament.scenarios[fixture.scenario].visit(play)
    }

    fn play_and_store(
        &self,
        number: u64,
        packer: Option<&mut Packer>,
    ) -> Result<Summary, TournamentError> {
        let (game, moves) = self.play(number, packer)?;
        for watch in self.plan.fixture(number).agents.iter().filter_map(|&at| self.watches.get(at))
        {
            watch.lock().unwrap_or_else(PoisonError::into_inner).after_game()?;
        }
        if let Some(store) = &mut *self.store.lock().unwrap_or_else(PoisonError::into_inner) {
            store.add(number, &game, &moves)?;
        }
        Ok(game)
    }
}

/// Finds out, before any game, whether an entrant can play a scenario.
struct Audition<'a>(&'a Entrant);

impl Visitor for Audition<'_> {
    type Output = Result<(), TournamentError>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        Ok(self.0.enlist(start, Side::First).map(drop)?)
    }
}

struct Play<'a> {
    entrants: [&'a Entrant; 2],
    fixture: Fixture,
    packer: Option<&'a mut Packer>,
    over: &'a Arc<AtomicBool>,
}

impl Visitor for Play<'_> {
    type Output = Played;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let Self { entrants: [first, second], fixture, packer, over } = self;
        let (mut first, mut second) =
            (first.enlist(start, Side::First)?, second.enlist(start, Side::Second)?);
        first.heed(over);
        second.heed(over);
        let mut moves = Moves { orders: Vec::new(), dice: Vec::new(), plans: Vec::new() };
        let noted = packer.is_some().then_some(&mut moves);
        let game = noted_battle(start, [&mut *first, &mut *second], fixture.seed, noted);
        Ok((game, packer.map_or(Ok(Vec::new()), |packer| packer.pack(&moves))?))
    }
}
