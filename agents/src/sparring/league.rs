//! Whom the network meets besides itself: its past selves, the styles, and plans that are bred to beat it.

use super::Sparring;
use crate::agent::{Agent, best};
use crate::commander::Follower;
use crate::doctrine::{BUILT_IN, Doctrine, suits};
use crate::network::{Network, Value};
use crate::planner::{Brief, Ground};
use crate::policy::Policy;
use crate::spec::Spec;
use sandtable_engine::plan::Plan;
use sandtable_engine::{Rng, RuleSet, Side};

/// One battle in this many is against each kind of rival, and the rest are self-play.
const RARITY: usize = 9;

/// An exploiter begins with this many plans: the plain ones that the pupil's own prior likes best.
const STABLE: usize = 4;

/// A plan is credited with this much more, over the root of its games, so that each is tried.
const HOPE: f32 = 0.3;

/// The pupil's opponent in one battle.
pub(super) struct Rival<G: RuleSet> {
    pub(super) side: Side,
    kind: Kind<G>,
}

enum Kind<G: RuleSet> {
    PastSelf(Box<Network<G>>),
    Style,
    Exploiter(Box<Exploiter<G>>),
}

struct Exploiter<G> {
    ground: Ground<G>,
    /// Each plan, the sum of its worths against the pupil, and its games.
    stable: Vec<(Plan, f32, f32)>,
    playing: usize,
}

impl<G: RuleSet> Exploiter<G> {
    fn new(start: &G, side: Side, pupil: &mut Network<G>, rng: &mut Rng) -> Self {
        let ground = Ground::new(start.view(side));
        let brief = Brief::new(start.view(side), &ground.study);
        let weighed = |plan| {
            let plan = brief.tidy(plan);
            (pupil.merit(brief.view, &ground.course(plan.clone(), side)), plan)
        };
        let mut plans = Vec::from_iter(brief.proposals(rng).into_iter().map(weighed));
        plans.sort_by(|a, b| b.0.total_cmp(&a.0));
        let stable = plans.into_iter().take(STABLE).map(|(_, plan)| (plan, 0.0, 0.0)).collect();
        Self { ground, stable, playing: 0 }
    }

    /// The plan that has done best or, now and then, a change to it.
    fn next(&mut self, side: Side, rng: &mut Rng) -> Follower<G> {
        let hope = |&(_, sum, games): &(Plan, f32, f32)| {
            (sum + HOPE * games.sqrt() + 0.01) / (games + 0.001)
        };
        self.playing = best(self.stable.iter().map(hope));
        if self.stable[self.playing].2 > 1.0 && rng.below(3) == 0 {
            let brief = Brief::new(self.ground.start.view(side), &self.ground.study);
            let changed = brief.tidy(brief.mutate(&self.stable[self.playing].0, rng));
            self.playing = self.stable.len();
            self.stable.push((changed, 0.0, 0.0));
        }
        Follower::on(self.ground.clone(), side, self.stable[self.playing].0.clone())
    }
}

impl<G: RuleSet> Rival<G> {
    pub(super) fn draw(start: &G, pupil: &mut Network<G>, work: &mut Sparring) -> Option<Self> {
        let (rng, past) = (&mut work.rng, &work.models[1..]);
        let side = Side::BOTH[rng.below(2)];
        let kind = match rng.below(RARITY) {
            0 => Kind::PastSelf(Box::new(Network::new(
                past.get(rng.below(past.len()))?.clone(),
                start,
            ))),
            1 => Kind::Style,
            2 => Kind::Exploiter(Box::new(Exploiter::new(start, side, pupil, rng))),
            _ => return None,
        };
        Some(Self { side, kind })
    }

    /// Its player for the next game.
    pub(super) fn next(&mut self, start: &G, rng: &mut Rng) -> Box<dyn Agent<G>> {
        match &mut self.kind {
            Kind::PastSelf(network) => Box::new(Policy::new(Network::clone(network))),
            Kind::Exploiter(exploiter) => Box::new(exploiter.next(self.side, rng)),
            Kind::Style => {
                let view = start.view(self.side);
                let suited = Vec::from_iter(BUILT_IN.styles.iter().filter(|it| suits(it, view)));
                let style = suited.get(rng.below(suited.len() + 1)).copied();
                Spec::doctrine(view, style, Doctrine::of_side(view, style))
            }
        }
    }

    /// Tells it the first side's result.
    pub(super) fn learn(&mut self, result: Value) {
        if let Kind::Exploiter(exploiter) = &mut self.kind {
            let (_, sum, games) = &mut exploiter.stable[exploiter.playing];
            (*sum, *games) = (*sum + result.seen_by(self.side).worth(), *games + 1.0);
        }
    }
}
