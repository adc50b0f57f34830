//! The planner's ideas, for those who would judge plans by games of their own.

use super::{Arena, Brief, Ground, freed};
use crate::Agent;
use crate::commander::Follower;
use sandtable_engine::plan::Plan;
use sandtable_engine::{Rng, RuleSet, Scenario, Side, Visitor};
use std::any::Any;

/// One side's staff, before a battle begins. It knows only what that side does.
pub trait Staff<G>: Send + Sync {
    /// The plain plans, with the usual one first.
    fn proposals(&self, rng: &mut Rng) -> Vec<Plan>;

    /// A plan with a change or two.
    fn mutate(&self, plan: &Plan, rng: &mut Rng) -> Plan;

    /// The same plan, with names for itself and its groups.
    fn named(&self, plan: Plan) -> Plan;

    /// The agent that `plan:FILE` would be, without its studying the ground again.
    fn executor(&self, plan: &Plan) -> Box<dyn Agent<G>>;

    /// Plays whole games as the planner does, until they come to at least so many decisions. Both sides spread out
    /// over the objectives, to the letter or with a free hand. Gives the games and their decisions.
    fn rehearse(&self, free_hand: bool, least: u64) -> [u64; 2];
}

struct Headquarters<G>(Ground<G>, Side);

impl<G: RuleSet> Headquarters<G> {
    fn brief(&self) -> Brief<'_, G> {
        Brief::new(self.0.start.view(self.1), &self.0.study)
    }
}

impl<G: RuleSet> Staff<G> for Headquarters<G> {
    fn proposals(&self, rng: &mut Rng) -> Vec<Plan> {
        let brief = self.brief();
        [brief.usual()].into_iter().chain(brief.ideas(rng)).map(|plan| brief.tidy(plan)).collect()
    }

    fn mutate(&self, plan: &Plan, rng: &mut Rng) -> Plan {
        let brief = self.brief();
        brief.tidy(brief.mutate(plan, rng))
    }

    fn named(&self, plan: Plan) -> Plan {
        self.brief().named(plan)
    }

    fn executor(&self, plan: &Plan) -> Box<dyn Agent<G>> {
        Box::new(Follower::on(self.0.clone(), self.1, plan.clone()))
    }

    fn rehearse(&self, free_hand: bool, least: u64) -> [u64; 2] {
        let Self(ground, own) = self;
        let courses = Side::BOTH.map(|side| {
            let brief = Brief::new(ground.start.view(side), &ground.study);
            let plan = if free_hand { freed(brief.spread()) } else { brief.spread() };
            ground.course(brief.tidy(plan), side)
        });
        let (mut arena, mut games) = (Arena::new(&ground.start, &ground.study, &courses), 0);
        while arena.decisions.max(games) < least {
            arena.run(ground.start.view(*own), courses.each_ref(), None, u16::MAX, games);
            games += 1;
        }
        [games, arena.decisions]
    }
}

/// The staff of `side`, if `start` is a battle under a rule set that comes with Sandtable.
pub fn staff<G: RuleSet>(start: &G, side: Side) -> Option<Box<dyn Staff<G>>> {
    let battle = Scenario::of(start).filter(Scenario::is_battle)?;
    any_staff(&battle, side).downcast().ok().map(|staff| *staff)
}

/// This is not generic, so the staff is compiled once.
#[inline(never)]
fn any_staff(battle: &Scenario, side: Side) -> Box<dyn Any> {
    struct Make(Side);

    impl Visitor for Make {
        type Output = Box<dyn Any>;

        fn visit<G: RuleSet>(self, start: &G) -> Box<dyn Any> {
            match G::TABLETOP {
                true => Box::new(Box::new(Headquarters(Ground::new(start.view(self.0)), self.0))
                    as Box<dyn Staff<G>>),
                false => Box::new(()),
            }
        }
    }

    battle.visit(Make(side))
}
