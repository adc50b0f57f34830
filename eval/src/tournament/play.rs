//! Playing a tournament's games on several threads.

use super::ledger::{Ledger, Report};
use super::plan::{Fixture, Plan};
use super::store::{Packer, Store};
use super::{Tournament, TournamentError};
use crate::battle::{Moves, noted_battle};
use crate::{Entrant, Summary};
use sandtable_engine::{RuleSet, Side, Visitor};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, TryRecvError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// How often results are gathered, and a request to stop is noticed. Waking for each game would
/// take time from the games.
const GATHER: Duration = Duration::from_millis(5);
const MOST_UNGATHERED: usize = 4096;

type Ended = Result<(u64, Summary), TournamentError>;

/// What the playing threads share.
struct Shared {
    tournament: Tournament,
    plan: Plan,
    next: AtomicU64,
    /// The places from `next` on that are in the database already.
    stored: Vec<u64>,
    over: Arc<AtomicBool>,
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
    let store =
        tournament.out.as_deref().map(|path| Store::for_plan(path, &plan, shard)).transpose()?;
    let mut ledger = Ledger::new(&plan, shard);
    store.iter().try_for_each(|store| store.tally(&mut ledger))?;
    let (next, stored) = ledger.left();
    let shared = Arc::new(Shared {
        tournament: tournament.clone(),
        plan: plan.clone(),
        next: next.into(),
        stored,
        over: Arc::new(ledger.is_finished().into()),
        store: Mutex::new(store),
    });
    let played = gather(&shared, &mut ledger, stop, progress);
    // Agents play carelessly once it is over, so the store must go first.
    let store = shared.store.lock().unwrap_or_else(PoisonError::into_inner).take();
    shared.over.store(true, Relaxed);
    let closed = store.map_or(Ok(()), Store::close);
    played.and(closed).map(|()| ledger.report())
}

fn gather(
    shared: &Arc<Shared>,
    ledger: &mut Ledger,
    stop: &AtomicBool,
    progress: &dyn Fn(u64),
) -> Result<(), TournamentError> {
    let (sender, ended) = sync_channel(MOST_UNGATHERED);
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    for _ in 0..shared.tournament.threads.filter(|&threads| threads > 0).unwrap_or_else(cores) {
        let (shared, sender) = (Arc::clone(shared), sender.clone());
        let started = std::thread::Builder::new().spawn(move || shared.work(&sender));
        started.map_err(|error| TournamentError::Threads(error.to_string()))?;
    }
    drop(sender);
    while !ledger.is_finished() {
        match ended.try_recv() {
            _ if stop.load(Relaxed) => return Err(TournamentError::Stopped(ledger.done())),
            Ok(game) => game.map(|(place, game)| ledger.add(place, game))?,
            Err(TryRecvError::Empty) => {
                progress(ledger.done());
                std::thread::sleep(GATHER);
            }
            Err(TryRecvError::Disconnected) => {
                return Err(TournamentError::Threads("an agent panicked".into()));
            }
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
            let game = self.play(self.plan.game_at(place, shard), packer.as_mut());
            if ended.send(game.map(|game| (place, game))).is_err() {
                return;
            }
        }
    }

    fn play(&self, number: u64, packer: Option<&mut Packer>) -> Result<Summary, TournamentError> {
        let fixture = self.plan.fixture(number);
        let play = Play {
            entrants: fixture.agents.map(|agent| &self.tournament.entrants[agent]),
            fixture,
            packer,
            over: &self.over,
        };
        let (game, moves) = self.tournament.scenarios[fixture.scenario].visit(play)?;
        if let Some(store) = &mut *self.store.lock().unwrap_or_else(PoisonError::into_inner) {
            store.add(number, &game, &moves)?;
        }
        Ok(game)
    }
}

fn agent<G: RuleSet>(
    entrant: &Entrant,
    start: &G,
    side: Side,
) -> Result<Box<dyn sandtable_agents::Agent<G>>, TournamentError> {
    entrant
        .agent(start, side)
        .ok_or_else(|| TournamentError::CannotPlay(entrant.name().into(), G::NAME))
}

/// Finds out, before any game, whether an entrant can play a scenario.
struct Audition<'a>(&'a Entrant);

impl Visitor for Audition<'_> {
    type Output = Result<(), TournamentError>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        self.0.check_for(G::NAME)?;
        agent(self.0, start, Side::First).map(drop)
    }
}

struct Play<'a> {
    entrants: [&'a Entrant; 2],
    fixture: Fixture,
    packer: Option<&'a mut Packer>,
    over: &'a Arc<AtomicBool>,
}

impl Visitor for Play<'_> {
    /// The game, and its moves if there was a packer for them.
    type Output = Result<(Summary, Vec<u8>), TournamentError>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let Self { entrants: [first, second], fixture, packer, over } = self;
        let (mut first, mut second) =
            (agent(first, start, Side::First)?, agent(second, start, Side::Second)?);
        first.heed(over);
        second.heed(over);
        let mut moves = Moves { orders: Vec::new(), dice: Vec::new() };
        let noted = packer.is_some().then_some(&mut moves);
        let game = noted_battle(start, [&mut *first, &mut *second], fixture.seed, noted);
        Ok((game, packer.map_or(Ok(Vec::new()), |packer| packer.pack(&moves))?))
    }
}
