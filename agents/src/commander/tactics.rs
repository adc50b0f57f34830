//! Search within the plan. Where a unit is in contact, the executor's order is set against the few that
//! a doctrine likes best, in games that follow the plan.

use crate::agent::best;
use crate::executor::{Course, Executor};
use crate::knob;
use crate::planner::{Allowance, Arena, Opposition};
use crate::rollouts::{Rollouts, horizon};
use crate::search::{Budget, Halving, Trial, share_out};
use sandtable_engine::{Action, IntentKind, MENU_CAP, Rng, View, Wargame, derive_seed};

/// The difference in doctrine score that makes one order e times as likely as another.
const TEMPERATURE: f32 = 0.15;

/// An order that is worth trying.
pub(super) struct Entrant<O> {
    order: O,
    /// Its place on the menu, unless it is the executor's.
    pub(super) action: Option<usize>,
    logit: f32,
}

pub(super) struct Tactics<G: Wargame> {
    /// One for each thread.
    judges: Vec<Rollouts<G>>,
}

impl<G: Wargame> Tactics<G> {
    pub(super) fn new(start: &G, threads: usize) -> Self {
        Self { judges: vec![Rollouts::new(start); threads] }
    }

    /// The executor's order, and any others that the plan allows and that are worth a thought.
    pub(super) fn entrants(
        &self,
        view: View<G>,
        menu: &[Action<G::Order>],
        executor: &mut Executor<G>,
        planned: G::Order,
    ) -> Vec<Entrant<G::Order>> {
        let mut entrants = vec![Entrant { order: planned, action: None, logit: knob("BIAS", 1.0) }];
        let unit = menu[0].key.unit.filter(|_| menu[0].key.unit == menu[menu.len() - 1].key.unit);
        let is_choice = menu.iter().any(|action| action.key.intent.kind() == IntentKind::Activate);
        if knob("TACTICS", 0.01) == 0.0
            || (view.standing().turn == 0 && knob("SETUP", 0.0) == 0.0)
            || view.mission().is_some()
            || (is_choice && knob("ACTIVATE", 0.0) == 0.0)
            || unit.is_some_and(|unit| !executor.is_in_contact(view, unit) && knob("ALWAYS", 0.0) == 0.0 && view.standing().turn > 0)
        {
            return entrants;
        }
        let scores = &mut [0.0; MENU_CAP][..menu.len()];
        executor.brief_the_doctrine();
        executor.doctrine.score(view, menu, scores);
        let allowed: Vec<_> =
            (0..menu.len()).filter(|&place| executor.allows(view, &menu[place])).collect();
        let top = allowed.iter().map(|&place| scores[place]).fold(f32::MIN, f32::max);
        for place in allowed {
            let logit = (scores[place] - top) / TEMPERATURE;
            if menu[place].order == planned {
                entrants[0].logit += (logit + 1.0).max(0.0);
            } else {
                entrants.push(Entrant { order: menu[place].order, action: Some(place), logit });
            }
        }
        entrants
    }

    /// The place of the best entrant, and the games that were played.
    pub(super) fn search(
        &mut self,
        view: View<G>,
        entrants: &[Entrant<G::Order>],
        (ours, opposition): (&Course, &Opposition),
        (arenas, allowance): (&mut [Arena<G>], &Allowance),
        rng: &mut Rng,
    ) -> (usize, u32) {
        let (seed, side) = (rng.bits(), view.side());
        let until = if knob("WHOLE", 0.0) > 0.0 {
            u16::MAX
        } else {
            horizon(view, &[]) + knob("DEEPER", 0.0) as u16
        };
        let games = knob("SIMS", 32.0) as u32;
        let rivals = opposition.schedule(games as usize);
        arenas[0].executors[side].mask = knob("TDOC", 0.0) as u32;
        arenas[0].executors[!side].mask = knob("EDOC", 0.0) as u32;
        let mut workers: Vec<_> = arenas.iter_mut().zip(&mut self.judges).collect();
        let logits: Vec<_> = entrants.iter().map(|entrant| entrant.logit).collect();
        let halving =
            Halving::among(&logits, knob("WIDTH", 5.0) as usize, Budget::Simulations(games), true);
        let verdict = halving.run(allowance.stop.as_deref(), |trials, deadline| {
            let values =
                share_out(&mut workers, trials, deadline, |(arena, judge), trial: &Trial| {
                    let (courses, order) = (
                        [ours, rivals[trial.round as usize % rivals.len()]],
                        &entrants[trial.action].order,
                    );
                    let end = arena.run(
                        view,
                        courses,
                        Some(order),
                        until,
                        derive_seed(seed, trial.round.into()),
                    );
                    if until == u16::MAX {
                        arena.judge(&end, side).value
                    } else {
                        judge.value(&end, side).worth()
                    }
                });
            values.into_iter().map(|(_, value)| value).collect()
        });
        let _ = best([0.0]);
        (verdict.best, verdict.simulations)
    }
}
