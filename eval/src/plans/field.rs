//! The battle that plans are tried in. Only this part is compiled for each rule set.

use crate::Entrant;
use rayon::prelude::*;
use sandtable_agents::{Agent, Staff, staff};
use sandtable_engine::geometry::Point;
use sandtable_engine::plan::Plan;
use sandtable_engine::{
    Board, Error, Menu, Presence, Rng, RuleSet, Side, Source, View, derive_seed,
};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The share of a game's value that comes from its result. The rest is from its margin, which lets a few
/// games say more, and tells apart plans that all lose.
const RESULT: f64 = 0.7;

#[derive(Clone, Copy)]
pub(super) enum Player<'a> {
    Plan(&'a Plan),
    Agent(&'a Entrant),
}

/// Players, with shares that add up to 1.
pub(super) type Mix<'a> = Vec<(Player<'a>, f64)>;

/// One of a mix, by lot.
pub(super) fn drawn<'a>(mix: &Mix<'a>, seed: u64) -> Player<'a> {
    let mut left = f64::from(Rng::new(seed).fraction());
    let found = mix.iter().find(|(_, share)| {
        left -= share;
        left < 0.0
    });
    found.unwrap_or(&mix[0]).0
}

/// A game to be played, for one side.
#[derive(Clone, Copy)]
pub(super) struct Fixture<'a> {
    pub(super) side: Side,
    pub(super) own: Player<'a>,
    pub(super) enemy: Player<'a>,
    pub(super) seed: u64,
}

/// How it went for that side.
#[derive(Clone)]
pub(super) struct Played {
    pub(super) score: f64,
    pub(super) value: f64,
    /// For each turn, where each of its units was as that began.
    pub(super) track: Vec<Vec<Option<Point>>>,
}

pub(super) trait Field: Sync {
    fn board(&self) -> &Board;
    fn proposals(&self, side: Side, rng: &mut Rng) -> Vec<Plan>;
    fn mutate(&self, side: Side, plan: &Plan, rng: &mut Rng) -> Plan;
    /// A plan with its names, just as its file would give it.
    fn filed(&self, side: Side, plan: &Plan) -> Option<Plan>;
    fn play(&self, fixture: Fixture) -> Result<Played, Error>;
    fn games(&self) -> u64;

    fn play_all(&self, fixtures: &[Fixture]) -> Result<Vec<Played>, Error> {
        fixtures.par_iter().map(|&fixture| self.play(fixture)).collect()
    }

    /// For each plan, these `games` of a series against a mix. All have the same enemies and the same dice.
    fn series(
        &self,
        (side, plans): (Side, &[&Plan]),
        enemy: &Mix,
        seed: u64,
        games: std::ops::Range<usize>,
    ) -> Result<Vec<Vec<Played>>, Error> {
        let fixtures = plans.iter().flat_map(|&plan| {
            games.clone().map(move |game| {
                let seed = derive_seed(seed, game as u64);
                Fixture { side, own: Player::Plan(plan), enemy: drawn(enemy, !seed), seed }
            })
        });
        let played = self.play_all(&Vec::from_iter(fixtures))?;
        Ok(played.chunks(games.len().max(1)).map(<[_]>::to_vec).collect())
    }
}

pub(super) struct Battle<'a, G> {
    start: &'a G,
    staffs: [Box<dyn Staff<G>>; 2],
    telling_lead: f64,
    games: AtomicU64,
    on_game: &'a (dyn Fn() + Sync),
}

impl<'a, G: RuleSet> Battle<'a, G> {
    pub(super) fn new(start: &'a G, on_game: &'a (dyn Fn() + Sync)) -> Option<Self> {
        let staffs = [staff(start, Side::First)?, staff(start, Side::Second)?];
        let telling_lead = sandtable_agents::appraisal::telling_lead(start).into();
        Some(Self { start, staffs, telling_lead, games: AtomicU64::new(0), on_game })
    }

    fn enlist(&self, player: Player, side: Side) -> Result<Box<dyn Agent<G>>, Error> {
        match player {
            Player::Plan(plan) => Ok(self.staffs[side].executor(plan)),
            Player::Agent(agent) => {
                agent.enlist(self.start, side).map_err(|why| Error::Invalid(why.to_string()))
            }
        }
    }
}

impl<G: RuleSet> Field for Battle<'_, G> {
    fn board(&self) -> &Board {
        self.start.board()
    }

    fn proposals(&self, side: Side, rng: &mut Rng) -> Vec<Plan> {
        self.staffs[side].proposals(rng)
    }

    fn mutate(&self, side: Side, plan: &Plan, rng: &mut Rng) -> Plan {
        self.staffs[side].mutate(plan, rng)
    }

    fn filed(&self, side: Side, plan: &Plan) -> Option<Plan> {
        let text = self.staffs[side].named(plan.clone()).to_toml(self.board());
        Plan::read(&Source::new("a plan", &text), self.start, side).ok()
    }

    fn play(&self, Fixture { side, own, enemy, seed }: Fixture) -> Result<Played, Error> {
        let mut own = Tracked { agent: self.enlist(own, side)?, track: Vec::new() };
        let mut enemy = self.enlist(enemy, !side)?;
        let mut agents: [&mut dyn Agent<G>; 2] = [&mut own, &mut *enemy];
        agents.rotate_left(side as usize);
        let game = crate::battle(self.start, agents, seed);
        if let Some(forfeit) = game.forfeit {
            let name = &self.board().sides[forfeit.side].name;
            return Err(Error::Invalid(format!("the agent of {name} {}", forfeit.reason)));
        }
        self.games.fetch_add(1, Relaxed);
        (self.on_game)();
        let (score, points) = (game.outcome.score(side), game.outcome.points);
        let lead = f64::from(points[side] - points[!side]) / self.telling_lead;
        let value = RESULT * score + (1.0 - RESULT) / (1.0 + libm::exp(-lead));
        Ok(Played { score, value, track: own.track })
    }

    fn games(&self) -> u64 {
        self.games.load(Relaxed)
    }
}

/// A plan's executor, with a note of where its units went.
struct Tracked<G> {
    agent: Box<dyn Agent<G>>,
    track: Vec<Vec<Option<Point>>>,
}

impl<G: RuleSet> Agent<G> for Tracked<G> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        let turn = usize::from(view.standing().turn);
        if self.track.len() < turn {
            let mut places = vec![None; view.board().most_units()];
            for unit in
                view.units().filter(|it| it.side == view.side() && it.presence != Presence::Waiting)
            {
                places[unit.id.index()] = Some(unit.footprint.centre);
            }
            self.track.resize(turn, places);
        }
        self.agent.choose(view, menu, rng)
    }
}
