//! Search within the plan. The executor's order is set against the few that the instinct likes best, in
//! games that follow the plan to the end of the turn, where the position is appraised. An order that wins
//! there must still not do clearly worse in whole games, which know what the plan is for.

use super::LENGTHS;
use crate::agent::gumbel;
use crate::appraisal::Appraiser;
use crate::doctrine::{OFF_THE_MENU, TEMPERATURE};
use crate::executor::{Course, Executor, Why};
use crate::experience::Experience;
use crate::network::{HEAT, Hands, Network, Use};
use crate::openings::Openings;
use crate::planner::{Arena, Opposition};
use crate::rollouts::horizon;
use crate::search::{Budget, Halving, Trial, share_out};
use sandtable_engine::geometry::Distance;
use sandtable_engine::{Action, Arm, IntentKind, MENU_CAP, Rng, View, Wargame, derive_seed};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The logit of the executor's own order, beside the doctrine's favourite: where the plan says how a task
/// is to be done, and where it gives a free hand.
const LETTER: [f32; 2] = [2.0, -1.0];

/// An order that is this many logits behind the best is not tried.
const UNLIKELY: f32 = 3.5;

/// One that the instinct puts lower than this is not brought back by the network.
const OUT_OF_THE_QUESTION: f32 = -20.0;

/// A departure that is behind the plan's order by this much, after each of these counts of whole games, is
/// not made. Where the plan says how a task is to be done, the departure must be ahead.
const VETO: [(u64, f32); 3] = [(2, 0.03), (4, 0.06), (8, 0.08)];

/// By how much.
const AHEAD: f32 = 0.005;

/// One decision.
pub(super) struct Search<'a, G: Wargame> {
    pub(super) view: View<'a, G>,
    pub(super) menu: &'a [Action<G::Order>],
    pub(super) opposition: Opposition,
    pub(super) budget: Budget,
    pub(super) stop: Option<&'a AtomicBool>,
}

impl<G: Wargame> Search<'_, G> {
    /// The planned order, and any others that the plan allows, each with its logit.
    fn entrants(
        &self,
        executor: &mut Executor<G>,
        planned: G::Order,
        network: Option<&mut Network<G>>,
        rng: &mut Rng,
    ) -> Vec<(G::Order, f32)> {
        let Self { view, menu, .. } = *self;
        let (is_free, subject) = (executor.why == Why::Doctrine, executor.subject);
        let is_own = menu.iter().all(|action| {
            action.key.unit == subject && action.key.intent.kind() != IntentKind::Activate
        });
        let unit = subject.filter(|_| is_own).and_then(|unit| view.unit(unit));
        let mut entrants = vec![(planned, if is_free { 0.0 } else { LETTER[0] })];
        if menu.len() < 2
            || !(is_free
                || executor.why.is_a_matter_of_judgement()
                    && unit.is_some_and(|unit| executor.is_in_contact(view, &unit, Distance::ZERO)))
        {
            return entrants;
        }
        if is_free && unit.is_some() {
            let (progress, (order, _)) =
                (executor.course.progress.clone(), executor.by_the_letter(view, false, rng));
            (executor.course.progress, executor.subject) = (progress, subject);
            entrants.extend(
                (order != planned && view.check(&order).is_ok()).then_some((order, LETTER[1])),
            );
        }
        let scores = &mut [0.0; MENU_CAP][..menu.len()];
        executor.brief_the_doctrine();
        executor.doctrine.score(view, menu, scores);
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        // Trucks and trains have nothing to gain by manoeuvre.
        let fights = unit.is_some_and(|unit| !matches!(unit.arm, Arm::Carrier | Arm::Train));
        if is_free
            && fights
            && let Some(openings) = Openings::new(view, menu, scores)
        {
            let openings = openings.best(menu, &mut executor.doctrine, rng);
            entrants.extend(
                openings.into_iter().map(|(order, score)| (order, (score - top) / TEMPERATURE)),
            );
        }
        for (action, score) in menu.iter().zip(scores) {
            if entrants.iter().all(|(order, _)| *order != action.order)
                && executor.allows(view, action)
            {
                // Places that search can hardly tell apart are chosen by lot, so no two games begin alike.
                let noise = if view.standing().turn == 0 { gumbel(rng) - 0.6 } else { 0.0 };
                entrants.push((action.order, (*score - top) / TEMPERATURE + noise));
            }
        }
        if let Some(network) = network.filter(|_| is_free) {
            self.reweigh(&mut entrants, network, &executor.course);
        }
        let least = entrants.iter().map(|&(_, logit)| logit).fold(0.0, f32::max) - UNLIKELY;
        entrants.retain(|&(order, logit)| order == planned || !is_free || logit >= least);
        entrants
    }

    /// Blends the network's opinion of some orders into their logits.
    fn reweigh(&self, entrants: &mut [(G::Order, f32)], network: &mut Network<G>, course: &Course) {
        let Self { view, menu, .. } = *self;
        let mut actions = menu.to_vec();
        let like = menu.iter().find(|action| action.key.intent.kind() == IntentKind::Move);
        for &(order, _) in
            entrants.iter().filter(|(it, _)| menu.iter().all(|action| action.order != *it))
        {
            let is_move = view.forecast(&order).after.is_some() && actions.len() < MENU_CAP;
            actions.extend(like.filter(|_| is_move).map(|&like| {
                let mut action = like;
                (action.order, action.key.variant) = (order, OFF_THE_MENU);
                action
            }));
        }
        let scores = &mut [0.0; MENU_CAP][..actions.len()];
        network.reader.follow(Some((course, Hands::Skilled)));
        network.score(view, &actions, scores);
        let top = scores[..menu.len()].iter().copied().fold(f32::MIN, f32::max);
        for (order, logit) in entrants {
            if let Some(place) = actions.iter().position(|action| action.order == *order)
                && *logit > OUT_OF_THE_QUESTION
            {
                *logit = logit.midpoint((scores[place] - top) / HEAT);
            }
        }
    }

    /// Whether an order does clearly worse than the planned one in whole games, and the games played.
    fn vetoes(
        &self,
        (ours, is_free): (&Course, bool),
        orders: [&G::Order; 2],
        arenas: &mut [Arena<G>],
        seed: u64,
    ) -> (bool, u32) {
        let (rivals, mut played, mut behind) =
            (self.opposition.schedule(VETO[2].0 as usize), 0, 0.0);
        for (games, margin) in VETO {
            let jobs: Vec<_> =
                (played..games).flat_map(|game| orders.map(|order| (game, order))).collect();
            let values = share_out(arenas, &jobs, None, |arena, &(game, order)| {
                let end = arena.run(
                    self.view,
                    [ours, rivals[game as usize]],
                    Some(order),
                    u16::MAX,
                    derive_seed(seed, game),
                );
                arena.judge(&end, self.view.side()).value
            });
            behind += values.chunks_exact(2).map(|pair| pair[0].1 - pair[1].1).sum::<f32>();
            played = games;
            let is_decided = if is_free {
                behind < margin * games as f32
            } else {
                behind > margin * games as f32
            };
            if is_decided || self.stop.is_some_and(|stop| stop.load(Relaxed)) {
                return (!is_free, 2 * games as u32);
            }
        }
        (is_free || behind > -AHEAD * played as f32, 2 * played as u32)
    }
}

pub(super) struct Tactics<G: Wargame> {
    /// For each thread, a table for the games to the end of the turn, and their judge.
    workers: Vec<(Arena<G>, Appraiser)>,
    /// The battle is small enough for whole games to check an order.
    checks: bool,
}

impl<G: Wargame> Tactics<G> {
    /// `length` is the work of a whole game.
    pub(super) fn new(start: &G, arenas: &[Arena<G>], length: u64) -> Self {
        let worker = |arena: Arena<G>| {
            (if length <= LENGTHS.1 { arena.seasoned() } else { arena }, Appraiser::new(start))
        };
        Self { workers: arenas.iter().cloned().map(worker).collect(), checks: length < LENGTHS.0 }
    }

    pub(super) fn arenas(&mut self) -> impl Iterator<Item = &mut Arena<G>> {
        self.workers.iter_mut().map(|(arena, _)| arena)
    }

    /// A better order than the one that the executor has just planned, if there is one, and the games played.
    pub(super) fn improve(
        &mut self,
        search: &Search<G>,
        (executor, planned): (&mut Executor<G>, G::Order),
        arenas: &mut [Arena<G>],
        rng: &mut Rng,
    ) -> (Option<G::Order>, u32) {
        let is_free = executor.why == Why::Doctrine;
        let (orders, logits): (Vec<_>, Vec<_>) = search
            .entrants(executor, planned, arenas[0].network(Use::Orders), rng)
            .into_iter()
            .unzip();
        if orders.len() < 2 {
            return (None, 0);
        }
        let (view, ours, seed) = (search.view, &executor.course, rng.bits());
        let (until, rivals) = (horizon(view, search.menu), search.opposition.schedule(16));
        let verdict =
            Halving::new(&logits, search.budget, true).run(search.stop, |trials, deadline| {
                let values = share_out(
                    &mut self.workers,
                    trials,
                    deadline,
                    |(arena, judge), trial: &Trial| {
                        let courses = [ours, rivals[trial.round as usize % rivals.len()]];
                        let end = arena.run(
                            view,
                            courses,
                            Some(&orders[trial.action]),
                            until,
                            derive_seed(seed, trial.round.into()),
                        );
                        let experience = Experience::built_in(view.is_general());
                        let worth = judge.value(&end, view.side(), experience).worth();
                        arena.network(Use::Values).map_or(worth, |network| {
                            worth.midpoint(network.value(&end, view.side()).worth())
                        })
                    },
                );
                values.into_iter().map(|(_, value)| value).collect()
            });
        let best = &orders[verdict.best];
        let is_checked = verdict.best != 0
            && (self.checks || !is_free)
            && (search.budget.scale() >= 16 || !is_free);
        let (is_vetoed, games) = if is_checked {
            search.vetoes((ours, is_free), [&planned, best], arenas, !seed)
        } else {
            (false, 0)
        };
        ((verdict.best != 0 && !is_vetoed).then_some(*best), verdict.simulations + games)
    }
}
